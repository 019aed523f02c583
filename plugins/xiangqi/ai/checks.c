#include "checks.h"

#include "movegen.h"

enum
{
  N_ENTRIES = 1 << 17,
  BUCKET = 4,
  NEVER = 1 << 28,
  NODES_PER_POSITION = 2, /* of the search, in the same time */
};

typedef struct
{
  int efforts[2]; /* for each side: roughly, how many positions must yet go its way */
  int plies;      /* to the mate, once that takes no more effort */
} Standing;

/* Going round counts against the attacker, so anything but a proof depends on the way that led to
 * it, and is believed only for one attempt. */
typedef struct
{
  guint64 key;
  Standing standing;
  guint attempt;
} Entry;

struct CheckSolver
{
  QpRoot *root;
  guint64 last_node;
  Board board;
  QpSide attacker;
  int ply;
  int max_plies;
  guint attempt;
  gboolean has_learnt; /* a proof, in this attempt */
  guint64 repeats;     /* stands for the positions that the game has had twice */
  int n_past;
  guint64 keys[MAX_HISTORY + QUIET_PLY_LIMIT]; /* those past, and then the line's */
  Entry entries[N_ENTRIES];
};

CheckSolver *
check_solver_new (void)
{
  return g_new0 (CheckSolver, 1);
}

static void
begin_attempt (CheckSolver *self)
{
  self->attempt++;
  self->has_learnt = FALSE;
}

void
check_solver_begin (CheckSolver *self, const QpPosition *position, QpRoot *root)
{
  guint64 repeats = 0;

  for (int i = 0; i < position->n_visits; i++)
    {
      self->keys[i] = position->visits[i].key;
      repeats += find_repetition (position->visits, i + 1, 1) >= 0 ? self->keys[i] : 0;
    }

  /* An old proof might bring one of them round a third time. */
  if (repeats != 0 && repeats != self->repeats)
    memset (self->entries, 0, sizeof self->entries);
  self->repeats = repeats;
  self->root = root;
  self->board = position->board;
  self->n_past = position->n_visits - 1;
  self->max_plies = QUIET_PLY_LIMIT - position->quiet_plies;
  begin_attempt (self);
}

static int
enter (CheckSolver *self, Move move)
{
  self->keys[self->n_past + self->ply++] = self->board.key;
  return board_make (&self->board, move);
}

static void
leave (CheckSolver *self, Move move, int captured)
{
  board_unmake (&self->board, move, captured);
  self->ply--;
}

static gboolean
is_mate (const CheckSolver *self, Standing standing)
{
  return standing.efforts[self->attacker] == 0;
}

static gboolean
is_proof (const Entry *entry)
{
  return entry->key != 0 && entry->attempt == 0;
}

/* The position's entry, or else the one that can best be spared. */
static Entry *
find_entry (CheckSolver *self, guint64 key)
{
  Entry *bucket = &self->entries[key / 2 % (N_ENTRIES / BUCKET) * BUCKET], *spare = bucket;
  int least = G_MAXINT;

  for (Entry *entry = bucket; entry < bucket + BUCKET; entry++)
    {
      const int *efforts = entry->standing.efforts;
      int worth = is_proof (entry)                  ? NEVER + entry->standing.plies
                  : entry->attempt == self->attempt ? 1 + (efforts[0] + efforts[1]) % NEVER
                                                    : 0;

      if (entry->key == key)
        return entry;
      if (worth < least)
        least = worth, spare = entry;
    }
  return spare;
}

static gboolean
recall (CheckSolver *self, Standing *standing)
{
  guint64 key = self->board.key ^ self->attacker;
  const Entry *entry = find_entry (self, key);

  *standing = entry->standing;
  return entry->key == key && (is_proof (entry) || entry->attempt == self->attempt);
}

static void
remember (CheckSolver *self, Standing standing)
{
  guint64 key = self->board.key ^ self->attacker;

  *find_entry (self, key) = (Entry){ key, standing, is_mate (self, standing) ? 0 : self->attempt };
  self->has_learnt |= is_mate (self, standing);
}

static gboolean
is_root_move (const CheckSolver *self, Move move)
{
  for (int i = 0; i < self->root->n_moves; i++)
    if (self->root->moves[i].line.moves[0] == export_move (move))
      return TRUE;
  return FALSE;
}

/* The attacker's checks, or the defender's ways out. */
static int
list_moves (CheckSolver *self, Move *moves)
{
  Board *board = &self->board;
  int general = board->generals[qp_side_other (self->attacker)], n_checks = 0;

  self->root->nodes += NODES_PER_POSITION;
  if (board->turn != self->attacker)
    return generate_legal_moves (board, moves);

  for (int i = 0, count = generate_moves (board, moves); i < count; i++)
    if (may_check (general, moves[i]) && (self->ply > 0 || is_root_move (self, moves[i])))
      {
        int captured = board_make (board, moves[i]);
        gboolean checks = is_in_check (board, board->turn) && !is_in_check (board, self->attacker);

        board_unmake (board, moves[i], captured);
        if (checks)
          moves[n_checks++] = moves[i];
      }
  return n_checks;
}

static gboolean
has_come_round (const CheckSolver *self)
{
  for (int i = self->n_past + self->ply - 2; i >= 0; i -= 2)
    if (self->keys[i] == self->board.key)
      return TRUE;
  return FALSE;
}

/* Of the position, without a search. */
static Standing
estimate (CheckSolver *self)
{
  Standing standing;
  gboolean known = recall (self, &standing);
  Move moves[MAX_MOVES];
  int effort = 1;

  if (known && is_mate (self, standing))
    return standing;
  if (self->ply >= self->max_plies || has_come_round (self))
    effort = NEVER;
  else if (known)
    return standing;
  else if (self->board.turn != self->attacker)
    effort = list_moves (self, moves);

  standing.plies = 0;
  standing.efforts[self->attacker] = effort;
  standing.efforts[qp_side_other (self->attacker)] = effort == 0 ? NEVER : effort < NEVER;
  if (effort != NEVER && self->board.turn != self->attacker)
    remember (self, standing);
  return standing;
}

/* The mover needs one move to work, and the other side needs them all to fail. @best gets the
 * likeliest move, and @second the effort of the next. */
static Standing
sum_up (const CheckSolver *self, const Standing *after, int count, int *best, int *second)
{
  QpSide mover = self->board.turn, other = qp_side_other (mover);
  Standing sum = { .plies = mover == self->attacker ? G_MAXINT : 0 };
  gboolean holds = FALSE;

  sum.efforts[mover] = *second = NEVER;
  for (int i = 0; i < count; i++)
    {
      *second = MIN (*second, MAX (after[i].efforts[mover], sum.efforts[mover]));
      if (after[i].efforts[mover] < sum.efforts[mover])
        sum.efforts[mover] = after[ *best = i].efforts[mover];
      sum.efforts[other] = MIN (sum.efforts[other] + after[i].efforts[other], NEVER - 1);
      holds |= after[i].efforts[other] == NEVER;
      if (is_mate (self, after[i]))
        sum.plies = mover == self->attacker ? MIN (sum.plies, after[i].plies + 1)
                                            : MAX (sum.plies, after[i].plies + 1);
    }
  if (holds)
    sum.efforts[other] = NEVER;
  return sum;
}

static gboolean
is_out_of_time (CheckSolver *self)
{
  QpRoot *root = self->root;

  root->stopped |= root->should_stop != NULL && root->should_stop (root);
  return root->stopped || root->nodes >= self->last_node;
}

/* Works on the position until one of its efforts reaches its limit. */
static Standing
explore (CheckSolver *self, const int limits[2])
{
  QpSide mover = self->board.turn, other = qp_side_other (mover);
  Move moves[MAX_MOVES];
  Standing after[MAX_MOVES];
  int count = list_moves (self, moves);

  for (int i = 0; i < count; i++)
    {
      int captured = enter (self, moves[i]);

      after[i] = estimate (self);
      leave (self, moves[i], captured);
    }

  while (TRUE)
    {
      int best = 0, second, inner[2], captured;
      Standing sum = sum_up (self, after, count, &best, &second);

      if (count == 0 || sum.efforts[mover] >= limits[mover] || sum.efforts[other] >= limits[other]
          || is_out_of_time (self))
        {
          if (self->ply > 0)
            remember (self, sum);
          return sum;
        }

      /* A quarter more than the next move's, so as not to go to and fro between the two. */
      inner[mover] = MIN (limits[mover], second + second / 4 + 1);
      inner[other] = MIN (limits[other] - sum.efforts[other] + after[best].efforts[other], NEVER);
      captured = enter (self, moves[best]);
      after[best] = explore (self, inner);
      leave (self, moves[best], captured);
    }
}

/* A line that failed by going round may work now that the position it came to is proven. */
void
check_solver_attack (CheckSolver *self, guint64 last_node)
{
  self->attacker = self->board.turn;
  self->last_node = last_node;
  while (explore (self, (const int[]){ NEVER, NEVER }).efforts[self->attacker] == NEVER
         && self->has_learnt)
    begin_attempt (self);
}

void
check_solver_refute (CheckSolver *self, Move move, guint64 last_node)
{
  int captured = enter (self, move);

  check_solver_attack (self, last_node);
  leave (self, move, captured);
}

/* Or -1 if no mate is proven. */
static int
count_plies_after (CheckSolver *self, Move move)
{
  int captured = enter (self, move);
  Standing standing;
  gboolean proven = recall (self, &standing) && is_mate (self, standing);

  leave (self, move, captured);
  return proven ? standing.plies : -1;
}

/* The quickest checks against the longest defence, from after @move. */
static void
follow (CheckSolver *self, Move move, QpLine *line)
{
  int captured = enter (self, move), best = -1;
  Move moves[MAX_MOVES], next = 0;

  for (int i = line->length < QP_MAX_LINE ? list_moves (self, moves) : 0; i-- > 0;)
    {
      int plies = count_plies_after (self, moves[i]);

      if (plies >= 0 && (next == 0 || (plies < best) == (self->board.turn == self->attacker)))
        best = plies, next = moves[i];
    }
  if (next != 0)
    {
      line->moves[line->length++] = export_move (next);
      follow (self, next, line);
    }
  leave (self, move, captured);
}

int
check_solver_get_score (CheckSolver *self, Move move, QpLine *reply)
{
  for (self->attacker = QP_SIDE_FIRST; self->attacker <= QP_SIDE_SECOND; self->attacker++)
    {
      int plies = 1 + count_plies_after (self, move);

      if (plies == 0 || plies > self->max_plies)
        continue;
      if (reply != NULL)
        {
          reply->length = 0;
          follow (self, move, reply);
        }
      return self->attacker == self->board.turn ? QP_SCORE_WIN - plies : plies - QP_SCORE_WIN;
    }
  return 0;
}
