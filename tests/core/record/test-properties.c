/* What must hold of any game, tried on seeded random ones. */
#include "qp-test.h"

enum
{
  N_GAMES = 5,
  MAX_PLIES = 150
};

static const char *const setups[][2] = {
  { "xiangqi", "" },
  { "xiangqi", "fen=3k5/2P3P2/2P3P2/2P6/1r7/1r2n4/4n4/p8/p8/4K4 b" },
  { "go", "size=4x6;rules=chinese" },
  { "go", "size=9;rules=japanese;handicap=3;komi=-2" },
  { "go", "size=25" },
  { "gomoku", "size=8;rules=renju" },
  { "gomoku", "size=25;rules=standard" },
  { "reversi", "size=6" },
};

typedef void (*Property) (QpRecord *record, QpRandom *random);

/* All that can be seen of a position. */
static char *
describe (const QpRecord *record)
{
  const QpRules *rules = qp_record_get_game (record)->rules;
  const QpPosition *position = qp_record_get_position (record);
  g_autofree char *board = qp_test_position (record);
  g_autofree char *legal = qp_test_legal (record, "");
  int captures = rules->get_captures != NULL ? rules->get_captures (position, QP_SIDE_FIRST) * 1000
                                                 + rules->get_captures (position, QP_SIDE_SECOND)
                                             : 0;

  return g_strdup_printf ("%s %d %d %d %s", board, rules->get_turn (position), captures,
                          qp_test_outcome (record).phase, legal);
}

static void
undo_restores (QpRecord *record, QpRandom *random)
{
  g_autoptr (GPtrArray) seen = g_ptr_array_new_with_free_func (g_free);

  do
    g_ptr_array_add (seen, describe (record));
  while (seen->len < MAX_PLIES && qp_test_play_randomly (record, random));

  for (guint i = seen->len; i-- > 0;)
    {
      qp_record_seek (record, i);
      assert_text (describe (record), g_ptr_array_index (seen, i));
    }
}

static void
save_then_open (QpRecord *record, QpRandom *random)
{
  g_autoptr (QpRecord) again = NULL;
  g_autofree char *saved = NULL;
  g_autofree char *position = NULL;
  g_autofree char *moves = NULL;
  const char *awkward = "a]b\\c:[d\n(;e) 棋\\";

  for (int i = 0; i < MAX_PLIES; i++)
    if (!qp_test_play_randomly (record, random) || qp_random_chance (random, 4))
      qp_record_seek (record, qp_record_get_cursor (record) * 3 / 4);
  qp_record_seek (record, G_MAXUINT);
  qp_record_promote (record);
  qp_props_set (&qp_record_get_current (record)->node->props, "C", awkward);

  saved = qp_test_sgf (record);
  position = describe (record);
  moves = qp_test_moves (record);
  again = qp_test_import (saved);
  assert_text (qp_test_sgf (again), saved);
  assert_text (describe (again), position);
  assert_text (qp_test_moves (again), moves);
  g_assert_cmpstr (qp_props_get (&qp_record_get_current (again)->node->props, "C"), ==, awkward);
  g_assert_cmpuint (qp_record_get_warnings (again)->len, ==, 0);
}

/* Restart relies on this: a root describes whatever position it is given. */
static void
any_position_is_a_start (QpRecord *record, QpRandom *random)
{
  const QpGame *game = qp_record_get_game (record);

  for (int ply = 0;
       ply < 9 && game->notation->read_setup != NULL && qp_test_play_randomly (record, random);
       ply++)
    {
      g_autoptr (QpRecord) fresh = qp_record_new (game, qp_record_get_position (record));
      g_autofree char *position = qp_test_position (record);

      assert_text (qp_test_position (fresh), position);
      g_assert_cmpint (game->rules->get_turn (qp_record_get_position (fresh)), ==,
                       game->rules->get_turn (qp_record_get_position (record)));
    }
}

static void
notation_reads_back (QpRecord *record, QpRandom *random)
{
  const QpGame *game = qp_record_get_game (record);
  g_autoptr (QpOptions) style = qp_options_new (game->options->style);

  for (int ply = 0; ply < MAX_PLIES / 3 && qp_test_play_randomly (record, random); ply++)
    {
      const QpPosition *position = qp_record_get_position (record);
      QpMove moves[QP_MAX_MOVES];
      int count = game->rules->list_moves (position, moves);

      qp_options_set (style, "notation", ply % 3 == 0 ? "wxf" : "chinese", NULL);
      qp_options_set (style, "pieces", ply % 3 == 1 ? "traditional" : "simplified", NULL);
      for (int i = 0; i < MIN (count, 60); i++)
        {
          g_autofree char *label = qp_game_label_move (game, position, moves[i], style);
          g_autofree char *plain = game->notation->format_move (position, moves[i]);

          g_assert_cmpuint (qp_test_move (record, label), ==, moves[i]);
          g_assert_cmpuint (qp_test_move (record, plain), ==, moves[i]);
        }
    }
}

static void
only_listed_moves_play (QpRecord *record, QpRandom *random)
{
  const QpGame *game = qp_record_get_game (record);
  int n_points = qp_grid_count (game->board->get_grid (qp_record_get_position (record)));

  for (int ply = 0; ply < MAX_PLIES && qp_test_play_randomly (record, random); ply++)
    {
      QpMove moves[QP_MAX_MOVES];
      int count = game->rules->list_moves (qp_record_get_position (record), moves);

      for (int i = 0; i < 30; i++)
        {
          QpPoint from =
            count > 0 ? qp_move_from (moves[qp_random_below (random, count)]) : QP_POINT_NONE;
          QpMove move =
            i == 0 ? QP_MOVE_PASS : qp_move_slide (from, qp_random_below (random, n_points));
          gboolean listed = FALSE;

          for (int k = 0; k < count; k++)
            listed |= moves[k] == move;
          g_assert_cmpint (qp_game_is_legal (game, qp_record_get_position (record), move), ==,
                           listed);
        }
    }
}

/* A mangled file is refused with a reason, or opens and can be saved again. */
static void
damage_is_survived (QpRecord *record, QpRandom *random)
{
  static const char noise[] = "()[];\\:BWAEaz09 \xff\xe4";
  g_autofree char *sound = NULL;

  for (int ply = 0; ply < 30; ply++)
    qp_test_play_randomly (record, random);
  sound = qp_test_sgf (record);

  for (int i = 0; i < 40; i++)
    {
      int length = (int) strlen (sound);
      char *text = g_strdup (sound);
      g_autoptr (GBytes) bytes =
        g_bytes_new_take (text, (gsize) (i % 4 == 0 ? qp_random_below (random, length) : length));
      g_autoptr (GError) error = NULL;
      g_autoptr (QpRecord) opened = NULL;
      g_autofree char *saved = NULL;

      for (int k = 0; k < 3; k++)
        text[qp_random_below (random, length)] = noise[qp_random_below (random, sizeof noise)];
      opened = qp_import_bytes (qp_registry_get_default (), bytes, NULL, &error);
      g_assert_true ((opened == NULL) == (error != NULL));

      saved = opened != NULL ? qp_test_sgf (opened) : g_strdup (error->message);
      g_assert_true (g_utf8_validate (saved, -1, NULL));
    }
}

static void
try_everywhere (gconstpointer property)
{
  for (guint i = 0; i < G_N_ELEMENTS (setups); i++)
    for (guint64 seed = 1; seed <= N_GAMES; seed++)
      {
        g_autoptr (QpRecord) record = qp_test_start (setups[i][0], setups[i][1], "");

        (*(const Property *) property) (record, &(QpRandom){ seed });
      }
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_data_func ("/properties/undo-restores", &(Property){ undo_restores }, try_everywhere);
  g_test_add_data_func ("/properties/save-then-open-is-the-identity", &(Property){ save_then_open },
                        try_everywhere);
  g_test_add_data_func ("/properties/any-position-is-a-start",
                        &(Property){ any_position_is_a_start }, try_everywhere);
  g_test_add_data_func ("/properties/notation-reads-back", &(Property){ notation_reads_back },
                        try_everywhere);
  g_test_add_data_func ("/properties/only-listed-moves-play", &(Property){ only_listed_moves_play },
                        try_everywhere);
  g_test_add_data_func ("/properties/damage-is-survived", &(Property){ damage_is_survived },
                        try_everywhere);
  return qp_test_run ();
}
