#include "engine.h"

#include "scoring.h"
#include "survey.h"
#include "tactics.h"
#include "tree.h"

#include <math.h>
#include <stdlib.h>

enum
{
  SURVEY_PLAYOUTS = 160,
  LEAST_SURVEY = 4,
  N_CANDIDATES = 5
};

#define SURVEY_TIME_SHARE 0.4
#define SETTLED_HOLD 0.7 /* territory held this firmly is not worth a move by either side */
#define CLOSE_GAME 0.06  /* a lead of this share of the board is still a contest */

/* Weak levels err as beginners do: they look at part of the board only, and miss ataris. */
typedef struct
{
  int playouts;
  int breadth;   /* the percentage of moves that it thinks of at all */
  int alertness; /* the percentage of turns on which it looks for ataris and ladders */
  int time_ms;
} Level;

static const Level levels[QP_MAX_LEVEL] = {
  { 1, 12, 15, 500 },           { 8, 30, 45, 500 },       { 30, 55, 70, 500 },
  { 90, 75, 90, 600 },          { 250, 90, 100, 800 },    { 700, 100, 100, 1000 },
  { 1800, 100, 100, 1500 },     { 4500, 100, 100, 2500 }, { 11000, 100, 100, 3500 },
  { G_MAXINT, 100, 100, 5000 },
};

struct QpEngine
{
  Shapes shapes;
  Tree tree;
  Survey survey;
  double true_wins[N_VERTICES]; /* of each root move, at the real komi */
};

static QpEngine *
create (void)
{
  QpEngine *self = g_new0 (QpEngine, 1);

  shapes_init (&self->shapes);
  tree_init (&self->tree, &self->shapes);
  return self;
}

static void
destroy (QpEngine *self)
{
  tree_clear (&self->tree);
  g_free (self);
}

static void
take_survey (QpEngine *self, const QpPosition *position, QpSearch *search)
{
  Survey *survey = &self->survey;

  *survey = (Survey){ 0 };
  while (survey->n_playouts < SURVEY_PLAYOUTS)
    {
      survey_add_playout (survey, position, &self->shapes, qp_search_get_random (search));
      if ((qp_search_should_stop (search, (guint64) survey->n_playouts)
           || qp_search_get_spent (search) > SURVEY_TIME_SHARE)
          && survey->n_playouts >= LEAST_SURVEY)
        break;
    }
}

/* Lists the moves that can still change the result. With none, the game is over: pass. */
static int
find_open_moves (const QpEngine *self, const QpPosition *position, int *vertices)
{
  const Goban *goban = &position->goban;
  int color = color_of_side (position->turn);
  guint8 dead[MAX_POINTS];
  QpSide territory[MAX_POINTS];
  int count = 0;

  survey_find_dead (&self->survey, goban, dead);
  find_territory (goban, dead, territory);

  for (int i = 0; i < goban->n_empty; i++)
    {
      int vertex = goban->empties[i];
      QpSide owner = territory[goban_point (goban, vertex)];
      gboolean settled =
        owner != QP_SIDE_NONE
        && survey_get_hold (&self->survey, vertex, color_of_side (owner)) > SETTLED_HOLD;

      if (!settled && goban_is_legal (goban, vertex, color) && !is_own_eye (goban, vertex, color)
          && !is_wasteful (goban, vertex, color) && !position_would_repeat (position, vertex))
        vertices[count++] = vertex;
    }
  return count;
}

/* Keeps a random share of the moves, and at least one. */
static int
narrow (int *vertices, int count, int percent, QpRandom *random)
{
  int kept = MAX (1, count * percent / 100);

  for (int i = 0; i < kept; i++)
    {
      int pick = i + qp_random_below (random, count - i);
      int vertex = vertices[pick];

      vertices[pick] = vertices[i];
      vertices[i] = vertex;
    }
  return kept;
}

/* The komi of a count by area that has the same winner as this game's own count. */
static double
get_komi (const QpPosition *position)
{
  double komi =
    position->komi + position->captures[QP_SIDE_SECOND] - position->captures[QP_SIDE_FIRST];

  if (position->ruleset == RULES_CHINESE)
    return get_area_komi (position);

  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    komi += (position->goban.colors[vertex] == BLACK) - (position->goban.colors[vertex] == WHITE);
  return komi;
}

/* Far ahead or behind, every move wins or loses alike. Moving the goal keeps it playing for points.
 */
static double
get_goal (const Survey *survey, const QpPosition *position)
{
  double lead = (double) survey->lead / survey->n_playouts;
  double contest = MAX (6, CLOSE_GAME * qp_grid_count (position->goban.grid));
  double komi = get_komi (position);

  return CLAMP (komi, lead - contest, lead + contest);
}

static void
report_moves (const QpEngine *self, QpSearch *search, guint64 nodes)
{
  const Tree *tree = &self->tree;
  const Node *ranking[MAX_POINTS];
  QpCandidate candidates[N_CANDIDATES] = { 0 };
  int n_children = tree->nodes[0].n_children;
  int count = 0;

  for (int i = 0; i < n_children; i++)
    ranking[i] = &tree->nodes[1 + i];
  qsort (ranking, (gsize) n_children, sizeof (const Node *), compare_nodes);

  for (; count < MIN (n_children, N_CANDIDATES) && ranking[count]->playouts > 0; count++)
    {
      QpCandidate *candidate = &candidates[count];

      candidate->winrate =
        (self->true_wins[ranking[count]->vertex] + 0.5) / (ranking[count]->playouts + 1);
      for (const Node *node = ranking[count]; node != NULL && candidate->length < QP_MAX_LINE;
           node = tree_get_best (tree, node))
        candidate->line[candidate->length++] = goban_move (&tree->start.goban, node->vertex);
    }
  qp_search_report (search, tree->depth, nodes, candidates, count);
}

static double
get_win (const QpPosition *position, double margin)
{
  return 0.5 + 0.5 * ((margin > 0) - (margin < 0)) * (position->turn == QP_SIDE_FIRST ? 1 : -1);
}

static void
grow_tree (QpEngine *self, const QpPosition *position, QpSearch *search, int playouts)
{
  guint64 nodes = (guint64) self->survey.n_playouts;
  double komi = get_komi (position);

  memset (self->true_wins, 0, sizeof self->true_wins);
  do
    {
      int lead;
      const Node *move = tree_grow (&self->tree, &lead);

      self->true_wins[move->vertex] += get_win (position, lead - komi);
      if (++nodes % 512 == 0)
        report_moves (self, search, nodes);
    }
  while (--playouts > 0 && !qp_search_should_stop (search, nodes));
  report_moves (self, search, nodes);
}

static void
think (QpEngine *self, const QpPosition *position, QpSearch *search)
{
  const Level *level = &levels[qp_search_get_limits (search)->level - 1];
  QpRandom *random = qp_search_get_random (search);
  int vertices[MAX_POINTS];
  int count;

  qp_search_set_default_time (search, level->time_ms);
  take_survey (self, position, search);
  count = find_open_moves (self, position, vertices);

  if (count == 0)
    {
      double margin = (double) self->survey.lead / self->survey.n_playouts - get_komi (position);
      QpCandidate pass = { .line = { QP_MOVE_PASS },
                           .length = 1,
                           .winrate = get_win (position, margin) };

      qp_search_report (search, 1, (guint64) self->survey.n_playouts, &pass, 1);
      return;
    }

  self->tree.random = random;
  self->tree.watchful = qp_random_chance (random, level->alertness);
  self->tree.komi = get_goal (&self->survey, position);
  tree_plant (&self->tree, position, vertices, narrow (vertices, count, level->breadth, random));
  grow_tree (self, position, search,
             count == 1 ? MIN (level->playouts, SURVEY_PLAYOUTS) : level->playouts);
}

const QpAi go_ai = {
  .size = sizeof (QpAi),
  .create = create,
  .free = destroy,
  .search = think,
  .bench_nodes = 8000,
};
