#include "puzzle-set.h"

#include "write.h"

#include <stdio.h>

enum
{
  REACH = 5, /* lines from the answer, within which puzzles are compared */
  WIDTH = 2 * REACH + 1,
  EDGE_REACH = 2,
  N_LENGTHS = 5, /* one move of the solver's, two, and so on */
};

/* How many are wanted, and how many of them at most with each length. */
static const struct
{
  int total;
  int lengths[N_LENGTHS];
} quotas[N_SUBJECTS] = {
  [SUBJECT_CAPTURE] = { 90, { 24, 26, 20, 14, 10 } },
  [SUBJECT_DOUBLE_ATARI] = { 25, { 0, 25 } },
  [SUBJECT_LADDER] = { 45, { 0, 0, 0, 15, 35 } },
  [SUBJECT_NET] = { 55, { 0, 10, 30, 25, 15 } },
  [SUBJECT_SNAPBACK] = { 50, { 0, 25, 20, 15, 10 } },
  [SUBJECT_CONNECT_AND_DIE] = { 50, { 0, 15, 20, 15, 10 } },
  [SUBJECT_RACE] = { 80, { 0, 12, 35, 30, 20 } },
  [SUBJECT_ESCAPE] = { 65, { 40, 20, 12, 6, 4 } },
  [SUBJECT_TWO_EYES] = { 130, { 22, 45, 45, 25, 12 } },
  [SUBJECT_VITAL_POINT] = { 85, { 14, 28, 30, 20, 10 } },
  [SUBJECT_FALSE_EYE] = { 55, { 12, 25, 20, 12, 6 } },
  [SUBJECT_HANE] = { 55, { 4, 20, 25, 18, 10 } },
  [SUBJECT_THROW_IN] = { 35, { 4, 18, 15, 10, 6 } },
  [SUBJECT_ONE_EYE] = { 35, { 2, 10, 15, 12, 8 } },
  [SUBJECT_SHORTAGE] = { 45, { 4, 18, 20, 14, 8 } },
  [SUBJECT_UNDER_THE_STONES] = { 15, { 0, 8, 8, 8, 8 } },
  [SUBJECT_SEKI] = { 40, { 14, 20, 15, 8, 4 } },
  [SUBJECT_KO] = { 55, { 14, 28, 18, 8, 4 } },
};

/* What lies around the answer. */
typedef struct
{
  guint8 colors[WIDTH][WIDTH];
} View;

struct PuzzleSet
{
  int counts[N_SUBJECTS][N_LENGTHS];
  GArray *views;
  const char *const *subjects;
};

PuzzleSet *
puzzle_set_new (const char *const *subjects)
{
  PuzzleSet *self = g_new0 (PuzzleSet, 1);

  self->views = g_array_new (FALSE, FALSE, sizeof (View));
  self->subjects = subjects;
  return self;
}

void
puzzle_set_free (PuzzleSet *self)
{
  g_array_unref (self->views);
  g_free (self);
}

static int
get_length_index (int length)
{
  return MIN (length / 2, N_LENGTHS - 1);
}

gboolean
puzzle_set_lacks (const PuzzleSet *self, Subject subject, int length)
{
  int total = 0, index = get_length_index (length);

  for (int i = 0; i < N_LENGTHS; i++)
    total += self->counts[subject][i];
  return (self->subjects[0] == NULL || g_strv_contains (self->subjects, subject_get_id (subject)))
         && total < quotas[subject].total
         && (length == 0 || self->counts[subject][index] < quotas[subject].lengths[index]);
}

/* With the victim's stones white, so that an attack and a defence of one shape are twins. */
static View
look (const Problem *problem, int symmetry)
{
  const Goban *goban = &problem->goban;
  View view;

  for (int i = 0; i < WIDTH * WIDTH; i++)
    {
      int x = (i % WIDTH - REACH) * (symmetry & 1 ? -1 : 1);
      int y = (i / WIDTH - REACH) * (symmetry & 2 ? -1 : 1);
      int column = column_of (problem->answers[0]) + (symmetry & 4 ? y : x);
      int row = row_of (problem->answers[0]) + (symmetry & 4 ? x : y);
      int color = qp_grid_contains (goban->grid, column, row)
                    ? goban->colors[(row + 1) * STRIDE + column + 1]
                  : MAX (ABS (x), ABS (y)) <= EDGE_REACH && x * y == 0 ? WALL
                                                                       : EMPTY;

      view.colors[i / WIDTH][i % WIDTH] =
        (guint8) (is_stone (color) && problem->goal.victim == BLACK ? other_color (color) : color);
    }
  return view;
}

/* Twins differ in no more than two of their stones, or a quarter. */
static gboolean
are_twins (const View *a, const View *b)
{
  int n_stones = 0, n_different = 0;

  for (int y = 0; y < WIDTH; y++)
    for (int x = 0; x < WIDTH; x++)
      {
        n_stones += (a->colors[y][x] | b->colors[y][x]) != EMPTY;
        n_different += a->colors[y][x] != b->colors[y][x];
      }
  return n_different <= MAX (n_stones / 4, 2);
}

gboolean
puzzle_set_has_twin (const PuzzleSet *self, const Problem *problem)
{
  for (int symmetry = 0; symmetry < 8; symmetry++)
    {
      View view = look (problem, symmetry);

      for (guint i = 0; i < self->views->len; i++)
        if (are_twins (&view, &g_array_index (self->views, View, i)))
          return TRUE;
    }
  return FALSE;
}

gboolean
puzzle_set_offer (PuzzleSet *self, const Problem *problem, Subject subject, QpRandom *random)
{
  g_autofree char *text = NULL;
  View view = look (problem, 0);

  if (!puzzle_set_lacks (self, subject, problem->line.length) || puzzle_set_has_twin (self, problem)
      || !problem_is_sound (problem))
    return FALSE;

  g_array_append_val (self->views, view);
  self->counts[subject][get_length_index (problem->line.length)]++;
  text = write_puzzle (problem, subject, qp_random_below (random, 8));
  fputs (text, stdout);
  fflush (stdout);
  return TRUE;
}
