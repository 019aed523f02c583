#include "qp-edit.h"
#include "qp-finder.h"
#include "qp-test.h"
#include "qp-tree-layout.h"

#define BRANCHY                                                                                    \
  "(;SZ[9]C[Start];B[aa](;W[bb]C[Main];B[cc])(;W[dd]C[Tesuji];B[ee](;W[ff])(;W[bb]C[a TESUJI too])))"

static QpMatch *
open_match (const char *sgf)
{
  QpMatch *match = qp_match_new (qp_test_import (sgf));

  qp_match_start (match);
  return match;
}

/* The tree without the root's properties or any line breaks. */
static char *
get_tree (QpMatch *match)
{
  g_autofree char *sgf = qp_test_sgf (qp_match_get_record (match));
  GString *tree =
    g_string_new (strstr (sgf, "\n;") != NULL
                      && (strstr (sgf, "\n(") == NULL || strstr (sgf, "\n;") < strstr (sgf, "\n("))
                    ? strstr (sgf, "\n;")
                  : strstr (sgf, "\n(") != NULL ? strstr (sgf, "\n(")
                                                : "");

  g_string_replace (tree, "\n", "", 0);
  return g_string_free (tree, FALSE);
}

static char *
get_moves (QpMatch *match)
{
  return qp_test_moves (qp_match_get_record (match));
}

static void
play (QpMatch *match, const char *move)
{
  g_assert_true (qp_match_play (match, qp_test_move (qp_match_get_record (match), move), NULL));
}

static void
test_travel (void)
{
  g_autoptr (QpMatch) match = open_match (BRANCHY);

  qp_match_switch_variation (match, 1);
  assert_text (get_moves (match), "A9 D6 E5");
  qp_match_seek_fork (match, -1);
  assert_text (get_moves (match), "A9");
  qp_match_seek_fork (match, 1);
  qp_match_seek (match, 4);
  qp_match_switch_variation (match, 1);
  assert_text (get_moves (match), "A9 D6 E5 B8");
  qp_match_leave_variation (match);
  qp_match_seek (match, G_MAXUINT);
  assert_text (get_moves (match), "A9 B8 C7");
}

static void
test_branches (void)
{
  g_autoptr (QpMatch) match = open_match ("(;SZ[9];B[aa];W[bb];B[cc])");
  g_autoptr (QpRecord) branch = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *copied = NULL;

  qp_match_seek (match, 1);
  play (match, "D6");
  assert_text (get_tree (match), ";B[aa](;W[bb];B[cc])(;W[dd]))");
  qp_edit_promote (match);
  assert_text (get_tree (match), ";B[aa](;W[dd])(;W[bb];B[cc]))");

  qp_match_switch_variation (match, 1);
  copied = qp_edit_copy_branch (match);
  qp_edit_delete (match);
  assert_text (get_tree (match), ";B[aa];W[dd])");

  /* A copied branch is a game by itself, from the position before it. */
  branch = qp_test_import (copied);
  assert_text (
    qp_test_position (branch),
    "X......../.O......./..X....../........./........./........./........./........./.........");
  qp_match_seek (match, 2);
  g_assert_false (qp_edit_paste (match, branch, &error));
  assert_contains (error->message, "whose turn it is not");
  play (match, "E5");
  g_assert_true (qp_edit_paste (match, branch, NULL));
  assert_text (get_tree (match), ";B[aa];W[dd];B[ee];W[bb];B[cc])");
}

static void
test_markup (void)
{
  g_autoptr (QpMatch) match = open_match ("(;SZ[9];B[aa]TR[aa:ba]LB[cc:A]L[dd])");
  g_autoptr (QpScene) scene = NULL;
  const QpProps *node = &qp_record_get_current (qp_match_get_record (match))->node->props;

  assert_text (qp_markup_next_label (node, FALSE), "B");
  qp_edit_toggle_mark (match, QP_MARK_SQUARE, 0, QP_POINT_NONE);
  qp_edit_toggle_mark (match, QP_MARK_ARROW, 0, 10);
  qp_edit_toggle_label (match, 20, "X");
  qp_edit_toggle_label (match, 2, "劫]:");
  assert_text (get_tree (match), ";B[aa]TR[ba]L[dd]SQ[aa]AR[aa:bb]LB[ca:劫\\]\\:])");

  scene = qp_match_build_scene (match);
  g_assert_cmpstr (qp_scene_get_label (scene, 2), ==, "劫]:");
  g_assert_cmpstr (qp_scene_get_label (scene, 30), ==, "a");
  qp_edit_clear_marks (match);
  assert_text (get_tree (match), ";B[aa])");
}

static char *
get_numbers (QpMatch *match, QpNumbering numbering)
{
  g_autoptr (QpScene) scene = qp_match_build_scene (match);
  GString *text = g_string_new (NULL);

  qp_markup_show_extras (qp_match_get_record (match), &(QpLook){ .numbering = numbering }, scene);
  for (QpPoint point = 0; point < 7; point++)
    g_string_append (
      text, qp_scene_get_label (scene, point) != NULL ? qp_scene_get_label (scene, point) : ".");
  return g_string_free (text, FALSE);
}

static void
test_numbers (void)
{
  g_autoptr (QpMatch) match =
    open_match ("(;GM[4];B[aa];W[ba];B[ca];W[da];B[ea](;W[hh])(;W[fa];B[ga]))");

  qp_match_switch_variation (match, 1);
  qp_match_seek (match, G_MAXUINT);
  assert_text (get_numbers (match, QP_NUMBERING_NONE), ".......");
  assert_text (get_numbers (match, QP_NUMBERING_ALL), "1234567");
  assert_text (get_numbers (match, QP_NUMBERING_RECENT), "..34567");
  assert_text (get_numbers (match, QP_NUMBERING_VARIATION), ".....12");
}

static void
test_typing_is_one_edit (void)
{
  g_autoptr (QpMatch) match = open_match ("(;SZ[9];B[aa]C[old];W[bb])");

  qp_edit_set_comment (match, "n");
  qp_edit_set_comment (match, "new\r\nline");
  qp_match_seek (match, 1);
  qp_edit_set_comment (match, "");
  assert_text (get_tree (match), ";B[aa];W[bb]C[newline])");
  qp_match_undo (match);
  qp_match_undo (match);
  assert_text (get_tree (match), ";B[aa]C[old];W[bb])");
  assert_text (get_moves (match), "A9 B8");
}

static void
test_edits_among_moves (void)
{
  g_autoptr (QpMatch) match = qp_match_new_game (qp_test_start ("gomoku", "", ""), (int[]){ 0, 0 });

  qp_match_start (match);
  play (match, "a15");
  qp_edit_set_comment (match, "first");
  play (match, "b15");

  qp_match_undo (match);
  assert_text (get_tree (match), ";B[aa]C[first];W[ba])");
  assert_text (get_moves (match), "a15");
  qp_match_undo (match);
  assert_text (get_tree (match), ";B[aa];W[ba])");
  qp_match_undo (match);
  assert_text (get_moves (match), "");

  qp_match_redo (match);
  assert_text (get_tree (match), ";B[aa];W[ba])");
  qp_match_redo (match);
  qp_match_redo (match);
  assert_text (get_tree (match), ";B[aa]C[first];W[ba])");
  assert_text (get_moves (match), "a15 b15");
}

static void
test_set_up (void)
{
  g_autoptr (QpMatch) go = open_match ("(;SZ[3]HA[2]AB[aa][cc])");
  g_autoptr (QpMatch) xiangqi = open_match ("(;GM[7];W[h2e2])");
  g_autoptr (QpScene) stones = qp_scene_new ((QpGrid){ 3, 3 });
  g_autoptr (QpScene) pieces = qp_scene_new ((QpGrid){ 9, 10 });
  g_autoptr (QpRecord) fresh = NULL;
  g_autoptr (GError) error = NULL;

  qp_scene_put_stones (stones, (guint8[]){ 1, 2, 0, 2, 0, 0, 0, 0, 0 });
  g_assert_false (qp_edit_set_up (go, stones, QP_SIDE_FIRST, &error));
  assert_contains (error->message, "A3 has no liberty");
  g_clear_error (&error);
  qp_scene_remove (stones, 3);
  g_assert_true (qp_edit_set_up (go, stones, QP_SIDE_FIRST, NULL));
  assert_text (qp_test_position (qp_match_get_record (go)), "XO./.../...");
  g_assert_cmpint (qp_match_get_status (go)->turn, ==, QP_SIDE_FIRST);
  qp_match_undo (go);
  assert_text (qp_test_position (qp_match_get_record (go)), "X../.../..X");

  qp_scene_put (pieces, 84, 1, QP_SIDE_FIRST);
  g_assert_null (qp_edit_start_from (xiangqi, pieces, QP_SIDE_SECOND, &error));
  assert_contains (error->message, "no black general");
  qp_scene_put (pieces, 4, 9, QP_SIDE_SECOND);
  fresh = qp_edit_start_from (xiangqi, pieces, QP_SIDE_SECOND, NULL);
  assert_text (qp_test_position (fresh), "4k4/9/9/9/9/9/9/9/9/3K5 b - - 0 1");
}

static void
edit_randomly (QpMatch *match, QpRandom *random)
{
  QpRecord *record = qp_match_get_record (match);
  QpMove moves[QP_MAX_MOVES];
  int n_moves =
    qp_record_get_game (record)->rules->list_moves (qp_record_get_position (record), moves);
  int choice = qp_random_below (random, 12);
  QpPoint point = (QpPoint) qp_random_below (random, 4);
  g_autoptr (QpScene) scene = qp_record_build_scene (record, 0);
  g_autofree char *copied = qp_edit_copy_branch (match);
  g_autoptr (QpRecord) branch = qp_test_import (copied);

  if (choice < 4 && n_moves > 0)
    qp_match_play (match, moves[qp_random_below (random, n_moves)], NULL);
  qp_match_seek (match, choice >= 4 && point == 0
                          ? (guint) qp_random_below (random, (int) qp_record_get_length (record))
                          : qp_record_get_cursor (record));
  qp_match_switch_variation (match, point == 1 ? 1 : -1);

  if (choice == 4)
    qp_edit_promote (match);
  else if (choice == 5)
    qp_edit_delete (match);
  else if (choice == 6)
    qp_edit_set_comment (match, point > 1 ? "a ] b" : "");
  else if (choice == 7)
    qp_edit_toggle_mark (match, QP_MARK_TRIANGLE + point, point, QP_POINT_NONE);
  else if (choice == 8)
    qp_edit_set_info (
      match, (const char *[]){ "PB", point > 1 ? "Name" : "", "RE", point > 0 ? "B+R" : "", NULL });
  else if (choice == 9)
    qp_edit_set_up (match, scene, QP_SIDE_SECOND, NULL);
  else if (choice == 10 && strlen (copied) < 2000)
    qp_edit_paste (match, branch, NULL);
  else if (choice == 11)
    qp_match_undo (match);
}

/* No two cells in one place, the whole line shown, and no link through another's cell. */
static void
check_layout (const QpRecord *record, int n_columns)
{
  g_autoptr (GArray) cells = qp_tree_lay_out (record, n_columns);
  guint on_line = 0;

  for (guint i = 0; i < cells->len; i++)
    {
      const QpTreeCell *a = &g_array_index (cells, QpTreeCell, i);

      on_line += (guint) a->on_line;
      for (guint j = 0; j < cells->len; j++)
        {
          const QpTreeCell *b = &g_array_index (cells, QpTreeCell, j);

          g_assert_true (i == j || a->row != b->row || a->column != b->column);
          g_assert_false (b->row == a->row - 1 && b->column > a->parent_column
                          && b->column < a->column);
          g_assert_true (b->node != a->node->parent || b->column == a->parent_column);
        }
    }
  g_assert_cmpuint (on_line, ==, qp_record_get_length (record));
}

static void
test_every_edit_undoes (gconstpointer sgf)
{
  for (guint64 seed = 1; seed <= 12; seed++)
    {
      g_autoptr (QpMatch) match = open_match (sgf);
      QpRecord *record = qp_match_get_record (match);
      QpEditHistory *history = qp_collection_get_history (qp_record_get_collection (record), 0);
      g_autofree char *before = qp_test_sgf (record);
      g_autofree char *after = NULL;
      QpRandom random = { seed };
      int count = 0;

      qp_match_set_editing (match, TRUE);
      for (int i = 0; i < 120; i++)
        edit_randomly (match, &random);
      check_layout (record, seed % 2 ? 3 : 100);

      after = qp_test_sgf (record);
      for (; qp_edit_history_can_undo (history); count++)
        qp_match_undo (match);
      assert_text (qp_test_sgf (record), before);
      g_assert_cmpint (count, >, 10);
      while (count-- > 0)
        qp_match_redo (match);
      assert_text (qp_test_sgf (record), after);
    }
}

static char *
find (QpMatch *match, const char *query, int direction)
{
  g_autoptr (QpFinder) finder = qp_finder_new (qp_match_get_record (match), query);
  g_autofree char *moves = NULL;
  guint place;

  while (!qp_finder_step (finder))
    continue;
  if (qp_finder_count (finder) == 0)
    return NULL;
  qp_match_go_to (match, qp_finder_pick (finder, direction, &place));
  return g_strdup_printf ("%u/%u %s", place, qp_finder_count (finder), moves = get_moves (match));
}

static void
test_find (void)
{
  g_autoptr (QpMatch) match = open_match (BRANCHY);
  g_autoptr (QpMatch) xiangqi = open_match ("(;GM[7];W[h2e2];B[h9g7];W[e2e6]C[空头炮])");

  assert_text (find (match, "tesuji", 1), "1/2 A9 D6");
  assert_text (find (match, "tesuji", 1), "2/2 A9 D6 E5 B8");
  assert_text (find (match, "tesuji", 1), "1/2 A9 D6");
  assert_text (find (match, " b8", -1), "1/2 A9 B8");
  assert_text (find (match, "joseki", 1), NULL);
  assert_text (find (xiangqi, "E2", 1), "1/1 h2e2");
  assert_text (find (xiangqi, "空头", 1), "1/1 h2e2 h9g7 e2e6");
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/edit/travel-through-variations", test_travel);
  g_test_add_func ("/edit/promote-delete-copy-paste", test_branches);
  g_test_add_func ("/edit/markup", test_markup);
  g_test_add_func ("/edit/move-numbers", test_numbers);
  g_test_add_func ("/edit/typing-is-one-edit", test_typing_is_one_edit);
  g_test_add_func ("/edit/edits-and-moves-undo-in-order", test_edits_among_moves);
  g_test_add_func ("/edit/set-up", test_set_up);
  g_test_add_data_func ("/edit/every-edit-undoes/go", BRANCHY, test_every_edit_undoes);
  g_test_add_data_func ("/edit/every-edit-undoes/xiangqi", "(;GM[7]RE[0];W[h2e2])",
                        test_every_edit_undoes);
  g_test_add_data_func ("/edit/every-edit-undoes/own-game", "(;GM[4]SZ[5]QB[0]QW[0];B[aa])",
                        test_every_edit_undoes);
  g_test_add_func ("/edit/find", test_find);
  return qp_test_run ();
}
