#include "qp-spawn.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <linux/limits.h>
#include <sys/prctl.h>
#include <sys/xattr.h>
#endif

typedef struct
{
  QpProcess *process;
  char **argv;
  GError **error;
  GAsyncQueue *answer;
} Request;

static void
prepare_child (gpointer unused)
{
  setpgid (0, 0);
#ifdef __linux__
  prctl (PR_SET_PDEATHSIG, SIGKILL);
#endif
}

/* The death signal follows the thread that started the child, so that one must never end. */
static gpointer
serve (gpointer requests)
{
  for (Request *request; (request = g_async_queue_pop (requests)) != NULL;)
    {
      g_autoptr (GAsyncQueue) answer = g_async_queue_ref (request->answer);
      gboolean started = g_spawn_async_with_pipes (
        NULL, request->argv, NULL,
        G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES, prepare_child,
        NULL, &request->process->pid, &request->process->input, &request->process->output,
        &request->process->errors, request->error);

      g_async_queue_push (answer, GINT_TO_POINTER (1 + started));
    }
  return NULL;
}

/* Engines look for their networks beside argv[0], so a name on PATH becomes a full path. In a
 * Flatpak it is the host that looks it up and runs it, and a file from the chooser has another path
 * there. */
static GStrv
locate (char **argv)
{
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  g_autofree char *path = NULL;

  if (g_getenv ("FLATPAK_ID") == NULL)
    path = g_find_program_in_path (argv[0]);
  else
    {
      g_strv_builder_add_many (words, "flatpak-spawn", "--host", "--watch-bus", "sh", "-c",
                               "exec \"$(command -v -- \"$0\" || echo \"$0\")\" \"$@\"", NULL);
#ifdef __linux__
      path = g_malloc0 (PATH_MAX);
      getxattr (argv[0], "user.document-portal.host-path", path, PATH_MAX - 1);
#endif
    }
  g_strv_builder_add (words, path != NULL && *path != '\0' ? path : argv[0]);
  g_strv_builder_addv (words, (const char **) argv + 1);
  return g_strv_builder_end (words);
}

gboolean
qp_process_start (QpProcess *self, char **argv, GError **error)
{
  static GAsyncQueue *requests;
  g_autoptr (GAsyncQueue) answer = g_async_queue_new ();
  g_auto (GStrv) words = locate (argv);

  if (g_once_init_enter (&requests))
    {
      GAsyncQueue *queue = g_async_queue_new ();

      signal (SIGPIPE, SIG_IGN); /* a child that has gone is an error to report */
      g_thread_unref (g_thread_new ("spawner", serve, queue));
      g_once_init_leave (&requests, queue);
    }
  g_async_queue_push (requests, &(Request){ self, words, error, answer });
  return GPOINTER_TO_INT (g_async_queue_pop (answer)) - 1;
}

void
qp_process_kill (QpProcess *self)
{
  kill (-self->pid, SIGKILL);
  kill (self->pid, SIGKILL);
  waitpid (self->pid, NULL, 0);
}
