#include "qp-autosave.h"

#include "qp-import.h"
#include "qp-paths.h"

#define FORMAT_VERSION "1"
#define MAX_LISTED_SIZE (2 << 20)

static GFile *
get_folder (void)
{
  g_autofree char *path = qp_get_autosave_dir ();

  return g_file_new_for_path (path);
}

GFile *
qp_autosave_new_file (const QpGame *game)
{
  g_autoptr (GFile) folder = get_folder ();
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *time = g_date_time_format (now, "%F-%H%M%S");
  g_autofree char *name =
    g_strdup_printf ("%s-%s-%08x.sgf", time, game->identity->id, g_random_int ());

  return g_file_get_child (folder, name);
}

gboolean
qp_autosave_is_draft (GFile *file)
{
  g_autoptr (GFile) folder = get_folder ();

  return g_file_has_parent (file, folder);
}

QpSerializer *
qp_autosave_serialize (const QpRecord *record, GFile *origin)
{
  g_autofree char *uri = origin != NULL ? g_file_get_uri (origin) : NULL;
  g_autoptr (QpNode) extra = qp_node_new (NULL);

  qp_props_set (&extra->props, "QV", FORMAT_VERSION);
  qp_props_set (&extra->props, "QF", uri);
  return qp_serializer_new (record, TRUE, &extra->props);
}

GFile *
qp_autosave_take_origin (QpRecord *record)
{
  QpProps *root = qp_record_get_root (record);
  const char *uri = qp_props_get (root, "QF");
  GFile *origin = uri != NULL ? g_file_new_for_uri (uri) : NULL;

  qp_props_set (root, "QV", NULL);
  qp_props_set (root, "QF", NULL);
  return origin;
}

static void
draft_clear (gpointer data)
{
  QpAutosave *draft = data;

  g_clear_object (&draft->file);
  g_clear_pointer (&draft->record, qp_record_free);
}

static int
compare_drafts (gconstpointer a, gconstpointer b)
{
  gint64 first = ((const QpAutosave *) a)->modified, second = ((const QpAutosave *) b)->modified;

  return (first < second) - (first > second);
}

static void
find_drafts (GArray *drafts, GCancellable *cancellable)
{
  g_autoptr (GFile) folder = get_folder ();
  g_autoptr (GFileEnumerator) files = g_file_enumerate_children (
    folder, "standard::name,standard::size,time::*", G_FILE_QUERY_INFO_NONE, cancellable, NULL);
  GFileInfo *info;
  GFile *file;

  while (files != NULL && g_file_enumerator_iterate (files, &info, &file, cancellable, NULL)
         && info != NULL)
    if (g_str_has_suffix (g_file_info_get_name (info), ".sgf"))
      {
        guint64 seconds = g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED);
        QpAutosave draft = { g_object_ref (file), NULL,
                             (gint64) seconds * G_USEC_PER_SEC
                               + g_file_info_get_attribute_uint32 (
                                 info, G_FILE_ATTRIBUTE_TIME_MODIFIED_USEC),
                             (guint64) g_file_info_get_size (info) };

        g_array_append_val (drafts, draft);
      }
}

static void
list_in_thread (GTask *task, gpointer source, gpointer limit, GCancellable *cancellable)
{
  GArray *drafts = g_array_new (FALSE, FALSE, sizeof (QpAutosave));
  guint count = 0;

  g_array_set_clear_func (drafts, draft_clear);
  find_drafts (drafts, cancellable);
  g_array_sort (drafts, compare_drafts);

  /* One that cannot be read, perhaps for want of its plugin, is left on disk for another day. */
  while (count < MIN (drafts->len, GPOINTER_TO_UINT (limit)))
    {
      QpAutosave *draft = &g_array_index (drafts, QpAutosave, count);

      if (draft->size <= MAX_LISTED_SIZE)
        draft->record = qp_import_to_show (draft->file, NULL, NULL, cancellable, NULL);
      if (draft->size <= MAX_LISTED_SIZE && draft->record == NULL)
        g_array_remove_index (drafts, count);
      else
        count++;
    }
  g_task_return_pointer (task, g_array_set_size (drafts, count), (GDestroyNotify) g_array_unref);
}

void
qp_autosave_list_async (guint limit, GCancellable *cancellable, GAsyncReadyCallback callback,
                        gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  g_task_set_task_data (task, GUINT_TO_POINTER (limit), NULL);
  g_task_run_in_thread (task, list_in_thread);
}

GArray *
qp_autosave_list_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
