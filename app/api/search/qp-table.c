#include "qp-table.h"

#include <stdatomic.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

#define N_AGES 64
#define LARGE_PAGE ((gsize) 2 << 20)

/* Threads may write the two halves of a slot in any order. `check` is the key and the data mixed,
 * so a slot that has a half from each of two fits no key. */
typedef struct
{
  _Atomic guint64 check;
  _Atomic guint64 data;
} Slot;

typedef union
{
  guint64 bits;
  struct
  {
    gint16 score;
    gint16 evaluation;
    guint16 move;
    gint8 depth;
    guint8 tag; /* the age, and below it the bounds */
  };
} Data;

/* Slots are paired: a key lives in its own or the neighbour's. */
struct QpTable
{
  gpointer memory;
  Slot *slots;
  guint64 mask;
  int bits;
  int age;
};

/* With small pages, nearly every probe of a large table would also miss the cache of addresses. */
static void
ask_for_large_pages (gpointer memory, gsize size)
{
#ifdef MADV_HUGEPAGE
  gsize skipped = -(guintptr) memory % LARGE_PAGE;

  if (size > 2 * LARGE_PAGE)
    madvise ((char *) memory + skipped, (size - skipped) / LARGE_PAGE * LARGE_PAGE, MADV_HUGEPAGE);
#endif
}

QpTable *
qp_table_new (int bits)
{
  QpTable *self = g_new0 (QpTable, 1);

  self->bits = bits;

  /* Where the machine has less, a smaller table serves. */
  self->mask = (G_GUINT64_CONSTANT (1) << CLAMP (bits, 1, 30)) - 1;
  while (self->mask > G_MAXUINT16 && (self->memory = g_try_new0 (Slot, self->mask + 3)) == NULL)
    self->mask /= 2;
  if (self->memory == NULL)
    self->memory = g_new0 (Slot, self->mask + 3);
  self->slots = (Slot *) ((char *) self->memory + -(guintptr) self->memory % (2 * sizeof (Slot)));
  ask_for_large_pages (self->slots, (self->mask + 1) * sizeof (Slot));
  return self;
}

void
qp_table_free (QpTable *self)
{
  g_free (self->memory);
  g_free (self);
}

int
qp_table_get_bits (const QpTable *self)
{
  return self->bits;
}

void
qp_table_age (QpTable *self)
{
  self->age = (self->age + 1) % N_AGES;
}

void
qp_table_prefetch (const QpTable *self, guint64 key)
{
  __builtin_prefetch (&self->slots[key & self->mask]);
}

/* The table counts the distance to a win from the node; a search counts it from the root. */
static int
shift_win (int score, int plies)
{
  if (score > QP_SCORE_PROVEN)
    return score + plies;
  return score < -QP_SCORE_PROVEN ? score - plies : score;
}

/* Returns whether it is that of @key. */
static inline gboolean
load (const Slot *slot, guint64 key, Data *data)
{
  data->bits = atomic_load_explicit (&slot->data, memory_order_relaxed);
  return (atomic_load_explicit (&slot->check, memory_order_relaxed) ^ data->bits) == key;
}

gboolean
qp_table_read (const QpTable *self, guint64 key, int ply, QpEntry *entry)
{
  Data data;

  if (!load (&self->slots[key & self->mask], key, &data)
      && !load (&self->slots[(key & self->mask) ^ 1], key, &data))
    return FALSE;

  *entry =
    (QpEntry){ shift_win (data.score, -ply), data.tag % 4, data.depth, data.move, data.evaluation };
  return TRUE;
}

static int
get_worth (const QpTable *self, Data data)
{
  return data.depth - (data.tag / 4 == self->age ? 0 : G_MAXINT8);
}

/* What is known of the same position from a search more than @slack deeper is kept. */
static void
put (QpTable *self, guint64 key, int ply, const QpEntry *entry, int slack)
{
  Slot *slot = &self->slots[key & self->mask], *neighbour = &self->slots[(key & self->mask) ^ 1];
  Data old, other;
  Data data = { .score = (gint16) shift_win (entry->score, ply),
                .evaluation = (gint16) entry->evaluation,
                .move = (guint16) entry->move,
                .depth = (gint8) CLAMP (entry->depth, 0, G_MAXINT8),
                .tag = (guint8) (self->age * 4 + entry->bounds) };
  gboolean known = load (slot, key, &old);

  if (!known
      && ((known = load (neighbour, key, &other))
          || get_worth (self, other) < get_worth (self, old)))
    {
      slot = neighbour;
      old = other;
    }
  if (known && get_worth (self, old) > data.depth + slack && entry->bounds != QP_BOUND_EXACT)
    return;
  if (known && data.move == 0)
    data.move = old.move;

  atomic_store_explicit (&slot->data, data.bits, memory_order_relaxed);
  atomic_store_explicit (&slot->check, key ^ data.bits, memory_order_relaxed);
}

void
qp_table_write (QpTable *self, guint64 key, int ply, const QpEntry *entry)
{
  put (self, key, ply, entry, 3);
}

QpProbe
qp_table_probe (const QpTable *self, guint64 key, int depth, int ply, int alpha, int beta)
{
  QpEntry entry;

  if (!qp_table_read (self, key, ply, &entry))
    return (QpProbe){ 0 };
  return (QpProbe){ entry.depth >= depth
                      && (entry.bounds == QP_BOUND_EXACT
                          || (entry.bounds == QP_BOUND_AT_LEAST && entry.score >= beta)
                          || (entry.bounds == QP_BOUND_AT_MOST && entry.score <= alpha)),
                    entry.score, entry.move };
}

void
qp_table_store (QpTable *self, guint64 key, int depth, int ply, int alpha, int beta, int score,
                int move)
{
  int bounds = (score > alpha ? QP_BOUND_AT_LEAST : 0) | (score < beta ? QP_BOUND_AT_MOST : 0);

  put (self, key, ply, &(QpEntry){ score, bounds, depth, move }, G_MAXINT8);
}
