#include "qp-settings.h"

#include "qp-export.h"
#include "qp-settings-file.h"

#define GENERAL "General"
#define FORMAT_VERSION 1
#define MAX_WINDOW_SIZE 16000
#define DEFAULT_SECONDS 2 /* for an outside engine's move */
#define MAX_SECONDS 600

struct _QpSettings
{
  GObject parent;
  GKeyFile *keys;
  QpSettingsFile *file;
  QpTheme usual_theme;
};

G_DEFINE_FINAL_TYPE (QpSettings, qp_settings, G_TYPE_OBJECT)

static void
save (QpSettings *self)
{
  if (!g_key_file_has_key (self->keys, GENERAL, "version", NULL))
    g_key_file_set_integer (self->keys, GENERAL, "version", FORMAT_VERSION);
  qp_settings_file_save (self->file, self->keys);
}

/* A value that is missing, malformed or out of range reads as the default. */
static void
qp_settings_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  GKeyFile *keys = QP_SETTINGS (object)->keys;
  g_autoptr (GError) error = NULL;

  if (G_VALUE_HOLDS_BOOLEAN (value))
    g_value_set_boolean (value, g_key_file_get_boolean (keys, GENERAL, spec->name, &error));
  else if (G_VALUE_HOLDS_INT (value))
    g_value_set_int (value, g_key_file_get_integer (keys, GENERAL, spec->name, &error));
  else
    g_value_take_string (value, g_key_file_get_string (keys, GENERAL, spec->name, &error));

  if (error != NULL && g_str_equal (spec->name, "theme"))
    g_value_set_string (value, qp_theme_choices[QP_SETTINGS (object)->usual_theme].id);
  else if (error != NULL || g_param_value_validate (spec, value))
    g_param_value_set_default (spec, value);
}

static void
qp_settings_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  static const char *const look[] = { "theme", "coordinates", "move-numbers", "show-variations",
                                      NULL };
  QpSettings *self = QP_SETTINGS (object);
  g_auto (GValue) old = G_VALUE_INIT;

  g_object_get_property (object, spec->name, &old);
  if (g_param_values_cmp (spec, &old, value) == 0)
    return;

  if (G_VALUE_HOLDS_BOOLEAN (value))
    g_key_file_set_boolean (self->keys, GENERAL, spec->name, g_value_get_boolean (value));
  else if (G_VALUE_HOLDS_INT (value))
    g_key_file_set_integer (self->keys, GENERAL, spec->name, g_value_get_int (value));
  else
    g_key_file_set_string (self->keys, GENERAL, spec->name, g_value_get_string (value));

  save (self);
  g_object_notify_by_pspec (object, spec);
  if (g_strv_contains (look, spec->name))
    g_signal_emit_by_name (self, "look-changed");
}

static void
qp_settings_finalize (GObject *object)
{
  QpSettings *self = QP_SETTINGS (object);

  g_key_file_unref (self->keys);
  g_object_unref (self->file);
  G_OBJECT_CLASS (qp_settings_parent_class)->finalize (object);
}

static void
qp_settings_class_init (QpSettingsClass *klass)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | G_PARAM_EXPLICIT_NOTIFY;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamSpec *specs[] = {
    g_param_spec_string ("theme", NULL, NULL, "wood", flags),
    g_param_spec_string ("language", NULL, NULL, "", flags),
    g_param_spec_boolean ("sounds", NULL, NULL, TRUE, flags),
    g_param_spec_boolean ("coordinates", NULL, NULL, TRUE, flags),
    g_param_spec_string ("move-numbers", NULL, NULL, "none", flags),
    g_param_spec_boolean ("show-variations", NULL, NULL, TRUE, flags),
    g_param_spec_int ("autoplay-delay", NULL, NULL, 50, 15000, QP_EXPORT_DEFAULT_DELAY, flags),
    g_param_spec_string ("author", NULL, NULL, "", flags),
    g_param_spec_int ("export-width", NULL, NULL, QP_EXPORT_MIN_WIDTH, QP_EXPORT_MAX_WIDTH,
                      QP_EXPORT_DEFAULT_WIDTH, flags),
    g_param_spec_boolean ("export-numbers", NULL, NULL, TRUE, flags),
    g_param_spec_int ("export-format", NULL, NULL, 0, QP_N_PICTURE_FORMATS - 1, QP_PICTURE_PNG,
                      flags),
    g_param_spec_string ("lan-name", NULL, NULL, "", flags),
    g_param_spec_int ("lan-port", NULL, NULL, 0, G_MAXUINT16, 0, flags), /* 0 is the usual one */
    g_param_spec_string ("lan-address", NULL, NULL, "", flags),
    g_param_spec_string ("lan-last-host", NULL, NULL, "", flags),
    g_param_spec_boolean ("keep-chat", NULL, NULL, FALSE, flags),
    g_param_spec_string ("network", NULL, NULL, "", flags),
    g_param_spec_int ("analysis-lines", NULL, NULL, 0, QP_MAX_CANDIDATES, 0, flags),
    g_param_spec_boolean ("graph-points", NULL, NULL, TRUE, flags),
    g_param_spec_boolean ("coach", NULL, NULL, FALSE, flags),
    g_param_spec_boolean ("never-resign", NULL, NULL, FALSE, flags),
    g_param_spec_string ("person", NULL, NULL, "", flags), /* the id of the current one */
    g_param_spec_int ("window-width", NULL, NULL, 1, MAX_WINDOW_SIZE, 1000, flags),
    g_param_spec_int ("window-height", NULL, NULL, 1, MAX_WINDOW_SIZE, 740, flags),
    /* By how much the window was last larger than the board. */
    g_param_spec_int ("frame-width", NULL, NULL, -MAX_WINDOW_SIZE, MAX_WINDOW_SIZE, 394, flags),
    g_param_spec_int ("frame-height", NULL, NULL, -MAX_WINDOW_SIZE, MAX_WINDOW_SIZE, 179, flags),
    g_param_spec_boolean ("window-maximized", NULL, NULL, FALSE, flags),
    /* Panes, as they were dragged. 0 is the usual size. */
    g_param_spec_int ("panel-width", NULL, NULL, 0, MAX_WINDOW_SIZE, 0, flags),
    g_param_spec_int ("wide-panel-width", NULL, NULL, 0, MAX_WINDOW_SIZE, 0, flags),
    g_param_spec_int ("column-width", NULL, NULL, 0, MAX_WINDOW_SIZE, 0, flags),
    g_param_spec_int ("shelf-height", NULL, NULL, 0, MAX_WINDOW_SIZE, 0, flags),
    g_param_spec_int ("narrow-shelf-height", NULL, NULL, 0, MAX_WINDOW_SIZE, 0, flags),
    g_param_spec_int ("comment-height", NULL, NULL, 0, MAX_WINDOW_SIZE, 0, flags),
    g_param_spec_int ("tree-width", NULL, NULL, 0, MAX_WINDOW_SIZE, 0, flags),
    g_param_spec_int ("variations-height", NULL, NULL, 0, MAX_WINDOW_SIZE, 0, flags),
  };

  object_class->get_property = qp_settings_get_property;
  object_class->set_property = qp_settings_set_property;
  object_class->finalize = qp_settings_finalize;
  for (guint i = 0; i < G_N_ELEMENTS (specs); i++)
    g_object_class_install_property (object_class, i + 1, specs[i]);
  g_signal_new ("look-changed", QP_TYPE_SETTINGS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
qp_settings_init (QpSettings *self)
{
}

char *
qp_settings_read_language (const char *path)
{
  g_autoptr (GKeyFile) keys = qp_settings_file_read (path);

  return g_key_file_get_string (keys, GENERAL, "language", NULL);
}

QpSettings *
qp_settings_new (const char *path, QpWriteQueue *queue)
{
  QpSettings *self = g_object_new (QP_TYPE_SETTINGS, NULL);

  self->keys = qp_settings_file_read (path);
  self->file = qp_settings_file_new (path, self->keys, queue);
  return self;
}

void
qp_settings_set_usual_theme (QpSettings *self, QpTheme theme)
{
  if (theme == self->usual_theme)
    return;

  self->usual_theme = theme;
  g_object_notify (G_OBJECT (self), "theme");
  g_signal_emit_by_name (self, "look-changed");
}

gboolean
qp_settings_get_flag (QpSettings *self, const char *property)
{
  return qp_settings_get_number (self, property);
}

int
qp_settings_get_number (QpSettings *self, const char *property)
{
  int number = 0;

  g_object_get (self, property, &number, NULL);
  return number;
}

void
qp_settings_set_number (QpSettings *self, const char *property, int number)
{
  const GParamSpecInt *spec =
    G_PARAM_SPEC_INT (g_object_class_find_property (G_OBJECT_GET_CLASS (self), property));

  g_object_set (self, property, CLAMP (number, spec->minimum, spec->maximum), NULL);
}

char *
qp_settings_get_text (QpSettings *self, const char *property)
{
  char *text = NULL;

  g_object_get (self, property, &text, NULL);
  return text;
}

/* An id that is unknown reads as the first. */
static int
get_choice (QpSettings *self, const char *property, const QpChoice *choices)
{
  g_autofree char *id = qp_settings_get_text (self, property);

  for (int i = 0; choices[i].id != NULL; i++)
    if (g_str_equal (id, choices[i].id))
      return i;
  return 0;
}

QpTheme
qp_settings_get_theme (QpSettings *self)
{
  return (QpTheme) get_choice (self, "theme", qp_theme_choices);
}

QpNumbering
qp_settings_get_numbering (QpSettings *self)
{
  return (QpNumbering) get_choice (self, "move-numbers", qp_numbering_choices);
}

static QpOptions *
read_options (QpSettings *self, const char *kind, const QpGame *game, const QpOption *list)
{
  g_autofree char *group = g_strconcat (kind, " ", game->identity->id, NULL);
  QpOptions *options = qp_options_new (list);

  for (; list != NULL && list->id != NULL; list++)
    {
      g_autofree char *value = g_key_file_get_string (self->keys, group, list->id, NULL);

      qp_options_set (options, list->id, value, NULL);
    }
  return options;
}

/* Free text, such as a position to start from, is for one game only. */
static void
write_options (QpSettings *self, const char *kind, const QpGame *game, const QpOption *list,
               const QpOptions *options)
{
  g_autofree char *group = g_strconcat (kind, " ", game->identity->id, NULL);

  for (; list != NULL && list->id != NULL; list++)
    if (list->kind != QP_OPTION_TEXT && qp_options_get (options, list->id) != NULL)
      g_key_file_set_string (self->keys, group, list->id, qp_options_get (options, list->id));
    else
      g_key_file_remove_key (self->keys, group, list->id, NULL);
  save (self);
}

QpOptions *
qp_settings_get_options (QpSettings *self, const QpGame *game)
{
  return read_options (self, "Options", game, game->options->game);
}

void
qp_settings_set_options (QpSettings *self, const QpGame *game, const QpOptions *options)
{
  write_options (self, "Options", game, game->options->game, options);
}

QpOptions *
qp_settings_get_style (QpSettings *self, const QpGame *game)
{
  return read_options (self, "Style", game, game->options->style);
}

void
qp_settings_set_style (QpSettings *self, const QpGame *game, const QpOptions *style)
{
  write_options (self, "Style", game, game->options->style, style);
  g_signal_emit_by_name (self, "look-changed");
}

void
qp_settings_get_levels (QpSettings *self, const QpGame *game, int levels[2])
{
  gsize length = 0;
  g_autofree int *stored =
    g_key_file_get_integer_list (self->keys, "Levels", game->identity->id, &length, NULL);
  gboolean usable = stored != NULL && length == 2;

  levels[QP_SIDE_FIRST] = usable ? CLAMP (stored[0], 0, QP_MAX_LEVEL) : 0;
  levels[QP_SIDE_SECOND] = usable ? CLAMP (stored[1], 0, QP_MAX_LEVEL) : QP_DEFAULT_LEVEL;
}

void
qp_settings_set_levels (QpSettings *self, const QpGame *game, const int levels[2])
{
  g_key_file_set_integer_list (self->keys, "Levels", game->identity->id,
                               (int[]){ levels[0], levels[1] }, 2);
  save (self);
}

/* Whoever chose a level before there was this choice keeps that level. */
gboolean
qp_settings_get_following (QpSettings *self, const QpGame *game)
{
  return g_key_file_has_key (self->keys, "Following", game->identity->id, NULL)
           ? g_key_file_get_boolean (self->keys, "Following", game->identity->id, NULL)
           : !g_key_file_has_key (self->keys, "Levels", game->identity->id, NULL);
}

void
qp_settings_set_following (QpSettings *self, const QpGame *game, gboolean following)
{
  g_key_file_set_boolean (self->keys, "Following", game->identity->id, following);
  save (self);
}

int
qp_settings_get_strength (QpSettings *self, const QpGame *game)
{
  g_autoptr (GError) error = NULL;
  int strength = g_key_file_get_integer (self->keys, "Strengths", game->identity->id, &error);

  return error == NULL ? CLAMP (strength, -QP_MAX_STRENGTH, QP_MAX_STRENGTH) : QP_DEFAULT_LEVEL;
}

void
qp_settings_set_strength (QpSettings *self, const QpGame *game, int strength)
{
  if (CLAMP (strength, -QP_MAX_STRENGTH, QP_MAX_STRENGTH) == qp_settings_get_strength (self, game))
    return;

  g_key_file_set_integer (self->keys, "Strengths", game->identity->id, strength);
  save (self);
}

QpTimeControl
qp_settings_get_clock (QpSettings *self, const QpGame *game)
{
  g_autofree char *text = g_key_file_get_string (self->keys, "Clocks", game->identity->id, NULL);
  QpTimeControl control = { 0 };

  if (text != NULL)
    qp_time_control_parse (text, &control, NULL);
  return control;
}

void
qp_settings_set_clock (QpSettings *self, const QpGame *game, const QpTimeControl *control)
{
  g_autofree char *text = qp_time_control_format (control);

  g_key_file_set_string (self->keys, "Clocks", game->identity->id, text);
  save (self);
}

static GStrv
get_list (QpSettings *self, const char *group, const char *key)
{
  GStrv items = g_key_file_get_string_list (self->keys, group, key, NULL, NULL);

  return items != NULL ? items : g_new0 (char *, 1);
}

GStrv
qp_settings_get_recent (QpSettings *self)
{
  return get_list (self, GENERAL, "recent");
}

void
qp_settings_add_recent (QpSettings *self, GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);
  g_auto (GStrv) old = qp_settings_get_recent (self);
  g_autoptr (GPtrArray) uris = g_ptr_array_new ();

  g_ptr_array_add (uris, uri);
  for (char **other = old; *other != NULL && uris->len < QP_MAX_RECENT; other++)
    if (!g_str_equal (*other, uri))
      g_ptr_array_add (uris, *other);
  g_key_file_set_string_list (self->keys, GENERAL, "recent", (const char *const *) uris->pdata,
                              uris->len);
  save (self);
}

GStrv
qp_settings_list_solved_games (QpSettings *self)
{
  return g_key_file_get_keys (self->keys, "Solved", NULL, NULL) ?: g_new0 (char *, 1);
}

GStrv
qp_settings_list_solved (QpSettings *self, const char *game_id)
{
  return get_list (self, "Solved", game_id);
}

GStrv
qp_settings_list_engines (QpSettings *self, const QpGame *game)
{
  g_autoptr (GStrvBuilder) commands = g_strv_builder_new ();
  g_auto (GStrv) groups = g_key_file_get_groups (self->keys, NULL);
  g_autofree char *prefix = g_strdup_printf ("Engine %s ", game->identity->id);

  for (char **group = groups; *group != NULL; group++)
    {
      g_autofree char *command = g_key_file_get_string (self->keys, *group, "command", NULL);

      if (g_str_has_prefix (*group, prefix) && command != NULL)
        g_strv_builder_add (commands, command);
    }
  return g_strv_builder_end (commands);
}

/* The engine's group, or a name for a new one that another running copy will not choose too. */
static char *
find_group (QpSettings *self, const QpGame *game, const char *command)
{
  g_auto (GStrv) groups = g_key_file_get_groups (self->keys, NULL);
  g_autofree char *prefix = g_strdup_printf ("Engine %s ", game->identity->id);

  for (char **group = groups; *group != NULL; group++)
    {
      g_autofree char *other = g_key_file_get_string (self->keys, *group, "command", NULL);

      if (g_str_has_prefix (*group, prefix) && g_strcmp0 (other, command) == 0)
        return g_strdup (*group);
    }
  for (guint number = g_str_hash (command);; number++)
    {
      g_autofree char *group = g_strdup_printf ("%s%u", prefix, number);

      if (!g_key_file_has_group (self->keys, group))
        return g_steal_pointer (&group);
    }
}

char *
qp_settings_get_engine (QpSettings *self, const QpGame *game, const char *command, int *seconds)
{
  g_autofree char *group = find_group (self, game, command);
  char *options = g_key_file_get_string (self->keys, group, "options", NULL);

  *seconds = g_key_file_get_integer (self->keys, group, "seconds", NULL);
  *seconds = *seconds > 0 ? MIN (*seconds, MAX_SECONDS) : DEFAULT_SECONDS;
  return options != NULL ? options : g_strdup ("");
}

void
qp_settings_set_engine (QpSettings *self, const QpGame *game, const char *command,
                        const char *options, int seconds)
{
  g_autofree char *group = find_group (self, game, command);

  g_key_file_set_string (self->keys, group, "command", command);
  g_key_file_set_string (self->keys, group, "options", options);
  g_key_file_set_integer (self->keys, group, "seconds", seconds);
  save (self);
}

char *
qp_settings_get_engine_name (QpSettings *self, const QpGame *game, const char *command)
{
  g_autofree char *key = g_strdup_printf ("%s-%u", game->identity->id, g_str_hash (command));

  return g_key_file_get_string (self->keys, "Engine Names", key, NULL);
}

void
qp_settings_set_engine_name (QpSettings *self, const QpGame *game, const char *command,
                             const char *name)
{
  g_autofree char *key = g_strdup_printf ("%s-%u", game->identity->id, g_str_hash (command));

  g_key_file_set_string (self->keys, "Engine Names", key, name);
  save (self);
}

void
qp_settings_remove_engine (QpSettings *self, const QpGame *game, const char *command)
{
  g_autofree char *group = find_group (self, game, command);
  g_autofree char *analyst = qp_settings_get_analyst (self, game);

  g_key_file_remove_group (self->keys, group, NULL);
  qp_settings_set_analyst (self, game, g_strcmp0 (analyst, command) != 0 ? analyst : NULL);
}

char *
qp_settings_get_analyst (QpSettings *self, const QpGame *game)
{
  return g_key_file_get_string (self->keys, "Analysts", game->identity->id, NULL);
}

void
qp_settings_set_analyst (QpSettings *self, const QpGame *game, const char *command)
{
  if (command != NULL)
    g_key_file_set_string (self->keys, "Analysts", game->identity->id, command);
  else
    g_key_file_remove_key (self->keys, "Analysts", game->identity->id, NULL);
  save (self);
}
