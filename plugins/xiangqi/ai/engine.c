/* The levels, the threads, and when to stop. */
#include "engine.h"

#include "book.h"
#include "root.h"
#include "search.h"

#include <math.h>

enum
{
  SMALL_TABLE_BITS = 16,
  USUAL_TABLE_BITS = 21,
  MAX_THREADS = 64,
  MAX_DEPTH = MAX_PLY - 20,
  FORCED_MOVE_DEPTH = 8, /* with one move to choose from, enough to say how the game stands */
  WIN_CONFIRMATION = 6,  /* plies beyond a win, before it is trusted to be the shortest */
};

/* Weak levels err as beginners do: they stop counting in the middle of an exchange, miss the
 * chariot or cannon on the far side of the board, and misjudge quiet moves. The middle ones only
 * look less far ahead. */
typedef struct
{
  int depth;
  guint nodes; /* or 0 for all that there is time for */
  int exchange_plies;
  int sight;
  int noise;
  int book_moves;
  int time_ms;
} Level;

static const Level levels[QP_MAX_LEVEL] = {
  { 1, 0, 1, 2, 260, 1, 300 },
  { 1, 0, 1, 4, 150, 2, 300 },
  { 1, 0, 3, 7, 95, 3, 300 },
  { 2, 0, MAX_PLY, FULL_SIGHT, 70, 4, 300 },
  { MAX_DEPTH, 1000, MAX_PLY, FULL_SIGHT, 45, 5, 500 },
  { MAX_DEPTH, 3500, MAX_PLY, FULL_SIGHT, 25, 6, 500 },
  { MAX_DEPTH, 12000, MAX_PLY, FULL_SIGHT, 12, 8, 1000 },
  { MAX_DEPTH, 50000, MAX_PLY, FULL_SIGHT, 5, 10, 1000 },
  { MAX_DEPTH, 400000, MAX_PLY, FULL_SIGHT, 0, 12, 2000 },
  { MAX_DEPTH, 0, MAX_PLY, FULL_SIGHT, 0, 12, 4000 },
};

/* The threads share only the table, and help each other by what they leave in it. */
typedef struct
{
  Root root;
  Searcher *searcher;
  GThread *thread;
  QpEngine *engine;
  _Atomic guint64 nodes;
} Worker;

struct QpEngine
{
  QpTable *table;
  int table_bits;
  const Level *level;
  QpSearch *search;
  int over; /* atomic */
  int n_workers;
  Worker *workers[MAX_THREADS];
};

static QpEngine *
create (void)
{
  return g_new0 (QpEngine, 1);
}

static void
clear (QpEngine *self)
{
  for (int i = 0; i < MAX_THREADS && self->workers[i] != NULL; i++)
    {
      searcher_free (self->workers[i]->searcher);
      g_clear_pointer (&self->workers[i], g_free);
    }
  g_clear_pointer (&self->table, qp_table_free);
}

static void
destroy (QpEngine *self)
{
  clear (self);
  g_free (self);
}

static guint64
count_nodes (const QpEngine *self)
{
  guint64 nodes = self->workers[0]->searcher->nodes;

  for (int i = 1; i < self->n_workers; i++)
    nodes += self->workers[i]->nodes;
  return nodes;
}

/* The first depth is always finished, unless the answer is no longer wanted. */
static gboolean
should_leader_stop (Searcher *searcher)
{
  const Worker *worker = searcher->owner;
  QpEngine *self = worker->engine;

  if (qp_search_should_stop (self->search, count_nodes (self)))
    return worker->root.depth > 0 || qp_search_is_cancelled (self->search);
  return self->level->nodes > 0 && searcher->nodes >= self->level->nodes && worker->root.depth > 0;
}

static gboolean
should_helper_stop (Searcher *searcher)
{
  Worker *worker = searcher->owner;

  worker->nodes = searcher->nodes;
  return g_atomic_int_get (&worker->engine->over);
}

static gpointer
help (gpointer data)
{
  Worker *worker = data;

  while (worker->root.depth < MAX_DEPTH && root_deepen (&worker->root))
    continue;
  return NULL;
}

static void
prepare (QpEngine *self, const QpPosition *position)
{
  const QpLimits *limits = qp_search_get_limits (self->search);
  gboolean strongest = limits->level == QP_MAX_LEVEL;
  int bits = limits->level >= QP_MAX_LEVEL - 1 ? USUAL_TABLE_BITS : SMALL_TABLE_BITS;

  if (limits->memory_mb > 0)
    bits = (int) g_bit_storage ((gulong) limits->memory_mb) + 15;
  if (bits != self->table_bits)
    clear (self);
  if (self->table == NULL)
    self->table = qp_table_new (self->table_bits = bits);
  qp_table_age (self->table);

  self->over = FALSE;
  self->n_workers = strongest && limits->nodes == 0 ? MIN (limits->threads, MAX_THREADS) : 1;
  for (int i = 0; i < self->n_workers; i++)
    {
      Worker *worker = self->workers[i];

      if (worker == NULL)
        {
          worker = self->workers[i] = g_new0 (Worker, 1);
          worker->engine = self;
          worker->searcher = searcher_new (self->table);
          worker->searcher->owner = worker;
          worker->searcher->should_stop = i == 0 ? should_leader_stop : should_helper_stop;
        }
      worker->nodes = 0;
      worker->searcher->exchange_plies = self->level->exchange_plies;
      worker->searcher->sight = self->level->sight;
      root_init (&worker->root, worker->searcher, position);
      for (int k = 0; k < limits->n_banned; k++)
        root_remove (&worker->root, import_move (limits->banned[k]));
    }
}

/* A move from the book is searched a little too, to say how the game stands. */
static void
choose_root_moves (QpEngine *self, Root *root, const QpPosition *position)
{
  const QpLimits *limits = qp_search_get_limits (self->search);
  QpRandom *random = qp_search_get_random (self->search);
  Move known =
    limits->book && limits->n_banned == 0 && position->move_number <= self->level->book_moves
      ? book_choose (&position->board, random)
      : 0;

  root->n_lines = CLAMP (limits->lines, 1, QP_MAX_CANDIDATES);
  if (known != 0)
    {
      root->moves[0].line[0] = known;
      root->n_moves = 1;
    }

  /* Two draws, so that small errors are commoner than large ones. */
  for (int i = 0; i < root->n_moves; i++)
    {
      root->moves[i].bias = qp_random_below (random, self->level->noise + 1);
      root->moves[i].bias -= qp_random_below (random, self->level->noise + 1);
    }
}

static void
report (QpEngine *self, const Root *root)
{
  QpCandidate candidates[QP_MAX_CANDIDATES] = { 0 };
  int count = root->depth > 0 ? MIN (root->n_lines, root->n_moves) : 1;

  for (int i = 0; i < count; i++)
    {
      const RootMove *move = &root->moves[i];

      candidates[i].length = move->length;
      for (int ply = 0; ply < move->length; ply++)
        candidates[i].line[ply] = export_move (move->line[ply]);
      qp_candidate_set_score (&candidates[i], move->score, WINRATE_SCALE);
    }
  qp_search_report (self->search, root->depth, count_nodes (self), candidates, count);
}

/* A move that has taken nearly all the nodes, depth after depth, needs less time. A falling score
 * needs more. */
static gboolean
is_finished (QpEngine *self, const Root *root, int n_steady, int fall)
{
  const QpLimits *limits = qp_search_get_limits (self->search);
  const RootMove *best = &root->moves[0];
  double doubt = 1.55 - (double) best->nodes / (double) MAX (root->searcher->nodes, 1);

  if (root->depth >= MIN (self->level->depth, limits->depth > 0 ? limits->depth : MAX_DEPTH))
    return TRUE;
  if (limits->lines > 0 || limits->depth > 0)
    return FALSE;
  if (root->n_moves == 1 && root->depth >= FORCED_MOVE_DEPTH)
    return TRUE;
  if (ABS (best->score) > QP_SCORE_PROVEN
      && root->depth >= QP_SCORE_WIN - ABS (best->score) + WIN_CONFIRMATION)
    return TRUE;
  return qp_search_has_had_enough (self->search, doubt * (1.4 - 0.08 * MIN (n_steady, 6))
                                                   * (1 + CLAMP (fall, 0, 60) / 100.0));
}

static void
think (QpEngine *self, const QpPosition *position, QpSearch *search)
{
  Root *root;
  int n_steady = 0;

  self->search = search;
  self->level = &levels[qp_search_get_limits (search)->level - 1];
  qp_search_set_default_time (search, self->level->time_ms);
  prepare (self, position);
  root = &self->workers[0]->root;
  choose_root_moves (self, root, position);
  report (self, root);

  for (int i = 1; i < self->n_workers; i++)
    self->workers[i]->thread = g_thread_new ("xiangqi", help, self->workers[i]);
  for (gboolean finished = FALSE; !finished;)
    {
      RootMove before = root->moves[0];

      finished = !root_deepen (root);
      n_steady = root->moves[0].line[0] == before.line[0] ? n_steady + 1 : 0;
      report (self, root);
      finished =
        finished || is_finished (self, root, n_steady, before.score - root->moves[0].score);
    }
  g_atomic_int_set (&self->over, TRUE);
  for (int i = 1; i < self->n_workers; i++)
    g_thread_join (self->workers[i]->thread);
}

const QpAi xiangqi_ai = {
  .size = sizeof (QpAi),
  .create = create,
  .free = destroy,
  .search = think,
  .bench_nodes = 3000000,
};
