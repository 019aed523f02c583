/* A host's half of discovery: it answers those who look for games, and says nothing unasked. */
#pragma once

#include "qp-transport.h"

#define QP_PROBE_SIZE 512

typedef struct QpDiscoveryResponder QpDiscoveryResponder;

/* Adds what is on offer to @reply. */
typedef void (*QpDescribeFunc) (gpointer data, QpMessage *reply);

/* Replies come from @transport, so that their source is where to connect. NULL if the port cannot
 * be had: the game can then be joined only by its address. */
QpDiscoveryResponder *qp_discovery_responder_new (QpTransport *transport, QpDescribeFunc describe,
                                                  gpointer data);
void qp_discovery_responder_free (QpDiscoveryResponder *self);
