/* Study in the game's window: analysis, review, the coach, and seating other engines. */
#include "qp-analysis-view.h"
#include "qp-computer.h"
#include "qp-dialog.h"
#include "qp-engine-form.h"
#include "qp-external-engine.h"
#include "qp-review-view.h"
#include "qp-window-private.h"

#include <glib/gi18n.h>

/* Gives NULL for the built-in engine, and also if it has had to report an error. */
static gboolean
open_analyst (QpWindow *self, QpPlayer **analyst)
{
  g_autofree char *command = qp_settings_get_analyst (self->settings, qp_window_get_game (self));
  g_autoptr (GError) error = NULL;

  *analyst = command != NULL ? qp_external_engine_open (self->settings, qp_window_get_game (self),
                                                        command, &error)
                             : NULL;
  if (error != NULL)
    qp_window_report (self, error->message);
  return error == NULL;
}

static void
stop_analysis (QpWindow *self)
{
  qp_game_page_unshelve (&self->analysis);
  qp_window_set_action_state (self, "analyse", g_variant_new_boolean (FALSE));
}

static void
on_analysis_failed (QpWindow *self, const char *message)
{
  qp_window_report (self, message);
  stop_analysis (self);
}

static void
on_analyse (GSimpleAction *action, GVariant *state, gpointer data)
{
  QpWindow *self = data;
  g_autoptr (QpPlayer) analyst = NULL;

  stop_analysis (self);
  if (!g_variant_get_boolean (state) || self->page == NULL
      || qp_match_is_remote (qp_window_get_match (self)) || !open_analyst (self, &analyst))
    return;

  if (analyst == NULL)
    analyst = qp_computer_new_analyst (qp_window_get_game (self));
  self->analysis =
    qp_game_page_shelve (self->page, qp_analysis_view_new (qp_window_get_match (self), analyst,
                                                           qp_game_page_get_board (self->page)));
  g_signal_connect_swapped (qp_analysis_view_get_analysis (QP_ANALYSIS_VIEW (self->analysis)),
                            "failed", G_CALLBACK (on_analysis_failed), self);
  g_simple_action_set_state (action, state);
}

static QpReviewView *
ensure_review (QpWindow *self)
{
  if (self->review == NULL)
    {
      self->review =
        qp_game_page_shelve (self->page, qp_review_view_new (qp_window_get_match (self),
                                                             qp_game_page_get_board (self->page)));
      g_signal_connect_swapped (self->review, "failed", G_CALLBACK (qp_window_report), self);
    }
  return QP_REVIEW_VIEW (self->review);
}

/* Live analysis would take its cores. */
static void
on_review (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  QpWindow *self = data;
  g_autoptr (QpPlayer) analyst = NULL;

  if (qp_review_view_is_running (ensure_review (self)) || !open_analyst (self, &analyst))
    return;
  stop_analysis (self);
  qp_review_view_start (ensure_review (self), analyst);
}

static void
on_cancel_review (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (QP_WINDOW (self)->review != NULL)
    qp_review_view_cancel (ensure_review (self));
}

static void
on_coach_changed (QpWindow *self)
{
  const char *warning = self->coach != NULL ? qp_coach_get_warning (self->coach) : NULL;
  GtkWidget *bar, *buttons;

  qp_game_page_unshelve (&self->coach_bar);
  if (warning == NULL)
    return;

  bar = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8,
                      "css-classes", (const char *[]){ "banner", NULL }, NULL);
  buttons = g_object_new (GTK_TYPE_BOX, "spacing", 6, "homogeneous", TRUE, NULL);
  gtk_box_append (GTK_BOX (buttons), qp_button_new (_ ("Take It Back"), "win.undo"));
  gtk_box_append (GTK_BOX (buttons), qp_button_new (_ ("Keep It"), "win.keep-move"));
  gtk_box_append (GTK_BOX (bar), qp_paragraph_new (warning, NULL));
  gtk_box_append (GTK_BOX (bar), buttons);
  self->coach_bar = qp_game_page_shelve (self->page, bar);
  qp_window_say (self, warning);
}

static void
on_keep_move (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (QP_WINDOW (self)->coach != NULL)
    qp_coach_dismiss (QP_WINDOW (self)->coach);
}

void
qp_window_update_coach (QpWindow *self)
{
  g_clear_object (&self->coach);
  qp_game_page_unshelve (&self->coach_bar);
  if (self->document == NULL || !qp_settings_get_flag (self->settings, "coach"))
    return;

  self->coach = qp_coach_new (qp_window_get_match (self));
  g_signal_connect_swapped (self->coach, "changed", G_CALLBACK (on_coach_changed), self);
}

void
qp_window_begin_study (QpWindow *self)
{
  qp_window_update_coach (self);
  if (qp_props_get (qp_record_get_root (qp_window_get_record (self)), "QE") != NULL)
    ensure_review (self);
}

void
qp_window_end_study (QpWindow *self)
{
  stop_analysis (self);
  qp_game_page_unshelve (&self->review);
  qp_game_page_unshelve (&self->coach_bar);
  g_clear_object (&self->coach);
}

void
qp_window_seat_engine (QpWindow *self, QpMatch *match, QpSide side, const char *command)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (QpPlayer) player = qp_external_engine_open (
    self->settings, qp_record_get_game (qp_match_get_record (match)), command, &error);

  if (player != NULL)
    qp_match_set_player (match, side, player);
  else
    qp_window_report (self, error->message);
}

static void
on_set_engine (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const char *side_id, *command;

  g_variant_get (parameter, "(&s&s)", &side_id, &command);
  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    if (g_str_equal (side_id, qp_window_get_game (self)->identity->sides[side].id))
      qp_window_seat_engine (self, qp_window_get_match (self), side, command);
}

static void
on_engines (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  qp_engine_form_show (self, QP_WINDOW (self)->settings, qp_window_get_game (self));
}

void
qp_window_add_study_actions (QpWindow *self)
{
  static const GActionEntry entries[] = {
    { "analyse", NULL, NULL, "false", on_analyse }, { "review", on_review },
    { "cancel-review", on_cancel_review },          { "keep-move", on_keep_move },
    { "set-engine", on_set_engine, "(ss)" },        { "engines", on_engines },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}
