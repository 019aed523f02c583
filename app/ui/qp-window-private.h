/* Shared by the parts of the window: its frame, actions, files, menus, and leaving a game. */
#pragma once

#include "qp-game-page.h"
#include "qp-toast.h"
#include "qp-window.h"

struct _QpWindow
{
  GtkApplicationWindow parent;
  QpApplication *application;
  QpSettings *settings;
  QpDocument *document;
  QpGamePage *page; /* with a document */
  gboolean flipped;
  gboolean narrow;
  gboolean folded;

  /* What comes after the present game, while that is being made safe. */
  gboolean leaving;
  gboolean closing;
  QpDocument *next_document; /* NULL for the start page */

  GCancellable *loading;
  const QpGame *menu_game; /* whose styles the main menu lists */

  GtkHeaderBar *header;
  GtkMenuButton *new_button;
  GtkMenuButton *menu_button;
  GtkWidget *history_buttons;
  GtkWidget *game_buttons;
  GtkLabel *title;
  GtkLabel *subtitle;
  GtkOverlay *overlay;
  QpToast *toast;
};

/* A window that has closed lives on while a callback holds it. */
static inline gboolean
qp_window_is_open (QpWindow *self)
{
  return gtk_window_get_application (GTK_WINDOW (self)) != NULL;
}

/* qp-window.c. The match, record and game are NULL on the start page. */
QpMatch *qp_window_get_match (QpWindow *self);
QpRecord *qp_window_get_record (QpWindow *self);
const QpGame *qp_window_get_game (QpWindow *self);
void qp_window_set_document (QpWindow *self, QpDocument *document);
void qp_window_update_look (QpWindow *self);
void qp_window_set_folded (QpWindow *self, gboolean folded);
void qp_window_tell (QpWindow *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
void qp_window_refuse (QpWindow *self, const char *reason);
void qp_window_report (QpWindow *self, const char *error);

/* qp-window-actions.c */
void qp_window_add_game_actions (QpWindow *self);
void qp_window_update_actions (QpWindow *self);

/* qp-window-files.c */
void qp_window_add_file_actions (QpWindow *self);

/* qp-window-leave.c. Takes @record, which is new. */
void qp_window_start_record (QpWindow *self, QpRecord *record, const int levels[2]);
void qp_window_replace_document (QpWindow *self, QpDocument *document);
gboolean qp_window_hold_close (QpWindow *self);

/* qp-window-menus.c. The style actions belong to the game that is open. */
void qp_window_add_menus (QpWindow *self);
void qp_window_update_style_actions (QpWindow *self);
