/* Has the computer's levels try one puzzle. */
#pragma once

#include "qp-record.h"

typedef struct Trial Trial;

/* The puzzle starts at the cursor of @record, which must outlast the trial. */
Trial *trial_new (QpRecord *record, guint64 seed);
void trial_free (Trial *self);

/* Whether @level finds a right move in each position of the main line where the solver is to move,
 * or plays an ending out; and whether it sees the win from the start. Each try is by a new engine,
 * with a new seed. */
gboolean trial_play (Trial *self, int level);
gboolean trial_foresee (Trial *self, int level);

/* Whether the main line soon wins the game, so that there is a win to see. */
gboolean trial_has_win (const Trial *self);

/* What the tries so far have cost, in seconds as the engine's `bench_nodes` reckons them. */
double trial_get_cost (const Trial *self);

/* How many first moves there are to choose from. */
int trial_count_choices (const Trial *self);

/* On the open board of a game of points, a strong level often has something larger to do than the
 * task. Bans the wrong moves that @level prefers to a right one. Fails for any other puzzle. */
gboolean trial_ban_diversions (Trial *self, int level);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Trial, trial_free)
