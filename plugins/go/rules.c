#include "rules.h"

#include <glib/gi18n-lib.h>

/* Far beyond any game. It keeps the replay of an absurdly long record linear. */
#define SUPERKO_MEMORY 4096

struct History
{
  gatomicrefcount references;
  guint64 key;
  History *earlier;
};

const QpChoice ruleset_choices[] = {
  [RULES_CHINESE] = { "chinese", N_ ("Chinese (area)") },
  [RULES_JAPANESE] = { "japanese", N_ ("Japanese (territory)") },
  { NULL },
};

static void
remember (QpPosition *self)
{
  History *history = g_new (History, 1);

  g_atomic_ref_count_init (&history->references);
  history->key = self->goban.key;
  history->earlier = self->history;
  self->history = history;
}

QpPosition *
position_new (QpGrid grid, Ruleset ruleset, double komi, int handicap)
{
  QpPosition *self = g_new0 (QpPosition, 1);

  goban_init (&self->goban, grid, NULL);
  self->ruleset = ruleset;
  self->komi = komi;
  self->handicap = handicap;
  remember (self);
  return self;
}

void
position_set_stones (QpPosition *self, const guint8 *stones)
{
  goban_init (&self->goban, self->goban.grid, stones);
  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    self->used[vertex] |= is_stone (self->goban.colors[vertex]);
  self->passes = 0;
  memset (self->recent, PASS, sizeof self->recent);
  remember (self);
}

void
position_get_state (const QpPosition *self, State *state)
{
  state->goban = self->goban;
  state->color = color_of_side (self->turn);
  memcpy (state->recent, self->recent, sizeof state->recent);
}

static QpPosition *
copy (const QpPosition *self)
{
  g_atomic_ref_count_inc (&self->history->references);
  return g_memdup2 (self, sizeof *self);
}

static void
destroy (QpPosition *self)
{
  for (History *history = self->history;
       history != NULL && g_atomic_ref_count_dec (&history->references);)
    {
      History *earlier = history->earlier;

      g_free (history);
      history = earlier;
    }
  g_free (self);
}

int
get_star_inset (int lines)
{
  return lines >= 13 ? 3 : 2;
}

int
get_max_handicap (QpGrid grid)
{
  int lines = MIN (grid.columns, grid.rows);

  if (lines < 7)
    return 1;
  return lines > 7 && grid.columns % 2 == 1 && grid.rows % 2 == 1 ? 9 : 4;
}

void
get_handicap_stones (QpGrid grid, int handicap, guint8 *stones)
{
  static const int order[8][2] = { { 0, 2 }, { 2, 0 }, { 0, 0 }, { 2, 2 },
                                   { 0, 1 }, { 2, 1 }, { 1, 2 }, { 1, 0 } };
  int columns[] = { get_star_inset (grid.columns), grid.columns / 2,
                    grid.columns - 1 - get_star_inset (grid.columns) };
  int rows[] = { get_star_inset (grid.rows), grid.rows / 2,
                 grid.rows - 1 - get_star_inset (grid.rows) };
  gboolean centre = handicap >= 5 && handicap % 2 == 1;

  for (int i = 0; i < handicap - centre; i++)
    stones[rows[order[i][1]] * grid.columns + columns[order[i][0]]] = BLACK;
  if (centre)
    stones[rows[1] * grid.columns + columns[1]] = BLACK;
}

static void
place_handicap (QpPosition *self)
{
  guint8 stones[MAX_POINTS] = { 0 };

  get_handicap_stones (self->goban.grid, self->handicap, stones);
  position_set_stones (self, stones);
  self->turn = QP_SIDE_SECOND;
}

static QpPosition *
create (const QpOptions *options, GError **error)
{
  QpGrid grid = qp_options_get_grid (options, "size");
  Ruleset ruleset = (Ruleset) qp_options_get_choice (options, "rules");
  int handicap = (int) qp_options_get_number (options, "handicap");
  double komi = ruleset == RULES_CHINESE ? 7.5 : 6.5;
  QpPosition *self;

  if (handicap > get_max_handicap (grid))
    {
      qp_set_error (error, QP_ERROR_INVALID, _ ("A %d×%d board takes a handicap of at most %d"),
                    grid.columns, grid.rows, get_max_handicap (grid));
      return NULL;
    }

  if (qp_options_get (options, "komi") != NULL)
    komi = qp_options_get_number (options, "komi");
  else if (handicap > 0)
    komi = 0.5;

  self = position_new (grid, ruleset, komi, handicap);
  if (handicap >= 2)
    place_handicap (self);
  return self;
}

static void
get_options (const QpPosition *self, QpOptions *options)
{
  qp_options_set_grid (options, "size", self->goban.grid, NULL);
  qp_options_set (options, "rules", ruleset_choices[self->ruleset].id, NULL);
  qp_options_set_number (options, "komi", self->komi, NULL);
  qp_options_set_number (options, "handicap", self->handicap, NULL);
}

static QpSide
get_turn (const QpPosition *self)
{
  return self->turn;
}

static int
get_captures (const QpPosition *self, QpSide side)
{
  return self->captures[side];
}

gboolean
position_would_repeat (const QpPosition *self, int vertex)
{
  const History *history = self->history;
  guint64 key;

  if (!self->used[vertex])
    return FALSE;

  key = goban_get_key_after (&self->goban, vertex, color_of_side (self->turn));
  for (int i = 0; history != NULL && i < SUPERKO_MEMORY; i++, history = history->earlier)
    if (history->key == key)
      return TRUE;
  return FALSE;
}

/* Why the rules refuse a stone on @vertex, not yet translated, or NULL. */
static const char *
find_fault (const QpPosition *self, int vertex)
{
  if (self->goban.colors[vertex] != EMPTY)
    return N_ ("That point is occupied");
  if (vertex == self->goban.ko)
    return N_ ("Ko: play elsewhere before taking back");
  if (goban_is_suicide (&self->goban, vertex, color_of_side (self->turn)))
    return N_ ("That would be suicide: the stone would have no liberty");
  if (self->ruleset == RULES_CHINESE && position_would_repeat (self, vertex))
    return N_ ("Superko: that would repeat an earlier position");
  return NULL;
}

static int
list_moves (const QpPosition *self, QpMove *moves)
{
  int count = 0;

  for (QpPoint point = 0; point < qp_grid_count (self->goban.grid); point++)
    if (find_fault (self, goban_vertex (&self->goban, point)) == NULL)
      moves[count++] = qp_move_place (point);
  moves[count++] = QP_MOVE_PASS;
  return count;
}

static int
get_vertex (const QpPosition *self, QpMove move)
{
  return move == QP_MOVE_PASS ? PASS : goban_vertex (&self->goban, qp_move_to (move));
}

static void
advance (QpPosition *self, QpSide side, int vertex)
{
  self->captures[side] += goban_play (&self->goban, vertex, color_of_side (side));
  self->turn = qp_side_other (side);
  push_recent (self->recent, vertex);
  self->passes = vertex == PASS ? self->passes + 1 : 0;
  if (vertex == PASS)
    return;

  /* Only a forced move can be suicide, which some rule books allow. */
  if (goban_chain (&self->goban, vertex)->contacts == 0)
    self->captures[self->turn] += goban_remove_chain (&self->goban, vertex);
  self->used[vertex] = TRUE;
  remember (self);
}

static gboolean
play (QpPosition *self, QpMove move, GError **error)
{
  int vertex = get_vertex (self, move);
  const char *fault = vertex == PASS ? NULL : find_fault (self, vertex);

  if (fault != NULL)
    return qp_fail (error, QP_ERROR_ILLEGAL, "%s", _ (fault));

  advance (self, self->turn, vertex);
  return TRUE;
}

static gboolean
force (QpPosition *self, QpSide side, QpMove move)
{
  int vertex = get_vertex (self, move);

  if (vertex != PASS && self->goban.colors[vertex] != EMPTY)
    return FALSE;

  advance (self, side, vertex);
  return TRUE;
}

/* After a resumption it takes two more passes to stop again. */
static QpOutcome
get_outcome (const QpPosition *self)
{
  gboolean stopped = self->passes > 0 && self->passes % 2 == 0;

  return (QpOutcome){ stopped ? QP_PHASE_COUNTING : QP_PHASE_PLAYING, QP_SIDE_NONE, NULL };
}

const QpRules go_rules = {
  .size = sizeof (QpRules),
  .create = create,
  .copy = copy,
  .free = destroy,
  .get_options = get_options,
  .get_turn = get_turn,
  .list_moves = list_moves,
  .play = play,
  .force = force,
  .get_outcome = get_outcome,
  .get_captures = get_captures,
};
