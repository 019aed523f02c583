/* Where each node of a game goes in its drawn tree: a row for each depth, a column for each
 * variation. A tree that is too wide is folded round the line that is being followed: of every
 * other variation only the start shows. So the work stays small too, however large the tree. */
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

/* An array of QpTreeCell. No two share a place, and no two links cross. As much is
 * unfolded as fits in @n_columns, or in as many as the line's own forks need. */
GArray *qp_tree_lay_out (const QpRecord *record, int n_columns);
