#include "qp-controllers.h"
#include "qp-puzzle-panel.h"
#include "qp-review.h"

#include <glib/gi18n.h>

#define RETRYING "retrying" /* the class of a page that keeps the review's advice out of sight */

struct _QpRetryController
{
  QpController parent;
  QpPuzzle *puzzle; /* or NULL. The game's cursor stands before the move meanwhile */
  QpPuzzlePhase told;
  GtkWidget *bar;
  GtkLabel *verdict;
};

static const QpOptions *
get_style (const QpContext *ctx)
{
  return qp_board_view_get_look (qp_game_page_get_board (ctx->page))->style;
}

static void
update (QpRetryController *self)
{
  QpContext ctx = qp_controller_get_context (self);
  const QpPuzzleState *state = qp_puzzle_get_state (self->puzzle);
  g_autofree char *verdict = qp_puzzle_describe (self->puzzle, get_style (&ctx));

  if (state->phase != self->told && state->phase >= QP_PUZZLE_WRONG)
    qp_window_play (ctx.window, state->phase == QP_PUZZLE_WRONG ? QP_SOUND_REFUSAL : QP_SOUND_END);
  if (state->phase != QP_PUZZLE_JUDGING
      && !g_str_equal (verdict, gtk_label_get_text (self->verdict)))
    qp_window_say (ctx.window, verdict);
  self->told = state->phase;
  g_object_set (self->verdict, "label", verdict, "css-classes",
                (const char *[]){ "verdict", qp_puzzle_get_tone (state), NULL }, NULL);
  qp_window_refresh (ctx.window);
}

static void
on_move (QpWindow *window, QpChange change)
{
  if (change & QP_CHANGE_MOVED)
    qp_window_play (window, QP_SOUND_MOVE);
}

static void
stop (const QpContext *ctx)
{
  QpRetryController *self = ctx->self;

  if (self->puzzle != NULL)
    {
      qp_game_page_lend_board (ctx->page, NULL);
      gtk_widget_remove_css_class (GTK_WIDGET (ctx->page), RETRYING);
    }
  g_clear_object (&self->puzzle);
  qp_widget_remove (&self->bar);
}

static void
on_try_again (const QpContext *ctx)
{
  QpRetryController *self = ctx->self;
  guint step = qp_record_get_cursor (ctx->record);
  g_autofree char *name = qp_review_name_step (ctx->record, step, get_style (ctx));
  g_autofree char *task = g_strdup_printf (_ ("Find a better move than %s"), name);
  const QpNode *better = qp_verdict_find_better (qp_record_get_current (ctx->record)->node);
  g_autoptr (QpRecord) source = NULL;
  GtkLabel *label;

  qp_context_free_board (ctx);
  qp_context_switch (ctx, "analyse", FALSE);
  if (better != NULL)
    qp_game_page_show_tab (ctx->page, QP_PLACE_REVIEW);
  qp_match_seek (ctx->match, step - 1);
  source = qp_record_copy_line (ctx->record, 0);
  if (better != NULL)
    qp_props_add_all (&qp_node_new (qp_record_get_current (source)->node)->props, &better->props);
  self->puzzle = qp_puzzle_new (source, QP_PUZZLE_RETRY);
  self->bar = qp_game_page_add (ctx->page, QP_PLACE_STUDY,
                                qp_build (QP_TEMPLATE ("study/retry-bar"), "bar", "task", &label,
                                          "verdict", &self->verdict, NULL));
  gtk_label_set_text (label, task);
  g_signal_connect_swapped (self->puzzle, "changed", G_CALLBACK (update), self);
  g_signal_connect_swapped (qp_puzzle_get_match (self->puzzle), "changed", G_CALLBACK (on_move),
                            ctx->window);
  qp_game_page_lend_board (ctx->page, qp_puzzle_get_match (self->puzzle));
  gtk_widget_add_css_class (GTK_WIDGET (ctx->page), RETRYING);
  update (self);
  qp_window_say (ctx->window, task);
}

static void
on_hint (const QpContext *ctx)
{
  qp_puzzle_hint (QP_RETRY_CONTROLLER (ctx->self)->puzzle);
}

static gboolean
is_on (const QpContext *ctx)
{
  return QP_RETRY_CONTROLLER (ctx->self)->puzzle != NULL;
}

/* Back at the move, which ends the try as any change does. */
static void
on_done (const QpContext *ctx)
{
  qp_match_seek (ctx->match, qp_record_get_cursor (ctx->record) + 1);
}

static void
on_next (const QpContext *ctx)
{
  on_done (ctx);
  g_action_group_activate_action (G_ACTION_GROUP (ctx->window), "next-mistake", NULL);
  on_try_again (ctx);
}

static gboolean
back_out (const QpContext *ctx)
{
  gboolean was_on = is_on (ctx);

  if (was_on)
    on_done (ctx);
  return was_on;
}

static void
follow (const QpContext *ctx, QpChange change)
{
  stop (ctx);
}

static gboolean
is_at_move (const QpContext *ctx)
{
  return qp_record_get_current (ctx->record)->move != QP_MOVE_NONE && qp_context_is_past_root (ctx)
         && !is_on (ctx);
}

static gboolean
can_hint (const QpContext *ctx)
{
  QpPuzzle *puzzle = QP_RETRY_CONTROLLER (ctx->self)->puzzle;

  return puzzle != NULL && qp_puzzle_get_state (puzzle)->phase == QP_PUZZLE_ASKING
         && qp_puzzle_get_state (puzzle)->n_hints < QP_PUZZLE_MAX_HINTS;
}

static gboolean
has_next (const QpContext *ctx)
{
  return is_on (ctx)
         && g_action_group_get_action_enabled (G_ACTION_GROUP (ctx->window), "next-mistake");
}

static const QpWindowCommand commands[] = {
  { "try-again", on_try_again, QP_NEEDS_LOCAL, is_at_move,
    .key = { N_ ("Try again for a better move"), "r", QP_KEY_PLAIN } },
  { "retry-hint", on_hint, QP_NEEDS_LOCAL, can_hint },
  { "retry-next", on_next, QP_NEEDS_LOCAL, has_next },
  { "stop-retry", on_done, QP_NEEDS_LOCAL, is_on },
  { NULL },
};

QP_DEFINE_CONTROLLER (QpRetryController, qp_retry_controller, .commands = commands,
                      .follow = follow, .release = stop, .back_out = back_out)
