#include "engine.h"

#include "endgame.h"
#include "katago/model.h"
#include "rules.h"
#include "tactics.h"
#include "tree.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <qp-root.h>

#define REPORT_INTERVAL (40 * G_TIME_SPAN_MILLISECOND)
#define PASS_PRIOR 0.3F /* once nothing neutral is left */
#define ANALYSIS_TEMPERATURE 1.25F
#define HOPELESS_WINRATE 0.03
#define HOPELESS_TURNS 3
#define FIRST_RESIGNING_LEVEL 7 /* beginners learn most from playing to the count */
#define NEARBY 2                /* lines from the last move */

/* Weak levels err as people do. They think of only some of the moves, those near the last one
 * above all, and play the one that looks best without reading. */
typedef struct
{
  int visits;
  int breadth; /* the percentage of moves that it thinks of */
  int time_ms;
} Level;

static const Level levels[QP_MAX_LEVEL] = {
  { 1, 7, 500 },      { 1, 12, 500 },          { 1, 20, 500 },    { 1, 33, 500 },
  { 1, 60, 500 },     { 1, 100, 500 },         { 12, 100, 1000 }, { 45, 100, 1500 },
  { 200, 100, 2500 }, { G_MAXINT, 100, 5000 },
};

/* The ranks are rough: docs/performance.md says how they were estimated. */
static const char *const level_descriptions[QP_MAX_LEVEL] = {
  N_ ("About 25 kyu: overlooks nearly all good moves"),
  N_ ("About 18 kyu: overlooks most good moves, even near the last one"),
  N_ ("About 12 kyu: often answers nearby, and misses big points elsewhere"),
  N_ ("About 6 kyu: plays natural shapes, and misses many key points"),
  N_ ("About 4 kyu: sees most good moves, but reads nothing out"),
  N_ ("About 3 kyu: sees the whole board, and plays by instinct"),
  N_ ("About 2 kyu: reads a little before it moves"),
  N_ ("About 1 kyu: reads short fights"),
  N_ ("About 1 dan: reads longer fights"),
  N_ ("Above 1 dan: full strength, for as long as it has to think"),
};

/* The large network's worst errors are about big groups in a fight, and it knows when it may be
 * making one. So it looks more widely, goes by its surer opinions, and risks less for points. */
static const Manner wary = {
  .exploration = 1.25F, .temperature = 1.1F, .greed = 0.6F, .distrust = 0.5F
};
static const Manner plain = { .exploration = 1.1F, .temperature = 1, .greed = 1 };

struct QpEngine
{
  Tree *tree;
  const Manner *manner;
  Network *own;     /* Qipan's small one */
  Network *network; /* this search's */
  int n_hopeless;
};

static QpEngine *
create (void)
{
  QpEngine *self = g_new0 (QpEngine, 1);

  self->own = network_new (qp_cpu_get_level ());
  return self;
}

static void
destroy (QpEngine *self)
{
  g_clear_pointer (&self->tree, tree_free);
  g_clear_pointer (&self->network, network_free);
  network_free (self->own);
  g_free (self);
}

/* The player's choice, for the whole program. A search waits for one that is being loaded. */
static GMutex choice_lock;
static KataModel *choice;

static gboolean
use_network (const char *path, GCancellable *cancellable, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&choice_lock);
  KataModel *model = path != NULL ? kata_model_load (path, cancellable, error) : NULL;

  if (path != NULL && model == NULL)
    return FALSE;
  g_clear_pointer (&choice, kata_model_unref);
  choice = model;
  return TRUE;
}

/* The lower levels are measured with Qipan's small one. What one network thought is no use to
 * another. */
static void
choose_network (QpEngine *self, const QpLimits *limits)
{
  gboolean top = limits->level == QP_MAX_LEVEL;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = top ? g_mutex_locker_new (&choice_lock) : NULL;
  KataModel *model = top ? choice : NULL;
  NetworkSize size = top && model == NULL ? NETWORK_LARGE : NETWORK_SMALL;

  if (self->network != NULL && network_is (self->network, size, model))
    return;
  g_clear_pointer (&self->tree, tree_free);
  g_clear_pointer (&self->network, network_free);
  self->manner = size == NETWORK_LARGE ? &wary : &plain;
  self->tree = tree_new (self->manner);
  self->network = network_new_full (qp_cpu_get_level (), size, model);
}

/* Leaves at least one neutral point. */
static void
narrow (const State *state, guint8 *prospects, int percent, QpRandom *random)
{
  int last = state->recent[0], spared = PASS, n_neutral = 0;
  gboolean any = FALSE;

  for (int i = 0; i < state->goban.n_empty; i++)
    {
      int vertex = state->goban.empties[i];
      gboolean near = last != PASS && ABS (row_of (vertex) - row_of (last)) <= NEARBY
                      && ABS (column_of (vertex) - column_of (last)) <= NEARBY;

      if (prospects[vertex] == POINT_NEUTRAL && qp_random_below (random, ++n_neutral) == 0)
        spared = vertex;
      if (!qp_random_chance (random, near ? percent + percent * (100 - percent) / 150 : percent))
        prospects[vertex] = POINT_CLOSED;
      any |= prospects[vertex] == POINT_NEUTRAL;
    }
  if (!any)
    prospects[spared] = POINT_NEUTRAL;
}

/* It passes only once nothing neutral is left, and then unless the search finds something. Where
 * the pass is banned, every point is neutral. */
static void
list_root_moves (QpEngine *self, const QpPosition *position, const State *state, QpSearch *search,
                 Opinion *opinion, Node *root)
{
  const QpLimits *limits = qp_search_get_limits (search);
  int n_points = qp_grid_count (state->goban.grid);
  guint8 prospects[N_VERTICES];
  gboolean neutral = FALSE, must_play = position->n_unplaced > 0;
  int breadth = position->n_unplaced > 0 ? 100 : levels[limits->level - 1].breadth;
  float top = -G_MAXFLOAT;

  classify_moves (self->own, state, opinion, prospects);
  for (int i = 0; i < limits->n_banned; i++)
    must_play |= limits->banned[i] == QP_MOVE_PASS;
  for (int i = 0; must_play && i < state->goban.n_empty; i++)
    if (goban_is_legal (&state->goban, state->goban.empties[i], state->color))
      prospects[state->goban.empties[i]] = POINT_NEUTRAL;
  for (int i = 0; i < limits->n_banned; i++)
    if (limits->banned[i] != QP_MOVE_PASS)
      prospects[goban_vertex (&state->goban, qp_move_to (limits->banned[i]))] = POINT_CLOSED;
  for (int i = 0; i < state->goban.n_empty; i++)
    {
      int vertex = state->goban.empties[i];

      if (prospects[vertex] != POINT_CLOSED && position_would_repeat (position, vertex))
        prospects[vertex] = POINT_CLOSED;
      if (prospects[vertex] != POINT_CLOSED)
        top = fmaxf (top, opinion->policy[goban_point (&state->goban, vertex)]);
      neutral |= prospects[vertex] == POINT_NEUTRAL;
    }

  if (neutral)
    narrow (state, prospects, breadth, qp_search_get_random (search));
  else
    opinion->policy[n_points] = fmaxf (opinion->policy[n_points], top + logf (PASS_PRIOR));
  prospects[PASS] = !neutral;
  list_edges (state, opinion, prospects,
              limits->lines > 1 ? ANALYSIS_TEMPERATURE : self->manner->temperature, root);
}

/* The first moves are drawn by their priors, so that no two games are alike. */
static void
vary_opening (const Goban *goban, Node *root, QpRandom *random)
{
  int n_points = qp_grid_count (goban->grid), chosen = 0;
  double sum = 0;

  if (n_points - goban->n_empty > n_points / 70 || n_points < 49)
    return;

  for (int i = 0; i < root->n_edges && root->edges[i].prior > root->edges[0].prior / 6; i++)
    if (qp_random_unit (random) * (sum += root->edges[i].prior) < root->edges[i].prior)
      chosen = i;
  root->edges[0] = root->edges[chosen];
  root->n_edges = 1;
}

/* Whether more thought is unlikely to change the move. @fresh visits are this search's own. A fixed
 * time is used up, since it cannot be saved, and the next search inherits the tree. */
static gboolean
is_decided (QpSearch *search, const Findings *findings, int fresh)
{
  const QpLimits *limits = qp_search_get_limits (search);
  double spent = qp_search_get_spent (search);

  if (limits->lines > 0 || limits->nodes > 0 || (limits->usual_ms == 0 && limits->clock_ms == 0))
    return FALSE;
  return (spent > 0.1 && findings->margin * spent > 0.7 * fresh * (1 - spent))
         || qp_search_has_had_enough (search, 1.4 - (double) findings->margin / findings->visits);
}

static void
report (QpSearch *search, const Findings *findings, int fresh, QpGrid grid)
{
  qp_search_report_territory (search, findings->ownership, qp_grid_count (grid));
  qp_search_report (search, findings->depth, (guint64) fresh, findings->candidates,
                    findings->n_candidates);
}

/* Returns how many visits it has added. */
static int
grow (QpEngine *self, QpSearch *search, QpGrid grid, int wanted, Findings *findings)
{
  int n_helpers = wanted == G_MAXINT ? qp_search_count_threads (search) - 1 : 0;
  gint64 reported = g_get_monotonic_time ();
  guint64 cost = qp_search_get_limits (search)->nodes > 0 ? network_get_cost (self->network) : 1;
  int inherited, fresh = 1;

  tree_read (self->tree, findings);
  inherited = findings->visits - 1;
  tree_start_helpers (self->tree, self->network, n_helpers);
  while (findings->visits < wanted && !qp_search_should_stop (search, (guint64) fresh * cost)
         && !is_decided (search, findings, fresh) && tree_grow (self->tree, self->network))
    {
      tree_read (self->tree, findings);
      fresh = findings->visits - inherited;
      if (g_get_monotonic_time () - reported > REPORT_INTERVAL)
        {
          report (search, findings, fresh, grid);
          reported = g_get_monotonic_time ();
        }
    }
  tree_stop_helpers (self->tree);
  return fresh;
}

/* The more of the game is left, and the more stones it gave, the more it hopes for a mistake. */
static gboolean
is_hopeless (const QpPosition *position, const QpCandidate *best)
{
  double n_points = qp_grid_count (position->goban.grid);
  double left = CLAMP (position->goban.n_empty / n_points * 1.6 - 0.6, 0, 1);
  double given = position->turn == QP_SIDE_SECOND ? 15 * position->handicap : 0;

  return best->winrate < HOPELESS_WINRATE && best->line[0] != QP_MOVE_PASS
         && left < (given > 0 ? 0.3 : 0.6)
         && -best->lead > 8 + n_points / 40 + left * (n_points / 8 + given);
}

static void
think (QpEngine *self, const QpPosition *position, QpSearch *search)
{
  const QpLimits *limits = qp_search_get_limits (search);
  const Level *level = &levels[limits->level - 1];
  QpRandom *random = qp_search_get_random (search);
  Node root = { .visits = 1 };
  Findings findings;
  Opinion opinion;
  State state = { 0 };
  int fresh;

  qp_search_set_default_time (search, level->time_ms);
  choose_network (self, limits);
  position_get_state (position, &state);
  network_judge (self->network, &state, qp_random_below (random, N_SYMMETRIES), &opinion);
  root.doubt = opinion.doubt;
  root.own = (Value){ opinion.winrate, opinion.lead };
  list_root_moves (self, position, &state, search, &opinion, &root);
  if (limits->book)
    vary_opening (&state.goban, &root, random);

  tree_plant (self->tree, &state, &root, &opinion);
  fresh = grow (self, search, state.goban.grid,
                root.n_edges == 1 && limits->lines == 0 ? MIN (level->visits, 8) : level->visits,
                &findings);
  self->n_hopeless = is_hopeless (position, &findings.candidates[0]) ? self->n_hopeless + 1 : 0;
  findings.candidates[0].resigns = self->n_hopeless >= HOPELESS_TURNS && limits->lines == 0
                                   && limits->level >= FIRST_RESIGNING_LEVEL;
  report (search, &findings, fresh, state.goban.grid);
}

const QpAi go_ai = {
  .size = sizeof (QpAi),
  .create = create,
  .free = destroy,
  .search = think,
  .bench_nodes = 600,
  .use_network = use_network,
  .level_descriptions = level_descriptions,
};
