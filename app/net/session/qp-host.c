/* The host's end: it has the round, hears every request, and tells everyone what came of it. */
#include "qp-host-private.h"
#include "qp-referee.h"

#include <glib/gi18n.h>

enum
{
  REQUEST_BURST = 60, /* of anything but moves, which the opponent's own pace limits */
  REQUEST_INTERVAL_MS = 100,
  RECHECK_MS = 100,
  FAREWELL_MS = 10000,
  MAX_ADVERTISED_TEXT = 0, /* a reply to discovery has no room for a position */
  MAX_PLACES = 3,
};

static void
tell (QpLan *self, QpVisitor *visitor)
{
  g_autoptr (QpMessage) state = qp_lan_game_write_state (self->game, &visitor->told);

  qp_message_add_number (state, "ack", visitor->done);
  qp_link_send (visitor->link, state);
  for (guint i = 0; i < self->chat->len; i++)
    if (((QpChatLine *) self->chat->pdata[i])->number > visitor->told.chat)
      {
        g_autoptr (QpMessage) line = qp_chat_write (self->chat->pdata[i]);

        qp_link_send (visitor->link, line);
      }
  visitor->told.chat = qp_chat_get_last (self->chat);
  visitor->owed = FALSE;
  if (visitor->gone)
    qp_link_hang_up (visitor->link);
}

/* Nobody is told what is not yet on disk, so a restart never takes a move back. */
void
qp_host_flush (QpLan *self)
{
  GPtrArray *visitors = get_host (self)->visitors;

  for (guint i = 0; i < visitors->len && !self->store.writing; i++)
    {
      QpVisitor *visitor = g_ptr_array_index (visitors, i);

      if (visitor->standing == QP_VISITOR_MEMBER && visitor->link != NULL && visitor->owed)
        tell (self, visitor);
    }
}

static void watch_flag (QpLan *self);

/* A guest that has not been heard since its time ran out may be cut off. That ends nothing. */
static void
on_flag_fallen (gpointer data)
{
  QpLan *self = data;
  const QpLanGame *game = self->game;
  int over_ms = QP_MAX_LAG_MS - qp_referee_get_time_left (game);

  get_host (self)->flag_source = 0;
  if (qp_referee_get_time_left (game) > 0
      || (qp_lan_game_get_turn (game) != game->host_side
          && qp_link_get_heard (qp_host_get_player (self)->link)
               < g_get_monotonic_time () - over_ms * G_TIME_SPAN_MILLISECOND))
    {
      watch_flag (self);
      return;
    }
  qp_referee_call_time (self->game);
  qp_host_publish (self);
}

static void
watch_flag (QpLan *self)
{
  int left = qp_referee_get_time_left (self->game);

  get_host (self)->flag_source =
    g_timeout_add_once (left > 0 ? (guint) left : RECHECK_MS, on_flag_fallen, self);
}

static void
run_clock (QpLan *self)
{
  QpLanGame *game = self->game;

  g_clear_handle_id (&get_host (self)->flag_source, g_source_remove);
  if (qp_time_control_is_set (&game->control) && qp_lan_game_is_live (game)
      && game->phase == QP_PHASE_PLAYING && !game->away)
    {
      qp_stopwatch_start (&game->watch);
      watch_flag (self);
    }
  else
    qp_stopwatch_stop (&game->watch, g_get_monotonic_time ());
}

static void
on_dead_proposed (GObject *source, GAsyncResult *result, gpointer data)
{
  QpScore *count = qp_score_propose_finish (result, NULL);

  if (count == NULL)
    return;
  qp_referee_propose (QP_LAN (data)->game, count);
  qp_host_publish (data);
}

static void
propose_dead (QpLan *self)
{
  QpHost *host = get_host (self);
  const QpLanGame *game = self->game;

  if (game->phase != QP_PHASE_COUNTING || game->count != NULL)
    {
      g_cancellable_cancel (host->proposing);
      g_clear_object (&host->proposing);
    }
  else if (host->proposing == NULL)
    qp_score_propose_async (game->plugin, game->position.position,
                            host->proposing = g_cancellable_new (), on_dead_proposed, self);
}

/* Returns how many members have a link. */
static int
take_attendance (QpLan *self)
{
  GPtrArray *visitors = get_host (self)->visitors;
  int count = 0;

  self->game->n_watchers = 0;
  self->game->away = FALSE;
  for (guint i = 0; i < visitors->len; i++)
    {
      QpVisitor *visitor = g_ptr_array_index (visitors, i);

      if (visitor->standing != QP_VISITOR_MEMBER)
        continue;
      visitor->owed = TRUE;
      count += visitor->link != NULL;
      if (visitor->who.plays)
        self->game->away = visitor->link == NULL && !visitor->gone;
      else
        self->game->n_watchers += visitor->link != NULL && !visitor->gone;
    }
  return count;
}

void
qp_host_publish (QpLan *self)
{
  g_autoptr (QpLan) held = g_object_ref (self);
  QpLanGame *last = self->game;
  gboolean finished;

  if (last->offer.kind == QP_OFFER_REMATCH && last->offer.fate == QP_OFFER_ACCEPTED)
    {
      self->game = qp_lan_game_new_rematch (last);
      qp_lan_game_free (last);
    }
  if (self->game->left != QP_SIDE_NONE)
    qp_lan_begin_leaving (self, FAREWELL_MS);

  /* A guest that is away is waited for only if there is a result for it to hear. */
  finished = take_attendance (self) == 0 && self->phase == QP_LAN_LEAVING
             && !(self->game->away && self->game->phase == QP_PHASE_OVER);
  run_clock (self);
  propose_dead (self);
  if (qp_host_get_player (self) != NULL)
    qp_lan_store (self);
  qp_host_flush (self);
  qp_lan_show (held);
  if (finished)
    qp_lan_close (self, NULL);
}

/* Returns the new line of chat, if the request makes one. */
static const QpChatLine *
hear_chat (QpLan *self, QpSide side, const char *name, const QpMessage *request)
{
  if (!qp_message_is (request, "say"))
    return NULL;
  return qp_chat_add (self->chat,
                      &(QpChatLine){ qp_chat_get_last (self->chat) + 1, self->game->number,
                                     (int) self->game->plies->len, side, (char *) name,
                                     (char *) qp_message_get (request, "text") });
}

static gboolean
request_here (QpLan *self, QpMessage *taken, GError **error)
{
  g_autoptr (QpMessage) request = taken;
  const QpChatLine *line = hear_chat (self, self->game->host_side, self->name, request);

  if (line != NULL)
    qp_lan_show_line (self, line);
  else if (qp_referee_hear (self->game, self->game->host_side, request) == QP_REQUEST_IGNORED)
    return TRUE;
  if (self->part != NULL)
    qp_host_publish (self);
  return TRUE;
}

static void
hear_member (QpLan *self, QpVisitor *visitor, const QpMessage *request)
{
  QpSide side = visitor->who.plays ? qp_side_other (self->game->host_side) : QP_SIDE_NONE;
  const QpChatLine *line = hear_chat (self, side, visitor->who.name, request);
  QpRequestEffect effect = qp_referee_hear (self->game, side, request);
  QpLink *link = visitor->link;
  gboolean flooding =
    effect != QP_REQUEST_PLAYED
    && !qp_rate_limit_take (&visitor->requests, REQUEST_BURST, REQUEST_INTERVAL_MS);

  visitor->gone = qp_message_is (request, "leave");
  if (visitor->gone && visitor->who.plays)
    qp_referee_leave (self->game, side);
  if (effect == QP_REQUEST_DISPUTED)
    {
      qp_host_refuse (visitor, "dispute");
      qp_lan_notice (self, _ ("%s’s program has another position, so the game cannot go on"),
                     visitor->who.name);
    }
  else if (flooding)
    {
      qp_link_drop (link);
      qp_host_on_closed (self, link);
    }
  else if (effect == QP_REQUEST_IGNORED && line == NULL && !visitor->gone)
    {
      qp_host_flush (self);
      return;
    }

  if (line != NULL)
    qp_lan_show_line (self, line);
  if (self->part != NULL)
    qp_host_publish (self);
}

static void
on_received (gpointer data, QpLink *link, const QpMessage *message)
{
  g_autoptr (QpLan) self = g_object_ref (data);
  QpVisitor *visitor = qp_link_get_data (link);
  int id = qp_message_get_number (message, "id");

  if (visitor != NULL && visitor->standing == QP_VISITOR_NEW)
    qp_host_hear_hello (visitor, message);
  else if (visitor != NULL && visitor->standing == QP_VISITOR_MEMBER && id > visitor->done
           && !visitor->gone)
    {
      visitor->done = id;
      visitor->owed = visitor->unsaved = TRUE;
      hear_member (self, visitor, message);
    }
}

static void
leave (QpLan *self)
{
  qp_referee_leave (self->game, self->game->host_side);
  qp_host_publish (self);
}

static void
store (QpLan *self, QpMessage *header, GString *out)
{
  GPtrArray *visitors = get_host (self)->visitors;

  if (header != NULL)
    qp_message_add_flag (header, "open", get_host (self)->open);

  for (guint i = 0; i < visitors->len; i++)
    {
      QpVisitor *visitor = g_ptr_array_index (visitors, i);
      g_autoptr (QpMessage) line = NULL;

      if (visitor->standing != QP_VISITOR_MEMBER || (header == NULL && !visitor->unsaved))
        continue;
      line = qp_message_new ("member");
      qp_message_add (line, "token", visitor->token);
      qp_message_add (line, "name", visitor->who.name);
      qp_message_add_flag (line, "watch", !visitor->who.plays);
      qp_message_add_number (line, "ack", visitor->done);
      g_string_append_c (qp_message_append_to (line, out), '\n');
      visitor->unsaved = FALSE;
    }
}

static void
close_host (QpLan *self)
{
  QpHost *host = get_host (self);

  g_cancellable_cancel (host->proposing);
  g_clear_object (&host->proposing);
  g_clear_handle_id (&host->flag_source, g_source_remove);
  g_clear_pointer (&host->responder, qp_discovery_responder_free);
  g_ptr_array_unref (host->visitors);
  g_free (host);
}

const QpRole qp_host_role = { "host", request_here, leave, store, qp_host_flush, close_host };

static void
advertise (gpointer data, QpMessage *reply)
{
  QpLan *self = data;
  g_autofree char *id = g_file_get_basename (self->store.file);

  id[strcspn (id, ".")] = '\0';
  qp_message_add (reply, "id", id);
  qp_message_add (reply, "name", self->name);
  qp_lan_game_add_terms (self->game, reply, MAX_ADVERTISED_TEXT);
  qp_message_add_flag (reply, "open",
                       self->phase == QP_LAN_OPEN && qp_host_get_player (self) == NULL);
  qp_message_add_flag (reply, "coded", self->code != NULL);
}

static char *
list_places (QpAddress own)
{
  g_autoptr (GArray) interfaces = qp_list_interfaces (0);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0, count = 0; own.host == 0 && i < interfaces->len; i++)
    {
      guint32 host = g_array_index (interfaces, QpInterface, i).host;
      g_autofree char *place = qp_address_format_short ((QpAddress){ host, own.port });

      if (!qp_is_loopback (host) && count++ < MAX_PLACES)
        g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", place);
    }
  if (text->len > 0)
    return g_strdup (text->str);
  return qp_address_format_short ((QpAddress){ own.host != 0 ? own.host : 0x7f000001, own.port });
}

static QpLan *
open_host (const QpLanConfig *config, const char *token, GError **error)
{
  static const QpTransportFuncs funcs = { qp_host_on_opened, on_received, qp_host_on_closed };
  g_autoptr (QpLan) self = qp_lan_new (&qp_host_role, config, token);
  QpHost *host;

  if (!qp_lan_open_transport (self, config, &funcs, error))
    return NULL;

  self->part = host = g_new0 (QpHost, 1);
  host->visitors = g_ptr_array_new_with_free_func (qp_visitor_free);
  host->responder = qp_discovery_responder_new (self->transport, advertise, self);
  host->open = config->open;
  self->watching = FALSE;
  self->place = list_places (self->own);
  self->phase = QP_LAN_OPEN;
  return g_steal_pointer (&self);
}

QpLan *
qp_lan_host (const QpLanConfig *config, QpLanGame *game, GError **error)
{
  QpLan *self = open_host (config, NULL, error);

  if (self == NULL)
    {
      qp_lan_game_free (game);
      return NULL;
    }

  self->game = game;
  game->names[game->host_side] = g_strdup (self->name);
  qp_host_publish (self);
  return self;
}

QpLan *
qp_host_resume (QpSavedSeat *saved, const QpLanConfig *config, GError **error)
{
  QpLan *self = open_host (config, qp_message_get (saved->header, "token"), error);
  GHashTableIter iter;
  gpointer token, line;

  if (self == NULL)
    return NULL;

  qp_lan_take_saved (self, saved);
  g_hash_table_iter_init (&iter, saved->members);
  while (g_hash_table_iter_next (&iter, &token, &line))
    {
      QpVisitor *visitor = qp_host_add_visitor (self);

      visitor->standing = QP_VISITOR_MEMBER;
      visitor->token = g_strdup (token);
      visitor->who.name = g_strdup (qp_message_get (line, "name"));
      visitor->who.plays = !qp_message_get_flag (line, "watch");
      visitor->done = MAX (qp_message_get_number (line, "ack"), 0);
    }
  if (qp_host_get_player (self) == NULL)
    g_clear_pointer (&self->game->names[qp_side_other (self->game->host_side)], g_free);
  qp_host_publish (self);
  return self;
}
