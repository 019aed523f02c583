#include "opinion.h"

#include "ai/root.h"

#define TABLE_BITS 14

struct Adviser
{
  Searcher *searcher;
  QpTable *table;
};

Adviser *
adviser_new (void)
{
  Adviser *self = g_new (Adviser, 1);

  self->table = qp_table_new (TABLE_BITS);
  self->searcher = searcher_new (self->table);
  return self;
}

void
adviser_free (Adviser *self)
{
  searcher_free (self->searcher);
  qp_table_free (self->table);
  g_free (self);
}

Opinion
adviser_ask (Adviser *self, const QpPosition *position, int n_lines, guint64 nodes)
{
  QpRoot *root = &self->searcher->root;

  qp_table_age (self->table);
  root_init (self->searcher, position);
  root->n_lines = MIN (n_lines, root->n_moves);
  do
    qp_root_deepen (root);
  while (root->nodes < nodes && root->depth < MAX_PLY / 4);
  return (Opinion){ import_move (root->moves[0].line.moves[0]), root->moves[0].score,
                    root->n_lines > 1 ? root->moves[1].score : -QP_SCORE_WIN };
}
