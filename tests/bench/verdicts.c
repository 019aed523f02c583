/* Holds reviews of real games against a peer's opinion of every position. A mistake or a blunder is
 * upheld if the peer calls it an inaccuracy or worse. The peer's blunder is found if the review
 * calls it a mistake or worse. The peer is slow, so its opinions are kept in the file NOTES. Usage:
 * bench-verdicts NOTES PEER RECORD… */
#include "qp-external-engine.h"
#include "qp-reviewer.h"
#include "qp-test.h"

#define PEER_MS 2000

typedef struct
{
  guint n_moves, n_faults, n_upheld, n_blunders, n_found;
} Tally;

/* Of the position after the step @index. */
static QpOpinion
consult (GKeyFile *notes, QpPlayer *peer, const QpRecord *record, const char *name, guint index)
{
  g_autoptr (QpPositionHistory) history = qp_position_history_new (record, index, TRUE);
  g_autofree char *key = g_strdup_printf ("%u", index);
  g_autofree double *kept = g_key_file_get_double_list (notes, name, key, NULL, NULL);
  g_autoptr (GError) error = NULL;
  QpOpinion opinion = { history->end.game->rules->get_turn (history->end.position) };

  if (kept != NULL)
    {
      opinion.best = (QpCandidate){ { (QpMove) kept[0] }, .winrate = kept[1] };
      return opinion;
    }

  qp_opinion_form (&opinion, peer, history, (QpLimits){ .time_ms = PEER_MS }, NULL, &error);
  g_assert_no_error (error);
  g_key_file_set_double_list (notes, name, key,
                              (double[]){ opinion.best.line[0], opinion.best.winrate }, 2);
  return opinion;
}

static void
weigh_move (Tally *tally, const char *name, guint index, double ours, double theirs)
{
  gboolean faulted = qp_grade_from_loss (ours) >= QP_GRADE_MISTAKE;
  gboolean upheld = qp_grade_from_loss (theirs) >= QP_GRADE_INACCURACY;
  gboolean blunder = qp_grade_from_loss (theirs) == QP_GRADE_BLUNDER;

  tally->n_moves++;
  tally->n_faults += faulted;
  tally->n_upheld += faulted && upheld;
  tally->n_blunders += blunder;
  tally->n_found += faulted && blunder;
  if (faulted ? !upheld : blunder)
    g_print ("%s, move %u: loses %.2f, and by the peer %.2f\n", name, index, ours, theirs);
}

static void
weigh_record (Tally *tally, GKeyFile *notes, const char *command, const char *path)
{
  g_autoptr (QpRecord) record = qp_test_open (path);
  g_autoptr (QpPlayer) peer =
    qp_external_engine_new (qp_record_get_game (record), command, "", 1, NULL);
  g_autoptr (QpReviewer) reviewer = qp_reviewer_new (record, NULL, &(QpReviewOptions){ 0 }, NULL);
  g_autofree char *name = g_path_get_basename (path);
  QpOpinion after = consult (notes, peer, record, name, 0);
  GArray *verdicts;

  g_assert_true (qp_reviewer_run (reviewer, NULL, NULL));
  verdicts = qp_reviewer_get_review (reviewer)->verdicts;
  for (guint i = 1; i < verdicts->len; i++)
    {
      double loss = g_array_index (verdicts, QpVerdict, i).loss;
      QpOpinion before = after;

      after = consult (notes, peer, record, name, i);
      if (loss >= 0)
        weigh_move (tally, name, i, loss,
                    qp_grade_get_loss (&before, qp_record_get_step (record, i)->move, &after));
    }
}

int
main (int argc, char **argv)
{
  g_autoptr (GKeyFile) notes = g_key_file_new ();
  Tally tally = { 0 };

  g_assert_cmpint (argc, >, 3);
  if (g_file_test (argv[1], G_FILE_TEST_EXISTS))
    g_assert_true (g_key_file_load_from_file (notes, argv[1], G_KEY_FILE_NONE, NULL));
  for (int i = 3; i < argc; i++)
    {
      weigh_record (&tally, notes, argv[2], argv[i]);
      g_assert_true (g_key_file_save_to_file (notes, argv[1], NULL));
    }
  g_print ("%u moves: %u of %u faults upheld, and %u of %u blunders found\n", tally.n_moves,
           tally.n_upheld, tally.n_faults, tally.n_found, tally.n_blunders);
  return 0;
}
