#include "movetext.h"

#include "movegen.h"

#include <glib/gi18n-lib.h>

#define TAG_LETTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_"

enum
{
  WINDOW = 12, /* characters, which is more than any move has */
  MAX_BROKEN = 7,
  MAX_PLACEMENT = 120,
  MAX_NESTING = 8, /* of braces */
  MAX_WORD = 2000, /* bytes, after which prose is taken up afresh */
};

/* The characters ahead, with wide forms folded to ASCII, and where each starts. */
typedef struct
{
  gunichar c[WINDOW + 1];
  const char *at[WINDOW + 1];
} Window;

/* The length of "红：" or "黑方：", or 0. */
static gsize
measure_side (const char *text)
{
  const char *c = text;

  if (!is_one_of (read_folded (c), U"红紅黑"))
    return 0;
  c = g_utf8_next_char (c);
  c = read_folded (c) == U'方' ? g_utf8_next_char (c) : c;
  return read_folded (c) == ':' ? (gsize) (c - text) : 0;
}

/* A semicolon straight after a move parts it from the next. After a space it starts a comment. */
static const char *
skip_gap (const char *text)
{
  for (const char *start = text;; text = g_utf8_next_char (text))
    if (*text == '$' && g_ascii_isdigit (text[1]))
      text += strspn (text + 1, G_CSET_DIGITS);
    else if (measure_side (text) > 0)
      text += measure_side (text);
    else if (!is_one_of (read_folded (text), U" \n\t\f\x1a,;!?#|│、。")
             || (*text == ';' && text > start && g_ascii_isspace (text[-1])))
      return text;
}

static void
fill_window (Window *window, const char *text)
{
  for (int i = 0; i <= WINDOW; i++)
    {
      window->at[i] = text;
      window->c[i] = read_folded (text);
      if (*text != '\0')
        text = g_utf8_next_char (text);
    }
}

/* Reads 0 to 10, or gives -1. */
static int
read_rank (const gunichar *c, int *i)
{
  if (!is_digit (c[*i]))
    return -1;
  if (c[*i] != '1' || c[*i + 1] != '0')
    return (int) (c[(*i)++] - '0');
  *i += 2;
  return 10;
}

static int
read_file (const gunichar *c, int *i)
{
  return c[*i] >= 'a' && c[*i] < 'a' + N_FILES ? (int) (c[(*i)++] - 'a') : -1;
}

/* Reads a square, or part of one and then a whole one. Returns how many characters, or 0. */
static int
read_squares_from (const gunichar *c, int i, Squares *squares)
{
  int file = read_file (c, &i), rank = read_rank (c, &i), end = i;

  i += c[i] == 'x' || c[i] == '-';
  squares->to_file = read_file (c, &i);
  squares->to_rank = read_rank (c, &i);
  if (squares->to_file >= 0 && squares->to_rank >= 0)
    {
      squares->from_file = file;
      squares->from_rank = rank;
      return i;
    }

  *squares = (Squares){ squares->type, -1, -1, file, rank };
  return file >= 0 && rank >= 0 ? end : 0;
}

/* Case tells the horse's "Hg7" from the h-file soldier's "hg7". Since case does get changed, the
 * other sense is kept too, for where the first is not a legal move. */
static int
read_squares (const gunichar *text, Squares senses[2])
{
  gboolean capital = g_unichar_isupper (text[0]), iccs;
  Squares bare = { .to_file = -1 }, named = { .to_file = -1 };
  int bare_length = 0, named_length = 0, length;
  gunichar c[WINDOW + 1];

  for (int i = 0; i <= WINDOW; i++)
    c[i] = text[i] < 0x80 ? (gunichar) g_ascii_tolower ((char) text[i]) : text[i];

  if (read_file (c, &(int){ 0 }) >= 0)
    bare_length = read_squares_from (c, 0, &bare);
  if (c[0] < 0x80 && (named.type = type_from_letter ((char) c[0])) != 0)
    named_length = read_squares_from (c, 1, &named);

  /* Two whole squares in one case are ICCS, whose moves may run together. "C2e2" is a cannon's. */
  iccs = bare_length > 0 && bare.from_rank >= 0
         && capital == g_unichar_isupper (text[bare_length - 2 - (bare.to_rank == 10)]);
  bare.type = iccs ? 0 : SOLDIER;
  length = iccs ? bare_length : MAX (bare_length, named_length);
  bare.to_file = bare_length == length ? bare.to_file : -1;
  named.to_file = named_length == length ? named.to_file : -1;

  senses[0] = capital && !iccs ? named : bare;
  senses[1] = capital && !iccs ? bare : named;
  return iccs || !is_alnum (c[length]) ? length : 0;
}

static int
read_result (const gunichar *c, int *result)
{
  static const struct
  {
    const gunichar *text;
    Result result;
  } spellings[] = {
    { U"*", RESULT_UNKNOWN },    { U"1-0", RESULT_RED },      { U"0-1", RESULT_BLACK },
    { U"1/2-1/2", RESULT_DRAW }, { U"½-½", RESULT_DRAW },     { U"0.5-0.5", RESULT_DRAW },
    { U"}END", RESULT_UNKNOWN }, { U"}end", RESULT_UNKNOWN },
  };

  for (guint s = 0; s < G_N_ELEMENTS (spellings); s++)
    for (int i = 0;
         spellings[s].text[i] == 0 ? !is_alnum (c[i]) && c[i] != '*' : spellings[s].text[i] == c[i];
         i++)
      if (spellings[s].text[i] == 0)
        {
          *result = (int) spellings[s].result;
          return i;
        }
  return 0;
}

static gboolean
starts_phrase (const char *text)
{
  return skip_spaces (text) == text && scan_phrase (text, &(PrintedMove){ 0 }) != NULL;
}

/* "12.", "12、" or "12"; and before a move, "12)", "(12)" or "第12回合". */
static int
read_number (const Window *window, int *number)
{
  const gunichar *c = window->c;
  int first = c[0] == '(' || c[0] == U'第', i = first, end;

  for (*number = 0; i < 7 && is_digit (c[i]); i++)
    *number = *number * 10 + (int) (c[i] - '0');
  if (i == first)
    return 0;

  end = c[i] == ')' ? i + 1 : c[i] == U'回' && c[i + 1] == U'合' ? i + 2 : 0;
  end += end > 0 && is_one_of (c[end], U" :");
  if (end > 0 && (c[0] == U'第' || starts_phrase (window->at[end])))
    return end;
  if (first > 0)
    return 0;

  if (is_one_of (c[i], U".、:") && (c[i + 1] != '.' || c[i + 2] != '.' || c[i + 3] == '.'))
    return i + 1;
  return is_one_of (c[i], U" \t\n.…") || starts_phrase (window->at[i]) ? i : 0;
}

/* A word ends at a space, at PGN's punctuation, or with a Chinese sentence. */
static const char *
skip_word (const char *text)
{
  const char *start = text;
  gunichar last;

  do
    {
      last = g_utf8_get_char (text);
      text = g_utf8_next_char (text);
    }
  while (!is_one_of (last, U"。！？）") && text - start < MAX_WORD && strchr ("{()[", *text) == NULL
         && !is_one_of (read_folded (text), U" \t\n"));
  return text;
}

/* A short word that names a piece or a file, and has a number or a direction in it. */
static gboolean
is_broken_move (const Window *window, const char *end)
{
  gboolean named = is_one_of (
    window->c[0], U"车車俥硨马馬傌相象仕士帅帥将將炮砲包兵卒前后後KAEBHNRCPkaebhnrcpdfgi");
  int length = 0, n_digits = 0;

  while (length <= MAX_BROKEN && window->at[length] < end)
    n_digits += is_one_of (window->c[length++], U"0123456789一二三四五六七八九进進退平");
  return named && length <= (window->c[0] < 0x80 ? MAX_BROKEN : 5)
         && n_digits >= (window->c[0] < 0x80 ? 1 : (length + 1) / 2);
}

/* A sign of check, but not the start of "+R+1". */
static const char *
skip_check (const char *text)
{
  return read_folded (text) == '+' && !is_alnum (read_folded (g_utf8_next_char (text)))
           ? g_utf8_next_char (text)
           : text;
}

static Token
read_word (const char *text)
{
  Token token = { text, .kind = TOKEN_PROSE };
  Window window;
  int length;

  if ((token.end = scan_phrase (text, &token.phrase)) != NULL)
    {
      token.kind = TOKEN_PHRASE;
      token.end = skip_check (token.end);
      return token;
    }

  fill_window (&window, text);
  if ((length = read_result (window.c, &token.number)) > 0)
    token.kind = TOKEN_RESULT;
  else if ((length = read_squares (window.c, token.senses)) > 0)
    token.kind = TOKEN_SQUARES;
  else if ((length = read_number (&window, &token.number)) > 0)
    token.kind = TOKEN_NUMBER;
  else
    for (; length < WINDOW && is_one_of (window.c[length], U".…"); length++)
      token.kind = TOKEN_ELLIPSIS;

  token.end = length > 0 ? window.at[length] : skip_word (text);
  if (token.kind == TOKEN_SQUARES)
    token.end = skip_check (token.end);
  if (length == 0 && is_broken_move (&window, token.end))
    token.kind = TOKEN_BROKEN;
  return token;
}

/* Where a tag's value starts, or NULL if @text is no tag. */
static const char *
find_tag_value (const char *text)
{
  const char *c = text + 1 + strspn (text + 1, " ");

  if (!g_ascii_isalpha (*c))
    return NULL;
  c = skip_spaces (c + strspn (c, TAG_LETTERS));
  return *c == '"' ? c + 1 : NULL;
}

/* Quotes within a value are seldom escaped, and a backslash may be its last character. */
static const char *
find_tag_end (const char *value)
{
  for (const char *c = value; *c != '\0' && *c != '\n'; c++)
    {
      const char *after = *c == '"' ? c + 1 + strspn (c + 1, " ") : NULL;

      if (after != NULL && *after == ']')
        return after + 1;
      c += c[0] == '\\'
           && (c[1] == '\\' || (c[1] == '"' && (c[2] != ']' || strchr ("\n", c[3]) == NULL)));
    }
  return value + strcspn (value, "\n");
}

/* PGN ends a comment at the first closing brace, but people nest them. So braces nest wherever they
 * balance before the next game, and a lone opening one is only a character. */
static const char *
find_comment_end (const char *start)
{
  const char *first = start + strcspn (start, "}");
  int depth = 0;

  for (const char *c = start; *c != '\0' && depth <= MAX_NESTING; c += 1 + strcspn (c + 1, "{}["))
    {
      if (*c == '[' && c[-1] == '\n' && find_tag_value (c) != NULL)
        break;
      if ((depth += (*c == '{') - (*c == '}')) == 0)
        return c + 1;
    }
  return first + (*first != '\0');
}

/* The end of "position fen … moves ", whose first two words may be missing; or NULL. */
static const char *
skip_position (const char *text)
{
  const char *c = text + (g_str_has_prefix (text, "position fen ") ? strlen ("position fen ") : 0);
  int n_slashes = 0;

  for (; c - text < MAX_PLACEMENT && (g_ascii_isalnum (*c) || *c == '/'); c++)
    n_slashes += *c == '/';
  if (n_slashes != N_RANKS - 1)
    return NULL;

  c += strspn (c, " wrb-" G_CSET_DIGITS);
  return g_str_has_prefix (c, "moves ") ? c + strlen ("moves ") : NULL;
}

Token
next_token (const char *text)
{
  const char *start = skip_gap (text);

  if (*start == '\0')
    return (Token){ start, start, TOKEN_END };
  if (*start == '(' && g_ascii_isdigit (start[1]) && read_word (start).kind == TOKEN_NUMBER)
    return read_word (start);
  if (*start == '(' || *start == ')')
    return (Token){ start, start + 1, *start == '(' ? TOKEN_OPEN : TOKEN_CLOSE };
  if (*start == '[' && find_tag_value (start) != NULL)
    return (Token){ start, find_tag_end (find_tag_value (start)), TOKEN_TAG };
  if (skip_position (start) != NULL)
    return (Token){ start, skip_position (start), TOKEN_POSITION };
  if (*start == ';')
    return (Token){ start, start + strcspn (start, "\n"), TOKEN_COMMENT };
  return *start == '{' ? (Token){ start, find_comment_end (start), TOKEN_COMMENT }
                       : read_word (start);
}

char *
get_tag_name (const Token *token)
{
  const char *name = token->start + 1 + strspn (token->start + 1, " ");

  return g_strndup (name, strspn (name, TAG_LETTERS));
}

char *
get_tag_value (const Token *token)
{
  const char *start = find_tag_value (token->start), *end = token->end;
  GString *value = g_string_new (NULL);

  while (end > start && (end[-1] == ']' || end[-1] == ' '))
    end--;
  end -= end > start && end[-1] == '"';
  for (const char *c = start; c < end; c++)
    {
      c += c + 1 < end && c[0] == '\\' && (c[1] == '\\' || c[1] == '"');
      g_string_append_c (value, *c);
    }
  return g_string_free (value, FALSE);
}

static Move
resolve_squares (const Board *board, const Squares *squares, int first_rank, int *n_matches)
{
  Move moves[MAX_MOVES], match = 0;

  for (int i = generate_moves (board, moves) - 1; i >= 0; i--)
    {
      int from = move_from (moves[i]), to = move_to (moves[i]);

      if (file_of (to) == squares->to_file && rank_of (to) + first_rank == squares->to_rank
          && (squares->type == 0 || squares->type == type_of (board->squares[from]))
          && (squares->from_file < 0 || squares->from_file == file_of (from))
          && (squares->from_rank < 0 || squares->from_rank == rank_of (from) + first_rank)
          && is_legal (board, moves[i]))
        {
          match = moves[i];
          ++*n_matches;
        }
    }
  return match;
}

Move
resolve_token (const Board *board, const Token *token, Dialect dialect, GError **error)
{
  const PrintedMove *phrase = &token->phrase;
  gboolean vietnamese = phrase->vietnamese[0] != 0 && (dialect.vietnamese || phrase->usual[0] == 0);
  int n_matches = 0;
  Move move =
    token->kind == TOKEN_PHRASE
      ? notation_resolve (board, vietnamese ? phrase->vietnamese : phrase->usual, &n_matches)
      : resolve_squares (board, &token->senses[0], dialect.first_rank, &n_matches);

  if (n_matches == 0 && token->kind == TOKEN_SQUARES && dialect.caseless)
    move = resolve_squares (board, &token->senses[1], dialect.first_rank, &n_matches);

  if (n_matches == 1)
    return move;

  qp_set_error (error, QP_ERROR_ILLEGAL,
                n_matches > 1                  ? _ ("two pieces can play “%.*s”")
                : board->turn == QP_SIDE_FIRST ? _ ("Red cannot play “%.*s” here")
                                               : _ ("Black cannot play “%.*s” here"),
                (int) (token->end - token->start), token->start);
  return 0;
}
