/* Self-play from random openings, most of them roughly level, in all three rules and on two sizes.
 */
#include "ai/search.h"
#include "ai/verdict.h"
#include "calibration.h"
#include "train.h"

#include <math.h>

enum
{
  MAX_PLIES = 130,
  LEVEL_SCORE = 260,
  LAST_POINTS = 10,
  STRAY_PERCENT = 6, /* of moves that are not the best, as many in a search are not */
};

#define HINDSIGHT 0.75 /* the weight of the next position's outlook against this one's opinion */

typedef struct
{
  Searcher *searcher;
  QpRandom random;
  guint64 nodes;
  Field field;
  int color;
} Player;

typedef struct
{
  Sample sample;
  gboolean kept;
  gboolean strayed;
  double opinion;
} Turn;

static gboolean
has_spent (QpRoot *root)
{
  return root->depth > 0 && root->nodes > 3 * ((const Player *) root->owner)->nodes;
}

static const QpRootMove *
think (Player *self, guint64 nodes)
{
  QpRoot *root = &self->searcher->root;

  qp_table_age (self->searcher->table);
  searcher_set_position (self->searcher, &self->field, self->color);
  search_fill_root (self->searcher, MAX_POINTS);
  root->owner = self;
  root->should_stop = has_spent;
  while (qp_root_deepen (root) && root->nodes < nodes && root->depth < MAX_DEPTH
         && !is_proven (root->moves[0].score) && (root->n_moves > 1 || root->depth < 2))
    continue;
  return &root->moves[0];
}

static void
put_stone (Player *self, int cell)
{
  self->field.colors[cell] = (guint8) self->color;
  self->field.n_empty--;
  self->color = other_color (self->color);
}

/* At most four stones each, so nobody has five. */
static void
scatter (Player *self, Rule rule, int size)
{
  int spread = 1 + qp_random_below (&self->random, 5), inset = qp_random_below (&self->random, 6);
  int column = inset + qp_random_below (&self->random, size - 2 * inset);
  int row = inset + qp_random_below (&self->random, size - 2 * inset);

  field_init (&self->field, (QpGrid){ size, size }, rule, NULL);
  self->color = BLACK;
  put_stone (self, make_cell (column, row));
  for (int tries = 1 + qp_random_below (&self->random, 7); tries > 0; tries--)
    {
      int across = qp_random_below (&self->random, 2 * spread + 1) - spread;
      int cell =
        make_cell (column + across, row + qp_random_below (&self->random, 2 * spread + 1) - spread);

      if (self->field.colors[cell] == EMPTY)
        put_stone (self, cell);
    }
}

static Sample
describe (const Player *self, const QpRootMove *best)
{
  Sample sample = {
    .head = (guint8) choose_head (self->field.rule, self->color),
    .size = (guint8) self->field.grid.columns,
    .best = (guint16) (best->score < -QP_SCORE_PROVEN ? N_POINTS : qp_move_to (best->line.moves[0]))
  };

  for (QpPoint point = 0; point < qp_grid_count (self->field.grid); point++)
    {
      int color = self->field.colors[field_cell (&self->field, point)];

      if (color != EMPTY)
        sample.stones[point / 4] |=
          (guint8) ((color == self->color ? BLACK : WHITE) << (point % 4 * 2));
    }
  return sample;
}

/* Returns how many turns it took. The game ends where the engine would need no evaluation. */
static int
play_game (Player *self, Turn *turns)
{
  const QpRoot *root = &self->searcher->root;
  int count = 0;

  for (gboolean over = FALSE; !over && count < MAX_PLIES; count++)
    {
      const QpRootMove *best = think (self, self->nodes);
      Turn *turn = &turns[count];
      int score, cell;

      over = searcher_is_settled (self->searcher, &score, &cell);
      *turn = (Turn){ describe (self, best), !over && cell == 0,
                      root->n_moves > 1 && qp_random_chance (&self->random, STRAY_PERCENT),
                      1 / (1 + exp (-(double) best->score / WINRATE_SCALE)) };
      if (turn->strayed)
        best += 1 + qp_random_below (&self->random, MIN (root->n_moves - 1, 8));
      put_stone (self, field_cell (&self->field, qp_move_to (best->line.moves[0])));
    }
  return count;
}

/* Returns how many samples it wrote. What follows a stray move says nothing of what came before. */
static int
write_game (Turn *turns, int count)
{
  double outlook = 0;
  int n_written = 0;

  for (int i = count - 1; i >= 0; i--)
    {
      Turn *turn = &turns[i];
      double share = i == count - 1 || turn->strayed || fabs (turn->opinion - 0.5) > 0.49999999 ? 0
                     : turn->kept ? HINDSIGHT
                                  : 1;

      outlook = (1 - share) * turn->opinion + share * (1 - outlook);
      turn->sample.opinion = (guint16) lrint (turn->opinion * G_MAXUINT16);
      turn->sample.outlook = (guint16) lrint (outlook * G_MAXUINT16);
      if (turn->kept)
        write_items (&turn->sample, sizeof (Sample), 1);
      n_written += turn->kept;
    }
  return n_written;
}

static void
open_game (Player *self, gboolean may_be_large)
{
  int lot = qp_random_below (&self->random, may_be_large ? 100 : 80);
  Rule rule = lot < 30 ? RULE_RENJU : lot < 45 ? RULE_STANDARD : RULE_FREESTYLE;

  do
    scatter (self, rule, lot < 80 ? USUAL_SIZE : SIZE);
  while (abs (think (self, 0)->score) > LEVEL_SCORE && qp_random_chance (&self->random, 85));
}

/* With no weights, it knows nothing but the fours and the threes. */
void
run_play (char **arguments)
{
  static _Alignas(QP_ALIGNMENT) Weights nothing;
  gboolean ignorant = g_str_equal (arguments[0], "-");
  gint64 left = (gint64) read_number (arguments[1]);
  Player self = {
    searcher_new (qp_table_new (16),
                  ignorant ? &nothing : map_file (arguments[0], sizeof (Weights), &(gsize){ 0 })),
    { qp_scramble ((guint64) read_number (arguments[3])) },
    (guint64) read_number (arguments[2]),
  };
  Turn turns[MAX_PLIES];

  while (left > 0)
    {
      open_game (&self, TRUE);
      left -= write_game (turns, play_game (&self, turns));
    }
}

/* Plays the best moves until a win is proven, or the board is all but full. Returns whether it was
 * drawn. */
static gboolean
forecast_game (Player *self, GArray *forecasts)
{
  guint first = forecasts->len;
  int result = 1;

  while (self->field.n_empty > LAST_POINTS && result == 1)
    {
      const QpRootMove *best = think (self, self->nodes);

      if (is_proven (best->score))
        result = best->score > 0 ? 2 : 0;
      else
        {
          g_array_append_vals (forecasts, &(Forecast){ best->score, self->field.n_empty }, 1);
          put_stone (self, field_cell (&self->field, qp_move_to (best->line.moves[0])));
        }
    }
  for (guint i = forecasts->len; i-- > first;)
    g_array_index (forecasts, Forecast, i).result = result = 2 - result;
  return result == 1;
}

void
run_calibrate (char **arguments)
{
  g_autoptr (GArray) forecasts = g_array_new (FALSE, FALSE, sizeof (Forecast));
  Player self = {
    searcher_new (qp_table_new (16), network_get_own_weights ()),
    { qp_scramble ((guint64) read_number (arguments[2])) },
    (guint64) read_number (arguments[1]),
  };
  int n_draws = 0;

  for (int left = (int) read_number (arguments[0]); left > 0; left--)
    {
      open_game (&self, FALSE);
      n_draws += forecast_game (&self, forecasts);
    }
  g_printerr ("%d drawn\n", n_draws);
  calibrate (gomoku_curves, forecasts);
}
