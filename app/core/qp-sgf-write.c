#include "qp-sgf.h"

#define LINE_LENGTH 72

typedef struct
{
  GString *out;
  gsize line_start;
} Writer;

static void
break_line (Writer *self)
{
  g_string_append_c (self->out, '\n');
  self->line_start = self->out->len;
}

static void
wrap (Writer *self)
{
  if (self->out->len - self->line_start > LINE_LENGTH)
    break_line (self);
}

static void
write_value (Writer *self, const char *value)
{
  g_string_append_c (self->out, '[');
  for (const char *c = value; *c != '\0'; c++)
    {
      if (*c == ']' || *c == '\\')
        g_string_append_c (self->out, '\\');
      g_string_append_c (self->out, *c);
    }
  g_string_append_c (self->out, ']');
}

static void
write_node (Writer *self, const QpNode *node)
{
  const char *previous = "";
  const char *id, *value;

  wrap (self);
  g_string_append_c (self->out, ';');
  for (gsize cursor = 0; qp_props_next (&node->props, &cursor, &id, &value); previous = id)
    {
      if (*previous != '\0')
        wrap (self);
      if (!g_str_equal (id, previous))
        g_string_append (self->out, id);
      write_value (self, value);
    }
}

static gboolean
is_branch (const QpNode *node)
{
  return node->parent == NULL || node->parent->child->sibling != NULL;
}

void
qp_sgf_write (GString *out, const QpNode *root)
{
  Writer writer = { out, out->len };

  for (const QpNode *node = root, *next; node != NULL; node = next)
    {
      if (node->parent != NULL && (node->parent == root || is_branch (node)))
        break_line (&writer);
      if (is_branch (node))
        g_string_append_c (out, '(');
      write_node (&writer, node);

      next = qp_node_next (node);
      for (const QpNode *done = node; done != NULL && (next == NULL || done != next->parent);
           done = done->parent)
        if (is_branch (done))
          g_string_append_c (out, ')');
    }
  g_string_append_c (out, '\n');
}
