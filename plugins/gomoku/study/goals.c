#include "goals.h"

#include "chains.h"
#include "last-proof.h"

#define REPLY_NODES 10000

const char *const goal_names[N_GOALS] = { "vcf", "win", "defend" };

typedef struct
{
  Threats *threats;
  Prover *prover;
  int solver; /* a colour */
  int *cell;  /* for the best move, or NULL if none is wanted */
} Question;

static gboolean
answer (const Question *self, gboolean reached, int cell)
{
  if (self->cell != NULL)
    *self->cell = cell;
  return reached;
}

static gboolean
stops_chain (Threats *threats, int cell)
{
  gboolean stops;
  Chain chain;

  if (cell == 0 || !threats_allow (threats, cell, threats->color))
    return FALSE;

  threats_play (threats, cell);
  stops = find_shortest_chain (threats, &chain) == 0;
  threats_take_back (threats);
  return stops;
}

/* What the defender does with a free move: the best, if that leaves no chain; or any that leaves
 * none; or nothing. */
static int
find_free_move (const Question *self)
{
  int best = prover_search (self->prover, self->threats, NULL, REPLY_NODES).cell;
  guint16 cells[MAX_POINTS];
  Cells near;

  if (stops_chain (self->threats, best))
    return best;

  threats_find_near (self->threats, &near);
  for (int i = cells_list (&near, cells); i-- > 0;)
    if (stops_chain (self->threats, cells[i]))
      return cells[i];
  return 0;
}

/* The move once the chain is decided. A failed attempt is played on only if it loses the game. */
static int
find_sequel (const Question *self, gboolean reached)
{
  Threats *threats = self->threats;
  int block = find_only_block (threats);
  Opinion opinion;
  Chain chain;

  if (threats->color == self->solver)
    {
      opinion = prover_search (self->prover, threats, NULL, REPLY_NODES);
      return is_lost (opinion) ? opinion.cell : 0;
    }
  if (block != 0)
    return block;
  if (reached)
    return prover_search (self->prover, threats, NULL, 1).cell;
  return find_shortest_chain (threats, &chain) > 0 ? chain.cells[0] : find_free_move (self);
}

static gboolean
judge_chain (const Question *self)
{
  Threats *threats = self->threats;
  gboolean solving = threats->color == self->solver, reached;
  int five = find_five_point (threats, threats->color);
  Chain chain;

  if (five != 0)
    return answer (self, solving, five);
  if (solving && find_shortest_chain (threats, &chain) > 0)
    return answer (self, TRUE, chain.cells[0]);

  reached = !solving && loses_to_chain (threats);
  return answer (self, reached, self->cell != NULL ? find_sequel (self, reached) : 0);
}

static gboolean
judge_win (const Question *self)
{
  Opinion opinion = last_proof_decide (self->prover, self->threats, self->solver);

  if (self->threats->color != self->solver)
    return answer (self, is_lost (opinion), opinion.cell);
  return answer (self, is_won (opinion), is_proven (opinion.score) ? opinion.cell : 0);
}

static gboolean
judge_defence (const Question *self)
{
  Opinion opinion = last_proof_decide (self->prover, self->threats, other_color (self->solver));
  gboolean goes_on = is_won (opinion) || find_five_point (self->threats, self->solver) != 0;

  if (self->threats->color == self->solver)
    return answer (self, !is_lost (opinion), opinion.cell);
  return answer (self, !is_won (opinion), goes_on ? opinion.cell : 0);
}

gboolean
reaches_goal (const QpPosition *position, Goal goal, QpSide solver, QpMove *move)
{
  static gboolean (*const judges[N_GOALS]) (const Question *) = { judge_chain, judge_win,
                                                                  judge_defence };
  QpOutcome outcome = gomoku_rules.get_outcome (position);
  g_auto (Prover) prover = { .polishes = move != NULL };
  g_autofree Threats *threats = g_new (Threats, 1);
  int cell = 0;
  gboolean reached;

  threats_init (threats, &position->field, color_of_side (position->turn));
  if (outcome.phase == QP_PHASE_OVER)
    reached = outcome.winner == solver || (goal == GOAL_DEFEND && outcome.winner == QP_SIDE_NONE);
  else
    reached = judges[goal](
      &(Question){ threats, &prover, color_of_side (solver), move != NULL ? &cell : NULL });
  if (move != NULL)
    *move = cell != 0 ? threats_export (threats, cell) : QP_MOVE_NONE;
  return reached;
}
