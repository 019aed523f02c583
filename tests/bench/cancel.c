/* Measures the time from cancelling a search at level 10 to its answer's arrival in the main loop.
 */
#include "qp-computer.h"
#include "qp-test.h"

enum
{
  N_TRIES = 40
};

static gint64
cancel_after (QpPlayer *player, const QpRecord *record, gulong microseconds)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) result = NULL;
  gint64 start;

  qp_player_think_async (player, qp_player_prepare (player, record, 0),
                         &qp_player_get_info (player)->limits, cancellable, NULL,
                         qp_test_keep_result, &result);
  g_usleep (microseconds);
  start = g_get_monotonic_time ();
  g_cancellable_cancel (cancellable);
  while (result == NULL)
    g_main_context_iteration (NULL, TRUE);
  return g_get_monotonic_time () - start;
}

int
main (void)
{
  for (const QpGame *const *game = qp_registry_get_games (qp_registry_get_default ());
       *game != NULL; game++)
    {
      g_auto (QpOwnedPosition) sample = { *game, qp_game_create_sample (*game, NULL) };
      g_autoptr (QpRecord) record = qp_record_new (*game, sample.position);
      gint64 longest = 0, total = 0;

      /* A new engine each time, cancelled from its first moment on. */
      for (gulong i = 0; i < N_TRIES; i++)
        {
          g_autoptr (QpComputer) computer =
            qp_computer_new (*game, &(QpLimits){ .level = QP_MAX_LEVEL });
          gint64 time = cancel_after (QP_PLAYER (computer), record, i * i * 250);

          longest = MAX (longest, time);
          total += time;
        }
      g_print ("cancel, %s: mean %.2f ms, longest %.2f ms, of %d\n", (*game)->identity->id,
               (double) total / N_TRIES / 1000, (double) longest / 1000, N_TRIES);
    }
  return 0;
}
