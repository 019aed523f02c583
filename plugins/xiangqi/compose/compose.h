/* xiangqi-compose: makes the puzzles. README.md has the method and the commands. */
#pragma once

#include "movegen.h"
#include "study/goals.h"
#include "study/mates.h"
#include "training.h"

enum
{
  MAX_LINE = 64
};

/* Moves from a position, with Red as the solver. */
typedef struct
{
  int length;
  Move moves[MAX_LINE];
  Board boards[MAX_LINE + 1]; /* before each move, and after the last */
} Line;

void line_start (Line *self, const Board *board);
void line_add (Line *self, Move move);

static inline PieceType
line_get_mover (const Line *self, int ply)
{
  return type_of (self->boards[ply].squares[move_from (self->moves[ply])]);
}

/* 0 if the move takes nothing. */
static inline PieceType
line_get_victim (const Line *self, int ply)
{
  return type_of (self->boards[ply].squares[move_to (self->moves[ply])]);
}

static inline gboolean
line_checks (const Line *self, int ply)
{
  return is_in_check (&self->boards[ply + 1], self->boards[ply + 1].turn);
}

static inline gboolean
is_officer (PieceType type)
{
  return type >= HORSE && type <= CANNON;
}

/* The same position with the colours exchanged. */
Board turn_round (const Board *board);
Board get_board_without (const Board *board, int square);
Board get_board_passed (const Board *board);

/* Fills @squares with those of the pieces of @side that check, and returns how many. */
int list_checkers (const Board *board, QpSide side, int *squares);

/* Puts @piece on an empty square where it may stand, by lot: of the ranks from @low to @high, as
 * its own side counts them. Returns the square, or 0. */
int place_piece (Board *board, int piece, int low, int high, QpRandom *random);
void set_attacker (Board *board, QpSide side, PieceType type, QpRandom *random);

/* Both generals, Black's guards and up to two defenders, and Red's attackers. It may be no position
 * that a game can reach. */
void set_scene (Board *board, QpRandom *random);

/* Guards, a few soldiers and two or three other pieces for each side. */
void set_middle_game (Board *board, QpRandom *random);

/* Whether neither side is in check. */
gboolean is_calm (const Board *board);

#define PICK(random, list) (list)[qp_random_below (random, G_N_ELEMENTS (list))]

typedef struct
{
  GoalKind goal;
  int number;
  const char *subject;
  Line line;
} Puzzle;

/* Makes the line from @board as the plugin's judge plays both sides. Returns whether it succeeds.
 */
gboolean puzzle_play_out (Puzzle *self, const Board *board);

/* How many moves the judge accepts after @ply moves of the line, counted up to @limit. */
int puzzle_count_answers (const Puzzle *self, int ply, int limit);

/* Writes it to standard output, as one line of SGF. */
void puzzle_print (const Puzzle *self);

/* Counts what has been made, by any name. */
typedef GHashTable Tally;

Tally *tally_new (void);
int tally_get (Tally *self, const char *name, guint64 number);
void tally_add (Tally *self, const char *name, guint64 number);

/* A number that two lines share if Red's pieces go to the same points, or to their mirror images.
 */
guint64 line_get_idea (const Line *self);

/* The subject of a line that ends in mate, or of one that wins material; or NULL if it has no name.
 */
const char *name_mate (const Line *line);
const char *name_gain (const Line *line, MateFinder *finder);

/* The commands. Each has been given enough @arguments, and writes to standard output. */
void run_attacks (char **arguments);
void run_defences (char **arguments);
void run_games (char **arguments);
void run_endings (char **arguments);
void run_name (char **arguments);
