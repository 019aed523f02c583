#include "qp-edit-bar.h"

#include "qp-dialog.h"
#include "qp-icon.h"

#include <glib/gi18n.h>

struct _QpEditBar
{
  GtkBox parent;
  GtkEditable *label;
};

G_DEFINE_FINAL_TYPE (QpEditBar, qp_edit_bar, GTK_TYPE_BOX)

/* A tool's icon has its name. */
static const char *const tools[][2] = {
  { "play", N_ ("Play Moves") }, { "triangle", N_ ("Triangle") },
  { "square", N_ ("Square") },   { "circle", N_ ("Circle") },
  { "cross", N_ ("Cross") },     { "arrow", N_ ("Arrow: drag from one point to another") },
  { "number", N_ ("Number") },   { "label", N_ ("Label") },
};

static const char *const commands[][3] = {
  { "set-up", N_ ("Set Up a Position"), "win.set-up" },
  { "promote", N_ ("Make This the Main Line"), "win.promote" },
  { "delete", N_ ("Delete This Move and What Follows"), "win.delete-branch" },
  { "info", N_ ("Game Information"), "win.info" },
};

const char *
qp_edit_bar_get_label (QpEditBar *self)
{
  return gtk_editable_get_text (self->label);
}

static void
on_label_typed (GtkWidget *entry)
{
  gtk_widget_activate_action (entry, "win.tool", "s", "label");
}

static void
qp_edit_bar_class_init (QpEditBarClass *klass)
{
}

static void
qp_edit_bar_init (QpEditBar *self)
{
  gtk_widget_add_css_class (GTK_WIDGET (self), "controls");
  gtk_widget_add_css_class (GTK_WIDGET (self), "tools");

  for (guint i = 0; i < G_N_ELEMENTS (tools); i++)
    {
      GtkWidget *button = qp_icon_toggle_new (tools[i][0], _ (tools[i][1]), NULL);

      gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", tools[i][0]);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.tool");
      gtk_box_append (GTK_BOX (self), button);
    }

  self->label =
    g_object_new (GTK_TYPE_ENTRY, "placeholder-text", "A, B…", "tooltip-text",
                  _ ("The label’s text"), "max-length", 8, "width-chars", 4, "max-width-chars", 6,
                  "hexpand", TRUE, "halign", GTK_ALIGN_START, NULL);
  qp_widget_set_name (self->label, _ ("The label’s text"));
  g_signal_connect (self->label, "changed", G_CALLBACK (on_label_typed), NULL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->label));

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    gtk_box_append (GTK_BOX (self),
                    qp_icon_button_new (commands[i][0], _ (commands[i][1]), commands[i][2]));
}
