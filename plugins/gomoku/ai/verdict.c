#include "verdict.h"

enum
{
  MAX_EXACT = 5, /* moves, beyond which it is not worth trying all that are shorter */
  MAX_TRIES = 60000,
};

const QpCurve gomoku_curves[QP_N_CURVES] = {
  { 60, 730, 60 },
  { 130, 438, 120 },
  { 180, 224, 234 },
  { 220, 84, 254 },
};

/* The search passes over unlikely moves, so it cannot say that a win is the shortest. This tries
 * them all, as far as it can in some milliseconds. */
typedef struct
{
  Threats *threats;
  int tries_left;
} Trial;

static gboolean
has_five (const Threats *threats, int color)
{
  return threats_get (threats, color, THREAT_FIVE)->used != 0;
}

/* Whether the other side fails @test after some move: the block of a four, or else one of @cells.
 */
static gboolean
find_move (Trial *self, const Cells *cells, gboolean (*test) (Trial *, int), int n_moves)
{
  Threats *threats = self->threats;
  const Cells *dangers = threats_get (threats, other_color (threats->color), THREAT_FIVE);
  guint16 list[MAX_POINTS];
  gboolean found = FALSE;

  for (int i = cells_list (dangers->used != 0 ? dangers : cells, list); i-- > 0 && !found;)
    if (threats_allow (threats, list[i], threats->color))
      {
        self->tries_left--;
        threats_play (threats, list[i]);
        found = !test (self, n_moves);
        threats_take_back (threats);
      }
  return found;
}

static gboolean may_win (Trial *self, int n_moves);

/* Whether the side to move can keep from losing in @n_moves more. A stone is no worse than a pass,
 * except in renju, which allows one. */
static gboolean
can_hold (Trial *self, int n_moves)
{
  Threats *threats = self->threats;
  gboolean holds = has_five (threats, threats->color) || threats->field.n_empty == 0;
  Cells empty;

  threats_pass (threats);
  holds = holds || !may_win (self, n_moves);
  threats_pass (threats);
  if (holds || self->tries_left < 0)
    return holds;

  threats_find_empty (threats, &empty);
  return find_move (self, &empty, may_win, n_moves);
}

/* With no tries left, anything may. */
static gboolean
may_win (Trial *self, int n_moves)
{
  Threats *threats = self->threats;
  Cells cells = *threats_get (threats, threats->color, THREAT_FOUR);

  if (n_moves <= 1 || has_five (threats, threats->color) || self->tries_left < 0)
    return n_moves > 0 && (has_five (threats, threats->color) || self->tries_left < 0);

  cells_join (&cells, threats_get (threats, threats->color, THREAT_DOUBLE_FOUR));
  if (n_moves > 2)
    threats_find_empty (threats, &cells);
  return find_move (self, &cells, can_hold, n_moves - 1);
}

/* A search asks the same at every depth. */
static gboolean
has_no_shorter_win (Threats *threats, int n_moves, Shortest *known)
{
  if (known->key != threats->key || known->n_moves != n_moves)
    *known =
      (Shortest){ threats->key, n_moves,
                  n_moves <= MAX_EXACT && !may_win (&(Trial){ threats, MAX_TRIES }, n_moves - 1) };
  return known->answer;
}

void
describe_candidate (const QpRoot *root, int score, QpCandidate *candidate)
{
  Searcher *searcher = root->searcher;
  Threats *threats = &searcher->threats;
  int n_empty = threats->field.n_empty, place = 0;

  qp_candidate_set_chances (candidate, score, qp_curves_get_win (gomoku_curves, n_empty, score),
                            qp_curves_get_win (gomoku_curves, n_empty, -score));
  if (candidate->mate == 0)
    return;

  while (root->moves[place].line.moves[0] != candidate->line[0])
    place++;
  if (candidate->mate < 0)
    threats_play (threats, field_cell (&threats->field, qp_move_to (candidate->line[0])));
  candidate->exact =
    (guint8) has_no_shorter_win (threats, ABS (candidate->mate), &searcher->shortest[place]);
  if (candidate->mate < 0)
    threats_take_back (threats);
}
