#include "qp-coach.h"

#include "qp-computer.h"
#include "qp-grade.h"

#define TIME_MS 300 /* for each of the two positions */

struct _QpCoach
{
  GObject parent;
  QpMatch *match;
  QpPlayer *analyst;
  GCancellable *work;
  char *warning;
};

G_DEFINE_FINAL_TYPE (QpCoach, qp_coach, G_TYPE_OBJECT)

typedef struct
{
  QpPositionHistory *histories[2];
  QpMove move;
} Question;

static void
question_free (gpointer data)
{
  qp_position_history_free (((Question *) data)->histories[0]);
  qp_position_history_free (((Question *) data)->histories[1]);
  g_free (data);
}

static void
judge_in_thread (GTask *task, gpointer analyst, gpointer data, GCancellable *cancellable)
{
  const Question *question = data;
  QpOwnedPosition before = question->histories[0]->end;
  QpOpinion opinions[2];
  gboolean formed = TRUE;
  double loss;

  for (int i = 1; i >= 0 && formed; i--)
    formed = qp_opinion_form (&opinions[i], analyst, question->histories[i],
                              (QpLimits){ .time_ms = TIME_MS }, cancellable, NULL);
  loss = formed ? qp_grade_get_loss (&opinions[0], question->move, &opinions[1]) : 0;
  g_task_return_pointer (task,
                         qp_grade_from_loss (loss) == QP_GRADE_BLUNDER
                           ? qp_grade_explain (before.game, before.position, &opinions[0],
                                               question->move, &opinions[1], loss)
                           : NULL,
                         g_free);
}

/* A coach that has gone has cancelled this. */
static void
on_judged (GObject *analyst, GAsyncResult *result, gpointer self)
{
  char *warning = g_task_propagate_pointer (G_TASK (result), NULL);

  if (warning == NULL)
    return;
  QP_COACH (self)->warning = warning;
  g_signal_emit_by_name (self, "changed");
}

void
qp_coach_dismiss (QpCoach *self)
{
  g_cancellable_cancel (self->work);
  g_clear_object (&self->work);
  if (self->warning == NULL)
    return;

  g_clear_pointer (&self->warning, g_free);
  g_signal_emit_by_name (self, "changed");
}

static void
judge (QpCoach *self, const QpRecord *record)
{
  guint cursor = qp_record_get_cursor (record);
  Question question = { { qp_position_history_new (record, cursor - 1, FALSE),
                          qp_position_history_new (record, cursor, FALSE) },
                        qp_record_get_current (record)->move };
  g_autoptr (GTask) task =
    g_task_new (self->analyst, self->work = g_cancellable_new (), on_judged, self);

  g_task_set_task_data (task, g_memdup2 (&question, sizeof question), question_free);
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
    qp_coach_dismiss (self);
  if (own && qp_match_get_status (self->match)->thinking && !qp_match_is_remote (self->match))
    judge (self, record);
}

const char *
qp_coach_get_warning (QpCoach *self)
{
  return self->warning;
}

static void
qp_coach_dispose (GObject *object)
{
  QpCoach *self = QP_COACH (object);

  g_clear_pointer (&self->warning, g_free);
  qp_coach_dismiss (self);
  g_clear_object (&self->match);
  g_clear_object (&self->analyst);
  G_OBJECT_CLASS (qp_coach_parent_class)->dispose (object);
}

static void
qp_coach_class_init (QpCoachClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = qp_coach_dispose;
  g_signal_new ("changed", QP_TYPE_COACH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
qp_coach_init (QpCoach *self)
{
}

QpCoach *
qp_coach_new (QpMatch *match)
{
  QpCoach *self = g_object_new (QP_TYPE_COACH, NULL);

  self->match = g_object_ref (match);
  self->analyst = qp_computer_new_analyst (qp_record_get_game (qp_match_get_record (match)));
  g_signal_connect_object (match, "changed", G_CALLBACK (on_match_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}
