#include "qp-lan-bar.h"

#include "qp-dialog.h"
#include "qp-lan-text.h"

#include <glib/gi18n.h>

struct _QpLanBar
{
  GtkBox parent;
  GtkWidget *text;
  GtkWidget *accept;
  GtkWidget *decline;
  GtkWidget *draw;
};

G_DEFINE_FINAL_TYPE (QpLanBar, qp_lan_bar, GTK_TYPE_BOX)

static void
update (QpLanBar *self, QpLan *lan)
{
  const QpLanGame *game = qp_lan_get_game (lan);
  QpLanPhase phase = qp_lan_get_phase (lan);
  g_autofree char *text = qp_lan_describe (lan);
  gboolean asks = qp_lan_has_question (lan);
  gboolean troubled = qp_lan_get_error (lan) != NULL || phase == QP_LAN_CALLING
                      || (phase == QP_LAN_OPEN && game->away);

  gtk_label_set_text (GTK_LABEL (self->text), text);

  gtk_widget_set_visible (self->accept, asks);
  gtk_widget_set_visible (self->decline, asks);
  gtk_widget_set_visible (self->draw, !asks && phase < QP_LAN_LEAVING && qp_lan_game_is_live (game)
                                        && qp_lan_get_side (lan) != QP_SIDE_NONE);
  gtk_widget_set_css_classes (GTK_WIDGET (self), (const char *[]){ "horizontal", "lan-bar",
                                                                   asks       ? "asking"
                                                                   : troubled ? "troubled"
                                                                              : NULL,
                                                                   NULL });
}

static gboolean
on_tooltip_wanted (GtkLabel *label, int x, int y, gboolean by_key, GtkTooltip *tooltip,
                   gpointer data)
{
  gtk_tooltip_set_text (tooltip, gtk_label_get_text (label));
  return pango_layout_is_ellipsized (gtk_label_get_layout (label));
}

static GtkWidget *
add_button (QpLanBar *self, const char *label, const char *action, const char *css_class)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "action-name", action,
                                    "focus-on-click", FALSE, NULL);

  gtk_widget_add_css_class (button, css_class);
  gtk_box_append (GTK_BOX (self), button);
  return button;
}

GtkWidget *
qp_lan_bar_new (QpLan *lan)
{
  QpLanBar *self = g_object_new (QP_TYPE_LAN_BAR, "spacing", 6, NULL);

  self->text = qp_label_new (NULL, NULL);
  g_object_set (self->text, "ellipsize", PANGO_ELLIPSIZE_END, "single-line-mode", TRUE,
                "max-width-chars", 1, "hexpand", TRUE, "has-tooltip", TRUE, NULL);
  g_signal_connect (self->text, "query-tooltip", G_CALLBACK (on_tooltip_wanted), NULL);
  gtk_box_append (GTK_BOX (self), self->text);

  /* Decline comes where Offer Draw was: a click that was meant for that must not accept. */
  self->accept = add_button (self, _ ("Accept"), "win.accept", "suggested-action");
  self->decline = add_button (self, _ ("Decline"), "win.decline", "flat");
  self->draw = add_button (self, _ ("Offer Draw"), "win.offer-draw", "flat");
  add_button (self, _ ("Leave"), "win.ask-leave", "flat");

  g_signal_connect_object (lan, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self, lan);
  return GTK_WIDGET (self);
}

static void
qp_lan_bar_class_init (QpLanBarClass *klass)
{
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_STATUS);
}

static void
qp_lan_bar_init (QpLanBar *self)
{
}
