#include "run.h"

/* The images of the workspace. */
enum
{
  TRUNK,
  INNER,  /* of a block */
  NESTED, /* of a block within that */
  NORMED,
  POOLED
};

typedef struct
{
  _Alignas(QP_ALIGNMENT) float at[3 * MAX_CHANNELS];
} Row;

static Image
normalise (const Workspace *space, const KataNorm *norm, const float *input, float *output)
{
  space->kernels->activate (workspace_view (space, input, norm->n_channels, FALSE), norm->scale,
                            norm->shift, norm->activation, output);
  return workspace_view (space, output, norm->n_channels, FALSE);
}

static void
filter (const Workspace *space, const KataFilters *filters, Image input, const float *residual,
        float *output)
{
  (filters->side == 1 ? space->kernels->combine : space->kernels->convolve) (&(Convolution){
    input, filters->n_outputs, filters->weights, NULL, residual, output, space->scratch });
}

static void
project (const Workspace *space, const KataMatrix *matrix, const float *input,
         Activation activation, Row *output)
{
  for (int i = 0; i < matrix->n_outputs; i++)
    output->at[i] = matrix->bias != NULL ? matrix->bias[i] : 0;
  space->kernels->project (input, matrix->n_inputs, matrix->weights, matrix->n_outputs, output->at);
  for (float *x = output->at; x < output->at + matrix->n_outputs; x++)
    *x = activation == ACTIVATION_RELU   ? fmaxf (*x, 0)
         : activation == ACTIVATION_MISH ? *x * tanhf (softplus (*x))
                                         : *x;
}

/* Returns @norm, with the overview's shift of each channel folded into it by way of @shift. */
static KataNorm
oversee (const Workspace *space, const KataOverview *overview, Image input, KataNorm norm,
         Row *pooled, Row *shift)
{
  float *image = space->images[POOLED];

  filter (space, &overview->filters, input, NULL, image);
  space->kernels->pool (normalise (space, &overview->norm, image, image), pooled->at);
  project (space, &overview->matrix, pooled->at, ACTIVATION_NONE, shift);
  for (int i = 0; i < norm.n_channels; i++)
    shift->at[i] = norm.shift[i] + norm.scale[i] * shift->at[i];
  norm.shift = shift->at;
  return norm;
}

/* Adds to the image numbered @outer, and works in the next. */
static void
run_block (const Workspace *space, const KataBlock *block, int outer)
{
  float *trunk = space->images[outer], *inner = space->images[outer + 1];
  Image input = normalise (space, &block->norms[0], trunk, space->images[NORMED]);
  KataNorm norm = block->norms[1];
  Row pooled, shift;

  filter (space, &block->filters[0], input, NULL, inner);
  if (block->overview.filters.weights != NULL)
    norm = oversee (space, &block->overview, input, norm, &pooled, &shift);
  for (int i = 0; i < block->n_nested; i++)
    run_block (space, &block->nested[i], outer + 1);
  filter (space, &block->filters[1], normalise (space, &norm, inner, inner), trunk, trunk);
}

static void
run_policy_head (const KataModel *model, const Workspace *space, Image tip, Opinion *opinion)
{
  float *inner = space->images[INNER];
  Row pooled, shift, pass;
  KataNorm norm =
    oversee (space, &model->policy.overview, tip, model->policy.norm, &pooled, &shift);

  filter (space, &model->policy.filters, tip, NULL, inner);
  space->kernels->weigh (normalise (space, &norm, inner, inner), model->policy.points,
                         opinion->policy);
  project (space, &model->policy.pass[0], pooled.at, model->policy.activation, &pass);
  if (model->policy.pass[1].weights != NULL)
    {
      pooled = pass;
      project (space, &model->policy.pass[1], pooled.at, ACTIVATION_NONE, &pass);
    }
  opinion->policy[qp_grid_count (space->grid)] = pass.at[0];
}

/* Version 8 does not predict its error, which is about a fifth of the final score's deviation. */
static float
get_doubt (const KataModel *model, const float *score)
{
  if (model->version < 9)
    return softplus (score[KATA_SCORE_DEVIATION]) * model->deviation_scale / 5;
  if (model->version < 14)
    return sqrtf (softplus (score[KATA_SCORE_ERROR]) * model->error_scale);
  return softplus (score[KATA_SCORE_ERROR] / 2) * sqrtf (model->error_scale);
}

static void
run_value_head (const KataModel *model, const Workspace *space, Image tip, Opinion *opinion)
{
  float *inner = space->images[INNER], size = get_size_factor (space->grid);
  Row pooled, hidden, out;
  Image image;

  filter (space, &model->value.filters, tip, NULL, inner);
  image = normalise (space, &model->value.norm, inner, inner);
  space->kernels->weigh (image, model->value.ownership, opinion->ownership);
  for (int i = 0; i < qp_grid_count (space->grid); i++)
    opinion->ownership[i] = 2 * logistic (2 * opinion->ownership[i]) - 1;

  /* Here the means are scaled a second time, in place of the maxima. */
  space->kernels->pool (image, pooled.at);
  for (int i = 0; i < image.n_channels; i++)
    pooled.at[2 * image.n_channels + i] = pooled.at[i] * (size * size - 0.1F);
  project (space, &model->value.hidden, pooled.at, model->value.activation, &hidden);
  project (space, &model->value.result, hidden.at, ACTIVATION_NONE, &out);
  opinion->winrate = logistic (out.at[0] - out.at[1]);
  project (space, &model->value.score, hidden.at, ACTIVATION_NONE, &out);
  opinion->lead = out.at[KATA_SCORE_LEAD] * model->lead_scale;
  opinion->doubt = 0.2F + get_doubt (model, out.at);
}

void
kata_run (const KataModel *model, const Workspace *space, const guint32 *planes, const float *facts,
          Opinion *opinion)
{
  float *trunk = space->images[TRUNK];
  Image tip;
  Row bias;

  project (space, &model->facts, facts, ACTIVATION_NONE, &bias);
  space->kernels->embed (&model->stem, space->grid, planes, bias.at, trunk);
  for (int i = 0; i < model->n_blocks; i++)
    run_block (space, &model->blocks[i], TRUNK);
  tip = normalise (space, &model->tip, trunk, trunk);
  run_policy_head (model, space, tip, opinion);
  run_value_head (model, space, tip, opinion);
}
