#include "goban.h"

static guint64
get_key (int vertex, int color)
{
  return qp_scramble ((guint64) vertex * 4 + (guint64) color);
}

static void
add_contact (Chain *chain, int vertex, int sign)
{
  chain->contacts += (guint16) sign;
  chain->sum += (guint32) (sign * vertex);
  chain->sum_of_squares += (guint32) (sign * vertex * vertex);
}

static void
set_empty (Goban *self, int vertex)
{
  self->colors[vertex] = EMPTY;
  self->slots[vertex] = (guint16) self->n_empty;
  self->empties[self->n_empty++] = (guint16) vertex;
}

static void
merge (Goban *self, int a, int b)
{
  int kept = self->chains[a].size >= self->chains[b].size ? a : b;
  int joining = a + b - kept;
  guint16 after_kept = self->nexts[kept];
  Chain *chain = &self->chains[kept];

  chain->size += self->chains[joining].size;
  chain->contacts += self->chains[joining].contacts;
  chain->sum += self->chains[joining].sum;
  chain->sum_of_squares += self->chains[joining].sum_of_squares;

  for (int stone = joining; self->heads[stone] != kept; stone = self->nexts[stone])
    self->heads[stone] = (guint16) kept;
  self->nexts[kept] = self->nexts[joining];
  self->nexts[joining] = after_kept;
}

static void
put_stone (Goban *self, int vertex, int color)
{
  guint16 last_empty = self->empties[--self->n_empty];

  self->empties[self->slots[vertex]] = last_empty;
  self->slots[last_empty] = self->slots[vertex];

  self->colors[vertex] = (guint8) color;
  self->key ^= get_key (vertex, color);
  self->heads[vertex] = self->nexts[vertex] = (guint16) vertex;
  self->chains[vertex] = (Chain){ .size = 1 };

  for (int i = 0; i < 4; i++)
    {
      int neighbour = vertex + around[i];

      if (self->colors[neighbour] == EMPTY)
        add_contact (&self->chains[vertex], neighbour, 1);
      else if (self->colors[neighbour] != WALL)
        add_contact (&self->chains[self->heads[neighbour]], vertex, -1);
    }
  for (int i = 0; i < 4; i++)
    if (self->colors[vertex + around[i]] == color
        && self->heads[vertex + around[i]] != self->heads[vertex])
      merge (self, self->heads[vertex + around[i]], self->heads[vertex]);
}

void
goban_init (Goban *self, QpGrid grid, const guint8 *stones)
{
  *self = (Goban){ .grid = grid };
  memset (self->colors, WALL, sizeof self->colors);
  for (QpPoint point = 0; point < qp_grid_count (grid); point++)
    set_empty (self, goban_vertex (self, point));

  for (QpPoint point = 0; stones != NULL && point < qp_grid_count (grid); point++)
    if (stones[point] != EMPTY)
      put_stone (self, goban_vertex (self, point), stones[point]);
}

void
goban_get_stones (const Goban *self, guint8 *stones)
{
  for (QpPoint point = 0; point < qp_grid_count (self->grid); point++)
    stones[point] = self->colors[goban_vertex (self, point)];
}

int
goban_find_without_liberty (const Goban *self)
{
  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    if (is_stone (self->colors[vertex]) && goban_chain (self, vertex)->contacts == 0)
      return vertex;
  return PASS;
}

gboolean
goban_is_suicide (const Goban *self, int vertex, int color)
{
  for (int i = 0; i < 4; i++)
    {
      int neighbour = vertex + around[i];
      int found = self->colors[neighbour];

      if (found == EMPTY || (found != WALL && (found == color) != goban_is_atari (self, neighbour)))
        return FALSE;
    }
  return TRUE;
}

guint64
goban_get_key_after (const Goban *self, int vertex, int color)
{
  guint64 key = self->key ^ get_key (vertex, color);
  int taken[4] = { 0 };

  for (int i = 0; i < 4; i++)
    {
      int stone = vertex + around[i];
      int head = self->heads[stone];

      if (self->colors[stone] != other_color (color) || !goban_is_atari (self, stone)
          || head == taken[0] || head == taken[1] || head == taken[2])
        continue;

      taken[i] = head;
      for (int n = self->chains[head].size; n > 0; n--, stone = self->nexts[stone])
        key ^= get_key (stone, other_color (color));
    }
  return key;
}

int
goban_remove_chain (Goban *self, int stone)
{
  int color = self->colors[stone];
  int size = goban_chain (self, stone)->size;

  for (int n = 0; n < size; n++, stone = self->nexts[stone])
    {
      set_empty (self, stone);
      self->key ^= get_key (stone, color);
      for (int i = 0; i < 4; i++)
        if (self->colors[stone + around[i]] == other_color (color))
          add_contact (&self->chains[self->heads[stone + around[i]]], stone, 1);
    }
  return size;
}

int
goban_play (Goban *self, int vertex, int color)
{
  int n_taken = 0;
  int taken = PASS;

  self->ko = PASS;
  if (vertex == PASS)
    return 0;

  put_stone (self, vertex, color);
  for (int i = 0; i < 4; i++)
    {
      int neighbour = vertex + around[i];

      if (self->colors[neighbour] == other_color (color)
          && goban_chain (self, neighbour)->contacts == 0)
        {
          n_taken += goban_remove_chain (self, neighbour);
          taken = neighbour;
        }
    }

  if (n_taken == 1 && goban_chain (self, vertex)->size == 1
      && goban_chain (self, vertex)->contacts == 1)
    self->ko = taken;
  return n_taken;
}
