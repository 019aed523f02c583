/* Which puzzle comes next. */
#include "qp-standing.h"

enum
{
  EASE = 150,      /* below the rating, so that about two in three are solved */
  FIRST_EASE = 50, /* and more, for each of the first few that is still to come */
  N_FIRST = 3,
  SHORT_RUN = 2,    /* solved in a row. Each one more says that the rating is too low, */
  RUN_RAISE = 70,   /* and makes the next so much harder, */
  MOST_RAISE = 560, /* up to this */
  SPREAD = 120,     /* of the random part */
};

static int
find_target (const QpStanding *self)
{
  const GArray *attempts = qp_standing_get_attempts (self);
  int count = (int) attempts->len, run = 0;

  while (run < count && g_array_index (attempts, QpRatedAttempt, count - 1 - run).solved)
    run++;
  return qp_standing_get_rating (self) - EASE - FIRST_EASE * MAX (N_FIRST - count, 0)
         + CLAMP ((run - SHORT_RUN) * RUN_RAISE, 0, MOST_RAISE);
}

/* Once all have been tried, any may come: first those that were never solved. */
static int
get_cost (const QpStanding *self, const QpPuzzleEntry *puzzle, int target)
{
  if (!qp_standing_has_tried (self, puzzle->id))
    return ABS (puzzle->rating - target) + g_random_int_range (0, SPREAD);
  return (qp_standing_has_solved (self, puzzle->id) ? 4 : 2) * QP_MAX_RATING
         + g_random_int_range (0, QP_MAX_RATING);
}

int
qp_standing_choose_puzzle (const QpStanding *self, const QpSyllabus *syllabus, const char *subject,
                           const char *last_id)
{
  int target = find_target (self), best = -1, least = G_MAXINT;

  for (guint i = 0; i < syllabus->puzzles->len; i++)
    {
      const QpPuzzleEntry *puzzle = &g_array_index (syllabus->puzzles, QpPuzzleEntry, i);
      int cost;

      if (subject != NULL && g_strcmp0 (subject, puzzle->subject) != 0)
        continue;

      cost = g_strcmp0 (puzzle->id, last_id) == 0 ? G_MAXINT : get_cost (self, puzzle, target);
      if (cost <= least)
        {
          least = cost;
          best = (int) i;
        }
    }
  return best;
}
