/* The program's sounds, as the player's settings allow them. The speaker starts with the first. */
#pragma once

#include "qp-settings.h"
#include "qp-synth.h"

typedef struct QpSounds QpSounds;

/* Borrows @settings. */
QpSounds *qp_sounds_new (QpSettings *settings);
void qp_sounds_free (QpSounds *self);
void qp_sounds_play (QpSounds *self, QpSound sound);
