/* Monte-Carlo tree search, with all-moves-as-first estimates (RAVE) and priors. */
#pragma once

#include "playout.h"

/* Wins are counted for the side that plays the node's move. */
typedef struct
{
  guint32 first_child; /* or 0 before it is expanded */
  guint16 n_children;
  guint16 vertex;
  guint32 playouts;
  float wins; /* these two include the prior */
  float games;
  float rave_wins;
  float rave_games;
} Node;

typedef struct
{
  Node *nodes; /* the root is the first */
  guint32 n_nodes;
  Playout start;
  const Shapes *shapes;
  QpRandom *random;
  gboolean watchful;
  double komi; /* what it plays for */
  int depth;
} Tree;

void tree_init (Tree *self, const Shapes *shapes);
void tree_clear (Tree *self);

/* Forgets the last search, and starts one among @vertices. Set the other fields first. */
void tree_plant (Tree *self, const QpPosition *position, const int *vertices, int n_vertices);

/* Runs one playout. Returns the root's child that it went through, and Black's lead in it. */
const Node *tree_grow (Tree *self, int *lead);

/* The child most played, or NULL. */
const Node *tree_get_best (const Tree *self, const Node *parent);

/* For qsort() over pointers to nodes: the most played first. */
int compare_nodes (const void *a, const void *b);
