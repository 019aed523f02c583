/* Writes and deletes files in a thread, strictly in the order asked, so a later save is never
 * overtaken by an earlier one. */
#pragma once

#include "qp-file-write.h"

#define QP_TYPE_WRITE_QUEUE (qp_write_queue_get_type ())
G_DECLARE_FINAL_TYPE (QpWriteQueue, qp_write_queue, QP, WRITE_QUEUE, GObject)

QpWriteQueue *qp_write_queue_new (void);

/* As g_task_run_in_thread(), in its turn. */
void qp_write_queue_run (QpWriteQueue *self, GTask *task, GTaskThreadFunc func);

/* NULL @bytes deletes the file. @callback may be NULL. */
void qp_write_queue_write_async (QpWriteQueue *self, GFile *file, GBytes *bytes, QpWriteMode mode,
                                 GAsyncReadyCallback callback, gpointer user_data);
gboolean qp_write_queue_write_finish (QpWriteQueue *self, GAsyncResult *result, GError **error);

/* Runs the main context until all that was asked is done. For the end of the program. */
void qp_write_queue_drain (QpWriteQueue *self);
