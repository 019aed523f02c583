#include "qp-controllers.h"

#include <glib/gi18n.h>

struct _QpProgressController
{
  QpController parent;
  GCancellable *loading; /* for this match */
  char *next_game;       /* once this one has counted */
};

static QpProgress *
get_progress (const QpContext *ctx)
{
  return qp_window_get_config (ctx->window)->progress;
}

/* Calls @callback once all that was noted is on disk and all that is on disk is known. */
static void
catch_up (const QpContext *ctx, GAsyncReadyCallback callback)
{
  QpProgressController *self = ctx->self;

  if (self->loading == NULL)
    self->loading = g_cancellable_new ();
  qp_progress_load_async (get_progress (ctx), self->loading, callback, self);
}

/* Returns whether there was one. */
static gboolean
report_problem (const QpContext *ctx)
{
  const char *problem = qp_progress_get_problem (get_progress (ctx));

  if (problem != NULL)
    qp_window_report (ctx->window, problem);
  return problem != NULL;
}

/* Mistakes */

static void
on_ready_for_mistakes (GObject *progress, GAsyncResult *result, gpointer self)
{
  QpContext ctx;
  guint count;

  if (!qp_progress_load_finish (result))
    return;

  ctx = qp_controller_get_context (self);
  count = qp_progress_note_mistakes (QP_PROGRESS (progress), ctx.match);
  if (count > 0 && !report_problem (&ctx))
    qp_window_tell (ctx.window,
                    ngettext ("%u of your mistakes was saved, to try again under Learn",
                              "%u of your mistakes were saved, to try again under Learn", count),
                    count);
}

void
qp_keep_mistakes (QpWindow *window)
{
  gpointer self = qp_window_get_controller (window, QP_TYPE_PROGRESS_CONTROLLER);
  QpContext ctx;

  if (self == NULL)
    return;

  ctx = qp_controller_get_context (self);
  catch_up (&ctx, on_ready_for_mistakes);
}

/* The opponent */

static void
on_counted (GObject *progress, GAsyncResult *result, gpointer data)
{
  QpProgressController *self = data;
  g_autoptr (QpOptions) options = NULL;
  QpContext ctx;

  if (!qp_progress_load_finish (result))
    return;

  ctx = qp_controller_get_context (self);
  if (!qp_settings_get_following (ctx.settings, ctx.game))
    return;

  options = qp_settings_get_options (ctx.settings, ctx.game);
  g_free (self->next_game);
  self->next_game = qp_strength_describe_next (qp_settings_get_strength (ctx.settings, ctx.game),
                                               ctx.game, options);
  qp_window_refresh (ctx.window);
  if (report_problem (&ctx))
    return;

  if (qp_match_get_status (ctx.match)->result.winner != QP_SIDE_NONE
      && qp_followed_game_get_outcome (ctx.match) == QP_EVEN)
    qp_window_tell (ctx.window, "%s",
                    _ ("A win with take-backs or hints leaves the level as it is."));
  else
    qp_window_say (ctx.window, self->next_game);
}

static void
watch (const QpContext *ctx, gboolean helped)
{
  g_autoptr (GVariant) analysing =
    g_action_group_get_action_state (G_ACTION_GROUP (ctx->window), "analyse");

  if (qp_props_get (qp_record_get_root (ctx->record), "RE") == NULL)
    qp_followed_game_watch (ctx->match,
                            helped || (analysing != NULL && g_variant_get_boolean (analysing)));
}

static void
on_analysis_switched (gpointer self)
{
  QpContext ctx = qp_controller_get_context (self);

  watch (&ctx, FALSE);
}

static void
follow (const QpContext *ctx, QpChange change)
{
  if (change == QP_CHANGE_PROGRESS || !qp_followed_game_read (ctx->record, &(QpFollowedGame){ 0 }))
    return;

  if (!(change & QP_CHANGE_ENDED))
    watch (ctx, (change & (QP_CHANGE_HINTED | QP_CHANGE_SOLVED))
                  || ((change & QP_CHANGE_MOVED) && qp_match_is_editing (ctx->match)));
  else if (qp_progress_note_game (get_progress (ctx), ctx->match))
    catch_up (ctx, on_counted);
}

static void
describe (const QpContext *ctx, GString *status)
{
  QpProgressController *self = ctx->self;

  if (self->next_game != NULL && qp_match_get_status (ctx->match)->phase == QP_PHASE_OVER)
    g_string_append_printf (status, " · %s", self->next_game);
}

static void
show (const QpContext *ctx)
{
  if (ctx->match != NULL)
    g_signal_connect_swapped (ctx->window, "action-state-changed::analyse",
                              G_CALLBACK (on_analysis_switched), ctx->self);
}

static void
release (const QpContext *ctx)
{
  QpProgressController *self = ctx->self;

  g_signal_handlers_disconnect_by_func (ctx->window, on_analysis_switched, self);
  g_cancellable_cancel (self->loading);
  g_clear_object (&self->loading);
  g_clear_pointer (&self->next_game, g_free);
}

QP_DEFINE_CONTROLLER (QpProgressController, qp_progress_controller, .show = show, .follow = follow,
                      .release = release, .describe = describe)
