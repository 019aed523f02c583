#include "qp-keys.h"

#include "qp-dialog.h"

#include <glib/gi18n.h>

typedef enum
{
  ANYWHERE,
  YIELDING, /* to a text field, if that has a use for it */
  PLAIN,    /* only on a game's page, and never in a text field */
} Reach;

typedef struct
{
  const char *label;
  const char *action;
  const char *keys[3];
  Reach reach;
} Key;

static const Key keys[] = {
  { N_ ("New game"), "win.new", { "<Control>n" } },
  { N_ ("Open"), "win.open", { "<Control>o" } },
  { N_ ("Save"), "win.save", { "<Control>s" } },
  { N_ ("Save as"), "win.save-as", { "<Control><Shift>s" } },
  { N_ ("Export a picture"), "win.export", { "<Control>e" } },
  { N_ ("Copy"), "win.copy", { "<Control>c" }, YIELDING },
  { N_ ("Copy a picture"), "win.copy-picture", { "<Control><Shift>c" } },
  { N_ ("Paste"), "win.paste", { "<Control>v" }, YIELDING },
  { N_ ("List of games"), "win.games", { "<Control>l" } },
  { N_ ("Previous game"), "win.previous-game", { "<Control>Page_Up" } },
  { N_ ("Next game"), "win.next-game", { "<Control>Page_Down" } },
  { N_ ("Close the window"), "window.close", { "<Control>w" } },
  { N_ ("Quit"), "app.quit", { "<Control>q" } },
  { N_ ("Preferences"), "win.preferences", { "<Control>comma" } },
  { N_ ("Rules of the game"), "win.rules", { "F1" } },
  { N_ ("This list"), "win.keys", { "<Control>question" } },

  { N_ ("Previous move"), "win.back", { "Left" }, PLAIN },
  { N_ ("Next move"), "win.forward", { "Right" }, PLAIN },
  { N_ ("Start of the game"), "win.first", { "Home" }, PLAIN },
  { N_ ("End of the game"), "win.last", { "End" }, PLAIN },
  { N_ ("Previous variation"), "win.previous-variation", { "Up" }, PLAIN },
  { N_ ("Next variation"), "win.next-variation", { "Down" }, PLAIN },
  { N_ ("Previous fork"), "win.previous-fork", { "Page_Up" }, PLAIN },
  { N_ ("Next fork"), "win.next-fork", { "Page_Down" }, PLAIN },
  { N_ ("Back to the main line"), "win.main-line", { "m" }, PLAIN },
  { N_ ("Autoplay"), "win.autoplay", { "space" }, PLAIN },
  { N_ ("Find"), "win.find", { "<Control>f" } },
  { N_ ("Find next"), "win.find-next", { "<Control>g", "F3" } },
  { N_ ("Find previous"), "win.find-previous", { "<Control><Shift>g", "<Shift>F3" } },
  { N_ ("Game information"), "win.info", { "<Control>i" } },

  { N_ ("Undo"), "win.undo", { "<Control>z" }, YIELDING },
  { N_ ("Redo"), "win.redo", { "<Control><Shift>z", "<Control>y" }, YIELDING },
  { N_ ("Edit the record"), "win.edit", { "e" }, PLAIN },
  { N_ ("Make the main line"), "win.promote", { "<Control>Up" }, PLAIN },
  { N_ ("Delete the branch"), "win.delete-branch", { "Delete" }, PLAIN },
  { N_ ("Cut the branch"), "win.cut-branch", { "<Control>x" }, PLAIN },
  { N_ ("Set up a position"), "win.set-up", { "<Control>t" } },
  { N_ ("Flip the board"), "win.flip", { "f" }, PLAIN },
  { N_ ("Hint"), "win.hint", { "h" }, PLAIN },
  { N_ ("Analyse"), "win.analyse", { "a" }, PLAIN },
  { N_ ("Review the game"), "win.review", { "<Control>r" } },
  { N_ ("Show the win"), "win.show-win", { "w" }, PLAIN },
  { N_ ("Pass"), "win.pass", { "p" }, PLAIN },
  { N_ ("Pause, or play on"), "win.pause", { "c" }, PLAIN },
  { N_ ("Chat"), "win.chat", { "t" }, PLAIN },
  { N_ ("Side panel"), "win.panel", { "F9" } },
  { N_ ("Full screen"), "win.fullscreen", { "F11" } },
  { N_ ("Play with the keys"), "win.focus-board", { "b" }, PLAIN },
  { N_ ("Leave, or cancel"), "win.escape", { "Escape" }, YIELDING },
};

#define N_COLUMNS 3

void
qp_keys_install (GtkApplication *application)
{
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    if (keys[i].reach == ANYWHERE)
      gtk_application_set_accels_for_action (application, keys[i].action, keys[i].keys);
}

/* A key whose action is disabled is still used up, or Left at the first move would shift the focus.
 */
static gboolean
on_key (GtkWidget *window, GVariant *arguments, gpointer data)
{
  const Key *key = data;
  GtkWidget *focus = gtk_root_get_focus (GTK_ROOT (window));
  g_autoptr (GVariant) listing = g_action_group_get_action_state (G_ACTION_GROUP (window), "games");

  if (focus != NULL && gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER) != NULL)
    return FALSE;
  if (key->reach == PLAIN
      && (GTK_IS_EDITABLE (focus) || GTK_IS_TEXT_VIEW (focus) || g_variant_get_boolean (listing)
          || !g_action_group_get_action_enabled (G_ACTION_GROUP (window), "flip")))
    return FALSE;

  gtk_widget_activate_action (window, key->action, NULL);
  return TRUE;
}

void
qp_keys_add_plain (GtkWidget *window)
{
  GtkEventController *controller = gtk_shortcut_controller_new ();

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    for (int k = 0; keys[i].reach != ANYWHERE && keys[i].keys[k] != NULL; k++)
      gtk_shortcut_controller_add_shortcut (
        GTK_SHORTCUT_CONTROLLER (controller),
        gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys[i].keys[k]),
                          gtk_callback_action_new (on_key, (gpointer) &keys[i], NULL)));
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
  int rows = (G_N_ELEMENTS (keys) + N_COLUMNS - 1) / N_COLUMNS;

  for (int i = 0; i < (int) G_N_ELEMENTS (keys); i++)
    {
      gtk_grid_attach (GTK_GRID (grid), create_key_label (keys[i].keys[0]), 2 * (i / rows),
                       i % rows, 1, 1);
      gtk_grid_attach (GTK_GRID (grid), qp_label_new (_ (keys[i].label), NULL), 2 * (i / rows) + 1,
                       i % rows, 1, 1);
    }
  qp_dialog_add_row (dialog, NULL,
                     g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", grid, "vscrollbar-policy",
                                   GTK_POLICY_NEVER, "propagate-natural-width", TRUE,
                                   "max-content-width",
                                   gtk_widget_get_width (GTK_WIDGET (parent)) - 60, NULL));
  gtk_window_present (GTK_WINDOW (dialog));
}
