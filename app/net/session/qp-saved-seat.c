#include "qp-saved-seat.h"

#include "qp-file.h"
#include "qp-lan-protected.h"
#include "qp-lan-state.h"
#include "qp-paths.h"

#include <glib/gi18n.h>

#define SUFFIX ".seat"

/* A file of version 1 reads the same. Its programs would send the token of a later one. */
#define VERSION 2

GFile *
qp_seat_get_file (const QpSavedSeat *saved)
{
  g_autofree char *folder = qp_get_seat_dir ();
  g_autofree char *name = saved != NULL
                            ? g_file_get_basename (saved->file)
                            : g_strdup_printf ("%08x%08x" SUFFIX, g_random_int (), g_random_int ());

  return g_file_new_build_filename (folder, name, NULL);
}

GFile *
qp_seat_get_autosave (GFile *file, int round)
{
  g_autofree char *folder = qp_get_autosave_dir ();
  g_autofree char *seat = g_file_get_basename (file);
  g_autofree char *name =
    g_strdup_printf ("lan-%.*s-%d.sgf", (int) strcspn (seat, "."), seat, round);

  return g_file_new_build_filename (folder, name, NULL);
}

QpMessage *
qp_seat_create_header (const QpLanConfig *config, const char *address)
{
  QpMessage *header = qp_message_new ("seat");

  qp_message_add_number (header, "version", VERSION);
  qp_message_add (header, "role", address == NULL ? "host" : "guest");
  qp_message_add (header, "name", config->name);
  qp_message_add (header, "code", config->code);
  qp_message_add_number (header, "port", config->port);
  qp_message_add_flag (header, "open", config->open && address == NULL);
  qp_message_add_flag (header, "watching", config->watching);
  qp_message_add (header, "address", address);
  return header;
}

void
qp_saved_seat_free (QpSavedSeat *self)
{
  g_object_unref (self->file);
  g_clear_pointer (&self->header, qp_message_free);
  g_clear_pointer (&self->game, qp_lan_game_free);
  g_ptr_array_unref (self->chat);
  g_hash_table_unref (self->members);
  g_free (self);
}

static gboolean
read_line (QpSavedSeat *self, const char *line, gsize length, GError **error)
{
  g_autoptr (QpMessage) message = qp_message_parse (line, length);
  char *token = message != NULL ? g_strdup (qp_message_get (message, "token")) : NULL;
  QpLanGame *game;

  if (token != NULL && self->header != NULL && qp_message_is (message, "member"))
    {
      g_hash_table_replace (self->members, token, g_steal_pointer (&message));
      return TRUE;
    }
  g_free (token);

  if (message == NULL)
    return qp_fail (error, QP_ERROR_INVALID, _ ("it is damaged"));
  if (self->header == NULL)
    self->header = g_steal_pointer (&message);
  else if (qp_message_is (message, "chat"))
    qp_chat_read (self->chat, message);
  else if (qp_message_is (message, "state"))
    {
      if ((game = qp_lan_game_read_state (self->game, message, error)) == NULL)
        return FALSE;
      g_clear_pointer (&self->game, qp_lan_game_free);
      self->game = game;
      qp_chat_limit_plies (self->chat, game->number, (int) game->plies->len);
    }
  return TRUE;
}

static gboolean
is_sound (const QpSavedSeat *self)
{
  const QpMessage *header = self->header;
  int version = header != NULL ? qp_message_get_number (header, "version") : 0;

  return version >= 1 && version <= VERSION && qp_message_is (header, "seat")
         && qp_message_get_number (header, "port") > 0
         && qp_message_get_number (header, "port") <= G_MAXUINT16
         && (qp_saved_seat_is_host (self) ? self->game != NULL
                                          : qp_message_get (header, "address") != NULL
                                              && qp_message_get (header, "token") != NULL);
}

/* A file is good as far as it is sound: the last line may have been cut short. */
QpSavedSeat *
qp_saved_seat_read (GFile *file, GError **error)
{
  g_autoptr (GBytes) bytes = qp_file_read (file, NULL, error);
  g_autoptr (QpSavedSeat) self = g_new0 (QpSavedSeat, 1);
  g_autoptr (GError) fault = NULL;
  gsize size = 0;
  const char *text = bytes != NULL ? g_bytes_get_data (bytes, &size) : NULL;

  self->file = g_object_ref (file);
  self->chat = qp_chat_new ();
  self->members =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) qp_message_free);
  if (bytes == NULL)
    return NULL;

  for (const char *end; size > 0 && (end = memchr (text, '\n', size)) != NULL
                        && read_line (self, text, (gsize) (end - text), &fault);
       text = end + 1)
    size -= (gsize) (end - text) + 1;

  if (is_sound (self) && (self->game != NULL || fault == NULL))
    return g_steal_pointer (&self);
  qp_set_error (error, QP_ERROR_INVALID, _ ("That LAN game cannot be resumed: %s"),
                fault != NULL ? fault->message : _ ("it is damaged"));
  return NULL;
}

static int
compare_seats (gconstpointer a, gconstpointer b)
{
  guint64 first = (*(QpSavedSeat *const *) a)->modified,
          second = (*(QpSavedSeat *const *) b)->modified;

  return (first < second) - (first > second);
}

GPtrArray *
qp_saved_seat_list (void)
{
  g_autofree char *path = qp_get_seat_dir ();
  g_autoptr (GFile) folder = g_file_new_for_path (path);
  g_autoptr (GFileEnumerator) files = g_file_enumerate_children (
    folder, "standard::name,time::modified", G_FILE_QUERY_INFO_NONE, NULL, NULL);
  GPtrArray *seats = g_ptr_array_new_with_free_func ((GDestroyNotify) qp_saved_seat_free);
  GFileInfo *info;
  GFile *file;

  while (files != NULL && g_file_enumerator_iterate (files, &info, &file, NULL, NULL)
         && info != NULL)
    {
      QpSavedSeat *seat = g_str_has_suffix (g_file_info_get_name (info), SUFFIX)
                            ? qp_saved_seat_read (file, NULL)
                            : NULL;

      if (seat == NULL)
        continue;
      seat->modified = g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED);
      g_ptr_array_add (seats, seat);
    }
  g_ptr_array_sort (seats, compare_seats);
  return seats;
}

static void
list_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  g_task_return_pointer (task, qp_saved_seat_list (), (GDestroyNotify) g_ptr_array_unref);
}

void
qp_saved_seat_list_async (GCancellable *cancellable, GAsyncReadyCallback callback,
                          gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  g_task_run_in_thread (task, list_in_thread);
}

GPtrArray *
qp_saved_seat_list_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

gboolean
qp_saved_seat_is_host (const QpSavedSeat *self)
{
  return qp_message_has (self->header, "role", "host");
}

QpLan *
qp_saved_seat_resume (QpSavedSeat *self, const char *own, GError **error)
{
  const QpMessage *header = self->header;
  QpLanConfig config = {
    qp_message_get (header, "name"),      own,
    qp_message_get (header, "code"),      (guint16) qp_message_get_number (header, "port"),
    qp_message_get_flag (header, "open"), qp_message_get_flag (header, "watching")
  };

  return (qp_saved_seat_is_host (self) ? qp_host_resume : qp_guest_resume) (&config, self, error);
}
