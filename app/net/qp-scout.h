/* A guest's half of discovery: for as long as it lives, it lists the games on the LAN.
 * Emits "changed". */
#pragma once

#include "qp-address.h"

#define QP_TYPE_SCOUT (qp_scout_get_type ())
G_DECLARE_FINAL_TYPE (QpScout, qp_scout, QP, SCOUT, GObject)

typedef struct
{
  char *id;
  QpAddress address;
  char *name;     /* of the host */
  char *summary;  /* the game, its options and its clock */
  char *obstacle; /* why it cannot be joined, or NULL */
  gboolean open;  /* to a player, and not only to watchers */
  gboolean coded;
  gint64 heard;
} QpSighting;

/* Looks on the network of the address @own, or on all of them if that is NULL or empty. */
QpScout *qp_scout_new (const char *own, GError **error);

/* Of QpSighting, in the order they were found. */
const GPtrArray *qp_scout_get_sightings (QpScout *self);
