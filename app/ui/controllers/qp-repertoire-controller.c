#include "qp-chooser.h"
#include "qp-controllers.h"
#include "qp-dialog.h"
#include "qp-drill-window.h"
#include "qp-file.h"
#include "qp-merge.h"
#include "qp-repertoire.h"
#include "qp-transform.h"
#include "qp-transposition.h"
#include "qp-window-task.h"

#include <glib/gi18n.h>

struct _QpRepertoireController
{
  QpController parent;
  GCancellable *merging; /* whichever stage it is at */
  QpCollection *games;   /* of a file, to merge into the tree; NULL to merge the window's own */
  guint depth;
  guint following;
  GWeakRef drill; /* its window */
};

static QpContext
get_context (gpointer window)
{
  return qp_controller_get_context (
    qp_window_get_controller (window, QP_TYPE_REPERTOIRE_CONTROLLER));
}

/* Merging */

static void
graft (const QpContext *ctx, const QpRecord *merged, QpMerge *merge)
{
  QpNode *cursor = qp_record_get_current (ctx->record)->node;
  QpEditHistory *history = qp_record_begin_edit (ctx->record);
  QpMerge second = { 0 };

  qp_merge_record (&second, ctx->record, merged, history);
  qp_edit_history_set (history, qp_record_get_step (ctx->record, 0)->node, "QY", "1");
  if (qp_edit_history_end (history, cursor))
    qp_match_reload (ctx->match, cursor);
  merge->n_moves = second.n_moves;
}

static void
tell_of_merge (QpWindow *window, const QpMerge *merge)
{
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (
    text,
    ngettext ("Merged %u game. New moves: %u", "Merged %u games. New moves: %u", merge->n_games),
    merge->n_games, merge->n_moves);
  if (merge->n_passed_over > 0)
    g_string_append_printf (text, _ (". Left out, since they start otherwise: %u"),
                            merge->n_passed_over);
  qp_window_tell (window, "%s", text->str);
}

static void
on_merged (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (QpWindowTask) task = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (QpMatch) match = NULL;
  QpMerge merge;
  g_autoptr (QpRecord) tree = qp_merge_finish (result, &merge, &error);
  QpContext ctx;
  gboolean is_new;

  if (!qp_window_task_check (task, error))
    return;

  ctx = get_context (task->window);
  is_new = QP_REPERTOIRE_CONTROLLER (ctx.self)->games == NULL;
  g_clear_pointer (&QP_REPERTOIRE_CONTROLLER (ctx.self)->games, qp_collection_unref);
  if (merge.n_games == 0)
    qp_window_report (ctx.window, _ ("No game of that file starts as this one does"));
  else if (!is_new && !qp_transform_is_quick (tree))
    qp_window_report (ctx.window,
                      _ ("That is too many moves to add at once: take fewer of each game"));
  else
    {
      if (is_new)
        qp_window_start_match (ctx.window, match = qp_match_new (g_steal_pointer (&tree)));
      else
        graft (&ctx, tree, &merge);
      tell_of_merge (ctx.window, &merge);
    }
}

static void
start_merge (const QpContext *ctx, GBytes *sgf)
{
  QpRepertoireController *self = ctx->self;
  QpWindowTask *task = qp_window_task_new (ctx->window, NULL);

  g_set_object (&self->merging, qp_window_task_offer_cancel (task, g_strdup (_ ("Merging…"))));
  qp_merge_async (sgf == NULL ? qp_repertoire_new_record (ctx->record, 0) : NULL, self->games, sgf,
                  self->depth, self->merging, on_merged, task);
}

static void
on_copied (GObject *document, GAsyncResult *result, gpointer data)
{
  g_autoptr (QpWindowTask) task = data;
  g_autoptr (GBytes) sgf = qp_document_copy_finish (QP_DOCUMENT (document), result);
  QpContext ctx;

  if (!qp_window_task_check (task, NULL) || g_cancellable_is_cancelled (task->cancellable))
    return;
  ctx = get_context (task->window);
  start_merge (&ctx, sgf);
}

static void
on_depth_chosen (GtkWindow *dialog, GtkSpinButton *depth)
{
  QpContext ctx = get_context (gtk_window_get_transient_for (dialog));
  QpRepertoireController *self = ctx.self;
  QpWindowTask *task;

  gtk_spin_button_update (depth);
  self->depth = (guint) gtk_spin_button_get_value (depth);
  gtk_window_destroy (dialog);
  if (g_cancellable_is_cancelled (self->merging))
    return;

  if (self->games != NULL)
    start_merge (&ctx, NULL);
  else
    {
      task = qp_window_task_new (ctx.window, NULL);
      g_set_object (&self->merging, qp_window_task_offer_cancel (task, g_strdup (_ ("Merging…"))));
      qp_document_copy_async (ctx.document, on_copied, task);
    }
}

static void
ask_depth (const QpContext *ctx)
{
  gpointer depth;
  GtkWindow *dialog;

  g_type_ensure (QP_TYPE_DIALOG);
  dialog = qp_build (QP_TEMPLATE ("repertoire/merge-form"), "dialog", "depth", &depth, NULL);
  g_signal_connect (dialog, "accepted", G_CALLBACK (on_depth_chosen), depth);
  gtk_window_set_transient_for (dialog, GTK_WINDOW (ctx->window));
  gtk_window_present (dialog);
}

static void
stop_merging (QpRepertoireController *self)
{
  g_cancellable_cancel (self->merging);
  g_clear_pointer (&self->games, qp_collection_unref);
}

static void
on_merge_games (const QpContext *ctx)
{
  QpRepertoireController *self = ctx->self;

  stop_merging (self);
  g_clear_object (&self->merging);
  self->merging = g_cancellable_new ();
  ask_depth (ctx);
}

/* The lines of one tree were chosen by somebody, so they come whole. */
static void
on_read_to_merge (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (QpWindowTask) task = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (QpRecord) record = qp_import_finish (result, &error);
  QpRepertoireController *self;
  QpContext ctx;

  if (!qp_window_task_check (task, error))
    return;

  ctx = get_context (task->window);
  self = ctx.self;
  self->games = qp_collection_ref (qp_record_get_collection (record));
  self->depth = 0;
  g_clear_pointer (&record, qp_record_free);
  if (self->games->roots->len > 1)
    ask_depth (&ctx);
  else
    start_merge (&ctx, NULL);
}

static void
merge_file (GtkWindow *window, GFile *file)
{
  QpRepertoireController *self = get_context (window).self;

  if (!g_action_group_get_action_enabled (G_ACTION_GROUP (window), "merge-file"))
    return;
  stop_merging (self);
  g_set_object (&self->merging,
                qp_window_task_import (QP_WINDOW (window), file, NULL, NULL, on_read_to_merge));
}

static void
on_merge_file (const QpContext *ctx)
{
  g_autoptr (GFile) file =
    ctx->text != NULL ? qp_file_new_for_argument (ctx->text) : qp_get_usual_folder (ctx->settings);

  if (ctx->text != NULL)
    merge_file (GTK_WINDOW (ctx->window), file);
  else
    qp_choose_record (GTK_WINDOW (ctx->window), _ ("Merge Games"), file, merge_file);
}

static gboolean
has_many (const QpContext *ctx)
{
  return qp_record_get_n_games (ctx->record) > 1;
}

/* Following a tree in any orientation */

/* The move that was just added gives way to the tree's own, and the tree turns to suit the board.
 */
static void
follow_transposition (gpointer data)
{
  QpContext ctx = qp_controller_get_context (data);
  QpSymmetry symmetry;
  QpNode *found = qp_transposition_find (ctx.record, &symmetry);
  QpEditHistory *history;

  QP_REPERTOIRE_CONTROLLER (data)->following = 0;
  if (found == NULL || qp_record_get_current (ctx.record)->node->child != NULL)
    return;

  qp_match_undo (ctx.match);
  history = qp_record_begin_edit (ctx.record);
  if (symmetry != QP_SYMMETRY_NONE && qp_transform_is_quick (ctx.record))
    qp_transform_record (ctx.record, symmetry, history);
  qp_edit_history_end (history, found);
  qp_match_reload (ctx.match, found);
  qp_window_tell (ctx.window, "%s",
                  symmetry != QP_SYMMETRY_NONE
                    ? _ ("The tree has this position the other way round")
                    : _ ("The tree has this position in another order"));
}

static void
follow (const QpContext *ctx, QpChange change)
{
  QpRepertoireController *self = ctx->self;

  if (change & (QP_CHANGE_MOVED | QP_CHANGE_RECORD))
    g_clear_handle_id (&self->following, g_source_remove);
  if ((change & QP_CHANGE_MOVED) && (change & QP_CHANGE_RECORD)
      && qp_props_get (qp_record_get_root (ctx->record), "QY") != NULL
      && !qp_match_is_own_game (ctx->match) && !qp_match_is_remote (ctx->match)
      && qp_match_get_player (ctx->match, QP_SIDE_FIRST) == NULL
      && qp_match_get_player (ctx->match, QP_SIDE_SECOND) == NULL)
    {
      self->following = g_idle_add_once (follow_transposition, self);
      g_source_set_priority (g_main_context_find_source_by_id (NULL, self->following),
                             G_PRIORITY_HIGH);
    }
}

static void
release (const QpContext *ctx)
{
  QpRepertoireController *self = ctx->self;

  stop_merging (self);
  g_clear_handle_id (&self->following, g_source_remove);
}

/* Drilling */

/* Whoever has the board turned round plays the second side. */
static void
on_drill_made (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (QpWindowTask) task = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (QpDrill) drill = qp_drill_new_finish (result, &error);
  const QpWindowConfig *config = qp_window_get_config (task->window);
  g_autoptr (GtkWindow) old = NULL;
  QpRepertoireController *self;
  QpContext ctx;

  if (!qp_window_task_check (task, error))
    return;

  ctx = get_context (task->window);
  self = ctx.self;
  if ((old = g_weak_ref_get (&self->drill)) != NULL)
    gtk_window_destroy (old);
  g_weak_ref_set (
    &self->drill,
    qp_drill_window_show (config->application, config->settings, config->sounds, drill,
                          ctx.page != NULL
                              && qp_board_view_get_look (qp_game_page_get_board (ctx.page))->flipped
                            ? QP_SIDE_SECOND
                            : qp_drill_get_state (drill)->side));
}

static void
on_drill (const QpContext *ctx)
{
  const QpWindowConfig *config = qp_window_get_config (ctx->window);
  g_autoptr (GFile) file = qp_progress_get_drill_file (config->progress);

  qp_drill_new_async (ctx->record, file, config->queue, on_drill_made,
                      qp_window_task_new (ctx->window, NULL));
}

static const QpWindowCommand commands[] = {
  { "merge-file", on_merge_file, QP_NEEDS_LOCAL },
  { "merge-from", on_merge_file, QP_NEEDS_LOCAL, .parameter = "s" },
  { "merge-games", on_merge_games, QP_NEEDS_LOCAL, has_many },
  { "drill", on_drill, QP_NEEDS_LOCAL, qp_context_has_moves },
  { NULL },
};

static void
dispose (gpointer object)
{
  QpRepertoireController *self = object;

  stop_merging (self);
  g_clear_object (&self->merging);
  g_clear_handle_id (&self->following, g_source_remove);
  g_weak_ref_set (&self->drill, NULL);
}

QP_DEFINE_CONTROLLER (QpRepertoireController, qp_repertoire_controller, .commands = commands,
                      .follow = follow, .release = release, .dispose = dispose)
