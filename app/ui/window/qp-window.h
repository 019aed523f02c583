/* A window's frame: a header bar, the start page or one document's page, and messages over them.
 * It has no commands of its own. Those are its controllers': see qp-controller.h. */
#pragma once

#include "qp-document-slot.h"
#include "qp-game-page.h"
#include "qp-lan.h"
#include "qp-progress.h"

#define QP_TYPE_WINDOW (qp_window_get_type ())
G_DECLARE_FINAL_TYPE (QpWindow, qp_window, QP, WINDOW, GtkApplicationWindow)

/* What an application's windows share. It outlives them. */
typedef struct
{
  GtkApplication *application;
  QpSettings *settings;
  QpWriteQueue *queue;
  QpProgress *progress;
  QpSounds *sounds;
  const GType *controllers; /* up to a 0 */
} QpWindowConfig;

QpWindow *qp_window_new (const QpWindowConfig *config);
const QpWindowConfig *qp_window_get_config (QpWindow *self);
QpSettings *qp_window_get_settings (QpWindow *self);
const GPtrArray *qp_window_get_controllers (QpWindow *self);
gpointer qp_window_get_controller (QpWindow *self, GType type);

/* A window that has closed lives on while a callback holds it. */
gboolean qp_window_is_open (QpWindow *self);

/* Whether it has yet to show any page. */
gboolean qp_window_is_blank (QpWindow *self);

/* The window that has @file open, or NULL. */
QpWindow *qp_window_find (GtkApplication *application, GFile *file);

/* All NULL on the start page. The LAN game is the one that the document came from, if any, even
 * once it has closed. */
QpDocument *qp_window_get_document (QpWindow *self);
QpMatch *qp_window_get_match (QpWindow *self);
QpRecord *qp_window_get_record (QpWindow *self);
const QpGame *qp_window_get_game (QpWindow *self);
QpGamePage *qp_window_get_page (QpWindow *self);
QpLan *qp_window_get_lan (QpWindow *self);
#define QP_DOCUMENT_LAN "lan" /* its key among the document's data */

/* Each leaves the present game only once it is safely on disk, and takes a new window if a
 * controller holds on to it. */
void qp_window_replace_document (QpWindow *self, QpDocument *document);
void qp_window_start_match (QpWindow *self, QpMatch *match);
void qp_window_show_start_page (QpWindow *self);
QpDocumentSlot *qp_window_get_slot (QpWindow *self);

/* Brings the title and every command up to date. Each change of the match does so by itself. */
void qp_window_refresh (QpWindow *self);

gboolean qp_window_is_folded (QpWindow *self);
void qp_window_set_folded (QpWindow *self, gboolean folded);

/* What lies over the page, and under the toast. */
void qp_window_add_overlay (QpWindow *self, GtkWidget *widget);

/* A toast is only seen, and what is said is only for a screen reader. The others do both. */
void qp_window_toast (QpWindow *self, const char *text);
void qp_window_dismiss_toast (QpWindow *self);
void qp_window_say (QpWindow *self, const char *text);
void qp_window_tell (QpWindow *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
void qp_window_refuse (QpWindow *self, const char *reason);
void qp_window_report (QpWindow *self, const char *error);
void qp_window_play (QpWindow *self, QpSound sound);
