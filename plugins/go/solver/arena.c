#include "arena.h"

enum
{
  MAX_PARTS = N_CELLS / 2,
  LARGEST_SACRIFICE = 6 /* stones under which an eye might be made */
};

static void
describe_cell (Arena *self, const Goban *goban, const guint8 *places, int cell)
{
  int vertex = self->vertices[cell], n_corners = 0;
  Bits bit = bits_of (cell), none = { 0 };

  self->open |= bit;
  self->target |= places[vertex] == PLACE_TARGET ? bit : none;
  for (int i = 0; i < 8; i++)
    {
      int place = places[vertex + around[i]];
      gboolean walled = place == PLACE_WALL || place == PLACE_GAP;

      if (goban->colors[vertex + around[i]] == WALL)
        self->edge |= bit;
      else if (i >= 4)
        n_corners += walled;
      else
        {
          self->by_wall |= walled ? bit : none;
          self->by_refuge |= place == PLACE_REFUGE ? bit : none;
          self->by_gap |= place == PLACE_GAP ? bit : none;
        }
    }
  self->one_corner |= n_corners >= 1 ? bit : none;
  self->two_corners |= n_corners >= 2 ? bit : none;
}

static gboolean
is_open (int place)
{
  return place == PLACE_OPEN || place == PLACE_TARGET;
}

/* A fight that is taller than it is wide is laid on its side. */
gboolean
arena_init (Arena *self, const Goban *goban, const guint8 *places, int defender)
{
  int left = MAX_SIZE, top = MAX_SIZE, right = 0, bottom = 0;
  gboolean turned;

  *self = (Arena){ .colors = { other_color (defender), defender } };
  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    if (is_open (places[vertex]))
      {
        left = MIN (left, column_of (vertex)), right = MAX (right, column_of (vertex));
        top = MIN (top, row_of (vertex)), bottom = MAX (bottom, row_of (vertex));
      }
  turned = bottom - top > right - left;
  if (MAX (bottom - top, right - left) >= ARENA_COLUMNS
      || MIN (bottom - top, right - left) >= ARENA_ROWS)
    return FALSE;

  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    if (is_open (places[vertex]))
      {
        int x = column_of (vertex) - left, y = row_of (vertex) - top;
        int cell = turned ? x * ARENA_COLUMNS + y : y * ARENA_COLUMNS + x;

        self->vertices[cell] = (guint16) vertex;
        describe_cell (self, goban, places, cell);
      }
  self->n_targets = bits_count (self->target);
  return self->n_targets > 0;
}

int
arena_find_cell (const Arena *self, int vertex)
{
  int cell = 0;

  while (cell < CELL_PASS && (vertex == PASS || self->vertices[cell] != vertex))
    cell++;
  return cell;
}

void
arena_get_layout (const Arena *self, const Goban *goban, int color, Layout *layout)
{
  *layout = (Layout){ .turn = color == self->colors[DEFENDER],
                      .ko = (guint8) arena_find_cell (self, goban->ko) };
  for (int cell = 0; cell < N_CELLS; cell++)
    if (is_stone (goban->colors[self->vertices[cell]]))
      layout->stones[goban->colors[self->vertices[cell]] == self->colors[DEFENDER]] |=
        bits_of (cell);
}

/* All of @room that @seed reaches. */
static inline Bits
spread (Bits seed, Bits room)
{
  for (Bits before = { 0 }; bits_any (seed ^ before);)
    {
      before = seed | (bits_beside (seed) & room);
      seed = before | (bits_beside (before) & room);
    }
  return seed;
}

static inline Bits
get_empty (const Arena *self, const Layout *layout)
{
  return self->open & ~(layout->stones[ATTACKER] | layout->stones[DEFENDER]);
}

static inline Bits
get_anchors (const Arena *self, int role)
{
  return role == ATTACKER ? self->by_wall : self->by_refuge | self->by_gap;
}

static inline Bits
find_breathless (const Arena *self, const Layout *layout, int role)
{
  Bits stones = layout->stones[role];

  return stones
         & ~spread (stones & (bits_beside (get_empty (self, layout)) | get_anchors (self, role)),
                    stones);
}

int
arena_count_liberties (const Arena *self, const Layout *layout, int cell)
{
  int role = bits_any (layout->stones[DEFENDER] & bits_of (cell));
  Bits chain = spread (bits_of (cell), layout->stones[role]);

  return bits_any (chain & get_anchors (self, role))
           ? N_CELLS
           : bits_count (bits_beside (chain) & get_empty (self, layout));
}

gboolean
arena_play (const Arena *self, Layout *layout, int cell)
{
  int role = layout->turn, spent = role == ATTACKER ? 1 : -1;
  gboolean retakes = cell == layout->ko;
  Bits stone = bits_of (cell), taken;

  layout->turn = !role;
  layout->ko = CELL_PASS;
  if (cell == CELL_PASS)
    return TRUE;
  if ((retakes && layout->threats * spent <= 0)
      || (role == DEFENDER && bits_any (stone & self->barred)))
    return FALSE;

  layout->threats = (gint8) (layout->threats - retakes * spent);
  layout->stones[role] |= stone;
  taken = find_breathless (self, layout, !role);
  if (!bits_any (taken))
    return bits_any (bits_beside (stone) & get_empty (self, layout))
           || !bits_any (find_breathless (self, layout, role));

  layout->stones[!role] &= ~taken;
  if (!bits_any (bits_beside (stone) & layout->stones[role]) && bits_count (taken) == 1
      && arena_count_liberties (self, layout, cell) == 1)
    layout->ko = (guint8) bits_first (taken);
  return TRUE;
}

static int
split (Bits whole, Bits *parts)
{
  int count = 0;

  for (; bits_any (whole); whole &= ~parts[count++])
    parts[count] = spread (bits_of (bits_first (whole)), whole);
  return count;
}

/* Benson's test. */
static gboolean
has_two_eyes (const Arena *self, const Layout *layout)
{
  Bits stones = layout->stones[DEFENDER], empty = get_empty (self, layout),
       rest = self->open & ~stones;
  Bits rooms[MAX_PARTS], chains[MAX_PARTS], lost = { 0 }, before;
  int n_rooms, n_chains;

  n_rooms =
    split (rest & ~spread (rest & (self->by_wall | (empty & ~bits_beside (stones))), rest), rooms);
  if (n_rooms < 2)
    return FALSE;

  n_chains = split (stones, chains);
  do
    {
      before = lost;
      for (int i = 0; i < n_chains; i++)
        {
          Bits beside = bits_beside (chains[i]), spoilt = bits_beside (lost);
          int n_eyes = 0;

          for (int k = 0; k < n_rooms; k++)
            n_eyes += !bits_any (rooms[k] & ((empty & ~beside) | spoilt));
          if (n_eyes < 2)
            lost |= chains[i];
        }
    }
  while (bits_any (lost ^ before) && bits_any (stones ^ lost));
  return bits_any (stones ^ lost);
}

/* Not beside a safe stone of the attacker's, nor falsified by those on its diagonals. */
static Bits
find_eyes (const Arena *self, const Layout *layout, Bits safe)
{
  Bits one = self->one_corner, two = self->two_corners;
  const Bits corners[] = { bits_above (safe) << 1, bits_above (safe) >> 1, bits_below (safe) << 1,
                           bits_below (safe) >> 1 };
  Bits eyes, stones = layout->stones[DEFENDER];

  for (int i = 0; i < 4; i++)
    two |= one & corners[i], one |= corners[i];
  eyes = self->open & ~(self->by_wall | safe | bits_beside (safe) | two | (one & self->edge));
  for (Bits rest = eyes & stones, chain; bits_any (rest); rest &= ~chain)
    {
      chain = spread (bits_of (bits_first (rest)), stones);
      if (bits_count (chain) > LARGEST_SACRIFICE
          || 2 * bits_count (chain & self->target) > self->n_targets)
        eyes &= ~chain;
    }
  return eyes;
}

Role
arena_find_winner (const Arena *self, const Layout *layout, Bits *eyes)
{
  Bits stones = layout->stones[DEFENDER], left = stones & self->target;
  Bits safe = spread (layout->stones[ATTACKER] & self->by_wall, layout->stones[ATTACKER]);
  Bits reach = spread (left, self->open & ~safe);
  int n_eyes;

  *eyes = (Bits){ 0 };
  if (2 * bits_count (left) < self->n_targets)
    return ATTACKER;

  *eyes = find_eyes (self, layout, safe) & reach;
  n_eyes = bits_count (*eyes);
  if (bits_any (reach & self->by_refuge))
    return 2 * bits_count (spread (stones & self->by_refuge, stones) & left) > self->n_targets
               || has_two_eyes (self, layout)
             ? DEFENDER
             : UNDECIDED;
  if (n_eyes < 2 || (n_eyes == 2 && bits_any (bits_beside (*eyes) & *eyes)))
    return ATTACKER;
  return has_two_eyes (self, layout) ? DEFENDER : UNDECIDED;
}
