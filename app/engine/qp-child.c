#include "qp-child.h"

#include "qp-spawn.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <unistd.h>

#define LAST_WORDS_PATIENCE (200 * G_TIME_SPAN_MILLISECOND)
#define QUIT_PATIENCE (2 * G_TIME_SPAN_SECOND)

enum
{
  MAX_WAITING = 1 << 20, /* bytes; after that the program is made to wait */
  N_LAST_WORDS = 5,      /* lines of each stream */
  LONGEST_WORDS = 2000,  /* characters of each line */
};

/* A pipe has no time limit on Windows, so a thread reads it and another writes it. */
struct QpChild
{
  QpProcess process;
  char *name;
  QpLog *log;
  GAsyncQueue *unsent; /* lines; an empty string ends them */

  GMutex lock;
  GCond changed;
  GQueue heard;
  gsize n_waiting;   /* bytes in that */
  GQueue complaints; /* the last lines on its standard error */
  GQueue answer;     /* and the last that were read in answer to one line */
  gboolean answered; /* since a line was last sent */
  gint64 last_sent;
  gint64 last_complaint;
  gboolean silent; /* its standard error has been closed */
  gboolean ended;
  gboolean dismissed;
};

/* The programs that have not been ended yet. They would die with Qipan, so it waits for them. */
static struct
{
  GMutex lock;
  GCond changed;
  int count;
} running;

static void
wait_for_running (void)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&running.lock);
  gint64 deadline = g_get_monotonic_time () + QUIT_PATIENCE + LAST_WORDS_PATIENCE;

  while (running.count > 0 && g_cond_wait_until (&running.changed, &running.lock, deadline))
    continue;
}

static void
count_running (int more)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&running.lock);
  static gboolean registered;

  registered = registered || atexit (wait_for_running) == 0;
  running.count += more;
  g_cond_broadcast (&running.changed);
}

static void
clear (gpointer data)
{
  QpChild *self = data;

  close (self->process.output);
  close (self->process.errors);
  g_queue_clear_full (&self->heard, g_free);
  g_queue_clear_full (&self->complaints, g_free);
  g_queue_clear_full (&self->answer, g_free);
  g_async_queue_unref (self->unsent);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->changed);
  g_free (self->name);
}

static void
keep_words (GQueue *last, const char *line)
{
  g_queue_push_tail (last,
                     g_utf8_substring (line, 0, MIN (g_utf8_strlen (line, -1), LONGEST_WORDS)));
  if (last->length > N_LAST_WORDS)
    g_free (g_queue_pop_head (last));
}

static void
hear (QpChild *self, char *line)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  qp_log_add (self->log, '<', line);
  while (self->n_waiting >= MAX_WAITING && !self->dismissed)
    g_cond_wait (&self->changed, &self->lock);
  if (self->dismissed)
    g_free (line);
  else
    {
      self->n_waiting += strlen (line) + sizeof (GList);
      g_queue_push_tail (&self->heard, line);
    }
  g_cond_broadcast (&self->changed);
}

static void
hear_complaint (QpChild *self, char *line)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  qp_log_add (self->log, '!', line);
  self->last_complaint = g_get_monotonic_time ();
  if (*g_strchug (line) != '\0')
    keep_words (&self->complaints, line);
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

static gpointer
write_lines (gpointer data)
{
  QpChild *self = data;

  for (char *line; *(line = g_async_queue_pop (self->unsent)) != '\0'; g_free (line))
    for (const char *rest = line; *rest != '\0';)
      {
        gssize count = write (self->process.input, rest, (guint) strlen (rest));

        if (count < 0 && errno != EINTR)
          break;
        rest += MAX (count, 0);
      }
  close (self->process.input);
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
  self->unsent = g_async_queue_new ();
  self->name = g_steal_pointer (&name);
  self->last_sent = g_get_monotonic_time ();
  count_running (+1);
  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);
  g_thread_unref (g_thread_new ("child-reader", read_lines, g_atomic_rc_box_acquire (self)));
  g_thread_unref (g_thread_new ("child-errors", read_complaints, g_atomic_rc_box_acquire (self)));
  g_thread_unref (g_thread_new ("child-writer", write_lines, g_atomic_rc_box_acquire (self)));
  return self;
}

static gpointer
end_program (gpointer data)
{
  gint64 deadline = g_get_monotonic_time () + QUIT_PATIENCE;
  QpChild *self = data;

  g_mutex_lock (&self->lock);
  while (!(self->ended && self->silent)
         && g_cond_wait_until (&self->changed, &self->lock, deadline))
    continue;
  g_mutex_unlock (&self->lock);
  qp_process_kill (&self->process);
  g_atomic_rc_box_release_full (self, clear);
  count_running (-1);
  return NULL;
}

void
qp_child_free (QpChild *self)
{
  g_async_queue_push (self->unsent, (gpointer) "");
  set_flag (self, &self->dismissed);
  g_thread_unref (g_thread_new ("child-end", end_program, self));
}

void
qp_child_send (QpChild *self, const char *line)
{
  g_autofree char *single = g_strdelimit (g_strdup (line), "\r\n", ' ');
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  qp_log_add (self->log, '>', single);
  self->last_sent = g_get_monotonic_time ();
  self->answered = FALSE;
  g_async_queue_push (self->unsent, g_strconcat (single, "\n", NULL));
}

GTimeSpan
qp_child_get_busy_time (QpChild *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return MAX (self->last_complaint - self->last_sent, 0);
}

gboolean
qp_child_wait (QpChild *self, gint64 deadline)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  while (self->heard.length == 0 && !self->ended)
    if (!g_cond_wait_until (&self->changed, &self->lock, deadline))
      return FALSE;
  return TRUE;
}

static void
append_line (gpointer line, gpointer text)
{
  g_string_append_printf (text, "%s\n", (const char *) line);
}

static void
fail (QpChild *self, gboolean late, GError **error)
{
  gint64 deadline = g_get_monotonic_time () + LAST_WORDS_PATIENCE;
  g_autoptr (GString) words = g_string_new (NULL);

  while (!late && !self->silent && g_cond_wait_until (&self->changed, &self->lock, deadline))
    continue;
  g_queue_foreach (&self->complaints, append_line, words);
  g_queue_foreach (&self->answer, append_line, words);

  if (words->len == 0)
    g_set_error (error, G_IO_ERROR, late ? G_IO_ERROR_TIMED_OUT : G_IO_ERROR_CLOSED,
                 late ? _ ("“%s” did not answer in time") : _ ("“%s” has stopped"), self->name);
  else
    g_set_error (error, G_IO_ERROR, late ? G_IO_ERROR_TIMED_OUT : G_IO_ERROR_CLOSED,
                 late ? _ ("“%s” did not answer in time. It last said: %s")
                      : _ ("“%s” has stopped, saying: %s"),
                 self->name, g_strchomp (words->str));
}

/* Some engines give their errors on standard output. A single word there is only an answer. */
static char *
take_line (QpChild *self)
{
  char *line = g_queue_pop_head (&self->heard);

  if (strchr (line, ' ') != NULL)
    {
      if (!self->answered)
        g_queue_clear_full (&self->answer, g_free);
      self->answered = TRUE;
      keep_words (&self->answer, line);
    }
  self->n_waiting -= strlen (line) + sizeof (GList);
  g_cond_broadcast (&self->changed);
  return line;
}

char *
qp_child_read (QpChild *self, gint64 deadline, GError **error)
{
  /* A program that never stops talking does not get past the deadline either. */
  gboolean late = !qp_child_wait (self, deadline) || g_get_monotonic_time () >= deadline;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (!late && self->heard.length > 0)
    return take_line (self);
  fail (self, late, error);
  return NULL;
}
