#include "qp-people.h"

#include "qp-log-file.h"

#include <glib/gi18n.h>

#define MAX_ID_LENGTH 16

QpPerson *
qp_person_new (const char *id)
{
  QpPerson *self = g_new0 (QpPerson, 1);

  self->id = g_strdup (id);
  return self;
}

void
qp_person_free (gpointer self)
{
  g_free (((QpPerson *) self)->id);
  g_free (((QpPerson *) self)->name);
  g_free (self);
}

gboolean
qp_person_is_id (const char *text)
{
  gsize length = strspn (text, "0123456789abcdef");

  return length > 0 && length <= MAX_ID_LENGTH && text[length] == '\0';
}

void
qp_person_read_line (char **words, guint n_words, gpointer data)
{
  QpPerson *self = data;
  gint64 time;

  if (!qp_log_file_parse_time (words[n_words - 1], &time))
    return;

  if (n_words == 3 && g_str_equal (words[0], "name"))
    {
      g_free (self->name);
      self->name =
        g_utf8_substring (words[1], 0, MIN (g_utf8_strlen (words[1], -1), QP_MAX_NAME_LENGTH));
    }
  else if (n_words == 2 && g_str_equal (words[0], "removed"))
    self->removed = TRUE;
  else if (n_words == 2 && g_str_equal (words[0], "added"))
    self->removed = FALSE;
  else
    return;

  if (self->since == 0 && !g_str_equal (self->id, QP_FIRST_PERSON))
    self->since = time;
}

const char *
qp_person_get_label (const QpPerson *self)
{
  return self->name != NULL ? self->name : C_ ("unnamed person", "Player");
}

/* Makes each run of spaces or control characters one space, and drops those at the ends. */
static char *
tidy (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *name = g_string_new (NULL);

  for (const char *c = valid; *c != '\0'; c = g_utf8_next_char (c))
    if (!g_unichar_isspace (g_utf8_get_char (c)) && !g_unichar_iscntrl (g_utf8_get_char (c)))
      g_string_append_unichar (name, g_utf8_get_char (c));
    else if (name->len > 0 && name->str[name->len - 1] != ' ')
      g_string_append_c (name, ' ');
  return g_strchomp (g_string_free (name, FALSE));
}

static char *
fold (const char *name)
{
  g_autofree char *tidied = tidy (name);
  g_autofree char *plain = g_utf8_normalize (tidied, -1, G_NORMALIZE_NFKC);

  return g_utf8_casefold (plain, -1);
}

static gboolean
are_alike (const char *first, const char *second)
{
  g_autofree char *a = fold (first);
  g_autofree char *b = fold (second);

  return g_str_equal (a, b);
}

gboolean
qp_person_is_called (const QpPerson *self, const char *name)
{
  return self->name != NULL && name != NULL && are_alike (self->name, name);
}

QpPerson *
qp_people_find (const GPtrArray *people, const char *id)
{
  for (guint i = 0; i < people->len; i++)
    if (g_str_equal (((QpPerson *) people->pdata[i])->id, id))
      return people->pdata[i];
  return NULL;
}

QpPerson *
qp_people_find_present (const GPtrArray *people)
{
  for (guint i = 0; i < people->len; i++)
    if (!((QpPerson *) people->pdata[i])->removed)
      return people->pdata[i];
  return NULL;
}

static gboolean
is_free (const GPtrArray *people, const QpPerson *renamed, const char *name, GError **error)
{
  for (guint i = 0; i < people->len; i++)
    {
      const QpPerson *other = people->pdata[i];

      if (other != renamed && !other->removed && are_alike (qp_person_get_label (other), name))
        return qp_fail (error, QP_ERROR_INVALID, _ ("Someone here is already called “%s”"),
                        qp_person_get_label (other));
    }
  return TRUE;
}

char *
qp_people_check_name (const GPtrArray *people, const QpPerson *renamed, const char *typed,
                      GError **error)
{
  g_autofree char *name = tidy (typed);

  if (*name == '\0')
    qp_set_error (error, QP_ERROR_INVALID, _ ("Type a name"));
  else if (g_utf8_strlen (name, -1) > QP_MAX_NAME_LENGTH)
    qp_set_error (error, QP_ERROR_LIMIT, _ ("A name can have %d characters at most"),
                  QP_MAX_NAME_LENGTH);
  else if (is_free (people, renamed, name, error))
    return g_steal_pointer (&name);
  return NULL;
}
