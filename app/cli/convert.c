/* qipan-cli convert: the whole record, in the format of the output's extension. */
#include "position.h"
#include "qp-file.h"

#include <glib/gi18n.h>

gboolean
run_convert (Command *command, GError **error)
{
  g_autofree char *output = NULL;
  const GOptionEntry entries[] = {
    TEXT_OPTION ("output", 'o', &output, N_ ("The .sgf file to write"), "OUT"), { NULL }
  };
  gboolean picked = FALSE;
  g_autoptr (QpRecord) record = parse_position (command, entries, &picked, error);
  g_autofree char *name = NULL;
  g_autoptr (GFile) file = NULL;
  g_autoptr (GBytes) bytes = NULL;

  if (record == NULL)
    return FALSE;
  if (output == NULL)
    return fail_usage (error, _ ("Name the file to write with -o OUT"));

  name = g_ascii_strdown (output, -1);
  if (!g_str_has_suffix (name, ".sgf"))
    return qp_fail (error, QP_ERROR_INVALID,
                    _ ("Cannot write “%s”: records are written as SGF, so end the name with .sgf"),
                    output);

  if (picked)
    qp_record_isolate (record);
  file = g_file_new_for_commandline_arg (output);
  bytes = qp_record_to_sgf (record, FALSE);
  return qp_file_replace (file, bytes, error);
}
