/* Which stones are dead when play has stopped. */
#pragma once

#include <qipan.h>

/* Fits QpScoring.propose_dead. The same position always gets the same answer. */
void propose_dead (const QpPosition *position, guint8 *dead, GCancellable *cancellable);
