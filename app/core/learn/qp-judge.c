#include "qp-judge.h"

#include "qp-computer.h"
#include "qp-grade.h"
#include "qp-prover.h"
#include "qp-solver.h"

enum
{
  THINKING_MS = 700,
  SOLVING_SECONDS = 3, /* or so, at most */
  UNKNOWN = -1,
};

struct QpJudge
{
  QpOwnedPosition start;
  guint first_step;
  QpGoal goal;
  QpProps root;
  guint8 marked[QP_MAX_POINTS];
  gboolean has_marks;
  QpPlayer *engine;

  /* The ranks that the solver gets from the start, and after a pass there; or UNKNOWN. */
  int best_rank, idle_rank;
};

typedef struct
{
  QpJudge *judge;
  GArray *played; /* of QpMove, since the start */
  gboolean hint;
  QpMove answer;
} Question;

static void
judge_clear (gpointer data)
{
  QpJudge *self = data;

  qp_owned_position_clear (&self->start);
  qp_props_clear (&self->root);
  g_object_unref (self->engine);
}

QpJudge *
qp_judge_new (const QpRecord *record, QpGoal goal, const guint8 *marked)
{
  QpJudge *self = g_atomic_rc_box_new0 (QpJudge);

  self->first_step = qp_record_get_cursor (record);
  self->start = qp_record_get_position_after (record, self->first_step);
  self->goal = goal;
  qp_props_add_all (&self->root, qp_record_get_root (record));
  self->has_marks = marked != NULL;
  if (marked != NULL)
    memcpy (self->marked, marked, sizeof self->marked);
  self->engine = qp_computer_new_analyst (self->start.game);
  self->best_rank = self->idle_rank = UNKNOWN;
  return self;
}

void
qp_judge_unref (QpJudge *self)
{
  g_atomic_rc_box_release_full (self, judge_clear);
}

static QpSolution
solve_after (const QpJudge *self, const QpMove *played, guint n_played, GCancellable *cancellable)
{
  QpTask task = { NULL, QP_POINT_NONE, played, (int) n_played,
                  self->has_marks ? self->marked : NULL };
  QpLimits limits = { QP_MAX_LEVEL, .nodes = SOLVING_SECONDS * self->start.game->ai->bench_nodes };
  QpSolution solution;

  return qp_solve (self->start, &task, &limits, cancellable, &solution, NULL)
           ? solution
           : (QpSolution){ NULL };
}

/* A position in which a pass does as well as any move is not understood as its author meant it. */
static QpAttempt
ask_solver (QpJudge *self, Question *question, GCancellable *cancellable)
{
  QpSolution now =
    solve_after (self, (QpMove *) question->played->data, question->played->len, cancellable);

  question->answer = now.length > 0 ? now.line[0] : QP_MOVE_NONE;
  if (question->played->len == 0)
    self->best_rank = now.proven ? now.rank : 0;
  if (question->hint || !now.proven)
    return QP_ATTEMPT_UNPROVEN;

  if (self->best_rank == UNKNOWN)
    {
      QpSolution best = solve_after (self, NULL, 0, cancellable);

      self->best_rank = best.proven ? best.rank : 0;
    }
  if (self->best_rank == 0)
    return QP_ATTEMPT_UNPROVEN;
  if (now.rank < self->best_rank)
    return QP_ATTEMPT_WRONG;

  if (self->idle_rank == UNKNOWN)
    self->idle_rank = solve_after (self, &(QpMove){ QP_MOVE_PASS }, 1, cancellable).rank;
  return self->idle_rank < self->best_rank ? QP_ATTEMPT_RIGHT : QP_ATTEMPT_UNPROVEN;
}

/* Where no win is in sight from the start, one good move ends the puzzle. */
static QpAttempt
ask_engine (QpJudge *self, Question *question, GCancellable *cancellable)
{
  const QpGame *game = self->start.game;
  const QpMove *played = (QpMove *) question->played->data;
  QpProver prover = { &self->root,
                      game->rules->get_turn (self->start.position),
                      self->engine,
                      { QP_MAX_LEVEL, THINKING_MS, qp_get_spare_threads () },
                      cancellable };
  g_auto (QpOwnedPosition) now = qp_owned_position_copy (game, self->start.position);
  QpOpinion before, after;

  for (guint i = 0; i < question->played->len; i++)
    qp_game_play (game, now.position, played[i], NULL);

  if (!question->hint && self->goal != QP_GOAL_PROOF && question->played->len == 1
      && qp_opinion_form (&before, self->engine, QP_BARE_HISTORY (self->start), prover.limits,
                          cancellable, NULL)
      && before.best.mate <= 0
      && qp_opinion_form (&after, self->engine, QP_BARE_HISTORY (now), prover.limits, cancellable,
                          NULL))
    {
      if (qp_grade_from_loss (qp_grade_get_loss (&before, played[0], &after)) <= QP_GRADE_GOOD)
        return QP_ATTEMPT_GOOD;
      question->answer = after.best.line[0];
      return QP_ATTEMPT_WRONG;
    }

  if (qp_prove (&prover, now, &question->answer))
    return QP_ATTEMPT_RIGHT;
  return qp_prover_has_goal (&prover, game) ? QP_ATTEMPT_WRONG : QP_ATTEMPT_NO_WIN;
}

static void
ask_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Question *question = data;
  QpJudge *self = question->judge;
  gboolean solves = self->goal == QP_GOAL_PROBLEM && self->start.game->study->solve != NULL;

  g_task_return_int (task, (solves ? ask_solver : ask_engine) (self, question, cancellable));
}

static void
question_free (gpointer data)
{
  qp_judge_unref (((Question *) data)->judge);
  g_array_unref (((Question *) data)->played);
  g_free (data);
}

void
qp_judge_ask_async (QpJudge *self, const QpRecord *record, gboolean hint, GCancellable *cancellable,
                    GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  Question question = { g_atomic_rc_box_acquire (self), g_array_new (FALSE, FALSE, sizeof (QpMove)),
                        hint };

  for (guint i = self->first_step + 1; i <= qp_record_get_cursor (record); i++)
    g_array_append_val (question.played, qp_record_get_step (record, i)->move);
  g_task_set_task_data (task, g_memdup2 (&question, sizeof question), question_free);
  g_task_run_in_thread (task, ask_in_thread);
}

gboolean
qp_judge_ask_finish (GAsyncResult *result, QpAttempt *attempt, QpMove *move)
{
  gssize ruling = g_task_propagate_int (G_TASK (result), NULL);

  if (ruling < 0)
    return FALSE;

  *attempt = (QpAttempt) ruling;
  *move = ((const Question *) g_task_get_task_data (G_TASK (result)))->answer;
  return TRUE;
}
