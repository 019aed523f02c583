#include "last-proof.h"

typedef struct
{
  Prover prover;
  Field field;
} Proof;

G_LOCK_DEFINE_STATIC (last);
static Proof last;

static gboolean
follows (const Field *later, const Field *earlier)
{
  for (int cell = 0; cell < N_CELLS; cell++)
    if (earlier->colors[cell] != EMPTY && earlier->colors[cell] != later->colors[cell])
      return FALSE;
  return later->rule == earlier->rule;
}

Opinion
last_proof_decide (Prover *fresh, Threats *threats, int attacker)
{
  Opinion opinion = prover_decide (fresh, threats, attacker);
  gboolean wins = threats->color == attacker ? is_won (opinion) : is_lost (opinion);

  G_LOCK (last);
  if (wins && fresh->searcher != NULL)
    {
      prover_clear (&last.prover);
      last.prover.searcher = g_steal_pointer (&fresh->searcher);
      last.field = threats->field;
    }
  else if (!is_proven (opinion.score) && last.prover.searcher != NULL
           && follows (&threats->field, &last.field))
    {
      Opinion recalled;

      last.prover.polishes = fresh->polishes;
      recalled = prover_decide (&last.prover, threats, attacker);
      if (is_proven (recalled.score))
        opinion = recalled;
    }
  G_UNLOCK (last);
  return opinion;
}
