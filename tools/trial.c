#include "trial.h"

#include "qp-computer.h"
#include "qp-problem.h"
#include "qp-prover.h"

enum
{
  MAX_QUESTIONS = 8,   /* a longer line is judged by its first moves */
  LEAST_ENDING = 5,    /* of the solver's moves */
  ENDING_SHARE = 200,  /* of a second's nodes, at most, for a move of an ending */
  THINKING_SHARE = 6,  /* likewise, for any other */
  JUDGING_SHARE = 400, /* likewise, to see whether a move that the tree lacks also wins */
};

#define SEARCH_COST 0.0004 /* seconds, beyond its nodes */

/* A position in which the solver is to move. */
typedef struct
{
  QpOwnedPosition held;
  GArray *banned;       /* of QpMove */
  GHashTable *verdicts; /* whether a move is right, once that is known */
  int n_choices;
} Question;

struct Trial
{
  const QpGame *game;
  QpProver prover;
  QpRandom random;
  double cost;
  gboolean has_win;
  int n_ending_moves; /* that a level may take to make the point of an ending, or 0 */
  int n_questions;
  Question questions[MAX_QUESTIONS];
};

static void
mark_neighbours (QpGrid grid, guint8 *points)
{
  guint8 before[QP_MAX_POINTS];

  memcpy (before, points, sizeof before);
  for (QpPoint point = 0; point < qp_grid_count (grid); point++)
    for (int i = 0; before[point] && i < 9; i++)
      {
        int column = point % grid.columns + i % 3 - 1, row = point / grid.columns + i / 3 - 1;

        if (qp_grid_contains (grid, column, row))
          points[row * grid.columns + column] = TRUE;
      }
}

/* The points that the tree plays, and those of QA[]; or, with none, all round those and the marked
 * pieces. */
static void
find_area (const QpRecord *record, guint8 *area)
{
  QpGrid grid = qp_record_get_game (record)->board->get_grid (qp_record_get_position (record));
  const QpNode *start = qp_record_get_current (record)->node;

  qp_problem_read_marks (record, area);
  for (const QpNode *node = start; node != NULL; node = qp_node_next_within (node, start))
    if (qp_move_to (qp_record_read_move (record, node)) != QP_POINT_NONE)
      area[qp_move_to (qp_record_read_move (record, node))] = TRUE;

  if (qp_props_get (qp_record_get_root (record), "QA") != NULL)
    qp_grid_read_points (grid, qp_record_get_root (record), "QA", area, TRUE, NULL);
  else
    mark_neighbours (grid, area);
}

static void
set_verdict (Question *question, QpMove move, gboolean is_right)
{
  g_hash_table_insert (question->verdicts, GUINT_TO_POINTER (move), GINT_TO_POINTER (is_right));
}

/* At the cursor of @record. With an @area, all else but the tree's answer is banned. */
static void
add_question (Trial *self, const QpRecord *record, const QpNode *start, const guint8 *area)
{
  Question *question = &self->questions[self->n_questions++];
  QpMove answer = qp_record_get_step (record, qp_record_get_cursor (record) + 1)->move;
  QpMove moves[QP_MAX_MOVES];
  int n_moves = self->game->rules->list_moves (qp_record_get_position (record), moves);

  question->held = qp_owned_position_copy (self->game, qp_record_get_position (record));
  question->banned = g_array_new (FALSE, FALSE, sizeof (QpMove));
  question->verdicts = g_hash_table_new (NULL, NULL);
  for (int i = 0; i < n_moves; i++)
    {
      const QpNode *node = qp_record_find_child (record, moves[i]);

      if (node != NULL && (qp_problem_is_right (start, node) || qp_problem_is_marked (start)))
        set_verdict (question, moves[i], qp_problem_is_right (start, node));
      if (area != NULL && moves[i] != answer
          && (qp_move_to (moves[i]) == QP_POINT_NONE || !area[qp_move_to (moves[i])]))
        g_array_append_val (question->banned, moves[i]);
    }
  question->n_choices = n_moves - (int) question->banned->len;
}

/* In a game of points, a level would leave a local problem for the rest of the board. */
Trial *
trial_new (QpRecord *record, guint64 seed)
{
  const QpGame *game = qp_record_get_game (record);
  const QpNode *start = qp_record_get_current (record)->node;
  QpSide solver = game->rules->get_turn (qp_record_get_position (record));
  Trial *self = g_new0 (Trial, 1);
  guint8 area[QP_MAX_POINTS];
  int n_moves = (int) (qp_record_get_length (record) - qp_record_get_cursor (record)) / 2;
  QpOutcome outcome;

  self->game = game;
  self->random.state = seed;
  self->prover =
    (QpProver){ qp_record_get_root (record),
                solver,
                qp_computer_new_analyst (game),
                { QP_MAX_LEVEL, .nodes = MAX (game->ai->bench_nodes / JUDGING_SHARE, 1), .seed = 1,
                  .memory_mb = 1 } };
  if (qp_game_pieces_slide (game) && qp_prover_has_goal (&self->prover, game)
      && n_moves >= LEAST_ENDING)
    self->n_ending_moves = 3 * n_moves / 2;

  find_area (record, area);
  for (; !qp_record_is_at_end (record) && self->n_questions < MAX_QUESTIONS;
       qp_record_seek (record, qp_record_get_cursor (record) + 1))
    if (game->rules->get_turn (qp_record_get_position (record)) == solver)
      add_question (self, record, start, game->scoring != NULL ? area : NULL);

  outcome = game->rules->get_outcome (qp_record_get_position (record));
  self->has_win = outcome.phase == QP_PHASE_OVER && outcome.winner == solver;
  return self;
}

void
trial_free (Trial *self)
{
  for (int i = 0; i < self->n_questions; i++)
    {
      qp_owned_position_clear (&self->questions[i].held);
      g_array_unref (self->questions[i].banned);
      g_hash_table_unref (self->questions[i].verdicts);
    }
  g_object_unref (self->prover.engine);
  g_free (self);
}

static gboolean
is_right (Trial *self, Question *question, QpMove move)
{
  g_auto (QpOwnedPosition) next = { NULL };

  if (!g_hash_table_contains (question->verdicts, GUINT_TO_POINTER (move)))
    {
      next = qp_owned_position_copy (self->game, question->held.position);
      set_verdict (question, move,
                   qp_game_play (self->game, next.position, move, NULL)
                     && qp_prove (&self->prover, next, NULL));
      self->cost += 2.0 / JUDGING_SHARE;
    }
  return g_hash_table_lookup (question->verdicts, GUINT_TO_POINTER (move)) != NULL;
}

/* A level that gives no move gives QP_MOVE_NONE, which is never right. */
static QpCandidate
ask (Trial *self, QpPlayer *engine, int level, guint share, const Question *question)
{
  QpLimits limits = { level,
                      .nodes = MAX (self->game->ai->bench_nodes / share, 1),
                      .seed = qp_random_next (&self->random) | 1,
                      .memory_mb = 1,
                      .banned = (const QpMove *) question->banned->data,
                      .n_banned = (int) question->banned->len };
  QpReport report;

  if (!qp_player_think (engine, QP_BARE_HISTORY (question->held), &limits, NULL, NULL, NULL,
                        &report, NULL))
    return (QpCandidate){ 0 };

  self->cost += SEARCH_COST + (double) report.nodes / (double) self->game->ai->bench_nodes;
  return report.candidates[0];
}

gboolean
trial_ban_diversions (Trial *self, int level)
{
  g_autoptr (QpPlayer) engine = qp_computer_new_analyst (self->game);

  if (self->game->scoring == NULL || qp_props_get (self->prover.root, "QA") != NULL)
    return FALSE;
  for (Question *question = self->questions; question < self->questions + self->n_questions;
       question++)
    for (int i = 1; i < question->n_choices; i++)
      {
        QpMove move = ask (self, engine, level, THINKING_SHARE, question).line[0];

        if (is_right (self, question, move))
          break;
        g_array_append_val (question->banned, move);
      }
  return TRUE;
}

/* Pieces that slide can keep a win in hand for ever, so the level must make the point itself,
 * against the best defence. */
static gboolean
play_ending (Trial *self, QpPlayer *engine, int level)
{
  g_auto (QpOwnedPosition) now =
    qp_owned_position_copy (self->game, self->questions[0].held.position);
  Question question = { now, self->questions[0].banned };
  QpMove reply;

  for (int i = 0; i < self->n_ending_moves; i++)
    {
      if (!qp_game_play (now.game, now.position,
                         ask (self, engine, level, ENDING_SHARE, &question).line[0], NULL)
          || !qp_prove (&self->prover, now, &reply))
        return FALSE;
      self->cost += 1.0 / JUDGING_SHARE;
      if (reply == QP_MOVE_NONE || !qp_game_play (now.game, now.position, reply, NULL))
        return TRUE;
    }
  return FALSE;
}

gboolean
trial_play (Trial *self, int level)
{
  g_autoptr (QpPlayer) engine = qp_computer_new_analyst (self->game);

  if (self->n_ending_moves > 0)
    return play_ending (self, engine, level);

  for (int i = 0; i < self->n_questions; i++)
    {
      QpCandidate best = ask (self, engine, level, THINKING_SHARE, &self->questions[i]);

      /* A win that a level has proved is sound, and it would play the rest. */
      if (best.mate > 0 && !qp_prover_has_goal (&self->prover, self->game))
        return TRUE;
      if (!is_right (self, &self->questions[i], best.line[0]))
        return FALSE;
    }
  return TRUE;
}

gboolean
trial_foresee (Trial *self, int level)
{
  g_autoptr (QpPlayer) engine = qp_computer_new_analyst (self->game);

  return ask (self, engine, level, THINKING_SHARE, &self->questions[0]).mate > 0;
}

gboolean
trial_has_win (const Trial *self)
{
  return self->has_win;
}

double
trial_get_cost (const Trial *self)
{
  return self->cost;
}

int
trial_count_choices (const Trial *self)
{
  return self->questions[0].n_choices;
}
