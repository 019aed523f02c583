/* Where the other player may take either colour, it makes the position level. Where it has that
 * choice itself, it takes the better. */
#include "swap.h"

#include "search.h"

enum
{
  MAX_CANDIDATES = 24,
  LEVEL_SCORE = 40,
  GLANCE_NODES = 150,
};

typedef struct
{
  Searcher *searcher;
  const QpPosition *position;
  QpSearch *search;
  guint64 budget; /* of nodes for one position */
  guint64 nodes;
  int depth;
} Swap;

typedef struct
{
  QpMove move;
  int score; /* for the colour that is to move */
} Option;

static gboolean
should_stop (QpRoot *root)
{
  Swap *self = root->owner;

  return root->depth > 0 && qp_search_should_stop (self->search, self->nodes + root->nodes);
}

/* For the colour to move, once it has made @move, if that is not QP_MOVE_NONE. */
static int
estimate (Swap *self, QpMove move, guint64 nodes)
{
  QpRoot *root = &self->searcher->root;
  Field field = self->position->field;
  int color = color_of_side (self->position->turn);

  if (move != QP_MOVE_NONE)
    {
      field.colors[field_cell (&field, qp_move_to (move))] = (guint8) color;
      field.n_empty--;
      color = other_color (color);
    }
  searcher_set_position (self->searcher, &field, color);
  search_fill_root (self->searcher, MAX_CANDIDATES);
  root->owner = self;
  root->should_stop = should_stop;
  while (qp_root_deepen (root) && root->nodes < nodes && root->depth < MAX_DEPTH
         && !qp_search_should_stop (self->search, self->nodes + root->nodes))
    continue;
  root->owner = NULL;
  self->nodes += root->nodes;
  self->depth = root->depth;
  return move != QP_MOVE_NONE ? -root->moves[0].score : root->moves[0].score;
}

static int
compare_high (gconstpointer a, gconstpointer b)
{
  return ((const Option *) b)->score - ((const Option *) a)->score;
}

static int
compare_level (gconstpointer a, gconstpointer b)
{
  return ABS (((const Option *) a)->score) - ABS (((const Option *) b)->score);
}

/* The legal points, the best first by @compare. All get a glance, and the first few a search. */
static int
rank_points (Swap *self, GCompareFunc compare, Option *options)
{
  QpRandom *random = qp_search_get_random (self->search);
  QpMove moves[QP_MAX_MOVES];
  int count = 0;
  Cells near;

  threats_init (&self->searcher->threats, &self->position->field, BLACK);
  threats_find_near (&self->searcher->threats, &near);
  for (int far = 0, n_moves = gomoku_rules.list_moves (self->position, moves);
       far < 2 && count == 0; far++)
    for (int i = 0; i < n_moves; i++)
      if (qp_move_to (moves[i]) != QP_POINT_NONE
          && (far || self->position->opening.stage == STAGE_CHOOSING
              || cells_have (&near, field_cell (&self->position->field, qp_move_to (moves[i])))))
        options[count++] =
          (Option){ moves[i], qp_random_below (random, 2 * LEVEL_SCORE) - LEVEL_SCORE };

  for (int i = 0; i < count && !qp_search_should_stop (self->search, self->nodes); i++)
    options[i].score += estimate (self, options[i].move, GLANCE_NODES);
  qsort (options, (gsize) count, sizeof *options, compare);
  for (int i = 0; i < MIN (count, N_OFFERS) && !qp_search_should_stop (self->search, self->nodes);
       i++)
    options[i].score = estimate (self, options[i].move, self->budget);
  qsort (options, (gsize) MIN (count, N_OFFERS), sizeof *options, compare);
  return count;
}

static int
compare_low (gconstpointer a, gconstpointer b)
{
  return compare_high (b, a);
}

/* Where another stone of its own follows, any point will do that is near the middle. */
static Option
choose_at_random (Swap *self)
{
  const Field *field = &self->position->field;
  QpRandom *random = qp_search_get_random (self->search);
  int reach = MIN (MIN (field->grid.columns, field->grid.rows) / 2 - 1, 3);
  QpMove move;

  do
    {
      int column = field->grid.columns / 2 + qp_random_below (random, 2 * reach + 1) - reach;
      int row = field->grid.rows / 2 + qp_random_below (random, 2 * reach + 1) - reach;

      move = qp_move_place (row * field->grid.columns + column);
    }
  while (!position_allows (self->position, move));
  return (Option){ move, 0 };
}

static Option
choose_point (Swap *self, GCompareFunc compare)
{
  Option options[MAX_POINTS] = { { 0 } };

  rank_points (self, compare, options);
  return options[0];
}

/* Ten fifth moves are worth offering if White would still be worse off after the worst. */
static gboolean
has_ten_good_moves (Swap *self)
{
  QpPosition trial = *self->position;
  Option options[MAX_POINTS];
  Swap inner = *self;
  int count;

  gomoku_rules.play (&trial, MOVE_OFFER_TEN, NULL);
  inner.position = &trial;
  inner.budget /= 4;
  count = rank_points (&inner, compare_high, options);
  self->nodes = inner.nodes;
  for (int i = 0;
       i < count && options[i].score > LEVEL_SCORE && trial.opening.stage == STAGE_OFFERING; i++)
    gomoku_rules.play (&trial, options[i].move, NULL);
  return trial.opening.stage != STAGE_OFFERING;
}

/* QP_MOVE_NONE leaves it to the ordinary search. */
static Option
choose (Swap *self)
{
  const QpPosition *position = self->position;
  int n_stones = position_count_stones (position), score;
  gboolean swap2 = position->opening.rule == OPENING_SWAP2;

  if (position_allows (position, MOVE_SWAP)
      && (score = estimate (self, QP_MOVE_NONE, 4 * self->budget)) < 0)
    return (Option){ MOVE_SWAP, -score };
  if (position->opening.stage == STAGE_OFFERING)
    return choose_point (self, compare_high);
  if (position->opening.stage == STAGE_CHOOSING)
    return choose_point (self, compare_low);
  if (swap2 ? position->opening.stage == STAGE_DECIDING : n_stones == 5)
    return (Option){ QP_MOVE_NONE };
  if (position_allows (position, MOVE_OFFER_TEN) && has_ten_good_moves (self))
    return (Option){ MOVE_OFFER_TEN, LEVEL_SCORE };
  if (swap2 ? n_stones != 2 && n_stones != 4 : n_stones < 2)
    return choose_at_random (self);
  return choose_point (self, compare_level);
}

gboolean
choose_opening_move (Searcher *searcher, const QpPosition *position, QpSearch *search)
{
  int level = qp_search_get_limits (search)->level;
  Swap self = { searcher, position, search, G_GUINT64_CONSTANT (64) << level };
  QpCandidate candidate = { .length = 1 };
  Option option;

  if (position->opening.stage == STAGE_OVER)
    return FALSE;

  searcher->max_fours = MAX_FOURS;
  option = choose (&self);
  if (option.move == QP_MOVE_NONE)
    return FALSE;

  /* Whatever the stones promise, the players may yet exchange them. */
  candidate.line[0] = option.move;
  qp_candidate_set_score (&candidate, CLAMP (option.score, -MAX_EVALUATION, MAX_EVALUATION),
                          WINRATE_SCALE);
  qp_search_report (search, self.depth, self.nodes, &candidate, 1);
  return TRUE;
}
