/* Shared by the parts of the GTP engine: the conversation, the board, and the search. */
#pragma once

#include "analysis.h"
#include "clock.h"
#include "rules.h"

/* What a command asks of a search. */
typedef struct
{
  QpSide side;
  gboolean is_told; /* whether it sends lines of analysis */
  AnalysisStyle style;
  gint64 interval;
  guint8 avoided[N_VERTICES]; /* PASS too */
} Request;

typedef struct
{
  QpLines *lines;
  QpLimits limits;
  GPtrArray *positions; /* the last is the present one, and undo drops it */
  double komi;
  Ruleset rules;
  Clock clocks[2];
  const char *id;      /* of the command that is being obeyed */
  const char *command; /* its name */
  gboolean answering;  /* its answer has begun */

  QpThinker *thinker;
  QpPosition *subject; /* of its thinking */
  Request request;
  QpMove banned[MAX_POINTS + 1];
  QpCandidate choice;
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

/* server-board.c. Making a move passes the turn to @side first, and changes nothing if it fails. */
Handler gtp_boardsize, gtp_clear_board, gtp_komi, gtp_get_komi, gtp_set_rules, gtp_get_rules,
  gtp_play, gtp_undo, gtp_fixed_handicap, gtp_set_free_handicap, gtp_set_position, gtp_loadsgf,
  gtp_printsgf, gtp_showboard, gtp_final_score, gtp_final_status_list;
QpSide read_side (const char *word);
QpPosition *copy_for_side (const Server *self, QpSide side);
gboolean make_move (Server *self, QpSide side, QpMove move);

/* server-search.c. An analysis goes on until the next command, before which it is ended. */
Handler gtp_time_settings, gtp_named_time_settings, gtp_time_left, gtp_clear_cache, gtp_genmove,
  gtp_reg_genmove, gtp_genmove_cleanup, gtp_analyze, gtp_genmove_analyze;
void on_thought (const QpReport *report, gboolean finished, gpointer server);
void end_answer (Server *self);
