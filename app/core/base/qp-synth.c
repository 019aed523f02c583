#include "qp-synth.h"

#include <math.h>
#include <qipan.h>

enum
{
  MAX_STRIKES = 4
};

#define ATTACK 0.0006 /* seconds; without it each strike would click */
#define TAIL 7        /* decay times after which a strike is silent */

/* One thing being hit. A block of wood rings at pitches that are no harmonics of each other. */
typedef struct
{
  double start; /* seconds */
  double pitch; /* hertz */
  double decay; /* seconds */
  double gain;
  double roughness; /* from 0, a bell, to 1, wood */
} Strike;

static const Strike sounds[QP_N_SOUNDS][MAX_STRIKES] = {
  [QP_SOUND_MOVE] = { { 0, 760, 0.011, 0.34, 1 }, { 0, 210, 0.022, 0.16, 0.2 } },
  [QP_SOUND_CAPTURE] = { { 0, 700, 0.012, 0.34, 1 },
                         { 0, 190, 0.025, 0.18, 0.2 },
                         { 0.075, 1650, 0.007, 0.2, 1 },
                         { 0.125, 1900, 0.006, 0.12, 1 } },
  [QP_SOUND_ALERT] = { { 0, 760, 0.011, 0.34, 1 },
                       { 0.06, 880, 0.05, 0.15, 0 },
                       { 0.16, 1175, 0.06, 0.15, 0 } },
  [QP_SOUND_UNDO] = { { 0, 520, 0.012, 0.14, 0.6 }, { 0.06, 390, 0.014, 0.11, 0.6 } },
  [QP_SOUND_REFUSAL] = { { 0, 165, 0.03, 0.26, 0.15 }, { 0.1, 147, 0.035, 0.22, 0.15 } },
  [QP_SOUND_END] = { { 0, 760, 0.011, 0.3, 1 },
                     { 0.1, 523, 0.11, 0.15, 0 },
                     { 0.22, 659, 0.11, 0.15, 0 },
                     { 0.34, 784, 0.13, 0.17, 0 } },
  [QP_SOUND_TICK] = { { 0, 1320, 0.022, 0.2, 0.1 } },
  [QP_SOUND_MESSAGE] = { { 0, 988, 0.04, 0.12, 0 }, { 0.09, 1319, 0.06, 0.12, 0 } },
};

static double
get_sample (const Strike *strike, double time, double noise)
{
  double age = time - strike->start;
  double phase = 2 * G_PI * strike->pitch * age;
  double fade = exp (-age / strike->decay);
  double overtones = 0.6 * sin (2.32 * phase) * fade + 0.4 * sin (4.25 * phase) * fade * fade
                     + 0.7 * noise * pow (fade, 4);

  return strike->gain * MIN (age / ATTACK, 1) * fade
         * (sin (phase) + strike->roughness * overtones);
}

GBytes *
qp_synthesize (QpSound sound)
{
  const Strike *strikes = sounds[sound];
  QpRandom random = { sound };
  double duration = 0;
  gsize n_samples;
  gint16 *samples;

  for (int i = 0; i < MAX_STRIKES; i++)
    duration = MAX (duration, strikes[i].start + TAIL * strikes[i].decay);
  n_samples = (gsize) (duration * QP_SAMPLE_RATE);
  samples = g_new (gint16, n_samples);

  for (gsize n = 0; n < n_samples; n++)
    {
      double time = (double) n / QP_SAMPLE_RATE;
      double sum = 0;

      for (int i = 0; i < MAX_STRIKES; i++)
        if (strikes[i].gain > 0 && time >= strikes[i].start)
          sum += get_sample (&strikes[i], time, 2 * qp_random_unit (&random) - 1);
      samples[n] = (gint16) (tanh (sum) * G_MAXINT16);
    }
  return g_bytes_new_take (samples, n_samples * sizeof *samples);
}
