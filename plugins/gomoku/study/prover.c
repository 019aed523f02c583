#include "prover.h"

#include "ai/engine.h"
#include "ai/search.h"
#include "ai/vct.h"
#include "chains.h"

enum
{
  TABLE_BITS = 17,
  POLISH_DEPTHS = 8,
  POLISH_NODES = 12000,
  MAX_ROUNDS = 12, /* of defences that seem to hold and are then refuted */

  /* The attacker's score that earns another stage. It is low, since a long win may look slight
   * after the next move, and the move that began it has been accepted by then. */
  PROMISING = 150,
};

static const guint64 stages[] = { 15000, 80000, 400000 }; /* nodes */

void
prover_clear (Prover *self)
{
  if (self->searcher == NULL)
    return;

  qp_table_free (self->searcher->table);
  solver_free (self->searcher->solver);
  g_clear_pointer (&self->searcher, searcher_free);
}

static gboolean
has_overspent (QpRoot *root)
{
  return root->depth > 0 && root->nodes > 2 * *(const guint64 *) root->owner;
}

static int
get_cell (const Searcher *searcher, int place)
{
  return field_cell (&searcher->threats.field,
                     qp_move_to (searcher->root.moves[place].line.moves[0]));
}

static void
fill_root (Searcher *searcher, const Cells *except)
{
  QpRoot *root = &searcher->root;
  int score, cell, count = 0;

  search_fill_root (searcher, MAX_POINTS);
  if (except == NULL)
    return;

  if (searcher_is_settled (searcher, &score, &cell))
    search_widen_root (searcher);
  for (int i = 0; i < root->n_moves; i++)
    if (!cells_have (except, get_cell (searcher, i)))
      root->moves[count++] = root->moves[i];
  root->n_moves = count;
}

/* Only a depth that was finished counts: half of one may show a loss that another move avoids. */
Opinion
prover_search (Prover *self, const Threats *threats, const Cells *except, guint64 nodes)
{
  Opinion opinion = { except != NULL ? -QP_SCORE_WIN : 0, 0 };
  int n_proofs = 0;
  QpRoot *root;

  if (self->searcher == NULL)
    self->searcher = searcher_new (qp_table_new (TABLE_BITS), network_get_own_weights ());
  root = &self->searcher->root;
  qp_table_age (self->searcher->table);
  searcher_set_position (self->searcher, &threats->field, threats->color);
  fill_root (self->searcher, except);
  root->owner = &nodes;
  root->should_stop = has_overspent;

  while (root->n_moves > 0 && root->nodes < nodes && root->depth < MAX_DEPTH
         && qp_root_deepen (root))
    {
      opinion = (Opinion){ root->moves[0].score, get_cell (self->searcher, 0) };
      if (!is_proven (opinion.score))
        look_for_threats (root);
      else if (!self->polishes || n_proofs == POLISH_DEPTHS
               || root->depth > QP_SCORE_WIN - ABS (opinion.score))
        break;
      else if (n_proofs++ == 0)
        nodes = root->nodes + POLISH_NODES;
    }
  root->owner = NULL;
  return opinion;
}

/* The search proves wins more readily than losses. So a defence that seems to hold is played and
 * attacked, and if it falls, the next search finds the proof in the table. */
static Opinion
defend (Prover *self, Threats *threats, guint64 nodes)
{
  Opinion defence, attack;

  for (int round = 0;; round++)
    {
      defence = prover_search (self, threats, NULL, nodes / 2);
      if (is_proven (defence.score) || defence.cell == 0)
        return defence;
      if (round == MAX_ROUNDS)
        return (Opinion){ -MAX_EVALUATION, defence.cell };

      threats_play (threats, defence.cell);
      attack = prover_search (self, threats, NULL, nodes / 2);
      threats_take_back (threats);
      if (!is_won (attack))
        return (Opinion){ MIN (defence.score, -attack.score), defence.cell };
    }
}

Opinion
prover_decide (Prover *self, Threats *threats, int attacker)
{
  int cell = find_five_point (threats, threats->color), sign = threats->color == attacker ? 1 : -1;
  Opinion opinion = { 0 };
  Chain chain;

  if (cell != 0)
    return (Opinion){ QP_SCORE_WIN - 1, cell };
  if (find_shortest_chain (threats, &chain) > 0)
    return (Opinion){ QP_SCORE_WIN - chain.length - 2, chain.cells[0] };
  if ((cell = find_only_block (threats)) != 0)
    {
      threats_play (threats, cell);
      opinion = prover_decide (self, threats, attacker);
      threats_take_back (threats);
      return (Opinion){ -opinion.score, cell };
    }

  for (guint i = 0; i < G_N_ELEMENTS (stages); i++)
    {
      opinion = sign > 0 ? prover_search (self, threats, NULL, stages[i])
                         : defend (self, threats, stages[i]);
      if (is_proven (opinion.score) || sign * opinion.score < PROMISING)
        break;
    }
  return opinion;
}
