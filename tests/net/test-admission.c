/* Finding a game, and getting in or being told why not. */
#include "qp-discovery-client.h"
#include "qp-discovery-responder.h"
#include "qp-saved-seat.h"
#include "qp-test-lan.h"

static const QpListing *
find (QpDiscoveryClient *discovery, QpLan *host)
{
  const GPtrArray *listings = qp_discovery_client_get_listings (discovery);

  for (guint i = 0; i < listings->len; i++)
    if (((const QpListing *) listings->pdata[i])->address.port == qp_lan_get_port (host))
      return listings->pdata[i];
  return NULL;
}

static void
test_discovery (void)
{
  g_autoptr (GString) name = g_string_new (NULL);
  g_autoptr (TestLan) first =
    qp_test_host (qp_test_lan_game ("go", "size=9;rules=japanese", "5m+3s"), NULL);
  g_autoptr (TestLan) second = NULL;
  g_autoptr (TestLan) guest = NULL;
  g_autoptr (QpDiscoveryClient) discovery = qp_discovery_client_new (LOOPBACK, NULL);

  for (int i = 0; i < QP_MAX_NAME; i++)
    g_string_append (name, "𠮷");
  second = qp_test_host (qp_test_lan_game ("xiangqi", "", "none"),
                         &(QpLanConfig){ name->str, .code = "1" });
  wait_until (find (discovery, first) != NULL && find (discovery, second) != NULL);
  g_assert_cmpstr (find (discovery, first)->summary, ==,
                   "Go · 9×9 · Japanese (territory) · Komi 6.5 · 5 min + 3 s");
  g_assert_true (find (discovery, first)->open && !find (discovery, first)->coded);
  g_assert_cmpstr (find (discovery, second)->name, ==, name->str);
  g_assert_true (find (discovery, second)->coded);

  guest = qp_test_join (first, NULL);
  qp_lan_leave (second);
  wait_until (!find (discovery, first)->open);
  wait_until (find (discovery, second) == NULL);
}

static void
test_reply_size (void)
{
  g_autoptr (TestLan) host = qp_test_host (qp_test_lan_game ("go", "", "none"), NULL);
  g_autoptr (GSocketAddress) everyone =
    qp_address_to_socket ((QpAddress){ 0x7fffffff, QP_DISCOVERY_PORT });
  int n_answered = 0;

  for (gsize size = 10; size < 700; size += 37)
    {
      g_autoptr (GSocket) socket = qp_open_socket ((QpAddress){ 0x7f000001 }, FALSE, NULL);
      g_autofree char *probe = g_strdup_printf ("%-*s", (int) size, "qipan-find\t");
      char reply[2000];
      QpAddress from;

      g_assert_cmpint (g_socket_send_to (socket, everyone, probe, size, NULL, NULL), ==, size);
      qp_test_idle (20);
      for (gssize length; (length = qp_receive (socket, reply, sizeof reply, &from)) >= 0;)
        {
          g_assert_cmpint (length, <=, size);
          n_answered += from.port == qp_lan_get_port (host);
        }
    }
  g_assert_cmpint (n_answered, >, 0);
}

static void
test_host_decides (void)
{
  g_autoptr (TestLan) host =
    qp_test_host (qp_test_lan_game ("go", "", "1s"), &(QpLanConfig){ "Host" });
  QpLan *guests[3];

  for (int i = 0; i < 3; i++)
    {
      guests[i] = qp_test_call (qp_lan_get_port (host),
                                &(QpLanConfig){ (const char *[]){ "A", "B", "C" }[i] });
      wait_until (qp_lan_get_phase (guests[i]) == QP_LAN_WAITING);
    }
  g_assert_false (qp_match_check_turn (qp_lan_get_match (host), NULL));
  g_assert_cmpint (qp_lan_get_game (host)->watch.since, ==, 0);
  g_assert_cmpstr (qp_lan_get_join_request (host)->name, ==, "A");
  qp_lan_answer (host, FALSE);
  qp_lan_answer (host, TRUE);
  g_assert_null (qp_lan_get_join_request (host));

  qp_test_lan_expect (guests[0], QP_LAN_ERROR_DECLINED, "declined");
  qp_test_lan_expect (guests[2], QP_LAN_ERROR_TAKEN, "watch");
  wait_until (qp_lan_get_side (guests[1]) == QP_SIDE_SECOND);
  for (int i = 0; i < 3; i++)
    qp_test_lan_end (guests[i]);
}

static void
test_code (void)
{
  g_autoptr (TestLan) host = qp_test_host (qp_test_lan_game ("go", "", "none"),
                                           &(QpLanConfig){ .code = "Ab12", .open = TRUE });
  g_autoptr (TestLan) guest = qp_test_join (host, &(QpLanConfig){ .code = " ａB１２" });
  int n_tried = 0;

  for (gboolean barred = FALSE; !barred; n_tried++)
    {
      g_autoptr (TestLan) guesser =
        qp_test_call (qp_lan_get_port (host),
                      &(QpLanConfig){ .code = n_tried > 0 ? "Ab1" : NULL, .watching = TRUE });

      wait_until (qp_lan_get_phase (guesser) == QP_LAN_CLOSED);
      barred = g_error_matches (qp_lan_get_error (guesser), QP_LAN_ERROR, QP_LAN_ERROR_BUSY);
      if (!barred)
        qp_test_lan_expect (guesser, QP_LAN_ERROR_CODE, "code");
      g_assert_cmpint (n_tried, <, 10);
    }
  g_assert_cmpint (n_tried, >, 5);
  g_assert_cmpint (qp_lan_get_side (guest), ==, QP_SIDE_SECOND);
}

static void
test_port_in_use (void)
{
  g_autoptr (TestLan) host = qp_test_host (qp_test_lan_game ("go", "", "none"), NULL);
  g_autoptr (GError) error = NULL;

  g_assert_null (qp_lan_host (&(QpLanConfig){ .own = LOOPBACK, .port = qp_lan_get_port (host) },
                              qp_test_lan_game ("go", "", "none"), &error));
  assert_contains (error->message, "is in use");
}

static void
test_no_answer (void)
{
  g_autoptr (GSocket) deaf = qp_open_socket ((QpAddress){ 0x7f000001 }, FALSE, NULL);
  g_autoptr (GSocketAddress) address = g_socket_get_local_address (deaf, NULL);
  g_autoptr (TestLan) guest =
    qp_test_call (g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (address)), NULL);
  g_autoptr (GFile) seat = NULL;

  qp_test_lan_expect (guest, QP_LAN_ERROR_NO_ANSWER, "No answer from 127.0.0.1");
  seat = qp_test_lan_kill (&guest);
  g_assert_false (g_file_query_exists (seat, NULL));
}

static void
test_other_game (void)
{
  g_autoptr (TestLan) host = qp_test_host (qp_test_lan_game ("go", "", "none"), NULL);
  g_autoptr (TestLan) guest = qp_test_join (host, NULL);
  QpLanConfig config = { .port = qp_lan_get_port (host), .open = TRUE };

  qp_test_lan_play (host, guest, "D4");
  g_clear_pointer (&host, qp_test_lan_end);
  host = qp_test_host (qp_test_lan_game ("go", "", "none"), &config);
  qp_test_lan_expect (guest, QP_LAN_ERROR_UNKNOWN, "no longer");
  assert_text (qp_test_moves (qp_test_lan_record (guest)), "D4");
  g_assert_null (qp_lan_get_game (host)->names[QP_SIDE_SECOND]);
}

static void
test_addresses (void)
{
  static const char *const bad[] = {
    "", ":80", "a b", "host:0", "host:65536", "host:x", "[::1]:80"
  };

  assert_text (qp_lan_spell_address (" study.local ", NULL), "study.local:28740");
  assert_text (qp_lan_spell_address ("１０。０。０。２：９０", NULL), "10.0.0.2:90");
  for (guint i = 0; i < G_N_ELEMENTS (bad); i++)
    g_assert_null (qp_lan_spell_address (bad[i], NULL));
}

/* With a source that is due later, the main loop would be given a time to wake at. */
static void
test_idle (void)
{
  g_autoptr (TestLan) host = qp_test_host (qp_test_lan_game ("go", "", "10m"), NULL);
  GPollFD fds[16];
  int priority, timeout;

  qp_test_idle (50);
  g_assert_true (g_main_context_acquire (NULL));
  g_main_context_prepare (NULL, &priority);
  g_main_context_query (g_main_context_default (), priority, &timeout, fds, G_N_ELEMENTS (fds));
  g_main_context_release (NULL);
  g_assert_cmpint (timeout, ==, -1);
  g_assert_cmpint (qp_lan_get_phase (host), ==, QP_LAN_OPEN);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/admission/a-waiting-host-has-no-timer", test_idle);
  g_test_add_func ("/admission/games-appear-and-go", test_discovery);
  g_test_add_func ("/admission/a-reply-is-no-larger-than-its-request", test_reply_size);
  g_test_add_func ("/admission/the-host-decides", test_host_decides);
  g_test_add_func ("/admission/a-code-cannot-be-guessed-at-speed", test_code);
  g_test_add_func ("/admission/a-port-in-use", test_port_in_use);
  g_test_add_func ("/admission/no-answer", test_no_answer);
  g_test_add_func ("/admission/a-host-with-another-game", test_other_game);
  g_test_add_func ("/admission/addresses", test_addresses);
  return qp_test_run ();
}
