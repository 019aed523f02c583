#include "reading.h"

static QpRecord *
import (GBytes *bytes)
{
  g_autoptr (GError) error = NULL;
  QpRecord *record = qp_import_bytes (qp_registry_get_default (), bytes, NULL, &error);

  g_assert_no_error (error);
  return record;
}

static void
check_reading (const char *game, const char *text, const ReadingCase *wanted)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, wanted->size > 0 ? wanted->size : strlen (text));
  g_autoptr (QpRecord) record = import (bytes);
  g_autofree char *sgf = qp_test_sgf (record);
  g_auto (GStrv) parts = g_strsplit (wanted->holds != NULL ? wanted->holds : "", "|", -1);
  const GPtrArray *warnings = qp_record_get_warnings (record);
  const char *warning = warnings->len > 0 ? g_ptr_array_index (warnings, 0) : NULL;

  g_assert_cmpstr (qp_record_get_game (record)->identity->id, ==, game);
  qp_record_seek (record, qp_record_get_length (record) - 1);
  assert_text (qp_test_moves (record), wanted->moves);
  g_assert_cmpuint (qp_record_get_n_games (record), ==, MAX (wanted->n_games, 1));
  for (char **part = parts; *part != NULL; part++)
    assert_contains (sgf, *part);

  if (wanted->warning != NULL)
    assert_contains (warning != NULL ? warning : "", wanted->warning);
  else
    g_assert_cmpstr (warning, ==, NULL);
}

void
check_readings (const char *game, const ReadingCase *cases, gsize n_cases)
{
  for (gsize i = 0; i < n_cases; i++)
    {
      g_autoptr (GString) windows = g_string_new (cases[i].text);

      g_test_message ("case %" G_GSIZE_FORMAT, i);
      g_string_replace (g_string_append_c (g_string_prepend_c (windows, '\n'), '\n'), "\n", "\r\n",
                        0);
      check_reading (game, cases[i].text, &cases[i]);
      if (cases[i].size == 0)
        check_reading (game, windows->str, &cases[i]);
    }
}

void
check_refusal (const char *text, const char *cause)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (GError) error = NULL;

  g_assert_null (qp_import_bytes (qp_registry_get_default (), bytes, NULL, &error));
  assert_contains (error->message, cause);
}
