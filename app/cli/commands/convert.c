/* qipan-cli convert: the whole record, in the format of the output's extension; or many records. */
#include "output.h"
#include "position.h"
#include "qp-convert.h"
#include "qp-file.h"
#include "qp-formats.h"

#include <glib/gi18n.h>

typedef struct
{
  PositionFlags *flags;
  char *output;
  char *folder;
  char *format; /* an extension or a format's id */

} Job;

static void
job_clear (Job *self)
{
  g_clear_pointer (&self->flags, position_flags_free);
  g_free (self->output);
  g_free (self->folder);
  g_free (self->format);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Job, job_clear)

/* Warns of any loss, and names @input there unless that is NULL. */
static GBytes *
convert (const Job *self, QpRecord *record, const QpFormat *format, const char *input,
         GError **error)
{
  g_autofree char *loss = NULL;
  GBytes *bytes;

  if (self->flags->index != NULL)
    qp_record_isolate (record);
  bytes = qp_convert (record, format, &loss, error);
  if (loss != NULL)
    print_warning (input, loss);
  return bytes;
}

static gboolean
convert_one (const Job *self, const char *input, GError **error)
{
  g_autoptr (QpRecord) record = position_flags_open (self->flags, input, error);
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (self->output);
  g_autofree char *suffix = qp_file_get_suffix (file);
  g_autoptr (GBytes) bytes = NULL;
  const QpFormat *format;

  if (record == NULL)
    return FALSE;

  print_warnings (record, NULL);
  format = qp_formats_find_writer (qp_record_get_game (record),
                                   self->format != NULL ? self->format : suffix, error);
  bytes = format != NULL ? convert (self, record, format, NULL, error) : NULL;
  return bytes != NULL && qp_file_replace (file, bytes, error);
}

/* Whether writing @bytes to @file would lose nothing. */
static gboolean
is_free (GFile *file, GBytes *bytes)
{
  g_autoptr (GBytes) old = qp_file_read (file, NULL, NULL);

  return old != NULL ? g_bytes_equal (old, bytes) : !g_file_query_exists (file, NULL);
}

/* The input's name with the new extension, and a number if a different file has that name. */
static GFile *
name_output (GFile *folder, const char *input, const QpFormat *format, GBytes *bytes)
{
  g_autofree char *stem = g_path_get_basename (input);
  g_autofree char *suffix = qp_format_get_suffix (format);

  if (strrchr (stem + 1, '.') != NULL)
    *strrchr (stem, '.') = '\0';

  for (guint number = 1;; number++)
    {
      g_autofree char *name = number == 1 ? g_strdup_printf ("%s.%s", stem, suffix)
                                          : g_strdup_printf ("%s-%u.%s", stem, number, suffix);
      g_autoptr (GFile) file = g_file_get_child (folder, name);
      if (!is_free (file, bytes))
        continue;
      if (number > 1)
        print_problem (_ ("%s is written as %s, since its own name is taken"), input, name);
      return g_steal_pointer (&file);
    }
}

static gboolean
convert_into (Job *self, GFile *folder, const char *input, GError **error)
{
  g_autoptr (QpRecord) record = position_flags_open (self->flags, input, error);
  const QpFormat *format =
    record != NULL ? qp_formats_find_writer (qp_record_get_game (record), self->format, error)
                   : NULL;
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GFile) file = NULL;

  print_progress (1);
  if (format == NULL)
    return FALSE;

  print_warnings (record, input);
  if ((bytes = convert (self, record, format, input, error)) == NULL)
    return FALSE;

  file = name_output (folder, input, format, bytes);
  return qp_file_replace (file, bytes, error);
}

static gboolean
is_writable (const char *name)
{
  for (const QpGame *const *game = qp_registry_get_games (qp_registry_get_default ());
       *game != NULL; game++)
    if (qp_formats_find_writer (*game, name, NULL) != NULL)
      return TRUE;
  return FALSE;
}

static gboolean
convert_many (Job *self, char **inputs, GError **error)
{
  g_autoptr (GFile) folder = g_file_new_for_commandline_arg (self->folder);
  g_autoptr (GError) no_folder = NULL;
  guint n_inputs = g_strv_length (inputs), n_failed = 0;

  if (!is_writable (self->format))
    return qp_fail (error, QP_ERROR_INVALID, _ ("No game can be written as “%s”"), self->format);
  if (!g_file_make_directory_with_parents (folder, NULL, &no_folder)
      && !g_error_matches (no_folder, G_IO_ERROR, G_IO_ERROR_EXISTS))
    return qp_fail (error, QP_ERROR_INVALID, "%s", no_folder->message);

  for (guint i = 0; i < n_inputs; i++)
    {
      g_autoptr (GError) failure = NULL;

      print_progress ((double) i / n_inputs);
      if (convert_into (self, folder, inputs[i], &failure))
        continue;
      print_problem ("%s: %s", inputs[i], failure->message);
      n_failed++;
    }

  print_problem (ngettext ("converted %u of %u file", "converted %u of %u files", n_inputs),
                 n_inputs - n_failed, n_inputs);
  return n_failed == 0
         || qp_fail (error, QP_ERROR_INVALID, _ ("%u could not be converted"), n_failed);
}

gboolean
run_convert (Command *command, GError **error)
{
  g_auto (Job) job = { NULL };
  const GOptionEntry entries[] = {
    TEXT_OPTION ("output", 'o', &job.output,
                 N_ ("The file to write, in the format of its extension"), "OUT"),
    TEXT_OPTION ("directory", 'd', &job.folder, N_ ("The folder to write every FILE to"), "DIR"),
    TEXT_OPTION ("to", 0, &job.format,
                 N_ ("The format to write: an extension, or the id of a format"), "EXT"),
    { NULL },
  };
  char **inputs;

  if ((job.flags = position_flags_parse (command, entries, G_MAXINT, error)) == NULL)
    return FALSE;

  inputs = command->words + 1;
  if (job.format != NULL && job.format[0] == '.')
    memmove (job.format, job.format + 1, strlen (job.format));
  if (job.folder != NULL && (job.output != NULL || job.format == NULL || inputs[0] == NULL))
    return fail_usage (error,
                       _ ("-d DIR goes with --to EXT and one or more files, and not with -o"));
  if (job.folder != NULL)
    return convert_many (&job, inputs, error);

  if (job.output == NULL || g_strv_length (inputs) > 1)
    return fail_usage (error,
                       _ ("Name the file to write with -o OUT; or, for many, use -d DIR --to EXT"));
  return convert_one (&job, inputs[0], error);
}
