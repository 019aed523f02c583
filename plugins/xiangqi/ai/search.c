#include "search.h"

#include "exchange.h"

/* Margins are in the units of the evaluation, and for each ply of depth. */
enum
{
  AHEAD_MARGIN = 105,
  FUTILITY_BASE = 90,
  FUTILITY_MARGIN = 75,
  QUIET_LOSS_MARGIN = 22,
  CAPTURE_LOSS_MARGIN = 90,
  CHECK_LOSS_MARGIN = 290, /* most mates begin with a sacrifice */
  SINGULAR_DEPTH = 6,
  DOUBLE_EXTENSION_MARGIN = 14,
  MAX_REMEMBERED = 32, /* moves that failed, for the history */
  WHOLE_PLY = 1024,
};

typedef struct
{
  Searcher *searcher;
  int depth;
  int alpha;
  int beta;
  gboolean principal;
  gboolean cuts;
  gboolean improving; /* on the evaluation two plies ago */
  QpEntry entry;
  int best;
  Move best_move;
  int n_tried;
  gboolean late; /* from now on, a quiet move must give check */
  Picker picker;
} Node;

/* 256 times the logarithm to base 2, straight between the powers of two. */
static inline int
logarithm (int number)
{
  int whole = 31 - __builtin_clz ((guint) number);

  return whole * 256 + ((number << 8 >> whole) & 255);
}

static inline int
get_usual_reduction (const Node *node)
{
  return 820 + logarithm (node->depth) * logarithm (node->n_tried + 1) / 310;
}

/* Whether the position is so good that it would hold even after a pass. */
static gboolean
survives_pass (const Node *node, int standing)
{
  Searcher *self = node->searcher;
  int score;

  if (node->depth < 3 || standing < node->beta || self->frame->passed
      || !has_officers (&self->board, self->board.turn)
      || self->frame->evaluation < node->beta - 20 * node->depth + 150)
    return FALSE;

  searcher_enter (self, 0);
  score = -search (self, node->depth - 4 - node->depth / 3 - MIN ((standing - node->beta) / 150, 3),
                   -node->beta, 1 - node->beta, !node->cuts);
  searcher_leave (self);
  return score >= node->beta;
}

/* Whether the evaluation alone, or a much smaller search, gives the @score. */
static gboolean
is_plain (Node *node, int *score)
{
  Searcher *self = node->searcher;
  int standing = self->frame->evaluation;

  if (!is_decisive (node->entry.score) && entry_improves (&node->entry, standing))
    standing = node->entry.score;

  *score = (standing + node->beta) / 2;
  if (node->depth <= 8
      && standing - AHEAD_MARGIN * (node->depth - node->improving) >= node->beta + 10)
    return TRUE;

  *score = node->beta;
  return survives_pass (node, standing);
}

static gboolean
gives_check (Searcher *self, Move move)
{
  int captured;
  gboolean check;

  if (!searcher_may_check (self, move))
    return FALSE;

  captured = board_make (&self->board, move);
  check = is_in_check (&self->board, self->board.turn);
  board_unmake (&self->board, move, captured);
  return check;
}

static gboolean
is_hopeless (Node *node, Move move, int history)
{
  Searcher *self = node->searcher;
  int depth = MAX (node->depth - get_usual_reduction (node) / WHOLE_PLY + history / 8192, 0);

  gboolean late = node->late;

  if (is_overlooked (self, move))
    return TRUE;
  node->late = node->n_tried >= (4 + node->depth * node->depth) / (2 - node->improving) + 1;
  if (node->late && !late)
    picker_keep_checks (&node->picker);
  if (gives_check (self, move))
    return node->depth <= 7
           && !exchange_reaches (&self->board, move, -CHECK_LOSS_MARGIN * node->depth);
  if (self->board.squares[move_to (move)] != EMPTY)
    return node->depth <= 7
           && !exchange_reaches (&self->board, move, -CAPTURE_LOSS_MARGIN * node->depth);

  if (late || (node->depth <= 4 && history < -3500 * node->depth))
    return TRUE;
  if (!self->frame->check && depth <= 7
      && self->frame->evaluation + FUTILITY_BASE + FUTILITY_MARGIN * depth <= node->alpha)
    return TRUE;
  return !exchange_reaches (&self->board, move, -QUIET_LOSS_MARGIN * depth * depth);
}

/* The table's move is extended if no other comes near it. If another reaches beta too, that is the
 * node's `best`. */
static int
find_extension (Node *node, Move move)
{
  Searcher *self = node->searcher;
  int floor = node->entry.score - node->depth, score;

  if (move != node->entry.move || node->depth < SINGULAR_DEPTH || self->frame->excluded != 0
      || node->entry.depth < node->depth - 3 || !(node->entry.bounds & QP_BOUND_AT_LEAST)
      || is_decisive (node->entry.score) || self->ply >= 2 * (self->root.depth + 1))
    return 0;

  self->frame->excluded = move;
  score = search (self, (node->depth - 1) / 2, floor - 1, floor, node->cuts);
  self->frame->excluded = 0;

  if (score < floor)
    return 1
           + (!node->principal && score < floor - DOUBLE_EXTENSION_MARGIN
              && self->frame->n_extensions < 6);
  if (floor >= node->beta)
    node->best = floor;
  return node->entry.score >= node->beta || node->cuts ? -2 : 0;
}

static int
get_reduction (const Node *node, int history)
{
  const Frame *after = node->searcher->frame;
  int reduction = get_usual_reduction (node);

  reduction +=
    WHOLE_PLY * (node->cuts - node->principal - 2 * after->check - (after->captured != EMPTY));
  reduction += WHOLE_PLY * 3 / 4 * (!node->improving + node->cuts + (after->n_cutoffs > 3));
  return (reduction - history / 10) / WHOLE_PLY;
}

/* Scores the move just made: by a cheap test that it is no better than the best, and in full if it
 * is. */
static int
score_move (const Node *node, int depth, int history)
{
  Searcher *self = node->searcher;
  int alpha = node->alpha, score = alpha + 1;

  if (node->n_tried > node->principal && node->depth >= 2)
    {
      int reduced = CLAMP (depth - get_reduction (node, history), 1, MAX (depth, 1));

      score = -search (self, reduced, -alpha - 1, -alpha, TRUE);
      if (score > alpha && reduced < depth)
        {
          depth += (score > node->best + 40 + 2 * depth) - (score < node->best + 8);
          if (reduced < depth)
            score = -search (self, depth, -alpha - 1, -alpha, !node->cuts);
        }
    }
  else if (!node->principal || node->n_tried > 0)
    score = -search (self, depth, -alpha - 1, -alpha, !node->cuts);

  if (node->principal && score > alpha)
    score = -search (self, depth, -node->beta, -alpha, FALSE);
  return score;
}

static void
reward (const Node *node, const Move *failed, int n_failed)
{
  const guint8 *squares = node->searcher->board.squares;
  gboolean quiet = squares[move_to (node->best_move)] == EMPTY;
  int bonus = MIN (240 * node->depth - 120, 2200);

  if (quiet)
    node->searcher->frame->killer = node->best_move;
  picker_teach (&node->picker, node->best_move, bonus);
  for (int i = 0; i < n_failed; i++)
    if (quiet || squares[move_to (failed[i])] != EMPTY)
      picker_teach (&node->picker, failed[i], -bonus);
}

/* Returns FALSE if the node ended early, with nothing to store. */
static gboolean
try_moves (Node *node)
{
  Searcher *self = node->searcher;
  Move failed[MAX_REMEMBERED];
  int n_failed = 0;

  searcher_start_picker (self, &node->picker, (Move) node->entry.move, FALSE);
  for (Move move; node->best < node->beta && (move = picker_next (&node->picker)) != 0;)
    {
      int history = picker_get_history (&node->picker, move), extension, score;

      if (move == self->frame->excluded || !searcher_allows (self, move))
        continue;
      if (node->best > -SCORE_RULING && is_hopeless (node, move, history))
        {
          node->n_tried++;
          continue;
        }

      extension = find_extension (node, move);
      if (node->best >= node->beta)
        return FALSE;

      searcher_enter (self, move);
      self->frame->n_extensions += extension > 1;
      if (extension == 0 && self->frame->check && node->depth > 6
          && self->ply < 2 * (self->root.depth + 1))
        extension = 1;
      score = score_move (node, node->depth - 1 + extension, history);
      searcher_leave (self);
      node->n_tried++;
      if (self->root.stopped)
        return FALSE;

      node->best = MAX (node->best, score);
      if (score > node->alpha)
        {
          node->alpha = score;
          node->best_move = move;
          if (node->principal)
            searcher_adopt_line (self, move);
        }
      else if (n_failed < MAX_REMEMBERED)
        failed[n_failed++] = move;
    }

  if (node->best_move != 0)
    reward (node, failed, n_failed);
  self->frame->n_cutoffs += node->best >= node->beta;
  return self->frame->excluded == 0;
}

static void
store (Node *node)
{
  Searcher *self = node->searcher;
  QpEntry *entry = &node->entry;

  entry->move = node->best_move;
  entry->score = node->best;
  entry->depth = node->depth;
  entry->bounds = (node->best_move != 0 ? QP_BOUND_AT_LEAST : 0)
                  | (node->best < node->beta ? QP_BOUND_AT_MOST : 0);

  qp_table_write (self->table, self->board.key, self->ply, entry);

  if (!self->frame->check && !is_decisive (node->best)
      && entry_improves (entry, self->frame->evaluation)
      && (node->best_move == 0 || self->board.squares[move_to (node->best_move)] == EMPTY))
    searcher_learn_error (self, node->best - self->frame->evaluation, node->depth);
}

static void
evaluate (Node *node)
{
  Searcher *self = node->searcher;
  Frame *frame = self->frame;
  int before = frame[-2].evaluation != NO_EVALUATION ? frame[-2].evaluation : frame[-4].evaluation;

  frame->evaluation = NO_EVALUATION;
  node->improving = FALSE;
  if (frame->check)
    return;

  if (node->entry.evaluation == NO_EVALUATION)
    node->entry.evaluation = searcher_evaluate (self);
  frame->evaluation = searcher_correct (self, node->entry.evaluation);
  node->improving = frame->evaluation > before;
}

int
search (Searcher *self, int depth, int alpha, int beta, gboolean cuts)
{
  Frame *frame = self->frame;
  Node node; /* not cleared: its picker is large */
  int score;

  if (depth <= 0 || self->ply >= MAX_PLY - 1)
    return quiesce (self, self->exchange_plies, alpha, beta);

  frame->line_length = 0;
  if (qp_root_tick (&self->root))
    return 0;
  if (searcher_is_settled (self, &score))
    return score;

  /* No win from here can be quicker than one already found. */
  node.principal = beta - alpha > 1;
  node.alpha = MAX (alpha, self->ply - QP_SCORE_WIN);
  node.beta = MIN (beta, QP_SCORE_WIN - self->ply - 1);
  if (node.alpha >= node.beta)
    return node.alpha;

  node.entry = (QpEntry){ .evaluation = NO_EVALUATION };
  if (frame->excluded != 0)
    node.entry.evaluation = frame->check ? NO_EVALUATION : searcher_evaluate (self);
  else if (qp_table_read (self->table, self->board.key, self->ply, &node.entry) && !node.principal
           && node.entry.depth >= depth && entry_improves (&node.entry, node.beta)
           && frame->quiet_plies < QUIET_PLY_LIMIT - 10)
    return node.entry.score;

  node.searcher = self;
  node.depth = depth;
  node.cuts = cuts;
  node.best = self->ply - QP_SCORE_WIN; /* with no move, mated or stalemated alike */
  node.best_move = 0;
  node.n_tried = 0;
  node.late = FALSE;
  frame[1].killer = 0;
  frame[2].n_cutoffs = 0;
  evaluate (&node);
  if (!node.principal && !frame->check && frame->excluded == 0 && !is_decisive (beta)
      && is_plain (&node, &score))
    return score;

  /* A node with no move in the table was not worth one before. */
  node.depth -=
    node.entry.move == 0 && depth >= 4 && (node.principal || cuts) && frame->excluded == 0;
  if (try_moves (&node))
    store (&node);
  return node.best;
}
