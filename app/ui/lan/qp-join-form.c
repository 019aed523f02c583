#include "qp-join-form.h"

#include "qp-discovery-client.h"
#include "qp-lan-text.h"
#include "qp-saved-seat.h"

#include <glib/gi18n.h>

struct _QpJoinForm
{
  QpDialog parent;
  QpSettings *settings;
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
  GFile *lost_seat; /* whose host was not there: it is given up once another has let us in */
  QpLan *lan;       /* while it calls */
};

G_DEFINE_FINAL_TYPE (QpJoinForm, qp_join_form, QP_TYPE_DIALOG)

/* A game that was being resumed keeps its seat. */
static void
hang_up (QpJoinForm *self)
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
on_closed (QpJoinForm *self)
{
  g_signal_handlers_disconnect_by_data (self->list, self);
  hang_up (self);
  g_cancellable_cancel (self->listing);
  g_clear_object (&self->listing);
  g_clear_pointer (&self->discovery, qp_discovery_client_free);
  g_clear_pointer (&self->seats, g_ptr_array_unref);
  g_clear_object (&self->lost_seat);
  g_clear_pointer (&self->own, g_free);
}

static void
show_status (QpJoinForm *self, const char *status, const char *fault)
{
  gtk_label_set_text (self->status, status != NULL ? status : "");
  gtk_widget_set_visible (GTK_WIDGET (self->status), status != NULL);
  qp_dialog_set_fault (QP_DIALOG (self), fault);
}

static void join (QpJoinForm *self);

static void
on_lan_changed (QpJoinForm *self)
{
  g_autoptr (QpLan) lan = g_object_ref (self->lan);
  const GError *error = qp_lan_get_error (lan);
  g_autofree char *status = qp_lan_describe (lan);

  if (error != NULL)
    {
      hang_up (self);
      show_status (self, NULL, status);
      if (error->code == QP_LAN_ERROR_UNKNOWN)
        {
          g_set_object (&self->lost_seat, qp_lan_get_seat (lan));
          join (self);
        }
      else if (error->code == QP_LAN_ERROR_CODE)
        gtk_widget_grab_focus (GTK_WIDGET (self->code));
    }
  else if (qp_lan_get_phase (lan) >= QP_LAN_OPEN && qp_lan_get_match (lan) != NULL)
    {
      g_signal_handlers_disconnect_by_data (lan, self);
      g_clear_object (&self->lan);
      if (self->lost_seat != NULL)
        qp_seat_forget (self->lost_seat);
      g_object_set (self->settings, "lan-name", gtk_editable_get_text (self->name), "lan-last-host",
                    gtk_editable_get_text (self->address), NULL);
      g_signal_emit_by_name (self, "started", lan);
      gtk_window_destroy (GTK_WINDOW (self));
    }
  else
    show_status (self, status, NULL);
}

/* Joining the host of an interrupted game takes that seat back. */
static QpLan *
resume (QpJoinForm *self, const char *address)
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
join (QpJoinForm *self)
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
on_address_typed (QpJoinForm *self)
{
  g_clear_object (&self->lost_seat);
  self->chosen = TRUE;
}

static void
show_listing (QpJoinForm *self, const QpListing *listing)
{
  g_autofree char *address = qp_address_format_short (listing->address);
  gboolean chosen = self->chosen;

  gtk_editable_set_text (self->address, address);
  gtk_check_button_set_active (self->watch, !listing->open);
  self->chosen = chosen;
}

static void
on_row_selected (QpJoinForm *self, GtkListBoxRow *row)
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
                                   "css-classes", (const char *[]){ "listing", NULL }, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    gtk_box_append (GTK_BOX (lines), qp_paragraph_new (texts[i], i > 0 ? "detail" : NULL));
  return g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", lines, "sensitive",
                       listing->obstacle == NULL, NULL);
}

/* Until the player chooses, the first open game is the choice, so that Join alone will do. */
static void
on_listings_changed (gpointer data)
{
  QpJoinForm *self = data;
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
    ((QpJoinForm *) self)->seats = seats;
}

QpJoinForm *
qp_join_form_show (GtkWindow *parent, QpSettings *settings)
{
  QpJoinForm *self = g_object_new (QP_TYPE_JOIN_FORM, "transient-for", parent, NULL);
  g_autofree char *address = qp_settings_get_text (settings, "lan-last-host");
  g_autofree char *name = qp_settings_get_text (settings, "lan-name");
  g_autoptr (GError) error = NULL;

  self->settings = settings;
  self->own = qp_settings_get_text (settings, "lan-address");
  gtk_editable_set_text (self->address, address);
  self->chosen = FALSE;
  g_object_set (self->name, "max-length", QP_MAX_NAME, "text", name, "placeholder-text",
                g_get_user_name (), NULL);
  gtk_entry_set_max_length (GTK_ENTRY (self->code), QP_MAX_CODE);

  qp_saved_seat_list_async (self->listing = g_cancellable_new (), on_seats_listed, self);
  self->discovery = qp_discovery_client_new (self->own, on_listings_changed, self, &error);
  show_status (self, NULL, error != NULL ? error->message : NULL);
  gtk_window_present (GTK_WINDOW (self));
  return self;
}

static void
qp_join_form_class_init (QpJoinFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_signal_new ("started", QP_TYPE_JOIN_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_OBJECT);
  gtk_widget_class_set_template_from_resource (widget_class, QP_TEMPLATE ("join-form"));
  gtk_widget_class_bind_template_child (widget_class, QpJoinForm, list);
  gtk_widget_class_bind_template_child (widget_class, QpJoinForm, address);
  gtk_widget_class_bind_template_child (widget_class, QpJoinForm, name);
  gtk_widget_class_bind_template_child (widget_class, QpJoinForm, code);
  gtk_widget_class_bind_template_child (widget_class, QpJoinForm, watch);
  gtk_widget_class_bind_template_child (widget_class, QpJoinForm, status);
  gtk_widget_class_bind_template_callback (widget_class, join);
  gtk_widget_class_bind_template_callback (widget_class, on_closed);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_address_typed);
}

static void
qp_join_form_init (QpJoinForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
