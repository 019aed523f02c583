#include "qp-sounds.h"

#include "qp-speaker.h"

struct QpSounds
{
  QpSettings *settings;
  QpSpeaker *speaker;
};

QpSounds *
qp_sounds_new (QpSettings *settings)
{
  return g_memdup2 (&(QpSounds){ settings }, sizeof (QpSounds));
}

void
qp_sounds_free (QpSounds *self)
{
  g_clear_pointer (&self->speaker, qp_speaker_free);
  g_free (self);
}

void
qp_sounds_play (QpSounds *self, QpSound sound)
{
  if (!qp_settings_get_flag (self->settings, "sounds"))
    return;

  if (self->speaker == NULL)
    self->speaker = qp_speaker_new ();
  qp_speaker_play (self->speaker, sound);
}
