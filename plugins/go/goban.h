/* Stones, their chains and captures, kept up to date move by move. Plain data: copy it freely. */
#pragma once

#include <qipan.h>

enum
{
  MIN_SIZE = 2,
  MAX_SIZE = 25,
  MAX_POINTS = MAX_SIZE * MAX_SIZE
};
enum
{
  EMPTY = QP_STONE_EMPTY,
  BLACK = QP_STONE_BLACK,
  WHITE = QP_STONE_WHITE,
  WALL
};

/* A vertex is a place in the board padded with wall. Vertex 0 is wall, and stands for a pass. */
enum
{
  STRIDE = MAX_SIZE + 2,
  N_VERTICES = STRIDE * STRIDE,
  PASS = 0
};

/* A liberty is counted once for each stone that it touches. With the sum of those vertices and of
 * their squares, that is enough to tell a single liberty and to name it. */
typedef struct
{
  guint16 size;
  guint16 contacts;
  guint32 sum;
  guint32 sum_of_squares;
} Chain;

typedef struct
{
  QpGrid grid;
  guint64 key;
  int ko; /* where the next player may not play, or PASS */
  int n_empty;
  guint8 colors[N_VERTICES];
  guint16 heads[N_VERTICES]; /* of a stone: the vertex that holds its chain */
  guint16 nexts[N_VERTICES]; /* of a stone: the next in its chain, in a ring */
  guint16 empties[MAX_POINTS];
  guint16 slots[N_VERTICES]; /* of an empty vertex: its place among the empties */
  Chain chains[N_VERTICES];
} Goban;

/* The four neighbours, then the four diagonals. */
static const int around[8] = { -STRIDE,     1,          STRIDE,     -1,
                               -STRIDE + 1, STRIDE + 1, STRIDE - 1, -STRIDE - 1 };

static inline int
other_color (int color)
{
  return BLACK + WHITE - color;
}
static inline int
color_of_side (QpSide side)
{
  return BLACK + side;
}
static inline gboolean
is_stone (int color)
{
  return color == BLACK || color == WHITE;
}
static inline int
column_of (int vertex)
{
  return vertex % STRIDE - 1;
}
static inline int
row_of (int vertex)
{
  return vertex / STRIDE - 1;
}

static inline int
goban_vertex (const Goban *self, QpPoint point)
{
  return (point / self->grid.columns + 1) * STRIDE + point % self->grid.columns + 1;
}
static inline QpPoint
goban_point (const Goban *self, int vertex)
{
  return row_of (vertex) * self->grid.columns + column_of (vertex);
}
static inline QpMove
goban_move (const Goban *self, int vertex)
{
  return vertex == PASS ? QP_MOVE_PASS : qp_move_place (goban_point (self, vertex));
}
static inline int
goban_move_vertex (const Goban *self, QpMove move)
{
  return move == QP_MOVE_PASS ? PASS : goban_vertex (self, qp_move_to (move));
}
static inline const Chain *
goban_chain (const Goban *self, int stone)
{
  return &self->chains[self->heads[stone]];
}

static inline gboolean
goban_is_atari (const Goban *self, int stone)
{
  const Chain *chain = goban_chain (self, stone);

  return chain->contacts > 0 && chain->contacts <= 4
         && chain->contacts * chain->sum_of_squares == chain->sum * chain->sum;
}

/* For reading a part of the board: an anchored chain has liberties that nothing takes away. */
#define ANCHOR_CONTACTS 1024

static inline gboolean
goban_is_anchored (const Goban *self, int stone)
{
  return goban_chain (self, stone)->contacts >= ANCHOR_CONTACTS;
}

static inline void
goban_anchor (Goban *self, int stone)
{
  self->chains[self->heads[stone]].contacts |= ANCHOR_CONTACTS;
}

/* The one liberty of a chain in atari. */
static inline int
goban_last_liberty (const Goban *self, int stone)
{
  return (int) (goban_chain (self, stone)->sum / goban_chain (self, stone)->contacts);
}

/* @stones has a value for each point, or is NULL for an empty board. Nothing is captured. */
void goban_init (Goban *self, QpGrid grid, const guint8 *stones);
void goban_get_stones (const Goban *self, guint8 *stones);

/* A stone that has no liberty, as only a set-up can leave one; or PASS. */
int goban_find_without_liberty (const Goban *self);

/* Of an empty @vertex. */
gboolean goban_is_suicide (const Goban *self, int vertex, int color);
guint64 goban_get_key_after (const Goban *self, int vertex, int color);

/* Plays on an empty @vertex, or passes. Returns how many enemy stones it took. */
int goban_play (Goban *self, int vertex, int color);

/* Takes a chain off the board, and returns its size. */
int goban_remove_chain (Goban *self, int stone);

/* Knows simple ko, but not superko. */
static inline gboolean
goban_is_legal (const Goban *self, int vertex, int color)
{
  return self->colors[vertex] == EMPTY && vertex != self->ko
         && !goban_is_suicide (self, vertex, color);
}
