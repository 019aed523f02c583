#include "engine.h"

#include "rules.h"
#include "search.h"

enum
{
  TABLE_BITS = 20,
  WINRATE_SCALE = 260
};

/* Weak levels err as beginners do: they overlook an open three, see no chain of fours coming, and
 * think of only a few moves. */
typedef struct
{
  int depth;
  int breadth;
  int max_fours;
  int oversight; /* the percentage of open threes that it does not notice */
  int noise;
  int time_ms;
} Level;

static const Level levels[QP_MAX_LEVEL] = {
  { 1, 16, 0, 60, 400, 300 }, { 1, 12, 0, 30, 220, 300 }, { 1, 8, 0, 6, 70, 300 },
  { 2, 10, 0, 4, 170, 300 },  { 2, 10, 2, 0, 20, 500 },   { 3, 12, 2, 0, 60, 700 },
  { 4, 14, 4, 0, 18, 1000 },  { 6, 18, 6, 0, 12, 1500 },  { 8, 22, 8, 0, 8, 2000 },
  { 60, 32, 12, 0, 4, 4000 },
};

struct QpEngine
{
  Patterns *patterns;
  Searcher searcher;
};

static QpEngine *
create (void)
{
  QpEngine *self = g_new0 (QpEngine, 1);

  self->searcher.table = qp_table_new (TABLE_BITS);
  return self;
}

static void
destroy (QpEngine *self)
{
  qp_table_free (self->searcher.table);
  g_free (self->patterns);
  g_free (self);
}

static void
prepare (QpEngine *self, const QpPosition *position)
{
  if (self->patterns == NULL || self->patterns->rule != position->field.rule)
    {
      g_free (self->patterns);
      self->patterns = patterns_new (position->field.rule);
    }
  threats_init (&self->searcher.threats, self->patterns, &position->field,
                color_of_side (position->turn));
  qp_table_age (self->searcher.table);
}

/* The move of a player who is looking only at its own stones. */
static int
find_careless_move (Threats *threats)
{
  int best = 0;

  for (int i = 0; i < threats->n_cells; i++)
    {
      int cell = threats->cells[i];

      if (threats->field.colors[cell] == EMPTY && threats_allow (threats, cell, threats->color)
          && (best == 0
              || threats_at (threats, cell, threats->color).worth
                   > threats_at (threats, best, threats->color).worth))
        best = cell;
    }
  return best;
}

/* The move to play without looking further, or 0. */
static int
find_only_move (Threats *threats, gboolean careless)
{
  const Field *field = &threats->field;
  int enemy = other_color (threats->color);

  if (field->n_empty == threats->n_cells)
    return make_cell (field->grid.columns / 2, field->grid.rows / 2);
  if (threats_count (threats, threats->color, THREAT_FIVE) > 0)
    return threats_find (threats, threats->color, THREAT_FIVE);
  if (careless && threats_count (threats, enemy, THREAT_FIVE) == 0
      && threats_count (threats, enemy, THREAT_DOUBLE_FOUR) > 0)
    return find_careless_move (threats);
  return 0;
}

/* A first stone is answered next to it, as in every known opening. Patterns cannot tell that yet.
 */
static void
choose_first_replies (const Field *field, QpMove *moves, QpDeepening *root)
{
  for (QpPoint point = 0; point < qp_grid_count (field->grid); point++)
    {
      int cell = field_cell (field, point);

      for (int i = 0; i < 8 && field->colors[cell] == EMPTY; i++)
        {
          int color = field->colors[cell + (i < 4 ? directions[i] : -directions[i - 4])];

          if (color == BLACK || color == WHITE)
            moves[root->n_moves++] = qp_move_place (point);
        }
    }
  root->partial = TRUE;
}

static void
choose_root_moves (Threats *threats, int breadth, gboolean careless, QpMove *moves,
                   QpDeepening *root)
{
  int cell = find_only_move (threats, careless);
  Choices choices;

  root->partial = cell != 0;
  if (cell == 0)
    {
      choices_init (&choices, threats, 0);
      while ((root->n_moves < breadth || choices.forced)
             && (cell = choices_next (&choices, threats)) != 0)
        moves[root->n_moves++] = qp_move_place (field_point (&threats->field, cell));
      root->partial = choices.next < choices.count;
      if (root->n_moves > 0)
        return;

      cell = find_careless_move (threats); /* every defence is forbidden */
    }
  moves[root->n_moves++] = qp_move_place (field_point (&threats->field, cell));
}

static void
think (QpEngine *self, const QpPosition *position, QpSearch *search)
{
  const Level *level = &levels[qp_search_get_limits (search)->level - 1];
  Searcher *searcher = &self->searcher;
  QpMove moves[MAX_POINTS];
  QpDeepening root = {
    .size = sizeof (QpDeepening),
    .score_move = searcher_score_move,
    .engine = searcher,
    .meter = &searcher->meter,
    .moves = moves,
    .max_depth = level->depth,
    .noise = level->noise,
    .winrate_scale = WINRATE_SCALE,
  };

  qp_search_set_default_time (search, level->time_ms);
  prepare (self, position);
  searcher->meter = (QpMeter){ .search = search };
  searcher->breadth = level->breadth;
  searcher->max_fours = level->max_fours;

  if (position->field.n_empty == searcher->threats.n_cells - 1)
    choose_first_replies (&position->field, moves, &root);
  else
    choose_root_moves (&searcher->threats, level->breadth,
                       qp_random_chance (qp_search_get_random (search), level->oversight), moves,
                       &root);
  qp_deepen (&root);
}

const QpAi gomoku_ai = {
  .size = sizeof (QpAi),
  .create = create,
  .free = destroy,
  .search = think,
  .bench_nodes = 2000000,
};
