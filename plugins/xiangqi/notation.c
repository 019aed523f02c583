#include "notation.h"

#include "fen.h"
#include "movegen.h"

#include <glib/gi18n-lib.h>

typedef enum
{
  RETREAT = -1,
  TRAVERSE,
  ADVANCE,
  NO_ACTION
} Action;

/* Which of several like pieces on a file. Positive values number soldiers instead. */
enum
{
  ANY_PLACE = 0,
  FRONT = -1,
  MIDDLE = -2,
  REAR = -3
};

/* A move as players say it. Each side counts files from 1 at its own right. */
typedef struct
{
  PieceType type;
  int file; /* or 0 */
  int place;
  Action action;
  int number; /* a distance or a file */
} Phrase;

static const char *const piece_words[][2][N_TYPES] = {
  [SCRIPT_SIMPLIFIED] = { { "", "帅", "仕", "相", "马", "车", "炮", "兵" },
                          { "", "将", "士", "象", "马", "车", "炮", "卒" } },
  [SCRIPT_TRADITIONAL] = { { "", "帥", "仕", "相", "傌", "俥", "炮", "兵" },
                           { "", "將", "士", "象", "馬", "車", "砲", "卒" } },
};
static const char *const action_words[][3] = { { "退", "平", "进" },
                                               { "退", "平", "進" },
                                               { "-", ".", "+" } };
static const char *const place_words[][4] = { { "", "前", "中", "后" },
                                              { "", "前", "中", "後" },
                                              { "", "+", ".", "-" } };
static const char *const numerals[2][10] = {
  { "", "一", "二", "三", "四", "五", "六", "七", "八", "九" },
  { "", "１", "２", "３", "４", "５", "６", "７", "８", "９" },
};

/* Also turns a side's file number, less one, back into a file of the board. */
static int
flip_file (QpSide side, int file)
{
  return side == QP_SIDE_FIRST ? N_FILES - 1 - file : file;
}

static gboolean
moves_in_lines (PieceType type)
{
  return type != ADVISOR && type != ELEPHANT && type != HORSE;
}

/* Where a piece stands among its like. */
typedef struct
{
  int on_file; /* how many are on its file, itself included */
  int ahead;   /* how many of those are in front of it */
  int stacked; /* how many share a file with another, on any file */
  int ordinal; /* its number among those: the right-hand file first, front to back */
} Standing;

static Standing
get_standing (const Board *board, int square)
{
  int piece = board->squares[square];
  QpSide side = side_of (piece);
  Standing standing = { 0 };

  for (int i = 0; i < N_FILES; i++)
    {
      int file = flip_file (side, i);
      int count = 0;

      for (int at = make_square (file, side == QP_SIDE_FIRST ? N_RANKS - 1 : 0);
           board->squares[at] != WALL; at -= forward (side))
        {
          if (at == square)
            {
              standing.ahead = count;
              standing.ordinal = standing.stacked + count + 1;
            }
          count += board->squares[at] == piece;
        }
      if (file == file_of (square))
        standing.on_file = count;
      if (count > 1)
        standing.stacked += count;
    }
  return standing;
}

static int
get_place (Standing standing)
{
  if (standing.ahead == 0)
    return FRONT;
  return standing.ahead == standing.on_file - 1 ? REAR : MIDDLE;
}

static Phrase
describe (const Board *board, Move move)
{
  int from = move_from (move), to = move_to (move);
  QpSide side = side_of (board->squares[from]);
  int gain = own_rank (side, to) - own_rank (side, from);
  Standing standing = get_standing (board, from);
  Phrase phrase = { .type = type_of (board->squares[from]),
                    .action = (Action) ((gain > 0) - (gain < 0)) };

  phrase.number =
    gain != 0 && moves_in_lines (phrase.type) ? ABS (gain) : flip_file (side, file_of (to)) + 1;

  /* Of two advisors or elephants on a file, only one can go each way. */
  if (standing.on_file == 1 || phrase.type == ADVISOR || phrase.type == ELEPHANT)
    phrase.file = flip_file (side, file_of (from)) + 1;
  else
    phrase.place = standing.stacked > 3 ? standing.ordinal : get_place (standing);
  return phrase;
}

Iccs
notation_to_iccs (Move move)
{
  int from = move_from (move), to = move_to (move);

  return (Iccs){ { (char) ('a' + file_of (from)), (char) ('0' + rank_of (from)),
                   (char) ('a' + file_of (to)), (char) ('0' + rank_of (to)) } };
}

static char *
format_wxf (Phrase phrase)
{
  char which = (char) ('0' + phrase.file);

  if (phrase.place > 0)
    which = (char) ('a' + phrase.place - 1);
  else if (phrase.place < 0)
    which = place_words[SCRIPT_WXF][-phrase.place][0];
  return g_strdup_printf ("%c%c%s%d", " KAEHRCP"[phrase.type], which,
                          action_words[SCRIPT_WXF][phrase.action + 1], phrase.number);
}

char *
notation_format (const Board *board, Move move, Script script)
{
  QpSide side = side_of (board->squares[move_from (move)]);
  Phrase phrase = describe (board, move);
  const char *piece, *action, *number;

  if (script == SCRIPT_WXF)
    return format_wxf (phrase);

  piece = piece_words[script][side][phrase.type];
  action = action_words[script][phrase.action + 1];
  number = numerals[side][phrase.number];
  if (phrase.place == ANY_PLACE)
    return g_strconcat (piece, numerals[side][phrase.file], action, number, NULL);
  return g_strconcat (phrase.place > 0 ? numerals[RED][phrase.place]
                                       : place_words[script][-phrase.place],
                      piece, action, number, NULL);
}

/* The place of @c among @characters, from 1, or 0. */
static int
find_character (const gunichar *characters, gunichar c)
{
  for (int i = 0; characters[i] != 0; i++)
    if (characters[i] == c)
      return i + 1;
  return 0;
}

static PieceType
read_type (gunichar c)
{
  static const gunichar *const spellings[N_TYPES] = { U"",         U"帅帥将將Gg", U"仕士",
                                                      U"相象",     U"马馬傌㐷",   U"车車俥伡硨砗",
                                                      U"炮砲包礮", U"兵卒Ss" };

  for (PieceType type = GENERAL; type < N_TYPES; type++)
    if (find_character (spellings[type], c) > 0)
      return type;
  return c < 128 ? type_from_letter ((char) c) : 0;
}

static int
read_number (gunichar c)
{
  return find_character (U"123456789", c) + find_character (U"一二三四五六七八九", c);
}

static Action
read_action (gunichar c)
{
  if (find_character (U"进進+", c) > 0)
    return ADVANCE;
  if (find_character (U"退-", c) > 0)
    return RETREAT;
  return find_character (U"平.=", c) > 0 ? TRAVERSE : NO_ACTION;
}

static int
read_place (gunichar c)
{
  return -(find_character (U"前中后", c) + find_character (U"+.-", c) + (c == U'後' ? -REAR : 0));
}

/* The first two characters name the piece: 炮二, 前炮, 一兵, 前七; C2, +C, C+, Pa. */
static gboolean
read_subject (const gunichar *text, Phrase *phrase)
{
  if (read_type (text[0]) != 0)
    {
      phrase->type = read_type (text[0]);
      phrase->file = read_number (text[1]);
      phrase->place = read_place (text[1]) + find_character (U"abcde", g_unichar_tolower (text[1]));
      return phrase->file != 0 || phrase->place != ANY_PLACE;
    }

  phrase->file = read_number (text[1]);
  phrase->type = phrase->file != 0 ? SOLDIER : read_type (text[1]);
  phrase->place = read_place (text[0]) + (phrase->type == SOLDIER ? read_number (text[0]) : 0);
  return phrase->type != 0 && phrase->place != ANY_PLACE;
}

static gboolean
read_phrase (const gunichar *text, Phrase *phrase)
{
  phrase->action = read_action (text[2]);
  phrase->number = read_number (text[3]);
  if (phrase->action == NO_ACTION || phrase->number == 0 || !read_subject (text, phrase))
    return FALSE;

  /* G and S also stand for guard and shi. A general or a soldier never goes two ranks at once. */
  if (find_character (U"GgSs", text[0]) > 0 && phrase->action != TRAVERSE && phrase->number > 1)
    phrase->type = ADVISOR;
  return TRUE;
}

static gboolean
is_subject (const Board *board, const Phrase *phrase, int square)
{
  Standing standing;

  if (board->squares[square] != make_piece (board->turn, phrase->type))
    return FALSE;
  if (phrase->file != 0 && file_of (square) != flip_file (board->turn, phrase->file - 1))
    return FALSE;
  if (phrase->place == ANY_PLACE)
    return TRUE;

  standing = get_standing (board, square);
  if (standing.on_file < 2)
    return FALSE;
  if (phrase->place < 0)
    return phrase->place == get_place (standing);
  return phrase->place == (phrase->file != 0 ? standing.ahead + 1 : standing.ordinal);
}

/* Where @phrase sends the piece on @from, or 0 if that is nowhere on the board. */
static int
find_target (QpSide side, const Phrase *phrase, int from)
{
  int file = flip_file (side, phrase->number - 1);
  int ranks = phrase->type == HORSE ? 3 - ABS (file - file_of (from)) : ABS (file - file_of (from));
  int rank;

  if (phrase->action != TRAVERSE && moves_in_lines (phrase->type))
    {
      file = file_of (from);
      ranks = phrase->number;
    }
  rank = rank_of (from) + ranks * (side == QP_SIDE_FIRST ? phrase->action : -phrase->action);
  if (rank < 0 || rank >= N_RANKS || (phrase->action != TRAVERSE && ranks < 1))
    return 0;
  return make_square (file, rank);
}

gboolean
notation_is_phrase (const gunichar *text)
{
  return read_phrase (text, &(Phrase){ 0 });
}

Move
notation_resolve (const Board *board, const gunichar *text, int *n_matches)
{
  Phrase phrase = { 0 };
  Move match = 0;

  read_phrase (text, &phrase);
  for (QpPoint point = 0; point < N_FILES * N_RANKS; point++)
    {
      int from = square_of_point (point);
      int to = is_subject (board, &phrase, from) ? find_target (board->turn, &phrase, from) : 0;
      gboolean legal = to != 0 && is_legal (board, make_move (from, to));

      if (legal || (to != 0 && match == 0))
        match = make_move (from, to);
      *n_matches += legal;
    }
  return match;
}

/* An illegal move is returned too, failing a better one, so that the rules can say what is wrong.
 */
static Move
resolve (const Board *board, const gunichar *phrase, const char *text, GError **error)
{
  int n_matches = 0;
  Move match = notation_resolve (board, phrase, &n_matches);

  if (match == 0)
    qp_set_error (error, QP_ERROR_ILLEGAL, _ ("No piece of the side to move can play “%s”"), text);
  else if (n_matches > 1)
    qp_set_error (error, QP_ERROR_INVALID,
                  _ ("Two pieces can play “%s”: say whether the front or the rear one"), text);
  return n_matches > 1 ? 0 : match;
}

static int
read_square (const gunichar *text)
{
  int file = find_character (U"abcdefghi", g_unichar_tolower (text[0]));
  int rank = find_character (U"0123456789", text[1]);

  return file > 0 && rank > 0 ? make_square (file - 1, rank - 1) : 0;
}

Move
notation_parse (const Board *board, const char *text, GError **error)
{
  g_autofree char *folded =
    g_str_is_ascii (text) ? g_strdup (text) : g_utf8_normalize (text, -1, G_NORMALIZE_ALL_COMPOSE);
  glong length = 0;
  g_autofree gunichar *c =
    folded != NULL ? g_utf8_to_ucs4_fast (g_strstrip (folded), -1, &length) : NULL;
  if (length == 4 || (length == 5 && c[2] == '-'))
    {
      int from = read_square (c), to = read_square (c + length - 2);

      if (from != 0 && to != 0)
        return make_move (from, to);
    }
  if (length == 4 && notation_is_phrase (c))
    return resolve (board, c, text, error);

  qp_set_error (error, QP_ERROR_INVALID,
                _ ("“%s” is not a move: write it like h2e2, 炮二平五 or C2.5"), text);
  return 0;
}
