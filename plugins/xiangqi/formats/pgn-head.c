#include "pgn-head.h"

#include "layout.h"

enum
{
  PROBE_MOVES = 12,
  MAX_TAGS = 256,
  MAX_LEAD = 600, /* bytes before the moves, on their own line */
};

/* The keys of a WXF file, and of the lines that sites put above their lists. */
static const char *const keys[][2] = {
  { "RED", "Red" },       { "BLACK", "Black" }, { "DATE", "Date" },  { "EVENT", "Event" },
  { "RESULT", "Result" }, { "GAME", "Title" },  { "SITE", "Site" },  { "AUTHOR", "Author" },
  { "FORMAT", "Format" }, { "红方", "Red" },    { "紅方", "Red" },   { "黑方", "Black" },
  { "日期", "Date" },     { "赛事", "Event" },  { "賽事", "Event" }, { "结果", "Result" },
  { "結果", "Result" },   { "标题", "Title" },  { "標題", "Title" }, { "地点", "Site" },
  { "地點", "Site" },
};

static const char *
skip_line (const char *text)
{
  text += strcspn (text, "\n");
  return text + strspn (text, " \t\n");
}

static gboolean
starts_moves (const char *text, gboolean numbered)
{
  Token token = next_token (text), after;
  gboolean has_number = token.kind == TOKEN_NUMBER;

  if (numbered && (!has_number || token.number != 1))
    return FALSE;

  for (int i = 0; i < 4 && (token.kind == TOKEN_NUMBER || token.kind == TOKEN_ELLIPSIS); i++)
    token = next_token (token.end);
  if (!is_move (&token))
    return FALSE;

  after = next_token (token.end);
  return has_number || after.kind != TOKEN_PROSE
         || memchr (token.end, '\n', (gsize) (after.start - token.end)) != NULL;
}

/* Where moves start on the line at @text, or NULL. They may follow a lead-in. */
static const char *
find_moves (const char *text, gboolean first)
{
  static const char *const leads[] = { "START{", " moves ", ":", "：" };
  Token token = *text != '{' && *text != '[' ? next_token (text) : (Token){ .kind = TOKEN_END };

  if (token.kind == TOKEN_POSITION)
    return token.end;
  if (token.kind != TOKEN_END && starts_moves (text, !first))
    return text;

  for (gsize i = 0; i < MAX_LEAD && text[i] != '\0' && text[i] != '\n'; i++)
    {
      if (first && i > 0 && text[i] == '1' && !g_ascii_isalnum (text[i - 1]) && text[i + 1] == '.'
          && starts_moves (text + i, TRUE))
        return text + i;
      for (guint lead = 0; lead < (first ? G_N_ELEMENTS (leads) : 1); lead++)
        if (g_ascii_strncasecmp (text + i, leads[lead], strlen (leads[lead])) == 0
            && (lead != 1 || !has_link (text, i))
            && (lead == 0 || starts_moves (text + i + strlen (leads[lead]), FALSE)))
          return text + i + strlen (leads[lead]);
    }
  return NULL;
}

static gboolean
starts_tag (const char *text)
{
  return *text == '[' && next_token (text).kind == TOKEN_TAG;
}

const char *
find_game (const char *text, gboolean first)
{
  const char *start = text + strspn (text, " \t\n");

  for (const char *line = start; *line != '\0' && (!first || line - text < QP_SNIFF_LENGTH);
       line = skip_line (line))
    if (starts_tag (line))
      return line;
    else if (find_moves (line, first) != NULL)
      return start;
  return NULL;
}

static void
read_tags (Head *head, QpProps *root)
{
  g_autofree char *first_name = NULL;
  gboolean white = FALSE, named = FALSE;
  int count = 0;

  for (Token token = next_token (head->moves); token.kind == TOKEN_TAG;
       token = next_token (token.end))
    {
      g_autofree char *name = get_tag_name (&token);
      g_autofree char *value = get_tag_value (&token);

      if (count == 0)
        first_name = g_strdup (name);
      else if (g_str_equal (name, first_name) || count == MAX_TAGS)
        break; /* the next game, after one with no moves */

      if (g_ascii_strcasecmp (name, "FEN") == 0 && *g_strstrip (value) != '\0' && head->fen == NULL)
        head->fen = g_strdup (value);
      head->closed |= g_ascii_strcasecmp (name, "Result") == 0;
      white |= g_ascii_strcasecmp (name, "White") == 0;
      named |= qp_find_word (value, G_MAXSIZE, "xiangqi") != NULL
               || qp_find_word (value, G_MAXSIZE, "chinese chess") != NULL;
      if (root != NULL)
        set_tag (root, name, value);
      head->moves = token.end;
      count++;
    }
  head->foreign = white && !named;
}

/* Returns whether @line is "KEY value" or "key: value". A WXF file pads names with semicolons. */
static gboolean
read_key (char *line, QpProps *root)
{
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    if (g_ascii_strncasecmp (line, keys[i][0], strlen (keys[i][0])) == 0)
      {
        char *value = line + strlen (keys[i][0]);
        gsize gap = g_str_has_prefix (value, "：") ? strlen ("：") : strspn (value, ": \t");

        if (gap == 0 && *value != '\0')
          return FALSE;
        if (gap == 1 && *value == ' ' && g_ascii_islower (line[1]))
          return FALSE; /* a sentence: "Red wins" */
        value[strcspn (value, ";")] = '\0';
        set_tag (root, keys[i][1], value + gap);
        return TRUE;
      }
  return FALSE;
}

/* Web pages and word processors have many kinds of space. */
static char *
copy_with_plain_spaces (const char *start, const char *end)
{
  GString *copy = g_string_new (NULL);

  for (const char *c = start; c < end; c = g_utf8_next_char (c))
    g_string_append_unichar (copy, read_folded (c) == ' ' ? ' ' : g_utf8_get_char (c));
  return g_string_free (copy, FALSE);
}

static void
read_title (Head *head, QpProps *root)
{
  g_autoptr (GString) title = g_string_new (NULL);
  const char *moves = NULL;
  int count = 0;

  for (const char *line = head->moves; moves == NULL && *line != '\0'; line = head->moves)
    {
      g_autofree char *text = NULL;
      char *fen;

      moves = find_moves (line, TRUE);
      text = copy_with_plain_spaces (line, moves != NULL ? moves : line + strcspn (line, "\n"));
      head->moves = moves != NULL ? moves : skip_line (line);
      head->closed |= qp_find_word (text, G_MAXSIZE, "START{") != NULL;
      if ((fen = fen_find (text)) != NULL)
        {
          g_free (head->fen);
          head->fen = fen;
        }
      else if (root != NULL && count++ < MAX_TAGS && !read_key (g_strstrip (text), root)
               && !head->closed && !g_str_has_suffix (text, " moves"))
        g_string_append_c (g_string_append (title, text), '\n');
    }
  if (root != NULL)
    qp_props_add_comment (root, title->str);
}

Head
read_head (const char *text, QpProps *root)
{
  Head head = { text, starts_tag (text) };

  if (head.tagged)
    read_tags (&head, root);
  else
    read_title (&head, root);
  return head;
}

gboolean
has_chinese_numerals (const Token *token)
{
  return token->kind == TOKEN_PHRASE && token->phrase.usual[3] >= 0x80;
}

/* The first few moves of the main line. Returns how many. */
static int
list_first_moves (const Head *head, Token *moves, gboolean *ellipsis)
{
  g_autoptr (Layout) layout = layout_new (head->moves, head->tagged);
  int count = 0, depth = 0;

  for (Token token = layout_next (layout); count < PROBE_MOVES && !ends_game (&token);
       token = layout_next (layout))
    {
      depth = MAX (0, depth + (token.kind == TOKEN_OPEN) - (token.kind == TOKEN_CLOSE));
      *ellipsis |= count == 0 && token.kind == TOKEN_ELLIPSIS && token.end - token.start > 1;
      if (depth == 0 && is_move (&token))
        moves[count++] = token;
      if (token.kind == TOKEN_NUMBER && token.number == 1 && depth == 0 && count > 2)
        break;
    }
  return count;
}

static int
count_legal (Reading reading, const Token *moves, int n_moves)
{
  int count = 0;

  for (Move move;
       count < n_moves
       && (move = resolve_token (&reading.board, &moves[count], reading.dialect, NULL)) != 0;
       count++)
    board_make (&reading.board, move);
  return count;
}

static gboolean
is_caseless (const Token *moves, int n_moves)
{
  gboolean lower = FALSE, upper = FALSE;

  for (int i = 0; i < n_moves; i++)
    for (const char *c = moves[i].start; c < moves[i].end; c++)
      {
        lower |= g_ascii_islower (*c);
        upper |= g_ascii_isupper (*c);
      }
  return !lower || !upper;
}

/* How many more of @moves can be only Vietnamese than cannot be. */
static int
count_vietnamese_lead (const Token *moves, int n_moves)
{
  int lead = 0;

  for (int i = 0; i < n_moves; i++)
    if (moves[i].kind == TOKEN_PHRASE)
      lead += (moves[i].phrase.usual[0] == 0) - (moves[i].phrase.vietnamese[0] == 0);
  return lead;
}

/* The usual start is the same for both sides, so legality alone may not tell who opens. */
static QpSide
guess_opener (const Token *moves, int n_moves, gboolean ellipsis, gboolean sided, QpSide stated)
{
  if (n_moves > 0 && sided)
    return has_chinese_numerals (&moves[0]) ? QP_SIDE_FIRST : QP_SIDE_SECOND;
  if (n_moves > 1 && moves[0].kind == TOKEN_PHRASE && moves[1].kind == TOKEN_PHRASE
      && g_unichar_islower (moves[0].phrase.usual[0])
      && g_unichar_isupper (moves[1].phrase.usual[0]))
    return QP_SIDE_SECOND;
  return ellipsis ? QP_SIDE_SECOND : stated;
}

Reading
choose_reading (const Head *head, const Board *start)
{
  Token moves[PROBE_MOVES];
  gboolean ellipsis = FALSE;
  int n_moves = list_first_moves (head, moves, &ellipsis);
  Reading best = { .n_legal = -1 };
  gboolean sided = n_moves > 1
                   && has_chinese_numerals (&moves[0]) != has_chinese_numerals (&moves[1])
                   && moves[0].kind == moves[1].kind;
  int lead = count_vietnamese_lead (moves, n_moves);
  QpSide opener = guess_opener (moves, n_moves, ellipsis, sided, start->turn);

  for (int attempt = 0; attempt < 4 && best.n_legal < n_moves; attempt++)
    {
      /* Ranks matter only to squares, and the language only to phrases. */
      Dialect dialect = { attempt % 2, is_caseless (moves, n_moves),
                          lead != 0 ? lead > 0 : attempt % 2 };
      Reading reading = { *start, dialect, .sided = sided };

      if (start->turn != (attempt < 2 ? opener : qp_side_other (opener)))
        board_pass (&reading.board);
      reading.n_legal = count_legal (reading, moves, n_moves);
      reading.all_legal = reading.n_legal == n_moves;

      /* One lucky move is no reason to overrule the file. */
      if (reading.n_legal > best.n_legal + (attempt > 0 && !reading.all_legal && best.n_legal > 0)
          && !(sided && attempt >= 2))
        best = reading;
    }
  return best;
}
