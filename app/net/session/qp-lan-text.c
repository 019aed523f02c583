#include "qp-lan-text.h"

#include <glib/gi18n.h>

static const char *
get_name (const QpLanGame *game, QpSide side)
{
  return game->names[side] != NULL ? game->names[side] : qp_game_get_side_name (game->plugin, side);
}

char *
qp_describe_answer (const QpLanGame *game, QpSide own_side)
{
  const QpOffer *offer = &game->offer;
  const char *name = get_name (game, qp_side_other (offer->side));

  if (offer->kind == QP_OFFER_NONE || offer->side != own_side)
    return NULL;
  if (offer->fate == QP_OFFER_DECLINED)
    return g_strdup_printf (_ ("%s declined"), name);
  if (offer->fate == QP_OFFER_ACCEPTED)
    return g_strdup_printf (_ ("%s accepted"), name);
  if (offer->fate == QP_OFFER_LAPSED && qp_lan_game_is_live (game))
    return g_strdup (_ ("Your offer lapsed with that move"));
  return NULL;
}

static char *
describe_offer (const QpLanGame *game, QpSide own_side)
{
  const char *name = get_name (game, game->offer.side);
  gboolean own = game->offer.side == own_side;

  if (game->offer.kind == QP_OFFER_UNDO)
    return own ? g_strdup (_ ("You have asked to take your move back"))
               : g_strdup_printf (_ ("%s asks to take a move back"), name);
  if (game->offer.kind == QP_OFFER_DRAW)
    return own ? g_strdup (_ ("You have offered a draw"))
               : g_strdup_printf (_ ("%s offers a draw"), name);
  return own ? g_strdup (_ ("You have offered a rematch"))
             : g_strdup_printf (_ ("%s offers a rematch"), name);
}

static char *
describe_game (const QpLanGame *game, QpSide own_side)
{
  QpSide other = qp_side_other (own_side != QP_SIDE_NONE ? own_side : game->host_side);
  g_autofree char *who = NULL;

  if (game->away)
    return g_strdup_printf (_ ("No answer from %s. The game waits"), get_name (game, other));
  if (qp_lan_game_has_open_offer (game))
    return describe_offer (game, own_side);
  if (game->phase == QP_PHASE_COUNTING && game->agreed[other])
    return g_strdup_printf (_ ("%s has accepted the count"), get_name (game, other));

  who = own_side != QP_SIDE_NONE ? g_strdup_printf (_ ("Connected to %s"), get_name (game, other))
                                 : g_strdup (_ ("You are watching"));
  if (game->n_watchers == 0 || own_side == QP_SIDE_NONE)
    return g_steal_pointer (&who);
  return g_strdup_printf (_ ("%s · %d watching"), who, game->n_watchers);
}

char *
qp_lan_describe (QpLan *lan)
{
  const QpLanGame *game = qp_lan_get_game (lan);
  QpLanPhase phase = qp_lan_get_phase (lan);
  QpSide own_side = qp_lan_get_side (lan);
  const char *place = qp_lan_get_place (lan);
  const QpJoinRequest *join_request = qp_lan_get_join_request (lan);

  if (qp_lan_get_error (lan) != NULL)
    return g_strdup (qp_lan_get_error (lan)->message);
  if (game != NULL && game->left != QP_SIDE_NONE && game->left != own_side)
    return g_strdup_printf (_ ("%s has left"), get_name (game, game->left));
  if (phase >= QP_LAN_LEAVING)
    return g_strdup (_ ("You have left"));
  if (join_request != NULL)
    return g_strdup_printf (join_request->plays ? _ ("%s (%s) asks to play")
                                                : _ ("%s (%s) asks to watch"),
                            join_request->name, join_request->address);
  if (phase == QP_LAN_WAITING)
    return g_strdup (_ ("Waiting for the host to let you in…"));
  if (game == NULL)
    return g_strdup_printf (_ ("Calling %s…"), place);
  if (phase == QP_LAN_CALLING)
    return g_strdup_printf (_ ("No answer from %s. The game waits"),
                            get_name (game, game->host_side));
  if (game->names[qp_side_other (game->host_side)] == NULL)
    return qp_lan_get_code (lan) != NULL ? g_strdup_printf (
             _ ("Waiting for a guest at %s, with the code %s"), place, qp_lan_get_code (lan))
                                         : g_strdup_printf (_ ("Waiting for a guest at %s"), place);
  return describe_game (game, own_side);
}
