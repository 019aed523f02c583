/* Measures the time from a move in one match to its arrival in the other, on loopback. It includes
 * the host's writing of the move to its seat's file. */
#include "qp-test-lan.h"

#define N_MOVES 2000 /* each way */
#define MAX_LENGTH 250

static int
compare (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static void
report (const char *game, const char *way, GArray *times)
{
  const double *sorted = (const double *) times->data;

  g_array_sort (times, compare);
  g_print ("LAN, %s, %s: median %.2f ms, 99th percentile %.2f ms, longest %.2f ms, of %u\n", game,
           way, sorted[times->len / 2], sorted[times->len * 99 / 100], sorted[times->len - 1],
           times->len);
}

/* Random moves, with a pause before each so that every thread has gone to sleep, as in a game. */
static void
play_game (const char *id, QpRandom *random, GArray *times[2])
{
  g_autoptr (TestLan) host = qp_test_host (qp_test_lan_game (id, "", "1h+3s"), NULL);
  g_autoptr (TestLan) guest = qp_test_join (host, NULL);

  for (guint length = 1; length <= MAX_LENGTH && qp_lan_get_game (host)->phase == QP_PHASE_PLAYING;
       length++)
    {
      const QpLanGame *game = qp_lan_get_game (host);
      QpSide turn = qp_lan_game_get_turn (game);
      QpLan *mover = turn == QP_SIDE_FIRST ? host : guest, *other = mover == host ? guest : host;
      QpMove moves[QP_MAX_MOVES];
      int n_moves = game->plugin->rules->list_moves (game->position.position, moves);
      gint64 start = g_get_monotonic_time ();

      qp_match_play (qp_lan_get_match (mover), moves[(int) (n_moves * qp_random_unit (random))],
                     NULL);
      while (qp_record_get_current (qp_test_lan_record (other))->number < length)
        g_main_context_iteration (NULL, TRUE);
      g_array_append_vals (times[turn],
                           &(double){ (double) (g_get_monotonic_time () - start) / 1000 }, 1);
      wait_until (qp_test_lan_length (guest) == length);
      qp_test_idle (2);
    }
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  for (const QpGame *const *game = qp_registry_get_games (qp_registry_get_default ());
       *game != NULL; game++)
    {
      g_autoptr (GArray) down = g_array_new (FALSE, FALSE, sizeof (double));
      g_autoptr (GArray) up = g_array_new (FALSE, FALSE, sizeof (double));
      QpRandom random = { 1 };

      while (up->len < N_MOVES)
        play_game ((*game)->identity->id, &random, (GArray *[]){ down, up });
      report ((*game)->identity->id, "host to guest", down);
      report ((*game)->identity->id, "guest to host", up);
    }
  return qp_test_run ();
}
