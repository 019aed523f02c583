/* The endgame tables against the rules, which know nothing of how they were made; and the engine's
 * use of them. */
#include "ai/engine.h"
#include "endgames/perpetual.h"
#include "endgames/store.h"
#include "fen.h"
#include "movegen.h"
#include "qp-test.h"
#include "rules.h"

#include <glib/gstdio.h>

#define HORSE_AND_ADVISOR "4k4/4a4/9/9/9/9/9/2N6/9/3K5 w"

/* Puts the pieces of @ending from the type @first to @last on points chosen by lot. */
static void
scatter (Board *board, Ending ending, QpSide strong, PieceType first, PieceType last,
         QpRandom *random)
{
  for (int piece = 0; piece < N_PIECES; piece++)
    for (int count = ending_count (ending, piece);
         count > 0 && type_of (piece) >= first && type_of (piece) <= last;)
      {
        int square = square_of_point (qp_random_below (random, N_FILES * N_RANKS));
        int placed = piece ^ make_piece (strong, 0);

        if (board->squares[square] == EMPTY
            && can_come_to (type_of (piece), file_of (square), own_rank (side_of (placed), square)))
          {
            board_put (board, square, placed);
            count--;
          }
      }
}

typedef void (*Check) (Prober *prober, const QpPosition *position, QpRandom *random);

/* Positions that share their generals and guards lie together, and so take less unpacking. */
static void
for_positions (Ending ending, int n_homes, int n_each, Check check)
{
  g_autoptr (Prober) prober = prober_new (store_find);
  QpRandom random = { ending };

  g_assert_true (store_obtain (ending, NULL, NULL));
  for (int i = 0; i < n_homes; i++)
    {
      QpSide strong = (QpSide) qp_random_below (&random, 2);
      Board homes;

      board_clear (&homes);
      scatter (&homes, ending, strong, GENERAL, ELEPHANT, &random);
      for (int k = 0; k < n_each; k++)
        {
          Board board = homes;
          g_autofree QpPosition *position = NULL;

          scatter (&board, ending, strong, HORSE, SOLDIER, &random);
          if (qp_random_chance (&random, 50))
            board_pass (&board);
          if (!is_in_check (&board, qp_side_other (board.turn)))
            check (prober, position = position_new (&board, 0, 1), &random);
        }
    }
}

static Value
probe (Prober *prober, const QpPosition *position, Ending measure)
{
  Board board = position->board;
  Value value = prober_probe (prober, &board, measure);

  g_assert_cmpint (value, !=, VALUE_UNKNOWN);
  return value;
}

static QpPosition
play (const QpPosition *position, QpMove move)
{
  QpPosition after = *position;

  g_assert_true (xiangqi_rules.play (&after, move, NULL));
  return after;
}

/* If every value is that of its best move, every mate is the shortest and every draw has none. */
static void
check_against_moves (Prober *prober, const QpPosition *position, QpRandom *random)
{
  QpMove moves[QP_MAX_MOVES];
  Value value = probe (prober, position, 0), best = VALUE_MATED;

  for (int i = xiangqi_rules.list_moves (position, moves); i-- > 0;)
    {
      QpPosition after = play (position, moves[i]);
      Value other = value_before (probe (prober, &after, 0));

      best = (Value) (rank_value (other) > rank_value (best) ? other : best);
    }
  if (is_ruled (value))
    g_assert_true (is_ruled (best) && (best > 0) == (value > 0));
  else
    g_assert_cmpint (value, ==, best);
}

static void
check_shipped (Ending ending, GHashTable *seen)
{
  const TableFile *file = store_find_shipped (ending);
  Ending sequels[N_PIECES];

  if (!g_hash_table_add (seen, GUINT_TO_POINTER (ending)))
    return;
  g_assert_nonnull (file);
  g_assert_true (table_file_is_sound (file, file->size, ending));
  for_positions (ending, g_test_thorough () ? 30 : 1, 150, check_against_moves);
  for (int i = ending_list_sequels (ending, sequels); i-- > 0;)
    check_shipped (sequels[i], seen);
}

static void
test_shipped (void)
{
  static const char *const names[] = { "R-AABB",  "N-AABB",  "C-AABB", "CA-AABB",
                                       "PP-AABB", "CP-AABB", "NP-AABB" };
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    check_shipped (ending_parse (names[i]), seen);
}

/* If this fails, the generator or the rules have changed: make the tables again, with a new MAGIC.
 */
static void
test_shipped_are_current (void)
{
  Ending ending = ending_parse ("R-AB");
  const TableFile *shipped = store_find_shipped (ending);
  g_autofree TableFile *made = work_out_table (ending, store_find_shipped, NULL, NULL);

  g_assert_cmpmem (made, made->size, shipped, shipped->size);
}

static void
test_both_sides_armed (void)
{
  for_positions (ending_parse ("R-N"), 20, 100, check_against_moves);
  for_positions (ending_parse ("P-P"), 20, 50, check_against_moves);
}

static QpReport last_report;

static void
on_thought (const QpReport *report, gboolean finished, gpointer data)
{
  last_report = *report;
}

static QpThinker *
start_engine (void)
{
  return qp_thinker_new (&xiangqi_ai, on_thought, NULL);
}

/* With no @engine, a new one thinks. */
static QpReport
think (QpThinker *engine, const QpPosition *position, QpLimits limits)
{
  QpThinker *thinker = engine != NULL ? engine : start_engine ();

  limits.level = limits.level > 0 ? limits.level : QP_MAX_LEVEL;
  if (limits.time_ms == 0 && limits.nodes == 0)
    limits.nodes = 1000000;
  limits.memory_mb = 1;
  qp_thinker_start (thinker, position, &limits);
  qp_thinker_wait (thinker);
  if (engine == NULL)
    qp_thinker_free (thinker);
  return last_report;
}

static QpCandidate
judge (const char *fen, guint64 nodes)
{
  g_autofree QpPosition *position = fen_parse (fen, NULL);

  g_assert_nonnull (position);
  return think (NULL, position, (QpLimits){ .nodes = nodes }).candidates[0];
}

/* The engine against itself. Returns how the rules ended it. */
static QpOutcome
play_out (QpPosition position, int *n_plies)
{
  QpThinker *engine = start_engine ();

  for (*n_plies = 0; xiangqi_rules.get_outcome (&position).phase == QP_PHASE_PLAYING; ++*n_plies)
    position =
      play (&position, think (engine, &position, (QpLimits){ .depth = 1 }).candidates[0].line[0]);
  qp_thinker_free (engine);
  return xiangqi_rules.get_outcome (&position);
}

static int n_ruled;

/* The loser never gives way: it keeps to the moves that put mate off for ever, until the rules end
 * the game. */
static void
check_ruling (Prober *prober, const QpPosition *start, QpRandom *random)
{
  QpPosition position = *start;
  Value value = probe (prober, start, 0);
  QpThinker *engine;
  QpMove moves[QP_MAX_MOVES];

  if (!is_ruled (value) || value > 0)
    return;

  engine = start_engine ();
  for (int count; (count = xiangqi_rules.list_moves (&position, moves)) > 0;)
    {
      QpMove chosen = moves[0];

      if (position.board.turn != start->board.turn)
        chosen = think (engine, &position, (QpLimits){ .depth = 1 }).candidates[0].line[0];
      else
        for (int i = 0, n_choices = 0; i < count; i++)
          {
            QpPosition after = play (&position, moves[i]);

            if (is_ruled (probe (prober, &after, 0)) && qp_random_below (random, ++n_choices) == 0)
              chosen = moves[i];
          }
      position = play (&position, chosen);
    }
  qp_thinker_free (engine);
  g_assert_cmpint (xiangqi_rules.get_outcome (&position).winner, ==,
                   qp_side_other (start->board.turn));
  n_ruled += g_str_has_prefix (xiangqi_rules.get_outcome (&position).reason, "perpetual");
}

static void
test_perpetuals (void)
{
  for_positions (ending_parse ("R-N"), 40, 100, check_ruling);
  g_assert_cmpint (n_ruled, >=, 3);
}

/* How many positions of a round of four are lost, in a table where every other move loses. */
static guint
count_lost_in_round (const char *fen, int from, int to, int other_from, int other_to)
{
  const Move round[] = { make_move (from, to), make_move (other_from, other_to),
                         make_move (to, from), make_move (other_to, other_from) };
  g_autofree QpPosition *position = fen_parse (fen, NULL);
  QpSide strong;
  g_autofree Numbering *numbering = numbering_new (ending_of_board (&position->board, &strong));
  g_autofree Value *cells = g_new0 (Value, 2 * (gsize) numbering->size);
  g_autoptr (GArray) suspects = g_array_new (FALSE, FALSE, sizeof (int));
  g_autoptr (GArray) lost = NULL;
  QpSide mover = position->board.turn, winner;

  for (int i = 0; xiangqi_rules.get_outcome (position).phase == QP_PHASE_PLAYING; i++)
    {
      cells[numbering_find_board (numbering, &position->board, strong)] = CELL_OPEN | 1;
      *position = play (position, export_move (round[i % 4]));
    }
  lost = find_perpetuals (numbering, cells, suspects);
  winner = xiangqi_rules.get_outcome (position).winner;
  g_assert_cmpint (winner, ==, lost->len > 0 ? qp_side_other (mover) : QP_SIDE_NONE);
  return lost->len;
}

static void
test_chases (void)
{
  int a3 = make_square (0, 3), b3 = make_square (1, 3), a5 = make_square (0, 5);
  int b5 = make_square (1, 5), a6 = make_square (0, 6), b6 = make_square (1, 6);

  /* A chariot may not chase a cannon, though it may shuffle; and a soldier may chase. */
  g_assert_cmpuint (count_lost_in_round ("3k5/9/9/1c7/9/9/R8/9/9/4K4 w", a3, b3, b6, a6), ==, 2);
  g_assert_cmpuint (count_lost_in_round ("3k5/9/9/c8/9/9/R8/9/9/4K4 w", a3, b3, a6, b6), ==, 0);
  g_assert_cmpuint (count_lost_in_round ("3k5/9/9/1c7/P8/9/9/9/9/4K4 w", a5, b5, b6, a6), ==, 0);
}

/* Whether @winner wins by the rules, sixty moves and all. After a capture there is time enough. */
static gboolean
wins_in_time (Prober *prober, const QpPosition *position, QpSide winner)
{
  gboolean own_turn = position->board.turn == winner;
  Value value = probe (prober, position, 0);
  QpMove moves[QP_MAX_MOVES];
  int count = xiangqi_rules.list_moves (position, moves);

  if (count == 0)
    return xiangqi_rules.get_outcome (position).winner == winner;
  if (value == VALUE_DRAW || position->quiet_plies == 0)
    return value != VALUE_DRAW;
  for (int i = 0; i < count; i++)
    {
      QpPosition after = play (position, moves[i]);

      if (wins_in_time (prober, &after, winner) == own_turn)
        return own_turn;
    }
  return !own_turn;
}

static QpThinker *late_engine;
static int n_late[2];

static void
check_sixty_moves (Prober *prober, const QpPosition *start, QpRandom *random)
{
  g_autofree QpPosition *position =
    position_new (&start->board, QUIET_PLY_LIMIT - 1 - qp_random_below (random, 5), 70);
  Value value = probe (prober, position, 0);
  QpCandidate best;
  gboolean wins;

  if (value == VALUE_DRAW || count_plies (value) <= QUIET_PLY_LIMIT - position->quiet_plies)
    return;

  best = think (late_engine, position, (QpLimits){ .depth = 1 }).candidates[0];
  wins = wins_in_time (prober, position,
                       value > 0 ? position->board.turn : qp_side_other (position->board.turn));
  g_assert_cmpfloat (best.winrate, ==, wins ? value > 0 : 0.5);
  n_late[wins]++;
}

static void
test_sixty_moves (void)
{
  late_engine = start_engine ();
  for_positions (ending_parse ("N-A"), 60, 25, check_sixty_moves);
  qp_thinker_free (late_engine);
  g_assert_cmpint (n_late[FALSE], >, 20);
  g_assert_cmpint (n_late[TRUE], >, 20);
}

static void
test_shortest_way (void)
{
  g_autofree QpPosition *position = fen_parse (HORSE_AND_ADVISOR, NULL);
  QpCandidate best = judge (HORSE_AND_ADVISOR, 0);
  int n_plies;

  g_assert_cmpint (best.mate, ==, 16);
  g_assert_true (best.exact);
  g_assert_cmpint (best.length, ==, 31);
  g_assert_cmpint (play_out (*position, &n_plies).winner, ==, QP_SIDE_FIRST);
  g_assert_cmpint (n_plies, ==, 31);
}

/* With fourteen moves left the advisor still falls in time, and with five it does not. */
static void
test_capture_in_time (void)
{
  g_autofree QpPosition *position = fen_parse (HORSE_AND_ADVISOR " - - 92 70", NULL);
  QpCandidate late = judge (HORSE_AND_ADVISOR " - - 110 70", 0);
  int n_plies;

  g_assert_cmpfloat (think (NULL, position, (QpLimits){ 0 }).candidates[0].winrate, ==, 1);
  g_assert_cmpint (play_out (*position, &n_plies).winner, ==, QP_SIDE_FIRST);
  g_assert_true (late.exact && late.mate == 0 && late.draw == 1);
}

static void
test_banned_moves (void)
{
  g_autofree QpPosition *position = fen_parse (HORSE_AND_ADVISOR, NULL);
  QpMove best = judge (HORSE_AND_ADVISOR, 0).line[0];
  QpReport report =
    think (NULL, position, (QpLimits){ .lines = 3, .banned = &best, .n_banned = 1 });

  g_assert_cmpint (report.n_candidates, ==, 3);
  for (int i = 0; i < report.n_candidates; i++)
    g_assert_cmpuint (report.candidates[i].line[0], !=, best);
}

static void
test_book_draws (void)
{
  static const char *const exact[] = {
    "2b1ka3/4a4/4b4/9/9/9/9/9/9/R3K4 w", /* a chariot against the full guard */
    "4k4/9/9/9/9/9/9/1C7/9/3K5 w",       /* a cannon alone */
  };
  static const char *const beyond[] = {
    "2b1ka3/4a4/4b4/9/9/9/9/4B4/4A4/R1B1KA3 w", /* the same two, with guards of their own */
    "2b1ka3/4a4/4b4/9/9/9/9/1C2B4/4A4/2B1KA3 w",
    "2b1ka3/4a4/4b4/1r7/2P6/9/9/4B4/4A4/R1B1KA3 w", /* chariot and soldier against a chariot */
    "2b1ka3/4a4/2n1b4/9/9/9/9/4B4/4A4/R1B1KA3 w",   /* a chariot against a horse */
    "2b1ka3/4a4/4b4/1r7/9/9/9/4B1N2/4A4/R1B1KA3 w", /* chariot and horse against a chariot */
  };

  for (guint i = 0; i < G_N_ELEMENTS (exact); i++)
    {
      QpCandidate best = judge (exact[i], 20000);

      g_assert_true (best.exact && best.mate == 0 && best.score == 0);
      g_assert_cmpfloat (best.winrate, ==, 0.5);
      g_assert_cmpfloat (best.draw, ==, 1);
    }
  for (guint i = 0; i < G_N_ELEMENTS (beyond); i++)
    {
      QpCandidate best = judge (beyond[i], 100000);

      g_assert_false (best.exact);
      g_assert_cmpfloat_with_epsilon (best.winrate, 0.5, 0.1);
      g_assert_cmpfloat (best.draw, >, 0.7);
    }
}

/* No table has the winner's four guards, and that without them shows the way. */
static void
test_wins_with_guards (void)
{
  g_autofree QpPosition *position = fen_parse ("4k4/4a4/4b4/9/9/9/2P6/2N1B4/4A4/2B1KA3 w", NULL);
  QpThinker *engine = start_engine ();

  g_assert_cmpfloat (think (engine, position, (QpLimits){ .nodes = 20000 }).candidates[0].winrate,
                     >, 0.95);

  /* The table after the first capture takes a sanitizer half a minute. */
#ifndef __SANITIZE_ADDRESS__
  while (xiangqi_rules.get_outcome (position).phase == QP_PHASE_PLAYING)
    *position =
      play (position, think (engine, position, (QpLimits){ .nodes = 20000 }).candidates[0].line[0]);
  g_assert_cmpint (xiangqi_rules.get_outcome (position).winner, ==, QP_SIDE_FIRST);
#endif
  qp_thinker_free (engine);
}

static void
test_weak_levels_have_no_tables (void)
{
  g_autofree QpPosition *position = fen_parse (HORSE_AND_ADVISOR, NULL);

  g_assert_cmpint (think (NULL, position, (QpLimits){ .level = 6 }).candidates[0].mate, ==, 0);
}

/* Mates outside the tables: one that is short enough to be tried in full, and one that is not. */
static void
test_exact_or_at_most (void)
{
  QpCandidate near = judge ("4k4/9/9/9/9/9/9/9/RR5NN/3K5 w", 50000);
  QpCandidate far = judge ("4k4/4a4/9/9/9/9/9/2n6/3N5/1N1K5 w", 300000);

  g_assert_true (near.mate == 2 && near.exact);
  g_assert_true (far.mate > 5 && !far.exact);
}

static char *
get_cached_path (const char *name)
{
  g_autofree char *folder = g_build_filename (g_get_user_cache_dir (), "qipan", "xiangqi", NULL);

  g_mkdir_with_parents (folder, 0700);
  return g_build_filename (folder, name, NULL);
}

static void
test_cache (void)
{
  static const char *const names[] = { "PA-", "PB-", "NA-", "NB-", "RA-" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      Ending ending = ending_parse (names[i]);
      g_autofree char *name = g_strconcat (names[i], ".mates", NULL);
      g_autofree char *path = get_cached_path (name), *kept = NULL;
      g_autofree TableFile *made = work_out_table (ending, store_find, NULL, NULL);
      g_autofree char *bytes = g_memdup2 (made, made->size);
      gsize size = i == 1 ? made->size - 8 : i == 2 ? 0 : made->size;

      /* Whole, cut short, empty, with one bit wrong, and another table's. */
      bytes[made->size / 2] ^= (char) (i == 3);
      if (i == 4)
        size = store_find (ending_parse ("NA-"))->size;
      g_file_set_contents (path, i == 4 ? (const char *) store_find (ending_parse ("NA-")) : bytes,
                           (gssize) size, NULL);

      g_assert_null (store_find (ending));
      store_request (ending);
      if (i == 0)
        g_assert_nonnull (store_find (ending));
      wait_until (store_find (ending) != NULL);
      g_assert_cmpmem (store_find (ending), store_find (ending)->size, made, made->size);
      g_assert_true (g_file_get_contents (path, &kept, &size, NULL));
      g_assert_cmpmem (kept, size, made, made->size);
    }
}

/* A search by nodes takes no notice of a table that comes to hand meanwhile, and has that of its
 * own position made at once. */
static void
test_repeats_whatever_is_cached (void)
{
  g_autofree QpPosition *near = fen_parse ("3k5/9/9/p8/8p/9/1p7/9/2N6/4K4 w", NULL);
  QpReport before = think (NULL, near, (QpLimits){ .nodes = 30000 }), after;

  g_assert_null (store_find (ending_parse ("N-P")));
  g_assert_true (judge ("3k5/9/9/p8/9/9/9/9/2N6/4K4 w", 30000).exact);
  g_assert_nonnull (store_find (ending_parse ("N-P")));

  after = think (NULL, near, (QpLimits){ .nodes = 30000 });
  g_assert_cmpuint (after.nodes, ==, before.nodes);
  g_assert_cmpmem (after.candidates, sizeof *after.candidates, before.candidates,
                   sizeof *before.candidates);
}

/* A search by the clock does not wait, and takes the table up when it comes. */
static void
test_works_in_background (void)
{
  g_autofree QpPosition *position = fen_parse ("3k5/9/9/9/9/9/9/9/2C6/2B1K4 w", NULL);
  g_autofree QpPosition *other = fen_parse ("4k4/4a4/9/9/9/9/9/2N6/9/3K1A3 w", NULL);

  g_assert_null (store_find (ending_parse ("CB-")));
  think (NULL, position, (QpLimits){ .time_ms = 1 });
  wait_until (store_find (ending_parse ("CB-")) != NULL);
  g_assert_true (think (NULL, position, (QpLimits){ .time_ms = 1 }).candidates[0].exact);

  g_assert_null (store_find (ending_parse ("NA-A")));
  g_assert_true (
    think (NULL, other, (QpLimits){ .time_ms = 600000, .lines = 1 }).candidates[0].exact);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/xiangqi-endgames/shipped-tables-agree-with-the-rules", test_shipped);
  g_test_add_func ("/xiangqi-endgames/shipped-tables-are-current", test_shipped_are_current);
  g_test_add_func ("/xiangqi-endgames/a-damaged-cache-is-made-again", test_cache);
  g_test_add_func ("/xiangqi-endgames/repeats-whatever-is-cached", test_repeats_whatever_is_cached);
  g_test_add_func ("/xiangqi-endgames/works-in-the-background", test_works_in_background);
  g_test_add_func ("/xiangqi-endgames/both-sides-armed", test_both_sides_armed);
  g_test_add_func ("/xiangqi-endgames/perpetuals-lose", test_perpetuals);
  g_test_add_func ("/xiangqi-endgames/a-chase-loses-as-the-rules-say", test_chases);
  g_test_add_func ("/xiangqi-endgames/sixty-moves-agree-with-the-rules", test_sixty_moves);
  g_test_add_func ("/xiangqi-endgames/wins-by-the-shortest-way", test_shortest_way);
  g_test_add_func ("/xiangqi-endgames/captures-in-time", test_capture_in_time);
  g_test_add_func ("/xiangqi-endgames/banned-moves", test_banned_moves);
  g_test_add_func ("/xiangqi-endgames/weak-levels-have-no-tables", test_weak_levels_have_no_tables);
  g_test_add_func ("/xiangqi-endgames/wins-with-guards-of-its-own", test_wins_with_guards);
  g_test_add_func ("/xiangqi-endgames/a-mate-is-exact-or-at-most", test_exact_or_at_most);
  g_test_add_func ("/xiangqi-endgames/book-draws", test_book_draws);
  return qp_test_run ();
}
