/* The control for one of a game's options, chosen by its kind. Emits "changed" for the player's
 * edits, and not for qp_option_field_show(). */
#pragma once

#include <gtk/gtk.h>
#include <qipan.h>

#define QP_TYPE_OPTION_FIELD (qp_option_field_get_type ())
G_DECLARE_FINAL_TYPE (QpOptionField, qp_option_field, QP, OPTION_FIELD, GtkBox)

QpOptionField *qp_option_field_new (const QpGame *game, const QpOption *option);
const QpOption *qp_option_field_get_option (QpOptionField *self);

/* From @options to the control, and back. */
void qp_option_field_show (QpOptionField *self, const QpOptions *options);
void qp_option_field_store (QpOptionField *self, QpOptions *options);
