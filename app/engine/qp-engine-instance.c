#include "qp-engine-instance.h"

#include "qp-child.h"
#include "qp-computer.h"

#include <glib/gi18n.h>

#define POLL_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)

struct QpEngineInstance
{
  QpLines lines;
  const QpEntrant *entrant;
  char *name;
  QpComputer *computer;
  QpChild *child;
  QpPeer *peer;
  int abandoned; /* atomic */
};

static void
send_line (QpLines *lines, const char *line)
{
  qp_child_send (((QpEngineInstance *) lines)->child, line);
}

static char *
read_line (QpLines *lines, gint64 deadline, GError **error)
{
  QpEngineInstance *self = (QpEngineInstance *) lines;

  while (!g_atomic_int_get (&self->abandoned))
    {
      gint64 next = MIN (deadline, g_get_monotonic_time () + POLL_INTERVAL);
      g_autoptr (GError) failure = NULL;
      char *line = qp_child_read (self->child, next, &failure);

      if (line != NULL)
        return line;
      if (next == deadline || failure->code != G_IO_ERROR_TIMED_OUT)
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return NULL;
        }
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

  self->lines = (QpLines){ send_line, read_line };
  self->entrant = entrant;
  self->name = entrant->command != NULL ? g_filename_display_basename (entrant->command[0])
                                        : g_strdup_printf ("Qipan level %d", entrant->limits.level);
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
  if ((self->peer != NULL || start_program (self, error))
      && self->entrant->game->protocol->new_game (self->peer, error))
    return TRUE;

  dismiss (self);
  return FALSE;
}

const char *
qp_engine_instance_get_name (const QpEngineInstance *self)
{
  return self->name;
}

gboolean
qp_engine_instance_ask (QpEngineInstance *self, const QpPosition *start, const GArray *moves,
                        const QpPosition *position, QpReport *report, GError **error)
{
  if (self->computer != NULL)
    return qp_computer_search (self->computer, position, NULL, NULL, NULL, report, error);
  *report = (QpReport){ 0 };
  if (self->entrant->game->protocol->ask (self->peer, start, (const QpMove *) moves->data,
                                          (int) moves->len, &self->entrant->limits, report, error))
    return TRUE;

  dismiss (self);
  return FALSE;
}
