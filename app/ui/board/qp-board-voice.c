/* The board view's voice: what a screen reader is told. It reads out the description of the widget
 * in focus whenever that changes. From 4.14, GTK can also have it speak for any other. */
#include "qp-board-view-private.h"
#include "qp-narration.h"

#include <glib/gi18n.h>

static QpSide
get_viewer (QpBoardView *self)
{
  return self->look.flipped ? QP_SIDE_SECOND : QP_SIDE_FIRST;
}

void
qp_board_view_say (QpBoardView *self, const char *text)
{
  /* A text that did not change would not be read again. */
  char *told = g_strconcat (text, g_strcmp0 (text, self->told) == 0 ? " " : "", NULL);

  g_free (self->told);
  self->told = told;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, told,
                                  -1);
#if GTK_CHECK_VERSION(4, 14, 0)
  if (!gtk_widget_is_focus (GTK_WIDGET (self)) && gtk_widget_get_mapped (GTK_WIDGET (self)))
    gtk_accessible_announce (GTK_ACCESSIBLE (self), text,
                             GTK_ACCESSIBLE_ANNOUNCEMENT_PRIORITY_MEDIUM);
#endif
}

static gboolean
is_target (QpBoardView *self, QpPoint point)
{
  for (guint i = 0; i < self->targets->len; i++)
    if (g_array_index (self->targets, QpPoint, i) == point)
      return TRUE;
  return FALSE;
}

void
qp_board_voice_say_cursor (QpBoardView *self)
{
  const QpPosition *position = qp_record_get_position (qp_match_get_record (self->match));
  g_autofree char *point = qp_narrate_point (
    self->game, position, self->next_scene != NULL ? self->next_scene : self->scene, self->cursor,
    get_viewer (self));
  g_autofree char *text = g_strjoin (" ", point,
                                     self->cursor == self->selected   ? _ ("Picked up.")
                                     : is_target (self, self->cursor) ? _ ("It can move here.")
                                                                      : NULL,
                                     NULL);

  qp_board_view_say (self, text);
}

void
qp_board_voice_say_change (QpBoardView *self, QpChange change)
{
  g_autofree char *text = qp_narrate_change (self->match, change, self->style, get_viewer (self));

  if (text != NULL)
    qp_board_view_say (self, text);
}
