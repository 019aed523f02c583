#include "proof.h"

#include "qp-computer.h"
#include "qp-problem.h"
#include "qp-prover.h"

#include <glib/gi18n.h>

/* The engine gets a share of a second's nodes, and then more. The most is less than the window
 * gives it, so that the window sees every win that is proved here. */
enum
{
  FIRST_SHARE = 432,
  DOUBTING_SHARE = 12, /* to show that a line that is marked wrong has no win */
  LAST_SHARE = 2,
  GROWTH = 6,
};

typedef struct
{
  QpRecord *record;
  guint first_step;
  const QpNode *start;
  QpProver prover;
  gboolean is_puzzle;
  gboolean can_fail; /* some first move is known to */
  Faults *faults;
} Proof;

gboolean
has_goal (const QpRecord *record)
{
  QpProver prover = { qp_record_get_root (record) };

  return qp_prover_has_goal (&prover, qp_record_get_game (record))
         || qp_props_get (prover.root, "QP") != NULL;
}

/* Opening rules may have the players change sides. */
static gboolean
has_second_player_the_turn (QpOwnedPosition held)
{
  return (held.game->rules->get_turn (held.position) == QP_SIDE_SECOND)
         != qp_game_is_swapped (held.game, held.position);
}

gboolean
is_solvers_move (const QpRecord *record, guint start)
{
  g_auto (QpOwnedPosition) first = qp_record_get_position_after (record, start);
  g_auto (QpOwnedPosition) before =
    qp_record_get_position_before (record, qp_record_get_cursor (record));

  return qp_problem_is_play (qp_record_get_current (record)->node)
         && has_second_player_the_turn (first) == has_second_player_the_turn (before);
}

static QpOwnedPosition
borrow_position (const Proof *self)
{
  return (QpOwnedPosition){ qp_record_get_game (self->record),
                            (QpPosition *) qp_record_get_position (self->record) };
}

/* Whether the goal is reached from @held, with at most one in @last_share of a second's nodes. */
static gboolean
holds (Proof *self, QpOwnedPosition held, guint last_share, QpMove *move)
{
  for (guint share = FIRST_SHARE; share >= last_share; share /= GROWTH)
    {
      self->prover.limits.nodes = MAX (held.game->ai->bench_nodes / share, 1);
      if (qp_prove (&self->prover, held, move))
        return TRUE;
      if (qp_prover_has_goal (&self->prover, held.game))
        break;
    }
  return FALSE;
}

static void
prove_wrong_move (Proof *self)
{
  if (holds (self, borrow_position (self), DOUBTING_SHARE, NULL))
    faults_add (self->faults, self->record, _ ("This move is marked as wrong, but it works"));
  else if (qp_record_get_current (self->record)->node->parent == self->start)
    self->can_fail = TRUE;
}

/* Returns whether the line is worth following. */
static gboolean
prove_right_move (Proof *self, gboolean is_last)
{
  QpOwnedPosition now = borrow_position (self);
  QpMove next = QP_MOVE_NONE;
  g_autofree char *name = NULL;

  if (!holds (self, now, LAST_SHARE, self->is_puzzle ? &next : NULL))
    faults_add (self->faults, self->record,
                _ ("This line is marked as right, but the goal cannot be proved after it"));
  else if (self->is_puzzle && is_last && next != QP_MOVE_NONE)
    faults_add (self->faults, self->record,
                _ ("The line ends before its point is made. Play would go on with %s"),
                name = now.game->notation->format_move (now.position, next));
  else if (self->is_puzzle && !is_last && next == QP_MOVE_NONE)
    faults_add (self->faults, self->record, _ ("The line goes on after its point is made"));
  else
    return TRUE;
  return FALSE;
}

/* A defence needs no proof of its own where the solver's answer to it has one. */
static void
prove_lines (Proof *self, const QpNode *parent)
{
  for (QpNode *node = parent->child; node != NULL; node = node->sibling)
    {
      gboolean is_last = qp_problem_find_right (self->start, node) == NULL, is_own;

      qp_record_go_to (self->record, node);
      is_own = is_solvers_move (self->record, self->first_step);
      if (qp_problem_is_right (self->start, node))
        {
          if (!(is_own || is_last) || prove_right_move (self, is_last))
            prove_lines (self, node);
        }
      else if (is_own && qp_problem_is_marked (self->start))
        prove_wrong_move (self);
    }
}

/* The pass, which is listed last, is the likeliest to fail. */
static gboolean
find_failing_move (Proof *self)
{
  QpOwnedPosition start = borrow_position (self);
  QpMove moves[QP_MAX_MOVES];

  for (int i = start.game->rules->list_moves (start.position, moves); i-- > 0;)
    {
      g_auto (QpOwnedPosition) next = qp_owned_position_copy (start.game, start.position);
      const QpNode *node = qp_record_find_child (self->record, moves[i]);

      if ((node == NULL || !qp_problem_is_right (self->start, node))
          && qp_game_play (next.game, next.position, moves[i], NULL)
          && !holds (self, next, FIRST_SHARE / GROWTH, NULL))
        return TRUE;
    }
  return FALSE;
}

static void
prove (QpRecord *record, gboolean is_puzzle, Faults *faults)
{
  const QpGame *game = qp_record_get_game (record);
  g_autoptr (QpPlayer) engine = qp_computer_new_analyst (game);
  Proof self = { record,
                 qp_record_get_cursor (record),
                 qp_record_get_current (record)->node,
                 { qp_record_get_root (record),
                   game->rules->get_turn (qp_record_get_position (record)),
                   engine,
                   { QP_MAX_LEVEL, .seed = 1, .memory_mb = 2 } },
                 is_puzzle,
                 .faults = faults };

  if (!holds (&self, borrow_position (&self), LAST_SHARE, NULL))
    {
      faults_add (faults, NULL, _ ("The goal cannot be proved from the start"));
      return;
    }

  prove_lines (&self, self.start);
  qp_record_seek (record, self.first_step);

  /* A comment may tell the solver that any move will do. */
  if (is_puzzle && !self.can_fail && qp_props_get (&self.start->props, "C") == NULL
      && !find_failing_move (&self))
    faults_add (faults, NULL, _ ("Every move works"));
}

void
prove_lesson_step (QpRecord *record, Faults *faults)
{
  prove (record, FALSE, faults);
}

void
prove_puzzle (QpRecord *record, Faults *faults)
{
  prove (record, TRUE, faults);
}
