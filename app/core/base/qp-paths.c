#include "qp-paths.h"

#include "config.h"

#ifdef G_OS_WIN32
#include <windows.h>
#endif

/* @path, taken from the folder of the running program. */
static char *
find_from_program (const char *path)
{
  g_autofree char *program = NULL;
  g_autofree char *folder = NULL;

#ifdef G_OS_WIN32
  wchar_t name[4096];

  if (GetModuleFileNameW (NULL, name, G_N_ELEMENTS (name)) > 0)
    program = g_utf16_to_utf8 (name, -1, NULL, NULL, NULL);
#else
  program = g_file_read_link ("/proc/self/exe", NULL);
#endif
  folder = program != NULL ? g_path_get_dirname (program) : g_strdup (QP_BIN_DIR);
  return g_canonicalize_filename (path, folder);
}

char *
qp_get_locale_dir (void)
{
  g_autofree char *built = find_from_program ("data/po");
  g_autofree char *prefix = find_from_program ("..");

  return g_canonicalize_filename (g_file_test (built, G_FILE_TEST_IS_DIR) ? built : QP_LOCALE_DIR,
                                  prefix);
}

GStrv
qp_get_plugin_dirs (void)
{
  const char *variable = g_getenv ("QIPAN_PLUGIN_PATH");
  g_auto (GStrv) chosen =
    g_strsplit (variable != NULL ? variable : "", G_SEARCHPATH_SEPARATOR_S, -1);
  g_autofree char *prefix = find_from_program ("..");
  g_autofree char *user = g_build_filename (g_get_user_data_dir (), "qipan", "plugins", NULL);
  g_autofree char *beside = find_from_program ("plugins");
  g_autofree char *installed = g_canonicalize_filename (QP_PLUGIN_DIR, prefix);
  g_autoptr (GStrvBuilder) dirs = g_strv_builder_new ();

  g_strv_builder_addv (dirs, (const char **) chosen);
  g_strv_builder_add_many (dirs, user, beside, installed, NULL);
  return g_strv_builder_end (dirs);
}

char *
qp_get_data_dir (void)
{
  return g_build_filename (g_get_user_data_dir (), "qipan", NULL);
}

char *
qp_get_autosave_dir (void)
{
  return g_build_filename (g_get_user_data_dir (), "qipan", "autosave", NULL);
}

char *
qp_get_seat_dir (void)
{
  return g_build_filename (g_get_user_data_dir (), "qipan", "seats", NULL);
}

char *
qp_get_settings_path (void)
{
  return g_build_filename (g_get_user_config_dir (), "qipan", "settings.ini", NULL);
}
