#include "qp-person-button.h"

#include "qp-dialog.h"
#include "qp-icon.h"

#include <glib/gi18n.h>

struct _QpPersonButton
{
  GtkBox parent;
  QpProgress *progress;
  GSimpleActionGroup *actions;
  GtkMenuButton *button;
  GtkLabel *name;
  GMenu *present;
  GMenu *removed; /* a section, for a submenu if there are any */
};

G_DEFINE_FINAL_TYPE (QpPersonButton, qp_person_button, GTK_TYPE_BOX)

typedef gboolean (*NameFunc) (QpProgress *progress, const char *name, GError **error);

static void
add_item (GMenu *menu, const QpPerson *person)
{
  g_autoptr (GString) label = g_string_new (qp_person_get_label (person));
  g_autoptr (GMenuItem) item = NULL;

  g_string_replace (label, "_", "__", 0);
  item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target (item, "person.switch", "s", person->id);
  g_menu_append_item (menu, item);
}

static void
fill_menu (GtkMenuButton *button, gpointer data)
{
  QpPersonButton *self = data;
  const GPtrArray *people = qp_progress_get_people (self->progress);
  g_autoptr (GMenu) removed = g_menu_new ();

  g_menu_remove_all (self->present);
  g_menu_remove_all (self->removed);
  for (guint i = 0; i < people->len; i++)
    add_item (((QpPerson *) people->pdata[i])->removed ? removed : self->present, people->pdata[i]);
  if (g_menu_model_get_n_items (G_MENU_MODEL (removed)) > 0)
    g_menu_append_submenu (self->removed, _ ("Bring Back"), G_MENU_MODEL (removed));
}

static void
update (QpPersonButton *self)
{
  const QpPerson *person = qp_progress_get_person (self->progress);
  GActionMap *actions = G_ACTION_MAP (self->actions);

  gtk_label_set_text (self->name, qp_person_get_label (person));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->button),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, qp_person_get_label (person),
                                  -1);
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (actions, "switch")),
                             g_variant_new_string (person->id));
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (actions, "remove")),
                               qp_progress_can_remove_person (self->progress));
}

static void
on_switch (GSimpleAction *action, GVariant *id, gpointer self)
{
  qp_progress_switch (QP_PERSON_BUTTON (self)->progress, g_variant_get_string (id, NULL));
}

static GtkWindow *
get_window (QpPersonButton *self)
{
  return GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)));
}

/* A dialog is about the current person, so it goes if another window changes who that is. */
static void
show_dialog (QpPersonButton *self, gpointer dialog, GCallback on_accepted)
{
  g_signal_connect_object (dialog, "accepted", on_accepted, self->progress, 0);
  g_signal_connect_object (self->progress, "switched", G_CALLBACK (gtk_window_close), dialog,
                           G_CONNECT_SWAPPED);
  gtk_window_present (dialog);
}

static void
on_named (GObject *dialog, QpProgress *progress)
{
  NameFunc func = g_object_get_data (dialog, "func");
  g_autoptr (GError) error = NULL;

  if (func (progress, gtk_editable_get_text (g_object_get_data (dialog, "name")), &error))
    gtk_window_close (GTK_WINDOW (dialog));
  else
    qp_dialog_set_fault (QP_DIALOG (dialog), error->message);
}

static void
ask_name (QpPersonButton *self, const char *title, const char *verb, const char *name,
          NameFunc func)
{
  g_autoptr (GtkBuilder) builder =
    qp_dialog_build (QP_TEMPLATE ("progress/name-form"), get_window (self));
  GObject *dialog = gtk_builder_get_object (builder, "dialog");
  GObject *entry = gtk_builder_get_object (builder, "name");

  g_object_set (entry, "text", name != NULL ? name : "", NULL);
  g_object_set (dialog, "title", title, "verb", verb, NULL);
  g_object_set_data (dialog, "func", func);
  g_object_set_data (dialog, "name", entry);
  show_dialog (self, dialog, G_CALLBACK (on_named));
  gtk_widget_grab_focus (GTK_WIDGET (entry));
}

static void
on_add (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ask_name (self, _ ("Add a Person"), _ ("_Add"), NULL, qp_progress_add_person);
}

static void
on_rename (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ask_name (self, _ ("Rename"), _ ("_Rename"),
            qp_progress_get_person (QP_PERSON_BUTTON (self)->progress)->name,
            qp_progress_rename_person);
}

static void
on_removal_accepted (GtkWindow *dialog, QpProgress *progress)
{
  qp_progress_remove_person (progress);
  gtk_window_close (dialog);
}

static void
on_remove (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  QpPersonButton *self = data;
  g_autofree char *text =
    g_strdup_printf (_ ("Remove “%s” from this computer’s people? Their progress is kept, and "
                        "Bring Back in the same menu returns it."),
                     qp_person_get_label (qp_progress_get_person (self->progress)));

  show_dialog (
    self, qp_dialog_new_question (get_window (self), _ ("Remove a Person"), _ ("_Remove"), text),
    G_CALLBACK (on_removal_accepted));
}

static void
qp_person_button_finalize (GObject *object)
{
  g_object_unref (QP_PERSON_BUTTON (object)->progress);
  g_object_unref (QP_PERSON_BUTTON (object)->actions);
  G_OBJECT_CLASS (qp_person_button_parent_class)->finalize (object);
}

static void
qp_person_button_class_init (QpPersonButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = qp_person_button_finalize;
  g_type_ensure (QP_TYPE_ICON);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               QP_TEMPLATE ("progress/person-button"));
  gtk_widget_class_bind_template_child (widget_class, QpPersonButton, button);
  gtk_widget_class_bind_template_child (widget_class, QpPersonButton, name);
  gtk_widget_class_bind_template_child (widget_class, QpPersonButton, present);
  gtk_widget_class_bind_template_child (widget_class, QpPersonButton, removed);
}

static void
qp_person_button_init (QpPersonButton *self)
{
  static const GActionEntry entries[] = {
    { "switch", on_switch, "s", "''" },
    { "add", on_add },
    { "rename", on_rename },
    { "remove", on_remove },
  };

  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "person", G_ACTION_GROUP (self->actions));
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->button, fill_menu, self, NULL);
}

GtkWidget *
qp_person_button_new (QpProgress *progress)
{
  QpPersonButton *self = g_object_new (QP_TYPE_PERSON_BUTTON, NULL);

  self->progress = g_object_ref (progress);
  g_signal_connect_object (progress, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}
