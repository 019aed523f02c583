/* The master games, and wandering off from them. */
#include "ai/exchange.h"
#include "fen.h"
#include "train.h"

static gboolean
is_iccs (const char *text)
{
  return strlen (text) == 4 && (guint) (text[0] - 'a') < N_FILES && g_ascii_isdigit (text[1])
         && (guint) (text[2] - 'a') < N_FILES && g_ascii_isdigit (text[3]);
}

static Game *
parse_game (const char *line)
{
  g_auto (GStrv) words = g_strsplit_set (line, "\t ", -1);
  Game *game = g_malloc0 (sizeof (Game) + sizeof (Move) * g_strv_length (words));
  Board board;

  fen_read (START_FEN, &board, (int[2]){ 0 }, NULL);
  game->result = g_str_equal (words[0], "1-0") ? 2 : g_str_equal (words[0], "0-1") ? 0 : 1;
  for (char **word = words + 1; *word != NULL && is_iccs (*word); word++)
    {
      const char *text = *word;
      Move move = make_move (make_square (text[0] - 'a', text[1] - '0'),
                             make_square (text[2] - 'a', text[3] - '0'));

      if (!is_legal (&board, move))
        break;
      board_make (&board, game->moves[game->length++] = move);
    }
  return game;
}

GPtrArray *
read_games (const char *path)
{
  GPtrArray *games = g_ptr_array_new_with_free_func (g_free);
  gsize length;
  const char *text = map_file (path, 1, &length);

  for (const char *end = text + length, *stop; text < end; text = stop + 1)
    {
      g_autofree char *line = NULL;

      if ((stop = memchr (text, '\n', (gsize) (end - text))) == NULL)
        stop = end;
      if (stop > text)
        g_ptr_array_add (games, parse_game (line = g_strndup (text, (gsize) (stop - text))));
    }
  return games;
}

void
set_up (QpPosition *position, const Game *game, int n_moves)
{
  static QpPosition *start;

  if (start == NULL)
    start = fen_parse (START_FEN, NULL);
  *position = *start;
  for (int i = 0; i < MIN (n_moves, game->length); i++)
    position_advance (position, game->moves[i]);
}

gboolean
play_at_random (QpPosition *position, QpRandom *random, gboolean careful)
{
  Move moves[MAX_MOVES];
  int count = generate_legal_moves (&position->board, moves);
  Move move = count > 0 ? moves[qp_random_below (random, count)] : 0;

  for (int tries = 0; careful && count > 0 && tries < 6; tries++)
    {
      Move other = moves[qp_random_below (random, count)];

      if (exchange_reaches (&position->board, other, 0)
          && (position->board.squares[move_to (other)] != EMPTY
              || !exchange_reaches (&position->board, move, 0)))
        move = other;
    }
  if (move != 0)
    position_advance (position, move);
  return move != 0;
}

void
sample_set_score (Sample *self, int score)
{
  self->score = (gint16) CLAMP (score, -G_MAXINT16, G_MAXINT16);
  self->outlook = (guint16) (to_odds (self->score) * G_MAXUINT16);
}

Sample
sample_from_board (const Board *board, int score)
{
  Sample sample = { .result = -1 };

  sample_set_score (&sample, score);
  for (int piece = 0; piece < N_PIECES; piece++)
    for_each_square (square, board, piece)
      {
        QpPoint point = point_of_square (
          make_square (file_of ((int) square), own_rank (board->turn, (int) square)));

        sample.cells[point / 2] |= (guint8) ((piece ^ board->turn * 8) << (point % 2 * 4));
      }
  return sample;
}

void
sample_to_board (const Sample *self, Board *board)
{
  board_clear (board);
  for (QpPoint point = 0; point < N_POINTS; point++)
    if (sample_get_piece (self, point) != EMPTY)
      board_put (board, square_of_point (point), sample_get_piece (self, point));
}
