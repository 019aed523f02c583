#include "tactics.h"

enum
{
  ENOUGH_LIBERTIES = 3,
  LARGEST_KILLING_SHAPE = 6
};

typedef struct
{
  int vertices[ENOUGH_LIBERTIES];
  int count;
} Liberties;

gboolean
is_own_eye (const Goban *goban, int vertex, int color)
{
  int enemies = 0;
  int on_edge = 0;

  for (int i = 0; i < 4; i++)
    {
      int neighbour = vertex + around[i];

      if (goban->colors[neighbour] != WALL
          && (goban->colors[neighbour] != color || goban_is_atari (goban, neighbour)))
        return FALSE;
    }
  for (int i = 4; i < 8; i++)
    {
      enemies += goban->colors[vertex + around[i]] == other_color (color);
      on_edge |= goban->colors[vertex + around[i]] == WALL;
    }
  return enemies + on_edge < 2;
}

static gboolean
is_prey (const Goban *goban, int vertex, int hunter)
{
  return goban->colors[vertex] == other_color (hunter) && goban_is_atari (goban, vertex);
}

gboolean
would_capture (const Goban *goban, int vertex, int color)
{
  for (int i = 0; i < 4; i++)
    if (is_prey (goban, vertex + around[i], color))
      return TRUE;
  return FALSE;
}

static void
add_liberty (Liberties *liberties, int vertex)
{
  for (int i = 0; i < liberties->count; i++)
    if (liberties->vertices[i] == vertex)
      return;
  if (liberties->count < ENOUGH_LIBERTIES)
    liberties->vertices[liberties->count++] = vertex;
}

static void
add_chain_liberties (const Goban *goban, int stone, int except, Liberties *liberties)
{
  for (int n = goban_chain (goban, stone)->size; n > 0 && liberties->count < ENOUGH_LIBERTIES;
       n--, stone = goban->nexts[stone])
    for (int i = 0; i < 4; i++)
      if (goban->colors[stone + around[i]] == EMPTY && stone + around[i] != except)
        add_liberty (liberties, stone + around[i]);
}

int
count_liberties_after (const Goban *goban, int vertex, int color)
{
  Liberties liberties = { .count = 0 };

  for (int i = 0; i < 4; i++)
    if (goban->colors[vertex + around[i]] == EMPTY || is_prey (goban, vertex + around[i], color))
      add_liberty (&liberties, vertex + around[i]);
  for (int i = 0; i < 4; i++)
    if (goban->colors[vertex + around[i]] == color)
      add_chain_liberties (goban, vertex + around[i], vertex, &liberties);
  return liberties.count;
}

/* Lists the chain that a stone on @vertex would make, or returns 0 if it is too big to matter. */
static int
gather_small_chain (const Goban *goban, int vertex, int color, int *stones)
{
  int count = 1;

  stones[0] = vertex;
  for (int n = 0; n < count; n++)
    for (int i = 0; i < 4; i++)
      {
        int stone = stones[n] + around[i];
        gboolean is_new = goban->colors[stone] == color;

        for (int k = 0; k < count && is_new; k++)
          is_new = stones[k] != stone;
        if (is_new && count == LARGEST_KILLING_SHAPE)
          return 0;
        if (is_new)
          stones[count++] = stone;
      }
  return count;
}

/* Whether taking these stones would leave a space that makes only one eye. */
static gboolean
is_killing_shape (const int *stones, int count)
{
  int most_neighbours = 0;
  int links = 0;

  for (int a = 0; a < count; a++)
    {
      int neighbours = 0;

      for (int b = 0; b < count; b++)
        neighbours += ABS (stones[a] - stones[b]) == 1 || ABS (stones[a] - stones[b]) == STRIDE;
      most_neighbours = MAX (most_neighbours, neighbours);
      links += neighbours;
    }

  /* One stone touches all the others, or all but the far corner of a square. */
  return count > 0 && most_neighbours + (links == 2 * count) >= count - 1;
}

static gboolean
is_enclosed (const Goban *goban, int hole, int vertex, int color)
{
  for (int i = 0; i < 4; i++)
    if (hole + around[i] != vertex && goban->colors[hole + around[i]] != color
        && goban->colors[hole + around[i]] != WALL)
      return FALSE;
  return TRUE;
}

/* Stones with an eye of their own are one side of a seki, whatever their shape. */
static gboolean
has_eye (const Goban *goban, const int *stones, int count, int color)
{
  for (int n = 0; n < count; n++)
    for (int i = 0; i < 4; i++)
      {
        int hole = stones[n] + around[i];

        if (hole != stones[0] && goban->colors[hole] == EMPTY
            && is_enclosed (goban, hole, stones[0], color))
          return TRUE;
      }
  return FALSE;
}

static gboolean
has_true_eye (const Goban *goban, int stone)
{
  int color = goban->colors[stone];

  for (int n = goban_chain (goban, stone)->size; n > 0; n--, stone = goban->nexts[stone])
    for (int i = 0; i < 4; i++)
      if (goban->colors[stone + around[i]] == EMPTY && is_own_eye (goban, stone + around[i], color))
        return TRUE;
  return FALSE;
}

/* Whether all that would take these stones have one eye already, so that no shape kills them. */
static gboolean
gives_second_eye (const Goban *goban, const int *stones, int count, int color)
{
  for (int n = 0; n < count; n++)
    for (int i = 0; i < 4; i++)
      if (goban->colors[stones[n] + around[i]] == other_color (color)
          && !has_true_eye (goban, stones[n] + around[i]))
        return FALSE;
  return TRUE;
}

gboolean
is_wasteful (const Goban *goban, int vertex, int color)
{
  int stones[LARGEST_KILLING_SHAPE];
  int count;

  if (count_liberties_after (goban, vertex, color) >= 2 || would_capture (goban, vertex, color))
    return FALSE;

  count = gather_small_chain (goban, vertex, color, stones);
  return !is_killing_shape (stones, count) || (count > 3 && has_eye (goban, stones, count, color))
         || (count > 2 && gives_second_eye (goban, stones, count, color));
}

int
find_escapes (const Goban *goban, int stone, int *moves)
{
  int color = goban->colors[stone];
  int liberty = goban_last_liberty (goban, stone);
  int count = 0;

  for (int n = goban_chain (goban, stone)->size; n > 0; n--, stone = goban->nexts[stone])
    for (int i = 0; i < 4 && count < MAX_ESCAPES - 1; i++)
      if (is_prey (goban, stone + around[i], color)
          && goban_last_liberty (goban, stone + around[i]) != goban->ko)
        moves[count++] = goban_last_liberty (goban, stone + around[i]);

  if (liberty != goban->ko && count_liberties_after (goban, liberty, color) >= 2)
    moves[count++] = liberty;
  return count;
}
