#include "qp-write-queue.h"

#include "qp-file.h"

struct _QpWriteQueue
{
  GObject parent;
  GThreadPool *pool; /* of one thread */
  int n_pending;
};

G_DEFINE_FINAL_TYPE (QpWriteQueue, qp_write_queue, G_TYPE_OBJECT)

typedef struct
{
  GFile *file;
  GBytes *bytes;
  QpWriteFlags flags;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  g_object_unref (job->file);
  g_bytes_unref (job->bytes);
  g_free (job);
}

static gboolean
append (GFile *file, GBytes *bytes, GError **error)
{
  g_autoptr (GFileOutputStream) stream = g_file_append_to (file, G_FILE_CREATE_NONE, NULL, error);

  return stream != NULL
         && g_output_stream_write_all (G_OUTPUT_STREAM (stream), g_bytes_get_data (bytes, NULL),
                                       g_bytes_get_size (bytes), NULL, NULL, error)
         && g_output_stream_close (G_OUTPUT_STREAM (stream), NULL, error);
}

static gboolean
do_job (const Job *job, GError **error)
{
  if (job->bytes == NULL)
    return g_file_delete (job->file, NULL, error);
  if (job->flags & QP_WRITE_APPEND)
    return append (job->file, job->bytes, error);
  return qp_file_replace (job->file, job->bytes, error);
}

static void
run_job (gpointer data, gpointer unused)
{
  g_autoptr (GTask) task = data;
  const Job *job = g_task_get_task_data (task);
  g_autoptr (GFile) folder = g_file_get_parent (job->file);
  GError *error = NULL;

  /* If this fails then so does the write, which says why. */
  if (job->flags & QP_WRITE_MAKE_FOLDER)
    g_file_make_directory_with_parents (folder, NULL, NULL);

  if (job->flags & QP_WRITE_PRIVATE)
    g_mkdir_with_parents (g_file_peek_path (folder), 0700);

  if (do_job (job, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_completed (QpWriteQueue *self)
{
  self->n_pending--;
}

void
qp_write_queue_write_async (QpWriteQueue *self, GFile *file, GBytes *bytes, QpWriteFlags flags,
                            GAsyncReadyCallback callback, gpointer user_data)
{
  GTask *task = g_task_new (self, NULL, callback, user_data);
  Job job = { g_file_dup (file), bytes != NULL ? g_bytes_ref (bytes) : NULL, flags };

  self->n_pending++;
  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), job_free);
  g_signal_connect_swapped (task, "notify::completed", G_CALLBACK (on_completed), self);
  g_thread_pool_push (self->pool, task, NULL);
}

gboolean
qp_write_queue_write_finish (QpWriteQueue *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

void
qp_write_queue_drain (QpWriteQueue *self)
{
  while (self->n_pending > 0)
    g_main_context_iteration (NULL, TRUE);
}

static void
qp_write_queue_finalize (GObject *object)
{
  /* Each job holds the writer, so none is left. This may be the pool's own thread: do not wait. */
  g_thread_pool_free (QP_WRITE_QUEUE (object)->pool, FALSE, FALSE);
  G_OBJECT_CLASS (qp_write_queue_parent_class)->finalize (object);
}

static void
qp_write_queue_class_init (QpWriteQueueClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = qp_write_queue_finalize;
}

static void
qp_write_queue_init (QpWriteQueue *self)
{
  self->pool = g_thread_pool_new (run_job, NULL, 1, FALSE, NULL);
}

QpWriteQueue *
qp_write_queue_new (void)
{
  return g_object_new (QP_TYPE_WRITE_QUEUE, NULL);
}
