/* Takes stones away in pairs, one of each colour, so that the counts stay those of a game. The
 * outermost go first, and those that hold the shape together stay. */
#include "compose.h"

enum
{
  MAX_CHANGES = 80,
  MIN_STONES = 8,
  MAX_SPAN = 10, /* lines */
  MAX_GROUPS = 2,
  LEAST_CONTACTS = 26, /* neighbours for every ten stones; a mere string has twenty */
  CROWD = 20,          /* stones, among which one dead four may stand */
};

static void
erase_group (Field *field, int cell)
{
  if (field->colors[cell] != BLACK && field->colors[cell] != WHITE)
    return;

  field->colors[cell] = EMPTY;
  for (int i = 0; i < 4; i++)
    {
      erase_group (field, cell + directions[i]);
      erase_group (field, cell - directions[i]);
    }
}

/* Stones that touch, of either colour, are a group. */
static int
count_groups (const Field *field)
{
  Field rest = *field;
  int count = 0;

  for (QpPoint point = 0; point < qp_grid_count (field->grid); point++)
    if (rest.colors[field_cell (field, point)] != EMPTY)
      {
        erase_group (&rest, field_cell (field, point));
        count++;
      }
  return count;
}

static int
measure_distance (int cell, int other)
{
  Offset offset = get_offset (cell, other);

  return MAX (ABS (offset.across), ABS (offset.down));
}

/* The stone of @color that is farthest from the key and not yet @tried, or 0. */
static int
find_outermost (const Puzzle *puzzle, int color, const Cells *tried)
{
  int best = 0, most = 0;

  for (QpPoint point = 0; point < qp_grid_count (puzzle->field.grid); point++)
    {
      int cell = field_cell (&puzzle->field, point);
      Offset offset = get_offset (puzzle->key, cell);
      int distance = offset.across * offset.across + offset.down * offset.down;

      if (puzzle->field.colors[cell] == color && !cells_have (tried, cell) && distance > most)
        {
          best = cell;
          most = distance;
        }
    }
  return best;
}

static gboolean
remove_one (Composer *self, Puzzle *puzzle, int color, Cells *needed)
{
  int n_groups = count_groups (&puzzle->field);
  Cells tried = *needed;

  for (int cell; (cell = find_outermost (puzzle, color, &tried)) != 0; cells_add (&tried, cell))
    {
      Puzzle less = *puzzle;

      less.field.colors[cell] = EMPTY;
      less.field.n_empty++;
      if (count_groups (&less.field) > n_groups)
        continue;
      if (find_subject (self, &less, 1U << puzzle->subject) && less.key == puzzle->key
          && less.n_fours == puzzle->n_fours && less.slack <= puzzle->slack)
        {
          *puzzle = less;
          return TRUE;
        }
      cells_add (needed, cell);
    }
  return FALSE;
}

/* Fours that were blocked long ago are clutter. */
static int
count_dead_fours (const Field *field, const guint16 *stones, int n_stones)
{
  int count = 0;

  for (int i = 0; i < n_stones; i++)
    for (int k = 0; k < 4; k++)
      count += field_count_run (field, stones[i], directions[k], field->colors[stones[i]]) == 3;
  return count;
}

/* No stone stands far from the rest, or on the edge. */
static gboolean
is_compact (Composer *self, const Puzzle *puzzle)
{
  guint16 stones[MAX_POINTS];
  int count, n_contacts = 0;

  threats_init (&self->threats, &puzzle->field, puzzle->color);
  count = cells_list (&self->threats.stones, stones);
  for (int i = 0; i < count; i++)
    {
      int nearest = MAX_SIZE;

      for (int k = 0; k < count; k++)
        {
          int distance = measure_distance (stones[i], stones[k]);

          if (distance >= MAX_SPAN)
            return FALSE;
          nearest = k != i ? MIN (nearest, distance) : nearest;
          n_contacts += distance == 1;
        }
      if (nearest > 2 || measure_distance (stones[i], field_get_centre (&puzzle->field)) > 6)
        return FALSE;
    }
  return count <= subject_infos[puzzle->subject].max_stones
         && n_contacts * 10 >= count * LEAST_CONTACTS && count_groups (&puzzle->field) <= MAX_GROUPS
         && count_dead_fours (&puzzle->field, stones, count)
              <= (count >= CROWD || puzzle->subject == SUBJECT_TRAP_OVERLINE);
}

/* Takes any stone to the rival move's point, or next to the stones near the key. */
static void
move_stone (Composer *self, Puzzle *puzzle)
{
  Field *field = &puzzle->field;
  int from, to = puzzle->rival;

  do
    from = field_cell (field, qp_random_below (&self->random, qp_grid_count (field->grid)));
  while (field->colors[from] == EMPTY);

  if (qp_random_chance (&self->random, 50))
    for (to = puzzle->key;
         to == puzzle->key || field->colors[to] == BLACK || field->colors[to] == WHITE;)
      to += directions[qp_random_below (&self->random, 4)]
            * (qp_random_chance (&self->random, 50) ? 1 : -1);
  if (field->colors[to] == EMPTY && field_find_five (field, to, field->colors[from]) == 0)
    {
      field->colors[to] = field->colors[from];
      field->colors[from] = EMPTY;
    }
}

/* Keeps each change that leaves the puzzle no farther from having one answer. */
static void
tighten (Composer *self, Puzzle *puzzle)
{
  for (int tries = 0; tries < MAX_CHANGES && puzzle->slack > 0; tries++)
    {
      Puzzle next = *puzzle;

      move_stone (self, &next);
      if (find_subject (self, &next, 1U << puzzle->subject) && next.slack <= puzzle->slack)
        *puzzle = next;
    }
}

gboolean
trim (Composer *self, Puzzle *puzzle)
{
  Cells needed = { 0 };
  Puzzle less;

  if (puzzle->n_fours == 0)
    tighten (self, puzzle);
  if (puzzle->n_fours == 0 && puzzle->slack > 0)
    return FALSE;

  less = *puzzle;
  while (field_count_stones (&less.field) >= MIN_STONES + 2
         && remove_one (self, &less, puzzle->color, &needed)
         && remove_one (self, &less, other_color (puzzle->color), &needed))
    *puzzle = less;
  return puzzle->slack <= (puzzle->subject == SUBJECT_LONG_VCF) && is_compact (self, puzzle);
}
