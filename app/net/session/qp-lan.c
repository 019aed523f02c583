#include "qp-edit.h"
#include "qp-lan-protected.h"
#include "qp-lan-text.h"

#include <glib/gi18n.h>

typedef struct
{
  QpLanPhase phase;
  GError *error;
  guint farewell; /* gives up on a goodbye */

  char *name;
  char *code;
  char *place;
  guint16 port;
  gboolean watching;
  GFile *seat;
  QpJournal *journal;

  QpLanGame *game;
  GPtrArray *chat;
  QpMatch *match;
  int match_round;
  QpOffer shown_offer;
  gboolean keeping; /* the chat, in the match's record */
} QpLanPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (QpLan, qp_lan, G_TYPE_OBJECT)
G_DEFINE_QUARK (qp_lan_error, qp_lan_error)

#define PRIVATE(self) ((QpLanPrivate *) qp_lan_get_instance_private (self))

static void
on_written (gpointer data, const GError *error)
{
  g_autoptr (QpLan) self = g_object_ref (data);

  if (error != NULL)
    qp_lan_notice (self, g_strdup_printf (_ ("This game could not be resumed after a restart. %s"),
                                          error->message));
  if (PRIVATE (self)->phase != QP_LAN_CLOSED && !qp_journal_is_busy (PRIVATE (self)->journal))
    QP_LAN_GET_CLASS (self)->stored (self);
}

void
qp_lan_set_up (QpLan *self, const QpLanConfig *config, guint16 port, char *place,
               QpSavedSeat *saved)
{
  QpLanPrivate *priv = PRIVATE (self);
  gboolean hosts = QP_LAN_GET_CLASS (self)->hosts;
  QpLanConfig own = { .port = port, config->open, config->watching && !hosts };

  if ((priv->name = qp_clean_text (config->name, QP_MAX_NAME)) == NULL)
    priv->name = qp_clean_text (g_get_user_name (), QP_MAX_NAME);
  own.name = priv->name;
  own.code = priv->code = qp_clean_text (config->code, QP_MAX_CODE);
  priv->place = place;
  priv->port = port;
  priv->watching = own.watching;
  priv->seat = qp_seat_get_file (saved);
  priv->journal = qp_journal_new (priv->seat, qp_seat_create_header (&own, hosts ? NULL : place),
                                  on_written, self);
  priv->chat = saved != NULL ? g_ptr_array_ref (saved->chat) : qp_chat_new ();
  if (saved == NULL || saved->game == NULL)
    return;

  priv->game = g_steal_pointer (&saved->game);
  priv->game->n_watchers = 0;
  qp_stopwatch_stop (&priv->game->watch, 0);
}

void
qp_lan_set_game (QpLan *self, QpLanGame *game)
{
  g_clear_pointer (&PRIVATE (self)->game, qp_lan_game_free);
  PRIVATE (self)->game = game;
}

void
qp_lan_set_phase (QpLan *self, QpLanPhase phase)
{
  PRIVATE (self)->phase = phase;
}

QpLanGame *
qp_lan_edit_game (QpLan *self)
{
  return PRIVATE (self)->game;
}

QpJournal *
qp_lan_get_journal (QpLan *self)
{
  return PRIVATE (self)->journal;
}

const char *
qp_lan_get_name (QpLan *self)
{
  return PRIVATE (self)->name;
}

static QpMessage *
create_request (QpLan *self, const char *type)
{
  QpMessage *request = qp_message_new (type);

  qp_message_add_number (request, "round", PRIVATE (self)->game->number);
  qp_message_add_number (request, "rev", PRIVATE (self)->game->revision);
  return request;
}

static gboolean
is_usable (QpLan *self)
{
  return PRIVATE (self)->game != NULL && PRIVATE (self)->phase < QP_LAN_LEAVING;
}

/* Takes @request. */
static void
submit (QpLan *self, QpMessage *request)
{
  g_autoptr (QpLan) held = g_object_ref (self);
  g_autoptr (GError) error = NULL;

  if (!QP_LAN_GET_CLASS (self)->request (held, request, &error))
    qp_lan_notice (self, g_strdup (error->message));
}

static QpMessage *
create_move (QpLan *self, QpMove move)
{
  const QpLanGame *game = PRIVATE (self)->game;
  QpMessage *request = create_request (self, "move");
  g_auto (QpOwnedPosition) after = qp_owned_position_copy (game->plugin, game->position.position);
  g_autofree char *text = game->plugin->notation->format_move (after.position, move);
  g_autofree char *hash = NULL;

  qp_game_play (game->plugin, after.position, move, NULL);
  hash = qp_hash_position (&after);
  qp_message_add (request, "move", text);
  qp_message_add (request, "hash", hash);
  qp_message_add_number (request, "spent", qp_stopwatch_read (&game->watch));
  return request;
}

static void
on_command (QpLan *self, QpCommand command, guint number)
{
  static const char *const types[] = { [QP_COMMAND_RESIGN] = "resign",
                                       [QP_COMMAND_TOGGLE_DEAD] = "mark",
                                       [QP_COMMAND_ACCEPT_SCORE] = "agree",
                                       [QP_COMMAND_RESUME_PLAY] = "resume" };
  QpMessage *request;

  if (!is_usable (self))
    return;
  if (command == QP_COMMAND_UNDO)
    {
      qp_lan_offer (self, QP_OFFER_UNDO);
      return;
    }

  request =
    command == QP_COMMAND_MOVE ? create_move (self, number) : create_request (self, types[command]);
  if (command == QP_COMMAND_TOGGLE_DEAD && PRIVATE (self)->game->score != NULL)
    {
      qp_message_add_number (request, "point", number);
      qp_message_add_flag (request, "dead", !PRIVATE (self)->game->score->dead[number]);
    }
  submit (self, request);
}

static void
follow (QpLan *self)
{
  QpLanPrivate *priv = PRIVATE (self);
  const QpLanGame *game = priv->game;
  g_autoptr (GArray) plies = g_array_copy (game->plies);
  g_autoptr (QpMatch) match = g_object_ref (priv->match);
  QpSide side = qp_lan_get_side (self);
  QpLanClass *klass = QP_LAN_GET_CLASS (self);
  QpPly pending = klass->get_pending != NULL ? klass->get_pending (self) : (QpPly){ QP_MOVE_NONE };
  QpRemoteState remote = { side,
                           { game->names[0], game->names[1] },
                           .turn = qp_lan_game_get_turn (game),
                           .open = qp_lan_game_is_live (game) && priv->phase < QP_LAN_LEAVING,
                           .phase = game->phase,
                           .score = game->score,
                           .agreed = side != QP_SIDE_NONE && game->agreed[side],
                           .result = game->result,
                           .watch = game->watch };

  /* A move is shown before the host has it, unless an opening rule may change the sides by it. */
  remote.open = remote.open && pending.move == QP_MOVE_NONE;
  if (pending.move != QP_MOVE_NONE
      && qp_game_get_prompt (game->plugin, game->position.position) == NULL)
    {
      g_array_append_val (plies, pending);
      remote.turn = qp_side_other (side);
      remote.watch = (QpStopwatch){ 0 };
    }
  remote.plies = (const QpPly *) plies->data;
  remote.n_plies = plies->len;
  qp_match_follow (match, &remote);
}

static void
keep_lines (QpLan *self, guint first)
{
  QpLanPrivate *priv = PRIVATE (self);

  if (priv->match != NULL
      && qp_chat_keep (priv->chat, first, priv->match_round, qp_match_get_record (priv->match),
                       priv->keeping))
    qp_edit_note_annotated (priv->match);
}

static void
release_match (QpLan *self)
{
  g_autoptr (QpMatch) match = g_steal_pointer (&PRIVATE (self)->match);

  if (match == NULL)
    return;
  g_signal_handlers_disconnect_by_data (match, self);
  qp_match_unfollow (match);
}

static void
start_match (QpLan *self)
{
  QpLanPrivate *priv = PRIVATE (self);

  release_match (self);
  priv->match = qp_match_new (qp_lan_game_create_record (priv->game));
  priv->match_round = priv->game->number;
  priv->shown_offer = priv->game->offer;
  g_signal_connect_swapped (priv->match, "command", G_CALLBACK (on_command), self);
  follow (self);
  if (priv->keeping)
    keep_lines (self, 0);
  g_signal_emit_by_name (self, "started");
}

static void
show_answer (QpLan *self)
{
  QpLanPrivate *priv = PRIVATE (self);
  const QpOffer *offer = &priv->game->offer;
  char *answer;

  if (offer->number == priv->shown_offer.number && offer->fate == priv->shown_offer.fate)
    return;

  priv->shown_offer = *offer;
  if ((answer = qp_describe_answer (priv->game, qp_lan_get_side (self))) != NULL)
    qp_lan_notice (self, answer);
}

void
qp_lan_show (QpLan *self)
{
  QpLanPrivate *priv = PRIVATE (self);
  g_autoptr (QpLan) held = g_object_ref (self);

  if (priv->game != NULL)
    {
      qp_chat_limit_plies (priv->chat, priv->game->number, (int) priv->game->plies->len);
      if (priv->match_round != priv->game->number)
        start_match (self);
      else if (qp_match_is_remote (priv->match))
        follow (self);
      show_answer (self);
    }
  g_signal_emit_by_name (held, "changed");
}

void
qp_lan_show_last_line (QpLan *self)
{
  QpLanPrivate *priv = PRIVATE (self);
  guint last = priv->chat->len - 1;

  if (priv->keeping)
    keep_lines (self, last);
  g_signal_emit_by_name (self, "said", priv->chat->pdata[last]);
}

void
qp_lan_notice (QpLan *self, char *text)
{
  g_signal_emit_by_name (self, "noticed", text);
  g_free (text);
}

static void
shut (QpLan *self)
{
  QpLanPrivate *priv = PRIVATE (self);

  priv->phase = QP_LAN_CLOSED;
  QP_LAN_GET_CLASS (self)->close (self);
  if (priv->game != NULL)
    qp_stopwatch_stop (&priv->game->watch, g_get_monotonic_time ());
}

void
qp_lan_close (QpLan *self, GError *error)
{
  QpLanPrivate *priv = PRIVATE (self);
  g_autoptr (QpLan) held = g_object_ref (self);

  if (priv->phase == QP_LAN_CLOSED)
    {
      g_clear_error (&error);
      return;
    }

  priv->error = error;
  shut (self);
  g_clear_handle_id (&priv->farewell, g_source_remove);
  if (priv->match != NULL && qp_match_is_remote (priv->match))
    {
      follow (self);
      qp_match_unfollow (priv->match);
    }
  g_signal_emit_by_name (held, "changed");
}

static gboolean
on_farewell_over (gpointer data)
{
  PRIVATE (data)->farewell = 0;
  qp_lan_close (data, NULL);
  return G_SOURCE_REMOVE;
}

void
qp_lan_begin_leaving (QpLan *self, guint milliseconds)
{
  QpLanPrivate *priv = PRIVATE (self);

  if (priv->phase >= QP_LAN_LEAVING)
    return;

  priv->phase = QP_LAN_LEAVING;
  priv->farewell = g_timeout_add_full (G_PRIORITY_DEFAULT, milliseconds, on_farewell_over,
                                       g_object_ref (self), g_object_unref);
  qp_journal_delete (priv->journal);
}

void
qp_lan_leave (QpLan *self)
{
  g_autoptr (QpLan) held = g_object_ref (self);

  if (PRIVATE (self)->phase < QP_LAN_LEAVING)
    QP_LAN_GET_CLASS (self)->leave (held);
}

void
qp_lan_suspend (QpLan *self)
{
  qp_lan_close (self, NULL);
}

QpLanPhase
qp_lan_get_phase (QpLan *self)
{
  return PRIVATE (self)->phase;
}

const GError *
qp_lan_get_error (QpLan *self)
{
  return PRIVATE (self)->error;
}

const char *
qp_lan_get_place (QpLan *self)
{
  return PRIVATE (self)->place;
}

const char *
qp_lan_get_code (QpLan *self)
{
  return PRIVATE (self)->code;
}

guint16
qp_lan_get_port (QpLan *self)
{
  return PRIVATE (self)->port;
}

const QpLanGame *
qp_lan_get_game (QpLan *self)
{
  return PRIVATE (self)->game;
}

QpMatch *
qp_lan_get_match (QpLan *self)
{
  return PRIVATE (self)->match;
}

QpSide
qp_lan_get_side (QpLan *self)
{
  QpLanPrivate *priv = PRIVATE (self);

  if (priv->game == NULL || priv->watching)
    return QP_SIDE_NONE;
  return QP_LAN_GET_CLASS (self)->hosts ? priv->game->host_side
                                        : qp_side_other (priv->game->host_side);
}

GFile *
qp_lan_get_seat (QpLan *self)
{
  return PRIVATE (self)->seat;
}

gboolean
qp_lan_is_sending (QpLan *self)
{
  return !QP_LAN_GET_CLASS (self)->hosts && QP_LAN_GET_CLASS (self)->is_sending (self);
}

gboolean
qp_lan_can_offer (QpLan *self, QpOfferKind kind)
{
  QpSide side = qp_lan_get_side (self);
  const QpLanGame *game = PRIVATE (self)->game;

  if (side == QP_SIDE_NONE || !is_usable (self) || game->left != QP_SIDE_NONE)
    return FALSE;
  if (qp_lan_game_has_open_offer (game))
    return game->offer.side != side && game->offer.kind == kind && kind != QP_OFFER_UNDO;
  if (kind == QP_OFFER_REMATCH)
    return game->phase == QP_PHASE_OVER;
  return qp_lan_game_is_live (game)
         && (kind != QP_OFFER_UNDO || qp_match_can_undo (PRIVATE (self)->match));
}

void
qp_lan_offer (QpLan *self, QpOfferKind kind)
{
  QpMessage *request;

  if (!qp_lan_can_offer (self, kind))
    return;

  request = create_request (self, "offer");
  qp_message_add (request, "kind", qp_offer_kinds[kind]);
  submit (self, request);
}

const QpJoinRequest *
qp_lan_get_join_request (QpLan *self)
{
  if (!QP_LAN_GET_CLASS (self)->hosts || PRIVATE (self)->phase == QP_LAN_CLOSED)
    return NULL;
  return QP_LAN_GET_CLASS (self)->get_join_request (self);
}

gboolean
qp_lan_has_question (QpLan *self)
{
  QpLanPrivate *priv = PRIVATE (self);

  return is_usable (self)
         && (qp_lan_get_join_request (self) != NULL
             || (qp_lan_game_has_open_offer (priv->game) && !priv->watching
                 && priv->game->offer.side != qp_lan_get_side (self)));
}

void
qp_lan_answer (QpLan *self, gboolean yes)
{
  QpMessage *request;

  if (!qp_lan_has_question (self))
    return;
  if (qp_lan_get_join_request (self) != NULL)
    {
      QP_LAN_GET_CLASS (self)->answer_join_request (self, yes);
      return;
    }

  request = create_request (self, "answer");
  qp_message_add_number (request, "offer", PRIVATE (self)->game->offer.number);
  qp_message_add_flag (request, "yes", yes);
  submit (self, request);
}

gboolean
qp_lan_say (QpLan *self, const char *text, GError **error)
{
  g_autofree char *line = qp_clean_text (text, QP_MAX_CHAT + 1);
  g_autoptr (QpLan) held = g_object_ref (self);
  QpMessage *request;

  if (!is_usable (self))
    return qp_fail (error, QP_ERROR_INVALID, _ ("There is nobody to chat with"));
  if (line == NULL)
    return TRUE;
  if (g_utf8_strlen (line, -1) > QP_MAX_CHAT)
    return qp_fail (error, QP_ERROR_LIMIT, _ ("A message can have %d characters at most"),
                    QP_MAX_CHAT);
  if (qp_chat_is_full (PRIVATE (self)->chat, PRIVATE (self)->game->number))
    return qp_fail (error, QP_ERROR_LIMIT, _ ("A game can have %d messages at most"),
                    QP_MAX_CHAT_LINES);

  request = create_request (self, "say");
  qp_message_add (request, "text", line);
  return QP_LAN_GET_CLASS (self)->request (held, request, error);
}

GPtrArray *
qp_lan_get_chat (QpLan *self)
{
  return PRIVATE (self)->chat;
}

void
qp_lan_keep_chat (QpLan *self, gboolean kept)
{
  if (PRIVATE (self)->keeping == kept)
    return;

  PRIVATE (self)->keeping = kept;
  keep_lines (self, 0);
}

static void
qp_lan_dispose (GObject *object)
{
  if (qp_lan_get_phase (QP_LAN (object)) != QP_LAN_CLOSED)
    shut (QP_LAN (object));
  release_match (QP_LAN (object));
  G_OBJECT_CLASS (qp_lan_parent_class)->dispose (object);
}

static void
qp_lan_finalize (GObject *object)
{
  QpLan *self = QP_LAN (object);
  QpLanPrivate *priv = PRIVATE (self);

  g_clear_error (&priv->error);
  g_free (priv->name);
  g_free (priv->code);
  g_free (priv->place);
  g_clear_pointer (&priv->game, qp_lan_game_free);
  g_clear_pointer (&priv->chat, g_ptr_array_unref);
  g_clear_pointer (&priv->journal, qp_journal_free);
  g_clear_object (&priv->seat);
  G_OBJECT_CLASS (qp_lan_parent_class)->finalize (object);
}

static void
qp_lan_class_init (QpLanClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = qp_lan_dispose;
  G_OBJECT_CLASS (klass)->finalize = qp_lan_finalize;
  g_signal_new ("started", QP_TYPE_LAN, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("changed", QP_TYPE_LAN, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("said", QP_TYPE_LAN, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
  g_signal_new ("noticed", QP_TYPE_LAN, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
}

static void
qp_lan_init (QpLan *self)
{
}
