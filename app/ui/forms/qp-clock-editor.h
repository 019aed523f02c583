/* Chooses a time control: its kind, and the numbers that this kind has. */
#pragma once

#include "qp-clock.h"

#include <gtk/gtk.h>

#define QP_TYPE_CLOCK_EDITOR (qp_clock_editor_get_type ())
G_DECLARE_FINAL_TYPE (QpClockEditor, qp_clock_editor, QP, CLOCK_EDITOR, GtkBox)

void qp_clock_editor_set (QpClockEditor *self, const QpTimeControl *control);
QpTimeControl qp_clock_editor_get (QpClockEditor *self);
