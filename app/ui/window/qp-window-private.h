/* Shared by the parts of the window: its frame, actions, editing, files, menus, and leaving. */
#pragma once

#include "qp-coach.h"
#include "qp-game-list.h"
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
  QpLan *lan;       /* that the document came from, even once it has closed; or NULL */
  gboolean asked;   /* it has a question that was announced */
  gboolean flipped;
  gboolean narrow;
  gboolean folded;

  /* What comes after the present game, while that is being made safe. */
  gboolean leaving;
  gboolean closing;
  QpDocument *next_document; /* NULL for the start page */

  QpGameList *game_list; /* made when first shown */
  GtkWidget *list_button;
  GtkWidget *wait_bar;
  GCancellable *awaited; /* what that bar's button cancels */
  guint autoplay_source;
  guint export_range[2]; /* for the next export; 0 is the usual end */

  /* These go with the match, and may be NULL. */
  GtkWidget *analysis;
  GtkWidget *review;
  QpCoach *coach;
  GtkWidget *coach_bar;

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
void qp_window_turn_to (QpWindow *self, QpMatch *match); /* another game of the document */
void qp_window_update_look (QpWindow *self);
void qp_window_refresh (QpWindow *self); /* the title and the actions */
void qp_window_set_folded (QpWindow *self, gboolean folded);
/* qp-window-tell.c. Saying is for a screen reader alone; the next three also show a toast. */
void qp_window_say (QpWindow *self, const char *text);
void qp_window_tell (QpWindow *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
void qp_window_refuse (QpWindow *self, const char *reason);
void qp_window_report (QpWindow *self, const char *error);
void qp_window_tell_change (QpWindow *self, QpChange change);
const char *qp_window_get_alert (QpWindow *self); /* for the side to move, or NULL */

/* qp-window-actions.c */
void qp_window_add_game_actions (QpWindow *self);
void qp_window_update_actions (QpWindow *self);
void qp_window_set_action_state (QpWindow *self, const char *name, GVariant *state);

/* qp-window-browse.c: variations, finding, autoplay, and the games of a collection. */
void qp_window_add_browse_actions (QpWindow *self);
void qp_window_connect_browsing (QpWindow *self, QpBoardView *board);
void qp_window_stop_autoplay (QpWindow *self);
void qp_window_show_list (QpWindow *self, gboolean shown);
void qp_window_reset_list (QpWindow *self); /* for a new document */
gboolean qp_window_is_listing (QpWindow *self);

/* qp-window-edit.c */
void qp_window_add_edit_actions (QpWindow *self);
void qp_window_on_stroke (QpWindow *self, QpPoint from, QpPoint to);
void qp_window_update_editing (QpWindow *self);

/* qp-window-lan.c. Following takes up the document's LAN game, and lets any other go. */
void qp_window_add_lan_actions (QpWindow *self);
void qp_window_follow_lan (QpWindow *self);

/* Whether showing @document, which may be NULL, would walk out on a LAN game. */
gboolean qp_window_is_engaged (QpWindow *self, QpDocument *document);

/* qp-window-open.c, qp-window-save.c and qp-window-copy.c */
void qp_window_add_open_actions (QpWindow *self);
void qp_window_accept_drops (QpWindow *self);
GFile *qp_window_get_usual_folder (QpWindow *self);
void qp_window_add_save_actions (QpWindow *self);
void qp_window_add_copy_actions (QpWindow *self);

/* qp-window-study.c and qp-window-puzzles.c. Study begins and ends with each match. */
void qp_window_add_study_actions (QpWindow *self);
void qp_window_add_puzzle_actions (QpWindow *self);
void qp_window_begin_study (QpWindow *self);
void qp_window_end_study (QpWindow *self);
void qp_window_update_coach (QpWindow *self);
void qp_window_seat_engine (QpWindow *self, QpMatch *match, QpSide side, const char *command);

/* qp-window-leave.c. Takes @record, which is new. */
void qp_window_start_record (QpWindow *self, QpRecord *record, const int levels[2]);
void qp_window_start_match (QpWindow *self, QpMatch *match);
void qp_window_play_computer (QpWindow *self, QpRecord *record); /* the player has the move */
void qp_window_replace_document (QpWindow *self, QpDocument *document);
gboolean qp_window_hold_close (QpWindow *self);

/* qp-window-menus.c. The style actions belong to the game that is open. */
void qp_window_add_menus (QpWindow *self);
void qp_window_update_style_actions (QpWindow *self);
