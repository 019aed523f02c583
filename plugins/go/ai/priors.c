#include "priors.h"

#include "tactics.h"

enum
{
  EVEN = 5,
  CAPTURE = 14,
  BIG_STAKES = 16, /* added where several stones are taken or saved */
  ESCAPE = 18,
  LADDER = 14,
  SELF_ATARI = 24,
  SHAPE = 12,
  OPEN_SIDE = 14,
  OPEN_CORNER = 40,
  TOO_LOW = 20,
  FIRST_LINE = 5,
  OPEN_RANGE = 3, /* a point is open if no stone is this near */
};

/* By distance from the last move, a diagonal step counting as one and a half. */
static const int nearness[] = { 0, 0, 16, 16, 12, 10, 5, 4 };

static gboolean
is_open (const Goban *goban, int vertex)
{
  for (int dy = -OPEN_RANGE; dy <= OPEN_RANGE; dy++)
    for (int dx = ABS (dy) - OPEN_RANGE; dx <= OPEN_RANGE - ABS (dy); dx++)
      if (qp_grid_contains (goban->grid, column_of (vertex) + dx, row_of (vertex) + dy)
          && goban->colors[vertex + dy * STRIDE + dx] != EMPTY)
        return FALSE;
  return TRUE;
}

/* Corners first, then sides, on the third and fourth lines. */
static void
judge_place (const Goban *goban, int vertex, Prior *prior)
{
  int x = MIN (column_of (vertex), goban->grid.columns - 1 - column_of (vertex)) + 1;
  int y = MIN (row_of (vertex), goban->grid.rows - 1 - row_of (vertex)) + 1;
  int line = MIN (x, y);
  gboolean large = MIN (goban->grid.columns, goban->grid.rows) >= 11;

  if (line == 1)
    prior->losses += FIRST_LINE;
  if (!is_open (goban, vertex))
    return;

  if (line <= 2)
    prior->losses += TOO_LOW;
  else if (line <= 4 || !large)
    prior->wins += large && MAX (x, y) <= 4 ? OPEN_CORNER : OPEN_SIDE;
}

static void
judge_ataris (const Goban *goban, int vertex, int color, Prior *prior)
{
  for (int i = 0; i < 4; i++)
    {
      int stone = vertex + around[i];
      int stakes;

      if (!is_stone (goban->colors[stone]) || !goban_is_atari (goban, stone))
        continue;

      stakes = goban_chain (goban, stone)->size > 1 ? BIG_STAKES : 0;
      if (goban->colors[stone] != color)
        prior->wins += CAPTURE + stakes;
      else if (runs_into_ladder (goban, vertex, color))
        prior->losses += 4 * LADDER;
      else if (count_liberties_after (goban, vertex, color) >= 2)
        prior->wins += ESCAPE + stakes;
    }

  if (count_liberties_after (goban, vertex, color) < 2 && !would_capture (goban, vertex, color))
    prior->losses += SELF_ATARI;
  else if (starts_ladder (goban, vertex, color))
    prior->wins += LADDER;
}

Prior
get_prior (const Playout *playout, const Shapes *shapes, int vertex, gboolean watchful)
{
  int last = playout->recent[0];
  int dx = ABS (column_of (vertex) - column_of (last));
  int dy = ABS (row_of (vertex) - row_of (last));
  guint distance = (guint) (dx + dy + MAX (dx, dy));
  Prior prior = { EVEN, EVEN };

  if (last != PASS && distance < G_N_ELEMENTS (nearness))
    prior.wins += nearness[distance];
  if (shapes_is_urgent (shapes, &playout->goban, vertex))
    prior.wins += SHAPE;

  judge_place (&playout->goban, vertex, &prior);
  if (watchful)
    judge_ataris (&playout->goban, vertex, playout->color, &prior);
  return prior;
}
