#include "qp-sgf.h"

#define LINE_LENGTH 72

static void
break_line (QpSgfWriter *self)
{
  g_string_append_c (self->out, '\n');
  self->line_start = self->out->len;
}

static void
wrap (QpSgfWriter *self)
{
  if (self->out->len - self->line_start > LINE_LENGTH)
    break_line (self);
}

static void
write_value (GString *out, const char *id, const char *value)
{
  g_string_append_c (out, '[');
  for (const char *c = value; *c != '\0'; c++)
    if (*c == *QP_SGF_ESCAPED_COLON && g_str_has_prefix (c, QP_SGF_ESCAPED_COLON)
        && qp_sgf_keeps_escaped_colon (id))
      {
        g_string_append (out, "\\:");
        c += strlen (QP_SGF_ESCAPED_COLON) - 1;
      }
    else
      {
        if (*c == ']' || *c == '\\'
            || (*c == ':' && (g_str_equal (id, "LB") || g_str_equal (id, "FG"))
                && c != strchr (value, ':')))
          g_string_append_c (out, '\\');
        g_string_append_c (out, *c == '\n' && qp_sgf_is_simple_text (id) ? ' ' : *c);
      }
  g_string_append_c (out, ']');
}

static void
write_props (QpSgfWriter *self, const QpProps *props)
{
  const char *previous = "";
  const char *id, *value;

  for (gsize cursor = 0; qp_props_next (props, &cursor, &id, &value); previous = id)
    {
      if (*previous != '\0')
        wrap (self);
      if (strcmp (id, previous) != 0)
        for (const char *c = id; *c != '\0'; c++)
          g_string_append_c (self->out, *c);
      write_value (self->out, id, value);
    }
}

static gboolean
is_branch (const QpSgfWriter *self, const QpNode *node)
{
  return node == self->top || node->parent->child->sibling != NULL;
}

static void
write_node (QpSgfWriter *self, const QpNode *node)
{
  if (node == self->top)
    self->line_start = self->out->len;
  else if (node->parent == self->top || is_branch (self, node))
    break_line (self);
  if (is_branch (self, node))
    g_string_append_c (self->out, '(');

  wrap (self);
  g_string_append_c (self->out, ';');
  write_props (self, &node->props);
  if (node == self->top && self->extra != NULL)
    write_props (self, self->extra);
  if (node == self->marked)
    g_string_append (self->out, "QC[]");
}

gsize
qp_sgf_writer_run (QpSgfWriter *self, gsize n_nodes)
{
  gsize count = 0;

  for (; self->next != NULL && count < n_nodes; count++)
    {
      const QpNode *node = self->next;

      write_node (self, node);
      self->next = qp_node_next_within (node, self->top);
      for (const QpNode *end = self->next != NULL ? self->next->parent : self->top->parent;
           node != end; node = node->parent)
        if (is_branch (self, node))
          g_string_append_c (self->out, ')');
      if (self->next == NULL)
        g_string_append_c (self->out, '\n');
    }
  return count;
}

void
qp_sgf_write (GString *out, const QpNode *top)
{
  qp_sgf_writer_run (&(QpSgfWriter){ out, top, top }, G_MAXSIZE);
}
