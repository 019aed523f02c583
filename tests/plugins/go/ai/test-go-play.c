/* How the Go engine behaves at the board. */
#include "qp-computer.h"
#include "qp-test.h"

static QpCandidate
choose (QpComputer *computer, const QpPosition *position)
{
  QpReport report;

  g_assert_true (qp_computer_search (computer, position, NULL, NULL, NULL, &report, NULL));
  return report.candidates[0];
}

static void
test_fights_a_large_handicap (void)
{
  for (int level = 1; level <= QP_MAX_LEVEL; level += 3)
    for (int handicap = 5; handicap <= 9; handicap += 4)
      {
        g_autofree char *options = g_strdup_printf ("size=9;handicap=%d", handicap);
        g_autoptr (QpRecord) record = qp_test_start ("go", options, "");
        const QpGame *game = qp_record_get_game (record);
        g_auto (QpOwnedPosition) now =
          qp_owned_position_copy (game, qp_record_get_position (record));
        g_autoptr (QpComputer) computer =
          qp_computer_new (game, &(QpLimits){ .level = level, .nodes = 10, .seed = 1 });

        for (int ply = 0; ply < 7; ply++)
          {
            QpCandidate best = choose (computer, now.position);

            g_assert_true (ply % 2 == 1 || (best.line[0] != QP_MOVE_PASS && !best.resigns));
            g_assert_true (qp_game_play (game, now.position, best.line[0], NULL));
          }
      }
}

static void
test_beginners_levels_play_on (void)
{
  g_autoptr (QpRecord) record = qp_test_import ("(;SZ[9]KM[70]AB[ca:ci][da:di]AW[fa:fi][ga:gi])");

  for (int level = 3; level <= 7; level += 4)
    {
      g_autoptr (QpComputer) computer = qp_computer_new (
        qp_record_get_game (record), &(QpLimits){ .level = level, .nodes = 10, .seed = 1 });
      gboolean resigns = FALSE;

      for (int turn = 0; turn < 4; turn++)
        resigns |= choose (computer, qp_record_get_position (record)).resigns;
      g_assert_cmpint (resigns, ==, level == 7);
    }
}

/* GTP's clean-up asks so for dead stones to be taken. */
static void
test_plays_on_where_the_pass_is_banned (void)
{
  g_autoptr (QpRecord) record =
    qp_test_import ("(;SZ[7]AB[ca:cg][da:dg][bb][bd][bf]AW[ea:eg][fa:fg][gc][ge])");
  QpLimits limits = { .level = QP_MAX_LEVEL, .nodes = 10, .seed = 1 };
  g_autoptr (QpComputer) computer = NULL;

  limits.banned = (const QpMove[]){ QP_MOVE_PASS };
  limits.n_banned = 1;
  computer = qp_computer_new (qp_record_get_game (record), &limits);
  g_assert_cmpuint (choose (computer, qp_record_get_position (record)).line[0], !=, QP_MOVE_PASS);
}

/* The move is plain, as a large group is in atari. */
static void
test_uses_up_a_fixed_time (void)
{
  g_autoptr (QpRecord) record =
    qp_test_import ("(;SZ[9]AB[cc:gc][ce:ge][bd]AW[cd:gd][cb:gb][cf:gf]PL[B])");
  g_autoptr (QpComputer) computer = qp_computer_new (
    qp_record_get_game (record), &(QpLimits){ .level = QP_MAX_LEVEL, .time_ms = 200, .seed = 1 });
  QpReport report;

  g_assert_true (qp_computer_search (computer, qp_record_get_position (record), NULL, NULL, NULL,
                                     &report, NULL));
  g_assert_cmpfloat (report.spent, >=, 1);
}

/* A mean of certainties must not be rounded past them. */
static void
test_winrate_is_a_chance (void)
{
  g_autoptr (QpRecord) record = qp_test_import ("(;SZ[5]KM[0.5]AB[bb][bd][db][dd][cc]PL[W])");

  for (guint seed = 1; seed <= 30; seed++)
    {
      QpLimits limits = { .level = QP_MAX_LEVEL, .nodes = 60, .seed = seed, .lines = 5 };
      g_autoptr (QpComputer) computer = qp_computer_new (qp_record_get_game (record), &limits);
      QpReport report;

      g_assert_true (qp_computer_search (computer, qp_record_get_position (record), NULL, NULL,
                                         NULL, &report, NULL));
      for (int i = 0; i < report.n_candidates; i++)
        g_assert_cmpfloat (ABS (report.candidates[i].winrate - 0.5), <=, 0.5);
    }
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/go-play/fights-a-large-handicap", test_fights_a_large_handicap);
  g_test_add_func ("/go-play/beginners-levels-play-on", test_beginners_levels_play_on);
  g_test_add_func ("/go-play/plays-on-where-the-pass-is-banned",
                   test_plays_on_where_the_pass_is_banned);
  g_test_add_func ("/go-play/uses-up-a-fixed-time", test_uses_up_a_fixed_time);
  g_test_add_func ("/go-play/winrate-is-a-chance", test_winrate_is_a_chance);
  return qp_test_run ();
}
