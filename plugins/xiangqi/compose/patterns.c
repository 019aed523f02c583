/* The named mates, each by an exact definition. Red mates, and the first name that fits is given.
 */
#include "compose.h"
#include "fen.h"

#include <stdio.h>

enum
{
  MIDDLE_FILE = 4,
  BACK_RANK = N_RANKS - 1, /* Black's */
};

typedef struct
{
  const Line *line;
  const Board *board; /* at the end */
  int general;        /* Black's */
  int n_checkers;
  int checkers[N_PIECES];
  PieceType checker; /* the first of them */
  int screen;        /* its screen, if it is a cannon */

  /* The squares of Red's other pieces without which it would be no mate; the general is apart. */
  int n_helpers;
  int helpers[N_PIECES];
  gboolean needs_general;
} Mate;

static gboolean
is_needed (const Board *board, int square)
{
  Board rest = get_board_without (board, square);
  Move moves[MAX_MOVES];

  return generate_legal_moves (&rest, moves) > 0;
}

static void
describe (Mate *self, const Line *line)
{
  const Board *board = &line->boards[line->length];

  *self = (Mate){ line, board, board->generals[BLACK] };
  self->n_checkers = list_checkers (board, QP_SIDE_FIRST, self->checkers);
  self->checker = self->n_checkers > 0 ? type_of (board->squares[self->checkers[0]]) : 0;
  self->needs_general = is_needed (board, board->generals[RED]);
  for (int i = 0; i < 4 && self->checker == CANNON; i++)
    if (find_blocker (board, find_blocker (board, self->general, straight_steps[i]),
                      straight_steps[i])
        == self->checkers[0])
      self->screen = find_blocker (board, self->general, straight_steps[i]);

  for (PieceType type = HORSE; type < N_TYPES; type++)
    for_each_square (square, board, type)
      if ((int) square != self->checkers[0] && is_needed (board, (int) square))
        self->helpers[self->n_helpers++] = (int) square;
}

/* The square of a piece that takes part, so many files from the middle and on that @rank; or 0. */
static int
find_part (const Mate *self, PieceType type, int files, int rank)
{
  for (int i = 0; i <= self->n_helpers; i++)
    {
      int square = i < self->n_helpers ? self->helpers[i] : self->checkers[0];

      if (self->board->squares[square] == type && ABS (file_of (square) - MIDDLE_FILE) == files
          && rank_of (square) == rank)
        return square;
    }
  return 0;
}

static gboolean
is_home (int general)
{
  return general == make_square (MIDDLE_FILE, BACK_RANK);
}

/* Whether a horse came to @square with check, while the general was at home. */
static gboolean
has_horse_checked (const Mate *self, int square)
{
  const Line *line = self->line;

  for (int ply = 0; ply < line->length && square != 0; ply += 2)
    if (move_to (line->moves[ply]) == square && is_home (line->boards[ply].generals[BLACK])
        && line->boards[ply].squares[get_leg (square, line->boards[ply].generals[BLACK])] == EMPTY)
      return TRUE;
  return FALSE;
}

/* A cannon that pins two pieces to the general at home. */
static gboolean
has_central_cannon (const Mate *self)
{
  for (int rank = 0; rank < BACK_RANK && is_home (self->general); rank++)
    if (find_part (self, CANNON, 0, rank) != 0
        && count_between (self->board, make_square (MIDDLE_FILE, rank), self->general) == 2)
      return TRUE;
  return FALSE;
}

static gboolean
is_stalemate (const Mate *self)
{
  return self->n_checkers == 0;
}

/* A chariot takes the central one of two advisors, is given up, and the other chariot mates. */
static gboolean
is_heart (const Mate *self)
{
  const Line *line = self->line;
  int centre = make_square (MIDDLE_FILE, BACK_RANK - 1);

  for (int ply = 0; ply + 2 < line->length; ply += 2)
    if (move_to (line->moves[ply]) == centre && line_get_mover (line, ply) == CHARIOT
        && line_get_victim (line, ply) == ADVISOR && move_to (line->moves[ply + 1]) == centre
        && count_pieces (&line->boards[ply], make_piece (QP_SIDE_SECOND, ADVISOR)) == 2)
      return line_get_mover (line, line->length - 1) == CHARIOT;
  return FALSE;
}

/* One cannon pins in the middle and one on the back rank, and a chariot or a soldier mates. */
static gboolean
is_heaven_and_earth (const Mate *self)
{
  PieceType mover = line_get_mover (self->line, self->line->length - 1);

  for (int files = 2; files <= MIDDLE_FILE; files++)
    if (find_part (self, CANNON, files, BACK_RANK) != 0)
      return has_central_cannon (self) && (mover == CHARIOT || mover == SOLDIER);
  return FALSE;
}

/* Under a central cannon, a chariot or a soldier comes down the file beside the general, backed
 * along that file. */
static gboolean
is_iron_bolt (const Mate *self)
{
  int gate = self->checkers[0],
      backer = self->board->squares[find_blocker (self->board, gate, DOWN)];

  return has_central_cannon (self) && ABS (gate - self->general) == 1
         && move_to (self->line->moves[self->line->length - 1]) == gate
         && file_of (move_from (self->line->moves[self->line->length - 1])) == file_of (gate)
         && (backer == GENERAL || backer == CHARIOT || backer == SOLDIER);
}

static gboolean
is_double_cannons (const Mate *self)
{
  return self->n_checkers == 1 && self->board->squares[self->screen] == CANNON;
}

/* The horse is two points from the general, and so takes both its steps aside. */
static gboolean
is_horse_and_cannon (const Mate *self)
{
  int distance = ABS (self->screen - self->general);

  return self->n_checkers == 1 && self->board->squares[self->screen] == HORSE
         && (distance == 2 || distance == 2 * DOWN);
}

/* A cannon alone mates over an advisor, and the other advisor shuts the general in. */
static gboolean
is_smothered_palace (const Mate *self)
{
  int advisor = make_piece (QP_SIDE_SECOND, ADVISOR);

  return self->board->squares[self->screen] == advisor && self->n_helpers == 0
         && self->n_checkers == 1 && count_pieces (self->board, advisor) == 2
         && self->board->squares[make_square (MIDDLE_FILE, BACK_RANK - 1)] == advisor
         && !self->needs_general;
}

/* No piece but the one that checks guards a flight, and the general's own chariot, horse or cannon
 * takes one up. */
static gboolean
is_smothered (const Mate *self)
{
  if (self->n_checkers != 1 || self->needs_general || self->n_helpers > 0)
    return FALSE;
  for (int i = 0; i < 4; i++)
    {
      int flight = self->general + straight_steps[i], piece = self->board->squares[flight];

      if (is_in_palace (QP_SIDE_SECOND, flight) && side_of (piece) == QP_SIDE_SECOND
          && is_officer (type_of (piece)))
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_stable_horse (const Mate *self)
{
  return has_horse_checked (self, find_part (self, HORSE, 2, BACK_RANK - 1));
}

static gboolean
is_corner_horse (const Mate *self)
{
  return has_horse_checked (self, find_part (self, HORSE, 1, BACK_RANK - 2));
}

/* From the opposite corner of the palace, the horse takes both of the general's steps. */
static gboolean
is_octagon_horse (const Mate *self)
{
  int horse = find_part (self, HORSE, 1, 2 * (BACK_RANK - 1) - rank_of (self->general));

  return horse != 0 && ABS (file_of (horse) - file_of (self->general)) == 2
         && rank_of (horse) != rank_of (self->general);
}

static gboolean
is_angler_horse (const Mate *self)
{
  int horse = find_part (self, HORSE, 2, BACK_RANK - 2);

  return horse != 0 && self->checker == CHARIOT && self->n_checkers == 1
         && rank_of (self->general) == BACK_RANK
         && ABS (file_of (horse) - file_of (self->general)) <= 2;
}

static gboolean
is_tiger (const Mate *self)
{
  int horse = find_part (self, HORSE, 2, BACK_RANK - 3);

  return horse != 0 && self->checker == CHARIOT
         && ABS (file_of (horse) - file_of (self->general)) == 1;
}

/* One chariot checks along a line, and the other holds the next. */
static gboolean
is_two_chariots (const Mate *self)
{
  int (*line_of) (int) = rank_of (self->checkers[0]) == rank_of (self->general) ? rank_of : file_of;

  return self->checker == CHARIOT && self->n_helpers == 1 && !self->needs_general
         && self->board->squares[self->helpers[0]] == CHARIOT
         && ABS (line_of (self->helpers[0]) - line_of (self->general)) == 1;
}

/* Two soldiers in the palace, with no other piece. */
static gboolean
is_two_soldiers (const Mate *self)
{
  return self->checker == SOLDIER && self->n_helpers == 1
         && self->board->squares[self->helpers[0]] == SOLDIER
         && is_in_palace (QP_SIDE_SECOND, self->helpers[0]);
}

/* The general cannot step off the file of the check, as it would face Red's. */
static gboolean
is_facing (const Mate *self)
{
  return self->needs_general && self->n_helpers == 0 && self->n_checkers == 1
         && file_of (self->checkers[0]) == file_of (self->general)
         && ABS (file_of (self->board->generals[RED]) - file_of (self->general)) == 1;
}

static gboolean
is_double_check (const Mate *self)
{
  return self->n_checkers > 1;
}

const char *
name_mate (const Line *line)
{
  static const struct
  {
    const char *subject;
    gboolean (*fits) (const Mate *mate);
  } patterns[] = {
    { "stalemate", is_stalemate },
    { "heart", is_heart },
    { "heaven-earth", is_heaven_and_earth },
    { "iron-bolt", is_iron_bolt },
    { "double-cannons", is_double_cannons },
    { "horse-cannon", is_horse_and_cannon },
    { "smothered-palace", is_smothered_palace },
    { "smothered", is_smothered },
    { "stable-horse", is_stable_horse },
    { "corner-horse", is_corner_horse },
    { "double-check", is_double_check },
    { "octagon-horse", is_octagon_horse },
    { "angler-horse", is_angler_horse },
    { "tiger", is_tiger },
    { "two-chariots", is_two_chariots },
    { "two-soldiers", is_two_soldiers },
    { "facing", is_facing },
  };
  Mate mate;

  describe (&mate, line);
  for (guint i = 0; i < G_N_ELEMENTS (patterns); i++)
    if (patterns[i].fits (&mate))
      return patterns[i].subject;
  return NULL;
}

/* Prints the subject of a line that ends in mate, by either side. */
void
run_name (char **arguments)
{
  g_autofree QpPosition *start = fen_parse (arguments[0], NULL);
  g_autofree Line *line = g_new (Line, 1);
  Move moves[MAX_MOVES];
  gboolean turned;

  if (start == NULL)
    give_up (arguments[0], "this is no position");
  turned = start->board.turn == QP_SIDE_SECOND;
  line_start (line, &start->board);
  if (turned)
    line->boards[0] = turn_round (&start->board);

  while (*++arguments != NULL && line->length < MAX_LINE)
    {
      const char *text = *arguments;
      int squares[2];

      if (!g_regex_match_simple ("^([a-i][0-9]){2}$", text, 0, 0))
        give_up (text, "this is no move");
      for (int i = 0; i < 2; i++)
        squares[i] = turned ? make_square ('i' - text[2 * i], '9' - text[2 * i + 1])
                            : make_square (text[2 * i] - 'a', text[2 * i + 1] - '0');
      if (!is_legal (&line->boards[line->length], make_move (squares[0], squares[1])))
        give_up (text, "this move is not legal");
      line_add (line, make_move (squares[0], squares[1]));
    }
  if (line->length % 2 == 0 || generate_legal_moves (&line->boards[line->length], moves) > 0)
    give_up (arguments[-1], "this is no mate");
  puts (name_mate (line) != NULL ? name_mate (line) : "attack");
}
