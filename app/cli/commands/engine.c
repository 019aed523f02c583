/* qipan-cli engine: speaks a game's engine protocol on standard input and output. */
#include "network.h"
#include "qp-import.h"
#include "terminal.h"

#include <glib/gi18n.h>

#define MAX_REPLAYED 2000 /* moves */

static void
send_line (QpLines *lines, const char *line)
{
  g_autofree char *whole = g_strconcat (line, "\n", NULL);

  g_strdelimit (whole, "\r\n", ' ')[strlen (line)] = '\n';
  terminal_write (stdout, whole);
  fflush (stdout);
}

static char *
read_line (QpLines *lines, gint64 deadline, GError **error)
{
  char *line = terminal_read_line ();

  decode_text (&line);
  if (line != NULL && g_str_has_prefix (line, "\ufeff"))
    memset (line, ' ', strlen ("\ufeff"));
  return line != NULL ? g_strstrip (line) : NULL;
}

typedef struct
{
  QpLines lines;
  const QpGame *game;
} Terminal;

static gboolean
replay (QpLines *lines, const char *path, GPtrArray *positions, GError **error)
{
  const QpGame *game = ((Terminal *) lines)->game;
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (QpRecord) record =
    qp_import_file (qp_registry_get_default (), file, &(QpImportHints){ game }, NULL, error);
  guint n_moves = record != NULL ? qp_record_get_current (record)->number : 0;

  if (record == NULL)
    return FALSE;
  if (qp_record_get_game (record) != game || n_moves > MAX_REPLAYED)
    return qp_fail (error, QP_ERROR_INVALID, _ ("It must be a game of %s, of at most %d moves"),
                    qp_game_get_name (game), MAX_REPLAYED);

  for (guint i = 0; i <= n_moves; i++)
    g_ptr_array_add (
      positions, qp_record_get_position_after (record, qp_record_find_number (record, i)).position);
  return TRUE;
}

gboolean
run_engine (Command *command, GError **error)
{
  g_autofree char *level_text = NULL;
  g_autofree char *time_text = NULL;
  g_autofree char *threads_text = NULL;
  g_autofree char *network = NULL;
  const GOptionEntry entries[] = {
    TEXT_OPTION ("level", 0, &level_text, N_ ("From 1 to 10 (10)"), "N"),
    TEXT_OPTION ("time", 0, &time_text, N_ ("The time for a move, where the controller gives none"),
                 "MS"),
    TEXT_OPTION ("threads", 0, &threads_text, N_ ("The most threads to use"), "N"),
    NETWORK_OPTION (&network),
    { NULL },
  };
  gint64 level = QP_MAX_LEVEL, time_ms = 0, threads = 1;
  const QpGame *game;

  if (!command_parse (command, entries, NULL, 1, error)
      || (command_get_argument (command) == NULL && !fail_usage (error, _ ("Name the game")))
      || (game =
            qp_registry_find (qp_registry_get_default (), command_get_argument (command), error))
           == NULL
      || !read_number ("level", level_text, 1, QP_MAX_LEVEL, &level, error)
      || !read_number ("time", time_text, 1, G_MAXINT, &time_ms, error)
      || !read_number ("threads", threads_text, 1, MAX_THREADS, &threads, error)
      || !use_network (game, network, error))
    return FALSE;
  if (game->protocol == NULL)
    return qp_fail (error, QP_ERROR_INVALID, _ ("%s has no engine protocol"),
                    qp_game_get_name (game));

  game->protocol->serve (
    &(&(Terminal){ { send_line, read_line, replay }, game })->lines,
    &(QpLimits){ .level = (int) level, .time_ms = (int) time_ms, .threads = (int) threads });
  return TRUE;
}
