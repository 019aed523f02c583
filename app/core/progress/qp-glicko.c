/* The letters are those of "Example of the Glicko-2 system", by Mark Glickman. */
#include "qp-glicko.h"

#include <math.h>

#define SCALE 173.7178
#define TAU 0.5 /* how fast the volatility may change */
#define TOLERANCE 1e-6
#define MAX_ITERATIONS 100

typedef struct
{
  double delta2, phi2, v, a;
} Equation;

static double
f (const Equation *e, double x)
{
  double sum = e->phi2 + e->v + exp (x);

  return exp (x) * (e->delta2 - sum) / (2 * sum * sum) - (x - e->a) / (TAU * TAU);
}

/* Step 5: the root of f(), by the Illinois method. */
static double
find_volatility (const Equation *e)
{
  gboolean surprising = e->delta2 > e->phi2 + e->v;
  double a = e->a, b = surprising ? log (e->delta2 - e->phi2 - e->v) : a - TAU;
  double fa, fb;

  while (!surprising && f (e, b) < 0)
    b -= TAU;

  fa = f (e, a);
  fb = f (e, b);
  for (int i = 0; i < MAX_ITERATIONS && fabs (b - a) > TOLERANCE; i++)
    {
      double c = a + (a - b) * fa / (fb - fa), fc = f (e, c);

      a = fc * fb <= 0 ? b : a;
      fa = fc * fb <= 0 ? fb : fa / 2;
      b = c;
      fb = fc;
    }
  return exp (a / 2);
}

QpGlicko
qp_glicko_rate (QpGlicko self, const QpGlickoResult *results, guint n_results)
{
  double phi2 = pow (self.deviation / SCALE, 2), information = 0, surprise = 0, sigma;

  for (guint i = 0; i < n_results; i++)
    {
      double g = 1 / sqrt (1 + 3 * pow (results[i].deviation / SCALE / G_PI, 2));
      double expected = 1 / (1 + exp (-g * (self.rating - results[i].rating) / SCALE));

      information += g * g * expected * (1 - expected);
      surprise += g * (results[i].score - expected);
    }

  sigma = find_volatility (&(Equation){ pow (surprise / information, 2), phi2, 1 / information,
                                        2 * log (self.volatility) });
  phi2 = 1 / (1 / (phi2 + sigma * sigma) + information);
  return (QpGlicko){ self.rating + SCALE * phi2 * surprise, SCALE * sqrt (phi2), sigma };
}

QpGlicko
qp_glicko_wait (QpGlicko self, double n_periods)
{
  double variance = pow (self.deviation, 2) + MAX (n_periods, 0) * pow (self.volatility * SCALE, 2);

  self.deviation = MIN (sqrt (variance), QP_GLICKO_MAX_DEVIATION);
  return self;
}
