/* Glickman's Glicko-2 rating system. */
#pragma once

#include <glib.h>

#define QP_GLICKO_MAX_DEVIATION 350
#define QP_GLICKO_FIRST_VOLATILITY 0.06

typedef struct
{
  double rating;
  double deviation;
  double volatility;
} QpGlicko;

typedef struct
{
  double rating, deviation; /* the opponent's */
  double score;             /* 1 for a win, 0 for a loss */
} QpGlickoResult;

/* After one rating period with one or more @results. */
QpGlicko qp_glicko_rate (QpGlicko self, const QpGlickoResult *results, guint n_results);

/* After so many periods with none, which only make it less sure. */
QpGlicko qp_glicko_wait (QpGlicko self, double n_periods);
