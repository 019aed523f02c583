/* Getting in, or being told why not. */
#include "qp-admission.h"
#include "qp-saved-seat.h"
#include "qp-test-lan.h"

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

/* Or anyone could pose as the host by asking for none. */
static void
test_needless_code (void)
{
  g_autoptr (TestLan) host = qp_test_host (qp_test_lan_game ("go", "", "none"), NULL);
  g_autoptr (TestLan) guest = qp_test_call (qp_lan_get_port (host), &(QpLanConfig){ .code = "1" });

  qp_test_lan_expect (guest, QP_LAN_ERROR_CODE, "has no code");
}

static void
note_asked (gpointer events)
{
  g_string_append (events, "asked ");
}

static void
note_changed (gpointer events, gint64 heard)
{
  g_string_append (events, heard != 0 ? "lost " : "changed ");
}

static void
test_alone (void)
{
  static const QpAdmissionFuncs funcs = { note_asked, note_changed };
  g_autoptr (GString) events = g_string_new (NULL);
  QpAdmission *admission =
    qp_admission_new (&(QpLanConfig){ .own = LOOPBACK }, qp_test_game ("go"), &funcs, events, NULL);
  guint16 port = qp_transport_get_address (qp_admission_get_transport (admission)).port;
  g_autoptr (TestLan) guest = qp_test_call (port, NULL);
  g_autoptr (GFile) seat = NULL;
  g_autofree char *members = NULL;

  wait_until (qp_admission_get_request (admission) != NULL);
  g_assert_null (qp_admission_get_player (admission));
  qp_admission_answer (admission, TRUE);
  assert_contains (members = qp_admission_write_members (admission), "name=Guest");

  /* The guest has seen no game yet, and still the seat is its own. */
  seat = qp_test_lan_kill (&guest);
  wait_until (qp_admission_get_player (admission)->link == NULL);
  qp_admission_stop (admission);
  guest = qp_test_lan_restart (seat);
  wait_until (qp_admission_get_player (admission)->link != NULL);
  g_assert_cmpstr (events->str, ==, "asked changed lost changed ");
  assert_text (qp_admission_write_members (admission), members);
  qp_admission_free (admission);
}

static void
test_watchers (void)
{
  g_autoptr (TestLan) host = qp_test_host (qp_test_lan_game ("go", "", "none"), NULL);
  g_autoptr (GPtrArray) watchers =
    g_ptr_array_new_with_free_func ((GDestroyNotify) qp_test_lan_end);
  const QpLanConfig config = { .watching = TRUE };
  g_autoptr (TestLan) late = NULL;

  while (watchers->len < 16)
    g_ptr_array_add (watchers, qp_test_join (host, &config));
  late = qp_test_call (qp_lan_get_port (host), &config);
  qp_test_lan_expect (late, QP_LAN_ERROR_BUSY, "nobody just now");

  g_ptr_array_remove_index (watchers, 3);
  wait_until (qp_lan_get_game (host)->n_watchers == 15);
  g_ptr_array_add (watchers, qp_test_join (host, &config));
  g_assert_cmpint (qp_lan_get_game (host)->n_watchers, ==, 16);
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
  g_autoptr (GFile) host_seat = NULL;
  g_autoptr (GFile) guest_seat = NULL;

  qp_test_lan_play (host, guest, "D4");
  host_seat = qp_test_lan_kill (&host);
  host = qp_test_host (qp_test_lan_game ("go", "", "none"), &config);
  qp_test_lan_expect (guest, QP_LAN_ERROR_UNKNOWN, "no longer");
  assert_text (qp_test_moves (qp_test_lan_record (guest)), "D4");
  g_assert_null (qp_lan_get_game (host)->names[QP_SIDE_SECOND]);

  /* That has cost the guest nothing, should its own host come back. */
  g_clear_pointer (&host, qp_test_lan_end);
  guest_seat = qp_test_lan_kill (&guest);
  host = qp_test_lan_restart (host_seat);
  guest = qp_test_lan_restart (guest_seat);
  qp_test_lan_play (host, guest, "Q16");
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
  g_test_add_func ("/admission/the-host-decides", test_host_decides);
  g_test_add_func ("/admission/a-code-cannot-be-guessed-at-speed", test_code);
  g_test_add_func ("/admission/a-guest-with-a-code-takes-no-host-without", test_needless_code);
  g_test_add_func ("/admission/with-no-host", test_alone);
  g_test_add_func ("/admission/sixteen-watch", test_watchers);
  g_test_add_func ("/admission/a-port-in-use", test_port_in_use);
  g_test_add_func ("/admission/no-answer", test_no_answer);
  g_test_add_func ("/admission/a-host-with-another-game", test_other_game);
  g_test_add_func ("/admission/addresses", test_addresses);
  return qp_test_run ();
}
