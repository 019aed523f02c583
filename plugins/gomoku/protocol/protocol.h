/* The Gomocup protocol, as an engine and as its manager. Points are x,y from the top left. */
#pragma once

#include "field.h"

extern const QpProtocol gomoku_protocol;

void protocol_serve (QpLines *lines, const QpLimits *limits);

/* Rapfi's way to write a pass. */
#define PASS_POINT "-1,-1"

/* Reads up to three numbers from -1 with commas between, which must be all of @text. Returns how
 * many. */
static inline int
read_numbers (const char *text, int numbers[3])
{
  g_auto (GStrv) parts = g_strsplit (text, ",", 4);
  int count = 0;

  for (gint64 number; parts[count] != NULL; numbers[count++] = (int) number)
    if (count == 3
        || !g_ascii_string_to_signed (g_strstrip (parts[count]), 10, -1, G_MAXINT, &number, NULL))
      return 0;
  return count;
}

/* The cell at @numbers, or 0 off the board. */
static inline int
find_cell (const Field *field, const int *numbers)
{
  return qp_grid_contains (field->grid, numbers[0], numbers[1]) ? make_cell (numbers[0], numbers[1])
                                                                : 0;
}

static inline gboolean
is_pass (const int *numbers)
{
  return numbers[0] == -1 && numbers[1] == -1;
}

/* "x,y", or else QP_MOVE_NONE. */
static inline QpMove
read_move (const Field *field, const char *text)
{
  int numbers[3];

  if (read_numbers (text, numbers) != 2)
    return QP_MOVE_NONE;
  if (find_cell (field, numbers) != 0)
    return qp_move_place (field_point (field, find_cell (field, numbers)));
  return is_pass (numbers) ? QP_MOVE_PASS : QP_MOVE_NONE;
}
