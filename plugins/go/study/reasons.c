#include "reasons.h"

#include "ai/ladder.h"
#include "ai/ownership.h"
#include "notation.h"
#include "rules.h"

#include <glib/gi18n-lib.h>

#define LEANING 0.25F /* ownership beyond this, either way, says what becomes of a chain */
#define TURNABOUT 0.9F

enum
{
  FOLLOWED_PLIES = 4,
  LEAST_STONES = 2,
  ELSEWHERE = 6 /* lines away */
};

/* Some chains that share a fate. */
typedef struct
{
  int n_stones;
  int largest; /* a stone */
} Casualties;

static int
get_vertex (const Goban *goban, QpMove move)
{
  return qp_move_to (move) == QP_POINT_NONE ? PASS : goban_vertex (goban, qp_move_to (move));
}

/* The mean of the opinions after the first move of @line, and a few moves further along it. */
static void
foresee (Network *network, State state, const QpCandidate *line, Ownership *ownership)
{
  int length = MIN (line->length, FOLLOWED_PLIES);
  Opinion opinion;

  *ownership = (Ownership){ { 0 } };
  for (int i = 0; i < length; i++)
    {
      state_play (&state, get_vertex (&state.goban, line->line[i]));
      if (i > 0 && i < length - 1)
        continue;
      network_judge (network, &state, i, &opinion);
      ownership_add (ownership, &state, &opinion, length > 1 ? 0.5F : 1);
    }
}

/* The chains of @color that live as @kept has it, and die as @lost has it. */
static Casualties
find_casualties (const Goban *goban, int color, const Ownership *kept, const Ownership *lost)
{
  Casualties found = { 0, PASS };

  for (int stone = 0; stone < N_VERTICES; stone++)
    if (goban->colors[stone] == color && goban->heads[stone] == stone)
      {
        float best = ownership_get (kept, stone, color), worst = ownership_get (lost, stone, color);

        if (best < 0 || worst > -LEANING || best - worst < TURNABOUT)
          continue;
        found.n_stones += goban_chain (goban, stone)->size;
        if (found.largest == PASS
            || goban_chain (goban, stone)->size > goban_chain (goban, found.largest)->size)
          found.largest = stone;
      }
  return found;
}

/* Whether @vertex runs out of an atari only to be chased to death. */
static gboolean
flees_in_vain (const State *state, int vertex)
{
  const Goban *goban = &state->goban;
  Goban after = *goban;
  gboolean flees = FALSE;
  int liberties[3];

  for (int i = 0; i < 4; i++)
    flees |= goban->colors[vertex + around[i]] == state->color
             && goban_is_atari (goban, vertex + around[i]);
  goban_play (&after, vertex, state->color);
  return flees && list_liberties (&after, vertex, liberties, 3) == 2
         && (ladder_works (&after, vertex, liberties[0])
             || ladder_works (&after, vertex, liberties[1]));
}

static char *
name_stone (const QpPosition *position, int stone)
{
  return go_notation.format_move (position, goban_move (&position->goban, stone));
}

char *
find_reason (const QpPosition *position, const QpCandidate *played, const QpCandidate *better)
{
  const Goban *goban = &position->goban;
  int vertex = get_vertex (goban, played->line[0]), instead = get_vertex (goban, better->line[0]);
  g_autoptr (Network) network = network_new (qp_cpu_get_level ());
  g_autofree char *place = NULL;
  Ownership actual, possible;
  Casualties own, theirs;
  State state;

  position_get_state (position, &state);
  if (played->length == 0 || better->length == 0)
    return NULL;
  if (vertex != PASS && flees_in_vain (&state, vertex))
    return g_strdup (_ ("runs on in a ladder that is lost"));

  foresee (network, state, played, &actual);
  foresee (network, state, better, &possible);
  own = find_casualties (goban, state.color, &possible, &actual);
  theirs = find_casualties (goban, other_color (state.color), &actual, &possible);
  if (own.n_stones >= MAX (theirs.n_stones, LEAST_STONES))
    return g_strdup_printf (_ ("lets %d stones around %s die"), own.n_stones,
                            place = name_stone (position, own.largest));
  if (theirs.n_stones >= LEAST_STONES)
    return g_strdup_printf (_ ("misses killing %d stones around %s"), theirs.n_stones,
                            place = name_stone (position, theirs.largest));

  if (vertex != PASS && instead != PASS
      && MAX (ABS (row_of (vertex) - row_of (instead)),
              ABS (column_of (vertex) - column_of (instead)))
           >= ELSEWHERE)
    return g_strdup (_ ("leaves a larger move elsewhere"));
  return NULL;
}
