/* A network's opinion of a position: the likely moves, who owns each point, and who is ahead. It is
 * one of Qipan's own two, or one from a file of KataGo's. Either takes a board of any size. */
#pragma once

#include "kernels.h"
#include "state.h"

#define N_SYMMETRIES 8

/* All for the side to move, by point. */
typedef struct
{
  float policy[MAX_POINTS + 1]; /* logits, of illegal moves too; after the last point, the pass */
  float ownership[MAX_POINTS];  /* from 1 to -1 */
  float lead;                   /* with komi */
  float winrate;
  float doubt; /* how many points the lead is likely to be out */
} Opinion;

typedef struct KataModel KataModel;

/* Room for one thread's arithmetic. */
typedef struct Network Network;

typedef enum
{
  NETWORK_SMALL, /* quick: it plays the lower levels, counts and reads */
  NETWORK_LARGE, /* stronger in equal time: it analyses, and plays the top level */
  N_NETWORK_SIZES
} NetworkSize;

/* The small one. */
Network *network_new (QpCpuLevel level);

/* Holds a reference to @model. With NULL, it is Qipan's own of that @size. */
Network *network_new_full (QpCpuLevel level, NetworkSize size, KataModel *model);

/* The same network, for another thread. */
Network *network_copy (const Network *self);
void network_free (Network *self);

/* Whether network_new_full() would make the same. */
gboolean network_is (const Network *self, NetworkSize size, const KataModel *model);

/* How many nodes a judgement counts for, so that a larger network's search by nodes does not take
 * much longer. */
guint64 network_get_cost (const Network *self);

/* The board is seen in one of its symmetries, which makes for a slightly different opinion. */
void network_judge (Network *self, const State *state, int symmetry, Opinion *opinion);

/* What the last layer before the heads held, in the last judgement and its symmetry. */
Image network_get_trunk (const Network *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Network, network_free)
