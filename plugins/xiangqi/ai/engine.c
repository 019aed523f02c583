#include "engine.h"

#include "search.h"

enum
{
  TABLE_BITS = 20,
  WINRATE_SCALE = 220,
  FULL_SIGHT = N_RANKS
};

/* Weak levels err as beginners do: they stop counting in the middle of an exchange, miss the
 * chariot or cannon on the far side of the board, and misjudge quiet moves. */
typedef struct
{
  int depth;
  int exchange_plies;
  int sight;
  int noise;
  int time_ms;
} Level;

static const Level levels[QP_MAX_LEVEL] = {
  { 1, 0, 0, 520, 300 },
  { 1, 1, 3, 220, 300 },
  { 2, 1, 4, 100, 300 },
  { 2, 4, 6, 80, 300 },
  { 3, MAX_PLY, FULL_SIGHT, 55, 500 },
  { 4, MAX_PLY, FULL_SIGHT, 32, 700 },
  { 6, MAX_PLY, FULL_SIGHT, 20, 1000 },
  { 8, MAX_PLY, FULL_SIGHT, 12, 1500 },
  { 11, MAX_PLY, FULL_SIGHT, 6, 2000 },
  { 64, MAX_PLY, FULL_SIGHT, 2, 4000 },
};

struct QpEngine
{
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
  g_free (self);
}

static void
think (QpEngine *self, const QpPosition *position, QpSearch *search)
{
  const Level *level = &levels[qp_search_get_limits (search)->level - 1];
  Searcher *searcher = &self->searcher;
  QpMove moves[MAX_MOVES];
  int n_moves = xiangqi_rules.list_moves (position, moves);

  qp_search_set_default_time (search, level->time_ms);
  qp_table_age (searcher->table);
  searcher_set_position (searcher, position);
  searcher->meter = (QpMeter){ .search = search };
  searcher->exchange_plies = level->exchange_plies;
  searcher->sight = level->sight;

  qp_deepen (&(QpDeepening){
    .size = sizeof (QpDeepening),
    .score_move = searcher_score_move,
    .engine = searcher,
    .meter = &searcher->meter,
    .moves = moves,
    .n_moves = n_moves,
    .max_depth = level->depth,
    .noise = level->noise,
    .winrate_scale = WINRATE_SCALE,
  });
}

const QpAi xiangqi_ai = {
  .size = sizeof (QpAi),
  .create = create,
  .free = destroy,
  .search = think,
  .bench_nodes = 2000000,
};
