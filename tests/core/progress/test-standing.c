/* What follows from results: the rating, the next puzzle, what is due and the opponent. */
#include "qp-followed-game.h"
#include "qp-glicko.h"
#include "qp-log-file.h"
#include "qp-standing.h"
#include "qp-test.h"

#include <math.h>

#define DAY ((gint64) 86400)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpStanding, qp_standing_free)

static void
test_glicko (void)
{
  const QpGlickoResult results[] = { { 1400, 30, 1 }, { 1550, 100, 0 }, { 1700, 300, 0 } };
  QpGlicko after = qp_glicko_rate ((QpGlicko){ 1500, 200, 0.06 }, results, 3);

  /* The paper rounds as it goes. */
  g_assert_cmpfloat_with_epsilon (after.rating, 1464.06, 0.02);
  g_assert_cmpfloat_with_epsilon (after.deviation, 151.52, 0.01);
  g_assert_cmpfloat_with_epsilon (after.volatility, 0.05999, 0.00001);

  g_assert_cmpfloat_with_epsilon (qp_glicko_wait (after, 1).deviation, 151.87, 0.01);
  g_assert_cmpfloat (qp_glicko_wait (after, 1e6).deviation, ==, QP_GLICKO_MAX_DEVIATION);
}

/* From 400 to 2600, with "even" and "odd" as subjects by turns. */
static QpSyllabus *
make_syllabus (int count)
{
  QpSyllabus *syllabus = qp_syllabus_new (qp_test_game ("gomoku"));

  for (int i = 0; i < count; i++)
    {
      g_autofree char *id = g_strdup_printf ("p%d", i);

      qp_syllabus_add_puzzle (
        syllabus, (QpPuzzleEntry){ id, i % 2 == 0 ? "even" : "odd", 400 + 2200 * i / count });
    }
  return syllabus;
}

static const QpPuzzleEntry *
get_puzzle (const QpSyllabus *syllabus, int index)
{
  return &g_array_index (syllabus->puzzles, QpPuzzleEntry, index);
}

static void
attempt (QpStanding *standing, const QpPuzzleEntry *puzzle, gboolean solved, gint64 time)
{
  g_autofree char *line =
    g_strdup_printf ("puzzle gomoku %s %s %d %d %" G_GINT64_FORMAT, puzzle->id, puzzle->subject,
                     puzzle->rating, solved, time);
  g_auto (GStrv) words = g_strsplit (line, " ", -1);

  qp_standing_read_line (standing, words, g_strv_length (words));
}

static void
test_rating_finds_level (void)
{
  g_autoptr (QpSyllabus) syllabus = make_syllabus (1000);
  QpRandom random = { 1 };

  g_random_set_seed (1);
  for (int skill = 800; skill <= 2400; skill += 800)
    {
      g_autoptr (QpStanding) standing = qp_standing_new ();
      int n_solved = 0;

      for (int i = 0; i < 100; i++)
        {
          const QpPuzzleEntry *puzzle =
            get_puzzle (syllabus, qp_standing_choose_puzzle (standing, syllabus, NULL, NULL));
          gboolean solved =
            qp_random_unit (&random) < 1 / (1 + pow (10, (puzzle->rating - skill) / 400.0));

          g_assert_true (i > 0 || puzzle->rating <= 520);
          g_assert_false (qp_standing_has_tried (standing, puzzle->id));
          attempt (standing, puzzle, solved, i);
          n_solved += solved && i >= 50;
          if (i == 49 || i == 99)
            g_test_message ("%d: %d after %d", skill, qp_standing_get_rating (standing), i + 1);
        }
      g_assert_cmpint (ABS (qp_standing_get_rating (standing) - skill), <, 200);
      g_assert_true (n_solved >= 20 && n_solved <= 42);
    }
}

static void
test_choice (void)
{
  g_autoptr (QpSyllabus) syllabus = make_syllabus (4);
  g_autoptr (QpStanding) standing = qp_standing_new ();

  g_assert_cmpint (qp_standing_choose_puzzle (standing, syllabus, "odd", NULL), ==, 1);
  g_assert_cmpint (qp_standing_choose_puzzle (standing, syllabus, "odd", "p1"), ==, 3);
  g_assert_cmpint (qp_standing_choose_puzzle (standing, syllabus, "none", NULL), ==, -1);

  for (int i = 0; i < 4; i++)
    attempt (standing, get_puzzle (syllabus, i), i != 2, 0);
  g_assert_cmpint (qp_standing_choose_puzzle (standing, syllabus, NULL, NULL), ==, 2);
  g_assert_cmpint (qp_standing_choose_puzzle (standing, syllabus, "even", "p2"), ==, 0);
}

static void
test_first_attempt (void)
{
  g_autoptr (QpSyllabus) syllabus = make_syllabus (4);
  g_autoptr (QpStanding) standing = qp_standing_new ();
  g_autoptr (GArray) weak = NULL;
  int rating;

  attempt (standing, get_puzzle (syllabus, 0), FALSE, 0);
  g_assert_cmpint (rating = qp_standing_get_rating (standing), <, QP_FIRST_RATING);
  attempt (standing, get_puzzle (syllabus, 0), TRUE, DAY);
  attempt (standing, &(QpPuzzleEntry){ "from-a-file", "odd", 0 }, FALSE, DAY);
  g_assert_cmpint (qp_standing_get_rating (standing), ==, rating);
  g_assert_true (qp_standing_has_solved (standing, "p0"));

  attempt (standing, get_puzzle (syllabus, 1), TRUE, DAY);
  g_assert_cmpint (qp_standing_get_rating (standing), >, rating);
  weak = qp_standing_list_weak_subjects (standing);
  g_assert_cmpuint (weak->len, ==, 1);
  g_assert_cmpstr (g_array_index (weak, QpSubjectScore, 0).subject, ==, "even");
  g_assert_cmpint (g_array_index (weak, QpSubjectScore, 0).n_tried, ==, 1);
}

static char *
list_due (const QpStanding *standing, const QpSyllabus *syllabus, gint64 now)
{
  g_auto (GStrv) ids = qp_standing_list_due (standing, syllabus, now);

  return g_strjoinv (" ", ids);
}

static void
test_intervals (void)
{
  g_autoptr (QpSyllabus) syllabus = make_syllabus (4);
  g_autoptr (QpStanding) standing = qp_standing_new ();
  const QpPuzzleEntry *puzzle = get_puzzle (syllabus, 1);
  gint64 now = 0, interval = 0;

  attempt (standing, get_puzzle (syllabus, 0), TRUE, now);
  attempt (standing, &(QpPuzzleEntry){ "no-longer-in-the-set", "odd", 900 }, FALSE, now);
  attempt (standing, puzzle, FALSE, now);
  for (int i = 0; i < 5; i++)
    {
      gint64 due = qp_standing_count_due (standing, syllabus, now).next_time;

      g_assert_cmpint (due - now, >, 2 * interval);
      attempt (standing, puzzle, TRUE, due - 1);
      assert_text (list_due (standing, syllabus, due - 1), "");
      assert_text (list_due (standing, syllabus, due), "p1");
      interval = due - now;
      attempt (standing, puzzle, TRUE, now = due);
    }
  assert_text (list_due (standing, syllabus, now + 999 * DAY), "");

  attempt (standing, puzzle, FALSE, now);
  attempt (standing, get_puzzle (syllabus, 0), FALSE, now + 1);
  assert_text (list_due (standing, syllabus, now + DAY), "p1 p0");
}

/* @results has W, L or D for each game. */
static char *
follow (const char *results)
{
  QpOpponent opponent = QP_FIRST_OPPONENT;
  GString *strengths = g_string_new (NULL);

  for (const char *c = results; *c != '\0'; c++)
    {
      opponent = qp_opponent_follow (opponent, opponent.strength,
                                     (QpOutcomeForPerson) ((*c == 'W') - (*c == 'L')));
      g_string_append_printf (strengths, c == results ? "%d" : " %d", opponent.strength);
    }
  return g_string_free (strengths, FALSE);
}

static void
test_opponent (void)
{
  assert_text (follow ("WWWWWLL"), "5 7 9 10 11 10 9");
  assert_text (follow ("LLLDWWW"), "1 0 -1 -1 0 1 2");
  assert_text (follow ("WLW"), "5 4 5");
  g_assert_cmpint (qp_opponent_follow ((QpOpponent){ 8 }, 3, QP_WON).strength, ==, 8);
}

static QpMatch *
start (const char *id, int strength)
{
  const QpGame *game = qp_test_game (id);
  g_autoptr (QpOptions) options = qp_options_new (game->options->game);

  return qp_match_new_against (game, options, &(QpTimeControl){ 0 }, (int[]){ QP_LEVEL_HUMAN, 5 },
                               &strength, NULL);
}

static void
test_handicap (void)
{
  for (const QpGame *const *game = qp_registry_get_games (qp_registry_get_default ());
       *game != NULL; game++)
    for (int strength = -QP_MAX_STRENGTH; strength <= QP_MAX_STRENGTH; strength += 11)
      {
        g_autoptr (QpMatch) match = start ((*game)->identity->id, strength);
        const QpRecord *record = qp_match_get_record (match);
        QpSide person = qp_match_find_person (match);
        QpSide pupil = qp_game_get_pupil (*game, qp_record_get_position (record));
        int level = qp_strength_get_level (strength);
        QpFollowedGame followed;

        g_assert_true (qp_followed_game_read (record, &followed));
        g_assert_cmpint (qp_match_get_level (match, qp_side_other (person)), ==, level);
        if ((*game)->rules->set_handicap == NULL)
          g_assert_true (person == (strength < level ? QP_SIDE_FIRST : QP_SIDE_SECOND)
                         && ABS (followed.strength - level) == 1);
        else
          g_assert_true (pupil == (strength < level ? person : qp_side_other (person))
                         && followed.strength != level && ABS (followed.strength - level) < 30);
      }
}

static void
test_own_terms (void)
{
  const QpGame *game = qp_test_game ("xiangqi");
  g_autoptr (QpOptions) options = qp_options_new (game->options->game);

  g_assert_true (qp_opponent_can_follow (game, options));
  g_assert_true (qp_options_set (options, "handicap", "chariot", NULL));
  g_assert_false (qp_opponent_can_follow (game, options));
  g_assert_true (qp_options_set (options, "handicap", NULL, NULL));
  g_assert_true (qp_options_set (options, "fen", "3k5/9/9/9/9/1R7/9/9/9/4K4 w", NULL));
  g_assert_false (qp_opponent_can_follow (game, options));
}

static void
assert_outcome (const char *rest, QpOutcomeForPerson outcome)
{
  g_autofree char *sgf = g_strconcat ("(;GM[4]QB[0]QW[3]", rest, ")", NULL);
  g_autoptr (QpMatch) match = qp_match_new (qp_test_import (sgf));

  g_assert_cmpint (qp_followed_game_get_outcome (match), ==, outcome);
}

static void
test_help (void)
{
  g_autoptr (QpMatch) match = start ("gomoku", 3);
  QpFollowedGame game;

  assert_outcome ("QLD[3 1 0]RE[B+R];B[hh];W[ii]", QP_WON);
  assert_outcome ("QLD[3 1 0]RE[0];B[hh];W[ii]", QP_EVEN);
  assert_outcome ("QLD[3 1 1]RE[B+R];B[hh];W[ii]", QP_EVEN);
  assert_outcome ("QLD[3 1 0]RE[B+R](;B[hh];W[ii])(;B[aa])", QP_EVEN);
  assert_outcome ("QLD[3 1 1]RE[W+R](;B[hh];W[ii])(;B[aa])", QP_LOST);

  qp_followed_game_watch (match, TRUE);
  g_assert_true (qp_followed_game_read (qp_match_get_record (match), &game) && game.helped);
  qp_match_set_level (match, QP_SIDE_SECOND, 1);
  qp_followed_game_watch (match, FALSE);
  g_assert_false (qp_followed_game_read (qp_match_get_record (match), &game));
}

static void
join_words (char **words, guint n_words, gpointer text)
{
  g_autofree char *joined = g_strjoinv ("|", words);

  g_string_append_printf (text, "<%s>", joined);
}

static void
test_lines (void)
{
  static const char text[] = "\xef\xbb\xbf"
                             "a 1;\r\n b\t2 ; \rc 3\nd \0\0e 5;\nf %zz;\ng \xff;\n;\nh 8;";
  g_autofree char *line = qp_log_file_make_line ((const char *[]){ "小 明;\n%20", NULL }, 9);
  GString *read = g_string_new (NULL);

  qp_log_file_parse (text, sizeof text - 1, join_words, read);
  qp_log_file_parse (line, -1, join_words, read);
  assert_text (g_string_free (read, FALSE), "<a|1><b|2><e|5><h|8><小 明;\n%20|9>");
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/standing/glicko-gives-the-example-of-its-paper", test_glicko);
  g_test_add_func ("/standing/the-rating-starts-easy-and-finds-the-level", test_rating_finds_level);
  g_test_add_func ("/standing/the-next-puzzle-is-new-and-of-the-subject", test_choice);
  g_test_add_func ("/standing/only-a-first-attempt-is-rated", test_first_attempt);
  g_test_add_func ("/standing/a-miss-comes-back-ever-later", test_intervals);
  g_test_add_func ("/opponent/it-follows-the-results", test_opponent);
  g_test_add_func ("/opponent/beyond-the-levels-come-handicaps", test_handicap);
  g_test_add_func ("/opponent/chosen-odds-and-positions-do-not-count", test_own_terms);
  g_test_add_func ("/opponent/a-win-with-help-is-even", test_help);
  g_test_add_func ("/log-file/only-whole-lines-are-read", test_lines);
  return qp_test_run ();
}
