#include "qp-types.h"

#include <glib/gi18n-lib.h>

GQuark
qp_error_quark (void)
{
  return g_quark_from_static_string ("qp-error");
}

void
qp_set_error (GError **error, QpError code, const char *format, ...)
{
  va_list arguments;

  if (error == NULL)
    return;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (QP_ERROR, (int) code, format, arguments));
  va_end (arguments);
}

gboolean
qp_fail_game_over (GError **error)
{
  return qp_fail (error, QP_ERROR_GAME_OVER, _ ("The game is over"));
}
