#include "transcript.h"

#include "output.h"
#include "qp-lan-text.h"

#include <stdio.h>

static const char *
get_side_id (const QpRound *round, QpSide side)
{
  return side != QP_SIDE_NONE ? round->game->identity->sides[side].id : "watching";
}

static void
print_moves (const QpRound *old, const QpRound *round)
{
  guint n_old = old != NULL ? old->plies->len : 0, kept = 0;
  g_autoptr (QpRound) replay = NULL;

  while (kept < MIN (n_old, round->plies->len)
         && g_array_index (old->plies, QpPly, kept).move
              == g_array_index (round->plies, QpPly, kept).move)
    kept++;
  if (kept < n_old)
    print_line ("undo %u", n_old - kept);
  if (kept == round->plies->len)
    return;

  replay = qp_round_copy (old != NULL ? old : round);
  qp_round_take_back (replay, kept);
  for (guint i = kept; i < round->plies->len; i++)
    {
      QpPly ply = g_array_index (round->plies, QpPly, i);
      g_autofree char *move =
        round->game->notation->format_move (replay->position.position, ply.move);

      print_line ("move %s %s", get_side_id (round, qp_round_get_turn (replay)), move);
      qp_round_play (replay, ply, NULL);
    }
}

static void
print_count (const QpRound *round)
{
  g_autofree char *lead =
    qp_result_format (round->game, qp_score_get_result (round->count), QP_RESULT_STYLE_SGF);
  g_autoptr (GString) dead = g_string_new (NULL);

  for (QpPoint point = 0; point < qp_grid_count (round->count->grid); point++)
    if (round->count->dead[point])
      {
        g_autofree char *name =
          round->game->notation->format_move (round->position.position, qp_move_place (point));

        g_string_append_printf (dead, " %s", name);
      }
  print_line ("count %s%s", lead, dead->str);
}

static void
print_offer (const QpRound *round)
{
  print_line ("offer %s %s %s", get_side_id (round, round->offer.side),
              qp_offer_kinds[round->offer.kind], qp_offer_fates[round->offer.fate]);
}

static void
print_round (const QpRound *old, const QpRound *round, QpSide side)
{
  const QpOffer *offer = &round->offer;
  gboolean offered =
    offer->kind != QP_OFFER_NONE
    && (old == NULL || old->offer.number != offer->number || old->offer.fate != offer->fate);
  g_autofree char *result =
    qp_result_format (round->game, round->result, round->game->identity->result_style);

  if (old == NULL)
    print_line ("game %s %s", round->game->identity->id, get_side_id (round, side));
  if (offered && offer->fate != QP_OFFER_OPEN && old != NULL)
    print_offer (round);
  print_moves (old, round);
  if (old != NULL && old->host_side != round->host_side && side != QP_SIDE_NONE)
    print_line ("side %s", get_side_id (round, side));
  if (round->count != NULL && (old == NULL || old->revision != round->revision))
    print_count (round);
  if (result != NULL && (old == NULL || old->phase != QP_PHASE_OVER))
    print_line ("result %s", result);
  if (offered && offer->fate == QP_OFFER_OPEN)
    print_offer (round);
}

void
transcript_update (Transcript *self, QpLan *lan)
{
  const QpRound *round = qp_lan_get_round (lan);
  g_autofree char *status = qp_lan_describe (lan);

  if (round != NULL && round->names[0] != NULL && round->names[1] != NULL)
    {
      print_round (self->shown != NULL && self->shown->number == round->number ? self->shown : NULL,
                   round, qp_lan_get_side (lan));
      g_clear_pointer (&self->shown, qp_round_free);
      self->shown = qp_round_copy (round);
      fflush (stdout);
    }

  /* An error is the command's own, and is printed as it ends. */
  if (g_strcmp0 (status, self->status) != 0 && qp_lan_get_error (lan) == NULL)
    print_problem ("%s", status);
  g_free (self->status);
  self->status = g_steal_pointer (&status);
}

void
transcript_clear (Transcript *self)
{
  g_clear_pointer (&self->shown, qp_round_free);
  g_clear_pointer (&self->status, g_free);
}

void
print_chat (QpLan *lan, const QpChatLine *line)
{
  print_line ("chat %s: %s", line->name, line->text);
  fflush (stdout);
}
