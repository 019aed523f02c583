/* To be removed once its callers have moved. */
#pragma once

#include "qp-edit.h"

#define QpWish QpCommand
#define QpRuling QpRemoteState
#define QP_WISH_MOVE QP_COMMAND_MOVE
#define QP_WISH_UNDO QP_COMMAND_UNDO
#define QP_WISH_RESIGN QP_COMMAND_RESIGN
#define QP_WISH_TOGGLE_DEAD QP_COMMAND_TOGGLE_DEAD
#define QP_WISH_ACCEPT_COUNT QP_COMMAND_ACCEPT_SCORE
#define QP_WISH_RESUME_PLAY QP_COMMAND_RESUME_PLAY
#define qp_match_let_go qp_match_unfollow
#define qp_match_note_comments qp_edit_note_annotated
