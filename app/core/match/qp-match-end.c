/* How a match ends: by the rules, by resignation, on time, or by an agreed count. */
#include "qp-match-private.h"

gboolean
qp_match_can_take_result (QpMatch *self)
{
  return qp_record_is_at_main_end (self->record)
         && qp_result_parse (self->game, qp_props_get (get_root (self), "RE")).ending
              == QP_ENDING_NONE;
}

static void
write_result (QpMatch *self, QpResult result)
{
  g_autofree char *text = qp_result_format (self->game, result, QP_RESULT_STYLE_SGF);

  if (qp_match_can_take_result (self))
    qp_props_set (get_root (self), "RE", text);
}

gboolean
qp_match_write_outcome (QpMatch *self)
{
  QpResult result =
    qp_result_from_outcome (self->game->rules->get_outcome (qp_record_get_position (self->record)));

  if (result.ending != QP_ENDING_NONE)
    write_result (self, result);
  return result.ending != QP_ENDING_NONE;
}

/* Writes a @result that the players gave, and the @count behind it if there is one. In a game
 * played here it is taken back like a move; in any other record it is an edit. */
static void
note_ending (QpMatch *self, QpResult result, const QpScore *count)
{
  static const char *const ids[] = { "TB", "TW" };
  g_autofree char *text = qp_result_format (self->game, result, QP_RESULT_STYLE_SGF);
  g_autoptr (QpNode) counted = qp_node_new (NULL);

  if (count != NULL)
    qp_score_write (count, qp_match_is_own_game (self) ? &get_node (self)->props : &counted->props);
  if (qp_match_is_own_game (self))
    {
      write_result (self, result);
      qp_edit_history_note_moves (self->history, count == NULL, TRUE);
      return;
    }

  qp_edit_history_begin (self->history, get_node (self), NULL);
  for (guint i = 0; count != NULL && i < G_N_ELEMENTS (ids); i++)
    {
      QpProps values = { 0 };

      qp_props_trade (&counted->props, ids[i], &values, &(guint){ 0 });
      qp_edit_history_trade (self->history, get_node (self), ids[i], &values);
    }
  if (qp_match_can_take_result (self))
    qp_edit_history_set (self->history, qp_record_get_step (self->record, 0)->node, "RE", text);
  qp_edit_history_end (self->history, get_node (self));
}

void
qp_match_lose (QpMatch *self, QpSide loser, QpEnding ending)
{
  /* After an undo, the moves taken back become a variation, and the main line ends here. */
  if (!qp_record_is_at_main_end (self->record))
    qp_record_end_here (self->record);

  note_ending (self, (QpResult){ ending, qp_side_other (loser) }, NULL);
  qp_match_settle (self, QP_CHANGE_RECORD | QP_CHANGE_ENDED);
}

gboolean
qp_match_can_resign (QpMatch *self)
{
  if (self->remote.on)
    return self->remote.side != QP_SIDE_NONE
           && qp_record_get_player (self->record, qp_side_other (self->remote.side)) != NULL;
  return self->status.phase == QP_PHASE_PLAYING && has_people (self) && !self->editing
         && (qp_record_is_at_main_end (self->record) || is_in_progress (self));
}

void
qp_match_resign (QpMatch *self)
{
  QpSide turn = self->status.turn;

  if (qp_match_can_resign (self) && !qp_match_wish (self, QP_WISH_RESIGN, 0))
    qp_match_lose (self, self->players[turn] == NULL ? turn : qp_side_other (turn),
                   QP_ENDING_RESIGNATION);
}

static gboolean
has_open_count (QpMatch *self)
{
  return self->status.phase == QP_PHASE_COUNTING && self->count != NULL;
}

void
qp_match_toggle_dead (QpMatch *self, QpPoint point)
{
  if (!has_open_count (self) || point < 0 || point >= qp_grid_count (self->count->grid)
      || qp_match_wish (self, QP_WISH_TOGGLE_DEAD, (guint) point))
    return;

  qp_score_toggle (self->count, point);
  qp_match_notify (self, QP_CHANGE_STATE);
}

void
qp_match_accept_count (QpMatch *self)
{
  if (!has_open_count (self) || qp_match_wish (self, QP_WISH_ACCEPT_COUNT, 0))
    return;

  note_ending (self, qp_score_get_result (self->count), self->count);
  qp_match_settle (self, QP_CHANGE_RECORD | QP_CHANGE_ENDED);
}

void
qp_match_resume_play (QpMatch *self)
{
  if (self->status.phase != QP_PHASE_COUNTING || qp_match_wish (self, QP_WISH_RESUME_PLAY, 0))
    return;

  self->resumed = get_node (self);
  qp_match_settle (self, 0);
}
