/* Qipan as a GTP engine, as Lizzie, Sabaki and KGS use it. */
#include "diagram.h"

typedef struct
{
  QpLines lines;
  char **next;
  GString *heard;
  gboolean awaits_info; /* an analysis is left running until it has said something */
  GMutex lock;
  GCond told;
} Controller;

static void
send_line (QpLines *lines, const char *line)
{
  Controller *self = (Controller *) lines;

  g_mutex_lock (&self->lock);
  g_string_append_printf (self->heard, "%s\n", line);
  if (g_str_has_prefix (line, "info") || line[0] == '?')
    self->awaits_info = FALSE;
  g_cond_signal (&self->told);
  g_mutex_unlock (&self->lock);
}

static char *
read_line (QpLines *lines, gint64 deadline, GError **error)
{
  Controller *self = (Controller *) lines;

  g_mutex_lock (&self->lock);
  while (self->awaits_info)
    g_cond_wait (&self->told, &self->lock);
  self->awaits_info = *self->next != NULL && strstr (*self->next, "-analyze") != NULL;
  g_mutex_unlock (&self->lock);
  return *self->next != NULL ? g_strdup (*self->next++) : NULL;
}

/* All that it answers to @commands, which ";" parts. */
static char *
talk (const char *commands)
{
  g_auto (GStrv) lines = g_strsplit (commands, ";", -1);
  Controller self = { { send_line, read_line }, lines, g_string_new (NULL) };

  qp_test_game ("go")->protocol->serve (&self.lines, &(QpLimits){ .level = 7, .threads = 1 });
  g_mutex_clear (&self.lock);
  g_cond_clear (&self.told);
  return g_string_free (self.heard, FALSE);
}

static void
expect (const char *commands, const char *pattern)
{
  g_autofree char *heard = talk (commands);

  if (!g_regex_match_simple (pattern, heard, G_REGEX_DOLLAR_ENDONLY, 0))
    g_error ("“%s” gave “%s”, not “%s”", commands, heard, pattern);
}

static void
test_rules (void)
{
  expect ("boardsize 3;set_position b a3 w a2 w b2 w c3;kgs-rules new_zealand;1 play b b3;undo;"
          "kgs-rules aga;2 play b b3;3 kgs-rules martian",
          "(?s)=1 \n.*\\?2 illegal move.*\\?3 unknown rules");
  expect ("kgs-rules aga;kata-get-rules", "\"SITUATIONAL\".*\"suicide\":false.*\"N-1\"");
  expect (
    "kata-set-rules {\"suicide\": true, \"ko\": \"SITUATIONAL\", \"scoring\": \"AREA\"};printsgf",
    "RU\\[NZ\\]");
}

static void
test_set_position (void)
{
  expect ("boardsize 2;1 set_position b a1 w a2 w b1;2 set_position b;3 set_position b a1 w a1",
          "\\?1 a stone has no liberty\n\n\\?2 bad vertex list\n\n\\?3 bad vertex list");
}

static void
test_printsgf (void)
{
  g_autofree char *path = qp_test_path ("a game.sgf");
  g_autofree char *commands = g_strdup_printf (
    "boardsize 7;komi 0.5;fixed_handicap 2;play w a7;play w b7;play b pass;printsgf %s;"
    "1 printsgf %s/within",
    path, path);
  g_autoptr (QpRecord) record = NULL;

  expect (commands, "= \n\n\\?1 cannot write file");
  record = qp_test_open (path);
  assert_text (qp_test_moves (record), "A7 B7 pass");
  assert_text (qp_test_position (record),
               "OO...../......./....X../......./..X..../......./.......");
  assert_text (get_option (record, "komi"), "0.5");
  assert_text (get_option (record, "handicap"), "2");
}

/* Black has the whole board, so all that White is told is negative. */
static void
test_kata_analyze (void)
{
  expect (
    "boardsize 5;komi 0.5;set_position b b2 b b4 b d2 b d4 b c3;"
    "1 kata-analyze w interval 1 maxmoves 1 minmoves 1 rootInfo true ownership true;2 name",
    "=1 \n(info move \\w+ visits \\d+ utility -\\S+ winrate 0\\.[0-4]\\d+ scoreMean -\\S+ scoreLead "
    "-\\S+ prior \\S+ lcb \\S+ order 0 pv( \\w\\d| pass)+ rootInfo visits [^\n]* ownership( "
    "-?[01]\\.\\d+){12} -[01]\\.\\d+( -?[01]\\.\\d+){12}\n)+\n=2 Qipan");
}

static void
test_genmove_analyze (void)
{
  expect (
    "boardsize 7;1 lz-genmove_analyze b 50;2 undo",
    "=1 \n(info move \\w\\d visits \\d+ winrate \\d+ prior \\d+ [^\n]*\n)+play \\w\\d\n\n=2 \n");
  expect ("boardsize 7;1 kata-genmove_analyze b avoid b", "\\?1 syntax error\n\n$");
}

static void
test_avoid_and_allow (void)
{
  expect ("boardsize 7;lz-genmove_analyze b 50 avoid b a1:g5,resign,pass 1 avoid w a6:g7 9",
          "play [A-G][67]\n");
  expect ("boardsize 7;lz-analyze b 1 allow b a1,g7 1 allow b b1 1 avoid b g7 1;name",
          "= \n((info move [AB]1 ((?!info)[^\n])*)+\n)+\n= Qipan");
}

/* The white stone is dead, and the game is over but for it. */
static void
test_cleanup (void)
{
  g_autoptr (GString) commands = g_string_new (
    "boardsize 7;komi 0.5;set_position w a4 b e1 b e2 b e3 b e4 b e5 b e6 b e7 b b2 b b6 b c4 "
    "b g2 b g6 b f4");

  for (int i = 0; i < 12; i++)
    g_string_append (commands, ";play w pass;kgs-genmove_cleanup b");
  expect (g_string_append (commands, ";1 showboard")->str, "= pass\n\n=1 \n[^O]*$");
}

static void
test_time_settings (void)
{
  expect ("boardsize 7;kgs-time_settings none;kgs-time_settings absolute 1;"
          "kgs-time_settings canadian 0 1 25;kata-time_settings fischer 1 0.1;"
          "kgs-time_settings byoyomi 0 0.1 3;time_left b 0.1 3;genmove b;"
          "1 kgs-time_settings byoyomi 1 1;2 kgs-time_settings hourglass 1",
          "^(= \n\n){7}= \\w\\d\n\n\\?1 syntax error\n\n\\?2 syntax error");
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/go/gtp-server/rules", test_rules);
  g_test_add_func ("/go/gtp-server/set-position", test_set_position);
  g_test_add_func ("/go/gtp-server/printsgf", test_printsgf);
  g_test_add_func ("/go/gtp-server/kata-analyze", test_kata_analyze);
  g_test_add_func ("/go/gtp-server/genmove-analyze", test_genmove_analyze);
  g_test_add_func ("/go/gtp-server/time-settings", test_time_settings);
  g_test_add_func ("/go/gtp-server/avoid-and-allow", test_avoid_and_allow);
  g_test_add_func ("/go/gtp-server/cleanup-takes-the-dead", test_cleanup);
  return qp_test_run ();
}
