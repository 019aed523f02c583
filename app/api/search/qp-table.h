/* Scores and a transposition table for alpha-beta engines. Threads may share a table, but for
 * making, ageing and freeing it. */
#pragma once

#include "qp-types.h"

G_BEGIN_DECLS

/* A win in n plies from the root scores QP_SCORE_WIN - n. */
enum
{
  QP_SCORE_WIN = 30000,
  QP_SCORE_PROVEN = QP_SCORE_WIN - 1000, /* anything beyond this is a win or a loss */
  QP_SCORE_INFINITE = QP_SCORE_WIN + 1,
};

typedef struct
{
  gboolean cuts; /* whether `score` settles the node, for the depth and window asked about */
  int score;
  int move; /* the best move found before, or 0 */
} QpProbe;

typedef struct QpTable QpTable;

/* Holds 2^@bits entries of 16 bytes. Memory is touched only as it is used. */
QP_API QpTable *qp_table_new (int bits);
QP_API void qp_table_free (QpTable *self);

/* As it was asked for. */
QP_API int qp_table_get_bits (const QpTable *self);

/* Lets the coming search replace what earlier ones stored. */
QP_API void qp_table_age (QpTable *self);

QP_API QpProbe qp_table_probe (const QpTable *self, guint64 key, int depth, int ply, int alpha,
                               int beta);

/* Stores the @score that a search with the window (@alpha, @beta) gave. @move has 16 bits. */
QP_API void qp_table_store (QpTable *self, guint64 key, int depth, int ply, int alpha, int beta,
                            int score, int move);

/* The same in the raw, for an engine that makes more of it. */
enum
{
  QP_BOUND_AT_LEAST = 1,
  QP_BOUND_AT_MOST = 2,
  QP_BOUND_EXACT = 3,
};

typedef struct
{
  int score;
  int bounds;
  int depth;
  int move;       /* of 16 bits. When written, 0 keeps the one that was there */
  int evaluation; /* likewise of 16 bits, and the engine's own */
} QpEntry;

/* Leaves @entry as it is if the table does not know @key. */
QP_API gboolean qp_table_read (const QpTable *self, guint64 key, int ply, QpEntry *entry);

/* A bound does not replace what a much deeper search has found. */
QP_API void qp_table_write (QpTable *self, guint64 key, int ply, const QpEntry *entry);

/* Says that @key will soon be read. */
QP_API void qp_table_prefetch (const QpTable *self, guint64 key);

G_END_DECLS
