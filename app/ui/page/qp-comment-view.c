#include "qp-comment-view.h"

#include "qp-dialog.h"
#include "qp-edit.h"

#include <glib/gi18n.h>

/* Laying out more than this would stall the window, so the rest of such a comment is not shown and
 * it cannot be typed into. The record keeps all of it. */
#define MAX_LENGTH 12000
#define MAX_NAME 100
#define MIN_HEIGHT 64

struct _QpCommentView
{
  GtkBox parent;
  QpMatch *match;
  GtkTextView *view;
  GtkTextBuffer *buffer;
  GtkWidget *placeholder;
  GtkWidget *name; /* of the node */
  gboolean busy;   /* the buffer and the record are being brought into step */
};

G_DEFINE_FINAL_TYPE (QpCommentView, qp_comment_view, GTK_TYPE_BOX)

static char *
get_text (QpCommentView *self)
{
  char *text = NULL;

  g_object_get (self->buffer, "text", &text, NULL);
  return text;
}

static void
show_name (QpCommentView *self, const char *name)
{
  g_autofree char *start =
    name != NULL ? g_utf8_substring (name, 0, MIN (g_utf8_strlen (name, -1), MAX_NAME)) : NULL;

  gtk_label_set_text (GTK_LABEL (self->name), start != NULL ? start : "");
  gtk_widget_set_visible (self->name, start != NULL && *start != '\0');
}

void
qp_comment_view_show (QpCommentView *self, QpMatch *match)
{
  const char *comment =
    qp_props_get (&qp_record_get_current (qp_match_get_record (match))->node->props, "C");
  glong length = comment != NULL ? g_utf8_strlen (comment, (gssize) MAX_LENGTH * 6) : 0;
  g_autofree char *start =
    g_utf8_substring (comment != NULL ? comment : "", 0, MIN (length, MAX_LENGTH));
  g_autofree char *shown = g_strconcat (start, length > MAX_LENGTH ? "…" : NULL, NULL);
  g_autofree char *old = get_text (self);
  GtkTextIter top;

  self->match = match;
  show_name (self,
             qp_props_get (&qp_record_get_current (qp_match_get_record (match))->node->props, "N"));
  gtk_widget_set_visible (self->placeholder, length == 0);
  if (self->busy || g_str_equal (old, shown))
    return;

  self->busy = TRUE;
  gtk_text_buffer_set_text (self->buffer, shown, -1);
  gtk_text_buffer_get_start_iter (self->buffer, &top);
  if (!gtk_widget_has_focus (GTK_WIDGET (self->view)))
    gtk_text_buffer_place_cursor (self->buffer, &top);
  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view)), 0);
  gtk_text_view_set_editable (self->view, length <= MAX_LENGTH);
  self->busy = FALSE;
}

GtkTextView *
qp_comment_view_get_text_view (QpCommentView *self)
{
  return self->view;
}

static void
on_typed (QpCommentView *self)
{
  g_autofree char *text = NULL;

  if (self->busy || self->match == NULL)
    return;

  self->busy = TRUE;
  qp_edit_set_comment (self->match, text = get_text (self));
  self->busy = FALSE;
}

static void
qp_comment_view_class_init (QpCommentViewClass *klass)
{
}

static void
qp_comment_view_init (QpCommentView *self)
{
  GtkWidget *overlay = gtk_overlay_new ();

  self->view =
    g_object_new (GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab", FALSE,
                  "left-margin", 12, "right-margin", 12, "top-margin", 8, "bottom-margin", 8, NULL);
  qp_widget_set_name (self->view, _ ("Comment"));

  /* The match undoes typing, in its order among the other edits. */
  self->buffer = gtk_text_view_get_buffer (self->view);
  gtk_text_buffer_set_enable_undo (self->buffer, FALSE);
  g_signal_connect_object (self->buffer, "changed", G_CALLBACK (on_typed), self, G_CONNECT_SWAPPED);

  self->placeholder = qp_label_new (_ ("Add a comment"), "placeholder");
  g_object_set (self->placeholder, "valign", GTK_ALIGN_START, "can-target", FALSE, NULL);
  gtk_overlay_set_child (GTK_OVERLAY (overlay),
                         g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view,
                                       "hscrollbar-policy", GTK_POLICY_EXTERNAL,
                                       "min-content-height", MIN_HEIGHT, "vexpand", TRUE, NULL));
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), self->placeholder);

  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  self->name = qp_label_new (NULL, "node-name");
  g_object_set (self->name, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1,
                "single-line-mode", TRUE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "view");
  gtk_box_append (GTK_BOX (self), self->name);
  gtk_box_append (GTK_BOX (self), overlay);
}
