/* Everybody's progress, for the main loop. A note takes effect at once, and reaches the disk
 * through the write queue. No file is touched before the first load or note.
 *
 * Signals: "changed" after a load, a note or a change of people; and before that, "switched" if
 * another person has become the current one. */
#pragma once

#include "qp-followed-game.h"
#include "qp-mistakes.h"
#include "qp-standing.h"

#define QP_TYPE_PROGRESS (qp_progress_get_type ())
G_DECLARE_FINAL_TYPE (QpProgress, qp_progress, QP, PROGRESS, GObject)

/* @folder is that of all of Qipan's data. */
QpProgress *qp_progress_new (GFile *folder, QpSettings *settings, QpWriteQueue *queue);

/* Reads in a thread, with whatever another running copy has added. Finishing fails only if it was
 * cancelled. */
void qp_progress_load (QpProgress *self);
void qp_progress_load_async (QpProgress *self, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer user_data);
gboolean qp_progress_load_finish (GAsyncResult *result);

/* Whether what is known of the current person is whole. Notes need not wait for that. */
gboolean qp_progress_is_loaded (QpProgress *self);

/* Why progress is not being kept, in a sentence; or NULL. */
const char *qp_progress_get_problem (QpProgress *self);

/* The current person's. It lasts until the next "changed". */
const QpStanding *qp_progress_get_standing (QpProgress *self, const QpGame *game);
GFile *qp_progress_get_drill_file (QpProgress *self);

void qp_progress_note_lesson (QpProgress *self, const QpGame *game, const char *id);

/* With FALSE at the first wrong move or hint of an attempt, and with TRUE once it is solved. Only
 * the first note on a puzzle is rated. A mistake has only its id. */
void qp_progress_note_puzzle (QpProgress *self, const QpGame *game, const QpPuzzleEntry *puzzle,
                              gboolean solved);

/* Queues the current person's mistakes in a reviewed @match, and returns how many were new. It must
 * be loaded. */
guint qp_progress_note_mistakes (QpProgress *self, QpMatch *match);

/* For a @match that has just ended. Returns whether it counts: it is a followed game of the current
 * person's, and has not ended before. */
gboolean qp_progress_note_game (QpProgress *self, QpMatch *match);

/* QpPersons, the removed among them. They last until the next "changed". */
const GPtrArray *qp_progress_get_people (QpProgress *self);
const QpPerson *qp_progress_get_person (QpProgress *self);

/* Makes them the current person, and brings them back if they were removed. */
void qp_progress_switch (QpProgress *self, const char *id);

/* The new person becomes the current one. */
gboolean qp_progress_add_person (QpProgress *self, const char *name, GError **error);
gboolean qp_progress_rename_person (QpProgress *self, const char *name, GError **error);

/* The current one, if there is another. Their files stay. */
gboolean qp_progress_can_remove_person (QpProgress *self);
void qp_progress_remove_person (QpProgress *self);
