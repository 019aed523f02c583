/* A local fight on a small board of bits, which is quick to play on and knows when it is over. The
 * attacker's wall around it is taken to be safe. */
#pragma once

#include "goban.h"

enum
{
  ARENA_COLUMNS = 16,
  ARENA_ROWS = 8,
  N_CELLS = ARENA_COLUMNS * ARENA_ROWS,
  CELL_PASS = N_CELLS,
  MOST_THREATS = 3, /* for ko: what holds against so many is taken to hold against any number */
};

/* A bit for each cell, and a word for each row. */
typedef guint16 Bits __attribute__ ((vector_size (2 * ARENA_ROWS)));

typedef enum
{
  ATTACKER,
  DEFENDER,
  UNDECIDED
} Role;

/* What each vertex of a board is to a fight. */
typedef enum
{
  PLACE_WALL, /* outside: as good as the attacker's safe stone */
  PLACE_OPEN,
  PLACE_TARGET, /* in play too, with a stone that is at stake */
  PLACE_REFUGE, /* outside: the defender's safe stone */
  PLACE_GAP     /* as the wall, but also a liberty of the defender's that cannot be filled */
} Place;

typedef struct
{
  Bits open, target;
  Bits by_wall, by_refuge, by_gap, edge;
  Bits one_corner, two_corners; /* the wall has so many of the cell's diagonals, or more */
  Bits barred;                  /* to the defender: none, unless the caller sets them */
  int n_targets;
  int colors[2]; /* by Role */
  guint16 vertices[N_CELLS + 1];
} Arena;

typedef struct
{
  Bits stones[2];
  guint8 turn;   /* a Role */
  guint8 ko;     /* the cell that the side to move may not take, or CELL_PASS */
  gint8 threats; /* for ko: the attacker's, or the defender's if negative */
} Layout;

/* Fails if the open places do not fit. */
gboolean arena_init (Arena *self, const Goban *goban, const guint8 *places, int defender);
void arena_get_layout (const Arena *self, const Goban *goban, int color, Layout *layout);

/* CELL_PASS for one outside. */
int arena_find_cell (const Arena *self, int vertex);

/* Takes an empty @cell or the pass. Returns whether it is legal. */
gboolean arena_play (const Arena *self, Layout *layout, int cell);

/* The attacker has won once most of the target is taken or has no room for two eyes; the defender,
 * with two eyes or a refuge. Gives the cells that could yet be @eyes. */
Role arena_find_winner (const Arena *self, const Layout *layout, Bits *eyes);

/* Of the chain on @cell, where the wall's are countless. */
int arena_count_liberties (const Arena *self, const Layout *layout, int cell);

typedef guint64 Halves __attribute__ ((vector_size (sizeof (Bits))));

static inline gboolean
bits_any (Bits self)
{
  return (((Halves) self)[0] | ((Halves) self)[1]) != 0;
}

static inline int
bits_count (Bits self)
{
  return __builtin_popcountll (((Halves) self)[0]) + __builtin_popcountll (((Halves) self)[1]);
}

G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

/* There must be one. */
static inline int
bits_first (Bits self)
{
  Halves halves = (Halves) self;

  return halves[0] != 0 ? __builtin_ctzll (halves[0]) : 64 + __builtin_ctzll (halves[1]);
}

static inline Bits
bits_of (int cell)
{
  guint64 bit = G_GUINT64_CONSTANT (1) << cell % 64;

  return (Bits) (Halves){ cell < 64 ? bit : 0, cell / 64 == 1 ? bit : 0 };
}

static inline Bits
bits_above (Bits self)
{
  return __builtin_shufflevector (self, (Bits){ 0 }, 1, 2, 3, 4, 5, 6, 7, 8);
}

static inline Bits
bits_below (Bits self)
{
  return __builtin_shufflevector ((Bits){ 0 }, self, 7, 8, 9, 10, 11, 12, 13, 14);
}

static inline Bits
bits_beside (Bits self)
{
  return self << 1 | self >> 1 | bits_above (self) | bits_below (self);
}
