#include "ladder.h"

#include "tactics.h"

/* A reading that runs out of either takes the chain to be safe. */
typedef struct
{
  int moves;
  int forks; /* each has a board on the stack */
} Budget;

enum
{
  MAX_MOVES = 240,
  MAX_FORKS = 8
};

/* These two spoil @goban. In the first the hunter is to move, in the second the prey. */
static gboolean is_caught (Goban *goban, int stone, Budget *budget);
static gboolean runs_in_vain (Goban *goban, int stone, Budget *budget);

int
list_liberties (const Goban *goban, int stone, int *liberties, int most)
{
  int count = 0;

  for (int n = goban_chain (goban, stone)->size; n > 0; n--, stone = goban->nexts[stone])
    for (int i = 0; i < 4; i++)
      {
        int vertex = stone + around[i];
        gboolean is_new = goban->colors[vertex] == EMPTY;

        for (int k = 0; k < count && is_new; k++)
          is_new = liberties[k] != vertex;
        if (is_new)
          liberties[count++] = vertex;
        if (count == most)
          return count;
      }
  return count;
}

static gboolean
dies_after (Goban *goban, int stone, int vertex, int color, Budget *budget)
{
  if (budget->moves-- <= 0)
    return FALSE;
  if (!goban_is_legal (goban, vertex, color))
    return color == goban->colors[stone];

  goban_play (goban, vertex, color);
  return color == goban->colors[stone] ? is_caught (goban, stone, budget)
                                       : runs_in_vain (goban, stone, budget);
}

G_GNUC_NO_INLINE static gboolean
would_die_after (const Goban *goban, int stone, int vertex, int color, Budget *budget)
{
  Goban trial = *goban;
  gboolean dies;

  budget->forks--;
  dies = budget->forks >= 0 && dies_after (&trial, stone, vertex, color, budget);
  budget->forks++;
  return dies;
}

static gboolean
runs_in_vain (Goban *goban, int stone, Budget *budget)
{
  int color = goban->colors[stone];
  int escapes[MAX_ESCAPES];
  int count;

  if (!goban_is_atari (goban, stone))
    return FALSE;

  count = find_escapes (goban, stone, escapes);
  for (int i = 0; i < count - 1; i++)
    if (!would_die_after (goban, stone, escapes[i], color, budget))
      return FALSE;
  return count == 0 || dies_after (goban, stone, escapes[count - 1], color, budget);
}

static gboolean
is_caught (Goban *goban, int stone, Budget *budget)
{
  int hunter = other_color (goban->colors[stone]);
  int liberties[3];
  int count = list_liberties (goban, stone, liberties, 3);
  int wider;

  if (count != 2)
    return count < 2;

  wider = count_open_sides (goban, liberties[1]) > count_open_sides (goban, liberties[0]);
  return would_die_after (goban, stone, liberties[!wider], hunter, budget)
         || dies_after (goban, stone, liberties[wider], hunter, budget);
}

gboolean
ladder_is_hopeless (const Goban *goban, int stone)
{
  Goban trial = *goban;

  trial.ko = PASS;
  return runs_in_vain (&trial, stone, &(Budget){ MAX_MOVES, MAX_FORKS });
}

gboolean
ladder_works (const Goban *goban, int stone, int vertex)
{
  return would_die_after (goban, stone, vertex, other_color (goban->colors[stone]),
                          &(Budget){ MAX_MOVES, MAX_FORKS });
}
