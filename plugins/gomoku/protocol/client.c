/* Qipan as the manager of another engine. */
#include "protocol.h"
#include "rules.h"

#include <glib/gi18n-lib.h>

#define READY_PATIENCE (30 * G_TIME_SPAN_SECOND)
#define MOVE_PATIENCE (2 * G_TIME_SPAN_SECOND) /* beyond its time */
#define COUNTED_PATIENCE G_TIME_SPAN_HOUR      /* for a number of nodes */

/* Some engines answer before they are ready to read again, and drop what comes at once. */
#define BREATH (3 * G_TIME_SPAN_MILLISECOND)

struct QpPeer
{
  QpLines *lines;
  char *name;
  GStrv settings;
  QpGrid grid; /* that it was last started with */
  gint64 answered;
  int n_known;   /* how many of this game's moves it has, or -1 */
  guint64 known; /* a hash of those */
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

/* The next line that is a refusal or fits @pattern. Engines' remarks do not all keep to MESSAGE. */
static char *
read_answer (QpPeer *self, const char *pattern, gint64 patience, GError **error)
{
  gint64 deadline = g_get_monotonic_time () + patience;
  char *line;

  while ((line = self->lines->read (self->lines, deadline, error)) != NULL
         && !starts_with (g_strstrip (line), "ERROR") && !starts_with (line, "UNKNOWN")
         && !g_regex_match_simple (pattern, line, G_REGEX_CASELESS | G_REGEX_RAW, 0))
    g_free (line);
  return line;
}

static QpPeer *
connect_to (QpLines *lines, const QpLimits *limits, const char *const *settings, GError **error)
{
  QpPeer *self = g_new0 (QpPeer, 1);
  g_autofree char *about = NULL;
  const char *name;

  self->lines = lines;
  self->settings = g_strdupv ((char **) settings);
  lines->send (lines, "ABOUT");
  if ((about = read_answer (self, "^(?!MESSAGE|DEBUG).", READY_PATIENCE, error)) == NULL)
    g_clear_pointer (&self, disconnect);
  else if ((name = strstr (about, "name=\"")) != NULL)
    self->name = g_strndup (name + strlen ("name=\""), strcspn (name + strlen ("name=\""), "\""));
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
  self->n_known = -1;
  return TRUE;
}

static void
send_limits (QpPeer *self, Rule rule, const QpLimits *limits)
{
  QpLines *lines = self->lines;

  qp_lines_print (lines, "INFO timeout_turn %d",
                  limits->nodes > 0 ? G_MAXINT / 8 : limits->time_ms);
  lines->send (lines, "INFO timeout_match 0");
  qp_lines_print (lines, "INFO time_left %d", G_MAXINT);
  qp_lines_print (lines, "INFO max_memory %" G_GINT64_FORMAT, (gint64) limits->memory_mb << 20);
  qp_lines_print (lines, "INFO rule %d",
                  rule == RULE_RENJU      ? RENJU
                  : rule == RULE_STANDARD ? EXACTLY_FIVE
                                          : 0);
  if (limits->threads > 1)
    qp_lines_print (lines, "INFO thread_num %d", limits->threads);
  if (limits->nodes > 0)
    qp_lines_print (lines, "INFO max_node %" G_GUINT64_FORMAT, limits->nodes);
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
           : qp_fail (error, QP_ERROR_INVALID, _ ("The engine would not start: “%.80s”"), answer);
}

static void
send_stone (QpPeer *self, QpPoint point, gboolean own)
{
  qp_lines_print (self->lines, "%d,%d,%d", point % self->grid.columns, point / self->grid.columns,
                  own ? 1 : 2);
}

static void
send_board (QpPeer *self, const QpPosition *start, const QpMove *moves, int n_moves)
{
  int own = color_of_side (n_moves % 2 == 0 ? start->turn : qp_side_other (start->turn));

  self->lines->send (self->lines, "BOARD");
  for (QpPoint point = 0; point < qp_grid_count (self->grid); point++)
    if (start->field.colors[field_cell (&start->field, point)] != EMPTY)
      send_stone (self, point, start->field.colors[field_cell (&start->field, point)] == own);
  for (int i = 0; i < n_moves; i++)
    send_stone (self, qp_move_to (moves[i]), (n_moves - i) % 2 == 0);
  self->lines->send (self->lines, "DONE");
}

static guint64
hash_moves (const QpMove *moves, int n_moves)
{
  guint64 hash = 0;

  for (int i = 0; i < n_moves; i++)
    hash = qp_scramble (hash) + moves[i];
  return hash;
}

static gboolean
send_position (QpPeer *self, const QpPosition *start, const QpMove *moves, int n_moves,
               const QpLimits *limits, GError **error)
{
  QpGrid grid = start->field.grid;

  if (start->opening.stage != STAGE_OVER)
    return qp_fail (error, QP_ERROR_INVALID,
                    _ ("Only Qipan’s own levels play a match with an opening rule"));

  g_usleep ((gulong) MAX (self->answered + BREATH - g_get_monotonic_time (), 0));
  if (n_moves > 0 && self->n_known == n_moves - 1 && self->known == hash_moves (moves, n_moves - 1))
    qp_lines_print (self->lines, "TURN %d,%d", qp_move_to (moves[n_moves - 1]) % grid.columns,
                    qp_move_to (moves[n_moves - 1]) / grid.columns);
  else
    {
      if (!start_game (self, grid, TRUE, error))
        return FALSE;
      send_limits (self, start->field.rule, limits);
      send_board (self, start, moves, n_moves);
    }
  self->n_known = limits->lines > 0 ? -1 : n_moves + 1;
  return TRUE;
}

static gboolean
ask (QpPeer *self, const QpPosition *start, const QpMove *moves, int n_moves,
     const QpLimits *limits, QpReport *report, GError **error)
{
  gint64 patience = limits->nodes > 0 ? COUNTED_PATIENCE
                                      : limits->time_ms * G_TIME_SPAN_MILLISECOND + MOVE_PATIENCE;
  g_autofree char *answer = NULL;
  int numbers[3];

  if (!send_position (self, start, moves, n_moves, limits, error)
      || (answer = read_answer (self, "^-?[0-9]+ *,", patience, error)) == NULL)
    return FALSE;
  if (read_numbers (answer, numbers) != 2 || find_cell (&start->field, numbers) == 0)
    return qp_fail (error, QP_ERROR_ILLEGAL, _ ("The engine answered “%.20s”, which is not a move"),
                    answer);

  self->answered = g_get_monotonic_time ();
  *report = (QpReport){ .n_candidates = 1, .candidates[0] = { .length = 1, .winrate = -1 } };
  report->candidates[0].line[0] =
    qp_move_place (field_point (&start->field, find_cell (&start->field, numbers)));
  self->known = qp_scramble (hash_moves (moves, n_moves)) + report->candidates[0].line[0];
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
