/* Qipan as the controller of an engine that is a transcript, in the manner of KataGo 1.16 or GNU Go
 * 3.8. A line with "> " is the command that must come next, and the lines up to the next one are
 * its answer, less the empty line at its end. At "!" the shell stops wanting the answer. */
#include "diagram.h"

typedef struct
{
  QpLines lines;
  GStrv transcript;
  char **next;
  GQueue heard;
  gboolean is_open; /* the answer ends only with the next command */
  QpPeer *peer;
} Engine;

static void
send_line (QpLines *lines, const char *line)
{
  Engine *self = (Engine *) lines;

  if (g_str_equal (line, "quit"))
    return;
  g_assert_nonnull (*self->next);
  g_assert_cmpstr (line, ==, *self->next + 2);
  if (self->is_open)
    g_queue_push_tail (&self->heard, "");

  self->is_open = strstr (line, "-analyze") != NULL;
  for (self->next++; *self->next != NULL && **self->next != '>'; self->next++)
    g_queue_push_tail (&self->heard, *self->next);
  if (!self->is_open)
    g_queue_push_tail (&self->heard, "");
}

static gboolean
wait_for_line (QpLines *lines, gint64 deadline)
{
  Engine *self = (Engine *) lines;

  return g_strcmp0 (g_queue_peek_head (&self->heard), "!") != 0
         || g_queue_pop_head (&self->heard) == NULL;
}

static char *
read_line (QpLines *lines, gint64 deadline, GError **error)
{
  g_assert_false (g_queue_is_empty (&((Engine *) lines)->heard));
  return g_strdup (g_queue_pop_head (&((Engine *) lines)->heard));
}

static Engine *
engine_new (const char *transcript)
{
  Engine *self = g_new0 (Engine, 1);

  self->lines = (QpLines){ send_line, read_line, .wait = wait_for_line };
  self->next = self->transcript = g_strsplit (transcript, "\n", -1);
  self->peer = qp_test_game ("go")->protocol->connect (&self->lines, &(QpLimits){ 0 },
                                                       (const char *[]){ NULL }, NULL);
  g_assert_nonnull (self->peer);
  return self;
}

static void
engine_free (Engine *self)
{
  g_assert_cmpstr (*self->next, ==, NULL);
  g_assert_true (g_queue_is_empty (&self->heard));
  qp_test_game ("go")->protocol->disconnect (self->peer);
  g_strfreev (self->transcript);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Engine, engine_free)

static gboolean
ask (Engine *self, const char *sgf, QpLimits limits, QpReport *report, GError **error)
{
  g_autoptr (QpRecord) record = qp_test_import (sgf);

  return qp_test_game ("go")->protocol->ask (self->peer, qp_record_get_position (record), NULL, 0,
                                             &limits, report, error);
}

#define KATAGO                                                                                     \
  "> name\n= KataGo\n> version\n= 1.16.4+g170-b6c96-s175M\n> list_commands\n= play\nundo\n"        \
  "set_position\nset_free_handicap\nkgs-rules\nkata-set-rules\ntime_settings\ntime_left\n"         \
  "kata-time_settings\nkata-analyze\nkata-search_cancellable\n"
#define GNU_GO                                                                                     \
  "> name\n= GNU Go\n> version\n= 3.8\n> list_commands\n= play\nundo\ntime_settings\ntime_left\n"  \
  "set_free_handicap\n"
#define BOARD(size, rules, komi)                                                                   \
  "> boardsize " size "\n=\n> clear_board\n=\n> " rules "\n=\n> komi " komi "\n=\n"
#define ANALYSIS(side, line)                                                                       \
  "> kata-analyze " side " 5 ownership true\n=\n" line "\n> name\n= KataGo\n"
#define PROBE(side, winrate) ANALYSIS (side, "info move A1 visits 3 winrate " winrate " pv A1")
#define WON_BY(komi) BOARD ("2", "kgs-rules chinese", komi)
#define SET_UP BOARD ("2", "kgs-rules japanese", "0") "> set_position B A2 W B1\n=\n"

/* White is to move and behind, however the engine is set to report it. */
static void
test_analysis (gconstpointer transcript)
{
  g_autofree char *text = g_strchomp (g_strdup (transcript));
  g_autoptr (Engine) engine = engine_new (text);
  QpReport report;

  g_assert_true (
    ask (engine, "(;SZ[2]AB[aa]AW[bb]PL[W])", (QpLimits){ .lines = 1 }, &report, NULL));
  g_assert_cmpint (report.n_candidates, ==, 1);
  g_assert_cmpint (report.candidates[0].length, ==, 2);
  g_assert_cmpfloat_with_epsilon (report.candidates[0].winrate, 4.67647e-05, 1e-6);
  g_assert_cmpfloat (report.candidates[0].lead, ==, -3.5);
  g_assert_true (report.has_territory);
  g_assert_cmpmem (report.territory, 4, ((gint8[]){ 100, 50, 0, -25 }), 4);
}

#define FOR_WHITE                                                                                  \
  ANALYSIS ("W", "info move B2 visits 9 winrate 4.67647e-05 scoreLead -3.5 order 0 pv B2 pass "    \
                 "ownership -1 -0.5 3.1e-06 0.25")
#define FOR_BLACK                                                                                  \
  ANALYSIS ("W", "info move B2 visits 9 winrate 0.999953 scoreLead 3.5 order 0 pv B2 pass "        \
                 "rootInfo visits 10 winrate 0.5 ownership 1 0.5 -3.1e-06 -0.25")

static const char as_side_to_move[] =
  KATAGO WON_BY ("100.5") PROBE ("B", "1.2e-05") PROBE ("W", "0.99") SET_UP FOR_WHITE;
static const char as_black[] = KATAGO WON_BY ("100.5") PROBE ("B", "0.01") PROBE ("W", "0.01")
  WON_BY ("-100.5") PROBE ("B", "0.99") SET_UP FOR_BLACK;
static const char as_white[] = KATAGO WON_BY ("100.5") PROBE ("B", "0.99") PROBE ("W", "0.99")
  WON_BY ("-100.5") PROBE ("B", "0.01") SET_UP FOR_WHITE;

#define KATA_MOVE(side) "> kata-search_cancellable " side "\n= C3"

static void
check_move (const char *sgf, int time_ms, const char *transcript)
{
  g_autoptr (Engine) engine = engine_new (transcript);
  g_autoptr (QpRecord) record = qp_test_import (sgf);
  QpReport report;

  g_assert_true (ask (engine, sgf, (QpLimits){ .time_ms = time_ms }, &report, NULL));
  g_assert_cmpuint (report.candidates[0].line[0], ==, qp_test_move (record, "C3"));
}

static void
test_terms (void)
{
  check_move ("(;SZ[5]RU[NZ]KM[7])", 0,
              KATAGO BOARD ("5", "kgs-rules new_zealand", "7") KATA_MOVE ("B"));
  check_move ("(;SZ[5]RU[Tromp-Taylor])", 0,
              KATAGO BOARD ("5", "kata-set-rules koPOSITIONALscoreAREAtaxNONEsui1", "0")
                KATA_MOVE ("B"));
  check_move (
    "(;SZ[5]RU[AGA]HA[2]AB[aa][ee])", 0,
    KATAGO BOARD ("5", "kgs-rules aga", "0") "> set_free_handicap A5 E1\n=\n" KATA_MOVE ("W"));
}

static void
test_set_up (void)
{
  /* Black stones that are no handicap; a handicap that is no longer plain; and a prisoner. */
  check_move ("(;SZ[5]RU[Chinese]AB[aa][ee])", 0,
              KATAGO BOARD ("5", "kata-set-rules koPOSITIONALscoreAREAtaxNONEsui0",
                            "0") "> set_position B A5 B E1\n=\n" KATA_MOVE ("B"));
  check_move ("(;SZ[5]RU[Chinese]HA[2]KM[0.5]AB[aa][ee];W[ae])", 0,
              KATAGO BOARD ("5", "kgs-rules chinese",
                            "2.5") "> set_position B A5 W A1 B E1\n=\n" KATA_MOVE ("B"));
  check_move ("(;SZ[5]KM[6.5]AB[ab]AW[aa];B[ba])", 0,
              GNU_GO "> boardsize 5\n=\n> clear_board\n=\n> komi 5.5\n=\n"
                     "> play B B5\n=\n> play B A4\n=\n> genmove W\n= C3");
}

static void
test_short_clock (void)
{
  check_move (
    "(;SZ[5])", 250,
    KATAGO BOARD ("5", "kgs-rules japanese", "0") "> time_settings 0 0.25 1\n=\n" KATA_MOVE ("B"));
  check_move ("(;SZ[5])", 250,
              GNU_GO "> boardsize 5\n=\n> clear_board\n=\n> komi 0\n=\n"
                     "> time_settings 0 1 1\n=\n> time_left B 0 1\n=\n> genmove B\n= C3");
}

/* The engine lives on, and has the board that it had. */
static void
test_interruption (void)
{
  g_autoptr (Engine) engine = engine_new (
    KATAGO BOARD ("5", "kgs-rules japanese", "0") "> kata-search_cancellable B\n!\n= cancelled\n"
                                                  "> name\n= KataGo\n" KATA_MOVE ("B"));
  QpReport report;

  g_assert_true (ask (engine, "(;SZ[5])", (QpLimits){ 0 }, &report, NULL));
  g_assert_true (ask (engine, "(;SZ[5])", (QpLimits){ 0 }, &report, NULL));
  g_assert_cmpuint (report.candidates[0].line[0], ==, qp_move_place (12));
}

static void
test_refusal (void)
{
  g_autofree char *reason = g_strnfill (500, 'x');
  g_autofree char *transcript =
    g_strdup_printf (GNU_GO "> boardsize 25\n? %s\nunacceptable size", reason);
  g_autoptr (Engine) engine = engine_new (transcript);
  g_autoptr (GError) error = NULL;
  QpReport report;

  g_assert_false (ask (engine, "(;SZ[25])", (QpLimits){ 0 }, &report, &error));
  assert_contains (error->message, reason);
  assert_contains (error->message, "unacceptable size");
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_data_func ("/go/gtp-client/figures-for-the-side-to-move", as_side_to_move,
                        test_analysis);
  g_test_add_data_func ("/go/gtp-client/figures-for-black", as_black, test_analysis);
  g_test_add_data_func ("/go/gtp-client/figures-for-white", as_white, test_analysis);
  g_test_add_func ("/go/gtp-client/rules-and-handicap", test_terms);
  g_test_add_func ("/go/gtp-client/set-up-stones", test_set_up);
  g_test_add_func ("/go/gtp-client/under-a-second", test_short_clock);
  g_test_add_func ("/go/gtp-client/interruption", test_interruption);
  g_test_add_func ("/go/gtp-client/whole-refusal", test_refusal);
  return qp_test_run ();
}
