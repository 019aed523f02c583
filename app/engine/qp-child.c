#include "qp-child.h"

#include "qp-spawn.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <unistd.h>

#define LAST_WORDS_PATIENCE (200 * G_TIME_SPAN_MILLISECOND)
#define MAX_WAITING 1024 /* lines; after that the program is made to wait */

/* A pipe has no time limit on Windows, so a thread reads it and another writes it. */
struct QpChild
{
  QpProcess process;
  char *name;
  GMutex lock;
  GCond changed;
  GQueue heard;
  GQueue unsent;
  QpLog *log;
  char *complaint; /* the last line on its standard error */
  gboolean silent; /* that has been closed */
  gboolean ended;
  gboolean dismissed;
};

static void
clear (gpointer data)
{
  QpChild *self = data;

  close (self->process.input);
  close (self->process.output);
  close (self->process.errors);
  g_free (self->complaint);
  g_queue_clear_full (&self->heard, g_free);
  g_queue_clear_full (&self->unsent, g_free);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->changed);
  g_free (self->name);
}

static void
hear (QpChild *self, char *line)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  qp_log_add (self->log, '<', line);
  while (self->heard.length >= MAX_WAITING && !self->dismissed)
    g_cond_wait (&self->changed, &self->lock);
  if (self->dismissed)
    g_free (line);
  else
    g_queue_push_tail (&self->heard, line);
  g_cond_broadcast (&self->changed);
}

static void
hear_complaint (QpChild *self, char *line)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  qp_log_add (self->log, '!', line);
  if (*g_strchug (line) != '\0')
    {
      g_free (self->complaint);
      self->complaint = g_utf8_substring (line, 0, MIN (g_utf8_strlen (line, -1), 160));
    }
  g_free (line);
}

static void
set_flag (QpChild *self, gboolean *flag)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  *flag = TRUE;
  g_cond_broadcast (&self->changed);
}

/* @take owns each line. */
static void
read_pipe (QpChild *self, int pipe, void (*take) (QpChild *self, char *line), gboolean *ended)
{
  g_autoptr (GString) line = g_string_new (NULL);
  char buffer[4096];
  gssize count;

  while ((count = read (pipe, buffer, sizeof buffer)) > 0 || (count < 0 && errno == EINTR))
    for (gssize i = 0; i < count; i++)
      if (buffer[i] == '\n')
        {
          take (self, g_strchomp (g_utf8_make_valid (line->str, (gssize) line->len)));
          g_string_truncate (line, 0);
        }
      else if (line->len < QP_CHILD_MAX_LINE)
        g_string_append_c (line, buffer[i]);

  if (line->len > 0)
    take (self, g_strchomp (g_utf8_make_valid (line->str, (gssize) line->len)));
  set_flag (self, ended);
  g_atomic_rc_box_release_full (self, clear);
}

static gpointer
read_lines (gpointer data)
{
  QpChild *self = data;

  read_pipe (self, self->process.output, hear, &self->ended);
  return NULL;
}

static gpointer
read_complaints (gpointer data)
{
  QpChild *self = data;

  read_pipe (self, self->process.errors, hear_complaint, &self->silent);
  return NULL;
}

static char *
wait_for_unsent (QpChild *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  while (self->unsent.length == 0 && !self->dismissed)
    g_cond_wait (&self->changed, &self->lock);
  return self->dismissed ? NULL : g_queue_pop_head (&self->unsent);
}

static gpointer
write_lines (gpointer data)
{
  QpChild *self = data;

  for (char *line; (line = wait_for_unsent (self)) != NULL; g_free (line))
    for (const char *rest = line; *rest != '\0';)
      {
        gssize count = write (self->process.input, rest, (guint) strlen (rest));

        if (count < 0 && errno != EINTR)
          break;
        rest += MAX (count, 0);
      }
  g_atomic_rc_box_release_full (self, clear);
  return NULL;
}

gboolean
qp_child_split_command (const char *text, GStrv *words, GError **error)
{
  g_autoptr (GString) line = g_string_new (text);

  if (g_file_test (text, G_FILE_TEST_IS_REGULAR))
    {
      *words = g_strdupv ((char *[]){ line->str, NULL });
      return TRUE;
    }
  if (G_DIR_SEPARATOR == '\\')
    g_string_replace (line, "\\", "/", 0);
  return g_shell_parse_argv (line->str, NULL, words, error);
}

QpChild *
qp_child_start (const char *const *argv, GError **error)
{
  return qp_child_start_logged (argv, NULL, error);
}

QpChild *
qp_child_start_logged (const char *const *argv, QpLog *log, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autofree char *name = g_filename_display_basename (argv[0]);
  QpProcess process;
  QpChild *self;

  if (!qp_process_start (&process, (char **) argv, &failure))
    {
      g_set_error (error, failure->domain, failure->code, _ ("Could not start “%s”: %s"), name,
                   failure->code == G_SPAWN_ERROR_NOENT ? _ ("there is no such program")
                                                        : failure->message);
      return NULL;
    }

  self = g_atomic_rc_box_new0 (QpChild);
  self->process = process;
  self->log = log;
  self->name = g_steal_pointer (&name);
  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);
  g_thread_unref (g_thread_new ("child-reader", read_lines, g_atomic_rc_box_acquire (self)));
  g_thread_unref (g_thread_new ("child-errors", read_complaints, g_atomic_rc_box_acquire (self)));
  g_thread_unref (g_thread_new ("child-writer", write_lines, g_atomic_rc_box_acquire (self)));
  return self;
}

void
qp_child_free (QpChild *self)
{
  set_flag (self, &self->dismissed);
  qp_process_kill (&self->process);
  g_atomic_rc_box_release_full (self, clear);
}

void
qp_child_send (QpChild *self, const char *line)
{
  g_autofree char *single = g_strdelimit (g_strdup (line), "\r\n", ' ');
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  qp_log_add (self->log, '>', single);
  g_queue_push_tail (&self->unsent, g_strconcat (single, "\n", NULL));
  g_cond_broadcast (&self->changed);
}

static void
fail_stopped (QpChild *self, GError **error)
{
  gint64 deadline = g_get_monotonic_time () + LAST_WORDS_PATIENCE;

  while (!self->silent && g_cond_wait_until (&self->changed, &self->lock, deadline))
    continue;
  if (self->complaint != NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_CLOSED, _ ("“%s” has stopped, saying: %s"),
                 self->name, self->complaint);
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_CLOSED, _ ("“%s” has stopped"), self->name);
}

char *
qp_child_read (QpChild *self, gint64 deadline, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  while (self->heard.length == 0 && !self->ended && g_get_monotonic_time () < deadline)
    g_cond_wait_until (&self->changed, &self->lock, deadline);

  /* A program that never stops talking does not get past the deadline either. */
  if (g_get_monotonic_time () >= deadline)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT, _ ("“%s” did not answer in time"),
                 self->name);
  else if (self->heard.length == 0)
    fail_stopped (self, error);
  else
    {
      g_cond_broadcast (&self->changed);
      return g_queue_pop_head (&self->heard);
    }
  return NULL;
}
