#include "qp-controllers.h"
#include "qp-hinter.h"
#include "qp-narration.h"

#include <glib/gi18n.h>

struct _QpStatusController
{
  QpController parent;
};

/* For the side to move, or NULL. */
static const char *
get_alert (const QpContext *ctx)
{
  const QpGame *game = ctx->game;
  const char *alert = game->rules->get_alert != NULL
                        ? game->rules->get_alert (qp_record_get_position (ctx->record))
                        : NULL;
  g_autoptr (QpOptions) style = NULL;

  if (alert != NULL || game->board->warn == NULL)
    return qp_game_translate (game, alert);
  style = qp_settings_get_style (ctx->settings, game);
  return qp_hinter_warn (qp_hinter_get (ctx->match), style, NULL);
}

static void
describe (const QpContext *ctx, GString *text)
{
  const QpStatus *status = qp_match_get_status (ctx->match);
  g_autofree char *headline = NULL;
  const char *alert;

  if (qp_game_page_is_setting_up (ctx->page))
    g_string_assign (text, _ ("Setting up"));
  else if (status->phase == QP_PHASE_OVER)
    g_string_assign (text, headline = qp_result_get_headline (ctx->game, status->result));
  else if (status->phase == QP_PHASE_COUNTING)
    g_string_assign (text, _ ("Counting"));
  else if (status->paused && qp_match_is_timed (ctx->match))
    g_string_assign (text, _ ("Paused"));
  else
    {
      g_string_printf (text, status->thinking ? _ ("%s is thinking…") : _ ("%s to move"),
                       qp_game_get_side_name (ctx->game, status->turn));
      if ((alert = get_alert (ctx)) != NULL)
        g_string_append_printf (text, " · %s", alert);
    }
}

static gboolean
did_capture (const QpRecord *record)
{
  const QpRules *rules = qp_record_get_game (record)->rules;
  g_auto (QpOwnedPosition) before =
    qp_record_get_position_before (record, qp_record_get_cursor (record));
  QpSide side = qp_record_get_current (record)->side;

  return rules->get_captures != NULL
         && rules->get_captures (qp_record_get_position (record), side)
              > rules->get_captures (before.position, side);
}

static void
tell_declaration (const QpContext *ctx, QpMove move, gboolean as_hint)
{
  g_autofree char *label =
    qp_game_label_move (ctx->game, qp_record_get_position (ctx->record), move, NULL);
  g_autofree char *hint = g_strdup_printf (_ ("Hint: %s"), label);

  qp_window_toast (ctx->window, as_hint ? hint : label);
}

static void
tell_move (const QpContext *ctx)
{
  const QpStep *step = qp_record_get_current (ctx->record);
  const char *alert = get_alert (ctx);
  QpSound sound = did_capture (ctx->record) ? QP_SOUND_CAPTURE : QP_SOUND_MOVE;

  if (alert != NULL)
    {
      qp_window_toast (ctx->window, alert);
      sound = QP_SOUND_ALERT;
    }
  else if (step->move == QP_MOVE_PASS)
    {
      g_autofree char *text =
        g_strdup_printf (_ ("%s passes"), qp_game_get_side_name (ctx->game, step->side));

      qp_window_toast (ctx->window, text);
      sound = QP_SOUND_UNDO;
    }
  else if (step->declaration != QP_MOVE_NONE && qp_move_to (step->declaration) == QP_POINT_NONE)
    tell_declaration (ctx, step->declaration, FALSE);
  qp_window_play (ctx->window, sound);
}

/* A screen reader has had all this from the board. */
static void
follow (const QpContext *ctx, QpChange change)
{
  QpMove hint = qp_hinter_get_hint (qp_hinter_get (ctx->match))->move;
  g_autofree char *verdict = NULL;

  if (change & (QP_CHANGE_MOVED | QP_CHANGE_RETRACED | QP_CHANGE_ENDED | QP_CHANGE_EDITED))
    qp_window_dismiss_toast (ctx->window);

  /* The line stops short of a move that cannot be made. Whoever gets there is told why. */
  if (qp_record_get_obstacle (ctx->record) != NULL && qp_record_is_at_end (ctx->record))
    qp_window_tell (ctx->window, "%s", qp_record_get_obstacle (ctx->record));

  if (change & QP_CHANGE_ENDED)
    qp_window_play (ctx->window, QP_SOUND_END);
  else if (change & QP_CHANGE_MOVED)
    tell_move (ctx);
  else if (change & QP_CHANGE_RETRACED)
    qp_window_play (ctx->window, QP_SOUND_UNDO);
  else if ((change & QP_CHANGE_HINTED) && hint == QP_MOVE_PASS)
    qp_window_toast (ctx->window, _ ("Hint: pass"));
  else if ((change & QP_CHANGE_HINTED) && hint != QP_MOVE_NONE
           && qp_move_to (hint) == QP_POINT_NONE)
    tell_declaration (ctx, hint, TRUE);
  else if (change & QP_CHANGE_SOLVED)
    qp_window_toast (ctx->window, verdict = qp_narrate_win (ctx->match));
}

QP_DEFINE_CONTROLLER (QpStatusController, qp_status_controller, .describe = describe,
                      .follow = follow)
