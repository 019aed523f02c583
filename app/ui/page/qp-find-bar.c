#include "qp-find-bar.h"

#include "qp-dialog.h"
#include "qp-finder.h"
#include "qp-icon.h"

#include <glib/gi18n.h>

struct _QpFindBar
{
  GtkBox parent;
  QpMatch *match;
  GtkEditable *entry;
  GtkLabel *count;
  QpFinder *finder;
  guint idle;
  int direction;
};

G_DEFINE_FINAL_TYPE (QpFindBar, qp_find_bar, GTK_TYPE_BOX)

static void
stop (QpFindBar *self)
{
  g_clear_handle_id (&self->idle, g_source_remove);
  g_clear_pointer (&self->finder, qp_finder_free);
}

static gboolean
search (gpointer data)
{
  QpFindBar *self = data;
  g_autofree char *text = NULL;
  QpNode *node;
  guint place;

  if (!qp_finder_step (self->finder))
    return G_SOURCE_CONTINUE;

  node = qp_finder_pick (self->finder, self->direction, &place);
  text = node != NULL ? g_strdup_printf (_ ("%u of %u"), place, qp_finder_count (self->finder))
                      : g_strdup (C_ ("found", "None"));
  gtk_label_set_text (self->count, text);
  self->idle = 0;
  stop (self);
  if (node != NULL)
    qp_match_go_to (self->match, node);
  return G_SOURCE_REMOVE;
}

void
qp_find_bar_find (QpFindBar *self, const char *query, int direction)
{
  if (query != NULL)
    gtk_editable_set_text (self->entry, query);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);

  stop (self);
  self->direction = direction;
  self->finder =
    qp_finder_new (qp_match_get_record (self->match), gtk_editable_get_text (self->entry));
  self->idle = g_idle_add (search, self);
}

void
qp_find_bar_open (QpFindBar *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
}

static void
on_match_changed (QpFindBar *self, QpChange change)
{
  if (change & QP_CHANGE_RECORD)
    stop (self);
}

static void
on_typed (QpFindBar *self)
{
  gtk_label_set_text (self->count, "");
}

static void
on_entered (QpFindBar *self)
{
  qp_find_bar_find (self, NULL, 1);
}

static void
on_closed (QpFindBar *self)
{
  gtk_root_set_focus (gtk_widget_get_root (GTK_WIDGET (self)), NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

static gboolean
on_escape (GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  on_closed (QP_FIND_BAR (widget));
  return TRUE;
}

QpFindBar *
qp_find_bar_new (QpMatch *match)
{
  QpFindBar *self = g_object_new (QP_TYPE_FIND_BAR, "spacing", 2, NULL);

  self->match = g_object_ref (match);
  g_signal_connect_object (match, "changed", G_CALLBACK (on_match_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}

static void
qp_find_bar_dispose (GObject *object)
{
  stop (QP_FIND_BAR (object));
  g_clear_object (&QP_FIND_BAR (object)->match);
  G_OBJECT_CLASS (qp_find_bar_parent_class)->dispose (object);
}

static void
qp_find_bar_class_init (QpFindBarClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = qp_find_bar_dispose;
  gtk_widget_class_add_binding (GTK_WIDGET_CLASS (klass), GDK_KEY_Escape, 0, on_escape, NULL);
}

static void
qp_find_bar_init (QpFindBar *self)
{
  GtkWidget *close = qp_icon_button_new ("close", _ ("Close"), NULL);

  self->entry = g_object_new (GTK_TYPE_ENTRY, "placeholder-text",
                              _ ("Words of a comment, or a point"), "hexpand", TRUE, NULL);
  qp_widget_set_name (self->entry, _ ("Find"));
  self->count = GTK_LABEL (qp_label_new ("", "count"));
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (on_typed), self);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (on_entered), self);
  g_signal_connect_swapped (close, "clicked", G_CALLBACK (on_closed), self);

  gtk_widget_add_css_class (GTK_WIDGET (self), "controls");
  gtk_widget_add_css_class (GTK_WIDGET (self), "tools");
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->entry));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->count));
  gtk_box_append (GTK_BOX (self),
                  qp_icon_button_new ("up", _ ("Find Previous"), "win.find-previous"));
  gtk_box_append (GTK_BOX (self), qp_icon_button_new ("down", _ ("Find Next"), "win.find-next"));
  gtk_box_append (GTK_BOX (self), close);
}
