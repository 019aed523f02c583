/* Sizes and points of a grid as text: in players' coordinates, in SGF, and as a diagram. */
#pragma once

#include "qp-props.h"
#include "qp-scene.h"

G_BEGIN_DECLS

static inline int
qp_grid_count (QpGrid grid)
{
  return grid.columns * grid.rows;
}

static inline gboolean
qp_grid_contains (QpGrid grid, int column, int row)
{
  return column >= 0 && column < grid.columns && row >= 0 && row < grid.rows;
}

/* "19", or "9x13" with any of x, × and : between the numbers. @text may be NULL. */
QP_API gboolean qp_grid_parse (const char *text, QpGrid *grid);
QP_API char *qp_grid_format (QpGrid grid, char separator);

/* Reads SZ[], which must lie from @min to @max. Where there is none, @grid stays as it is. */
QP_API gboolean qp_grid_read_size (const QpProps *root, int min, int max, QpGrid *grid,
                                   GError **error);

/* A column from @letters, in either case, and a row counted from 1 at the bottom: "h8".
 * The word "pass" stands for QP_MOVE_PASS. */
QP_API QpMove qp_grid_parse_move (QpGrid grid, const char *letters, const char *text,
                                  GError **error);
QP_API char *qp_grid_format_move (QpGrid grid, const char *letters, QpMove move);

/* SGF's two letters. An empty value is a pass, and so is "tt" up to 19×19. */
QP_API QpMove qp_grid_move_from_sgf (QpGrid grid, const char *value, GError **error);
QP_API char *qp_grid_move_to_sgf (QpGrid grid, QpMove move);

/* Sets cells[point] to @mark for each point in property @id, rectangles ("aa:cc") included. */
QP_API gboolean qp_grid_read_points (QpGrid grid, const QpProps *props, const char *id,
                                     guint8 *cells, guint8 mark, GError **error);
QP_API void qp_grid_write_points (QpGrid grid, QpProps *props, const char *id, const guint8 *cells,
                                  guint8 mark);

/* What a cell holds in a game of black and white stones. Black is the first side. */
enum
{
  QP_STONE_EMPTY,
  QP_STONE_BLACK,
  QP_STONE_WHITE
};

/* Whether @node has AB, AW, AE or PL; applying them; and describing a position with them.
 * A value that is no point is passed over, and then the reading fails with QP_ERROR_PARTIAL. */
QP_API gboolean qp_grid_has_setup (const QpProps *node);
QP_API gboolean qp_grid_read_setup (QpGrid grid, const QpProps *node, guint8 *stones, QpSide *turn,
                                    GError **error);

QP_API void qp_grid_write_setup (QpGrid grid, QpProps *node, const guint8 *stones, QpSide turn);

/* Most of a QpSetup's `write`, given the stones that stood @before. */
QP_API void qp_grid_write_changes (const guint8 *before, const QpScene *scene, QpSide turn,
                                   QpProps *node);

/* SGF's two letters for a column and a row from the top left, each from 0 to 51. */
typedef struct
{
  char text[3];
} QpSgfPoint;

QP_API QpSgfPoint qp_sgf_point (int column, int row);

/* Rows from the top, joined by "/": X for black, O for white, "." for empty. */
QP_API char *qp_grid_format_stones (QpGrid grid, const guint8 *stones);

G_END_DECLS
