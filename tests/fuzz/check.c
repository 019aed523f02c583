#include "check.h"

#include "qp-convert.h"
#include "qp-formats.h"
#include "qp-import.h"
#include "qp-serializer.h"
#include "qp-sgf.h"

#define MAX_GAMES 3

static QpImportHints
find_target (const char *target)
{
  if (g_str_equal (target, "any"))
    return (QpImportHints){ NULL };
  if (g_str_equal (target, "sgf"))
    return (QpImportHints){ .format = &qp_sgf_format };

  for (const QpGame *const *game = qp_registry_get_games (qp_registry_get_default ());
       *game != NULL; game++)
    for (const QpFormat *const *format = (*game)->formats->list; *format != NULL; format++)
      if (g_str_equal ((*format)->id, target))
        return (QpImportHints){ *game, .format = *format };
  g_error ("There is no format “%s”", target);
}

static void
check_identity (QpRecord *record)
{
  g_autoptr (GBytes) first = qp_record_to_sgf (record, FALSE);
  g_autoptr (GBytes) second = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (QpRecord) again =
    qp_import_bytes (qp_registry_get_default (), first,
                     &(QpImportHints){ .index = qp_record_get_index (record) }, &error);

  g_assert_true (
    g_utf8_validate_len (g_bytes_get_data (first, NULL), g_bytes_get_size (first), NULL));
  g_assert_no_error (error);
  g_assert_true (qp_record_get_game (again) == qp_record_get_game (record));
  g_assert_cmpuint (qp_record_get_length (again), ==, qp_record_get_length (record));

  second = qp_record_to_sgf (again, FALSE);
  g_assert_cmpmem (g_bytes_get_data (first, NULL), g_bytes_get_size (first),
                   g_bytes_get_data (second, NULL), g_bytes_get_size (second));
}

/* Converting reads its own output back. One format an input keeps the fuzzers quick. */
static void
check_writer (QpRecord *record, gsize choice)
{
  g_autofree const QpFormat **formats = qp_formats_list (qp_record_get_game (record));
  const QpFormat *format = formats[choice % g_strv_length ((char **) formats)];
  g_autofree char *loss = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = NULL;

  if (format->write == NULL)
    return;
  bytes = qp_convert (record, format, &loss, &error);
  g_assert_true ((bytes == NULL) == (error != NULL));
}

static void
check_record (const char *target, const guint8 *data, gsize size)
{
  QpImportHints hints = find_target (target);
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (QpCollection) collection =
    qp_import_collection (qp_registry_get_default (), bytes, &hints, NULL, &error);

  g_assert_true ((collection == NULL) == (error != NULL));
  for (guint i = 0; collection != NULL && i < MIN (collection->roots->len, MAX_GAMES); i++)
    {
      g_autoptr (QpRecord) record = qp_record_open (collection, i, NULL, NULL);

      if (record == NULL)
        continue;
      for (guint w = 0; w < qp_record_get_warnings (record)->len; w++)
        g_assert_true (
          g_utf8_validate (g_ptr_array_index (qp_record_get_warnings (record), w), -1, NULL));
      qp_scene_free (qp_record_build_scene (record, qp_record_get_cursor (record)));
      if (i == 0)
        {
          check_identity (record);
          check_writer (record, size);
        }
    }
}

void
check_input (const char *target, const guint8 *data, gsize size)
{
  if (g_str_equal (target, "lan"))
    check_lan (data, size);
  else
    check_record (target, data, size);
}
