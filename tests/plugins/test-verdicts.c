/* What xiangqi and gomoku say of a position, and of a mistake. */
#include "qp-computer.h"
#include "qp-test.h"

#define FORBIDDEN_AT_H8 "(;GM[4]RU[renju]AB[ih][jh][hi][hj][cc]AW[dd][ee][ff]PL[%s])"
#define CHAIN_OF_FOURS "(;GM[4]AB[ec][fc][gc][id][ie]AW[dc][aa][ao][oa][oo]PL[%s])"

static QpCandidate
search (const QpRecord *record, QpLimits limits)
{
  g_autoptr (QpComputer) computer = NULL;
  QpReport report;

  limits.level = QP_MAX_LEVEL;
  limits.nodes = MAX (limits.nodes, 40000);
  limits.memory_mb = 1;
  computer = qp_computer_new (qp_record_get_game (record), &limits);
  g_assert_true (qp_computer_search (computer, qp_record_get_position (record), NULL, NULL, NULL,
                                     &report, NULL));
  return report.candidates[0];
}

static QpCandidate
judge (const char *game, const char *options, const char *moves)
{
  g_autoptr (QpRecord) record = qp_test_start (game, options, moves);
  QpCandidate best = search (record, (QpLimits){ 0 });

  g_assert_true (best.has_score);
  g_assert_cmpfloat (best.winrate - best.draw / 2, >=, -1e-6);
  g_assert_cmpfloat (best.winrate + best.draw / 2, <=, 1 + 1e-6);
  return best;
}

static void
test_xiangqi_chances (void)
{
  QpCandidate start = judge ("xiangqi", "", "");
  QpCandidate level = judge ("xiangqi", "fen=2b1kab2/4a4/2n6/p8/9/9/P8/2N6/4A4/2B1KAB2 w", "");
  QpCandidate ahead =
    judge ("xiangqi", "fen=1nbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w", "");

  g_assert_cmpint (ABS (start.score), <, 80);
  g_assert_cmpfloat (start.draw, >, 0.15);
  g_assert_cmpfloat (level.draw, >, start.draw + 0.2);
  g_assert_cmpint (ahead.score, >, 600);
  g_assert_cmpint (ahead.score, <, 1400);
  g_assert_cmpfloat (ahead.winrate, >, 0.95);
}

/* Red is mated if it once fails to check, and the search alone sees no way to go on. */
static void
test_xiangqi_long_mate (void)
{
  g_autoptr (QpRecord) record =
    qp_test_import ("3ak4/N3a2P1/5C3/2N5n/7P1/1C2R2R1/4c4/1r7/r3p4/3K5 w");
  QpCandidate attack = search (record, (QpLimits){ .nodes = 120000 });
  QpCandidate other =
    search (record, (QpLimits){ .nodes = 120000, .banned = attack.line, .n_banned = 1 });

  g_assert_cmpint (attack.mate, >, 0);
  g_assert_cmpint (attack.length, ==, 2 * attack.mate - 1);
  g_assert_false (attack.exact);
  g_assert_cmpuint (other.line[0], !=, attack.line[0]);

  for (int i = 0; i < attack.length; i++)
    {
      g_assert_true (qp_record_play (record, attack.line[i], NULL));
      if (i == 0)
        g_assert_cmpint (search (record, (QpLimits){ .nodes = 120000 }).mate, <, 0);
    }
  g_assert_cmpint (
    qp_record_get_game (record)->rules->get_outcome (qp_record_get_position (record)).winner, ==,
    QP_SIDE_FIRST);
}

static void
test_gomoku_chances (void)
{
  g_assert_cmpfloat (judge ("gomoku", "", "h8 h9 c3").draw, <, 0.2);
  g_assert_cmpfloat (judge ("gomoku", "size=6", "c3 d4 c4 d3").draw, >, 0.6);
}

static void
test_gomoku_shortest (void)
{
  QpCandidate three = judge ("gomoku", "", "h8 a1 i8 o1 j8 a15");
  QpCandidate two_twos = judge ("gomoku", "", "h8 a1 i8 o1 j9 a15 j10 o15");
  QpCandidate lost = judge ("gomoku", "", "h8 a1 i8 o1 j9 a15 j10 o15 j8");
  QpCandidate far = judge ("gomoku", "", "h8 a1 i9 o1 i7 a15");

  g_assert_true (three.mate == 2 && three.exact);
  g_assert_true (two_twos.mate == 3 && two_twos.exact);
  g_assert_true (lost.mate == -2 && lost.exact);
  g_assert_true (far.mate >= 4 && (far.mate <= 5 || !far.exact));
}

/* The block of a four is all that the root would have had. */
static void
test_gomoku_banned (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("gomoku", "", "h8 g8 i8 a1 j8 c1 k8");
  QpMove block = qp_test_move (record, "l8");
  QpCandidate other = search (record, (QpLimits){ .banned = &block, .n_banned = 1 });

  g_assert_cmpuint (other.line[0], !=, block);
  g_assert_cmpint (other.mate, ==, -1);
}

static QpCandidate
read_line (const char *text, const char *moves, int mate)
{
  g_autoptr (QpRecord) record = qp_test_import (text);
  g_auto (GStrv) words = g_strsplit (moves, " ", -1);
  QpCandidate candidate = { .mate = mate };

  for (; words[candidate.length] != NULL; candidate.length++)
    {
      candidate.line[candidate.length] = qp_test_move (record, words[candidate.length]);
      qp_test_play (record, words[candidate.length]);
    }
  return candidate;
}

/* With a @mate above 0 the better move wins, and with one below, the played one loses. */
static char *
compare (const char *text, const char *played, const char *better, int mate)
{
  g_autoptr (QpRecord) record = qp_test_import (text);
  QpCandidate lines[] = { read_line (text, played, MIN (mate, 0)),
                          read_line (text, better, MAX (mate, 0)) };

  return qp_record_get_game (record)->study->compare (qp_record_get_position (record), &lines[0],
                                                      &lines[1]);
}

static void
test_xiangqi_reasons (void)
{
  const char *check = "3k5/9/9/9/9/r8/9/9/7N1/4K4 w";

  assert_text (compare ("3k5/9/9/9/r8/9/2P6/9/9/4K4 w", "c3c4 a5a4 e0e1 a4c4 e1e0", "e0e1", 0),
               "loses a soldier");
  assert_text (compare ("3k5/9/9/9/9/r8/1N7/9/6C2/4K4 w", "g1g3 a4a3", "e0e1", 0), NULL);
  assert_text (compare ("3k5/9/9/9/9/4r4/9/1N7/6C2/5K3 w", "g1h1 e4b4 h1h2 b4b2 f0f1", "f0f1", 0),
               "loses a horse");
  assert_text (compare ("3k5/9/9/9/9/4r4/9/1N7/6C2/5K3 w", "g1g2 e4e2 g2g5 e2b2 f0f1", "f0f1", 0),
               "loses a horse to a fork");
  assert_text (compare (check, "e0e1 a4a1 e1e0 a1h1 e0f0", "h1g3", 0),
               "loses a horse to a fork with check");
  assert_text (compare (check, "e0e1 a4a1 e1e0 a1h1 e0f0", "h1g3", 3), NULL);
  assert_text (compare ("3k5/9/9/9/9/r8/9/9/4K2N1/9 b", "d9d8", "a4a1 e1e0 a1h1 e0f0", 0),
               "misses winning a horse by a fork with check");
}

static double
discount (const char *text, const char *played, const char *better)
{
  g_autoptr (QpRecord) record = qp_test_import (text);
  QpCandidate lines[] = { read_line (text, played, 0), read_line (text, better, 0) };

  return qp_record_get_game (record)->study->get_discount (qp_record_get_position (record),
                                                           &lines[0], &lines[1]);
}

static void
test_xiangqi_discount (void)
{
  const char *horse = "3k5/9/9/9/9/4r4/9/1N7/6C2/5K3 w", *loses = "g1h1 e4b4 h1h2 b4b2 f0f1";

  g_assert_cmpfloat (discount (horse, "g1h1", "f0f1"), ==, 0.45);
  g_assert_cmpfloat (discount (horse, loses, "f0f1"), ==, 0);
  g_assert_cmpfloat (discount (horse, loses, "g1g2 e4e2 g2g5 e2b2 f0f1"), ==, 0.45);
  g_assert_cmpfloat (discount ("3k5/9/9/9/r8/9/2P6/9/9/4K4 w", "c3c4 a5a4 e0e1 a4c4 e1e0", "e0e1"),
                     ==, 0.45);
  g_assert_cmpfloat (discount ("3k5/9/9/9/9/r8/9/9/4K2N1/9 b", "d9d8", "a4a1 e1e0 a1h1 e0f0"), ==,
                     0);
}

static void
test_gomoku_reasons (void)
{
  g_autofree char *black_chain = g_strdup_printf (CHAIN_OF_FOURS, "B");
  g_autofree char *white_chain = g_strdup_printf (CHAIN_OF_FOURS, "W");
  g_autofree char *black_foul = g_strdup_printf (FORBIDDEN_AT_H8, "B");
  g_autofree char *white_foul = g_strdup_printf (FORBIDDEN_AT_H8, "W");
  g_autofree char *missed = compare (black_chain, "a5", "h13", 4);
  g_autofree char *allowed = compare (white_chain, "a5", "h13", -4);

  assert_contains (missed, "misses a winning chain of fours from ");
  assert_contains (allowed, "allows a winning chain of fours from ");
  assert_text (compare (white_foul, "a5", "g9", 2),
               "misses catching Black on the forbidden point H8");
  assert_text (compare (black_foul, "a5", "g9", -2),
               "lets White catch Black on the forbidden point H8");
  assert_text (compare ("(;GM[4]AB[hh][ih][jh][kh]AW[gh]PL[B])", "a5", "l8", 1),
               "misses five in a row at L8");
  assert_text (compare ("(;GM[4]AB[hh][ih][jh][kh]AW[gh]PL[W])", "a5", "l8", -1),
               "allows five in a row at L8");
  assert_text (compare ("(;GM[4]AB[hh][ih][jh]AW[fh]PL[W])", "a5", "k8", -2),
               "allows a four at K8 that cannot be stopped");
  assert_text (compare ("(;GM[4]AB[hh]AW[fh]PL[W])", "a5", "i9", 0), NULL);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/verdicts/xiangqi/three-chances-and-a-score", test_xiangqi_chances);
  g_test_add_func ("/verdicts/xiangqi/a-long-mate-by-checks", test_xiangqi_long_mate);
  g_test_add_func ("/verdicts/xiangqi/reasons", test_xiangqi_reasons);
  g_test_add_func ("/verdicts/xiangqi/a-lost-piece-has-no-discount", test_xiangqi_discount);
  g_test_add_func ("/verdicts/gomoku/three-chances", test_gomoku_chances);
  g_test_add_func ("/verdicts/gomoku/a-win-is-exact-or-at-most", test_gomoku_shortest);
  g_test_add_func ("/verdicts/gomoku/a-banned-block", test_gomoku_banned);
  g_test_add_func ("/verdicts/gomoku/reasons", test_gomoku_reasons);
  return qp_test_run ();
}
