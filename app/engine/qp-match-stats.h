/* What the games of a match say about its first engine. */
#pragma once

#include <glib.h>

typedef struct
{
  int wins;
  int draws;
  int losses;
} QpMatchStats;

static inline int
qp_match_stats_count (QpMatchStats self)
{
  return self.wins + self.draws + self.losses;
}

/* Its share of the points, and how far that may be out, 19 times in 20. There must be a game. */
double qp_match_stats_get_score (QpMatchStats self);
double qp_match_stats_get_margin (QpMatchStats self);

/* The same in Elo. A clean sweep is taken as half a game short of one. */
double qp_match_stats_get_elo (QpMatchStats self);
double qp_match_stats_get_elo_margin (QpMatchStats self);

/* The logarithm of how much likelier the games are if it is @high Elo stronger than if it is @low.
 * Past QP_SPRT_BOUND either way, that is wrong one time in 20. */
double qp_match_stats_get_likelihood (QpMatchStats self, double low, double high);
#define QP_SPRT_BOUND 2.944
