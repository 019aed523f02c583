#include "qp-speaker.h"

#include "config.h"

#if QP_HAVE_AO
#include <ao/ao.h>
#endif

/* Queue items are a sound plus one, so that none is NULL. */
#define STOP (QP_N_SOUNDS + 1)

struct QpSpeaker
{
  GAsyncQueue *queue;
};

#if QP_HAVE_AO
/* The device is open only while a sound plays, so an idle Qipan wakes nothing. */
static gboolean
play_on (const char *driver_name, GBytes *samples)
{
  ao_sample_format format = {
    .bits = 16, .rate = QP_SAMPLE_RATE, .channels = 1, .byte_format = AO_FMT_NATIVE
  };
  int driver = ao_driver_id (driver_name);
  ao_option *options = NULL;
  ao_device *device;

  if (driver < 0)
    return FALSE;

  ao_append_option (&options, "quiet", NULL);
  ao_append_option (&options, "client_name", "Qipan");
  device = ao_open_live (driver, &format, options);
  ao_free_options (options);
  if (device == NULL)
    return FALSE;

  ao_play (device, (char *) g_bytes_get_data (samples, NULL), (uint_32) g_bytes_get_size (samples));
  ao_close (device);
  return TRUE;
}
#endif

static void
play (QpSound sound)
{
#if QP_HAVE_AO
  static gsize initialized;
  g_autoptr (GBytes) samples = qp_synthesize (sound);

  if (g_once_init_enter (&initialized))
    {
      ao_initialize ();
      g_once_init_leave (&initialized, 1);
    }

  /* ALSA complains on standard error if it has no card, so it is asked only where there is one. */
  if (!play_on ("pulse", samples) && !play_on ("wmm", samples)
      && g_file_test ("/dev/snd/by-path", G_FILE_TEST_EXISTS))
    play_on ("alsa", samples);
#endif
}

static gpointer
run (gpointer data)
{
  g_autoptr (GAsyncQueue) queue = data;

  for (int item; (item = GPOINTER_TO_INT (g_async_queue_pop (queue))) != STOP;)
    play ((QpSound) (item - 1));
  return NULL;
}

static void
replace_waiting (QpSpeaker *self, int item)
{
  g_async_queue_try_pop (self->queue);
  g_async_queue_push (self->queue, GINT_TO_POINTER (item));
}

QpSpeaker *
qp_speaker_new (void)
{
  QpSpeaker *self = g_new (QpSpeaker, 1);

  self->queue = g_async_queue_new ();
  g_thread_unref (g_thread_new ("speaker", run, g_async_queue_ref (self->queue)));
  return self;
}

void
qp_speaker_free (QpSpeaker *self)
{
  replace_waiting (self, STOP);
  g_async_queue_unref (self->queue);
  g_free (self);
}

void
qp_speaker_play (QpSpeaker *self, QpSound sound)
{
  replace_waiting (self, (int) sound + 1);
}
