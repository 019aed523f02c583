/* The settings of study: puzzles solved, and outside engines. */
#include "qp-settings-private.h"

#define DEFAULT_SECONDS 2
#define MAX_SECONDS 600

GStrv
qp_settings_get_solved (QpSettings *self, const QpGame *game)
{
  GStrv ids = g_key_file_get_string_list (self->keys, "Solved", game->identity->id, NULL, NULL);

  return ids != NULL ? ids : g_new0 (char *, 1);
}

void
qp_settings_add_solved (QpSettings *self, const QpGame *game, const char *id)
{
  g_auto (GStrv) ids = qp_settings_get_solved (self, game);
  guint count = g_strv_length (ids);

  if (g_strv_contains ((const char *const *) ids, id))
    return;

  ids = g_renew (char *, ids, count + 2);
  ids[count] = g_strdup (id);
  ids[count + 1] = NULL;
  g_key_file_set_string_list (self->keys, "Solved", game->identity->id, (const char *const *) ids,
                              count + 1);
  qp_settings_save (self);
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
  qp_settings_save (self);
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
  qp_settings_save (self);
}
