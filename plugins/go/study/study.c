#include "study.h"

#include "goal.h"
#include "reasons.h"
#include "rules.h"
#include "shipped.h"
#include "solver/solver.h"

#include <glib/gi18n-lib.h>

static const QpChoice subjects[] = {
  { "capture", N_ ("Capturing stones") },
  { "double-atari", N_ ("Double atari") },
  { "ladder", N_ ("Ladder") },
  { "net", N_ ("Net") },
  { "snapback", N_ ("Snapback") },
  { "connect-and-die", N_ ("Connect and die") },
  { "capturing-race", N_ ("Capturing race") },
  { "escape", N_ ("Escaping and connecting") },
  { "two-eyes", N_ ("Making two eyes") },
  { "vital-point", N_ ("The vital point") },
  { "false-eye", N_ ("False eye") },
  { "hane", N_ ("Death in the hane") },
  { "throw-in", N_ ("Throw-in") },
  { "one-eye", N_ ("Preventing two eyes") },
  { "shortage", N_ ("Shortage of liberties") },
  { "under-the-stones", N_ ("Under the stones") },
  { "seki", N_ ("Seki") },
  { "ko", N_ ("Ko") },
  { NULL },
};

/* The readers know nothing of superko. A line that would break it has gone on for long enough. */
static gboolean
prove (const QpPosition *position, const QpProps *root, QpSide solver, QpMove *move)
{
  const Goban *goban = &position->goban;
  int vertex = NO_MOVE;
  Goal goal;
  gboolean reached =
    goal_init (&goal, goban, root, color_of_side (solver))
    && goal_read (&goal, goban, color_of_side (position->turn), move != NULL ? &vertex : NULL)
         == VERDICT_SUCCESS;

  if (move != NULL)
    *move = vertex == NO_MOVE || position_would_repeat (position, vertex)
              ? QP_MOVE_NONE
              : goban_move (goban, vertex);
  return reached;
}

/* On 19×19, the middle game begins at move 52 and the endgame at move 151. */
static int
get_stage (const QpPosition *position)
{
  int n_points = qp_grid_count (position->goban.grid);
  int n_played = n_points - position->goban.n_empty + position->captures[0] + position->captures[1];

  return (7 * n_played >= n_points) + (12 * n_played >= 5 * n_points);
}

const QpStudy go_study = {
  .size = sizeof (QpStudy),
  .get_puzzles = get_shipped_puzzles,
  .themes = goal_tasks,
  .prove = prove,
  .compare = find_reason,
  .solve = solve_fight,
  .get_stage = get_stage,
  .subjects = subjects,
  .get_lessons = get_shipped_lessons,
};
