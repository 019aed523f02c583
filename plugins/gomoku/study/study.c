#include "study.h"

#include "goals.h"
#include "reasons.h"
#include "shipped.h"

#include <glib/gi18n-lib.h>

#define MIDDLE_GAME_STONES 10
#define ENDING_STONES 50
#define OPENING_DISCOUNT 0.3

/* A task names the rule, since a puzzle has nothing else that would. */
static const QpChoice themes[] = {
  { "vcf", N_ ("Win with continuous fours (VCF), with no forbidden moves") },
  { "vct", N_ ("Win with continuous threats (VCT), with no forbidden moves") },
  { "win", N_ ("Win by force, with no forbidden moves") },
  { "defend", N_ ("Stop the attack, with no forbidden moves") },
  { "renju-vcf", N_ ("Win with continuous fours (VCF), under renju rules") },
  { "renju-win", N_ ("Win by force, under renju rules") },
  { "renju-defend", N_ ("Stop the attack, under renju rules") },
  { NULL },
};

static const QpChoice subjects[] = {
  { "open-four", N_ ("Open four") },
  { "four-three", N_ ("Four-three") },
  { "double-four", N_ ("Double four") },
  { "double-three", N_ ("Double three") },
  { "short-vcf", N_ ("Short VCF") },
  { "long-vcf", N_ ("Long VCF") },
  { "vct", N_ ("Continuous threats (VCT)") },
  { "quiet-move", N_ ("Quiet winning move") },
  { "counter", N_ ("Block and counter-attack") },
  { "trap-three-three", N_ ("Three-three trap") },
  { "trap-four-four", N_ ("Four-four trap") },
  { "trap-overline", N_ ("Overline trap") },
  { "avoid-forbidden", N_ ("Winning around a forbidden point") },
  { "block-three", N_ ("Where to block a three") },
  { "stop-vcf", N_ ("Stopping a VCF") },
  { "four-first", N_ ("Defending with a four first") },
  { NULL },
};

/* A goal that it does not know is a win. */
static gboolean
prove (const QpPosition *position, const QpProps *root, QpSide solver, QpMove *move)
{
  for (Goal goal = GOAL_VCF; goal < N_GOALS; goal++)
    if (g_strcmp0 (qp_props_get (root, "QS"), goal_names[goal]) == 0)
      return reaches_goal (position, goal, solver, move);
  return reaches_goal (position, GOAL_WIN, solver, move);
}

static int
get_stage (const QpPosition *position)
{
  int n_stones = position_count_stones (position);

  return (n_stones >= MIDDLE_GAME_STONES) + (n_stones >= ENDING_STONES);
}

/* Between people, an edge in the opening says little of the result. */
static double
get_discount (const QpPosition *position, const QpCandidate *played, const QpCandidate *better)
{
  return get_stage (position) == 0 ? OPENING_DISCOUNT : 0;
}

const QpStudy gomoku_study = {
  .size = sizeof (QpStudy),
  .get_puzzles = get_shipped_puzzles,
  .themes = themes,
  .prove = prove,
  .compare = compare_moves,
  .get_stage = get_stage,
  .subjects = subjects,
  .get_lessons = get_shipped_lessons,
  .get_discount = get_discount,
};
