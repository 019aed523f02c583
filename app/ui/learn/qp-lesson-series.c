/* The steps of a lesson, and then those of the next. A lesson is done once each step has been
 * read, solved or shown. */
#include "qp-series.h"

#include <glib/gi18n.h>

typedef struct
{
  QpSeries parent;
  guint index; /* of the lesson */
  guint step;
  guint8 *finished; /* by step, in this sitting */
  guint n_finished;
} LessonSeries;

static const QpLesson *
get_lesson (const LessonSeries *self)
{
  return self->parent.course->lessons->pdata[self->index];
}

static gboolean
pick (QpSeries *series, guint step)
{
  LessonSeries *self = (LessonSeries *) series;

  if (step >= get_lesson (self)->n_steps)
    return FALSE;

  qp_series_drop_source (series);
  self->step = step;
  series->source = qp_lesson_open_step (get_lesson (self), step, &series->error);
  return TRUE;
}

static void
begin_lesson (LessonSeries *self, guint index)
{
  self->index = index;
  self->n_finished = 0;
  g_free (self->finished);
  self->finished = g_malloc0 (get_lesson (self)->n_steps);
  pick (&self->parent, 0);
}

static gboolean
turn (QpSeries *series, int direction)
{
  LessonSeries *self = (LessonSeries *) series;

  if (pick (series, self->step + (guint) direction))
    return TRUE;
  if (self->index + 1 == series->course->lessons->len)
    return FALSE;

  begin_lesson (self, self->index + 1);
  return TRUE;
}

static void
follow (QpSeries *series, const QpPuzzleState *state)
{
  LessonSeries *self = (LessonSeries *) series;
  const QpLesson *lesson = get_lesson (self);

  if (!qp_puzzle_state_is_over (state) || self->finished[self->step])
    return;

  self->finished[self->step] = TRUE;
  if (++self->n_finished == lesson->n_steps)
    qp_progress_note_lesson (series->progress, lesson->game, lesson->id);
}

static void
describe_end (const LessonSeries *self, QpCaptions *captions)
{
  const GPtrArray *lessons = self->parent.course->lessons;
  const QpLesson *next = self->index + 1 < lessons->len ? lessons->pdata[self->index + 1] : NULL;

  captions->next_label = next != NULL ? _ ("Next Lesson") : C_ ("lesson", "Finish");
  if (self->n_finished == get_lesson (self)->n_steps)
    captions->outcome = next != NULL
                          ? g_strdup_printf (_ ("Lesson complete. Next: %s"), next->title)
                          : g_strdup (_ ("Lesson complete. That was the last one."));
}

static void
describe (QpSeries *series, const QpPuzzleState *state, const QpOptions *style,
          QpCaptions *captions)
{
  LessonSeries *self = (LessonSeries *) series;
  const QpLesson *lesson = get_lesson (self);
  const QpStanding *standing = qp_progress_get_standing (series->progress, lesson->game);

  captions->place = g_strdup_printf (_ ("Lesson %u · Step %u of %u"), self->index + 1,
                                     self->step + 1, lesson->n_steps);
  captions->headline = g_strdup (lesson->title);
  for (guint i = 0; state != NULL && i <= qp_record_get_cursor (series->source); i++)
    {
      char *text = qp_lesson_choose_text (
        qp_props_get (&qp_record_get_step (series->source, i)->node->props, "C"));

      if (text != NULL)
        {
          g_free (captions->text);
          captions->text = text;
        }
    }
  captions->fraction = (self->step + (self->finished[self->step] ? 1 : 0.25)) / lesson->n_steps;
  captions->has_previous = self->step > 0;
  captions->has_next =
    state == NULL || self->finished[self->step] || qp_standing_has_done (standing, lesson->id);
  captions->next_label = C_ ("lesson", "Continue");
  if (self->step + 1 == lesson->n_steps && captions->has_next)
    describe_end (self, captions);
}

static void
clear (QpSeries *series)
{
  g_free (((LessonSeries *) series)->finished);
}

QpSeries *
qp_lesson_series_new (QpCourse *course, QpProgress *progress, guint index)
{
  static const QpSeriesSlots slots = { describe, turn, pick, follow, clear };
  LessonSeries *self = qp_series_new (&slots, sizeof *self, course, progress);

  self->parent.kind = QP_PUZZLE_LESSON;
  self->parent.title =
    course->file_name != NULL
      ? g_strdup (course->file_name)
      : g_strdup_printf (_ ("%s Lessons"), qp_game_get_name (course->syllabus->game));
  begin_lesson (self, index);
  return &self->parent;
}
