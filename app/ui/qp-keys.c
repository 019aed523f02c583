#include "qp-keys.h"

#include "qp-dialog.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *label;
  const char *action;
  const char *keys[3];
  gboolean plain;
} Key;

static const Key keys[] = {
  { N_ ("New game"), "win.new", { "<Control>n" } },
  { N_ ("Open"), "win.open", { "<Control>o" } },
  { N_ ("Save"), "win.save", { "<Control>s" } },
  { N_ ("Save as"), "win.save-as", { "<Control><Shift>s" } },
  { N_ ("Export a picture"), "win.export", { "<Control>e" } },
  { N_ ("Copy the position or record"), "win.copy", { "<Control>c" } },
  { N_ ("Copy a picture"), "win.copy-picture", { "<Control><Shift>c" } },
  { N_ ("Paste a position or record"), "win.paste", { "<Control>v" } },
  { N_ ("Close the window"), "window.close", { "<Control>w" } },
  { N_ ("Quit"), "app.quit", { "<Control>q" } },
  { N_ ("Full screen"), "win.fullscreen", { "F11" } },
  { N_ ("This list"), "win.keys", { "<Control>question" } },
  { N_ ("Undo"), "win.undo", { "<Control>z" } },
  { N_ ("Redo"), "win.redo", { "<Control><Shift>z", "<Control>y" } },
  { N_ ("Previous move"), "win.back", { "Left" }, TRUE },
  { N_ ("Next move"), "win.forward", { "Right" }, TRUE },
  { N_ ("Start of the game"), "win.first", { "Home" }, TRUE },
  { N_ ("End of the game"), "win.last", { "End" }, TRUE },
  { N_ ("Flip the board"), "win.flip", { "f" }, TRUE },
  { N_ ("Hint"), "win.hint", { "h" }, TRUE },
  { N_ ("Pass"), "win.pass", { "p" }, TRUE },
  { N_ ("Show or hide the side panel"), "win.panel", { "F9" } },
  { N_ ("Play with the arrows and Enter"), "win.focus-board", { "b" }, TRUE },
  { N_ ("Leave the board"), NULL, { "Escape" } },
};

void
qp_keys_install (GtkApplication *application)
{
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    if (keys[i].action != NULL && !keys[i].plain)
      gtk_application_set_accels_for_action (application, keys[i].action, keys[i].keys);
}

/* A key whose action is disabled is still used up, or Left at the first move would shift the focus.
 */
static gboolean
on_plain_key (GtkWidget *window, GVariant *arguments, gpointer action)
{
  GtkWidget *focus = gtk_root_get_focus (GTK_ROOT (window));

  if (focus != NULL && gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER) != NULL)
    return FALSE;
  if (!g_action_group_get_action_enabled (G_ACTION_GROUP (window), "flip"))
    return FALSE; /* no game is open */

  gtk_widget_activate_action (window, action, NULL);
  return TRUE;
}

void
qp_keys_add_plain (GtkWidget *window)
{
  GtkEventController *controller = gtk_shortcut_controller_new ();

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    if (keys[i].plain)
      gtk_shortcut_controller_add_shortcut (
        GTK_SHORTCUT_CONTROLLER (controller),
        gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys[i].keys[0]),
                          gtk_callback_action_new (on_plain_key, (gpointer) keys[i].action, NULL)));
  gtk_widget_add_controller (window, controller);
}

static GtkWidget *
create_key_label (const char *accelerator)
{
  g_autofree char *text = NULL;
  GdkModifierType modifiers;
  guint key;
  GtkWidget *label;

  gtk_accelerator_parse (accelerator, &key, &modifiers);
  text = gtk_accelerator_get_label (key, modifiers);
  label = qp_label_new (text, "key");
  gtk_widget_set_halign (label, GTK_ALIGN_END);
  return label;
}

void
qp_keys_show (GtkWindow *parent)
{
  QpDialog *dialog = qp_dialog_new (parent, _ ("Keyboard Shortcuts"), NULL);
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 14, NULL);
  int rows = (G_N_ELEMENTS (keys) + 1) / 2;

  for (int i = 0; i < (int) G_N_ELEMENTS (keys); i++)
    {
      gtk_grid_attach (GTK_GRID (grid), create_key_label (keys[i].keys[0]), 2 * (i / rows),
                       i % rows, 1, 1);
      gtk_grid_attach (GTK_GRID (grid), qp_label_new (_ (keys[i].label), NULL), 2 * (i / rows) + 1,
                       i % rows, 1, 1);
    }
  qp_dialog_add_row (dialog, NULL, grid);
  gtk_window_present (GTK_WINDOW (dialog));
}
