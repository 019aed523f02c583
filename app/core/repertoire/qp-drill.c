#include "qp-drill.h"

#include "qp-card.h"
#include "qp-drill-progress.h"
#include "qp-edit.h"
#include "qp-log-file.h"
#include "qp-repertoire.h"

#include <glib/gi18n.h>

enum
{
  PAUSE_MS = 400,
  LONGEST_LINE = 1000, /* moves */
};

struct _QpDrill
{
  GObject parent;
  QpRecord *source; /* until the repertoire is made from it */
  QpRepertoire *repertoire;
  QpDrillProgress *progress;
  GFile *file; /* of that */
  QpWriteQueue *queue;
  QpMatch *match;
  QpDrillState state;

  GHashTable *urgencies; /* of entries: the most pressing QpRecall at or after each */
  GHashTable *passed;    /* the entries of this line, which ends if it comes back to one */
  guint step;            /* of the match, where the play stands */
  QpDrillPhase coming;   /* after the pause; if it is to wait, the play goes on */
  guint pause;
};

G_DEFINE_FINAL_TYPE (QpDrill, qp_drill, G_TYPE_OBJECT)

static QpRecord *
get_record (QpDrill *self)
{
  return qp_match_get_record (self->match);
}

static QpTreeEntry *
find_entry (QpDrill *self, guint step, QpSymmetry *symmetry)
{
  g_auto (QpOwnedPosition) owned = qp_record_get_position_after (get_record (self), step);

  return qp_repertoire_find (self->repertoire, owned.position, symmetry);
}

/* The person is not to learn a bad move, but must know the answer to one. */
static const QpTreeMove *
get_sequel (QpDrill *self, const QpTreeEntry *entry, guint index)
{
  const QpTreeMove *sequel = &g_array_index (entry->sequels, QpTreeMove, index);

  return sequel->is_bad && entry->turn == self->state.side ? NULL : sequel;
}

static QpRecall
get_urgency (QpDrill *self, const QpTreeEntry *entry)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->urgencies, entry));
}

/* Also counts the positions. */
static void
weigh (QpDrill *self, QpTreeEntry *entry, int depth, gint64 now)
{
  QpRecall most = QP_RECALL_KNOWN;
  gboolean asks = FALSE;

  if (depth > LONGEST_LINE || g_hash_table_contains (self->urgencies, entry))
    return;

  g_hash_table_insert (self->urgencies, entry, NULL);
  for (guint i = 0; i < entry->sequels->len; i++)
    {
      const QpTreeMove *sequel = get_sequel (self, entry, i);

      if (sequel == NULL)
        continue;
      weigh (self, sequel->next, depth + 1, now);
      most = MAX (most, get_urgency (self, sequel->next));
      asks = entry->turn == self->state.side;
    }

  if (asks)
    {
      QpRecall own = qp_drill_progress_get (self->progress, entry->key, now);

      self->state.n_positions++;
      self->state.n_known += own == QP_RECALL_KNOWN;
      self->state.n_missed += own == QP_RECALL_MISSED;
      most = MAX (most, own);
    }
  g_hash_table_insert (self->urgencies, entry, GUINT_TO_POINTER (most));
}

static void
weigh_all (QpDrill *self)
{
  g_hash_table_remove_all (self->urgencies);
  self->state.n_positions = self->state.n_known = self->state.n_missed = 0;
  weigh (self, find_entry (self, 0, NULL), 0, qp_get_unix_time ());
}

/* The move towards what is most pressing: the first such, or at random if nothing is and @vary. */
static QpMove
choose_move (QpDrill *self, gboolean vary, QpRecall *urgency)
{
  const QpPosition *position = qp_record_get_position (get_record (self));
  QpSymmetry symmetry;
  const QpTreeEntry *entry = find_entry (self, self->step, &symmetry);
  const QpTreeMove *best = NULL;

  *urgency = QP_RECALL_KNOWN;
  for (guint i = 0, count = 0; entry != NULL && i < entry->sequels->len; i++)
    {
      const QpTreeMove *sequel = get_sequel (self, entry, i);

      if (sequel == NULL)
        continue;
      count++;
      if (best == NULL || get_urgency (self, sequel->next) > *urgency
          || (vary && *urgency == QP_RECALL_KNOWN && g_random_int_range (0, (int) count) == 0))
        {
          best = sequel;
          *urgency = get_urgency (self, sequel->next);
        }
    }
  return best != NULL ? qp_symmetry_map_move (
           symmetry, qp_record_get_game (get_record (self))->board->get_grid (position), best->move)
                      : QP_MOVE_NONE;
}

static void
enter (QpDrill *self, QpDrillPhase phase)
{
  self->state.phase = phase;
  g_signal_emit_by_name (self, "changed");
}

static void
show_answer (QpDrill *self, QpDrillPhase phase)
{
  QpMove move = self->state.answer = choose_move (self, FALSE, &(QpRecall){ 0 });

  qp_edit_clear_marks (self->match);
  if (qp_move_from (move) != QP_POINT_NONE)
    qp_edit_toggle_mark (self->match, QP_MARK_ARROW, qp_move_from (move), qp_move_to (move));
  else
    qp_edit_toggle_mark (self->match, QP_MARK_CIRCLE, qp_move_to (move), QP_POINT_NONE);
  enter (self, phase);
}

/* Plays for the other side, until the person has a move to find or the line is over. */
static void
go_on (QpDrill *self)
{
  for (;; self->step++)
    {
      QpTreeEntry *entry = find_entry (self, self->step, NULL);
      QpMove move = choose_move (self, TRUE, &(QpRecall){ 0 });

      qp_edit_clear_marks (self->match);
      if (entry != NULL && entry->comment != NULL)
        self->state.comment = entry->comment;
      if (entry == NULL || move == QP_MOVE_NONE || !g_hash_table_add (self->passed, entry)
          || !qp_game_is_legal (qp_record_get_game (get_record (self)),
                                qp_record_get_position (get_record (self)), move))
        break;
      if (entry->turn == self->state.side)
        {
          enter (self, QP_DRILL_ASKING);
          return;
        }
      qp_match_play (self->match, move, NULL);
    }
  enter (self, QP_DRILL_LINE_OVER);
}

static void
on_pause_over (gpointer data)
{
  QpDrill *self = data;

  self->pause = 0;
  qp_match_seek (self->match, self->step);
  if (self->coming == QP_DRILL_WAITING)
    go_on (self);
  else
    show_answer (self, self->coming);
}

static void
pause_before (QpDrill *self, QpDrillPhase coming)
{
  g_clear_handle_id (&self->pause, g_source_remove);
  self->coming = coming;
  self->pause = g_timeout_add_once (PAUSE_MS, on_pause_over, self);
  enter (self, QP_DRILL_WAITING);
}

static void
on_stored (GObject *queue, GAsyncResult *result, gpointer data)
{
  g_autoptr (QpDrill) self = data;
  g_autoptr (GError) error = NULL;

  if (!qp_write_queue_write_finish (QP_WRITE_QUEUE (queue), result, &error))
    g_signal_emit_by_name (self, "failed", error->message);
}

static void
note_answer (QpDrill *self, gboolean right)
{
  g_autofree char *line = qp_drill_progress_note (
    self->progress, find_entry (self, self->step, NULL)->key, right, qp_get_unix_time ());

  if (line == NULL)
    return;
  qp_log_file_append_async (self->file, line, self->queue, on_stored, g_object_ref (self));
  weigh_all (self);
}

/* Any move is right that makes the same position as one of the tree's. */
static void
judge (QpDrill *self)
{
  const QpTreeEntry *entry = find_entry (self, self->step, NULL),
                    *reached = find_entry (self, self->step + 1, NULL);
  QpDrillPhase phase = self->state.phase;
  gboolean right = FALSE;
  QpRecall best;

  for (guint i = 0; i < entry->sequels->len; i++)
    right |= get_sequel (self, entry, i) != NULL && get_sequel (self, entry, i)->next == reached;
  if (phase == QP_DRILL_ASKING)
    note_answer (self, right);
  choose_move (self, FALSE, &best);

  if (!right)
    pause_before (self, phase == QP_DRILL_ASKING ? QP_DRILL_CORRECTING : phase);
  else if (phase == QP_DRILL_ASKING && get_urgency (self, reached) == QP_RECALL_KNOWN
           && best > QP_RECALL_KNOWN)
    pause_before (self, QP_DRILL_DIVERTING);
  else
    {
      self->step++;
      self->state.comment = NULL;
      pause_before (self, QP_DRILL_WAITING);
    }
}

static void
on_match_changed (QpDrill *self, QpChange change)
{
  if ((change & QP_CHANGE_MOVED) && self->state.phase != QP_DRILL_WAITING
      && self->state.phase != QP_DRILL_LINE_OVER)
    judge (self);
}

void
qp_drill_start_line (QpDrill *self, QpSide side)
{
  self->state = (QpDrillState){ QP_DRILL_WAITING, side };
  self->step = 0;
  g_hash_table_remove_all (self->passed);
  qp_match_seek (self->match, 0);
  qp_edit_clear_marks (self->match);
  weigh_all (self);
  pause_before (self, QP_DRILL_WAITING);
}

void
qp_drill_give_up (QpDrill *self)
{
  if (self->state.phase != QP_DRILL_ASKING)
    return;
  note_answer (self, FALSE);
  show_answer (self, QP_DRILL_CORRECTING);
}

QpMatch *
qp_drill_get_match (QpDrill *self)
{
  return self->match;
}

const QpDrillState *
qp_drill_get_state (QpDrill *self)
{
  return &self->state;
}

static void
prepare_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  QpDrill *self = object;

  self->progress = qp_drill_progress_read (self->file);
  self->repertoire = qp_repertoire_new (self->source);
  g_task_return_boolean (task, TRUE);
}

static gboolean
has_sequel (QpDrill *self, guint step)
{
  g_auto (QpOwnedPosition) owned = qp_record_get_position_after (self->source, step);
  const QpTreeEntry *entry = qp_repertoire_find (self->repertoire, owned.position, NULL);

  return entry != NULL && entry->sequels->len > 0;
}

void
qp_drill_new_async (const QpRecord *record, GFile *file, QpWriteQueue *queue,
                    GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (QpDrill) self = g_object_new (QP_TYPE_DRILL, NULL);
  g_autoptr (GTask) task = g_task_new (self, NULL, callback, user_data);

  self->file = g_file_dup (file);
  self->queue = g_object_ref (queue);
  self->source = qp_record_copy_line (record, QP_DRILL_MAX_NODES);
  g_task_run_in_thread (task, prepare_in_thread);
}

QpDrill *
qp_drill_new_finish (GAsyncResult *result, GError **error)
{
  QpDrill *self = g_task_get_source_object (G_TASK (result));
  guint step;

  if (!g_task_propagate_boolean (G_TASK (result), error))
    return NULL;

  step = qp_record_get_cursor (self->source);
  if (!has_sequel (self, step)
      && !has_sequel (self, step = qp_record_find_number (self->source, 0)))
    {
      qp_set_error (error, QP_ERROR_INVALID, _ ("There are no moves to drill"));
      return NULL;
    }

  self->match = qp_match_new (qp_repertoire_new_record (self->source, step));
  g_clear_pointer (&self->source, qp_record_free);
  if (find_entry (self, 0, NULL) == NULL)
    {
      qp_set_error (error, QP_ERROR_INVALID, _ ("There are no moves to drill"));
      return NULL;
    }

  qp_match_set_editing (self->match, TRUE); /* so that no seat, clock or result has a say */
  self->state.side = qp_match_get_status (self->match)->turn;
  g_signal_connect_object (self->match, "changed", G_CALLBACK (on_match_changed), self,
                           G_CONNECT_SWAPPED);
  return g_object_ref (self);
}

static void
qp_drill_finalize (GObject *object)
{
  QpDrill *self = QP_DRILL (object);

  g_clear_handle_id (&self->pause, g_source_remove);
  g_clear_pointer (&self->source, qp_record_free);
  g_clear_object (&self->match);
  g_object_unref (self->file);
  g_object_unref (self->queue);
  qp_repertoire_free (self->repertoire);
  qp_drill_progress_free (self->progress);
  g_hash_table_unref (self->urgencies);
  g_hash_table_unref (self->passed);
  G_OBJECT_CLASS (qp_drill_parent_class)->finalize (object);
}

static void
qp_drill_class_init (QpDrillClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = qp_drill_finalize;
  g_signal_new ("changed", QP_TYPE_DRILL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("failed", QP_TYPE_DRILL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
}

static void
qp_drill_init (QpDrill *self)
{
  self->urgencies = g_hash_table_new (NULL, NULL);
  self->passed = g_hash_table_new (NULL, NULL);
}
