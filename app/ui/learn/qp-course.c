#include "qp-course.h"

#include "qp-file.h"
#include "qp-import.h"
#include "qp-problem.h"

#include <glib/gi18n.h>

static void
course_clear (gpointer data)
{
  QpCourse *self = data;

  g_free (self->file_name);
  g_free (self->warning);
  g_clear_pointer (&self->lessons, g_ptr_array_unref);
  g_clear_pointer (&self->puzzles, qp_collection_unref);
  g_clear_pointer (&self->syllabus, qp_syllabus_unref);
}

QpCourse *
qp_course_ref (QpCourse *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
qp_course_unref (QpCourse *self)
{
  g_atomic_rc_box_release_full (self, course_clear);
}

int
qp_course_find_lesson (const QpCourse *self, const char *id)
{
  for (guint i = 0; i < self->lessons->len; i++)
    if (g_str_equal (((const QpLesson *) self->lessons->pdata[i])->id, id))
      return (int) i;
  return -1;
}

/* A rating from a file is on a scale of its own, so it must not move the player's. */
static void
return_course (GTask *task, QpCourse *self, const QpGame *game)
{
  self->lessons = self->lessons ?: g_ptr_array_new ();
  self->syllabus = qp_syllabus_new (game);
  for (guint i = 0; i < self->lessons->len; i++)
    {
      const QpLesson *lesson = self->lessons->pdata[i];

      qp_syllabus_add_lesson (self->syllabus,
                              (QpLessonEntry){ lesson->id, lesson->title, lesson->chapter });
    }
  for (guint i = 0; self->puzzles != NULL && i < self->puzzles->roots->len; i++)
    {
      const QpNode *root = self->puzzles->roots->pdata[i];
      g_autofree char *id = qp_problem_get_id (root);

      qp_syllabus_add_puzzle (
        self->syllabus,
        (QpPuzzleEntry){ id, qp_problem_get_subject (root),
                         self->file_name == NULL ? qp_problem_get_rating (root) : 0 });
    }
  g_task_return_pointer (task, qp_course_ref (self), (GDestroyNotify) qp_course_unref);
}

static void
load_in_thread (GTask *task, gpointer source, gpointer game, GCancellable *cancellable)
{
  g_autoptr (QpCourse) self = g_atomic_rc_box_new0 (QpCourse);

  self->lessons = qp_lessons_load (game);
  self->puzzles = qp_problem_load_set (game);
  return_course (task, self, game);
}

void
qp_course_load_async (const QpGame *game, GCancellable *cancellable, GAsyncReadyCallback callback,
                      gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  g_task_set_task_data (task, (gpointer) game, NULL);
  g_task_run_in_thread (task, load_in_thread);
}

static gboolean
read_lessons (QpCourse *self, QpCollection *collection, GCancellable *cancellable, GError **error)
{
  g_autoptr (GHashTable) titles = g_hash_table_new (g_str_hash, g_str_equal);

  self->lessons = qp_lessons_read (collection, error);
  for (guint i = 0; self->lessons != NULL && i < self->lessons->len; i++)
    {
      const QpLesson *lesson = self->lessons->pdata[i];
      const char *other = g_hash_table_lookup (titles, lesson->id);

      if (other != NULL)
        return qp_fail (error, QP_ERROR_INVALID, _ ("“%s” and “%s” need different names in QID"),
                        other, lesson->title);
      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || !qp_lesson_check (lesson, error))
        return FALSE;
      g_hash_table_insert (titles, lesson->id, lesson->title);
    }
  return self->lessons != NULL;
}

static void
open_in_thread (GTask *task, gpointer file, gpointer as_lessons, GCancellable *cancellable)
{
  g_autoptr (QpCourse) self = g_atomic_rc_box_new0 (QpCourse);
  GError *error = NULL;
  QpRecord *record = qp_import_to_show (file, NULL, &(QpImportHints){ NULL }, cancellable, &error);
  const QpGame *game = record != NULL ? qp_record_get_game (record) : NULL;
  g_autoptr (QpCollection) collection =
    record != NULL ? qp_collection_ref (qp_record_get_collection (record)) : NULL;

  g_clear_pointer (&record, qp_record_free);
  if (collection == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  self->file_name = qp_file_get_title (file);
  if (collection->warnings->len > 0)
    self->warning = g_strdup (collection->warnings->pdata[0]);
  if (as_lessons == NULL && !qp_lessons_are_in (collection))
    qp_problem_tidy_set (self->puzzles = qp_collection_ref (collection));
  else if (!read_lessons (self, collection, cancellable, &error))
    {
      g_task_return_error (task, error);
      return;
    }
  return_course (task, self, game);
}

void
qp_course_open_async (GFile *file, gboolean as_lessons, GCancellable *cancellable,
                      GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (file, cancellable, callback, user_data);

  g_task_set_task_data (task, GINT_TO_POINTER (as_lessons), NULL);
  g_task_run_in_thread (task, open_in_thread);
}

QpCourse *
qp_course_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
