#include "qp-host-form.h"

#include "qp-address.h"
#include "qp-game-form.h"

#include <glib/gi18n.h>

#define RANDOM_SIDE 2

typedef struct
{
  QpGameForm form;
  GtkWidget *side;
  GtkWidget *name;
  GtkWidget *code;
  GtkWidget *port;
} Form;

static void
create_fields (Form *self)
{
  g_autofree char *name = qp_settings_get_text (self->form.settings, "lan-name");
  int port = qp_settings_get_number (self->form.settings, "lan-port");
  GtkWidget **fields[] = { &self->name, &self->code, &self->port };

  self->name = qp_entry_new (name, g_get_user_name (), QP_MAX_NAME);
  self->code = qp_entry_new ("", _ ("None needed"), QP_MAX_CODE);
  self->port = gtk_spin_button_new_with_range (1, G_MAXUINT16, 1);
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (self->port), port != 0 ? port : QP_DEFAULT_PORT);

  /* They keep what was typed when another game is chosen. */
  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    g_object_set_data_full (G_OBJECT (self->form.dialog),
                            (const char *[]){ "name", "code", "port" }[i],
                            g_object_ref_sink (*fields[i]), g_object_unref);
}

static void
add_rows (QpGameForm *form)
{
  Form *self = (Form *) form;
  const char *sides[] = {
    qp_game_get_side_name (form->game, QP_SIDE_FIRST),
    qp_game_get_side_name (form->game, QP_SIDE_SECOND), [RANDOM_SIDE] = _ ("Either, by lot"), NULL
  };

  if (self->name == NULL)
    create_fields (self);
  qp_dialog_add_row (form->dialog, _ ("You play"),
                     self->side = gtk_drop_down_new_from_strings (sides));
  qp_dialog_add_row (form->dialog, _ ("Your name"), self->name);
  qp_dialog_add_row (form->dialog, _ ("Guests’ code"), self->code);
  qp_dialog_add_row (form->dialog, _ ("Port"), self->port);
}

static gboolean
start (QpGameForm *form, const QpTimeControl *control, GError **error)
{
  Form *self = (Form *) form;
  guint choice = gtk_drop_down_get_selected (GTK_DROP_DOWN (self->side));
  QpSide side = choice == RANDOM_SIDE ? (QpSide) g_random_int_range (0, 2) : (QpSide) choice;
  g_autofree char *own = qp_settings_get_text (form->settings, "lan-address");
  QpLanConfig config = { gtk_editable_get_text (GTK_EDITABLE (self->name)), own,
                         gtk_editable_get_text (GTK_EDITABLE (self->code)),
                         (guint16) gtk_spin_button_get_value_as_int (
                           GTK_SPIN_BUTTON (self->port)) };
  QpLanGame *game = qp_lan_game_new (form->game, form->options, control, side, error);
  g_autoptr (QpLan) lan = NULL;

  if (game == NULL)
    return FALSE;

  qp_window_release_port (form->window, config.port);
  if ((lan = qp_lan_host (&config, game, error)) == NULL)
    return FALSE;

  g_object_set (form->settings, "lan-name", config.name, "lan-port",
                config.port != QP_DEFAULT_PORT ? config.port : 0, NULL);
  qp_window_start_lan (form->window, lan);
  return TRUE;
}

void
qp_host_form_show (QpWindow *window, QpSettings *settings, const QpGame *game)
{
  static const QpGameFormKind kind = { sizeof (Form), N_ ("Host a LAN Game"), N_ ("_Host"),
                                       add_rows, start };

  qp_game_form_show (&kind, window, settings, game);
}
