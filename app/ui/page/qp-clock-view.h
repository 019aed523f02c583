/* One side's clock. It wakes only when its digits change, and warns a player whose time is low. */
#pragma once

#include "qp-match.h"
#include "qp-sounds.h"

#include <gtk/gtk.h>

#define QP_TYPE_CLOCK_VIEW (qp_clock_view_get_type ())
G_DECLARE_FINAL_TYPE (QpClockView, qp_clock_view, QP, CLOCK_VIEW, GtkBox)

GtkWidget *qp_clock_view_new (QpMatch *match, QpSide side, QpSounds *sounds);
