#include "command.h"

#include "output.h"

#include <glib/gi18n.h>
#include <stdlib.h>

gboolean
fail_usage (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error,
                     g_error_new_valist (G_OPTION_ERROR, G_OPTION_ERROR_FAILED, format, arguments));
  va_end (arguments);
  return FALSE;
}

static gboolean
on_version (const char *name, const char *value, gpointer data, GError **error)
{
  print_version ();
  exit (EXIT_DONE); /* as GOption itself does for --help */
}

gboolean
command_parse (Command *self, const GOptionEntry *entries, GOptionGroup *group, guint max_arguments,
               GError **error)
{
  const GOptionEntry common[] = {
    { "version", 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, on_version,
      N_ ("Show the version") },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (self->arguments);
  g_autofree char *name = g_strconcat ("qipan-cli ", self->name, NULL);

  g_set_prgname (name);
  g_option_context_set_summary (context, _ (self->summary));
  if (group != NULL)
    g_option_context_set_main_group (context, group);
  if (entries != NULL)
    g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (context, common, GETTEXT_PACKAGE);

  if (!g_option_context_parse_strv (context, &self->words, error))
    return FALSE;
  return g_strv_length (self->words) - 1 <= max_arguments
         || fail_usage (error, _ ("Unexpected argument “%s”"), self->words[1 + max_arguments]);
}

const char *
command_get_argument (const Command *self)
{
  return self->words[1];
}

void
decode_text (char **text)
{
  char *decoded;

  if (*text == NULL || g_utf8_validate (*text, -1, NULL))
    return;

  decoded = g_locale_to_utf8 (*text, -1, NULL, NULL, NULL);
  if (decoded == NULL)
    decoded = g_utf8_make_valid (*text, -1);
  g_free (*text);
  *text = decoded;
}

gboolean
read_number (const char *name, const char *text, gint64 min, gint64 max, gint64 *number,
             GError **error)
{
  if (text == NULL || g_ascii_string_to_signed (text, 10, min, max, number, NULL))
    return TRUE;
  return qp_fail (error, QP_ERROR_INVALID,
                  _ ("--%s must be a whole number from %lld to %lld, not “%s”"), name,
                  (long long) min, (long long) max, text);
}
