#include "problem.h"

#include "study/life-and-death.h"

#define NEAR 2 /* lines from a chain, within which its fate is nearly always decided */

static gboolean
is_in_play (const Problem *self, int vertex)
{
  for (int stone = 0; stone < N_VERTICES && !self->goal.enclosed; stone++)
    if (self->goal.at_stake[stone] && count_lines_between (stone, vertex) <= NEAR)
      return TRUE;
  return self->goal.area[vertex];
}

static Verdict
read_after (const Goal *goal, const Goban *goban, int vertex)
{
  Goban after = *goban;

  goban_play (&after, vertex, goal->solver);
  return goal_read (goal, &after, other_color (goal->solver), NULL);
}

static Verdict
judge (const Problem *self, LifeReader *reader, int vertex)
{
  return reader != NULL      ? life_reader_judge (reader, vertex)
         : vertex == NO_MOVE ? goal_read (&self->goal, &self->goban, self->goal.solver, NULL)
                             : read_after (&self->goal, &self->goban, vertex);
}

gboolean
problem_find_answers (Problem *self, int most)
{
  const Goban *goban = &self->goban;
  g_autoptr (LifeReader) reader =
    self->goal.enclosed ? life_reader_new (&self->goal, goban, self->goal.solver) : NULL;

  self->n_answers = 0;
  if (judge (self, reader, PASS) != VERDICT_FAILURE
      || judge (self, reader, NO_MOVE) != VERDICT_SUCCESS)
    return FALSE;

  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    if (goban_is_legal (goban, vertex, self->goal.solver) && is_in_play (self, vertex))
      {
        Verdict verdict = judge (self, reader, vertex);

        if (verdict == VERDICT_UNKNOWN || (verdict == VERDICT_SUCCESS && self->n_answers == most))
          return FALSE;
        if (verdict == VERDICT_SUCCESS)
          self->answers[self->n_answers++] = vertex;
      }
  return self->n_answers > 0;
}

gboolean
problem_has_answers_of (const Problem *self, const Problem *other)
{
  return self->n_answers == other->n_answers
         && memcmp (self->answers, other->answers, sizeof (int) * (gsize) self->n_answers) == 0;
}

gboolean
problem_play_out (const Problem *self, int vertex, Line *line, Goban *end)
{
  int color = self->goal.solver;

  *end = self->goban;
  for (line->length = 0;; color = other_color (color), vertex = NO_MOVE)
    {
      if (vertex == NO_MOVE && goal_read (&self->goal, end, color, &vertex) == VERDICT_UNKNOWN)
        return FALSE;
      if (vertex == NO_MOVE || line->length == MAX_LINE)
        return vertex == NO_MOVE;
      goban_play (end, line->vertices[line->length++] = vertex, color);
    }
}

/* One has just been taken, or can be by @color. */
static gboolean
shows_ko (const Goban *goban, int color)
{
  for (int n = 0; n < goban->n_empty; n++)
    if (count_neighbours (goban, goban->empties[n], 0, EMPTY) == 0
        && goban_is_legal (goban, goban->empties[n], color))
      {
        Goban after = *goban;

        goban_play (&after, goban->empties[n], color);
        if (after.ko != PASS)
          return TRUE;
      }
  return goban->ko != PASS;
}

gboolean
problem_find_line (Problem *self)
{
  Goban end;
  int last;

  if (judge (self, NULL, self->n_answers == 1 ? self->answers[0] : NO_MOVE) != VERDICT_SUCCESS
      || !problem_play_out (self, self->n_answers == 1 ? self->answers[0] : NO_MOVE, &self->line,
                            &end)
      || self->line.length % 2 == 0)
    return FALSE;

  last = self->line.vertices[self->line.length - 1];
  if (self->goal.ko_will_do)
    return shows_ko (&end, other_color (self->goal.solver));
  return end.ko == PASS && (self->goal.enclosed || !goban_is_atari (&end, last));
}

gboolean
problem_leads_to_ko (const Problem *self, int vertex)
{
  Goal lenient = self->goal;

  lenient.ko_will_do = TRUE;
  return self->goal.area[vertex] && !self->goal.ko_will_do
         && goban_is_legal (&self->goban, vertex, lenient.solver)
         && read_after (&lenient, &self->goban, vertex) == VERDICT_SUCCESS
         && read_after (&self->goal, &self->goban, vertex) == VERDICT_FAILURE;
}

int
problem_get_main_stone (const Problem *self)
{
  int largest = PASS, size = 0;

  for (int stone = 0; stone < N_VERTICES; stone++)
    if (self->goal.at_stake[stone] && goban_chain (&self->goban, stone)->size > size)
      size = goban_chain (&self->goban, largest = stone)->size;
  return largest;
}

static void
stake_chain (Goal *goal, const Goban *goban, int stone)
{
  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    goal->at_stake[vertex] =
      goban->colors[vertex] == goal->victim && goban->heads[vertex] == goban->heads[stone];
}

/* No part of a group that is killed may live. A wrong move may end in a ko only if that is played
 * out: bent four in the corner never is, and the rules differ on it. */
static gboolean
is_clear_cut (const Problem *self)
{
  Goal part = self->goal;
  Goban end;
  Line line;

  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    if (self->task == TASK_KILL && self->goal.at_stake[vertex]
        && self->goban.heads[vertex] == vertex)
      {
        stake_chain (&part, &self->goban, vertex);
        if (read_after (&part, &self->goban, self->answers[0]) != VERDICT_SUCCESS)
          return FALSE;
      }
    else if (problem_leads_to_ko (self, vertex)
             && !(problem_play_out (self, vertex, &line, &end) && end.ko != PASS))
      return FALSE;
  return TRUE;
}

/* Each capture must stand against every defence near the stones. */
static gboolean
is_sound_chase (const Problem *self)
{
  Goal strict = self->goal;

  strict.thorough = TRUE;
  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    if (goban_is_legal (&self->goban, vertex, self->goal.solver) && is_in_play (self, vertex))
      {
        gboolean is_right = FALSE;

        for (int i = 0; i < self->n_answers; i++)
          is_right |= vertex == self->answers[i];
        if (is_right == (self->task == TASK_CAPTURE)
            && read_after (&strict, &self->goban, vertex)
                 != (is_right ? VERDICT_SUCCESS : VERDICT_FAILURE))
          return FALSE;
      }
  return TRUE;
}

/* Life and death is read again for the marked chain alone. */
gboolean
problem_is_sound (const Problem *self)
{
  Problem again = *self;

  if (!self->goal.enclosed)
    return is_sound_chase (self);

  stake_chain (&again.goal, &self->goban, problem_get_main_stone (self));
  return problem_find_answers (&again, self->n_answers) && problem_has_answers_of (&again, self)
         && is_clear_cut (self);
}

gboolean
problem_set_stone (Problem *self, int vertex, int color)
{
  guint8 stones[MAX_POINTS];

  goban_get_stones (&self->goban, stones);
  stones[goban_point (&self->goban, vertex)] = (guint8) color;
  goban_init (&self->goban, self->goban.grid, stones);
  return goban_find_without_liberty (&self->goban) == PASS;
}
