/* The current person's progress in one game: what is due, the rating over time, the weakest
 * subjects and the lessons done.
 *
 * Signals, for what the person asks to do: "due-chosen"; "subject-chosen" (an id, or NULL for
 * puzzles of any subject); and "lesson-chosen" (an id). */
#pragma once

#include "qp-progress.h"

#include <gtk/gtk.h>

#define QP_TYPE_PROGRESS_PAGE (qp_progress_page_get_type ())
G_DECLARE_FINAL_TYPE (QpProgressPage, qp_progress_page, QP, PROGRESS_PAGE, GtkBox)

GtkWidget *qp_progress_page_new (QpProgress *progress);
void qp_progress_page_set_syllabus (QpProgressPage *self, QpSyllabus *syllabus);
