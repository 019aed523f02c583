/* The last and slowest tests of a puzzle. */
#include "compose.h"

enum
{
  FIRST_NODES = 8000,
  ASIDE_NODES = 100000, /* in which no other move may come near to winning */
  HELD_NODES = 128000,  /* in which the attack must come nowhere near, after a defence */
  MOST_ASIDE = 380,
  HOPELESS = -350, /* a score from which no deeper search is needed */
  MOST_ATTACK = 300,
  MAX_HARMLESS = 3,
  MAX_REFUTATION = 15, /* plies */
};

static QpPosition
get_position (const Puzzle *puzzle)
{
  return (QpPosition){ puzzle->field, (QpSide) (puzzle->color - BLACK), QP_SIDE_NONE };
}

/* Whether the side to move, without the cells of @except, stays at or below the score of @most. */
static gboolean
stays_below (Composer *self, const Cells *except, int most, guint64 last_nodes)
{
  for (guint64 nodes = FIRST_NODES;; nodes = MIN (nodes * 4, last_nodes))
    {
      Opinion opinion = prover_search (&self->prover, &self->threats, except, nodes);

      if (opinion.score > most)
        return FALSE;
      if (nodes == last_nodes || is_lost (opinion)
          || (except != NULL && nodes > FIRST_NODES && opinion.score < HOPELESS))
        return TRUE;
    }
}

/* Plays the puzzle as the plugin will, and leaves the composer's board at its end. The attack may
 * never let go of the initiative. */
static gboolean
play_line (Composer *self, Puzzle *puzzle)
{
  const SubjectInfo *info = &subject_infos[puzzle->subject];
  QpPosition position = get_position (puzzle);
  QpSide solver = position.turn;
  Threats *threats = &self->threats;
  Chain chain;
  QpMove move;

  threats_init (threats, &puzzle->field, puzzle->color);
  for (puzzle->length = 0; reaches_goal (&position, info->goal, solver, &move);)
    {
      if (move == QP_MOVE_NONE)
        return puzzle->length > 0 && puzzle->line[0] == threats_export (threats, puzzle->key);
      if (puzzle->length == info->max_plies || !gomoku_rules.play (&position, move, NULL))
        break;
      if (find_five_point (threats, BLACK) == 0 && find_five_point (threats, WHITE) == 0
          && (info->goal == GOAL_DEFEND) == (threats->color == puzzle->color)
          && find_threatened_chain (threats, &chain) == 0)
        break;
      puzzle->line[puzzle->length++] = move;
      threats_play (threats, field_cell (&puzzle->field, qp_move_to (move)));
    }
  return FALSE;
}

/* The plugin must refute every other move, and soon enough for a player to follow. */
static gboolean
refutes_others (Composer *self, const Puzzle *puzzle)
{
  QpPosition start = get_position (puzzle);
  QpMove moves[QP_MAX_MOVES];

  for (int i = gomoku_rules.list_moves (&start, moves); i-- > 0;)
    if (moves[i] != threats_export (&self->threats, puzzle->key))
      {
        QpPosition next = start;

        gomoku_rules.play (&next, moves[i], NULL);
        if (reaches_goal (&next, GOAL_DEFEND, start.turn, NULL))
          return FALSE;
      }
  return TRUE;
}

static gboolean
verify_defence (Composer *self, Puzzle *puzzle)
{
  Cells keys = get_key_moves (&self->threats, puzzle);
  Opinion other = prover_search (&self->prover, &self->threats, &keys, FIRST_NODES);

  if (other.score > MAX_REFUTATION + 1 - QP_SCORE_WIN)
    return FALSE;

  threats_play (&self->threats, puzzle->key);
  return stays_below (self, NULL, MOST_ATTACK, HELD_NODES) && play_line (self, puzzle)
         && (puzzle->length == 1 || stays_below (self, NULL, MOST_ATTACK, HELD_NODES))
         && refutes_others (self, puzzle);
}

/* A four before the key may be harmless, but it must not open another way to win. */
static gboolean
needs_key (Composer *self, const Puzzle *puzzle)
{
  Threats *threats = &self->threats;
  Cells keys = get_key_moves (threats, puzzle);
  guint16 cells[MAX_POINTS];
  int count = cells_list (&keys, cells), n_harmless = 0;
  gboolean needs = stays_below (self, &keys, MOST_ASIDE, ASIDE_NODES);

  for (int i = 0; i < count && needs; i++)
    if (cells[i] != puzzle->key && threats_allow (threats, cells[i], threats->color))
      {
        threats_play (threats, cells[i]);
        threats_play (threats, find_only_block (threats));
        keys = get_key_moves (threats, puzzle);
        needs = stays_below (self, &keys, MOST_ASIDE, (guint64) FIRST_NODES * 4);
        n_harmless += is_won (prover_search (&self->prover, threats, NULL, FIRST_NODES));
        threats_take_back (threats);
        threats_take_back (threats);
      }
  return needs && n_harmless <= MAX_HARMLESS;
}

gboolean
verify (Composer *self, Puzzle *puzzle)
{
  Goal goal = subject_infos[puzzle->subject].goal;

  threats_init (&self->threats, &puzzle->field, puzzle->color);
  if (goal == GOAL_DEFEND)
    return verify_defence (self, puzzle);
  return (goal == GOAL_VCF || needs_key (self, puzzle)) && play_line (self, puzzle);
}
