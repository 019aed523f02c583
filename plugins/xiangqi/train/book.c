/* The opening book: the moves that masters chose often enough, and did well enough with. */
#include "ai/book.h"
#include "train.h"

enum
{
  BOOK_PLIES = 24,
  LEAST_GAMES = 8,
  LEAST_PERCENT = 38, /* of the points, for Black; Red should have 10 more */
};

/* A move in one game. The weight is the mover's result. */
static void
add_moves (GArray *all, const Game *game, gboolean mirrored)
{
  QpPosition position;

  set_up (&position, game, 0);
  for (int ply = 0; ply < MIN (game->length, BOOK_PLIES); ply++)
    {
      int from = move_from (game->moves[ply]), to = move_to (game->moves[ply]);
      Move move = mirrored ? make_move (from + 8 - 2 * file_of (from), to + 8 - 2 * file_of (to))
                           : game->moves[ply];
      BookEntry entry = { (guint32) (position.board.key >> 32), move,
                          (guint16) (ply % 2 ? 2 - game->result : game->result) };

      /* The mirror image answers a player who opens on the other wing, but does not open so itself.
       */
      entry.weight |= (guint16) (ply % 2 << 2);
      if (!mirrored || ply > 0)
        g_array_append_val (all, entry);
      board_make (&position.board, move);
    }
}

static int
compare (gconstpointer a, gconstpointer b)
{
  const BookEntry *one = a, *other = b;

  if (one->key != other->key)
    return one->key < other->key ? -1 : 1;
  return one->move - other->move;
}

void
run_book (char **arguments)
{
  g_autoptr (GPtrArray) games = read_games (arguments[0]);
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (BookEntry));

  for (guint i = 0; i < 2 * games->len; i++)
    add_moves (all, g_ptr_array_index (games, i / 2), i % 2 == 1);
  g_array_sort (all, compare);

  for (guint first = 0, end = 0; first < all->len; first = end)
    {
      BookEntry entry = g_array_index (all, BookEntry, first);
      guint halves = 0, least = LEAST_PERCENT + (entry.weight >> 2 ? 0 : 10);

      for (; end < all->len && compare (&entry, &g_array_index (all, BookEntry, end)) == 0; end++)
        halves += g_array_index (all, BookEntry, end).weight & 3;
      entry.weight = (guint16) MIN (halves, G_MAXUINT16);
      if (end - first >= LEAST_GAMES && halves * 50 >= least * (end - first))
        write_items (&entry, sizeof entry, 1);
    }
}
