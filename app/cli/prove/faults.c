#include "faults.h"

#include "output.h"

void
faults_add (Faults *self, const QpRecord *record, const char *format, ...)
{
  g_autoptr (GString) line = g_string_new (self->place);
  const char *separator = ": ";
  va_list arguments;

  for (guint i = 1; record != NULL && i <= qp_record_get_cursor (record); i++)
    {
      const QpStep *step = qp_record_get_step (record, i);
      g_auto (QpOwnedPosition) before = qp_record_get_position_before (record, i);
      QpMove move = step->move ?: step->declaration;
      g_autofree char *text =
        move != QP_MOVE_NONE ? before.game->notation->format_move (before.position, move) : NULL;

      if (text == NULL)
        continue;
      g_string_append (g_string_append (line, separator), text);
      separator = " ";
    }

  va_start (arguments, format);
  g_string_append_vprintf (g_string_append (line, ": "), format, arguments);
  va_end (arguments);
  print_line ("%s", line->str);
  fflush (stdout);
  self->count++;
}

void
faults_move_to (Faults *self, char *place)
{
  g_free (self->place);
  self->place = place;
}
