#include "qp-scene-animator.h"
#include "qp-test.h"

#define HALF (QP_MOTION_TIME / 2)

static void
show (QpSceneAnimator *animator, const QpRecord *record, guint step, gint64 now)
{
  g_autoptr (QpScene) scene = qp_record_build_scene (record, step);

  qp_scene_animator_show (animator, scene, now);
}

static QpSceneAnimator *
set_stage (const QpRecord *record, guint step)
{
  const QpBoard *board = qp_record_get_game (record)->board;
  QpSceneAnimator *animator = qp_scene_animator_new (
    board->get_grid (qp_record_get_position (record)), board->input == QP_INPUT_SLIDE);

  show (animator, record, step, 0);
  qp_scene_animator_finish (animator);
  return animator;
}

/* The pieces in motion, each as "column,row@opacity". */
static char *
describe (const QpSceneAnimator *animator, gint64 now)
{
  GString *text = g_string_new (NULL);
  guint n_actors;
  const QpActor *actors = qp_scene_animator_get_actors (animator, &n_actors);

  for (guint i = 0; i < n_actors; i++)
    {
      QpPose pose = qp_actor_get_pose (&actors[i], now);

      if (now - actors[i].start < QP_MOTION_TIME)
        g_string_append_printf (text, "%g,%g@%g ", pose.column, pose.row, pose.opacity);
    }
  return g_strchomp (g_string_free (text, FALSE));
}

static void
test_capture_and_undo (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("xiangqi", "", "b2b9");
  g_autoptr (QpSceneAnimator) animator = set_stage (record, 0);
  guint n_actors;

  show (animator, record, 1, 0);
  assert_text (describe (animator, HALF), "1,0@0.5 1,3.5@1");
  g_assert_true (qp_scene_animator_advance (animator, HALF));
  g_assert_false (qp_scene_animator_advance (animator, QP_MOTION_TIME));
  qp_scene_animator_get_actors (animator, &n_actors);
  g_assert_cmpuint (n_actors, ==, 31);

  show (animator, record, 0, QP_MOTION_TIME);
  assert_text (describe (animator, QP_MOTION_TIME + HALF), "1,3.5@1 1,0@0.75");
}

static void
test_interruption (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("xiangqi", "", "b2b9");
  g_autoptr (QpSceneAnimator) animator = set_stage (record, 0);

  show (animator, record, 1, 0);
  show (animator, record, 0, HALF);
  assert_text (describe (animator, HALF), "1,0@0.5 1,3.5@1");
  assert_text (describe (animator, 2 * HALF), "1,0@0.875 1,5.25@1");
}

static void
test_stones_never_slide (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("go", "size=3", "B3 A3 A2 C1");
  g_autoptr (QpSceneAnimator) animator = set_stage (record, 4);

  show (animator, record, 2, 0);
  assert_text (describe (animator, HALF), "0,1@0.5 2,2@0.5 0,0@0.75");
}

static void
test_drop (void)
{
  g_autoptr (QpRecord) record = qp_test_start ("xiangqi", "", "a0a2");
  g_autoptr (QpSceneAnimator) animator = set_stage (record, 0);

  qp_scene_animator_carry (animator, 81, 0.25, 7.25);
  show (animator, record, 1, 0);
  assert_text (describe (animator, 0), "0.25,7.25@1");
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/stage/a-capture-plays-forwards-and-backwards", test_capture_and_undo);
  g_test_add_func ("/stage/an-interrupted-piece-carries-on-from-where-it-is", test_interruption);
  g_test_add_func ("/stage/stones-never-slide", test_stones_never_slide);
  g_test_add_func ("/stage/a-dropped-piece-settles-from-the-hand", test_drop);
  return qp_test_run ();
}
