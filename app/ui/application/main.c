/* The qipan program. */
#include "qp-application.h"
#include "qp-language.h"
#include "qp-paths.h"

#include <glib/gi18n.h>

/* With no GPU, GTK would render through software OpenGL, whose frames block the main loop for a
 * tenth of a second. Its cairo renderer redraws only what moved. The user's own choice stands. */
static void
choose_renderer (void)
{
#ifdef __linux__
  static const char *const devices[] = { "/dev/dri", "/dev/nvidiactl", "/dev/dxg" };

  for (guint i = 0; i < G_N_ELEMENTS (devices); i++)
    if (g_file_test (devices[i], G_FILE_TEST_EXISTS))
      return;
  if (g_getenv ("GSK_RENDERER") != NULL)
    return;

  g_setenv ("GSK_RENDERER", "cairo", FALSE);
  if (gtk_check_version (4, 16, 0) == NULL)
    g_setenv ("GDK_DISABLE", "gl,vulkan", FALSE);
  else
    g_setenv ("GDK_DEBUG", "gl-disable", FALSE);
#endif
}

static void
choose_language (void)
{
  g_autofree char *path = qp_get_settings_path ();
  g_autofree char *id = qp_settings_read_language (path);

  qp_language_init (id);
  gtk_disable_setlocale ();
}

int
main (int argc, char **argv)
{
  g_autoptr (QpApplication) application = NULL;

  choose_renderer ();
  choose_language ();
  g_set_application_name (_ ("Qipan"));
  application = qp_application_new (G_APPLICATION_DEFAULT_FLAGS);
  return g_application_run (G_APPLICATION (application), argc, argv);
}
