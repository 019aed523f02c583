/* A search may prove a win, and a new one miss it two moves on. So the last proof is kept, for the
 * player whose move was accepted to play the win out. */
#pragma once

#include "prover.h"

/* As prover_decide(), but where @fresh proves nothing in a position that follows from the last
 * proof's, the prover that made it is asked. Any thread may call it. */
Opinion last_proof_decide (Prover *fresh, Threats *threats, int attacker);
