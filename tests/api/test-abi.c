/* What a plugin that was built for interface version 1 relies on: where each member lies, the size
 * of each struct that cannot grow, each constant and each function. Add to these lists at a
 * release, and never change or remove an entry. */
#include "qp-test.h"

#include <qp-root.h>

#define MEMBER(type, member, offset)                                                               \
  {                                                                                                \
#type "." #member, offsetof(type, member), offset                                              \
  }
#define SIZE(type, size)                                                                           \
  {                                                                                                \
    "the size of " #type, sizeof (type), size                                                      \
  }
#define VALUE(name, value)                                                                         \
  {                                                                                                \
#name, name, value                                                                             \
  }

static const struct
{
  const char *what;
  gint64 actual;
  gint64 released;
} facts[] = {
  /* clang-format off */
  MEMBER (QpCanvas, grid, 0), MEMBER (QpCanvas, slab, 8), MEMBER (QpCanvas, left, 40),
  MEMBER (QpCanvas, top, 48), MEMBER (QpCanvas, cell, 56), MEMBER (QpCanvas, line, 64),
  MEMBER (QpCanvas, radius, 72), MEMBER (QpCanvas, theme, 80), MEMBER (QpCanvas, flipped, 84),
  MEMBER (QpCanvas, coordinates, 88), MEMBER (QpCanvas, style, 96),
  MEMBER (QpLine, length, 0), MEMBER (QpLine, moves, 4), SIZE (QpLine, 132),
  MEMBER (QpMeter, search, 0), MEMBER (QpMeter, nodes, 8), MEMBER (QpMeter, stopped, 16),
  SIZE (QpMeter, 24),
  MEMBER (QpDeepening, score_move, 8), MEMBER (QpDeepening, engine, 16),
  MEMBER (QpDeepening, meter, 24), MEMBER (QpDeepening, moves, 32),
  MEMBER (QpDeepening, n_moves, 40), MEMBER (QpDeepening, partial, 44),
  MEMBER (QpDeepening, max_depth, 48), MEMBER (QpDeepening, noise, 52),
  MEMBER (QpDeepening, winrate_scale, 56),
  MEMBER (QpFormat, id, 8), MEMBER (QpFormat, name, 16), MEMBER (QpFormat, suffixes, 24),
  MEMBER (QpFormat, flags, 32), MEMBER (QpFormat, sniff, 40), MEMBER (QpFormat, read, 48),
  MEMBER (QpFormat, write, 56), MEMBER (QpFormat, usual_encoding, 64),
  MEMBER (QpSideInfo, id, 0), MEMBER (QpSideInfo, name, 8), MEMBER (QpSideInfo, sgf, 16),
  MEMBER (QpSideInfo, color, 24), SIZE (QpSideInfo, 32),
  MEMBER (QpIdentity, id, 8), MEMBER (QpIdentity, name, 16), MEMBER (QpIdentity, native_name, 24),
  MEMBER (QpIdentity, summary, 32), MEMBER (QpIdentity, gettext_domain, 40),
  MEMBER (QpIdentity, sgf_game, 48), MEMBER (QpIdentity, sides, 56),
  MEMBER (QpIdentity, result_style, 120), MEMBER (QpIdentity, sample, 128),
  MEMBER (QpOptionLists, game, 8), MEMBER (QpOptionLists, style, 16),
  MEMBER (QpRules, create, 8), MEMBER (QpRules, copy, 16), MEMBER (QpRules, free, 24),
  MEMBER (QpRules, get_options, 32), MEMBER (QpRules, get_turn, 40),
  MEMBER (QpRules, list_moves, 48), MEMBER (QpRules, play, 56), MEMBER (QpRules, force, 64),
  MEMBER (QpRules, get_outcome, 72), MEMBER (QpRules, get_captures, 80),
  MEMBER (QpRules, get_alert, 88), MEMBER (QpRules, get_opening, 96),
  MEMBER (QpRules, is_declaration, 104), MEMBER (QpRules, is_swapped, 112),
  MEMBER (QpRules, get_prompt, 120),
  MEMBER (QpNotation, format_move, 8), MEMBER (QpNotation, parse_move, 16),
  MEMBER (QpNotation, label_move, 24), MEMBER (QpNotation, move_to_sgf, 32),
  MEMBER (QpNotation, move_from_sgf, 40), MEMBER (QpNotation, write_root, 48),
  MEMBER (QpNotation, read_root, 56), MEMBER (QpNotation, read_setup, 64),
  MEMBER (QpNotation, format_position, 72), MEMBER (QpNotation, parse_position, 80),
  MEMBER (QpNotation, label_point, 88),
  MEMBER (QpBoard, input, 8), MEMBER (QpBoard, margin, 16), MEMBER (QpBoard, radius, 24),
  MEMBER (QpBoard, n_variants, 32), MEMBER (QpBoard, get_grid, 40),
  MEMBER (QpBoard, draw_board, 48), MEMBER (QpBoard, draw_piece, 56),
  MEMBER (QpBoard, fill_scene, 64), MEMBER (QpBoard, warn, 72),
  MEMBER (QpAi, create, 8), MEMBER (QpAi, free, 16), MEMBER (QpAi, search, 24),
  MEMBER (QpAi, bench_nodes, 32),
  MEMBER (QpScoring, propose_dead, 8), MEMBER (QpScoring, toggle_dead, 16),
  MEMBER (QpScoring, count, 24),
  MEMBER (QpFormats, list, 8), MEMBER (QpFormats, claim_sgf, 16),
  MEMBER (QpPieceInfo, kind, 0), MEMBER (QpPieceInfo, side, 4), MEMBER (QpPieceInfo, name, 8),
  SIZE (QpPieceInfo, 16),
  MEMBER (QpSetup, pieces, 8), MEMBER (QpSetup, write, 16),
  MEMBER (QpTopic, title, 0), MEMBER (QpTopic, text, 8), MEMBER (QpTopic, diagram, 16),
  MEMBER (QpTopic, allowed, 24), MEMBER (QpTopic, refused, 32), SIZE (QpTopic, 64),
  MEMBER (QpGuide, topics, 8),
  MEMBER (QpProtocol, serve, 8), MEMBER (QpProtocol, connect, 16),
  MEMBER (QpProtocol, disconnect, 24), MEMBER (QpProtocol, get_name, 32),
  MEMBER (QpProtocol, new_game, 40), MEMBER (QpProtocol, ask, 48),
  MEMBER (QpProtocol, programs, 56), MEMBER (QpProtocol, describe_options, 64),
  MEMBER (QpStudy, explain, 8), MEMBER (QpStudy, get_puzzles, 16), MEMBER (QpStudy, themes, 24),
  MEMBER (QpStudy, classify, 32), MEMBER (QpStudy, pose, 40), MEMBER (QpStudy, prove, 48),
  MEMBER (QpGame, abi_version, 0), MEMBER (QpGame, size, 8), MEMBER (QpGame, identity, 16),
  MEMBER (QpGame, options, 24), MEMBER (QpGame, rules, 32), MEMBER (QpGame, notation, 40),
  MEMBER (QpGame, board, 48), MEMBER (QpGame, ai, 56), MEMBER (QpGame, scoring, 64),
  MEMBER (QpGame, formats, 72), MEMBER (QpGame, setup, 80), MEMBER (QpGame, guide, 88),
  MEMBER (QpGame, protocol, 96), MEMBER (QpGame, study, 104),
  MEMBER (QpSgfPoint, text, 0), SIZE (QpSgfPoint, 3),
  MEMBER (QpChoice, id, 0), MEMBER (QpChoice, label, 8), SIZE (QpChoice, 16),
  MEMBER (QpOption, id, 0), MEMBER (QpOption, label, 8), MEMBER (QpOption, kind, 16),
  MEMBER (QpOption, fallback, 24), MEMBER (QpOption, min, 32), MEMBER (QpOption, max, 36),
  MEMBER (QpOption, choices, 40), SIZE (QpOption, 80),
  MEMBER (QpRandom, state, 0), SIZE (QpRandom, 8),
  MEMBER (QpRootMove, score, 0), MEMBER (QpRootMove, bias, 4), MEMBER (QpRootMove, nodes, 8),
  MEMBER (QpRootMove, line, 16), SIZE (QpRootMove, 152),
  MEMBER (QpPlan, depth, 8), MEMBER (QpPlan, nodes, 16), MEMBER (QpPlan, noise, 24),
  MEMBER (QpPlan, winrate_scale, 28), MEMBER (QpPlan, proof_depths, 32),
  MEMBER (QpPlan, between, 40),
  MEMBER (QpMark, kind, 0), MEMBER (QpMark, point, 4), MEMBER (QpMark, end, 8), SIZE (QpMark, 12),
  MEMBER (QpPiece, kind, 0), MEMBER (QpPiece, side, 1), MEMBER (QpPiece, dead, 2),
  SIZE (QpPiece, 3),
  MEMBER (QpLimits, level, 0), MEMBER (QpLimits, time_ms, 4), MEMBER (QpLimits, threads, 8),
  MEMBER (QpLimits, nodes, 16), MEMBER (QpLimits, seed, 24), MEMBER (QpLimits, clock_ms, 32),
  MEMBER (QpLimits, depth, 36), MEMBER (QpLimits, lines, 40), MEMBER (QpLimits, memory_mb, 44),
  MEMBER (QpLimits, usual_ms, 48), MEMBER (QpLimits, book, 52), MEMBER (QpLimits, banned, 56),
  MEMBER (QpLimits, n_banned, 64), SIZE (QpLimits, 72),
  MEMBER (QpCandidate, line, 0), MEMBER (QpCandidate, length, 128), MEMBER (QpCandidate, mate, 132),
  MEMBER (QpCandidate, winrate, 136), MEMBER (QpCandidate, lead, 144),
  MEMBER (QpCandidate, prior, 148), MEMBER (QpCandidate, visits, 152),
  MEMBER (QpCandidate, resigns, 156), SIZE (QpCandidate, 176),
  MEMBER (QpReport, depth, 0), MEMBER (QpReport, nodes, 8), MEMBER (QpReport, time_ms, 16),
  MEMBER (QpReport, spent, 24), MEMBER (QpReport, n_candidates, 32),
  MEMBER (QpReport, candidates, 40), MEMBER (QpReport, has_territory, 1448),
  MEMBER (QpReport, territory, 1452), SIZE (QpReport, 4160),
  MEMBER (QpProbe, cuts, 0), MEMBER (QpProbe, score, 4), MEMBER (QpProbe, move, 8),
  SIZE (QpProbe, 12),
  MEMBER (QpEntry, score, 0), MEMBER (QpEntry, bounds, 4), MEMBER (QpEntry, depth, 8),
  MEMBER (QpEntry, move, 12), MEMBER (QpEntry, evaluation, 16), SIZE (QpEntry, 20),
  MEMBER (QpGrid, columns, 0), MEMBER (QpGrid, rows, 4), SIZE (QpGrid, 8),
  MEMBER (QpOutcome, phase, 0), MEMBER (QpOutcome, winner, 4), MEMBER (QpOutcome, reason, 8),
  SIZE (QpOutcome, 16),
  MEMBER (QpLines, send, 0), MEMBER (QpLines, read, 8), MEMBER (QpLines, replay, 16),
  MEMBER (QpRoot, score_move, 0), MEMBER (QpRoot, searcher, 8), MEMBER (QpRoot, window, 16),
  MEMBER (QpRoot, decisive, 20), MEMBER (QpRoot, nodes, 24), MEMBER (QpRoot, stopped, 32),
  MEMBER (QpRoot, should_stop, 40), MEMBER (QpRoot, owner, 48), MEMBER (QpRoot, partial, 88),
  MEMBER (QpRoot, n_lines, 92), MEMBER (QpRoot, depth, 96), MEMBER (QpRoot, n_moves, 100),
  MEMBER (QpRoot, moves, 104), SIZE (QpRoot, 97384),
  VALUE (QP_THEME_WOOD, 0), VALUE (QP_THEME_NIGHT, 1), VALUE (QP_THEME_PAPER, 2),
  VALUE (QP_CPU_SCALAR, 0), VALUE (QP_CPU_PORTABLE, 1), VALUE (QP_CPU_AVX2, 2),
  VALUE (QP_CPU_AVX512, 3),
  VALUE (QP_FIT_NONE, 0), VALUE (QP_FIT_POSSIBLE, 1), VALUE (QP_FIT_LIKELY, 2),
  VALUE (QP_FIT_CERTAIN, 3),
  VALUE (QP_FORMAT_BINARY, 1), VALUE (QP_FORMAT_LEGACY_TEXT, 2), VALUE (QP_FORMAT_COLLECTION, 4),
  VALUE (QP_RESULT_STYLE_SGF, 0), VALUE (QP_RESULT_STYLE_POINTS, 1),
  VALUE (QP_INPUT_PLACE, 0), VALUE (QP_INPUT_SLIDE, 1),
  VALUE (QP_STONE_EMPTY, 0), VALUE (QP_STONE_BLACK, 1), VALUE (QP_STONE_WHITE, 2),
  VALUE (QP_OPTION_INTEGER, 0), VALUE (QP_OPTION_NUMBER, 1), VALUE (QP_OPTION_GRID, 2),
  VALUE (QP_OPTION_CHOICE, 3), VALUE (QP_OPTION_TEXT, 4),
  VALUE (QP_MARK_DANGER, 0), VALUE (QP_MARK_FORBIDDEN, 1), VALUE (QP_MARK_KO, 2),
  VALUE (QP_MARK_LINE, 3), VALUE (QP_MARK_LAST, 4), VALUE (QP_MARK_TRAIL, 5),
  VALUE (QP_MARK_FIRST_TERRITORY, 6), VALUE (QP_MARK_SECOND_TERRITORY, 7),
  VALUE (QP_MARK_TARGET, 8), VALUE (QP_MARK_HINT, 9), VALUE (QP_MARK_CURSOR, 10),
  VALUE (QP_MARK_TRIANGLE, 11), VALUE (QP_MARK_SQUARE, 12), VALUE (QP_MARK_CIRCLE, 13),
  VALUE (QP_MARK_CROSS, 14), VALUE (QP_MARK_ARROW, 15), VALUE (QP_MARK_RULE, 16),
  VALUE (QP_MARK_CHOICE, 17),
  VALUE (QP_SCORE_WIN, 30000), VALUE (QP_SCORE_PROVEN, 29000), VALUE (QP_SCORE_INFINITE, 30001),
  VALUE (QP_BOUND_AT_LEAST, 1), VALUE (QP_BOUND_AT_MOST, 2), VALUE (QP_BOUND_EXACT, 3),
  VALUE (QP_SIDE_NONE, -1), VALUE (QP_SIDE_FIRST, 0), VALUE (QP_SIDE_SECOND, 1),
  VALUE (QP_PHASE_PLAYING, 0), VALUE (QP_PHASE_COUNTING, 1), VALUE (QP_PHASE_OVER, 2),
  VALUE (QP_ERROR_INVALID, 0), VALUE (QP_ERROR_ILLEGAL, 1), VALUE (QP_ERROR_GAME_OVER, 2),
  VALUE (QP_ERROR_UNRECOGNISED, 3), VALUE (QP_ERROR_LIMIT, 4), VALUE (QP_ERROR_PARTIAL, 5),
  VALUE (QP_ABI_VERSION, 1),
  VALUE (QP_MOVE_PASS, 16777215),
  VALUE (QP_MAX_MOVES, 4096), VALUE (QP_MAX_POINTS, 2704), VALUE (QP_MAX_LEVEL, 10),
  VALUE (QP_MAX_THREADS, 64),
  /* clang-format on */
};

static const char functions[] =
  "qp_add_color_stop qp_candidate_set_score qp_canvas_add_line qp_canvas_draw_coordinates "
  "qp_canvas_draw_grid qp_canvas_draw_star qp_canvas_draw_wood qp_canvas_use_ink qp_canvas_x "
  "qp_canvas_y qp_cpu_get_level qp_deepen qp_draw_stone qp_error_quark qp_fail_game_over "
  "qp_fill_gradient qp_find_line qp_find_word qp_grid_format qp_grid_format_move "
  "qp_grid_format_stones qp_grid_has_setup qp_grid_move_from_sgf qp_grid_move_to_sgf "
  "qp_grid_parse qp_grid_parse_move qp_grid_read_points qp_grid_read_setup qp_grid_read_size "
  "qp_grid_write_changes qp_grid_write_points qp_grid_write_setup qp_lines_print "
  "qp_node_get_child qp_node_get_move qp_node_get_mover qp_node_get_parent qp_node_get_props "
  "qp_node_get_sibling qp_node_next qp_options_copy qp_options_free qp_options_get "
  "qp_options_get_choice qp_options_get_grid qp_options_get_number qp_options_new "
  "qp_options_set qp_options_set_grid qp_options_set_number qp_parse_numbers qp_props_add "
  "qp_props_add_comment qp_props_get qp_props_next qp_props_set qp_props_set_number "
  "qp_props_set_text qp_reader_add_game qp_reader_add_node qp_reader_expect "
  "qp_reader_expect_games qp_reader_is_in_last_line qp_reader_is_stopped qp_reader_next_line "
  "qp_reader_step qp_reader_warn qp_reader_warn_after qp_root_add qp_root_deepen qp_root_reset "
  "qp_scene_free qp_scene_get_grid qp_scene_get_label qp_scene_get_marks qp_scene_get_piece "
  "qp_scene_mark qp_scene_new qp_scene_put qp_scene_put_stones qp_scene_remove "
  "qp_scene_set_dead qp_scene_set_label qp_scene_unmark qp_search_count_threads "
  "qp_search_get_limits qp_search_get_random qp_search_get_spent qp_search_has_had_enough "
  "qp_search_is_cancelled qp_search_prepare_table qp_search_report qp_search_report_territory "
  "qp_search_run qp_search_set_default_time qp_search_should_stop qp_set_color qp_set_error "
  "qp_sgf_point qp_split_words qp_table_age qp_table_free qp_table_get_bits qp_table_new "
  "qp_table_prefetch qp_table_probe qp_table_read qp_table_store qp_table_write qp_text_draw "
  "qp_text_from_number qp_text_is_drawable qp_text_to_number qp_thinker_free qp_thinker_new "
  "qp_thinker_reset qp_thinker_start qp_thinker_stop qp_thinker_wait qp_unescape_markup";

static void
test_layout (void)
{
  if (GLIB_SIZEOF_VOID_P != 8)
    {
      g_test_skip ("the offsets are those of 64-bit systems");
      return;
    }
  for (guint i = 0; i < G_N_ELEMENTS (facts); i++)
    if (facts[i].actual != facts[i].released)
      g_test_fail_printf ("%s is %d, and old plugins take it for %d", facts[i].what,
                          (int) facts[i].actual, (int) facts[i].released);
}

static void
test_functions (void)
{
  g_auto (GStrv) names = qp_split_words (functions);
  GModule *program = g_module_open (NULL, 0);
  gpointer address;

  for (char **name = names; *name != NULL; name++)
    if (!g_module_symbol (program, *name, &address))
      g_test_fail_printf ("%s is gone, and old plugins call it", *name);
  g_module_close (program);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/abi/the-layout-stays", test_layout);
  g_test_add_func ("/abi/the-functions-stay", test_functions);
  return qp_test_run ();
}
