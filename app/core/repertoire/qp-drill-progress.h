/* How well the player knows each position that a drill has asked about. It goes by the position's
 * key, so it holds whatever becomes of a repertoire's file or of the library.
 *
 * Its log file has a line for each answer, and the last line for a position counts. */
#pragma once

#include <gio/gio.h>

/* From the least pressing to the most. */
typedef enum
{
  QP_RECALL_KNOWN,
  QP_RECALL_NEW,
  QP_RECALL_DUE,
  QP_RECALL_MISSED,
} QpRecall;

typedef struct QpDrillProgress QpDrillProgress;

/* It blocks. Lines that are cut short, or of a later version, are passed over. */
QpDrillProgress *qp_drill_progress_read (GFile *file);
void qp_drill_progress_free (QpDrillProgress *self);

/* Times are Unix times, in seconds. */
QpRecall qp_drill_progress_get (const QpDrillProgress *self, guint64 key, gint64 now);

/* Returns what to add to the file, or NULL if the answer changes nothing. */
char *qp_drill_progress_note (QpDrillProgress *self, guint64 key, gboolean right, gint64 now);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpDrillProgress, qp_drill_progress_free)
