#include "qp-analysis-view.h"
#include "qp-controllers.h"
#include "qp-gauge.h"
#include "qp-graph-view.h"
#include "qp-hinter.h"
#include "qp-variation.h"

#include <glib/gi18n.h>

struct _QpAnalysisController
{
  QpController parent;
  gboolean on; /* which outlasts the match */

  /* These go with the match, and may be NULL. */
  QpAnalysisView *view;
  QpGraphView *graph;
  QpGauge *gauge;
};

static QpAnalysis *
get_analysis (const QpContext *ctx)
{
  QpAnalysisController *self = ctx->self;

  return self->view != NULL ? qp_analysis_view_get_analysis (self->view) : NULL;
}

/* Findings that leave moves out say nothing of who is ahead. */
static void
on_findings (QpAnalysisController *self)
{
  QpContext ctx = qp_controller_get_context (self);
  const QpReport *report = qp_analysis_get_report (get_analysis (&ctx));
  QpVerdict verdict;

  if (report == NULL || qp_analysis_is_confined (get_analysis (&ctx)))
    return;

  verdict = qp_verdict_from_opinion (&(QpOpinion){ qp_match_get_status (ctx.match)->turn,
                                                   report->candidates[0], report->has_territory });
  qp_gauge_show (self->gauge, verdict);
  qp_graph_view_note (self->graph, verdict);
}

/* The graph and the bar are there while analysis is on, and for a game that has been reviewed. */
static void
follow (const QpContext *ctx, QpChange change)
{
  QpAnalysisController *self = ctx->self;
  QpVerdict verdict = qp_verdict_read (qp_record_get_current (ctx->record)->node);

  if (self->view == NULL && qp_props_get (qp_record_get_root (ctx->record), "QE") == NULL)
    {
      qp_widget_remove (&self->graph);
      qp_widget_remove (&self->gauge);
      return;
    }

  if (self->graph == NULL)
    {
      self->graph =
        qp_game_page_add (ctx->page, QP_PLACE_GRAPH, qp_graph_view_new (ctx->match, ctx->settings));
      self->gauge = qp_game_page_add (ctx->page, QP_PLACE_GAUGE,
                                      qp_gauge_new (ctx->game, qp_game_page_get_board (ctx->page)));
    }
  if (self->view == NULL || verdict.winrate >= 0)
    qp_gauge_show (self->gauge, verdict);
  if (self->view != NULL)
    on_findings (self);
}

static void
on_failed (QpAnalysisController *self, const char *message)
{
  QpContext ctx = qp_controller_get_context (self);

  qp_window_report (ctx.window, message);
  g_action_change_state (g_action_map_lookup_action (G_ACTION_MAP (ctx.window), "analyse"),
                         g_variant_new_boolean (FALSE));
}

static void
tell_kept (QpWindow *window, gboolean added)
{
  qp_window_tell (window, "%s",
                  added ? _ ("Kept as a variation") : _ ("The record has that line already"));
}

static void
remove_view (QpAnalysisController *self)
{
  if (self->view != NULL)
    qp_line_view_close (qp_analysis_view_get_line_view (self->view));
  qp_widget_remove (&self->view);
}

static void
set_on (const QpContext *ctx, gboolean on)
{
  QpAnalysisController *self = ctx->self;
  g_autoptr (QpPlayer) analyst = NULL;

  self->on = on && (self->view != NULL || qp_context_open_analyst (ctx, &analyst));
  qp_controller_set_state (self, "analyse", g_variant_new_boolean (self->on));
  if (!self->on)
    remove_view (self);
  else if (self->view == NULL)
    {
      self->view =
        qp_game_page_add (ctx->page, QP_PLACE_ANALYSIS,
                          qp_analysis_view_new (ctx->match, analyst,
                                                qp_game_page_get_board (ctx->page), ctx->settings));
      g_signal_connect_swapped (self->view, "changed", G_CALLBACK (on_findings), self);
      g_signal_connect_swapped (self->view, "failed", G_CALLBACK (on_failed), self);
      g_signal_connect_swapped (qp_analysis_view_get_line_view (self->view), "kept",
                                G_CALLBACK (tell_kept), ctx->window);
    }
  if (self->on)
    qp_game_page_show_tab (ctx->page, QP_PLACE_ANALYSIS);
  if (ctx->match != NULL)
    follow (ctx, QP_CHANGE_STATE);
}

static void
on_analyse (const QpContext *ctx)
{
  set_on (ctx, g_variant_get_boolean (ctx->parameter));
  qp_window_refresh (ctx->window);
}

void
qp_analyse_region (const QpContext *ctx, QpPoint top_left, QpPoint bottom_right)
{
  QpAnalysisController *self = ctx->self;

  qp_context_switch (ctx, "analyse", TRUE);
  if (self->view != NULL)
    qp_analysis_view_set_region (self->view, top_left, bottom_right);
}

static void
on_region (const QpContext *ctx)
{
  qp_context_ask_region (ctx, _ ("Drag over the part of the board to analyse"), qp_analyse_region);
}

static void
on_skip (const QpContext *ctx)
{
  if (qp_analysis_get_report (get_analysis (ctx)) != NULL
      && !qp_analysis_skip_best (get_analysis (ctx)))
    qp_window_refuse (ctx->window, _ ("There is no other move"));
}

static void
on_another (const QpContext *ctx)
{
  if (qp_hinter_can_ask_another (qp_hinter_get (ctx->match)))
    qp_hinter_ask_another (qp_hinter_get (ctx->match));
  else if (get_analysis (ctx) != NULL)
    on_skip (ctx);
}

/* By the number of its row, or else the row that has the keyboard. */
static gboolean
find_line (const QpContext *ctx, QpCandidate *line)
{
  const QpReport *report = qp_analysis_get_report (get_analysis (ctx));
  gint64 index = ctx->parameter != NULL
                   ? (gint64) g_variant_get_int32 (ctx->parameter) - 1
                   : qp_analysis_view_get_chosen (QP_ANALYSIS_CONTROLLER (ctx->self)->view);

  if (report == NULL || index < 0 || index >= report->n_candidates)
    return FALSE;

  *line = report->candidates[index];
  return TRUE;
}

static void
on_show_line (const QpContext *ctx)
{
  QpAnalysisController *self = ctx->self;
  QpCandidate line;

  if (!find_line (ctx, &line))
    return;

  qp_context_free_board (ctx);
  qp_game_page_show_tab (ctx->page, QP_PLACE_ANALYSIS);
  qp_line_view_open (qp_analysis_view_get_line_view (self->view), ctx->match,
                     qp_game_page_get_board (ctx->page), &line);
}

static void
on_keep_line (const QpContext *ctx)
{
  QpCandidate line;

  if (find_line (ctx, &line))
    tell_kept (ctx->window, qp_variation_keep (ctx->match, line.line, line.length));
}

static gboolean
back_out (const QpContext *ctx)
{
  QpAnalysisController *self = ctx->self;

  if (self->view == NULL)
    return FALSE;
  if (qp_line_view_close (qp_analysis_view_get_line_view (self->view)))
    return TRUE;
  if (!qp_analysis_is_confined (get_analysis (ctx)))
    return FALSE;

  qp_analysis_view_set_region (self->view, QP_POINT_NONE, QP_POINT_NONE);
  return TRUE;
}

static gboolean
is_local (const QpContext *ctx)
{
  return !qp_match_is_remote (ctx->match);
}

static gboolean
is_new_game (const QpContext *ctx)
{
  const QpPosition *position = qp_record_get_position (ctx->record);
  g_autoptr (QpOptions) options = qp_game_get_options (ctx->game, position);
  g_auto (QpOwnedPosition) start = { ctx->game, ctx->game->rules->create (options, NULL) };
  g_autofree char *shown = ctx->game->notation->format_position (position);
  g_autofree char *usual =
    start.position != NULL ? ctx->game->notation->format_position (start.position) : NULL;

  return qp_match_is_own_game (ctx->match) && g_strcmp0 (shown, usual) == 0;
}

/* Analysis stays on from one record or position to the next, but a new game starts without. */
static void
show (const QpContext *ctx)
{
  set_on (ctx, QP_ANALYSIS_CONTROLLER (ctx->self)->on && ctx->match != NULL && is_local (ctx)
                 && !is_new_game (ctx));
}

static void
release (const QpContext *ctx)
{
  QpAnalysisController *self = ctx->self;

  remove_view (self);
  qp_widget_remove (&self->graph);
  qp_widget_remove (&self->gauge);
}

static gboolean
is_on (const QpContext *ctx)
{
  return get_analysis (ctx) != NULL;
}

static gboolean
has_another (const QpContext *ctx)
{
  return is_on (ctx) || qp_hinter_can_ask_another (qp_hinter_get (ctx->match));
}

static const QpWindowCommand commands[] = {
  { "analyse", on_analyse, QP_NEEDS_DOCUMENT, is_local, .state = "false",
    .key = { N_ ("Analyse"), "a", QP_KEY_PLAIN } },
  { "analyse-region", on_region, QP_NEEDS_LOCAL,
    .key = { N_ ("Analyse a region"), "g", QP_KEY_PLAIN } },
  { "another-move", on_another, QP_NEEDS_LOCAL, has_another,
    .key = { N_ ("Another move, please"), "x", QP_KEY_PLAIN } },
  { "skip-move", on_skip, QP_NEEDS_LOCAL, is_on },
  { "show-line", on_show_line, QP_NEEDS_LOCAL, is_on, .parameter = "i" },
  { "keep-line", on_keep_line, QP_NEEDS_LOCAL, is_on, .parameter = "i" },
  { "show-chosen-line", on_show_line, QP_NEEDS_LOCAL, is_on,
    .key = { N_ ("Step through a line of analysis"), "v", QP_KEY_PLAIN } },
  { "keep-chosen-line", on_keep_line, QP_NEEDS_LOCAL, is_on,
    .key = { N_ ("Keep that line as a variation"), "k", QP_KEY_PLAIN } },
  { NULL },
};

QP_DEFINE_CONTROLLER (QpAnalysisController, qp_analysis_controller, .commands = commands,
                      .show = show, .follow = follow, .release = release, .back_out = back_out)
