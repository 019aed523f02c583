#include "tree.h"

#include "priors.h"
#include "tactics.h"

#include <math.h>

enum
{
  MAX_NODES = 1 << 20,
  MAX_DEPTH = 64,
  EXPAND_AFTER = 8
};

#define RAVE_EQUIVALENCE 2500.0F /* games at which a node's own results outweigh RAVE's */
#define MARGIN_SHARE 0.12        /* of a game's worth that depends on the margin */

void
tree_init (Tree *self, const Shapes *shapes)
{
  self->nodes = g_new (Node, MAX_NODES);
  self->shapes = shapes;
}

void
tree_clear (Tree *self)
{
  g_clear_pointer (&self->nodes, g_free);
}

static void
add_child (Tree *self, Node *parent, const Playout *playout, int vertex)
{
  Prior prior =
    vertex == PASS ? (Prior){ 1, 9 } : get_prior (playout, self->shapes, vertex, self->watchful);
  float games = (float) (prior.wins + prior.losses);

  /* A trace of noise breaks ties, which would otherwise all go to the same corner. */
  float wins = (float) (prior.wins + qp_random_unit (self->random) * 0.05);

  if (parent->n_children++ == 0)
    parent->first_child = self->n_nodes;
  self->nodes[self->n_nodes++] = (Node){
    .vertex = (guint16) vertex,
    .wins = wins,
    .games = games,
    .rave_wins = wins,
    .rave_games = games,
  };
}

static void
expand (Tree *self, Node *node, const Playout *playout)
{
  const Goban *goban = &playout->goban;

  if (self->n_nodes + MAX_POINTS + 1 > MAX_NODES)
    return;

  for (int i = 0; i < goban->n_empty; i++)
    if (goban_is_legal (goban, goban->empties[i], playout->color)
        && !is_own_eye (goban, goban->empties[i], playout->color))
      add_child (self, node, playout, goban->empties[i]);
  add_child (self, node, playout, PASS);
}

void
tree_plant (Tree *self, const QpPosition *position, const int *vertices, int n_vertices)
{
  playout_init (&self->start, position);
  self->nodes[0] = (Node){ 0 };
  self->n_nodes = 1;
  self->depth = 0;
  for (int i = 0; i < n_vertices; i++)
    add_child (self, self->nodes, &self->start, vertices[i]);
}

static float
get_urgency (const Node *node)
{
  float trust =
    node->rave_games
    / (node->rave_games + node->games + node->rave_games * node->games / RAVE_EQUIVALENCE);

  return trust * node->rave_wins / node->rave_games + (1 - trust) * node->wins / node->games;
}

static Node *
select_child (const Tree *self, const Node *parent)
{
  Node *children = &self->nodes[parent->first_child];
  Node *best = children;
  float most = -1;

  for (int i = 0; i < parent->n_children; i++)
    {
      float urgency = get_urgency (&children[i]);

      if (urgency > most)
        {
          most = urgency;
          best = &children[i];
        }
    }
  return best;
}

static void
credit (Tree *self, Node *parent, Node *played, const Playout *playout, int color, float worth)
{
  played->playouts++;
  played->games++;
  played->wins += worth;

  for (int i = 0; i < parent->n_children; i++)
    {
      Node *child = &self->nodes[parent->first_child + (guint32) i];

      if (child == played
          || (child->vertex != PASS && playout->first_colors[child->vertex] == color))
        {
          child->rave_games++;
          child->rave_wins += worth;
        }
    }
}

static float
get_worth_for_black (const Tree *self, int lead)
{
  double margin = lead - self->komi;
  double size = sqrt (qp_grid_count (self->start.goban.grid));

  return (float) (0.5 + (0.5 - MARGIN_SHARE) * ((margin > 0) - (margin < 0))
                  + MARGIN_SHARE * margin / (fabs (margin) + size));
}

const Node *
tree_grow (Tree *self, int *lead)
{
  Playout playout = self->start;
  Node *path[MAX_DEPTH + 1] = { self->nodes };
  int color = playout.color;
  int depth = 0;
  float worth;

  do
    {
      Node *node = select_child (self, path[depth]);

      path[++depth] = node;
      playout_play (&playout, node->vertex);
      if (node->n_children == 0 && node->playouts >= EXPAND_AFTER && playout.passes < 2)
        expand (self, node, &playout);
    }
  while (depth < MAX_DEPTH && path[depth]->n_children > 0);

  /* Passes in the tree leave dead stones on the board, which the playout must still take. */
  playout.passes = 0;
  playout_finish (&playout, self->shapes, self->random);
  *lead = playout_get_lead (&playout);
  worth = get_worth_for_black (self, *lead);

  for (int i = 0; i < depth; i++, color = other_color (color))
    credit (self, path[i], path[i + 1], &playout, color, color == BLACK ? worth : 1 - worth);
  self->depth = MAX (self->depth, depth);
  return path[1];
}

int
compare_nodes (const void *a, const void *b)
{
  const Node *first = *(const Node *const *) a;
  const Node *second = *(const Node *const *) b;

  if (first->playouts != second->playouts)
    return first->playouts > second->playouts ? -1 : 1;
  return (get_urgency (first) < get_urgency (second))
         - (get_urgency (first) > get_urgency (second));
}

const Node *
tree_get_best (const Tree *self, const Node *parent)
{
  const Node *best = NULL;

  for (int i = 0; i < parent->n_children; i++)
    {
      const Node *child = &self->nodes[parent->first_child + (guint32) i];

      if (child->playouts > 0 && (best == NULL || compare_nodes (&child, &best) < 0))
        best = child;
    }
  return best;
}
