#include "openings.h"

#include "qp-encoding.h"
#include "qp-file.h"

#include <glib/gi18n.h>

QpRecord *
opening_play (const char *line, const QpGame *game, const QpPosition *start, GError **error)
{
  g_autoptr (QpRecord) record = qp_record_new (game, start);
  g_auto (GStrv) words = qp_split_words (line);

  for (char **word = words; *word != NULL; word++)
    {
      QpMove move = game->notation->parse_move (qp_record_get_position (record), *word, error);

      if (move == QP_MOVE_NONE || !qp_record_play (record, move, error))
        return NULL;
    }
  return g_steal_pointer (&record);
}

static GStrv
read_lines (const char *path, GError **error)
{
  g_autoptr (GFile) file = qp_file_new_for_argument (path);
  g_autoptr (GBytes) bytes = qp_file_read (file, NULL, error);
  g_autoptr (GString) text = NULL;
  g_auto (QpDecoding) decoding = { NULL };

  if (bytes == NULL)
    return NULL;

  text = qp_decode (bytes, &decoding, error);
  return text != NULL ? g_strsplit (text->str, "\n", -1) : NULL;
}

/* Takes the quotes and the outer spaces off the cells. Returns the place of "moves", or -1. */
static int
tidy_cells (char **cells)
{
  int heading = -1;

  for (int i = 0; cells[i] != NULL; i++)
    if (g_ascii_strcasecmp (g_strstrip (g_strdelimit (cells[i], "\"", ' ')), "moves") == 0)
      heading = i;
  return heading;
}

static gboolean
add_openings (GPtrArray *openings, char **lines, const QpGame *game, const QpPosition *start,
              GError **error)
{
  guint column = 0;

  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_auto (GStrv) cells = g_strsplit (lines[i], "\t", -1);
      g_autoptr (QpRecord) record = NULL;

      int heading = tidy_cells (cells);

      if (openings->len == 0 && heading >= 0)
        {
          column = (guint) heading;
          continue;
        }
      if (column >= g_strv_length (cells) || *cells[column] == '\0' || lines[i][0] == '#')
        continue;
      if ((record = opening_play (cells[column], game, start, error)) == NULL)
        {
          g_prefix_error (error, _ ("Line %u: "), i + 1);
          return FALSE;
        }
      g_ptr_array_add (openings, g_strdup (cells[column]));
    }
  return openings->len > 0 || qp_fail (error, QP_ERROR_INVALID, _ ("It has no moves"));
}

GPtrArray *
openings_read (const char *path, const QpGame *game, const QpPosition *start, GError **error)
{
  g_autoptr (GPtrArray) openings = g_ptr_array_new_with_free_func (g_free);
  g_auto (GStrv) lines = NULL;
  g_autofree char *name = NULL;

  if (path == NULL)
    g_ptr_array_add (openings, g_strdup (""));
  else if ((lines = read_lines (path, error)) == NULL
           || !add_openings (openings, lines, game, start, error))
    {
      g_prefix_error (error, _ ("Could not open “%s”: "),
                      name = g_filename_display_basename (path));
      return NULL;
    }
  return g_steal_pointer (&openings);
}
