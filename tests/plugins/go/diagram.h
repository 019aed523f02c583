/* Diagrams are rows from the top, joined by "/": X is black and O white. Lower case is the same,
 * and marks what a test expects to be dead. */
#pragma once

#include "qp-test.h"

/* Black is to move, unless @extra says PL[W]. */
static inline QpRecord *
set_up (const char *diagram, const char *extra)
{
  g_auto (GStrv) rows = g_strsplit (diagram, "/", -1);
  g_autoptr (GString) sgf = g_string_new (NULL);

  g_string_printf (sgf, "(;SZ[%d:%u]%s", (int) strlen (rows[0]), g_strv_length (rows), extra);
  for (int row = 0; rows[row] != NULL; row++)
    for (int column = 0; rows[row][column] != '\0'; column++)
      if (rows[row][column] != '.')
        g_string_append_printf (sgf, "A%c[%c%c]",
                                g_ascii_toupper (rows[row][column]) == 'X' ? 'B' : 'W',
                                'a' + column, 'a' + row);
  return qp_test_import (g_string_append_c (sgf, ')')->str);
}

static inline char *
get_option (const QpRecord *record, const char *id)
{
  g_autoptr (QpOptions) options =
    qp_game_get_options (qp_test_game ("go"), qp_record_get_position (record));

  return g_strdup (qp_options_get (options, id));
}
