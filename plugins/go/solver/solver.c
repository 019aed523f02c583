#include "solver.h"

#include "ai/tree.h"
#include "fight.h"
#include "reading.h"
#include "rules.h"

#include <glib/gi18n-lib.h>
#include <qp-root.h>

#define FIRST_LOOK 0.25 /* shares of the budget, by which each phase is over */
#define PROVING 0.7
#define LIKELY 0.7F

enum
{
  FIRST_VISITS = 200,
  FAILURE = 0,
  KO,
  SEKI,
  SUCCESS
};

/* What is tried in turn, best first. The threats are the solver's, or the other's if negative. */
typedef struct
{
  Role pressed;
  int threats;
  int rank;
} Aim;

static const Aim aims[2][5] = {
  [ATTACKER] = { { ATTACKER, -MOST_THREATS, SUCCESS },
                 { ATTACKER, 0, KO },
                 { ATTACKER, 1, KO },
                 { ATTACKER, MOST_THREATS, KO },
                 { DEFENDER, -MOST_THREATS, SEKI } },
  [DEFENDER] = { { DEFENDER, -MOST_THREATS, SUCCESS },
                 { ATTACKER, -MOST_THREATS, SEKI },
                 { ATTACKER, 0, KO },
                 { ATTACKER, 1, KO },
                 { ATTACKER, MOST_THREATS, KO } },
};

typedef struct
{
  QpSearch *search;
  Network *network;
  LocalFight fight;
  int color; /* the solver's */
  Role role;
  gboolean begun;
  Reading *reading;
  Tree *tree;
  guint64 visits;
  double deadline;
} Solver;

/* A reading's @cost is not among the visits until it ends. */
static gboolean
is_late (guint64 cost, gpointer data)
{
  Solver *self = data;

  return qp_search_should_stop (self->search, self->visits + cost)
         || qp_search_get_spent (self->search) >= self->deadline;
}

/* @master may take back a ko at once, as if it had every threat. */
static void
plant (Solver *self, const State *from, int master)
{
  const Goban *goban = &from->goban;
  guint8 allowed[N_VERTICES], stakes[MAX_POINTS] = { 0 };
  State state = *from;
  Opinion opinion;
  Node root;

  state.stakes.ko_master = master;
  memcpy (allowed, self->fight.allowed, sizeof allowed);
  allowed[PASS] = TRUE;
  for (QpPoint point = 0; point < qp_grid_count (goban->grid); point++)
    stakes[point] = self->fight.places[goban_vertex (goban, point)] == PLACE_TARGET;

  network_judge (self->network, &state, 0, &opinion);
  opinion.policy[qp_grid_count (goban->grid)] = -100;
  g_clear_pointer (&self->tree, tree_free);
  self->tree = tree_new_focused (stakes);
  root = (Node){ .visits = 1, .own = tree_get_value (self->tree, &state, &opinion) };
  list_edges (&state, &opinion, allowed, 2, &root);
  tree_plant (self->tree, &state, &root, &opinion);
}

static void
grow (Solver *self, double deadline, int most, Findings *findings)
{
  self->deadline = deadline;
  tree_start_helpers (self->tree, self->network, qp_search_count_threads (self->search) - 1);
  for (int i = 0; i < most && !is_late (0, self) && tree_grow (self->tree, self->network); i++)
    self->visits++;
  tree_stop_helpers (self->tree);
  tree_read (self->tree, findings);
}

static QpMove
to_move (const Solver *self, const QpPosition *position, int vertex)
{
  return goban_move (&position->goban, vertex == PASS ? PASS : vertex - self->fight.shift);
}

static void
set_threats (const Solver *self, Layout *layout, const Aim *aim)
{
  layout->threats = (gint8) (self->role == ATTACKER ? aim->threats : -aim->threats);
}

/* Gives the first aim that is proven: the end of the list if all fail, and NULL if it cannot say.
 */
static const Aim *
find_aim (Solver *self, Layout *layout)
{
  const Aim *aim = aims[self->role];

  for (; aim < aims[self->role] + G_N_ELEMENTS (aims[0]); aim++)
    {
      Role winner;

      set_threats (self, layout, aim);
      winner = prover_run (self->reading->prover, layout, aim->pressed);
      if (winner != (Role) !self->role)
        return winner == UNDECIDED ? NULL : aim;
    }
  return aim;
}

static int
get_rank (const Solver *self, const Aim *aim)
{
  return aim < aims[self->role] + G_N_ELEMENTS (aims[0]) ? aim->rank : FAILURE;
}

static gboolean
wins_after (Solver *self, Layout layout, int cell, Role pressed)
{
  return arena_play (&self->reading->arena, &layout, cell)
         && prover_run (self->reading->prover, &layout, pressed) == self->role;
}

/* The solver's move is the tree's favourite, of those that work. The other side's is the longest
 * defence that must be answered; with none, there is no line. */
static int
choose_cell (Solver *self, const Layout *layout, const Aim *aim, const Findings *findings)
{
  const Goban *goban = &self->fight.state.goban;
  int cell = CELL_PASS;

  prover_get_line (self->reading->prover, layout, aim->pressed, &cell, 1);
  for (int i = 0; i < findings->n_candidates; i++)
    {
      QpPoint point = qp_move_to (findings->candidates[i].line[0]);
      int liked =
        arena_find_cell (&self->reading->arena, point >= 0 ? goban_vertex (goban, point) : PASS);
      Layout after = *layout;

      if (liked == CELL_PASS || !arena_play (&self->reading->arena, &after, liked))
        continue;
      if (layout->turn == self->role
            ? liked == cell || wins_after (self, *layout, liked, aim->pressed)
            : !wins_after (self, after, CELL_PASS, aim->pressed))
        return liked;
    }
  return layout->turn == self->role ? cell : CELL_PASS;
}

static void
write_proof (Solver *self, const QpPosition *position, Layout layout, const Aim *aim,
             const Findings *findings, QpSolution *solution)
{
  int cells[QP_MAX_LINE], length = 0;

  solution->rank = get_rank (self, aim);
  if (solution->rank == FAILURE)
    return;

  cells[0] = choose_cell (self, &layout, aim, findings);
  if (cells[0] != CELL_PASS && arena_play (&self->reading->arena, &layout, cells[0]))
    length =
      1
      + prover_get_line (self->reading->prover, &layout, aim->pressed, cells + 1, QP_MAX_LINE - 1);
  for (solution->length = 0; solution->length < length && cells[solution->length] != CELL_PASS;
       solution->length++)
    solution->line[solution->length] =
      to_move (self, position, self->reading->arena.vertices[cells[solution->length]]);
}

static void
write_line (const Solver *self, const QpPosition *position, const QpCandidate *best,
            QpSolution *solution)
{
  const Goban *goban = &self->fight.state.goban;

  for (solution->length = 0; solution->length < best->length; solution->length++)
    {
      QpPoint point = qp_move_to (best->line[solution->length]);
      int vertex = point >= 0 ? goban_vertex (goban, point) : PASS;

      if (!self->fight.allowed[vertex] && self->fight.places[vertex] != PLACE_TARGET)
        break;
      solution->line[solution->length] = to_move (self, position, vertex);
    }
}

static double
get_chance (const Solver *self, const State *state, const Findings *findings)
{
  double winrate = findings->candidates[0].winrate;

  return state->color == self->color ? winrate : 1 - winrate;
}

/* Returns whether it got an answer, which it then writes. */
static gboolean
prove_within (Solver *self, const QpPosition *position, const State *state, const guint8 *places,
              const Findings *findings, QpSolution *solution)
{
  const Aim *aim;

  self->reading = reading_new (self->network, state, places, self->fight.defender, is_late, self);
  if (self->reading == NULL)
    return FALSE;

  aim = find_aim (self, &self->reading->start);
  if (aim != NULL)
    write_proof (self, position, self->reading->start, aim, findings, solution);
  self->visits += reading_get_cost (self->reading);
  g_clear_pointer (&self->reading, reading_free);
  return aim != NULL;
}

/* Where the tree sees no way even so, it tries with every ko threat on its side. */
static void
guess (Solver *self, const QpPosition *position, const State *state, double end,
       QpSolution *solution)
{
  double left = end - qp_search_get_spent (self->search);
  Findings findings;

  grow (self, end - left / 2, G_MAXINT, &findings);
  if (get_chance (self, state, &findings) > 1 - LIKELY)
    grow (self, end, G_MAXINT, &findings);
  write_line (self, position, &findings.candidates[0], solution);
  solution->rank = get_chance (self, state, &findings) > 0.5 ? SUCCESS : FAILURE;
  if (get_chance (self, state, &findings) > 1 - LIKELY)
    return;

  plant (self, state, self->color);
  grow (self, end, G_MAXINT, &findings);
  if (get_chance (self, state, &findings) > LIKELY)
    {
      write_line (self, position, &findings.candidates[0], solution);
      solution->rank = KO;
    }
}

/* That a refuge is alive is only the network's opinion. So a defence is proven only if it gets as
 * much without one. */
static gboolean
stands_alone (Solver *self, const QpPosition *position, const State *state,
              const Findings *findings, int rank)
{
  guint8 places[N_VERTICES];
  QpSolution alone = { 0 };

  if (rank == (self->role == ATTACKER ? SUCCESS : FAILURE)
      || memchr (self->fight.wider, PLACE_REFUGE, N_VERTICES) == NULL)
    return TRUE;
  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    places[vertex] =
      self->fight.wider[vertex] == PLACE_REFUGE ? PLACE_WALL : self->fight.wider[vertex];
  return prove_within (self, position, state, places, findings, &alone) && alone.rank == rank;
}

/* Empty points beyond the arena stop the defender for nothing. So an attack is proven only if it
 * gets as much where they do not, and then the move that does is the better one. */
static gboolean
holds_in (Solver *self, const QpPosition *position, const State *state, const Findings *findings,
          QpSolution *solution)
{
  guint8 places[N_VERTICES];
  QpSolution held = *solution;

  if (solution->rank == (self->role == DEFENDER ? SUCCESS : FAILURE)
      || !fight_find_gaps (&self->fight, places))
    return TRUE;
  if (!prove_within (self, position, state, places, findings, &held) || held.rank != solution->rank)
    return FALSE;
  if (self->role == ATTACKER)
    *solution = held;
  return TRUE;
}

/* Up to @end of the budget. A wall that is taken to be safe favours the attacker, so a proof counts
 * only once it holds with more room too. */
static void
solve_from (Solver *self, const QpPosition *position, const State *state, double end,
            QpSolution *solution)
{
  double start = qp_search_get_spent (self->search), span = end - start;
  gboolean closed = memcmp (self->fight.places, self->fight.wider, N_VERTICES) == 0, read;
  Findings findings;

  plant (self, state, other_color (self->color));
  grow (self, start + FIRST_LOOK * span, FIRST_VISITS, &findings);
  write_line (self, position, &findings.candidates[0], solution);

  self->deadline = start + PROVING * span;
  read = prove_within (self, position, state, self->fight.places, &findings, solution);
  self->deadline = read && solution->rank != FAILURE ? end : self->deadline;
  solution->proven =
    read
    && (closed || prove_within (self, position, state, self->fight.wider, &findings, solution));

  /* An open fight may have a way out that no arena holds. Once play has begun, the failure of one
   * line stands beside the success of another. */
  solution->proven &= solution->rank != FAILURE || closed || self->begun;
  if (!read || (solution->rank == FAILURE && !solution->proven))
    guess (self, position, state, end, solution);
  solution->proven = solution->proven
                     && stands_alone (self, position, state, &findings, solution->rank)
                     && holds_in (self, position, state, &findings, solution);
}

/* Stones that have no room for eyes to begin with are not killed but captured. */
static const char *
name_result (const Solver *self, int rank)
{
  const Goban *goban = &self->fight.state.goban;
  Arena arena;
  Layout layout;
  Bits eyes;

  if (rank != SUCCESS)
    return rank == SEKI ? "seki" : rank == KO ? "ko" : NULL;
  if (self->role == DEFENDER)
    return "live";
  if (!arena_init (&arena, goban, self->fight.places, self->fight.defender))
    return "kill";

  arena_get_layout (&arena, goban, self->color, &layout);
  arena_find_winner (&arena, &layout, &eyes);
  return bits_count (eyes & ~(layout.stones[0] | layout.stones[1])) < 2 ? "capture" : "kill";
}

/* From what the owner gets by playing first, and by playing second. */
static const char *
describe_group (const QpSolution *first, const QpSolution *second)
{
  gboolean proven = first->proven && second->proven;

  if (second->rank == SUCCESS)
    return proven ? N_ ("These stones are alive") : N_ ("These stones are probably alive");
  if (first->rank == FAILURE)
    return proven ? N_ ("These stones are dead") : N_ ("These stones are probably dead");
  if (second->rank == SEKI)
    return N_ ("These stones are alive, in seki at the worst");
  if (first->rank == KO || second->rank == KO)
    return proven ? N_ ("These stones depend on a ko")
                  : N_ ("These stones probably depend on a ko");
  return proven ? N_ ("These stones live only if their owner plays first")
                : N_ ("These stones probably live only if their owner plays first");
}

static void
judge_group (Solver *self, const QpPosition *position, QpSolution *solution)
{
  State state = { .goban = self->fight.state.goban, .color = other_color (self->color) };
  QpSolution second = { 0 };

  state.goban.ko = PASS;
  solve_from (self, position, &state, 0.5, &second);
  if (second.proven && second.rank == SUCCESS)
    *solution = (QpSolution){ .rank = SUCCESS, .proven = TRUE };
  else
    {
      state.color = self->color;
      solve_from (self, position, &state, 1, solution);
    }
  solution->length = solution->rank > second.rank ? MIN (solution->length, 1) : 0;
  solution->verdict = describe_group (solution, &second);
}

/* A move outside the fight is a pass. */
static void
follow (const Solver *self, const QpPosition *position, const QpTask *task, State *state)
{
  *state = self->fight.state;
  for (int i = 0; i < task->n_played; i++)
    {
      QpPoint point = qp_move_to (task->played[i]);
      int vertex = point >= 0 ? goban_vertex (&position->goban, point) : PASS;

      if (vertex != PASS)
        vertex = box_get_distance (self->fight.box, column_of (vertex), row_of (vertex)) == 0
                   ? vertex + self->fight.shift
                   : PASS;
      state_play (state, state->goban.colors[vertex] == EMPTY
                             && !goban_is_suicide (&state->goban, vertex, state->color)
                           ? vertex
                           : PASS);
    }
}

/* The stone that the fight is to be about, or PASS. */
static int
find_subject (const Goban *goban, const QpTask *task)
{
  if (task->target != QP_POINT_NONE)
    return goban_vertex (goban, task->target);
  for (QpPoint point = 0; task->marked != NULL && point < qp_grid_count (goban->grid); point++)
    if (task->marked[point] && is_stone (goban->colors[goban_vertex (goban, point)]))
      return goban_vertex (goban, point);
  return PASS;
}

void
solve_fight (const QpPosition *position, const QpTask *task, QpSearch *search, QpSolution *solution)
{
  g_autoptr (Network) network = network_new (qp_cpu_get_level ());
  int subject = find_subject (&position->goban, task);
  gboolean asks_fate = task->target != QP_POINT_NONE;
  Solver self = { search, network };
  State state;

  position_get_state (position, &state);
  if ((asks_fate && !is_stone (state.goban.colors[subject]))
      || !fight_find (&self.fight, network, &state, task->region, subject))
    return;

  self.color = asks_fate ? self.fight.defender : state.color;
  self.role = self.color == self.fight.defender ? DEFENDER : ATTACKER;
  self.begun = task->n_played > 0;
  follow (&self, position, task, &state);
  if (asks_fate)
    judge_group (&self, position, solution);
  else
    solve_from (&self, position, &state, 1, solution);
  solution->result = name_result (&self, solution->rank);
  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    if (self.fight.places[vertex] == PLACE_TARGET)
      solution->at_stake[goban_point (&position->goban, vertex - self.fight.shift)] = TRUE;
  tree_free (self.tree);
}
