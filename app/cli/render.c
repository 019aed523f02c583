/* qipan-cli render: a page, in the format of the output's extension. */
#include "position.h"
#include "qp-export.h"
#include "qp-file.h"

#include <glib/gi18n.h>

/* Each of @choices is "id=value". */
static gboolean
read_style (QpOptions *style, char **choices, GError **error)
{
  for (; choices != NULL && *choices != NULL; choices++)
    {
      g_auto (GStrv) pair = g_strsplit (*choices, "=", 2);

      if (g_strv_length (pair) != 2)
        return qp_fail (error, QP_ERROR_INVALID, _ ("--style must be ID=VALUE, not “%s”"),
                        *choices);
      if (!qp_options_set (style, pair[0], pair[1], error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
write_page (const QpSheet *sheet, const char *output, int width, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (output);
  g_autoptr (GBytes) bytes = NULL;
  QpPictureFormat format;

  if (!qp_picture_format_from_file (file, &format, error))
    return FALSE;

  bytes = qp_export (sheet, format, width, error);
  return bytes != NULL && qp_file_replace (file, bytes, error);
}

gboolean
run_render (Command *command, GError **error)
{
  g_autofree char *output = NULL;
  g_autofree char *width_text = NULL;
  g_autofree char *author = NULL;
  g_autofree char *theme = NULL;
  g_auto (GStrv) choices = NULL;
  gboolean numbers = FALSE;
  QpLook look = { .coordinates = TRUE };
  const GOptionEntry entries[] = {
    TEXT_OPTION ("output", 'o', &output, N_ ("The .png, .svg or .pdf file to write"), "OUT"),
    TEXT_OPTION ("width", 0, &width_text, N_ ("The page’s width (1200)"), "PX"),
    { "numbers", 0, 0, G_OPTION_ARG_NONE, &numbers, N_ ("Number the moves") },
    TEXT_OPTION ("author", 0, &author, N_ ("A watermark"), "TEXT"),
    TEXT_OPTION ("theme", 0, &theme, N_ ("wood, night or paper"), "NAME"),
    { "flip", 0, 0, G_OPTION_ARG_NONE, &look.flipped, N_ ("Show the board from the other side") },
    { "style", 0, 0, G_OPTION_ARG_STRING_ARRAY, &choices,
      N_ ("One of the game’s choices of appearance"), "ID=VALUE" },
    { NULL },
  };
  g_autoptr (QpRecord) record = parse_position (command, entries, error);
  g_autoptr (QpOptions) style = NULL;
  g_autoptr (QpSheet) sheet = NULL;
  gint64 width = QP_EXPORT_DEFAULT_WIDTH;

  if (record == NULL)
    return FALSE;
  if (output == NULL)
    return fail_usage (error, _ ("Name the file to write with -o OUT"));
  if (theme != NULL && !qp_theme_parse (theme, &look.theme))
    return qp_fail (error, QP_ERROR_INVALID, _ ("--theme must be wood, night or paper, not “%s”"),
                    theme);

  look.style = style = qp_options_new (qp_record_get_game (record)->options->style);
  if (!read_style (style, choices, error)
      || !read_number ("width", width_text, QP_EXPORT_MIN_WIDTH, QP_EXPORT_MAX_WIDTH, &width,
                       error))
    return FALSE;

  decode_text (&author);
  sheet = qp_sheet_new (record, &look, numbers, author);
  return write_page (sheet, output, (int) width, error);
}
