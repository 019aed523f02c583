#include "openings.h"

#include "fen.h"

#include <glib/gi18n-lib.h>

/* An opening is known by where a few pieces stand, so the order of the moves does not matter. Each
 * refines the last one above it that is less deep, and holds for the mirror image too. */
typedef struct
{
  int depth;
  int last_ply;       /* by which it must have come about */
  const char *pieces; /* as in a FEN, each with its square; "-" is an empty one */
  const char *name;
} Opening;

static const Opening openings[] = {
  { 1, 1, "Ce2 Cb2", N_ ("Central Cannon") },
  { 2, 4, "ce7 cb7", N_ ("Same Direction Cannons") },
  { 3, 8, "Rh0 ri8", N_ ("Same Direction Cannons: Filed against Ranked Chariot") },
  { 3, 8, "Ri1 rh9", N_ ("Same Direction Cannons: Ranked against Filed Chariot") },
  { 2, 2, "ce7 ch7", N_ ("Opposite Direction Cannons") },
  { 2, 8, "ce7 ng7 nb9 -b7", N_ ("Deferred Opposite Direction Cannons") },
  { 2, 10, "nc7 ng7 cf7", N_ ("Central Cannon against Sandwiched Horses") },
  { 2, 10, "nc7 ng7 cd7", N_ ("Central Cannon against Sandwiched Horses") },
  { 2, 8, "ng7 rh9 ci7 nb9", N_ ("Central Cannon against Three-Step Tiger") },
  { 2, 10, "nc7 ni7", N_ ("Central Cannon against Single Horse") },
  { 2, 10, "ng7 na7", N_ ("Central Cannon against Single Horse") },
  { 2, 12, "nc7 ng7", N_ ("Central Cannon against Screen Horses") },
  { 3, 13, "Rh6", N_ ("Central Cannon with Crossing Chariot against Screen Horses") },
  { 4, 14, "ci7",
    N_ ("Central Cannon with Crossing Chariot against Screen Horses: Chariot Trade") },
  { 4, 14, "nf5",
    N_ ("Central Cannon with Crossing Chariot against Screen Horses: Riverbank Horse") },
  { 3, 13, "Ce2 Cd2", N_ ("5-6 Cannons against Screen Horses") },
  { 3, 13, "Ce2 Cc2", N_ ("5-7 Cannons against Screen Horses") },
  { 3, 13, "Ce2 Cb6", N_ ("5-8 Cannons against Screen Horses") },
  { 3, 13, "Ce2 Ca2", N_ ("5-9 Cannons against Screen Horses") },
  { 3, 13, "Ce2 Cb4", N_ ("Central and Riverbank Cannons against Screen Horses") },
  { 1, 1, "Pc4", N_ ("Soldier Opening") },
  { 2, 2, "pg5", N_ ("Soldier against Soldier") },
  { 2, 2, "cc7 ch7", N_ ("Soldier Opening against Thundering Cannon") },
  { 1, 1, "Be2 Bc0", N_ ("Elephant Opening") },
  { 2, 2, "ce7", N_ ("Elephant Opening against Central Cannon") },
  { 2, 2, "cd7 cb7", N_ ("Elephant Opening against Cross-Palace Cannon") },
  { 2, 2, "cf7 ch7", N_ ("Elephant Opening against Cross-Palace Cannon") },
  { 2, 2, "cf7 cb7", N_ ("Elephant Opening against Palace-Corner Cannon") },
  { 2, 2, "cd7 ch7", N_ ("Elephant Opening against Palace-Corner Cannon") },
  { 2, 2, "be7 bc9", N_ ("Same Direction Elephants") },
  { 2, 2, "be7 bg9", N_ ("Opposite Direction Elephants") },
  { 1, 1, "Nc2", N_ ("Horse Opening") },
  { 1, 1, "Cd2 Cb2", N_ ("Cross-Palace Cannon") },
  { 1, 1, "Cf2 Cb2", N_ ("Palace-Corner Cannon") },
  { 1, 1, "Ae1", N_ ("Advisor Opening") },
  { 1, 1, "Na2", N_ ("Edge Horse Opening") },
  { 0 },
};

static gboolean
holds (const Opening *opening, const Board *board, gboolean mirrored)
{
  for (const char *c = opening->pieces; c != NULL; c = c[3] != '\0' ? c + 4 : NULL)
    {
      int piece = *c == '-' ? EMPTY
                            : make_piece (g_ascii_islower (*c) ? QP_SIDE_SECOND : QP_SIDE_FIRST,
                                          type_from_letter (*c));

      if (board->squares[make_square (mirrored ? 'i' - c[1] : c[1] - 'a', c[2] - '0')] != piece)
        return FALSE;
    }
  return TRUE;
}

/* @known may be NULL. */
static const Opening *
refine (const Opening *known, const Board *board, int ply, gboolean mirrored)
{
  int depth = known != NULL ? known->depth : 0;

  for (const Opening *next = known != NULL ? known + 1 : openings; next->depth > depth; next++)
    if (next->depth == depth + 1 && ply <= next->last_ply && holds (next, board, mirrored))
      {
        known = next;
        depth++;
      }
  return known;
}

const char *
name_opening (const Move *moves, int n_moves)
{
  const Opening *known[2] = { NULL, NULL };
  Board board;

  fen_read (START_FEN, &board, (int[2]){ 0 }, NULL);
  for (int ply = 1; ply <= n_moves; ply++)
    {
      board_make (&board, moves[ply - 1]);
      for (int mirrored = 0; mirrored < 2; mirrored++)
        known[mirrored] = refine (known[mirrored], &board, ply, mirrored);
    }
  if (known[0] == NULL)
    return known[1] != NULL ? known[1]->name : NULL;
  return known[0]->name;
}
