#include "qp-journal.h"

#include "qp-lan-state.h"
#include "qp-write-queue.h"

#define MAX_GROWTH (2 << 20) /* bytes, after which the file is written anew */

/* Counted, so that it outlasts its owner for as long as it writes. */
struct QpJournal
{
  GFile *file;
  QpMessage *header;
  QpJournalFunc written; /* NULL once freed */
  gpointer data;
  char *token;

  QpTold told;
  gssize room;      /* for additions; with none, the next write replaces the file */
  GString *waiting; /* for the write that is under way to end */
  gboolean replaces;
  gboolean writing;
  gboolean broken;
  gboolean deleted;
};

/* Not the documents' queue, where a move would wait behind an autosave that waits for the disk. */
static QpWriteQueue *
get_queue (void)
{
  static QpWriteQueue *queue;

  if (queue == NULL)
    queue = qp_write_queue_new ();
  return queue;
}

void
qp_lan_drain (void)
{
  qp_write_queue_drain (get_queue ());
}

void
qp_seat_forget (GFile *file)
{
  qp_write_queue_write_async (get_queue (), file, NULL, QP_WRITE_PRIVATE, NULL, NULL);
}

QpJournal *
qp_journal_new (GFile *file, QpMessage *header, QpJournalFunc written, gpointer data)
{
  QpJournal self = { g_object_ref (file), header, written, data, .waiting = g_string_new (NULL) };

  return g_rc_box_dup (sizeof self, &self);
}

static void
clear (gpointer data)
{
  QpJournal *self = data;

  g_object_unref (self->file);
  qp_message_free (self->header);
  g_free (self->token);
  g_string_free (self->waiting, TRUE);
}

void
qp_journal_free (QpJournal *self)
{
  self->written = NULL;
  g_rc_box_release_full (self, clear);
}

static void on_written (GObject *queue, GAsyncResult *result, gpointer data);

static void
send_waiting (QpJournal *self)
{
  g_autoptr (GBytes) bytes = NULL;

  if (self->writing || self->deleted || self->waiting->len == 0)
    return;

  bytes = g_string_free_to_bytes (self->waiting);
  qp_write_queue_write_async (get_queue (), self->file, bytes,
                              self->replaces ? QP_WRITE_PRIVATE : QP_WRITE_APPEND, on_written,
                              g_rc_box_acquire (self));
  self->waiting = g_string_new (NULL);
  self->replaces = FALSE;
  self->writing = TRUE;
}

/* Nothing can be added to a write that failed. */
static void
on_written (GObject *queue, GAsyncResult *result, gpointer data)
{
  QpJournal *self = data;
  g_autoptr (GError) error = NULL;
  gboolean was_broken = self->broken;

  self->writing = FALSE;
  self->broken = !qp_write_queue_write_finish (QP_WRITE_QUEUE (queue), result, &error);
  if (self->broken && !self->replaces)
    self->room = 0;
  else
    send_waiting (self);
  if (self->written != NULL)
    self->written (self->data, was_broken ? NULL : error);
  g_rc_box_release_full (self, clear);
}

/* Takes @message. */
static void
add_line (QpJournal *self, QpMessage *message)
{
  g_string_append_c (qp_message_append_to (message, self->waiting), '\n');
  qp_message_free (message);
}

/* The state comes before a host's members, so a line that is torn off loses no request. */
void
qp_journal_write (QpJournal *self, const QpLanGame *game, const GPtrArray *chat,
                  const char *members)
{
  gboolean whole = self->room <= 0;
  gsize start = self->waiting->len;

  if (whole)
    {
      QpMessage *header = qp_message_copy (self->header);

      qp_message_add (header, "token", self->token);
      g_string_truncate (self->waiting, 0);
      add_line (self, header);
      self->told = (QpTold){ 0 };
      self->replaces = TRUE;
    }
  if (game != NULL)
    add_line (self, qp_lan_game_write_state (game, &self->told));
  for (guint i = qp_chat_find_next (chat, self->told.chat); i < chat->len; i++)
    add_line (self, qp_chat_write (chat->pdata[i]));
  if (members != NULL)
    g_string_append (self->waiting, members);

  self->told.chat = qp_chat_get_last (chat);
  self->room = whole ? MAX_GROWTH : self->room - (gssize) (self->waiting->len - start);
  send_waiting (self);
}

void
qp_journal_start_over (QpJournal *self, const char *token)
{
  g_free (self->token);
  self->token = g_strdup (token);
  self->room = 0;
}

gboolean
qp_journal_is_busy (const QpJournal *self)
{
  return self->writing;
}

void
qp_journal_delete (QpJournal *self)
{
  if (!self->deleted)
    qp_seat_forget (self->file);
  self->deleted = TRUE;
}
