/* The Gomocup protocol, as an engine and as its manager. Points are x,y from the top left. */
#pragma once

#include "field.h"

extern const QpProtocol gomoku_protocol;

void protocol_serve (QpLines *lines, const QpLimits *limits);

/* The bits of "INFO rule". */
enum
{
  EXACTLY_FIVE = 1,
  YIXIN_RENJU = 2, /* in Gomocup a continuous game, which its tournaments do not use */
  RENJU = 4,
  CARO = 8,
};

/* Reads up to three numbers with commas between, which must be all of @text. Returns how many. */
static inline int
read_numbers (const char *text, int numbers[3])
{
  g_auto (GStrv) parts = g_strsplit (text, ",", 4);
  int count = 0;

  for (gint64 number; parts[count] != NULL; numbers[count++] = (int) number)
    if (count == 3
        || !g_ascii_string_to_signed (g_strstrip (parts[count]), 10, 0, G_MAXINT, &number, NULL))
      return 0;
  return count;
}

/* The cell at @numbers, or 0 off the board. */
static inline int
find_cell (const Field *field, const int *numbers)
{
  return numbers[0] < field->grid.columns && numbers[1] < field->grid.rows
           ? make_cell (numbers[0], numbers[1])
           : 0;
}
