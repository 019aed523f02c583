/* Lessons and puzzles in a window of their own, so that the game stays as it is. It shows the page
 * of a course, or a series from it.
 *
 * Beside those of qp-puzzle-view.h, its actions are home, lesson (an id), practise (a subject, or
 * "" for any), browse, due, rules, open-puzzles and open-lessons. It passes on the view's signal
 * "analysis-wanted". */
#pragma once

#include "qp-course.h"
#include "qp-progress.h"
#include "qp-sounds.h"

#include <gtk/gtk.h>

#define QP_TYPE_LEARN_WINDOW (qp_learn_window_get_type ())
G_DECLARE_FINAL_TYPE (QpLearnWindow, qp_learn_window, QP, LEARN_WINDOW, GtkApplicationWindow)

QpLearnWindow *qp_learn_window_new (GtkApplication *application, QpSettings *settings,
                                    QpSounds *sounds, QpProgress *progress);

/* Each presents the window, and takes the place of what it showed. The first shows the page of the
 * game's own course, or goes straight to its @puzzles. */
void qp_learn_window_show_game (QpLearnWindow *self, const QpGame *game, gboolean puzzles);
void qp_learn_window_show_course (QpLearnWindow *self, QpCourse *course);

/* To be guessed from step @index of @record, whose line it copies. */
void qp_learn_window_show_line (QpLearnWindow *self, const QpRecord *record, guint index);
