/* A position on each line. A title above one, or words beside it, are passed over. */
#include "formats.h"

#include <glib/gi18n-lib.h>

static QpFit
sniff (const char *text, gsize size)
{
  g_autofree char *head = g_strndup (text, MIN (size, QP_SNIFF_LENGTH));
  g_autofree char *fen = fen_find (head);

  return fen != NULL ? QP_FIT_POSSIBLE : QP_FIT_NONE;
}

/* Lines with the slashes of a whole board. */
static gsize
count_positions (const char *text)
{
  gsize count = 0, n_slashes = 0;

  for (const char *c = text; *c != '\0'; c++)
    if (*c == '\n')
      n_slashes = 0;
    else if (*c == '/')
      count += ++n_slashes == N_RANKS - 1;
  return count;
}

static gboolean
read_fen_lines (QpReader *reader, const char *text, gsize size, GError **error)
{
  g_autoptr (GError) first_failure = NULL;
  gboolean found = FALSE;

  qp_reader_expect_games (reader, count_positions (text));
  for (char *line; (line = qp_reader_next_line (reader)) != NULL;)
    {
      g_autofree char *fen = fen_find (line);
      g_autoptr (GError) failure = NULL;
      int counters[2];
      Board board;

      if (fen == NULL)
        continue;
      if (fen_read (fen, &board, counters, &failure) && fen_check (&board, &failure))
        {
          set_start (add_game (reader), &board, counters);
          found = TRUE;
          continue;
        }

      qp_reader_warn (reader, NULL, "%s", failure->message);
      if (first_failure == NULL)
        first_failure = g_steal_pointer (&failure);
    }
  return found
         || qp_fail (error, QP_ERROR_INVALID, "%s",
                     first_failure != NULL ? first_failure->message : _ ("There is no FEN in it"));
}

static gboolean
write_fen_line (GString *out, const QpNode *root, const QpPosition *position, GError **error)
{
  g_autofree char *fen = fen_format (position);

  g_string_append_printf (out, "%s\n", fen);
  return TRUE;
}

const QpFormat fen_lines_format = { sizeof (QpFormat),    "fen", "FEN",          "fen",
                                    QP_FORMAT_COLLECTION, sniff, read_fen_lines, write_fen_line };
