#include "qp-test.h"

#include "qp-language.h"

#include <glib/gstdio.h>

#define PATIENCE (60 * G_TIME_SPAN_SECOND)

static char *home;

void
qp_test_init (int *argc, char ***argv)
{
  static const char *const folders[] = { "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME" };

  home = g_dir_make_tmp ("qipan-test-XXXXXX", NULL);
  g_assert_nonnull (home);
  g_chmod (home, 0755);
  for (guint i = 0; i < G_N_ELEMENTS (folders); i++)
    g_setenv (folders[i], home, TRUE);

  qp_language_init ("en");
  g_test_init (argc, argv, NULL);
}

static void
remove_tree (const char *path)
{
  g_autoptr (GDir) dir =
    g_file_test (path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open (path, 0, NULL);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *child = g_build_filename (path, name, NULL);

      remove_tree (child);
    }
  g_remove (path);
}

int
qp_test_run (void)
{
  int status = g_test_run ();

  remove_tree (home);
  return status;
}

char *
qp_test_path (const char *name)
{
  g_autofree char *folder = g_build_filename (home, g_test_get_path (), NULL);

  g_mkdir_with_parents (folder, 0755);
  return g_canonicalize_filename (name, folder);
}

char *
qp_test_read (const char *path)
{
  char *text = NULL;

  g_file_get_contents (path, &text, NULL, NULL);
  return text;
}

const QpGame *
qp_test_game (const char *id)
{
  g_autoptr (GError) error = NULL;
  const QpGame *game = qp_registry_find (qp_registry_get_default (), id, &error);

  g_assert_no_error (error);
  return game;
}

QpRecord *
qp_test_start (const char *game_id, const char *options_text, const char *moves)
{
  const QpGame *game = qp_test_game (game_id);
  g_autoptr (QpOptions) options = qp_options_new (game->options->game);
  g_auto (GStrv) settings = g_strsplit (options_text, ";", -1);
  g_autoptr (GError) error = NULL;
  QpRecord *record;

  for (char **setting = settings; *setting != NULL; setting++)
    {
      g_auto (GStrv) pair = g_strsplit (*setting, "=", 2);

      qp_options_set (options, pair[0], pair[1], &error);
      g_assert_no_error (error);
    }

  record = qp_record_new_from_options (game, options, &error);
  g_assert_no_error (error);
  qp_test_play (record, moves);
  return record;
}

QpRecord *
qp_test_import (const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (GError) error = NULL;
  QpRecord *record = qp_import_bytes (qp_registry_get_default (), bytes, NULL, &error);

  g_assert_no_error (error);
  return record;
}

QpRecord *
qp_test_open (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;
  QpRecord *record = qp_import_file (qp_registry_get_default (), file, NULL, NULL, &error);

  g_assert_no_error (error);
  return record;
}

char *
qp_test_sgf (QpRecord *record)
{
  g_autoptr (GBytes) bytes = qp_record_to_sgf (record, FALSE);

  return g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

QpMove
qp_test_move (const QpRecord *record, const char *text)
{
  g_autoptr (GError) error = NULL;
  QpMove move = qp_record_get_game (record)->notation->parse_move (qp_record_get_position (record),
                                                                   text, &error);

  g_assert_no_error (error);
  return move;
}

void
qp_test_play (QpRecord *record, const char *moves)
{
  g_auto (GStrv) words = g_strsplit (moves, " ", -1);

  for (char **word = words; *word != NULL; word++)
    {
      g_autoptr (GError) error = NULL;

      if (!qp_record_play (record, qp_test_move (record, *word), &error))
        g_error ("%s: %s", *word, error->message);
    }
}

gboolean
qp_test_play_randomly (QpRecord *record, QpRandom *random)
{
  QpMove moves[QP_MAX_MOVES];
  int count =
    qp_record_get_game (record)->rules->list_moves (qp_record_get_position (record), moves);

  if (qp_test_outcome (record).phase != QP_PHASE_PLAYING)
    return FALSE;

  g_assert_cmpint (count, >, 0);
  g_assert_true (qp_record_play (record, moves[qp_random_below (random, count)], NULL));
  return TRUE;
}

char *
qp_test_position (const QpRecord *record)
{
  return qp_record_get_game (record)->notation->format_position (qp_record_get_position (record));
}

QpOutcome
qp_test_outcome (const QpRecord *record)
{
  return qp_record_get_game (record)->rules->get_outcome (qp_record_get_position (record));
}

static char *
join (GPtrArray *words)
{
  g_ptr_array_add (words, NULL);
  return g_strjoinv (" ", (char **) words->pdata);
}

char *
qp_test_moves (const QpRecord *record)
{
  g_autoptr (GPtrArray) words = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 1; i <= qp_record_get_cursor (record); i++)
    {
      g_auto (QpOwnedPosition) before = qp_record_get_position_before (record, i);
      QpMove move = qp_record_get_step (record, i)->move;

      if (move != QP_MOVE_NONE)
        g_ptr_array_add (words, before.game->notation->format_move (before.position, move));
    }
  return join (words);
}

static int
compare_words (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

char *
qp_test_legal (const QpRecord *record, const char *prefix)
{
  const QpGame *game = qp_record_get_game (record);
  g_autoptr (GPtrArray) words = g_ptr_array_new_with_free_func (g_free);
  QpMove moves[QP_MAX_MOVES];

  for (int i = game->rules->list_moves (qp_record_get_position (record), moves) - 1; i >= 0; i--)
    {
      g_autofree char *word =
        game->notation->format_move (qp_record_get_position (record), moves[i]);

      if (g_str_has_prefix (word, prefix))
        g_ptr_array_add (words, g_steal_pointer (&word));
    }
  g_ptr_array_sort (words, compare_words);
  return join (words);
}

char *
qp_test_refusal (QpRecord *record, const char *text)
{
  g_autofree char *before = qp_test_position (record);
  g_autoptr (GError) error = NULL;
  QpMove move = qp_record_get_game (record)->notation->parse_move (qp_record_get_position (record),
                                                                   text, &error);

  if (move != QP_MOVE_NONE && qp_record_play (record, move, &error))
    g_error ("%s was not refused", text);
  assert_text (qp_test_position (record), before);
  return g_strdup (error->message);
}

void
qp_test_assert_contains (const char *text, const char *part, const char *where)
{
  if (text == NULL || strstr (text, part) == NULL)
    g_error ("%s: “%s” is not in “%s”", where, part, text != NULL ? text : "(null)");
}

void
qp_test_spin (gint64 start, const char *what)
{
  if (g_get_monotonic_time () - start > PATIENCE)
    g_error ("Never happened: %s", what);
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (500);
}

void
qp_test_idle (guint milliseconds)
{
  gint64 end = g_get_monotonic_time () + milliseconds * G_TIME_SPAN_MILLISECOND;

  wait_until (g_get_monotonic_time () >= end);
}

void
qp_test_keep_result (GObject *source, GAsyncResult *result, gpointer slot)
{
  *(GAsyncResult **) slot = g_object_ref (result);
}
