#include "mates.h"

#include "movegen.h"

enum
{
  N_ENTRIES = 1 << 16,
  MAX_NODES = 3000000,
  NEAR_BY_CHECKS = 7,
  NEAR_BY_ANY_MOVES = 3,
};

/* Of a position with the attacker to move. */
typedef struct
{
  guint64 key;
  Move move;
  guint8 too_few; /* moves, for a mate */
  guint8 enough;  /* or 0 */
} Entry;

struct MateFinder
{
  Board board;
  MateKind kind;
  int nodes_left;
  Move found;
  Move defences[LONGEST_MATE + 1]; /* that last held, by the moves left */
  int n_barred;
  guint64 barred[MAX_HISTORY];
  Entry entries[N_ENTRIES];
};

MateFinder *
mate_finder_new (const QpPosition *history)
{
  MateFinder *self = g_new0 (MateFinder, 1);

  for (int i = 1; history != NULL && i < history->n_visits; i++)
    if (find_repetition (history->visits, i, 1) >= 0)
      self->barred[self->n_barred++] = history->visits[i - 1].key;
  return self;
}

static gboolean
is_barred (const MateFinder *self)
{
  for (int i = 0; i < self->n_barred; i++)
    if (self->barred[i] == self->board.key)
      return TRUE;
  return FALSE;
}

static gboolean mates (MateFinder *self, int n_moves);

static gboolean
escapes (MateFinder *self, Move move, int n_moves)
{
  int captured;
  gboolean escaped;

  if (!is_safe (&self->board, move))
    return FALSE;
  if (n_moves == 0)
    return TRUE;

  captured = board_make (&self->board, move);
  escaped = is_barred (self) || !mates (self, n_moves);
  board_unmake (&self->board, move, captured);
  return escaped;
}

static gboolean
holds (MateFinder *self, int n_moves)
{
  Move moves[MAX_MOVES], likely = self->defences[n_moves];

  self->nodes_left--;
  if (likely != 0 && can_reach (&self->board, likely) && escapes (self, likely, n_moves))
    return TRUE;

  for (int i = 0, count = generate_moves (&self->board, moves); i < count; i++)
    if (moves[i] != likely && escapes (self, moves[i], n_moves))
      {
        self->defences[n_moves] = moves[i];
        return TRUE;
      }
  return FALSE;
}

/* The first that mates, of those @moves that check or of those that do not; or 0. */
static Move
try_moves (MateFinder *self, const Move *moves, int count, gboolean checks, int n_moves)
{
  Board *board = &self->board;
  QpSide side = board->turn, enemy = qp_side_other (side);
  int general = board->generals[enemy];

  for (int i = 0; i < count; i++)
    if (!checks || may_check (general, moves[i]))
      {
        int captured = board_make (board, moves[i]);
        gboolean wins = is_in_check (board, enemy) == checks && !is_in_check (board, side)
                        && !is_barred (self) && !holds (self, n_moves - 1);

        board_unmake (board, moves[i], captured);
        if (wins)
          return moves[i];
      }
  return 0;
}

static gboolean
mates (MateFinder *self, int n_moves)
{
  guint64 key = self->board.key + self->kind;
  Entry *entry = &self->entries[key % N_ENTRIES];
  Entry known = entry->key == key ? *entry : (Entry){ key };
  Move moves[MAX_MOVES], move;
  int count;

  self->found = known.move;
  if (known.enough != 0 && known.enough <= n_moves)
    return TRUE;
  if (known.too_few >= n_moves || self->nodes_left < 0)
    return FALSE;

  self->nodes_left -= 8; /* about what listing the moves costs */
  count = generate_moves (&self->board, moves);
  move = try_moves (self, moves, count, TRUE, n_moves);
  if (move == 0 && self->kind == BY_ANY_MOVES)
    move = try_moves (self, moves, count, FALSE, n_moves);

  if (move != 0)
    *entry = (Entry){ key, move, known.too_few, (guint8) n_moves };
  else if (self->nodes_left >= 0)
    *entry = (Entry){ key, known.move, (guint8) n_moves, known.enough };
  self->found = move;
  return move != 0;
}

int
find_mate (MateFinder *self, const Board *board, MateKind kind, int limit, Move *move)
{
  self->board = *board;
  self->kind = kind;
  self->nodes_left = MAX_NODES;
  for (int n_moves = 1; n_moves <= MIN (limit, LONGEST_MATE); n_moves++)
    if (mates (self, n_moves))
      {
        if (move != NULL)
          *move = self->found;
        return n_moves;
      }
  return NO_MATE;
}

/* Of equally long defences, a player would take what is offered, or else move the general. */
static int
rate_defence (const Board *board, Move move, int length)
{
  return 4 * length + 2 * (board->squares[move_to (move)] != EMPTY)
         + (type_of (board->squares[move_from (move)]) == GENERAL);
}

int
find_mate_against (MateFinder *self, const Board *board, MateKind kind, int limit, Move *move)
{
  Move moves[MAX_MOVES];
  int count = generate_legal_moves (board, moves), longest = 0, best = 0;

  for (int i = 0; i < count && longest != NO_MATE; i++)
    {
      int length;

      self->board = *board;
      board_make (&self->board, moves[i]);
      length = is_barred (self) ? NO_MATE : find_mate (self, &self->board, kind, limit, NULL);
      if (length != NO_MATE && rate_defence (board, moves[i], length) <= best)
        continue;

      best = rate_defence (board, moves[i], length);
      longest = length;
      if (move != NULL)
        *move = moves[i];
    }
  return longest;
}

int
find_near_mate (MateFinder *self, const Board *board, Move *move)
{
  int by_checks = find_mate (self, board, BY_CHECKS, NEAR_BY_CHECKS, move);
  int limit = by_checks == NO_MATE ? NEAR_BY_ANY_MOVES : MIN (by_checks - 1, NEAR_BY_ANY_MOVES);
  int shorter = find_mate (self, board, BY_ANY_MOVES, limit, move);

  return shorter != NO_MATE ? shorter : by_checks;
}
