/* Holds reviews of real games against a peer's opinion of every position. A mistake or a blunder is
 * upheld if the peer calls it an inaccuracy or worse. The peer's blunder is found if the review
 * calls it a mistake or worse. Engines' scores come in different units, so it is all counted again
 * with the peer's put on our scale. The peer is slow, so its opinions are kept in the file NOTES.
 * Usage: bench-verdicts NOTES PEER RECORD… */
#include "qp-external-engine.h"
#include "qp-inquiry.h"
#include "qp-reviewer.h"
#include "qp-test.h"

#include <math.h>

#define PEER_MS 2000

/* All chances are the mover's. */
typedef struct
{
  const char *name; /* of the record */
  guint index;
  double our_before, our_loss;
  double peer_before, peer_after;
} Move;

static void
consult (GKeyFile *notes, QpPlayer *peer, const char *name, guint index, QpLookout *lookout)
{
  QpOwnedPosition end = lookout->history->end;
  g_autofree char *key = g_strdup_printf ("%u", index);
  g_autofree double *kept = g_key_file_get_double_list (notes, name, key, NULL, NULL);
  g_autoptr (GError) error = NULL;
  QpOpinion *opinion = &lookout->opinion;

  lookout->due = FALSE;
  if (kept != NULL)
    {
      *opinion = (QpOpinion){ end.game->rules->get_turn (end.position),
                              { { (QpMove) kept[0] }, kept[0] != 0, .winrate = kept[1] } };
      return;
    }

  qp_opinion_form (opinion, peer, lookout->history, (QpLimits){ .time_ms = PEER_MS }, NULL, &error);
  g_assert_no_error (error);
  g_key_file_set_double_list (notes, name, key,
                              (double[]){ opinion->best.line[0], opinion->best.winrate }, 2);
}

/* The peer has one look at each position, and hindsight: it may make a forced move without a
 * search.
 */
static QpInquiry *
ask_peer (GKeyFile *notes, const char *command, const QpRecord *record, const char *name)
{
  g_autoptr (QpPlayer) peer =
    qp_external_engine_new (qp_record_get_game (record), command, "", 1, NULL);
  QpInquiry *inquiry = qp_inquiry_new (record, qp_record_get_length (record), TRUE, NULL, NULL);

  for (guint i = 0; i < qp_record_get_length (record); i++)
    for (int k = 0; k < QP_LOOKOUTS_PER_STEP; k++)
      if (qp_inquiry_get_lookouts (inquiry, i)[k].due)
        consult (notes, peer, name, i, &qp_inquiry_get_lookouts (inquiry, i)[k]);
  qp_inquiry_go_on (inquiry);
  return inquiry;
}

static void
add_record (GArray *moves, GKeyFile *notes, const char *command, const char *path)
{
  g_autoptr (QpRecord) record = qp_test_open (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autoptr (QpInquiry) theirs = ask_peer (notes, command, record, name);
  g_autoptr (QpReviewer) reviewer = qp_reviewer_new (record, NULL, &(QpReviewOptions){ 0 }, NULL);
  GArray *verdicts;

  g_assert_true (qp_reviewer_run (reviewer, NULL, NULL));
  verdicts = qp_reviewer_get_review (reviewer)->verdicts;
  for (guint i = 1; i < verdicts->len; i++)
    {
      const QpVerdict *ours = &g_array_index (verdicts, QpVerdict, i);
      const QpOpinion *before = qp_inquiry_get_outlook (theirs, i - 1);
      Move move = { g_intern_string (name), i,
                    before->turn == QP_SIDE_FIRST ? ours[-1].winrate : 1 - ours[-1].winrate,
                    ours->loss, before->best.winrate };

      move.peer_after = move.peer_before - qp_inquiry_get_loss (theirs, i);
      if (ours->loss >= 0)
        g_array_append_val (moves, move);
    }
}

/* As if the score behind @chance were @factor times as large. */
static double
stretch (double chance, double factor)
{
  return 1 / (1 + pow (1 / CLAMP (chance, 1e-9, 1) - 1, factor));
}

/* The one at which the peer's chances are nearest to ours. It takes no account of the verdicts. */
static double
fit_factor (const GArray *moves)
{
  double best = 1, least = G_MAXDOUBLE;

  for (int tenths = 2; tenths <= 50; tenths++)
    {
      double error = 0;

      for (const Move *move = (Move *) moves->data; move < (Move *) moves->data + moves->len;
           move++)
        error += pow (stretch (move->peer_before, tenths / 10.0) - move->our_before, 2);
      if (error < least)
        least = error, best = tenths / 10.0;
    }
  return best;
}

static void
print_tally (const GArray *moves, double factor)
{
  guint n_faults = 0, n_upheld = 0, n_blunders = 0, n_found = 0;

  for (const Move *move = (Move *) moves->data; move < (Move *) moves->data + moves->len; move++)
    {
      double theirs = stretch (move->peer_before, factor) - stretch (move->peer_after, factor);
      gboolean faulted = qp_grade_from_loss (move->our_loss) >= QP_GRADE_MISTAKE;
      gboolean upheld = qp_grade_from_loss (theirs) >= QP_GRADE_INACCURACY;
      gboolean blunder = qp_grade_from_loss (theirs) == QP_GRADE_BLUNDER;

      n_faults += faulted;
      n_upheld += faulted && upheld;
      n_blunders += blunder;
      n_found += faulted && blunder;
      if (faulted ? !upheld : blunder)
        g_print ("  %s, move %u: loses %.2f, and by the peer %.2f\n", move->name, move->index,
                 move->our_loss, theirs);
    }
  g_print ("%u moves, the peer's scores times %.1f: %u of %u faults upheld, and %u of %u blunders "
           "found\n",
           moves->len, factor, n_upheld, n_faults, n_found, n_blunders);
}

int
main (int argc, char **argv)
{
  g_autoptr (GKeyFile) notes = g_key_file_new ();
  g_autoptr (GArray) moves = g_array_new (FALSE, FALSE, sizeof (Move));

  g_assert_cmpint (argc, >, 3);
  if (g_file_test (argv[1], G_FILE_TEST_EXISTS))
    g_assert_true (g_key_file_load_from_file (notes, argv[1], G_KEY_FILE_NONE, NULL));
  for (int i = 3; i < argc; i++)
    {
      add_record (moves, notes, argv[2], argv[i]);
      g_assert_true (g_key_file_save_to_file (notes, argv[1], NULL));
    }
  print_tally (moves, 1);
  print_tally (moves, fit_factor (moves));
  return 0;
}
