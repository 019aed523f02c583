/* Qipan as the controller of another engine. */
#include "analysis.h"
#include "notation.h"
#include "protocol.h"
#include "script.h"

#include <glib/gi18n-lib.h>

/* A large network takes a while to load, and longer to be tuned for a GPU. */
#define PATIENCE (60 * G_TIME_SPAN_SECOND)
#define FIRST_PATIENCE (2 * PATIENCE)
#define MAX_ANSWER (16 << 20) /* bytes */
#define HOPELESS_KOMI 100.5
#define SURE_WINRATE 0.8

struct QpPeer
{
  QpLines *lines;
  char *name;
  GStrv commands;
  char *options;
  GPtrArray *sent; /* the commands that have made its board what it is */
  guint n_fixed;   /* how many of those set it up, and cannot be undone */
  char *clock;     /* the time_settings that it was last sent */
  gboolean has_viewer;
  QpSide viewer; /* whose figures its analysis gives; QP_SIDE_NONE for the side to move */
};

static void
disconnect (QpPeer *self)
{
  self->lines->send (self->lines, "quit");
  g_ptr_array_unref (self->sent);
  g_strfreev (self->commands);
  g_free (self->options);
  g_free (self->clock);
  g_free (self->name);
  g_free (self);
}

static gboolean
knows (const QpPeer *self, const char *command)
{
  return g_strv_contains ((const char *const *) self->commands, command);
}

/* A command that has been sent, and whose answer is awaited. */
typedef struct
{
  const char *command;
  gint64 deadline;
  gboolean is_search; /* which is cut short once it is no longer wanted */
  const char *stop;   /* a command that does so, or NULL */
  gboolean stopped;
} Call;

static char *
read_line (QpPeer *self, Call *call, GError **error)
{
  return call->is_search
           ? qp_lines_read_search (self->lines, call->deadline, call->stop, &call->stopped, error)
           : self->lines->read (self->lines, call->deadline, error);
}

/* Adds the lines up to the empty one to @opening. */
static char *
read_rest (QpPeer *self, Call *call, const char *opening, GError **error)
{
  for (g_autoptr (GString) answer = g_string_new (opening);;)
    {
      g_autofree char *line = read_line (self, call, error);

      if (line == NULL)
        return NULL;
      if (*line == '\0')
        return g_strdup (g_strstrip (answer->str));
      if (answer->len < MAX_ANSWER)
        g_string_append (g_string_append_c (answer, '\n'), line);
    }
}

/* What follows the sign on the first line of an answer. Banners before it are passed over. */
static char *
read_opening (QpPeer *self, Call *call, GError **error)
{
  for (;;)
    {
      g_autofree char *line = read_line (self, call, error);

      if (line == NULL)
        return NULL;
      if (line[0] == '=' && line[1] != '=')
        return g_strdup (line + 1);
      if (line[0] == '?')
        {
          g_autofree char *reason = read_rest (self, call, line + 1, NULL);

          qp_set_error (error, QP_ERROR_INVALID, _ ("The engine refused “%.60s”: %s"),
                        call->command, reason != NULL ? reason : g_strstrip (line + 1));
          return NULL;
        }
    }
}

static char *
read_answer (QpPeer *self, Call *call, GError **error)
{
  g_autofree char *opening = read_opening (self, call, error);

  return opening != NULL ? read_rest (self, call, opening, error) : NULL;
}

/* The command that stopped a search has an answer of its own. */
static gboolean
end_search (QpPeer *self, const Call *search, GError **error)
{
  g_autofree char *answer = NULL;

  return !search->stopped || search->stop == NULL
         || (answer = read_answer (self, &(Call){ search->stop, search->deadline }, error)) != NULL;
}

static char *
exchange (QpPeer *self, const char *command, gint64 patience, GError **error)
{
  self->lines->send (self->lines, command);
  return read_answer (self, &(Call){ command, g_get_monotonic_time () + patience }, error);
}

static gboolean
tell (QpPeer *self, const char *command, GError **error)
{
  g_autofree char *answer = exchange (self, command, PATIENCE, error);

  return answer != NULL;
}

/* A setting is one of KataGo's parameters, or else a command and its arguments: "level=5". */
static gboolean
configure (QpPeer *self, const char *const *settings, GError **error)
{
  for (; *settings != NULL; settings++)
    {
      g_auto (GStrv) pair = g_strsplit (*settings, "=", 2);
      g_autofree char *words = g_strjoinv (" ", pair);
      g_autofree char *command = g_strconcat ("kata-set-param ", words, NULL);

      if (pair[0] != NULL && !knows (self, pair[0]) && !knows (self, "kata-set-param"))
        return qp_fail (error, QP_ERROR_INVALID, _ ("The engine has no option “%s”"), pair[0]);
      if (pair[0] != NULL && !tell (self, knows (self, pair[0]) ? words : command, error))
        return FALSE;
    }
  return TRUE;
}

static QpPeer *
connect_to (QpLines *lines, const QpLimits *limits, const char *const *settings, GError **error)
{
  QpPeer *self = g_new0 (QpPeer, 1);
  g_autofree char *name = NULL;
  g_autofree char *version = NULL;

  self->lines = lines;
  self->sent = g_ptr_array_new_with_free_func (g_free);
  if ((name = exchange (self, "name", FIRST_PATIENCE, error)) == NULL
      || (version = exchange (self, "version", PATIENCE, error)) == NULL
      || (self->options = exchange (self, "list_commands", PATIENCE, error)) == NULL)
    {
      disconnect (self);
      return NULL;
    }

  version[strcspn (version, " :+\n")] = '\0';
  self->name = g_strstrip (g_strdelimit (g_strjoin (" ", name, version, NULL), "\n", ' '));
  self->commands = qp_split_words (self->options);
  if (knows (self, "kata-get-params"))
    {
      g_free (self->options);
      if ((self->options = exchange (self, "kata-get-params", PATIENCE, NULL)) != NULL)
        g_strdelimit (self->options, ",", '\n');
    }
  if (!configure (self, settings, error))
    g_clear_pointer (&self, disconnect);
  return self;
}

static const char *
get_name (const QpPeer *self)
{
  return self->name;
}

static char *
describe_options (const QpPeer *self)
{
  return g_strdup (self->options);
}

static gboolean
new_game (QpPeer *self, GError **error)
{
  g_ptr_array_set_size (self->sent, 0);
  return TRUE;
}

/* Sends only what differs from the board that it has. */
static gboolean
send_position (QpPeer *self, const QpPosition *start, const QpMove *moves, int n_moves,
               GError **error)
{
  g_autoptr (GPtrArray) script = g_ptr_array_new_with_free_func (g_free);
  guint same = 0, n_fixed;

  script_add_setup (script, start, (const char *const *) self->commands);
  n_fixed = script->len;
  for (int i = 0; i < n_moves; i++)
    script_add_move (script, start, (QpSide) ((start->turn + i) % 2), moves[i]);
  while (same < MIN (script->len, self->sent->len)
         && g_str_equal (script->pdata[same], self->sent->pdata[same]))
    same++;

  while (self->sent->len > same && same >= self->n_fixed && self->sent->len < 2 * same
         && knows (self, "undo") && tell (self, "undo", NULL))
    g_ptr_array_set_size (self->sent, (int) self->sent->len - 1);
  if (self->sent->len > same)
    g_ptr_array_set_size (self->sent, 0);

  self->n_fixed = n_fixed;
  while (self->sent->len < script->len)
    {
      if (!tell (self, script->pdata[self->sent->len], error))
        return FALSE;
      g_ptr_array_add (self->sent, g_strdup (script->pdata[self->sent->len]));
    }
  return TRUE;
}

/* It goes on until there has been a line after the time is up. Any command then ends it. Sets
 * *@unwanted if the shell ended it sooner. */
static gboolean
analyse (QpPeer *self, const QpPosition *start, QpSide turn, int time_ms, QpReport *report,
         gboolean *unwanted, GError **error)
{
  gboolean kata = knows (self, "kata-analyze");
  gint64 enough = g_get_monotonic_time () + time_ms * G_TIME_SPAN_MILLISECOND * 4 / 5;
  g_autofree char *command =
    g_strdup_printf (kata ? "kata-analyze %c %d ownership true" : "lz-analyze %c %d", "BW"[turn],
                     CLAMP (time_ms / 20, 5, 50));
  Call call = { command, enough + PATIENCE, TRUE, "name" };
  QpSide viewer = self->has_viewer && self->viewer != QP_SIDE_NONE ? self->viewer : turn;
  gboolean timed_out = FALSE, ended = FALSE;

  *report = (QpReport){ 0 };
  self->lines->send (self->lines, command);
  for (gboolean first = TRUE; !ended; first = FALSE)
    {
      g_autofree char *line =
        first ? read_opening (self, &call, error) : read_line (self, &call, error);

      if (line == NULL)
        return FALSE;
      read_analysis (line, kata, start, turn, viewer, report);
      ended = !first && *line == '\0';
      if (!first && !ended && !call.stopped && g_get_monotonic_time () >= enough)
        {
          self->lines->send (self->lines, call.stop);
          call.stopped = timed_out = TRUE;
        }
    }
  *unwanted = call.stopped && !timed_out;
  return end_search (self, &call, error);
}

/* Whether it calls an empty board with @komi a win (1), a loss (-1) or neither, @turn to move. */
static gboolean
probe (QpPeer *self, QpGrid grid, double komi, QpSide turn, int *verdict, gboolean *unwanted,
       GError **error)
{
  QpPosition *empty = position_new (grid, rulesets[RULESET_CHINESE], komi, 0);
  QpReport report = { 0 };
  const QpCandidate *best = report.candidates;
  gboolean answered = *unwanted
                      || (send_position (self, empty, NULL, 0, error)
                          && analyse (self, empty, turn, 0, &report, unwanted, error));

  go_rules.free (empty);
  *verdict = report.n_candidates == 0 || best->winrate < 0
               ? 0
               : (best->winrate > SURE_WINRATE) - (best->winrate < 1 - SURE_WINRATE);
  return answered;
}

/* KataGo's reportAnalysisWinratesAs can be neither read nor set over GTP. So it is shown a game
 * that White has won, with each side to move; and if those figures are the same, one that Black
 * has won. */
static gboolean
find_viewer (QpPeer *self, QpGrid grid, gboolean *unwanted, GError **error)
{
  int as_black, as_white, reversed = 0;

  if (!probe (self, grid, HOPELESS_KOMI, QP_SIDE_FIRST, &as_black, unwanted, error)
      || !probe (self, grid, HOPELESS_KOMI, QP_SIDE_SECOND, &as_white, unwanted, error)
      || (as_black == as_white
          && !probe (self, grid, -HOPELESS_KOMI, QP_SIDE_FIRST, &reversed, unwanted, error)))
    return FALSE;

  self->has_viewer = !*unwanted;
  self->viewer = as_black * reversed >= 0 ? QP_SIDE_NONE
                 : as_black < 0           ? QP_SIDE_FIRST
                                          : QP_SIDE_SECOND;
  return TRUE;
}

/* GTP has only whole seconds, so to most engines less than one is a period that has all but run
 * out. Those that have KataGo's extensions take fractions. */
static gboolean
tell_time (QpPeer *self, QpSide turn, int time_ms, GError **error)
{
  gboolean exact = knows (self, "kata-time_settings");
  g_autofree char *seconds =
    qp_text_from_number (exact ? time_ms / 1000.0 : MAX (time_ms / 1000, 1));
  g_autofree char *clock = g_strdup_printf ("time_settings 0 %s 1", seconds);

  if (time_ms <= 0 || !knows (self, "time_settings"))
    return TRUE;
  if (g_strcmp0 (clock, self->clock) != 0 && !tell (self, clock, error))
    return FALSE;

  g_clear_pointer (&self->clock, g_free);
  if (!exact && time_ms < 1000 && knows (self, "time_left"))
    return tell (self, turn == QP_SIDE_FIRST ? "time_left B 0 1" : "time_left W 0 1", error);
  self->clock = g_steal_pointer (&clock);
  return TRUE;
}

/* KataGo can be asked in a way that can be taken back. It then does not play the move. */
static gboolean
generate (QpPeer *self, const QpPosition *start, QpSide turn, int time_ms, QpCandidate *choice,
          GError **error)
{
  gboolean stoppable = knows (self, "kata-search_cancellable");
  g_autofree char *command =
    g_strdup_printf ("%s %c", stoppable ? "kata-search_cancellable" : "genmove", "BW"[turn]);
  Call call = { command, 0, TRUE, stoppable ? "name" : NULL };
  g_autofree char *answer = NULL;

  if (!tell_time (self, turn, time_ms, error))
    return FALSE;

  call.deadline = g_get_monotonic_time () + time_ms * G_TIME_SPAN_MILLISECOND + PATIENCE;
  self->lines->send (self->lines, command);
  if ((answer = read_answer (self, &call, error)) == NULL || !end_search (self, &call, error))
    return FALSE;

  choice->resigns = g_ascii_strcasecmp (answer, "resign") == 0;
  if (choice->resigns || (stoppable && call.stopped))
    return TRUE;
  if ((choice->line[0] = go_notation.parse_move (start, answer, NULL)) == QP_MOVE_NONE)
    return qp_fail (error, QP_ERROR_ILLEGAL, _ ("The engine answered “%.20s”, which is not a move"),
                    answer);

  if (!stoppable)
    script_add_move (self->sent, start, turn, choice->line[0]);
  return TRUE;
}

static gboolean
ask (QpPeer *self, const QpPosition *start, const QpMove *moves, int n_moves,
     const QpLimits *limits, QpReport *report, GError **error)
{
  QpSide turn = (QpSide) ((start->turn + n_moves) % 2);
  gboolean kata = knows (self, "kata-analyze"), unwanted = FALSE;
  gboolean analyses = limits->lines > 0 && (kata || knows (self, "lz-analyze"));
  int time_ms = limits->clock_ms > 0 && (limits->time_ms == 0 || limits->clock_ms < limits->time_ms)
                  ? limits->clock_ms
                  : limits->time_ms;

  *report = (QpReport){ 0 };
  if (analyses && kata && !self->has_viewer
      && !find_viewer (self, start->goban.grid, &unwanted, error))
    return FALSE;
  if (!unwanted
      && (!send_position (self, start, moves, n_moves, error)
          || (analyses && !analyse (self, start, turn, time_ms, report, &unwanted, error))))
    return FALSE;
  if (report->n_candidates > 0)
    return TRUE;

  report->n_candidates = 1;
  report->candidates[0] = (QpCandidate){ { QP_MOVE_PASS }, 1, .winrate = -1 };
  return unwanted || generate (self, start, turn, time_ms, report->candidates, error);
}

const QpProtocol go_protocol = {
  sizeof (QpProtocol),
  protocol_serve,
  connect_to,
  disconnect,
  get_name,
  new_game,
  ask,
  (const char *const[]){ "katago gtp", "pachi", "gnugo --mode gtp", NULL },
  describe_options,
};
