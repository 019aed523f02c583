#include "qp-coach.h"

#include "qp-computer.h"
#include "qp-grade.h"

#define TIME_MS 300 /* for each of the two positions */

struct QpCoach
{
  QpMatch *match;
  QpCoachFunc warn;
  gpointer user_data;
  QpPlayer *analyst;
  GCancellable *work;
};

/* The @history is of one move. Returns NULL if that is no blunder. */
static char *
explain_blunder (QpPlayer *analyst, const QpPositionHistory *history, GCancellable *cancellable)
{
  const QpLimits limits = { .time_ms = TIME_MS };
  QpOwnedPosition start = history->start;
  QpMove move = g_array_index (history->moves, QpMove, 0);
  QpOpinion before, after;
  double loss;

  if (qp_grade_chooses_opening (start, history->end)
      || !qp_opinion_form (&after, analyst, QP_BARE_HISTORY (history->end), limits, cancellable,
                           NULL)
      || !qp_opinion_form (&before, analyst, QP_BARE_HISTORY (start), limits, cancellable, NULL))
    return NULL;

  loss = qp_grade_get_loss (&before, move, &after)
         * (1 - qp_grade_get_discount (start, &before, move, &after));
  if (qp_grade_from_loss (loss) != QP_GRADE_BLUNDER)
    return NULL;
  return qp_grade_explain (start.game, start.position, &before, move, &after, loss);
}

static void
judge_in_thread (GTask *task, gpointer analyst, gpointer history, GCancellable *cancellable)
{
  g_task_return_pointer (task, explain_blunder (analyst, history, cancellable), g_free);
}

/* A coach that has gone has cancelled this. */
static void
on_judged (GObject *analyst, GAsyncResult *result, gpointer data)
{
  g_autofree char *warning = g_task_propagate_pointer (G_TASK (result), NULL);
  QpCoach *self = data;

  if (warning != NULL)
    self->warn (warning, self->user_data);
}

static void
dismiss (QpCoach *self)
{
  g_cancellable_cancel (self->work);
  g_clear_object (&self->work);
  self->warn (NULL, self->user_data);
}

static void
judge (QpCoach *self, const QpRecord *record)
{
  guint cursor = qp_record_get_cursor (record);
  QpPositionHistory *history = qp_position_history_new (record, cursor - 1, FALSE);
  g_autoptr (GTask) task =
    g_task_new (self->analyst, self->work = g_cancellable_new (), on_judged, self);

  qp_record_replay (record, history->end.position, cursor);
  g_array_append_val (history->moves, qp_record_get_current (record)->move);
  g_task_set_task_data (task, history, qp_position_history_free);
  g_task_run_in_thread (task, judge_in_thread);
}

/* The warning outlasts the computer's reply, and nothing else. */
static void
on_match_changed (QpCoach *self, QpChange change)
{
  const QpRecord *record = qp_match_get_record (self->match);
  const QpStep *step = qp_record_get_current (record);
  gboolean own = (change & QP_CHANGE_MOVED) && step->move != QP_MOVE_NONE
                 && qp_match_get_player (self->match, step->side) == NULL;

  if (own || (change & (QP_CHANGE_RETRACED | QP_CHANGE_EDITED)) || !qp_record_is_at_end (record)
      || (change & (QP_CHANGE_ENDED | QP_CHANGE_MOVED)) == QP_CHANGE_ENDED)
    dismiss (self);
  if (own && qp_match_get_status (self->match)->thinking && !qp_match_is_remote (self->match))
    judge (self, record);
}

QpCoach *
qp_coach_new (QpMatch *match, QpCoachFunc warn, gpointer user_data)
{
  QpCoach *self = g_new (QpCoach, 1);

  *self = (QpCoach){ match, warn, user_data,
                     qp_computer_new_analyst (qp_record_get_game (qp_match_get_record (match))) };
  g_signal_connect_swapped (match, "changed", G_CALLBACK (on_match_changed), self);
  return self;
}

void
qp_coach_free (QpCoach *self)
{
  dismiss (self);
  g_signal_handlers_disconnect_by_data (self->match, self);
  g_object_unref (self->analyst);
  g_free (self);
}
