#include "qp-message.h"

#define MAX_NUMBER 1000000000

/* The message as it travels, but with a NUL for each tab. */
struct QpMessage
{
  GString text;
};

QpMessage *
qp_message_new (const char *type)
{
  return (QpMessage *) g_string_new (type);
}

QpMessage *
qp_message_parse (const char *data, gsize size)
{
  GString *text;

  if (size == 0 || !g_utf8_validate_len (data, size, NULL))
    return NULL;
  for (const char *c = data; c < data + size; c = g_utf8_next_char (c))
    if (*c != '\t' && g_unichar_iscntrl (g_utf8_get_char (c)))
      return NULL;

  text = g_string_new_len (data, (gssize) size);
  for (gsize i = 0; i < size; i++)
    if (text->str[i] == '\t')
      text->str[i] = '\0';
  return (QpMessage *) text;
}

QpMessage *
qp_message_copy (const QpMessage *self)
{
  return (QpMessage *) g_string_new_len (self->text.str, (gssize) self->text.len);
}

void
qp_message_free (QpMessage *self)
{
  g_string_free (&self->text, TRUE);
}

gboolean
qp_message_is (const QpMessage *self, const char *type)
{
  return g_str_equal (self->text.str, type);
}

GString *
qp_message_append_to (const QpMessage *self, GString *out)
{
  for (gsize i = 0; i < self->text.len; i++)
    g_string_append_c (out, self->text.str[i] != '\0' ? self->text.str[i] : '\t');
  return out;
}

void
qp_message_add (QpMessage *self, const char *key, const char *value)
{
  g_autofree char *valid = value != NULL ? g_utf8_make_valid (value, -1) : NULL;

  if (valid == NULL)
    return;

  g_string_append_c (&self->text, '\0');
  g_string_append_printf (&self->text, "%s=", key);
  for (const char *c = valid; *c != '\0'; c = g_utf8_next_char (c))
    g_string_append_unichar (&self->text,
                             g_unichar_iscntrl (g_utf8_get_char (c)) ? ' ' : g_utf8_get_char (c));
}

void
qp_message_add_number (QpMessage *self, const char *key, gint64 number)
{
  g_autofree char *text = g_strdup_printf ("%" G_GINT64_FORMAT, CLAMP (number, 0, MAX_NUMBER));

  qp_message_add (self, key, text);
}

void
qp_message_add_flag (QpMessage *self, const char *key, gboolean flag)
{
  qp_message_add (self, key, flag ? "1" : NULL);
}

void
qp_message_add_side (QpMessage *self, const char *key, QpSide side)
{
  if (side != QP_SIDE_NONE)
    qp_message_add_number (self, key, side);
}

const char *
qp_message_next (const QpMessage *self, const char *key, gsize *cursor)
{
  gsize length = strlen (key);

  while (*cursor < self->text.len)
    {
      const char *field;

      *cursor += strlen (self->text.str + *cursor) + 1;
      if (*cursor > self->text.len)
        break;
      field = self->text.str + *cursor;
      if (strncmp (field, key, length) == 0 && field[length] == '=')
        return field + length + 1;
    }
  return NULL;
}

const char *
qp_message_get (const QpMessage *self, const char *key)
{
  return qp_message_next (self, key, &(gsize){ 0 });
}

gboolean
qp_message_has (const QpMessage *self, const char *key, const char *value)
{
  gsize cursor = 0;

  for (const char *found; (found = qp_message_next (self, key, &cursor)) != NULL;)
    if (g_str_equal (found, value))
      return TRUE;
  return FALSE;
}

int
qp_parse_count (const char *text)
{
  guint64 number;

  return text != NULL && g_ascii_string_to_unsigned (text, 10, 0, MAX_NUMBER, &number, NULL)
           ? (int) number
           : -1;
}

int
qp_message_get_number (const QpMessage *self, const char *key)
{
  return qp_parse_count (qp_message_get (self, key));
}

gboolean
qp_message_get_flag (const QpMessage *self, const char *key)
{
  return qp_message_get_number (self, key) == 1;
}

QpSide
qp_message_get_side (const QpMessage *self, const char *key)
{
  int number = qp_message_get_number (self, key);

  return number <= QP_SIDE_SECOND ? (QpSide) number : QP_SIDE_NONE;
}

static gboolean
is_steering (gunichar c)
{
  return g_unichar_iscntrl (c) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

char *
qp_clean_text (const char *text, int max)
{
  g_autofree char *valid = g_utf8_make_valid (text != NULL ? text : "", -1);
  g_autoptr (GString) clean = g_string_new (NULL);

  for (const char *c = g_strchug (valid); *c != '\0' && max-- > 0; c = g_utf8_next_char (c))
    g_string_append_unichar (clean, is_steering (g_utf8_get_char (c)) ? ' ' : g_utf8_get_char (c));
  return *g_strstrip (clean->str) != '\0' ? g_strdup (clean->str) : NULL;
}
