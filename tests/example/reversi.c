/* Reversi: a whole game plugin in one file. docs/plugins.md walks through it. */
#include <qipan.h>

#define LETTERS "abcdefgh"

enum
{
  MIN_SIZE = 4,
  MAX_SIZE = 8
};

struct QpPosition
{
  QpGrid grid;
  QpSide turn;
  guint8 stones[MAX_SIZE * MAX_SIZE];
};

/* Identity and options */

static const QpIdentity identity = {
  .size = sizeof (QpIdentity),
  .id = "reversi",
  .name = "Reversi",
  .summary = "Turn the most discs to your colour",
  .sgf_game = 2,
  .sides = { { "black", "Black", "B", 0x1c1c1e }, { "white", "White", "W", 0xf6f4ee } },
  .sample = "d6 c4 d3",
};

static const QpOption game_options[] = {
  { "size", "Board", QP_OPTION_INTEGER, "8", MIN_SIZE, MAX_SIZE },
  { NULL },
};

static const QpOptionLists options = { sizeof (QpOptionLists), game_options };

/* Rules */

static QpPosition *
start (int size, GError **error)
{
  QpPosition *self;
  int centre = (size / 2 - 1) * (size + 1);

  if (size % 2 != 0)
    {
      qp_set_error (error, QP_ERROR_INVALID, "The board needs an even size");
      return NULL;
    }

  self = g_new0 (QpPosition, 1);
  self->grid = (QpGrid){ size, size };
  self->stones[centre] = self->stones[centre + size + 1] = QP_STONE_WHITE;
  self->stones[centre + 1] = self->stones[centre + size] = QP_STONE_BLACK;
  return self;
}

static QpPosition *
create (const QpOptions *values, GError **error)
{
  return start ((int) qp_options_get_number (values, "size"), error);
}

static QpPosition *
copy (const QpPosition *self)
{
  return g_memdup2 (self, sizeof *self);
}

static void
destroy (QpPosition *self)
{
  g_free (self);
}

static QpSide
get_turn (const QpPosition *self)
{
  return self->turn;
}

/* How many discs @side would turn by playing on @point. With @result, turns them there. */
static int
turn_discs (const QpPosition *self, QpSide side, QpPoint point, QpPosition *result)
{
  int size = self->grid.columns;
  guint8 own = (guint8) (QP_STONE_BLACK + side);
  int total = 0;

  for (int way = 0; way < 9 && self->stones[point] == QP_STONE_EMPTY; way++)
    {
      int dx = way % 3 - 1, dy = way / 3 - 1, step = dy * size + dx;
      int run = 1;

      while (qp_grid_contains (self->grid, point % size + run * dx, point / size + run * dy)
             && self->stones[point + run * step] == QP_STONE_BLACK + qp_side_other (side))
        run++;
      if (!qp_grid_contains (self->grid, point % size + run * dx, point / size + run * dy)
          || self->stones[point + run * step] != own)
        continue;

      total += run - 1;
      for (int i = 0; i < run && result != NULL; i++)
        result->stones[point + i * step] = own;
    }
  return total;
}

static int
list_placements (const QpPosition *self, QpSide side, QpMove *moves)
{
  int count = 0;

  for (QpPoint point = 0; point < qp_grid_count (self->grid); point++)
    if (turn_discs (self, side, point, NULL) > 0)
      moves[count++] = qp_move_place (point);
  return count;
}

static int
list_moves (const QpPosition *self, QpMove *moves)
{
  int count = list_placements (self, self->turn, moves);

  if (count == 0 && list_placements (self, qp_side_other (self->turn), moves) > 0)
    moves[count++] = QP_MOVE_PASS;
  return count;
}

static gboolean
play (QpPosition *self, QpMove move, GError **error)
{
  QpMove moves[MAX_SIZE * MAX_SIZE];
  QpPosition before = *self;

  if (list_moves (self, moves) == 0)
    return qp_fail_game_over (error);
  if (move == QP_MOVE_PASS && moves[0] != QP_MOVE_PASS)
    return qp_fail (error, QP_ERROR_ILLEGAL, "You may pass only if you cannot move");
  if (move != QP_MOVE_PASS && turn_discs (&before, self->turn, qp_move_to (move), NULL) == 0)
    return qp_fail (error, QP_ERROR_ILLEGAL, "A move must turn at least one disc");

  if (move != QP_MOVE_PASS)
    turn_discs (&before, self->turn, qp_move_to (move), self);
  self->turn = qp_side_other (self->turn);
  return TRUE;
}

static QpOutcome
get_outcome (const QpPosition *self)
{
  QpMove moves[MAX_SIZE * MAX_SIZE];
  int lead = 0;

  if (list_moves (self, moves) > 0)
    return (QpOutcome){ QP_PHASE_PLAYING, QP_SIDE_NONE, NULL };

  for (QpPoint point = 0; point < qp_grid_count (self->grid); point++)
    lead += (self->stones[point] == QP_STONE_BLACK) - (self->stones[point] == QP_STONE_WHITE);
  if (lead == 0)
    return (QpOutcome){ QP_PHASE_OVER, QP_SIDE_NONE, "equal discs" };
  return (QpOutcome){ QP_PHASE_OVER, lead > 0 ? QP_SIDE_FIRST : QP_SIDE_SECOND, "more discs" };
}

static const QpRules rules = {
  .size = sizeof (QpRules),
  .create = create,
  .copy = copy,
  .free = destroy,
  .get_turn = get_turn,
  .list_moves = list_moves,
  .play = play,
  .get_outcome = get_outcome,
};

/* Notation */

static char *
format_move (const QpPosition *self, QpMove move)
{
  return qp_grid_format_move (self->grid, LETTERS, move);
}

static QpMove
parse_move (const QpPosition *self, const char *text, GError **error)
{
  return qp_grid_parse_move (self->grid, LETTERS, text, error);
}

static char *
move_to_sgf (const QpPosition *self, QpMove move)
{
  return qp_grid_move_to_sgf (self->grid, move);
}

static QpMove
move_from_sgf (const QpPosition *self, const char *value, GError **error)
{
  return qp_grid_move_from_sgf (self->grid, value, error);
}

static void
write_root (const QpPosition *self, QpProps *root)
{
  g_autofree char *size = qp_grid_format (self->grid, ':');

  qp_props_set (root, "SZ", size);
}

static QpPosition *
read_root (const QpProps *root, GError **error)
{
  QpGrid grid = { MAX_SIZE, MAX_SIZE };

  return qp_grid_read_size (root, MIN_SIZE, MAX_SIZE, &grid, error) ? start (grid.columns, error)
                                                                    : NULL;
}

static char *
format_position (const QpPosition *self)
{
  return qp_grid_format_stones (self->grid, self->stones);
}

static const QpNotation notation = {
  .size = sizeof (QpNotation),
  .format_move = format_move,
  .parse_move = parse_move,
  .move_to_sgf = move_to_sgf,
  .move_from_sgf = move_from_sgf,
  .write_root = write_root,
  .read_root = read_root,
  .format_position = format_position,
};

/* Board */

static QpGrid
get_grid (const QpPosition *self)
{
  return self->grid;
}

/* The discs lie in squares, so the lines run between the points. */
static void
draw_board (cairo_t *cr, const QpCanvas *canvas)
{
  int size = canvas->grid.columns;

  qp_canvas_use_ink (canvas, cr);
  for (int i = 0; i <= size; i++)
    {
      qp_canvas_add_line (canvas, cr, i - 0.5, -0.5, i - 0.5, size - 0.5);
      qp_canvas_add_line (canvas, cr, -0.5, i - 0.5, size - 0.5, i - 0.5);
    }
  cairo_stroke (cr);
  qp_canvas_draw_coordinates (canvas, cr, LETTERS);
}

static void
fill_scene (const QpPosition *self, QpScene *scene)
{
  qp_scene_put_stones (scene, self->stones);
}

static const QpBoard board = {
  .size = sizeof (QpBoard),
  .input = QP_INPUT_PLACE,
  .margin = 1,
  .radius = 0.42,
  .n_variants = QP_STONE_VARIANTS,
  .get_grid = get_grid,
  .draw_board = draw_board,
  .draw_piece = qp_draw_stone,
  .fill_scene = fill_scene,
};

/* Computer player */

struct QpEngine
{
  const QpPosition *root;
  QpMeter meter;
};

static QpEngine *
create_engine (void)
{
  return g_new0 (QpEngine, 1);
}

static void
destroy_engine (QpEngine *self)
{
  g_free (self);
}

/* Having moves is good, and so are corners, which can never be turned. */
static int
evaluate (const QpPosition *self, QpSide side)
{
  QpMove moves[MAX_SIZE * MAX_SIZE];
  int size = self->grid.columns, score = 10 * list_placements (self, side, moves);
  const QpPoint corners[] = { 0, size - 1, size * (size - 1), size * size - 1 };

  for (guint i = 0; i < G_N_ELEMENTS (corners); i++)
    score += self->stones[corners[i]] == QP_STONE_BLACK + side ? 100 : 0;
  return score;
}

/* The score of @move for its player, who is @ply moves from the root. */
static int
search_move (QpEngine *self, QpPosition position, QpMove move, int ply, int depth, int alpha,
             int beta, QpLine *reply)
{
  QpMove moves[MAX_SIZE * MAX_SIZE];
  QpSide side = position.turn, winner;
  int count, score = QP_SCORE_INFINITE;

  play (&position, move, NULL);
  if (qp_meter_tick (&self->meter))
    return 0;
  if ((count = list_moves (&position, moves)) == 0)
    {
      winner = get_outcome (&position).winner;
      return winner == QP_SIDE_NONE ? 0 : (winner == side ? 1 : -1) * (QP_SCORE_WIN - ply - 1);
    }
  if (depth == 1)
    return evaluate (&position, side) - evaluate (&position, position.turn);

  for (int i = 0; i < count && score > alpha; i++)
    {
      QpLine rest = { 0 };
      int left = -search_move (self, position, moves[i], ply + 1, depth - 1, -MIN (beta, score),
                               -alpha, &rest);

      if (left < score)
        {
          score = left;
          qp_line_join (reply, moves[i], &rest);
        }
    }
  return score;
}

static int
score_move (gpointer engine, QpMove move, int depth, int alpha, int beta, QpLine *reply)
{
  return search_move (engine, *((QpEngine *) engine)->root, move, 0, depth, alpha, beta, reply);
}

/* A lower level looks less far, and misjudges more. */
static void
think (QpEngine *self, const QpPosition *position, QpSearch *search)
{
  QpMove moves[MAX_SIZE * MAX_SIZE];
  int level = qp_search_get_limits (search)->level;

  *self = (QpEngine){ position, { search } };
  qp_search_set_default_time (search, 1000);
  qp_deepen (&(QpDeepening){
    .size = sizeof (QpDeepening),
    .score_move = score_move,
    .engine = self,
    .meter = &self->meter,
    .moves = moves,
    .n_moves = list_moves (position, moves),
    .max_depth = level == QP_MAX_LEVEL ? MAX_SIZE * MAX_SIZE : (level + 1) / 2,
    .noise = 15 * (QP_MAX_LEVEL - level),
    .winrate_scale = 150,
  });
}

static const QpAi ai = { sizeof (QpAi), create_engine, destroy_engine, think, 100000 };

const QpGame *
qp_plugin_get_game (void)
{
  static const QpGame game = { QP_ABI_VERSION, sizeof (QpGame), &identity, &options,
                               &rules,         &notation,       &board,    &ai };

  return &game;
}
