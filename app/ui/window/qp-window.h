/* A window: the start page or one game, under the header bar. Its commands are the "win." actions
 * of docs/cli.md. */
#pragma once

#include "qp-application.h"
#include "qp-document.h"
#include "qp-lan.h"

#define QP_TYPE_WINDOW (qp_window_get_type ())
G_DECLARE_FINAL_TYPE (QpWindow, qp_window, QP, WINDOW, GtkApplicationWindow)

QpWindow *qp_window_new (QpApplication *application);

/* The window that has @file open, or NULL. */
QpWindow *qp_window_find (QpApplication *application, GFile *file);

QpSettings *qp_window_get_settings (QpWindow *self);
QpLan *qp_window_get_lan (QpWindow *self);

/* NULL on the start page. */
QpDocument *qp_window_get_document (QpWindow *self);

/* Each of these leaves the present game only once it is safely on disk. */
void qp_window_show_start_page (QpWindow *self);
void qp_window_start_game (QpWindow *self, const QpGame *game, const QpOptions *options,
                           const QpTimeControl *control, const int levels[2]);
void qp_window_start_against_computer (QpWindow *self, const QpGame *game);

/* Stops hosting on @port, if the window does so with no game in play. */
void qp_window_release_port (QpWindow *self, guint16 port);

/* @lan has a match. */
void qp_window_start_lan (QpWindow *self, QpLan *lan);

/* @hints may be NULL. */
void qp_window_open (QpWindow *self, GFile *file, const QpImportHints *hints);
