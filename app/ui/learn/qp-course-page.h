/* Where a learner starts: what to do next, the path of lessons, the puzzles by theme, and the
 * progress. Its buttons activate the actions of qp-learn-window.h. */
#pragma once

#include "qp-course.h"
#include "qp-progress.h"

#include <gtk/gtk.h>

#define QP_TYPE_COURSE_PAGE (qp_course_page_get_type ())
G_DECLARE_FINAL_TYPE (QpCoursePage, qp_course_page, QP, COURSE_PAGE, GtkWidget)

GtkWidget *qp_course_page_new (QpCourse *course, QpProgress *progress);
