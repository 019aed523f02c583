/* Composes puzzles: finds them in quick games, trims them, and proves them. See README.md. */
#pragma once

#include "study/chains.h"
#include "study/goals.h"
#include "study/prover.h"

enum
{
  MAX_LINE = 2 * MAX_FOURS + 1,
  MAX_GAME = 34, /* stones */
};

typedef enum
{
  SUBJECT_NONE,
  SUBJECT_OPEN_FOUR,
  SUBJECT_FOUR_THREE,
  SUBJECT_DOUBLE_FOUR,
  SUBJECT_SHORT_VCF,
  SUBJECT_LONG_VCF,
  SUBJECT_TRAP_THREES,
  SUBJECT_TRAP_FOURS,
  SUBJECT_TRAP_OVERLINE,
  SUBJECT_AVOID_FOUL,
  SUBJECT_DOUBLE_THREE,
  SUBJECT_VCT,
  SUBJECT_QUIET_MOVE,
  SUBJECT_COUNTER,
  SUBJECT_BLOCK_THREE,
  SUBJECT_STOP_VCF,
  SUBJECT_FOUR_FIRST,
  N_SUBJECTS,
} Subject;

/* Sets of subjects, as a bit for each: wins by fours, other wins, and defences. */
enum
{
  CHAINS = (1 << SUBJECT_DOUBLE_THREE) - (1 << SUBJECT_OPEN_FOUR),
  WINS = (1 << SUBJECT_BLOCK_THREE) - (1 << SUBJECT_DOUBLE_THREE),
  DEFENCES = (1 << N_SUBJECTS) - (1 << SUBJECT_BLOCK_THREE),
};

typedef struct
{
  const char *id;
  Goal goal;
  int share; /* of a thousand puzzles */
  int max_stones;
  int max_plies;
} SubjectInfo;

extern const SubjectInfo subject_infos[N_SUBJECTS];

typedef struct
{
  Field field;
  int color; /* the solver's */
  Subject subject;
  int key;     /* the cell of the first move */
  int n_fours; /* of a win by fours */
  int slack;   /* how far it is from having one answer, or 0 */
  int rival;   /* the next best first move, where a search has found it */
  int length;  /* of the line, once it is verified */
  QpMove line[MAX_LINE];
} Puzzle;

typedef struct
{
  Threats threats;
  Prover prover;
  Searcher *player;
  QpRandom random;
  guint wanted; /* a set of subjects */
} Composer;

typedef struct
{
  int cell;
  int outlook;         /* the network's score before it, for the mover */
  gboolean threatened; /* by a chain of fours */
  int blunder;         /* a three that might have been played instead, and ignores a threat; or 0 */
} Turn;

/* Plays a game on 15×15, and returns how many @turns it has, at most MAX_GAME. */
int play_game (Composer *self, Rule rule, Turn *turns);

/* Gives @puzzle its subject, key and slack at a glance. Fails unless it is one of the @wanted
 * subjects. */
gboolean find_subject (Composer *self, Puzzle *puzzle, guint wanted);

/* The moves that are no rivals of the key: itself, and before a quiet move or a double three the
 * fours, which may only put it off. */
Cells get_key_moves (const Threats *threats, const Puzzle *puzzle);

/* Moves stones until @puzzle has one answer, and takes away those that it can spare. Returns
 * whether it is then fit to print. */
gboolean trim (Composer *self, Puzzle *puzzle);

/* Proves @puzzle as the plugin will, searches deeply for flaws, and gives it its line. */
gboolean verify (Composer *self, Puzzle *puzzle);
