#include "qp-guide.h"
#include "qp-language.h"
#include "qp-narration.h"
#include "qp-test.h"

static char *
narrate_last (const char *game, const char *options, const char *moves, QpChange change)
{
  g_autoptr (QpMatch) match = qp_match_new (qp_test_start (game, options, moves));

  qp_match_start (match);
  return qp_narrate_change (match, change, NULL, QP_SIDE_FIRST);
}

static void
test_moves (void)
{
  assert_text (narrate_last ("xiangqi", "", "h2e2 h9g7 e2e6", QP_CHANGE_MOVED),
               "Red cannon from file 5, rank 3 to file 5, rank 7. Takes Black soldier.");
  assert_text (narrate_last ("go", "size=9", "A2 A1 B1", QP_CHANGE_MOVED),
               "Black: B1. Captures 1 stone.");
  assert_text (narrate_last ("go", "size=9", "A2 pass", QP_CHANGE_RETRACED),
               "Move 2. White: Pass.");
  assert_text (narrate_last ("go", "size=9", "", QP_CHANGE_RETRACED), "Start of the game.");
  assert_text (narrate_last ("go", "size=9", "A2", QP_CHANGE_STATE), NULL);
}

static void
test_check_and_result (void)
{
  assert_text (narrate_last ("xiangqi", "fen=4k4/9/9/9/9/9/9/R8/9/3K5 w", "a2e2", QP_CHANGE_MOVED),
               "Red chariot from file 9, rank 3 to file 5, rank 3. Check!");
  assert_text (narrate_last ("gomoku", "", "a1 a2 b1 b2 c1 c2 d1 d2 e1", QP_CHANGE_MOVED),
               "Black: E1. Five in a row. Black wins.");
}

static char *
narrate_point (const char *game, const char *options, const char *moves, QpPoint point,
               QpSide viewer)
{
  g_autoptr (QpRecord) record = qp_test_start (game, options, moves);
  g_autoptr (QpScene) scene = qp_record_build_scene (record, qp_record_get_cursor (record));

  return qp_narrate_point (qp_record_get_game (record), qp_record_get_position (record), scene,
                           point, viewer);
}

static void
test_points (void)
{
  assert_text (narrate_point ("xiangqi", "", "", 1, QP_SIDE_FIRST),
               "file 8, rank 10: Black horse.");
  assert_text (narrate_point ("xiangqi", "", "", 1, QP_SIDE_SECOND),
               "file 2, rank 1: Black horse.");
  assert_text (narrate_point ("go", "size=9", "J9", 8, QP_SIDE_FIRST),
               "J9: Black stone. Last move.");
  assert_text (narrate_point ("go", "size=9", "A8 B8 C9 A9 E5 pass B9", 0, QP_SIDE_FIRST),
               "A9: empty.");
  assert_text (narrate_point ("go", "size=9", "A8 B8 E5 A9 E6 C9 B9", 0, QP_SIDE_FIRST),
               "A9: empty. Ko.");
  assert_text (narrate_point ("reversi", "", "", 0, QP_SIDE_FIRST), "a8: empty.");
}

static guint
count_marks (const QpScene *scene, QpMarkKind kind)
{
  guint n_marks, count = 0;
  const QpMark *marks = qp_scene_get_marks (scene, &n_marks);

  for (guint i = 0; i < n_marks; i++)
    count += marks[i].kind == kind;
  return count;
}

static void
test_diagrams_obey_the_rules (void)
{
  static const char *const ids[] = { "go", "gomoku", "xiangqi" };

  for (guint i = 0; i < G_N_ELEMENTS (ids); i++)
    for (const QpTopic *topic = qp_test_game (ids[i])->guide->topics; topic->title != NULL; topic++)
      {
        g_autoptr (GError) error = NULL;
        g_autoptr (QpScene) scene = topic->diagram != NULL
                                      ? qp_topic_build_scene (qp_test_game (ids[i]), topic, &error)
                                      : NULL;

        g_assert_no_error (error);
        if (topic->allowed != NULL)
          g_assert_cmpuint (count_marks (scene, QP_MARK_TARGET), >, 0);
      }
}

static void
test_diagram_shows_every_move_of_a_piece (void)
{
  QpTopic topic = { "Horse", "", "(;GM[7]FEN[3k5/9/9/9/4p4/4N4/9/9/9/4K4 w])", "e4c5", "e4d6" };
  g_autoptr (QpScene) scene = qp_topic_build_scene (qp_test_game ("xiangqi"), &topic, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (count_marks (scene, QP_MARK_TARGET), ==, 6);
  g_assert_cmpuint (count_marks (scene, QP_MARK_FORBIDDEN), ==, 1);

  topic.allowed = "e4d6";
  g_assert_null (qp_topic_build_scene (qp_test_game ("xiangqi"), &topic, &error));
  assert_contains (error->message, "e4d6");
}

static void
test_locales (void)
{
  static const char *const cases[][2] = {
    { "zh_CN.GB18030", "zh_CN" },
    { "zh_SG", "zh_CN" },
    { "zh", "zh_CN" },
    { "zh-Hans-HK", "zh_CN" },
    { "zh_HK.UTF-8", "zh_TW" },
    { "zh-Hant", "zh_TW" },
    { "en_GB", "en" },
    { "de_DE", NULL },
    { "", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpstr (qp_language_find (cases[i][0]) != NULL ? qp_language_find (cases[i][0])->id
                                                            : NULL,
                     ==, cases[i][1]);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/narration/moves", test_moves);
  g_test_add_func ("/narration/check-and-result", test_check_and_result);
  g_test_add_func ("/narration/points", test_points);
  g_test_add_func ("/guide/diagrams-obey-the-rules", test_diagrams_obey_the_rules);
  g_test_add_func ("/guide/diagram-shows-every-move-of-a-piece",
                   test_diagram_shows_every_move_of_a_piece);
  g_test_add_func ("/language/locales", test_locales);
  return qp_test_run ();
}
