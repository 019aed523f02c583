#include "planes.h"

#include "ladder.h"
#include "safety.h"
#include "tactics.h"

enum
{
  MANY_LIBERTIES = 5,
  BIG_CHAIN = 4,
  LARGEST_ENCLOSURE = 40
};

static inline guint32
bit (int plane)
{
  return 1U << plane;
}

static void
describe_chain (const State *state, int stone, guint32 *bits)
{
  const Goban *goban = &state->goban;
  int theirs = goban->colors[stone] != state->color;
  int size = goban_chain (goban, stone)->size;
  int liberties[MANY_LIBERTIES];
  int count = list_liberties (goban, stone, liberties, MANY_LIBERTIES);
  guint32 facts = bit (PLANE_STONE + theirs) | (size >= BIG_CHAIN ? bit (PLANE_BIG_CHAIN) : 0);

  if (count > 0 && count < MANY_LIBERTIES)
    facts |= bit (PLANE_LIBERTIES + 2 * (count - 1) + theirs);
  if (count == 1 && ladder_is_hopeless (goban, stone))
    facts |= bit (PLANE_LADDERED + theirs);
  for (int i = 0; i < 2 && count == 2; i++)
    if (ladder_works (goban, stone, liberties[i]))
      {
        facts |= bit (PLANE_LADDERED + theirs);
        bits[liberties[i]] |= theirs ? bit (PLANE_LADDER_MOVE) : 0;
      }

  for (; size > 0; size--, stone = goban->nexts[stone])
    bits[stone] |= facts;
}

static guint32
describe_empty (const State *state, int vertex)
{
  const Goban *goban = &state->goban;
  guint32 facts = goban_is_legal (goban, vertex, state->color) ? bit (PLANE_LEGAL) : 0;

  for (int theirs = 0; theirs < 2 && count_open_sides (goban, vertex) < 3; theirs++)
    {
      int count =
        count_liberties_after (goban, vertex, theirs ? other_color (state->color) : state->color);

      if (count <= 2)
        facts |= bit ((count == 2 ? PLANE_CRAMPED : PLANE_SELF_ATARI) + theirs);
    }
  return facts;
}

/* Each empty point gets PLANE_BOARD here, which so tells those that have been seen. */
static void
describe_space (const State *state, int start, guint32 *bits)
{
  const guint8 *colors = state->goban.colors;
  guint16 vertices[MAX_POINTS];
  int size = 1;
  int borders = 0;

  vertices[0] = (guint16) start;
  bits[start] |= bit (PLANE_BOARD);
  for (int n = 0; n < size; n++)
    for (int i = 0; i < 4; i++)
      {
        int vertex = vertices[n] + around[i];

        if (is_stone (colors[vertex]))
          borders |= colors[vertex];
        else if (colors[vertex] == EMPTY && (bits[vertex] & bit (PLANE_BOARD)) == 0)
          {
            bits[vertex] |= bit (PLANE_BOARD);
            vertices[size++] = (guint16) vertex;
          }
      }

  for (int n = 0; n < size; n++)
    {
      bits[vertices[n]] |= describe_empty (state, vertices[n]);
      if (is_stone (borders) && size <= LARGEST_ENCLOSURE)
        bits[vertices[n]] |= bit (PLANE_ENCLOSED + (borders != state->color));
    }
}

static guint32
describe_place (QpGrid grid, int column, int row)
{
  static const guint32 lines[] = { 1U << PLANE_FIRST_LINE, 0, 1U << PLANE_THIRD_LINE,
                                   1U << PLANE_FOURTH_LINE };
  int line = MIN (MIN (column, grid.columns - 1 - column), MIN (row, grid.rows - 1 - row));

  return bit (PLANE_BOARD) | (line < (int) G_N_ELEMENTS (lines) ? lines[line] : 0);
}

void
fill_planes (const State *state, guint32 *planes)
{
  const Goban *goban = &state->goban;
  guint32 bits[N_VERTICES] = { 0 };
  guint8 safe[N_VERTICES] = { 0 };

  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    if (is_stone (goban->colors[vertex]) && goban->heads[vertex] == vertex)
      describe_chain (state, vertex, bits);
    else if (goban->colors[vertex] == EMPTY && (bits[vertex] & bit (PLANE_BOARD)) == 0)
      describe_space (state, vertex, bits);

  mark_safe_area (goban, BLACK, safe);
  mark_safe_area (goban, WHITE, safe);
  bits[goban->ko] |= bit (PLANE_KO);
  for (int i = 0; i < PLANE_KO - PLANE_RECENT; i++)
    bits[state->recent[i]] |= bit (PLANE_RECENT + i);

  for (int row = 0; row < goban->grid.rows; row++)
    for (int column = 0; column < goban->grid.columns; column++)
      {
        int vertex = (row + 1) * STRIDE + column + 1;

        *planes++ =
          bits[vertex] | describe_place (goban->grid, column, row)
          | (safe[vertex] != EMPTY ? bit (PLANE_SAFE + (safe[vertex] != state->color)) : 0);
      }
}
