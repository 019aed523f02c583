/* The host's end: it has the game, hears every request, and tells everyone what came of it. */
#include "qp-admission.h"
#include "qp-discovery-responder.h"
#include "qp-lan-protected.h"
#include "qp-referee.h"

#include <glib/gi18n.h>

enum
{
  REQUEST_BURST = 60, /* of anything but moves, which the opponent's own pace limits */
  REQUEST_INTERVAL_MS = 100,
  RECHECK_MS = 100,
  BACKLOG_MS = 10,
  FAREWELL_MS = 10000,
  MAX_ADVERTISED_TEXT = 0, /* a reply to discovery has no room for a position */
  MAX_PLACES = 3,
};

G_DECLARE_FINAL_TYPE (QpHost, qp_host, QP, HOST, QpLan)

struct _QpHost
{
  QpLan lan;
  QpAdmission *admission; /* NULL once closed */
  QpDiscoveryResponder *responder;
  guint flag_source;
  guint backlog_source;
  GCancellable *proposing;
};

G_DEFINE_FINAL_TYPE (QpHost, qp_host, QP_TYPE_LAN)

static void publish (QpHost *self);

/* Returns whether @member now has it all. */
static gboolean
tell_chat (const GPtrArray *chat, QpVisitor *member)
{
  guint i = qp_chat_find_next (chat, member->told.chat);

  for (; i < chat->len && !qp_link_is_busy (member->link); i++)
    {
      g_autoptr (QpMessage) line = qp_chat_write (chat->pdata[i]);

      qp_link_send (member->link, line);
    }
  member->told.chat = i > 0 ? ((QpChatLine *) chat->pdata[i - 1])->number : 0;
  return i == chat->len;
}

/* A move overtakes a backlog of chat. A result does not, since the record is then saved. */
static void
tell (QpLan *lan, QpVisitor *member)
{
  const QpLanGame *game = qp_lan_get_game (lan);

  if (member->behind && game->phase == QP_PHASE_OVER && !tell_chat (qp_lan_get_chat (lan), member))
    return;

  if (member->owed)
    {
      g_autoptr (QpMessage) state = qp_lan_game_write_state (game, &member->told);

      qp_message_add_number (state, "ack", member->done);
      qp_link_send (member->link, state);
    }
  member->owed = FALSE;
  member->behind = !tell_chat (qp_lan_get_chat (lan), member);
  if (member->gone)
    qp_link_hang_up (member->link);
}

static void on_backlog_due (gpointer data);

/* Nobody is told what is not yet on disk, so a restart never takes a move back. */
static void
flush (QpLan *lan)
{
  QpHost *self = QP_HOST (lan);
  const GPtrArray *members = qp_admission_get_members (self->admission);

  for (guint i = 0; i < members->len && !qp_journal_is_busy (qp_lan_get_journal (lan)); i++)
    {
      QpVisitor *member = members->pdata[i];

      if (member->link != NULL && (member->owed || member->behind))
        tell (lan, member);
      if (member->link != NULL && member->behind && self->backlog_source == 0)
        self->backlog_source = g_timeout_add_once (BACKLOG_MS, on_backlog_due, self);
    }
}

static void
on_backlog_due (gpointer data)
{
  QP_HOST (data)->backlog_source = 0;
  flush (data);
}

/* A guest that has not been heard since its time ran out may be cut off. That ends nothing. */
static void
watch_flag (gpointer data)
{
  QpHost *self = data;
  QpLanGame *game = qp_lan_edit_game (data);
  int left = qp_referee_get_time_left (game);
  gint64 fallen = g_get_monotonic_time () + (left - QP_MAX_LAG_MS) * G_TIME_SPAN_MILLISECOND;

  if (left > 0
      || (qp_lan_game_get_turn (game) != game->host_side
          && qp_admission_get_player (self->admission)->link->heard < fallen))
    {
      self->flag_source =
        g_timeout_add_once (left > 0 ? (guint) left : RECHECK_MS, watch_flag, self);
      return;
    }
  self->flag_source = 0;
  qp_referee_call_time (game);
  publish (self);
}

static void
run_clock (QpHost *self, QpLanGame *game)
{
  g_clear_handle_id (&self->flag_source, g_source_remove);
  if (qp_time_control_is_set (&game->control) && qp_lan_game_is_live (game)
      && game->phase == QP_PHASE_PLAYING && !game->away)
    {
      gint64 left;

      qp_stopwatch_start (&game->watch);
      left = qp_referee_get_time_left (game);
      self->flag_source = g_timeout_add_once ((guint) MAX (left, 0), watch_flag, self);
    }
  else
    qp_stopwatch_stop (&game->watch, g_get_monotonic_time ());
}

static void
on_dead_proposed (GObject *source, GAsyncResult *result, gpointer self)
{
  QpScore *score = qp_score_propose_finish (result, NULL);

  if (score == NULL)
    return;
  qp_referee_propose (qp_lan_edit_game (self), score);
  publish (self);
}

static void
propose_dead (QpHost *self, const QpLanGame *game)
{
  if (game->phase != QP_PHASE_COUNTING || game->score != NULL)
    {
      g_cancellable_cancel (self->proposing);
      g_clear_object (&self->proposing);
    }
  else if (self->proposing == NULL)
    qp_score_propose_async (game->plugin, game->position.position,
                            self->proposing = g_cancellable_new (), on_dead_proposed, self);
}

/* Returns how many members have a link. */
static int
take_attendance (QpHost *self, QpLanGame *game)
{
  const GPtrArray *members = qp_admission_get_members (self->admission);
  const QpVisitor *player = qp_admission_get_player (self->admission);
  char **name = &game->names[qp_side_other (game->host_side)];
  int count = 0;

  g_free (*name);
  *name = player != NULL ? g_strdup (player->who.name) : NULL;
  game->away = player != NULL && player->link == NULL && !player->gone;
  game->n_watchers = 0;
  for (guint i = 0; i < members->len; i++)
    {
      QpVisitor *member = members->pdata[i];

      member->owed = TRUE;
      count += member->link != NULL;
      game->n_watchers += member->link != NULL && !member->who.plays && !member->gone;
    }
  return count;
}

/* After any change: runs the clock, stores, tells everyone, and shows. */
static void
publish (QpHost *self)
{
  g_autoptr (QpLan) lan = g_object_ref (&self->lan);
  QpLanGame *game = qp_lan_edit_game (lan);
  g_autofree char *members = NULL;
  gboolean finished;

  if (self->admission == NULL)
    return;
  if (game->offer.kind == QP_OFFER_REMATCH && game->offer.fate == QP_OFFER_ACCEPTED)
    qp_lan_set_game (lan, game = qp_lan_game_new_rematch (game));
  if (game->left != QP_SIDE_NONE)
    {
      qp_admission_stop (self->admission);
      qp_lan_begin_leaving (lan, FAREWELL_MS);
    }

  /* A guest that is away is waited for only if there is a result for it to hear. */
  finished = take_attendance (self, game) == 0 && game->left != QP_SIDE_NONE
             && !(game->away && game->phase == QP_PHASE_OVER);
  run_clock (self, game);
  propose_dead (self, game);
  if (qp_admission_get_player (self->admission) != NULL)
    qp_journal_write (qp_lan_get_journal (lan), game, qp_lan_get_chat (lan),
                      members = qp_admission_write_members (self->admission));
  flush (lan);
  qp_lan_show (lan);
  if (finished)
    qp_lan_close (lan, NULL);
}

/* Returns whether the request made a new line of chat. */
static gboolean
hear_chat (QpLan *lan, QpSide side, const char *name, const QpMessage *request)
{
  const QpLanGame *game = qp_lan_get_game (lan);
  GPtrArray *chat = qp_lan_get_chat (lan);
  QpChatLine line = { qp_chat_get_last (chat) + 1,
                      game->number,
                      (int) game->plies->len,
                      side,
                      (char *) name,
                      (char *) qp_message_get (request, "text") };

  return qp_message_is (request, "say") && qp_chat_add (chat, &line) != NULL;
}

static gboolean
request_here (QpLan *lan, QpMessage *taken, GError **error)
{
  g_autoptr (QpMessage) request = taken;
  QpSide side = qp_lan_get_side (lan);

  if (hear_chat (lan, side, qp_lan_get_name (lan), request))
    qp_lan_show_last_line (lan);
  else if (qp_referee_hear (qp_lan_edit_game (lan), side, request) == QP_REQUEST_IGNORED)
    return TRUE;
  publish (QP_HOST (lan));
  return TRUE;
}

static void
on_received (gpointer self, QpVisitor *member, const QpMessage *request)
{
  g_autoptr (QpLan) lan = g_object_ref (self);
  QpLanGame *game = qp_lan_edit_game (lan);
  QpSide side = member->who.plays ? qp_side_other (game->host_side) : QP_SIDE_NONE;
  int id = qp_message_get_number (request, "id");
  QpRequestEffect effect;
  gboolean said;

  if (id <= member->done || member->gone)
    return;

  member->done = id;
  member->owed = TRUE;
  member->gone = qp_message_is (request, "leave");
  said = hear_chat (lan, side, member->who.name, request);
  effect = qp_referee_hear (game, side, request);
  if (member->gone && member->who.plays)
    qp_referee_leave (game, side);

  if (effect == QP_REQUEST_DISPUTED)
    {
      qp_visitor_dismiss (member, "dispute");
      qp_lan_notice (
        lan, g_strdup_printf (_ ("%s’s program has another position, so the game cannot go on"),
                              member->who.name));
    }
  else if (effect != QP_REQUEST_PLAYED
           && !qp_rate_limit_take (&member->requests, REQUEST_BURST, REQUEST_INTERVAL_MS))
    qp_visitor_dismiss (member, NULL);
  else if (effect == QP_REQUEST_IGNORED && !said && !member->gone)
    {
      flush (lan);
      return;
    }

  if (said)
    qp_lan_show_last_line (lan);
  publish (self);
}

/* The time since the player was last heard is given back. */
static void
on_members_changed (gpointer self, gint64 heard)
{
  if (heard != 0)
    qp_stopwatch_stop (&qp_lan_edit_game (self)->watch, heard);
  publish (self);
}

static void
leave (QpLan *lan)
{
  qp_referee_leave (qp_lan_edit_game (lan), qp_lan_get_side (lan));
  publish (QP_HOST (lan));
}

static void
close_host (QpLan *lan)
{
  QpHost *self = QP_HOST (lan);

  g_cancellable_cancel (self->proposing);
  g_clear_object (&self->proposing);
  g_clear_handle_id (&self->flag_source, g_source_remove);
  g_clear_handle_id (&self->backlog_source, g_source_remove);
  g_clear_pointer (&self->responder, qp_discovery_responder_free);
  g_clear_pointer (&self->admission, qp_admission_free);
}

static const QpJoinRequest *
get_join_request (QpLan *lan)
{
  return qp_admission_get_request (QP_HOST (lan)->admission);
}

static void
answer_join_request (QpLan *lan, gboolean yes)
{
  qp_admission_answer (QP_HOST (lan)->admission, yes);
}

static void
advertise (gpointer lan, QpMessage *reply)
{
  qp_message_add (reply, "name", qp_lan_get_name (lan));
  qp_lan_game_add_terms (qp_lan_get_game (lan), reply, MAX_ADVERTISED_TEXT);
  qp_message_add_flag (reply, "open",
                       qp_lan_get_phase (lan) == QP_LAN_OPEN
                         && qp_admission_get_player (QP_HOST (lan)->admission) == NULL);
  qp_message_add_flag (reply, "coded", qp_lan_get_code (lan) != NULL);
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

static QpHost *
open_host (const QpLanConfig *config, const QpGame *plugin, QpSavedSeat *saved, GError **error)
{
  static const QpAdmissionFuncs funcs = { (void (*) (gpointer)) qp_lan_show, on_members_changed,
                                          on_received };
  g_autoptr (QpHost) self = g_object_new (qp_host_get_type (), NULL);
  QpTransport *transport;
  QpAddress own;

  if ((self->admission = qp_admission_new (config, plugin, &funcs, self, error)) == NULL)
    return NULL;

  transport = qp_admission_get_transport (self->admission);
  own = qp_transport_get_address (transport);
  self->responder = qp_discovery_responder_new (transport, advertise, self);
  qp_lan_set_up (&self->lan, config, own.port, list_places (own), saved);
  qp_lan_set_phase (&self->lan, QP_LAN_OPEN);
  return g_steal_pointer (&self);
}

QpLan *
qp_lan_host (const QpLanConfig *config, QpLanGame *game, GError **error)
{
  QpHost *self = open_host (config, game->plugin, NULL, error);

  if (self == NULL)
    {
      qp_lan_game_free (game);
      return NULL;
    }

  game->names[game->host_side] = g_strdup (qp_lan_get_name (&self->lan));
  qp_lan_set_game (&self->lan, game);
  publish (self);
  return &self->lan;
}

QpLan *
qp_host_resume (const QpLanConfig *config, QpSavedSeat *saved, GError **error)
{
  QpHost *self = open_host (config, saved->game->plugin, saved, error);
  GHashTableIter iter;

  if (self == NULL)
    return NULL;

  g_hash_table_iter_init (&iter, saved->members);
  for (gpointer line; g_hash_table_iter_next (&iter, NULL, &line);)
    qp_admission_read_member (self->admission, line);
  publish (self);
  return &self->lan;
}

static void
qp_host_class_init (QpHostClass *klass)
{
  QpLanClass *lan = QP_LAN_CLASS (klass);

  lan->hosts = TRUE;
  lan->request = request_here;
  lan->leave = leave;
  lan->stored = flush;
  lan->close = close_host;
  lan->get_join_request = get_join_request;
  lan->answer_join_request = answer_join_request;
}

static void
qp_host_init (QpHost *self)
{
}
