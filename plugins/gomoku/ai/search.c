#include "search.h"

#include "vcf.h"

enum
{
  CELL_BITS = 11,
  FIRST_PROMISE = 1 << 16,
  MAX_PLY = 80,
  UNREDUCED_MOVES = 3,
  FUTILITY_MARGIN = 170, /* for each ply of depth */
};

G_STATIC_ASSERT (N_CELLS <= 1 << CELL_BITS);

static int search (Searcher *self, int depth, int ply, int alpha, int beta, QpLine *line);

/* A five must be blocked. A coming open four can be met only by a four of one's own, or on a point
 * where the attacker would make a four. */
static gboolean
is_defence (Prospect own, Prospect other, Threat facing)
{
  if (facing == THREAT_FIVE)
    return other.threat == THREAT_FIVE;
  return facing == THREAT_NONE || own.threat >= THREAT_FOUR || other.threat >= THREAT_FOUR;
}

static Threat
get_facing_threat (Threats *threats)
{
  int enemy = other_color (threats->color);

  if (threats_count (threats, enemy, THREAT_FIVE) > 0)
    return THREAT_FIVE;
  return threats_find (threats, enemy, THREAT_DOUBLE_FOUR) != 0 ? THREAT_DOUBLE_FOUR : THREAT_NONE;
}

void
choices_init (Choices *self, Threats *threats, int first)
{
  Threat facing = get_facing_threat (threats);

  self->count = self->next = 0;
  self->forced = facing != THREAT_NONE;

  for (int i = 0; i < threats->n_cells; i++)
    {
      int cell = threats->cells[i];
      Prospect own = threats_at (threats, cell, threats->color);
      Prospect other = threats_at (threats, cell, other_color (threats->color));

      if (threats->field.colors[cell] == EMPTY && is_defence (own, other, facing))
        {
          int promise = cell == first ? FIRST_PROMISE : own.worth * 3 + other.worth * 2;

          self->entries[self->count++] = (guint32) (promise << CELL_BITS | cell);
        }
    }
}

int
choices_next (Choices *self, Threats *threats)
{
  while (self->next < self->count)
    {
      int best = self->next;
      int cell;

      for (int i = best + 1; i < self->count; i++)
        if (self->entries[i] > self->entries[best])
          best = i;

      cell = (int) (self->entries[best] & ((1 << CELL_BITS) - 1));
      self->entries[best] = self->entries[self->next++];
      if (threats_allow (threats, cell, threats->color))
        return cell;
    }
  return 0;
}

static int
search_move (Searcher *self, int cell, int depth, int n_tried, int ply, int alpha, int beta,
             QpLine *reply)
{
  Threats *threats = &self->threats;
  gboolean quiet = threats_at (threats, cell, threats->color).threat == THREAT_NONE;
  int reduction = n_tried < UNREDUCED_MOVES ? 0 : quiet + (n_tried >= 3 * UNREDUCED_MOVES);
  int score = beta;

  threats_play (threats, cell);
  if (n_tried > 0)
    score = -search (self, depth - reduction, ply + 1, -alpha - 1, -alpha, reply);
  if (score > alpha && (n_tried == 0 || reduction > 0 || score < beta))
    score = -search (self, depth, ply + 1, -beta, -alpha, reply);
  threats_take_back (threats, cell);
  return score;
}

static int
search_moves (Searcher *self, int depth, int ply, int alpha, int beta, int first, QpLine *line)
{
  Threats *threats = &self->threats;
  int breadth = MIN (self->breadth, 4 + 3 * depth);
  int best = -QP_SCORE_INFINITE;
  int best_cell = 0;
  Choices choices;

  choices_init (&choices, threats, first);
  for (int n_tried = 0, cell; best < beta && (cell = choices_next (&choices, threats)) != 0;
       n_tried++)
    {
      int floor = MAX (alpha, best);
      QpLine reply;
      int score;

      /* Cutting the list short only once a move holds is what makes a loss a proof. */
      if (n_tried >= breadth && best > -QP_SCORE_PROVEN)
        break;

      score = search_move (self, cell, choices.forced && choices.count == 1 ? depth : depth - 1,
                           n_tried, ply, floor, beta, &reply);
      if (self->meter.stopped)
        return 0;

      best = MAX (best, score);
      if (score > floor)
        {
          best_cell = cell;
          qp_line_join (line, qp_move_place (field_point (&threats->field, cell)), &reply);
        }
    }

  /* Renju can forbid Black every defence. */
  if (best == -QP_SCORE_INFINITE && choices.forced)
    best = ply + (get_facing_threat (threats) == THREAT_FIVE ? 2 : 4) - QP_SCORE_WIN;
  else if (best == -QP_SCORE_INFINITE)
    best = 0;

  qp_table_store (self->table, threats->key, depth, ply, alpha, beta, best, best_cell);
  return best;
}

static int
search (Searcher *self, int depth, int ply, int alpha, int beta, QpLine *line)
{
  Threats *threats = &self->threats;
  int enemy_fives = threats_count (threats, other_color (threats->color), THREAT_FIVE);
  gboolean principal = beta - alpha > 1;
  QpProbe probe;
  int plies;

  line->length = 0;
  if (qp_meter_tick (&self->meter) || threats->field.n_empty == 0)
    return 0;
  if (threats_count (threats, threats->color, THREAT_FIVE) > 0)
    return QP_SCORE_WIN - ply - 1;
  if (enemy_fives > 1)
    return ply + 2 - QP_SCORE_WIN;
  if (alpha >= QP_SCORE_WIN - ply - 3)
    return alpha;
  if (ply >= MAX_PLY)
    return threats_evaluate (threats);

  probe = qp_table_probe (self->table, threats->key, depth, ply, alpha, beta);
  if (probe.cuts && !principal)
    return probe.score;
  if (enemy_fives > 0)
    return search_moves (self, depth, ply, alpha, beta, 0, line);

  plies =
    find_vcf (threats, &self->meter, depth <= 0 ? self->max_fours : MIN (self->max_fours, 1), line);
  if (plies > 0)
    return QP_SCORE_WIN - ply - plies;

  /* An open three at a leaf is answered before the position is judged. */
  if (depth >= 0 && get_facing_threat (threats) != THREAT_NONE)
    return search_moves (self, depth, ply, alpha, beta, probe.move, line);
  if (depth <= 0)
    return threats_evaluate (threats);
  if (!principal && ABS (beta) < QP_SCORE_PROVEN
      && threats_evaluate (threats) - depth * FUTILITY_MARGIN >= beta)
    return beta;

  return search_moves (self, depth, ply, alpha, beta, probe.move, line);
}

int
searcher_score_move (gpointer searcher, QpMove move, int depth, int alpha, int beta, QpLine *reply)
{
  Searcher *self = searcher;
  int cell = field_cell (&self->threats.field, qp_move_to (move));

  if (threats_at (&self->threats, cell, self->threats.color).threat == THREAT_FIVE)
    return QP_SCORE_WIN - 1;
  return search_move (self, cell, depth - 1, 0, 0, alpha, beta, reply);
}
