#include "tree.h"

#include <math.h>
#include <qp-root.h>

enum
{
  MAX_NODES = 200000, /* about 110 MB */
  MAX_DEPTH = 120,
  CACHE_SIZE = 1 << 13,
  REUSE_DEPTH = 3,
};

#define FIRST_PLAY_DOUBT 0.33F /* how much worse than its parent an untried move may count */
#define POINTS_WORTH 0.17F     /* of winning, which goes from -1 to 1 */
#define DECIDED_WORTH 0.2F     /* more, once the game is won or lost */
#define CONFIDENCE 0.7F        /* how far the utility of a move tried once may be out */
#define OWN_WEIGHT 1.4F /* of the network's opinion of a position, over one from beneath it */

typedef struct
{
  guint64 key;
  Node node; /* with no children */
} Memory;

struct Tree
{
  GMutex lock;
  GCond grown;
  Manner manner;
  State state;
  Node *root;
  int depth;
  float centre; /* Black's lead at the root: a point matters most around there */
  float scale;
  float points_worth;
  int n_opinions;
  float ownership[MAX_POINTS]; /* Black's, summed over those */
  Memory *cache;
  guint8 *stakes;         /* or NULL */
  const Network *network; /* which the helpers copy */
  int helping;            /* atomic */
  int n_helpers;
  GThread *helpers[QP_MAX_THREADS];
};

Tree *
tree_new (const Manner *manner)
{
  Tree *self = g_new0 (Tree, 1);

  self->manner = *manner;
  g_mutex_init (&self->lock);
  g_cond_init (&self->grown);
  self->cache = g_new0 (Memory, CACHE_SIZE);
  return self;
}

Tree *
tree_new_focused (const guint8 *stakes)
{
  /* A vital point is often one that looks unlikely. */
  Tree *self = tree_new (&(Manner){ .exploration = 1.1F, .temperature = 1.3F, .greed = 1 });

  self->stakes = g_memdup2 (stakes, MAX_POINTS);
  return self;
}

static void
node_free (Node *node)
{
  for (int i = 0; node != NULL && i < node->n_edges; i++)
    node_free (node->edges[i].child);
  g_free (node);
}

void
tree_free (Tree *self)
{
  node_free (self->root);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->grown);
  g_free (self->cache);
  g_free (self->stakes);
  g_free (self);
}

void
list_edges (const State *state, const Opinion *opinion, const guint8 *allowed, float temperature,
            Node *node)
{
  const Goban *goban = &state->goban;
  Edge *edges = node->edges;
  float sum = 0;
  int count = 0;

  for (int i = 0; i <= goban->n_empty; i++)
    {
      int vertex = i < goban->n_empty ? goban->empties[i] : PASS;
      float logit =
        opinion->policy[vertex != PASS ? goban_point (goban, vertex) : qp_grid_count (goban->grid)];
      int place;

      if ((count == MAX_EDGES && logit <= edges[count - 1].prior)
          || (allowed != NULL && !allowed[vertex])
          || (vertex != PASS && !goban_is_legal (goban, vertex, state->color)))
        continue;

      count = MIN (count + 1, MAX_EDGES);
      for (place = count - 1; place > 0 && edges[place - 1].prior < logit; place--)
        edges[place] = edges[place - 1];
      edges[place] = (Edge){ .prior = logit, .vertex = (guint16) vertex };
    }

  for (int i = count - 1; i >= 0; i--)
    sum += edges[i].prior = expf ((edges[i].prior - edges[0].prior) / temperature);
  for (int i = 0; i < count; i++)
    edges[i].prior /= sum;
  node->n_edges = count;
}

static float
get_sign (int color)
{
  return color == BLACK ? 1 : -1;
}

Value
tree_get_value (const Tree *self, const State *state, const Opinion *opinion)
{
  float sum = 0, count = 0;

  for (int i = 0; self->stakes != NULL && i < qp_grid_count (state->goban.grid); i++)
    sum += (float) self->stakes[i] * opinion->ownership[i], count += (float) self->stakes[i];
  return (Value){ count > 0 ? (1 + sum / count) / 2 : opinion->winrate, opinion->lead };
}

static guint64
get_key (const State *state)
{
  Stakes stakes = state->stakes;
  guint64 facts = (guint64) (gint64) (stakes.komi * 16) * 2 + (guint64) stakes.by_territory;
  const int parts[] = { state->color, state->goban.ko, state->recent[0], state->goban.grid.columns,
                        state->goban.grid.rows };

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    facts = qp_scramble (facts) + (guint64) parts[i];
  return state->goban.key ^ qp_scramble (facts);
}

/* Detaches the node with @key from those at *@slot and up to @depth beneath it. */
static Node *
take_node (Node **slot, const State *state, guint64 key, int depth)
{
  Node *found = NULL;

  if (*slot != NULL && get_key (state) == key)
    return g_steal_pointer (slot);

  for (int i = 0; *slot != NULL && depth > 0 && found == NULL && i < (*slot)->n_edges; i++)
    if ((*slot)->edges[i].child != NULL && (*slot)->edges[i].child->visits > 1)
      {
        State next = *state;

        state_play (&next, (*slot)->edges[i].vertex);
        found = take_node (&(*slot)->edges[i].child, &next, key, depth - 1);
      }
  return found;
}

static Value
turn_round (Value value)
{
  return (Value){ 1 - value.winrate, -value.lead };
}

/* Once the game is decided, only the points tell one move from another. */
static float
get_utility (const Tree *self, Value value, int color)
{
  float gain = (value.lead - get_sign (color) * self->centre) / self->scale;

  return 2 * value.winrate - 1 + self->points_worth * gain / sqrtf (1 + gain * gain / 3);
}

static float
weigh_opinion (const Tree *self, const Node *node)
{
  return powf (node->doubt, -self->manner.distrust);
}

/* Moves that have turned out worse than the others count for less than their weight. */
static void
update (const Tree *self, Node *node, int color)
{
  float utilities[MAX_EDGES], mean = 0, beneath = 0, total = 0, share;
  float own = weigh_opinion (self, node);
  Value sum = { 0 };
  int visits = 0;

  for (int i = 0; i < node->n_edges; i++)
    if (node->edges[i].child != NULL)
      {
        utilities[i] = get_utility (self, turn_round (node->edges[i].child->mean), color);
        visits += node->edges[i].child->visits;
        beneath += node->edges[i].child->weight;
        mean += utilities[i] * node->edges[i].child->weight;
      }
  for (int i = 0; i < node->n_edges; i++)
    if (node->edges[i].child != NULL)
      {
        const Node *child = node->edges[i].child;
        float surprise =
          (utilities[i] - mean / beneath) * 2.5F * sqrtf (sqrtf ((float) child->visits));
        float weight =
          child->weight * sqrtf (1 + surprise / sqrtf (1 + surprise * surprise) + 1e-3F);

        total += weight;
        sum.winrate += weight * (1 - child->mean.winrate);
        sum.lead -= weight * child->mean.lead;
      }

  node->visits = visits + 1;
  node->weight = own + beneath;
  share = visits > 0 ? beneath / total : 0;
  own *= OWN_WEIGHT;
  total = own + beneath;
  node->mean.lead = (own * node->own.lead + share * sum.lead) / total;
  /* Rounding can carry a mean of certainties past 1. */
  node->mean.winrate = fminf ((own * node->own.winrate + share * sum.winrate) / total, 1);
}

static void
add_ownership (Tree *self, const Opinion *opinion, int color)
{
  self->n_opinions++;
  for (int i = 0; i < qp_grid_count (self->state.goban.grid); i++)
    self->ownership[i] += get_sign (color) * opinion->ownership[i];
}

void
tree_plant (Tree *self, const State *state, const Node *root, const Opinion *opinion)
{
  Node *old = take_node (&self->root, &self->state, get_key (state), REUSE_DEPTH);

  node_free (self->root);
  self->root = g_memdup2 (root, sizeof *root);
  for (int i = 0; old != NULL && i < old->n_edges; i++)
    for (int k = 0; k < root->n_edges; k++)
      if (old->edges[i].vertex == root->edges[k].vertex)
        self->root->edges[k].child = g_steal_pointer (&old->edges[i].child);
  node_free (old);

  self->state = *state;
  self->centre = (self->stakes != NULL ? 1 : 0.85F) * get_sign (state->color) * root->own.lead;
  self->scale = 0.75F * sqrtf ((float) qp_grid_count (state->goban.grid));
  self->points_worth =
    self->manner.greed * (POINTS_WORTH + DECIDED_WORTH * powf (2 * root->own.winrate - 1, 4));
  self->depth = self->n_opinions = 0;
  memset (self->ownership, 0, sizeof self->ownership);
  add_ownership (self, opinion, state->color);
  update (self, self->root, state->color);
}

/* NULL if each move that is worth trying is being evaluated. */
static Edge *
choose (const Tree *self, Node *node, int color)
{
  float reach = self->manner.exploration * (1 + 0.4F * logf (1 + (float) node->visits / 500))
                * sqrtf ((float) node->visits - 0.9F);
  float tried = 0, best = -G_MAXFLOAT, untried;
  Edge *chosen = NULL;

  for (int i = 0; i < node->n_edges; i++)
    tried += node->edges[i].child != NULL ? node->edges[i].prior : 0;
  untried = get_utility (self, node->mean, color)
            - FIRST_PLAY_DOUBT * sqrtf (tried) * (node == self->root ? 0.5F : 1);

  for (Edge *edge = node->edges; edge < node->edges + node->n_edges; edge++)
    {
      float visits = edge->child != NULL ? (float) edge->child->visits : 0;
      float score =
        edge->child != NULL ? get_utility (self, turn_round (edge->child->mean), color) : untried;

      score +=
        (reach * edge->prior - 0.5F * (float) edge->pending) / (1 + visits + (float) edge->pending);
      if (score > best && (edge->child != NULL || edge->pending == 0))
        best = score, chosen = edge;
    }
  return chosen;
}

/* Lets go of the lock meanwhile. */
static Node *
evaluate (Tree *self, Network *network, const State *state)
{
  guint64 key = get_key (state);
  Memory *memory = &self->cache[key % CACHE_SIZE];
  Node *node;
  Opinion opinion;

  if (memory->key == key)
    return g_memdup2 (&memory->node, sizeof memory->node);

  g_mutex_unlock (&self->lock);
  node = g_new0 (Node, 1);
  network_judge (network, state, (int) (key >> 61), &opinion);
  list_edges (state, &opinion, NULL, self->manner.temperature, node);
  node->own = node->mean = tree_get_value (self, state, &opinion);
  node->doubt = opinion.doubt;
  node->weight = weigh_opinion (self, node);
  node->visits = 1;
  g_mutex_lock (&self->lock);

  *memory = (Memory){ key, *node };
  add_ownership (self, &opinion, state->color);
  return node;
}

/* Returns whether it got anywhere. Nothing follows a second pass. */
static gboolean
descend (Tree *self, Network *network, Node *node, State *state, int depth)
{
  int color = state->color;
  gboolean reached = TRUE, passed = depth > 0 && state->recent[0] == PASS;
  Edge *edge;

  self->depth = MAX (self->depth, depth);
  if (node->n_edges == 0 || depth == MAX_DEPTH)
    {
      node->weight += weigh_opinion (self, node);
      node->visits++;
      return TRUE;
    }
  if ((edge = choose (self, node, color)) == NULL)
    return FALSE;

  state_play (state, edge->vertex);
  edge->pending++;
  if (edge->child != NULL)
    reached = descend (self, network, edge->child, state, depth + 1);
  else
    {
      edge->child = evaluate (self, network, state);
      if (passed && edge->vertex == PASS)
        edge->child->n_edges = 0;
    }
  edge->pending--;
  update (self, node, color);
  return reached;
}

gboolean
tree_grow (Tree *self, Network *network)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  State state = self->state;

  if (self->root->visits >= MAX_NODES)
    return FALSE;

  if (descend (self, network, self->root, &state, 0))
    g_cond_broadcast (&self->grown);
  else
    g_cond_wait (&self->grown, &self->lock);
  return TRUE;
}

static gpointer
help (gpointer data)
{
  Tree *self = data;
  g_autoptr (Network) network = network_copy (self->network);

  while (g_atomic_int_get (&self->helping) && tree_grow (self, network))
    continue;
  return NULL;
}

void
tree_start_helpers (Tree *self, const Network *network, int count)
{
  self->network = network;
  g_atomic_int_set (&self->helping, TRUE);
  while (self->n_helpers < count)
    self->helpers[self->n_helpers++] = g_thread_new ("search", help, self);
}

void
tree_stop_helpers (Tree *self)
{
  g_atomic_int_set (&self->helping, FALSE);
  while (self->n_helpers > 0)
    g_thread_join (self->helpers[--self->n_helpers]);
}

static int
count_visits (const Edge *edge)
{
  return edge->child != NULL ? edge->child->visits : 0;
}

/* The most visited of those not in @taken. Among equals the likeliest comes first. */
static const Edge *
find_most_visited (const Node *node, guint64 taken)
{
  const Edge *best = NULL;

  for (int i = 0; i < node->n_edges; i++)
    if ((taken >> i & 1) == 0
        && (best == NULL || count_visits (&node->edges[i]) > count_visits (best)))
      best = &node->edges[i];
  return best;
}

/* Of the moves that have had a fair trial, the one that is best even if it has been lucky. */
static const Edge *
find_safest (const Tree *self)
{
  const Edge *best = find_most_visited (self->root, 0);
  int least = MAX (count_visits (best) / 5, 3);
  float most = -G_MAXFLOAT;

  for (const Edge *edge = self->root->edges; edge < self->root->edges + self->root->n_edges; edge++)
    if (count_visits (edge) >= least)
      {
        float bound = get_utility (self, turn_round (edge->child->mean), self->state.color)
                      - CONFIDENCE / sqrtf ((float) edge->child->visits);

        if (bound > most)
          most = bound, best = edge;
      }
  return best;
}

static void
describe (const Tree *self, const Edge *edge, QpCandidate *candidate)
{
  Value value = edge->child != NULL ? turn_round (edge->child->mean) : self->root->mean;

  *candidate = (QpCandidate){ .winrate = value.winrate };
  candidate->lead = value.lead;
  candidate->doubt = (edge->child != NULL ? edge->child : self->root)->doubt;
  candidate->prior = edge->prior;
  candidate->visits = (guint32) count_visits (edge);
  do
    {
      candidate->line[candidate->length++] = goban_move (&self->state.goban, edge->vertex);
      edge = edge->child != NULL ? find_most_visited (edge->child, 0) : NULL;
    }
  while (edge != NULL && edge->child != NULL && candidate->length < QP_MAX_LINE);
}

void
tree_read (Tree *self, Findings *findings)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const Edge *edge = find_safest (self);
  guint64 taken = 0;

  findings->visits = self->root->visits;
  findings->depth = self->depth + 1;
  findings->n_candidates = 0;
  do
    {
      describe (self, edge, &findings->candidates[findings->n_candidates++]);
      taken |= G_GUINT64_CONSTANT (1) << (edge - self->root->edges);
      edge = find_most_visited (self->root, taken);
    }
  while (edge != NULL && edge->child != NULL && findings->n_candidates < QP_MAX_CANDIDATES);

  findings->margin = (int) findings->candidates[0].visits
                     - (findings->n_candidates > 1 ? (int) findings->candidates[1].visits : 0);
  for (int i = 0; i < qp_grid_count (self->state.goban.grid); i++)
    findings->ownership[i] = self->ownership[i] / (float) self->n_opinions;
}
