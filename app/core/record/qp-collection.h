/* The games of one file, as trees, and what reading them found out. Records share it. */
#pragma once

#include "qp-edit-history.h"
#include "qp-registry.h"

typedef struct
{
  GPtrArray *roots;
  GPtrArray *warnings;        /* sentences on whatever was wrong with the file */
  const QpRegistry *registry; /* NULL if it was not read from anywhere */
  const QpFormat *format;     /* NULL likewise */
  char *encoding;             /* NULL if the format leaves no choice */
  const QpGame *rival;        /* another game that it may be, or NULL */
  gsize size;                 /* in bytes, as read */
  GHashTable *histories;      /* of the games that have been edited, by index */
} QpCollection;

/* With no roots and no warnings. */
QpCollection *qp_collection_new (void);
QpCollection *qp_collection_ref (QpCollection *self);
void qp_collection_unref (QpCollection *self);

/* Decides which game each tree is, and says so in its root. @game, if not NULL, settles it. */
void qp_collection_identify (QpCollection *self, const QpGame *game);

/* The game of the tree at @index, if a plugin plays it. */
const QpGame *qp_collection_get_game (const QpCollection *self, guint index, GError **error);

/* The edits to the game at @index, which outlast a visit to another. For the main loop. */
QpEditHistory *qp_collection_get_history (QpCollection *self, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpCollection, qp_collection_unref)
