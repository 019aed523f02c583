/* The form that hosts a game on the LAN. The signal "port-wanted" names the port that it is about
 * to open, and "started" carries the new QpLan. */
#pragma once

#include "qp-game-form.h"

#define QP_TYPE_HOST_FORM (qp_host_form_get_type ())
G_DECLARE_FINAL_TYPE (QpHostForm, qp_host_form, QP, HOST_FORM, QpGameForm)

/* Opens on @game, or on the first game if that is NULL. */
QpHostForm *qp_host_form_show (GtkWindow *parent, QpSettings *settings, const QpGame *game);
