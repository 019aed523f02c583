/* The page of a game: the board, and beside it the seats, moves, tree, comment, banner and
 * controls. It has places for whatever else comes and goes. */
#pragma once

#include "qp-board-view.h"
#include "qp-sounds.h"
#include "qp-widgets.h"

#define QP_TYPE_GAME_PAGE (qp_game_page_get_type ())
G_DECLARE_FINAL_TYPE (QpGamePage, qp_game_page, QP, GAME_PAGE, GtkBox)

QpGamePage *qp_game_page_new (QpSettings *settings, QpSounds *sounds);

/* Starts painting the board of a new game, before there is a page. A guess at its size that is out
 * by less than a pixel a cell is as good as the truth, and a worse one costs only the head start.
 */
void qp_game_page_paint_ahead (const QpGame *game, QpSettings *settings);

/* The panel is filled in at the match's next change, such as its start. */
void qp_game_page_set_match (QpGamePage *self, QpMatch *match);
QpBoardView *qp_game_page_get_board (QpGamePage *self);
void qp_game_page_flip (QpGamePage *self);

typedef enum
{
  QP_PLACE_NOTICES, /* above the board */
  QP_PLACE_TOOLS,   /* between those and the board */
  QP_PLACE_NOTES,   /* above the moves */
  QP_PLACE_CHAT,    /* below them, in place of the comment */
  QP_PLACE_STUDY,   /* above the banner */
} QpPlace;

/* Puts the widget @part first in @place, and returns it. qp_widget_remove() takes it away. */
gpointer qp_game_page_add (QpGamePage *self, QpPlace place, gpointer part);

/* Meanwhile the moves cannot be browsed. Ending it takes the draft off the board. */
void qp_game_page_set_setting_up (QpGamePage *self, gboolean setting_up);
gboolean qp_game_page_is_setting_up (QpGamePage *self);

/* With the panel folded away, the banner and controls move under the board. */
void qp_game_page_set_folded (QpGamePage *self, gboolean folded);

/* For a first frame: no panel, but a margin of its @width. With 0 it comes back. */
void qp_game_page_defer_panel (QpGamePage *self, int width);

/* How much of the page's width the panel takes. */
int qp_game_page_get_panel_width (QpGamePage *self);
