#include "qp-computer.h"
#include "qp-test.h"

static void
test_odd_plugins (void)
{
  g_autofree char *junk = qp_test_path ("junk." G_MODULE_SUFFIX);
  g_autofree char *folder = g_path_get_dirname (junk);
  g_autoptr (QpRegistry) registry = NULL;
  g_autofree char *problems = NULL;
  const QpGame *const *games;

  g_file_set_contents (junk, "not a library", -1, NULL);
  registry = qp_registry_new (
    (const char *[]){ folder, g_getenv ("QP_TEST_ODD_PLUGINS"), "no such folder", NULL });
  problems = g_strjoinv ("\n", (char **) qp_registry_get_problems (registry));
  assert_contains (problems, "junk." G_MODULE_SUFFIX);
  assert_contains (problems, "future." G_MODULE_SUFFIX ": it has interface version 2");
  assert_contains (problems, "incomplete." G_MODULE_SUFFIX ": its “rules” part is incomplete");

  games = qp_registry_get_games (registry);
  g_assert_true (games[0] != NULL && games[1] == NULL);
  g_assert_nonnull (games[0]->rules->get_outcome);
  g_assert_null (games[0]->rules->get_captures);
  g_assert_null (games[0]->scoring);
}

static void
test_generic_opponent (void)
{
  g_autoptr (QpRegistry) registry =
    qp_registry_new ((const char *[]){ g_getenv ("QP_TEST_ODD_PLUGINS"), NULL });
  const QpGame *game = qp_registry_get_games (registry)[0];
  g_autoptr (QpRecord) start = qp_test_start ("reversi", "size=6", "");
  g_autoptr (QpRecord) record = qp_record_new (game, qp_record_get_position (start));
  g_autoptr (QpComputer) computer =
    qp_computer_new (game, &(QpLimits){ .level = 5, .nodes = 200, .seed = 1 });
  QpRandom random = { 1 };
  QpReport report;

  while (qp_test_play_randomly (record, &random)
         && qp_computer_search (computer, qp_record_get_position (record), NULL, NULL, NULL,
                                &report, NULL))
    g_assert_true (qp_record_play (record, report.candidates[0].line[0], NULL));
  g_assert_cmpint (qp_test_outcome (record).winner, ==, QP_SIDE_SECOND);
}

static void
test_no_plugins (void)
{
  g_autoptr (QpRegistry) registry = qp_registry_new ((const char *[]){ NULL });
  g_autoptr (GError) error = NULL;

  g_assert_null (qp_registry_get_games (registry)[0]);
  g_assert_null (qp_registry_find (registry, "go", &error));
  assert_contains (error->message, "Installed games: none");
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/registry/bad-plugins-are-skipped-and-old-ones-load", test_odd_plugins);
  g_test_add_func ("/registry/a-game-with-no-engine-beats-random-play", test_generic_opponent);
  g_test_add_func ("/registry/no-plugins", test_no_plugins);
  return qp_test_run ();
}
