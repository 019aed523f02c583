/* xiangqi-train: makes the network, the book and the tables. README.md has the recipe. */
#pragma once

#include "ai/searcher.h"
#include "training.h"

#include <math.h>
#include <stdio.h>

/* A calm position, turned so that Red is to move, and what it is worth to Red. Files are arrays of
 * these. */
typedef struct
{
  guint8 cells[N_POINTS / 2]; /* a piece in each half */
  gint8 result;               /* in halves of a win, or -1 if the game was not played out */
  gint16 score;
  guint16
    outlook; /* the expected score with hindsight on the moves that followed, of G_MAXUINT16 */
} Sample;

#define ODDS_SCALE 300.0F

static inline float
to_odds (float score)
{
  return 1 / (1 + expf (-score / ODDS_SCALE));
}

/* With no hindsight. */
void sample_set_score (Sample *self, int score);

Sample sample_from_board (const Board *board, int score);
void sample_to_board (const Sample *self, Board *board);

static inline int
sample_get_piece (const Sample *self, QpPoint point)
{
  return self->cells[point / 2] >> (point % 2 * 4) & 15;
}

typedef struct
{
  int result; /* Red's, in halves of a win */
  int length;
  Move moves[];
} Game;

/* From lines of a result, a tab, and moves in ICCS. */
GPtrArray *read_games (const char *path);
void set_up (QpPosition *position, const Game *game, int n_moves);

/* Plays a move at random; if @careful, one that loses nothing at once, and best of all a capture.
 */
gboolean play_at_random (QpPosition *position, QpRandom *random, gboolean careful);

typedef enum
{
  SOURCE_USUAL,
  SOURCE_SHARP, /* attacks on the general */
  SOURCE_COMPOSED,
  N_SOURCES,
} Source;

void choose_start (QpPosition *position, Source source, GPtrArray *games, QpRandom *random);

/* The commands. Each has been given enough @arguments, and writes to standard output. */
void run_sample (char **arguments);
void run_ask (char **arguments);
void run_label (char **arguments);
void run_play (char **arguments);
void run_endings (char **arguments);
void run_calibrate (char **arguments);
void run_fit (char **arguments);
void run_book (char **arguments);
void run_tables (char **arguments);
