#include "qp-tree-layout.h"

enum
{
  MAX_WHOLE = 1500, /* nodes of a tree that is not folded */
  REACH = 300,      /* rows shown above and below the cursor */

  MAX_SIBLINGS = 250, /* shown on either side of the line */
  MAX_CELLS = 20000,  /* past which only the line itself is added */
};

/* A run of first children, which shares a column. */
typedef struct
{
  QpNode *first;
  int row;
  int parent_column;
  guint number; /* before its first node */
} Chain;

typedef struct
{
  const QpRecord *record;
  gboolean whole;
  int stub_length; /* nodes shown of a variation that is not being followed */
  int top;
  int bottom;
  GArray *cells;
  GArray *chains;   /* still to be placed, the next one last */
  int *free_column; /* for each row from the top */
} Layout;

static gboolean
is_small (const QpNode *root)
{
  int count = 0;

  for (const QpNode *node = root; node != NULL; node = qp_node_next (node))
    if (++count > MAX_WHOLE)
      return FALSE;
  return TRUE;
}

static const QpNode *
get_line_node (const Layout *self, int row)
{
  return row < (int) qp_record_get_length (self->record)
           ? qp_record_get_step (self->record, (guint) row)->node
           : NULL;
}

/* Pushed in reverse, so that they are placed in their order. */
static void
push_variations (Layout *self, QpTreeCell *fork)
{
  const QpNode *followed = fork->on_line ? get_line_node (self, fork->row + 1) : NULL;
  int centre = followed != NULL ? (int) qp_node_get_place (followed) : 0, place = 1;
  guint start = self->chains->len;

  for (QpNode *node = fork->node->child->sibling; node != NULL && place <= centre + MAX_SIBLINGS;
       node = node->sibling, place++)
    if (node == followed
        || (place >= centre - MAX_SIBLINGS && self->cells->len + self->chains->len < MAX_CELLS))
      g_array_insert_vals (self->chains, start,
                           &(Chain){ node, fork->row + 1, fork->column, fork->number }, 1);
    else
      fork->folded = TRUE;
}

/* Adds the cells of @chain, as yet with no column. */
static void
add_cells (Layout *self, const Chain *chain)
{
  QpTreeCell cell = { chain->first, chain->row, .number = chain->number };
  int off_line = 0;

  for (; cell.node != NULL; cell.node = cell.node->child, cell.row++)
    {
      gboolean last;

      cell.number += qp_node_get_move (cell.node) != NULL;
      cell.on_line = cell.node == get_line_node (self, cell.row);
      off_line += !cell.on_line;
      last = cell.row == self->bottom || (!self->whole && off_line == self->stub_length);
      cell.folded =
        cell.node->child != NULL
        && (last || (!self->whole && !cell.on_line && cell.node->child->sibling != NULL));
      g_array_append_val (self->cells, cell);
      if (last)
        break;
    }
}

/* A chain goes right of all that is in its rows, and in that of its link from above. The deepest
 * variations are placed first, and so come nearest. */
static void
place_chain (Layout *self, Chain chain)
{
  guint first = self->cells->len;
  int column = MAX (chain.parent_column + 1, 0), from = MAX (chain.row - 1, self->top) - self->top,
      to;

  add_cells (self, &chain);
  to = chain.row - self->top + (int) (self->cells->len - first);
  for (int row = chain.row - self->top; row < to; row++)
    column = MAX (column, self->free_column[row]);
  for (int row = chain.row - self->top; row < to; row++)
    self->free_column[row] = column + 1;
  self->free_column[from] = MAX (self->free_column[from], column + (chain.parent_column >= 0));

  for (guint i = first; i < self->cells->len; i++)
    {
      QpTreeCell *cell = &g_array_index (self->cells, QpTreeCell, i);

      cell->column = column;
      cell->parent_column = i == first && chain.parent_column >= 0 ? chain.parent_column : column;
      if (cell->node->child != NULL && !cell->folded)
        push_variations (self, cell);
    }
}

/* With no @stub_length, nothing is folded. */
static GArray *
lay_out (const QpRecord *record, int stub_length)
{
  gboolean whole = stub_length == 0;
  int cursor = (int) qp_record_get_cursor (record);
  int top = whole ? 0 : MAX (cursor - REACH, 0), bottom = whole ? MAX_WHOLE : cursor + REACH;
  g_autoptr (GArray) chains = g_array_new (FALSE, FALSE, sizeof (Chain));
  g_autofree int *free_column = g_new0 (int, bottom - top + 1);
  Layout layout = { record, whole,      stub_length,
                    top,    bottom,     g_array_new (FALSE, FALSE, sizeof (QpTreeCell)),
                    chains, free_column };

  place_chain (&layout,
               (Chain){ qp_record_get_step (record, (guint) top)->node, top, -1,
                        top > 0 ? qp_record_get_step (record, (guint) top - 1)->number : 0 });
  while (chains->len > 0)
    {
      Chain chain = g_array_index (chains, Chain, chains->len - 1);

      g_array_set_size (chains, chains->len - 1);
      place_chain (&layout, chain);
    }
  return layout.cells;
}

static int
count_columns (const GArray *cells)
{
  int count = 0;

  for (guint i = 0; i < cells->len; i++)
    count = MAX (count, g_array_index (cells, QpTreeCell, i).column + 1);
  return count;
}

GArray *
qp_tree_lay_out (const QpRecord *record, int n_columns)
{
  static const int stub_lengths[] = { 0, 12, 6, 3, 2 };
  g_autoptr (GArray) narrowest = lay_out (record, 1);

  n_columns = MAX (n_columns, count_columns (narrowest));
  for (guint i = !is_small (qp_record_get_step (record, 0)->node);
       i < G_N_ELEMENTS (stub_lengths) && narrowest->len < MAX_WHOLE; i++)
    {
      g_autoptr (GArray) cells = lay_out (record, stub_lengths[i]);

      if (count_columns (cells) <= n_columns)
        return g_steal_pointer (&cells);
    }
  return g_steal_pointer (&narrowest);
}
