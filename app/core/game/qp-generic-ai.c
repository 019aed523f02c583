#include "qp-generic-ai.h"

#include "qp-games.h"

#include <math.h>

enum
{
  MAX_NODES = 1 << 19,
  MAX_DEPTH = 64,
  MAX_PLAYOUT = 600,
  TIME_MS = 2000
};

#define EXPLORATION 0.9

static const int level_playouts[QP_MAX_LEVEL] = {
  2, 8, 20, 50, 120, 300, 800, 2500, 8000, G_MAXINT
};

const QpAi qp_generic_ai = { .size = sizeof (QpAi), .bench_nodes = 5000 };

typedef struct
{
  QpMove move;
  QpSide mover;
  int first_child;
  int n_children;
  int games;
  float wins;
} Node;

typedef struct
{
  const QpRules *rules;
  QpSearch *search;
  GArray *nodes;
  QpMove moves[QP_MAX_MOVES];
} Tree;

static Node *
get_node (const Tree *self, int index)
{
  return &g_array_index (self->nodes, Node, index);
}

static int
list_moves (Tree *self, const QpPosition *position)
{
  return self->rules->list_moves (position, self->moves);
}

static void
expand (Tree *self, int index, const QpPosition *position)
{
  int count = list_moves (self, position);

  get_node (self, index)->first_child = (int) self->nodes->len;
  get_node (self, index)->n_children = count;

  /* In random order, as children are first tried in order. */
  for (; count > 0; count--)
    {
      int pick = qp_random_below (qp_search_get_random (self->search), count);
      Node child = { .move = self->moves[pick], .mover = self->rules->get_turn (position) };

      self->moves[pick] = self->moves[count - 1];
      g_array_append_val (self->nodes, child);
    }
}

static int
select_child (const Tree *self, const Node *parent)
{
  int best = parent->first_child;
  double most = -1;

  for (int i = parent->first_child; i < parent->first_child + parent->n_children; i++)
    {
      const Node *child = get_node (self, i);
      double urgency;

      if (child->games == 0)
        return i;

      urgency = (double) child->wins / child->games
                + EXPLORATION * sqrt (log (parent->games) / child->games);
      if (urgency > most)
        {
          most = urgency;
          best = i;
        }
    }
  return best;
}

static QpSide
play_out (Tree *self, QpPosition *position)
{
  for (int i = 0; i < MAX_PLAYOUT && !qp_search_is_cancelled (self->search); i++)
    {
      QpOutcome outcome = self->rules->get_outcome (position);
      int count = outcome.phase == QP_PHASE_PLAYING ? list_moves (self, position) : 0;

      if (count == 0)
        return outcome.phase == QP_PHASE_OVER ? outcome.winner : QP_SIDE_NONE;
      self->rules->play (
        position, self->moves[qp_random_below (qp_search_get_random (self->search), count)], NULL);
    }
  return QP_SIDE_NONE;
}

static int
grow (Tree *self, QpPosition *position)
{
  int path[MAX_DEPTH] = { 0 };
  int depth = 0;
  QpSide winner;

  while (get_node (self, path[depth])->n_children > 0 && depth < MAX_DEPTH - 1)
    {
      int index = select_child (self, get_node (self, path[depth]));

      path[++depth] = index;
      self->rules->play (position, get_node (self, index)->move, NULL);
      if (get_node (self, index)->games == 1 && self->nodes->len < MAX_NODES)
        expand (self, index, position);
    }

  winner = play_out (self, position);
  for (int i = 0; i <= depth; i++)
    {
      Node *node = get_node (self, path[i]);

      node->games++;
      node->wins += winner == QP_SIDE_NONE ? 0.5F : (float) (winner == node->mover);
    }
  return depth;
}

static const Node *
get_best_child (const Tree *self, const Node *parent)
{
  const Node *best = NULL;

  for (int i = 0; i < parent->n_children; i++)
    {
      const Node *child = get_node (self, parent->first_child + i);

      if (best == NULL || (float) child->games + child->wins > (float) best->games + best->wins)
        best = child;
    }
  return best;
}

void
qp_generic_search (const QpGame *game, const QpPosition *position, QpSearch *search)
{
  g_autoptr (GArray) nodes = g_array_new (FALSE, TRUE, sizeof (Node));
  Tree tree = { game->rules, search, g_array_set_size (nodes, 1) };
  guint64 limit = (guint64) level_playouts[qp_search_get_limits (search)->level - 1];
  QpCandidate best = { .length = 0 };
  guint64 playouts = 0;
  int depth = 0;

  qp_search_set_default_time (search, TIME_MS);
  expand (&tree, 0, position);
  do
    {
      g_auto (QpOwnedPosition) trial = qp_owned_position_copy (game, position);
      int reached = grow (&tree, trial.position);

      depth = MAX (depth, reached);
    }
  while (++playouts < limit && !qp_search_should_stop (search, playouts));

  for (const Node *node = get_best_child (&tree, get_node (&tree, 0));
       node != NULL && node->games > 0 && best.length < QP_MAX_LINE;
       node = get_best_child (&tree, node))
    {
      if (best.length == 0)
        best.winrate = (node->wins + 0.5) / (node->games + 1);
      best.line[best.length++] = node->move;
    }
  qp_search_report (search, depth, playouts, &best, 1);
}
