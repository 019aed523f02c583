#include "root.h"

#include "chances.h"
#include "engine.h"
#include "search.h"

#define ASPIRATION_WINDOW 14
#define CALM_SHARE 32    /* the solver gets a node for so many of the search's */
#define LINE_PER_DEPTH 3 /* plies of a table's mate, which take time to unpack */

static int
search_move (QpRoot *root, QpMove move, int place, int depth, int alpha, int beta, QpLine *reply)
{
  Searcher *self = root->searcher;
  int reduction = (int) (g_bit_storage ((gulong) depth) * g_bit_storage ((gulong) place)) / 7;
  int score = alpha + 1;

  searcher_enter (self, import_move (move));
  if (place > 1 && depth >= 3 && self->frame->captured == EMPTY && !self->frame->check)
    score = -search (self, MAX (depth - 1 - reduction, 1), -alpha - 1, -alpha, TRUE);
  if (place > 0 && score > alpha)
    score = -search (self, depth - 1, -alpha - 1, -alpha, TRUE);
  if (score > alpha)
    {
      score = -search (self, depth - 1, -beta, -alpha, FALSE);
      reply->length = MIN (self->frame->line_length, QP_MAX_LINE);
      for (int i = 0; i < reply->length; i++)
        reply->moves[i] = export_move (self->frame->line[i]);
    }
  searcher_leave (self);
  return score;
}

/* The search may know a shorter mate than the solver's. */
static int
score_solved_move (QpRoot *root, QpMove move, int place, int depth, int alpha, int beta,
                   QpLine *reply)
{
  Searcher *self = root->searcher;
  int proven = check_solver_get_score (self->solver, import_move (move), NULL);
  int score = search_move (root, move, place, depth, alpha, beta, reply);

  if (proven > 0 ? proven >= score : proven < 0 && proven <= score)
    return check_solver_get_score (self->solver, import_move (move), reply);
  return score;
}

/* Moves that draw are still searched, for the one that presses hardest or gives least away. */
static int
score_known_move (QpRoot *root, QpMove move, int place, int depth, int alpha, int beta,
                  QpLine *reply)
{
  Searcher *self = root->searcher;
  int score = verdicts_get_score (&self->verdicts, import_move (move));
  Board after = self->board;

  if (score == 0)
    return alpha < MAX_EVALUATION ? search_move (root, move, place, depth, alpha, beta, reply) : 0;

  board_make (&after, import_move (move));
  if (score > alpha && ABS (score) > QP_SCORE_PROVEN)
    find_mating_line (self->prober, after, depth * LINE_PER_DEPTH, reply);
  if (searcher_count_unpacking (self))
    qp_root_tick (root);
  return score;
}

void
root_init (Searcher *self, const QpPosition *position)
{
  QpEntry entry = { 0 };
  Picker picker;

  qp_root_reset (&self->root);
  self->root.score_move = self->verdicts.count > 0 ? score_known_move : search_move;
  self->root.searcher = self;
  self->root.window = ASPIRATION_WINDOW;
  self->root.decisive = SCORE_RULING;
  self->root.partial = position->n_free_moves > 0;
  searcher_set_position (self, position);
  if (!self->frame->check)
    self->frame->evaluation = searcher_evaluate (self);

  for (int i = 0; i < self->verdicts.count; i++)
    qp_root_add (&self->root, export_move (self->verdicts.moves[i]));
  if (self->verdicts.count > 0)
    return;

  if (self->solver != NULL)
    {
      check_solver_begin (self->solver, position, &self->root);
      self->solver_nodes = 0;
      self->root.score_move = score_solved_move;
    }
  qp_table_read (self->table, position->board.key, 0, &entry);
  searcher_start_picker (self, &picker, (Move) entry.move, FALSE);
  for (Move move; (move = picker_next (&picker)) != 0;)
    if (searcher_allows (self, move)
        && (position->n_free_moves == 0
            || check_free_move (&position->board, move, position->n_free_moves) == NULL))
      qp_root_add (&self->root, export_move (move));
}

/* The search may stop before it comes to the move again. */
static void
adopt_mate (Searcher *self)
{
  QpRootMove *moves = self->root.moves;

  for (int i = 0; i < self->root.n_moves; i++)
    {
      QpRootMove move = moves[i];
      QpLine reply;

      move.score = check_solver_get_score (self->solver, import_move (move.line.moves[0]), &reply);
      if (move.score <= MAX (moves[0].score, 0))
        continue;
      qp_line_join (&move.line, move.line.moves[0], &reply);
      memmove (moves + 1, moves, sizeof move * (gsize) i);
      moves[0] = move;
    }
}

/* Whether the best line has a check in its first two plies, or begins in one. */
static gboolean
is_sharp (const Searcher *self)
{
  const QpLine *line = &self->root.moves[0].line;
  Board board = self->board;

  for (int i = 0; i < MIN (line->length, 2) && !is_in_check (&board, board.turn); i++)
    board_make (&board, import_move (line->moves[i]));
  return is_in_check (&board, board.turn);
}

void
root_solve (QpRoot *root)
{
  Searcher *self = root->searcher;
  guint64 first = root->nodes, last;
  guint64 due = (first - self->solver_nodes) / (is_sharp (self) ? 1 : CALM_SHARE);

  if (root->moves[0].score > QP_SCORE_PROVEN || due <= self->solver_nodes)
    return;

  last = first + due - self->solver_nodes;
  check_solver_attack (self->solver, (first + last) / 2);
  adopt_mate (self);
  for (int i = 0; i < root->n_moves && ABS (root->moves[0].score) <= QP_SCORE_PROVEN; i++)
    {
      Move move = import_move (root->moves[i].line.moves[0]);

      check_solver_refute (self->solver, move, last);
      if (i + 1 >= root->n_lines && check_solver_get_score (self->solver, move, NULL) == 0)
        break;
    }
  check_solver_attack (self->solver, last);
  adopt_mate (self);
  self->solver_nodes += root->nodes - first;
}

static void
describe_known_move (Searcher *self, int score, QpCandidate *candidate)
{
  int known = verdicts_get_score (&self->verdicts, import_move (candidate->line[0]));

  /* The search sees a perpetual coming that would spoil the tables' draw. */
  score = known != 0 || !is_decisive (score) ? known : score;
  if (score != 0 && !is_decisive (score))
    score -= score > 0 ? MAX_EVALUATION : -MAX_EVALUATION;
  qp_candidate_set_score (candidate, score, WINRATE_SCALE);
  set_chances (candidate, &self->board, score);
  candidate->exact = score == 0 || (known != 0 && candidate->mate != 0);
  if (score == 0)
    {
      candidate->winrate = 0.5;
      candidate->draw = 1;
      candidate->length =
        MAX (measure_drawn_line (self->prober, self->board, candidate->line, candidate->length), 1);
    }
}

void
root_describe (const QpRoot *root, int score, QpCandidate *candidate)
{
  Searcher *self = root->searcher;
  Board board = self->board;
  int place = 0;

  if (self->verdicts.count > 0)
    {
      describe_known_move (self, score, candidate);
      return;
    }

  set_chances (candidate, &board, score);
  while (root->moves[place].line.moves[0] != candidate->line[0])
    place++;
  if (candidate->mate < 0)
    board_make (&board, import_move (candidate->line[0]));
  candidate->exact = candidate->mate != 0
                     && has_no_shorter_mate (&board, ABS (candidate->mate), &self->memos[place]);
}
