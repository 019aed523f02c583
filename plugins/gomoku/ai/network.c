#include "network.h"

#include "kernels.h"

G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

QP_EMBED (Weights, gomoku_weights, WEIGHTS_FILE);

const Weights *
network_get_own_weights (void)
{
  g_assert (gomoku_weights_end - gomoku_weights == 1);
  return gomoku_weights;
}

static void
start_point (Network *self, const Field *field, int cell)
{
  memset (self->sums[cell], 0, sizeof self->sums[cell]);
  for (int i = 0; i < 4; i++)
    {
      self->windows[i][cell] = 0;
      for (int side = 0; side < 2; side++)
        {
          int window = read_window (field, cell, directions[i], SHORT_REACH, side);

          self->windows[i][cell] |= (guint32) window << 16 * side;
          for (int k = 0; k < N_CHANNELS; k++)
            self->sums[cell][side][k] =
              (gint16) (self->sums[cell][side][k] + self->weights->lines[i / 2][window][k]);
        }
    }
  for (int side = 0; side < 2; side++)
    for (int k = 0; k < N_CHANNELS; k++)
      self->pool[side][k] =
        (gint16) (self->pool[side][k] + CLAMP (self->sums[cell][side][k], 0, VALUE_ONE));
}

void
network_start (Network *self, const Threats *threats)
{
  self->trail.length = 0;
  memset (self->pool, 0, sizeof self->pool);
  for (int cell = 0; cell < N_CELLS; cell++)
    if ((self->empty[cell] = threats->field.colors[cell] == EMPTY))
      start_point (self, &threats->field, cell);
}

/* Leaves the last @n_spared stones of @trail unplayed, unless it has them already. */
static void
follow (Network *self, const Trail *trail, int n_spared)
{
  Trail *own = &self->trail;
  int shared = 0;

  while (shared < MIN (own->length, trail->length) && own->stones[shared] == trail->stones[shared])
    shared++;
  while (own->length > shared)
    self->kernels->remove (self, own->stones[--own->length]);
  for (; own->length < trail->length - n_spared; own->length++)
    self->kernels->add (self, own->stones[own->length] = trail->stones[own->length]);
}

/* Most positions are never played on from, so the last stone is only tried. */
static const Head *
run_head (Network *self, const Threats *threats, int n_spared, gint16 *hidden)
{
  const Head *head = &self->weights->heads[choose_head (threats->field.rule, threats->color)];
  _Alignas(QP_ALIGNMENT) gint16 pool[3][N_CHANNELS];

  follow (self, &threats->trail, n_spared);
  if (self->trail.length < threats->trail.length)
    self->kernels->try (self, threats->trail.stones[self->trail.length], pool[0]);
  else
    memcpy (pool, self->pool, sizeof self->pool);
  memcpy (pool[2], pool[0], sizeof pool[0]);
  self->kernels->think (head, (gint16 *) pool + (threats->color - BLACK) * N_CHANNELS, hidden);
  return head;
}

int
network_evaluate (Network *self, const Threats *threats)
{
  _Alignas(QP_ALIGNMENT) gint16 hidden[N_HIDDEN];
  const Head *head = run_head (self, threats, 1, hidden);
  guint32 sum = (guint32) head->score_bias;

  for (int i = 0; i < N_HIDDEN; i++)
    sum += (guint32) (hidden[i] * head->score[i]);
  return CLAMP ((gint32) sum / ((VALUE_ONE << WEIGHT_SHIFT) / WINRATE_SCALE), -MAX_EVALUATION,
                MAX_EVALUATION);
}

void
network_rate (Network *self, const Threats *threats, const guint16 *cells, int count, int *ratings)
{
  _Alignas(QP_ALIGNMENT) gint16 hidden[N_HIDDEN];
  const Head *head = run_head (self, threats, 0, hidden);

  self->kernels->rate (self, head, hidden, threats->color - BLACK, cells, count, ratings);
}
