#include "fate.h"

#include "fight.h"
#include "reading.h"

enum
{
  MAX_COST = 150, /* in evaluations of the network: about a tenth of a second */
};

static gboolean
is_too_long (guint64 cost, gpointer data)
{
  return cost > MAX_COST;
}

static gboolean
wins_against_threats (Reading *reading, Role role)
{
  reading->start.threats = role == ATTACKER ? -MOST_THREATS : MOST_THREATS;
  return prover_run (reading->prover, &reading->start, ATTACKER) == role;
}

Fate
prove_fate (Network *network, const State *state, int stone, guint8 *group)
{
  g_autoptr (Reading) reading = NULL;
  LocalFight fight;

  if (!fight_find_in_game (&fight, network, state, NULL, stone))
    return FATE_UNKNOWN;
  for (int vertex = 0; vertex < N_VERTICES && group != NULL; vertex++)
    group[vertex] = fight.places[vertex] == PLACE_TARGET;

  reading = reading_new (network, state, fight.wider, fight.defender, is_too_long, NULL);
  return reading == NULL                            ? FATE_UNKNOWN
         : wins_against_threats (reading, DEFENDER) ? FATE_LIFE
         : wins_against_threats (reading, ATTACKER) ? FATE_DEATH
                                                    : FATE_UNKNOWN;
}
