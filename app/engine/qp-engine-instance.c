#include "qp-engine-instance.h"

#include "qp-child.h"
#include "qp-computer.h"

#include <glib/gi18n.h>

#define POLL_INTERVAL (20 * G_TIME_SPAN_MILLISECOND)
#define STOP_PATIENCE (3 * G_TIME_SPAN_SECOND)
#define LONGEST_START G_TIME_SPAN_HOUR

struct QpEngineInstance
{
  QpLines lines;
  const QpEntrant *entrant;
  char *name;
  QpComputer *computer;
  QpChild *child;
  QpPeer *peer;
  int abandoned; /* atomic */
  gboolean starting;
  GCancellable *question; /* that is being asked, or NULL */
  gint64 stop_deadline;   /* once that has been cancelled in mid-search; or G_MAXINT64 */
};

static void
send_line (QpLines *lines, const char *line)
{
  qp_child_send (((QpEngineInstance *) lines)->child, line);
}

static gboolean
poll_child (QpEngineInstance *self, gint64 deadline)
{
  gint64 now = g_get_monotonic_time ();

  return now >= deadline || qp_child_wait (self->child, MIN (deadline, now + POLL_INTERVAL));
}

static gboolean
wait_in_search (QpLines *lines, gint64 deadline)
{
  QpEngineInstance *self = (QpEngineInstance *) lines;

  while (!g_cancellable_is_cancelled (self->question) && !g_atomic_int_get (&self->abandoned))
    if (poll_child (self, deadline))
      return TRUE;
  self->stop_deadline = MIN (self->stop_deadline, g_get_monotonic_time () + STOP_PATIENCE);
  return FALSE;
}

/* At its first start an engine may tune itself to the machine for minutes. It is waited for as long
 * as it keeps saying so on its standard error. */
static char *
read_line (QpLines *lines, gint64 deadline, GError **error)
{
  QpEngineInstance *self = (QpEngineInstance *) lines;

  while (!g_atomic_int_get (&self->abandoned) && g_get_monotonic_time () < self->stop_deadline)
    {
      gint64 extra = self->starting ? MIN (qp_child_get_busy_time (self->child), LONGEST_START) : 0;
      gint64 later = MIN (deadline, G_MAXINT64 - extra) + extra;

      if (poll_child (self, later))
        return qp_child_read (self->child, later, error);
    }
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "abandoned");
  return NULL;
}

void
qp_engine_instance_abandon (QpEngineInstance *self)
{
  g_atomic_int_set (&self->abandoned, TRUE);
}

gboolean
qp_engine_instance_is_running (const QpEngineInstance *self)
{
  return self->peer != NULL;
}

char *
qp_engine_instance_describe_options (const QpEngineInstance *self)
{
  const QpProtocol *protocol = self->entrant->game->protocol;

  return self->peer != NULL && protocol->describe_options != NULL
           ? protocol->describe_options (self->peer)
           : NULL;
}

QpEngineInstance *
qp_engine_instance_new (const QpEntrant *entrant)
{
  QpEngineInstance *self = g_new0 (QpEngineInstance, 1);

  self->lines = (QpLines){ send_line, read_line, .wait = wait_in_search };
  self->stop_deadline = G_MAXINT64;
  self->entrant = entrant;
  self->name = entrant->command != NULL
                 ? g_filename_display_basename (entrant->command[0])
                 : g_strdup_printf (QP_COMPUTER_NAME "%d", entrant->limits.level);
  return self;
}

static void
dismiss (QpEngineInstance *self)
{
  if (self->peer != NULL)
    self->entrant->game->protocol->disconnect (g_steal_pointer (&self->peer));
  g_clear_pointer (&self->child, qp_child_free);
  g_clear_object (&self->computer);
}

void
qp_engine_instance_free (QpEngineInstance *self)
{
  dismiss (self);
  g_free (self->name);
  g_free (self);
}

static gboolean
start_program (QpEngineInstance *self, GError **error)
{
  const QpEntrant *entrant = self->entrant;
  const QpProtocol *protocol = entrant->game->protocol;

  if (protocol == NULL)
    return qp_fail (error, QP_ERROR_INVALID, _ ("%s has no engine protocol"),
                    qp_game_get_name (entrant->game));
  if ((self->child =
         qp_child_start_logged ((const char *const *) entrant->command, entrant->log, error))
        == NULL
      || (self->peer = protocol->connect (&self->lines, &entrant->limits,
                                          (const char *const *) entrant->settings, error))
           == NULL)
    return FALSE;

  if (protocol->get_name (self->peer) != NULL)
    {
      g_free (self->name);
      self->name = g_strdup (protocol->get_name (self->peer));
    }
  return TRUE;
}

gboolean
qp_engine_instance_new_game (QpEngineInstance *self, GError **error)
{
  if (self->entrant->command == NULL)
    {
      dismiss (self);
      self->computer = qp_computer_new (self->entrant->game, &self->entrant->limits);
      return TRUE;
    }

  self->starting = self->peer == NULL;
  if ((self->starting && !start_program (self, error))
      || !self->entrant->game->protocol->new_game (self->peer, error))
    dismiss (self);
  self->starting = FALSE;
  return self->peer != NULL;
}

const char *
qp_engine_instance_get_name (const QpEngineInstance *self)
{
  return self->name;
}

gboolean
qp_engine_instance_ask (QpEngineInstance *self, const QpPositionHistory *history,
                        GCancellable *cancellable, QpReport *report, GError **error)
{
  if (self->computer != NULL)
    return qp_computer_search (self->computer, history->end.position, cancellable, NULL, NULL,
                               report, error);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  *report = (QpReport){ 0 };
  self->question = cancellable;
  if (!self->entrant->game->protocol->ask (
        self->peer, history->start.position, (const QpMove *) history->moves->data,
        (int) history->moves->len, &self->entrant->limits, report, error))
    dismiss (self);
  self->question = NULL;
  self->stop_deadline = G_MAXINT64;
  return self->peer != NULL && !g_cancellable_set_error_if_cancelled (cancellable, error);
}
