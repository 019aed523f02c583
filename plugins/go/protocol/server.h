/* Shared by the parts of the GTP engine: the conversation, the board, and thinking. */
#pragma once

#include "rules.h"

typedef struct
{
  double main_time; /* seconds */
  double period;
  int stones; /* to a period */
  double left[2];
  int stones_left[2]; /* 0 in the main time */
} Clocks;

typedef struct
{
  QpLines *lines;
  QpLimits limits;
  GPtrArray *positions; /* the last is the present one, and undo drops it */
  double komi;
  Ruleset ruleset;
  Clocks clocks;
  const char *id; /* of the command that is being obeyed */

  QpThinker *thinker;
  QpPosition *subject; /* of its thinking */
  QpCandidate choice;
  gboolean analysing; /* its answer has begun, and the next command ends it */
  gint64 interval;
  gint64 last_told;
} Server;

/* @words are the arguments, of which there are enough. Returns an error, or NULL having filled
 * @answer. */
typedef const char *Handler (Server *self, char **words, GString *answer);

#define SYNTAX_ERROR "syntax error"

static inline QpPosition *
get_position (const Server *self)
{
  return g_ptr_array_index (self->positions, self->positions->len - 1);
}

/* board.c. Making a move passes the turn to @side first, and takes nothing back if it fails. */
Handler gtp_boardsize, gtp_clear_board, gtp_komi, gtp_set_rules, gtp_play, gtp_undo,
  gtp_fixed_handicap, gtp_set_free_handicap, gtp_loadsgf, gtp_showboard, gtp_final_score,
  gtp_final_status_list;
QpSide read_side (const char *word);
QpPosition *copy_for_side (const Server *self, QpSide side);
gboolean make_move (Server *self, QpSide side, QpMove move);
void append_move (GString *text, const QpPosition *position, QpMove move);

/* think.c */
Handler gtp_time_settings, gtp_time_left, gtp_genmove, gtp_reg_genmove, gtp_analyze;
void on_thought (const QpReport *report, gboolean finished, gpointer server);
void end_analysis (Server *self);
void reset_clocks (Clocks *clocks);
