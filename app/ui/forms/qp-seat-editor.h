/* Who plays one side: a person, or the computer with a slider for its level and a few words on
 * that. It emits "changed", and before that "slid" if it was the slider. */
#pragma once

#include <gtk/gtk.h>
#include <qipan.h>

#define QP_TYPE_SEAT_EDITOR (qp_seat_editor_get_type ())
G_DECLARE_FINAL_TYPE (QpSeatEditor, qp_seat_editor, QP, SEAT_EDITOR, GtkBox)

void qp_seat_editor_set_game (QpSeatEditor *self, const QpGame *game);

/* A level of QP_LEVEL_HUMAN is a person. */
void qp_seat_editor_set_level (QpSeatEditor *self, int level);
int qp_seat_editor_get_level (QpSeatEditor *self);
