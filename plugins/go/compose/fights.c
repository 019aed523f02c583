#include "ai/ladder.h"
#include "ai/network.h"
#include "compose.h"

#include <math.h>

enum
{
  GLANCE_NODES = 600,  /* for who wins */
  ANSWER_NODES = 1500, /* and for each first move */
  SAVING_PERCENT = 15, /* of fights are tried for the defence too */
  MOST_LIBERTIES = 4,
  MOST_AT_STAKE = 6,
  MOST_STONES = 26,
  MOST_PLIES = 13,
  MOST_LADDER_PLIES = 19,
  N_VARIANTS = 100, /* of the puzzles of each subject, for each game */

};

#define TEMPERATURE 1.15F /* of the network's moves: weak play leaves more to be caught */

/* Games seldom have a race that is decided by one move, so their variants start from these. Rows
 * are from the top, and Q is the white chain at stake. */
static const char *const races[] = {
  "/.OXXQQX./.OOOXXX.",
  "/OXXXQQQX/OOOOXXXX",
  "/QQXXO/XXOOO",
  "/QQQXXXO/XXXOOOO",
  "/.QQXXO/.XXOOO/.X",
  ".O.XQ.X/.O.XQ.X/.OOOXXX",
  ".O.X.Q.X/.O.XXQ.X/.OOOOXXX",
  "OX.X.Q.X/OXXXQQ.X/OOOOXXXX",
  "..OXQ..X/.O.XQQXX/.OXXOX/.OOOOX",
  ".O..XQ.X/.OXXXQ.X/.OOOOQX/.....XX",
};

typedef struct
{
  PuzzleSet *set;
  QpRandom *random;
  Network *network;
  GHashTable *seen;          /* the surroundings of each chain that has been tried */
  GArray *found[N_SUBJECTS]; /* of Problem, from which to look for more of the kind */
} Composer;

static int
count_lines_to_stake (const Problem *problem, int vertex)
{
  int least = MAX_SIZE;

  for (int stone = 0; stone < N_VERTICES; stone++)
    if (problem->goal.at_stake[stone])
      least = MIN (least, count_lines_between (stone, vertex));
  return least;
}

/* Whether it is still the same puzzle. */
static gboolean
is_like (Problem *trial, const Problem *problem, Subject subject)
{
  return problem_find_line (trial) && find_subject (trial) == subject
         && (subject == SUBJECT_LADDER ? trial->line.length <= MOST_LADDER_PLIES
                                       : trial->line.length <= problem->line.length + 2)
         && problem_find_answers (trial, problem->n_answers)
         && problem_has_answers_of (trial, problem);
}

static void
clear_beyond (Problem *problem, Subject subject, int reach)
{
  Problem trial = *problem;
  guint8 stones[MAX_POINTS];

  goban_get_stones (&trial.goban, stones);
  for (QpPoint point = 0; point < qp_grid_count (trial.goban.grid); point++)
    if (count_lines_to_stake (&trial, goban_vertex (&trial.goban, point)) > reach)
      stones[point] = EMPTY;
  goban_init (&trial.goban, trial.goban.grid, stones);
  if (trial.goban.key != problem->goban.key && is_like (&trial, problem, subject))
    *problem = trial;
}

/* Takes away each stone without which the answer and the subject stay the same, the farthest first.
 */
static void
pare (Problem *problem, Subject subject)
{
  guint64 before;

  for (int reach = 2; reach <= 4; reach++)
    clear_beyond (problem, subject, reach);
  do
    {
      before = problem->goban.key;
      for (int reach = problem->goban.grid.columns; reach > 0; reach--)
        for (int vertex = 0; vertex < N_VERTICES; vertex++)
          if (is_stone (problem->goban.colors[vertex])
              && count_lines_to_stake (problem, vertex) == reach)
            {
              Problem trial = *problem;

              problem_set_stone (&trial, vertex, EMPTY);
              if (is_like (&trial, problem, subject))
                *problem = trial;
            }
    }
  while (problem->goban.key != before);
}

/* Compact, with no clump of four, no stone adrift on the edge, and none there to be saved. */
static gboolean
is_tidy (const Problem *problem, Subject subject)
{
  const Goban *goban = &problem->goban;

  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    {
      int color = goban->colors[vertex];

      if (is_stone (color)
          && (count_lines_to_stake (problem, vertex)
                > (subject == SUBJECT_LADDER || subject == SUBJECT_NET ? 6 : 4)
              || (goban->colors[vertex + 1] == color && goban->colors[vertex + STRIDE] == color
                  && goban->colors[vertex + STRIDE + 1] == color)
              || (count_neighbours (goban, vertex, 0, WALL) > 0
                  && count_neighbours (goban, vertex, 0, color)
                         + count_neighbours (goban, vertex, 4, color)
                       == 0)))
        return FALSE;
    }
  return qp_grid_count (goban->grid) - goban->n_empty <= MOST_STONES
         && (problem->task != TASK_SAVE
             || count_neighbours (goban, problem_get_main_stone (problem), 0, WALL) == 0);
}

static int
count_liberties_of (const Goban *goban, int stone)
{
  int liberties[MOST_LIBERTIES];

  return list_liberties (goban, stone, liberties, MOST_LIBERTIES);
}

/* Stakes the whole chains of @stone and of @second, which may be the same. */
static gboolean
pose (Problem *problem, Task task, int stone, int second)
{
  const Goban *goban = &problem->goban;
  int color = goban->colors[stone], count = 0;

  problem->task = task;
  goal_set_task (&problem->goal, task, task == TASK_SAVE ? color : other_color (color));
  problem->goal.max_nodes = GLANCE_NODES;
  problem->goal.patience = count_liberties_of (goban, stone) > 2 ? 2 : 1;
  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    count += problem->goal.at_stake[vertex] = goban->colors[vertex] == color
                                              && (goban->heads[vertex] == goban->heads[stone]
                                                  || goban->heads[vertex] == goban->heads[second]);
  return count <= MOST_AT_STAKE;
}

/* A net can often be cast in several ways, and a race begun on any outside liberty. */
static int
get_most_answers (Subject subject)
{
  return subject == SUBJECT_NET || subject == SUBJECT_RACE         ? MAX_ANSWERS
         : subject == SUBJECT_CAPTURE || subject == SUBJECT_ESCAPE ? 1
                                                                   : 2;
}

/* The line comes first, as it is far cheaper than the answers. */
static void
try_problem (Composer *self, Problem *problem, gboolean is_double)
{
  Subject subject;
  Goal plugins;

  problem->n_answers = 0;
  problem->goal.max_nodes = ANSWER_NODES;
  if (!problem_find_line (problem))
    return;
  subject = find_subject (problem);
  problem->answers[0] = problem->line.vertices[0];
  if (is_double != (subject == SUBJECT_DOUBLE_ATARI)
      || problem->line.length > (subject == SUBJECT_LADDER ? MOST_LADDER_PLIES : MOST_PLIES)
      || !puzzle_set_lacks (self->set, subject, problem->line.length)
      || puzzle_set_has_twin (self->set, problem)
      || !problem_find_answers (problem, get_most_answers (subject)))
    return;

  pare (problem, subject);
  if (!is_tidy (problem, subject) || puzzle_set_has_twin (self->set, problem))
    return;
  g_array_append_val (self->found[subject], *problem);
  goal_set_task (&plugins, problem->task, problem->goal.solver);
  problem->goal.patience = plugins.patience;
  problem->goal.max_nodes = PROOF_NODES;
  if (problem_find_answers (problem, get_most_answers (subject)) && problem_find_line (problem)
      && find_subject (problem) == subject)
    puzzle_set_offer (self->set, problem, subject, self->random);
}

static gboolean
is_new (Composer *self, const Goban *goban, int stone, const int *liberties, int count)
{
  guint64 key = (guint64) goban_chain (goban, stone)->size * 4 + goban->colors[stone];

  for (int n = 0; n < count; n++)
    for (int i = 0; i < 8; i++)
      key += qp_scramble ((guint64) (liberties[n] * 8 + i) * 4
                          + goban->colors[liberties[n] + around[i]]);
  return g_hash_table_add (self->seen, GUINT_TO_POINTER ((guint) key));
}

static gboolean
is_unsettled (const Problem *problem)
{
  const Goal *goal = &problem->goal;

  return goal_read (goal, &problem->goban, goal->solver, NULL) == VERDICT_SUCCESS
         && goal_read (goal, &problem->goban, goal->victim, NULL) == VERDICT_FAILURE;
}

static void
try_chain (Composer *self, const Goban *goban, int stone)
{
  int liberties[MOST_LIBERTIES + 1];
  int count = list_liberties (goban, stone, liberties, MOST_LIBERTIES + 1);
  Problem problem;

  if (count > MOST_LIBERTIES || count > goban_chain (goban, stone)->size + 1
      || !is_new (self, goban, stone, liberties, count))
    return;

  problem.goban = *goban;
  if (pose (&problem, TASK_CAPTURE, stone, stone) && is_unsettled (&problem))
    {
      try_problem (self, &problem, FALSE);
      problem.goban = *goban;
      if (puzzle_set_lacks (self->set, SUBJECT_ESCAPE, 0)
          && qp_random_chance (self->random, SAVING_PERCENT)
          && pose (&problem, TASK_SAVE, stone, stone))
        try_problem (self, &problem, FALSE);
    }
  for (int i = 0; i < 8 && count == 2 && puzzle_set_lacks (self->set, SUBJECT_DOUBLE_ATARI, 0); i++)
    {
      int second = liberties[i / 4] + around[i % 4];

      problem.goban = *goban;
      if (goban->colors[second] == goban->colors[stone] && goban->heads[second] > stone
          && !goban_is_atari (goban, second) && pose (&problem, TASK_CAPTURE, stone, second))
        try_problem (self, &problem, TRUE);
    }
}

static int
draw_move (Composer *self, const State *state)
{
  const Goban *goban = &state->goban;
  Opinion opinion;
  int chosen = PASS;
  double sum = 0;

  network_judge (self->network, state, qp_random_below (self->random, N_SYMMETRIES), &opinion);
  for (int n = 0; n < goban->n_empty; n++)
    if (goban_is_legal (goban, goban->empties[n], state->color))
      {
        double weight = expf (opinion.policy[goban_point (goban, goban->empties[n])] / TEMPERATURE);

        if (qp_random_unit (self->random) * (sum += weight) < weight)
          chosen = goban->empties[n];
      }
  return chosen;
}

static void
play_game (Composer *self)
{
  int size = qp_random_chance (self->random, 30) ? 13 : 9;
  State state = { .color = BLACK, .stakes.komi = 7 };

  goban_init (&state.goban, (QpGrid){ size, size }, NULL);
  g_hash_table_remove_all (self->seen);
  for (int n = 0; n < size * size * 3 / 5; n++)
    {
      state_play (&state, draw_move (self, &state));
      for (int stone = 0; stone < N_VERTICES && state.goban.ko == PASS; stone++)
        if (is_stone (state.goban.colors[stone]) && state.goban.heads[stone] == stone)
          try_chain (self, &state.goban, stone);
    }
}

/* Beside a stone, on the main line, or in place of a stone. */
static int
draw_point (Composer *self, const Problem *problem)
{
  int vertex;

  if (qp_random_chance (self->random, 15))
    vertex = problem->line.vertices[qp_random_below (self->random, problem->line.length)];
  else
    do
      vertex = qp_random_below (self->random, N_VERTICES);
    while (!is_stone (problem->goban.colors[vertex]));
  return vertex == PASS ? PASS : vertex + around[qp_random_below (self->random, 8)];
}

static void
try_variant (Composer *self, Subject subject)
{
  const GArray *found = self->found[subject];
  Problem problem;
  int stone;

  if (found->len == 0 || !puzzle_set_lacks (self->set, subject, 0))
    return;
  problem = g_array_index (found, Problem, qp_random_below (self->random, (int) found->len));
  stone = problem_get_main_stone (&problem);
  for (int n = 2 + qp_random_below (self->random, 4); n > 0; n--)
    {
      int vertex = draw_point (self, &problem);

      if (problem.goban.colors[vertex] != WALL && vertex != stone
          && !problem_set_stone (&problem, vertex, qp_random_below (self->random, 3)))
        return;
    }
  try_chain (self, &problem.goban, stone);
}

static void
add_race (Composer *self, const char *diagram)
{
  Problem problem = { 0 };
  int row = 0, column = 0, stone = PASS;

  goban_init (&problem.goban, (QpGrid){ 9, 9 }, NULL);
  for (const char *c = diagram; *c != '\0'; c++, column++)
    {
      int vertex = goban_vertex (&problem.goban, 9 * row + column);

      if (*c == '/')
        row++, column = -1;
      else if (*c != '.')
        problem_set_stone (&problem, vertex, *c == 'X' ? BLACK : WHITE);
      stone = *c == 'Q' ? vertex : stone;
    }
  pose (&problem, TASK_CAPTURE, stone, stone);
  g_array_append_val (self->found[SUBJECT_RACE], problem);
}

void
compose_fights (PuzzleSet *set, QpRandom *random, int n_tries)
{
  g_autoptr (Network) network = network_new (qp_cpu_get_level ());
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  Composer self = { set, random, network, seen };

  for (int i = 0; i < N_SUBJECTS; i++)
    self.found[i] = g_array_new (FALSE, FALSE, sizeof (Problem));
  for (guint i = 0; i < G_N_ELEMENTS (races); i++)
    add_race (&self, races[i]);
  for (int i = 0; i < n_tries; i++)
    {
      play_game (&self);
      for (int n = 0; n < N_VARIANTS * N_SUBJECTS; n++)
        try_variant (&self, (Subject) (n % N_SUBJECTS));
    }
  for (int i = 0; i < N_SUBJECTS; i++)
    g_array_unref (self.found[i]);
}
