#include "qp-external-engine.h"

#include "qp-child.h"
#include "qp-computer.h"
#include "qp-engine-instance.h"

#include <glib/gi18n.h>

/* A protocol reports once for each question, so long analysis is asked for in slices. */
#define FIRST_SLICE_MS 120
#define LAST_SLICE_MS 1000
#define MEMORY_MB 128

struct _QpExternalEngine
{
  GObject parent;
  QpPlayerInfo info;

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
      || !qp_engine_instance_ask (self->instance, history, cancellable, report, error))
    return FALSE;
  if (report->candidates[0].resigns && lines == 0)
    report->candidates[0].length = 0;
  if (!report->candidates[0].resigns
      && !qp_game_play (trial.game, trial.position, report->candidates[0].line[0], error))
    {
      g_prefix_error (error, _ ("%s made an illegal move: "), self->info.name);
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
  QpExternalEngine *self = QP_EXTERNAL_ENGINE (player);
  int left = limits->clock_ms > 0 ? MIN (limits->clock_ms, limits->time_ms) : limits->time_ms;
  gboolean sliced = progress != NULL && limits->lines > 0;

  for (int slice = sliced ? MIN (FIRST_SLICE_MS, left) : left;
       ask (self, history, slice, limits->lines, cancellable, report, error);
       slice = MIN (2 * slice, LAST_SLICE_MS))
    {
      if (!sliced || (left -= slice) <= 0 || report->candidates[0].winrate < 0
          || report->candidates[0].mate != 0)
        return TRUE;
      progress (report, user_data);
    }
  return FALSE;
}

static const QpPlayerInfo *
get_info (QpPlayer *player)
{
  return &QP_EXTERNAL_ENGINE (player)->info;
}

/* Takes @command and @settings. */
static QpPlayer *
create (const QpGame *game, GStrv command, GStrv settings, QpLog *log, int time_ms)
{
  QpExternalEngine *self = g_object_new (QP_TYPE_EXTERNAL_ENGINE, NULL);
  char *name;

  self->entrant = (QpEntrant){
    game, { .threads = qp_get_spare_threads (), .memory_mb = MEMORY_MB }, command, settings, log
  };
  self->instance = qp_engine_instance_new (&self->entrant);
  name = g_strdup (qp_engine_instance_get_name (self->instance));
  self->info = (QpPlayerInfo){ name, name, { QP_MAX_LEVEL, time_ms }, .needs_moves = TRUE };
  return QP_PLAYER (self);
}

static QpPlayer *
copy (QpPlayer *player)
{
  const QpEntrant *entrant = &QP_EXTERNAL_ENGINE (player)->entrant;

  return create (entrant->game, g_strdupv (entrant->command), g_strdupv (entrant->settings),
                 entrant->log, get_info (player)->limits.time_ms);
}

static void
dismiss (QpPlayer *player)
{
  qp_engine_instance_abandon (QP_EXTERNAL_ENGINE (player)->instance);
}

static void
qp_external_engine_player_init (QpPlayerInterface *iface)
{
  iface->get_info = get_info;
  iface->copy = copy;
  iface->think = think;
  iface->dismiss = dismiss;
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

static void
qp_external_engine_finalize (GObject *object)
{
  QpExternalEngine *self = QP_EXTERNAL_ENGINE (object);

  qp_engine_instance_free (self->instance);
  g_strfreev (self->entrant.command);
  g_strfreev (self->entrant.settings);
  g_free (self->info.name);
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
  GStrv words;

  if (!qp_child_split_command (command, &words, error))
    return NULL;

  for (char **line = lines; *line != NULL; line++)
    if (*g_strstrip (*line) != '\0')
      g_strv_builder_add (settings, *line);
  return create (game, words, g_strv_builder_end (settings), qp_log_get (command), seconds * 1000);
}

/* The @known command as it would start here, or NULL. Debian keeps its engines in a folder that is
 * not on every PATH, and a Flatpak sees the host's folders under /run/host. */
static char *
find_installed (const char *known)
{
  static const char *const folders[][2] = {
    { "", "" },
    { "/usr/games/", "/usr/games/" },
    { "/run/host/usr/bin/", "" },
    { "/run/host/usr/games/", "/usr/games/" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (folders); i++)
    {
      g_autofree char *program =
        g_strdup_printf ("%s%.*s", folders[i][0], (int) strcspn (known, " "), known);
      g_autofree char *path = g_find_program_in_path (program);

      if (path != NULL)
        return g_strconcat (folders[i][1], known, NULL);
    }
  return NULL;
}

GStrv
qp_external_engine_list (QpSettings *settings, const QpGame *game)
{
  g_autoptr (GStrvBuilder) commands = g_strv_builder_new ();
  g_auto (GStrv) added = qp_settings_list_engines (settings, game);

  g_strv_builder_addv (commands, (const char **) added);
  for (const char *const *known = game->protocol != NULL ? game->protocol->programs : NULL;
       known != NULL && *known != NULL; known++)
    {
      g_autofree char *command = find_installed (*known);

      if (command != NULL && !g_strv_contains ((const char *const *) added, command))
        g_strv_builder_add (commands, command);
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
