#include "qp-tally.h"

#include <math.h>

double
qp_tally_get_score (QpTally self)
{
  return (self.wins + self.draws / 2.0) / qp_tally_count (self);
}

/* Of one game. Half a win and half a loss are thrown in, or a few like games would look certain. */
static double
get_variance (QpTally self)
{
  double count = qp_tally_count (self) + 1, mean = (self.wins + 0.5 + self.draws / 2.0) / count;

  return (self.wins + 0.5 + self.draws / 4.0) / count - mean * mean;
}

double
qp_tally_get_margin (QpTally self)
{
  return 1.96 * sqrt (get_variance (self) / qp_tally_count (self));
}

static double
to_elo (QpTally self, double score)
{
  double least = 0.5 / (qp_tally_count (self) + 1);

  return -400 * log10 (1 / CLAMP (score, least, 1 - least) - 1);
}

double
qp_tally_get_elo (QpTally self)
{
  return to_elo (self, qp_tally_get_score (self)) + 0.0; /* never -0 */
}

double
qp_tally_get_elo_margin (QpTally self)
{
  double score = qp_tally_get_score (self), margin = qp_tally_get_margin (self);

  return (to_elo (self, score + margin) - to_elo (self, score - margin)) / 2;
}

double
qp_tally_get_likelihood (QpTally self, double low, double high)
{
  double worse = 1 / (1 + pow (10, -low / 400)), better = 1 / (1 + pow (10, -high / 400));

  return qp_tally_count (self) * (better - worse) * (2 * qp_tally_get_score (self) - worse - better)
         / (2 * get_variance (self));
}
