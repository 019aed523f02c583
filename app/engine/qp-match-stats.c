#include "qp-match-stats.h"

#include <math.h>

double
qp_match_stats_get_score (QpMatchStats self)
{
  return (self.wins + self.draws / 2.0) / qp_match_stats_count (self);
}

/* Of one game. Half a win and half a loss are thrown in, or a few like games would look certain. */
static double
get_variance (QpMatchStats self)
{
  double count = qp_match_stats_count (self) + 1,
         mean = (self.wins + 0.5 + self.draws / 2.0) / count;

  return (self.wins + 0.5 + self.draws / 4.0) / count - mean * mean;
}

double
qp_match_stats_get_margin (QpMatchStats self)
{
  return 1.96 * sqrt (get_variance (self) / qp_match_stats_count (self));
}

static double
to_elo (QpMatchStats self, double score)
{
  double least = 0.5 / (qp_match_stats_count (self) + 1);

  return -400 * log10 (1 / CLAMP (score, least, 1 - least) - 1);
}

double
qp_match_stats_get_elo (QpMatchStats self)
{
  return to_elo (self, qp_match_stats_get_score (self)) + 0.0; /* never -0 */
}

double
qp_match_stats_get_elo_margin (QpMatchStats self)
{
  double score = qp_match_stats_get_score (self), margin = qp_match_stats_get_margin (self);

  return (to_elo (self, score + margin) - to_elo (self, score - margin)) / 2;
}

double
qp_match_stats_get_likelihood (QpMatchStats self, double low, double high)
{
  double worse = 1 / (1 + pow (10, -low / 400)), better = 1 / (1 + pow (10, -high / 400));

  return qp_match_stats_count (self) * (better - worse)
         * (2 * qp_match_stats_get_score (self) - worse - better) / (2 * get_variance (self));
}
