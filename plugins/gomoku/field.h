/* Stones in a field padded with wall, and the rows that they make. */
#pragma once

#include <qipan.h>

enum
{
  MIN_SIZE = 5,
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

/* From any point, PADDING steps in any direction stay within the cells. Cell 0 is wall. */
enum
{
  PADDING = 6,
  STRIDE = 32,
  N_CELLS = STRIDE * (MAX_SIZE + 2 * PADDING + 1)
};

typedef enum
{
  RULE_FREESTYLE,
  RULE_STANDARD,
  RULE_RENJU
} Rule;

typedef struct
{
  QpGrid grid;
  Rule rule;
  int n_empty;
  guint8 colors[N_CELLS];
} Field;

static const int directions[4] = { 1, STRIDE, STRIDE + 1, STRIDE - 1 };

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
static inline int
make_cell (int column, int row)
{
  return (row + PADDING) * STRIDE + column + PADDING;
}
static inline int
field_cell (const Field *self, QpPoint point)
{
  return make_cell (point % self->grid.columns, point / self->grid.columns);
}
static inline QpPoint
field_point (const Field *self, int cell)
{
  return (cell / STRIDE - PADDING) * self->grid.columns + cell % STRIDE - PADDING;
}

static inline int
field_get_centre (const Field *self)
{
  return make_cell (self->grid.columns / 2, self->grid.rows / 2);
}
static inline int
field_count_stones (const Field *self)
{
  return qp_grid_count (self->grid) - self->n_empty;
}

typedef struct
{
  int across;
  int down;
} Offset;

static inline Offset
get_offset (int from, int to)
{
  return (Offset){ to % STRIDE - from % STRIDE, to / STRIDE - from / STRIDE };
}

/* By one of the square's eight symmetries, of which 0 changes nothing. */
static inline Offset
turn_offset (Offset offset, int symmetry)
{
  int across = symmetry & 1 ? -offset.across : offset.across,
      down = symmetry & 2 ? -offset.down : offset.down;

  return symmetry & 4 ? (Offset){ down, across } : (Offset){ across, down };
}

/* The colour at any @offset from @cell. */
int field_get_beside (const Field *self, int cell, Offset offset);

/* Whether an unbroken row of @length wins for @color. */
static inline gboolean
is_winning_length (Rule rule, int color, int length)
{
  return length == 5
         || (length > 5 && (rule == RULE_FREESTYLE || (rule == RULE_RENJU && color == WHITE)));
}

/* @stones has a value for each point, or is NULL for an empty board. */
void field_init (Field *self, QpGrid grid, Rule rule, const guint8 *stones);
void field_get_stones (const Field *self, guint8 *stones);

/* How many stones of @color follow @cell without a break, in steps of @step. */
int field_count_run (const Field *self, int cell, int step, int color);

/* The length of the row through @cell if a stone of @color stood there. */
int field_measure_row (const Field *self, int cell, int step, int color);

/* The direction in which a stone of @color on @cell has a winning row, or 0. */
int field_find_five (const Field *self, int cell, int color);
