/* The sounds, made from a few damped tones and a burst of noise. */
#pragma once

#include <glib.h>

#define QP_SAMPLE_RATE 44100

typedef enum
{
  QP_SOUND_MOVE,
  QP_SOUND_CAPTURE,
  QP_SOUND_ALERT,
  QP_SOUND_UNDO,
  QP_SOUND_REFUSAL,
  QP_SOUND_END,
  QP_SOUND_TICK,
  QP_SOUND_MESSAGE,
  QP_N_SOUNDS
} QpSound;

/* One channel of 16-bit samples, in the machine's byte order. */
GBytes *qp_synthesize (QpSound sound);
