#include "notation.h"

#include "rules.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static char *
format_move (const QpPosition *position, QpMove move)
{
  return qp_grid_format_move (position->goban.grid, COLUMN_LETTERS, move);
}

static QpMove
parse_move (const QpPosition *position, const char *text, GError **error)
{
  return qp_grid_parse_move (position->goban.grid, COLUMN_LETTERS, text, error);
}

static char *
move_to_sgf (const QpPosition *position, QpMove move)
{
  return qp_grid_move_to_sgf (position->goban.grid, move);
}

static QpMove
move_from_sgf (const QpPosition *position, const char *value, GError **error)
{
  return qp_grid_move_from_sgf (position->goban.grid, value, error);
}

static void
write_root (const QpPosition *position, QpProps *root)
{
  QpGrid grid = position->goban.grid;
  g_autofree char *size = qp_grid_format (grid, ':');
  g_autofree char *komi = qp_text_from_number (position->komi);
  g_autofree char *handicap = qp_text_from_number (position->handicap);
  guint8 stones[MAX_POINTS];

  qp_props_set (root, "SZ", size);
  qp_props_set (root, "RU", position->ruleset == RULES_CHINESE ? "Chinese" : "Japanese");
  qp_props_set (root, "KM", komi);
  qp_props_set (root, "HA", position->handicap > 0 ? handicap : NULL);

  goban_get_stones (&position->goban, stones);
  qp_grid_write_setup (grid, root, stones, position->turn);
  if (position->handicap >= 2 && position->turn == QP_SIDE_FIRST)
    qp_props_set (root, "PL", "B");
}

Ruleset
read_ruleset (const char *value)
{
  static const char *const area_names[] = { "chin", "cn", "中",          "aga",   "goe",
                                            "ing",  "nz", "new zealand", "tromp", "area" };
  g_autofree char *name = g_ascii_strdown (value != NULL ? value : "", -1);

  for (guint i = 0; i < G_N_ELEMENTS (area_names); i++)
    if (g_str_has_prefix (g_strchug (name), area_names[i]))
      return RULES_CHINESE;
  return RULES_JAPANESE;
}

/* Some servers write hundredths (650), and some count stones, each worth two points (375, 3.75). */
static double
read_komi (const QpProps *root)
{
  const char *writer = qp_props_get (root, "AP");
  double komi;

  if (!qp_text_to_number (qp_props_get (root, "KM"), &komi))
    return 0;
  if (writer != NULL && g_str_has_prefix (writer, "Qipan:"))
    return CLAMP (komi, -MAX_KOMI, MAX_KOMI);
  if (komi >= 200 && fmod (komi, 25) == 0)
    komi /= 100;
  if (fabs (fmod (komi, 0.5)) == 0.25)
    komi *= 2;
  return CLAMP (komi, -MAX_KOMI, MAX_KOMI);
}

static QpPosition *
read_root (const QpProps *root, GError **error)
{
  QpGrid grid = { 19, 19 };
  double handicap = 0;

  if (!qp_grid_read_size (root, MIN_SIZE, MAX_SIZE, &grid, error))
    return NULL;
  if (!qp_text_to_number (qp_props_get (root, "HA"), &handicap) || handicap < 0
      || handicap > MAX_POINTS)
    handicap = 0;

  return position_new (grid, read_ruleset (qp_props_get (root, "RU")), read_komi (root),
                       (int) handicap);
}

static gboolean
read_setup (QpPosition *position, const QpProps *node, GError **error)
{
  guint8 stones[MAX_POINTS];
  QpSide turn = position->turn;
  gboolean sound;

  if (!qp_grid_has_setup (node))
    return TRUE;

  /* White answers handicap stones, unless the node says otherwise. */
  if (position->handicap >= 2 && position->goban.key == 0 && qp_props_get (node, "AB") != NULL)
    turn = QP_SIDE_SECOND;

  goban_get_stones (&position->goban, stones);
  sound = qp_grid_read_setup (position->goban.grid, node, stones, &turn, error);

  position_set_stones (position, stones);
  position->turn = turn;
  return sound;
}

static gboolean
write_setup (const QpPosition *before, const QpScene *scene, QpSide turn, QpProps *node,
             GError **error)
{
  QpGrid grid = before->goban.grid;
  g_autofree Goban *after = g_new (Goban, 1);
  guint8 stones[MAX_POINTS];

  for (QpPoint point = 0; point < qp_grid_count (grid); point++)
    stones[point] = qp_scene_get_piece (scene, point).kind;
  goban_init (after, grid, stones);

  for (QpPoint point = 0; point < qp_grid_count (grid); point++)
    if (qp_scene_get_piece (scene, point).kind != EMPTY
        && goban_chain (after, goban_vertex (after, point))->contacts == 0)
      {
        g_autofree char *name = format_move (before, qp_move_place (point));

        return qp_fail (error, QP_ERROR_INVALID, _ ("The stone on %s has no liberty"), name);
      }

  goban_get_stones (&before->goban, stones);
  qp_grid_write_changes (stones, scene, turn, node);
  return TRUE;
}

static const QpPieceInfo pieces[] = {
  { BLACK, QP_SIDE_FIRST, N_ ("Black stone") },
  { WHITE, QP_SIDE_SECOND, N_ ("White stone") },
  { 0 },
};

const QpSetup go_setup = { sizeof (QpSetup), pieces, write_setup };

static char *
format_position (const QpPosition *position)
{
  guint8 stones[MAX_POINTS];

  goban_get_stones (&position->goban, stones);
  return qp_grid_format_stones (position->goban.grid, stones);
}

const QpNotation go_notation = {
  .size = sizeof (QpNotation),
  .format_move = format_move,
  .parse_move = parse_move,
  .move_to_sgf = move_to_sgf,
  .move_from_sgf = move_from_sgf,
  .write_root = write_root,
  .read_root = read_root,
  .read_setup = read_setup,
  .format_position = format_position,
};
