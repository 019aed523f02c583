#include "qp-table.h"

enum
{
  AT_LEAST = 1,
  AT_MOST = 2
};

typedef struct
{
  guint64 key;
  gint16 score;
  guint16 move;
  gint8 depth;
  guint8 bounds;
  guint8 age;
} Entry;

/* Entries are paired: a key lives in its own slot or the neighbour's. */
struct QpTable
{
  Entry *entries;
  guint64 mask;
  guint8 age;
};

QpTable *
qp_table_new (int bits)
{
  QpTable *self = g_new0 (QpTable, 1);

  self->mask = (G_GUINT64_CONSTANT (1) << CLAMP (bits, 1, 30)) - 1;
  self->entries = g_new0 (Entry, self->mask + 1);
  return self;
}

void
qp_table_free (QpTable *self)
{
  g_free (self->entries);
  g_free (self);
}

void
qp_table_age (QpTable *self)
{
  self->age++;
}

/* The table counts the distance to a win from the node; a search counts it from the root. */
static int
shift_win (int score, int plies)
{
  if (score > QP_SCORE_PROVEN)
    return score + plies;
  return score < -QP_SCORE_PROVEN ? score - plies : score;
}

QpProbe
qp_table_probe (const QpTable *self, guint64 key, int depth, int ply, int alpha, int beta)
{
  const Entry *entry = &self->entries[key & self->mask];
  QpProbe probe = { 0 };

  if (entry->key != key)
    entry = &self->entries[(key & self->mask) ^ 1];
  if (entry->key != key)
    return probe;

  probe.move = entry->move;
  probe.score = shift_win (entry->score, -ply);
  probe.cuts =
    entry->depth >= depth
    && (entry->bounds == (AT_LEAST | AT_MOST) || (entry->bounds == AT_LEAST && probe.score >= beta)
        || (entry->bounds == AT_MOST && probe.score <= alpha));
  return probe;
}

static int
get_worth (const QpTable *self, const Entry *entry, guint64 key)
{
  if (entry->key == key)
    return G_MININT;
  return entry->depth - (entry->age == self->age ? 0 : G_MAXINT8);
}

void
qp_table_store (QpTable *self, guint64 key, int depth, int ply, int alpha, int beta, int score,
                int move)
{
  Entry *entry = &self->entries[key & self->mask];
  Entry *neighbour = &self->entries[(key & self->mask) ^ 1];

  if (get_worth (self, neighbour, key) < get_worth (self, entry, key))
    entry = neighbour;
  if (move == 0 && entry->key == key)
    move = entry->move;

  *entry = (Entry){
    .key = key,
    .score = (gint16) shift_win (score, ply),
    .move = (guint16) move,
    .depth = (gint8) CLAMP (depth, 0, G_MAXINT8),
    .bounds = (guint8) ((score > alpha ? AT_LEAST : 0) | (score < beta ? AT_MOST : 0)),
    .age = self->age,
  };
}
