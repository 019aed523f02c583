/* Guess the Moves: one game, and a count of the hits. */
#include "qp-series.h"

#include <glib/gi18n.h>

static void
describe (QpSeries *self, const QpPuzzleState *state, const QpOptions *style, QpCaptions *captions)
{
  captions->place =
    g_strdup_printf (_ ("%d of %d at the first try"), state->n_unaided, state->n_found);
  captions->headline = g_strdup_printf (
    _ ("%s to move"), qp_game_get_side_name (qp_record_get_game (self->source), state->solver));
  captions->text = g_strdup (_ ("Guess the move that was played"));
}

QpSeries *
qp_guess_series_new (const QpRecord *record, guint index)
{
  static const QpSeriesSlots slots = { describe };
  QpSeries *self = qp_series_new (&slots, sizeof *self, NULL, NULL);

  self->title = g_strdup (_ ("Guess the Moves"));
  self->kind = QP_PUZZLE_GUESS;
  self->source = qp_record_copy_line (record, 0);
  qp_record_seek (self->source, index);
  return self;
}
