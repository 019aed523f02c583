#include "qp-document.h"

#include "qp-autosave.h"
#include "qp-convert.h"
#include "qp-file.h"
#include "qp-formats.h"

#include "qp-serializer.h"
#include "qp-sgf.h"

#include <glib/gi18n.h>

struct _QpDocument
{
  GObject parent;
  QpMatch *match;
  QpWriteQueue *writer;
  GFile *source;
  GFile *file;
  GFile *draft;

  /* Each change to the record is a new revision. */
  guint revision;
  guint saved;
  guint autosaved;

  gboolean autosaving;
  gboolean autosave_broken;

  /* The tasks that wait for the record as text, and the making of it for the first. */
  GQueue waiting;
  QpSerializer *serializer;
  guint idle;
};

G_DEFINE_FINAL_TYPE (QpDocument, qp_document, G_TYPE_OBJECT)

/* The data of a task. With no file it is an autosave. */
typedef struct
{
  GFile *file;
  const QpFormat *format;
  guint revision;
  GBytes *bytes;
  char *loss;
} Write;

static void
write_free (gpointer data)
{
  Write *write = data;

  g_clear_object (&write->file);
  g_bytes_unref (write->bytes);
  g_free (write->loss);
  g_free (write);
}

static QpRecord *
get_record (QpDocument *self)
{
  return qp_match_get_record (self->match);
}

static void
note_saved (QpDocument *self, const Write *write)
{
  if (write->format == &qp_sgf_format)
    g_set_object (&self->file, write->file);
  if (write->loss == NULL)
    self->saved = write->revision;
  if (!qp_document_is_modified (self))
    qp_write_queue_write_async (self->writer, self->draft, NULL, QP_WRITE_PLAIN, NULL, NULL);
  g_signal_emit_by_name (self, "changed");
}

static void
on_written (GObject *writer, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  QpDocument *self = g_task_get_source_object (task);
  const Write *write = g_task_get_task_data (task);
  GError *error = NULL;

  if (!qp_write_queue_write_finish (self->writer, result, &error))
    {
      g_task_return_error (task, error);
      return;
    }

  if (write->file == NULL)
    self->autosaved = write->revision;
  else
    note_saved (self, write);
  g_task_return_boolean (task, TRUE);
}

static void
on_converted (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  QpDocument *self = g_task_get_source_object (task);
  Write *write = g_task_get_task_data (task);
  GError *error = NULL;
  g_autoptr (GBytes) bytes = qp_convert_finish (result, &write->loss, &error);

  if (bytes != NULL)
    qp_write_queue_write_async (self->writer, write->file, bytes, QP_WRITE_PLAIN, on_written,
                                g_steal_pointer (&task));
  else
    g_task_return_error (task, error);
}

/* Takes @task, whose text is ready. */
static void
dispatch (QpDocument *self, GTask *task)
{
  Write *write = g_task_get_task_data (task);

  write->revision = self->revision;
  if (write->file == NULL)
    qp_write_queue_write_async (self->writer, self->draft, write->bytes, QP_WRITE_MAKE_FOLDER,
                                on_written, task);
  else if (write->format == &qp_sgf_format)
    qp_write_queue_write_async (self->writer, write->file, write->bytes, QP_WRITE_PLAIN, on_written,
                                task);
  else
    qp_convert_async (write->bytes, write->format, on_converted, task);
}

/* One slice of the work for the first task that waits. */
static gboolean
serialize (gpointer data)
{
  QpDocument *self = data;
  Write *write = g_task_get_task_data (g_queue_peek_head (&self->waiting));

  if (self->serializer == NULL && write->format == &qp_sgf_format)
    self->serializer =
      qp_serializer_new (get_record (self), qp_match_is_own_game (self->match), NULL);
  else if (self->serializer == NULL)
    self->serializer = qp_autosave_serialize (get_record (self), self->file);

  if ((write->bytes = qp_serializer_step (self->serializer)) != NULL)
    {
      g_clear_pointer (&self->serializer, qp_serializer_free);
      dispatch (self, g_queue_pop_head (&self->waiting));
    }

  if (!g_queue_is_empty (&self->waiting))
    return G_SOURCE_CONTINUE;
  self->idle = 0;
  return G_SOURCE_REMOVE;
}

/* A record of ordinary size is done in the first slice, before this returns. */
static void
start_write (QpDocument *self, GFile *file, const QpFormat *format, GAsyncReadyCallback callback,
             gpointer user_data)
{
  GTask *task = g_task_new (self, NULL, callback, user_data);
  Write write = { file != NULL ? g_object_ref (file) : NULL, format };

  g_task_set_task_data (task, g_memdup2 (&write, sizeof write), write_free);
  g_queue_push_tail (&self->waiting, task);
  if (self->idle == 0 && serialize (self) == G_SOURCE_CONTINUE)
    self->idle = g_idle_add (serialize, self);
}

void
qp_document_secure_async (QpDocument *self, GAsyncReadyCallback callback, gpointer user_data)
{
  start_write (self, NULL, NULL, callback, user_data);
}

gboolean
qp_document_secure_finish (QpDocument *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

static void autosave (QpDocument *self);

static void
on_autosaved (GObject *source, GAsyncResult *result, gpointer user_data)
{
  QpDocument *self = QP_DOCUMENT (source);
  g_autoptr (GError) error = NULL;
  gboolean was_broken = self->autosave_broken;

  self->autosaving = FALSE;
  self->autosave_broken = !qp_document_secure_finish (self, result, &error);

  if (error == NULL)
    autosave (self);
  else if (!was_broken)
    {
      g_autofree char *message =
        g_strdup_printf (_ ("Autosave is not working. %s"), error->message);

      g_signal_emit_by_name (self, "failed", message);
    }
}

/* One write at a time: changes made meanwhile go into the next. */
static void
autosave (QpDocument *self)
{
  if (self->autosaving || qp_document_is_safe (self))
    return;

  self->autosaving = TRUE;
  qp_document_secure_async (self, on_autosaved, NULL);
}

/* Changing seats before the first move is nothing to keep. */
static gboolean
is_untouched (QpDocument *self, QpChange change)
{
  return self->revision == 0 && self->source == NULL && self->file == NULL
         && qp_record_get_length (get_record (self)) == 1
         && qp_record_get_n_games (get_record (self)) == 1
         && (change & (QP_CHANGE_EDITED | QP_CHANGE_ANNOTATED)) == 0;
}

static void
on_match_changed (QpDocument *self, QpChange change)
{
  if ((change & QP_CHANGE_RECORD) == 0)
    return;

  g_clear_pointer (&self->serializer, qp_serializer_free);
  if (is_untouched (self, change))
    return;

  self->revision++;
  autosave (self);
  g_signal_emit_by_name (self, "changed");
}

/* SGF under a name that promises another format would mislead. */
static const QpFormat *
choose_format (QpDocument *self, GFile *file, GError **error)
{
  g_autofree char *suffix = qp_file_get_suffix (file);
  g_autofree char *readable = qp_formats_get_readable (qp_registry_get_default ());
  g_auto (GStrv) known = g_strsplit (readable, " ", -1);

  if (!g_strv_contains ((const char *const *) known, suffix))
    return &qp_sgf_format;
  return qp_formats_find_writer (qp_record_get_game (get_record (self)), suffix, error);
}

void
qp_document_save_async (QpDocument *self, GFile *file, GAsyncReadyCallback callback,
                        gpointer user_data)
{
  GError *error = NULL;
  const QpFormat *format = choose_format (self, file, &error);

  if (format != NULL)
    start_write (self, file, format, callback, user_data);
  else
    g_task_report_error (self, callback, user_data, NULL, error);
}

gboolean
qp_document_save_finish (QpDocument *self, GAsyncResult *result, char **loss, GError **error)
{
  const Write *write = g_task_get_task_data (G_TASK (result));

  if (loss != NULL)
    *loss = write != NULL ? g_strdup (write->loss) : NULL;
  return g_task_propagate_boolean (G_TASK (result), error);
}

/* Saving over a file of another format, one that was read with damage, or one whose encoding was
 * guessed, could lose something. */
static gboolean
may_replace (QpDocument *self, GFile *file)
{
  const QpCollection *collection = qp_record_get_collection (get_record (self));
  g_autofree char *suffix = qp_file_get_suffix (file);

  return g_str_equal (suffix, "sgf") && collection->format == &qp_sgf_format
         && g_str_has_prefix (collection->encoding, "UTF")
         && qp_record_get_warnings (get_record (self))->len == 0;
}

void
qp_document_set_match (QpDocument *self, QpMatch *match)
{
  if (self->match != NULL)
    g_signal_handlers_disconnect_by_data (self->match, self);
  g_set_object (&self->match, match);
  g_signal_connect_object (match, "changed", G_CALLBACK (on_match_changed), self,
                           G_CONNECT_SWAPPED);
}

static QpDocument *
create (QpMatch *match, QpWriteQueue *writer)
{
  QpDocument *self = g_object_new (QP_TYPE_DOCUMENT, NULL);

  self->writer = g_object_ref (writer);
  qp_document_set_match (self, match);
  return self;
}

QpDocument *
qp_document_new_with_draft (QpMatch *match, GFile *draft, QpWriteQueue *writer)
{
  QpDocument *self = create (match, writer);

  self->draft = g_object_ref (draft);
  on_match_changed (self, QP_CHANGE_RECORD);
  return self;
}

QpDocument *
qp_document_new (QpMatch *match, GFile *source, QpWriteQueue *writer)
{
  QpDocument *self = create (match, writer);

  if (source != NULL && qp_autosave_is_draft (source))
    {
      self->draft = g_object_ref (source);
      self->file = qp_autosave_take_origin (get_record (self));
      self->revision = self->autosaved = 1;
    }
  else
    {
      self->draft = qp_autosave_new_file (qp_record_get_game (get_record (self)));
      self->source = source != NULL ? g_object_ref (source) : NULL;
      self->file = source != NULL && may_replace (self, source) ? g_object_ref (source) : NULL;
    }

  if (source == NULL)
    on_match_changed (self, QP_CHANGE_RECORD); /* a pasted game has no other copy */
  return self;
}

QpMatch *
qp_document_get_match (QpDocument *self)
{
  return self->match;
}

GFile *
qp_document_get_file (QpDocument *self)
{
  return self->file;
}

GFile *
qp_document_get_source (QpDocument *self)
{
  return self->source;
}

gboolean
qp_document_uses (QpDocument *self, GFile *file)
{
  GFile *named = self->file != NULL ? self->file : self->source;

  return g_file_equal (self->draft, file) || (named != NULL && g_file_equal (named, file));
}

gboolean
qp_document_is_modified (QpDocument *self)
{
  return self->saved != self->revision;
}

gboolean
qp_document_is_safe (QpDocument *self)
{
  return self->saved == self->revision || self->autosaved == self->revision;
}

/* Each waiting task holds the document, so none is left. */
static void
qp_document_finalize (GObject *object)
{
  QpDocument *self = QP_DOCUMENT (object);

  g_object_unref (self->match);
  g_object_unref (self->writer);
  g_object_unref (self->draft);
  g_clear_object (&self->file);
  g_clear_object (&self->source);
  G_OBJECT_CLASS (qp_document_parent_class)->finalize (object);
}

static void
qp_document_class_init (QpDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = qp_document_finalize;
  g_signal_new ("changed", QP_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("failed", QP_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
}

static void
qp_document_init (QpDocument *self)
{
}
