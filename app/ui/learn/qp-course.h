/* Lessons and puzzles that belong together: a game's own, or those of one file. It is read in a
 * thread, and never changes. */
#pragma once

#include "qp-lesson.h"
#include "qp-syllabus.h"

typedef struct
{
  char *file_name;       /* NULL for a game's own */
  char *warning;         /* on what was wrong with that file, or NULL */
  GPtrArray *lessons;    /* of QpLesson */
  QpCollection *puzzles; /* or NULL */
  QpSyllabus *syllabus;  /* with an entry for each of those, in the same order */
} QpCourse;

void qp_course_load_async (const QpGame *game, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer user_data);

/* Unless it is to be read @as_lessons, the content says which it holds. */
void qp_course_open_async (GFile *file, gboolean as_lessons, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer user_data);
QpCourse *qp_course_finish (GAsyncResult *result, GError **error);

QpCourse *qp_course_ref (QpCourse *self);
void qp_course_unref (QpCourse *self);

/* Its index, or -1. */
int qp_course_find_lesson (const QpCourse *self, const char *id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpCourse, qp_course_unref)
