#include "qp-import.h"

#include "qp-encoding.h"
#include "qp-file.h"
#include "qp-sgf.h"

#include <glib/gi18n.h>

/* A position on one line is looked for only in text that a person might have pasted. */
#define MAX_POSITION_TEXT 4096

static const QpGame *
identify_game (const QpRegistry *registry, const QpProps *root, GError **error)
{
  const char *value = qp_props_get (root, "GM");
  double number = 1; /* SGF's default */
  const QpGame *game = NULL;

  if (value == NULL || *value == '\0'
      || (qp_text_to_number (value, &number) && ABS (number) < G_MAXINT))
    game = qp_registry_find_sgf (registry, (int) number);
  if (game == NULL)
    qp_set_error (error, QP_ERROR_INVALID,
                  _ ("It is a record of SGF game %s, for which no plugin is installed"),
                  value != NULL ? value : "1");
  return game;
}

static QpRecord *
import_sgf (const QpRegistry *registry, const char *text, const QpImportHints *hints,
            GPtrArray *warnings, GError **error)
{
  g_autoptr (GPtrArray) roots = qp_sgf_read (text, warnings, error);
  g_autofree char *number = NULL;
  const QpGame *game;
  QpProps *root;

  if (roots == NULL)
    return NULL;
  if (hints->index >= roots->len)
    {
      qp_set_error (error, QP_ERROR_INVALID, _ ("There is no game %u: the file has %u"),
                    hints->index + 1, roots->len);
      return NULL;
    }

  root = &((QpNode *) g_ptr_array_index (roots, hints->index))->props;
  game = hints->game != NULL ? hints->game : identify_game (registry, root, error);
  if (game == NULL)
    return NULL;

  /* Whatever the file was, this is what it is now, and will be saved as. */
  for (guint i = 0; i < roots->len; i++)
    {
      QpNode *node = g_ptr_array_index (roots, i);

      qp_props_set (&node->props, "FF", "4");
      qp_props_set (&node->props, "CA", "UTF-8");
    }
  number = g_strdup_printf ("%d", game->identity->sgf_game);
  qp_props_set (root, "GM", number);

  return qp_record_new_from_trees (game, roots, hints->index, warnings, error);
}

static QpRecord *
import_position (const QpRegistry *registry, const char *text, const QpImportHints *hints,
                 GError **error)
{
  for (const QpGame *const *game = qp_registry_get_games (registry);
       *game != NULL && strlen (text) <= MAX_POSITION_TEXT; game++)
    {
      g_autoptr (GError) failure = NULL;
      g_auto (QpHeld) start = { *game, NULL };

      if ((*game)->notation->parse_position == NULL
          || (hints->game != NULL && hints->game != *game))
        continue;

      start.position = (*game)->notation->parse_position (text, &failure);
      if (start.position != NULL)
        return qp_record_new (*game, start.position);
      if (!g_error_matches (failure, QP_ERROR, QP_ERROR_UNRECOGNISED))
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return NULL;
        }
    }

  qp_set_error (error, QP_ERROR_UNRECOGNISED, "%s",
                *text == '\0'
                  ? _ ("It is empty")
                  : _ ("It is neither an SGF record nor a position that Qipan can read"));
  return NULL;
}

QpRecord *
qp_import_bytes (const QpRegistry *registry, GBytes *bytes, const QpImportHints *hints,
                 GError **error)
{
  static const QpImportHints no_hints = { NULL };
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *text = NULL;

  if (hints == NULL)
    hints = &no_hints;

  text = qp_decode (bytes, hints->encoding, warnings, error);
  if (text == NULL)
    return NULL;
  if (qp_sgf_find_start (text) != NULL)
    return import_sgf (registry, text, hints, warnings, error);
  return import_position (registry, text, hints, error);
}

QpRecord *
qp_import_file (const QpRegistry *registry, GFile *file, const QpImportHints *hints,
                GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) bytes = qp_file_read (file, cancellable, error);
  g_autofree char *title = qp_file_get_title (file);
  QpRecord *record = bytes != NULL ? qp_import_bytes (registry, bytes, hints, error) : NULL;

  if (record == NULL)
    g_prefix_error (error, _ ("Could not open “%s”: "), title);
  return record;
}

typedef struct
{
  GFile *file;
  GBytes *bytes;
  QpImportHints hints;
} Source;

static void
source_free (gpointer data)
{
  Source *source = data;

  g_clear_object (&source->file);
  g_bytes_unref (source->bytes);
  g_free (source);
}

static void
import_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  const QpRegistry *registry = qp_registry_get_default ();
  const Source *source = data;
  GError *error = NULL;
  QpRecord *record =
    source->file != NULL
      ? qp_import_file (registry, source->file, &source->hints, cancellable, &error)
      : qp_import_bytes (registry, source->bytes, &source->hints, &error);

  if (record == NULL)
    {
      g_task_return_error (task, error);
      return;
    }
  qp_record_restore_cursor (record);
  g_task_return_pointer (task, record, (GDestroyNotify) qp_record_free);
}

void
qp_import_async (GFile *file, GBytes *bytes, const QpGame *game, GCancellable *cancellable,
                 GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  Source source = { file != NULL ? g_file_dup (file) : NULL,
                    bytes != NULL ? g_bytes_ref (bytes) : NULL,
                    { .game = game } };

  g_task_set_task_data (task, g_memdup2 (&source, sizeof source), source_free);
  g_task_run_in_thread (task, import_in_thread);
}

QpRecord *
qp_import_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
