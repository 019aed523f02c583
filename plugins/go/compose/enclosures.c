/* A shape is a room along the top edge, with stones in it. White is the defender. Black's wall is
 * no part of the shape: it is built anew around the room, as thin as is sound. */
#include "ai/ladder.h"
#include "compose.h"

enum
{
  GLANCE_NODES = 900,  /* for who wins */
  ANSWER_NODES = 6000, /* and for all first moves */
  N_STEPS = 14,        /* from each first shape */
  WALL_LIBERTIES = 4,
  MOST_EMPTY = 13,
  MOST_STEPS = 6,     /* of the solver's, in a main line */
  GAP_PERCENT = 15,   /* of those whose answer only fills a gap by the wall are kept */
  MOST_CLUMSY = 3,    /* in a puzzle */
  MOST_ON_THE_WAY = 5 /* and in a shape that may lead to one */
};

typedef struct
{
  int size; /* of the board */
  guint8 room[N_VERTICES];
  guint8 colors[N_VERTICES];
  gboolean open[2]; /* each end of the wall stops on the second line */
} Shape;

typedef struct
{
  PuzzleSet *set;
  QpRandom *random;
  GArray *found[N_SUBJECTS]; /* of Shape, from which to look for more of the kind */
} Composer;

static int
get_vertex (int column, int row)
{
  return (row + 1) * STRIDE + column + 1;
}

static gboolean
is_on_board (const Shape *self, int vertex)
{
  return qp_grid_contains ((QpGrid){ self->size, self->size }, column_of (vertex), row_of (vertex));
}

static gboolean
is_by_wall (const Shape *self, int vertex)
{
  for (int i = 0; i < 4; i++)
    if (is_on_board (self, vertex + around[i]) && !self->room[vertex + around[i]])
      return TRUE;
  return FALSE;
}

static gboolean
is_on_edge (int vertex)
{
  return row_of (vertex) == 0 || column_of (vertex) == 0;
}

static void
draw_shape (Shape *self, QpRandom *random)
{
  gboolean in_corner = qp_random_chance (random, 72);
  int left = in_corner ? 0 : 6, width = (in_corner ? 4 : 6) + qp_random_below (random, 3);
  int height =
    in_corner ? 2 + qp_random_below (random, 10 - width) : 2 + qp_random_below (random, 2);

  *self = (Shape){ in_corner ? 13 : 19,
                   .open = { qp_random_chance (random, 75), qp_random_chance (random, 75) } };
  for (int column = left; column < left + width; column++)
    {
      for (int row = 0; row < height; row++)
        self->room[get_vertex (column, row)] = TRUE;
      if (!in_corner && column < left + 2 && height == 2)
        height += qp_random_chance (random, 50);
      else if ((column > 0 && column >= left + width - 3) || (column > 0 && height > 3))
        height = MAX (height - qp_random_below (random, height > 3 ? 3 : 2), 2);
    }

  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    if (self->room[vertex] && is_by_wall (self, vertex))
      self->colors[vertex] = qp_random_chance (random, is_on_edge (vertex) ? 15 : 80) * WHITE;
    else if (self->room[vertex] && qp_random_chance (random, 16))
      self->colors[vertex] = (guint8) (BLACK + qp_random_below (random, 2));
}

/* A black stone that touches the wall becomes a part of it, unless it is on the edge. So does an
 * empty point that the wall has on all sides but one. */
static void
absorb_stones (Shape *self)
{
  for (int round = 0; round < 2; round++)
    for (int vertex = 0; vertex < N_VERTICES; vertex++)
      if (self->colors[vertex] == BLACK
            ? is_by_wall (self, vertex) && !is_on_edge (vertex)
            : self->room[vertex] && self->colors[vertex] == EMPTY && is_on_edge (vertex)
                && self->room[vertex - 1] + self->room[vertex + 1] + self->room[vertex - STRIDE]
                       + self->room[vertex + STRIDE]
                     <= 1)
        self->room[vertex] = self->colors[vertex] = EMPTY;
}

/* To the advantage of @color. */
static void
change_shape (Shape *self, int color, QpRandom *random)
{
  int vertex;

  do
    vertex = get_vertex (qp_random_below (random, 15), qp_random_below (random, 7));
  while (
    !is_on_board (self, vertex) || self->colors[vertex] == color
    || !(self->room[vertex]
         || (color == WHITE
             && (self->room[vertex - STRIDE] || self->room[vertex - 1] || self->room[vertex + 1])
             && column_of (vertex) < self->size - 5 && qp_random_chance (random, 40))));

  if (!self->room[vertex])
    self->room[vertex] = TRUE, self->colors[vertex] = qp_random_chance (random, 60) * WHITE;
  else
    self->colors[vertex] =
      (guint8) (self->colors[vertex] != EMPTY && qp_random_chance (random, 70) ? EMPTY : color);
  absorb_stones (self);
}

/* Takes the wall's stone at @end off the edge, and guards the second line there instead. */
static void
open_end (const Shape *self, int end, int outward, int upward, guint8 *colors, guint8 *area)
{
  if (self->room[end + upward] || self->room[end + outward] || self->room[end + outward + upward])
    return;
  colors[end] = EMPTY;
  area[end] = area[end + outward] = TRUE;
  colors[end + upward] = colors[end + upward + outward] = BLACK;
}

static void
raise_wall (const Shape *self, guint8 *colors, guint8 *area)
{
  memcpy (colors, self->colors, N_VERTICES);
  memcpy (area, self->room, N_VERTICES);
  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    for (int i = 0; i < 4 && self->room[vertex]; i++)
      if (!self->room[vertex + around[i]])
        colors[vertex + around[i]] = BLACK;

  for (int i = 1; i < self->size - 2; i++)
    {
      int top = get_vertex (i, 0), left = get_vertex (0, i);

      if (!self->room[top] && self->room[top - 1] && self->open[0])
        open_end (self, top, 1, STRIDE, colors, area);
      if (!self->room[top] && self->room[top + 1] && self->open[1])
        open_end (self, top, -1, STRIDE, colors, area);
      if (!self->room[left] && self->room[left - STRIDE] && self->open[1])
        open_end (self, left, STRIDE, 1, colors, area);
    }
}

static int
count_outer_liberties (const Problem *problem, int stone)
{
  int liberties[MAX_POINTS], count = 0;

  for (int n = list_liberties (&problem->goban, stone, liberties, MAX_POINTS); n-- > 0;)
    count += !problem->goal.area[liberties[n]];
  return count;
}

/* An outer point that joins the chain of @stone to another, or PASS. */
static int
find_joint (const Problem *problem, int stone)
{
  const Goban *goban = &problem->goban;
  int liberties[MAX_POINTS];

  for (int n = list_liberties (goban, stone, liberties, MAX_POINTS); n-- > 0;)
    for (int i = 0; i < 4 && !problem->goal.area[liberties[n]]; i++)
      if (goban->colors[liberties[n] + around[i]] == BLACK
          && goban->heads[liberties[n] + around[i]] != goban->heads[stone])
        return liberties[n];
  return PASS;
}

static gboolean
mend_wall (Problem *problem)
{
  for (int stone = 0; stone < N_VERTICES; stone++)
    while (problem->goban.colors[stone] == BLACK && !problem->goal.area[stone]
           && count_outer_liberties (problem, stone) < WALL_LIBERTIES)
      {
        int joint = find_joint (problem, stone);

        if (joint == PASS)
          return FALSE;
        goban_play (&problem->goban, joint, BLACK);
      }
  return TRUE;
}

static gboolean
is_in_one_piece (const Shape *self)
{
  guint8 left[N_VERTICES];
  guint16 queue[MAX_POINTS];
  const guint8 *first = memchr (self->room, TRUE, N_VERTICES);
  int size = first != NULL;

  memcpy (left, self->room, N_VERTICES);
  queue[0] = (guint16) (first != NULL ? first - self->room : PASS);
  left[queue[0]] = FALSE;
  for (int n = 0; n < size; n++)
    for (int i = 0; i < 4; i++)
      if (left[queue[n] + around[i]])
        left[queue[size++] = (guint16) (queue[n] + around[i])] = FALSE;
  return memchr (left, TRUE, N_VERTICES) == NULL;
}

static gboolean
pose (const Shape *self, Task task, Problem *problem)
{
  Goban *goban = &problem->goban;
  guint8 colors[N_VERTICES], stones[MAX_POINTS];

  problem->task = task;
  goal_set_task (&problem->goal, task,
                 task == TASK_KILL || task == TASK_KILL_BY_KO ? BLACK : WHITE);
  problem->goal.enclosed = TRUE;
  problem->goal.max_nodes = ANSWER_NODES;
  raise_wall (self, colors, problem->goal.area);
  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    problem->goal.at_stake[vertex] = colors[vertex] == WHITE;
  for (QpPoint point = 0; point < self->size * self->size; point++)
    stones[point] = colors[get_vertex (point % self->size, point / self->size)];
  goban_init (goban, (QpGrid){ self->size, self->size }, stones);
  return goban_find_without_liberty (goban) == PASS && is_in_one_piece (self)
         && mend_wall (problem);
}

/* Counts what a player would not have played, or a composer not have left. */
static int
rate_clumsiness (const Shape *self, const Goban *goban)
{
  int counts[WALL] = { 0 }, n_chains = 0, n_low = 0, clumsiness = 0;

  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    {
      int color = goban->colors[vertex], n_white = 0;

      clumsiness += is_stone (color) && goban->colors[vertex + 1] == color
                        && goban->colors[vertex + STRIDE] == color
                        && goban->colors[vertex + STRIDE + 1] == color
                      ? 2 + (color == WHITE)
                      : 0;
      if (!self->room[vertex])
        continue;
      counts[color]++;
      n_white =
        count_neighbours (goban, vertex, 0, WHITE) + count_neighbours (goban, vertex, 4, WHITE);
      n_low += is_stone (color) && is_on_edge (vertex);
      n_chains += color == WHITE && goban->heads[vertex] == vertex;
      clumsiness +=
        is_stone (color) && goban->heads[vertex] == vertex && goban_is_atari (goban, vertex);
      clumsiness += n_white == 0 && (color == WHITE || is_by_wall (self, vertex))
                      ? 2 + !is_on_edge (vertex) * 2
                      : 0;
      clumsiness += color == EMPTY && count_neighbours (goban, vertex, 0, BLACK) >= 3 ? 4 : 0;
      clumsiness += is_stone (color) && vertex == get_vertex (0, 0);
    }
  if (counts[WHITE] < 4 || counts[EMPTY] > MOST_EMPTY)
    return G_MAXINT;
  return clumsiness + MAX (counts[BLACK] - 2, 0) + MAX (n_low - 3, 0) + MAX (n_chains - 3, 0)
         + MAX (counts[WHITE] - 9, 0);
}

static gboolean
has_one_answer (const Shape *self, Task task, Problem *problem)
{
  return pose (self, task, problem) && rate_clumsiness (self, &problem->goban) <= MOST_ON_THE_WAY
         && problem_find_answers (problem, 1);
}

static Verdict
read_task (const Shape *self, Task task, int max_nodes)
{
  Problem problem;

  if (!pose (self, task, &problem))
    return VERDICT_UNKNOWN;
  problem.goal.max_nodes = max_nodes;
  return goal_read (&problem.goal, &problem.goban, problem.goal.solver, NULL);
}

/* A ko is an answer only where there is nothing better. */
static gboolean
find_line (const Shape *self, Problem *problem)
{
  problem->goal.max_nodes = PROOF_NODES;
  return !(problem->goal.ko_will_do
           && read_task (self, problem->task == TASK_KILL_BY_KO ? TASK_KILL : TASK_LIVE,
                         ANSWER_NODES)
                != VERDICT_FAILURE)
         && problem_find_line (problem) && problem->line.length < 2 * MOST_STEPS;
}

/* Takes @barer in place of the shape if it has at least @saving fewer stones, and the same answer
 * and subject. */
static gboolean
try_barer (Shape *self, Shape barer, int saving, Problem *problem, Subject subject)
{
  Problem trial;

  absorb_stones (&barer);
  if (!pose (&barer, problem->task, &trial) || trial.goban.n_empty < problem->goban.n_empty + saving
      || !has_one_answer (&barer, problem->task, &trial)
      || !problem_has_answers_of (&trial, problem) || !find_line (&barer, &trial)
      || find_subject (&trial) != subject)
    return FALSE;
  *self = barer;
  *problem = trial;
  return TRUE;
}

/* Takes away each stone that changes nothing, and draws the wall in where that needs no more. */
static void
pare (Shape *self, Problem *problem, Subject subject)
{
  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    if (self->room[vertex])
      {
        Shape barer = *self, smaller;

        barer.colors[vertex] = EMPTY;
        smaller = barer;
        smaller.room[vertex] = FALSE;
        if ((is_by_wall (self, vertex) && try_barer (self, smaller, 0, problem, subject))
            || (is_stone (self->colors[vertex]) && try_barer (self, barer, 1, problem, subject)))
          vertex = 0;
      }
}

static gboolean
try_task (Composer *self, Shape shape, Task task)
{
  Problem problem;
  Subject subject;

  if (!has_one_answer (&shape, task, &problem)
      || (is_by_wall (&shape, problem.answers[0]) && !is_on_edge (problem.answers[0])
          && !qp_random_chance (self->random, GAP_PERCENT))
      || puzzle_set_has_twin (self->set, &problem) || !find_line (&shape, &problem))
    return FALSE;
  subject = find_subject (&problem);
  if (!puzzle_set_lacks (self->set, subject, problem.line.length))
    return FALSE;

  pare (&shape, &problem, subject);
  g_array_append_val (self->found[subject], shape);
  return rate_clumsiness (&shape, &problem.goban)
           <= (subject == SUBJECT_UNDER_THE_STONES ? MOST_ON_THE_WAY : MOST_CLUMSY)
         && puzzle_set_offer (self->set, &problem, subject, self->random);
}

/* Helps whichever side would lose even if it moved first, so as to stay where the move matters. */
static void
walk (Composer *self, Shape shape)
{
  int helped = BLACK + qp_random_below (self->random, 2);

  for (int step = 0; step < N_STEPS; step++)
    {
      Shape next = shape;
      Problem problem;
      Verdict killing, living;
      gboolean dies, lives;

      change_shape (&next, helped, self->random);
      if (!pose (&next, TASK_KILL, &problem)
          || rate_clumsiness (&next, &problem.goban) > MOST_ON_THE_WAY)
        continue;

      shape = next;
      if ((killing = read_task (&shape, TASK_KILL, GLANCE_NODES)) == VERDICT_UNKNOWN
          || (living = read_task (&shape, TASK_LIVE, GLANCE_NODES)) == VERDICT_UNKNOWN)
        return;
      dies = killing == VERDICT_SUCCESS;
      lives = living == VERDICT_SUCCESS;
      helped = dies == lives ? BLACK + qp_random_below (self->random, 2) : dies ? WHITE : BLACK;
      if (dies && lives
            ? try_task (self, shape, TASK_KILL) || try_task (self, shape, TASK_LIVE)
            : dies != lives && puzzle_set_lacks (self->set, SUBJECT_KO, 0)
                && read_task (&shape, dies ? TASK_LIVE_BY_KO : TASK_KILL_BY_KO, GLANCE_NODES)
                     == VERDICT_SUCCESS
                && try_task (self, shape, dies ? TASK_LIVE_BY_KO : TASK_KILL_BY_KO))
        return;
    }
}

void
compose_enclosures (PuzzleSet *set, QpRandom *random, int n_tries)
{
  Composer self = { set, random };

  for (int i = 0; i < N_SUBJECTS; i++)
    self.found[i] = g_array_new (FALSE, FALSE, sizeof (Shape));
  for (int i = 0; i < n_tries; i++)
    {
      Subject subject = (Subject) qp_random_below (random, N_SUBJECTS);
      const GArray *found = self.found[subject];
      Shape shape;

      if (found->len > 0 && puzzle_set_lacks (set, subject, 0))
        shape = g_array_index (found, Shape, qp_random_below (random, (int) found->len));
      else
        draw_shape (&shape, random);
      walk (&self, shape);
    }
  for (int i = 0; i < N_SUBJECTS; i++)
    g_array_unref (self.found[i]);
}
