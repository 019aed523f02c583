/* Sets of points, as a word of bits for each row. */
#pragma once

#include "field.h"

typedef struct
{
  guint32 used; /* a bit for each row that has any */
  guint32 rows[MAX_SIZE];
} Cells;

/* Of a point on the board. */
static inline int
row_of (int cell)
{
  return (int) (((guint) cell / STRIDE - PADDING) % 32);
}

static inline guint32
bit_of (int cell)
{
  return 1U << (guint) cell % STRIDE;
}

static inline gboolean
cells_have (const Cells *self, int cell)
{
  return (self->rows[row_of (cell)] & bit_of (cell)) != 0;
}

static inline void
cells_add (Cells *self, int cell)
{
  self->rows[row_of (cell)] |= bit_of (cell);
  self->used |= 1U << row_of (cell);
}

static inline void
cells_set_row (Cells *self, int row, guint32 bits)
{
  self->rows[row] = bits;
  self->used = (self->used & ~(1U << row)) | (guint32) (bits != 0) << row;
}

static inline void
cells_remove (Cells *self, int cell)
{
  cells_set_row (self, row_of (cell), self->rows[row_of (cell)] & ~bit_of (cell));
}

static inline void
cells_join (Cells *self, const Cells *other)
{
  self->used |= other->used;
  for (guint32 used = other->used; used != 0; used &= used - 1)
    self->rows[__builtin_ctz (used)] |= other->rows[__builtin_ctz (used)];
}

/* Keeps those that are in @other; or if not @shared, those that are not. */
static inline void
cells_keep (Cells *self, const Cells *other, gboolean shared)
{
  for (guint32 used = self->used; used != 0; used &= used - 1)
    {
      int row = __builtin_ctz (used);

      cells_set_row (self, row, self->rows[row] & (shared ? other->rows[row] : ~other->rows[row]));
    }
}

/* Or 0 if there is none. */
static inline int
cells_get_first (const Cells *self)
{
  int row = self->used != 0 ? __builtin_ctz (self->used) : -1;

  return row < 0 ? 0 : (row + PADDING) * STRIDE + __builtin_ctz (self->rows[row]);
}

static inline gboolean
cells_are_several (const Cells *self)
{
  guint32 first = self->used != 0 ? self->rows[__builtin_ctz (self->used)] : 0;

  return ((self->used & (self->used - 1)) | (first & (first - 1))) != 0;
}

/* Returns how many. */
static inline int
cells_list (const Cells *self, guint16 *list)
{
  int count = 0;

  for (guint32 used = self->used; used != 0; used &= used - 1)
    for (guint32 bits = self->rows[__builtin_ctz (used)]; bits != 0; bits &= bits - 1)
      list[count++] = (guint16) ((__builtin_ctz (used) + PADDING) * STRIDE + __builtin_ctz (bits));
  return count;
}
