/* Piskvork's psq: "Piskvorky WxH, …", then "x,y,ms" for each move, counted from 1. */
#include "formats.h"

#include <glib/gi18n-lib.h>

#define SIGNATURE "Piskvorky"

static QpFit
sniff (const char *text, gsize size)
{
  const char *line = qp_find_line (text, SIGNATURE " ");

  return line != NULL && g_ascii_isdigit (line[strlen (SIGNATURE " ")]) ? QP_FIT_CERTAIN
                                                                        : QP_FIT_NONE;
}

/* Engines' names follow the moves, in an order that does not tell their colours. The last line may
 * name a Gomocup league, which is the only sign of the rule. */
static void
read_trailer (QpReader *reader, char *line, QpProps *root)
{
  g_autoptr (GString) notes = g_string_new (NULL);
  int n[3];

  for (; line != NULL; line = qp_reader_next_line (reader))
    {
      const char *comma = strchr (line, ',');
      int count = qp_parse_numbers (line, n, 3);

      if (comma != NULL && g_ascii_isdigit (line[0]) && g_ascii_isalpha (comma[1]))
        {
          qp_props_set_text (root, "EV", comma + 1);
          if (qp_find_word (comma, G_MAXSIZE, "renju") != NULL)
            qp_props_set (root, "RU", rule_choices[RULE_RENJU].id);
          if (qp_find_word (comma, G_MAXSIZE, "standard") != NULL)
            qp_props_set (root, "RU", rule_choices[RULE_STANDARD].id);
        }
      else if (count >= 2 || (comma != NULL && g_ascii_isdigit (line[0])))
        qp_reader_warn (reader, NULL,
                        _ ("skipped a move that follows damage, or is off the board"));
      else if (count < 0)
        g_string_append_c (g_string_append (notes, line), '\n');
    }
  qp_props_set_text (root, "GC", notes->str);
}

static gboolean
read_psq (QpReader *reader, const char *text, gsize size, GError **error)
{
  QpNode *root, *node;
  QpGrid grid;
  char *line;
  int n[3];

  do
    line = qp_reader_next_line (reader);
  while (line != NULL && sniff (line, strlen (line)) == QP_FIT_NONE);
  if (line == NULL)
    return qp_fail (error, QP_ERROR_INVALID,
                    _ ("It lacks the line “Piskvorky …” that starts a psq file"));

  line[strcspn (line, ",")] = '\0';
  if (!qp_grid_parse (line + strlen (SIGNATURE), &grid))
    return qp_fail (error, QP_ERROR_INVALID, _ ("“%s” does not give the board’s size"), line);
  if ((root = node = add_game (reader, grid, RULE_FREESTYLE, error)) == NULL)
    return FALSE;

  for (int count = 2; (line = qp_reader_next_line (reader)) != NULL;
       node = add_move (reader, node, n[0] - 1, n[1] - 1))
    {
      int before = count;

      count = qp_parse_numbers (line, n, 3);
      if (count > 0 && count < before && n[0] > 0 && qp_reader_is_in_last_line (reader))
        {
          qp_reader_warn (reader, NULL, _ ("the file is cut off here"));
          return TRUE;
        }
      if (count < 2 || !qp_grid_contains (grid, n[0] - 1, n[1] - 1))
        break;
    }
  read_trailer (reader, line, qp_node_get_props (root));
  return TRUE;
}

static gboolean
write_psq (GString *out, const QpNode *root, const QpPosition *position, GError **error)
{
  static const char *const leagues[] = { [RULE_STANDARD] = "Standard", [RULE_RENJU] = "Renju" };
  QpGrid grid;
  g_autoptr (GArray) points = list_points (root, &grid);

  g_string_append_printf (out, SIGNATURE " %dx%d, 0:0, 0\r\n", grid.columns, grid.rows);
  for (guint i = 0; i < points->len; i++)
    g_string_append_printf (out, "%d,%d,0\r\n",
                            g_array_index (points, QpPoint, i) % grid.columns + 1,
                            g_array_index (points, QpPoint, i) / grid.columns + 1);
  g_string_append (out, "-1\r\n");
  if (leagues[position->field.rule] != NULL)
    g_string_append_printf (out, "0,%s\r\n", leagues[position->field.rule]);
  return TRUE;
}

const QpFormat psq_format = { sizeof (QpFormat), "psq",    "Piskvork psq", "psq", 0, sniff,
                              read_psq,          write_psq };
