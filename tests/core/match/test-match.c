#include "qp-test.h"

/* A player that answers when the test says so, with the move that it is given. */
G_DECLARE_FINAL_TYPE (Puppet, puppet, TEST, PUPPET, GObject)

struct _Puppet
{
  GObject parent;
  _Atomic QpMove move;
};

static const QpPlayerInfo *
puppet_get_info (QpPlayer *player)
{
  static const QpPlayerInfo info = { (char *) "Puppet", (char *) "Puppet", { QP_MAX_LEVEL } };

  return &info;
}

static gboolean
puppet_think (QpPlayer *player, const QpPositionHistory *history, const QpLimits *limits,
              GCancellable *cancellable, QpProgressFunc progress, gpointer user_data,
              QpReport *report, GError **error)
{
  while (TEST_PUPPET (player)->move == QP_MOVE_NONE)
    g_usleep (1000);
  *report = (QpReport){ .n_candidates = 1, .candidates[0] = { { TEST_PUPPET (player)->move }, 1 } };
  progress (report, user_data);
  TEST_PUPPET (player)->move = QP_MOVE_NONE;
  return TRUE;
}

static void
puppet_player_init (QpPlayerInterface *iface)
{
  iface->get_info = puppet_get_info;
  iface->think = puppet_think;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (Puppet, puppet, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (QP_TYPE_PLAYER, puppet_player_init))

static void
puppet_class_init (PuppetClass *klass)
{
}

static void
puppet_init (Puppet *self)
{
}

/* The question holds a reference until its answer has been delivered. */
static void
puppet_answer (Puppet *self, QpMove move)
{
  guint *references = &G_OBJECT (self)->ref_count, before = g_atomic_int_get (references);

  self->move = move;
  wait_until ((guint) g_atomic_int_get (references) < before);
}

static QpMatch *
start (const char *game, const char *options, int first, int second)
{
  QpMatch *match = qp_match_new_game (qp_test_start (game, options, ""), (int[]){ first, second });

  qp_match_set_pace (match, 0);
  qp_match_start (match);
  return match;
}

static void
play (QpMatch *match, const char *moves)
{
  g_auto (GStrv) words = g_strsplit (moves, " ", -1);

  for (char **word = words; *word != NULL; word++)
    g_assert_true (qp_match_play (match, qp_test_move (qp_match_get_record (match), *word), NULL));
}

static guint
count_moves (QpMatch *match)
{
  return qp_record_get_current (qp_match_get_record (match))->number;
}

static const char *
get_property (QpMatch *match, const char *id)
{
  return qp_props_get (qp_record_get_root (qp_match_get_record (match)), id);
}

static QpPhase
get_phase (QpMatch *match)
{
  return qp_match_get_status (match)->phase;
}

static void
test_undo_both (void)
{
  g_autoptr (QpMatch) match = start ("xiangqi", "", QP_LEVEL_HUMAN, 3);
  g_autofree char *moves = NULL;

  g_assert_false (qp_match_can_undo (match));
  play (match, "h2e2");
  wait_until (count_moves (match) == 2);
  moves = qp_test_moves (qp_match_get_record (match));

  qp_match_undo (match);
  g_assert_cmpuint (count_moves (match), ==, 0);
  qp_match_redo (match);
  assert_text (qp_test_moves (qp_match_get_record (match)), moves);
}

static void
test_late_answer (void)
{
  g_autoptr (Puppet) puppet = g_object_new (puppet_get_type (), NULL);
  QpMatch *match = start ("gomoku", "", QP_LEVEL_HUMAN, QP_LEVEL_HUMAN);
  g_autoptr (GError) error = NULL;

  qp_match_set_player (match, QP_SIDE_SECOND, QP_PLAYER (puppet));
  play (match, "h8");
  g_assert_false (qp_match_play (match, qp_move_place (0), &error));
  assert_contains (error->message, "computer’s turn");

  qp_match_undo (match);
  puppet_answer (puppet, qp_move_place (0));
  qp_test_idle (20);
  g_assert_cmpuint (count_moves (match), ==, 0);

  play (match, "a1");
  g_assert_finalize_object (match);
  puppet_answer (puppet, qp_move_place (0));
}

static void
on_failed (char **slot, const char *message)
{
  *slot = g_strdup (message);
}

static void
test_illegal_answer (void)
{
  g_autoptr (Puppet) puppet = g_object_new (puppet_get_type (), NULL);
  g_autoptr (QpMatch) match = start ("gomoku", "", QP_LEVEL_HUMAN, QP_LEVEL_HUMAN);
  g_autofree char *message = NULL;

  g_signal_connect_swapped (match, "failed", G_CALLBACK (on_failed), &message);
  qp_match_set_player (match, QP_SIDE_FIRST, QP_PLAYER (puppet));
  puppet_answer (puppet, qp_move_place (15 * 15));
  wait_until (message != NULL);
  assert_contains (message, "off the board");
  g_assert_true (count_moves (match) == 0 && qp_match_get_status (match)->paused);
}

static void
test_pace (void)
{
  g_autoptr (Puppet) puppet = g_object_new (puppet_get_type (), NULL);
  g_autoptr (QpMatch) match = start ("gomoku", "", QP_LEVEL_HUMAN, QP_LEVEL_HUMAN);

  qp_match_set_pace (match, 3600000);
  qp_match_set_player (match, QP_SIDE_FIRST, QP_PLAYER (puppet));
  puppet_answer (puppet, qp_move_place (0));
  qp_test_idle (20);
  g_assert_true (count_moves (match) == 0 && qp_match_get_status (match)->thinking);
}

static void
test_seats (void)
{
  g_autoptr (QpMatch) match = start ("gomoku", "size=9", QP_LEVEL_HUMAN, QP_LEVEL_HUMAN);

  play (match, "e5");
  qp_match_set_level (match, QP_SIDE_SECOND, 9);
  qp_match_set_level (match, QP_SIDE_SECOND, QP_LEVEL_HUMAN);
  g_assert_null (get_property (match, "PW"));
  qp_match_set_level (match, QP_SIDE_SECOND, 2);
  wait_until (count_moves (match) == 2);
  qp_match_set_level (match, QP_SIDE_FIRST, 4);
  wait_until (get_phase (match) == QP_PHASE_OVER);

  g_assert_cmpstr (get_property (match, "PB"), ==, "Qipan level 4");
  g_assert_nonnull (get_property (match, "RE"));
  qp_match_undo (match);
  g_assert_true (qp_match_get_status (match)->paused);
}

static void
test_looking_back (void)
{
  g_autoptr (QpMatch) match = start ("gomoku", "", QP_LEVEL_HUMAN, 1);

  play (match, "h8");
  wait_until (count_moves (match) == 2);
  qp_match_seek (match, 1);
  qp_test_idle (50);
  g_assert_true (count_moves (match) == 1 && qp_match_get_status (match)->paused);

  qp_match_set_paused (match, FALSE);
  wait_until (count_moves (match) == 2);
}

#define BLACK_WINS "a1 a9 b1 c9 c1 e9 d1 g9 e1"

static void
test_main_line_follows_play (void)
{
  g_autoptr (QpMatch) match = start ("gomoku", "", QP_LEVEL_HUMAN, QP_LEVEL_HUMAN);

  play (match, BLACK_WINS);
  g_assert_cmpstr (get_property (match, "RE"), ==, "B+");

  /* Trying a move while looking back changes nothing of the finished game. */
  qp_match_seek (match, 8);
  play (match, "h8");
  g_assert_false (qp_record_is_at_main_end (qp_match_get_record (match)));
  qp_match_undo (match);
  play (match, "e1");
  g_assert_cmpstr (get_property (match, "RE"), ==, "B+");

  /* Taking the last move back does. */
  qp_match_undo (match);
  play (match, "h8");
  g_assert_true (qp_record_is_at_main_end (qp_match_get_record (match)));
  g_assert_null (get_property (match, "RE"));
}

static void
test_redo_restores_result (void)
{
  g_autoptr (QpMatch) match = start ("gomoku", "", QP_LEVEL_HUMAN, QP_LEVEL_HUMAN);

  play (match, BLACK_WINS);
  qp_match_undo (match);
  qp_match_redo (match);
  g_assert_cmpstr (get_property (match, "RE"), ==, "B+");
}

static void
test_others_records (void)
{
  g_autoptr (QpMatch) match = qp_match_new (qp_test_import ("(;RE[W+R];B[aa];W[bb])"));
  g_autofree char *saved = NULL;

  qp_match_start (match);
  g_assert_cmpint (get_phase (match), ==, QP_PHASE_OVER);
  qp_match_undo (match);
  play (match, "T1");
  saved = qp_test_sgf (qp_match_get_record (match));
  assert_contains (saved, "RE[W+R]");
  assert_contains (saved, "(;W[bb])\n(;W[ss])");
}

static void
test_resign (void)
{
  g_autoptr (QpMatch) match = start ("xiangqi", "", QP_LEVEL_HUMAN, QP_LEVEL_HUMAN);
  g_autoptr (QpRecord) again = NULL;
  g_autofree char *saved = NULL;

  play (match, "h2e2 h9g7");
  qp_match_undo (match);
  qp_match_resign (match);
  g_assert_cmpint (qp_match_get_status (match)->result.winner, ==, QP_SIDE_FIRST);

  saved = qp_test_sgf (qp_match_get_record (match));
  again = qp_test_import (saved);
  assert_text (qp_test_moves (again), "h2e2");
  assert_contains (saved, "RE[W+R]");
  assert_contains (saved, "h9g7");

  qp_match_undo (match);
  g_assert_true (get_phase (match) == QP_PHASE_PLAYING && count_moves (match) == 1);
}

static void
test_counting (void)
{
  g_autoptr (QpMatch) match = start ("go", "size=5;komi=0.5", QP_LEVEL_HUMAN, QP_LEVEL_HUMAN);
  g_autoptr (QpMatch) reopened = NULL;
  g_autofree char *saved = NULL;

  play (match, "C3 pass pass");
  g_assert_cmpint (get_phase (match), ==, QP_PHASE_COUNTING);
  g_assert_false (qp_match_play (match, qp_move_place (0), NULL));
  qp_match_resume_play (match);
  play (match, "A5 B5 pass B4 pass B3 pass A3 pass D3 pass D2 pass D4 pass pass");

  wait_until (qp_match_get_status (match)->score != NULL);
  g_assert_true (qp_match_get_status (match)->score->dead[0]);
  qp_match_accept_count (match);
  g_assert_cmpstr (get_property (match, "RE"), ==, "B+24.5");

  saved = qp_test_sgf (qp_match_get_record (match));
  reopened = qp_match_new (qp_test_import (saved));
  g_assert_true (get_phase (reopened) == QP_PHASE_OVER
                 && qp_match_get_status (reopened)->score->dead[0]);
}

static void
test_computers_count (void)
{
  g_autoptr (QpMatch) match = start ("go", "size=5", 2, 3);

  wait_until (get_phase (match) == QP_PHASE_OVER);
  g_assert_cmpint (qp_match_get_status (match)->result.ending, ==, QP_ENDING_POINTS);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/match/undo-takes-back-both-moves", test_undo_both);
  g_test_add_func ("/match/a-late-answer-is-dropped", test_late_answer);
  g_test_add_func ("/match/an-illegal-answer-is-refused", test_illegal_answer);
  g_test_add_func ("/match/a-quick-answer-waits", test_pace);
  g_test_add_func ("/match/seats-change-in-mid-game", test_seats);
  g_test_add_func ("/match/the-computer-waits-while-you-look-back", test_looking_back);
  g_test_add_func ("/match/the-main-line-follows-the-play", test_main_line_follows_play);
  g_test_add_func ("/match/redo-restores-the-result", test_redo_restores_result);
  g_test_add_func ("/match/others-records-keep-their-line", test_others_records);
  g_test_add_func ("/match/resigning", test_resign);
  g_test_add_func ("/match/counting-and-resuming", test_counting);
  g_test_add_func ("/match/computers-count-for-themselves", test_computers_count);
  return qp_test_run ();
}
