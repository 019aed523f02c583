#include "qp-controllers.h"
#include "qp-edit.h"
#include "qp-review-view.h"
#include "qp-reviewer.h"

#include <glib/gi18n.h>

#define PROGRESS_MS 100

struct _QpReviewController
{
  QpController parent;
  QpReviewView *view; /* while the match has a review, or is getting one */

  GTask *task; /* while one is being made */
  QpPlayer *analyst;
  guint ticker;
};

static void
follow (const QpContext *ctx, QpChange change)
{
  QpReviewController *self = ctx->self;

  if (self->task == NULL && qp_props_get (qp_record_get_root (ctx->record), "QE") == NULL)
    qp_widget_remove (&self->view);
  else if (self->view == NULL)
    self->view =
      qp_game_page_add (ctx->page, QP_PLACE_REVIEW,
                        qp_review_view_new (ctx->match, qp_game_page_get_board (ctx->page)));
}

static void
stop (QpReviewController *self)
{
  if (self->task != NULL)
    g_cancellable_cancel (g_task_get_cancellable (self->task));
  g_clear_object (&self->task);
  g_clear_pointer (&self->analyst, qp_player_dismiss);
  g_clear_handle_id (&self->ticker, g_source_remove);
}

static void
finish (const QpContext *ctx)
{
  QpReviewController *self = ctx->self;

  if (self->task == NULL)
    return;

  stop (self);
  qp_review_view_show_progress (self->view, -1);
  follow (ctx, QP_CHANGE_STATE);
  qp_window_refresh (ctx->window);
}

static void
review_in_thread (GTask *task, gpointer source, gpointer reviewer, GCancellable *cancellable)
{
  GError *error = NULL;

  if (qp_reviewer_run (reviewer, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

/* A controller that has let its match go has cancelled this. */
static void
on_reviewed (GObject *source, GAsyncResult *result, gpointer self)
{
  g_autoptr (GError) error = NULL;
  gboolean done = g_task_propagate_boolean (G_TASK (result), &error);
  QpReviewer *reviewer = g_task_get_task_data (G_TASK (result));
  g_autofree char *accuracy = NULL;
  QpContext ctx;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  ctx = qp_controller_get_context (self);
  if (done && qp_reviewer_write (reviewer, ctx.record, &error))
    {
      qp_edit_note_annotated (ctx.match);
      accuracy = qp_review_describe_accuracy (qp_reviewer_get_review (reviewer), ctx.game);
      qp_window_say (ctx.window, accuracy);
      qp_keep_mistakes (ctx.window);
    }
  else
    qp_window_report (ctx.window, error->message);
  finish (&ctx);
}

static gboolean
on_tick (gpointer data)
{
  QpReviewController *self = data;

  qp_review_view_show_progress (self->view,
                                qp_reviewer_get_progress (g_task_get_task_data (self->task)));
  return G_SOURCE_CONTINUE;
}

/* Live analysis would take its cores. */
static void
on_review (const QpContext *ctx)
{
  QpReviewController *self = ctx->self;
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  QpReviewer *reviewer;

  if (self->task != NULL || !qp_context_open_analyst (ctx, &self->analyst))
    return;

  reviewer = qp_reviewer_new (ctx->record, self->analyst,
                              &(QpReviewOptions){ .thorough = ctx->argument }, &error);
  if (reviewer == NULL)
    {
      stop (self);
      qp_window_report (ctx->window, error->message);
      return;
    }

  qp_context_switch (ctx, "analyse", FALSE);
  self->task = g_task_new (NULL, cancellable, on_reviewed, self);
  g_task_set_task_data (self->task, reviewer, qp_reviewer_free);
  g_task_run_in_thread (self->task, review_in_thread);
  self->ticker = g_timeout_add (PROGRESS_MS, on_tick, self);
  follow (ctx, QP_CHANGE_STATE);
  on_tick (self);
  qp_game_page_show_tab (ctx->page, QP_PLACE_REVIEW);
}

static void
on_mistake (const QpContext *ctx)
{
  g_autofree char *words = NULL;

  qp_game_page_show_tab (ctx->page, QP_PLACE_REVIEW);
  qp_review_view_step (QP_REVIEW_CONTROLLER (ctx->self)->view, ctx->argument);
  if (qp_record_get_current (ctx->record)->move != QP_MOVE_NONE)
    qp_window_say (ctx->window,
                   words = qp_review_describe_step (
                     ctx->record, qp_record_get_cursor (ctx->record),
                     qp_board_view_get_look (qp_game_page_get_board (ctx->page))->style));
}

static void
on_better_line (const QpContext *ctx)
{
  qp_match_go_to (ctx->match, qp_verdict_find_better (qp_record_get_current (ctx->record)->node));
}

static void
show (const QpContext *ctx)
{
  if (ctx->match != NULL)
    follow (ctx, QP_CHANGE_STATE);
}

static void
release (const QpContext *ctx)
{
  stop (ctx->self);
  qp_widget_remove (&QP_REVIEW_CONTROLLER (ctx->self)->view);
}

static gboolean
has_mistakes (const QpContext *ctx)
{
  QpReviewController *self = ctx->self;

  return self->view != NULL && qp_review_view_has_mistakes (self->view);
}

static gboolean
has_better_line (const QpContext *ctx)
{
  return qp_verdict_find_better (qp_record_get_current (ctx->record)->node) != NULL;
}

static const QpWindowCommand commands[] = {
  { "review", on_review, QP_NEEDS_LOCAL, qp_context_has_moves,
    .key = { N_ ("Review the game"), "<Control>r" } },
  { "review-thoroughly", on_review, QP_NEEDS_LOCAL, qp_context_has_moves, .argument = TRUE },
  { "cancel-review", finish },
  { "next-mistake", on_mistake, QP_NEEDS_LOCAL, has_mistakes, .argument = 1,
    .key = { N_ ("Next mistake"), "n", QP_KEY_PLAIN } },
  { "previous-mistake", on_mistake, QP_NEEDS_LOCAL, has_mistakes, .argument = -1,
    .key = { N_ ("Previous mistake"), "<Shift>n", QP_KEY_PLAIN } },
  { "better-line", on_better_line, QP_NEEDS_LOCAL, has_better_line },
  { NULL },
};

QP_DEFINE_CONTROLLER (QpReviewController, qp_review_controller, .commands = commands, .show = show,
                      .follow = follow, .release = release)
