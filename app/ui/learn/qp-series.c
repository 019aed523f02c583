#include "qp-series.h"

void
qp_captions_clear (QpCaptions *self)
{
  g_free (self->place);
  g_free (self->headline);
  g_free (self->text);
  g_free (self->outcome);
  g_free (self->rating);
}

gpointer
qp_series_new (const QpSeriesSlots *slots, gsize size, QpCourse *course, QpProgress *progress)
{
  QpSeries *self = g_malloc0 (size);

  self->slots = slots;
  self->course = course != NULL ? qp_course_ref (course) : NULL;
  g_set_object (&self->progress, progress);
  return self;
}

void
qp_series_drop_source (QpSeries *self)
{
  g_clear_pointer (&self->source, qp_record_free);
  g_clear_error (&self->error);
}

void
qp_series_free (QpSeries *self)
{
  if (self->slots->clear != NULL)
    self->slots->clear (self);
  qp_series_drop_source (self);
  g_clear_pointer (&self->course, qp_course_unref);
  g_clear_object (&self->progress);
  g_free (self->title);
  g_free (self);
}
