#include "qp-referee.h"

static int
get_lag (const QpRound *round, QpSide side)
{
  return side != round->host_side ? QP_MAX_LAG_MS : 0;
}

static void
let_offer_lapse (QpRound *round)
{
  if (qp_round_has_open_offer (round))
    round->offer.fate = QP_OFFER_LAPSED;
}

static void
revise (QpRound *round, QpPhase phase)
{
  round->revision++;
  round->phase = phase;
  round->agreed[0] = round->agreed[1] = FALSE;
  if (phase == QP_PHASE_PLAYING)
    g_clear_pointer (&round->count, qp_score_free);
  qp_stopwatch_set (&round->watch, 0, FALSE);
}

static void
end (QpRound *round, QpResult result)
{
  round->phase = QP_PHASE_OVER;
  round->result = result;
  if (result.ending != QP_ENDING_POINTS)
    g_clear_pointer (&round->count, qp_score_free);
  qp_stopwatch_stop (&round->watch, g_get_monotonic_time ());
  let_offer_lapse (round);
}

int
qp_referee_get_time_left (const QpRound *round)
{
  QpSide turn = qp_round_get_turn (round);

  return qp_clock_get_total (qp_round_get_clock (round, turn), &round->control)
         + get_lag (round, turn) - qp_stopwatch_read (&round->watch);
}

void
qp_referee_call_time (QpRound *round)
{
  end (round, (QpResult){ QP_ENDING_TIME, qp_side_other (qp_round_get_turn (round)) });
}

static gboolean
is_current (const QpRound *round, const QpMessage *request, QpPhase phase)
{
  return round->phase == phase && qp_message_get_number (request, "rev") == (int) round->revision;
}

static void
judge (QpRound *round)
{
  QpOutcome outcome = round->game->rules->get_outcome (round->position.position);
  gboolean counting = outcome.phase == QP_PHASE_COUNTING && round->game->scoring != NULL;

  revise (round, counting ? QP_PHASE_COUNTING : QP_PHASE_PLAYING);
  if (outcome.phase == QP_PHASE_OVER)
    end (round, qp_result_from_outcome (outcome));
  else if (round->plies->len == QP_MAX_PLIES)
    end (round, (QpResult){ QP_ENDING_PLAIN, QP_SIDE_NONE });
}

/* The mover's own timing is believed as far as lag could explain it. */
static int
get_charge (const QpRound *round, QpSide side, const QpMessage *request)
{
  int measured = qp_stopwatch_read (&round->watch);
  int claimed = qp_message_get_number (request, "spent");

  return claimed < 0 ? measured
                     : CLAMP (claimed, MAX (measured - get_lag (round, side), 0), measured);
}

static QpVerdict
hear_move (QpRound *round, QpSide side, const QpMessage *request)
{
  const char *text = qp_message_get (request, "move");
  QpClock clock = qp_round_get_clock (round, side);
  int spent = get_charge (round, side, request);
  g_auto (QpOwnedPosition) trial = { NULL };
  g_autofree char *hash = NULL;
  QpPly ply = { .stamp = round->revision + 1 };

  if (!is_current (round, request, QP_PHASE_PLAYING) || side != qp_round_get_turn (round)
      || text == NULL)
    return QP_VERDICT_IGNORED;

  trial = qp_owned_position_copy (round->game, round->position.position);
  ply.move = round->game->notation->parse_move (trial.position, text, NULL);
  if (ply.move == QP_MOVE_NONE || !qp_game_play (round->game, trial.position, ply.move, NULL))
    return QP_VERDICT_IGNORED;
  hash = qp_hash_position (&trial);
  if (!qp_message_has (request, "hash", hash))
    return QP_VERDICT_DISPUTED;

  if (qp_time_control_is_set (&round->control)
      && spent >= qp_clock_get_total (clock, &round->control))
    {
      qp_referee_call_time (round);
      return QP_VERDICT_PLAYED;
    }

  ply.clock = qp_clock_charge (clock, &round->control, spent);
  qp_round_play (round, ply, NULL);
  side = g_array_index (round->plies, QpPly, round->plies->len - 1).side;

  /* A draw may be offered with one's move. Any other move declines what was on offer. */
  if (round->offer.kind != QP_OFFER_DRAW || round->offer.side != side)
    let_offer_lapse (round);
  judge (round);
  return QP_VERDICT_PLAYED;
}

/* How many plies come before the last of @side, or -1 if it has none. */
static int
find_last_ply (const QpRound *round, QpSide side)
{
  int index = (int) round->plies->len - 1;

  while (index >= 0 && g_array_index (round->plies, QpPly, index).side != side)
    index--;
  return index;
}

/* A rematch is for the host to start. */
static void
accept_offer (QpRound *round)
{
  round->offer.fate = QP_OFFER_ACCEPTED;
  if (round->offer.kind == QP_OFFER_DRAW)
    end (round, (QpResult){ QP_ENDING_PLAIN, QP_SIDE_NONE });
  else if (round->offer.kind == QP_OFFER_UNDO)
    {
      qp_round_take_back (round, (guint) find_last_ply (round, round->offer.side));
      revise (round, QP_PHASE_PLAYING);
    }
}

static gboolean
hear_offer (QpRound *round, QpSide side, const QpMessage *request)
{
  QpOfferKind kind = QP_OFFER_REMATCH;

  while (kind > QP_OFFER_NONE && !qp_message_has (request, "kind", qp_offer_kinds[kind]))
    kind--;
  if (kind == QP_OFFER_NONE || (kind == QP_OFFER_REMATCH) != (round->phase == QP_PHASE_OVER)
      || (kind == QP_OFFER_UNDO && find_last_ply (round, side) < 0))
    return FALSE;

  if (!qp_round_has_open_offer (round))
    round->offer = (QpOffer){ round->offer.number + 1, kind, side, QP_OFFER_OPEN };
  else if (round->offer.side != side && round->offer.kind == kind && kind != QP_OFFER_UNDO)
    accept_offer (round);
  else
    return FALSE;
  return TRUE;
}

static gboolean
hear_answer (QpRound *round, QpSide side, const QpMessage *request)
{
  if (!qp_round_has_open_offer (round) || round->offer.side == side
      || qp_message_get_number (request, "offer") != round->offer.number)
    return FALSE;

  if (qp_message_get_flag (request, "yes"))
    accept_offer (round);
  else
    round->offer.fate = QP_OFFER_DECLINED;
  return TRUE;
}

static gboolean
hear_resignation (QpRound *round, QpSide side, const QpMessage *request)
{
  if (round->phase == QP_PHASE_OVER)
    return FALSE;

  end (round, (QpResult){ QP_ENDING_RESIGNATION, qp_side_other (side) });
  return TRUE;
}

/* It says what the point is to be, so two players who mark one group do not undo each other. */
static gboolean
hear_mark (QpRound *round, QpSide side, const QpMessage *request)
{
  int point = qp_message_get_number (request, "point");
  gboolean dead = qp_message_get_flag (request, "dead");

  if (round->phase != QP_PHASE_COUNTING || round->count == NULL || point < 0
      || point >= qp_grid_count (round->count->grid) || (round->count->dead[point] != 0) == dead)
    return FALSE;

  qp_score_toggle (round->count, point);
  if ((round->count->dead[point] != 0) != dead)
    return FALSE;
  revise (round, QP_PHASE_COUNTING);
  return TRUE;
}

static gboolean
hear_agreement (QpRound *round, QpSide side, const QpMessage *request)
{
  if (!is_current (round, request, QP_PHASE_COUNTING) || round->count == NULL
      || round->agreed[side])
    return FALSE;

  round->agreed[side] = TRUE;
  if (round->agreed[qp_side_other (side)])
    end (round, qp_score_get_result (round->count));
  return TRUE;
}

static gboolean
hear_resumption (QpRound *round, QpSide side, const QpMessage *request)
{
  if (round->phase != QP_PHASE_COUNTING)
    return FALSE;

  revise (round, QP_PHASE_PLAYING);
  return TRUE;
}

QpVerdict
qp_referee_hear (QpRound *round, QpSide side, const QpMessage *request)
{
  static const struct
  {
    const char *type;
    gboolean (*hear) (QpRound *round, QpSide side, const QpMessage *request);
  } kinds[] = {
    { "offer", hear_offer }, { "answer", hear_answer },   { "resign", hear_resignation },
    { "mark", hear_mark },   { "agree", hear_agreement }, { "resume", hear_resumption },
  };

  if (side == QP_SIDE_NONE || round->names[qp_side_other (side)] == NULL
      || round->left != QP_SIDE_NONE || qp_message_get_number (request, "round") != round->number)
    return QP_VERDICT_IGNORED;
  if (qp_message_is (request, "move"))
    return hear_move (round, side, request);

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (qp_message_is (request, kinds[i].type) && kinds[i].hear (round, side, request))
      return QP_VERDICT_NOTED;
  return QP_VERDICT_IGNORED;
}

void
qp_referee_propose (QpRound *round, QpScore *count)
{
  round->count = count;
  revise (round, QP_PHASE_COUNTING);
}

void
qp_referee_leave (QpRound *round, QpSide side)
{
  if (round->left != QP_SIDE_NONE)
    return;

  if (qp_round_is_live (round) && round->plies->len > 0
      && !(round->away && side == round->host_side))
    end (round, (QpResult){ QP_ENDING_FORFEIT, qp_side_other (side) });
  let_offer_lapse (round);
  round->left = side;
}
