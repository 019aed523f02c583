#include "rules.h"

#include <glib/gi18n-lib.h>

/* Far beyond any game. It keeps the replay of an absurdly long record linear. */
#define SUPERKO_MEMORY 4096

const QpChoice placement_choices[] = {
  { "fixed", N_ ("On the star points") },
  { "free", N_ ("Where Black likes") },
  { NULL },
};

struct History
{
  gatomicrefcount references;
  QpSide turn;
  guint64 key;
  History *earlier;
};

static void
remember (QpPosition *self, QpSide turn)
{
  History *history = g_new (History, 1);

  g_atomic_ref_count_init (&history->references);
  history->turn = turn;
  history->key = self->goban.key;
  history->earlier = self->history;
  self->history = history;
}

QpPosition *
position_new (QpGrid grid, Ruleset rules, double komi, int handicap)
{
  QpPosition *self = g_new0 (QpPosition, 1);

  goban_init (&self->goban, grid, NULL);
  self->rules = rules;
  self->komi = komi;
  self->handicap = handicap;
  return self;
}

void
position_free_handicap (QpPosition *self)
{
  self->places_freely = self->handicap >= 2;
  self->n_unplaced = self->places_freely ? self->handicap : 0;
}

void
position_set_stones (QpPosition *self, const guint8 *stones)
{
  goban_init (&self->goban, self->goban.grid, stones);
  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    self->used[vertex] |= is_stone (self->goban.colors[vertex]);
  self->passes = self->n_unplaced = 0;
  memset (self->recent, PASS, sizeof self->recent);
  self->past = (Past){ 0 };
}

int
get_handicap_bonus (const QpPosition *self)
{
  if (self->handicap < 2 || self->rules.bonus == BONUS_NONE)
    return 0;
  return self->handicap - (self->rules.bonus == BONUS_N_LESS_ONE);
}

double
get_area_komi (const QpPosition *self)
{
  double komi = self->komi + get_handicap_bonus (self);

  if (!self->rules.by_territory)
    return komi;

  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    komi += (self->goban.colors[vertex] == BLACK) - (self->goban.colors[vertex] == WHITE);
  return komi + self->captures[QP_SIDE_SECOND] - self->captures[QP_SIDE_FIRST];
}

void
position_get_state (const QpPosition *self, State *state)
{
  state->goban = self->goban;
  state->color = color_of_side (self->turn);
  memcpy (state->recent, self->recent, sizeof state->recent);
  state->past = self->past;
  state->stakes = (Stakes){
    .komi = (float) get_area_komi (self),
    .by_territory = self->rules.by_territory,
    .superko = self->rules.ko != KO_SIMPLE,
    .situational = self->rules.ko == KO_SITUATIONAL,
    .suicide = self->rules.suicide,
  };
}

static QpPosition *
copy (const QpPosition *self)
{
  if (self->history != NULL)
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
  Ruleset rules = rulesets[qp_options_get_choice (options, "rules")];
  int handicap = (int) qp_options_get_number (options, "handicap");
  double komi = ruleset_get_usual_komi (&rules);
  gboolean freely = qp_options_get_choice (options, "placement") != 0;
  int most = freely ? qp_grid_count (grid) / 2 : get_max_handicap (grid);
  QpPosition *self;

  if (handicap > most)
    {
      qp_set_error (error, QP_ERROR_INVALID, _ ("A %d×%d board takes a handicap of at most %d"),
                    grid.columns, grid.rows, most);
      return NULL;
    }

  if (qp_options_get (options, "komi") != NULL)
    komi = qp_options_get_number (options, "komi");
  else if (handicap > 0)
    komi = 0.5;

  self = position_new (grid, rules, komi, handicap);
  if (freely)
    position_free_handicap (self);
  else if (handicap >= 2)
    place_handicap (self);
  return self;
}

static void
get_options (const QpPosition *self, QpOptions *options)
{
  qp_options_set_grid (options, "size", self->goban.grid, NULL);
  qp_options_set (options, "rules", ruleset_choices[self->rules.id].id, NULL);
  qp_options_set_number (options, "komi", self->komi, NULL);
  qp_options_set_number (options, "handicap", self->handicap, NULL);
  qp_options_set (options, "placement", self->places_freely ? "free" : NULL, NULL);
}

/* Step 1 is the first move without komi. On a small board a stone is worth more, so fewer are
 * given.
 */
static gboolean
set_handicap (QpOptions *options, int step)
{
  QpGrid grid = qp_options_get_grid (options, "size");

  if (step < 0 || step > MIN (get_max_handicap (grid), (MIN (grid.columns, grid.rows) + 1) / 2))
    return FALSE;

  qp_options_set_number (options, "handicap", step, NULL);
  if (step > 0)
    qp_options_set (options, "komi", NULL, NULL);
  return TRUE;
}

/* Black stones alone, with White to move, are a handicap whatever the record calls them. */
static QpSide
get_pupil (const QpPosition *start)
{
  gboolean has_odds = start->turn == QP_SIDE_SECOND && start->goban.key != 0
                      && memchr (start->goban.colors, WHITE, sizeof start->goban.colors) == NULL;

  return start->handicap > 0 || has_odds ? QP_SIDE_FIRST : QP_SIDE_NONE;
}

static const char *
get_prompt (const QpPosition *self)
{
  if (self->n_unplaced == 0)
    return NULL;
  return self->n_unplaced > 1 ? N_ ("Place the handicap stones wherever you like")
                              : N_ ("Place the last handicap stone");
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

/* Whether the board of @key has been there before with @turn to move, or QP_SIDE_NONE for either.
 */
static gboolean
has_occurred (const QpPosition *self, guint64 key, QpSide turn)
{
  const History *history = self->history;

  for (int i = 0; history != NULL && i < SUPERKO_MEMORY; i++, history = history->earlier)
    if (history->key == key && (turn == QP_SIDE_NONE || turn == history->turn))
      return TRUE;
  return FALSE;
}

gboolean
position_would_repeat (const QpPosition *self, int vertex)
{
  return self->used[vertex]
         && has_occurred (self,
                          goban_get_key_after (&self->goban, vertex, color_of_side (self->turn)),
                          QP_SIDE_NONE);
}

static guint64
get_key_after_suicide (const Goban *goban, int vertex, int color)
{
  Goban after = *goban;

  goban_play (&after, vertex, color);
  goban_remove_chain (&after, vertex);
  return after.key;
}

static gboolean
breaks_superko (const QpPosition *self, int vertex)
{
  QpSide turn = self->rules.ko == KO_SITUATIONAL ? qp_side_other (self->turn) : QP_SIDE_NONE;
  int color = color_of_side (self->turn);

  if (self->rules.ko == KO_SIMPLE)
    return FALSE;
  if (self->rules.suicide && goban_is_suicide (&self->goban, vertex, color))
    return has_occurred (self, get_key_after_suicide (&self->goban, vertex, color), turn);
  return self->used[vertex]
         && has_occurred (self, goban_get_key_after (&self->goban, vertex, color), turn);
}

static gboolean
touches (const Goban *goban, int vertex, int color)
{
  for (int i = 0; i < 4; i++)
    if (goban->colors[vertex + around[i]] == color)
      return TRUE;
  return FALSE;
}

/* The suicide of one stone would change nothing, so no rule set allows it. */
gboolean
position_allows (const QpPosition *self, int vertex)
{
  const Goban *goban = &self->goban;
  int color = color_of_side (self->turn);

  return goban_is_legal (goban, vertex, color)
         || (self->rules.suicide && goban->colors[vertex] == EMPTY
             && touches (goban, vertex, color));
}

/* Why the rules refuse a stone on @vertex, not yet translated, or NULL. */
static const char *
find_fault (const QpPosition *self, int vertex)
{
  if (self->goban.colors[vertex] != EMPTY)
    return N_ ("That point is occupied");
  if (vertex == self->goban.ko)
    return N_ ("Ko: play elsewhere before taking back");
  if (!position_allows (self, vertex))
    return N_ ("That would be suicide: the stone would have no liberty");
  if (breaks_superko (self, vertex))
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
  if (self->n_unplaced == 0)
    moves[count++] = QP_MOVE_PASS;
  return count;
}

static void
advance (QpPosition *self, QpSide side, int vertex)
{
  remember (self, side);
  past_add (&self->past, &self->goban);
  self->captures[side] += goban_play (&self->goban, vertex, color_of_side (side));
  self->turn = qp_side_other (side);
  push_recent (self->recent, vertex);
  self->passes = vertex == PASS ? self->passes + 1 : 0;
  if (vertex == PASS)
    self->captures[self->turn] += self->rules.pass_stones;
  else if (goban_chain (&self->goban, vertex)->contacts == 0)
    self->captures[self->turn] += goban_remove_chain (&self->goban, vertex);
  self->used[vertex] = TRUE;
}

/* The game starts from the handicap as from a set-up: with no history. */
static void
add_handicap_stone (QpPosition *self, QpPoint point)
{
  int n_unplaced = self->n_unplaced - 1;
  guint8 stones[MAX_POINTS];

  goban_get_stones (&self->goban, stones);
  stones[point] = BLACK;
  position_set_stones (self, stones);
  self->n_unplaced = n_unplaced;
  self->turn = n_unplaced > 0 ? QP_SIDE_FIRST : QP_SIDE_SECOND;
}

static gboolean
play (QpPosition *self, QpMove move, GError **error)
{
  int vertex = goban_move_vertex (&self->goban, move);
  const char *fault = vertex == PASS ? NULL : find_fault (self, vertex);

  if (vertex == PASS && self->n_unplaced > 0)
    fault = N_ ("There is no passing until the handicap is placed");
  if (fault != NULL)
    return qp_fail (error, QP_ERROR_ILLEGAL, "%s", _ (fault));

  if (self->n_unplaced > 0)
    add_handicap_stone (self, qp_move_to (move));
  else
    advance (self, self->turn, vertex);
  return TRUE;
}

static gboolean
force (QpPosition *self, QpSide side, QpMove move)
{
  int vertex = goban_move_vertex (&self->goban, move);

  if (vertex != PASS && self->goban.colors[vertex] != EMPTY)
    return FALSE;

  self->n_unplaced = 0;
  advance (self, side, vertex);
  return TRUE;
}

/* After a resumption it takes two more passes to stop again. */
static QpOutcome
get_outcome (const QpPosition *self)
{
  gboolean stopped =
    self->passes >= 2
    && (self->rules.pass_stones ? self->turn == QP_SIDE_FIRST : self->passes % 2 == 0);

  return (QpOutcome){ stopped ? QP_PHASE_COUNTING : QP_PHASE_PLAYING, QP_SIDE_NONE, NULL };
}

static const char *
get_alert (const QpPosition *self)
{
  return self->rules.pass_stones && self->passes == 2 && self->turn == QP_SIDE_SECOND
           ? N_ ("White passes last")
           : NULL;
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
  .get_alert = get_alert,
  .get_prompt = get_prompt,
  .get_pupil = get_pupil,
  .set_handicap = set_handicap,
};
