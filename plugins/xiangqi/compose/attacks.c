/* Mating problems: pieces are set round Black's palace by lot, and a position is kept if it has one
 * solution, which ends in a named mate and needs every piece. Black is then given a threat. */
#include "compose.h"
#include "fen.h"

enum
{
  LONGEST = 7,
  LONGEST_COUNTED = 3, /* a longer mate is asked for by checks, and not by its length */
  PLAIN_SHELVES = 100, /* from here, the tally counts those with no sacrifice */
  THREAT_TRIES = 400,
  QUIET_QUOTA = 4, /* of a subject and a length, with a first move that gives no check */
};

/* Of a subject, by the length. */
static const int quotas[LONGEST + 1] = { 0, 6, 9, 12, 10, 7, 4, 3 };

typedef struct
{
  QpRandom random;
  MateFinder *finder;
  Tally *tally;
  Puzzle puzzle;
  Line other;
} Composer;

/* Returns the number of Red's moves, or NO_MATE. */
static int
solve (Composer *self, const Board *board, MateKind kind, int limit, Line *line)
{
  Move move;
  int n_moves = is_calm (board) ? find_mate (self->finder, board, kind, limit, &move) : NO_MATE;

  line_start (line, board);
  for (int left = n_moves; left > 0; left--)
    {
      find_mate (self->finder, &line->boards[line->length], kind, left, &move);
      line_add (line, move);
      if (left > 1
          && find_mate_against (self->finder, &line->boards[line->length], kind, left - 1, &move)
               > 0)
        line_add (line, move);
    }
  return n_moves;
}

static gboolean
is_same_line (const Line *a, const Line *b)
{
  return a->length == b->length
         && memcmp (a->moves, b->moves, sizeof (Move) * (gsize) a->length) == 0;
}

/* Whether no move of Red's has another that mates as soon. */
static gboolean
is_only_way (Composer *self, const Line *line, MateKind kind)
{
  Move moves[MAX_MOVES];

  for (int ply = 0; ply < line->length; ply += 2)
    for (int i = generate_legal_moves (&line->boards[ply], moves); i-- > 0;)
      {
        Board after = line->boards[ply];

        board_make (&after, moves[i]);
        if (moves[i] != line->moves[ply]
            && (kind == BY_ANY_MOVES || is_in_check (&after, QP_SIDE_SECOND))
            && find_mate_against (self->finder, &after, kind, (line->length - ply) / 2, NULL)
                 != NO_MATE)
          return FALSE;
      }
  return TRUE;
}

static gboolean
keeps_solution (Composer *self, const Board *board, MateKind kind)
{
  const Line *line = &self->puzzle.line;

  return solve (self, board, kind, (line->length + 1) / 2, &self->other) != NO_MATE
         && is_same_line (line, &self->other) && is_only_way (self, &self->other, kind);
}

/* Whether Red's attackers are all needed for so short a mate, and Black's for this one. */
static gboolean
is_economical (Composer *self, const Board *board, MateKind kind)
{
  int n_moves = (self->puzzle.line.length + 1) / 2;

  for (int piece = 0; piece < N_PIECES; piece++)
    for_each_square (square, board, piece)
      if (type_of (piece) >= HORSE || piece == ADVISOR)
        {
          Board rest = get_board_without (board, (int) square);

          if (side_of (piece) == QP_SIDE_SECOND
                ? keeps_solution (self, &rest, kind)
                : is_calm (&rest) && find_mate (self->finder, &rest, kind, n_moves, NULL) > 0)
            return FALSE;
        }
  return TRUE;
}

/* A line is dull if it begins by taking a piece, or is drawn out by blocks that are just taken. */
static gboolean
is_dull (const Line *line)
{
  int n_blocks = 0;

  for (int ply = 1; ply + 1 < line->length; ply += 2)
    if (move_to (line->moves[ply + 1]) == move_to (line->moves[ply])
        && move_from (line->moves[ply + 1]) == move_to (line->moves[ply - 1]))
      n_blocks += is_officer (line_get_mover (line, ply)) ? 2 : 1;
  return is_officer (line_get_victim (line, 0)) || n_blocks > (line->length > 3);
}

static gboolean
has_sacrifice (const Line *line)
{
  for (int ply = 1; ply < line->length; ply += 2)
    if (line_get_victim (line, ply) != 0)
      return TRUE;
  return FALSE;
}

static gboolean
threatens (Composer *self, const Board *board, int n_moves)
{
  Board passed = get_board_passed (board);

  return is_calm (board) && find_mate (self->finder, &passed, BY_CHECKS, n_moves, NULL) > 0;
}

/* Sets guards and two of Black's attackers round Red's general. Returns whether those two are both
 * needed for a mate, and cannot simply be taken. */
static gboolean
set_threat (Composer *self, Board *board, int n_moves)
{
  static const char *const pairs[] = { "rp", "rp", "rn", "rc", "nc", "pp", "np", "cp", "rr" };
  const char *pair = PICK (&self->random, pairs);
  Board bare = *board;
  Move moves[MAX_MOVES];

  for (int i = qp_random_below (&self->random, 3); i > count_pieces (&bare, ADVISOR); i--)
    place_piece (board, ADVISOR, 0, 1, &self->random);
  for (int i = qp_random_below (&self->random, 3); i > 0; i--)
    place_piece (board, ELEPHANT, 0, 2, &self->random);
  for (int i = 0; i < 2; i++)
    set_attacker (board, QP_SIDE_SECOND, type_from_letter (pair[i]), &self->random);
  if (!threatens (self, board, n_moves))
    return FALSE;

  for (int i = generate_legal_moves (board, moves); i-- > 0;)
    if (board->squares[move_to (moves[i])] != bare.squares[move_to (moves[i])])
      return FALSE;
  for (PieceType type = HORSE; type < N_TYPES; type++)
    for_each_square (square, board, make_piece (QP_SIDE_SECOND, type))
      {
        Board rest = get_board_without (board, (int) square);

        if (bare.squares[square] == EMPTY && threatens (self, &rest, n_moves))
          return FALSE;
      }
  return TRUE;
}

/* Returns whether the plugin's judge, too, finds that solution and no other first move. */
static gboolean
add_threat (Composer *self, MateKind kind, int n_moves)
{
  Board bare = self->puzzle.line.boards[0];

  for (int i = 0; i < THREAT_TRIES; i++)
    {
      Board board = bare;

      if ((threatens (self, &bare, n_moves) || set_threat (self, &board, n_moves))
          && keeps_solution (self, &board, kind))
        return puzzle_play_out (&self->puzzle, &board)
               && is_same_line (&self->puzzle.line, &self->other)
               && puzzle_count_answers (&self->puzzle, 0, 2) == 1;
      if (board.key == bare.key)
        break;
    }
  return FALSE;
}

/* Before a quiet first move Black can have no threat. */
static gboolean
finish (Composer *self, MateKind kind, int n_moves)
{
  Puzzle *puzzle = &self->puzzle;
  Board board = puzzle->line.boards[0];

  puzzle->goal = n_moves <= LONGEST_COUNTED ? GOAL_MATE : GOAL_CHECKS;
  puzzle->number = n_moves <= LONGEST_COUNTED ? n_moves : 0;
  if (kind == BY_CHECKS)
    return add_threat (self, kind, n_moves > 2 ? 2 : 1);
  return puzzle_play_out (puzzle, &board);
}

static void
try_position (Composer *self, const Board *board, MateKind kind, int limit)
{
  Line *line = &self->puzzle.line;
  int n_moves = solve (self, board, kind, limit, line), quota;
  guint64 shelf = (guint64) n_moves * 2 + kind;
  const char *subject;

  if (n_moves == NO_MATE || is_dull (line) || (kind == BY_ANY_MOVES && line_checks (line, 0))
      || (subject = name_mate (line)) == NULL)
    return;

  /* Of the longer ones, half the places are kept for those with a sacrifice. */
  quota =
    kind == BY_CHECKS ? quotas[n_moves] : QUIET_QUOTA * (1 + g_str_equal (subject, "stalemate"));
  if (tally_get (self->tally, subject, shelf) >= quota
      || (n_moves > 1 && kind == BY_CHECKS && !has_sacrifice (line)
          && tally_get (self->tally, subject, shelf + PLAIN_SHELVES) >= quota / 2)
      || tally_get (self->tally, subject, line_get_idea (line)) > (n_moves <= 2)
      || !is_only_way (self, line, kind) || !is_economical (self, board, kind)
      || !finish (self, kind, n_moves) || (subject = name_mate (line)) == NULL)
    return;

  self->puzzle.subject = subject;
  tally_add (self->tally, subject, shelf);
  tally_add (self->tally, subject, line_get_idea (line));
  if (!has_sacrifice (line))
    tally_add (self->tally, subject, shelf + PLAIN_SHELVES);
  puzzle_print (&self->puzzle);
}

void
run_attacks (char **arguments)
{
  g_autofree Composer *self = g_new0 (Composer, 1);
  g_autoptr (MateFinder) finder = mate_finder_new (NULL);
  g_autoptr (GHashTable) tally = tally_new ();
  gint64 count = (gint64) read_number (arguments[0]);

  self->random.state = qp_scramble ((guint64) read_number (arguments[1]));
  self->finder = finder;
  self->tally = tally;
  for (gint64 i = 0; i < count; i++)
    {
      Board board;

      /* The longer searches cost more, and so get fewer positions. */
      set_scene (&board, &self->random);
      if (!check_set (&board, NULL))
        continue;
      if (i % 16 == 0)
        try_position (self, &board, BY_ANY_MOVES, i % 256 == 0 ? LONGEST_COUNTED : 2);
      else
        try_position (self, &board, BY_CHECKS, i % 8 == 1 ? LONGEST : 4);
    }
}
