/* Checks against real records and others' known answers, where that data lies beside the checkout.
 */
#include "qp-convert.h"
#include "qp-sgf.h"
#include "qp-test.h"

#define MAX_LEAVES 400000

typedef void (*RowCheck) (const char *folder, GHashTable *row);

typedef struct
{
  const char *game;
  const char *table;
  RowCheck check;
} Suite;

static const char *
cell (GHashTable *row, const char *column)
{
  const char *value = g_hash_table_lookup (row, column);

  return value != NULL ? value : "";
}

static guint64
count_leaves (const QpGame *game, const QpPosition *position, guint64 depth)
{
  QpMove moves[QP_MAX_MOVES];
  int n_moves = game->rules->list_moves (position, moves);
  guint64 leaves = depth == 1 ? (guint64) n_moves : 0;

  for (int i = 0; i < n_moves && depth > 1; i++)
    {
      g_auto (QpOwnedPosition) next = qp_owned_position_copy (game, position);

      g_assert_true (game->rules->play (next.position, moves[i], NULL));
      leaves += count_leaves (game, next.position, depth - 1);
    }
  return leaves;
}

static QpRecord *
start_from_fen (GHashTable *row)
{
  g_autofree char *options = g_strconcat ("fen=", cell (row, "fen"), NULL);

  return qp_test_start ("xiangqi", options, cell (row, "moves"));
}

static void
check_perft (const char *folder, GHashTable *row)
{
  g_autoptr (QpRecord) record = start_from_fen (row);
  guint64 leaves = g_ascii_strtoull (cell (row, "nodes"), NULL, 10);

  if (leaves <= MAX_LEAVES)
    g_assert_cmpuint (count_leaves (qp_record_get_game (record), qp_record_get_position (record),
                                    g_ascii_strtoull (cell (row, "depth"), NULL, 10)),
                      ==, leaves);
}

static void
check_repetition (const char *folder, GHashTable *row)
{
  g_autoptr (QpRecord) record = start_from_fen (row);
  QpOutcome outcome = qp_test_outcome (record);

  g_assert_cmpint (outcome.phase, ==, QP_PHASE_OVER);
  g_assert_cmpstr (outcome.winner == QP_SIDE_NONE
                     ? "draw"
                     : qp_record_get_game (record)->identity->sides[outcome.winner].id,
                   ==, cell (row, "outcome.winner"));
}

static void
check_forbidden (const char *folder, GHashTable *row)
{
  g_autoptr (QpRecord) record = qp_test_start ("gomoku", "rules=renju", cell (row, "moves"));
  g_auto (GStrv) points =
    g_strsplit (g_str_equal (cell (row, "forbidden"), "-") ? "" : cell (row, "forbidden"), " ", -1);
  QpMove moves[QP_MAX_MOVES];

  for (char **point = points; *point != NULL; point++)
    assert_refused (record, *point, "Forbidden");
  g_assert_cmpint (
    qp_record_get_game (record)->rules->list_moves (qp_record_get_position (record), moves), ==,
    15 * 15 - qp_record_get_cursor (record) - g_strv_length (points)
      + qp_game_is_legal (qp_record_get_game (record), qp_record_get_position (record),
                          QP_MOVE_PASS));
}

/* All below the root, and the root's own comment. */
static char *
describe_tree (const QpRecord *record)
{
  const QpNode *root = qp_record_get_step (record, 0)->node;
  GString *text = g_string_new (qp_props_get (&root->props, "C"));

  for (const QpNode *child = root->child; child != NULL; child = child->sibling)
    qp_sgf_write (text, child);
  return g_string_free (text, FALSE);
}

/* A format that Qipan writes gives back the moves, variations and comments that it was read with.
 */
static void
check_own_format (QpRecord *record)
{
  const QpFormat *format = qp_record_get_collection (record)->format;
  g_autofree char *loss = NULL;
  g_autofree char *tree = describe_tree (record);
  g_autoptr (GBytes) bytes =
    format->write != NULL ? qp_convert (record, format, &loss, NULL) : NULL;
  g_autoptr (QpRecord) again =
    bytes != NULL ? qp_import_bytes (qp_registry_get_default (), bytes, NULL, NULL) : NULL;

  if (format->write == NULL)
    return;
  g_assert_cmpuint (qp_record_get_n_games (again), ==, qp_record_get_n_games (record));
  assert_text (describe_tree (again), tree);
}

/* One character is too little to tell an encoding by. */
static gboolean
doubts_encoding (const QpRecord *record)
{
  const GPtrArray *warnings = qp_record_get_warnings (record);

  for (guint i = 0; i < warnings->len; i++)
    if (strstr (warnings->pdata[i], "encoding is in doubt") != NULL)
      return TRUE;
  return FALSE;
}

/* As a saved file, which keeps the text around its games; pasted text does not. */
static QpRecord *
reopen (const char *sgf)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (sgf, strlen (sgf));

  return qp_import_bytes (qp_registry_get_default (), bytes, &(QpImportHints){ .suffix = "sgf" },
                          NULL);
}

static void
check_record (const char *folder, GHashTable *row)
{
  g_autofree char *path = g_build_filename (folder, cell (row, "file"), NULL);
  g_autoptr (QpRecord) record = NULL;
  g_autoptr (QpRecord) again = NULL;
  g_autofree char *position = NULL;
  g_autofree char *saved = NULL;

  record = qp_test_open (path);
  position = qp_test_position (record);
  g_assert_true (g_str_has_prefix (position, cell (row, "position")));
  if (*cell (row, "move_count") != '\0')
    g_assert_cmpuint (qp_record_get_current (record)->number, ==,
                      g_ascii_strtoull (cell (row, "move_count"), NULL, 10));
  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    {
      g_autofree char *column =
        g_strconcat ("players.", qp_record_get_game (record)->identity->sides[side].id, NULL);

      if (*cell (row, column) != '\0' && !doubts_encoding (record))
        assert_contains (qp_record_get_player (record, side), cell (row, column));
    }

  saved = qp_test_sgf (record);
  again = reopen (saved);
  assert_text (qp_test_sgf (again), saved);
  check_own_format (record);
}

static void
run_suite (gconstpointer data)
{
  const Suite *suite = data;
  g_autofree char *folder = g_build_filename (g_getenv ("QP_TEST_DATA"), suite->game, NULL);
  g_autofree char *path = g_build_filename (folder, suite->table, NULL);
  g_autofree char *text = qp_test_read (path);
  g_auto (GStrv) lines = NULL;
  g_auto (GStrv) columns = NULL;

  if (text == NULL)
    {
      g_test_skip_printf ("there is no %s", path);
      return;
    }

  lines = g_strsplit (g_strchomp (text), "\n", -1);
  columns = g_strsplit (lines[0], "\t", -1);
  g_assert_cmpuint (g_strv_length (lines), >, 1);

  for (char **line = lines + 1; *line != NULL; line++)
    {
      g_autoptr (GHashTable) row = g_hash_table_new (g_str_hash, g_str_equal);
      g_auto (GStrv) values = g_strsplit (*line, "\t", -1);

      for (int i = 0; columns[i] != NULL && values[i] != NULL; i++)
        g_hash_table_insert (row, columns[i], values[i]);
      suite->check (folder, row);
    }
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_data_func ("/data/xiangqi/perft", &(Suite){ "xiangqi", "perft.tsv", check_perft },
                        run_suite);
  g_test_add_data_func ("/data/xiangqi/repetition",
                        &(Suite){ "xiangqi", "repetition.tsv", check_repetition }, run_suite);
  g_test_add_data_func ("/data/gomoku/forbidden-points",
                        &(Suite){ "gomoku", "forbidden.tsv", check_forbidden }, run_suite);
  g_test_add_data_func ("/data/xiangqi/records-open-and-survive-a-save",
                        &(Suite){ "xiangqi", "records.tsv", check_record }, run_suite);
  g_test_add_data_func ("/data/gomoku/records-open-and-survive-a-save",
                        &(Suite){ "gomoku", "records.tsv", check_record }, run_suite);
  g_test_add_data_func ("/data/go/records-open-and-survive-a-save",
                        &(Suite){ "go", "records.tsv", check_record }, run_suite);
  return qp_test_run ();
}
