#include "searcher.h"

#include "kernels.h"
#include "theory.h"

#define CORRECTION_GRAIN 128 /* to a point of the evaluation */
#define VALUES_PER_NODE 16   /* that are unpacked in its time */

Searcher *
searcher_new (QpTable *table)
{
  Searcher *self = g_aligned_alloc0 (1, sizeof (Searcher), QP_ALIGNMENT);

  self->weights = network_get_own_weights ();
  self->kernels = kernels_get (qp_cpu_get_level ());
  self->table = table;
  self->exchange_plies = MAX_PLY;
  self->sight = FULL_SIGHT;
  return self;
}

void
searcher_free (Searcher *self)
{
  g_clear_pointer (&self->prober, prober_free);
  g_free (self->solver);
  g_aligned_free (self);
}

void
searcher_set_position (Searcher *self, const QpPosition *position)
{
  self->board = position->board;
  self->ply = 0;
  self->first_visit = position->n_visits - 1;
  memcpy (self->visits, position->visits, sizeof (Visit) * (gsize) position->n_visits);
  layer_start (self->layers, self->weights, self->kernels, &self->board);

  for (int i = 0; i <= LOOK_BACK + 2; i++)
    self->frames[i] = (Frame){ &self->lessons.after[EMPTY][0], .evaluation = NO_EVALUATION };
  self->frame = &self->frames[LOOK_BACK];
  self->frame->check = position->visits[self->first_visit].check;
  self->frame->fresh_plies = self->first_visit;
  self->frame->quiet_plies = position->quiet_plies;
}

void
searcher_enter (Searcher *self, Move move)
{
  Frame *before = self->frame, *frame = before + 1;
  gboolean likely = move != 0 && searcher_may_check (self, move);
  int piece = move != 0 ? self->board.squares[move_from (move)] : EMPTY;

  frame->captured = EMPTY;
  if (move != 0)
    frame->captured = board_make (&self->board, move);
  else
    board_pass (&self->board);
  qp_table_prefetch (self->table, self->board.key);
  layer_follow (&self->layers[self->ply++], &self->board, move, frame->captured);

  frame->sequel = &self->lessons.after[piece][move != 0 ? point_of_square (move_to (move)) : 0];
  frame->passed = move == 0;
  frame->check = likely && is_in_check (&self->board, self->board.turn);
  frame->quiet_plies = frame->captured != EMPTY ? 0 : before->quiet_plies + 1;
  frame->fresh_plies = frame->captured != EMPTY || move == 0 ? 0 : before->fresh_plies + 1;
  frame->n_extensions = before->n_extensions;
  frame->excluded = 0;
  frame->line_length = 0;
  self->visits[self->first_visit + self->ply] = (Visit){ self->board.key, move, frame->check };
  self->frame = frame;
}

void
searcher_leave (Searcher *self)
{
  if (self->frame->passed)
    board_pass (&self->board);
  else
    board_unmake (&self->board, self->visits[self->first_visit + self->ply].move,
                  self->frame->captured);
  self->ply--;
  self->frame--;
}

gboolean
searcher_count_unpacking (Searcher *self)
{
  guint64 n_values = self->prober != NULL ? prober_take_cost (self->prober) : 0;

  if (n_values > 0)
    self->root.nodes = (self->root.nodes + n_values / VALUES_PER_NODE) | 127;
  return n_values > 0;
}

/* It is a capture that brings a line into the tables. */
static gboolean
is_in_tables (Searcher *self, int *score)
{
  Value value;

  if (self->frame->captured == EMPTY || self->layers[self->ply].n_pieces > MAX_SLOTS
      || self->prober == NULL || self->verdicts.count > 0)
    return FALSE;

  value = prober_probe (self->prober, &self->board, 0);
  searcher_count_unpacking (self);
  if (value == VALUE_UNKNOWN || (!is_ruled (value) && count_plies (value) > QUIET_PLY_LIMIT))
    return FALSE;

  *score = CLAMP (value, -1, 1)
           * (is_ruled (value) ? SCORE_RULING : QP_SCORE_WIN - self->ply - count_plies (value));
  return TRUE;
}

/* One repeat within the line is scored as the ruling that repeating on would bring. A position from
 * before it may come round once more, since players go to and fro and then play on. */
static Repetition
judge_line (const Searcher *self)
{
  int span = self->frame->fresh_plies;
  const Visit *visits = self->visits + self->first_visit + self->ply - span;
  int last_time = span >= 4 ? find_repetition (visits, span + 1, 1) : -1;

  if (last_time < 0)
    return (Repetition){ REPETITION_NONE, QP_SIDE_NONE };
  return judge_repetition (&self->board, visits, span + 1, span - last_time <= self->ply ? 1 : 2);
}

gboolean
searcher_is_settled (Searcher *self, int *score)
{
  const Frame *frame = self->frame;
  Repetition repetition = judge_line (self);

  *score = 0;
  if (repetition.offender != QP_SIDE_NONE)
    *score = repetition.offender == self->board.turn ? -SCORE_RULING : SCORE_RULING;
  return repetition.kind != REPETITION_NONE
         || (frame->quiet_plies >= QUIET_PLY_LIMIT && !frame->check)
         || (!has_attackers (&self->board, QP_SIDE_FIRST)
             && !has_attackers (&self->board, QP_SIDE_SECOND))
         || is_in_tables (self, score);
}

int
searcher_evaluate (Searcher *self)
{
  int score = layer_evaluate (&self->layers[self->ply], self->kernels, &self->board);

  if (self->layers[self->ply].n_pieces <= ENDING_PIECES && self->verdicts.count == 0)
    {
      score = apply_theory (self->prober, &self->board, score);
      searcher_count_unpacking (self);
    }
  return CLAMP (score, -MAX_EVALUATION, MAX_EVALUATION);
}

/* By the defence of @side: its general and guards, and the soldiers that come at them. */
static gint16 *
find_correction (Searcher *self, QpSide side)
{
  const guint64 *own = self->board.places + make_piece (side, 0);
  guint64 shape = own[GENERAL] ^ own[ADVISOR] << 8 ^ own[ELEPHANT] << 24
                  ^ qp_scramble (self->board.places[make_piece (qp_side_other (side), SOLDIER)]);

  return &self->corrections[self->board.turn][side][qp_scramble (shape) % N_CORRECTIONS];
}

/* An advantage also fades as the sixty moves run out. */
int
searcher_correct (Searcher *self, int evaluation)
{
  evaluation += (*find_correction (self, QP_SIDE_FIRST) + *find_correction (self, QP_SIDE_SECOND))
                / CORRECTION_GRAIN;
  return evaluation * (2 * QUIET_PLY_LIMIT - MIN (self->frame->quiet_plies, QUIET_PLY_LIMIT))
         / (2 * QUIET_PLY_LIMIT);
}

void
searcher_learn_error (Searcher *self, int error, int depth)
{
  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    teach (find_correction (self, side),
           CLAMP (error * depth, -HISTORY_LIMIT / 4, HISTORY_LIMIT / 4));
}

void
searcher_start_picker (Searcher *self, Picker *picker, Move first, gboolean no_quiet)
{
  picker->board = &self->board;
  picker->lessons = &self->lessons;
  picker->sequels[0] = self->frame[0].sequel;
  picker->sequels[1] = self->frame[-1].sequel;
  picker->sequels[2] = self->frame[-3].sequel;
  picker->first = first;
  picker->killer = self->frame->killer;
  picker->no_quiet = no_quiet;
  picker_start (picker);
}

void
searcher_adopt_line (Searcher *self, Move move)
{
  Frame *frame = self->frame;

  frame->line[0] = move;
  memcpy (frame->line + 1, frame[1].line, sizeof (Move) * (gsize) frame[1].line_length);
  frame->line_length = frame[1].line_length + 1;
}
