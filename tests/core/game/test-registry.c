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
  g_test_add_func ("/registry/no-plugins", test_no_plugins);
  return qp_test_run ();
}
