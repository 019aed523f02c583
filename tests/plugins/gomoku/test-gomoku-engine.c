/* The engine's shortcuts against slow and plain ways to the same answers, in random positions. */
#include "ai/kernels.h"
#include "ai/search.h"
#include "ai/vct.h"
#include "qp-test.h"
#include "study/chains.h"

/* Stones crowd round the middle, one colour more than the other, and nobody has five. */
static void
scatter (Field *field, QpRandom *random, int size, int spread, int count)
{
  int corner = qp_random_below (random, size - spread + 1),
      share = 35 + qp_random_below (random, 31);

  field_init (field, (QpGrid){ size, size }, (Rule) qp_random_below (random, 3), NULL);
  for (int tries = 0; tries < 1000 && field_count_stones (field) < count; tries++)
    {
      int column = corner + qp_random_below (random, spread);
      int cell = make_cell (column, corner + qp_random_below (random, spread));
      int color = qp_random_chance (random, share) ? BLACK : WHITE;

      if (field->colors[cell] == EMPTY && field_find_five (field, cell, color) == 0)
        {
          field->colors[cell] = (guint8) color;
          field->n_empty--;
        }
    }
}

static gboolean
is_allowed (Field *field, int cell, int color)
{
  return field->rule != RULE_RENJU || color != BLACK || find_foul (field, cell) == FOUL_NONE;
}

/* The points where a stone of @color on @cell would newly let it make five. */
static int
count_completions (Field *field, int cell, int color)
{
  int count = 0;

  field->colors[cell] = (guint8) color;
  for (int i = 0; i < 4; i++)
    for (int sign = -1; sign <= 1; sign += 2)
      {
        int step = sign * directions[i],
            end = cell + step * (field_count_run (field, cell, step, color) + 1);

        count +=
          field->colors[end] == EMPTY
          && is_winning_length (field->rule, color, field_measure_row (field, end, step, color));
      }
  field->colors[cell] = EMPTY;
  return count;
}

/* Returns how many points are forbidden. */
static int
check_threats (Threats *threats)
{
  Field field = threats->field;
  guint16 cells[MAX_POINTS];
  int n_forbidden = 0;
  Cells empty;

  threats_find_empty (threats, &empty);
  g_assert_cmpint (cells_list (&empty, cells), ==, field.n_empty);
  for (int i = 0; i < field.n_empty; i++)
    for (int color = BLACK; color <= WHITE; color++)
      {
        gboolean five = field_find_five (&field, cells[i], color) != 0,
                 allowed = is_allowed (&field, cells[i], color);
        int n_fours = five ? 0 : count_completions (&field, cells[i], color);

        n_forbidden += !allowed;
        g_assert_cmpint (threats_allow (threats, cells[i], color), ==, allowed);
        g_assert_cmpint (cells_have (threats_get (threats, color, THREAT_FIVE), cells[i]), ==,
                         five);
        if (!allowed)
          continue;
        g_assert_cmpint (cells_have (threats_get (threats, color, THREAT_FOUR), cells[i]), ==,
                         n_fours == 1);
        g_assert_cmpint (cells_have (threats_get (threats, color, THREAT_DOUBLE_FOUR), cells[i]),
                         ==, n_fours > 1);
      }
  return n_forbidden;
}

/* Plays or takes back a stone. */
static void
wander (Threats *threats, QpRandom *random)
{
  guint16 cells[MAX_POINTS];
  Cells near;
  int count;

  threats_find_near (threats, &near);
  count = cells_list (&near, cells);
  if (threats->trail.length > 0 && (count == 0 || qp_random_chance (random, 35)))
    threats_take_back (threats);
  else if (count > 0)
    threats_play (threats, cells[qp_random_below (random, count)]);
}

static void
test_threats (void)
{
  g_autofree Threats *threats = g_new (Threats, 2);
  QpRandom random = { 1 };
  int n_forbidden = 0;
  Field field;

  for (int round = 0; round < 150; round++)
    {
      int size = round % 10 == 0 ? MAX_SIZE : 9 + round % 7;

      scatter (&field, &random, size, 9, 30);
      threats_init (threats, &field, BLACK + round % 2);
      for (int step = 0; step < 12; step++)
        wander (threats, &random);
      n_forbidden += check_threats (threats);
      threats_init (threats + 1, &threats->field, threats->color);
      g_assert_cmpuint (threats[0].key, ==, threats[1].key);
      g_assert_cmpmem (threats[0].sets, sizeof threats->sets, threats[1].sets,
                       sizeof threats->sets);
    }
  g_assert_cmpint (n_forbidden, >, 40);
}

static void
run_layer (const int *inputs, int n_inputs, gconstpointer pairs, const gint32 *biases, int *outputs,
           int n_outputs, int floor)
{
  for (int k = 0; k < n_outputs; k++)
    {
      gint64 sum = biases[k];

      for (int i = 0; i < n_inputs; i++)
        sum += (gint64) inputs[i] * ((const gint16 *) pairs)[(i / 2 * n_outputs + k) * 2 + i % 2];
      outputs[k] = MAX ((int) (sum >> WEIGHT_SHIFT), floor);
    }
}

static void
add_channels (const Threats *threats, int cell, int *channels)
{
  for (int k = 0; k < N_INPUTS; k++)
    {
      gboolean exchanged = (k >= N_CHANNELS) != (threats->color == WHITE);
      int sum = 0;

      for (int i = 0; i < 4; i++)
        sum += network_get_own_weights ()->lines[i / 2][read_window (
          &threats->field, cell, directions[i], SHORT_REACH, exchanged)][k % N_CHANNELS];
      channels[k] += CLAMP (sum, 0, VALUE_ONE);
    }
}

static void
check_network (Network *network, const Threats *threats)
{
  const Head *head = &network->weights->heads[choose_head (threats->field.rule, threats->color)];
  int pool[N_INPUTS] = { 0 }, channels[N_INPUTS] = { 0 }, middle[N_HIDDEN], hidden[N_HIDDEN],
      weighing[N_INPUTS];
  int score = head->score_bias, expected = 0, rating, count;
  guint16 cells[MAX_POINTS];
  Cells empty;

  threats_find_empty (threats, &empty);
  count = cells_list (&empty, cells);
  for (int i = 0; i < count; i++)
    add_channels (threats, cells[i], pool);
  run_layer (pool, N_INPUTS, head->first, head->first_biases, middle, N_HIDDEN, 0);
  run_layer (middle, N_HIDDEN, head->second, head->second_biases, hidden, N_HIDDEN, 0);
  run_layer (hidden, N_HIDDEN, head->policy, head->policy_biases, weighing, N_INPUTS, G_MININT);
  for (int i = 0; i < N_HIDDEN; i++)
    score += hidden[i] * head->score[i];
  g_assert_cmpint (
    network_evaluate (network, threats), ==,
    CLAMP (score / ((VALUE_ONE << WEIGHT_SHIFT) / WINRATE_SCALE), -MAX_EVALUATION, MAX_EVALUATION));

  add_channels (threats, cells[count / 2], channels);
  for (int k = 0; k < N_INPUTS; k++)
    expected += channels[k] * weighing[k];
  network_rate (network, threats, cells + count / 2, 1, &rating);
  g_assert_cmpint (rating, ==, expected / VALUE_ONE);
}

static void
test_network (void)
{
  Searcher *searcher = searcher_new (NULL, network_get_own_weights ());
  QpRandom random = { 2 };
  Field field;

  for (int round = 0; round < 24; round++)
    {
      searcher->network.kernels =
        kernels_get ((QpCpuLevel) (round % (int) (qp_cpu_get_level () + 1)));
      scatter (&field, &random, round < 4 ? MAX_SIZE : 9 + round % 7, 9, 14);
      searcher_set_position (searcher, &field, BLACK + round / 4 % 2);
      for (int step = 0; step < 15; step++)
        {
          wander (&searcher->threats, &random);
          if (step % 3 == 0)
            check_network (&searcher->network, &searcher->threats);
        }
    }
  searcher_free (searcher);
}

/* The score of best play, by trying everything. */
static int
solve (Field *field, int color, int ply, int alpha, int beta)
{
  gboolean moved = FALSE;

  for (QpPoint point = 0; point < qp_grid_count (field->grid); point++)
    if (field->colors[field_cell (field, point)] == EMPTY
        && field_find_five (field, field_cell (field, point), color) != 0)
      return QP_SCORE_WIN - ply - 1;

  for (QpPoint point = 0; point < qp_grid_count (field->grid) && alpha < beta; point++)
    {
      int cell = field_cell (field, point), score;

      if (field->colors[cell] != EMPTY || !is_allowed (field, cell, color))
        continue;
      moved = TRUE;
      field->colors[cell] = (guint8) color;
      score = -solve (field, other_color (color), ply + 1, -beta, -alpha);
      field->colors[cell] = EMPTY;
      alpha = MAX (alpha, score);
    }
  return moved ? alpha : 0;
}

/* A proof may be longer than the truth, but never shorter or false. */
static void
test_proofs (void)
{
  Searcher *searcher = searcher_new (qp_table_new (14), network_get_own_weights ());
  Solver *solver = solver_new ();
  QpRandom random = { 3 };
  int n_long = 0, n_solved = 0;
  Field field;

  for (int round = 0; round < 1200; round++)
    {
      int color = BLACK + round % 2, truth, score;

      scatter (&field, &random, 7, 7, 41);
      searcher_set_position (searcher, &field, color);
      if (searcher_is_settled (searcher, &score, &(int){ 0 }) && round % 16 != 0)
        continue;
      truth = solve (&field, color, 0, -QP_SCORE_INFINITE, QP_SCORE_INFINITE);
      for (int attacker = BLACK; attacker <= WHITE && round % 4 < 2; attacker++)
        if (solver_prove (solver, searcher, attacker, 2000))
          {
            g_assert_cmpint (attacker == color ? truth : -truth, >, 0);
            n_solved++;
          }

      search_fill_root (searcher, MAX_POINTS);
      while (searcher->root.n_moves > 0 && searcher->root.depth < 12)
        qp_root_deepen (&searcher->root);
      score = searcher->root.n_moves > 0 && is_proven (searcher->root.moves[0].score)
                ? searcher->root.moves[0].score
                : 0;
      g_assert_true (score == 0 || (score > 0 ? truth >= score : truth <= score));
      n_long += score != 0 && ABS (truth) < QP_SCORE_WIN - 3;
    }
  g_assert_cmpint (n_long, >, 3);
  g_assert_cmpint (n_solved, >, 3);
  solver_free (solver);
  qp_table_free (searcher->table);
  searcher_free (searcher);
}

/* Whether the side to move wins by fours alone within @plies, trying them in every order. */
static gboolean
wins_by_fours (Threats *threats, int plies)
{
  int color = threats->color;
  Cells fours = *threats_get (threats, color, THREAT_FOUR);
  guint16 cells[MAX_POINTS];
  gboolean won = threats_get (threats, color, THREAT_FIVE)->used != 0;

  cells_join (&fours, threats_get (threats, color, THREAT_DOUBLE_FOUR));
  for (int i = cells_list (&fours, cells); i-- > 0 && !won && plies >= 3;)
    if (threats_allow (threats, cells[i], color))
      {
        int block;

        threats_play (threats, cells[i]);
        block = cells_get_first (threats_get (threats, color, THREAT_FIVE));
        if (threats_get (threats, threats->color, THREAT_FIVE)->used == 0
            && !(won = !threats_allow (threats, block, threats->color)))
          {
            threats_play (threats, block);
            won = wins_by_fours (threats, plies - 2);
            threats_take_back (threats);
          }
        threats_take_back (threats);
      }
  return won;
}

static void
test_defences (void)
{
  Searcher *searcher = searcher_new (NULL, network_get_own_weights ());
  Threats *threats = &searcher->threats;
  QpRandom random = { 4 };
  int n_chains = 0;
  Field field;

  for (int round = 0; round < 2500; round++)
    {
      guint16 cells[MAX_POINTS];
      Cells defences, others;
      int plies, cell;

      scatter (&field, &random, 11, 10, 30);
      threats_init (threats, &field, BLACK + round % 2);
      if (searcher_is_settled (searcher, &plies, &cell) || cell != 0
          || (plies = find_defences (threats, &searcher->root, 3, &defences)) == 0)
        continue;

      n_chains += plies > 4;
      threats_find_empty (threats, &others);
      cells_keep (&others, &defences, FALSE);
      for (int i = cells_list (&others, cells); i-- > 0;)
        {
          threats_play (threats, cells[i]);
          g_assert_true (wins_by_fours (threats, plies - 1));
          threats_take_back (threats);
        }
    }
  g_assert_cmpint (n_chains, >, 50);
  searcher_free (searcher);
}

static void
test_shortest_chain (void)
{
  g_autofree Threats *threats = g_new (Threats, 1);
  QpRandom random = { 5 };
  int n_long = 0;
  Field field;
  Chain chain;

  for (int round = 0; round < 1500; round++)
    {
      int n_fours;

      scatter (&field, &random, 11, 9, 26);
      threats_init (threats, &field, BLACK + round % 2);
      if (find_five_point (threats, threats->color) != 0)
        continue;

      n_fours = find_shortest_chain (threats, &chain);
      n_long += n_fours > 2;
      g_assert_false (wins_by_fours (threats, n_fours > 0 ? 2 * n_fours - 1 : 11));
      g_assert_true (n_fours == 0 || wins_by_fours (threats, 2 * n_fours + 1));
    }
  g_assert_cmpint (n_long, >, 20);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/gomoku-engine/threats-agree-with-the-rules", test_threats);
  g_test_add_func ("/gomoku-engine/every-kernel-agrees-with-plain-sums", test_network);
  g_test_add_func ("/gomoku-engine/proofs-are-true", test_proofs);
  g_test_add_func ("/gomoku-engine/no-defence-is-left-out", test_defences);
  g_test_add_func ("/gomoku-engine/the-shortest-chain-is-exact", test_shortest_chain);
  return qp_test_run ();
}
