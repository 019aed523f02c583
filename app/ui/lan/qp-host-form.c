#include "qp-host-form.h"

#include "qp-address.h"
#include "qp-lan.h"

#include <glib/gi18n.h>

#define RANDOM_SIDE 2

struct _QpHostForm
{
  QpGameForm parent;
  GtkDropDown *side;
  GtkEditable *name;
  GtkEditable *code;
  GtkSpinButton *port;
};

G_DEFINE_FINAL_TYPE (QpHostForm, qp_host_form, QP_TYPE_GAME_FORM)

static void
show_game (QpGameForm *form, const QpGame *game)
{
  g_autoptr (GtkStringList) sides = gtk_string_list_new ((const char *[]){
    qp_game_get_side_name (game, QP_SIDE_FIRST),
    qp_game_get_side_name (game, QP_SIDE_SECOND), [RANDOM_SIDE] = _ ("Either, by lot"), NULL });

  gtk_drop_down_set_model (QP_HOST_FORM (form)->side, G_LIST_MODEL (sides));
}

static gboolean
start (QpGameForm *form, const QpGame *game, const QpOptions *options, const QpTimeControl *control,
       GError **error)
{
  QpHostForm *self = QP_HOST_FORM (form);
  QpSettings *settings = qp_game_form_get_settings (form);
  guint choice = gtk_drop_down_get_selected (self->side);
  QpSide side = choice == RANDOM_SIDE ? (QpSide) g_random_int_range (0, 2) : (QpSide) choice;
  g_autofree char *own = qp_settings_get_text (settings, "lan-address");
  QpLanConfig config = { gtk_editable_get_text (self->name), own,
                         gtk_editable_get_text (self->code),
                         (guint16) gtk_spin_button_get_value_as_int (self->port) };
  QpLanGame *lan_game = qp_lan_game_new (game, options, control, side, error);
  g_autoptr (QpLan) lan = NULL;

  if (lan_game == NULL)
    return FALSE;

  g_signal_emit_by_name (self, "port-wanted", (guint) config.port);
  if ((lan = qp_lan_host (&config, lan_game, error)) == NULL)
    return FALSE;

  g_object_set (settings, "lan-name", config.name, "lan-port",
                config.port != QP_DEFAULT_PORT ? config.port : 0, NULL);
  g_signal_emit_by_name (self, "started", lan);
  return TRUE;
}

QpHostForm *
qp_host_form_show (GtkWindow *parent, QpSettings *settings, const QpGame *game)
{
  QpHostForm *self = qp_game_form_show (QP_TYPE_HOST_FORM, parent, settings, game);
  g_autofree char *name = qp_settings_get_text (settings, "lan-name");
  int port = qp_settings_get_number (settings, "lan-port");

  g_object_set (self->name, "max-length", QP_MAX_NAME, "text", name, "placeholder-text",
                g_get_user_name (), NULL);
  gtk_entry_set_max_length (GTK_ENTRY (self->code), QP_MAX_CODE);
  gtk_spin_button_set_value (self->port, port != 0 ? port : QP_DEFAULT_PORT);
  return self;
}

static void
qp_host_form_class_init (QpHostFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  QP_GAME_FORM_CLASS (klass)->show_game = show_game;
  QP_GAME_FORM_CLASS (klass)->start = start;
  g_signal_new ("port-wanted", QP_TYPE_HOST_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_UINT);
  g_signal_new ("started", QP_TYPE_HOST_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_OBJECT);
  gtk_widget_class_set_template_from_resource (widget_class, QP_TEMPLATE ("host-form"));
  gtk_widget_class_bind_template_child (widget_class, QpHostForm, side);
  gtk_widget_class_bind_template_child (widget_class, QpHostForm, name);
  gtk_widget_class_bind_template_child (widget_class, QpHostForm, code);
  gtk_widget_class_bind_template_child (widget_class, QpHostForm, port);
}

static void
qp_host_form_init (QpHostForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
