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
  GMutex busy; /* a question that was cancelled may still be at work */

  /* The ranks that the solver gets from the start, and after a pass there; or UNKNOWN. */
  int best_rank, idle_rank;
};

typedef struct
{
  QpJudge *judge;
  GArray *played; /* of QpMove, since the start */
  QpQuestion kind;
  QpRuling ruling;
} Question;

static void
judge_clear (gpointer data)
{
  QpJudge *self = data;

  qp_owned_position_clear (&self->start);
  qp_props_clear (&self->root);
  g_object_unref (self->engine);
  g_mutex_clear (&self->busy);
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
  g_mutex_init (&self->busy);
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

static void
set_line (QpRuling *ruling, const QpMove *line, int length)
{
  ruling->length = length > 0 && line[0] != QP_MOVE_NONE ? length : 0;
  memcpy (ruling->line, line, (gsize) ruling->length * sizeof *line);
}

/* A position in which a pass does as well as any move is not understood as its author meant it. */
static QpAttempt
ask_solver (QpJudge *self, Question *question, GCancellable *cancellable)
{
  QpSolution now =
    solve_after (self, (QpMove *) question->played->data, question->played->len, cancellable);

  set_line (&question->ruling, now.line, now.proven ? now.length : MIN (now.length, 1));
  if (question->played->len == 0)
    self->best_rank = now.proven ? now.rank : 0;
  if (question->kind == QP_QUESTION_PLAY || !now.proven)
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

/* By the plugin's proof, whose answer is one move at a time. */
static QpAttempt
ask_prover (const QpProver *prover, Question *question, QpOwnedPosition now)
{
  QpRuling *ruling = &question->ruling;
  QpMove move;
  gboolean right = qp_prove (prover, now, &move);

  set_line (ruling, &move, 1);
  ruling->winner = right ? prover->solver : qp_side_other (prover->solver);
  if (right && question->kind == QP_QUESTION_RULING && move != QP_MOVE_NONE
      && qp_game_play (now.game, now.position, move, NULL))
    ruling->is_last = qp_prove (prover, now, &move) && move == QP_MOVE_NONE;
  return right ? QP_ATTEMPT_RIGHT : QP_ATTEMPT_WRONG;
}

static gboolean
form_opinion (const QpProver *prover, QpOwnedPosition position, QpOpinion *opinion)
{
  return qp_opinion_form (opinion, prover->engine, QP_BARE_HISTORY (position), prover->limits,
                          prover->cancellable, NULL);
}

/* Of the engine's line, only a mate is more than a guess past its first move. */
static void
take_opinion (QpRuling *ruling, const QpOpinion *opinion)
{
  const QpCandidate *best = &opinion->best;

  set_line (ruling, best->line, best->mate != 0 ? best->length : MIN (best->length, 1));
  if (best->mate != 0)
    ruling->winner = best->mate > 0 ? opinion->turn : qp_side_other (opinion->turn);
}

/* Where no win is in sight from the start, one good move ends the puzzle. */
static QpAttempt
ask_engine (QpJudge *self, const QpProver *prover, Question *question, QpOwnedPosition now)
{
  const QpMove *played = (QpMove *) question->played->data;
  QpOpinion before, after;
  QpMove reply;
  gboolean right;

  if (question->kind == QP_QUESTION_PLAY)
    {
      if (form_opinion (prover, now, &after))
        take_opinion (&question->ruling, &after);
      return QP_ATTEMPT_UNPROVEN;
    }

  if (self->goal != QP_GOAL_PROOF && question->played->len == 1
      && form_opinion (prover, self->start, &before) && before.best.mate <= 0
      && form_opinion (prover, now, &after))
    {
      if (qp_grade_from_loss (qp_grade_get_loss (&before, played[0], &after)) <= QP_GRADE_GOOD)
        return QP_ATTEMPT_GOOD;
      take_opinion (&question->ruling, &after);
      return QP_ATTEMPT_WRONG;
    }

  right = qp_prove (prover, now, &reply);
  set_line (&question->ruling, &reply, 1);
  return right ? QP_ATTEMPT_RIGHT : QP_ATTEMPT_NO_WIN;
}

static QpAttempt
answer (QpJudge *self, Question *question, GCancellable *cancellable)
{
  const QpGame *game = self->start.game;
  QpProver prover = { &self->root,
                      game->rules->get_turn (self->start.position),
                      self->engine,
                      { QP_MAX_LEVEL, THINKING_MS, qp_get_spare_threads () },
                      cancellable };
  g_auto (QpOwnedPosition) now = { NULL };

  if (self->goal == QP_GOAL_PROBLEM && game->study->solve != NULL)
    return ask_solver (self, question, cancellable);

  now = qp_owned_position_copy (game, self->start.position);
  for (guint i = 0; i < question->played->len; i++)
    qp_game_play (game, now.position, g_array_index (question->played, QpMove, i), NULL);
  return qp_prover_has_goal (&prover, game) ? ask_prover (&prover, question, now)
                                            : ask_engine (self, &prover, question, now);
}

/* What a cancelled search has found of the start is no proof. */
static void
ask_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Question *question = data;
  QpJudge *self = question->judge;

  g_mutex_lock (&self->busy);
  question->ruling.attempt = answer (self, question, cancellable);
  if (g_cancellable_is_cancelled (cancellable))
    self->best_rank = self->idle_rank = UNKNOWN;
  g_mutex_unlock (&self->busy);
  g_task_return_pointer (task, &question->ruling, NULL);
}

static void
question_free (gpointer data)
{
  qp_judge_unref (((Question *) data)->judge);
  g_array_unref (((Question *) data)->played);
  g_free (data);
}

void
qp_judge_ask_async (QpJudge *self, const QpRecord *record, QpQuestion question,
                    GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  Question asked = { g_atomic_rc_box_acquire (self), g_array_new (FALSE, FALSE, sizeof (QpMove)),
                     question, .ruling.winner = QP_SIDE_NONE };

  for (guint i = self->first_step + 1; i <= qp_record_get_cursor (record); i++)
    {
      const QpStep *step = qp_record_get_step (record, i);

      g_array_append_vals (asked.played,
                           step->move != QP_MOVE_NONE ? &step->move : &step->declaration, 1);
    }
  g_task_set_task_data (task, g_memdup2 (&asked, sizeof asked), question_free);
  g_task_run_in_thread (task, ask_in_thread);
}

const QpRuling *
qp_judge_ask_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
