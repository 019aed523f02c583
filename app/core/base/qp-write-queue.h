/* Writes and deletes files in a thread, strictly in the order asked, so a later save is never
 * overtaken by an earlier one. */
#pragma once

#include <gio/gio.h>

#define QP_TYPE_WRITE_QUEUE (qp_write_queue_get_type ())
G_DECLARE_FINAL_TYPE (QpWriteQueue, qp_write_queue, QP, WRITE_QUEUE, GObject)

typedef enum
{
  QP_WRITE_PLAIN = 0,
  QP_WRITE_MAKE_FOLDER = 1 << 0,
  QP_WRITE_PRIVATE = 1 << 1, /* makes the folder, for this user alone; the file must be local */
  QP_WRITE_APPEND = 1 << 2,  /* and does not wait for the disk */
} QpWriteFlags;

QpWriteQueue *qp_write_queue_new (void);

/* NULL @bytes deletes the file. @callback may be NULL. */
void qp_write_queue_write_async (QpWriteQueue *self, GFile *file, GBytes *bytes, QpWriteFlags flags,
                                 GAsyncReadyCallback callback, gpointer user_data);
gboolean qp_write_queue_write_finish (QpWriteQueue *self, GAsyncResult *result, GError **error);

/* Runs the main context until all that was asked is done. For the end of the program. */
void qp_write_queue_drain (QpWriteQueue *self);
