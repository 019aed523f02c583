#include "book.h"

#include "movegen.h"

QP_EMBED (BookEntry, xiangqi_book, BOOK_FILE);

Move
book_choose (const Board *board, QpRandom *random)
{
  Move chosen = 0;
  int total = 0;

  for (const BookEntry *entry = xiangqi_book; entry < xiangqi_book_end; entry++)
    if (entry->key == board->key >> 32 && is_legal (board, entry->move)
        && qp_random_below (random, total += entry->weight) < entry->weight)
      chosen = entry->move;
  return chosen;
}
