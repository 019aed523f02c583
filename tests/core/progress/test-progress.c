/* Keeping progress: its files, its people, and the mistakes that reviews add. */
#include "qp-progress-files.h"
#include "qp-progress.h"
#include "qp-test.h"
#include "qp-verdict.h"

#include <glib/gstdio.h>

#ifdef G_OS_UNIX
#include <signal.h>
#include <sys/resource.h>
#endif

#define FIRST_FILE "people/1/progress.txt"

static const char *program;
static QpWriteQueue *queue;
static const QpGame *go;

static QpProgress *
create (const char *path)
{
  g_autoptr (GFile) folder = g_file_new_for_path (path);
  g_autofree char *ini = g_build_filename (path, "settings.ini", NULL);
  g_autoptr (QpSettings) settings = qp_settings_new (ini, queue);

  return qp_progress_new (folder, settings, queue);
}

static const QpStanding *
load (QpProgress *progress)
{
  qp_progress_load (progress);
  qp_write_queue_drain (queue);
  g_assert_true (qp_progress_is_loaded (progress));
  return qp_progress_get_standing (progress, go);
}

/* Another copy of Qipan, or the next run. */
static QpProgress *
open_copy (void)
{
  g_autofree char *path = qp_test_path (".");
  QpProgress *progress;

  qp_write_queue_drain (queue);
  load (progress = create (path));
  return progress;
}

static void
put_file (const char *name, const char *text, gssize size)
{
  g_autofree char *path = qp_test_path (name);
  g_autofree char *folder = g_path_get_dirname (path);

  g_mkdir_with_parents (folder, 0700);
  g_remove (path);
  g_assert_true (g_file_set_contents_full (path, text, size, 0, 0600, NULL));
}

static char *
read_file (const char *name)
{
  g_autofree char *path = qp_test_path (name);

  qp_write_queue_drain (queue);
  return qp_test_read (path);
}

static char *
read_stored (const char *name)
{
  g_autofree char *path = g_build_filename (g_getenv ("QP_TEST_STORED"), name, NULL);

  return qp_test_read (path);
}

static void
put_stored (const char *name, const char *sample)
{
  g_autofree char *text = read_stored (sample);

  put_file (name, text, -1);
}

static void
solve (QpProgress *progress, const char *id)
{
  qp_progress_note_puzzle (progress, go, &(QpPuzzleEntry){ id, "net", 900 }, TRUE);
}

static gboolean
has_solved (QpProgress *progress, const char *id)
{
  return qp_standing_has_solved (qp_progress_get_standing (progress, go), id);
}

static GStrv
list_mistakes (const QpStanding *standing)
{
  g_autoptr (QpSyllabus) syllabus = qp_syllabus_new (go);

  return qp_standing_list_due (standing, syllabus, G_MAXINT64);
}

static void
test_stored (void)
{
  g_autoptr (QpProgress) progress = NULL;
  g_autoptr (QpRecord) mistake = NULL;
  g_auto (GStrv) due = NULL;
  const QpStanding *standing;

  put_stored (FIRST_FILE, "progress-1.txt");
  put_stored ("people/1/person.txt", "person-1.txt");
  standing = load (progress = open_copy ());
  g_assert_cmpstr (qp_progress_get_person (progress)->name, ==, "王 小明");
  g_assert_true (qp_standing_has_done (standing, "liberties"));
  g_assert_true (has_solved (progress, "0a1b2c3d4e5f") && has_solved (progress, "aaaaaaaaaaaa"));
  g_assert_false (qp_standing_has_tried (standing, "cccccccccccc"));
  g_assert_cmpint (qp_standing_get_rating (standing), ==, 599);
  g_assert_cmpint (qp_standing_get_opponent (standing).strength, ==, 4);

  due = list_mistakes (standing);
  mistake = qp_standing_open_mistake (standing, due[0], NULL);
  assert_text (qp_test_moves (mistake), "E5 E4");
}

static void
test_solved (void)
{
  g_autoptr (QpProgress) progress = NULL;
  g_autofree char *first = NULL;

  put_stored ("settings.ini", "settings-1-solved.ini");
  progress = open_copy ();
  g_assert_true (has_solved (progress, "e53f7c267b27") && has_solved (progress, "5e1f0a7c99d2"));
  g_assert_true (qp_standing_has_solved (
    qp_progress_get_standing (progress, qp_test_game ("xiangqi")), "9ab8972ab9b1"));
  assert_contains (first = read_file (FIRST_FILE), "solved shogi 0123456789ab ");

  solve (progress, "5e1f0a7c99d2");
  g_object_unref (open_copy ());
  assert_text (read_file (FIRST_FILE), first);

  g_assert_true (qp_progress_add_person (progress, "Ann", NULL));
  g_assert_false (qp_standing_has_solved (load (progress), "5e1f0a7c99d2"));
}

/* Until it is killed, it solves puzzles, and prints the id of each once that is written. */
static int
run_solver (const char *path, const char *prefix)
{
  g_autoptr (QpProgress) progress = create (path);

  for (int i = 0; i < 100000; i++)
    {
      g_autofree char *id = g_strdup_printf ("%s-%d", prefix, i);

      solve (progress, id);
      qp_write_queue_drain (queue);
      g_print ("%s\n", id);
    }
  return 1;
}

static void
test_kill (void)
{
  g_autofree char *path = qp_test_path (".");
  g_autoptr (GPtrArray) ids = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (QpProgress) progress = NULL;

  for (int round = 0; round < 6; round++)
    {
      char prefix[] = { (char) ('a' + round), '\0' };
      g_autoptr (GSubprocess) child = g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL,
                                                        program, "--solve", path, prefix, NULL);
      g_autoptr (GDataInputStream) lines =
        g_data_input_stream_new (g_subprocess_get_stdout_pipe (child));

      for (int i = 0; i <= round * round; i++)
        g_ptr_array_add (ids, g_strchomp (g_data_input_stream_read_line (lines, NULL, NULL, NULL)));
      g_subprocess_force_exit (child);
      g_assert_true (g_subprocess_wait (child, NULL, NULL));
    }

  progress = open_copy ();
  g_assert_null (qp_progress_get_problem (progress));
  for (guint i = 0; i < ids->len; i++)
    g_assert_true (has_solved (progress, ids->pdata[i]));
}

/* The file is cut off at each byte, as the worst moment for a crash would leave it. */
static void
test_torn (void)
{
  static const char text[] = "qipan-progress 1;\nsolved go a 10;\npuzzle go b net 900 1 20;\n";
  g_autofree char *path = qp_test_path ("people");
  g_autoptr (GFile) folder = g_file_new_for_path (path);
  QpProgressFiles *files = qp_progress_files_new (folder);

  for (gssize size = 0; size < (gssize) sizeof text; size++)
    {
      QpSnapshot *snapshot;
      const QpStanding *standing;

      put_file (FIRST_FILE, text, size);
      g_assert_true (
        qp_progress_files_add (files, "1", QP_PROGRESS_FILE, "solved go c 30;\n", NULL));
      snapshot = qp_progress_files_read (files, "1");
      standing = g_hash_table_lookup (snapshot->standings, "go");
      g_assert_no_error (snapshot->error);
      g_assert_cmpint (qp_standing_has_solved (standing, "a"), ==,
                       size > strstr (text, ";\np") - text);
      g_assert_cmpint (qp_standing_has_solved (standing, "b"), ==,
                       size > strrchr (text, ';') - text);
      g_assert_true (qp_standing_has_solved (standing, "c"));
      qp_snapshot_free (snapshot);
    }
  qp_progress_files_free (files);
}

static void
test_damage (void)
{
  g_autofree char *sample = read_stored ("progress-1.txt");
  gssize size = (gssize) strlen (sample);
  g_autoptr (QpProgress) progress = NULL;
  g_auto (GStrv) due = NULL;

  memset (strstr (sample, "B[ee]") + 2, 'f', 1);
  memset (sample, 0, 30);
  put_file (FIRST_FILE, sample, size);
  put_file ("people/1/person.txt", "\xff\xfe\0\1", 4);
  progress = open_copy ();
  g_assert_true (has_solved (progress, "aaaaaaaaaaaa"));
  g_assert_null ((due = list_mistakes (load (progress)))[0]);
  g_assert_null (qp_progress_get_problem (progress));
}

static void
test_newer (void)
{
  static const char text[] = "qipan-progress 2;\nsolved go a 10;\n";
  g_autoptr (QpProgress) progress = open_copy ();

  put_file (FIRST_FILE, text, -1);
  solve (progress, "b");
  assert_text (read_file (FIRST_FILE), text);
  assert_contains (qp_progress_get_problem (progress), "newer Qipan");

  load (progress);
  g_assert_true (has_solved (progress, "b") && !has_solved (progress, "a"));
  assert_text (read_file (FIRST_FILE), text);
  assert_contains (qp_progress_get_problem (progress), "newer Qipan");
}

static void
test_full_disk (void)
{
#ifdef G_OS_UNIX
  g_autoptr (QpProgress) progress = open_copy ();
  g_autoptr (QpProgress) next = NULL;
  g_autofree char *before = NULL;
  struct rlimit usual;

  solve (progress, "a");
  before = read_file (FIRST_FILE);
  getrlimit (RLIMIT_FSIZE, &usual);
  g_assert_true (signal (SIGXFSZ, SIG_IGN) != SIG_ERR);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ strlen (before) + 10, usual.rlim_max });
  solve (progress, "b");
  load (progress);
  setrlimit (RLIMIT_FSIZE, &usual);
  assert_text (read_file (FIRST_FILE), before);
  assert_contains (qp_progress_get_problem (progress), "not being kept");
  g_assert_true (has_solved (progress, "b"));

  solve (progress, "c");
  next = open_copy ();
  g_assert_null (qp_progress_get_problem (progress));
  g_assert_cmpuint (qp_standing_get_attempts (load (next))->len, ==, 3);
#else
  g_test_skip ("a file's size cannot be limited here");
#endif
}

static void
test_two_copies (void)
{
  g_autofree char *path = qp_test_path (".");
  g_autoptr (QpProgress) first = create (path);
  g_autoptr (QpProgress) second = create (path);

  g_assert_null (read_file (FIRST_FILE));
  qp_progress_load (first);
  solve (first, "a");
  solve (second, "b");
  solve (second, "a");
  qp_write_queue_drain (queue);
  g_assert_true (qp_progress_is_loaded (first) && has_solved (first, "a"));
  g_assert_cmpuint (qp_standing_get_attempts (load (first))->len, ==, 2);
  g_assert_cmpint (qp_standing_get_rating (load (first)), ==,
                   qp_standing_get_rating (load (second)));
}

static void
test_people (void)
{
  static const char odd[] = "../小明 <b>&amp;\\ 100%;";
  g_autoptr (QpProgress) progress = open_copy ();
  g_autoptr (QpProgress) next = NULL;
  g_autoptr (GFile) first_drills = qp_progress_get_drill_file (progress);
  g_autoptr (GFile) drills = NULL;
  g_autofree char *long_name = g_strnfill (QP_MAX_NAME_LENGTH + 1, 'x');
  g_autofree char *id = NULL;

  g_assert_false (qp_progress_can_remove_person (progress));
  g_assert_true (qp_progress_add_person (progress, odd, NULL));
  id = g_strdup (qp_progress_get_person (progress)->id);
  solve (progress, "a");
  g_assert_true (g_str_has_suffix (g_file_peek_path (first_drills), "progress.txt"));
  g_assert_false (g_file_equal (first_drills, drills = qp_progress_get_drill_file (progress)));
  g_assert_false (qp_progress_rename_person (progress, " ＰＬＡＹＥＲ", NULL));
  g_assert_false (qp_progress_rename_person (progress, "\u3000\n", NULL));
  g_assert_false (qp_progress_add_person (progress, long_name, NULL));

  next = open_copy ();
  g_assert_cmpstr (qp_progress_get_person (next)->name, ==, odd);
  g_assert_true (has_solved (next, "a"));
  qp_progress_remove_person (next);
  g_assert_false (qp_standing_has_solved (load (next), "a"));

  load (progress);
  g_assert_cmpstr (qp_progress_get_person (progress)->id, ==, QP_FIRST_PERSON);
  g_assert_false (qp_progress_can_remove_person (progress));
  qp_progress_switch (progress, id);
  g_assert_true (qp_standing_has_solved (load (progress), "a"));
  g_assert_cmpuint (qp_progress_get_people (progress)->len, ==, 2);
}

static gboolean
note_game (QpProgress *progress, const char *root)
{
  g_autofree char *sgf = g_strconcat ("(;GM[1]SZ[9]QB[0]QW[3]", root, ";B[ee])", NULL);
  g_autoptr (QpMatch) match = qp_match_new (qp_test_import (sgf));

  return qp_progress_note_game (progress, match);
}

static void
test_games (void)
{
  g_autoptr (QpProgress) progress = open_copy ();
  g_autofree char *settings = NULL;

  g_assert_true (note_game (progress, "QLD[3 7 0]RE[W+R]"));
  g_assert_false (note_game (progress, "QLD[3 7 0]RE[B+R]"));
  g_assert_false (note_game (progress, "QLD[3 8 0]QU[abc]RE[B+R]"));
  g_assert_false (note_game (progress, "RE[B+R]"));
  g_assert_cmpint (qp_standing_get_opponent (load (progress)).strength, ==, 1);
  assert_contains (settings = read_file ("settings.ini"), "[Strengths]\ngo=1");
}

/* White takes a ko at the second move. Black's third and White's fourth are blunders, Black's fifth
 * misses the same move again, and the seventh is only an inaccuracy.
 *
 *   . X O .
 *   X . X O
 *   . X O .  */
static const char reviewed[] =
  "(;GM[1]SZ[9]RU[Japanese]%sAB[ba][ab][bc][cb]AW[ca][db][cc]QE[500]RE[W+R]"
  ";B[gg]QE[500 0];W[bb]QE[500 0]"
  "(;B[ii]QE[200 300]C[Better is E5]TR[ee]"
  "(;W[ia]QE[500 300](;B[hi]QE[250 250];W[ha]QE[250 0](;B[gi]QE[200 70])(;B[dd]QM[]))(;B[ee]QM[]))"
  "(;W[ee]QM[]))(;B[ee]QM[];W[ff]))";

static guint
note_mistakes (QpProgress *progress, const char *root)
{
  g_autoptr (GString) sgf = g_string_new (reviewed);
  g_autoptr (QpMatch) match = NULL;

  g_string_replace (sgf, "%s", root, 1);
  match = qp_match_new (qp_test_import (sgf->str));
  return qp_progress_note_mistakes (progress, match);
}

static void
test_whose_mistakes (void)
{
  g_autoptr (QpProgress) progress = open_copy ();

  g_assert_cmpuint (note_mistakes (progress, "PB[Gu Li]PW[Player]"), ==, 0);
  g_assert_cmpuint (note_mistakes (progress, "QB[0]QW[0]"), ==, 0);
  g_assert_cmpuint (note_mistakes (progress, "QB[4]QW[4]"), ==, 0);
  g_assert_cmpuint (note_mistakes (progress, "QB[0]QW[4]QU[abc]"), ==, 0);
  g_assert_cmpuint (note_mistakes (progress, "QB[0]QW[4]"), ==, 1);
  g_assert_cmpuint (note_mistakes (progress, "QB[0]QW[4]"), ==, 0);

  g_assert_true (qp_progress_rename_person (progress, "Ann Lee", NULL));
  g_assert_cmpuint (note_mistakes (progress, "PB[ann  lee]PW[Gu Li]"), ==, 0);
  g_assert_cmpuint (note_mistakes (progress, "PB[Gu Li]PW[ann  lee]"), ==, 1);
}

static void
test_mistake_comes_back (void)
{
  g_autoptr (QpProgress) progress = open_copy ();
  g_autoptr (QpProgress) next = NULL;
  g_autoptr (QpSyllabus) syllabus = qp_syllabus_new (go);
  g_autoptr (QpRecord) record = NULL;
  g_autofree char *sgf = NULL;
  g_auto (GStrv) due = NULL;
  const QpNode *played;

  note_mistakes (progress, "QB[0]QW[4]");
  due = qp_standing_list_due (load (next = open_copy ()), syllabus, qp_get_unix_time ());
  record = qp_standing_open_mistake (load (next), due[0], NULL);
  played = qp_record_get_step (record, qp_record_get_cursor (record) + 1)->node;
  g_assert_cmpstr (qp_node_get_move (played), ==, "ii");
  g_assert_cmpstr (qp_node_get_move (qp_verdict_find_better (played)), ==, "ee");
  g_assert_null (strstr (sgf = qp_test_sgf (record), "Better"));
  assert_refused (record, "C8", "Ko");

  qp_progress_note_puzzle (next, go, &(QpPuzzleEntry){ due[0] }, TRUE);
  g_assert_cmpuint (qp_standing_count_due (load (next), syllabus, qp_get_unix_time ()).n_later, ==,
                    1);
  g_assert_cmpint (qp_standing_get_rating (load (next)), ==, QP_FIRST_RATING);
}

static void
test_lost_position (void)
{
  g_autoptr (QpRecord) record =
    qp_test_import ("(;GM[4]QE[500];B[hh]QE[500 0];W[ii]QE[150 0](;B[aa]QE[0 150])(;B[hi]QM[]))");
  g_autoptr (GArray) mistakes = qp_mistakes_collect (record, QP_SIDE_FIRST);

  g_assert_cmpuint (mistakes->len, ==, 0);
}

int
main (int argc, char **argv)
{
  int status;

  program = argv[0];
  if (argc == 4 && g_str_equal (argv[1], "--solve"))
    {
      queue = qp_write_queue_new ();
      go = qp_test_game ("go");
      return run_solver (argv[2], argv[3]);
    }

  qp_test_init (&argc, &argv);
  queue = qp_write_queue_new ();
  go = qp_test_game ("go");
  g_test_add_func ("/progress/stored-progress-1", test_stored);
  g_test_add_func ("/progress/solved-puzzles-of-the-settings-are-taken-over-once", test_solved);
  g_test_add_func ("/progress/a-kill-loses-nothing-that-was-written", test_kill);
  g_test_add_func ("/progress/a-torn-line-costs-only-itself", test_torn);
  g_test_add_func ("/progress/damage-leaves-the-rest", test_damage);
  g_test_add_func ("/progress/a-newer-file-is-left-alone", test_newer);
  g_test_add_func ("/progress/what-a-full-disk-refused-is-written-later", test_full_disk);
  g_test_add_func ("/progress/two-running-copies-add-up", test_two_copies);
  g_test_add_func ("/progress/each-person-has-their-own", test_people);
  g_test_add_func ("/progress/a-game-counts-once-and-for-its-player", test_games);
  g_test_add_func ("/mistakes/only-the-persons-own-and-each-once", test_whose_mistakes);
  g_test_add_func ("/mistakes/one-is-set-without-its-record-and-keeps-the-ko",
                   test_mistake_comes_back);
  g_test_add_func ("/mistakes/a-lost-position-has-no-clear-move", test_lost_position);
  status = qp_test_run ();
  qp_write_queue_drain (queue);
  g_object_unref (queue);
  return status;
}
