/* The goals of puzzles and lessons, the look of the puzzles that ship, and analysis. */
#include "qp-computer.h"
#include "qp-grade.h"
#include "qp-problem.h"
#include "qp-test.h"

#define SIZE 15

/* Black's i8 is a four-three. White has an open three on the second row.
 *
 *   10  . . . . X
 *    9  . . O . X
 *    8  O X X X .
 *       e f g h i */
#define FOUR_THREE "f8 e8 g8 g9 h8 b2 i9 c2 i10 d2"

/* Black has a closed three in a corner, with which to make a four. */
#define SPARE_FOUR " o15 o10 o14 a15 o13 a13"

typedef struct
{
  const char *goal;
  const char *rules;
  const char *start; /* the solver is to move after these */
  const char *attempt;
  gboolean reached;
  const char *sequel; /* the best play to the end, as a pattern */
} Case;

static void
test_goal (gconstpointer data)
{
  const Case *self = data;
  g_autoptr (QpRecord) record = qp_test_start ("gomoku", self->rules, self->start);
  const QpGame *game = qp_record_get_game (record);
  QpSide solver = game->rules->get_turn (qp_record_get_position (record));
  g_autoptr (GString) sequel = g_string_new (NULL);
  QpProps *root = qp_record_get_root (record);
  QpMove move;

  qp_props_set (root, "QS", self->goal);
  qp_test_play (record, self->attempt);
  g_assert_cmpint (game->study->prove (qp_record_get_position (record), root, solver, NULL), ==,
                   self->reached);
  for (;;)
    {
      const QpPosition *position = qp_record_get_position (record);
      g_autofree char *text = NULL;

      g_assert_cmpint (game->study->prove (position, root, solver, &move), ==, self->reached);
      if (move == QP_MOVE_NONE)
        break;
      text = game->notation->format_move (position, move);
      g_string_append_printf (sequel, "%s%s", sequel->len > 0 ? " " : "", text);
      qp_test_play (record, text);
    }
  if (!g_regex_match_simple (self->sequel, sequel->str, 0, 0))
    g_error ("The play went “%s”, and not “%s”", sequel->str, self->sequel);
}

/* The same in every place and orientation. */
static guint64
hash_stones (const guint8 *stones)
{
  guint64 least = G_MAXUINT64;

  for (int symmetry = 0; symmetry < 8; symmetry++)
    {
      guint64 hash = 0;
      int first = -1;

      for (int i = 0; i < SIZE * SIZE; i++)
        {
          int column = symmetry & 1 ? SIZE - 1 - i % SIZE : i % SIZE;
          int row = symmetry & 2 ? SIZE - 1 - i / SIZE : i / SIZE;
          int color = stones[symmetry & 4 ? column * SIZE + row : row * SIZE + column];
          int place = i / SIZE * 2 * SIZE + i % SIZE;

          if (color == QP_STONE_EMPTY)
            continue;
          first = first < 0 ? place : first;
          hash ^= qp_scramble ((guint) ((place - first) * 4 + color));
        }
      least = MIN (least, hash);
    }
  return least;
}

static void
test_set (void)
{
  g_autoptr (QpCollection) set = qp_problem_load_set (qp_test_game ("gomoku"));
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);

  for (guint i = 0; i < set->roots->len; i++)
    {
      const QpProps *root = qp_node_get_props (g_ptr_array_index (set->roots, i));
      guint8 stones[SIZE * SIZE] = { 0 };
      QpSide turn = QP_SIDE_FIRST;
      int counts[3] = { 0 };
      guint64 hash;

      g_assert_true (qp_grid_read_setup ((QpGrid){ SIZE, SIZE }, root, stones, &turn, NULL));
      for (int point = 0; point < SIZE * SIZE; point++)
        counts[stones[point]]++;
      g_assert_cmpint (counts[QP_STONE_BLACK] - counts[QP_STONE_WHITE], ==, turn);
      g_assert_cmpint (g_str_has_prefix (qp_props_get (root, "QP"), "renju-"), ==,
                       g_str_equal (qp_props_get (root, "RU"), "renju"));

      /* Those with no goal are kept for the players who have solved them, twins and all. */
      if (qp_props_get (root, "QS") == NULL)
        continue;
      hash = hash_stones (stones);
      g_assert_true (g_hash_table_add (seen, g_memdup2 (&hash, sizeof hash)));
    }
}

/* The win in five begins with g11, which the search is slow to try. */
static void
test_unlikely_win (void)
{
  g_autoptr (QpRecord) record =
    qp_test_start ("gomoku", "rules=renju",
                   "o10 n11 o12 o11 k11 n12 j10 n13 n14 k13 j12 l12 n10 l10 j11 j9 l11 i11 j13 j14 "
                   "k9 k12 k8 k7 i12 g10 i8 j8 i9 i6 j6 g7 h13 g14 h14 g8 l9 k10 g6");
  g_autoptr (QpPlayer) analyst = qp_computer_new_analyst (qp_record_get_game (record));
  g_autoptr (QpPositionHistory) history =
    qp_position_history_new (record, qp_record_get_cursor (record), FALSE);
  QpOpinion opinion;

  g_assert_true (qp_opinion_form (&opinion, analyst, history,
                                  (QpLimits){ .nodes = 100000, .seed = 1 }, NULL, NULL));
  g_assert_cmpint (opinion.best.mate, ==, 5);
}

int
main (int argc, char **argv)
{
  static const char trap[] = "f10 f9 g9 f7 g8 g7 h8 f6 e7";
  static const char two_threes[] = "d10 g9 j9 h9 f8 i9 g8 j8 h8 h7 g7 i6 j7";
  static const char which_end[] = "h9 i8 h8 h7 f7 i7 k7 j7 g6 i6";
  static const char quiet[] = "l11 j10 k10 k9 l10 l9 m10 n9 j9 i8 k7 j8 l7 m6";
  static const struct
  {
    const char *name;
    Case test;
  } cases[] = {
    { "vcf/ends-with-five", { "vcf", "", FOUR_THREE, "", TRUE, "^i8 j8 (i7|i11) \\w+ \\w+$" } },
    { "vcf/allows-a-harmless-four", { "vcf", "", FOUR_THREE SPARE_FOUR, "o12", TRUE, "^o11 i8 " } },
    { "vcf/refuses-a-wrong-four", { "vcf", "", FOUR_THREE, "j8", FALSE, "^i8" } },
    { "vcf/punishes-a-three", { "vcf", "", FOUR_THREE, "i11", FALSE, "^e2 \\w+ \\w+$" } },
    { "vcf/catches-a-forbidden-point", { "vcf", "rules=renju", trap, "", TRUE, "^f5 \\w+ f8$" } },
    { "vcf/has-no-trap-in-freestyle", { "vcf", "", trap, "f5", FALSE, "^f8" } },
    { "vcf/refuses-a-pass", { "vcf", "rules=renju", FOUR_THREE, "pass", FALSE, "^e2 " } },
    { "win/finds-a-quiet-move", { "win", "", quiet, "", TRUE, "^m9 " } },
    { "win/sees-a-long-win-through", { "win", "", quiet, "m7", TRUE, "^(\\w+ ){9}" } },
    { "win/refuses-a-hasty-three", { "win", "", quiet, "j7", FALSE, "^m9" } },
    { "defend/ends-with-the-block", { "defend", "", which_end, "", TRUE, "^i5$" } },
    { "defend/refutes-the-other-end", { "defend", "", which_end, "i9", FALSE, "^(\\w+ ){4}" } },
    { "defend/goes-on-after-a-four", { "defend", "", two_threes, "e9", TRUE, "^f9 (e8|i8)$" } },
  };

  qp_test_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/gomoku-study/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i].test, test_goal);
    }
  g_test_add_func ("/gomoku-study/analysis-finds-a-win-that-the-network-overlooks",
                   test_unlikely_win);
  g_test_add_func ("/gomoku-study/puzzles-are-distinct-and-plausible", test_set);
  return qp_test_run ();
}
