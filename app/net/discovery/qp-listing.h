/* A game that a host advertises, in words for a player. */
#pragma once

#include "qp-address.h"
#include "qp-message.h"

typedef struct
{
  char *id;
  QpAddress address;
  char *name;     /* of the host */
  char *summary;  /* "Go · 9×9 · Japanese · 10 min" */
  char *obstacle; /* why it cannot be joined, or NULL */
  gboolean open;  /* to a player, and not only to watchers */
  gboolean coded;
  gint64 heard;
} QpListing;

QpListing *qp_listing_read (const QpMessage *reply, QpAddress from);
void qp_listing_free (QpListing *self);

/* The obstacles, which a guest that gives an address meets as refusals. */
char *qp_describe_other_version (int protocol);
char *qp_describe_missing_plugin (const char *id);
