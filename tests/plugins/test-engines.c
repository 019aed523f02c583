/* Searches here are limited by nodes, so that they give the same answer on any machine. */
#include "qp-computer.h"
#include "qp-test.h"

static const char *const small_games[][2] = {
  { "xiangqi", "" }, { "go", "size=5" }, { "gomoku", "size=9;rules=renju" }, { "reversi", "size=6" }
};

static QpReport
search (const QpRecord *record, int level, guint64 nodes, guint64 seed)
{
  g_autoptr (QpComputer) computer = qp_computer_new (
    qp_record_get_game (record), &(QpLimits){ .level = level, .nodes = nodes, .seed = seed });
  g_autoptr (GError) error = NULL;
  QpReport report;

  qp_computer_search (computer, qp_record_get_position (record), NULL, NULL, NULL, &report, &error);
  g_assert_no_error (error);
  return report;
}

static void
assert_best (const QpRecord *record, guint64 nodes, const char *move, int mate)
{
  QpCandidate best = search (record, QP_MAX_LEVEL, nodes, 1).candidates[0];

  if (move != NULL)
    assert_text (qp_record_get_game (record)->notation->format_move (
                   qp_record_get_position (record), best.line[0]),
                 move);
  g_assert_cmpint (best.mate, ==, mate);
}

static void
test_xiangqi_mates (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("xiangqi", "fen=4k4/9/9/9/9/9/9/9/RR7/3K5 w", "");

  assert_best (record, 100000, NULL, 2);
  qp_test_play (record, "a1a8");
  assert_best (record, 100000, "e9f9", -1);
}

/* The soldier is guarded by a horse, and only a search that follows the exchange sees it. */
static void
test_xiangqi_quiescence (void)
{
  g_autoptr (QpRecord) record =
    qp_test_start ("xiangqi", "fen=3k5/9/2n6/9/1p7/9/9/9/1R7/4K4 w", "");
  g_autoptr (QpRecord) hanging =
    qp_test_start ("xiangqi", "fen=3ak4/4a4/9/9/1r7/9/9/9/1R7/3K5 w", "");

  for (guint64 seed = 1; seed <= 10; seed++)
    g_assert_cmpuint (search (record, 5, 50000, seed).candidates[0].line[0], !=,
                      qp_test_move (record, "b1b5"));
  g_assert_cmpuint (search (hanging, 5, 50000, 1).candidates[0].line[0], ==,
                    qp_test_move (hanging, "b1b5"));
}

/* Red, far behind, has checked twice round. The same again would lose on the spot. */
static void
test_xiangqi_avoids_perpetual (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("xiangqi", "fen=1R1k5/9/9/9/9/7nc/7nc/9/9/5K3 b",
                                               "d9d8 b9b8 d8d9 b8b9 d9d8 b9b8 d8d9");

  g_assert_cmpuint (search (record, 8, 50000, 1).candidates[0].line[0], !=,
                    qp_test_move (record, "b8b9"));
}

/* Red is a chariot down, and can harry the cannon for ever but for the rules. */
static void
test_xiangqi_avoids_chase (void)
{
  g_autoptr (QpRecord) record =
    qp_test_start ("xiangqi", "fen=3akab2/9/4b4/c8/9/9/9/1R7/4A2nn/3AK4 b",
                   "a6b6 b2a2 b6c6 a2c2 c6b6 c2b2 b6c6 b2c2 c6b6 c2b2 b6c6");

  g_assert_cmpuint (search (record, 10, 30000, 1).candidates[0].line[0], !=,
                    qp_test_move (record, "b2c2"));
}

static void
test_xiangqi_book (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("xiangqi", "", "");
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  int n_named = 0;

  for (guint64 seed = 1; seed <= 30; seed++)
    {
      g_autoptr (QpComputer) computer = qp_computer_new (
        qp_record_get_game (record), &(QpLimits){ .level = 1, .seed = seed, .book = TRUE });
      g_auto (QpOwnedPosition) held =
        qp_owned_position_copy (qp_record_get_game (record), qp_record_get_position (record));
      QpReport report;

      g_assert_true (qp_computer_search (computer, held.position, NULL, NULL, NULL, &report, NULL));
      g_assert_true (qp_game_play (held.game, held.position, report.candidates[0].line[0], NULL));
      g_hash_table_add (seen, GUINT_TO_POINTER (report.candidates[0].line[0]));
      n_named += qp_game_get_opening (held.game, held.position) != NULL;
    }
  g_assert_cmpuint (g_hash_table_size (seen), >=, 3);
  g_assert_cmpint (n_named, >=, 28);
}

static void
test_xiangqi_threads_and_lines (void)
{
  g_autoptr (QpRecord) record =
    qp_test_start ("xiangqi", "fen=3ak4/4a4/9/9/1r7/9/9/9/1R7/3K5 w", "");
  g_autoptr (QpComputer) computer = qp_computer_new (
    qp_record_get_game (record),
    &(QpLimits){
      .level = 10, .time_ms = 600000, .depth = 9, .threads = 3, .lines = 3, .memory_mb = 1 });
  QpReport report;

  g_assert_true (qp_computer_search (computer, qp_record_get_position (record), NULL, NULL, NULL,
                                     &report, NULL));
  g_assert_cmpint (report.depth, ==, 9);
  g_assert_cmpint (report.n_candidates, ==, 3);
  g_assert_cmpuint (report.candidates[0].line[0], ==, qp_test_move (record, "b1b5"));
  g_assert_cmpuint (report.candidates[1].line[0], !=, report.candidates[2].line[0]);
  g_assert_cmpfloat (report.candidates[0].winrate, >, report.candidates[1].winrate);
  g_assert_cmpfloat (report.candidates[1].winrate, >=, report.candidates[2].winrate);
}

static void
test_gomoku_tactics (void)
{
  g_autoptr (QpRecord) four = qp_test_start ("gomoku", "", "h8 g8 i8 a1 j8 c1 k8");
  g_autoptr (QpRecord) vcf =
    qp_test_import ("(;GM[4]AB[ec][fc][gc][id][ie][if][fh][gg]AW[dc][ih][aa][ao][oa][oo])");

  g_assert_cmpuint (search (four, 1, 1000, 1).candidates[0].line[0], ==, qp_test_move (four, "l8"));
  g_assert_cmpint (search (vcf, 10, 200000, 1).candidates[0].mate, >, 0);
}

/* White's four can be blocked only where Black would make two threes. */
static void
test_gomoku_uses_fouls (void)
{
  g_autoptr (QpRecord) record =
    qp_test_import ("(;GM[4]RU[renju]AB[ih][jh][hi][hj][cc]AW[dd][ee][ff]PL[W])");

  assert_best (record, 100000, "g9", 2);
}

/* Black's only move blocks a four, and wins in the end. */
static void
test_gomoku_threads_and_a_forced_move (void)
{
  g_autoptr (QpRecord) record =
    qp_test_import ("(;GM[4]AB[aa][hh][ih][jf][jg][dk][ek][fl][fm]AW[ba][ca][da][ea][oo][om])");
  g_autoptr (QpComputer) computer =
    qp_computer_new (qp_record_get_game (record),
                     &(QpLimits){ .level = 10, .time_ms = 600000, .threads = 3, .memory_mb = 1 });
  QpReport report;

  g_assert_true (qp_computer_search (computer, qp_record_get_position (record), NULL, NULL, NULL,
                                     &report, NULL));
  g_assert_cmpuint (report.candidates[0].line[0], ==, qp_test_move (record, "f15"));
  g_assert_cmpint (report.candidates[0].mate, >, 0);
}

/* White must block a four, and the game is open. */
static void
test_gomoku_scores_a_forced_move (void)
{
  g_autoptr (QpRecord) record =
    qp_test_import ("(;GM[4]AB[aa][ba][ca][da][hh]AW[hi][ii][oo][om]PL[W])");
  g_autoptr (QpComputer) computer =
    qp_computer_new (qp_record_get_game (record), &(QpLimits){ .level = 10, .nodes = 400000 });
  QpReport report;

  g_assert_true (qp_computer_search (computer, qp_record_get_position (record), NULL, NULL, NULL,
                                     &report, NULL));
  g_assert_cmpuint (report.candidates[0].line[0], ==, qp_test_move (record, "e15"));
  g_assert_cmpuint (report.nodes, >=, 50000);
  g_assert_cmpuint (report.nodes, <, 200000);
}

static void
test_gomoku_first_reply (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("gomoku", "", "h8");

  for (int level = 1; level <= QP_MAX_LEVEL; level++)
    {
      QpPoint point =
        qp_move_to (search (record, level, 3000, (guint64) level).candidates[0].line[0]);

      g_assert_cmpint (MAX (ABS (point % 15 - 7), ABS (point / 15 - 7)), ==, 1);
    }
}

static void
test_gomoku_level_one_overlooks (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("gomoku", "", "h8 c3 i8 c4 j8");
  int blocks[2] = { 0 };

  for (guint64 seed = 1; seed <= 40; seed++)
    for (int i = 0; i < 2; i++)
      {
        QpMove move = search (record, i == 0 ? 1 : 6, 20000, seed).candidates[0].line[0];

        blocks[i] += move == qp_test_move (record, "g8") || move == qp_test_move (record, "k8");
      }
  g_assert_cmpint (blocks[0], >, 5);
  g_assert_cmpint (blocks[0], <, 35);
  g_assert_cmpint (blocks[1], ==, 40);
}

/* Both big chains are in atari at D4: whoever plays there takes the other. */
static void
test_go_captures (void)
{
  g_autoptr (QpRecord) record =
    qp_test_import ("(;SZ[7]KM[0.5]AB[da:dc][fa:fd][ee]AW[ea:ed][ca:cd][ce])");

  assert_best (record, 200, "D4", 0);
}

static void
test_go_passes_when_settled (void)
{
  g_autoptr (QpRecord) settled =
    qp_test_import ("(;SZ[7]AB[ba:bg][ca:cg][ab][ad][af]AW[da:dg][ea:eg][fa:fg][gb][gd][gf])");
  g_autoptr (QpRecord) open = qp_test_start ("go", "size=9", "E5 C3 pass");

  assert_best (settled, 200, "pass", 0);
  g_assert_cmpuint (search (open, 5, 500, 1).candidates[0].line[0], !=, QP_MOVE_PASS);
}

/* Dead stones in each territory, and nothing neutral: any stone would cost a point. */
static void
test_go_does_not_fill_in (void)
{
  g_autoptr (QpRecord) record = qp_test_import (
    "(;SZ[9]RU[Japanese]KM[0.5]AB[ea:ei][cc][cg][ie]AW[fa:fi][hb][hh][gd][gf][ae])");

  for (int level = 1; level <= QP_MAX_LEVEL; level += 3)
    g_assert_cmpuint (search (record, level, 150, 1).candidates[0].line[0], ==, QP_MOVE_PASS);
}

/* White has three columns of nine, so the komi alone says how the game stands. */
static QpReport
ask_white_three_times (int komi, gboolean hopeless)
{
  g_autofree char *sgf =
    g_strdup_printf ("(;SZ[9]KM[%d.5]PL[W]AB[ea:eh][fa:fh][bb][bd][bf][bh][cc][cg][db][dd][df][dh]"
                     "AW[ga:gg][hb][hd][hf][ib][id])",
                     komi);
  g_autoptr (QpRecord) record = qp_test_import (sgf);
  g_autoptr (QpComputer) computer = qp_computer_new (
    qp_record_get_game (record),
    &(QpLimits){ .level = 10, .time_ms = 600000, .nodes = 150, .threads = 3, .seed = 1 });
  QpReport report;

  for (int turn = 1; turn <= 3; turn++)
    {
      g_assert_true (qp_computer_search (computer, qp_record_get_position (record), NULL, NULL,
                                         NULL, &report, NULL));
      g_assert_cmpint (report.candidates[0].resigns, ==, hopeless && turn == 3);
    }
  return report;
}

static void
test_go_resigns_and_sees_territory (void)
{
  QpReport report = ask_white_three_times (-12, TRUE);

  g_assert_true (report.has_territory);
  g_assert_true (report.territory[2 * 9] > 60);
  g_assert_cmpfloat (report.candidates[0].lead, <, -18);
  ask_white_three_times (24, FALSE);
}

static void
test_whole_games (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (small_games); i++)
    {
      g_autoptr (QpRecord) record = qp_test_start (small_games[i][0], small_games[i][1], "");

      for (int ply = 0; qp_test_outcome (record).phase == QP_PHASE_PLAYING; ply++)
        {
          g_assert_cmpint (ply, <, 2000);
          g_assert_true (qp_record_play (
            record,
            search (record, 1 + ply % QP_MAX_LEVEL, 400, (guint64) ply + 1).candidates[0].line[0],
            NULL));
        }
    }
}

static void
test_seeds (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (small_games); i++)
    {
      g_autoptr (QpRecord) record = qp_test_start (small_games[i][0], small_games[i][1], "");
      gboolean varies = FALSE;

      qp_test_play_randomly (record, &(QpRandom){ 3 });
      for (guint64 seed = 1; seed <= 12; seed++)
        {
          QpMove move = search (record, 2, 300, seed).candidates[0].line[0];

          g_assert_cmpuint (move, ==, search (record, 2, 300, seed).candidates[0].line[0]);
          varies |= move != search (record, 2, 300, 1).candidates[0].line[0];
        }
      g_assert_true (varies);
    }
}

typedef struct
{
  int n_reports;
  GAsyncResult *result;
} Question;

static void
on_progress (const QpReport *report, gpointer question)
{
  ((Question *) question)->n_reports++;
}

static void
on_answered (GObject *player, GAsyncResult *result, gpointer question)
{
  ((Question *) question)->result = g_object_ref (result);
}

/* Left alone, each of these searches would take an hour. The second starts as the first unwinds. */
static void
test_cancel (void)
{
  for (const char *const *id = (const char *[]){ "xiangqi", "go", "gomoku", NULL }; *id != NULL;
       id++)
    {
      const QpGame *game = qp_test_game (*id);
      g_autoptr (QpRecord) record = qp_test_start (*id, "", game->identity->sample);
      g_autoptr (QpPlayer) player = qp_computer_new_analyst (game);
      Question questions[2] = { { 0 } };

      for (int i = 0; i < 2; i++)
        {
          g_autoptr (GCancellable) cancellable = g_cancellable_new ();

          qp_player_think_async (player,
                                 qp_player_prepare (player, record, qp_record_get_cursor (record)),
                                 &(QpLimits){ QP_MAX_LEVEL, 3600000 }, cancellable, on_progress,
                                 on_answered, &questions[i]);
          wait_until (questions[i].n_reports > 0);
          g_cancellable_cancel (cancellable);
        }

      for (int i = 0; i < 2; i++)
        {
          g_autoptr (GError) error = NULL;

          wait_until (questions[i].result != NULL);
          g_assert_null (qp_player_think_finish (questions[i].result, &error));
          g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
          g_object_unref (questions[i].result);
        }
    }
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/engines/xiangqi/counts-mates", test_xiangqi_mates);
  g_test_add_func ("/engines/xiangqi/follows-exchanges", test_xiangqi_quiescence);
  g_test_add_func ("/engines/xiangqi/avoids-perpetual-check", test_xiangqi_avoids_perpetual);
  g_test_add_func ("/engines/xiangqi/avoids-perpetual-chase", test_xiangqi_avoids_chase);
  g_test_add_func ("/engines/xiangqi/the-book-varies", test_xiangqi_book);
  g_test_add_func ("/engines/xiangqi/threads-and-several-lines", test_xiangqi_threads_and_lines);
  g_test_add_func ("/engines/gomoku/blocks-fours-and-finds-vcf", test_gomoku_tactics);
  g_test_add_func ("/engines/gomoku/wins-by-a-forbidden-point", test_gomoku_uses_fouls);
  g_test_add_func ("/engines/gomoku/threads-prove-a-win-after-a-forced-move",
                   test_gomoku_threads_and_a_forced_move);
  g_test_add_func ("/engines/gomoku/scores-a-forced-move", test_gomoku_scores_a_forced_move);
  g_test_add_func ("/engines/gomoku/answers-next-to-the-first-stone", test_gomoku_first_reply);
  g_test_add_func ("/engines/gomoku/level-one-overlooks-threes", test_gomoku_level_one_overlooks);
  g_test_add_func ("/engines/go/wins-a-capturing-race", test_go_captures);
  g_test_add_func ("/engines/go/passes-only-when-settled", test_go_passes_when_settled);
  g_test_add_func ("/engines/go/does-not-fill-its-territory", test_go_does_not_fill_in);
  g_test_add_func ("/engines/go/resigns-and-sees-territory", test_go_resigns_and_sees_territory);
  g_test_add_func ("/engines/every-level-finishes-a-legal-game", test_whole_games);
  g_test_add_func ("/engines/a-seed-repeats-and-seeds-differ", test_seeds);
  g_test_add_func ("/engines/report-progress-and-stop-when-cancelled", test_cancel);
  return qp_test_run ();
}
