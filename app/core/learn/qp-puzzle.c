#include "qp-puzzle.h"

#include "qp-lesson.h"
#include "qp-markup.h"
#include "qp-problem.h"
#include "qp-puzzle-marks.h"

enum
{
  REPLY_PAUSE_MS = 400,
  SLOW_MOVES = 6, /* of a line that is played out; the rest of a ladder or an ending goes faster */
  MAX_MOVES = 160,
};

/* A refutation or a solution, while it is played out: first from the tree, then from the judge. */
typedef struct
{
  const QpNode *next;
  QpRuling ruling;
  int n_used;    /* of the ruling's line */
  gboolean asks; /* the judge, when it has no moves left */
  gint64 due;    /* the time of the next move */
} Line;

struct _QpPuzzle
{
  GObject parent;
  QpPuzzleState state;
  QpAnswerKey key;
  QpStakes stakes;
  QpJudge *judge;
  QpMatch *match;
  QpSide seat;         /* the person's, which a swap of sides leaves as it is */
  const QpNode *place; /* in the key's tree, where the person is to move */
  guint step;          /* of the match, after the last move that is known to be right */
  char *step_note;     /* the note as it was there, which may say what to do next */
  guint pace;
  gboolean keeps_refutations;
  GCancellable *work;
  guint pause;

  /* The move that is being made or judged: its node, and whether the puzzle itself makes it. */
  const QpNode *node;
  gboolean replying;
  QpAttempt attempt;
  gboolean judged;    /* the line's ruling is on this move, and counts */
  gboolean explained; /* its line in the tree has a comment */
  Line line;
};

G_DEFINE_FINAL_TYPE (QpPuzzle, qp_puzzle, G_TYPE_OBJECT)

static QpRecord *
get_record (QpPuzzle *self)
{
  return qp_match_get_record (self->match);
}

static QpSide
get_seat_to_move (QpPuzzle *self)
{
  const QpRecord *record = get_record (self);
  QpSide turn = qp_match_get_status (self->match)->turn;

  return qp_game_is_swapped (qp_record_get_game (record), qp_record_get_position (record))
           ? qp_side_other (turn)
           : turn;
}

static void
enter (QpPuzzle *self, QpPuzzlePhase phase)
{
  self->state.phase = phase;
  g_signal_emit_by_name (self, "changed");
}

static void
ask (QpPuzzle *self, QpQuestion question, GAsyncReadyCallback callback)
{
  qp_judge_ask_async (self->judge, get_record (self), question, self->work, callback, self);
}

static void
pause_until_due (QpPuzzle *self, GSourceOnceFunc func)
{
  gint64 left = (self->line.due - g_get_monotonic_time ()) / G_TIME_SPAN_MILLISECOND;

  self->pause = g_timeout_add_once ((guint) MAX (left, 0), func, self);
}

static void
set_due (QpPuzzle *self, guint n_paces)
{
  self->line.due =
    g_get_monotonic_time () + (gint64) n_paces * self->pace * G_TIME_SPAN_MILLISECOND;
}

static void
append_note (QpPuzzle *self, const char *text)
{
  g_autofree char *before = text != NULL ? g_steal_pointer (&self->state.note) : NULL;

  if (text != NULL)
    self->state.note = before != NULL ? g_strjoin ("\n", before, text, NULL) : g_strdup (text);
}

/* The comments of a game that was played are no part of a puzzle on it. */
static void
add_note (QpPuzzle *self, const QpNode *node, const char *id)
{
  g_autofree char *text = node != NULL && self->key.goal != QP_GOAL_GOOD_MOVE
                            ? qp_lesson_choose_text (qp_props_get (&node->props, id))
                            : NULL;

  append_note (self, text);
}

/* The puzzle's own @move, which has that @node in the tree or none. */
static gboolean
play (QpPuzzle *self, QpMove move, const QpNode *node)
{
  gboolean played;

  self->node = node;
  self->replying = TRUE;
  played = move != QP_MOVE_NONE && qp_match_play (self->match, move, NULL);
  self->replying = FALSE;
  if (played)
    add_note (self, node, "C");
  return played;
}

static QpMove
read_move (QpPuzzle *self, const QpNode *node)
{
  const QpRecord *record = get_record (self);

  return qp_answer_key_read_move (qp_record_get_game (record), qp_record_get_position (record),
                                  node);
}

/* Playing a line out */

static void continue_line (QpPuzzle *self);

static void
on_wrong_shown (gpointer self)
{
  QP_PUZZLE (self)->pause = 0;
  qp_puzzle_take_back (self);
}

static void
end_line (QpPuzzle *self)
{
  if (self->state.phase == QP_PUZZLE_SHOWING)
    enter (self, QP_PUZZLE_SHOWN);
  else if (self->keeps_refutations
           && (self->state.n_shown > 0 || self->state.futile || self->explained))
    enter (self, QP_PUZZLE_REFUTED);
  else
    {
      set_due (self, self->state.n_shown > 0 ? 3 : 2);
      pause_until_due (self, on_wrong_shown);
    }
}

static void
on_line_due (gpointer data)
{
  QpPuzzle *self = data;
  Line *line = &self->line;
  const QpNode *node = line->next;

  self->pause = 0;
  if (!play (self, node != NULL ? read_move (self, node) : line->ruling.line[line->n_used++], node))
    {
      end_line (self);
      return;
    }

  if (node != NULL)
    line->next = self->state.phase == QP_PUZZLE_SHOWING
                   ? qp_answer_key_find_sequel (&self->key, node)
                   : node->child;
  set_due (self, ++self->state.n_shown < SLOW_MOVES ? 2 : 1);
  enter (self, self->state.phase);
  continue_line (self);
}

/* Past its first move, a line is worth watching only while it is forced. A puzzle that has gone, or
 * moved on, has cancelled its questions. */
static void
on_line_found (GObject *source, GAsyncResult *result, gpointer data)
{
  const QpRuling *ruling = qp_judge_ask_finish (result);
  QpPuzzle *self = data;
  QpSide winner;

  if (ruling == NULL)
    return;

  winner = self->state.phase == QP_PUZZLE_SHOWING ? self->state.solver
                                                  : qp_side_other (self->state.solver);
  self->line.ruling = *ruling;
  self->line.asks = ruling->winner == winner && ruling->length > 0;
  self->line.n_used = self->line.asks || self->state.n_shown == 0 ? 0 : ruling->length;
  continue_line (self);
}

static void
continue_line (QpPuzzle *self)
{
  Line *line = &self->line;
  gboolean goes_on =
    self->state.n_shown < MAX_MOVES && qp_match_get_status (self->match)->phase == QP_PHASE_PLAYING;

  if (goes_on && (line->next != NULL || line->n_used < line->ruling.length))
    pause_until_due (self, on_line_due);
  else if (goes_on && line->asks)
    ask (self, QP_QUESTION_PLAY, on_line_found);
  else
    end_line (self);
}

/* Judging the person's move */

/* The author's refutation comes before the judge's. */
static void
refute (QpPuzzle *self)
{
  const QpAnswerKey *key = &self->key;
  Line *line = &self->line;

  line->next = self->node != NULL && key->kind != QP_PUZZLE_RETRY ? self->node->child : NULL;
  line->n_used = line->next != NULL ? line->ruling.length : 0;
  line->asks =
    key->kind == QP_PUZZLE_RETRY || (self->judged && key->provable && line->ruling.length > 0);
  self->explained = self->state.note != NULL;
  for (const QpNode *node = line->next; node != NULL; node = node->child)
    self->explained |= qp_props_get (&node->props, "C") != NULL;
  if (!self->explained)
    add_note (self, key->root, "QWR");
  self->state.futile = self->judged && key->has_goal && line->next == NULL
                       && line->ruling.length == 0
                       && qp_match_get_status (self->match)->phase == QP_PHASE_PLAYING;
  self->state.missed = self->state.erred = TRUE;
  enter (self, QP_PUZZLE_WRONG);
  continue_line (self);
}

/* Each returns whether there is more for the person to find. */
static gboolean
reply_from_tree (QpPuzzle *self)
{
  const QpNode *next = qp_answer_key_find_sequel (&self->key, self->place = self->node);

  while (next != NULL && get_seat_to_move (self) != self->seat
         && play (self, read_move (self, next), next))
    next = qp_answer_key_find_sequel (&self->key, self->place = next);
  return next != NULL && get_seat_to_move (self) == self->seat;
}

/* After a move that is unproven, the turn comes back even if the other side has nothing to play. */
static gboolean
reply_from_judge (QpPuzzle *self)
{
  const QpRuling *ruling = &self->line.ruling;
  QpMove reply = ruling->length > 0     ? ruling->line[0]
                 : self->state.unproven ? QP_MOVE_PASS
                                        : QP_MOVE_NONE;

  self->place = NULL;
  return reply != QP_MOVE_NONE
         && (get_seat_to_move (self) == self->seat || play (self, reply, NULL)) && !ruling->is_last;
}

static void
on_verdict_due (gpointer data)
{
  QpPuzzle *self = data;
  QpPuzzleState *state = &self->state;
  gboolean goes_on;

  self->pause = 0;
  state->attempt = self->attempt;
  state->unproven = self->attempt == QP_ATTEMPT_UNPROVEN;
  add_note (self, self->node, "C");
  if (self->attempt >= QP_ATTEMPT_UNLISTED)
    {
      refute (self);
      return;
    }

  state->n_found++;
  state->n_unaided += !state->erred && state->n_hints == 0;
  state->erred = FALSE;
  state->n_hints = 0;
  goes_on = (self->judged ? reply_from_judge (self) : reply_from_tree (self))
            && qp_match_get_status (self->match)->phase == QP_PHASE_PLAYING;
  if (!state->unproven)
    self->step = qp_record_get_cursor (get_record (self));
  g_free (self->step_note);
  self->step_note = g_strdup (state->note);
  enter (self, goes_on || state->unproven ? QP_PUZZLE_ASKING : QP_PUZZLE_SOLVED);
}

/* What the tree says of a move stands, unless it is proven to win all the same. Where a right line
 * ends, the judge only says whether there is more to play for. */
static void
on_judged (GObject *source, GAsyncResult *result, gpointer data)
{
  const QpRuling *ruling = qp_judge_ask_finish (result);
  QpPuzzle *self = data;

  if (ruling == NULL)
    return;

  self->line.ruling = *ruling;
  self->judged = self->attempt != QP_ATTEMPT_RIGHT
                 || (ruling->attempt == QP_ATTEMPT_RIGHT && ruling->length > 0 && !ruling->is_last);
  if (self->judged && ruling->attempt < QP_ATTEMPT_UNLISTED)
    self->node = NULL;
  if (self->judged && ruling->attempt != QP_ATTEMPT_NO_WIN)
    self->attempt = ruling->attempt;
  pause_until_due (self, on_verdict_due);
}

static void
judge (QpPuzzle *self)
{
  g_clear_pointer (&self->state.note, g_free);
  self->line = (Line){ NULL };
  self->state.n_shown = 0;
  self->judged = FALSE;
  self->attempt = qp_answer_key_rule (&self->key, self->node);
  set_due (self, 1);
  if (qp_answer_key_needs_judge (&self->key, self->node, self->attempt))
    ask (self, QP_QUESTION_RULING, on_judged);
  else
    pause_until_due (self, on_verdict_due);
  enter (self, QP_PUZZLE_JUDGING);
}

/* It is the first to hear, so the board sees the marks. Once a puzzle is over the person may play
 * on, but a lesson's words are about the position as it stands. */
static void
on_match_changed (QpPuzzle *self, QpChange change)
{
  QpRecord *record = get_record (self);
  gboolean asking = !self->replying && self->state.phase == QP_PUZZLE_ASKING;

  if (!(change & QP_CHANGE_MOVED))
    return;

  if (!self->replying && !asking
      && (!qp_puzzle_state_is_over (&self->state) || self->key.kind == QP_PUZZLE_LESSON))
    {
      qp_match_seek (self->match, qp_record_get_cursor (record) - 1);
      return;
    }

  if (!self->replying)
    self->node = asking ? qp_answer_key_find_played (&self->key, self->place, record) : NULL;
  qp_puzzle_mark_move (record, self->key.goal != QP_GOAL_GOOD_MOVE ? self->node : NULL,
                       &self->stakes);
  qp_puzzle_widen_view (record, self->replying && self->node == NULL);
  if (asking)
    judge (self);
}

/* What the person may ask for */

static void
stop_work (QpPuzzle *self)
{
  g_cancellable_cancel (self->work);
  g_clear_object (&self->work);
  g_clear_handle_id (&self->pause, g_source_remove);
}

static void
return_to_step (QpPuzzle *self)
{
  stop_work (self);
  self->work = g_cancellable_new ();
  qp_match_seek (self->match, self->step);
}

void
qp_puzzle_take_back (QpPuzzle *self)
{
  if (!qp_puzzle_state_is_wrong (&self->state))
    return;

  return_to_step (self);
  append_note (self, self->step_note);
  enter (self, QP_PUZZLE_ASKING);
}

void
qp_puzzle_give_up (QpPuzzle *self)
{
  if (self->state.phase != QP_PUZZLE_ASKING && !qp_puzzle_state_is_wrong (&self->state))
    return;

  return_to_step (self);
  g_clear_pointer (&self->state.note, g_free);
  self->line = (Line){ qp_answer_key_find_best (&self->key, self->place) };
  self->line.asks = self->line.next == NULL || self->key.plays_out;
  self->state.missed = TRUE;
  self->state.erred = FALSE;
  self->state.n_shown = 0;
  set_due (self, 1);
  enter (self, QP_PUZZLE_SHOWING);
  continue_line (self);
}

/* A lesson's own marks would be lost among those of a neighbourhood, so its hint is the point. */
static void
show_hint (QpPuzzle *self, QpMove move)
{
  gboolean exact = self->state.n_hints > 0 || qp_move_to (move) == QP_POINT_NONE
                   || (self->key.kind == QP_PUZZLE_LESSON && qp_move_from (move) == QP_POINT_NONE);

  if (self->state.erred)
    {
      g_free (self->state.note);
      self->state.note = g_strdup (self->step_note);
    }
  qp_puzzle_mark_hint (self->match, move, exact);
  self->state.n_hints = exact ? QP_PUZZLE_MAX_HINTS : 1;
  self->state.hint = move;
  self->state.missed |= move != QP_MOVE_NONE;
  enter (self, QP_PUZZLE_ASKING);
}

static void
on_hint_found (GObject *source, GAsyncResult *result, gpointer self)
{
  const QpRuling *ruling = qp_judge_ask_finish (result);

  if (ruling != NULL)
    show_hint (self, ruling->length > 0 ? ruling->line[0] : QP_MOVE_NONE);
}

void
qp_puzzle_hint (QpPuzzle *self)
{
  const QpNode *best = qp_answer_key_find_best (&self->key, self->place);

  qp_puzzle_take_back (self);
  if (self->state.phase != QP_PUZZLE_ASKING || self->state.n_hints >= QP_PUZZLE_MAX_HINTS)
    return;

  if (self->state.n_hints > 0)
    show_hint (self, self->state.hint);
  else if (best != NULL)
    show_hint (self, read_move (self, best));
  else
    {
      ask (self, QP_QUESTION_PLAY, on_hint_found);
      enter (self, QP_PUZZLE_JUDGING);
    }
}

void
qp_puzzle_set_pace (QpPuzzle *self, guint milliseconds)
{
  self->pace = milliseconds;
}

void
qp_puzzle_keep_refutations (QpPuzzle *self)
{
  self->keeps_refutations = TRUE;
}

void
qp_puzzle_crop (QpPuzzle *self, QpCrop crop)
{
  qp_puzzle_mark_view (get_record (self), crop);
}

/* With the seats of a game that was played here, the computer would play on in it. */
QpRecord *
qp_puzzle_copy_line (QpPuzzle *self)
{
  QpRecord *copy = qp_record_copy_line (get_record (self), 0);

  qp_props_set (qp_record_get_root (copy), "QB", NULL);
  qp_props_set (qp_record_get_root (copy), "QW", NULL);
  qp_record_seek (copy, self->state.first_step);
  for (QpNode *node = qp_record_get_current (copy)->node; node != NULL; node = node->child)
    for (const char *const *id = qp_markup_ids; *id != NULL; id++)
      qp_props_set (&node->props, *id, NULL);
  qp_puzzle_mark_move (copy, NULL, &self->stakes);
  return copy;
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

  stop_work (self);
  g_clear_object (&self->match);
  g_clear_pointer (&self->judge, qp_judge_unref);
  g_clear_pointer (&self->state.note, g_free);
  g_clear_pointer (&self->step_note, g_free);
  qp_answer_key_clear (&self->key);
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
  self->pace = REPLY_PAUSE_MS;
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

QpPuzzle *
qp_puzzle_new (const QpRecord *record, QpPuzzleKind kind)
{
  QpPuzzle *self = g_object_new (QP_TYPE_PUZZLE, NULL);
  const QpAnswerKey *key = &self->key;

  qp_answer_key_init (&self->key, record, kind);
  self->place = key->start;
  self->match = qp_match_new (copy_start (record));
  qp_match_set_editing (self->match, TRUE); /* so that no seat, clock or result has a say */
  self->step = self->state.first_step = qp_record_get_cursor (get_record (self));
  self->seat = get_seat_to_move (self);
  self->state.kind = kind;
  self->state.solver = qp_match_get_status (self->match)->turn;

  if (key->has_goal || key->goal == QP_GOAL_PROBLEM || kind == QP_PUZZLE_LESSON)
    qp_stakes_read (&self->stakes, get_record (self));
  self->judge = qp_judge_new (get_record (self), key->goal,
                              self->stakes.id != NULL ? self->stakes.marked : NULL);
  if (kind == QP_PUZZLE_PROBLEM)
    add_note (self, qp_props_get (&key->start->props, "C") != NULL ? key->start : key->root, "C");
  if (kind == QP_PUZZLE_LESSON && !qp_lesson_is_task (key->start))
    self->state.phase = QP_PUZZLE_SOLVED;
  g_signal_connect_object (self->match, "changed", G_CALLBACK (on_match_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}
