#include "qp-application.h"

#include "config.h"
#include "qp-color-scheme.h"
#include "qp-controllers.h"
#include "qp-lan.h"
#include "qp-miniature.h"
#include "qp-paths.h"
#include "qp-registry.h"

#include <glib/gi18n.h>
#include <stdlib.h>

struct _QpApplication
{
  GtkApplication parent;
  QpWindowConfig config;
  GType *controllers;
  QpColorScheme *color_scheme;
};

G_DEFINE_FINAL_TYPE (QpApplication, qp_application, GTK_TYPE_APPLICATION)

static void
on_new_window (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_application_activate (self);
}

/* Each window makes sure of its game before it goes. */
static void
on_quit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (self));

  for (GList *link = windows; link != NULL; link = link->next)
    gtk_window_close (link->data);
}

static void
add_actions (QpApplication *self)
{
  static const GActionEntry entries[] = { { "new-window", on_new_window }, { "quit", on_quit } };
  static const char *const properties[] = { "theme",        "sounds",          "coordinates",
                                            "move-numbers", "show-variations", "autoplay-delay",
                                            "keep-chat",    "coach",           "never-resign" };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  for (guint i = 0; i < G_N_ELEMENTS (properties); i++)
    {
      g_autoptr (GPropertyAction) action =
        g_property_action_new (properties[i], self->config.settings, properties[i]);

      g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
    }
}

/* Not at start-up: GTK parses its theme for this, and a board can be painted meanwhile. */
static void
qp_application_window_added (GtkApplication *application, GtkWindow *window)
{
  QpApplication *self = QP_APPLICATION (application);

  GTK_APPLICATION_CLASS (qp_application_parent_class)->window_added (application, window);
  if (self->color_scheme == NULL)
    self->color_scheme = qp_color_scheme_new (
      g_application_get_dbus_connection (G_APPLICATION (self)), self->config.settings);
}

static void
qp_application_startup (GApplication *application)
{
  QpApplication *self = QP_APPLICATION (application);
  g_autofree char *path = qp_get_settings_path ();
  g_autofree char *data_dir = qp_get_data_dir ();
  g_autoptr (GFile) data = g_file_new_for_path (data_dir);

  /* In the order in which they make the subtitle, answer Escape, and list their keys. */
  const GType controllers[] = {
    QP_TYPE_STATUS_CONTROLLER,

    QP_TYPE_PLAY_CONTROLLER,      QP_TYPE_OPPONENT_CONTROLLER,   QP_TYPE_PROGRESS_CONTROLLER,
    QP_TYPE_OPEN_CONTROLLER,      QP_TYPE_SAVE_CONTROLLER,       QP_TYPE_EXPORT_CONTROLLER,
    QP_TYPE_TRANSFORM_CONTROLLER, QP_TYPE_REPERTOIRE_CONTROLLER, QP_TYPE_COLLECTION_CONTROLLER,
    QP_TYPE_VIEW_CONTROLLER,      QP_TYPE_EDIT_CONTROLLER,       QP_TYPE_BROWSE_CONTROLLER,
    QP_TYPE_STUDY_CONTROLLER,     QP_TYPE_ANALYSIS_CONTROLLER,   QP_TYPE_REVIEW_CONTROLLER,
    QP_TYPE_RETRY_CONTROLLER,     QP_TYPE_COUNT_CONTROLLER,      QP_TYPE_PUZZLE_CONTROLLER,
    QP_TYPE_SOLVE_CONTROLLER,     QP_TYPE_NETWORK_CONTROLLER,    QP_TYPE_EXPLORER_CONTROLLER,
    QP_TYPE_LIBRARY_CONTROLLER,   QP_TYPE_LAN_CONTROLLER,        0
  };

  /* With a resource path, GTK would start on the icon theme before the first frame. */
  g_application_set_resource_base_path (application, NULL);
  G_APPLICATION_CLASS (qp_application_parent_class)->startup (application);

  self->config.application = GTK_APPLICATION (self);
  self->config.controllers = self->controllers = g_memdup2 (controllers, sizeof controllers);
  self->config.queue = qp_write_queue_new ();
  self->config.settings = qp_settings_new (path, self->config.queue);
  self->config.progress = qp_progress_new (data, self->config.settings, self->config.queue);
  self->config.sounds = qp_sounds_new (self->config.settings);
  add_actions (self);
}

static void
qp_application_shutdown (GApplication *application)
{
  qp_write_queue_drain (QP_APPLICATION (application)->config.queue);
  qp_lan_drain ();
  G_APPLICATION_CLASS (qp_application_parent_class)->shutdown (application);
}

static void
qp_application_activate (GApplication *application)
{
  const QpWindowConfig *config = &QP_APPLICATION (application)->config;
  QpWindow *window;

  for (const QpGame *const *game = qp_registry_get_games (qp_registry_get_default ());
       *game != NULL; game++)
    qp_miniature_paint_ahead (*game, config->settings);
  window = qp_window_new (config);
  qp_window_show_start_page (window);
  gtk_window_present (GTK_WINDOW (window));
}

/* In a new window, unless one has it open. */
static void
open_file (QpApplication *self, GFile *file, const QpImportHints *hints)
{
  QpWindow *window = qp_window_find (GTK_APPLICATION (self), file);

  if (window == NULL)
    qp_open_in_window (window = qp_window_new (&self->config), file, hints);
  gtk_window_present (GTK_WINDOW (window));
}

static void
qp_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  for (int i = 0; i < n_files; i++)
    open_file (QP_APPLICATION (application), files[i], NULL);
}

static void
start_at_once (QpApplication *self, const QpGame *game)
{
  QpWindow *window;

  qp_game_page_paint_ahead (game, self->config.settings);
  window = qp_window_new (&self->config);
  qp_start_against_computer (window, game);
  gtk_window_present (GTK_WINDOW (window));
}

/* GLib would take "round1:a.sgf" for a URI. */
static GFile *
parse_name (GApplicationCommandLine *line, const char *name)
{
  g_autofree char *relative = g_build_filename (".", name, NULL);

  return g_application_command_line_create_file_for_arg (
    line, g_path_is_absolute (name) || strstr (name, "://") != NULL ? name : relative);
}

static int
qp_application_command_line (GApplication *application, GApplicationCommandLine *line)
{
  GVariantDict *options = g_application_command_line_get_options_dict (line);
  g_autofree const char **names = NULL;
  const QpGame *game = NULL;
  const char *id, *encoding = NULL;

  g_variant_dict_lookup (options, "encoding", "&s", &encoding);

  if (g_variant_dict_lookup (options, "game", "&s", &id))
    game = qp_registry_find (qp_registry_get_default (), id, NULL);
  g_variant_dict_lookup (options, G_OPTION_REMAINING, "^a&ay", &names);

  for (int i = 0; names != NULL && names[i] != NULL; i++)
    {
      g_autoptr (GFile) file = parse_name (line, names[i]);

      open_file (QP_APPLICATION (application), file, &(QpImportHints){ game, encoding });
    }

  if (names == NULL && game != NULL)
    start_at_once (QP_APPLICATION (application), game);
  else if (names == NULL)
    g_application_activate (application);
  return EXIT_SUCCESS;
}

static int
qp_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  g_autoptr (GError) error = NULL;
  const char *id;

  if (g_variant_dict_contains (options, "version"))
    {
      g_print ("qipan %s\n", QP_VERSION);
      return EXIT_SUCCESS;
    }

  for (const char *const *problem = qp_registry_get_problems (qp_registry_get_default ());
       *problem != NULL; problem++)
    g_printerr ("qipan: %s\n", *problem);

  if (g_variant_dict_lookup (options, "game", "&s", &id)
      && qp_registry_find (qp_registry_get_default (), id, &error) == NULL)
    {
      g_printerr ("qipan: %s\n", error->message);
      return EXIT_FAILURE;
    }
  return -1; /* carry on */
}

static void
qp_application_dispose (GObject *object)
{
  QpApplication *self = QP_APPLICATION (object);

  g_clear_pointer (&self->config.sounds, qp_sounds_free);
  g_clear_pointer (&self->controllers, g_free);
  g_clear_object (&self->color_scheme);
  g_clear_object (&self->config.progress);
  g_clear_object (&self->config.settings);
  g_clear_object (&self->config.queue);
  G_OBJECT_CLASS (qp_application_parent_class)->dispose (object);
}

static void
qp_application_class_init (QpApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = qp_application_dispose;
  GTK_APPLICATION_CLASS (klass)->window_added = qp_application_window_added;
  application_class->startup = qp_application_startup;
  application_class->shutdown = qp_application_shutdown;
  application_class->activate = qp_application_activate;
  application_class->open = qp_application_open;
  application_class->command_line = qp_application_command_line;
  application_class->handle_local_options = qp_application_handle_local_options;
}

static void
qp_application_init (QpApplication *self)
{
  const GOptionEntry entries[] = {
    { "game", 0, 0, G_OPTION_ARG_STRING, NULL,
      _ ("Start a game against the computer, or say which game a file holds"), _ ("GAME") },
    { "encoding", 0, 0, G_OPTION_ARG_STRING, NULL, _ ("The files’ character encoding"),
      _ ("NAME") },
    { "version", 0, 0, G_OPTION_ARG_NONE, NULL, _ ("Show the version") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL, _ ("[FILE…]") },
    { NULL },
  };

  g_application_add_main_option_entries (G_APPLICATION (self), entries);
}

QpApplication *
qp_application_new (GApplicationFlags flags)
{
  return g_object_new (QP_TYPE_APPLICATION, "application-id", QP_APP_ID, "flags",
                       flags | G_APPLICATION_HANDLES_COMMAND_LINE | G_APPLICATION_HANDLES_OPEN,
                       NULL);
}

const QpWindowConfig *
qp_application_get_config (QpApplication *self)
{
  return &self->config;
}
