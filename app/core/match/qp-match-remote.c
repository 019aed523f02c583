#include "qp-match-private.h"

#include <glib/gi18n.h>

gboolean
qp_match_is_remote (QpMatch *self)
{
  return self->remote.on;
}

QpSide
qp_match_get_own_side (QpMatch *self)
{
  return self->remote.side;
}

gboolean
qp_match_has_agreed (QpMatch *self)
{
  return self->remote.on && self->remote.agreed;
}

gboolean
qp_match_wish (QpMatch *self, QpWish wish, guint number)
{
  gboolean remote = self->remote.on;

  if (remote && self->remote.side != QP_SIDE_NONE)
    g_signal_emit_by_name (self, "wished", wish, number);
  return remote;
}

gboolean
qp_match_check_remote_turn (QpMatch *self, GError **error)
{
  const char *reason = NULL;

  if (self->remote.side == QP_SIDE_NONE)
    reason = _ ("You are watching this game");
  else if (!qp_record_is_at_end (self->record))
    reason = _ ("Go to the last move to play on");
  else if (self->remote.turn != self->remote.side)
    reason = _ ("It is your opponent’s turn");
  else if (!self->remote.open)
    reason = _ ("Wait for your opponent");
  return reason == NULL || qp_fail (error, QP_ERROR_ILLEGAL, "%s", reason);
}

/* The comments of moves that are taken back stay, on the last move that does. */
static void
cut_line (QpMatch *self, guint index)
{
  QpNode *end = qp_record_get_step (self->record, index)->node;
  g_autoptr (QpNode) rest = end->child;

  for (const QpNode *node = rest; node != NULL; node = node->child)
    if (qp_props_get (&node->props, "C") != NULL)
      qp_props_add_comment (&end->props, qp_props_get (&node->props, "C"));
  qp_props_join_repeats (&end->props);
  qp_node_move (rest, NULL, 0);
  qp_record_reload (self->record, end);
}

static gboolean
is_made_by (const QpStep *step, QpMove move)
{
  return move == (step->move != QP_MOVE_NONE ? step->move : step->declaration);
}

static QpChange
follow_line (QpMatch *self, const QpRuling *ruling)
{
  guint length = qp_record_get_length (self->record) - 1, kept = 0;
  QpChange change = 0;

  while (kept < MIN (length, ruling->n_plies)
         && is_made_by (qp_record_get_step (self->record, kept + 1), ruling->plies[kept].move))
    kept++;

  if (kept < length)
    {
      cut_line (self, kept);
      change = QP_CHANGE_RETRACED | QP_CHANGE_RECORD;
    }
  if (kept < ruling->n_plies)
    {
      qp_record_seek (self->record, kept);
      while (kept < ruling->n_plies
             && qp_record_play (self->record, ruling->plies[kept].move, NULL))
        kept++;
      change = QP_CHANGE_MOVED | QP_CHANGE_RECORD;
    }
  return change;
}

/* A move that was shown ahead of the ruling may be given another time by it. */
static QpChange
follow_clocks (QpMatch *self, const QpRuling *ruling)
{
  guint length = MIN (qp_record_get_length (self->record) - 1, ruling->n_plies);
  QpChange change = 0;

  gboolean swapped = FALSE; /* from a ply on */

  for (guint i = 0; i < ruling->n_plies; i++)
    swapped ^= ruling->plies[i].swaps;
  for (guint i = 0; i < length && qp_time_control_is_set (&self->control); i++)
    {
      const QpPly *ply = &ruling->plies[i];
      if (qp_match_write_clock (self, i + 1, swapped ? qp_side_other (ply->side) : ply->side,
                                ply->clock, ply->swaps))
        change = QP_CHANGE_RECORD;
      swapped ^= ply->swaps;
    }
  return change;
}

/* Both are written anew, so that their order is the same in every copy of the record. */
static QpChange
follow_names (QpMatch *self, const QpRuling *ruling)
{
  if (g_strcmp0 (qp_record_get_player (self->record, QP_SIDE_FIRST), ruling->names[0]) == 0
      && g_strcmp0 (qp_record_get_player (self->record, QP_SIDE_SECOND), ruling->names[1]) == 0)
    return 0;

  qp_props_set (get_root (self), "PB", NULL);
  qp_props_set (get_root (self), "PW", NULL);
  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    qp_props_set (get_root (self), self->game->identity->sides[side].sgf[0] == 'B' ? "PB" : "PW",
                  ruling->names[side]);
  return QP_CHANGE_RECORD;
}

static QpChange
follow_count (QpMatch *self, const QpScore *count)
{
  QpScore *old = self->remote.count;

  if (old == NULL || count == NULL ? old == count
                                   : memcmp (old->dead, count->dead, sizeof old->dead) == 0)
    return 0;

  g_clear_pointer (&self->remote.count, qp_score_free);
  self->remote.count = count != NULL ? qp_score_copy (count) : NULL;
  return QP_CHANGE_STATE;
}

static QpChange
finish (QpMatch *self, const QpRuling *ruling)
{
  g_autofree char *text = qp_result_format (self->game, ruling->result, QP_RESULT_STYLE_SGF);

  qp_record_seek (self->record, G_MAXUINT);
  qp_props_set (get_root (self), "RE", text);
  if (ruling->count != NULL)
    qp_score_write (ruling->count, &get_node (self)->props);
  self->timed_node = get_node (self);
  self->remote.on = FALSE;
  self->paused = TRUE;
  return QP_CHANGE_RECORD | QP_CHANGE_ENDED;
}

/* A ruling that changes nothing on the board must not disturb a search, or a piece in the hand. */
void
qp_match_follow (QpMatch *self, const QpRuling *ruling)
{
  QpRemote *remote = &self->remote;
  QpChange change = follow_line (self, ruling);

  change |= follow_clocks (self, ruling);
  change |= follow_names (self, ruling) | follow_count (self, ruling->count);
  if (remote->on && remote->side != ruling->side)
    qp_match_swap_players (self);
  if (remote->phase != ruling->phase)
    qp_record_seek (self->record, G_MAXUINT);
  if (!remote->on || remote->open != ruling->open || remote->phase != ruling->phase
      || remote->agreed != ruling->agreed)
    change |= QP_CHANGE_STATE;

  *remote = (QpRemote){ TRUE,          ruling->side,   ruling->turn, ruling->open,
                        ruling->phase, ruling->agreed, remote->count };
  self->watch = ruling->watch;
  self->paused = FALSE;
  if (ruling->phase == QP_PHASE_OVER)
    change |= finish (self, ruling);

  if (change != 0)
    qp_match_settle (self, change);
  else
    qp_match_notify (self, QP_CHANGE_PROGRESS);
}

void
qp_match_note_comments (QpMatch *self)
{
  qp_match_notify (self, QP_CHANGE_STATE | QP_CHANGE_RECORD | QP_CHANGE_ANNOTATED);
}

void
qp_match_let_go (QpMatch *self)
{
  if (!self->remote.on)
    return;

  self->remote.on = FALSE;
  self->timed_node =
    qp_record_get_step (self->record, qp_record_get_length (self->record) - 1)->node;
  self->paused = TRUE;
  qp_match_settle (self, 0);
}
