#include "qp-new-game-form.h"

#include "qp-game-form.h"
#include "qp-seat-editor.h"

#include <glib/gi18n.h>

typedef struct
{
  QpGameForm form;
  QpSeatEditor *seats[2];
} Form;

static void
add_rows (QpGameForm *form)
{
  Form *self = (Form *) form;
  int levels[2];

  qp_settings_get_levels (form->settings, form->game, levels);
  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    {
      self->seats[side] = QP_SEAT_EDITOR (qp_seat_editor_new (levels[side]));
      qp_dialog_add_row (form->dialog, qp_game_get_side_name (form->game, side),
                         GTK_WIDGET (self->seats[side]));
    }
}

static gboolean
start (QpGameForm *form, const QpTimeControl *control, GError **error)
{
  Form *self = (Form *) form;
  int levels[] = { qp_seat_editor_get_level (self->seats[0]),
                   qp_seat_editor_get_level (self->seats[1]) };

  qp_settings_set_levels (form->settings, form->game, levels);
  qp_window_start_game (form->window, form->game, form->options, control, levels);
  return TRUE;
}

void
qp_new_game_form_show (QpWindow *window, QpSettings *settings, const QpGame *game)
{
  static const QpGameFormKind kind = { sizeof (Form), N_ ("New Game"), N_ ("_Start"), add_rows,
                                       start };

  qp_game_form_show (&kind, window, settings, game);
}
