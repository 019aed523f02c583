#include "qp-merge.h"
#include "qp-test.h"
#include "qp-transform.h"
#include "qp-transposition.h"

/* All that follows the root, on one line. */
static char *
describe_tree (QpRecord *tree)
{
  g_autofree char *sgf = qp_test_sgf (tree);
  g_autoptr (GString) text = g_string_new (strstr (sgf, "QY[1]") + strlen ("QY[1]"));

  g_string_replace (text, "\n", "", 0);
  return g_strndup (text->str, text->len - 1);
}

static QpRecord *
merge_text (QpMerge *merge, const char *text)
{
  g_autoptr (QpRecord) source = qp_test_import (text);
  QpRecord *tree = qp_merge_start_tree (qp_record_get_collection (source), NULL);

  g_assert_true (qp_merge_collection (merge, tree, qp_record_get_collection (source), NULL, NULL));
  return tree;
}

/* The second game starts in another corner, and after that is also the other way round. */
static void
test_symmetry (void)
{
  QpMerge merge = { 0 };
  g_autoptr (QpRecord) tree =
    merge_text (&merge, "(;SZ[9];B[cc];W[gc];B[ee])(;SZ[9];B[gg];W[gc];B[fc]TR[gc]C[Attach])");

  assert_text (describe_tree (tree), ";B[cc];W[gc](;B[ee])(;B[gd]TR[gc]C[Attach])");
  g_assert_true (merge.n_games == 2 && merge.n_moves == 4);
}

static void
test_xiangqi (void)
{
  g_autoptr (QpRecord) tree = merge_text (
    &(QpMerge){ .depth = 3 },
    "(;GM[7];W[h2e2];B[h9g7];W[h0g2];B[i9h9])(;GM[7]PW[R]PB[B]RE[W+];W[b2e2];B[b9c7];W[c3c4])");

  assert_text (describe_tree (tree), ";W[h2e2];B[h9g7](;W[h0g2])(;W[g3g4]C[R – B · W+])");
}

static void
test_other_starts (void)
{
  QpMerge merge = { 0 };
  g_autoptr (QpRecord) tree = merge_text (
    &merge,
    "(;HA[2]AB[dp][pd];W[dd])(;GM[1];B[pd]BL[3];C[Note];W[dd];B[dd])(;GM[1];B[dd])(;SZ[9];B[aa])(;GM[7];W[h2e2])");

  assert_text (describe_tree (tree), ";B[pd]C[Note];W[dd]");
  g_assert_true (merge.n_games == 2 && merge.n_passed_over == 3);
}

static void
test_review_stays_behind (void)
{
  g_autoptr (QpRecord) tree = merge_text (
    &(QpMerge){ 0 }, "(;GM[4];B[hh]QE[500 300]QK[11f9c5a6]C[Qipan: Blunder.\nAsk Qipan: why?])");

  assert_text (describe_tree (tree), ";B[hh]C[Ask Qipan: why?]");
}

static void
test_edit (void)
{
  g_autoptr (QpRecord) tree = qp_test_import ("(;GM[4];C[First];B[hh]C[Old];W[hg]TE[1])");
  g_autoptr (QpRecord) source = qp_test_import ("(;GM[4];B[hh]C[New](;W[ih]TE[2];B[ii])(;W[gg]))");
  g_autofree char *before = qp_test_sgf (tree);
  g_autofree char *after = NULL;
  QpEditHistory *history = qp_record_begin_edit (tree);
  QpMerge merge = { 0 };

  qp_merge_record (&merge, tree, source, history);
  qp_edit_history_end (history, NULL);
  assert_contains (after = qp_test_sgf (tree), "C[Old\nNew]\n(;W[hg]TE[1];B[");
  g_assert_cmpuint (merge.n_moves, ==, 2);
  qp_edit_history_undo (history);
  assert_text (qp_test_sgf (tree), before);
}

static void
test_again_adds_nothing (void)
{
  QpRandom random = { 20 };

  for (const char *const *id = (const char *[]){ "go", "gomoku", "xiangqi", NULL }; *id != NULL;
       id++)
    {
      g_autoptr (QpRecord) tree = qp_test_start (*id, "", "");

      for (QpSymmetry symmetry = 0; symmetry < QP_N_SYMMETRIES; symmetry++)
        {
          g_autoptr (QpRecord) game = qp_test_start (*id, "",
                                                     **id == 'x'        ? "e3e4"
                                                     : (*id)[2] == '\0' ? "K10"
                                                                        : "h8");
          QpMerge again = { 0 };

          if (!qp_transform_check (game, symmetry, NULL))
            continue;
          for (int i = 0; i < 20; i++)
            qp_test_play_randomly (game, &random);
          qp_merge_record (&(QpMerge){ 0 }, tree, game, NULL);
          qp_transform_record (game, symmetry, qp_record_begin_edit (game));
          qp_merge_record (&again, tree, game, NULL);
          g_assert_true (again.n_games == 1 && again.n_moves == 0);
        }
    }
}

static void
test_transposition (void)
{
  g_autoptr (QpRecord) record = qp_test_import ("(;GM[4];B[hh];W[hg];B[ig];W[if]N[here];B[jf])");
  QpSymmetry symmetry;

  qp_record_seek (record, 1);
  qp_test_play (record, "g10");
  g_assert_null (qp_transposition_find (record, &symmetry));
  qp_test_play (record, "g9 h9");
  g_assert_cmpstr (qp_props_get (&qp_transposition_find (record, &symmetry)->props, "N"), ==,
                   "here");
  g_assert_cmpint (symmetry, ==, QP_SYMMETRY_MIRROR);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/merge/a-line-turns-to-follow-the-tree", test_symmetry);
  g_test_add_func ("/merge/xiangqi-is-mirrored-and-cut-at-the-depth", test_xiangqi);
  g_test_add_func ("/merge/games-that-start-otherwise-are-counted", test_other_starts);
  g_test_add_func ("/merge/a-review-stays-behind", test_review_stays_behind);
  g_test_add_func ("/merge/into-a-tree-is-one-edit", test_edit);
  g_test_add_func ("/merge/the-same-game-in-any-orientation-adds-nothing", test_again_adds_nothing);
  g_test_add_func ("/merge/a-position-is-found-mirrored-and-in-another-order", test_transposition);
  return qp_test_run ();
}
