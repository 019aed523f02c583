#include "fight.h"

#include "ai/ladder.h"
#include "ai/ownership.h"
#include "ai/safety.h"

#include <math.h>

enum
{
  ATTACKER_MARGIN = 1, /* lines between a side's stones and the frame */
  DEFENDER_MARGIN = 3,
  EDGE_REACH = 3, /* a frame goes to an edge that is no further than this */
  FRAME_THICKNESS = 3,
  FAR = 4, /* steps from the target */
  WIDENED_HEIGHT = 1,
  MANY_LIBERTIES = 4
};

#define FIRM 0.6F /* ownership, whoever moves first */

/* What the network expects, with each colour to move. */
typedef struct
{
  Ownership after[WALL];
} Outlook;

static float
get_worst (const Outlook *outlook, int vertex, int color)
{
  return fminf (ownership_get (&outlook->after[BLACK], vertex, color),
                ownership_get (&outlook->after[WHITE], vertex, color));
}

static void
look_out (Network *network, const State *state, Outlook *outlook)
{
  *outlook = (Outlook){ 0 };
  for (int i = 0; i < 4; i++)
    {
      State trial = { .goban = state->goban, .color = BLACK + i % 2 };
      Opinion opinion;

      network_judge (network, &trial, 2 * i + i % 2, &opinion);
      ownership_add (&outlook->after[trial.color], &trial, &opinion, 0.5F);
    }
}

/* 0 on the edge. */
static int
get_height (const Goban *goban, int vertex)
{
  return MIN (MIN (row_of (vertex), goban->grid.rows - 1 - row_of (vertex)),
              MIN (column_of (vertex), goban->grid.columns - 1 - column_of (vertex)));
}

static void
widen (Box *box, int vertex, int margin)
{
  *box =
    (Box){ MIN (box->left, column_of (vertex) - margin), MIN (box->top, row_of (vertex) - margin),
           MAX (box->right, column_of (vertex) + margin),
           MAX (box->bottom, row_of (vertex) + margin) };
}

static Box
reach_edges (Box box, QpGrid grid)
{
  return (Box){ box.left <= EDGE_REACH ? 0 : box.left, box.top <= EDGE_REACH ? 0 : box.top,
                box.right + EDGE_REACH >= grid.columns - 1 ? grid.columns - 1 : box.right,
                box.bottom + EDGE_REACH >= grid.rows - 1 ? grid.rows - 1 : box.bottom };
}

/* Around the stones in @region, each with its colour's margin. */
static Box
find_box (const Goban *goban, const guint8 *region, const int *margins)
{
  Box box = { MAX_SIZE, MAX_SIZE, -1, -1 };

  for (QpPoint point = 0; point < qp_grid_count (goban->grid); point++)
    {
      int vertex = goban_vertex (goban, point);

      if (is_stone (goban->colors[vertex]) && (region == NULL || region[point]))
        widen (&box, vertex, margins[goban->colors[vertex]]);
    }
  return box;
}

/* The attacker's are the stones that are seen first from the open board. Seen along an edge, the
 * defender's often are, so each counts by its height. */
static int
find_attacker (const Goban *goban, Box box)
{
  int votes[WALL + 1] = { 0 };

  for (int row = box.top; row <= box.bottom; row++)
    for (int column = box.left; column <= box.right; column++)
      for (int i = 0; i < 4; i++)
        {
          int start = (row + 1) * STRIDE + column + 1, vertex = start + around[i];

          while (goban->colors[vertex] == EMPTY
                 && box_get_distance (box, column_of (vertex), row_of (vertex)) == 0)
            vertex += around[i];
          if (goban->colors[vertex] != WALL
              && box_get_distance (box, column_of (vertex), row_of (vertex)) > 0)
            votes[goban->colors[start]] += 1 + MIN (get_height (goban, start), 3);
        }
  return votes[WHITE] > votes[BLACK] ? WHITE : BLACK;
}

/* Where the stones leave much of the board empty, the rest is taken to be the attacker's. */
static gboolean
frame_problem (LocalFight *self, const State *state, const guint8 *region, int target)
{
  const Goban *goban = &state->goban;
  int margins[WALL] = { 0 }, thickness = FRAME_THICKNESS;
  Frame frame = { .box = find_box (goban, region, margins), .thickness = MAX_SIZE };
  Box *box = &frame.box, whole = { 0, 0, goban->grid.columns - 1, goban->grid.rows - 1 };

  if (box->right < 0
      || (region == NULL
          && 5 * (box->right - box->left + 1) * (box->bottom - box->top + 1)
               > 3 * qp_grid_count (goban->grid)))
    return FALSE;

  frame.color = find_attacker (goban, reach_edges (*box, goban->grid));
  if (target != PASS && goban->colors[target] == frame.color)
    return FALSE;
  margins[frame.color] = ATTACKER_MARGIN;
  margins[other_color (frame.color)] = DEFENDER_MARGIN;
  whole = reach_edges (*box, goban->grid);
  *box = find_box (goban, region, margins);
  *box = (Box){ MAX (MIN (box->left, whole.left), 0), MAX (MIN (box->top, whole.top), 0),
                MIN (MAX (box->right, whole.right), goban->grid.columns - 1),
                MIN (MAX (box->bottom, whole.bottom), goban->grid.rows - 1) };

  frame.across = (box->left > 0 ? thickness : 0) - box->left;
  frame.down = (box->top > 0 ? thickness : 0) - box->top;
  frame.grid =
    (QpGrid){ box->right + frame.across + 1 + (box->right < goban->grid.columns - 1) * thickness,
              box->bottom + frame.down + 1 + (box->bottom < goban->grid.rows - 1) * thickness };
  if (MAX (frame.grid.columns, frame.grid.rows) > MAX_SIZE
      || !frame_apply (&frame, goban, &self->state.goban))
    return FALSE;

  self->box = *box;
  self->shift = frame.down * STRIDE + frame.across;
  self->defender = other_color (frame.color);
  self->state.goban.ko =
    goban->ko != PASS && box_get_distance (*box, column_of (goban->ko), row_of (goban->ko)) == 0
      ? goban->ko + self->shift
      : PASS;
  for (int row = box->top; row <= box->bottom; row++)
    for (int column = box->left; column <= box->right; column++)
      self->allowed[(row + 1) * STRIDE + column + 1 + self->shift] =
        region == NULL || region[row * goban->grid.columns + column];
  return TRUE;
}

/* Gives the steps to each vertex from @group, up to @most, never through the other colour. */
static void
measure_steps (const Goban *goban, const guint8 *group, int blocked, int most, guint8 *steps)
{
  guint16 queue[MAX_POINTS];
  int size = 0;

  memset (steps, G_MAXUINT8, N_VERTICES);
  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    if (group[vertex])
      steps[queue[size++] = (guint16) vertex] = 0;
  for (int n = 0; n < size && steps[queue[n]] < most; n++)
    for (int i = 0; i < 4; i++)
      {
        int next = queue[n] + around[i];

        if (steps[next] == G_MAXUINT8 && goban->colors[next] != WALL
            && goban->colors[next] != blocked)
          steps[queue[size++] = (guint16) next] = steps[queue[n]] + 1;
      }
}

/* The stones that @stone reaches by diagonals and one-point jumps, of those that are @eligible. */
static int
gather_group (const Goban *goban, int stone, const guint8 *eligible, guint8 *group)
{
  guint16 queue[MAX_POINTS] = { (guint16) stone };
  int size = 1;

  memset (group, FALSE, N_VERTICES);
  group[stone] = TRUE;
  for (int n = 0; n < size; n++)
    for (int i = 0; i < 12; i++)
      {
        int step = around[i < 8 ? i : i - 8], next = queue[n] + step;

        if (i >= 8 && goban->colors[next] == EMPTY)
          next += step;
        if (goban->colors[next] == goban->colors[stone] && eligible[next] && !group[next])
          group[queue[size++] = (guint16) next] = TRUE;
      }
  return size;
}

/* In a problem, the defender's largest. In a game, the one whose fate most depends on the turn. */
static gboolean
choose_group (LocalFight *self, const Outlook *outlook, int target, guint8 *chosen)
{
  const Goban *goban = &self->state.goban;
  guint8 eligible[N_VERTICES] = { 0 }, seen[N_VERTICES] = { 0 }, group[N_VERTICES];
  gboolean framed = self->defender != EMPTY;
  float most = 0;

  for (int stone = 0; stone < N_VERTICES; stone++)
    eligible[stone] =
      is_stone (goban->colors[stone])
      && (framed
            ? goban->colors[stone] == self->defender
            : get_worst (outlook, stone, goban->colors[stone]) < FIRM
                || (target != PASS && get_worst (outlook, target, goban->colors[target]) >= FIRM));
  if (target != PASS)
    {
      for (int stone = 0; stone < N_VERTICES; stone++)
        eligible[stone] |=
          is_stone (goban->colors[stone]) && goban->heads[stone] == goban->heads[target];
      self->defender = goban->colors[target];
      return gather_group (goban, target, eligible, chosen) > 0;
    }

  for (int stone = 0; stone < N_VERTICES; stone++)
    if (eligible[stone] && !seen[stone] && (framed || self->allowed[stone]))
      {
        float worth = 0;

        gather_group (goban, stone, eligible, group);
        for (int vertex = 0; vertex < N_VERTICES; vertex++)
          if (group[vertex])
            {
              seen[vertex] = TRUE;
              worth += (framed ? 1 : 0.01F) + outlook->after[BLACK].of[vertex]
                       - outlook->after[WHITE].of[vertex];
            }
        if (worth > most)
          {
            most = worth;
            self->defender = goban->colors[stone];
            memcpy (chosen, group, N_VERTICES);
          }
      }
  return most > 0;
}

/* An empty point is beyond the fight if it is the attacker's anyway and not too near the group. On
 * the first two lines, where a group grows, that is a step further. */
static gboolean
is_beyond (const LocalFight *self, const Outlook *outlook, const guint8 *steps, int vertex)
{
  const Goban *goban = &self->state.goban;
  int attacker = other_color (self->defender);

  if (goban->colors[vertex] != EMPTY)
    return goban->colors[vertex] == attacker;
  return steps[vertex] >= FAR
         || (steps[vertex] > (get_height (goban, vertex) <= 1 ? 2 : 1)
             && get_worst (outlook, vertex, attacker) > FIRM);
}

/* All that is beyond the fight and joined to something far from it. */
static void
find_outside (const LocalFight *self, const Outlook *outlook, const guint8 *group, guint8 *outside)
{
  const Goban *goban = &self->state.goban;
  guint8 steps[N_VERTICES], straight[N_VERTICES];
  guint16 queue[MAX_POINTS];
  int size = 0;

  measure_steps (goban, group, other_color (self->defender), FAR, steps);
  measure_steps (goban, group, WALL, FAR, straight);
  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    if (goban->colors[vertex] == other_color (self->defender) && straight[vertex] >= FAR - 1
        && get_worst (outlook, vertex, goban->colors[vertex]) > FIRM)
      outside[queue[size++] = (guint16) vertex] = TRUE;
  for (int n = 0; n < size; n++)
    for (int i = 0; i < 4; i++)
      if (!outside[queue[n] + around[i]] && is_beyond (self, outlook, steps, queue[n] + around[i]))
        outside[queue[size++] = (guint16) (queue[n] + around[i])] = TRUE;
}

/* A part of the wall that is short of liberties may be taken, so it and they are in play. */
static void
open_weak_walls (const Goban *goban, int attacker, guint8 *outside)
{
  guint8 safe[N_VERTICES] = { 0 }, before[N_VERTICES];

  mark_safe_area (goban, attacker, safe);
  memcpy (before, outside, sizeof before);
  for (int stone = 0; stone < N_VERTICES; stone++)
    if (goban->colors[stone] == attacker && before[stone] && !safe[stone])
      {
        int liberties[MANY_LIBERTIES], n_outer = 0;
        int count = list_liberties (goban, stone, liberties, MANY_LIBERTIES);

        for (int i = 0; i < count; i++)
          n_outer += before[liberties[i]];
        if (count == MANY_LIBERTIES || (count == 3 && n_outer > 1))
          continue;
        outside[stone] = FALSE;
        for (int i = 0; i < count; i++)
          outside[liberties[i]] = FALSE;
      }
}

static void
find_places (LocalFight *self, const Outlook *outlook, const guint8 *group, gboolean framed)
{
  const Goban *goban = &self->state.goban;
  guint8 outside[N_VERTICES] = { 0 };
  guint16 queue[MAX_POINTS];
  int size = 0;

  find_outside (self, outlook, group, outside);
  open_weak_walls (goban, other_color (self->defender), outside);
  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    if (group[vertex])
      self->places[queue[size++] = (guint16) vertex] = PLACE_TARGET;
  for (int n = 0; n < size; n++)
    for (int i = 0; i < 4; i++)
      {
        int next = queue[n] + around[i];

        if (self->places[next] != PLACE_WALL || outside[next] || goban->colors[next] == WALL)
          continue;
        if (!framed && goban->colors[next] == self->defender
            && get_worst (outlook, next, self->defender) >= FIRM)
          self->places[next] = PLACE_REFUGE;
        else
          self->places[queue[size++] = (guint16) next] = PLACE_OPEN;
      }
}

/* No wall is made of the defender's stones, if they touch the fight. */
static void
open_own_stones (const Goban *goban, int defender, guint8 *places)
{
  guint8 before[N_VERTICES];

  memcpy (before, places, N_VERTICES);
  for (int stone = 0; stone < N_VERTICES; stone++)
    if (goban->colors[stone] == defender && before[stone] == PLACE_WALL)
      {
        int liberties[MAX_POINTS], count = list_liberties (goban, stone, liberties, MAX_POINTS);
        gboolean touches = FALSE;

        for (int i = 0; i < count; i++)
          touches |= before[liberties[i]] == PLACE_OPEN;
        if (!touches)
          continue;
        places[stone] = PLACE_OPEN;
        for (int i = 0; i < count; i++)
          places[liberties[i]] = PLACE_OPEN;
      }
}

/* Lists the part of the wall that holds @start, and marks it as @seen. Returns its size. */
static int
trace_wall (const Goban *goban, const guint8 *places, int start, guint8 *seen, guint16 *part)
{
  int size = 0;

  seen[part[size++] = (guint16) start] = TRUE;
  for (int n = 0; n < size; n++)
    for (int i = 0; i < 4; i++)
      {
        int next = part[n] + around[i];

        if (!seen[next] && places[next] == PLACE_WALL && goban->colors[next] != WALL)
          seen[part[size++] = (guint16) next] = TRUE;
      }
  return size;
}

/* A part of the wall that the fight cuts off, with little room of its own, may be taken. */
static void
open_islands (const Goban *goban, int attacker, guint8 *places)
{
  guint8 seen[N_VERTICES] = { 0 }, safe[N_VERTICES] = { 0 };

  mark_safe_area (goban, attacker, safe);
  for (int start = 0; start < N_VERTICES; start++)
    if (!seen[start] && places[start] == PLACE_WALL && goban->colors[start] == attacker)
      {
        guint16 part[MAX_POINTS];
        int size = trace_wall (goban, places, start, seen, part), n_empty = 0;
        gboolean is_safe = FALSE;

        for (int i = 0; i < size; i++)
          {
            n_empty += goban->colors[part[i]] == EMPTY;
            is_safe |= safe[part[i]];
          }
        for (int i = 0; i < size && !is_safe && n_empty < MANY_LIBERTIES; i++)
          places[part[i]] = PLACE_OPEN;
      }
}

/* Opens the empty points beside the open ones: a step on the first two lines, and another on the
 * first. */
static void
widen_places (const Goban *goban, const guint8 *places, guint8 *wider)
{
  guint8 before[N_VERTICES];

  memcpy (wider, places, N_VERTICES);
  for (int step = 0; step < 2; step++)
    {
      memcpy (before, wider, N_VERTICES);
      for (int n = 0; n < goban->n_empty; n++)
        for (int i = 0, vertex = goban->empties[n]; i < 4; i++)
          if (before[vertex + around[i]] == PLACE_OPEN && goban->colors[vertex + around[i]] == EMPTY
              && get_height (goban, vertex) <= (step == 0 ? WIDENED_HEIGHT : 0))
            wider[vertex] = PLACE_OPEN;
    }
}

static gboolean
mark_out (LocalFight *self, Network *network, int target, gboolean framed)
{
  guint8 group[N_VERTICES];
  Outlook outlook;

  look_out (network, &self->state, &outlook);
  if (!choose_group (self, &outlook, target != PASS ? target + self->shift : PASS, group))
    return FALSE;
  find_places (self, &outlook, group, framed);
  widen_places (&self->state.goban, self->places, self->wider);
  open_own_stones (&self->state.goban, self->defender, self->wider);
  open_islands (&self->state.goban, other_color (self->defender), self->wider);
  for (int vertex = 0; vertex < N_VERTICES && !framed; vertex++)
    self->allowed[vertex] &= self->wider[vertex] == PLACE_OPEN;
  return TRUE;
}

gboolean
fight_find_gaps (const LocalFight *self, guint8 *places)
{
  const Goban *goban = &self->state.goban;

  memcpy (places, self->wider, N_VERTICES);
  for (int n = 0; n < goban->n_empty; n++)
    for (int i = 0, vertex = goban->empties[n]; i < 4; i++)
      if (places[vertex] == PLACE_WALL && self->wider[vertex + around[i]] == PLACE_OPEN
          && get_height (goban, vertex) <= WIDENED_HEIGHT)
        places[vertex] = PLACE_GAP;
  return memchr (places, PLACE_GAP, N_VERTICES) != NULL;
}

gboolean
fight_find_in_game (LocalFight *self, Network *network, const State *state, const guint8 *region,
                    int target)
{
  *self =
    (LocalFight){ .state = { state->goban, state->color }, .box = { 0, 0, MAX_SIZE, MAX_SIZE } };
  for (QpPoint point = 0; point < qp_grid_count (state->goban.grid); point++)
    self->allowed[goban_vertex (&state->goban, point)] = region == NULL || region[point];
  return mark_out (self, network, target, FALSE);
}

gboolean
fight_find (LocalFight *self, Network *network, const State *state, const guint8 *region,
            int target)
{
  *self = (LocalFight){ .state = { .color = state->color } };
  return frame_problem (self, state, region, target)
           ? mark_out (self, network, target, TRUE)
           : fight_find_in_game (self, network, state, region, target);
}
