/* Whole games between a host and a guest in one process. */
#include "../transport/relay.h"
#include "qp-lan-text.h"
#include "qp-saved-seat.h"
#include "qp-test-lan.h"

static const char *
get_result (QpLan *lan)
{
  return qp_props_get (qp_record_get_root (qp_test_lan_record (lan)), "RE");
}

static void
assert_end (QpLan *host, QpLan *guest, const char *result)
{
  g_autofree char *sgf = NULL;

  wait_until (get_result (host) != NULL && get_result (guest) != NULL);
  g_assert_cmpstr (get_result (host), ==, result);
  sgf = qp_test_sgf (qp_test_lan_record (host));
  assert_text (qp_test_sgf (qp_test_lan_record (guest)), sgf);
}

static void
agree (QpLan *asker, QpLan *other, QpOfferKind kind)
{
  qp_lan_offer (asker, kind);
  wait_until (qp_lan_has_question (other));
  qp_lan_answer (other, TRUE);
  wait_until (!qp_lan_has_question (other) && !qp_lan_is_sending (asker)
              && !qp_lan_game_has_open_offer (qp_lan_get_game (asker)));
}

static void
test_game_and_rematch (void)
{
  g_autoptr (TestLan) host =
    qp_test_host (qp_test_lan_game ("gomoku", "rules=renju", "5m+3s"), NULL);
  g_autoptr (TestLan) guest = qp_test_join (host, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_false (qp_match_check_turn (qp_lan_get_match (guest), &error));
  assert_contains (error->message, "opponent’s turn");
  qp_test_lan_play (host, guest, "h8 a1 h9 a2 h10");
  agree (guest, host, QP_OFFER_UNDO);
  assert_text (qp_test_moves (qp_test_lan_record (guest)), "h8 a1 h9");
  qp_test_lan_play (host, guest, "b1 h10 c1 h11 d1 h12");
  assert_end (host, guest, "B+");
  g_assert_nonnull (
    qp_props_get (&qp_record_get_step (qp_test_lan_record (guest), 2)->node->props, "WL"));

  agree (host, guest, QP_OFFER_REMATCH);
  g_assert_cmpint (qp_lan_get_side (guest), ==, QP_SIDE_FIRST);
  g_assert_cmpstr (qp_record_get_player (qp_test_lan_record (host), QP_SIDE_FIRST), ==, "Guest");
  qp_test_lan_play (host, guest, "g7");
  agree (guest, host, QP_OFFER_DRAW);
  assert_end (host, guest, "0");
}

static void
test_count (void)
{
  g_autoptr (TestLan) host =
    qp_test_host (qp_test_lan_game ("go", "size=5;komi=0.5", "none"), NULL);
  g_autoptr (TestLan) guest = qp_test_join (host, NULL);
  const QpStatus *status = qp_match_get_status (qp_lan_get_match (guest));

  qp_test_lan_play (host, guest, "C3 A1 pass pass");
  qp_match_resume_play (qp_lan_get_match (guest));
  wait_until (status->phase == QP_PHASE_PLAYING);
  qp_test_lan_play (host, guest, "B2 pass pass");
  wait_until (status->score != NULL);

  for (int i = 0; i < 2 || !status->score->dead[20]; i++)
    {
      gboolean dead = status->score->dead[20];

      qp_match_toggle_dead (qp_lan_get_match (guest), 20);
      wait_until (status->score->dead[20] != dead);
    }
  qp_match_accept_count (qp_lan_get_match (host));
  g_assert_null (get_result (host));
  qp_match_accept_count (qp_lan_get_match (guest));
  assert_end (host, guest, "B+24.5");
}

static void
test_flags (void)
{
  for (int guest_moves = 0; guest_moves < 2; guest_moves++)
    {
      g_autoptr (TestLan) host = qp_test_host (qp_test_lan_game ("xiangqi", "", "1s/move"), NULL);
      g_autoptr (TestLan) guest = qp_test_join (host, NULL);

      qp_test_lan_play (host, guest, guest_moves ? "h2e2 h9g7" : "h2e2");
      assert_end (host, guest, guest_moves ? "B+T" : "W+T");
    }
}

static void
test_chat (void)
{
  g_autoptr (TestLan) host = qp_test_host (qp_test_lan_game ("go", "", "none"), NULL);
  g_autoptr (TestLan) guest = qp_test_join (host, NULL);
  g_autoptr (TestLan) watcher = NULL;
  g_autofree char *long_text = g_strnfill (QP_MAX_CHAT + 1, 'x');
  const QpProps *root = qp_record_get_root (qp_test_lan_record (host));

  g_assert_false (qp_lan_say (guest, long_text, NULL));
  qp_test_lan_play (host, guest, "D4");
  g_assert_true (qp_lan_say (guest, "好棋]\\ <b>\tמה", NULL));
  wait_until (qp_lan_get_chat (host)->len == 1);
  watcher = qp_test_join (host, &(QpLanConfig){ "Third", .watching = TRUE });
  g_assert_true (qp_lan_say (watcher, "hi", NULL));
  wait_until (qp_lan_get_chat (watcher)->len == 2);

  qp_lan_keep_chat (host, TRUE);
  agree (host, guest, QP_OFFER_UNDO);
  g_assert_cmpstr (qp_props_get (root, "C"), ==, "Guest: 好棋]\\ <b> מה\nThird: hi");
  qp_lan_keep_chat (host, FALSE);
  g_assert_null (qp_props_get (root, "C"));

  g_assert_false (qp_match_check_turn (qp_lan_get_match (watcher), NULL));
  qp_match_resign (qp_lan_get_match (watcher));
  qp_test_lan_play (host, guest, "Q16 Q4");
  qp_match_resign (qp_lan_get_match (guest));
  assert_end (host, watcher, "B+R");
}

static void
say_lines (QpLan *lan, int first, int count)
{
  for (int i = first; i < first + count; i++)
    {
      g_autofree char *text = g_strdup_printf ("line %d", i);

      g_assert_true (qp_lan_say (lan, text, NULL));
    }
}

static void
assert_lines (QpLan *lan, guint count)
{
  g_auto (GStrv) lines =
    g_strsplit (qp_props_get (qp_record_get_root (qp_test_lan_record (lan)), "C"), "\n", -1);

  g_assert_cmpuint (g_strv_length (lines), ==, count);
  for (guint i = 0; i < count; i++)
    assert_text (g_strdup_printf ("Host: line %u", i), lines[i]);
}

/* Whether it was kept from the start or not, and whoever was away for it. */
static void
test_long_chat (void)
{
  g_autoptr (TestLan) host = qp_test_host (qp_test_lan_game ("gomoku", "", "none"), NULL);
  g_autoptr (TestLan) guest = qp_test_join (host, NULL);
  g_autoptr (GFile) seat = NULL;

  say_lines (host, 0, 500);
  wait_until (qp_lan_get_chat (guest)->len == 500);
  seat = qp_test_lan_kill (&guest);
  say_lines (host, 500, 500);
  guest = qp_test_lan_restart (seat);
  qp_lan_keep_chat (guest, TRUE);
  wait_until (qp_lan_get_chat (guest)->len == 1000);

  say_lines (host, 1000, 1500);
  wait_until (qp_lan_get_chat (guest)->len > 1000);
  qp_match_resign (qp_lan_get_match (host));
  wait_until (get_result (guest) != NULL);
  assert_lines (guest, 2500);
  qp_lan_keep_chat (host, TRUE);
  assert_lines (host, 2500);
  qp_lan_keep_chat (host, FALSE);
  g_assert_null (qp_props_get (qp_record_get_root (qp_test_lan_record (host)), "C"));
}

static void
test_full_chat (void)
{
  g_autoptr (TestLan) host = qp_test_host (qp_test_lan_game ("gomoku", "size=5", "none"), NULL);
  g_autoptr (GError) error = NULL;
  GPtrArray *chat = qp_lan_get_chat (host);

  for (int i = 1; i <= QP_MAX_CHAT_LINES; i++)
    g_assert_nonnull (qp_chat_add (chat, &(QpChatLine){ i, 1, .name = "A", .text = "b" }));
  g_assert_false (qp_lan_say (host, "more", &error));
  assert_contains (error->message, "20000 messages at most");
  g_assert_nonnull (
    qp_chat_add (chat, &(QpChatLine){ QP_MAX_CHAT_LINES + 1, 2, .name = "A", .text = "b" }));
  g_assert_cmpuint (chat->len, ==, 201);
}

static void
test_lost_datagram (void)
{
  g_autoptr (TestLan) host = qp_test_host (qp_test_lan_game ("go", "", "none"), NULL);
  RelayCounts counts = { 0 };
  Relay *relay = relay_new (qp_lan_get_port (host), 0, &counts);
  g_autoptr (TestLan) guest = qp_test_call (relay_get_port (relay), NULL);
  g_autoptr (GString) line = g_string_new (NULL);

  for (int i = 0; i < 400; i++)
    g_string_append (line, "棋");
  wait_until (qp_lan_get_phase (guest) == QP_LAN_OPEN);
  relay_lose_next (relay, 1000);
  for (int i = 0; i < 9; i++)
    g_assert_true (qp_lan_say (guest, line->str, NULL));
  wait_until (qp_lan_get_chat (guest)->len == 9 || qp_lan_get_phase (guest) != QP_LAN_OPEN);
  g_assert_cmpint (qp_lan_get_phase (guest), ==, QP_LAN_OPEN);
  g_assert_cmpint (counts.dropped, ==, 1);
  relay_free (relay);
}

static gboolean
contains (const GString *bytes, const char *text)
{
  for (gsize i = 0; i + strlen (text) <= bytes->len; i++)
    if (memcmp (bytes->str + i, text, strlen (text)) == 0)
      return TRUE;
  return FALSE;
}

static void
test_listener (void)
{
  static const char *const secrets[] = { "Hostess", "Visitor", "open sesame", "xiangqi",
                                         "=h2e2",   "=h9g7",   "好棋",        "state" };
  g_autoptr (TestLan) host =
    qp_test_host (qp_test_lan_game ("xiangqi", "", "none"),
                  &(QpLanConfig){ "Hostess", .code = "open sesame", .open = TRUE });
  Relay *relay = relay_new (qp_lan_get_port (host), 0, &(RelayCounts){ 0 });
  g_autoptr (TestLan) guest =
    qp_test_call (relay_get_port (relay), &(QpLanConfig){ "Visitor", .code = "open sesame" });
  g_autoptr (GFile) file = NULL;
  g_autoptr (QpSavedSeat) seat = NULL;

  wait_until (qp_lan_get_phase (guest) == QP_LAN_OPEN);
  qp_test_lan_play (host, guest, "h2e2");
  file = qp_test_lan_kill (&guest);
  seat = qp_saved_seat_read (file, NULL);
  guest = qp_test_lan_restart (file);
  qp_lan_say (guest, "好棋", NULL);
  qp_test_lan_play (host, guest, "h9g7");

  g_assert_true (contains (relay_get_recording (relay), "\tknown=1"));
  g_assert_false (contains (relay_get_recording (relay), qp_message_get (seat->header, "token")));
  for (guint i = 0; i < G_N_ELEMENTS (secrets); i++)
    g_assert_false (contains (relay_get_recording (relay), secrets[i]));
  relay_free (relay);
}

static void
test_leaving (void)
{
  for (int host_leaves = 0; host_leaves < 2; host_leaves++)
    {
      g_autoptr (TestLan) host = qp_test_host (qp_test_lan_game ("reversi", "", "none"), NULL);
      g_autoptr (TestLan) guest = qp_test_join (host, NULL);
      g_autoptr (GFile) seat = NULL;

      qp_test_lan_play (host, guest, "e3");
      qp_lan_leave (host_leaves ? host : guest);
      wait_until (qp_lan_get_phase (host) == QP_LAN_CLOSED
                  && qp_lan_get_phase (guest) == QP_LAN_CLOSED);
      assert_end (host, guest, host_leaves ? "W+F" : "B+F");
      assert_text (qp_lan_describe (host), host_leaves ? "You have left" : "Guest has left");
      assert_text (qp_lan_describe (guest), host_leaves ? "Host has left" : "You have left");
      seat = qp_test_lan_kill (host_leaves ? &guest : &host);
      g_assert_false (g_file_query_exists (seat, NULL));
    }
}

static void
test_restarts (void)
{
  g_autoptr (TestLan) host = qp_test_host (qp_test_lan_game ("xiangqi", "", "10m"), NULL);
  g_autoptr (TestLan) guest = qp_test_join (host, NULL);
  g_autoptr (TestLan) thief = NULL;
  g_autoptr (GFile) host_seat = NULL;
  g_autoptr (GFile) guest_seat = NULL;
  QpClockFace face;

  qp_test_lan_play (host, guest, "h2e2");
  host_seat = qp_test_lan_kill (&host);

  /* What the guest does meanwhile arrives once, and in order. */
  g_assert_true (qp_match_play (qp_lan_get_match (guest),
                                qp_test_move (qp_test_lan_record (guest), "h9g7"), NULL));
  assert_text (qp_test_moves (qp_test_lan_record (guest)), "h2e2 h9g7");
  qp_lan_say (guest, "there?", NULL);
  wait_until (qp_lan_get_phase (guest) == QP_LAN_CALLING);
  host = qp_test_lan_restart (host_seat);
  wait_until (qp_lan_get_chat (guest)->len == 1);
  qp_test_lan_play (host, guest, "h0g2");

  guest_seat = qp_test_lan_kill (&guest);
  wait_until (qp_lan_get_game (host)->away);
  g_assert_true (qp_match_read_clock (qp_lan_get_match (host), QP_SIDE_SECOND, &face)
                 && !face.running);
  thief = qp_test_call (qp_lan_get_port (host), NULL);
  qp_test_lan_expect (thief, QP_LAN_ERROR_TAKEN, "two players");

  guest = qp_test_lan_restart (guest_seat);
  assert_text (qp_test_moves (qp_test_lan_record (guest)), "h2e2 h9g7 h0g2");
  qp_test_lan_play (host, guest, "i9h9");
  g_assert_cmpuint (qp_lan_get_chat (host)->len, ==, 1);
  qp_match_resign (qp_lan_get_match (guest));
  assert_end (host, guest, "W+R");
}

static QpSavedSeat *
read_stored (const char *role, int version)
{
  g_autofree char *name = g_strdup_printf ("%s-%d.seat", role, version);
  g_autoptr (GFile) file = g_file_new_build_filename (g_getenv ("QP_TEST_STORED"), name, NULL);

  return qp_saved_seat_read (file, NULL);
}

/* The first value of a key counts, and the stored ports may be in use. */
static void
move_seat (QpSavedSeat *seat, guint16 host_port)
{
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text, "seat\tport=0\taddress=" LOOPBACK ":%u\t", host_port);
  qp_message_append_to (seat->header, text);
  qp_message_free (seat->header);
  seat->header = qp_message_parse (text->str, text->len);
}

static void
test_stored_seats_resume (void)
{
  for (int version = 1; version <= 2; version++)
    {
      g_autoptr (QpSavedSeat) host_seat = read_stored ("host", version);
      g_autoptr (QpSavedSeat) guest_seat = read_stored ("guest", version);
      g_autoptr (TestLan) host = NULL;
      g_autoptr (TestLan) guest = NULL;

      move_seat (host_seat, 1);
      host = qp_saved_seat_resume (host_seat, LOOPBACK, NULL);
      move_seat (guest_seat, qp_lan_get_port (host));
      guest = qp_saved_seat_resume (guest_seat, LOOPBACK, NULL);
      qp_test_lan_play (host, guest, "G3");
      assert_text (qp_test_moves (qp_test_lan_record (host)), "E5 C3 G7 G3");
    }
}

static void
test_stored_seats (void)
{
  for (int i = 0; i < 4; i++)
    {
      gboolean is_host = i % 2;
      g_autoptr (QpSavedSeat) seat = read_stored (is_host ? "host" : "guest", 1 + i / 2);
      g_autofree char *clock = qp_time_control_format (&seat->game->control);

      g_assert_cmpint (qp_saved_seat_is_host (seat), ==, is_host);
      g_assert_cmpstr (clock, ==, "10m+3x30s");
      g_assert_cmpuint (seat->game->plies->len, ==, 3);
      g_assert_cmpstr (seat->game->names[1], ==, "客");
      g_assert_cmpstr (((QpChatLine *) seat->chat->pdata[0])->text, ==, "你好");
      g_assert_cmpuint (g_hash_table_size (seat->members), ==, is_host);
    }
}

/* Wherever a kill cuts the file, it gives an earlier state or an error. */
static void
test_torn_seat (void)
{
  g_autofree char *stored = g_build_filename (g_getenv ("QP_TEST_STORED"), "host-1.seat", NULL);
  g_autofree char *text = qp_test_read (stored);
  g_autofree char *path = qp_test_path ("torn.seat");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  guint reached = 0;

  for (gsize length = 0; length <= strlen (text); length += 7)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (QpSavedSeat) seat = NULL;

      g_assert_true (g_file_set_contents_full (path, text, (gssize) length,
                                               G_FILE_SET_CONTENTS_NONE, 0600, NULL));
      seat = qp_saved_seat_read (file, &error);
      g_assert_true (seat != NULL ? seat->game->plies->len >= reached
                                  : error != NULL && reached == 0);
      reached = seat != NULL ? seat->game->plies->len : 0;
    }
  g_assert_cmpuint (reached, >=, 2);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/lan/undo-a-win-a-rematch-and-a-draw", test_game_and_rematch);
  g_test_add_func ("/lan/both-agree-on-the-dead", test_count);
  g_test_add_func ("/lan/either-side-loses-on-time", test_flags);
  g_test_add_func ("/lan/chat-and-a-watcher", test_chat);
  g_test_add_func ("/lan/all-of-a-long-chat-is-kept", test_long_chat);
  g_test_add_func ("/lan/a-full-chat-says-so", test_full_chat);
  g_test_add_func ("/lan/long-lines-behind-a-lost-datagram", test_lost_datagram);
  g_test_add_func ("/lan/a-listener-reads-nothing", test_listener);
  g_test_add_func ("/lan/leaving-forfeits", test_leaving);
  g_test_add_func ("/lan/either-side-restarts", test_restarts);
  g_test_add_func ("/lan/stored-seats-open", test_stored_seats);
  g_test_add_func ("/lan/stored-seats-resume", test_stored_seats_resume);
  g_test_add_func ("/lan/a-torn-seat-is-good-as-far-as-it-goes", test_torn_seat);
  return qp_test_run ();
}
