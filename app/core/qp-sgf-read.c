#include "qp-sgf.h"

#include <glib/gi18n.h>

#define MAX_WARNINGS 20

typedef struct
{
  const char *text;
  const char *at;
  GPtrArray *roots;
  GPtrArray *warnings;
  GPtrArray *forks;  /* for each open bracket, the node that it branches from */
  QpNode *node;      /* the last one read; NULL before a root */
  QpNode *closed;    /* the first node of the variation just closed, if it follows `node` */
  GPtrArray *firsts; /* for each open bracket, its first node */
  gboolean in_node;  /* whether properties may still be added to `node` */
  int n_moves;       /* in that node */
  gsize n_nodes;
  GString *id;
  GString *value;
} Reader;

static const char *
skip_space (const char *text)
{
  while (g_ascii_isspace (*text))
    text++;
  return text;
}

static const char *
skip_letters (const char *text)
{
  while (g_ascii_isalpha (*text))
    text++;
  return text;
}

static gboolean
starts_property (const char *text)
{
  const char *end = skip_letters (text);

  return end > text && *skip_space (end) == '[';
}

const char *
qp_sgf_find_start (const char *text)
{
  for (const char *open = strchr (text, '('); open != NULL; open = strchr (open + 1, '('))
    {
      const char *next = skip_space (open + 1);

      /* Some servers leave out the first semicolon. */
      if (starts_property (next))
        return open;
      if (*next != ';')
        continue;

      next = skip_space (next + 1);
      if (*next == ';' || *next == '(' || *next == ')' || starts_property (next))
        return open;
    }
  return NULL;
}

static void
warn (Reader *self, const char *at, const char *message)
{
  int line = 1;

  if (self->warnings->len >= MAX_WARNINGS)
    return;

  for (const char *c = self->text; c < at; c++)
    line += *c == '\n' || (*c == '\r' && c[1] != '\n');
  g_ptr_array_add (self->warnings, g_strdup_printf (_ ("Line %d: %s"), line, message));
}

static gboolean
is_move (const char *id)
{
  return (id[0] == 'B' || id[0] == 'W') && id[1] == '\0';
}

/* Old files put a move in the root, or two in one node. Each gets a node of its own. */
static void
end_node (Reader *self)
{
  QpNode *node = self->node;
  int room = node != NULL && node->parent != NULL;
  QpProps kept = { 0 };
  const char *id, *value;

  self->in_node = FALSE;
  if (node == NULL || self->n_moves <= room)
    return;

  for (gsize cursor = 0; qp_props_next (&node->props, &cursor, &id, &value);)
    if (!is_move (id) || room-- > 0)
      qp_props_add (&kept, id, value);
    else
      {
        self->node = qp_node_new (self->node);
        qp_props_add (&self->node->props, id, value);
      }

  qp_props_clear (&node->props);
  node->props = kept;
}

static void
begin_node (Reader *self)
{
  gpointer *first = &self->firsts->pdata[self->firsts->len - 1];

  if (self->in_node)
    end_node (self);

  if (self->node == NULL)
    g_ptr_array_add (self->roots, self->node = qp_node_new (NULL));
  else if (self->closed != NULL && self->closed->sibling == NULL)
    self->node = qp_node_new_after (self->closed);
  else
    self->node = qp_node_new (self->node);

  if (*first == NULL)
    *first = self->node;
  self->closed = NULL;
  self->in_node = TRUE;
  self->n_moves = 0;
  self->n_nodes++;
}

static void
open_tree (Reader *self)
{
  if (self->in_node)
    end_node (self);
  g_ptr_array_add (self->forks, self->node);
  g_ptr_array_add (self->firsts, NULL);
}

static void
close_tree (Reader *self)
{
  QpNode *first = g_ptr_array_steal_index (self->firsts, self->firsts->len - 1);

  if (self->in_node)
    end_node (self);
  self->node = g_ptr_array_steal_index (self->forks, self->forks->len - 1);
  if (first != NULL)
    self->closed = first;
  if (self->node == NULL || (self->closed != NULL && self->closed->parent != self->node))
    self->closed = NULL;
}

/* Any of LF, CR, CRLF and LFCR is one line break. */
static const char *
skip_line_break (const char *c)
{
  return (c[1] == '\n' || c[1] == '\r') && c[1] != c[0] ? c + 2 : c + 1;
}

/* Many programs do not escape "]" in text. One that nothing of SGF follows is taken as text. */
static gboolean
ends_value (const Reader *self, const char *bracket)
{
  static const char *const text_ids[] = {
    "C", "GC", "GN", "EV", "PB", "PW", "PC", "SO", "N", NULL
  };
  const char *next = skip_space (bracket + 1);

  if (*next == '\0' || strchr ("[;()", *next) != NULL || starts_property (next))
    return TRUE;
  return !g_strv_contains (text_ids, self->id->str) || strchr (next, ']') == NULL;
}

/* Reads from "[" to past "]". Returns FALSE if the text ends first. */
static gboolean
read_value (Reader *self)
{
  const char *c = self->at + 1;

  g_string_truncate (self->value, 0);
  for (;;)
    {
      gsize plain = strcspn (c, "]\\\r\n");

      g_string_append_len (self->value, c, (gssize) plain);
      c += plain;
      if (*c == '\0' || (*c == ']' && ends_value (self, c)))
        break;

      if (*c == '\r' || *c == '\n')
        {
          g_string_append_c (self->value, '\n');
          c = skip_line_break (c);
        }
      else if (*c == '\\' && (c[1] == '\r' || c[1] == '\n'))
        c = skip_line_break (c + 1);
      else
        {
          c += *c == '\\' && c[1] != '\0';
          g_string_append_c (self->value, *c++);
        }
    }

  self->at = *c != '\0' ? c + 1 : c;
  return *c != '\0';
}

/* Before FF[4], only the capitals of a name counted: AddBlack is AB. */
static void
read_id (Reader *self)
{
  const char *end = skip_letters (self->at);

  g_string_truncate (self->id, 0);
  for (const char *c = self->at; c < end; c++)
    if (g_ascii_isupper (*c))
      g_string_append_c (self->id, *c);
  if (self->id->len == 0)
    g_string_ascii_up (g_string_append_len (self->id, self->at, end - self->at));
  self->at = skip_space (end);
}

static void
read_property (Reader *self)
{
  if (!self->in_node)
    begin_node (self);

  read_id (self);
  while (*self->at == '[')
    {
      gboolean whole = read_value (self);

      if (!whole && self->value->len <= 8)
        return; /* half a move or a point would mean another */

      qp_props_add (&self->node->props, self->id->str, self->value->str);
      self->n_moves += is_move (self->id->str);
      self->n_nodes += is_move (self->id->str) && self->n_moves > 1;
      self->at = skip_space (self->at);
    }
}

static void
skip_stray_text (Reader *self)
{
  warn (self, self->at, _ ("skipped text that is not SGF"));
  do
    if (*self->at == '[')
      read_value (self);
    else
      self->at = g_ascii_isalpha (*self->at) ? skip_letters (self->at) : self->at + 1;
  while (*self->at != '\0' && strchr (";()", *self->at) == NULL && !starts_property (self->at));
}

static void
read_game (Reader *self)
{
  do
    {
      char c = *self->at;

      if (c == '(')
        open_tree (self);
      else if (c == ')')
        close_tree (self);
      else if (c == ';')
        begin_node (self);
      else if (starts_property (self->at))
        read_property (self);
      else
        skip_stray_text (self);

      self->at = skip_space (self->at + (c == '(' || c == ')' || c == ';'));
    }
  while (self->forks->len > 0 && *self->at != '\0'
         && MAX (self->n_nodes, self->forks->len) <= QP_MAX_NODES);

  if (self->in_node)
    end_node (self);
  if (self->forks->len > 0)
    warn (self, self->at, _ ("the file is cut off here"));
}

GPtrArray *
qp_sgf_read (const char *text, GPtrArray *warnings, GError **error)
{
  g_autoptr (GPtrArray) roots = g_ptr_array_new_with_free_func ((GDestroyNotify) qp_node_free);
  g_autoptr (GPtrArray) forks = g_ptr_array_new ();
  g_autoptr (GPtrArray) firsts = g_ptr_array_new ();
  g_autoptr (GString) id = g_string_new (NULL);
  g_autoptr (GString) value = g_string_new (NULL);
  Reader reader = { .text = text,
                    .at = text,
                    .roots = roots,
                    .warnings = warnings,
                    .forks = forks,
                    .firsts = firsts,
                    .id = id,
                    .value = value };

  while ((reader.at = qp_sgf_find_start (reader.at)) != NULL)
    {
      read_game (&reader);
      if (MAX (reader.n_nodes, forks->len) > QP_MAX_NODES)
        {
          qp_set_error (error, QP_ERROR_LIMIT,
                        _ ("The record has more than %d nodes, which is the most that Qipan opens"),
                        QP_MAX_NODES);
          return NULL;
        }
    }

  if (roots->len > 0)
    return g_steal_pointer (&roots);

  qp_set_error (error, QP_ERROR_UNRECOGNISED, _ ("There is no SGF game in it"));
  return NULL;
}
