/* A guest's or a watcher's end. It calls until it gets through, whenever it has no link, and keeps
 * each request until the host has heard it. */
#include "qp-lan-private.h"
#include "qp-lan-text.h"
#include "qp-listing.h"
#include "qp-registry.h"

#include <glib/gi18n.h>

enum
{
  MAX_UNHEARD = 32, /* requests */
  REDIAL_MS = 200,
  PATIENCE_MS = 8000, /* with a host that has never answered */
  FAREWELL_MS = 5000,
};

typedef struct
{
  QpMessage *message;
  int id; /* 0 until it is first sent */
} Request;

typedef struct
{
  GCancellable *resolving;
  QpAddress address;
  QpLink *link;
  gboolean welcomed; /* on this link */
  guint redial;
  guint patience;
  GQueue unheard;
  int last_id;
  gboolean forgetful; /* it has restarted, and does not know what it last asked for */
  gboolean resigned;
  gboolean wants_rematch;
} Guest;

static Guest *
get_guest (QpLan *self)
{
  return self->part;
}

static void
request_free (gpointer data)
{
  qp_message_free (((Request *) data)->message);
  g_free (data);
}

/* Takes @text. */
static void
fail (QpLan *self, QpLanError code, char *text)
{
  g_autofree char *message = text;

  /* Where the seat may still be good, its file stays. */
  if (self->game == NULL ? code != QP_LAN_ERROR_REPLACED : code == QP_LAN_ERROR_UNKNOWN)
    qp_lan_give_up_seat (self);
  qp_lan_close (
    self, self->phase != QP_LAN_LEAVING ? g_error_new_literal (QP_LAN_ERROR, code, message) : NULL);
}

static void
send_request (Guest *guest, Request *request)
{
  if (request->id == 0)
    qp_message_add_number (request->message, "id", request->id = ++guest->last_id);
  qp_link_send (guest->link, request->message);
}

static void
enqueue (Guest *guest, QpMessage *message)
{
  Request *request = g_new0 (Request, 1);

  request->message = message;
  g_queue_push_tail (&guest->unheard, request);
  if (guest->welcomed)
    send_request (guest, request);
}

static void
forget_heard (Guest *guest, int ack)
{
  for (Request *first;
       (first = g_queue_peek_head (&guest->unheard)) != NULL && first->id != 0 && first->id <= ack;)
    request_free (g_queue_pop_head (&guest->unheard));
}

/* The player sees a move at once, for as long as the host may still take it. */
static void
find_pending (QpLan *self)
{
  const QpLanGame *game = self->game;
  QpSide side = qp_lan_get_side (self);

  self->pending.move = QP_MOVE_NONE;
  for (GList *item = get_guest (self)->unheard.head; item != NULL; item = item->next)
    {
      const QpMessage *message = ((Request *) item->data)->message;
      QpMove move;

      if (!qp_message_is (message, "move") || !qp_lan_game_is_live (game)
          || game->phase != QP_PHASE_PLAYING || qp_lan_game_get_turn (game) != side
          || qp_message_get_number (message, "rev") != (int) game->revision)
        continue;

      move = game->plugin->notation->parse_move (game->position.position,
                                                 qp_message_get (message, "move"), NULL);
      if (qp_game_is_legal (game->plugin, game->position.position, move))
        self->pending =
          (QpPly){ move, side,
                   qp_clock_charge (qp_lan_game_get_clock (game, side), &game->control,
                                    qp_message_get_number (message, "spent")) };
    }
}

static gboolean
request (QpLan *self, QpMessage *message, GError **error)
{
  Guest *guest = get_guest (self);
  gboolean moves = qp_message_is (message, "move");

  if (guest->unheard.length >= MAX_UNHEARD && !moves)
    {
      qp_message_free (message);
      return qp_fail (error, QP_ERROR_LIMIT, _ ("Too much is waiting to be sent"));
    }

  guest->resigned |= qp_message_is (message, "resign");
  guest->wants_rematch |=
    self->game->phase == QP_PHASE_OVER
    && (qp_message_is (message, "offer") || qp_message_get_flag (message, "yes"));
  enqueue (guest, message);
  self->sending = TRUE;
  if (moves)
    {
      find_pending (self);
      qp_lan_show (self);
    }
  return TRUE;
}

static void
leave (QpLan *self)
{
  if (self->game == NULL && !get_guest (self)->welcomed)
    {
      qp_lan_give_up_seat (self);
      qp_lan_close (self, NULL);
      return;
    }

  enqueue (get_guest (self), qp_message_new ("leave"));
  qp_lan_begin_leaving (self, FAREWELL_MS);
  qp_lan_show (self);
}

static void
on_opened (gpointer data, QpLink *link)
{
  QpLan *self = data;
  g_autoptr (QpMessage) hello = qp_message_new ("hello");

  qp_message_add_number (hello, "protocol", QP_PROTOCOL_VERSION);
  qp_message_add (hello, "token", self->token);
  qp_message_add (hello, "name", self->name);
  qp_message_add (hello, "code", self->code);
  qp_message_add_flag (hello, "watch", self->watching);
  qp_message_add_flag (hello, "resume", self->game != NULL);
  qp_message_add_number (hello, "chat", qp_chat_get_last (self->chat));
  for (const QpGame *const *plugin = qp_registry_get_games (qp_registry_get_default ());
       *plugin != NULL; plugin++)
    qp_message_add (hello, "game", (*plugin)->identity->id);
  qp_link_send (link, hello);
}

static void
dial (gpointer data)
{
  Guest *guest = get_guest (data);

  guest->redial = 0;
  guest->link = qp_transport_dial (QP_LAN (data)->transport, guest->address);
}

static void
on_no_answer (gpointer data)
{
  QpLan *self = data;

  get_guest (self)->patience = 0;
  fail (
    self, QP_LAN_ERROR_NO_ANSWER,
    g_strdup_printf (
      _ (
        "No answer from %s. Check the address, that a game is hosted there, and that its firewall lets UDP in"),
      self->place));
}

static void
call (QpLan *self)
{
  Guest *guest = get_guest (self);

  if (self->game == NULL && guest->patience == 0)
    guest->patience = g_timeout_add_once (PATIENCE_MS, on_no_answer, self);
  guest->redial = g_timeout_add_once (guest->link != NULL ? REDIAL_MS : 0, dial, self);
  guest->link = NULL;
  guest->welcomed = FALSE;
}

static void
on_closed (gpointer data, QpLink *link)
{
  QpLan *self = data;
  gboolean told = self->phase == QP_LAN_LEAVING && get_guest (self)->unheard.length == 0;

  if (told)
    {
      qp_lan_close (self, NULL);
      return;
    }

  call (self);
  if (self->game != NULL)
    qp_stopwatch_stop (&self->game->watch, qp_link_get_heard (link));
  if (self->phase == QP_LAN_OPEN || self->phase == QP_LAN_WAITING)
    {
      self->phase = QP_LAN_CALLING;
      qp_lan_show (self);
    }
}

static void
hear_refusal (QpLan *self, const QpMessage *refusal)
{
  static const struct
  {
    const char *reason;
    QpLanError code;
    const char *text;
  } reasons[] = {
    { "code", QP_LAN_ERROR_CODE, N_ ("The code is missing or wrong: ask the host for it") },
    { "declined", QP_LAN_ERROR_DECLINED, N_ ("The host declined") },
    { "taken", QP_LAN_ERROR_TAKEN, N_ ("That game has its two players, but you can watch") },
    { "busy", QP_LAN_ERROR_BUSY, N_ ("The host can take nobody just now. Try again shortly") },
    { "unknown", QP_LAN_ERROR_UNKNOWN, N_ ("The host no longer has this game") },
    { "replaced", QP_LAN_ERROR_REPLACED, N_ ("This seat was taken back from another window") },
    { "dispute", QP_LAN_ERROR_DISPUTE,
      N_ ("The host’s program has another position, so the game cannot go on") },
  };
  g_autofree char *plugin = qp_clean_text (qp_message_get (refusal, "game"), QP_MAX_NAME);

  for (guint i = 0; i < G_N_ELEMENTS (reasons); i++)
    if (qp_message_has (refusal, "reason", reasons[i].reason))
      {
        fail (self, reasons[i].code, g_strdup (_ (reasons[i].text)));
        return;
      }

  if (qp_message_has (refusal, "reason", "version"))
    fail (self, QP_LAN_ERROR_VERSION,
          qp_describe_other_version (qp_message_get_number (refusal, "protocol")));
  else if (qp_message_has (refusal, "reason", "plugin"))
    fail (self, QP_LAN_ERROR_PLUGIN, qp_describe_missing_plugin (plugin));
  else
    fail (self, QP_LAN_ERROR_DECLINED, g_strdup (_ ("The host refused")));
}

static void
hear_welcome (QpLan *self, const QpMessage *welcome)
{
  Guest *guest = get_guest (self);
  int ack = qp_message_get_number (welcome, "ack");

  guest->welcomed = TRUE;
  guest->last_id = MAX (guest->last_id, ack);
  for (GList *item = guest->unheard.head; item != NULL; item = item->next)
    if (((Request *) item->data)->id == 0 || ((Request *) item->data)->id > ack)
      send_request (guest, item->data);
}

/* A host cannot turn one game into another, undo a result, or start a game unasked. */
static gboolean
check_sequel (QpLan *self, const QpLanGame *next, GError **error)
{
  const QpLanGame *last = self->game;
  if (last == NULL)
    return TRUE;

  if (qp_lan_game_has_same_terms (last, next)
      && (next->number == last->number
            ? qp_lan_game_get_host_start (next) == qp_lan_game_get_host_start (last)
                && (last->phase != QP_PHASE_OVER || next->phase == QP_PHASE_OVER)
            : next->number > last->number
                && (self->watching || get_guest (self)->forgetful
                    || get_guest (self)->wants_rematch)))
    return TRUE;
  return qp_fail (error, QP_ERROR_INVALID, _ ("it is of another game"));
}

/* Nor can it move or resign for the player. */
static gboolean
check_own_acts (QpLan *self, const QpLanGame *next, GError **error)
{
  const QpLanGame *last = self->game;
  QpSide side = qp_side_other (next->host_side);
  guint n_known = last != NULL && last->number == next->number ? last->plies->len : 0, same = 0;

  if (last == NULL || self->watching || get_guest (self)->forgetful)
    return TRUE;

  while (same < MIN (n_known, next->plies->len)
         && g_array_index (last->plies, QpPly, same).move
              == g_array_index (next->plies, QpPly, same).move)
    same++;
  for (guint i = same; i < next->plies->len; i++)
    if (g_array_index (next->plies, QpPly, i).side == side
        && (i != n_known || same != n_known
            || g_array_index (next->plies, QpPly, i).move != self->pending.move))
      return qp_fail (error, QP_ERROR_INVALID, _ ("move %u is not one that you made"), i + 1);

  return next->result.ending != QP_ENDING_RESIGNATION || next->result.winner == side
         || last->phase == QP_PHASE_OVER || get_guest (self)->resigned
         || qp_fail (error, QP_ERROR_INVALID, _ ("you did not resign"));
}

static void
hear_state (QpLan *self, const QpMessage *state)
{
  Guest *guest = get_guest (self);
  g_autoptr (GError) error = NULL;
  g_autoptr (QpLanGame) game = qp_lan_game_read_state (self->game, state, &error);

  if (game == NULL || !check_sequel (self, game, &error) || !check_own_acts (self, game, &error))
    {
      fail (self, QP_LAN_ERROR_DISPUTE,
            g_strdup_printf (
              _ ("The game cannot go on, as the host’s account of it fails the rules here: %s"),
              error->message));
      return;
    }

  if (qp_message_get (state, "game") != NULL)
    self->store.told.round = 0;
  guest->wants_rematch = (guest->wants_rematch || guest->forgetful) && game->phase == QP_PHASE_OVER;
  guest->resigned &= game->phase != QP_PHASE_OVER;
  guest->forgetful = FALSE;
  g_clear_pointer (&self->game, qp_lan_game_free);
  self->game = g_steal_pointer (&game);
  self->phase = MAX (self->phase, QP_LAN_OPEN);
  g_clear_handle_id (&guest->patience, g_source_remove);
  forget_heard (guest, qp_message_get_number (state, "ack"));
  self->sending = guest->unheard.length > 0;
  find_pending (self);
  qp_lan_store (self);
  qp_lan_show (self);

  if (self->phase == QP_LAN_LEAVING && guest->unheard.length == 0)
    qp_lan_close (self, NULL);
  else if (self->game->left != QP_SIDE_NONE)
    qp_lan_leave (self);
}

static void
hear_chat (QpLan *self, const QpMessage *message)
{
  const QpChatLine *line = qp_chat_read (self->chat, message);

  if (line == NULL)
    return;
  self->store.told.chat = MIN (self->store.told.chat, line->number - 1);
  qp_lan_store (self);
  qp_lan_show_line (self, line);
}

static void
on_received (gpointer data, QpLink *link, const QpMessage *message)
{
  g_autoptr (QpLan) self = g_object_ref (data);
  Guest *guest = get_guest (self);

  if (qp_message_is (message, "refused"))
    hear_refusal (self, message);
  else if (!guest->welcomed && qp_message_is (message, "welcome"))
    hear_welcome (self, message);
  else if (self->phase == QP_LAN_CALLING && self->game == NULL && qp_message_is (message, "wait"))
    {
      g_clear_handle_id (&guest->patience, g_source_remove);
      self->phase = QP_LAN_WAITING;
      qp_lan_show (self);
    }
  else if (guest->welcomed && qp_message_is (message, "state"))
    hear_state (self, message);
  else if (guest->welcomed && self->game != NULL && qp_message_is (message, "chat"))
    hear_chat (self, message);
}

static void
store (QpLan *self, QpMessage *header, GString *out)
{
  if (header != NULL)
    qp_message_add (header, "address", self->place);
}

static void
close_guest (QpLan *self)
{
  Guest *guest = get_guest (self);

  g_cancellable_cancel (guest->resolving);
  g_clear_object (&guest->resolving);
  g_clear_handle_id (&guest->redial, g_source_remove);
  g_clear_handle_id (&guest->patience, g_source_remove);
  g_queue_clear_full (&guest->unheard, request_free);
  g_free (guest);
}

static void
on_resolved (GObject *resolver, GAsyncResult *result, gpointer data)
{
  g_autoptr (QpLan) self = data;
  GList *found = g_resolver_lookup_by_name_with_flags_finish (G_RESOLVER (resolver), result, NULL);

  if (self->part != NULL && found != NULL)
    {
      get_guest (self)->address.host = qp_address_from_inet (found->data, 0).host;
      call (self);
    }
  else if (self->part != NULL)
    fail (self, QP_LAN_ERROR_NO_ANSWER,
          g_strdup_printf (_ ("There is no host called “%s” on this network"), self->place));
  g_resolver_free_addresses (found);
}

/* An input method may have given full-width digits and punctuation. */
static GNetworkAddress *
parse_address (const char *text, GError **error)
{
  g_autofree char *clean = qp_clean_text (text, 300);
  g_autofree char *plain = g_utf8_normalize (clean != NULL ? clean : "", -1, G_NORMALIZE_NFKC);
  g_autoptr (GString) dotted = g_string_new (plain);
  g_autoptr (GSocketConnectable) address = NULL;

  g_string_replace (dotted, "。", ".", 0);
  address = g_network_address_parse (dotted->str, QP_DEFAULT_PORT, NULL);
  if (address == NULL || g_network_address_get_port (G_NETWORK_ADDRESS (address)) == 0
      || *g_network_address_get_hostname (G_NETWORK_ADDRESS (address)) == '\0'
      || strpbrk (g_network_address_get_hostname (G_NETWORK_ADDRESS (address)), " :/") != NULL)
    {
      qp_set_error (error, QP_ERROR_INVALID,
                    _ ("“%s” is not a host’s name or IPv4 address, with or without “:PORT”"),
                    dotted->str);
      return NULL;
    }
  return G_NETWORK_ADDRESS (g_steal_pointer (&address));
}

char *
qp_lan_spell_address (const char *text, GError **error)
{
  g_autoptr (GNetworkAddress) address = parse_address (text, error);

  return address != NULL ? g_strdup_printf ("%s:%u", g_network_address_get_hostname (address),
                                            g_network_address_get_port (address))
                         : NULL;
}

static QpLan *
open_guest (const QpLanConfig *config, const char *token, const char *text, GError **error)
{
  static const QpRole role = { "guest", request, leave, store, NULL, close_guest };
  static const QpTransportFuncs funcs = { on_opened, on_received, on_closed };
  g_autoptr (GNetworkAddress) address = parse_address (text, error);
  g_autoptr (GResolver) resolver = g_resolver_get_default ();
  g_autoptr (QpLan) self = qp_lan_new (&role, config, token);
  Guest *guest;

  if (address == NULL || !qp_lan_open_transport (self, config, &funcs, error))
    return NULL;

  self->place = qp_lan_spell_address (text, NULL);
  self->part = guest = g_new0 (Guest, 1);
  guest->address.port = g_network_address_get_port (address);
  guest->resolving = g_cancellable_new ();
  g_resolver_lookup_by_name_with_flags_async (resolver, g_network_address_get_hostname (address),
                                              G_RESOLVER_NAME_LOOKUP_FLAGS_IPV4_ONLY,
                                              guest->resolving, on_resolved, g_object_ref (self));
  return g_steal_pointer (&self);
}

/* The token is stored before it is shown to anyone: a seat must never be held by a lost one. */
QpLan *
qp_lan_join (const QpLanConfig *config, const char *address, GError **error)
{
  QpLanConfig own = *config;
  QpLan *self;

  own.port = 0;
  if ((self = open_guest (&own, NULL, address, error)) != NULL)
    qp_lan_store (self);
  return self;
}

QpLan *
qp_guest_resume (QpSavedSeat *saved, const QpLanConfig *config, GError **error)
{
  QpLan *self = open_guest (config, qp_message_get (saved->header, "token"),
                            qp_message_get (saved->header, "address"), error);

  if (self == NULL)
    return NULL;

  qp_lan_take_saved (self, saved);
  get_guest (self)->forgetful = TRUE;
  qp_lan_show (self);
  return self;
}
