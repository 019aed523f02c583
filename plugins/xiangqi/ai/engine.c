/* The levels, and what a search starts from. */
#include "engine.h"

#include "book.h"
#include "endgames/store.h"
#include "root.h"
#include "search.h"

#include <glib/gi18n-lib.h>

enum
{
  MAX_DEPTH = MAX_PLY - 20,
  KNOWN_DEPTH = 12, /* where the tables have given the verdict */
  TABLE_LEVEL = 9,  /* the first that has them */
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
  { 1, 0, 1, 4, 135, 1, 300 },
  { 1, 0, 4, 7, 84, 2, 300 },
  { 2, 0, MAX_PLY, FULL_SIGHT, 70, 3, 300 },
  { MAX_DEPTH, 480, MAX_PLY, FULL_SIGHT, 56, 4, 300 },
  { MAX_DEPTH, 1500, MAX_PLY, FULL_SIGHT, 40, 5, 500 },
  { MAX_DEPTH, 4000, MAX_PLY, FULL_SIGHT, 28, 6, 500 },
  { MAX_DEPTH, 12000, MAX_PLY, FULL_SIGHT, 20, 8, 1000 },
  { MAX_DEPTH, 48000, MAX_PLY, FULL_SIGHT, 10, 10, 1000 },
  { MAX_DEPTH, 280000, MAX_PLY, FULL_SIGHT, 0, 12, 2000 },
  { MAX_DEPTH, 0, MAX_PLY, FULL_SIGHT, 0, 12, 4000 },
};

static const char *const level_descriptions[QP_MAX_LEVEL] = {
  N_ ("Looks one move ahead, and overlooks most attacks from afar"),
  N_ ("Looks one move ahead, and miscounts long exchanges"),
  N_ ("Sees your reply, but often misjudges quiet moves"),
  N_ ("Sees the simplest tactics, and often misjudges quiet moves"),
  N_ ("Sees short tactics, and plays some loose moves"),
  N_ ("Looks a few moves ahead, with small errors of judgement"),
  N_ ("Calculates combinations, and seldom gives anything away"),
  N_ ("Calculates deeply, with hardly an error of judgement"),
  N_ ("Makes no mistakes on purpose, and has the endgame tables"),
  N_ ("Full strength, for as long as it has to think"),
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
  for (int i = 0; i < QP_MAX_THREADS; i++)
    g_clear_pointer (&self->searchers[i], searcher_free);
  g_clear_pointer (&self->table, qp_table_free);
  g_free (self);
}

/* A move from the book is searched a little too, to say how the game stands. */
static void
consult_book (QpRoot *root, const QpPosition *position, QpSearch *search)
{
  Move known = book_choose (&position->board, qp_search_get_random (search));

  if (known == 0)
    return;
  root->n_moves = 0;
  root->partial = TRUE;
  qp_root_add (root, export_move (known));
}

/* Only the first thread has verdicts, and then it needs no others. */
static void
consult_tables (Searcher *searcher, const QpPosition *position, QpSearch *search, gboolean first)
{
  searcher->verdicts = (Verdicts){ 0 };
  if (qp_search_get_limits (search)->level < TABLE_LEVEL)
    {
      g_clear_pointer (&searcher->prober, prober_free);
      return;
    }

  if (searcher->prober == NULL)
    searcher->prober = prober_new (store_find);
  if (first)
    verdicts_init (&searcher->verdicts, searcher->prober, position, search);
  else
    prober_renew (searcher->prober, store_find);
}

static void
between_depths (QpRoot *root)
{
  Searcher *searcher = root->searcher;

  root->stopped |= verdicts_are_outdated (&searcher->verdicts);
  if (searcher->solver != NULL && searcher->verdicts.count == 0)
    root_solve (root);
}

static void
run_search (QpEngine *self, const QpPosition *position, QpSearch *search)
{
  const QpLimits *limits = qp_search_get_limits (search);
  const Level *level = &levels[limits->level - 1];
  int n_threads = qp_search_count_threads (search);
  QpPlan plan = { sizeof (QpPlan), level->depth,  level->nodes,
                  level->noise,    WINRATE_SCALE, .describe = root_describe };
  QpRoot *roots[QP_MAX_THREADS] = { NULL };

  qp_search_set_default_time (search, level->time_ms);
  qp_search_prepare_table (search, &self->table);
  for (int i = 0; i < n_threads; i++)
    {
      Searcher *searcher = self->searchers[i] != NULL ? self->searchers[i] : searcher_new (NULL);

      searcher->table = self->table;
      searcher->exchange_plies = level->exchange_plies;
      searcher->sight = level->sight;
      consult_tables (searcher, position, search, i == 0);
      if (limits->level < QP_MAX_LEVEL || position->n_free_moves > 0)
        g_clear_pointer (&searcher->solver, g_free);
      else if (i == 0 && searcher->solver == NULL)
        searcher->solver = check_solver_new ();
      root_init (searcher, position);
      if (searcher->verdicts.count > 0)
        {
          plan.depth = KNOWN_DEPTH;
          n_threads = 1;
        }
      if (i == 0 && limits->book && limits->n_banned == 0 && position->n_free_moves == 0
          && position->move_number <= level->book_moves)
        consult_book (&searcher->root, position, search);
      self->searchers[i] = searcher;
      roots[i] = &searcher->root;
    }
  if (self->searchers[0]->solver != NULL || self->searchers[0]->verdicts.awaited != 0)
    plan.between = between_depths;
  qp_search_run (search, &plan, roots, n_threads);
}

static void
think (QpEngine *self, const QpPosition *position, QpSearch *search)
{
  run_search (self, position, search);
  if (verdicts_are_outdated (&self->searchers[0]->verdicts) && !qp_search_is_cancelled (search))
    run_search (self, position, search);
}

const QpAi xiangqi_ai = {
  .size = sizeof (QpAi),
  .create = create,
  .free = destroy,
  .search = think,
  .bench_nodes = 3000000,
  .level_descriptions = level_descriptions,
};
