/* Plays sounds on a thread of its own, since opening a sound device can block for a long time.
 * With no device, or in a build without SDL, it is silent and reports nothing. SDL's state is the
 * process's, so a program has one speaker. */
#pragma once

#include "qp-synth.h"

typedef struct QpSpeaker QpSpeaker;

QpSpeaker *qp_speaker_new (void);

/* Does not wait for a sound that is playing. */
void qp_speaker_free (QpSpeaker *self);

/* Replaces any sound that is still waiting its turn. */
void qp_speaker_play (QpSpeaker *self, QpSound sound);
