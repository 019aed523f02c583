#include "qp-document.h"

#include "qp-draft.h"
#include "qp-serializer.h"

#include <glib/gi18n.h>

struct _QpDocument
{
  GObject parent;
  QpMatch *match;
  QpWriter *writer;
  GFile *file;
  GFile *draft;

  /* Each change to the record is a new revision. */
  guint revision;
  guint saved;
  guint autosaved;

  gboolean autosaving;
  gboolean autosave_broken;
};

G_DEFINE_FINAL_TYPE (QpDocument, qp_document, G_TYPE_OBJECT)

static void autosave (QpDocument *self);

static QpRecord *
get_record (QpDocument *self)
{
  return qp_match_get_record (self->match);
}

static GTask *
start_task (QpDocument *self, GAsyncReadyCallback callback, gpointer user_data)
{
  GTask *task = g_task_new (self, NULL, callback, user_data);

  g_object_set_data (G_OBJECT (task), "revision", GUINT_TO_POINTER (self->revision));
  return task;
}

/* Ends @task as its write ended. On success, *@reached becomes the revision that was written. */
static gboolean
check_write (GTask *task, GAsyncResult *result, guint *reached)
{
  QpDocument *self = g_task_get_source_object (task);
  GError *error = NULL;

  if (!qp_writer_write_finish (self->writer, result, &error))
    {
      g_task_return_error (task, error);
      return FALSE;
    }
  *reached = GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (task), "revision"));
  return TRUE;
}

static void
on_draft_written (GObject *writer, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  QpDocument *self = g_task_get_source_object (task);

  if (check_write (task, result, &self->autosaved))
    g_task_return_boolean (task, TRUE);
}

void
qp_document_secure_async (QpDocument *self, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GBytes) bytes = qp_draft_to_bytes (get_record (self), self->file);

  qp_writer_write_async (self->writer, self->draft, bytes, QP_WRITE_MAKE_FOLDER, on_draft_written,
                         start_task (self, callback, user_data));
}

gboolean
qp_document_secure_finish (QpDocument *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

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

static void
on_match_changed (QpDocument *self, QpChange change)
{
  if ((change & QP_CHANGE_RECORD) == 0)
    return;

  /* Changing seats before the first move is nothing to keep. */
  if (self->revision == 0 && self->file == NULL && qp_record_get_length (get_record (self)) == 1)
    return;

  self->revision++;
  autosave (self);
  g_signal_emit_by_name (self, "changed");
}

static void
on_saved (GObject *writer, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  QpDocument *self = g_task_get_source_object (task);

  if (!check_write (task, result, &self->saved))
    return;

  g_set_object (&self->file, g_task_get_task_data (task));
  if (!qp_document_is_modified (self))
    qp_writer_write_async (self->writer, self->draft, NULL, QP_WRITE_PLAIN, NULL, NULL);
  g_signal_emit_by_name (self, "changed");
  g_task_return_boolean (task, TRUE);
}

void
qp_document_save_async (QpDocument *self, GFile *file, GAsyncReadyCallback callback,
                        gpointer user_data)
{
  gboolean own_game = qp_match_is_own_game (self->match);
  g_autoptr (GBytes) bytes = qp_record_to_sgf (get_record (self), own_game);
  GTask *task = start_task (self, callback, user_data);

  g_task_set_task_data (task, g_object_ref (file), g_object_unref);
  qp_writer_write_async (self->writer, file, bytes, QP_WRITE_PLAIN, on_saved, task);
}

gboolean
qp_document_save_finish (QpDocument *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

/* Saving over a file of another format, or one that was read with damage, would lose something. */
static gboolean
may_replace (QpDocument *self, GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);
  g_autofree char *name = g_ascii_strdown (uri, -1);

  return g_str_has_suffix (name, ".sgf") && qp_record_get_warnings (get_record (self))->len == 0;
}

QpDocument *
qp_document_new (QpMatch *match, GFile *source, QpWriter *writer)
{
  QpDocument *self = g_object_new (QP_TYPE_DOCUMENT, NULL);

  self->match = g_object_ref (match);
  self->writer = g_object_ref (writer);

  if (source != NULL && qp_draft_is_draft (source))
    {
      self->draft = g_object_ref (source);
      self->file = qp_draft_take_origin (get_record (self));
      self->revision = self->autosaved = 1;
    }
  else
    {
      self->draft = qp_draft_new_file (qp_record_get_game (get_record (self)));
      self->file = source != NULL && may_replace (self, source) ? g_object_ref (source) : NULL;
    }

  g_signal_connect_object (match, "changed", G_CALLBACK (on_match_changed), self,
                           G_CONNECT_SWAPPED);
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

gboolean
qp_document_uses (QpDocument *self, GFile *file)
{
  return g_file_equal (self->draft, file)
         || (self->file != NULL && g_file_equal (self->file, file));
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

static void
qp_document_finalize (GObject *object)
{
  QpDocument *self = QP_DOCUMENT (object);

  g_object_unref (self->match);
  g_object_unref (self->writer);
  g_object_unref (self->draft);
  g_clear_object (&self->file);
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
