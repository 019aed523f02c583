/* Against a peer that is written on bare ENet, and that misbehaves. */
#include "qp-address.h"
#include "qp-channel.h"
#include "qp-test-lan.h"

#include <enet/enet.h>

#define JOIN "join\tname=Bare\tgame=go"
#define GO_3X3 "state\tround=1\tgame=go\tclock=none\toption=size 3\thost=0\tname0=Bare\tname1=Guest"
#define AT_B2 "\trev=1\tkeep=0\tmove=B2 0 0\thash=9316c5180040aa6a"

typedef struct
{
  ENetHost *host;
  ENetPeer *peer;     /* while connected */
  QpChannel *channel; /* NULL if it knows no handshake */
  QpRateLimit wrong_codes;
  int n_links;
  GString *heard; /* a line for each message */
  guint source;
} Bare;

static void
send_bytes (Bare *self, const char *bytes, gsize size)
{
  enet_peer_send (self->peer, 0, enet_packet_create (bytes, size, ENET_PACKET_FLAG_RELIABLE));
}

static gboolean
is_secured (const Bare *self)
{
  return self->channel != NULL && qp_channel_get_token (self->channel) != NULL;
}

static void
shake (Bare *self, const QpMessage *heard)
{
  g_autoptr (QpMessage) reply =
    self->channel != NULL ? qp_channel_shake (self->channel, heard) : NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  if (reply != NULL && qp_message_append_to (reply, text) != NULL)
    send_bytes (self, text->str, text->len);
}

static void
hear (Bare *self, ENetPacket *packet)
{
  g_autoptr (QpMessage) message =
    is_secured (self) ? qp_channel_open (self->channel, packet->data, packet->dataLength)
                      : qp_message_parse ((char *) packet->data, packet->dataLength);

  g_string_append_c (qp_message_append_to (message, self->heard), '\n');
  if (!is_secured (self))
    shake (self, message);
  enet_packet_destroy (packet);
}

static gboolean
pump (gpointer data)
{
  Bare *self = data;
  ENetEvent event;

  while (enet_host_service (self->host, &event, 0) > 0)
    if (event.type == ENET_EVENT_TYPE_RECEIVE)
      hear (self, event.packet);
    else if ((self->peer = event.type == ENET_EVENT_TYPE_CONNECT ? event.peer : NULL) != NULL
             && self->n_links++ == 0)
      shake (self, NULL);
  return G_SOURCE_CONTINUE;
}

/* With no @host it listens. Takes @channel. */
static Bare *
bare_new (QpLan *host, QpChannel *channel)
{
  ENetAddress address = { g_htonl (0x7f000001), 0 };
  Bare *self = g_new0 (Bare, 1);

  self->host = enet_host_create (&address, 1, 1, 0, 0);
  self->host->checksum = enet_crc32;
  self->channel = channel;
  self->heard = g_string_new (NULL);
  self->source = g_timeout_add (1, pump, self);
  if (host != NULL)
    {
      address.port = qp_lan_get_port (host);
      enet_host_connect (self->host, &address, 1, 0);
      wait_until (channel != NULL ? is_secured (self) : self->peer != NULL);
    }
  return self;
}

static Bare *
bare_guest_new (QpLan *host, const char *token)
{
  return bare_new (host, qp_channel_new_guest (NULL, token, token != NULL));
}

static Bare *
bare_host_new (void)
{
  Bare *self = bare_new (NULL, NULL);

  self->channel = qp_channel_new_host (NULL, g_new0 (char *, 1), &self->wrong_codes);
  return self;
}

static void
bare_free (Bare *self)
{
  g_source_remove (self->source);
  if (self->peer != NULL)
    enet_peer_disconnect_now (self->peer, 0);
  enet_host_destroy (self->host);
  g_clear_pointer (&self->channel, qp_channel_free);
  g_string_free (self->heard, TRUE);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Bare, bare_free)

static void
say (Bare *self, const char *text)
{
  g_autoptr (QpMessage) message = qp_message_new (text);
  g_autoptr (GString) bytes =
    is_secured (self) ? qp_channel_seal (self->channel, message) : g_string_new (text);

  send_bytes (self, bytes->str, bytes->len);
}

#define expect(bare, part) wait_until (strstr ((bare)->heard->str, part) != NULL)

static Bare *
sit_down (QpLan *host, const char *token)
{
  Bare *self = bare_guest_new (host, token);

  say (self, JOIN);
  expect (self, "state\t");
  return self;
}

static void
test_refusals (void)
{
  static const struct
  {
    gboolean secured;
    const char *said;
    const char *answer;
  } cases[] = {
    { FALSE, "hello\tprotocol=3\tnews=1", "refused\treason=version\tprotocol=2" },
    { FALSE, "hello\tprotocol=1\ttoken=0123456789abcdef\tname=Old\tgame=go",
      "refused\treason=version\tprotocol=2" },
    { FALSE, "hello\tprotocol=2\tnonce=short", "reason=malformed" },
    { FALSE, JOIN, "reason=malformed" },
    { TRUE, "join\tname=Bare\tgame=chess", "reason=plugin\tprotocol=2\tgame=go" },
    { TRUE, "join\tgame=go", "reason=malformed" },
    { TRUE, "resign\tid=1\tround=1", "reason=malformed" },
    { TRUE, JOIN "\tresume=1", "reason=unknown" },
  };
  g_autoptr (TestLan) host = qp_test_host (qp_test_lan_game ("go", "size=3", "none"), NULL);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Bare) bare =
        cases[i].secured ? bare_guest_new (host, NULL) : bare_new (host, NULL);

      say (bare, cases[i].said);
      expect (bare, cases[i].answer);
      wait_until (bare->peer == NULL);
    }
  g_assert_null (qp_lan_get_game (host)->names[QP_SIDE_SECOND]);
}

static void
test_requests (void)
{
  QpLanGame *game = qp_test_lan_game ("go", "size=3", "none");
  g_autoptr (TestLan) host = NULL;
  g_autoptr (Bare) bare = NULL;
  g_autoptr (Bare) watcher = NULL;

  game->host_side = QP_SIDE_SECOND;
  host = qp_test_host (game, NULL);
  bare = sit_down (host, NULL);
  watcher = bare_guest_new (host, NULL);
  say (watcher, "join\tname=W\tgame=go\twatch=1");
  say (watcher, "move\tid=1\tround=1\trev=0\tmove=B2\thash=9316c5180040aa6a");
  say (watcher, "resign\tid=2\tround=1");
  expect (watcher, "ack=2");
  g_assert_cmpuint (qp_test_lan_length (host), ==, 0);

  say (bare, "move\tid=1\tround=1\trev=0\tmove=B2\thash=9316c5180040aa6a\tlater=key");
  say (bare, "resign\tid=1\tround=1");
  say (bare, "move\tid=2\tround=1\trev=1\tmove=A1\thash=9316c5180040aa6a");
  say (bare, "later-type\tid=3");
  expect (bare, "ack=3");
  assert_text (qp_test_moves (qp_test_lan_record (host)), "B2");
  g_assert_true (qp_lan_game_is_live (qp_lan_get_game (host)));
}

/* Each costs the sender its link, and it can come back. */
static void
test_abuse (void)
{
  g_autoptr (TestLan) host = qp_test_host (qp_test_lan_game ("go", "size=3", "none"), NULL);
  g_autofree char *huge = g_strdup_printf ("%-100000s", "say\tid=900000\ttext=huge");
  g_autofree char *token = NULL;

  for (int kind = 0; kind < 4; kind++)
    {
      g_autoptr (Bare) bare = sit_down (host, token);

      token = token != NULL ? token : g_strdup (qp_channel_get_token (bare->channel));
      if (kind == 3)
        send_bytes (bare, "resign\tid=999999\tround=1", 24);
      if (kind < 2)
        say (bare, kind == 0 ? "say\tid=1\ttext=\xff" : huge);
      for (int id = 1; kind == 2 && id < 5000; id++)
        {
          g_autofree char *line = g_strdup_printf ("say\tid=%d\ttext=flood", id);

          say (bare, line);
        }
      if (kind == 1)
        {
          qp_test_idle (500);
          g_assert_cmpuint (qp_lan_get_chat (host)->len, ==, 0);
        }
      else
        wait_until (qp_lan_get_game (host)->away);
    }
  g_assert_cmpuint (qp_lan_get_chat (host)->len, <, 200);
  g_assert_true (qp_lan_game_is_live (qp_lan_get_game (host)));
}

static void
test_noise (void)
{
  g_autoptr (TestLan) host = qp_test_host (qp_test_lan_game ("go", "", "none"), NULL);
  g_autoptr (TestLan) guest = qp_test_join (host, NULL);
  g_autoptr (GSocket) socket = qp_open_socket ((QpAddress){ 0x7f000001 }, FALSE, NULL);
  QpRandom random = { 1 };

  for (int i = 0; i < 3000; i++)
    {
      g_autoptr (GSocketAddress) to =
        qp_address_to_socket ((QpAddress){ 0x7f000001, qp_lan_get_port (i % 2 ? host : guest) });
      char noise[5000] = { 0 };

      /* Some are a well-formed disconnect for the first peer, in each session. */
      for (gsize n = 2; n < sizeof noise; n++)
        noise[n] = (char) (256 * qp_random_unit (&random));
      noise[0] = (char) (i / 2 % 4 << 4);
      noise[6] = ENET_PROTOCOL_COMMAND_DISCONNECT;
      g_socket_send_to (socket, to, noise, i % 3 == 0 ? 14 : (gsize) i * 13 % sizeof noise, NULL,
                        NULL);
      g_main_context_iteration (NULL, FALSE);
      g_assert_false (qp_lan_get_game (host)->away || qp_lan_get_phase (guest) != QP_LAN_OPEN);
    }
  qp_test_lan_play (host, guest, "D4 Q16");
}

static void
test_bad_hosts (void)
{
  static const struct
  {
    const char *reply;
    QpLanError code;
    const char *text;
  } cases[] = {
    { "refused\treason=version\tprotocol=3", QP_LAN_ERROR_VERSION, "version 3" },
    { "refused\treason=plugin\tgame=chess", QP_LAN_ERROR_PLUGIN, "“chess”, whose plugin" },
    { "state\tround=1\trev=2\tkeep=1\tmove=B2 0 0", QP_LAN_ERROR_DISPUTE, "move 2 (B2)" },
    { "state\tround=1\trev=2\tkeep=1\tmove=A1 0 0\thash=9316c5180040aa6a", QP_LAN_ERROR_DISPUTE,
      "not the same" },
    { "state\tround=1\trev=2\tkeep=1\tmove=pass 0 0\thash=3a833b67b0c4f593\tphase=playing",
      QP_LAN_ERROR_DISPUTE, "not one that you made" },
    { "state\tround=1\trev=1\tkeep=1\thash=9316c5180040aa6a\tphase=over\tresult=B+R",
      QP_LAN_ERROR_DISPUTE, "did not resign" },
    { "state\tround=2\tgame=go\tclock=none\toption=size 3\thost=1" AT_B2 "\tphase=playing",
      QP_LAN_ERROR_DISPUTE, "another game" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Bare) bare = bare_host_new ();
      g_autoptr (TestLan) guest = qp_test_call (bare->host->address.port, NULL);

      expect (bare, "join\t");
      say (bare, "welcome\tack=0");
      say (bare, GO_3X3 AT_B2 "\tphase=playing");
      say (bare, cases[i].reply);
      qp_test_lan_expect (guest, cases[i].code, cases[i].text);
      assert_text (qp_test_moves (qp_test_lan_record (guest)), "B2");
    }
}

static void
test_old_host (void)
{
  g_autoptr (Bare) bare = bare_new (NULL, NULL);
  g_autoptr (TestLan) guest =
    qp_test_call (bare->host->address.port, &(QpLanConfig){ "Private", .code = "secret" });

  expect (bare, "hello\tprotocol=2\t");
  say (bare, "refused\treason=version\tprotocol=1\tgame=go");
  qp_test_lan_expect (guest, QP_LAN_ERROR_VERSION, "the host must update");
  g_assert_null (strstr (bare->heard->str, "Private"));
  g_assert_null (strstr (bare->heard->str, "secret"));
}

static void
test_no_handshake (void)
{
  g_autoptr (Bare) bare = bare_new (NULL, NULL);
  g_autoptr (TestLan) guest = qp_test_call (bare->host->address.port, NULL);

  expect (bare, "hello\t");
  say (bare, "welcome\tprotocol=1\tack=0");
  say (bare, GO_3X3 AT_B2 "\tphase=playing");
  qp_test_lan_expect (guest, QP_LAN_ERROR_DECLINED, "refused");
  g_assert_null (qp_lan_get_game (guest));
}

/* Each response would let it test a guess at the code. */
static void
test_host_that_hangs_up (void)
{
  g_autoptr (Bare) bare = bare_new (NULL, NULL);
  g_autoptr (TestLan) guest =
    qp_test_call (bare->host->address.port, &(QpLanConfig){ .code = "1" });

  for (int i = 0; i < 3; i++)
    {
      expect (bare, "hello\t");
      g_string_truncate (bare->heard, 0);
      enet_peer_disconnect_now (g_steal_pointer (&bare->peer), 0);
    }
  qp_test_lan_expect (guest, QP_LAN_ERROR_NO_ANSWER, "No answer");
  g_assert_cmpint (bare->n_links, ==, 3);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_assert_cmpint (enet_initialize (), ==, 0);
  g_test_add_func ("/guards/each-refusal-has-its-reason", test_refusals);
  g_test_add_func ("/guards/only-a-player-in-turn-moves", test_requests);
  g_test_add_func ("/guards/malformed-oversized-and-flooding", test_abuse);
  g_test_add_func ("/guards/noise-from-a-stranger", test_noise);
  g_test_add_func ("/guards/a-guest-keeps-its-game-from-a-bad-host", test_bad_hosts);
  g_test_add_func ("/guards/an-old-host-is-told-nothing", test_old_host);
  g_test_add_func ("/guards/no-way-round-the-handshake", test_no_handshake);
  g_test_add_func ("/guards/a-false-host-gets-three-guesses", test_host_that_hangs_up);
  return qp_test_run ();
}
