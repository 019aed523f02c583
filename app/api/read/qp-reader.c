#include "qp-reader-private.h"

#include <glib/gi18n-lib.h>

enum
{
  MAX_WARNINGS = 50,
  FEW_CHILDREN = 8,
  CANCEL_INTERVAL = 1024,
};

struct QpReader
{
  const char *data;
  GPtrArray *warnings;
  GCancellable *cancellable;
  GError *stop;
  guint n_polls;

  GPtrArray *roots;
  GHashTable *asides;
  gsize in_game; /* nodes */
  gsize in_file;
  GHashTable *last_children; /* of the nodes that have many */
  GPtrArray *forks;          /* the parents whose next child is still to come */

  const char *line_start;
  const char *line_end;
  GString *line;
  const char *counted; /* how far lines have been counted */
  guint line_number;
};

QpReader *
qp_reader_new (const char *data, GPtrArray *warnings, GCancellable *cancellable)
{
  QpReader *self = g_new0 (QpReader, 1);

  self->data = self->line_start = self->line_end = self->counted = data;
  self->warnings = warnings;
  self->cancellable = cancellable;
  self->roots = g_ptr_array_new_with_free_func ((GDestroyNotify) qp_node_free);
  self->asides = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->last_children = g_hash_table_new (NULL, NULL);
  self->forks = g_ptr_array_new ();
  self->line = g_string_new (NULL);
  return self;
}

void
qp_reader_free (QpReader *self)
{
  g_clear_error (&self->stop);
  g_ptr_array_unref (self->roots);
  g_hash_table_unref (self->asides);
  g_hash_table_unref (self->last_children);
  g_ptr_array_unref (self->forks);
  g_string_free (self->line, TRUE);
  g_free (self);
}

void
qp_reader_keep_aside (QpReader *self, char *text)
{
  g_hash_table_insert (self->asides, GUINT_TO_POINTER (self->roots->len), text);
}

GHashTable *
qp_reader_get_asides (QpReader *self)
{
  return self->asides;
}

GPtrArray *
qp_reader_finish (QpReader *self, GError **error)
{
  if (self->stop != NULL)
    g_propagate_error (error, g_error_copy (self->stop));
  else if (self->roots->len == 0)
    qp_set_error (error, QP_ERROR_INVALID, _ ("There is no game in it"));
  else
    return g_ptr_array_ref (self->roots);
  return NULL;
}

gboolean
qp_reader_expect_games (QpReader *self, gsize n_games)
{
  if (self->stop == NULL && n_games > QP_MAX_GAMES)
    return qp_fail (&self->stop, QP_ERROR_LIMIT,
                    _ ("It has more than %d games, which is the most that Qipan opens"),
                    QP_MAX_GAMES);
  return self->stop == NULL;
}

gboolean
qp_reader_expect (QpReader *self, gsize in_game, gsize in_file)
{
  if (!qp_reader_expect_games (self, self->roots->len))
    return FALSE;
  if (in_game > QP_MAX_NODES)
    return qp_fail (&self->stop, QP_ERROR_LIMIT,
                    _ ("A game has more than %d nodes, which is the most that Qipan opens"),
                    QP_MAX_NODES);
  if (in_file > QP_MAX_FILE_NODES)
    return qp_fail (&self->stop, QP_ERROR_LIMIT,
                    _ ("Its games have more than %d nodes, which is the most that Qipan opens"),
                    QP_MAX_FILE_NODES);
  return self->n_polls++ % CANCEL_INTERVAL != 0
         || !g_cancellable_set_error_if_cancelled (self->cancellable, &self->stop);
}

gboolean
qp_reader_is_stopped (QpReader *self)
{
  return !qp_reader_expect (self, self->in_game, self->in_file);
}

QpNode *
qp_reader_add_game (QpReader *self)
{
  QpNode *root = qp_node_new (NULL);

  g_ptr_array_add (self->roots, root);
  g_ptr_array_set_size (self->forks, 0);
  self->in_game = 1;
  self->in_file++;
  return root;
}

static QpNode *
add_sibling (QpReader *self, QpNode *parent)
{
  QpNode *last = parent->child, *known;

  for (int i = 0; i < FEW_CHILDREN; i++, last = last->sibling)
    if (last->sibling == NULL)
      return qp_node_new_after (last);

  known = g_hash_table_lookup (self->last_children, parent);
  last = qp_node_new_after (known != NULL ? known : last);
  g_hash_table_insert (self->last_children, parent, last);
  return last;
}

QpNode *
qp_reader_add_node (QpReader *self, QpNode *parent, const char *id, const char *move)
{
  QpNode *node = parent->child == NULL ? qp_node_new (parent) : add_sibling (self, parent);

  if (id != NULL)
    qp_props_add (&node->props, id, move);
  self->in_game++;
  self->in_file++;
  return node;
}

QpNode *
qp_reader_step (QpReader *self, QpNode *node, gboolean has_child, gboolean has_sibling)
{
  if (has_sibling && node->parent != NULL)
    g_ptr_array_add (self->forks, node->parent);
  if (has_child)
    return node;
  return self->forks->len > 0 ? g_ptr_array_steal_index (self->forks, self->forks->len - 1) : NULL;
}

static gsize
count_lines (const char *text)
{
  gsize count = 0;

  for (const char *c = strchr (text, '\n'); c != NULL && count <= QP_MAX_NODES;
       c = strchr (c + 1, '\n'))
    count += c[1] != '\n';
  return count;
}

char *
qp_reader_next_line (QpReader *self)
{
  const char *start = self->line_end + strspn (self->line_end, " \t\n\f\v\x1a");

  if (self->line_end == self->data)
    qp_reader_expect (self, count_lines (self->data), 0);
  if (*start == '\0' || qp_reader_is_stopped (self))
    return NULL;

  self->line_start = start;
  self->line_end = start + strcspn (start, "\n");
  g_string_append_len (g_string_truncate (self->line, 0), start, self->line_end - start);
  return g_strchomp (self->line->str);
}

gboolean
qp_reader_is_in_last_line (const QpReader *self)
{
  return *self->line_end == '\0';
}

gboolean
qp_reader_has_room_to_warn (QpReader *self)
{
  if (self->warnings->len == MAX_WARNINGS)
    g_ptr_array_add (self->warnings, g_strdup (_ ("There is more damage than is listed here")));
  return self->warnings->len < MAX_WARNINGS;
}

void
qp_reader_warn (QpReader *self, const char *at, const char *format, ...)
{
  g_autofree char *message = NULL;
  g_autofree char *valid = NULL;
  va_list arguments;

  if (!qp_reader_has_room_to_warn (self))
    return;

  at = at != NULL ? at : self->line_start;
  for (; self->counted < at; self->counted++)
    self->line_number += *self->counted == '\n';
  while (self->counted > at)
    self->line_number -= *--self->counted == '\n';

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  valid = g_utf8_make_valid (message, -1);
  g_ptr_array_add (self->warnings,
                   g_strdup_printf (_ ("Line %u: %s"), self->line_number + 1, valid));
}

void
qp_reader_warn_after (QpReader *self, const QpNode *node, const char *message)
{
  guint number = 0;

  if (!qp_reader_has_room_to_warn (self))
    return;

  for (; node != NULL; node = node->parent)
    number += qp_node_get_move (node) != NULL;
  g_ptr_array_add (self->warnings, self->roots->len > 1
                                     ? g_strdup_printf (_ ("Game %u, after move %u: %s"),
                                                        self->roots->len, number, message)
                                     : g_strdup_printf (_ ("After move %u: %s"), number, message));
}
