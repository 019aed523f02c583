/* Who plays one side: a person, or the computer with a slider for its level. Emits "changed". */
#pragma once

#include <gtk/gtk.h>

#define QP_TYPE_SEAT_EDITOR (qp_seat_editor_get_type ())
G_DECLARE_FINAL_TYPE (QpSeatEditor, qp_seat_editor, QP, SEAT_EDITOR, GtkBox)

/* A level of QP_LEVEL_HUMAN is a person. */
void qp_seat_editor_set_level (QpSeatEditor *self, int level);
int qp_seat_editor_get_level (QpSeatEditor *self);
