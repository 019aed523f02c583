/* A position and a goal that may make a puzzle: its answers, its main line and its proof. */
#pragma once

#include "study/goal.h"

enum
{
  MAX_ANSWERS = 3,
  MAX_LINE = 31,
  PROOF_NODES = 20000, /* well within the plugin's limit, so that it answers at once */
};

typedef struct
{
  int length;
  int vertices[MAX_LINE];
} Line;

/* The solver is to move. */
typedef struct
{
  Task task;
  Goal goal;
  Goban goban;
  int n_answers;
  int answers[MAX_ANSWERS];
  Line line;
} Problem;

/* Fails unless there are from one to @most, a pass is not among them, and all could be read. In a
 * chase it tries only the points near a stone at stake. */
gboolean problem_find_answers (Problem *self, int most);
gboolean problem_has_answers_of (const Problem *self, const Problem *other);

/* Plays the best moves after a first one on @vertex, or from the start with NO_MOVE. Leaves the
 * board in @end. Fails if that takes too long. */
gboolean problem_play_out (const Problem *self, int vertex, Line *line, Goban *end);

/* Fails unless it ends with the solver's move, and with the point plain to see. */
gboolean problem_find_line (Problem *self);

/* Whether the answers stand when the problem is read more strictly. */
gboolean problem_is_sound (const Problem *self);

/* Whether a wrong first move on @vertex would be right if a ko were good enough. */
gboolean problem_leads_to_ko (const Problem *self, int vertex);

/* A stone of the largest chain at stake. */
int problem_get_main_stone (const Problem *self);

/* Puts @color, which may be EMPTY, on @vertex. Fails if a chain is left with no liberty. */
gboolean problem_set_stone (Problem *self, int vertex, int color);

static inline int
count_lines_between (int vertex, int other)
{
  return MAX (ABS (column_of (vertex) - column_of (other)), ABS (row_of (vertex) - row_of (other)));
}

/* Of the four, or with @first 4 of the diagonals. */
static inline int
count_neighbours (const Goban *goban, int vertex, int first, int color)
{
  int count = 0;

  for (int i = first; i < first + 4; i++)
    count += goban->colors[vertex + around[i]] == color;
  return count;
}
