#include "logbook.h"

#include "output.h"
#include "qp-convert.h"
#include "qp-file.h"
#include "qp-formats.h"
#include "qp-import.h"
#include "qp-serializer.h"
#include "qp-sgf.h"

#include <glib/gi18n.h>

gboolean
logbook_open (Logbook *self, const char *path, const QpGame *game, GError **error)
{
  g_autoptr (GFile) folder = NULL;
  g_autofree char *suffix = NULL;

  self->sgf = g_string_new (NULL);
  if (path == NULL)
    return TRUE;

  self->file = g_file_new_for_commandline_arg (path);
  folder = g_file_get_parent (self->file);
  suffix = qp_file_get_suffix (self->file);
  if (folder == NULL || !g_file_query_exists (folder, NULL))
    return qp_fail (error, QP_ERROR_INVALID, _ ("The folder of “%s” does not exist"), path);
  return game == NULL || qp_formats_find_writer (game, suffix, error) != NULL;
}

/* A program that was killed just after a game meets that game again. */
static void
append (Logbook *self, const QpRecord *record, gboolean may_repeat)
{
  g_autoptr (GBytes) bytes = qp_record_to_sgf (record, FALSE);
  g_autofree char *text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  if (may_repeat || !g_str_has_suffix (self->sgf->str, text))
    g_string_append (self->sgf, text);
}

void
logbook_recall (Logbook *self)
{
  g_autoptr (QpRecord) record =
    self->file != NULL ? qp_import_file (qp_registry_get_default (), self->file, NULL, NULL, NULL)
                       : NULL;

  if (record != NULL)
    append (self, record, TRUE);
  self->recalled = TRUE;
}

static GBytes *
encode (Logbook *self, const QpGame *game, GError **error)
{
  g_autofree char *suffix = qp_file_get_suffix (self->file);
  const QpFormat *format = qp_formats_find_writer (game, suffix, error);
  g_autoptr (GBytes) sgf = g_bytes_new (self->sgf->str, self->sgf->len);
  g_autoptr (QpRecord) all = NULL;
  g_autofree char *loss = NULL;
  GBytes *bytes;

  if (format == NULL || format == &qp_sgf_format)
    return format != NULL ? g_steal_pointer (&sgf) : NULL;

  all = qp_import_bytes (qp_registry_get_default (), sgf, NULL, error);
  bytes = all != NULL ? qp_convert (all, format, &loss, error) : NULL;
  if (loss != NULL && !self->warned)
    print_warning (NULL, loss);
  self->warned |= loss != NULL;
  return bytes;
}

void
logbook_add (Logbook *self, const QpRecord *record)
{
  gsize start = self->sgf->len;
  g_autoptr (GBytes) bytes = NULL;

  if (self->file == NULL)
    return;

  append (self, record, !self->recalled);
  self->recalled = FALSE;
  g_clear_error (&self->error);
  bytes = encode (self, qp_record_get_game (record), &self->error);
  if (bytes == NULL || !qp_file_replace (self->file, bytes, &self->error))
    print_line ("%s", self->sgf->str + start);
}

void
logbook_clear (Logbook *self)
{
  g_clear_object (&self->file);
  g_clear_error (&self->error);
  if (self->sgf != NULL)
    g_string_free (g_steal_pointer (&self->sgf), TRUE);
}
