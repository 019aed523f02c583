#include "qp-computer.h"

#include "qp-games.h"
#include "qp-generic-ai.h"

#include <glib/gi18n.h>

#define SEQUEL_TIME_MS 100

struct _QpComputer
{
  GObject parent;
  const QpGame *game;
  QpLimits limits;
  gboolean resigning;

  /* A cancelled search may still be unwinding when the next one starts. */
  GMutex engine_lock;
  QpEngine *engine;
};

static void qp_computer_player_init (QpPlayerInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (QpComputer, qp_computer, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (QP_TYPE_PLAYER, qp_computer_player_init))

static void
run_engine (QpComputer *self, const QpPosition *position, QpSearch *search)
{
  const QpAi *ai = self->game->ai;

  if (ai == &qp_generic_ai)
    {
      qp_generic_search (self->game, position, search);
      return;
    }

  g_mutex_lock (&self->engine_lock);
  if (self->engine == NULL)
    self->engine = ai->create ();
  ai->search (self->engine, position, search);
  g_mutex_unlock (&self->engine_lock);
}

static gboolean
search_within (QpComputer *self, const QpPosition *position, QpLimits limits,
               GCancellable *cancellable, QpProgressFunc progress, gpointer user_data,
               QpReport *report, GError **error)
{
  QpMove moves[QP_MAX_MOVES];
  QpSearch search;

  if (self->game->rules->list_moves (position, moves) == 0)
    return qp_fail_game_over (error);

  if (limits.seed == 0)
    limits.seed = (guint64) g_random_int () << 32 | g_random_int ();
  qp_search_init (&search, &limits, cancellable, progress, user_data);
  run_engine (self, position, &search);
  qp_search_should_stop (&search, search.report.nodes); /* brings the time up to date */

  *report = search.report;
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;
  return (report->n_candidates > 0 && report->candidates[0].length > 0)
         || qp_fail (error, QP_ERROR_INVALID, _ ("The engine gave no move"));
}

gboolean
qp_computer_search (QpComputer *self, const QpPosition *position, GCancellable *cancellable,
                    QpProgressFunc progress, gpointer user_data, QpReport *report, GError **error)
{
  return search_within (self, position, self->limits, cancellable, progress, user_data, report,
                        error);
}

static gboolean
think (QpPlayer *player, const QpPositionHistory *history, const QpLimits *limits,
       GCancellable *cancellable, QpProgressFunc progress, gpointer user_data, QpReport *report,
       GError **error)
{
  if (!search_within (QP_COMPUTER (player), history->end.position, *limits, cancellable, progress,
                      user_data, report, error))
    return FALSE;

  for (int i = 0; i < report->n_candidates; i++)
    qp_game_trim_line (history->end.game, history->end.position, &report->candidates[i]);
  return TRUE;
}

void
qp_computer_set_resigning (QpComputer *self, gboolean resigning)
{
  self->resigning = resigning;
}

typedef struct
{
  GTask *task;
  double spent;
  int depth;
} Progress;

static void
progress_free (gpointer data)
{
  g_object_unref (((Progress *) data)->task);
  g_free (data);
}

static gboolean
emit_progress (gpointer data)
{
  const Progress *progress = data;

  if (!g_task_get_completed (progress->task)
      && !g_cancellable_is_cancelled (g_task_get_cancellable (progress->task)))
    g_signal_emit_by_name (g_task_get_source_object (progress->task), "progress", progress->spent,
                           progress->depth);
  return G_SOURCE_REMOVE;
}

static void
post_progress (const QpReport *report, gpointer task)
{
  g_autoptr (GSource) source = g_idle_source_new ();
  Progress progress = { g_object_ref (task), report->spent, report->depth };

  g_source_set_callback (source, emit_progress, g_memdup2 (&progress, sizeof progress),
                         progress_free);
  g_source_attach (source, g_task_get_context (task));
}

typedef struct
{
  QpOwnedPosition held;
  QpLimits limits;
  gboolean resigning;
  QpSide winner; /* of a win that was asked for */
} Question;

static void
question_free (gpointer data)
{
  qp_owned_position_clear (&((Question *) data)->held);
  g_free (data);
}

static void
choose_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Question *question = data;
  GError *error = NULL;
  QpReport report = { 0 };

  if (search_within (source, question->held.position, question->limits, cancellable, post_progress,
                     task, &report, &error))
    g_task_return_pointer (task,
                           GUINT_TO_POINTER (question->resigning && report.candidates[0].resigns
                                               ? QP_MOVE_RESIGN
                                               : report.candidates[0].line[0]),
                           NULL);
  else
    g_task_return_error (task, error);
}

static void
choose_async (QpPlayer *player, const QpPosition *position, int clock_ms, GCancellable *cancellable,
              GAsyncReadyCallback callback, gpointer user_data)
{
  QpComputer *self = QP_COMPUTER (player);
  g_autoptr (GTask) task = g_task_new (player, cancellable, callback, user_data);
  Question question = { qp_owned_position_copy (self->game, position), self->limits };

  question.limits.clock_ms = clock_ms;
  question.resigning = self->resigning;
  g_task_set_task_data (task, g_memdup2 (&question, sizeof question), question_free);
  g_task_run_in_thread (task, choose_in_thread);
}

static QpMove
choose_finish (QpPlayer *player, GAsyncResult *result, GError **error)
{
  return GPOINTER_TO_UINT (g_task_propagate_pointer (G_TASK (result), error));
}

/* What is proven is soon found again, so later moves are given little time. */
static void
find_win_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Question *question = data;
  const QpGame *game = question->held.game;
  QpPosition *position = question->held.position;
  g_autoptr (GArray) moves = g_array_new (FALSE, FALSE, sizeof (QpMove));
  QpReport report = { 0 };

  while (game->rules->get_outcome (position).phase == QP_PHASE_PLAYING
         && search_within (source, position, question->limits, cancellable,
                           moves->len == 0 ? post_progress : NULL, task, &report, NULL)
         && report.candidates[0].mate != 0
         && qp_game_play (game, position, report.candidates[0].line[0], NULL))
    {
      g_array_append_val (moves, report.candidates[0].line[0]);
      question->limits.time_ms = MIN (question->limits.time_ms, SEQUEL_TIME_MS);
    }

  question->winner = game->rules->get_outcome (position).winner;
  if (game->rules->get_outcome (position).phase != QP_PHASE_OVER
      || question->winner == QP_SIDE_NONE)
    g_clear_pointer (&moves, g_array_unref);
  g_task_return_pointer (task, moves, moves != NULL ? (GDestroyNotify) g_array_unref : NULL);
  moves = NULL;
}

void
qp_computer_find_win_async (QpComputer *self, const QpPosition *position, int time_ms,
                            GCancellable *cancellable, GAsyncReadyCallback callback,
                            gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (self, cancellable, callback, user_data);
  Question question = { qp_owned_position_copy (self->game, position), self->limits };

  question.limits.time_ms = time_ms;
  question.limits.book = FALSE;
  g_task_set_task_data (task, g_memdup2 (&question, sizeof question), question_free);
  g_task_run_in_thread (task, find_win_in_thread);
}

GArray *
qp_computer_find_win_finish (GAsyncResult *result, QpSide *winner, GError **error)
{
  GArray *moves = g_task_propagate_pointer (G_TASK (result), error);

  *winner = moves != NULL ? ((const Question *) g_task_get_task_data (G_TASK (result)))->winner
                          : QP_SIDE_NONE;
  return moves;
}

static void
qp_computer_player_init (QpPlayerInterface *iface)
{
  iface->choose_async = choose_async;
  iface->choose_finish = choose_finish;
  iface->think = think;
}

static void
qp_computer_finalize (GObject *object)
{
  QpComputer *self = QP_COMPUTER (object);

  if (self->engine != NULL)
    self->game->ai->free (self->engine);
  g_mutex_clear (&self->engine_lock);
  G_OBJECT_CLASS (qp_computer_parent_class)->finalize (object);
}

static void
qp_computer_class_init (QpComputerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = qp_computer_finalize;
}

static void
qp_computer_init (QpComputer *self)
{
  g_mutex_init (&self->engine_lock);
}

QpComputer *
qp_computer_new (const QpGame *game, const QpLimits *limits)
{
  QpComputer *self = g_object_new (QP_TYPE_COMPUTER, NULL);

  self->game = game;
  self->limits = *limits;
  return self;
}
