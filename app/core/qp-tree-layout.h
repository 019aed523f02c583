/* Where each node of a game goes in its drawn tree: a row for each depth, a column for each
 * variation. A large tree is folded round the line that is being followed, so that the work and the
 * width stay small however large it is. */
#pragma once

#include "qp-record.h"

typedef struct
{
  QpNode *node;
  int row; /* its depth */
  int column;
  int parent_column;
  guint number; /* of moves played once it is reached */
  gboolean on_line;
  gboolean folded; /* something below it is not shown */
} QpTreeCell;

/* An array of QpTreeCell. No two share a place, and no two links cross. */
GArray *qp_tree_lay_out (const QpRecord *record);
