/* Makes positions like those that people review, and has a teacher judge each. samples.py reads
 * what this writes. */
#include "ai/endgame.h"
#include "ai/frame.h"
#include "ai/planes.h"
#include "ai/tactics.h"
#include "ai/tree.h"
#include "games.h"
#include "rules.h"
#include "train.h"

#include <math.h>

enum
{
  NO_MOVE = -1,
  MAX_FAIR_KOMI = 70, /* beyond this the teacher loses count */
  MAX_LEAD = 130,
  PROBLEM_SIZE = 16, /* with room for the frame to even out the game */
  LEAST_SWING = 14   /* points that hang on whose turn it is, in a problem */
};

typedef struct
{
  Network *teacher, *student;
  GPtrArray *games;
  QpRandom random;
  int count; /* of the samples written */
} Labeller;

static int
draw_between (Labeller *self, int least, int most)
{
  return least + qp_random_below (&self->random, most - least + 1);
}

static void
ask_student (Labeller *self, const State *state, Opinion *opinion)
{
  network_judge (self->student, state, draw_between (self, 0, N_SYMMETRIES - 1), opinion);
}

/* The teacher is asked at a komi that makes the game close, given the mover's @lead without one.
 * It then plays for every point, and its win rate says how safe a small lead is. */
static void
label (Labeller *self, const State *seen, float lead, int played)
{
  gsize n_points = (gsize) qp_grid_count (seen->goban.grid);
  float komi = (float) draw_between (self, -4, 3) + 0.5F
               - roundf (CLAMP (lead, -MAX_FAIR_KOMI, MAX_FAIR_KOMI));
  guint32 planes[MAX_POINTS];
  State state = *seen;
  Opinion opinion;
  Image trunk;

  state.stakes = (Stakes){ state.color == WHITE ? komi : -komi };
  network_judge (self->teacher, &state, 0, &opinion);
  trunk = network_get_trunk (self->teacher);
  fill_planes (&state, planes);

  write_items ((const gint32[]){ state.goban.grid.rows, trunk.n_channels, played }, 4, 3);
  write_items ((const float[]){ opinion.lead - komi, opinion.winrate, komi }, 4, 3);
  write_items (planes, sizeof *planes, n_points);
  write_items (opinion.policy, sizeof (float), n_points + 1);
  write_items (opinion.ownership, sizeof (float), n_points);
  write_items (trunk.values, sizeof (float), n_points * (gsize) trunk.n_channels);
  self->count++;
}

/* Late in a game it keeps out of settled territory, as the engine does, and so comes to an end. */
static int
draw_move (Labeller *self, const State *state, const Opinion *opinion, float temperature)
{
  const Goban *goban = &state->goban;
  guint8 prospects[N_VERTICES] = { 0 };
  double draw = qp_random_unit (&self->random);
  Node node;

  for (int i = 0; i < goban->n_empty; i++)
    prospects[goban->empties[i]] = !is_own_eye (goban, goban->empties[i], state->color);
  if (state->past.length > qp_grid_count (goban->grid) * 2 / 3
      && !classify_moves (self->student, state, opinion, prospects)
      && qp_random_chance (&self->random, 60))
    return PASS;

  list_edges (state, opinion, prospects, temperature, &node);
  for (int i = 0; i < node.n_edges; i++)
    if ((draw -= node.edges[i].prior) < 0)
      return node.edges[i].vertex;
  return PASS;
}

/* The student plays on, each side as carelessly as chance has it and the more so when ahead.
 * @percent of the positions are labelled. */
static void
play_on (Labeller *self, State *state, int n_moves, int percent)
{
  float temperatures[] = { (float) draw_between (self, 7, 13) / 10,
                           (float) draw_between (self, 7, 13) / 10 };
  Opinion opinion;

  for (int passes = 0; n_moves >= 0 && passes < 3; n_moves--)
    {
      int vertex;

      ask_student (self, state, &opinion);
      if (fabsf (opinion.lead) > MAX_LEAD)
        return;
      if (n_moves == 0 || qp_random_chance (&self->random, percent))
        label (self, state, opinion.lead, NO_MOVE);
      vertex = draw_move (self, state, &opinion,
                          temperatures[n_moves % 2] + CLAMP (opinion.lead / 80, -0.35F, 0.35F));
      passes = vertex == PASS ? passes + 1 : 0;
      state_play (state, vertex);
    }
}

/* From a game on 19×19, between @earliest and @latest hundredths of it. Returns the next move. */
static int
draw_position (Labeller *self, int earliest, int latest, State *state)
{
  const Game *game;

  do
    game = self->games->pdata[draw_between (self, 0, (int) self->games->len - 1)];
  while (game->size != 19 || game->n_moves == 0);
  state->stakes = (Stakes){ 0 };
  return game_replay (
    game,
    draw_between (self, (game->n_moves - 1) * earliest / 100, (game->n_moves - 1) * latest / 100),
    state);
}

static void
start_game (Labeller *self, int size, int handicap_percent, State *state)
{
  QpGrid grid = { size, size };
  int handicap = qp_random_chance (&self->random, handicap_percent)
                   ? draw_between (self, 2, size == 9 ? 6 : 9)
                   : 0;
  guint8 stones[MAX_POINTS] = { 0 };

  get_handicap_stones (grid, handicap, stones);
  *state = (State){ .color = handicap > 0 ? WHITE : BLACK };
  goban_init (&state->goban, grid, stones);
}

static void
make_professional (Labeller *self)
{
  State state;
  int vertex = draw_position (self, 0, 100, &state);
  Opinion opinion;

  ask_student (self, &state, &opinion);
  label (self, &state, opinion.lead, vertex == PASS ? NO_MOVE : goban_point (&state.goban, vertex));
}

/* As a search meets them: a few moves off a good game, and sometimes after a stray one. */
static void
make_variation (Labeller *self)
{
  State state;
  int stray;

  draw_position (self, 0, 100, &state);
  stray = state.goban.empties[draw_between (self, 0, state.goban.n_empty - 1)];
  if (qp_random_chance (&self->random, 20) && goban_is_legal (&state.goban, stray, state.color))
    state_play (&state, stray);
  play_on (self, &state, draw_between (self, 1, 7), 15);
}

static void
make_amateur (Labeller *self)
{
  State state;

  if (qp_random_chance (&self->random, 25))
    {
      start_game (self, 19, 70, &state);
      play_on (self, &state, draw_between (self, 40, 330), 15);
      return;
    }
  draw_position (self, 0, 100, &state);
  play_on (self, &state, draw_between (self, 20, 110), 20);
}

static void
make_13 (Labeller *self)
{
  State state;

  start_game (self, 13, 30, &state);
  play_on (self, &state, 250, 20);
}

static void
make_9 (Labeller *self)
{
  State state;

  start_game (self, 9, 30, &state);
  play_on (self, &state, 120, 25);
}

/* A corner or a side of a game, walled in, in which the first move matters. */
static void
make_problem (Labeller *self)
{
  gboolean side = qp_random_chance (&self->random, 25);
  int width = draw_between (self, side ? 7 : 5, side ? 8 : 10);
  int left = side ? draw_between (self, 2, 17 - width) : 0;
  Frame frame = { { PROBLEM_SIZE, PROBLEM_SIZE },
                  { left, 0, left + width - 1, draw_between (self, 3, width > 8 ? 6 : 8) },
                  .across = side ? 4 - left : 0,
                  .color = draw_between (self, BLACK, WHITE),
                  .thickness = 3 };
  State source, state = { .color = draw_between (self, BLACK, WHITE) }, other;
  Opinion first, second;

  draw_position (self, 25, 100, &source);
  while ((side ? PROBLEM_SIZE : width + frame.thickness) * (frame.box.bottom + 1 + frame.thickness)
         < PROBLEM_SIZE * PROBLEM_SIZE / 2)
    frame.thickness++;
  if (!frame_apply (&frame, &source.goban, &state.goban))
    return;

  other = state;
  other.color = other_color (state.color);
  ask_student (self, &state, &first);
  ask_student (self, &other, &second);
  if (first.lead + second.lead > LEAST_SWING)
    play_on (self, &state, draw_between (self, 2, 12), 50);
}

void
run_label (char **arguments)
{
  struct
  {
    void (*make) (Labeller *self);
    int percent, count;
  } kinds[] = { { make_professional, 44 },
                { make_variation, 15 },
                { make_amateur, 21 },
                { make_13, 4 },
                { make_9, 6 },
                { make_problem, 10 } };
  Labeller self = { open_network (arguments[0]),
                    network_new (qp_cpu_get_level ()),
                    read_games (arguments[1]),
                    { qp_scramble ((guint64) read_number (arguments[2])) } };

  for (;;)
    {
      guint next = 0;

      for (guint i = 1; i < G_N_ELEMENTS (kinds); i++)
        if ((double) kinds[i].count / kinds[i].percent
            < (double) kinds[next].count / kinds[next].percent)
          next = i;
      self.count = 0;
      kinds[next].make (&self);
      kinds[next].count += self.count;
    }
}
