/* The controllers of a window, each in a file of its name. */
#pragma once

#include "qp-controller.h"
#include "qp-import.h"

/* Tells how the game stands and goes on: in the subtitle, in toasts and in sounds. */
#define QP_TYPE_STATUS_CONTROLLER (qp_status_controller_get_type ())
G_DECLARE_FINAL_TYPE (QpStatusController, qp_status_controller, QP, STATUS_CONTROLLER, QpController)

/* Starts a game, and plays it. */
#define QP_TYPE_PLAY_CONTROLLER (qp_play_controller_get_type ())
G_DECLARE_FINAL_TYPE (QpPlayController, qp_play_controller, QP, PLAY_CONTROLLER, QpController)

/* The player has the move, against the computer at the level last used. The second takes @record.
 */
void qp_start_against_computer (QpWindow *window, const QpGame *game);
void qp_play_against_computer (QpWindow *window, QpRecord *record);

/* What the other seat agrees to: a draw, and playing a lost game out. It learns engines' names. */
#define QP_TYPE_OPPONENT_CONTROLLER (qp_opponent_controller_get_type ())
G_DECLARE_FINAL_TYPE (QpOpponentController, qp_opponent_controller, QP, OPPONENT_CONTROLLER,
                      QpController)

/* Adds a game to the person's progress: its result, for the opponent that follows those, and the
 * mistakes that a review finds. */
#define QP_TYPE_PROGRESS_CONTROLLER (qp_progress_controller_get_type ())
G_DECLARE_FINAL_TYPE (QpProgressController, qp_progress_controller, QP, PROGRESS_CONTROLLER,
                      QpController)

void qp_keep_mistakes (QpWindow *window);

/* The ways into a window: open, drop, paste and reopen; and what reading had to say. */
#define QP_TYPE_OPEN_CONTROLLER (qp_open_controller_get_type ())
G_DECLARE_FINAL_TYPE (QpOpenController, qp_open_controller, QP, OPEN_CONTROLLER, QpController)

/* Raises the window that has @file open, if there is one. @hints may be NULL. */
void qp_open_in_window (QpWindow *window, GFile *file, const QpImportHints *hints);

/* Saves a record, in any format. */
#define QP_TYPE_SAVE_CONTROLLER (qp_save_controller_get_type ())
G_DECLARE_FINAL_TYPE (QpSaveController, qp_save_controller, QP, SAVE_CONTROLLER, QpController)

/* Pictures of a game, and copies of it on the clipboard. */
#define QP_TYPE_EXPORT_CONTROLLER (qp_export_controller_get_type ())
G_DECLARE_FINAL_TYPE (QpExportController, qp_export_controller, QP, EXPORT_CONTROLLER, QpController)

/* Mirrors and turns a record, and crops its board. */
#define QP_TYPE_TRANSFORM_CONTROLLER (qp_transform_controller_get_type ())
G_DECLARE_FINAL_TYPE (QpTransformController, qp_transform_controller, QP, TRANSFORM_CONTROLLER,
                      QpController)

/* Merges games into one tree, follows such a tree in any orientation, and drills it. */
#define QP_TYPE_REPERTOIRE_CONTROLLER (qp_repertoire_controller_get_type ())
G_DECLARE_FINAL_TYPE (QpRepertoireController, qp_repertoire_controller, QP, REPERTOIRE_CONTROLLER,
                      QpController)

/* The games of a collection: their list, and turning from one to another. */
#define QP_TYPE_COLLECTION_CONTROLLER (qp_collection_controller_get_type ())
G_DECLARE_FINAL_TYPE (QpCollectionController, qp_collection_controller, QP, COLLECTION_CONTROLLER,
                      QpController)

/* How the window and the board look, and the windows of help. */
#define QP_TYPE_VIEW_CONTROLLER (qp_view_controller_get_type ())
G_DECLARE_FINAL_TYPE (QpViewController, qp_view_controller, QP, VIEW_CONTROLLER, QpController)

/* Looks through a record: its moves and variations, finding, and autoplay. */
#define QP_TYPE_BROWSE_CONTROLLER (qp_browse_controller_get_type ())
G_DECLARE_FINAL_TYPE (QpBrowseController, qp_browse_controller, QP, BROWSE_CONTROLLER, QpController)

/* The editor: its tools, the game's information, and setting a position up. */
#define QP_TYPE_EDIT_CONTROLLER (qp_edit_controller_get_type ())
G_DECLARE_FINAL_TYPE (QpEditController, qp_edit_controller, QP, EDIT_CONTROLLER, QpController)

/* The coach, and the form of engines. */
#define QP_TYPE_STUDY_CONTROLLER (qp_study_controller_get_type ())
G_DECLARE_FINAL_TYPE (QpStudyController, qp_study_controller, QP, STUDY_CONTROLLER, QpController)

/* Gives the program chosen for analysis, or NULL for the built-in engine. It reports a failure. */
gboolean qp_context_open_analyst (const QpContext *ctx, QpPlayer **analyst);

/* Ends whatever has a use of its own for the board: the editor, a count, a line or another try. */
void qp_context_free_board (const QpContext *ctx);

/* Turns analysis on, for moves in that rectangle. @ctx is the analysis controller's. */
void qp_analyse_region (const QpContext *ctx, QpPoint top_left, QpPoint bottom_right);

/* Live analysis and its lines; and the graph and the bar that show who is ahead. */
#define QP_TYPE_ANALYSIS_CONTROLLER (qp_analysis_controller_get_type ())
G_DECLARE_FINAL_TYPE (QpAnalysisController, qp_analysis_controller, QP, ANALYSIS_CONTROLLER,
                      QpController)

/* Makes a review, and leads through its mistakes. */
#define QP_TYPE_REVIEW_CONTROLLER (qp_review_controller_get_type ())
G_DECLARE_FINAL_TYPE (QpReviewController, qp_review_controller, QP, REVIEW_CONTROLLER, QpController)

/* Asks the player for a better move than one of the game's, on the game's own board. */
#define QP_TYPE_RETRY_CONTROLLER (qp_retry_controller_get_type ())
G_DECLARE_FINAL_TYPE (QpRetryController, qp_retry_controller, QP, RETRY_CONTROLLER, QpController)

/* Counts the position at the cursor. */
#define QP_TYPE_COUNT_CONTROLLER (qp_count_controller_get_type ())
G_DECLARE_FINAL_TYPE (QpCountController, qp_count_controller, QP, COUNT_CONTROLLER, QpController)

/* Asks the plugin's solver about a group that the player points at. */
#define QP_TYPE_SOLVE_CONTROLLER (qp_solve_controller_get_type ())
G_DECLARE_FINAL_TYPE (QpSolveController, qp_solve_controller, QP, SOLVE_CONTROLLER, QpController)

/* Has the engines use the network that Preferences names. */
#define QP_TYPE_NETWORK_CONTROLLER (qp_network_controller_get_type ())
G_DECLARE_FINAL_TYPE (QpNetworkController, qp_network_controller, QP, NETWORK_CONTROLLER,
                      QpController)

/* The ways to a window of puzzles. */
#define QP_TYPE_PUZZLE_CONTROLLER (qp_puzzle_controller_get_type ())
G_DECLARE_FINAL_TYPE (QpPuzzleController, qp_puzzle_controller, QP, PUZZLE_CONTROLLER, QpController)

/* The explorer's tab, and finding a shape. */
#define QP_TYPE_EXPLORER_CONTROLLER (qp_explorer_controller_get_type ())
G_DECLARE_FINAL_TYPE (QpExplorerController, qp_explorer_controller, QP, EXPLORER_CONTROLLER,
                      QpController)

void qp_refresh_explorer (QpWindow *window);

/* The library's window, and keeping the games that are played. */
#define QP_TYPE_LIBRARY_CONTROLLER (qp_library_controller_get_type ())
G_DECLARE_FINAL_TYPE (QpLibraryController, qp_library_controller, QP, LIBRARY_CONTROLLER,
                      QpController)

/* The second takes @record. */
void qp_add_to_library (QpWindow *window, GFile *place);
void qp_show_library_game (QpWindow *window, QpRecord *record);

/* Hosts or joins a game on the LAN, follows it, and lets it go. */
#define QP_TYPE_LAN_CONTROLLER (qp_lan_controller_get_type ())
G_DECLARE_FINAL_TYPE (QpLanController, qp_lan_controller, QP, LAN_CONTROLLER, QpController)
