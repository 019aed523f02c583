#include "qp-controllers.h"
#include "qp-file.h"
#include "qp-window-task.h"

#include <glib/gi18n.h>

/* Among the settings' data: the path last asked for, by any window. */
#define REQUESTED "requested-network"

struct _QpNetworkController
{
  QpController parent;
};

static void
load_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const QpWindowTask *work = data;
  GError *error = NULL;

  for (const QpGame *const *game = qp_registry_get_games (qp_registry_get_default ());
       *game != NULL && error == NULL; game++)
    if ((*game)->ai->use_network != NULL)
      (*game)->ai->use_network (work->file != NULL ? g_file_peek_path (work->file) : NULL,
                                cancellable, &error);
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

/* The setting never names a network that is not in use. */
static void
on_loaded (GObject *source, GAsyncResult *result, gpointer work)
{
  g_autoptr (QpWindowTask) task = work;
  g_autoptr (GError) error = NULL;

  if (!g_task_propagate_boolean (G_TASK (result), &error))
    g_object_set (qp_window_get_settings (task->window), "network", "", NULL);
  qp_window_task_check (task, error);
}

static void
load (QpNetworkController *self)
{
  QpContext ctx = qp_controller_get_context (self);
  g_autofree char *path = qp_settings_get_text (ctx.settings, "network");
  const char *requested = g_object_get_data (G_OBJECT (ctx.settings), REQUESTED);
  g_autoptr (GFile) file = *path != '\0' ? g_file_new_for_path (path) : NULL;
  g_autoptr (GTask) task = NULL;
  QpWindowTask *work;

  if (g_str_equal (path, requested != NULL ? requested : ""))
    return;

  g_object_set_data_full (G_OBJECT (ctx.settings), REQUESTED, g_steal_pointer (&path), g_free);
  work = qp_window_task_new (ctx.window, file);
  task =
    g_task_new (NULL, qp_window_task_offer_cancel (work, g_strdup (_ ("Loading the network…"))),
                on_loaded, work);
  g_task_set_task_data (task, work, NULL);
  g_task_run_in_thread (task, load_in_thread);
}

/* A large network takes seconds and a gigabyte, so it waits for a game that has a use for it. */
static void
show (const QpContext *ctx)
{
  g_signal_handlers_disconnect_by_data (ctx->settings, ctx->self);
  g_signal_connect_object (ctx->settings, "notify::network", G_CALLBACK (load), ctx->self,
                           G_CONNECT_SWAPPED);
  if (ctx->game != NULL && ctx->game->ai->use_network != NULL)
    load (ctx->self);
}

QP_DEFINE_CONTROLLER (QpNetworkController, qp_network_controller, .show = show)
