#include "qp-test.h"

static const QpChoice speeds[] = { { "slow", "Slow" }, { "fast", "Fast" }, { NULL } };
static const QpOption list[] = {
  { "count", "Count", QP_OPTION_INTEGER, "3", 1, 9 },
  { "bonus", "Bonus", QP_OPTION_NUMBER, NULL, -5, 5 },
  { "speed", "Speed", QP_OPTION_CHOICE, "slow", .choices = speeds },
  { NULL },
};

static void
test_values (void)
{
  g_autoptr (QpOptions) options = qp_options_new (list);

  g_assert_cmpfloat (qp_options_get_number (options, "count"), ==, 3);
  g_assert_null (qp_options_get (options, "bonus"));
  g_assert_true (qp_options_set (options, "bonus", " -2,5 ", NULL)
                 && qp_options_set (options, "speed", "FAST", NULL));
  g_assert_cmpfloat (qp_options_get_number (options, "bonus"), ==, -2.5);
  g_assert_cmpint (qp_options_get_choice (options, "speed"), ==, 1);
}

static void
test_refusals (void)
{
  static const char *const cases[][3] = {
    { "count", "10", "from 1 to 9" }, { "count", "2.5", "whole number" },
    { "bonus", "nan", "a number" },   { "bonus", "0x1", "a number" },
    { "bonus", "", "a number" },      { "speed", "warp", "slow, fast" },
    { "colour", "red", "no option" },
  };
  g_autoptr (QpOptions) options = qp_options_new (list);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (qp_options_set (options, cases[i][0], cases[i][1], &error));
      assert_contains (error->message, cases[i][2]);
    }
  g_assert_cmpstr (qp_options_get (options, "count"), ==, "3");
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/api/options/values", test_values);
  g_test_add_func ("/api/options/refusals-name-the-range", test_refusals);
  return qp_test_run ();
}
