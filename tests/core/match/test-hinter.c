#include "qp-hinter.h"
#include "qp-test.h"

static QpMatch *
start (void)
{
  QpMatch *match = qp_match_new (qp_test_start ("gomoku", "", "a1 a9 b1 c9 c1 e9 d1 g9"));

  qp_match_start (match);
  return match;
}

static void
test_hint (void)
{
  g_autoptr (QpMatch) match = start ();
  const QpHint *hint = qp_hinter_get_hint (qp_hinter_get (match));

  qp_hinter_ask (qp_hinter_get (match));
  wait_until (!hint->thinking);
  g_assert_cmpuint (hint->move, ==, qp_test_move (qp_match_get_record (match), "e1"));
  g_assert_true (qp_match_play (match, qp_test_move (qp_match_get_record (match), "h8"), NULL));
  g_assert_cmpuint (hint->move, ==, QP_MOVE_NONE);
}

static void
test_win (void)
{
  g_autoptr (QpMatch) match = start ();
  QpHinter *hinter = qp_hinter_get (match);
  const QpHint *hint = qp_hinter_get_hint (hinter);
  g_autoptr (QpScene) scene = NULL;

  qp_hinter_show_win (hinter);
  wait_until (!hint->thinking);
  g_assert_true (hint->win != NULL && hint->win->len == 1 && hint->winner == QP_SIDE_FIRST);
  scene = qp_hinter_build_scene (hinter);
  g_assert_cmpstr (qp_scene_get_label (scene, qp_move_to (g_array_index (hint->win, QpMove, 0))),
                   ==, "1");
  qp_hinter_show_win (hinter);
  g_assert_null (hint->win);
}

/* A window stops its match while the autosave is written, and may be asked for a hint meanwhile. An
 * answer that reached the freed match would be a critical, or an error under ASan. */
static void
test_stopped_match (void)
{
  static void (*const questions[]) (QpHinter *) = { qp_hinter_ask, qp_hinter_show_win };

  for (guint i = 0; i < G_N_ELEMENTS (questions); i++)
    {
      QpMatch *match = start ();
      const QpHint *hint = qp_hinter_get_hint (qp_hinter_get (match));

      questions[i](qp_hinter_get (match));
      qp_match_stop (match);
      g_assert_false (hint->thinking);
      questions[i](qp_hinter_get (match));
      g_assert_true (hint->thinking);
      g_assert_finalize_object (match);
    }
  qp_test_idle (300);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/hinter/no-answer-outlives-a-stopped-match", test_stopped_match);
  g_test_add_func ("/hinter/a-hint-lasts-until-the-next-move", test_hint);
  g_test_add_func ("/hinter/shows-a-win-until-asked-again", test_win);
  return qp_test_run ();
}
