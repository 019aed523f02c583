#include "qp-edit-history.h"

/* Holds what the tree does not have at present: other values for `id`, or else another place. */
typedef struct
{
  QpNode *node;
  char *id;
  QpProps values;
  QpNode *parent;
  guint place;
  gboolean owns_node; /* it took the node out of the tree */
} Change;

typedef struct
{
  GArray *changes;
  const char *kind;
  QpNode *before; /* the cursor */
  QpNode *after;
  int moves_before; /* since the edit before it */
} Edit;

struct QpEditHistory
{
  GArray *edits;
  guint n_done;
  int moves; /* since the last edit that is done */
};

static void
change_clear (gpointer data)
{
  Change *change = data;

  if (change->owns_node)
    qp_node_free (change->node);
  qp_props_clear (&change->values);
  g_free (change->id);
}

static void
edit_clear (gpointer edit)
{
  g_array_unref (((Edit *) edit)->changes);
}

QpEditHistory *
qp_edit_history_new (void)
{
  QpEditHistory *self = g_new0 (QpEditHistory, 1);

  self->edits = g_array_new (FALSE, FALSE, sizeof (Edit));
  g_array_set_clear_func (self->edits, edit_clear);
  return self;
}

void
qp_edit_history_free (QpEditHistory *self)
{
  g_array_unref (self->edits);
  g_free (self);
}

static Edit *
get_edit (const QpEditHistory *self, guint index)
{
  return &g_array_index (self->edits, Edit, index);
}

static void
apply (Change *change)
{
  QpNode *parent = change->node->parent;
  guint place;

  if (change->id != NULL)
    {
      qp_props_trade (&change->node->props, change->id, &change->values, &change->place);
      return;
    }

  place = qp_node_get_place (change->node);
  qp_node_move (change->node, change->parent, change->place);
  change->owns_node = change->parent == NULL;
  change->parent = parent;
  change->place = place;
}

void
qp_edit_history_begin (QpEditHistory *self, QpNode *cursor, const char *kind)
{
  const Edit *last = self->n_done > 0 ? get_edit (self, self->n_done - 1) : NULL;
  gboolean joins = last != NULL && kind != NULL && g_strcmp0 (last->kind, kind) == 0
                   && last->after == cursor && self->n_done == self->edits->len && self->moves == 0;
  Edit edit = { NULL, kind, cursor, cursor, self->moves };

  if (joins)
    return;

  edit.changes = g_array_new (FALSE, FALSE, sizeof (Change));
  g_array_set_clear_func (edit.changes, change_clear);
  g_array_insert_val (self->edits, self->n_done++, edit);
}

void
qp_edit_history_seal (QpEditHistory *self)
{
  if (self->n_done > 0)
    get_edit (self, self->n_done - 1)->kind = NULL;
}

gboolean
qp_edit_history_end (QpEditHistory *self, QpNode *cursor)
{
  Edit *edit = get_edit (self, self->n_done - 1);

  if (edit->changes->len == 0)
    {
      g_array_remove_index (self->edits, --self->n_done);
      return FALSE;
    }

  edit->after = cursor;
  self->moves = 0;
  g_array_set_size (self->edits, self->n_done);
  return TRUE;
}

static Change *
add_change (QpEditHistory *self, Change change)
{
  GArray *changes = get_edit (self, self->n_done - 1)->changes;

  return &g_array_index (g_array_append_val (changes, change), Change, changes->len - 1);
}

void
qp_edit_history_trade (QpEditHistory *self, QpNode *node, const char *id, QpProps *values)
{
  GArray *changes = get_edit (self, self->n_done - 1)->changes;
  const Change *last = changes->len > 0 ? &g_array_index (changes, Change, changes->len - 1) : NULL;
  guint place = G_MAXUINT;

  /* While a comment is typed, only what it was at first need be kept. */
  if (last != NULL && last->node == node && g_strcmp0 (last->id, id) == 0)
    {
      qp_props_trade (&node->props, id, values, &place);
      qp_props_clear (values);
      return;
    }

  apply (add_change (self, (Change){ node, g_strdup (id), *values, .place = place }));
  memset (values, 0, sizeof *values);
}

void
qp_edit_history_set (QpEditHistory *self, QpNode *node, const char *id, const char *value)
{
  QpProps values = { 0 };

  if (g_strcmp0 (qp_props_get (&node->props, id), value) == 0)
    return;
  if (value != NULL)
    qp_props_add (&values, id, value);
  qp_edit_history_trade (self, node, id, &values);
}

void
qp_edit_history_move (QpEditHistory *self, QpNode *node, QpNode *parent, guint place)
{
  apply (add_change (self, (Change){ node, .parent = parent, .place = place }));
}

void
qp_edit_history_note_added (QpEditHistory *self, QpNode *node)
{
  add_change (self, (Change){ node });
}

void
qp_edit_history_note_moves (QpEditHistory *self, int count, gboolean is_new)
{
  self->moves = is_new ? MAX (self->moves, 0) + count : self->moves + count;
  if (is_new)
    g_array_set_size (self->edits, self->n_done);
}

void
qp_edit_history_forget_moves (QpEditHistory *self)
{
  self->moves = MIN (self->moves, 0);
}

gboolean
qp_edit_history_can_undo (const QpEditHistory *self)
{
  return self->n_done > 0 && self->moves <= 0;
}

gboolean
qp_edit_history_can_redo (const QpEditHistory *self)
{
  return self->n_done < self->edits->len
         && self->moves >= get_edit (self, self->n_done)->moves_before;
}

QpNode *
qp_edit_history_undo (QpEditHistory *self)
{
  const Edit *edit = get_edit (self, --self->n_done);

  for (guint i = edit->changes->len; i-- > 0;)
    apply (&g_array_index (edit->changes, Change, i));
  self->moves = edit->moves_before;
  return edit->before;
}

QpNode *
qp_edit_history_redo (QpEditHistory *self)
{
  const Edit *edit = get_edit (self, self->n_done++);

  for (guint i = 0; i < edit->changes->len; i++)
    apply (&g_array_index (edit->changes, Change, i));
  self->moves = 0;
  return edit->after;
}
