/* A game in progress: which moves it allows, why it refuses the others, and how it ends. */
#pragma once

#include "position.h"

/* Sixty moves by each side with no capture draw the game. */
enum
{
  QUIET_PLY_LIMIT = 120,
  MAX_HISTORY = QUIET_PLY_LIMIT + 1
};

/* A position that has stood on the board. */
typedef struct
{
  guint64 key;
  gboolean check; /* the side to move was in check */
} Visit;

struct QpPosition
{
  Board board;
  int quiet_plies;
  int move_number;
  int captures[2];
  int n_visits;
  Visit visits[MAX_HISTORY]; /* since the last capture; the last is the present */
};

extern const QpRules xiangqi_rules;

QpPosition *position_new (const Board *board, int quiet_plies, int move_number);

typedef enum
{
  REPETITION_NONE,
  REPETITION_DRAW,
  REPETITION_WIN, /* for the side to move: the other has checked throughout */
  REPETITION_LOSS,
} Repetition;

/* Judges the last of @visits, if it has stood @times times before. */
Repetition judge_repetition (const Visit *visits, int n_visits, int times);
