#include "subject.h"

#include "ai/tactics.h"
#include "study/chase.h"
#include "study/life-and-death.h"

/* A main line, with the board before each move and after the last. */
typedef struct
{
  const Problem *problem;
  const int *moves;
  int length;
  int solver, opponent;
  int stone; /* at stake */
  int taken[MAX_LINE];
  Goban boards[MAX_LINE + 1];
} Replay;

static gboolean
touches_chain (const Goban *goban, int vertex, int stone)
{
  for (int i = 0; i < 4 && vertex != PASS; i++)
    if (goban->colors[vertex + around[i]] == goban->colors[stone]
        && goban->heads[vertex + around[i]] == goban->heads[stone])
      return TRUE;
  return FALSE;
}

static gboolean
is_chase (const Replay *self)
{
  return !self->problem->goal.enclosed;
}

static gboolean
is_attack (const Replay *self)
{
  return self->problem->goal.victim == self->opponent;
}

static gboolean
is_killing (const Replay *self)
{
  return is_attack (self) && !is_chase (self);
}

static gboolean
is_ko (const Replay *self)
{
  return self->problem->goal.ko_will_do;
}

static gboolean
is_seki (const Replay *self)
{
  g_autoptr (LifeReader) reader =
    self->problem->task == TASK_LIVE
      ? life_reader_new (&self->problem->goal, &self->boards[self->length], self->opponent)
      : NULL;

  return reader != NULL && life_reader_is_seki (reader);
}

/* Three stones or more are given up, and a cut where they stood then catches some that took them.
 */
static gboolean
is_under_the_stones (const Replay *self)
{
  for (int n = 2; n < self->length; n += 2)
    for (int i = 0; i < 4 && self->taken[n - 1] >= 3; i++)
      {
        const Goban *after = &self->boards[n + 1];
        int cut = self->moves[n], stone = cut + around[i];

        if (self->boards[n - 1].colors[cut] == self->solver && !goban_is_atari (after, cut)
            && after->colors[stone] == self->opponent && goban_is_atari (after, stone)
            && goban_chain (after, stone)->size >= 2)
          return TRUE;
      }
  return FALSE;
}

static gboolean
is_snapback (const Replay *self)
{
  for (int n = 2; n < self->length; n += 2)
    if (self->taken[n - 1] == 1 && self->taken[n] >= 3
        && self->boards[n - 1].colors[self->moves[n]] == self->solver)
      return TRUE;
  return FALSE;
}

/* Stones in atari are joined to two or more others, and all are taken. */
static gboolean
is_connect_and_die (const Replay *self)
{
  for (int n = 1; n + 1 < self->length; n += 2)
    {
      const Goban *before = &self->boards[n];
      int joint = self->moves[n], n_tail = 0, n_others = 0;

      for (int i = 0; i < 4 && joint != PASS; i++)
        if (before->colors[joint + around[i]] == self->opponent)
          *(goban_is_atari (before, joint + around[i]) ? &n_tail : &n_others) +=
            goban_chain (before, joint + around[i])->size;
      if (n_tail > 0 && n_others >= 2 && self->taken[n] == 0 && self->taken[n + 1] >= 5
          && self->boards[n + 2].colors[joint] == EMPTY)
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_double_atari (const Replay *self)
{
  const Goban *after = &self->boards[1];

  for (int stone = 0; stone < N_VERTICES && is_chase (self) && is_attack (self); stone++)
    if (self->problem->goal.at_stake[stone] && after->heads[stone] != after->heads[self->stone])
      return goban_is_atari (after, stone) && goban_is_atari (after, self->stone);
  return FALSE;
}

/* All ataris, and the stones run in a zigzag. */
static gboolean
is_ladder (const Replay *self)
{
  int n_turns = 0;

  for (int n = 1; n < self->length; n += 2)
    {
      const int *move = &self->moves[n];

      if (!goban_is_atari (&self->boards[n], self->stone))
        return FALSE;
      n_turns += n >= 5 && ABS (ABS (move[0] - move[-4]) - STRIDE) == 1
                 && touches_chain (&self->boards[n], move[0], self->stone);
    }
  return is_chase (self) && is_attack (self) && n_turns >= 2;
}

/* Whether the chain of @stone would be taken if its opponent were to move. */
static gboolean
is_doomed (const Goban *goban, int stone, int patience)
{
  Goal goal;

  goal_set_task (&goal, TASK_CAPTURE, other_color (goban->colors[stone]));
  goal.at_stake[stone] = TRUE;
  goal.patience = patience;
  return chase_read (&goal, goban, goal.solver, NULL) == VERDICT_SUCCESS;
}

/* Two chains touch, whoever moves first takes the other, and the loser does fill a liberty. */
static gboolean
is_race (const Replay *self)
{
  const Goban *start = &self->boards[0];

  if (!is_chase (self) || !is_attack (self) || goban_is_atari (start, self->stone)
      || goban_chain (start, self->stone)->size < 2)
    return FALSE;
  for (int stone = 0; stone < N_VERTICES; stone++)
    if (start->colors[stone] == self->solver && touches_chain (start, stone, self->stone)
        && goban_chain (start, stone)->size >= 2 && !goban_is_atari (start, stone))
      for (int n = 1; n < self->length; n += 2)
        if (self->boards[n].colors[stone] == self->solver
            && touches_chain (&self->boards[n], self->moves[n], stone)
            && !touches_chain (&self->boards[n], self->moves[n], self->stone)
            && chase_is_shut_in (start, stone)
            && self->boards[self->length].colors[stone] == self->solver
            && goban_chain (&self->boards[self->length - 1], stone)->size
                 <= goban_chain (start, stone)->size + 1
            && is_doomed (start, stone, 2))
          return TRUE;
  return FALSE;
}

/* The move bars the way out without touching the stones, which ataris alone would not catch. */
static gboolean
is_net (const Replay *self)
{
  const Goban *start = &self->boards[0];
  int move = self->moves[0];

  if (!is_chase (self) || !is_attack (self) || touches_chain (start, move, self->stone)
      || count_neighbours (start, move, 0, EMPTY) < 4
      || count_neighbours (start, self->stone, 0, WALL) > 0)
    return FALSE;
  for (int i = 0; i < 4; i++)
    if (count_neighbours (start, move + around[i], 0, WALL) == 0
        && touches_chain (start, move + around[i], self->stone)
        && count_liberties_after (start, move + around[i], self->opponent) >= 3)
      return !is_doomed (start, self->stone, 0);
  return FALSE;
}

/* The answer fails if a chain of the group has one more liberty, outside. */
static gboolean
is_shortage (const Replay *self)
{
  const Goban *start = &self->boards[0];
  const guint8 *area = self->problem->goal.area;

  for (int stone = 0; stone < N_VERTICES && is_killing (self); stone++)
    if (start->colors[stone] == self->solver && !area[stone]
        && count_neighbours (start, stone, 0, self->opponent) == 1)
      {
        Problem roomier = *self->problem;
        int n_inner = 0;

        for (int i = 0; i < 4; i++)
          n_inner += area[stone + around[i]];
        if (n_inner > 1 || count_neighbours (start, stone, 0, EMPTY) == 0)
          continue;
        problem_set_stone (&roomier, stone, EMPTY);
        roomier.goal.area[stone] = TRUE;
        goban_play (&roomier.goban, self->moves[0], self->solver);
        if (goal_read (&roomier.goal, &roomier.goban, self->opponent, NULL) == VERDICT_FAILURE)
          return TRUE;
      }
  return FALSE;
}

static gboolean
is_throw_in (const Replay *self)
{
  const Goban *after = &self->boards[1];

  return is_attack (self) && self->taken[0] == 0 && goban_is_atari (after, self->moves[0])
         && goban_chain (after, self->moves[0])->size == 1
         && count_neighbours (after, self->moves[0], 0, self->opponent) >= 2;
}

static gboolean
is_in_wall (const Replay *self, const Goban *goban, int stone)
{
  for (int n = goban->colors[stone] == self->solver ? goban_chain (goban, stone)->size : 0; n > 0;
       n--, stone = goban->nexts[stone])
    if (!self->problem->goal.area[stone])
      return TRUE;
  return FALSE;
}

/* On the first line, from the wall and round one of the group's stones. */
static gboolean
is_hane (const Replay *self)
{
  const Goban *start = &self->boards[0];
  int move = self->moves[0];

  for (int i = 0; i < 4 && is_killing (self); i++)
    if (start->colors[move - around[i]] == WALL && start->colors[move + around[i]] == self->opponent
        && count_neighbours (start, move, 0, EMPTY) == 2)
      return is_in_wall (self, start, move + around[i] + around[(i + 1) % 4])
             || is_in_wall (self, start, move + around[i] + around[(i + 3) % 4]);
  return FALSE;
}

/* In the end there is what looks like an eye, and one of the solver's moves has spoilt it. */
static gboolean
is_false_eye (const Replay *self)
{
  const Goban *end = &self->boards[self->length];

  for (int n = 0; n < self->length && is_killing (self); n += 2)
    for (int i = 4; i < 8 && end->colors[self->moves[n]] == self->solver; i++)
      {
        int eye = self->moves[n] + around[i];
        int n_edges = end->colors[eye] == EMPTY ? count_neighbours (end, eye, 0, WALL) : -1;

        if (n_edges >= 0 && n_edges + count_neighbours (end, eye, 0, self->opponent) == 4
            && count_neighbours (end, eye, 4, self->solver) + (n_edges > 0) >= 2
            && is_in_wall (self, end, self->moves[n]))
          return TRUE;
      }
  return FALSE;
}

/* The move is inside, out of touch with the wall, and stays so. */
static gboolean
is_vital_point (const Replay *self)
{
  const Goban *start = &self->boards[0];
  int move = self->moves[0];

  for (int i = 0; i < 8; i++)
    if (is_in_wall (self, start, move + around[i]))
      return FALSE;
  return is_killing (self) && self->taken[0] == 0
         && count_neighbours (start, move, 0, EMPTY)
                + count_neighbours (start, move, 0, self->solver)
              >= 2
         && !is_in_wall (self, &self->boards[self->length], move);
}

/* The first that fits is taken. */
static const struct
{
  Subject subject;
  const char *id;
  gboolean (*fits) (const Replay *self);
} subjects[N_SUBJECTS] = {
  { SUBJECT_KO, "ko", is_ko },
  { SUBJECT_SEKI, "seki", is_seki },
  { SUBJECT_UNDER_THE_STONES, "under-the-stones", is_under_the_stones },
  { SUBJECT_DOUBLE_ATARI, "double-atari", is_double_atari },
  { SUBJECT_SNAPBACK, "snapback", is_snapback },
  { SUBJECT_LADDER, "ladder", is_ladder },
  { SUBJECT_RACE, "capturing-race", is_race },
  { SUBJECT_NET, "net", is_net },
  { SUBJECT_CONNECT_AND_DIE, "connect-and-die", is_connect_and_die },
  { SUBJECT_THROW_IN, "throw-in", is_throw_in },
  { SUBJECT_HANE, "hane", is_hane },
  { SUBJECT_SHORTAGE, "shortage", is_shortage },
  { SUBJECT_FALSE_EYE, "false-eye", is_false_eye },
  { SUBJECT_VITAL_POINT, "vital-point", is_vital_point },
  { SUBJECT_ONE_EYE, "one-eye", is_killing },
  { SUBJECT_CAPTURE, "capture", is_attack },
  { SUBJECT_ESCAPE, "escape", is_chase },
  { SUBJECT_TWO_EYES, "two-eyes" },
};

Subject
find_subject (const Problem *problem)
{
  g_autofree Replay *self = g_new (Replay, 1);
  int index = 0;

  self->problem = problem;
  self->moves = problem->line.vertices;
  self->length = problem->line.length;
  self->solver = problem->goal.solver;
  self->opponent = other_color (self->solver);
  self->stone = problem_get_main_stone (problem);
  self->boards[0] = problem->goban;
  for (int n = 0; n < self->length; n++)
    {
      self->boards[n + 1] = self->boards[n];
      self->taken[n] =
        goban_play (&self->boards[n + 1], self->moves[n], n % 2 ? self->opponent : self->solver);
    }

  while (subjects[index].fits != NULL && !subjects[index].fits (self))
    index++;
  return subjects[index].subject;
}

const char *
subject_get_id (Subject subject)
{
  int index = 0;

  while (subjects[index].subject != subject)
    index++;
  return subjects[index].id;
}
