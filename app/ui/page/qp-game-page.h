/* The page of a game: the board, and beside it the seats, moves, tree, comment, banner and
 * controls. */
#pragma once

#include "qp-board-view.h"
#include "qp-chat-view.h"
#include "qp-comment-view.h"
#include "qp-edit-bar.h"
#include "qp-find-bar.h"
#include "qp-setup-bar.h"
#include "qp-tree-view.h"

#define QP_TYPE_GAME_PAGE (qp_game_page_get_type ())
G_DECLARE_FINAL_TYPE (QpGamePage, qp_game_page, QP, GAME_PAGE, GtkBox)

QpGamePage *qp_game_page_new (void);
void qp_game_page_set_match (QpGamePage *self, QpMatch *match, const QpLook *look);
void qp_game_page_set_look (QpGamePage *self, const QpLook *look);
QpBoardView *qp_game_page_get_board (QpGamePage *self);

/* Shows the bar and the chat of @lan, or with NULL takes them away. */
void qp_game_page_set_lan (QpGamePage *self, QpLan *lan);

/* The parts that come only when they are needed, or NULL. */
QpEditBar *qp_game_page_get_edit_bar (QpGamePage *self);
QpSetupBar *qp_game_page_get_setup_bar (QpGamePage *self);
QpTreeView *qp_game_page_get_tree (QpGamePage *self);
QpChatView *qp_game_page_get_chat (QpGamePage *self);
QpCommentView *qp_game_page_get_comment (QpGamePage *self);

/* Puts a part of study above the banner, or takes it from *@slot and away. */
GtkWidget *qp_game_page_shelve (QpGamePage *self, GtkWidget *part);
void qp_game_page_unshelve (gpointer slot);

QpFindBar *qp_game_page_ensure_find_bar (QpGamePage *self);
void qp_game_page_set_setting_up (QpGamePage *self, gboolean setting_up);

/* With the panel folded away, the banner and controls move under the board. */
void qp_game_page_set_folded (QpGamePage *self, gboolean folded);

/* How much of the page's width the panel takes. */
int qp_game_page_get_panel_width (QpGamePage *self);
