/* What a position teaches, and whether it seems to have one answer. */
#include "compose.h"

enum
{
  PEEK_NODES = 100,
  GLANCE_NODES = 1200,
  MAX_SEARCHED = 25, /* stones, beyond which only chains are looked for */
  LONG_CHAIN = 6,    /* fours */
  MOST_ASIDE = 200,  /* the best score that another move than a win's key may have */
  LEAST_HELD = -160, /* the scores that a defence may leave */
  MOST_HELD = 300,
};

const SubjectInfo subject_infos[N_SUBJECTS] = {
  [SUBJECT_OPEN_FOUR] = { "open-four", GOAL_WIN, 65, 15, 3 },
  [SUBJECT_FOUR_THREE] = { "four-three", GOAL_WIN, 110, 19, 5 },
  [SUBJECT_DOUBLE_FOUR] = { "double-four", GOAL_VCF, 60, 25, 7 },
  [SUBJECT_SHORT_VCF] = { "short-vcf", GOAL_VCF, 120, 25, MAX_LINE },
  [SUBJECT_LONG_VCF] = { "long-vcf", GOAL_VCF, 90, 33, MAX_LINE },
  [SUBJECT_TRAP_THREES] = { "trap-three-three", GOAL_VCF, 55, 27, 13 },
  [SUBJECT_TRAP_FOURS] = { "trap-four-four", GOAL_VCF, 40, 29, 13 },
  [SUBJECT_TRAP_OVERLINE] = { "trap-overline", GOAL_VCF, 15, 31, 13 },
  [SUBJECT_AVOID_FOUL] = { "avoid-forbidden", GOAL_VCF, 50, 28, 17 },
  [SUBJECT_DOUBLE_THREE] = { "double-three", GOAL_WIN, 50, 19, 7 },
  [SUBJECT_VCT] = { "vct", GOAL_WIN, 95, 23, 17 },
  [SUBJECT_QUIET_MOVE] = { "quiet-move", GOAL_WIN, 45, 23, 15 },
  [SUBJECT_COUNTER] = { "counter", GOAL_WIN, 55, 23, 13 },
  [SUBJECT_BLOCK_THREE] = { "block-three", GOAL_DEFEND, 80, 21, 1 },
  [SUBJECT_STOP_VCF] = { "stop-vcf", GOAL_DEFEND, 40, 23, 1 },
  [SUBJECT_FOUR_FIRST] = { "four-first", GOAL_DEFEND, 30, 25, 5 },
};

static gboolean
has_open_four (const Threats *threats, int cell)
{
  for (int i = 0; i < 4; i++)
    if (threats_get_pattern (threats, cell, i, threats->color) == PATTERN_OPEN_FOUR
        && field_measure_row (&threats->field, cell, directions[i], threats->color) == 4)
      return TRUE;
  return FALSE;
}

/* How the last four of @chain wins: as an open four, a double four, or one of the traps. */
static Subject
name_ending (Threats *threats, const Chain *chain)
{
  static const Subject traps[] = { [FOUL_OVERLINE] = SUBJECT_TRAP_OVERLINE,
                                   [FOUL_DOUBLE_FOUR] = SUBJECT_TRAP_FOURS,
                                   [FOUL_DOUBLE_THREE] = SUBJECT_TRAP_THREES };
  const Cells *fives = threats_get (threats, threats->color, THREAT_FIVE);
  int last = chain->cells[chain->length - 1];
  Subject subject;

  for (int i = 0; i < chain->length - 1; i++)
    threats_play (threats, chain->cells[i]);
  subject = has_open_four (threats, last) ? SUBJECT_OPEN_FOUR : SUBJECT_DOUBLE_FOUR;
  threats_play (threats, last);
  if (!cells_are_several (fives))
    subject = traps[find_foul (&threats->field, cells_get_first (fives))];
  for (int i = 0; i < chain->length; i++)
    threats_take_back (threats);
  return subject;
}

/* The shortest chain if nothing were forbidden. */
static int
find_free_chain (const Threats *threats, Chain *chain)
{
  g_autofree Threats *unbound = g_new (Threats, 1);
  Field field = threats->field;

  field.rule = RULE_FREESTYLE;
  threats_init (unbound, &field, threats->color);
  return find_five_point (unbound, threats->color) != 0 ? -1 : find_shortest_chain (unbound, chain);
}

/* A trap must be the only way to win, and a forbidden point must bar a quicker way. */
static Subject
name_chain (Threats *threats, const Chain *chain, int n_fours)
{
  Subject ending = name_ending (threats, chain);
  Chain other = { 0 };
  int n_free;

  if (ending >= SUBJECT_TRAP_THREES)
    return find_free_chain (threats, &other) == 0 ? ending : SUBJECT_NONE;
  if (n_fours > 1 && threats_bind (threats, threats->color)
      && (n_free = find_free_chain (threats, &other)) < n_fours)
    return n_free > 0 && other.cells[0] != chain->cells[0] ? SUBJECT_AVOID_FOUL : SUBJECT_NONE;
  if (n_fours == 1 || (n_fours <= 3 && ending == SUBJECT_DOUBLE_FOUR))
    return ending;
  if (n_fours == 2)
    return threats_count (threats, chain->cells[0], threats->color, TALLY_THREE) > 0
             ? SUBJECT_FOUR_THREE
             : SUBJECT_NONE;
  return n_fours < LONG_CHAIN ? SUBJECT_SHORT_VCF : SUBJECT_LONG_VCF;
}

static int
count_first_fours (Threats *threats)
{
  Cells fours = *threats_get (threats, threats->color, THREAT_FOUR);
  guint16 cells[MAX_POINTS];
  int count = 0;

  cells_join (&fours, threats_get (threats, threats->color, THREAT_DOUBLE_FOUR));
  for (int i = cells_list (&fours, cells); i-- > 0;)
    if (threats_allow (threats, cells[i], threats->color))
      {
        threats_play (threats, cells[i]);
        count += loses_to_chain (threats);
        threats_take_back (threats);
      }
  return count;
}

static gboolean
faces_three (Threats *threats)
{
  Cells defences;

  return find_defences (threats, NULL, 0, &defences) != 0;
}

/* Whether a move on @cell, which is no four, threatens a chain of them. */
static gboolean
makes_threat (Threats *threats, int cell)
{
  gboolean threatens;
  Chain chain;

  threats_play (threats, cell);
  threatens = find_threatened_chain (threats, &chain) > 0;
  threats_take_back (threats);
  return threatens;
}

static Subject
name_win (Threats *threats, int key)
{
  int n_threes = threats_count (threats, key, threats->color, TALLY_THREE);

  if (threats_count (threats, key, threats->color, TALLY_FOUR) > 0)
    return SUBJECT_VCT;
  if (!makes_threat (threats, key))
    return SUBJECT_NONE;
  if (faces_three (threats))
    return SUBJECT_COUNTER;
  if (n_threes > 1)
    return threats_bind (threats, threats->color) ? SUBJECT_NONE : SUBJECT_DOUBLE_THREE;
  return n_threes == 1 ? SUBJECT_VCT : SUBJECT_QUIET_MOVE;
}

/* A three counts only if there is a choice of blocks. */
static Subject
name_defence (Threats *threats, int key)
{
  Cells blocks;

  if (threats_count (threats, key, threats->color, TALLY_FOUR) > 0)
    return SUBJECT_FOUR_FIRST;
  if (find_defences (threats, NULL, 0, &blocks) == 0)
    return SUBJECT_STOP_VCF;

  cells_keep (&blocks, threats_get (threats, threats->color, THREAT_FOUR), FALSE);
  for (int cell; (cell = cells_get_first (&blocks)) != 0; cells_remove (&blocks, cell))
    if (cell != key && threats_allow (threats, cell, threats->color)
        && threats_count (threats, key, other_color (threats->color), TALLY_FOUR) > 0)
      return SUBJECT_BLOCK_THREE;
  return SUBJECT_NONE;
}

Cells
get_key_moves (const Threats *threats, const Puzzle *puzzle)
{
  const Cells *fours = threats_get (threats, threats->color, THREAT_FOUR);
  Cells cells = { 0 };

  if (puzzle->subject == SUBJECT_QUIET_MOVE || puzzle->subject == SUBJECT_DOUBLE_THREE)
    cells = *fours;
  cells_add (&cells, puzzle->key);
  return cells;
}

/* The other first fours that win; or else by how much the next best move is too good. */
static int
measure_slack (Composer *self, Puzzle *puzzle)
{
  Goal goal = subject_infos[puzzle->subject].goal;
  int n_others = puzzle->n_fours > 0 ? count_first_fours (&self->threats) - 1 : 0;
  Cells keys = get_key_moves (&self->threats, puzzle);
  Opinion other;

  if (goal == GOAL_VCF || n_others > 0)
    return n_others;

  other = prover_search (&self->prover, &self->threats, &keys, GLANCE_NODES);
  puzzle->rival = other.cell;
  if (goal == GOAL_WIN)
    return CLAMP (other.score - MOST_ASIDE, 0, MAX_EVALUATION);
  return is_lost (other) ? 0 : MAX (other.score + MAX_EVALUATION, 1);
}

static gboolean
is_wanted (Subject subject, guint wanted)
{
  return (wanted >> subject & 1) != 0;
}

/* A very short search first tells whether the position and its best move are promising. */
static Subject
search_for_subject (Composer *self, Puzzle *puzzle, guint wanted)
{
  Threats *threats = &self->threats;
  Chain chain;
  gboolean defends = (wanted & DEFENCES) != 0 && find_threatened_chain (threats, &chain) > 0;
  Subject subject = SUBJECT_NONE;
  Opinion best;

  if (!defends && !(wanted & WINS))
    return SUBJECT_NONE;

  best = prover_search (&self->prover, threats, NULL, PEEK_NODES);
  if (best.score > MOST_HELD)
    subject = name_win (threats, best.cell);
  else if (defends && best.score >= LEAST_HELD)
    subject = name_defence (threats, best.cell);
  if (!is_wanted (subject, wanted))
    return SUBJECT_NONE;

  puzzle->key = best.cell;
  best = prover_search (&self->prover, threats, NULL,
                        GLANCE_NODES * (subject == SUBJECT_QUIET_MOVE ? 3U : 1U));
  if (best.cell != puzzle->key)
    return SUBJECT_NONE;
  if (is_wanted (subject, WINS))
    return QP_SCORE_WIN - best.score <= subject_infos[subject].max_plies ? subject : SUBJECT_NONE;
  return best.score >= LEAST_HELD && best.score <= MOST_HELD ? subject : SUBJECT_NONE;
}

gboolean
find_subject (Composer *self, Puzzle *puzzle, guint wanted)
{
  Threats *threats = &self->threats;
  Chain chain;

  threats_init (threats, &puzzle->field, puzzle->color);
  if (find_five_point (threats, BLACK) != 0 || find_five_point (threats, WHITE) != 0)
    return FALSE;

  if ((puzzle->n_fours = find_shortest_chain (threats, &chain)) > 0)
    {
      puzzle->key = chain.cells[0];
      puzzle->subject = name_chain (threats, &chain, puzzle->n_fours);
    }
  else if (field_count_stones (&puzzle->field) <= MAX_SEARCHED)
    puzzle->subject = search_for_subject (self, puzzle, wanted);
  else
    return FALSE;

  /* Where only fours are asked for, there must be no time for anything else. */
  if (!is_wanted (puzzle->subject, wanted)
      || (subject_infos[puzzle->subject].goal == GOAL_VCF
          && find_threatened_chain (threats, &chain) == 0))
    return FALSE;

  puzzle->slack = measure_slack (self, puzzle);
  return TRUE;
}
