#include "qp-menus.h"

#include "qp-formats.h"
#include "qp-games.h"
#include "qp-summary.h"
#include "qp-widgets.h"

#include <glib/gi18n.h>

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

static GMenu *
get_menu (GtkBuilder *builder, const char *id)
{
  return G_MENU (gtk_builder_get_object (builder, id));
}

static void
add_formats (GtkBuilder *builder, const QpGame *game)
{
  for (const QpFormat *const *format = game->formats->list; *format != NULL; format++)
    {
      g_autofree char *as = g_strdup_printf (_ ("As %s"), (*format)->name);
      g_autofree char *ask = g_strconcat (as, "…", NULL);

      if ((*format)->write == NULL)
        continue;
      add_item (get_menu (builder, "save-formats"), ask, "win.save-as-format", (*format)->id);
      if (!((*format)->flags & QP_FORMAT_BINARY))
        add_item (get_menu (builder, "copy-formats"), as, "win.copy-as", (*format)->id);
    }
}

static void
add_styles (GMenu *menu, const QpGame *game)
{
  for (const QpOption *option = game->options->style; option != NULL && option->id != NULL;
       option++)
    {
      g_autofree char *action = g_strconcat ("win." QP_STYLE_ACTION_PREFIX, option->id, NULL);
      g_autoptr (GMenu) submenu = g_menu_new ();

      if (option->kind != QP_OPTION_CHOICE)
        continue;
      for (const QpChoice *choice = option->choices; choice->id != NULL; choice++)
        add_item (submenu, qp_game_translate (game, choice->label), action, choice->id);
      g_menu_append_submenu (menu, qp_game_translate (game, option->label), G_MENU_MODEL (submenu));
    }
}

static void
add_games (GtkBuilder *builder, const QpGame *game)
{
  for (const QpGame *const *other = qp_registry_get_games (qp_registry_get_default ());
       *other != NULL; other++)
    {
      add_item (get_menu (builder, "games"), qp_game_get_name (*other), "win.new-game",
                (*other)->identity->id);
      if ((*other)->study->get_puzzles != NULL || (*other)->study->get_lessons != NULL)
        add_item (get_menu (builder, "puzzles"), qp_game_get_name (*other), "win.learn",
                  (*other)->identity->id);
    }
  if (game != NULL)
    {
      add_formats (builder, game);
      add_styles (get_menu (builder, "appearance"), game);
    }
}

typedef struct
{
  GActionGroup *window;
  QpMatch *match;
  GString *kept; /* all the labels, by which to tell whether a menu has changed */
} Filter;

/* An item may be "only" for a "document", for one that is "played" here, for such a one that is
 * "counted" at its end, or for "stones". */
static gboolean
applies (const Filter *filter, GMenuItem *item)
{
  const char *action = "", *only = "";

  g_menu_item_get_attribute (item, G_MENU_ATTRIBUTE_ACTION, "&s", &action);
  g_menu_item_get_attribute (item, "only", "&s", &only);
  if (*only != '\0' && filter->match == NULL)
    return FALSE;
  if (g_str_equal (only, "played") && qp_summary_is_foreign (filter->match))
    return FALSE;
  if (g_str_equal (only, "counted")
      && (qp_summary_is_foreign (filter->match)
          || qp_record_get_game (qp_match_get_record (filter->match))->scoring == NULL))
    return FALSE;
  if (g_str_equal (only, "stones")
      && qp_game_pieces_slide (qp_record_get_game (qp_match_get_record (filter->match))))
    return FALSE;
  return !g_str_has_prefix (action, "win.")
         || g_action_group_get_action_enabled (filter->window, action + strlen ("win."));
}

/* Sections and submenus that are left empty go too. It recurses no deeper than the menus do.
 * NOLINTNEXTLINE(misc-no-recursion) */
static GMenuModel *
filter_menu (const Filter *filter, GMenuModel *whole)
{
  GMenu *menu = g_menu_new ();

  for (int i = 0; i < g_menu_model_get_n_items (whole); i++)
    {
      g_autoptr (GMenuItem) item = g_menu_item_new_from_model (whole, i);
      g_autoptr (GMenuLinkIter) links = g_menu_model_iterate_item_links (whole, i);
      g_autoptr (GMenuModel) linked = NULL;
      g_autoptr (GMenuModel) left = NULL;
      const char *link, *label = "";

      if (!applies (filter, item))
        continue;
      if (g_menu_link_iter_get_next (links, &link, &linked))
        g_menu_item_set_link (item, link, left = filter_menu (filter, linked));
      if (left != NULL && g_menu_model_get_n_items (left) == 0)
        continue;

      g_menu_item_get_attribute (item, G_MENU_ATTRIBUTE_LABEL, "&s", &label);
      g_string_append (filter->kept, label);
      g_menu_append_item (menu, item);
    }
  return G_MENU_MODEL (menu);
}

void
qp_menus_fill (GtkMenuButton *button, QpMatch *match)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (QP_TEMPLATE ("menus"));
  Filter filter = { G_ACTION_GROUP (gtk_widget_get_root (GTK_WIDGET (button))), match,
                    g_string_new (NULL) };
  GtkPopover *popover = gtk_menu_button_get_popover (button);
  g_autoptr (GMenuModel) menu = NULL;

  add_games (builder, match != NULL ? qp_record_get_game (qp_match_get_record (match)) : NULL);
  menu = filter_menu (
    &filter,
    G_MENU_MODEL (get_menu (builder, gtk_buildable_get_buildable_id (GTK_BUILDABLE (button)))));

  /* The popover stays, since GTK may still think that the pointer is in it. */
  if (popover == NULL)
    gtk_menu_button_set_menu_model (button, menu);
  else if (!g_str_equal (filter.kept->str, g_object_get_data (G_OBJECT (button), "labels")))
    gtk_popover_menu_set_menu_model (GTK_POPOVER_MENU (popover), menu);
  g_object_set_data_full (G_OBJECT (button), "labels", g_string_free (filter.kept, FALSE), g_free);
}
