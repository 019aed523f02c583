/* Life and death by reading, as the Japanese rules of 1989 confirm them once play has stopped. A
 * chain is dead if it can be taken without letting its owner place a stone that cannot. There are
 * no ko threats: a ko is retaken only after a pass. So bent four in the corner is dead. */
#pragma once

#include "remains.h"

/* Tables, and a limit to all the reading that is done with them. */
typedef struct Confirmation Confirmation;

/* Rules that count area settle a dispute by playing on, with real ko threats. So where one
 * @plays_out, a chain that its owner could still save is alive, and none is proved dead by a ko. */
Confirmation *confirmation_new (gboolean plays_out, GCancellable *cancellable);

/* Whether the chain of @stone lives even if the other side starts; and dies even if its own does.
 * Each is FALSE where there is too much to read. */
gboolean confirm_alive (Confirmation *self, const Goban *goban, const Remains *remains, int stone);
gboolean confirm_dead (Confirmation *self, const Goban *goban, const Remains *remains, int stone);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Confirmation, g_free)
