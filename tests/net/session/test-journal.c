/* A seat's file, with no session. */
#include "qp-saved-seat.h"
#include "qp-test-lan.h"

#include <glib/gstdio.h>

static void
count_failure (gpointer count, const GError *error)
{
  *(int *) count += error != NULL;
}

static QpJournal *
open_journal (GFile *file, int *n_failures)
{
  QpJournal *journal =
    qp_journal_new (file, qp_seat_create_header (&(QpLanConfig){ "A", .port = 1 }, "there:2"),
                    count_failure, n_failures);

  qp_journal_start_over (journal, "first");
  return journal;
}

static void
play (QpJournal *journal, QpLanGame *game, const GPtrArray *chat)
{
  QpPly ply = { qp_move_place ((QpPoint) game->plies->len), .stamp = ++game->revision };

  g_assert_true (qp_lan_game_play (game, ply, NULL));
  qp_journal_write (journal, game, chat, NULL);
}

static void
assert_holds (GFile *file, guint n_plies, const char *token)
{
  g_autoptr (QpSavedSeat) seat = (qp_lan_drain (), qp_saved_seat_read (file, NULL));

  g_assert_cmpuint (seat->game->plies->len, ==, n_plies);
  g_assert_cmpstr (qp_message_get (seat->header, "token"), ==, token);
}

static void
test_writes (void)
{
  g_autoptr (GFile) file = qp_seat_get_file (NULL);
  g_autoptr (QpLanGame) game = qp_test_lan_game ("go", "", "none");
  g_autoptr (GPtrArray) chat = qp_chat_new ();
  int n_failures = 0;
  QpJournal *journal = open_journal (file, &n_failures);

  for (int i = 0; i < 3; i++)
    play (journal, game, chat);
  g_assert_true (qp_journal_is_busy (journal));
  assert_holds (file, 3, "first");
  g_assert_false (qp_journal_is_busy (journal));

  play (journal, game, chat);
  qp_journal_start_over (journal, "second");
  play (journal, game, chat);
  play (journal, game, chat);
  qp_journal_free (journal);
  assert_holds (file, 6, "second");
  g_assert_cmpint (n_failures, ==, 0);
}

static void
test_failure (void)
{
  g_autofree char *path = qp_test_path ("a.seat");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (QpLanGame) game = qp_test_lan_game ("go", "", "none");
  g_autoptr (GPtrArray) chat = qp_chat_new ();
  int n_failures = 0;
  QpJournal *journal = open_journal (file, &n_failures);

  g_assert_true (g_file_make_directory (file, NULL, NULL));
  for (int i = 0; i < 4; i++)
    {
      play (journal, game, chat);
      if (i % 2)
        qp_lan_drain ();
    }
  g_assert_cmpint (n_failures, ==, 1);
  g_assert_true (g_file_delete (file, NULL, NULL));
  play (journal, game, chat);
  assert_holds (file, 5, "first");

  play (journal, game, chat);
  play (journal, game, chat);
  qp_journal_delete (journal);
  play (journal, game, chat);
  qp_journal_free (journal);
  qp_lan_drain ();
  g_assert_false (g_file_query_exists (file, NULL));
}

#ifdef G_OS_UNIX
/* Even one that an earlier version left open to all. */
static void
test_private (void)
{
  g_autoptr (GFile) file = qp_seat_get_file (NULL);
  g_autofree char *folder = g_path_get_dirname (g_file_peek_path (file));
  g_autoptr (QpLanGame) game = qp_test_lan_game ("go", "", "none");
  g_autoptr (GPtrArray) chat = qp_chat_new ();
  QpJournal *journal = open_journal (file, &(int){ 0 });
  GStatBuf status;

  for (int i = 0; i < 2; i++)
    {
      qp_journal_start_over (journal, "first");
      play (journal, game, chat);
      play (journal, game, chat);
      qp_lan_drain ();
      g_assert_cmpint (g_stat (g_file_peek_path (file), &status), ==, 0);
      g_assert_cmpint (status.st_mode & 0777, ==, 0600);
      g_assert_cmpint (g_stat (folder, &status), ==, 0);
      g_assert_cmpint (status.st_mode & 0777, ==, 0700);
      g_chmod (g_file_peek_path (file), 0644);
      g_chmod (folder, 0755);
    }
  qp_journal_free (journal);
}
#endif

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/journal/all-that-was-asked-is-written", test_writes);
  g_test_add_func ("/journal/a-failure-is-told-once-and-mended", test_failure);
#ifdef G_OS_UNIX
  g_test_add_func ("/journal/no-other-user-reads-it", test_private);
#endif
  return qp_test_run ();
}
