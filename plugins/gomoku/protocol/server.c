/* Qipan as a Gomocup engine, with Yixin's commands to set up, to stop and to list forbidden points.
 */
#include "ai/engine.h"
#include "config.h"
#include "protocol.h"
#include "rules.h"

#define OVERHEAD_MS 30 /* that a move may lose on its way, at most a fifth of its time */
#define MOVES_TO_PLAN_FOR 24
#define OTHER_MEMORY_MB 24 /* all but the table */
#define MAX_TABLE_MB 256

enum
{
  OWN = BLACK,
  OTHER = WHITE
};

typedef struct
{
  QpLines *lines;
  QpLimits limits;
  QpThinker *thinker;
  Field field;   /* in OWN and OTHER. It has no points before START */
  int pass_lead; /* how many more times the other player has passed than the engine */
  int rule;
  gint64 turn_ms; /* or -1 until the manager says */
  gint64 match_ms;
  gint64 left_ms;
  QpPosition *position; /* that is being thought about */
  int ended;            /* atomic */
  gboolean bargaining;
  QpMove choice; /* while bargaining */
} Server;

static void
say (Server *self, const char *line)
{
  self->lines->send (self->lines, line);
}

static void
on_thought (const QpReport *report, gboolean finished, gpointer data)
{
  Server *self = data;
  const QpCandidate *best = &report->candidates[0];
  QpPoint point = qp_move_to (best->line[0]);

  self->choice = best->line[0];
  if (!finished || self->bargaining || g_atomic_int_get (&self->ended))
    return;

  if (best->mate != 0)
    qp_lines_print (self->lines, "MESSAGE %s in %d", best->mate > 0 ? "wins" : "loses",
                    ABS (best->mate));
  else
    qp_lines_print (self->lines, "MESSAGE depth %d, winrate %d %%, %" G_GUINT64_FORMAT " nodes",
                    report->depth, (int) (best->winrate * 100 + 0.499), report->nodes);
  self->field.colors[field_cell (&self->field, point)] = OWN;
  qp_lines_print (self->lines, "%d,%d", point % self->field.grid.columns,
                  point / self->field.grid.columns);
}

/* The engine is to move, so it has Black unless it has had fewer turns. */
static void
make_position (Server *self)
{
  Rule rule = rule_from_number (self->rule);
  guint8 stones[MAX_POINTS];
  int lead = self->pass_lead;

  field_get_stones (&self->field, stones);
  for (QpPoint point = 0; point < qp_grid_count (self->field.grid); point++)
    lead += (stones[point] == OTHER) - (stones[point] == OWN);
  for (QpPoint point = 0; lead > 0 && point < qp_grid_count (self->field.grid); point++)
    stones[point] = (guint8) (stones[point] != EMPTY ? other_color (stones[point]) : EMPTY);

  g_free (self->position);
  self->position = position_new (self->field.grid, rule);
  field_init (&self->position->field, self->field.grid, rule, stones);
  self->position->turn = lead > 0 ? QP_SIDE_SECOND : QP_SIDE_FIRST;
}

/* Starts on one of @n_parts of a turn's work. */
static void
start_thinking (Server *self, int n_parts)
{
  QpLimits limits = self->limits;
  gint64 most = self->turn_ms >= 0 ? self->turn_ms : limits.time_ms > 0 ? limits.time_ms : G_MAXINT;

  if (self->match_ms > 0)
    {
      gint64 usual = CLAMP (self->left_ms, 0, self->match_ms) / MOVES_TO_PLAN_FOR * 2 / 3;

      limits.usual_ms = (int) (usual + 1);
      most = MIN (most, usual * 5);
    }
  if (self->turn_ms >= 0 || self->match_ms > 0)
    limits.time_ms = (int) MAX ((most - MIN (OVERHEAD_MS, most / 5) - most / 100) / n_parts, 1);
  limits.clock_ms = limits.nodes > 0 ? limits.time_ms : 0;
  limits.seed = (guint64) g_random_int () + 1;
  qp_thinker_start (self->thinker, self->position, &limits);
}

static void
move (Server *self, const char *rest)
{
  make_position (self);
  if (self->rule & CARO)
    say (self, "ERROR Caro is not supported");
  else if (gomoku_rules.get_outcome (self->position).phase == QP_PHASE_OVER)
    say (self, "ERROR there is no point to play on");
  else
    start_thinking (self, 1);
}

static void
restart (Server *self, const char *rest)
{
  field_init (&self->field, self->field.grid, RULE_FREESTYLE, NULL);
  self->pass_lead = 0;
  say (self, "OK");
}

/* "20", "20,15", or as Yixin-Board has it, "15 15". */
static void
start (Server *self, const char *rest)
{
  g_auto (GStrv) words = qp_split_words (rest);
  g_autofree char *pair = g_strjoinv (strchr (rest, ',') != NULL ? "" : ",", words);
  int sizes[3] = { 0 }, count = read_numbers (pair, sizes);
  QpGrid grid = { sizes[0], sizes[count == 2] };

  if (count < 1 || count > 2 || MIN (grid.columns, grid.rows) < MIN_SIZE
      || MAX (grid.columns, grid.rows) > MAX_SIZE)
    {
      qp_lines_print (self->lines, "ERROR the size must be from %d to %d", MIN_SIZE, MAX_SIZE);
      return;
    }
  self->field.grid = grid;
  restart (self, rest);
}

/* Puts @color on the point that @text names, or if it is EMPTY takes a stone from it. */
static gboolean
change_point (Server *self, const char *text, int color)
{
  int numbers[3], cell = read_numbers (text, numbers) == 2 ? find_cell (&self->field, numbers) : 0;

  if (cell == 0 || (self->field.colors[cell] == EMPTY) == (color == EMPTY))
    {
      qp_lines_print (self->lines, "ERROR “%.40s” is not %s", text,
                      color == EMPTY ? "a stone" : "an empty point");
      return FALSE;
    }
  self->field.colors[cell] = (guint8) color;
  return TRUE;
}

static void
turn (Server *self, const char *rest)
{
  gboolean passes = read_move (&self->field, rest) == QP_MOVE_PASS;

  self->pass_lead += passes;
  if (passes || change_point (self, rest, OTHER))
    move (self, rest);
}

static void
take_back (Server *self, const char *rest)
{
  if (change_point (self, rest, EMPTY))
    say (self, "OK");
}

/* Reads stones up to DONE. Those with no owner alternate, the first OWN. Returns how many; or -1
 * after an error, which leaves the board as it was. */
static int
read_stones (Server *self)
{
  g_autofree char *wrong = NULL;
  int count = 0, pass_lead = 0;
  Field field;

  field_init (&field, self->field.grid, RULE_FREESTYLE, NULL);
  for (;;)
    {
      g_autofree char *line = self->lines->read (self->lines, G_MAXINT64, NULL);
      int numbers[3] = { 0, 0, count % 2 == 0 ? OWN : OTHER }, cell;

      if (line == NULL || g_ascii_strcasecmp (line, "END") == 0)
        {
          g_atomic_int_set (&self->ended, TRUE);
          return -1;
        }
      if (g_ascii_strcasecmp (line, "DONE") == 0)
        break;

      cell = read_numbers (line, numbers) >= 2 ? find_cell (&field, numbers) : 0;
      if (g_str_has_prefix (line, PASS_POINT ",") && (numbers[2] == OWN || numbers[2] == OTHER))
        pass_lead += numbers[2] == OTHER ? 1 : -1;
      else if (field.colors[cell] == EMPTY && (numbers[2] == OWN || numbers[2] == OTHER))
        {
          field.colors[cell] = (guint8) numbers[2];
          count++;
        }
      else if (wrong == NULL && *line != '\0')
        wrong = g_strdup (line);
    }

  if (wrong != NULL)
    {
      qp_lines_print (self->lines, "ERROR “%.40s” is not a player's stone on an empty point",
                      wrong);
      return -1;
    }
  self->field = field;
  self->pass_lead = pass_lead;
  return count;
}

static void
set_board (Server *self, const char *rest)
{
  read_stones (self);
}

static void
play_board (Server *self, const char *rest)
{
  if (read_stones (self) >= 0)
    move (self, rest);
}

/* Gives the field the stones of the position, in which the engine has @side. */
static void
adopt_position (Server *self, QpSide side)
{
  for (int cell = 0; cell < N_CELLS; cell++)
    {
      int color = self->position->field.colors[cell];

      if (color == BLACK || color == WHITE)
        self->field.colors[cell] = color == color_of_side (side) ? OWN : OTHER;
    }
}

/* The engine goes on until it is the other player's turn. The manager then sends the board anew. */
static void
swap2 (Server *self, const char *rest)
{
  g_autoptr (GString) answer = g_string_new (NULL);
  int count = read_stones (self);
  QpPosition *position;

  if (count >= 0 && count != 0 && count != 3 && count != 5)
    say (self, "ERROR Swap2 goes on from 0, 3 or 5 stones");
  if (count != 0 && count != 3 && count != 5)
    return;

  make_position (self);
  position = self->position;
  position->turn = count > 0 ? QP_SIDE_SECOND : QP_SIDE_FIRST;
  position->opening = (Opening){ OPENING_SWAP2, count > 0 ? STAGE_DECIDING : STAGE_PLACING };
  self->bargaining = TRUE;
  for (int n_stones = count > 0 ? 1 : 3; n_stones > 0; n_stones--)
    {
      QpPoint point;

      start_thinking (self, 2);
      qp_thinker_wait (self->thinker);
      gomoku_rules.play (position, self->choice, NULL);
      if ((point = qp_move_to (self->choice)) != QP_POINT_NONE)
        g_string_append_printf (answer, " %d,%d", point % self->field.grid.columns,
                                point / self->field.grid.columns);
    }
  self->bargaining = FALSE;
  adopt_position (self, qp_side_other (position->turn));
  say (self, answer->len > 0 ? answer->str + 1 : "SWAP");
}

static void
show_forbidden (Server *self, const char *rest)
{
  g_autoptr (GString) answer = g_string_new ("FORBID ");

  make_position (self);
  for (QpPoint point = 0;
       position_count_stones (self->position) % 2 == 0 && point < qp_grid_count (self->field.grid);
       point++)
    if (self->field.colors[field_cell (&self->field, point)] == EMPTY
        && position_find_foul (self->position, field_cell (&self->field, point)) != FOUL_NONE)
      g_string_append_printf (answer, "%02d%02d", point % self->field.grid.columns,
                              point / self->field.grid.columns);
  say (self, g_string_append_c (answer, '.')->str);
}

static void
note_info (Server *self, const char *rest)
{
  g_autofree char *lower = g_ascii_strdown (rest, -1);
  g_auto (GStrv) words = qp_split_words (lower);
  const char *key = words[0] != NULL && words[1] != NULL ? words[0] : "";
  gint64 number = *key != '\0' ? g_ascii_strtoll (words[1], NULL, 10) : 0;
  int count = (int) CLAMP (number, 0, G_MAXINT);

  if (g_str_equal (key, "timeout_turn"))
    self->turn_ms = count;
  else if (g_str_equal (key, "timeout_match"))
    self->match_ms = count;
  else if (g_str_equal (key, "time_left"))
    self->left_ms = count;
  else if (g_str_equal (key, "max_memory"))
    self->limits.memory_mb =
      number > 0 ? (int) CLAMP ((number >> 20) - OTHER_MEMORY_MB, 1, MAX_TABLE_MB) : 0;
  else if (g_str_equal (key, "rule"))
    self->rule = count;
  else if (g_str_equal (key, "thread_num"))
    self->limits.threads = CLAMP (count, 1, QP_MAX_THREADS);
  else if (g_str_equal (key, "max_node"))
    self->limits.nodes = (guint64) MAX (number, 0);
  else if (g_str_equal (key, "max_depth"))
    self->limits.depth = count;
}

static void
describe (Server *self, const char *rest)
{
  say (self, "name=\"Qipan\", version=\"" QP_VERSION "\", author=\"The Qipan developers\"");
}

static void
obey (Server *self, const char *command, const char *rest)
{
  static const struct
  {
    const char *name;
    void (*run) (Server *self, const char *rest);
    gboolean needs_board;
  } commands[] = {
    { "START", start },
    { "RECTSTART", start },
    { "INFO", note_info },
    { "ABOUT", describe },
    { "RESTART", restart, TRUE },
    { "BEGIN", move, TRUE },
    { "TURN", turn, TRUE },
    { "TAKEBACK", take_back, TRUE },
    { "BOARD", play_board, TRUE },
    { "YXBOARD", set_board, TRUE },
    { "SWAP2BOARD", swap2, TRUE },
    { "YXSHOWFORBID", show_forbidden, TRUE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (command, commands[i].name))
      {
        if (commands[i].needs_board && self->field.grid.rows == 0)
          say (self, "ERROR START must come first");
        else
          commands[i].run (self, rest);
        return;
      }
  qp_lines_print (self->lines, "UNKNOWN there is no command %.40s", command);
}

void
protocol_serve (QpLines *lines, const QpLimits *limits)
{
  Server self = { lines, *limits, .turn_ms = -1, .left_ms = G_MAXINT };

  self.thinker = qp_thinker_new (&gomoku_ai, on_thought, &self);
  for (char *line; !self.ended && (line = lines->read (lines, G_MAXINT64, NULL)) != NULL;
       g_free (line))
    {
      gsize length = strcspn (line, " \t");
      g_autofree char *command = g_ascii_strup (line, (gssize) length);

      if (g_str_equal (command, "END"))
        g_atomic_int_set (&self.ended, TRUE);
      if (self.ended || g_str_equal (command, "YXSTOP") || g_str_equal (command, "STOP"))
        qp_thinker_stop (self.thinker);
      else if (length > 0)
        {
          qp_thinker_wait (self.thinker);
          obey (&self, command, g_strchug (line + length));
        }
    }

  qp_thinker_wait (self.thinker);
  qp_thinker_free (self.thinker);
  g_free (self.position);
}
