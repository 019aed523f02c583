/* A hundred games through bad relays. Both players act at random and without waiting for
 * each other, so moves, offers, answers and marks cross all the time. */
#include "../transport/relay.h"
#include "qp-test-lan.h"

enum
{
#ifdef G_OS_WIN32
  N_GAMES = 15, /* a main loop there waits well for 64 sockets at most */
#elif defined(__SANITIZE_ADDRESS__)
  N_GAMES = 25,
#else
  N_GAMES = 100,
#endif
  N_AT_ONCE = MIN (N_GAMES, 25), /* more would keep a core too busy to answer in time */
  LONG_ENOUGH = 50, /* moves that a player has tried, after which it passes or resigns */
  TICK_MS = 30,
  CUT_MS = 4500, /* in one game of five */
};

typedef struct
{
  QpLan *ends[2];
  Relay *relay;
  QpRandom random;
  int n_tried;
  int n_said;
  gboolean to_be_cut;
  gboolean was_away;
} Pair;

static void
move (Pair *pair, QpMatch *match)
{
  const QpRecord *record = qp_match_get_record (match);
  const QpGame *rules = qp_record_get_game (record);
  QpMove moves[QP_MAX_MOVES];
  int n_moves = rules->rules->list_moves (qp_record_get_position (record), moves);

  if (++pair->n_tried < LONG_ENOUGH)
    g_assert_true (
      qp_match_play (match, moves[(int) (n_moves * qp_random_unit (&pair->random))], NULL));
  else if (rules->scoring == NULL || !qp_match_play (match, QP_MOVE_PASS, NULL))
    qp_match_resign (match);
}

static void
act (Pair *pair, QpLan *lan)
{
  const QpLanGame *game = qp_lan_get_game (lan);
  QpMatch *match = qp_lan_get_match (lan);
  double luck = qp_random_unit (&pair->random);

  if (game == NULL || !qp_lan_game_is_live (game))
    return;

  if (luck < 0.02)
    pair->n_said += qp_lan_say (lan, "你好", NULL);
  else if (luck < 0.05)
    qp_lan_offer (lan,
                  luck < 0.045 || pair->n_tried < LONG_ENOUGH / 2 ? QP_OFFER_UNDO : QP_OFFER_DRAW);
  else if (luck < 0.5 && qp_lan_has_question (lan))
    qp_lan_answer (lan, luck < 0.25);
  else if (game->phase == QP_PHASE_COUNTING && luck < 0.07)
    qp_match_resume_play (match);
  else if (game->phase == QP_PHASE_COUNTING && luck < 0.2)
    qp_match_toggle_dead (match, (int) (25 * qp_random_unit (&pair->random)));
  else if (game->phase == QP_PHASE_COUNTING && !qp_lan_is_sending (lan))
    qp_match_accept_count (match);
  else if (qp_match_check_turn (match, NULL))
    move (pair, match);
}

static gboolean
tick (gpointer data)
{
  Pair *pair = data;

  act (pair, pair->ends[0]);
  act (pair, pair->ends[1]);
  pair->was_away |= qp_lan_get_game (pair->ends[0])->away;
  if (pair->to_be_cut && pair->n_tried >= 5)
    {
      pair->to_be_cut = FALSE;
      relay_cut (pair->relay, CUT_MS);
    }
  return G_SOURCE_CONTINUE;
}

static gboolean
is_done (const Pair *pair)
{
  const QpLanGame *copy = qp_lan_get_game (pair->ends[1]);

  g_assert_no_error (qp_lan_get_error (pair->ends[1]));
  return copy != NULL && copy->phase == QP_PHASE_OVER && !qp_lan_is_sending (pair->ends[1])
         && qp_chat_get_last (qp_lan_get_chat (pair->ends[1]))
              == qp_chat_get_last (qp_lan_get_chat (pair->ends[0]));
}

typedef struct
{
  RelayCounts relayed;
  int n_moves;
  int n_away;
  int n_offers;
} Totals;

static void
play_games (int first, Totals *totals)
{
  static const char *const kinds[][2] = {
    { "go", "size=5" }, { "gomoku", "size=7" }, { "xiangqi", "" }, { "reversi", "" }
  };
  Pair pairs[N_AT_ONCE];

  for (int i = first; i < first + N_AT_ONCE; i++)
    {
      QpLan *host = qp_test_host (
        qp_test_lan_game (kinds[i % 4][0], kinds[i % 4][1], i % 3 ? "10m+2s" : "0+2x4m"), NULL);
      Relay *relay =
        relay_new (qp_lan_get_port (host), qp_scramble ((guint64) i) | 1, &totals->relayed);

      pairs[i - first] = (Pair){ { host, qp_test_call (relay_get_port (relay), NULL) },
                                 relay,
                                 { qp_scramble ((guint64) i + N_GAMES) },
                                 .to_be_cut = i % 5 == 0 };
      g_timeout_add_full (G_PRIORITY_DEFAULT, TICK_MS, tick, &pairs[i - first], NULL);
    }

  for (Pair *pair = pairs; pair < pairs + N_AT_ONCE; pair++)
    {
      g_autofree char *sgf = NULL;

      /* A long game may outlast one wait, which is there to catch a game that is stuck. */
      for (int tried = -1; !is_done (pair); tried = pair->n_tried)
        wait_until (pair->n_tried != tried || is_done (pair));
      g_source_remove_by_user_data (pair);
      sgf = qp_test_sgf (qp_test_lan_record (pair->ends[0]));
      assert_contains (sgf, "RE[");
      assert_text (qp_test_sgf (qp_test_lan_record (pair->ends[1])), sgf);
      g_assert_cmpint (qp_chat_get_last (qp_lan_get_chat (pair->ends[1])), ==, pair->n_said);
      totals->n_moves += (int) qp_test_lan_length (pair->ends[0]);
      totals->n_offers += qp_lan_get_game (pair->ends[0])->offer.number;
      totals->n_away += pair->was_away;
    }
  for (Pair *pair = pairs; pair < pairs + N_AT_ONCE; pair++)
    {
      qp_lan_suspend (pair->ends[1]);
      qp_lan_suspend (pair->ends[0]);
      relay_free (pair->relay);
    }
  for (int i = 0; i < 2 * N_AT_ONCE; i++)
    qp_test_lan_end (pairs[i / 2].ends[i % 2]);
}

static void
test_hundred_games (void)
{
  Totals totals = { 0 };

  for (int first = 0; first < N_GAMES; first += N_AT_ONCE)
    play_games (first, &totals);
  g_test_message (
    "%d moves, %d offers, %d links lost; of %d datagrams, %d dropped, %d doubled, %d overtaken",
    totals.n_moves, totals.n_offers, totals.n_away, totals.relayed.seen, totals.relayed.dropped,
    totals.relayed.doubled, totals.relayed.overtaken);
  g_assert_cmpfloat_with_epsilon ((double) totals.relayed.dropped / totals.relayed.seen, 0.3, 0.02);
  g_assert_true (totals.relayed.overtaken > 100 && totals.n_away >= N_GAMES / 10
                 && totals.n_moves > 10 * N_GAMES && totals.n_offers > N_GAMES);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/lossy/both-records-are-the-same", test_hundred_games);
  return qp_test_run ();
}
