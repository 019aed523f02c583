/* A host's half of discovery: it answers those who look for games, and says nothing unasked. */
#pragma once

#include "qp-wire.h"

#define QP_PROBE_SIZE 512

typedef struct QpBeacon QpBeacon;

/* Adds what is on offer to @reply. */
typedef void (*QpDescribeFunc) (gpointer data, QpMessage *reply);

/* Replies come from @wire, so that their source is where to connect. NULL if the port cannot be
 * had: the game can then be joined only by its address. */
QpBeacon *qp_beacon_new (QpWire *wire, QpDescribeFunc describe, gpointer data);
void qp_beacon_free (QpBeacon *self);
