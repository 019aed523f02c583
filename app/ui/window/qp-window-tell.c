/* What the window tells the player as a game goes on: in toasts, in sounds, and through a screen
 * reader. */
#include "qp-narration.h"
#include "qp-window-private.h"

#include <glib/gi18n.h>

/* Centred under the board, not under the window. */
static void
show_toast (QpWindow *self, const char *text, gboolean is_error)
{
  gtk_widget_set_margin_end (GTK_WIDGET (self->toast),
                             self->page != NULL ? qp_game_page_get_panel_width (self->page) : 0);
  gtk_widget_set_margin_bottom (GTK_WIDGET (self->toast),
                                self->page != NULL && self->folded ? 40 : 0);
  qp_toast_show (self->toast, text, is_error);
}

void
qp_window_say (QpWindow *self, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  if (self->page != NULL)
    qp_board_view_say (qp_game_page_get_board (self->page), valid);
#if GTK_CHECK_VERSION(4, 14, 0)
  else if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    gtk_accessible_announce (GTK_ACCESSIBLE (self), valid,
                             GTK_ACCESSIBLE_ANNOUNCEMENT_PRIORITY_MEDIUM);
#endif
}

void
qp_window_tell (QpWindow *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  show_toast (self, text, FALSE);
  qp_window_say (self, text);
}

void
qp_window_refuse (QpWindow *self, const char *reason)
{
  qp_window_tell (self, "%s", reason);
  qp_application_play (self->application, QP_SOUND_REFUSAL);
}

void
qp_window_report (QpWindow *self, const char *error)
{
  show_toast (self, error, TRUE);
  qp_window_say (self, error);
}

const char *
qp_window_get_alert (QpWindow *self)
{
  const QpGame *game = qp_window_get_game (self);

  const char *alert =
    game->rules->get_alert != NULL
      ? game->rules->get_alert (qp_record_get_position (qp_window_get_record (self)))
      : NULL;
  g_autoptr (QpOptions) style = NULL;

  if (alert != NULL || game->board->warn == NULL)
    return qp_game_translate (game, alert);
  style = qp_settings_get_style (self->settings, game);
  return qp_match_warn (qp_window_get_match (self), style, NULL);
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
tell_declaration (QpWindow *self, QpMove move, gboolean as_hint)
{
  g_autofree char *label = qp_game_label_move (
    qp_window_get_game (self), qp_record_get_position (qp_window_get_record (self)), move, NULL);
  g_autofree char *text = as_hint ? g_strdup_printf (_ ("Hint: %s"), label) : g_strdup (label);

  show_toast (self, text, FALSE);
}

static void
tell_move (QpWindow *self, const QpRecord *record)
{
  const QpStep *step = qp_record_get_current (record);
  QpSound sound = did_capture (record) ? QP_SOUND_CAPTURE : QP_SOUND_MOVE;

  if (qp_window_get_alert (self) != NULL)
    {
      show_toast (self, qp_window_get_alert (self), FALSE);
      sound = QP_SOUND_ALERT;
    }
  else if (step->move == QP_MOVE_PASS)
    {
      g_autofree char *text = g_strdup_printf (
        _ ("%s passes"), qp_game_get_side_name (qp_record_get_game (record), step->side));

      show_toast (self, text, FALSE);
      sound = QP_SOUND_UNDO;
    }
  else if (step->declaration != QP_MOVE_NONE && qp_move_to (step->declaration) == QP_POINT_NONE)
    tell_declaration (self, step->declaration, FALSE);
  qp_application_play (self->application, sound);
}

/* A screen reader has had all this from the board. */
void
qp_window_tell_change (QpWindow *self, QpChange change)
{
  const QpRecord *record = qp_window_get_record (self);

  QpMove hint = qp_match_get_status (qp_window_get_match (self))->hint;
  g_autofree char *verdict = NULL;

  if (change & (QP_CHANGE_MOVED | QP_CHANGE_RETRACED | QP_CHANGE_ENDED | QP_CHANGE_EDITED))
    qp_toast_dismiss (self->toast);

  /* The line stops short of a move that cannot be made. Whoever gets there is told why. */
  if (qp_record_get_obstacle (record) != NULL && qp_record_is_at_end (record))
    qp_window_tell (self, "%s", qp_record_get_obstacle (record));

  if (change & QP_CHANGE_ENDED)
    qp_application_play (self->application, QP_SOUND_END);
  else if (change & QP_CHANGE_MOVED)
    tell_move (self, record);
  else if (change & QP_CHANGE_RETRACED)
    qp_application_play (self->application, QP_SOUND_UNDO);
  else if ((change & QP_CHANGE_HINTED) && hint == QP_MOVE_PASS)
    show_toast (self, _ ("Hint: pass"), FALSE);
  else if ((change & QP_CHANGE_HINTED) && hint != QP_MOVE_NONE
           && qp_move_to (hint) == QP_POINT_NONE)
    tell_declaration (self, hint, TRUE);
  else if (change & QP_CHANGE_FORESEEN)
    show_toast (self, verdict = qp_narrate_win (qp_window_get_match (self)), FALSE);
}
