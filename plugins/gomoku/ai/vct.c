#include "vct.h"

enum
{
  SURE_SCORE = 1200, /* from which an attack is in no doubt */
  GAP_DIVISOR = 65536,
  DOUBT_DIVISOR = 4,
  NEW_ATTACK = 6, /* the effort of a position that is not yet seen, after a defence */
  N_SLOTS = 1 << 18,
  NEVER = 1 << 30,
  MAX_BRANCHES = 64, /* a defender with more is not being forced */
  MAX_ATTACKS = 16,
  MAX_GAP = 7 * VALUE_ONE,     /* of an attack's rating, below the best */
  FORCING_GAP = 2 * VALUE_ONE, /* the most that counts against a four or an open three */
};

/* How hard it seems to show that the side to move gets its way, and that it does not. */
typedef struct
{
  gint32 succeed;
  gint32 fail;
} Effort;

typedef struct
{
  guint64 key;
  gint32 plies; /* of a proof */
  Effort effort;
} Slot;

struct Solver
{
  Searcher *searcher;
  int attacker;
  guint64 last_node;
  Slot slots[N_SLOTS];
};

typedef struct
{
  int count;
  int plies; /* in which the moves that are not listed lose */
  guint16 cells[MAX_BRANCHES];
  Slot slots[MAX_BRANCHES];
} Branches;

static const Effort success = { 0, NEVER }, failure = { NEVER, 0 };

Solver *
solver_new (void)
{
  return g_new0 (Solver, 1);
}

void
solver_free (Solver *self)
{
  g_free (self);
}

static Slot *
find_slot (Solver *self, guint64 key)
{
  return &self->slots[(key + (guint) self->attacker) % N_SLOTS];
}

static gboolean
is_attacking (const Solver *self)
{
  return self->searcher->threats.color == self->attacker;
}

/* What a @score for the side to move means. A draw is the defender's way. */
static Slot
conclude (const Solver *self, int score)
{
  gboolean succeeds = score > 0 || (score == 0 && !is_attacking (self));

  return (Slot){ .plies = searcher_win_in (self->searcher, 0) - ABS (score),
                 .effort = succeeds ? success : failure };
}

static void
add_branch (Solver *self, Branches *branches, int cell, Effort guess)
{
  const Threats *threats = &self->searcher->threats;
  guint64 key = threats->key ^ threats_get_change (threats, cell);
  const Slot *slot = find_slot (self, key);

  branches->cells[branches->count] = (guint16) cell;
  branches->slots[branches->count++] = slot->key == key ? *slot : (Slot){ .effort = guess };
}

static gboolean
may_threaten (const Threats *threats, int cell)
{
  for (int i = 0; i < 4; i++)
    if (threats_get_pattern (threats, cell, i, threats->color) >= PATTERN_THREE)
      return TRUE;
  return FALSE;
}

static gboolean
is_forcing (const Threats *threats, int cell)
{
  return threats_count (threats, cell, threats->color, TALLY_FOUR) > 0
         || threats_count (threats, cell, threats->color, TALLY_THREE) > 0;
}

/* An attack is guessed to be harder the less the network likes it and the position. The network
 * learnt from the search, and makes nothing of the wins that the search misses, so a low rating
 * counts only so far against a forcing move. */
static void
list_attacks (Solver *self, Branches *branches)
{
  Searcher *searcher = self->searcher;
  Threats *threats = &searcher->threats;
  int doubt = MAX (SURE_SCORE - network_evaluate (&searcher->network, threats), 0) / 64;
  Choices choices;
  Cells cells;

  if (find_defences (threats, &searcher->root, 0, &cells) == 0)
    threats_find_near (threats, &cells);
  choices_init (&choices, searcher, &cells);
  for (int cell, gap; branches->count < MAX_ATTACKS && (cell = choices_take (&choices, &gap)) != 0;)
    {
      if (is_forcing (threats, cell))
        gap = MIN (gap, FORCING_GAP);
      if (gap < MAX_GAP && may_threaten (threats, cell)
          && threats_allow (threats, cell, threats->color))
        add_branch (
          self, branches, cell,
          (Effort){ 4, (4 + gap * gap / GAP_DIVISOR) * (2 + doubt * doubt / DOUBT_DIVISOR) });
    }
}

/* Returns whether the defender is being forced. */
static gboolean
list_defences (Solver *self, Branches *branches)
{
  Searcher *searcher = self->searcher;
  Threats *threats = &searcher->threats;
  Choices choices;
  Cells cells;

  if ((branches->plies = find_defences (threats, &searcher->root, MAX_FOURS, &cells)) == 0)
    return FALSE;

  choices_init (&choices, searcher, &cells);
  for (int cell, gap; choices.count <= MAX_BRANCHES && (cell = choices_take (&choices, &gap)) != 0;)
    if (threats_allow (threats, cell, threats->color))
      add_branch (self, branches, cell, (Effort){ NEW_ATTACK, 4 + gap / 64 });
  return choices.count <= MAX_BRANCHES;
}

/* Returns FALSE, and a @score, if there is no need of any. */
static gboolean
list_branches (Solver *self, Branches *branches, int *score)
{
  Searcher *searcher = self->searcher;
  QpEntry entry = { 0 };
  int cell;

  branches->count = branches->plies = 0;
  if (searcher_is_settled (searcher, score, &cell))
    return FALSE;

  *score = 0;
  if (searcher->ply >= MAX_PLY)
    return FALSE;
  if (cell != 0)
    {
      add_branch (self, branches, cell, (Effort){ 4, 4 });
      return TRUE;
    }
  if (qp_table_read (searcher->table, searcher->threats.key, searcher->ply, &entry)
      && is_proof (&entry))
    {
      *score = entry.score;
      return FALSE;
    }
  if ((!is_attacking (self) && !list_defences (self, branches))
      || (*score = searcher_find_chain (searcher)) != 0)
    return FALSE;

  if (is_attacking (self))
    list_attacks (self, branches);
  return TRUE;
}

/* Finds the easiest branch, and how easy the next is. Branches transpose so often that to close
 * them all is taken to cost the hardest, and only a part of each other. */
static Effort
weigh (const Branches *branches, int *easiest, int *second)
{
  Effort effort = failure;
  gint64 sum = 0;

  *second = NEVER;
  for (int i = 0; i < branches->count; i++)
    {
      Effort reply = branches->slots[i].effort;

      *second = MIN (*second, MAX (reply.fail, effort.succeed));
      if (reply.fail < effort.succeed)
        *easiest = i;
      effort = (Effort){ MIN (effort.succeed, reply.fail), MAX (effort.fail, reply.succeed) };
      sum += reply.succeed;
    }
  if (effort.fail < NEVER)
    effort.fail = (gint32) MIN (effort.fail + (sum - effort.fail + 1) / 2, NEVER - 1);
  return effort;
}

/* Returns its plies. */
static int
store_proof (Solver *self, const Branches *branches, int easiest)
{
  gboolean attacking = is_attacking (self);
  int plies = branches->plies, best = 0;

  for (int i = 0; i < branches->count; i++)
    if (attacking ? i == easiest : branches->slots[i].plies >= plies)
      {
        plies = branches->slots[i].plies + 1;
        best = branches->cells[i];
      }
  searcher_store_proof (self->searcher,
                        searcher_win_in (self->searcher, plies) * (attacking ? 1 : -1), best);
  return plies;
}

/* Works on the position until either effort reaches its @limit. */
static Slot
work (Solver *self, Effort limit)
{
  Searcher *searcher = self->searcher;
  Slot result = { 0 };
  Branches branches;
  int easiest = 0, second, score;
  gboolean open;

  qp_root_tick (&searcher->root);
  searcher->frame->killer = 0;
  if (!(open = list_branches (self, &branches, &score)))
    result = conclude (self, score);
  while (open)
    {
      Effort effort = result.effort = weigh (&branches, &easiest, &second);
      Slot *branch = &branches.slots[easiest];

      if ((is_attacking (self) ? effort.succeed : effort.fail) == 0)
        result.plies = store_proof (self, &branches, easiest);
      if (effort.succeed >= limit.succeed || effort.fail >= limit.fail || searcher->root.stopped
          || searcher->root.nodes > self->last_node)
        break;

      searcher_enter (searcher, branches.cells[easiest]);
      *branch =
        work (self, (Effort){ MIN (limit.fail - effort.fail + branch->effort.succeed, NEVER),
                              MIN (limit.succeed, second + second / 2 + 1) });
      searcher_leave (searcher);
    }

  /* A search that was stopped may have missed a threat. */
  result.key = searcher->threats.key;
  if (!searcher->root.stopped)
    *find_slot (self, result.key) = result;
  return result;
}

gboolean
solver_prove (Solver *self, Searcher *searcher, int attacker, guint64 nodes)
{
  Effort effort;

  self->searcher = searcher;
  self->attacker = attacker;
  self->last_node = searcher->root.nodes + nodes;
  effort = work (self, (Effort){ NEVER, NEVER }).effort;
  return (is_attacking (self) ? effort.succeed : effort.fail) == 0;
}
