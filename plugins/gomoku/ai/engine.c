/* The levels, and what a search starts from. */
#include "engine.h"

#include "search.h"
#include "swap.h"
#include "vct.h"
#include "verdict.h"

#include <glib/gi18n-lib.h>

enum
{
  SOLVER_DIVISOR = 8, /* it gets one node in so many, until a proof is wanted */
  SOLVER_SCORE = 100, /* the advantage from which it gets that many */
  PLAY_DIVISOR = 64,  /* the same for a side that is not so far ahead, in play */
  SOLVED_PLIES = 6,
  PROOF_DEPTHS = 8,
  OPENING_NOISE = 24,
};

/* Weak levels err as beginners do: they overlook an open three, see no chain of fours coming, and
 * think of only a few moves. The middle ones only look less far ahead. */
typedef struct
{
  int depth;
  guint nodes; /* or 0 for all that there is time for */
  int breadth;
  int max_fours;
  int oversight; /* the percentage of open threes that it does not notice */
  int noise;
  int time_ms;
} Level;

static const Level levels[QP_MAX_LEVEL] = {
  { 1, 0, 24, 0, 35, 2000, 300 },
  { 1, 0, 12, 0, 7, 760, 300 },
  { 1, 0, 10, 2, 0, 290, 300 },
  { 2, 0, 12, 4, 0, 120, 300 },
  { MAX_DEPTH, 250, MAX_POINTS, MAX_FOURS, 0, 70, 500 },
  { MAX_DEPTH, 1200, MAX_POINTS, MAX_FOURS, 0, 32, 500 },
  { MAX_DEPTH, 4400, MAX_POINTS, MAX_FOURS, 0, 18, 500 },
  { MAX_DEPTH, 21000, MAX_POINTS, MAX_FOURS, 0, 8, 1000 },
  { MAX_DEPTH, 110000, MAX_POINTS, MAX_FOURS, 0, 0, 2000 },
  { MAX_DEPTH, 0, MAX_POINTS, MAX_FOURS, 0, 0, 4000 },
};

static const char *const level_descriptions[QP_MAX_LEVEL] = {
  N_ ("Often overlooks an open three, and places its stones loosely"),
  N_ ("Now and then overlooks an open three, and plans no attack"),
  N_ ("Notices every open three, and sees very short chains of fours"),
  N_ ("Considers your reply, and sees short chains of fours"),
  N_ ("Sees long chains of fours, but reads little else"),
  N_ ("Reads a few moves ahead, and misjudges some quiet ones"),
  N_ ("Reads further, and misjudges less"),
  N_ ("Reads deeply, with only slight errors of judgement"),
  N_ ("Makes no errors on purpose, and searches for forced wins"),
  N_ ("Full strength: reads for as long as its time allows"),
};

struct QpEngine
{
  QpTable *table;
  Searcher *searchers[QP_MAX_THREADS];
};

static QpEngine *
create (void)
{
  return g_new0 (QpEngine, 1);
}

static void
destroy (QpEngine *self)
{
  if (self->searchers[0] != NULL)
    g_clear_pointer (&self->searchers[0]->solver, solver_free);
  for (int i = 0; i < QP_MAX_THREADS; i++)
    g_clear_pointer (&self->searchers[i], searcher_free);
  g_clear_pointer (&self->table, qp_table_free);
  g_free (self);
}

static void
enter_move (Searcher *searcher, QpMove move)
{
  searcher_enter (searcher, field_cell (&searcher->threats.field, qp_move_to (move)));
}

/* The solver makes only threats, so a win that begins quietly is found from further down the best
 * @line. The search then meets the proof in the table. */
static void
solve_along (Searcher *searcher, const QpLine *line, guint64 nodes)
{
  int color = searcher->threats.color, score, cell;

  while (searcher->ply < MIN (line->length, SOLVED_PLIES)
         && !searcher_is_settled (searcher, &score, &cell))
    {
      enter_move (searcher, line->moves[searcher->ply]);
      if (searcher->threats.color == color)
        solver_prove (searcher->solver, searcher, color, nodes * 2 / SOLVED_PLIES);
    }
  while (searcher->ply > 0)
    searcher_leave (searcher);
}

/* Tries the solver for both sides. The network overlooks some wins altogether, so even a side that
 * is not ahead gets one node in @divisor. */
static void
solve_root (QpRoot *root, guint divisor)
{
  Searcher *searcher = root->searcher;
  int color = searcher->threats.color, score = root->moves[0].score;
  guint64 nodes = root->nodes / (searcher_wants_proof (searcher, score) ? 1U : SOLVER_DIVISOR);
  guint64 fewest = root->nodes / divisor;

  if (root->nodes < 2000 || is_proven (score))
    return;
  if (searcher->solver == NULL)
    searcher->solver = solver_new ();
  if (solver_prove (searcher->solver, searcher, color, score > SOLVER_SCORE ? nodes : fewest))
    return;
  if (searcher_wants_proof (searcher, score))
    solve_along (searcher, &root->moves[0].line, nodes);

  enter_move (searcher, root->moves[0].line.moves[0]);
  solver_prove (searcher->solver, searcher, other_color (color),
                score < -SOLVER_SCORE ? nodes : fewest);
  searcher_leave (searcher);
}

void
look_for_threats (QpRoot *root)
{
  solve_root (root, PLAY_DIVISOR);
}

/* A verdict is worth more time. */
static void
look_for_all_threats (QpRoot *root)
{
  solve_root (root, SOLVER_DIVISOR);
}

/* The move of a player who has not seen the other's open three, or 0 if there is none to miss. */
static int
find_careless_move (Searcher *searcher)
{
  Threats *threats = &searcher->threats;
  int score, cell, best = 0, best_worth = 0;
  guint16 list[MAX_POINTS];
  Cells defences, cells;

  if (searcher_is_settled (searcher, &score, &cell) || cell != 0
      || find_defences (threats, &searcher->root, 0, &defences) == 0)
    return 0;

  threats_find_near (threats, &cells);
  cells_keep (&cells, &defences, FALSE);
  for (int i = cells_list (&cells, list); i-- > 0;)
    {
      int worth = 0;

      for (int k = 0; k < 4; k++)
        worth += 1 << threats_get_pattern (threats, list[i], k, threats->color);
      if (worth > best_worth && threats_allow (threats, list[i], threats->color))
        {
          best = list[i];
          best_worth = worth;
        }
    }
  return best;
}

/* A first stone is answered next to it, as in every named opening. */
static void
keep_neighbours (Searcher *searcher)
{
  QpRoot *root = &searcher->root;
  int count = 0;

  for (int i = 0; i < root->n_moves; i++)
    {
      Offset offset = get_offset (
        cells_get_first (&searcher->threats.stones),
        field_cell (&searcher->threats.field, qp_move_to (root->moves[i].line.moves[0])));

      if (MAX (ABS (offset.across), ABS (offset.down)) == 1)
        root->moves[count++] = root->moves[i];
    }
  root->n_moves = count;
  root->partial = TRUE;
}

static void
choose_root_moves (Searcher *searcher, const Level *level, gboolean careless)
{
  const Field *field = &searcher->threats.field;
  int cell = careless ? find_careless_move (searcher) : 0;

  searcher->max_fours = level->max_fours;
  search_fill_root (searcher, field_count_stones (field) == 1 ? MAX_POINTS : level->breadth);
  if (field_count_stones (field) == 1)
    keep_neighbours (searcher);
  if (field_count_stones (field) == 0)
    cell = field_get_centre (field);
  if (cell == 0)
    return;

  searcher->root.n_moves = 0;
  searcher->root.partial = TRUE;
  qp_root_add (&searcher->root, threats_export (&searcher->threats, cell));
}

static gboolean
are_all_banned (const QpRoot *root, const QpLimits *limits)
{
  int n_banned = 0;

  for (int i = 0; i < root->n_moves; i++)
    for (int k = 0; k < limits->n_banned; k++)
      n_banned += root->moves[i].line.moves[0] == limits->banned[k];
  return n_banned >= root->n_moves;
}

static void
think (QpEngine *self, const QpPosition *position, QpSearch *search)
{
  const QpLimits *limits = qp_search_get_limits (search);
  const Level *level = &levels[limits->level - 1];
  QpPlan plan = { sizeof (QpPlan),
                  level->depth,
                  level->nodes,
                  level->noise,
                  WINRATE_SCALE,
                  PROOF_DEPTHS,
                  .describe = describe_candidate };
  gboolean careless = qp_random_chance (qp_search_get_random (search), level->oversight);
  int n_threads = qp_search_count_threads (search);
  QpRoot *roots[QP_MAX_THREADS] = { NULL };

  qp_search_set_default_time (search, level->time_ms);
  qp_search_prepare_table (search, &self->table);
  for (int i = 0; i < n_threads; i++)
    {
      if (self->searchers[i] == NULL)
        self->searchers[i] = searcher_new (NULL, network_get_own_weights ());
      self->searchers[i]->table = self->table;
      if (i == 0 && choose_opening_move (self->searchers[0], position, search))
        return;

      searcher_set_position (self->searchers[i], &position->field, color_of_side (position->turn));
      choose_root_moves (self->searchers[i], level, careless);
      roots[i] = &self->searchers[i]->root;
      if (are_all_banned (roots[i], limits))
        search_widen_root (self->searchers[i]);
    }

  if (limits->lines == 0 && position_count_stones (position) < (limits->book ? 5 : 3))
    plan.noise = MAX (plan.noise, OPENING_NOISE);
  if (limits->level >= QP_MAX_LEVEL - 1)
    plan.between = limits->lines > 0 ? look_for_all_threats : look_for_threats;
  qp_search_run (search, &plan, roots, n_threads);
}

const QpAi gomoku_ai = {
  .size = sizeof (QpAi),
  .create = create,
  .free = destroy,
  .search = think,
  .bench_nodes = 1500000,
  .level_descriptions = level_descriptions,
};
