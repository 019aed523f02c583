#include "fen.h"

#include "movegen.h"
#include "rules.h"

#include <glib/gi18n-lib.h>

#define MAX_FEN_LENGTH 400
#define MAX_COUNTER 1000000

static const char letters[] = " kabnrcp";
static const char other_letters[] = " kaehrcp";
static const int full_set[N_TYPES] = { 0, 1, 2, 2, 2, 2, 2, 5 };

static const char *const piece_names[N_PIECES] = {
  NULL,
  N_ ("red general"),
  N_ ("red advisor"),
  N_ ("red elephant"),
  N_ ("red horse"),
  N_ ("red chariot"),
  N_ ("red cannon"),
  N_ ("red soldier"),
  NULL,
  N_ ("black general"),
  N_ ("black advisor"),
  N_ ("black elephant"),
  N_ ("black horse"),
  N_ ("black chariot"),
  N_ ("black cannon"),
  N_ ("black soldier"),
};

PieceType
type_from_letter (char letter)
{
  for (PieceType type = GENERAL; type < N_TYPES; type++)
    if (g_ascii_tolower (letter) == letters[type]
        || g_ascii_tolower (letter) == other_letters[type])
      return type;
  return 0;
}

static gboolean
read_rank (Board *board, const char *text, int rank, GError **error)
{
  int file = 0;

  for (const char *c = text; *c != '\0'; c++)
    {
      PieceType type = type_from_letter (*c);

      if (type == 0 && (*c < '1' || *c > '9'))
        return qp_fail (error, QP_ERROR_INVALID, _ ("rank %d has “%.*s”, which is not a piece"),
                        rank, (int) (g_utf8_next_char (c) - c), c);
      if (type != 0 && file < N_FILES)
        board_put (board, make_square (file, rank),
                   make_piece (g_ascii_isupper (*c) ? QP_SIDE_FIRST : QP_SIDE_SECOND, type));
      file += type != 0 ? 1 : *c - '0';
    }
  return file == N_FILES
         || qp_fail (error, QP_ERROR_INVALID, _ ("rank %d has %d files, not 9"), rank, file);
}

static gboolean
read_ranks (Board *board, const char *text, GError **error)
{
  g_auto (GStrv) ranks = g_strsplit (text, "/", -1);

  if (g_strv_length (ranks) != N_RANKS)
    return qp_fail (error, QP_ERROR_INVALID, _ ("it has %u ranks, not 10"), g_strv_length (ranks));

  for (int i = 0; i < N_RANKS; i++)
    if (!read_rank (board, ranks[i], N_RANKS - 1 - i, error))
      return FALSE;
  return TRUE;
}

static gboolean
read_turn (Board *board, const char *word, GError **error)
{
  if (word == NULL || g_ascii_strcasecmp (word, "w") == 0 || g_ascii_strcasecmp (word, "r") == 0)
    return TRUE;
  if (g_ascii_strcasecmp (word, "b") != 0)
    return qp_fail (error, QP_ERROR_INVALID, _ ("the side to move is “%s”, not w, r or b"), word);

  board_pass (board);
  return TRUE;
}

/* After the side come up to two dashes, then up to two counters. */
static gboolean
read_counters (char **words, int counters[2], GError **error)
{
  int count = 0;

  for (; *words != NULL; words++)
    {
      guint64 number;

      if (count == 0 && g_str_equal (*words, "-"))
        continue;
      if (count == 2 || !g_ascii_string_to_unsigned (*words, 10, 0, MAX_COUNTER, &number, NULL))
        return qp_fail (error, QP_ERROR_INVALID, _ ("“%s” does not belong among the move counters"),
                        *words);
      counters[count++] = (int) number;
    }
  return TRUE;
}

static gboolean
can_stand (int piece, int square)
{
  QpSide side = side_of (piece);
  int file = file_of (square);
  int rank = own_rank (side, square);

  switch (type_of (piece))
    {
    case GENERAL:
      return is_in_palace (side, square);
    case ADVISOR:
      return is_in_palace (side, square) && (file + rank) % 2 == 1;
    case ELEPHANT:
      return rank <= 4 && rank % 2 == 0 && (file + rank) % 4 == 2;
    case SOLDIER:
      return rank > 0; /* exercises put them anywhere else, and the rules cope */
    default:
      return TRUE;
    }
}

static gboolean
check_piece (const Board *board, int square, GError **error)
{
  int piece = board->squares[square];
  char file = (char) ('a' + file_of (square));

  if (!can_stand (piece, square))
    return qp_fail (error, QP_ERROR_INVALID,
                    type_of (piece) == GENERAL ? _ ("the %s on %c%d is outside the palace")
                                               : _ ("no %s can ever stand on %c%d"),
                    _ (piece_names[piece]), file, rank_of (square));
  return TRUE;
}

gboolean
check_set (const Board *board, GError **error)
{
  int counts[N_PIECES] = { 0 };

  for (QpPoint point = 0; point < N_FILES * N_RANKS; point++)
    {
      int piece = board->squares[square_of_point (point)];

      if (piece != EMPTY && ++counts[piece] > full_set[type_of (piece)])
        return qp_fail (error, QP_ERROR_INVALID, _ ("there is one %s too many: a set has %d"),
                        _ (piece_names[piece]), full_set[type_of (piece)]);
    }
  return TRUE;
}

gboolean
check_possible (const Board *board, GError **error)
{
  for (QpPoint point = 0; point < N_FILES * N_RANKS; point++)
    if (board->squares[square_of_point (point)] != EMPTY
        && !check_piece (board, square_of_point (point), error))
      return FALSE;

  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    if (board->generals[side] == 0)
      return qp_fail (error, QP_ERROR_INVALID, _ ("there is no %s"),
                      _ (piece_names[make_piece (side, GENERAL)]));

  if (do_generals_face (board))
    return qp_fail (error, QP_ERROR_INVALID, _ ("the generals face each other"));
  if (is_in_check (board, qp_side_other (board->turn)))
    return qp_fail (error, QP_ERROR_INVALID, _ ("the side that has just moved is in check"));
  return TRUE;
}

/* Splits at any run of white space. Full-width forms, as Chinese input methods type, are folded. */
static GStrv
split_words (const char *text)
{
  g_autofree char *folded = g_utf8_normalize (text, -1, G_NORMALIZE_ALL_COMPOSE);
  return qp_split_words (folded != NULL ? folded : "");
}

static gboolean
read_fen (const char *text, Board *board, int counters[2], GError **error)
{
  g_auto (GStrv) words = NULL;

  if (strlen (text) > MAX_FEN_LENGTH)
    return qp_fail (error, QP_ERROR_INVALID, _ ("it is longer than %d characters"), MAX_FEN_LENGTH);

  words = split_words (text);
  if (words[0] == NULL)
    return qp_fail (error, QP_ERROR_INVALID, _ ("it is empty"));

  return read_ranks (board, words[0], error) && read_turn (board, words[1], error)
         && (words[1] == NULL || read_counters (words + 2, counters, error))
         && check_set (board, error);
}

static gboolean
name_fault (GError **error)
{
  g_prefix_error_literal (error, _ ("Bad FEN: "));
  return FALSE;
}

gboolean
fen_read (const char *text, Board *board, int counters[2], GError **error)
{
  counters[0] = 0;
  counters[1] = 1;
  board_clear (board);
  if (!read_fen (text, board, counters, error))
    return name_fault (error);

  counters[1] = MAX (counters[1], 1);
  return TRUE;
}

gboolean
fen_check (const Board *board, GError **error)
{
  return check_possible (board, error) || name_fault (error);
}

QpPosition *
fen_parse (const char *text, GError **error)
{
  int counters[2];
  Board board;

  if (!fen_read (text, &board, counters, error) || !fen_check (&board, error))
    return NULL;
  return position_new (&board, counters[0], counters[1]);
}

/* Several slashes, with a few letters and digits between each two, and a general among them. */
static gboolean
is_placement (const char *word, gsize length)
{
  int n_slashes = 0, run = 0;

  for (gsize i = 0; i < length; i++)
    {
      if ((word[i] == '/' && run == 0) || run > 12)
        return FALSE;
      n_slashes += word[i] == '/';
      run = word[i] == '/' ? 0 : run + 1;
    }
  return n_slashes >= 5 && n_slashes <= 12
         && (memchr (word, 'k', length) != NULL || memchr (word, 'K', length) != NULL);
}

/* It runs to the end of its line, to a quote, or to the moves that engines put after it. */
char *
fen_find (const char *text)
{
  static const char word_letters[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "/";

  for (const char *c = text; *c != '\0'; c += MAX (strspn (c, word_letters), 1))
    if (is_placement (c, strspn (c, word_letters)))
      {
        gsize length = strcspn (c, "\r\n\"];<");
        const char *moves = qp_find_word (c, length, " moves");

        return g_strndup (c, moves != NULL ? (gsize) (moves - c) : length);
      }
  return NULL;
}

char *
fen_format (const QpPosition *position)
{
  return fen_write (&position->board, (int[]){ position->quiet_plies, position->move_number });
}

char *
fen_write (const Board *board, const int counters[2])
{
  GString *text = g_string_new (NULL);

  for (QpPoint point = 0; point < N_FILES * N_RANKS; point++)
    {
      int piece = board->squares[square_of_point (point)];
      char letter = letters[type_of (piece)];

      if (point > 0 && point % N_FILES == 0)
        g_string_append_c (text, '/');

      if (piece != EMPTY)
        g_string_append_c (text,
                           side_of (piece) == QP_SIDE_FIRST ? g_ascii_toupper (letter) : letter);
      else if (text->len > 0 && g_ascii_isdigit (text->str[text->len - 1]))
        text->str[text->len - 1]++;
      else
        g_string_append_c (text, '1');
    }
  g_string_append_printf (text, " %c - - %d %d", board->turn == QP_SIDE_FIRST ? 'w' : 'b',
                          counters[0], counters[1]);
  return g_string_free (text, FALSE);
}
