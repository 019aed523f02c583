/* The puzzles and lessons that come with the games. `qipan-cli prove` proves all of them. */
#include "qp-language.h"
#include "qp-lesson.h"
#include "qp-problem.h"
#include "qp-puzzle.h"
#include "qp-test.h"
#include "released-puzzles.h"

enum
{
  LEAST_PUZZLES = 1000,
  LEAST_SUBJECTS = 10,
  MOST_PERCENT = 30, /* of the puzzles, in one subject */
  LEAST_LESSONS = 25,
  LEAST_TASKS = 2,      /* in a lesson */
  MOST_BYTES = 3000000, /* of all the games together */
};

typedef struct
{
  const char *id;
  const char *const *released;
  const char *sample; /* how many puzzles to prove */
} Shipped;

static const Shipped games[] = {
  { "go", released_go, "10" },
  { "gomoku", released_gomoku, "10" },
  { "xiangqi", released_xiangqi, "10" },
};

static void
test_size (void)
{
  gsize total = 0;

  for (guint i = 0; i < G_N_ELEMENTS (games); i++)
    {
      const QpStudy *study = qp_test_game (games[i].id)->study;
      gsize puzzles = 0, lessons = 0;

      study->get_puzzles (&puzzles);
      study->get_lessons (&lessons);
      total += puzzles + lessons;
    }
  g_test_message ("%" G_GSIZE_FORMAT " bytes", total);
  g_assert_cmpuint (total, <, MOST_BYTES);
}

static void
test_released_puzzles_stay (gconstpointer data)
{
  const Shipped *shipped = data;
  g_autoptr (QpCollection) set = qp_problem_load_set (qp_test_game (shipped->id));
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < set->roots->len; i++)
    g_hash_table_add (ids, qp_problem_get_id (g_ptr_array_index (set->roots, i)));
  for (const char *const *id = shipped->released; *id != NULL; id++)
    g_assert_cmpstr (g_hash_table_lookup (ids, *id), ==, *id);
}

static void
test_puzzles_are_varied_and_rated (gconstpointer data)
{
  const Shipped *shipped = data;
  const QpGame *game = qp_test_game (shipped->id);
  g_autoptr (QpCollection) set = qp_problem_load_set (game);
  guint n_subjects = 0, n_named = 0;
  int rating = 1;

  g_assert_cmpuint (set->roots->len, >=, LEAST_PUZZLES);
  for (guint i = 0; i < set->roots->len; i++)
    {
      const QpNode *root = g_ptr_array_index (set->roots, i);

      g_assert_nonnull (qp_problem_get_task (game, root));
      g_assert_nonnull (qp_props_get (&root->props, "QRT"));
      g_assert_cmpint (qp_problem_get_rating (root), >=, rating);
      rating = qp_problem_get_rating (root);
    }

  for (const QpChoice *subject = game->study->subjects; subject->id != NULL; subject++)
    {
      guint count = 0;

      for (guint i = 0; i < set->roots->len; i++)
        count += g_str_equal (qp_problem_get_subject (set->roots->pdata[i]), subject->id);
      g_test_message ("%s: %u", subject->id, count);
      g_assert_cmpuint (100 * count, <=, MOST_PERCENT * set->roots->len);
      n_subjects += count > 0;
      n_named += count;
    }
  g_assert_cmpuint (n_subjects, >=, LEAST_SUBJECTS);
  g_assert_cmpuint (n_named, ==, set->roots->len);
}

/* Makes the learner's @moves in a new attempt at the step. */
static QpPuzzle *
attempt (const QpLesson *lesson, guint index, const GArray *moves)
{
  g_autoptr (QpRecord) step = qp_lesson_open_step (lesson, index, NULL);
  QpPuzzle *puzzle = qp_puzzle_new (step, QP_PUZZLE_LESSON);
  const QpPuzzleState *state = qp_puzzle_get_state (puzzle);

  qp_puzzle_set_pace (puzzle, 0);
  for (guint i = 0; i < moves->len; i++)
    {
      g_assert_cmpint (state->phase, ==, QP_PUZZLE_ASKING);
      g_assert_true (
        qp_match_play (qp_puzzle_get_match (puzzle), g_array_index (moves, QpMove, i), NULL));
      while (state->phase == QP_PUZZLE_JUDGING || state->phase == QP_PUZZLE_WRONG)
        g_main_context_iteration (NULL, TRUE);
    }
  return puzzle;
}

/* The step's own tree, with the cursor where the play of @puzzle has led. */
static QpRecord *
follow (const QpLesson *lesson, guint index, QpPuzzle *puzzle)
{
  const QpRecord *played = qp_match_get_record (qp_puzzle_get_match (puzzle));
  QpRecord *step = qp_lesson_open_step (lesson, index, NULL);

  for (guint i = qp_record_get_cursor (step) + 1; i <= qp_record_get_cursor (played); i++)
    {
      const QpStep *made = qp_record_get_step (played, i);
      QpNode *node = qp_record_find_child (step, made->move ?: made->declaration);

      g_assert_nonnull (node);
      qp_record_go_to (step, node);
    }
  return step;
}

/* The @moves so far are right. Tries each that the step lists next. */
static void
play_on (const QpLesson *lesson, guint index, const QpNode *start, GArray *moves)
{
  g_autoptr (QpPuzzle) puzzle = attempt (lesson, index, moves);
  g_autoptr (QpRecord) step = follow (lesson, index, puzzle);
  const QpNode *place = qp_record_get_current (step)->node;

  g_assert_false (qp_puzzle_get_state (puzzle)->erred);
  g_assert_cmpint (qp_puzzle_get_state (puzzle)->phase, ==,
                   qp_problem_find_right (start, place) != NULL ? QP_PUZZLE_ASKING
                                                                : QP_PUZZLE_SOLVED);

  for (QpNode *node = place->child; node != NULL && qp_problem_find_right (start, place) != NULL;
       node = node->sibling)
    {
      g_autoptr (QpPuzzle) wrong = NULL;
      QpMove move;

      qp_record_go_to (step, node);
      move = qp_record_get_current (step)->move ?: qp_record_get_current (step)->declaration;
      g_array_append_val (moves, move);
      if (qp_problem_is_right (start, node))
        play_on (lesson, index, start, moves);
      else
        {
          wrong = attempt (lesson, index, moves);
          g_assert_true (qp_puzzle_get_state (wrong)->erred);
          g_assert_nonnull (qp_puzzle_get_state (wrong)->note);
        }
      g_array_set_size (moves, moves->len - 1);
    }
}

static void
play_lesson (const QpLesson *lesson)
{
  const QpProps *first = qp_node_get_props (lesson->collection->roots->pdata[lesson->first]);
  g_autoptr (GArray) moves = g_array_new (FALSE, FALSE, sizeof (QpMove));
  guint n_tasks = 0;

  for (guint i = 0; i < lesson->n_steps; i++)
    {
      g_autoptr (QpRecord) step = qp_lesson_open_step (lesson, i, NULL);

      g_test_message ("%s, step %u", lesson->id, i + 1);
      g_assert_nonnull (step);
      if (qp_lesson_is_task (qp_record_get_current (step)->node))
        {
          play_on (lesson, i, qp_record_get_current (step)->node, moves);
          n_tasks++;
        }
    }
  g_assert_cmpuint (n_tasks, >=, LEAST_TASKS);
  g_assert_nonnull (qp_props_get (first, "QID"));
  g_assert_nonnull (lesson->chapter);

  /* The proof then asks the same of every other text. */
  for (const QpLanguage *language = qp_languages; language->id != NULL; language++)
    {
      g_autofree char *title = qp_lesson_find_text (qp_props_get (first, "GN"), language->id);

      g_assert_nonnull (title);
    }
}

static void
test_lessons_play_through (gconstpointer data)
{
  const Shipped *shipped = data;
  g_autoptr (GPtrArray) lessons = qp_lessons_load (qp_test_game (shipped->id));

  g_assert_nonnull (lessons);
  g_assert_cmpuint (lessons->len, >=, LEAST_LESSONS);
  for (guint i = 0; i < lessons->len; i++)
    play_lesson (g_ptr_array_index (lessons, i));
}

static void
test_sample_is_proved (gconstpointer data)
{
  const Shipped *shipped = data;
  const char *argv[] = { g_getenv ("QP_TEST_CLI"), "prove", "--game", shipped->id, "--sample",
                         shipped->sample,          NULL };
  g_autofree char *summary = g_strdup_printf ("puzzles checked: %s of", shipped->sample);
  g_autofree char *output = NULL;
  int status;

  g_assert_true (g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output,
                               NULL, &status, NULL));
  if (!g_spawn_check_wait_status (status, NULL))
    g_test_fail_printf ("%s", output);
  assert_contains (output, summary);
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    GTestDataFunc test;
  } tests[] = {
    { "released-puzzles-stay", test_released_puzzles_stay },
    { "puzzles-are-varied-and-rated", test_puzzles_are_varied_and_rated },
    { "lessons-play-through", test_lessons_play_through },
    { "lessons-and-a-sample-are-proved", test_sample_is_proved },
  };

  qp_test_init (&argc, &argv);
  g_test_add_func ("/shipped/all-is-under-3-mb", test_size);
  for (guint i = 0; i < G_N_ELEMENTS (games); i++)
    for (guint k = 0; k < G_N_ELEMENTS (tests); k++)
      {
        g_autofree char *path = g_strdup_printf ("/shipped/%s/%s", games[i].id, tests[k].name);

        g_test_add_data_func (path, &games[i], tests[k].test);
      }
  return qp_test_run ();
}
