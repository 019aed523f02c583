/* Self-play. Each calm position gets its search's score, the scores that followed, and the result.
 */
#include "ai/root.h"
#include "endgames/store.h"
#include "train.h"

enum
{
  MAX_PLIES = 260,
  WINNING_SCORE = 1500,
  DRAWN_SCORE = 25,
  DRAWN_PLIES = 20, /* with no capture, and no score above that */
  MIN_DEPTH = 4,    /* even if unpacking a table has used up the nodes */
};

#define HINDSIGHT 0.9F /* the weight of the next position's outlook against this one's opinion */

typedef struct
{
  Sample sample;
  gboolean kept;
} Turn;

static const QpRootMove *
think (Searcher *searcher, const QpPosition *position, guint64 nodes)
{
  QpRoot *root = &searcher->root;

  qp_table_age (searcher->table);
  root_init (searcher, position);
  do
    qp_root_deepen (root);
  while (root->depth < MIN_DEPTH || (root->nodes < nodes && root->depth < MAX_PLY / 4));
  return &root->moves[0];
}

/* Returns how many samples it wrote. The @result is for the side that made the last move. */
static int
write_game (Turn *turns, int count, int result)
{
  float outlook = (float) result / 2;
  int n_written = 0;

  for (int i = count - 1; i >= 0; i--)
    {
      Sample *sample = &turns[i].sample;

      outlook = (1 - HINDSIGHT) * to_odds (sample->score) + HINDSIGHT * outlook;
      sample->outlook = (guint16) (outlook * G_MAXUINT16);
      sample->result = (gint8) result;
      if (turns[i].kept)
        write_items (sample, sizeof *sample, 1);
      n_written += turns[i].kept;
      outlook = 1 - outlook;
      result = 2 - result;
    }
  return n_written;
}

/* Returns how many samples it wrote. */
static int
play_game (Searcher *searcher, QpPosition *position, guint64 nodes)
{
  Turn turns[MAX_PLIES];
  QpOutcome outcome = xiangqi_rules.get_outcome (position);
  QpSide mover = QP_SIDE_NONE;
  int count = 0, n_level = 0, n_winning = 0;

  while (count < MAX_PLIES && outcome.phase == QP_PHASE_PLAYING && n_level < DRAWN_PLIES)
    {
      const QpRootMove *best = think (searcher, position, nodes);
      Move move = import_move (best->line.moves[0]);
      gboolean captures = position->board.squares[move_to (move)] != EMPTY;
      int unfaded =
        best->score * 2 * QUIET_PLY_LIMIT / (2 * QUIET_PLY_LIMIT - position->quiet_plies - 2);

      /* Late in the sixty moves, a score says more of the count than of the position. */
      turns[count++] = (Turn){
        sample_from_board (&position->board, unfaded),
        !searcher->frame->check && !captures && ABS (best->score) < 2 * WINNING_SCORE
          && position->quiet_plies < 50,
      };
      n_level = captures || ABS (best->score) > DRAWN_SCORE ? 0 : n_level + 1;
      n_winning = ABS (best->score) > WINNING_SCORE ? n_winning + 1 : 0;
      mover = position->board.turn;
      position_advance (position, move);
      outcome = xiangqi_rules.get_outcome (position);
      if (n_winning >= 4)
        outcome = (QpOutcome){ QP_PHASE_OVER, best->score > 0 ? mover : qp_side_other (mover) };
    }
  return write_game (turns, count,
                     outcome.winner == QP_SIDE_NONE ? 1 : 2 * (outcome.winner == mover));
}

void
run_play (char **arguments)
{
  static const char *const sources[N_SOURCES] = { "usual", "sharp", "composed" };
  g_autoptr (GPtrArray) games = read_games (arguments[1]);
  gint64 left = (gint64) read_number (arguments[2]);
  guint64 nodes = (guint64) read_number (arguments[3]);
  QpRandom random = { qp_scramble ((guint64) read_number (arguments[4])) };
  Searcher *searcher = searcher_new (qp_table_new (15));
  Source source = SOURCE_USUAL;
  int n_games = 0;
  QpPosition position;

  while (arguments[5] != NULL && !g_str_equal (arguments[5], sources[source]))
    if (++source == N_SOURCES)
      give_up (arguments[5], "this should be usual, sharp or composed");

  searcher->weights = map_file (arguments[0], sizeof (Weights), &(gsize){ 0 });
  searcher->prober = prober_new (store_find_shipped);
  for (; left > 0; n_games++)
    {
      choose_start (&position, source, games, &random);
      left -= play_game (searcher, &position, nodes);
    }
  g_printerr ("%d games from %s starts\n", n_games, sources[source]);
}
