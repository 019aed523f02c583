/* Wins of material, in positions one move off the engine's games against itself, and in sparser
 * ones that are set up by lot. */
#include "ai/book.h"
#include "ai/exchange.h"
#include "compose.h"
#include "fen.h"
#include "study/gains.h"
#include "study/opinion.h"

enum
{
  MAX_PLIES = 140,
  BOOK_PLIES = 12,
  PLAYING_NODES = 250,
  SLIP_PERCENT = 50, /* of the moves that lose nothing at once, those that are tried */
  CHECKING_NODES = 15000,
  DECIDED = 900, /* a score that ends a game */
  SCENES_PER_GAME = 6000,
  MIN_PIECES = 13,
  MAX_PIECES = 27,

  GOAL_POINTS = 3,   /* a piece for a soldier */
  DEEP_PERCENT = 15, /* of the positions, those in which a third move is looked for */

  /* The engine's scores. */
  CLEAR_MARGIN = 220,
  GOOD_SCORE = 150,
};

/* Of a subject, by the number of Red's moves. */
static const int gain_quotas[] = { 0, 25, 26, 14 };

typedef struct
{
  QpRandom random;
  MateFinder *finder;
  Adviser *adviser;
  Tally *tally;
  int usual_score; /* Red's, had Black played the game's move */
  Puzzle puzzle;
} Miner;

static gboolean
is_wanted (Miner *self, const char *subject, int n_moves)
{
  return subject != NULL
         && tally_get (self->tally, subject, (guint64) n_moves) < gain_quotas[n_moves];
}

/* A quick guess at the line, to see whether more of its kind are wanted. */
static const char *
guess_subject (Miner *self, const QpPosition *start, int lead, int n_moves, Move key)
{
  Line *line = &self->puzzle.line;
  QpPosition position = *start;
  Move move = key;

  line_start (line, &start->board);
  for (;;)
    {
      line_add (line, move);
      position_advance (&position, move);
      if (line->length == 2 * n_moves - 1)
        return name_gain (line, self->finder);
      if (xiangqi_rules.get_outcome (&position).phase == QP_PHASE_OVER)
        return NULL;
      if (line->length % 2 == 1)
        move = adviser_ask (self->adviser, &position, 1, 400).move;
      else if (find_gain (&position.board, QP_SIDE_FIRST, lead, n_moves - line->length / 2, &move)
               < 0)
        return NULL;
    }
}

/* Returns the number of moves, or -1. Three are tried only for the engine's choice. */
static int
find_key (Miner *self, const QpPosition *start, int lead, Move *key)
{
  int n_moves = find_gain (&start->board, QP_SIDE_FIRST, lead, 2, key);
  Board after = start->board;
  Opinion opinion;

  if (n_moves > 0 || !qp_random_chance (&self->random, DEEP_PERCENT))
    return n_moves;

  opinion = adviser_ask (self->adviser, start, 1, 2 * PLAYING_NODES);
  board_make (&after, *key = opinion.move);
  return opinion.score >= MAX (GOOD_SCORE, self->usual_score + CLEAR_MARGIN)
             && find_gain (&after, QP_SIDE_FIRST, lead, 2, NULL) == 2
           ? 3
           : -1;
}

static gboolean
stands_out (Miner *self, const QpPosition *start, Move key, guint64 nodes)
{
  Opinion opinion = adviser_ask (self->adviser, start, 2, nodes);

  return opinion.move == key && opinion.score >= GOOD_SCORE && opinion.score <= 2 * DECIDED
         && opinion.score - opinion.second_score >= CLEAR_MARGIN;
}

static gboolean
try_gain (Miner *self, const Board *board)
{
  g_autofree QpPosition *start = NULL;
  Puzzle *puzzle = &self->puzzle;
  int lead = count_lead (board, QP_SIDE_FIRST), n_moves;
  Move key;

  if (lead < -3 || lead > 2 || is_in_check (board, QP_SIDE_FIRST))
    return FALSE;

  start = position_new (board, 0, 1);
  if (xiangqi_rules.get_outcome (start).phase == QP_PHASE_OVER
      || (n_moves = find_key (self, start, lead + GOAL_POINTS, &key)) < 0
      || !is_wanted (self, guess_subject (self, start, lead + GOAL_POINTS, n_moves, key), n_moves)
      || !stands_out (self, start, key, CHECKING_NODES / 10)
      || !stands_out (self, start, key, CHECKING_NODES))
    return FALSE;

  puzzle->goal = GOAL_GAIN;
  puzzle->number = GOAL_POINTS;
  if (!puzzle_play_out (puzzle, board) || puzzle->line.moves[0] != key
      || puzzle->line.length != 2 * n_moves - 1
      || !is_wanted (self, puzzle->subject = name_gain (&puzzle->line, self->finder), n_moves)
      || puzzle_count_answers (puzzle, 0, 2) > 1)
    return FALSE;

  tally_add (self->tally, puzzle->subject, (guint64) n_moves);
  return TRUE;
}

static int
count_all_pieces (const Board *board)
{
  int count = 0;

  for (int piece = 0; piece < N_PIECES; piece++)
    count += count_pieces (board, piece);
  return count;
}

/* Tries Black's other moves from @board, until one gives a puzzle. */
static gboolean
try_slips (Miner *self, Board board)
{
  Move moves[MAX_MOVES];

  for (int i = generate_legal_moves (&board, moves); i-- > 0;)
    if (exchange_reaches (&board, moves[i], 0))
      {
        Board after = board;

        board_make (&after, moves[i]);
        if (qp_random_chance (&self->random, SLIP_PERCENT) && try_gain (self, &after))
          return TRUE;
      }
  return FALSE;
}

/* A game gives at most one puzzle in ten moves. */
static void
mine_game (Miner *self)
{
  g_autofree QpPosition *position = fen_parse (START_FEN, NULL);

  for (int ply = 0, next = 0; count_all_pieces (&position->board) >= MIN_PIECES && ply < MAX_PLIES
                              && xiangqi_rules.get_outcome (position).phase != QP_PHASE_OVER;
       ply++)
    {
      const Board *board = &position->board;
      Opinion opinion = { ply < BOOK_PLIES ? book_choose (board, &self->random) : 0 };

      if (opinion.move == 0)
        opinion = adviser_ask (self->adviser, position, 1, PLAYING_NODES);
      if (ABS (opinion.score) > DECIDED)
        return;

      self->usual_score = -opinion.score;
      if (ply >= next && count_all_pieces (board) <= MAX_PIECES
          && try_slips (self, board->turn == QP_SIDE_SECOND ? *board : turn_round (board)))
        {
          puzzle_print (&self->puzzle);
          next = ply + 20;
        }
      position_advance (position, opinion.move);
    }
}

static gboolean
has_doubled_soldiers (const Board *board)
{
  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    for_each_square (square, board, make_piece (side, SOLDIER))
      if (board->squares[(int) square + UP] == make_piece (side, SOLDIER))
        return TRUE;
  return FALSE;
}

static gboolean
has_good_capture (Board *board)
{
  Move captures[MAX_MOVES];

  for (int i = generate_captures (board, captures); i-- > 0;)
    if (exchange_reaches (board, captures[i], 1))
      return TRUE;
  return FALSE;
}

/* Neither side has a piece for the taking. */
static void
mine_scene (Miner *self)
{
  Board board, passed;

  set_middle_game (&board, &self->random);
  passed = get_board_passed (&board);
  self->usual_score = 0;
  if (is_calm (&board) && !has_doubled_soldiers (&board) && !has_good_capture (&board)
      && !has_good_capture (&passed) && try_gain (self, &board))
    puzzle_print (&self->puzzle);
}

void
run_games (char **arguments)
{
  g_autofree Miner *self = g_new0 (Miner, 1);
  g_autoptr (MateFinder) finder = mate_finder_new (NULL);
  g_autoptr (Adviser) adviser = adviser_new ();
  g_autoptr (GHashTable) tally = tally_new ();

  self->random.state = qp_scramble ((guint64) read_number (arguments[1]));
  self->finder = finder;
  self->adviser = adviser;
  self->tally = tally;
  for (int i = (int) read_number (arguments[0]); i > 0; i--)
    {
      mine_game (self);
      for (int j = 0; j < SCENES_PER_GAME; j++)
        mine_scene (self);
    }
}
