#include "qp-puzzle.h"

#include "qp-edit.h"
#include "qp-problem.h"
#include "qp-verdict.h"

#include <glib/gi18n.h>

enum
{
  REPLY_PAUSE_MS = 400,
};

struct _QpPuzzle
{
  GObject parent;
  QpPuzzleKind kind;
  QpPuzzleState state;
  QpCollection *collection; /* which holds `start` */
  const QpNode *start;
  const QpNode
    *place; /* in that tree, where the person is to move; NULL once the play has left it */
  QpMatch *match;
  guint step;                   /* of the match, after the last move that is known to be right */
  guint8 marked[QP_MAX_POINTS]; /* the pieces that the problem is about */
  const char *mark;             /* the property that shows those, or NULL */
  QpJudge *judge;
  gboolean provable; /* the judge can tell a right move that the record lacks */
  GCancellable *work;
  guint pace;
  guint pause;
  gboolean replying;

  /* The verdict on the person's move, while it waits to be shown. */
  QpAttempt attempt;
  QpMove reply;
  const QpNode *next; /* the node of the move, and then that of the reply */
};

G_DEFINE_FINAL_TYPE (QpPuzzle, qp_puzzle, G_TYPE_OBJECT)

static QpRecord *
get_record (QpPuzzle *self)
{
  return qp_match_get_record (self->match);
}

static void
enter (QpPuzzle *self, QpPuzzlePhase phase)
{
  self->state.phase = phase;
  g_signal_emit_by_name (self, "changed");
}

static void
take_note (QpPuzzle *self, const QpNode *node)
{
  if (node != NULL && self->kind == QP_PUZZLE_PROBLEM && qp_props_get (&node->props, "C") != NULL)
    self->state.note = qp_props_get (&node->props, "C");
}

static void
on_wrong_shown (gpointer data)
{
  QpPuzzle *self = data;

  self->pause = 0;
  qp_match_seek (self->match, self->step);
  enter (self, QP_PUZZLE_ASKING);
}

/* The node of the move that the record has next, or NULL. */
static const QpNode *
find_sequel (QpPuzzle *self, const QpNode *node)
{
  if (node == NULL || self->kind == QP_PUZZLE_RETRY)
    return NULL;
  if (self->kind == QP_PUZZLE_PROBLEM)
    return qp_problem_find_right (self->start, node);

  do
    node = node->child;
  while (node != NULL && qp_node_get_move (node) == NULL);
  return node;
}

static void
on_verdict_due (gpointer data)
{
  QpPuzzle *self = data;
  QpPuzzleState *state = &self->state;
  gboolean goes_on;

  self->replying = TRUE;
  goes_on = self->reply != QP_MOVE_NONE && qp_match_play (self->match, self->reply, NULL);
  self->replying = FALSE;
  self->pause = 0;
  take_note (self, self->next);
  state->attempt = self->attempt;
  state->unproven = self->attempt == QP_ATTEMPT_UNPROVEN;
  if (self->attempt >= QP_ATTEMPT_UNLISTED)
    {
      state->erred = TRUE;
      self->pause =
        g_timeout_add_once (goes_on ? 2 * self->pace : self->pace, on_wrong_shown, self);
      enter (self, QP_PUZZLE_WRONG);
      return;
    }

  state->n_found++;
  state->n_unaided += !state->erred && state->n_hints == 0;
  state->erred = FALSE;
  state->n_hints = 0;
  self->place = self->next;
  if (!state->unproven)
    self->step = qp_record_get_cursor (get_record (self));
  goes_on = goes_on && qp_match_get_status (self->match)->phase == QP_PHASE_PLAYING
            && (self->place == NULL || find_sequel (self, self->place) != NULL);
  enter (self, goes_on || state->unproven ? QP_PUZZLE_ASKING : QP_PUZZLE_SOLVED);
}

/* A block of three points by three, which the move is seldom the middle of. */
static void
mark_neighbourhood (QpPuzzle *self, QpPoint point)
{
  g_autoptr (QpScene) scene = qp_match_build_scene (self->match);
  QpGrid grid = qp_scene_get_grid (scene);
  int left = MAX (MIN (point % grid.columns / 3 * 3, grid.columns - 3), 0),
      top = MAX (MIN (point / grid.columns / 3 * 3, grid.rows - 3), 0);

  for (int i = 0; i < 9; i++)
    if (qp_grid_contains (grid, left + i % 3, top + i / 3)
        && qp_scene_get_piece (scene, (top + i / 3) * grid.columns + left + i % 3).kind == 0)
      qp_edit_toggle_mark (self->match, QP_MARK_SQUARE, (top + i / 3) * grid.columns + left + i % 3,
                           QP_POINT_NONE);
}

static void
show_hint (QpPuzzle *self, QpMove move)
{
  QpPoint from = qp_move_from (move), to = qp_move_to (move);

  if (to != QP_POINT_NONE && from != QP_POINT_NONE)
    qp_edit_toggle_mark (self->match, self->state.n_hints == 0 ? QP_MARK_CIRCLE : QP_MARK_ARROW,
                         from, self->state.n_hints == 0 ? QP_POINT_NONE : to);
  else if (to != QP_POINT_NONE && self->state.n_hints == 0)
    mark_neighbourhood (self, to);
  else if (to != QP_POINT_NONE)
    qp_edit_toggle_mark (self->match, QP_MARK_CIRCLE, to, QP_POINT_NONE);
  self->state.n_hints++;
  self->state.hint = move;
  enter (self, QP_PUZZLE_ASKING);
}

/* A puzzle that has gone has cancelled its questions. */
static void
on_hint_found (GObject *source, GAsyncResult *result, gpointer self)
{
  QpAttempt attempt;
  QpMove move;

  if (qp_judge_ask_finish (result, &attempt, &move))
    show_hint (self, move);
}

static void
on_judged (GObject *source, GAsyncResult *result, gpointer data)
{
  QpPuzzle *self = data;
  QpAttempt attempt;
  QpMove reply;

  if (!qp_judge_ask_finish (result, &attempt, &reply))
    return;

  /* What the record says of the move stands, unless it is proven to win all the same. The turn
   * comes back to the person even where the other side has nothing to play. */
  self->attempt = attempt == QP_ATTEMPT_NO_WIN ? self->attempt : attempt;
  self->reply = reply == QP_MOVE_NONE && attempt == QP_ATTEMPT_UNPROVEN ? QP_MOVE_PASS : reply;
  self->pause = g_timeout_add_once (self->pace / 2, on_verdict_due, self);
}

/* The node of the person's @move in the source, or NULL. */
static const QpNode *
find_node (QpPuzzle *self, QpMove move)
{
  const QpNode *node = self->kind == QP_PUZZLE_GUESS ? find_sequel (self, self->place)
                       : self->place != NULL         ? self->place->child
                                                     : NULL;

  while (node != NULL && qp_record_read_move (get_record (self), node) != move)
    node = node->sibling;
  return node;
}

/* What the record has to say of the person's move, which has that @node in it or none. */
static QpAttempt
look_up (QpPuzzle *self, const QpNode *node)
{
  const QpNode *played = self->start->child;

  if (self->kind == QP_PUZZLE_GUESS)
    return node != NULL ? QP_ATTEMPT_RIGHT : QP_ATTEMPT_WRONG;
  if (self->kind == QP_PUZZLE_RETRY && node != NULL && qp_verdict_find_better (played) != NULL)
    return node == played                            ? QP_ATTEMPT_WRONG
           : node == qp_verdict_find_better (played) ? QP_ATTEMPT_RIGHT
                                                     : QP_ATTEMPT_NO_WIN;
  if (find_sequel (self, self->start) == NULL)
    return QP_ATTEMPT_NO_WIN;
  if (node != NULL && qp_problem_is_right (self->start, node))
    return QP_ATTEMPT_RIGHT;
  if (node != NULL && qp_problem_is_marked (self->start))
    return QP_ATTEMPT_WRONG;
  return qp_props_get (qp_record_get_root (get_record (self)), "QP") != NULL && self->provable
           ? QP_ATTEMPT_NO_WIN
           : QP_ATTEMPT_UNLISTED;
}

static void
judge (QpPuzzle *self, QpMove move)
{
  const QpNode *node = find_node (self, move);
  gboolean right;

  self->state.note = NULL;
  self->next = NULL;
  self->attempt = look_up (self, node);
  right = self->attempt == QP_ATTEMPT_RIGHT;
  take_note (self, node);
  if (self->attempt == QP_ATTEMPT_NO_WIN
      || (!right && self->provable && self->kind == QP_PUZZLE_PROBLEM))
    qp_judge_ask_async (self->judge, get_record (self), FALSE, self->work, on_judged, self);
  else
    {
      if (node != NULL && self->kind != QP_PUZZLE_RETRY)
        self->next = right ? find_sequel (self, node) : node->child;
      self->reply =
        self->next != NULL ? qp_record_read_move (get_record (self), self->next) : QP_MOVE_NONE;
      self->pause = g_timeout_add_once (self->pace, on_verdict_due, self);
    }
  enter (self, QP_PUZZLE_JUDGING);
}

/* The pieces that the problem is about stay marked for as long as they stand. */
static void
carry_marks (QpPuzzle *self)
{
  const QpRecord *record = get_record (self);
  QpProps *props = &qp_record_get_current (record)->node->props;
  g_autoptr (QpScene) scene = qp_record_build_scene (record, qp_record_get_cursor (record));
  guint8 standing[QP_MAX_POINTS];

  for (QpPoint point = 0; point < qp_grid_count (qp_scene_get_grid (scene)); point++)
    standing[point] = self->marked[point] && qp_scene_get_piece (scene, point).kind != 0;
  if (qp_props_get (props, self->mark) == NULL)
    qp_grid_write_points (qp_scene_get_grid (scene), props, self->mark, standing, TRUE);
}

/* It is the first to hear, so the board sees the marks. */
static void
on_match_changed (QpPuzzle *self, QpChange change)
{
  const QpRecord *record = get_record (self);

  if (!(change & QP_CHANGE_MOVED))
    return;

  if (self->mark != NULL)
    carry_marks (self);
  if (self->replying || self->state.phase == QP_PUZZLE_SOLVED)
    return;
  if (self->state.phase == QP_PUZZLE_ASKING)
    judge (self, qp_record_get_current (record)->move);
  else
    qp_match_seek (self->match, qp_record_get_cursor (record) - 1);
}

void
qp_puzzle_hint (QpPuzzle *self)
{
  const QpNode *sequel =
    self->kind == QP_PUZZLE_RETRY && self->place != NULL && self->place->child != NULL
      ? qp_verdict_find_better (self->place->child)
      : find_sequel (self, self->place);

  if (self->state.phase != QP_PUZZLE_ASKING || self->state.n_hints >= QP_PUZZLE_MAX_HINTS)
    return;

  if (self->state.n_hints > 0)
    show_hint (self, self->state.hint);
  else if (sequel != NULL)
    show_hint (self, qp_record_read_move (get_record (self), sequel));
  else
    {
      qp_judge_ask_async (self->judge, get_record (self), TRUE, self->work, on_hint_found, self);
      enter (self, QP_PUZZLE_JUDGING);
    }
}

static char *
describe_hint (QpPuzzle *self, const QpOptions *style)
{
  const QpRecord *record = get_record (self);
  QpMove hint = self->state.hint;
  g_autofree char *label = NULL;

  if (hint == QP_MOVE_NONE)
    return g_strdup (_ ("There is no hint here."));
  if (self->state.n_hints == 1 && qp_move_to (hint) != QP_POINT_NONE)
    return g_strdup (qp_move_from (hint) != QP_POINT_NONE
                       ? _ ("Hint: move the marked piece.")
                       : _ ("Hint: it is one of the marked points."));

  label =
    qp_game_label_move (qp_record_get_game (record), qp_record_get_position (record), hint, style);
  return g_strdup_printf (_ ("Hint: %s"), label);
}

char *
qp_puzzle_describe (QpPuzzle *self, const QpOptions *style)
{
  static const char *const rulings[] = {
    [QP_ATTEMPT_RIGHT] = N_ ("Right. Go on."),
    [QP_ATTEMPT_GOOD] = N_ ("A good move: Qipan finds none that is clearly better."),
    [QP_ATTEMPT_UNPROVEN] =
      N_ ("The file has no answer, and Qipan cannot prove one. Play on to see."),
    [QP_ATTEMPT_UNLISTED] = N_ ("That is not the file’s answer. Try another move."),
    [QP_ATTEMPT_NO_WIN] = N_ ("Qipan finds no forced win after that. Try again."),
    [QP_ATTEMPT_WRONG] = N_ ("That does not work. Try again."),
  };
  const QpPuzzleState *state = &self->state;
  gboolean guessing = self->kind == QP_PUZZLE_GUESS;

  if (state->phase == QP_PUZZLE_JUDGING)
    return g_strdup ("…");
  if (state->phase == QP_PUZZLE_SOLVED && state->attempt == QP_ATTEMPT_RIGHT)
    return g_strdup (guessing ? _ ("That was the end of the game.") : _ ("Solved!"));
  if (state->phase == QP_PUZZLE_ASKING && state->n_hints > 0)
    return describe_hint (self, style);
  if (state->erred && guessing)
    return g_strdup (_ ("Something else was played. Try again."));
  return g_strdup (state->erred || state->n_found > 0 ? _ (rulings[state->attempt])
                                                      : _ ("Your move."));
}

void
qp_puzzle_set_pace (QpPuzzle *self, guint milliseconds)
{
  self->pace = milliseconds;
}

QpMatch *
qp_puzzle_get_match (QpPuzzle *self)
{
  return self->match;
}

const QpPuzzleState *
qp_puzzle_get_state (QpPuzzle *self)
{
  return &self->state;
}

static void
qp_puzzle_dispose (GObject *object)
{
  QpPuzzle *self = QP_PUZZLE (object);

  g_cancellable_cancel (self->work);
  g_clear_object (&self->work);
  g_clear_handle_id (&self->pause, g_source_remove);
  g_clear_object (&self->match);
  g_clear_pointer (&self->judge, qp_judge_unref);
  g_clear_pointer (&self->collection, qp_collection_unref);
  G_OBJECT_CLASS (qp_puzzle_parent_class)->dispose (object);
}

static void
qp_puzzle_class_init (QpPuzzleClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = qp_puzzle_dispose;
  g_signal_new ("changed", QP_TYPE_PUZZLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
qp_puzzle_init (QpPuzzle *self)
{
  self->work = g_cancellable_new ();
}

/* The line up to the cursor and no further. Problems often leave it to their first move, or to
 * a comment, to say whose turn it is. */
static QpRecord *
copy_start (const QpRecord *source)
{
  QpRecord *record = qp_record_copy_line (source, 0);
  QpNode *node = qp_record_get_current (record)->node, *rest = node->child;
  const QpGame *game = qp_record_get_game (record);
  QpSide mover =
    rest != NULL ? qp_record_get_mover (record, rest) : qp_problem_read_turn (game, node);

  if (rest != NULL)
    qp_node_move (rest, NULL, 0);
  qp_record_reload (record, node);
  g_clear_pointer (&rest, qp_node_free);
  if (mover != QP_SIDE_NONE && mover != game->rules->get_turn (qp_record_get_position (record)))
    {
      qp_props_set (&node->props, "PL", game->identity->sides[mover].sgf);
      qp_record_reload (record, node);
    }
  return record;
}

static void
choose_judge (QpPuzzle *self)
{
  const QpRecord *record = get_record (self);
  gboolean has_goal = qp_props_get (qp_record_get_root (record), "QS") != NULL;
  QpGoal goal = self->kind != QP_PUZZLE_PROBLEM                       ? QP_GOAL_GOOD_MOVE
                : has_goal || find_sequel (self, self->start) != NULL ? QP_GOAL_PROOF
                                                                      : QP_GOAL_PROBLEM;

  if (has_goal || goal == QP_GOAL_PROBLEM)
    self->mark = qp_problem_read_marks (record, self->marked);
  self->provable = has_goal || qp_record_get_game (record)->scoring == NULL;
  self->judge = qp_judge_new (record, goal, self->mark != NULL ? self->marked : NULL);
}

QpPuzzle *
qp_puzzle_new (const QpRecord *record, QpPuzzleKind kind)
{
  QpPuzzle *self = g_object_new (QP_TYPE_PUZZLE, NULL);

  self->kind = kind == QP_PUZZLE_LESSON ? QP_PUZZLE_PROBLEM : kind;
  self->pace = REPLY_PAUSE_MS;
  self->collection = qp_collection_ref (qp_record_get_collection (record));
  self->start = self->place = qp_record_get_current (record)->node;
  self->match = qp_match_new (copy_start (record));
  self->step = qp_record_get_cursor (get_record (self));
  qp_match_set_editing (self->match, TRUE); /* so that no seat, clock or result has a say */
  self->state.solver = qp_match_get_status (self->match)->turn;
  choose_judge (self);
  take_note (self, qp_record_get_step (record, 0)->node);
  take_note (self, self->start);
  g_signal_connect_object (self->match, "changed", G_CALLBACK (on_match_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}
