#include "formats.h"

#include "dialects.h"
#include "words.h"

#include <glib/gi18n-lib.h>

static const QpFormat *const list[] = { &gib_format, &ngf_format, &ugf_format, NULL };

const QpFormats go_formats = {
  .size = sizeof (QpFormats),
  .list = list,
  .complete_sgf = complete_sgf,
  .check_root = check_root,
  .read_result = read_result,
};

gboolean
set_size (QpProps *root, int size, GError **error)
{
  QpGrid grid;

  qp_props_set_number (root, "SZ", size);
  return qp_grid_read_size (root, MIN_SIZE, MAX_SIZE, &grid, error);
}

void
set_handicap (QpReader *reader, QpProps *root, int size, int handicap)
{
  QpGrid grid = { size, size };
  guint8 stones[MAX_POINTS] = { 0 };

  if (handicap < 2)
    return;
  if (handicap > get_max_handicap (grid))
    {
      qp_reader_warn (reader, NULL,
                      _ ("a handicap of %d has no fixed place on this board, and was left out"),
                      handicap);
      return;
    }

  get_handicap_stones (grid, handicap, stones);
  qp_props_set_number (root, "HA", handicap);
  qp_grid_write_points (grid, root, "AB", stones, BLACK);
}

void
set_result (QpProps *root, QpSide winner, const char *how, double margin)
{
  g_autofree char *text = format_win (winner, how, margin);

  qp_props_set (root, "RE", text);
}

gboolean
set_result_words (QpProps *root, const char *words)
{
  g_autofree char *text = read_result_words (words);

  qp_props_set_text (root, "RE", text);
  return text != NULL;
}

QpNode *
add_move (QpReader *reader, QpNode *parent, QpSide side, int size, int column, int row)
{
  QpSgfPoint point = { "" };

  if (qp_grid_contains ((QpGrid){ size, size }, column, row))
    point = qp_sgf_point (column, row);
  return qp_reader_add_node (reader, parent, side == QP_SIDE_FIRST ? "B" : "W", point.text);
}
