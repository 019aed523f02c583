#include "shapes.h"

/* Three rows of three, the move in the middle. A and B are stones of the two colours; "a" is
 * anything but A, and "b" anything but B; "." is empty, "#" the edge and "*" anything. */
static const char *const shapes[] = {
  "ABA"
  "..."
  "***", /* hane that encloses */
  "AB."
  "..."
  "*.*", /* hane that cannot be cut */
  "AB*"
  "A.."
  "*.*", /* turning at the head */
  ".B."
  "A.."
  "...", /* diagonal attachment */
  "AB*"
  "B.b"
  "*b*", /* cut that nothing guards */
  "AB*"
  "B.A"
  "***", /* cut that has been peeped at */
  "*A*"
  "B.B"
  "bbb", /* pushing through */
  "BA*"
  "b.B"
  "***", /* cutting a knight's move */
  "A.*"
  "B.*"
  "###", /* chase along the edge */
  "BA*"
  "A.B"
  "###", /* block against a cut on the edge */
  "*A*"
  "a.B"
  "###", /* block against a link on the edge */
  "*AB"
  "a.a"
  "###", /* descent */
  "*BA"
  "A.B"
  "###", /* cut on the edge */
};

static int
get_allowed_colors (char symbol, int a)
{
  int all = (1 << (WALL + 1)) - 1;

  switch (symbol)
    {
    case 'A':
      return 1 << a;
    case 'B':
      return 1 << other_color (a);
    case 'a':
      return all & ~(1 << a);
    case 'b':
      return all & ~(1 << other_color (a));
    case '.':
      return 1 << EMPTY;
    case '#':
      return 1 << WALL;
    default:
      return all;
    }
}

static void
mark_matches (Shapes *self, const int *allowed, int i, guint code)
{
  if (i == 8)
    {
      self->urgent[code / 8] |= (guint8) (1 << (code % 8));
      return;
    }
  for (int color = EMPTY; color <= WALL; color++)
    if (allowed[i] & (1 << color))
      mark_matches (self, allowed, i + 1, code | (guint) color << (2 * i));
}

/* @view's bits mirror each axis, swap the axes, and swap the colours. */
static void
add_shape (Shapes *self, const char *shape, int view)
{
  int allowed[8];

  for (int i = 0; i < 8; i++)
    {
      int x = (around[i] + STRIDE + 1) % STRIDE;
      int y = (around[i] + STRIDE + 1) / STRIDE;

      x = view & 1 ? 2 - x : x;
      y = view & 2 ? 2 - y : y;
      allowed[i] =
        get_allowed_colors (shape[view & 4 ? x * 3 + y : y * 3 + x], view & 8 ? WHITE : BLACK);
    }
  mark_matches (self, allowed, 0, 0);
}

void
shapes_init (Shapes *self)
{
  *self = (Shapes){ 0 };
  for (guint i = 0; i < G_N_ELEMENTS (shapes); i++)
    for (int view = 0; view < 16; view++)
      add_shape (self, shapes[i], view);
}
