/* The application: its command line, and what its windows share. */
#pragma once

#include "qp-import.h"
#include "qp-sounds.h"
#include "qp-widgets.h"

#define QP_TYPE_APPLICATION (qp_application_get_type ())
G_DECLARE_FINAL_TYPE (QpApplication, qp_application, QP, APPLICATION, GtkApplication)

QpApplication *qp_application_new (GApplicationFlags flags);
/* In a new window, unless one has it open. @hints may be NULL. */
void qp_application_open_file (QpApplication *self, GFile *file, const QpImportHints *hints);

QpSettings *qp_application_get_settings (QpApplication *self);
QpWriteQueue *qp_application_get_write_queue (QpApplication *self);

/* Does nothing if sounds are off, or if there is nothing to play them on. */
void qp_application_play (QpApplication *self, QpSound sound);
QpSounds *qp_application_get_sounds (QpApplication *self);
