/* The form that finds a game on the LAN. It stays until the host has let the player in, and then
 * its signal "started" carries the QpLan. */
#pragma once

#include "qp-dialog.h"
#include "qp-settings.h"

#define QP_TYPE_JOIN_FORM (qp_join_form_get_type ())
G_DECLARE_FINAL_TYPE (QpJoinForm, qp_join_form, QP, JOIN_FORM, QpDialog)

QpJoinForm *qp_join_form_show (GtkWindow *parent, QpSettings *settings);
