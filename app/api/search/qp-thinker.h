/* A game's engine in a thread of its own, for a protocol that must go on listening meanwhile. */
#pragma once

#include "qp-game.h"

G_BEGIN_DECLS

typedef struct QpThinker QpThinker;

/* Called in that thread as findings come, and once more, with @finished, at the end. */
typedef void (*QpThoughtFunc) (const QpReport *report, gboolean finished, gpointer user_data);

QP_API QpThinker *qp_thinker_new (const QpAi *ai, QpThoughtFunc listen, gpointer user_data);
QP_API void qp_thinker_free (QpThinker *self);

/* Waits for the search before. @position has a legal move, and must stay as it is until this one
 * ends. */
QP_API void qp_thinker_start (QpThinker *self, const QpPosition *position, const QpLimits *limits);

/* Each returns once any search has ended; the second ends it now. */
QP_API void qp_thinker_wait (QpThinker *self);
QP_API void qp_thinker_stop (QpThinker *self);

/* Stops, and forgets all that the engine has learnt. */
QP_API void qp_thinker_reset (QpThinker *self);

G_END_DECLS
