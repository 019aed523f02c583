/* The two menus. They list what the plugins offer, and are built when opened, to spare start-up. */
#include "qp-formats.h"
#include "qp-window-private.h"

#include <glib/gi18n.h>

#define STYLE_PREFIX "style-"

static void
add_item (GMenu *menu, const char *label, const char *action, const char *target)
{
  g_autoptr (GString) plain = g_string_new (label);
  g_autoptr (GMenuItem) item = NULL;

  g_string_replace (plain, "_", "__", 0);
  item = g_menu_item_new (plain->str, NULL);
  g_menu_item_set_action_and_target (item, action, "s", target);
  g_menu_append_item (menu, item);
}

/* @game translates the labels; NULL means that they are the shell's. */
static void
add_choices (GMenu *menu, const QpGame *game, const char *label, const char *action,
             const QpChoice *choices)
{
  g_autoptr (GMenu) submenu = g_menu_new ();

  for (; choices->id != NULL; choices++)
    add_item (submenu, game != NULL ? qp_game_translate (game, choices->label) : _ (choices->label),
              action, choices->id);
  g_menu_append_submenu (menu, label, G_MENU_MODEL (submenu));
}

static GtkBuilder *
load_menus (void)
{
  return gtk_builder_new_from_resource (QP_RESOURCE_PATH "/ui/menus.ui");
}

static void
build_new_menu (GtkMenuButton *button, gpointer self)
{
  g_autoptr (GtkBuilder) builder = NULL;

  if (gtk_menu_button_get_popover (button) != NULL)
    return;

  builder = load_menus ();
  for (const QpGame *const *game = qp_registry_get_games (qp_registry_get_default ());
       *game != NULL; game++)
    add_item (G_MENU (gtk_builder_get_object (builder, "games")), qp_game_get_name (*game),
              "win.new-game", (*game)->identity->id);
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (gtk_builder_get_object (builder, "new")));
}

static const QpOption *
get_style_options (QpWindow *self)
{
  static const QpOption none = { NULL };
  const QpGame *game = qp_window_get_game (self);

  return game != NULL && game->options->style != NULL ? game->options->style : &none;
}

static void
add_formats (GtkBuilder *builder, const QpGame *game)
{
  for (const QpFormat *const *format = game->formats->list; *format != NULL; format++)
    {
      g_autofree char *suffix = qp_format_get_suffix (*format);
      g_autofree char *as = g_strdup_printf (_ ("As %s"), (*format)->name);
      g_autofree char *ask = g_strconcat (as, "…", NULL);

      if ((*format)->write == NULL)
        continue;
      if (qp_formats_find_writer (game, suffix, NULL) == *format)
        add_item (G_MENU (gtk_builder_get_object (builder, "save-formats")), ask,
                  "win.save-as-format", suffix);
      if (!((*format)->flags & QP_FORMAT_BINARY))
        add_item (G_MENU (gtk_builder_get_object (builder, "copy-formats")), as, "win.copy-as",
                  (*format)->id);
    }
}

static void
build_main_menu (GtkMenuButton *button, gpointer data)
{
  QpWindow *self = data;
  const QpGame *game = qp_window_get_game (self);
  g_autoptr (GtkBuilder) builder = NULL;
  GMenu *appearance;

  if (gtk_menu_button_get_popover (button) != NULL && self->menu_game == game)
    return;

  builder = load_menus ();
  appearance = G_MENU (gtk_builder_get_object (builder, "appearance"));
  add_choices (appearance, NULL, _ ("_Theme"), "app.theme", qp_theme_choices);
  if (game == NULL || !qp_game_pieces_slide (game))
    add_choices (G_MENU (gtk_builder_get_object (builder, "numbers")), NULL, _ ("Move _Numbers"),
                 "app.move-numbers", qp_numbering_choices);
  if (game != NULL)
    add_formats (builder, game);
  for (const QpGame *const *other = qp_registry_get_games (qp_registry_get_default ());
       *other != NULL; other++)
    if ((*other)->study->get_puzzles != NULL)
      add_item (G_MENU (gtk_builder_get_object (builder, "puzzles")), qp_game_get_name (*other),
                "win.puzzles", (*other)->identity->id);

  for (const QpOption *option = get_style_options (self); option->id != NULL; option++)
    {
      g_autofree char *action = g_strconcat ("win." STYLE_PREFIX, option->id, NULL);

      if (option->kind == QP_OPTION_CHOICE)
        add_choices (appearance, game, qp_game_translate (game, option->label), action,
                     option->choices);
    }

  self->menu_game = game;
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (gtk_builder_get_object (builder, "main")));
}

void
qp_window_add_menus (QpWindow *self)
{
  gtk_menu_button_set_create_popup_func (self->new_button, build_new_menu, self, NULL);
  gtk_menu_button_set_create_popup_func (self->menu_button, build_main_menu, self, NULL);
}

static void
on_style_chosen (GAction *action, GVariant *value, QpWindow *self)
{
  const QpGame *game = qp_window_get_game (self);
  g_autoptr (QpOptions) style = game != NULL ? qp_settings_get_style (self->settings, game) : NULL;

  if (style != NULL
      && qp_options_set (style, g_action_get_name (action) + strlen (STYLE_PREFIX),
                         g_variant_get_string (value, NULL), NULL))
    qp_settings_set_style (self->settings, game, style);
}

void
qp_window_update_style_actions (QpWindow *self)
{
  g_autoptr (QpOptions) style = qp_settings_get_style (self->settings, qp_window_get_game (self));

  for (const QpOption *option = get_style_options (self); option->id != NULL; option++)
    {
      g_autofree char *name = g_strconcat (STYLE_PREFIX, option->id, NULL);
      const char *value = qp_options_get (style, option->id);

      if (g_action_map_lookup_action (G_ACTION_MAP (self), name) == NULL)
        {
          g_autoptr (GSimpleAction) action =
            g_simple_action_new_stateful (name, G_VARIANT_TYPE_STRING, g_variant_new_string (""));

          g_signal_connect (action, "change-state", G_CALLBACK (on_style_chosen), self);
          g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
        }
      g_simple_action_set_state (
        G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name)),
        g_variant_new_string (value != NULL ? value : ""));
    }
}
