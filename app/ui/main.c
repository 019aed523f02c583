/* The qipan program. */
#include "qp-application.h"
#include "qp-paths.h"

int
main (int argc, char **argv)
{
  g_autoptr (QpApplication) application = NULL;

  qp_init_locale ();
  g_set_application_name ("Qipan");
  application = qp_application_new (G_APPLICATION_DEFAULT_FLAGS);
  return g_application_run (G_APPLICATION (application), argc, argv);
}
