#include "qp-lan-private.h"
#include "qp-lan-text.h"

#include <glib/gi18n.h>

#define TOKEN_WORDS 4
#define MAX_KEPT 2000 /* lines of chat in one record */

G_DEFINE_FINAL_TYPE (QpLan, qp_lan, G_TYPE_OBJECT)
G_DEFINE_QUARK (qp_lan_error, qp_lan_error)

/* A new generator is seeded by the system, so no other random number gives these away. */
static char *
create_token (void)
{
  g_autoptr (GRand) random = g_rand_new ();
  GString *token = g_string_new (NULL);

  for (int i = 0; i < TOKEN_WORDS; i++)
    g_string_append_printf (token, "%08x", g_rand_int (random));
  return g_string_free (token, FALSE);
}

QpLan *
qp_lan_new (const QpRole *role, const QpLanConfig *config, const char *token)
{
  QpLan *self = g_object_new (QP_TYPE_LAN, NULL);

  self->role = role;
  self->name = qp_clean_text (config->name, QP_MAX_NAME);
  if (self->name == NULL)
    self->name = qp_clean_text (g_get_user_name (), QP_MAX_NAME);
  self->code = qp_clean_text (config->code, QP_MAX_CODE);
  self->token = token != NULL ? g_strdup (token) : create_token ();
  self->watching = config->watching;
  self->store.file = qp_seat_get_file (self->token);
  return self;
}

gboolean
qp_lan_open_transport (QpLan *self, const QpLanConfig *config, const QpTransportFuncs *funcs,
                       GError **error)
{
  self->own.port = config->port;
  if (!qp_address_parse_own (config->own, &self->own.host, error)
      || (self->transport = qp_transport_new (self->own, qp_lan_is_host (self), funcs, self, error))
           == NULL)
    return FALSE;

  self->own = qp_transport_get_address (self->transport);
  return TRUE;
}

void
qp_lan_take_saved (QpLan *self, QpSavedSeat *saved)
{
  self->game = g_steal_pointer (&saved->game);
  g_ptr_array_unref (self->chat);
  self->chat = g_ptr_array_ref (saved->chat);
  if (self->game == NULL)
    return;

  self->shown_offer = self->game->offer;
  self->game->n_watchers = 0;
  qp_stopwatch_stop (&self->game->watch, 0);
}

static QpMessage *
create_request (QpLan *self, const char *type)
{
  QpMessage *request = qp_message_new (type);

  qp_message_add_number (request, "round", self->game->number);
  qp_message_add_number (request, "rev", self->game->revision);
  return request;
}

static gboolean
is_usable (QpLan *self)
{
  return self->game != NULL && self->phase < QP_LAN_LEAVING;
}

/* Takes @request. */
static void
submit (QpLan *self, QpMessage *request)
{
  g_autoptr (QpLan) held = g_object_ref (self);
  g_autoptr (GError) error = NULL;

  if (!self->role->request (held, request, &error))
    qp_lan_notice (self, "%s", error->message);
}

static QpMessage *
create_move (QpLan *self, QpMove move)
{
  const QpLanGame *game = self->game;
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
on_wished (QpLan *self, QpWish wish, guint number)
{
  static const char *const types[] = { [QP_WISH_RESIGN] = "resign",
                                       [QP_WISH_TOGGLE_DEAD] = "mark",
                                       [QP_WISH_ACCEPT_COUNT] = "agree",
                                       [QP_WISH_RESUME_PLAY] = "resume" };
  QpMessage *request;

  if (!is_usable (self))
    return;
  if (wish == QP_WISH_UNDO)
    {
      qp_lan_offer (self, QP_OFFER_UNDO);
      return;
    }

  request = wish == QP_WISH_MOVE ? create_move (self, number) : create_request (self, types[wish]);
  if (wish == QP_WISH_TOGGLE_DEAD && self->game->count != NULL)
    {
      qp_message_add_number (request, "point", number);
      qp_message_add_flag (request, "dead", !self->game->count->dead[number]);
    }
  submit (self, request);
}

static void
follow (QpLan *self)
{
  const QpLanGame *game = self->game;
  g_autoptr (GArray) plies = g_array_copy (game->plies);
  g_autoptr (QpMatch) match = g_object_ref (self->match);
  QpSide side = qp_lan_get_side (self);
  QpRuling ruling = { side,
                      { game->names[0], game->names[1] },
                      .turn = qp_lan_game_get_turn (game),
                      .open = qp_lan_game_is_live (game) && self->phase < QP_LAN_LEAVING,
                      .phase = game->phase,
                      .count = game->count,
                      .agreed = side != QP_SIDE_NONE && game->agreed[side],
                      .result = game->result,
                      .watch = game->watch };

  /* A move is shown before the host has it, unless an opening rule may change the sides by it. */
  ruling.open = ruling.open && self->pending.move == QP_MOVE_NONE;
  if (self->pending.move != QP_MOVE_NONE
      && qp_game_get_prompt (game->plugin, game->position.position) == NULL)
    {
      g_array_append_val (plies, self->pending);
      ruling.turn = qp_side_other (side);
      ruling.watch = (QpStopwatch){ 0 };
    }
  ruling.plies = (const QpPly *) plies->data;
  ruling.n_plies = plies->len;
  qp_match_follow (match, &ruling);
}

static gboolean
keep_line (QpLan *self, const QpChatLine *line)
{
  if (self->match == NULL || line->round != self->match_round
      || (self->keeping && self->n_kept >= MAX_KEPT)
      || !qp_chat_keep (line, qp_match_get_record (self->match), self->keeping))
    return FALSE;

  self->n_kept += self->keeping ? 1 : -1;
  return TRUE;
}

static void
keep_lines (QpLan *self)
{
  gboolean changed = FALSE;

  for (guint i = 0; i < self->chat->len; i++)
    changed |= keep_line (self, g_ptr_array_index (self->chat, i));
  if (changed)
    qp_match_note_comments (self->match);
}

static void
release_match (QpLan *self)
{
  g_autoptr (QpMatch) match = g_steal_pointer (&self->match);

  if (match == NULL)
    return;
  g_signal_handlers_disconnect_by_data (match, self);
  qp_match_let_go (match);
}

static void
start_match (QpLan *self)
{
  release_match (self);
  self->match = qp_match_new (qp_lan_game_create_record (self->game));
  self->match_round = self->game->number;
  self->shown_offer = self->game->offer;
  self->n_kept = 0;
  g_signal_connect_swapped (self->match, "wished", G_CALLBACK (on_wished), self);
  follow (self);
  if (self->keeping)
    keep_lines (self);
  g_signal_emit_by_name (self, "started");
}

static void
show_answer (QpLan *self)
{
  const QpOffer *offer = &self->game->offer;
  g_autofree char *answer = NULL;

  if (offer->number == self->shown_offer.number && offer->fate == self->shown_offer.fate)
    return;

  self->shown_offer = *offer;
  if ((answer = qp_describe_answer (self->game, qp_lan_get_side (self))) != NULL)
    qp_lan_notice (self, "%s", answer);
}

void
qp_lan_show (QpLan *self)
{
  g_autoptr (QpLan) held = g_object_ref (self);

  if (self->game != NULL)
    {
      qp_chat_limit_plies (self->chat, self->game->number, (int) self->game->plies->len);
      if (self->match_round != self->game->number)
        start_match (self);
      else if (qp_match_is_remote (self->match))
        follow (self);
      show_answer (self);
    }
  g_signal_emit_by_name (held, "changed");
}

void
qp_lan_show_line (QpLan *self, const QpChatLine *line)
{
  if (self->keeping && keep_line (self, line))
    qp_match_note_comments (self->match);
  g_signal_emit_by_name (self, "said", line);
}

void
qp_lan_notice (QpLan *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_signal_emit_by_name (self, "noticed", text);
}

static void
shut (QpLan *self)
{
  self->phase = QP_LAN_CLOSED;
  self->join_request = NULL;
  self->pending.move = QP_MOVE_NONE;
  if (self->part != NULL)
    self->role->close (self);
  self->part = NULL;
  g_clear_pointer (&self->transport, qp_transport_free);
  if (self->game != NULL)
    qp_stopwatch_stop (&self->game->watch, g_get_monotonic_time ());
}

void
qp_lan_close (QpLan *self, GError *error)
{
  g_autoptr (QpLan) held = g_object_ref (self);

  if (self->phase == QP_LAN_CLOSED)
    {
      g_clear_error (&error);
      return;
    }

  self->error = error;
  shut (self);
  g_clear_handle_id (&self->farewell, g_source_remove);
  if (self->match != NULL && qp_match_is_remote (self->match))
    {
      follow (self);
      qp_match_let_go (self->match);
    }
  g_signal_emit_by_name (held, "changed");
}

static gboolean
on_farewell_over (gpointer data)
{
  QP_LAN (data)->farewell = 0;
  qp_lan_close (data, NULL);
  return G_SOURCE_REMOVE;
}

void
qp_lan_begin_leaving (QpLan *self, guint milliseconds)
{
  if (self->phase >= QP_LAN_LEAVING)
    return;

  self->phase = QP_LAN_LEAVING;
  self->farewell = g_timeout_add_full (G_PRIORITY_DEFAULT, milliseconds, on_farewell_over,
                                       g_object_ref (self), g_object_unref);
  qp_lan_give_up_seat (self);
}

void
qp_lan_leave (QpLan *self)
{
  g_autoptr (QpLan) held = g_object_ref (self);

  if (self->phase < QP_LAN_LEAVING)
    self->role->leave (held);
}

void
qp_lan_suspend (QpLan *self)
{
  qp_lan_close (self, NULL);
}

QpLanPhase
qp_lan_get_phase (QpLan *self)
{
  return self->phase;
}

const GError *
qp_lan_get_error (QpLan *self)
{
  return self->error;
}

gboolean
qp_lan_is_host (QpLan *self)
{
  return self->role == &qp_host_role;
}

const char *
qp_lan_get_place (QpLan *self)
{
  return self->place;
}

const char *
qp_lan_get_code (QpLan *self)
{
  return self->code;
}

guint16
qp_lan_get_port (QpLan *self)
{
  return self->own.port;
}

const QpLanGame *
qp_lan_get_game (QpLan *self)
{
  return self->game;
}

QpMatch *
qp_lan_get_match (QpLan *self)
{
  return self->match;
}

QpSide
qp_lan_get_side (QpLan *self)
{
  if (self->game == NULL || self->watching)
    return QP_SIDE_NONE;
  return qp_lan_is_host (self) ? self->game->host_side : qp_side_other (self->game->host_side);
}

GFile *
qp_lan_get_draft (QpLan *self)
{
  return qp_seat_get_draft (self->token, self->match_round);
}

gboolean
qp_lan_is_sending (QpLan *self)
{
  return self->sending;
}

gboolean
qp_lan_can_offer (QpLan *self, QpOfferKind kind)
{
  QpSide side = qp_lan_get_side (self);
  const QpLanGame *game = self->game;

  if (side == QP_SIDE_NONE || !is_usable (self) || game->left != QP_SIDE_NONE)
    return FALSE;
  if (qp_lan_game_has_open_offer (game))
    return game->offer.side != side && game->offer.kind == kind && kind != QP_OFFER_UNDO;
  if (kind == QP_OFFER_REMATCH)
    return game->phase == QP_PHASE_OVER;
  return qp_lan_game_is_live (game) && (kind != QP_OFFER_UNDO || qp_match_can_undo (self->match));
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
  return self->join_request;
}

gboolean
qp_lan_has_question (QpLan *self)
{
  return is_usable (self)
         && (self->join_request != NULL
             || (qp_lan_game_has_open_offer (self->game) && !self->watching
                 && self->game->offer.side != qp_lan_get_side (self)));
}

void
qp_lan_answer (QpLan *self, gboolean yes)
{
  QpMessage *request;

  if (!qp_lan_has_question (self))
    return;
  if (self->join_request != NULL)
    {
      qp_host_answer_join_request (self, yes);
      return;
    }

  request = create_request (self, "answer");
  qp_message_add_number (request, "offer", self->game->offer.number);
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

  request = create_request (self, "say");
  qp_message_add (request, "text", line);
  return self->role->request (held, request, error);
}

const GPtrArray *
qp_lan_get_chat (QpLan *self)
{
  return self->chat;
}

void
qp_lan_keep_chat (QpLan *self, gboolean kept)
{
  if (self->keeping == kept)
    return;

  self->keeping = kept;
  keep_lines (self);
}

static void
qp_lan_dispose (GObject *object)
{
  shut (QP_LAN (object));
  release_match (QP_LAN (object));
  G_OBJECT_CLASS (qp_lan_parent_class)->dispose (object);
}

static void
qp_lan_finalize (GObject *object)
{
  QpLan *self = QP_LAN (object);

  g_clear_error (&self->error);
  g_free (self->name);
  g_free (self->token);
  g_free (self->code);
  g_free (self->place);
  g_clear_pointer (&self->game, qp_lan_game_free);
  g_ptr_array_unref (self->chat);
  g_object_unref (self->store.file);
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
  self->chat = qp_chat_new ();
}
