/* The threads of a search, its reports, and when to stop. */
#include "qp-root.h"

enum
{
  SMALL_TABLE_BITS = 16,
  USUAL_TABLE_BITS = 21,
  FORCED_MOVE_DEPTH = 8, /* with one move to choose from, the least that says how the game stands */
  FORCED_MOVE_SHARE = 8, /* such a move gets one part in so many of the time, unless a clock runs */
  WIN_CONFIRMATION = 6,  /* plies beyond a win, before it is trusted to be the shortest */
};

typedef struct Run Run;

typedef struct
{
  Run *run;
  QpRoot *root;
  GThread *thread;
  _Atomic guint64 nodes;
} Helper;

struct Run
{
  QpSearch *search;
  const QpPlan *plan;
  QpRoot *leader;
  int over;     /* atomic */
  int n_steady; /* depths with the same best move */
  int n_proven; /* and with a proof */
  int n_helpers;
  Helper helpers[QP_MAX_THREADS];
};

void
qp_search_prepare_table (const QpSearch *self, QpTable **table)
{
  const QpLimits *limits = qp_search_get_limits (self);
  int bits = limits->level >= QP_MAX_LEVEL - 1 ? USUAL_TABLE_BITS : SMALL_TABLE_BITS;

  if (limits->memory_mb > 0)
    bits = (int) g_bit_storage ((gulong) limits->memory_mb) + 15;
  if (*table != NULL && qp_table_get_bits (*table) != bits)
    g_clear_pointer (table, qp_table_free);
  if (*table == NULL)
    *table = qp_table_new (bits);
  qp_table_age (*table);
}

int
qp_search_count_threads (const QpSearch *self)
{
  const QpLimits *limits = qp_search_get_limits (self);

  return limits->level == QP_MAX_LEVEL && limits->nodes == 0 ? MIN (limits->threads, QP_MAX_THREADS)
                                                             : 1;
}

static guint64
count_nodes (const Run *self)
{
  guint64 nodes = self->leader->nodes;

  for (int i = 0; i < self->n_helpers; i++)
    nodes += self->helpers[i].nodes;
  return nodes;
}

/* The first depth is always finished, unless the answer is no longer wanted. */
static gboolean
should_leader_stop (QpRoot *root)
{
  Run *self = root->owner;

  if (qp_search_should_stop (self->search, count_nodes (self)))
    return root->depth > 0 || qp_search_is_cancelled (self->search);
  return self->plan->nodes > 0 && root->nodes >= self->plan->nodes && root->depth > 0;
}

static gboolean
should_helper_stop (QpRoot *root)
{
  Helper *helper = root->owner;

  helper->nodes = root->nodes;
  return g_atomic_int_get (&helper->run->over);
}

static gpointer
help (gpointer data)
{
  Helper *helper = data;

  helper->root->owner = helper;
  helper->root->should_stop = should_helper_stop;
  while (helper->root->depth < helper->run->plan->depth && qp_root_deepen (helper->root))
    continue;
  return NULL;
}

static void
remove_banned (QpRoot *root, const QpLimits *limits)
{
  for (int k = 0; k < limits->n_banned; k++)
    for (int i = 0; i < root->n_moves && root->n_moves > 1; i++)
      if (root->moves[i].line.moves[0] == limits->banned[k])
        root->moves[i] = root->moves[--root->n_moves];
}

/* Two draws, so that small errors are commoner than large ones. */
static void
misjudge (QpRoot *root, QpRandom *random, int noise)
{
  for (int i = 0; i < root->n_moves; i++)
    {
      root->moves[i].bias = qp_random_below (random, noise + 1);
      root->moves[i].bias -= qp_random_below (random, noise + 1);
    }
}

static void
report (Run *self)
{
  const QpRoot *root = self->leader;
  QpCandidate candidates[QP_MAX_CANDIDATES] = { 0 };
  int count = root->depth > 0 ? MIN (root->n_lines, root->n_moves) : 1;

  for (int i = 0; i < count; i++)
    {
      candidates[i].length = root->moves[i].line.length;
      memcpy (candidates[i].line, root->moves[i].line.moves, sizeof candidates[i].line);
      qp_candidate_set_score (&candidates[i], root->moves[i].score, self->plan->winrate_scale);
      if (root->partial)
        candidates[i].mate = MAX (candidates[i].mate, 0);
      if (self->plan->size > offsetof (QpPlan, describe) && self->plan->describe != NULL)
        self->plan->describe (root, root->moves[i].score, &candidates[i]);
    }
  qp_search_report (self->search, root->depth, count_nodes (self), candidates, count);
}

/* A forced move needs no thought, but its score is shown. Time that would otherwise go unused is
 * given to an engine's solver, where a win seems near. */
static gboolean
has_scored_forced_move (const Run *self)
{
  const QpLimits *limits = qp_search_get_limits (self->search);
  gboolean may_find_win = self->plan->between != NULL && limits->usual_ms == 0
                          && self->leader->moves[0].score > self->plan->winrate_scale;

  return self->leader->depth >= FORCED_MOVE_DEPTH
         && (limits->clock_ms > 0
             || (!may_find_win && qp_search_get_spent (self->search) * FORCED_MOVE_SHARE >= 1));
}

/* A move that has taken nearly all the nodes, depth after depth, needs less time. A falling score
 * needs more. */
static gboolean
is_finished (Run *self, int fall)
{
  const QpLimits *limits = qp_search_get_limits (self->search);
  const QpRoot *root = self->leader;
  const QpRootMove *best = &root->moves[0];
  double doubt = 1.55 - (double) best->nodes / (double) MAX (root->nodes, 1);

  if (root->depth >= MIN (self->plan->depth, limits->depth > 0 ? limits->depth : G_MAXINT))
    return TRUE;
  if (limits->lines > 0 || limits->depth > 0)
    return FALSE;
  if (root->n_moves == 1 && has_scored_forced_move (self))
    return TRUE;
  if (self->n_proven > 0
      && (self->n_proven == self->plan->proof_depths
          || root->depth >= QP_SCORE_WIN - ABS (best->score) + WIN_CONFIRMATION))
    return TRUE;
  return qp_search_has_had_enough (self->search, doubt * (1.4 - 0.08 * MIN (self->n_steady, 6))
                                                   * (1 + CLAMP (fall, 0, 60) / 100.0));
}

static void
lead (Run *self)
{
  QpRoot *root = self->leader;

  for (gboolean finished = FALSE; !finished;)
    {
      QpRootMove before = root->moves[0];

      finished = !qp_root_deepen (root);
      self->n_steady =
        root->moves[0].line.moves[0] == before.line.moves[0] ? self->n_steady + 1 : 0;
      self->n_proven = ABS (root->moves[0].score) > QP_SCORE_PROVEN ? self->n_proven + 1 : 0;
      report (self);
      finished = finished || is_finished (self, before.score - root->moves[0].score);
      if (!finished && self->plan->between != NULL)
        self->plan->between (root);
    }
}

void
qp_search_run (QpSearch *self, const QpPlan *plan, QpRoot *const *roots, int n_roots)
{
  const QpLimits *limits = qp_search_get_limits (self);
  Run run = { self, plan, roots[0], .n_helpers = n_roots - 1 };

  g_return_if_fail (n_roots > 0 && n_roots <= QP_MAX_THREADS && roots[0]->n_moves > 0);

  for (int i = 0; i < n_roots; i++)
    remove_banned (roots[i], limits);
  run.leader->owner = &run;
  run.leader->should_stop = should_leader_stop;
  run.leader->n_lines = CLAMP (limits->lines, 1, QP_MAX_CANDIDATES);
  misjudge (run.leader, qp_search_get_random (self), plan->noise);
  report (&run);

  for (int i = 0; i < run.n_helpers; i++)
    {
      run.helpers[i].run = &run;
      run.helpers[i].root = roots[i + 1];
      run.helpers[i].thread = g_thread_new ("search", help, &run.helpers[i]);
    }
  lead (&run);
  g_atomic_int_set (&run.over, TRUE);
  for (int i = 0; i < run.n_helpers; i++)
    g_thread_join (run.helpers[i].thread);
  for (int i = 0; i < n_roots; i++)
    roots[i]->should_stop = NULL, roots[i]->owner = NULL;
}
