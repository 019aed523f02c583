/* Positions for another engine to score: choosing them, asking, and reading the answers. */
#include "ai/search.h"
#include "fen.h"
#include "train.h"

#define ANSWER "Final evaluation"

/* Where the captures end. */
static gboolean
write_calm (Searcher *searcher, const QpPosition *position)
{
  Board board = position->board;
  Sample sample;

  searcher_set_position (searcher, position);
  quiesce (searcher, MAX_PLY, -QP_SCORE_INFINITE, QP_SCORE_INFINITE);
  for (int i = 0; i < searcher->frame->line_length; i++)
    board_make (&board, searcher->frame->line[i]);
  if (is_in_check (&board, board.turn))
    return FALSE;

  sample = sample_from_board (&board, 0);
  write_items (&sample, sizeof sample, 1);
  return TRUE;
}

/* Most of what a search looks at is a few poor moves away from a sound position. One walk in
 * sixteen goes far, into the endings that masters do not play out. */
void
run_sample (char **arguments)
{
  g_autoptr (GPtrArray) games = read_games (arguments[0]);
  gint64 left = (gint64) read_number (arguments[1]);
  QpRandom random = { qp_scramble ((guint64) read_number (arguments[2])) };
  Searcher *searcher = searcher_new (qp_table_new (12));
  QpPosition sound, position;

  while (left > 0)
    {
      const Game *game = g_ptr_array_index (games, qp_random_below (&random, (int) games->len));

      set_up (&sound, game, 0);
      for (int ply = 0; ply < game->length; ply++)
        {
          gboolean far = qp_random_below (&random, 16) == 0;
          int steps = qp_random_below (&random, far ? 160 : 7);

          position_advance (&sound, game->moves[ply]);
          position = sound;
          for (; steps > 0
                 && play_at_random (&position, &random, far || qp_random_chance (&random, 60));
               steps--)
            if (steps % 20 == 0)
              left -= write_calm (searcher, &position);
          left -= write_calm (searcher, &position);
        }
    }
}

void
run_ask (char **arguments)
{
  gsize count;
  const Sample *samples = map_file (arguments[0], sizeof (Sample), &count);

  for (gsize i = 0; i < count; i++)
    {
      g_autofree char *fen = NULL;
      Board board;

      sample_to_board (&samples[i], &board);
      printf ("position fen %s\neval\n", fen = fen_write (&board, (int[]){ 0, 1 }));
    }
}

/* As Stockfish and its kin answer "eval": in soldiers, for Red. */
void
run_label (char **arguments)
{
  gsize count, at = 0;
  const Sample *samples = map_file (arguments[0], sizeof (Sample), &count);
  char line[1024];

  while (at < count && fgets (line, sizeof line, stdin) != NULL)
    if (g_str_has_prefix (line, ANSWER))
      {
        Sample sample = samples[at++];
        const char *number = strpbrk (line, "+-0123456789");

        if (number == NULL)
          continue;
        sample_set_score (&sample, (int) CLAMP (g_ascii_strtod (number, NULL) * 100,
                                                -MAX_EVALUATION, MAX_EVALUATION));
        write_items (&sample, sizeof sample, 1);
      }
}
