/* The application: its command line, what its windows share, and which controllers they have. */
#pragma once

#include "qp-window.h"

#define QP_TYPE_APPLICATION (qp_application_get_type ())
G_DECLARE_FINAL_TYPE (QpApplication, qp_application, QP, APPLICATION, GtkApplication)

QpApplication *qp_application_new (GApplicationFlags flags);

/* Once it has started up. */
const QpWindowConfig *qp_application_get_config (QpApplication *self);
