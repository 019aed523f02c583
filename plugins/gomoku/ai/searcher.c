#include "searcher.h"

#include "kernels.h"

#define KILLER_BONUS (VALUE_ONE * 3 / 2)

Searcher *
searcher_new (QpTable *table, const Weights *weights)
{
  Searcher *self = g_aligned_alloc0 (1, sizeof (Searcher), QP_ALIGNMENT);

  self->table = table;
  self->max_fours = MAX_FOURS;
  self->network.weights = weights;
  self->network.kernels = kernels_get (qp_cpu_get_level ());
  return self;
}

void
searcher_free (Searcher *self)
{
  g_aligned_free (self);
}

void
searcher_set_position (Searcher *self, const Field *field, int color)
{
  threats_init (&self->threats, field, color);
  network_start (&self->network, &self->threats);
  qp_root_reset (&self->root);
  self->ply = 0;
  self->frame = self->frames + LOOK_BACK;
  for (int i = 0; i <= LOOK_BACK + 1; i++)
    self->frames[i] = (Frame){ .evaluation = NO_EVALUATION };
  for (int side = 0; side < 2; side++)
    for (int cell = 0; cell < N_CELLS; cell++)
      self->history[side][cell] /= 2;
}

void
searcher_enter (Searcher *self, int cell)
{
  qp_table_prefetch (self->table, self->threats.key ^ threats_get_change (&self->threats, cell));
  if (cell != 0)
    threats_play (&self->threats, cell);
  else
    threats_pass (&self->threats);
  self->ply++;
  self->frame++;
  self->frame->passed = cell == 0;
  self->frame->excluded = 0;
}

void
searcher_leave (Searcher *self)
{
  if (self->frame->passed)
    threats_pass (&self->threats);
  else
    threats_take_back (&self->threats);
  self->ply--;
  self->frame--;
}

gboolean
searcher_is_settled (Searcher *self, int *score, int *cell)
{
  Threats *threats = &self->threats;
  const Cells *dangers = threats_get (threats, other_color (threats->color), THREAT_FIVE);

  *score = searcher_win_in (self, 1);
  if ((*cell = cells_get_first (threats_get (threats, threats->color, THREAT_FIVE))) != 0)
    return TRUE;

  *score = -searcher_win_in (self, 2);
  if ((*cell = cells_get_first (dangers)) != 0)
    {
      if (threats_allow (threats, *cell, threats->color))
        return cells_are_several (dangers);
      *cell = 0;
      *score = threats->field.n_empty > 1 ? *score : 0;
      return TRUE;
    }

  *cell = threats_find_double_four (threats);
  *score = *cell != 0 ? searcher_win_in (self, 3) : 0;
  return *cell != 0 || threats->field.n_empty == 0;
}

void
searcher_store_proof (Searcher *self, int score, int cell)
{
  qp_table_write (self->table, self->threats.key, self->ply,
                  &(QpEntry){ score, score > 0 ? QP_BOUND_AT_LEAST : QP_BOUND_AT_MOST, PROOF_DEPTH,
                              cell, NO_EVALUATION });
}

int
searcher_find_chain (Searcher *self)
{
  Chain chain;
  int plies =
    threats_get (&self->threats, self->threats.color, THREAT_FOUR)->used != 0 && self->max_fours > 0
      ? find_chain (&self->threats, &self->root, self->max_fours, &chain)
      : 0;

  if (plies == 0)
    return 0;

  self->frame->line.length = chain.length;
  for (int i = 0; i < chain.length; i++)
    self->frame->line.moves[i] = threats_export (&self->threats, chain.cells[i]);
  searcher_store_proof (self, searcher_win_in (self, plies), chain.cells[0]);
  return searcher_win_in (self, plies);
}

void
choices_init (Choices *self, Searcher *searcher, const Cells *cells)
{
  const gint16 *history = searcher->history[searcher->threats.color - BLACK];
  int killer = searcher->frame->killer, top = G_MININT;

  self->count = cells_list (cells, self->cells);
  self->next = 0;
  network_rate (&searcher->network, &searcher->threats, self->cells, self->count, self->ratings);
  for (int i = 0; i < self->count; i++)
    {
      self->ratings[i] += history[self->cells[i]] / 64 + (self->cells[i] == killer) * KILLER_BONUS;
      top = MAX (top, self->ratings[i]);
    }
  self->top = top;
}

int
choices_take (Choices *self, int *gap)
{
  int rating = G_MININT, best = self->next, cell;

  if (self->next == self->count)
    return 0;

  for (int i = self->next; i < self->count; i++)
    rating = MAX (rating, self->ratings[i]);
  while (self->ratings[best] != rating)
    best++;

  cell = self->cells[best];
  *gap = self->top - rating;
  self->cells[best] = self->cells[self->next];
  self->ratings[best] = self->ratings[self->next++];
  return cell;
}
