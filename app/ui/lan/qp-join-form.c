#include "qp-join-form.h"

#include "qp-dialog.h"
#include "qp-discovery-client.h"
#include "qp-lan-text.h"
#include "qp-saved-seat.h"

#include <glib/gi18n.h>

#define LIST_HEIGHT 150
#define MAX_ADDRESS 260

/* Lives until its dialog is taken down. */
typedef struct
{
  QpWindow *window;
  QpSettings *settings;
  QpDialog *dialog;
  GtkListBox *list;
  GtkEditable *address;
  GtkEditable *name;
  GtkEditable *code;
  GtkCheckButton *watch;
  GtkLabel *status;
  gboolean chosen; /* the address is the player's own choice */

  char *own;
  QpDiscoveryClient *discovery;
  GCancellable *listing;
  GPtrArray *seats;
  QpLan *lan; /* while it calls */
} Form;

/* A game that was being resumed keeps its seat. */
static void
hang_up (Form *self)
{
  g_autoptr (QpLan) lan = g_steal_pointer (&self->lan);

  if (lan == NULL)
    return;

  g_signal_handlers_disconnect_by_data (lan, self);
  if (qp_lan_get_game (lan) == NULL)
    qp_lan_leave (lan);
  else
    qp_lan_suspend (lan);
}

static void
form_free (Form *self)
{
  g_signal_handlers_disconnect_by_data (self->dialog, self);
  g_signal_handlers_disconnect_by_data (self->list, self);
  g_signal_handlers_disconnect_by_data (self->address, self);
  hang_up (self);
  g_cancellable_cancel (self->listing);
  g_object_unref (self->listing);
  g_clear_object (&self->discovery);
  g_clear_pointer (&self->seats, g_ptr_array_unref);
  g_free (self->own);
  g_free (self);
}

static void
show_status (Form *self, const char *status, const char *fault)
{
  gtk_label_set_text (self->status, status != NULL ? status : "");
  gtk_widget_set_visible (GTK_WIDGET (self->status), status != NULL);
  qp_dialog_set_fault (self->dialog, fault);
}

static void join (Form *self);

static void
on_lan_changed (Form *self)
{
  g_autoptr (QpLan) lan = g_object_ref (self->lan);
  const GError *error = qp_lan_get_error (lan);
  g_autofree char *status = qp_lan_describe (lan);
  QpWindow *window = self->window;

  if (error != NULL)
    {
      hang_up (self);
      show_status (self, NULL, status);
      if (error->code == QP_LAN_ERROR_UNKNOWN)
        join (self);
      else if (error->code == QP_LAN_ERROR_CODE)
        gtk_widget_grab_focus (GTK_WIDGET (self->code));
    }
  else if (qp_lan_get_phase (lan) >= QP_LAN_OPEN && qp_lan_get_match (lan) != NULL)
    {
      g_signal_handlers_disconnect_by_data (lan, self);
      g_clear_object (&self->lan);
      g_object_set (self->settings, "lan-name", gtk_editable_get_text (self->name), "lan-last-host",
                    gtk_editable_get_text (self->address), NULL);
      gtk_window_destroy (GTK_WINDOW (self->dialog));
      qp_window_start_lan (window, lan);
    }
  else
    show_status (self, status, NULL);
}

/* Joining the host of an interrupted game takes that seat back. */
static QpLan *
resume (Form *self, const char *address)
{
  for (guint i = 0; self->seats != NULL && i < self->seats->len; i++)
    if (qp_message_has (((QpSavedSeat *) self->seats->pdata[i])->header, "address", address)
        && ((QpSavedSeat *) self->seats->pdata[i])->game != NULL)
      {
        g_autoptr (QpSavedSeat) seat = g_ptr_array_steal_index (self->seats, i);

        return qp_saved_seat_resume (seat, self->own, NULL);
      }
  return NULL;
}

static void
join (Form *self)
{
  const char *text = gtk_editable_get_text (self->address);
  g_autoptr (GError) error = NULL;
  g_autofree char *address = *text != '\0' ? qp_lan_spell_address (text, &error) : NULL;
  QpLanConfig config = { gtk_editable_get_text (self->name), self->own,
                         gtk_editable_get_text (self->code),
                         .watching = gtk_check_button_get_active (self->watch) };

  if (self->lan != NULL && g_strcmp0 (address, qp_lan_get_place (self->lan)) == 0)
    return;

  hang_up (self);
  if (address != NULL && (self->lan = resume (self, address)) == NULL)
    self->lan = qp_lan_join (&config, address, &error);
  if (self->lan == NULL)
    {
      show_status (self, NULL,
                   error != NULL ? error->message
                                 : _ ("Choose a game, or give its host’s address"));
      return;
    }
  self->chosen = TRUE;
  g_signal_connect_swapped (self->lan, "changed", G_CALLBACK (on_lan_changed), self);
  on_lan_changed (self);
}

static void
on_address_typed (Form *self)
{
  self->chosen = TRUE;
}

static void
show_listing (Form *self, const QpListing *listing)
{
  g_autofree char *address = qp_address_format_short (listing->address);
  gboolean chosen = self->chosen;

  gtk_editable_set_text (self->address, address);
  gtk_check_button_set_active (self->watch, !listing->open);
  self->chosen = chosen;
}

static void
on_row_selected (Form *self, GtkListBoxRow *row)
{
  if (row == NULL)
    return;

  show_listing (
    self,
    qp_discovery_client_get_listings (self->discovery)->pdata[gtk_list_box_row_get_index (row)]);
  self->chosen = TRUE;
}

static GtkWidget *
create_row (const QpListing *listing)
{
  const char *note = !listing->open   ? _ ("in play, to watch")
                     : listing->coded ? _ ("needs a code")
                                      : NULL;
  g_autofree char *title = g_strjoin (" · ", listing->name, note, NULL);
  const char *texts[] = { title, listing->obstacle != NULL ? listing->obstacle : listing->summary };
  GtkWidget *lines = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                   "css-classes", (const char *[]){ "sighting", NULL }, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      GtkWidget *label = qp_label_new (texts[i], i > 0 ? "detail" : NULL);

      g_object_set (label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 1,
                    NULL);
      gtk_box_append (GTK_BOX (lines), label);
    }
  return g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", lines, "sensitive",
                       listing->obstacle == NULL, NULL);
}

/* Until the player chooses, the first open game is the choice, so that Join alone will do. */
static void
on_listings_changed (Form *self)
{
  const GPtrArray *listings = qp_discovery_client_get_listings (self->discovery);
  gboolean wants_default = !self->chosen;

  g_signal_handlers_block_by_func (self->list, on_row_selected, self);
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL;)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));

  for (guint i = 0; i < listings->len; i++)
    {
      const QpListing *listing = g_ptr_array_index (listings, i);
      g_autofree char *address = qp_address_format_short (listing->address);
      GtkWidget *row = create_row (listing);

      gtk_list_box_append (self->list, row);
      if (wants_default && listing->open && listing->obstacle == NULL)
        {
          show_listing (self, listing);
          wants_default = FALSE;
        }
      if (g_str_equal (address, gtk_editable_get_text (self->address)))
        gtk_list_box_select_row (self->list, GTK_LIST_BOX_ROW (row));
    }
  g_signal_handlers_unblock_by_func (self->list, on_row_selected, self);
}

static void
on_seats_listed (GObject *source, GAsyncResult *result, gpointer self)
{
  GPtrArray *seats = qp_saved_seat_list_finish (result, NULL);

  if (seats != NULL)
    ((Form *) self)->seats = seats;
}

static GtkEditable *
add_entry (Form *self, const char *label, const char *setting, const char *placeholder,
           int max_length)
{
  g_autofree char *text =
    setting != NULL ? qp_settings_get_text (self->settings, setting) : g_strdup ("");
  GtkWidget *entry = qp_entry_new (text, placeholder, max_length);

  qp_dialog_add_row (self->dialog, label, entry);
  return GTK_EDITABLE (entry);
}

static void
add_rows (Form *self)
{
  GtkWidget *empty = qp_label_new (_ ("Looking for games on your network…"), "placeholder");

  self->list = g_object_new (GTK_TYPE_LIST_BOX, "activate-on-single-click", FALSE, NULL);
  gtk_label_set_xalign (GTK_LABEL (empty), 0.5F);
  gtk_list_box_set_placeholder (self->list, empty);
  qp_widget_set_name (self->list, _ ("Games on your network"));
  qp_dialog_add_row (self->dialog, NULL,
                     g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list,
                                   "hscrollbar-policy", GTK_POLICY_NEVER, "min-content-height",
                                   LIST_HEIGHT, "has-frame", TRUE, NULL));
  self->address = add_entry (self, _ ("Host"), "lan-last-host",
                             _ ("A name or address, and any :port"), MAX_ADDRESS);
  self->name = add_entry (self, _ ("Your name"), "lan-name", g_get_user_name (), QP_MAX_NAME);
  self->code = add_entry (self, _ ("Code"), NULL, _ ("If the host has set one"), QP_MAX_CODE);
  self->watch = GTK_CHECK_BUTTON (gtk_check_button_new_with_mnemonic (_ ("Only _watch")));
  qp_dialog_add_row (self->dialog, NULL, GTK_WIDGET (self->watch));
  self->status = GTK_LABEL (qp_label_new (NULL, "section"));
  g_object_set (self->status, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 1,
                NULL);
  qp_dialog_add_row (self->dialog, NULL, GTK_WIDGET (self->status));
}

void
qp_join_form_show (QpWindow *window, QpSettings *settings)
{
  Form *self = g_new (Form, 1);
  g_autoptr (GError) error = NULL;

  *self = (Form){ window, settings,
                  qp_dialog_new (GTK_WINDOW (window), _ ("Join a LAN Game"), _ ("_Join")),
                  .own = qp_settings_get_text (settings, "lan-address"),
                  .listing = g_cancellable_new () };
  add_rows (self);
  g_signal_connect_swapped (self->dialog, "accepted", G_CALLBACK (join), self);
  g_signal_connect_swapped (self->dialog, "unrealize", G_CALLBACK (form_free), self);
  g_signal_connect_swapped (self->list, "row-selected", G_CALLBACK (on_row_selected), self);
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (join), self);
  g_signal_connect_swapped (self->address, "changed", G_CALLBACK (on_address_typed), self);

  qp_saved_seat_list_async (self->listing, on_seats_listed, self);
  if ((self->discovery = qp_discovery_client_new (self->own, &error)) != NULL)
    g_signal_connect_swapped (self->discovery, "changed", G_CALLBACK (on_listings_changed), self);
  show_status (self, NULL, error != NULL ? error->message : NULL);
  gtk_window_present (GTK_WINDOW (self->dialog));
}
