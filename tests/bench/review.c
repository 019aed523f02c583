/* Plants blunders in games of the engine's own, and counts how many a review finds; and times it.
 * A blunder is a random move that the ORACLE, or else a long search, says loses 0.3 of a win.
 * Usage: bench-review GAME BLUNDERS PLIES [ORACLE] */
#include "qp-computer.h"
#include "qp-external-engine.h"
#include "qp-reviewer.h"
#include "qp-test.h"

#define PLAY_MS 25
#define ORACLE_MS 400
#define LEAST_LOSS 0.3
#define SPACING 7 /* plies */
#define N_TRIES 4

static QpOpinion
consult (QpPlayer *engine, const QpRecord *record, int time_ms)
{
  g_autoptr (QpPositionHistory) history =
    qp_player_prepare (engine, record, qp_record_get_cursor (record));
  g_autoptr (GError) error = NULL;
  QpOpinion opinion;

  qp_opinion_form (&opinion, engine, history, (QpLimits){ .time_ms = time_ms }, NULL, &error);
  g_assert_no_error (error);
  return opinion;
}

static gboolean
plant (QpRecord *record, QpPlayer *oracle, QpRandom *random)
{
  QpOpinion before = consult (oracle, record, ORACLE_MS);

  for (int i = 0; i < N_TRIES && qp_test_play_randomly (record, random); i++)
    {
      QpOpinion after = consult (oracle, record, ORACLE_MS);

      if (qp_grade_get_loss (&before, qp_record_get_current (record)->move, &after) >= LEAST_LOSS)
        return TRUE;
      qp_record_seek (record, qp_record_get_cursor (record) - 1);
    }
  return FALSE;
}

/* Only a side that has something to lose blunders. */
static QpRecord *
play (const QpGame *game, QpPlayer *oracle, guint n_plies, QpRandom *random, GHashTable *planted)
{
  QpRecord *record = qp_test_start (game->identity->id, "", "");
  g_autoptr (QpPlayer) engine = qp_computer_new_analyst (game);

  for (guint ply = 1, due = SPACING;
       ply <= n_plies && qp_test_outcome (record).phase == QP_PHASE_PLAYING; ply++)
    {
      QpOpinion opinion = consult (engine, record, PLAY_MS);
      gboolean tries = ply >= due && opinion.best.winrate > 0.4 && ply < n_plies;

      due = tries ? ply + SPACING : due;
      if (tries && plant (record, oracle, random))
        g_hash_table_add (planted, GUINT_TO_POINTER (ply));
      else
        qp_record_play (record, opinion.best.line[0], NULL);
    }
  return record;
}

int
main (int argc, char **argv)
{
  gint64 wanted = 0, n_plies = 0;
  guint n_planted = 0, n_found = 0, n_others = 0, n_accused = 0;
  g_autoptr (QpPlayer) oracle = NULL;
  QpRandom random = { 9 };
  const QpGame *game;

  g_assert_true (argc >= 4 && g_ascii_string_to_signed (argv[2], 10, 1, G_MAXINT, &wanted, NULL)
                 && g_ascii_string_to_signed (argv[3], 10, 1, 1000, &n_plies, NULL));
  game = qp_test_game (argv[1]);
  oracle =
    argc > 4 ? qp_external_engine_new (game, argv[4], "", 1, NULL) : qp_computer_new_analyst (game);

  while (n_planted < wanted)
    {
      g_autoptr (GHashTable) planted = g_hash_table_new (NULL, NULL);
      g_autoptr (QpRecord) record = play (game, oracle, (guint) n_plies, &random, planted);
      gint64 begun = g_get_monotonic_time ();
      g_autoptr (QpReviewer) reviewer =
        qp_reviewer_new (record, NULL, &(QpReviewOptions){ 0 }, NULL);

      g_assert_true (qp_reviewer_run (reviewer, NULL, NULL)
                     && qp_reviewer_write (reviewer, record, NULL));
      for (guint i = 1; i < qp_record_get_length (record); i++)
        {
          gboolean flagged =
            qp_grade_from_loss (qp_verdict_read (qp_record_get_step (record, i)->node).loss)
            >= QP_GRADE_MISTAKE;
          gboolean is_planted = g_hash_table_contains (planted, GUINT_TO_POINTER (i));

          *(is_planted ? &n_planted : &n_others) += 1;
          *(is_planted ? &n_found : &n_accused) += (guint) flagged;
        }
      g_print (
        "%s: %u moves reviewed in %.1f s; so far %u of %u blunders found, and %u of %u other moves faulted\n",
        argv[1], qp_record_get_length (record) - 1,
        (double) (g_get_monotonic_time () - begun) / G_USEC_PER_SEC, n_found, n_planted, n_accused,
        n_others);
    }
  return 0;
}
