#include "qp-settings-file.h"

#include <glib/gstdio.h>

#ifdef G_OS_UNIX
#include <fcntl.h>
#include <sys/file.h>
#endif

struct _QpSettingsFile
{
  GObject parent;
  char *path;
  QpWriteQueue *queue;
  char *written; /* this copy's keys as they last reached the disk; for the queue's thread */
};

G_DEFINE_FINAL_TYPE (QpSettingsFile, qp_settings_file, G_TYPE_OBJECT)

/* GKeyFile gives up at a line that it cannot read, so such lines become comments first. */
static GKeyFile *
parse (const char *text)
{
  GKeyFile *keys = g_key_file_new ();
  g_autofree char *valid =
    g_utf8_make_valid (text + (g_str_has_prefix (text, "\ufeff") ? strlen ("\ufeff") : 0), -1);

  if (!g_key_file_load_from_data (keys, valid, (gsize) -1, G_KEY_FILE_KEEP_COMMENTS, NULL))
    {
      g_autoptr (GRegex) stray =
        g_regex_new ("^(?![ \\t]*(?:$|#|\\[[\\w -]+\\][ \\t]*$|[\\w-]+[ \\t]*=))",
                     G_REGEX_MULTILINE | G_REGEX_NEWLINE_ANYCRLF, 0, NULL);
      g_autofree char *sound = g_regex_replace_literal (stray, valid, -1, 0, "#", 0, NULL);

      g_key_file_load_from_data (keys, sound, (gsize) -1, G_KEY_FILE_KEEP_COMMENTS, NULL);
    }
  return keys;
}

GKeyFile *
qp_settings_file_read (const char *path)
{
  g_autofree char *text = NULL;

  return parse (g_file_get_contents (path, &text, NULL, NULL) ? text : "");
}

/* Puts the items that @after has and @before lacks, and its first, ahead of those on @disk. */
static void
merge_list (GKeyFile *disk, GKeyFile *before, GKeyFile *after, const char *group, const char *key,
            guint limit)
{
  g_auto (GStrv) old = g_key_file_get_string_list (before, group, key, NULL, NULL);
  g_auto (GStrv) ours = g_key_file_get_string_list (after, group, key, NULL, NULL);
  g_auto (GStrv) theirs = g_key_file_get_string_list (disk, group, key, NULL, NULL);
  g_autoptr (GPtrArray) items = g_ptr_array_new ();

  for (char **item = ours; item != NULL && *item != NULL; item++)
    if (item == ours || old == NULL || theirs == NULL
        || !g_strv_contains ((const char *const *) old, *item))
      g_ptr_array_add (items, *item);
  for (char **item = theirs; item != NULL && *item != NULL; item++)
    if (!g_ptr_array_find_with_equal_func (items, *item, g_str_equal, NULL))
      g_ptr_array_add (items, *item);
  g_key_file_set_string_list (disk, group, key, (const char *const *) items->pdata,
                              MIN (items->len, limit));
}

static void
merge_key (GKeyFile *disk, GKeyFile *before, GKeyFile *after, const char *group, const char *key)
{
  g_autofree char *old = g_key_file_get_value (before, group, key, NULL);
  g_autofree char *value = g_key_file_get_value (after, group, key, NULL);

  if (g_strcmp0 (old, value) == 0)
    return;
  if (value == NULL)
    g_key_file_remove_key (disk, group, key, NULL);
  else if (g_str_equal (key, "recent"))
    merge_list (disk, before, after, group, key, QP_MAX_RECENT);
  else
    g_key_file_set_value (disk, group, key, value);
}

/* Merges each key that @listed has. */
static void
merge (GKeyFile *disk, GKeyFile *before, GKeyFile *after, GKeyFile *listed)
{
  g_auto (GStrv) groups = g_key_file_get_groups (listed, NULL);

  for (char **group = groups; *group != NULL; group++)
    {
      g_auto (GStrv) keys = g_key_file_get_keys (listed, *group, NULL, NULL);

      for (char **key = keys; *key != NULL; key++)
        merge_key (disk, before, after, *group, *key);
      if (!g_key_file_has_group (after, *group))
        g_key_file_remove_group (disk, *group, NULL);
    }
}

static gboolean
write_merged (QpSettingsFile *self, const char *text)
{
  g_autoptr (GFile) file = g_file_new_for_path (self->path);
  g_autoptr (GKeyFile) disk = qp_settings_file_read (self->path);
  g_autoptr (GKeyFile) before = parse (g_file_query_exists (file, NULL) ? self->written : "");
  g_autoptr (GKeyFile) after = parse (text);
  g_autoptr (GBytes) bytes = NULL;
  char *merged;

  merge (disk, before, after, before);
  merge (disk, before, after, after);
  merged = g_key_file_to_data (disk, NULL, NULL);
  bytes = g_bytes_new_take (merged, strlen (merged));
  return qp_file_write (file, bytes, QP_WRITE_PLAIN, NULL);
}

/* After a failure, the next write carries these changes too. */
static void
save_in_thread (GTask *task, gpointer source, gpointer text, GCancellable *cancellable)
{
  QpSettingsFile *self = source;
  g_autofree char *folder = g_path_get_dirname (self->path);
  int lock = -1;

  g_mkdir_with_parents (folder, 0700);
#ifdef G_OS_UNIX
  if ((lock = g_open (folder, O_RDONLY | O_CLOEXEC, 0)) >= 0)
    flock (lock, LOCK_EX);
#endif
  if (write_merged (self, text))
    {
      g_free (self->written);
      self->written = g_strdup (text);
    }
  if (lock >= 0)
    g_close (lock, NULL);
  g_task_return_boolean (task, TRUE);
}

void
qp_settings_file_save (QpSettingsFile *self, GKeyFile *keys)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, NULL, NULL);

  g_task_set_task_data (task, g_key_file_to_data (keys, NULL, NULL), g_free);
  qp_write_queue_run (self->queue, task, save_in_thread);
}

QpSettingsFile *
qp_settings_file_new (const char *path, GKeyFile *keys, QpWriteQueue *queue)
{
  QpSettingsFile *self = g_object_new (QP_TYPE_SETTINGS_FILE, NULL);

  self->path = g_strdup (path);
  self->queue = g_object_ref (queue);
  self->written = g_key_file_to_data (keys, NULL, NULL);
  return self;
}

static void
qp_settings_file_finalize (GObject *object)
{
  QpSettingsFile *self = QP_SETTINGS_FILE (object);

  g_free (self->path);
  g_free (self->written);
  g_object_unref (self->queue);
  G_OBJECT_CLASS (qp_settings_file_parent_class)->finalize (object);
}

static void
qp_settings_file_class_init (QpSettingsFileClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = qp_settings_file_finalize;
}

static void
qp_settings_file_init (QpSettingsFile *self)
{
}
