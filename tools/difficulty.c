#include "difficulty.h"

#include "trial.h"

#include <math.h>

enum
{
  TOP_LEVEL = QP_MAX_LEVEL - 1, /* the last differs from it only by having more time */
  MAX_TRIES = 24,
  LEAST_RATING = 400,
  MOST_RATING = 2600,
};

#define SPREAD 0.6 /* the levels between even odds of solving a puzzle and e to 1 */
#define STEP 0.01

typedef struct
{
  const char *game; /* or NULL for any other */
  int first_level;
  int usual_choices;
  int choice_points;          /* for twice as many first moves as that */
  double patience;            /* multiplies a test's budget */
  int ratings[TOP_LEVEL + 2]; /* of a puzzle that level 0, 1… solves half the time */
} Scale;

/* Go's levels up to 5 overlook a share of all moves, however plain, and so fail easier puzzles.
 * That is luck, which takes more tries to even out. Gomoku's low levels already read fours
 * well, and there fewer choices mean more stones to look through. */
static const Scale scales[] = {
  { "go", 5, 8, 40, 2.5, { 400, 410, 430, 480, 600, 900, 1400, 1800, 2100, 2350, 2600 } },
  { "gomoku", 2, 200, -900, 1, { 400, 650, 1000, 1300, 1550, 1780, 1980, 2160, 2320, 2470, 2600 } },
  { NULL, 2, 25, 40, 1, { 400, 620, 840, 1060, 1280, 1500, 1720, 1940, 2160, 2380, 2600 } },
};

typedef struct
{
  int solved, failed;
} Tally;

/* One thing that the levels are asked to do. */
typedef struct
{
  gboolean (*run) (Trial *trial, int level);
  int top_level;
  double budget; /* seconds, after which no try is begun once the outcome has turned */
} Test;

static const Test playing = { trial_play, TOP_LEVEL, 0.04 };
static const Test foreseeing = { trial_foresee, TOP_LEVEL - 1, 0.01 };

/* The level that solves it half the time: the mean of all, weighted by how likely each makes the
 * @tallies. Unlike the likeliest, that is defined where every try went the same way. */
static double
fit_level (const Tally *tallies)
{
  double sum = 0, total = 0;

  for (int i = 0; i * STEP < TOP_LEVEL + 1; i++)
    {
      double weight = 1;

      for (int level = 1; level <= TOP_LEVEL; level++)
        {
          double chance = 1 / (1 + exp ((i * STEP - level) / SPREAD));

          weight *= pow (chance, tallies[level].solved) * pow (1 - chance, tallies[level].failed);
        }
      sum += weight * i * STEP;
      total += weight;
    }
  return sum / total;
}

/* A staircase from @level: up one after each failure, and down one after each success. */
static double
find_level (Trial *trial, const Test *test, const Scale *scale, int level, GString *log)
{
  double limit = trial_get_cost (trial) + test->budget * scale->patience;
  gboolean has_ceiling = FALSE, has_floor = FALSE;
  Tally tallies[TOP_LEVEL + 1] = { 0 };

  for (int i = 0; i < MAX_TRIES && !(has_ceiling && has_floor && trial_get_cost (trial) >= limit);
       i++)
    {
      gboolean solved;

      level = CLAMP (level, 1, test->top_level);
      solved = test->run (trial, level);
      g_string_append_printf (log, " %d%c", level, solved ? '+' : '-');
      tallies[level].solved += solved;
      tallies[level].failed += !solved;
      has_ceiling |= solved || level == test->top_level;
      has_floor |= !solved || level == 1;
      level += solved ? -1 : 1;
    }
  return fit_level (tallies);
}

/* A weak level often wins a long attack by making one threat after another, with no idea where
 * they lead. People must read it out, so the level that sees the win counts as much. */
int
measure_rating (QpRecord *record, guint64 seed, GString *log)
{
  const char *game = qp_record_get_game (record)->identity->id;
  g_autoptr (Trial) trial = trial_new (record, seed);
  const Scale *scale = scales;
  const int *below;
  double level, rating;

  while (scale->game != NULL && !g_str_equal (scale->game, game))
    scale++;

  level = find_level (trial, &playing, scale, scale->first_level, log);
  if (level > TOP_LEVEL - 1 && trial_ban_diversions (trial, TOP_LEVEL - 1))
    level = find_level (trial, &playing, scale, scale->first_level, g_string_append (log, " |"));
  if (trial_has_win (trial))
    level =
      (level + find_level (trial, &foreseeing, scale, (int) level + 1, g_string_append (log, " /")))
      / 2;

  below = scale->ratings + (int) level;
  rating = below[0] + (below[1] - below[0]) * (level - floor (level))
           + scale->choice_points
               * log2 ((double) MAX (trial_count_choices (trial), 1) / scale->usual_choices);
  return (int) lround (CLAMP (rating, LEAST_RATING, MOST_RATING));
}
