#include "qp-external-engine.h"

#include "qp-child.h"
#include "qp-computer.h"
#include "qp-engine-instance.h"

#include <glib/gi18n.h>

/* Long analysis is asked for in slices, so that a new position never waits long. */
#define FIRST_SLICE_MS 120
#define LAST_SLICE_MS 1000
#define MEMORY_MB 128

struct _QpExternalEngine
{
  GObject parent;
  char *command;
  char *name;
  int time_ms;
  QpPositionHistory *history; /* of the next choice; for the main loop */

  GMutex lock; /* for the rest */
  QpEntrant entrant;
  QpEngineInstance *instance;
};

static void qp_external_engine_player_init (QpPlayerInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (QpExternalEngine, qp_external_engine, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (QP_TYPE_PLAYER,
                                                      qp_external_engine_player_init))

static gboolean
start (QpExternalEngine *self, GCancellable *cancellable, GError **error)
{
  return !g_cancellable_set_error_if_cancelled (cancellable, error)
         && (qp_engine_instance_is_running (self->instance)
             || qp_engine_instance_new_game (self->instance, error));
}

static gboolean
ask (QpExternalEngine *self, const QpPositionHistory *history, int time_ms, int lines,
     GCancellable *cancellable, QpReport *report, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_auto (QpOwnedPosition) trial =
    qp_owned_position_copy (history->end.game, history->end.position);
  int n_legal = 0;

  self->entrant.limits.time_ms = time_ms;
  self->entrant.limits.lines = lines;
  if (!start (self, cancellable, error)
      || !qp_engine_instance_ask (self->instance, history->start.position, history->moves,
                                  history->end.position, report, error))
    return FALSE;
  if (!report->candidates[0].resigns
      && !qp_game_play (trial.game, trial.position, report->candidates[0].line[0], error))
    {
      g_prefix_error (error, _ ("%s made an illegal move: "), self->name);
      return FALSE;
    }

  for (int i = 0; i < report->n_candidates; i++)
    {
      qp_game_trim_line (trial.game, history->end.position, &report->candidates[i]);
      if (i == 0 || report->candidates[i].length > 0)
        report->candidates[n_legal++] = report->candidates[i];
    }
  report->n_candidates = n_legal;
  return TRUE;
}

static gboolean
think (QpPlayer *player, const QpPositionHistory *history, const QpLimits *limits,
       GCancellable *cancellable, QpProgressFunc progress, gpointer user_data, QpReport *report,
       GError **error)
{
  int slice = progress != NULL ? MIN (FIRST_SLICE_MS, limits->time_ms) : limits->time_ms;

  for (int left = limits->time_ms; ask (QP_EXTERNAL_ENGINE (player), history, slice,
                                        MAX (limits->lines, 1), cancellable, report, error);
       slice = MIN (2 * slice, LAST_SLICE_MS))
    {
      if ((left -= slice) <= 0 || progress == NULL || report->candidates[0].winrate < 0
          || report->candidates[0].mate != 0)
        return TRUE;
      progress (report, user_data);
    }
  return FALSE;
}

static void
choose_in_thread (GTask *task, gpointer self, gpointer history, GCancellable *cancellable)
{
  int time_ms = GPOINTER_TO_INT (g_object_get_data (G_OBJECT (task), "time"));
  GError *error = NULL;
  QpReport report;

  if (ask (self, history, time_ms, 0, cancellable, &report, &error))
    g_task_return_int (task, report.candidates[0].resigns ? QP_MOVE_RESIGN
                                                          : report.candidates[0].line[0]);
  else
    g_task_return_error (task, error);
}

static void
choose_async (QpPlayer *player, const QpPosition *position, int clock_ms, GCancellable *cancellable,
              GAsyncReadyCallback callback, gpointer user_data)
{
  QpExternalEngine *self = QP_EXTERNAL_ENGINE (player);
  g_autoptr (GTask) task = g_task_new (player, cancellable, callback, user_data);

  g_object_set_data (
    G_OBJECT (task), "time",
    GINT_TO_POINTER (clock_ms > 0 ? MIN (clock_ms, self->time_ms) : self->time_ms));
  g_task_set_task_data (task, g_steal_pointer (&self->history), qp_position_history_free);
  g_task_run_in_thread (task, choose_in_thread);
}

static QpMove
choose_finish (QpPlayer *player, GAsyncResult *result, GError **error)
{
  gssize move = g_task_propagate_int (G_TASK (result), error);

  return move > 0 ? (QpMove) move : QP_MOVE_NONE;
}

static void
follow (QpPlayer *player, QpPositionHistory *history)
{
  g_clear_pointer (&QP_EXTERNAL_ENGINE (player)->history, qp_position_history_free);
  QP_EXTERNAL_ENGINE (player)->history = history;
}

static const char *
get_name (QpPlayer *player)
{
  return QP_EXTERNAL_ENGINE (player)->name;
}

static void
dismiss (QpPlayer *player)
{
  qp_engine_instance_abandon (QP_EXTERNAL_ENGINE (player)->instance);
}

static void
qp_external_engine_player_init (QpPlayerInterface *iface)
{
  iface->dismiss = dismiss;
  iface->choose_async = choose_async;
  iface->choose_finish = choose_finish;
  iface->think = think;
  iface->follow = follow;
  iface->get_name = get_name;
}

static void
describe_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  QpExternalEngine *self = source;
  g_autofree char *options = NULL;
  char *text = NULL;
  GError *error = NULL;

  g_mutex_lock (&self->lock);
  if (start (self, cancellable, &error))
    text = g_strjoin ("\n", qp_engine_instance_get_name (self->instance),
                      options = qp_engine_instance_describe_options (self->instance), NULL);
  g_mutex_unlock (&self->lock);

  if (text != NULL)
    g_task_return_pointer (task, text, g_free);
  else
    g_task_return_error (task, error);
}

void
qp_external_engine_describe_async (QpExternalEngine *self, GCancellable *cancellable,
                                   GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (self, cancellable, callback, user_data);

  g_task_run_in_thread (task, describe_in_thread);
}

char *
qp_external_engine_describe_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

const char *
qp_external_engine_get_command (QpExternalEngine *self)
{
  return self->command;
}

static void
qp_external_engine_finalize (GObject *object)
{
  QpExternalEngine *self = QP_EXTERNAL_ENGINE (object);

  g_clear_pointer (&self->history, qp_position_history_free);
  qp_engine_instance_free (self->instance);
  g_strfreev (self->entrant.command);
  g_strfreev (self->entrant.settings);
  g_free (self->command);
  g_free (self->name);
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (qp_external_engine_parent_class)->finalize (object);
}

static void
qp_external_engine_class_init (QpExternalEngineClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = qp_external_engine_finalize;
}

static void
qp_external_engine_init (QpExternalEngine *self)
{
  g_mutex_init (&self->lock);
}

QpPlayer *
qp_external_engine_new (const QpGame *game, const char *command, const char *options, int seconds,
                        GError **error)
{
  g_auto (GStrv) lines = g_strsplit_set (options, "\r\n", -1);
  g_autoptr (GStrvBuilder) settings = g_strv_builder_new ();
  QpExternalEngine *self;
  GStrv words;

  if (!qp_child_split_command (command, &words, error))
    return NULL;

  for (char **line = lines; *line != NULL; line++)
    if (*g_strstrip (*line) != '\0')
      g_strv_builder_add (settings, *line);
  self = g_object_new (QP_TYPE_EXTERNAL_ENGINE, NULL);
  self->command = g_strdup (command);
  self->time_ms = seconds * 1000;
  self->entrant = (QpEntrant){ game,
                               { .threads = qp_get_spare_threads (), .memory_mb = MEMORY_MB },
                               words,
                               g_strv_builder_end (settings),
                               qp_log_get (command) };
  self->instance = qp_engine_instance_new (&self->entrant);
  self->name = g_strdup (qp_engine_instance_get_name (self->instance));
  return QP_PLAYER (self);
}

/* Debian keeps its engines in a folder that is not on every PATH. */
GStrv
qp_external_engine_list (QpSettings *settings, const QpGame *game)
{
  g_autoptr (GStrvBuilder) commands = g_strv_builder_new ();
  g_auto (GStrv) added = qp_settings_list_engines (settings, game);

  g_strv_builder_addv (commands, (const char **) added);
  for (const char *const *known = game->protocol != NULL ? game->protocol->programs : NULL;
       known != NULL && *known != NULL; known++)
    for (const char *const *folder = (const char *[]){ "", "/usr/games/", NULL }; *folder != NULL;
         folder++)
      {
        g_autofree char *command = g_strconcat (*folder, *known, NULL);
        g_autofree char *program = g_strndup (command, strcspn (command, " "));
        g_autofree char *path = g_find_program_in_path (program);

        if (path == NULL)
          continue;
        if (!g_strv_contains ((const char *const *) added, command))
          g_strv_builder_add (commands, command);
        break;
      }
  return g_strv_builder_end (commands);
}

QpPlayer *
qp_external_engine_open (QpSettings *settings, const QpGame *game, const char *command,
                         GError **error)
{
  g_auto (GStrv) commands = qp_external_engine_list (settings, game);
  int seconds;
  g_autofree char *options = qp_settings_get_engine (settings, game, command, &seconds);

  if (g_strv_contains ((const char *const *) commands, command))
    return qp_external_engine_new (game, command, options, seconds, error);

  qp_set_error (error, QP_ERROR_INVALID, _ ("“%s” is not among the engines of %s"), command,
                qp_game_get_name (game));
  return NULL;
}
