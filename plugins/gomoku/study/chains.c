#include "chains.h"

enum
{
  N_FAILURES = 1 << 12,
  MAX_TRIES = 400000,
};

/* A position with no chain of so many fours. */
typedef struct
{
  guint32 check;
  int n_fours;
} Failure;

typedef struct
{
  Threats *threats;
  Chain *chain;
  int tries;
  int n_cuts; /* lines that ended only for their length */
  Failure failures[N_FAILURES];
} Hunt;

static gboolean has_chain (Hunt *self, int length, int n_fours);

int
find_only_block (Threats *threats)
{
  const Cells *fives = threats_get (threats, other_color (threats->color), THREAT_FIVE);
  int cell = cells_get_first (fives);

  return cell != 0 && !cells_are_several (fives) && threats_allow (threats, cell, threats->color)
           ? cell
           : 0;
}

static gboolean
starts_chain (Hunt *self, int length, int n_fours, int cell)
{
  Threats *threats = self->threats;
  gboolean wins;
  int block;

  self->tries++;
  threats_play (threats, cell);
  block = find_only_block (threats);
  self->chain->cells[length] = (guint16) cell;
  self->chain->length = length + 1;
  self->n_cuts += n_fours == 1;
  if (!(wins = block == 0) && n_fours > 1)
    {
      self->chain->cells[length + 1] = (guint16) block;
      threats_play (threats, block);
      wins = has_chain (self, length + 2, n_fours - 1);
      threats_take_back (threats);
    }
  threats_take_back (threats);
  return wins;
}

/* Against a four, only a block that is itself a four keeps the chain going. */
static int
list_fours (Threats *threats, guint16 *list)
{
  Cells fours = *threats_get (threats, threats->color, THREAT_FOUR);

  cells_join (&fours, threats_get (threats, threats->color, THREAT_DOUBLE_FOUR));
  if (find_five_point (threats, other_color (threats->color)) == 0)
    return cells_list (&fours, list);

  list[0] = (guint16) find_only_block (threats);
  return list[0] != 0 && cells_have (&fours, list[0]);
}

static gboolean
has_chain (Hunt *self, int length, int n_fours)
{
  Threats *threats = self->threats;
  Failure *failure = &self->failures[threats->key % N_FAILURES];
  guint32 check = (guint32) (threats->key >> 32);
  int n_cuts = self->n_cuts;
  guint16 fours[MAX_POINTS];

  if (failure->check == check && failure->n_fours >= n_fours)
    {
      self->n_cuts += failure->n_fours < MAX_FOURS;
      return FALSE;
    }

  for (int i = list_fours (threats, fours); i-- > 0 && self->tries < MAX_TRIES;)
    if (threats_allow (threats, fours[i], threats->color)
        && starts_chain (self, length, n_fours, fours[i]))
      return TRUE;

  *failure = (Failure){ check, self->n_cuts > n_cuts ? n_fours : MAX_FOURS };
  return FALSE;
}

int
find_shortest_chain (Threats *threats, Chain *chain)
{
  Hunt hunt = { threats, chain };

  for (int n_fours = 1; n_fours <= MAX_FOURS && hunt.tries < MAX_TRIES; n_fours++)
    {
      hunt.n_cuts = 0;
      if (has_chain (&hunt, 0, n_fours))
        return n_fours;
      if (hunt.n_cuts == 0)
        break;
    }
  return 0;
}

int
find_threatened_chain (Threats *threats, Chain *chain)
{
  int n_fours;

  threats_pass (threats);
  n_fours = find_shortest_chain (threats, chain);
  threats_pass (threats);
  return n_fours;
}

gboolean
loses_to_chain (Threats *threats)
{
  int block = find_only_block (threats);
  gboolean loses;
  Chain chain;

  if (block == 0)
    return find_five_point (threats, other_color (threats->color)) != 0;

  threats_play (threats, block);
  loses = find_shortest_chain (threats, &chain) > 0;
  threats_take_back (threats);
  return loses;
}
