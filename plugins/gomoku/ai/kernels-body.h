/* The kernels for one width of vector. kernels.c includes it once for each. */

#define Values NAME (Values)
#define Bits NAME (Bits)
#define Wide NAME (Wide)
#define Sums NAME (Sums)
#define N_VECTORS (N_CHANNELS * 2 / TARGET_WIDTH)
#define N_LANES (TARGET_WIDTH / 4)
#define UNROLL _Pragma ("GCC unroll 16")

/* Sums are made in the unsigned types, where they may wrap. */
typedef gint16 Values __attribute__ ((vector_size (TARGET_WIDTH), may_alias));
typedef guint16 Bits __attribute__ ((vector_size (TARGET_WIDTH), may_alias));
typedef gint32 Wide __attribute__ ((vector_size (TARGET_WIDTH), may_alias));
typedef guint32 Sums __attribute__ ((vector_size (TARGET_WIDTH), may_alias));

/* Adds a stone, or with a @sign of -1 removes it. Unless it is to @keep, only @result changes. */
FOR_TARGET G_ALWAYS_INLINE static inline void
NAME (shift) (Network *network, int stone, int sign, gboolean keep, gint16 *result)
{
  const Bits *own = (const Bits *) network->sums[stone / 4];
  const Weights *weights = network->weights;
  Touch touches[MAX_TOUCHES + 1];
  int count = list_touches (network, stone, touches);
  Bits pool[2 * N_VECTORS];

  UNROLL for (int k = 0; k < 2 * N_VECTORS; k++) pool[k] =
    ((const Bits *) network->pool)[k] - (Bits) CLIP ((Values) own[k]) * (guint16) sign;

  for (const Touch *touch = touches; touch < touches + count; touch++)
    {
      guint32 before = *touch->window, after = before + touch->change * (guint32) sign;
      Bits *sums = (Bits *) network->sums[touch->cell];

      UNROLL for (int k = 0; k < 2 * N_VECTORS; k++)
      {
        int shift = k / N_VECTORS * 16;
        Bits sum =
          sums[k]
          + ((const Bits *) weights->lines[touch->kind][(guint16) (after >> shift)])[k % N_VECTORS]
          - ((const Bits *)
               weights->lines[touch->kind][(guint16) (before >> shift)])[k % N_VECTORS];

        pool[k] += (Bits) CLIP ((Values) sum) - (Bits) CLIP ((Values) sums[k]);
        if (keep)
          sums[k] = sum;
      }
      if (keep)
        *touch->window = after;
    }

  UNROLL for (int k = 0; k < 2 * N_VECTORS; k++) ((Bits *) result)[k] = pool[k];
  if (keep)
    network->empty[stone / 4] = sign < 0;
}

FOR_TARGET static void
NAME (add) (Network *network, int stone)
{
  NAME (shift) (network, stone, 1, TRUE, network->pool[0]);
}

FOR_TARGET static void
NAME (remove) (Network *network, int stone)
{
  NAME (shift) (network, stone, -1, TRUE, network->pool[0]);
}

FOR_TARGET static void
NAME (try) (Network *network, int stone, gint16 *pool)
{
  NAME (shift) (network, stone, 1, FALSE, pool);
}

FOR_TARGET G_ALWAYS_INLINE static inline void
NAME (layer) (const gint16 *inputs, int n_inputs, gconstpointer weights, const gint32 *biases,
              gint16 *outputs, int n_outputs, gboolean rectified)
{
  typedef gint16 Narrow __attribute__ ((vector_size (TARGET_WIDTH / 2), may_alias));
  Sums sums[N_INPUTS / N_LANES];

  UNROLL for (int k = 0; k < n_outputs / N_LANES; k++) sums[k] = ((const Sums *) biases)[k];
  UNROLL for (int i = 0; i < n_inputs / 2; i++)
  {
    guint32 pair;

    memcpy (&pair, inputs + 2 * i, sizeof pair);
    UNROLL for (int k = 0; k < n_outputs / N_LANES; k++) sums[k] +=
      (Sums) MULTIPLY ((Sums){ 0 } + pair, ((const Sums *) weights)[i * n_outputs / N_LANES + k]);
  }
  UNROLL for (int k = 0; k < n_outputs / N_LANES; k++)
  {
    Wide value = (Wide) sums[k] >> WEIGHT_SHIFT;

    if (rectified)
      value &= ~(value >> 31);
    ((Narrow *) outputs)[k] = __builtin_convertvector(value, Narrow);
  }
}

FOR_TARGET static void
NAME (think) (const Head *head, const gint16 *inputs, gint16 *hidden)
{
  _Alignas(QP_ALIGNMENT) gint16 middle[N_HIDDEN];

  NAME (layer) (inputs, N_INPUTS, head->first, head->first_biases, middle, N_HIDDEN, TRUE);
  NAME (layer) (middle, N_HIDDEN, head->second, head->second_biases, hidden, N_HIDDEN, TRUE);
}

FOR_TARGET static void
NAME (rate) (const Network *network, const Head *head, const gint16 *hidden, int side,
             const guint16 *cells, int count, int *ratings)
{
  _Alignas(QP_ALIGNMENT) gint16 weighing[N_INPUTS];
  Values weights[2 * N_VECTORS];

  NAME (layer) (hidden, N_HIDDEN, head->policy, head->policy_biases, weighing, N_INPUTS, FALSE);
  UNROLL for (int k = 0; k < 2 * N_VECTORS; k++) weights[k] =
    ((const Values *) weighing)[k ^ side * N_VECTORS];

  for (int i = 0; i < count; i++)
    {
      Sums sum = { 0 };

      UNROLL for (int k = 0; k < 2 * N_VECTORS; k++) sum +=
        (Sums) MULTIPLY (CLIP (((const Values *) network->sums[cells[i]])[k]), weights[k]);
      ratings[i] = (gint32) TOTAL (sum) / VALUE_ONE;
    }
}

static const Kernels NAME (kernels) = { NAME (add), NAME (remove), NAME (try), NAME (think),
                                        NAME (rate) };

#undef Values
#undef Bits
#undef Wide
#undef Sums
#undef N_VECTORS
#undef N_LANES
#undef UNROLL
#undef NAME
#undef TARGET_WIDTH
#undef FOR_TARGET
#undef MULTIPLY
#undef CLIP
#undef TOTAL
