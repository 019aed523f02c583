#include "chances.h"

#include "network.h"

const QpCurve xiangqi_curves[QP_N_CURVES] = {
  { 1000, 558, 184 },
  { 2500, 346, 162 },
  { 4500, 180, 206 },
  { 7000, 124, 196 },
};

int
measure_force (const Board *board)
{
  int force = 0;

  for (int piece = 0; piece < N_PIECES; piece++)
    if (type_of (piece) >= HORSE)
      force += count_pieces (board, piece) * piece_values[type_of (piece)];
  return force;
}

/* A side with no attackers cannot win. */
static double
get_win (const Board *board, QpSide side, int score)
{
  return has_attackers (board, side)
           ? qp_curves_get_win (xiangqi_curves, measure_force (board), score)
           : 0;
}

void
set_chances (QpCandidate *candidate, const Board *board, int score)
{
  qp_candidate_set_chances (candidate, score, get_win (board, board->turn, score),
                            get_win (board, qp_side_other (board->turn), -score));
}
