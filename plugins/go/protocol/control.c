/* Qipan as the controller of another engine. */
#include "analysis.h"
#include "notation.h"
#include "protocol.h"
#include "rules.h"

#include <glib/gi18n-lib.h>

/* A large network takes a while to load, and GTP has no way to ask for less than a second. */
#define PATIENCE (60 * G_TIME_SPAN_SECOND)
#define MAX_ANSWER 65536 /* bytes */

struct QpPeer
{
  QpLines *lines;
  char *name;
  GStrv commands;
  char *options;
  GPtrArray *sent; /* the commands that have made its board what it is */
  guint n_fixed;   /* how many of those set it up, and cannot be undone */
  int seconds;     /* for a move, as it was last told */
};

static void
disconnect (QpPeer *self)
{
  self->lines->send (self->lines, "quit");
  g_ptr_array_unref (self->sent);
  g_strfreev (self->commands);
  g_free (self->options);
  g_free (self->name);
  g_free (self);
}

static gboolean
knows (const QpPeer *self, const char *command)
{
  return g_strv_contains ((const char *const *) self->commands, command);
}

/* What follows the sign on the first line of an answer. Banners before it are passed over. */
static char *
read_opening (QpPeer *self, const char *command, gint64 deadline, GError **error)
{
  for (;;)
    {
      g_autofree char *line = self->lines->read (self->lines, deadline, error);

      if (line == NULL)
        return NULL;
      if (line[0] == '=' && line[1] != '=')
        return g_strstrip (g_strdup (line + 1));
      if (line[0] == '?')
        {
          g_free (self->lines->read (self->lines, deadline, NULL));
          qp_set_error (error, QP_ERROR_INVALID, _ ("The engine refused “%.60s”: %.80s"), command,
                        g_strstrip (line + 1));
          return NULL;
        }
    }
}

static char *
exchange (QpPeer *self, const char *command, gint64 patience, GError **error)
{
  gint64 deadline = g_get_monotonic_time () + patience;
  g_autofree char *opening = NULL;
  g_autoptr (GString) answer = NULL;

  self->lines->send (self->lines, command);
  if ((opening = read_opening (self, command, deadline, error)) == NULL)
    return NULL;

  for (answer = g_string_new (opening);;)
    {
      g_autofree char *line = self->lines->read (self->lines, deadline, error);

      if (line == NULL)
        return NULL;
      if (*line == '\0')
        return g_string_free (g_steal_pointer (&answer), FALSE);
      if (answer->len < MAX_ANSWER)
        g_string_append (g_string_append_c (answer, '\n'), line);
    }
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
  if ((name = exchange (self, "name", PATIENCE, error)) == NULL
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

static char *
format_play (const QpPosition *position, QpSide side, QpMove move)
{
  g_autofree char *name = go_notation.format_move (position, move);

  return g_strdup_printf ("play %c %s", "BW"[side], name);
}

/* Stones that are not a handicap can only be played, one after another. */
static void
list_setup (const QpPeer *self, const QpPosition *start, GPtrArray *script)
{
  const Goban *goban = &start->goban;
  QpGrid grid = goban->grid;
  g_autofree char *komi = qp_text_from_number (start->komi);
  const char *rules = ruleset_choices[start->ruleset].id;
  g_autoptr (GString) handicap = g_string_new ("set_free_handicap");
  gboolean is_handicap =
    start->handicap >= 2 && qp_grid_count (grid) - goban->n_empty == start->handicap
    && memchr (goban->colors, WHITE, N_VERTICES) == NULL && knows (self, handicap->str);

  g_ptr_array_add (script,
                   grid.columns == grid.rows
                     ? g_strdup_printf ("boardsize %d", grid.rows)
                     : g_strdup_printf ("rectangular_boardsize %d %d", grid.columns, grid.rows));
  g_ptr_array_add (script, g_strdup ("clear_board"));
  if (knows (self, "kgs-rules"))
    g_ptr_array_add (script, g_strconcat ("kgs-rules ", rules, NULL));
  g_ptr_array_add (script, g_strconcat ("komi ", komi, NULL));

  for (QpPoint point = 0; point < qp_grid_count (grid); point++)
    {
      int color = goban->colors[goban_vertex (goban, point)];
      g_autofree char *play =
        color != EMPTY ? format_play (start, (QpSide) (color - BLACK), qp_move_place (point))
                       : NULL;

      if (play != NULL && is_handicap)
        g_string_append (handicap, strrchr (play, ' '));
      else if (play != NULL)
        g_ptr_array_add (script, g_steal_pointer (&play));
    }
  if (is_handicap)
    g_ptr_array_add (script, g_strdup (handicap->str));
}

/* Sends only what differs from the board that it has. */
static gboolean
send_position (QpPeer *self, const QpPosition *start, const QpMove *moves, int n_moves,
               GError **error)
{
  g_autoptr (GPtrArray) script = g_ptr_array_new_with_free_func (g_free);
  guint same = 0, n_fixed;

  list_setup (self, start, script);
  n_fixed = script->len;
  for (int i = 0; i < n_moves; i++)
    g_ptr_array_add (script, format_play (start, (QpSide) ((start->turn + i) % 2), moves[i]));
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

/* It goes on until there has been a line after the time is up. Any command then ends it. */
static gboolean
analyse (QpPeer *self, const QpPosition *start, QpSide turn, int time_ms, QpReport *report,
         GError **error)
{
  gboolean kata = knows (self, "kata-analyze"), stopped = FALSE;
  gint64 enough = g_get_monotonic_time () + time_ms * G_TIME_SPAN_MILLISECOND * 4 / 5;
  g_autofree char *command =
    g_strdup_printf (kata ? "kata-analyze %c %d ownership true" : "lz-analyze %c %d", "BW"[turn],
                     CLAMP (time_ms / 20, 5, 50));
  char *line;

  self->lines->send (self->lines, command);
  for (line = read_opening (self, command, enough + PATIENCE, error); line != NULL;)
    {
      read_analysis (line, kata, start, turn, report);
      g_free (line);
      if (!stopped && g_get_monotonic_time () >= enough)
        self->lines->send (self->lines, "name"), stopped = TRUE;
      if ((line = self->lines->read (self->lines, enough + PATIENCE, error)) != NULL
          && *line == '\0')
        break;
    }
  if (line == NULL)
    return FALSE;

  g_free (line);
  if (!stopped)
    return TRUE;
  line = read_opening (self, "name", enough + PATIENCE, error);
  g_free (self->lines->read (self->lines, line != NULL ? enough + PATIENCE : 0, NULL));
  stopped = line != NULL;
  g_free (line);
  return stopped;
}

static gboolean
generate (QpPeer *self, const QpPosition *start, QpSide turn, int time_ms, QpCandidate *choice,
          GError **error)
{
  g_autofree char *clock = g_strdup_printf ("time_settings 0 %d 1", time_ms / 1000);
  g_autofree char *answer = NULL;

  if (time_ms >= 1000 && time_ms / 1000 != self->seconds && knows (self, "time_settings")
      && !tell (self, clock, error))
    return FALSE;
  self->seconds = time_ms / 1000;
  if ((answer = exchange (self, turn == QP_SIDE_FIRST ? "genmove B" : "genmove W",
                          time_ms * G_TIME_SPAN_MILLISECOND + PATIENCE, error))
      == NULL)
    return FALSE;

  *choice = (QpCandidate){ { QP_MOVE_PASS }, 1, .winrate = -1 };
  choice->resigns = g_ascii_strcasecmp (answer, "resign") == 0;
  if (choice->resigns)
    return TRUE;
  if ((choice->line[0] = go_notation.parse_move (start, answer, NULL)) == QP_MOVE_NONE)
    return qp_fail (error, QP_ERROR_ILLEGAL, _ ("The engine answered “%.20s”, which is not a move"),
                    answer);

  g_ptr_array_add (self->sent, format_play (start, turn, choice->line[0]));
  return TRUE;
}

static gboolean
ask (QpPeer *self, const QpPosition *start, const QpMove *moves, int n_moves,
     const QpLimits *limits, QpReport *report, GError **error)
{
  QpSide turn = (QpSide) ((start->turn + n_moves) % 2);

  *report = (QpReport){ 0 };
  if (!send_position (self, start, moves, n_moves, error)
      || (limits->lines > 0 && (knows (self, "kata-analyze") || knows (self, "lz-analyze"))
          && !analyse (self, start, turn, limits->time_ms, report, error)))
    return FALSE;
  if (report->n_candidates > 0)
    return TRUE;

  report->n_candidates = 1;
  return generate (self, start, turn, limits->time_ms, report->candidates, error);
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
