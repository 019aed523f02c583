/* Qipan as the manager of another engine. */
#include "analysis.h"
#include "protocol.h"
#include "rules.h"

#include <glib/gi18n-lib.h>

#define READY_PATIENCE (30 * G_TIME_SPAN_SECOND)
#define LEAST_NODES_PER_MS 20                  /* of a search in earnest */
#define MOVE_PATIENCE (2 * G_TIME_SPAN_SECOND) /* beyond its time */
#define COUNTED_PATIENCE G_TIME_SPAN_HOUR      /* for a number of nodes */

/* Some engines answer before they are ready to read again, and drop what comes at once. */
#define PAUSE_AFTER_MOVE (3 * G_TIME_SPAN_MILLISECOND)
#define REPEAT_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)

struct QpPeer
{
  QpLines *lines;
  char *name;
  GStrv settings;
  gboolean is_rapfi; /* it analyses, and clears its board for a new one */
  gboolean extended; /* it knows passes and YXSTOP */

  /* What it has been told. */
  gboolean in_game;
  QpGrid grid;
  Rule rule;
  int time_ms;
  guint64 nodes;
  int n_known;   /* how many of this game's moves it has, or -1 */
  guint64 known; /* a hash of the start and those */

  gint64 answered; /* when it last gave a move, or 0 */
};

static void
disconnect (QpPeer *self)
{
  self->lines->send (self->lines, "END");
  g_strfreev (self->settings);
  g_free (self->name);
  g_free (self);
}

static gboolean
starts_with (const char *line, const char *word)
{
  return g_ascii_strncasecmp (line, word, strlen (word)) == 0;
}

/* Whether @line is a refusal or fits @pattern. Engines' remarks do not all keep to MESSAGE. */
static gboolean
is_answer (const char *line, const char *pattern)
{
  return starts_with (line, "ERROR") || starts_with (line, "UNKNOWN")
         || g_regex_match_simple (pattern, line, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* An engine may complain of its files before it gives its name, so any line may have that. */
static void
note_name (QpPeer *self, const char *line)
{
  const char *name = strstr (line, "name=\"");

  if (name == NULL || self->name != NULL)
    return;

  name += strlen ("name=\"");
  self->name = g_strndup (name, strcspn (name, "\""));
  self->is_rapfi = starts_with (self->name, "Rapfi");
  self->extended = self->is_rapfi || g_str_equal (self->name, "Qipan");
}

static char *
read_answer (QpPeer *self, const char *pattern, gint64 patience, GError **error)
{
  gint64 deadline = g_get_monotonic_time () + patience;

  for (char *line; (line = self->lines->read (self->lines, deadline, error)) != NULL; g_free (line))
    {
      note_name (self, line);
      if (is_answer (g_strstrip (line), pattern))
        return line;
    }
  return NULL;
}

static QpPeer *
connect_to (QpLines *lines, const QpLimits *limits, const char *const *settings, GError **error)
{
  QpPeer *self = g_new0 (QpPeer, 1);
  g_autofree char *about = NULL;

  self->lines = lines;
  self->settings = g_strdupv ((char **) settings);
  lines->send (lines, "ABOUT");
  if ((about = read_answer (self, "^(?!MESSAGE|DEBUG).", READY_PATIENCE, error)) == NULL)
    g_clear_pointer (&self, disconnect);
  return self;
}

static const char *
get_name (const QpPeer *self)
{
  return self->name;
}

/* It is told with its first move, when the board is known. */
static gboolean
new_game (QpPeer *self, GError **error)
{
  self->in_game = FALSE;
  return TRUE;
}

/* Each move has a time of its own, which shrinks as the game's clock runs down. */
static void
send_limits (QpPeer *self, const QpLimits *limits)
{
  int time_ms = limits->nodes > 0 ? G_MAXINT / 8 : limits->time_ms;

  if (time_ms != self->time_ms)
    qp_lines_print (self->lines, "INFO timeout_turn %d", self->time_ms = time_ms);
  if (limits->nodes != self->nodes)
    qp_lines_print (self->lines, "INFO max_node %" G_GUINT64_FORMAT, self->nodes = limits->nodes);
}

static void
send_settings (QpPeer *self, const QpLimits *limits)
{
  QpLines *lines = self->lines;

  self->time_ms = -1;
  send_limits (self, limits);
  lines->send (lines, "INFO timeout_match 0");
  qp_lines_print (lines, "INFO time_left %d", G_MAXINT);
  qp_lines_print (lines, "INFO max_memory %" G_GINT64_FORMAT, (gint64) limits->memory_mb << 20);
  qp_lines_print (lines, "INFO rule %d",
                  self->rule == RULE_RENJU      ? RENJU
                  : self->rule == RULE_STANDARD ? EXACTLY_FIVE
                                                : 0);
  if (limits->threads > 1)
    qp_lines_print (lines, "INFO thread_num %d", limits->threads);
  if (self->is_rapfi)
    lines->send (lines, "INFO SHOW_DETAIL 2");
  for (char **setting = self->settings; *setting != NULL; setting++)
    {
      g_auto (GStrv) pair = g_strsplit (*setting, "=", 2);

      if (pair[0] != NULL)
        qp_lines_print (lines, "INFO %s %s", pair[0], pair[1] != NULL ? pair[1] : "");
    }
}

static gboolean
start_game (QpPeer *self, QpGrid grid, gboolean may_restart, GError **error)
{
  g_autofree char *answer = NULL;

  may_restart = may_restart && grid.columns == self->grid.columns && grid.rows == self->grid.rows;
  if (may_restart)
    self->lines->send (self->lines, "RESTART");
  else if (grid.columns == grid.rows)
    qp_lines_print (self->lines, "START %d", grid.rows);
  else
    qp_lines_print (self->lines, "RECTSTART %d,%d", grid.columns, grid.rows);
  self->grid = grid;

  if ((answer = read_answer (self, "^OK", READY_PATIENCE, error)) == NULL)
    return FALSE;
  if (starts_with (answer, "OK"))
    return TRUE;
  return may_restart
           ? start_game (self, grid, FALSE, error)
           : qp_fail (error, QP_ERROR_INVALID, _ ("The engine would not start: “%s”"), answer);
}

/* The points of @side's stones: those that were set up, and then the others in their order. */
static GArray *
list_stones (const QpPosition *start, const QpMove *moves, int n_moves, QpSide side)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (QpPoint));

  for (QpPoint point = 0; point < qp_grid_count (start->field.grid); point++)
    if (start->field.colors[field_cell (&start->field, point)] == color_of_side (side))
      g_array_append_val (points, point);
  for (int i = side != start->turn; i < n_moves; i += 2)
    if (moves[i] != QP_MOVE_PASS)
      g_array_append_vals (points, &(QpPoint){ qp_move_to (moves[i]) }, 1);
  return points;
}

/* The protocol gives stones an owner and no colour. Engines take the first for Black's, and the one
 * after the last for their own, so the list must alternate as a game does. A side with too few
 * stones for that starts with passes. */
static void
send_board (QpPeer *self, const char *command, const QpPosition *start, const QpMove *moves,
            int n_moves)
{
  QpSide own = n_moves % 2 == 0 ? start->turn : qp_side_other (start->turn);
  g_autoptr (GArray) black = list_stones (start, moves, n_moves, QP_SIDE_FIRST);
  g_autoptr (GArray) white = list_stones (start, moves, n_moves, QP_SIDE_SECOND);
  int odd = own == QP_SIDE_SECOND;
  int n_turns = 2 * MAX ((int) black->len - odd, (int) white->len) + odd;

  self->lines->send (self->lines, command);
  for (int turn = 0; turn < n_turns; turn++)
    {
      const GArray *points = turn % 2 == 0 ? black : white;
      int index = (int) points->len - 1 - (n_turns - 1 - turn) / 2;
      int owner = (QpSide) (turn % 2) == own ? 1 : 2;

      if (index >= 0)
        qp_lines_print (self->lines, "%d,%d,%d",
                        g_array_index (points, QpPoint, index) % self->grid.columns,
                        g_array_index (points, QpPoint, index) / self->grid.columns, owner);
      else if (self->extended)
        qp_lines_print (self->lines, PASS_POINT ",%d", owner);
    }
  self->lines->send (self->lines, "DONE");
}

static guint64
hash_game (const QpPosition *start, const QpMove *moves, int n_moves)
{
  guint64 hash = (guint64) start->turn;

  for (int cell = 0; cell < N_CELLS; cell++)
    hash = qp_scramble (hash) + start->field.colors[cell];
  for (int i = 0; i < n_moves; i++)
    hash = qp_scramble (hash) + moves[i];
  return hash;
}

/* Rapfi drops every word until a moment after its move, so it is asked until it is heard to listen.
 */
static gboolean
wait_until_ready (QpPeer *self, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autofree char *about = NULL;
  gint64 pause = self->answered + PAUSE_AFTER_MOVE - g_get_monotonic_time ();

  g_usleep ((gulong) MAX (pause, 0));
  if (!self->is_rapfi || self->answered == 0)
    return TRUE;

  for (int i = 0; about == NULL && i < READY_PATIENCE / REPEAT_INTERVAL; i++)
    {
      g_clear_error (&failure);
      self->lines->send (self->lines, "ABOUT");
      about = read_answer (self, "^name=", REPEAT_INTERVAL, &failure);
      if (!g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
        break;
    }
  if (about == NULL)
    g_propagate_error (error, g_steal_pointer (&failure));
  return about != NULL;
}

static gboolean
send_position (QpPeer *self, const QpPosition *start, const QpMove *moves, int n_moves,
               const QpLimits *limits, GError **error)
{
  QpGrid grid = start->field.grid;
  gboolean same_game = self->in_game && self->rule == start->field.rule
                       && self->grid.columns == grid.columns && self->grid.rows == grid.rows;
  QpPoint last = n_moves > 0 ? qp_move_to (moves[n_moves - 1]) : QP_POINT_NONE;
  gboolean follows = same_game && limits->lines == 0 && last != QP_POINT_NONE
                     && self->n_known == n_moves - 1
                     && self->known == hash_game (start, moves, n_moves - 1);

  if (!wait_until_ready (self, error))
    return FALSE;

  /* Some engines add a second board to the first, unless they are started again. */
  if (!follows && !(same_game && self->is_rapfi))
    {
      if (!start_game (self, grid, TRUE, error))
        return FALSE;
      self->in_game = TRUE;
      self->rule = start->field.rule;
      send_settings (self, limits);
    }
  send_limits (self, limits);

  if (follows)
    qp_lines_print (self->lines, "TURN %d,%d", last % grid.columns, last / grid.columns);
  else if (limits->lines > 0 && self->is_rapfi)
    {
      send_board (self, "YXBOARD", start, moves, n_moves);
      qp_lines_print (self->lines, "YXNBEST %d", limits->lines);
    }
  else
    send_board (self, "BOARD", start, moves, n_moves);
  return TRUE;
}

/* Reads what it tells of its search, and returns the line that ends that. */
static char *
read_search (QpPeer *self, gint64 patience, Analysis *analysis, gboolean *stopped, GError **error)
{
  gint64 deadline = g_get_monotonic_time () + patience;
  const char *stop = self->extended ? "YXSTOP" : NULL;

  for (char *line;
       (line = qp_lines_read_search (self->lines, deadline, stop, stopped, error)) != NULL;
       g_free (line))
    if (starts_with (g_strstrip (line), "INFO"))
      analysis_read_line (analysis, line);
    else if (is_answer (line, "^-?[0-9]+ *,"))
      return line;
  return NULL;
}

static gboolean
search (QpPeer *self, const QpPosition *start, const QpMove *moves, int n_moves,
        const QpLimits *limits, QpReport *report, gboolean *stopped, GError **error)
{
  gint64 patience = limits->nodes > 0 ? COUNTED_PATIENCE
                                      : limits->time_ms * G_TIME_SPAN_MILLISECOND + MOVE_PATIENCE;
  Analysis analysis = { &start->field };
  g_autofree char *answer = NULL;
  QpMove move;

  if (!send_position (self, start, moves, n_moves, limits, error)
      || (answer = read_search (self, patience, &analysis, stopped, error)) == NULL)
    return FALSE;
  if ((move = read_move (&start->field, answer)) == QP_MOVE_NONE)
    return qp_fail (error, QP_ERROR_ILLEGAL, _ ("The engine answered “%s”, which is not a move"),
                    answer);

  *report = analysis_finish (&analysis, move);
  self->answered = g_get_monotonic_time ();
  self->n_known = n_moves + 1;
  self->known = qp_scramble (hash_game (start, moves, n_moves)) + move;
  return TRUE;
}

/* Rapfi opens without a search, and hardly searches where only one move does not lose at once. */
static gboolean
was_hasty (const QpReport *report, const QpLimits *limits)
{
  return report->candidates[0].winrate < 0
         || (report->candidates[0].mate == 0 && report->nodes > 0
             && report->nodes < (guint64) limits->time_ms * LEAST_NODES_PER_MS);
}

static gboolean
ask (QpPeer *self, const QpPosition *start, const QpMove *moves, int n_moves,
     const QpLimits *limits, QpReport *report, GError **error)
{
  QpCandidate *best = report->candidates;
  g_autoptr (GArray) longer = NULL;
  gboolean stopped = FALSE;
  QpReport reply;

  if (!search (self, start, moves, n_moves, limits, report, &stopped, error))
    return FALSE;
  if (!self->is_rapfi || limits->lines == 0 || stopped || !was_hasty (report, limits))
    return TRUE;

  /* Its opinion is then that of the position after. */
  longer =
    g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (QpMove)), moves, (guint) n_moves);
  g_array_append_val (longer, best->line[0]);
  if (!search (self, start, (QpMove *) longer->data, n_moves + 1, limits, &reply, &stopped, error))
    return FALSE;
  if (reply.candidates[0].winrate >= 0)
    {
      best->winrate = 1 - reply.candidates[0].winrate;
      best->mate = (reply.candidates[0].mate < 0) - reply.candidates[0].mate;
    }
  return TRUE;
}

const QpProtocol gomoku_protocol = {
  sizeof (QpProtocol),
  protocol_serve,
  connect_to,
  disconnect,
  get_name,
  new_game,
  ask,
  (const char *const[]){ "pbrain-rapfi", "pbrain-embryo", NULL },
};
