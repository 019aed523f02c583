/* Holds reviews of real games against a peer's opinion of every position. A mistake or a blunder is
 * upheld if the peer calls it an inaccuracy or worse. The peer's blunder is found if the review
 * calls it a mistake or worse. The peer is slow, so its opinions are kept in the file NOTES.
 * Usage: bench-verdicts NOTES PEER RECORD… */
#include "qp-dossier.h"
#include "qp-external-engine.h"
#include "qp-reviewer.h"
#include "qp-test.h"

#define PEER_MS 2000

typedef struct
{
  guint n_moves;
  guint n_faults, n_upheld;
  guint n_blunders, n_found, n_marked;
  guint n_lost; /* blunders in positions that the review holds to be lost for sure */
} Tally;

static gboolean
consult (GKeyFile *notes, QpPlayer *peer, const char *name, guint index, QpLookout *lookout)
{
  QpOwnedPosition end = lookout->history->end;
  g_autofree char *key = g_strdup_printf ("%u", index);
  g_autofree double *kept = g_key_file_get_double_list (notes, name, key, NULL, NULL);
  g_autoptr (GError) error = NULL;
  QpOpinion *opinion = &lookout->opinion;

  if (kept != NULL)
    {
      *opinion = (QpOpinion){ end.game->rules->get_turn (end.position),
                              { { (QpMove) kept[0] },
                                kept[0] != 0,
                                .winrate = kept[1],
                                .mate = (int) kept[2],
                                .has_score = kept[3] != 0 } };
      return TRUE;
    }

  if (!qp_opinion_form (opinion, peer, lookout->history, (QpLimits){ .time_ms = PEER_MS }, NULL,
                        &error))
    {
      g_print ("  %s is left out: %s\n", name, error->message);
      return FALSE;
    }
  g_key_file_set_double_list (notes, name, key,
                              (double[]){ opinion->best.line[0], opinion->best.winrate,
                                          opinion->best.mate, opinion->best.has_score },
                              4);
  return TRUE;
}

/* The peer has one look at each position, and hindsight: it may make a forced move without a
 * search. Returns NULL if it fails. */
static QpDossier *
ask_peer (GKeyFile *notes, const char *command, const QpRecord *record, const char *name)
{
  g_autoptr (QpPlayer) peer =
    qp_external_engine_new (qp_record_get_game (record), command, "", 1, NULL);
  g_autoptr (QpDossier) dossier =
    qp_dossier_new (record, qp_record_get_length (record), TRUE, NULL, NULL);

  for (guint i = 0; i < qp_record_get_length (record); i++)
    if (!consult (notes, peer, name, i, &dossier->steps[i].lookouts[QP_LOOKOUT_AFTER]))
      return NULL;
  qp_dossier_weigh (dossier);
  return g_steal_pointer (&dossier);
}

static void
add_record (Tally *tally, GKeyFile *notes, const char *command, const char *path)
{
  g_autoptr (QpRecord) record = qp_test_open (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autoptr (QpDossier) dossier = ask_peer (notes, command, record, name);
  g_autoptr (QpReviewer) reviewer = qp_reviewer_new (record, NULL, &(QpReviewOptions){ 0 }, NULL);
  GArray *verdicts;

  if (dossier == NULL)
    return;

  g_assert_true (qp_reviewer_run (reviewer, NULL, NULL));
  verdicts = qp_reviewer_get_review (reviewer)->verdicts;
  for (guint i = 1; i < verdicts->len; i++)
    {
      double ours = g_array_index (verdicts, QpVerdict, i).loss;
      double first = g_array_index (verdicts, QpVerdict, i - 1).winrate;
      double hope = qp_record_get_step (record, i)->side == QP_SIDE_FIRST ? first : 1 - first;
      double theirs = qp_dossier_get_loss (dossier, i);
      gboolean faulted = qp_grade_from_loss (ours) >= QP_GRADE_MISTAKE;
      gboolean upheld = qp_grade_from_loss (theirs) >= QP_GRADE_INACCURACY;
      gboolean blunder = qp_grade_from_loss (theirs) == QP_GRADE_BLUNDER;

      tally->n_moves += ours >= 0;
      tally->n_faults += faulted;
      tally->n_upheld += faulted && upheld;
      tally->n_blunders += blunder;
      tally->n_found += blunder && faulted;
      tally->n_marked += blunder && qp_grade_from_loss (ours) >= QP_GRADE_INACCURACY;
      tally->n_lost += blunder && hope <= 0;
      if (faulted ? !upheld : blunder)
        g_print ("  %s, move %u: loses %.2f, and by the peer %.2f\n", name, i, ours, theirs);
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
      add_record (&tally, notes, argv[2], argv[i]);
      g_assert_true (g_key_file_save_to_file (notes, argv[1], NULL));
    }
  g_print ("%u moves: %u of %u faults upheld; of %u blunders, %u found, %u at least marked, "
           "and %u made when all was lost\n",
           tally.n_moves, tally.n_upheld, tally.n_faults, tally.n_blunders, tally.n_found,
           tally.n_marked, tally.n_lost);
  return 0;
}
