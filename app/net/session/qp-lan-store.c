/* Writes a seat's file: a header, then the same messages that a guest gets, one to a line. Adding a
 * line takes microseconds and outlasts a killed process, so a host can do it before it tells. */
#include "qp-lan-private.h"
#include "qp-write-queue.h"

#include <glib/gi18n.h>

#define MAX_SIZE (2 << 20) /* at which the file is written anew */

/* Not the documents' writer, where a move would queue behind an autosave that waits for the disk.
 */
static QpWriteQueue *
get_writer (void)
{
  static QpWriteQueue *writer;

  if (writer == NULL)
    writer = qp_write_queue_new ();
  return writer;
}

void
qp_lan_drain (void)
{
  qp_write_queue_drain (get_writer ());
}

/* Takes @message. */
static void
add_line (GString *out, QpMessage *message)
{
  g_string_append_c (qp_message_append_to (message, out), '\n');
  qp_message_free (message);
}

static QpMessage *
create_header (QpLan *self)
{
  QpMessage *header = qp_message_new ("seat");

  qp_message_add_number (header, "version", QP_SEAT_VERSION);
  qp_message_add (header, "role", self->role->name);
  qp_message_add (header, "token", self->token);
  qp_message_add (header, "name", self->name);
  qp_message_add (header, "code", self->code);

  qp_message_add_number (header, "port", self->own.port);
  qp_message_add_flag (header, "watching", self->watching);
  return header;
}

/* The state comes before a host's members, so a line that is torn off loses no request. */
static GBytes *
describe (QpLan *self, gboolean whole)
{
  QpMessage *header = whole ? create_header (self) : NULL;
  g_autoptr (GString) own = g_string_new (NULL);
  GString *out = g_string_new (NULL);
  QpTold *told = &self->store.told;

  if (self->part != NULL)
    self->role->store (self, header, own);
  if (whole)
    {
      *told = (QpTold){ 0 };
      add_line (out, header);
    }
  if (self->game != NULL)
    add_line (out, qp_lan_game_write_state (self->game, told));
  for (guint i = 0; i < self->chat->len; i++)
    if (((QpChatLine *) self->chat->pdata[i])->number > told->chat)
      add_line (out, qp_chat_write (self->chat->pdata[i]));
  told->chat = qp_chat_get_last (self->chat);
  return g_string_free_to_bytes (g_string_append (out, own->str));
}

static void
on_written (GObject *writer, GAsyncResult *result, gpointer data)
{
  g_autoptr (QpLan) self = data;
  g_autoptr (GError) error = NULL;
  gboolean was_broken = self->store.broken;

  self->store.writing = FALSE;
  self->store.broken = !qp_write_queue_write_finish (QP_WRITE_QUEUE (writer), result, &error);
  if (error != NULL)
    self->store.size = 0;
  if (error != NULL && !was_broken)
    qp_lan_notice (self, _ ("This game could not be resumed after a restart. %s"), error->message);

  if (self->store.behind)
    qp_lan_store (self);
  if (!self->store.writing && self->part != NULL && self->role->stored != NULL)
    self->role->stored (self);
}

/* One write at a time: changes made meanwhile go into the next. */
void
qp_lan_store (QpLan *self)
{
  QpStore *store = &self->store;
  gboolean whole = store->size == 0 || (store->size > MAX_SIZE && self->part != NULL);
  g_autoptr (GBytes) bytes = NULL;

  store->behind = store->writing;
  if (store->writing || store->given_up || (whole && self->part == NULL))
    return;

  bytes = describe (self, whole);
  store->size = (whole ? 0 : store->size) + g_bytes_get_size (bytes);
  store->writing = TRUE;
  qp_write_queue_write_async (get_writer (), store->file, bytes,
                              whole ? QP_WRITE_PRIVATE : QP_WRITE_APPEND, on_written,
                              g_object_ref (self));
}

void
qp_lan_give_up_seat (QpLan *self)
{
  if (!self->store.given_up)
    qp_seat_forget (self->store.file);
  self->store.given_up = TRUE;
}

void
qp_seat_forget (GFile *file)
{
  qp_write_queue_write_async (get_writer (), file, NULL, QP_WRITE_PLAIN, NULL, NULL);
}
