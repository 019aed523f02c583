/* The search: a tree that grows by one evaluation at a time, along the moves that PUCT picks. */
#pragma once

#include "network.h"

#define MAX_EDGES 32 /* the likeliest moves of a position; the rest are never tried */

typedef struct Node Node;

typedef struct
{
  Node *child; /* NULL until it has been tried */
  float prior;
  guint16 vertex;
  guint16 pending; /* how many threads are down there */
} Edge;

/* For the side to move, komi counted. */
typedef struct
{
  float winrate;
  float lead;
} Value;

struct Node
{
  Value own;    /* the network's */
  Value mean;   /* with all beneath it */
  float doubt;  /* of its own lead */
  float weight; /* how much its mean counts for: see Manner */
  int visits;
  int n_edges;
  Edge edges[MAX_EDGES];
};

typedef struct Tree Tree;

/* How to search, which depends on the network. */
typedef struct
{
  float exploration;
  float temperature; /* of the priors */
  float greed;       /* how much points matter beside winning: 1 is usual */
  float distrust;    /* an opinion's weight is divided by this power of its doubt */
} Manner;

Tree *tree_new (const Manner *manner);

/* For a local fight: to win is to own the points that are set in @stakes. */
Tree *tree_new_focused (const guint8 *stakes);
void tree_free (Tree *self);

/* Lists the likeliest legal moves that are @allowed, by vertex; with NULL, of all. */
void list_edges (const State *state, const Opinion *opinion, const guint8 *allowed,
                 float temperature, Node *node);

Value tree_get_value (const Tree *self, const State *state, const Opinion *opinion);

/* Starts from the edges of @root, with whatever the last search learnt about them. */
void tree_plant (Tree *self, const State *state, const Node *root, const Opinion *opinion);

/* Any number of threads may do this at once. Returns FALSE once the tree is full. */
gboolean tree_grow (Tree *self, Network *network);

/* Has @count more threads grow it until they are stopped, each with a copy of @network. */
void tree_start_helpers (Tree *self, const Network *network, int count);
void tree_stop_helpers (Tree *self);

typedef struct
{
  int visits;
  int depth;
  int margin; /* by how many visits the first move is ahead of every other */
  int n_candidates;
  QpCandidate candidates[QP_MAX_CANDIDATES];
  float ownership[MAX_POINTS]; /* Black's */
} Findings;

void tree_read (Tree *self, Findings *findings);
