/* Games as text: PGN in any notation, WXF files, and bare lists of moves. */
#include "layout.h"
#include "pgn-head.h"
#include "pgn.h"

#include <glib/gi18n-lib.h>

/* No shorter text can pass the limits on nodes: a move takes at least three bytes. */
#define LONG_TEXT 15000000

typedef struct
{
  Move move;
  guint8 captured;
} Ply;

/* Where a line stood when a variation left it. */
typedef struct
{
  QpNode *node;
  guint n_plies;
  Ply last;
} Fork;

typedef struct
{
  QpReader *reader;
  gboolean converted; /* the text is not the reader's data, so warnings cannot point into it */
  Layout *layout;
  Reading reading; /* whose board follows the moves */
  Board start;
  QpNode *root;
  QpNode *node;
  GArray *plies; /* from the root to `node` */
  GArray *forks;
  gboolean opening; /* no move has been read in this variation yet */
  GString *comment; /* for `node`; when opening, for its first move */
  const char *prose_end;

  /* Once move numbers are seen to count pairs, one that comes out of turn shows a missing move. */
  int number;
  guint numbered_ply;
  gboolean paired;
  gboolean missing;
} Game;

static void
warn (const Game *self, const char *at, const char *message)
{
  qp_reader_warn (self->reader, self->converted ? NULL : at, "%s", message);
}

static void
flush_comment (Game *self)
{
  if (self->comment->len > 0)
    qp_props_add_comment (qp_node_get_props (self->node), self->comment->str);
  g_string_truncate (self->comment, 0);
  self->prose_end = NULL;
}

static void
add_text (Game *self, const char *start, const char *end)
{
  if (self->comment->len > 0)
    g_string_append_c (self->comment, '\n');
  g_string_append_len (self->comment, start, end - start);
  self->prose_end = NULL;
}

/* Words that stand among the moves are kept as a comment, with the space that parts them. */
static void
add_prose (Game *self, const Token *token)
{
  if (self->prose_end != NULL && !layout_has_jumped (self->layout))
    g_string_append_len (self->comment, self->prose_end, token->end - self->prose_end);
  else
    add_text (self, token->start, token->end);
  self->prose_end = token->end;
}

static void
push_ply (Game *self, Move move)
{
  Ply ply = { move, (guint8) board_make (&self->reading.board, move) };

  g_array_append_val (self->plies, ply);
}

static void
unwind (Game *self, guint n_plies)
{
  for (guint i = self->plies->len; i > n_plies; i--)
    board_unmake (&self->reading.board, g_array_index (self->plies, Ply, i - 1).move,
                  g_array_index (self->plies, Ply, i - 1).captured);
  g_array_set_size (self->plies, n_plies);
}

/* A variation replaces the move before it. */
static void
open_variation (Game *self)
{
  Fork fork = { self->node, self->plies->len };

  if (!self->opening)
    flush_comment (self);
  if (fork.n_plies > 0 && !self->opening)
    {
      fork.last = g_array_index (self->plies, Ply, --fork.n_plies);
      unwind (self, fork.n_plies);
      self->node = qp_node_get_parent (self->node);
    }
  g_array_append_val (self->forks, fork);
  qp_reader_expect (self->reader, self->forks->len, 0);
  self->opening = TRUE;
}

/* One with no moves was a remark in brackets. */
static void
close_variation (Game *self)
{
  Fork fork = g_array_index (self->forks, Fork, self->forks->len - 1);

  if (!self->opening)
    flush_comment (self);
  g_array_set_size (self->forks, self->forks->len - 1);
  unwind (self, fork.n_plies);
  if (fork.last.move != 0)
    push_ply (self, fork.last.move);
  self->node = fork.node;
  self->opening = FALSE;
}

/* Nothing after a bad move can be placed. It is kept as text, to the end of its variation. */
static Token
give_up_line (Game *self, Token token, const char *cause)
{
  guint depth = 0;

  qp_reader_warn (self->reader, self->converted ? NULL : token.start,
                  _ ("move %u: %s. The rest of that line of play is kept as a comment"),
                  self->plies->len + 1, cause);
  self->prose_end = NULL;
  for (; !ends_game (&token) && (token.kind != TOKEN_CLOSE || depth > 0 || self->forks->len == 0);
       token = layout_next (self->layout))
    {
      depth += token.kind == TOKEN_OPEN ? 1 : token.kind == TOKEN_CLOSE && depth > 0 ? -1U : 0;
      add_prose (self, &token);
    }
  return token;
}

/* Returns the next token. */
static Token
read_move (Game *self, Token token)
{
  g_autoptr (GError) error = NULL;
  Move move = 0;

  if (token.kind == TOKEN_BROKEN)
    qp_set_error (&error, QP_ERROR_INVALID, _ ("“%.*s” is not a move"),
                  (int) (token.end - token.start), token.start);
  else if (self->missing
           || (self->reading.sided && has_chinese_numerals (&token)
               && self->reading.board.turn == QP_SIDE_SECOND))
    qp_set_error (&error, QP_ERROR_INVALID, _ ("a move is missing before “%.*s”"),
                  (int) (token.end - token.start), token.start);
  else
    move = resolve_token (&self->reading.board, &token, self->reading.dialect, &error);

  self->missing = FALSE;
  if (move == 0)
    return give_up_line (self, token, error->message);

  if (!self->opening)
    flush_comment (self);
  self->opening = FALSE;
  self->prose_end = NULL;
  self->node = add_move (self->reader, self->node, &self->start, move);
  push_ply (self, move);
  return layout_next (self->layout);
}

/* Returns FALSE if the number starts another game. */
static gboolean
read_number (Game *self, const Token *token)
{
  Token next = next_token (token->end);
  guint gap = self->plies->len - self->numbered_ply;

  if (!is_move (&next) && next.kind != TOKEN_ELLIPSIS && next.kind != TOKEN_BROKEN
      && token->end[-1] != '.')
    add_prose (self, token);
  if (!is_move (&next) || self->forks->len > 0 || token->number == self->number)
    return TRUE;
  if (token->number == 1 && self->plies->len > 2)
    return FALSE;

  self->missing = self->paired && token->number == self->number + 1 && gap == 1;
  self->paired = token->number == self->number + 1 && gap == 2;
  self->number = token->number;
  self->numbered_ply = self->plies->len;
  return TRUE;
}

static void
read_comment (Game *self, const Token *token)
{
  gboolean closed = *token->start == '{' && token->end[-1] == '}';

  add_text (self, token->start + 1, token->end - closed);
  if (!closed && *token->start == '{')
    warn (self, token->start, _ ("a comment is never closed"));
}

/* Returns the token that ends the game. */
static Token
read_moves (Game *self)
{
  Token token = layout_next (self->layout);

  while (!qp_reader_is_stopped (self->reader)
         && (!ends_game (&token)
             || (token.kind == TOKEN_RESULT && self->forks->len > 0
                 && next_token (token.end).kind == TOKEN_CLOSE)))
    {
      if (is_move (&token) || token.kind == TOKEN_BROKEN)
        {
          token = read_move (self, token);
          continue;
        }

      if (token.kind == TOKEN_NUMBER && !read_number (self, &token))
        break;
      if (token.kind == TOKEN_COMMENT)
        read_comment (self, &token);
      else if (token.kind == TOKEN_OPEN)
        open_variation (self);
      else if (token.kind == TOKEN_CLOSE && self->forks->len > 0)
        close_variation (self);
      else if (token.kind == TOKEN_PROSE)
        add_prose (self, &token);
      token = layout_next (self->layout);
    }

  flush_comment (self);
  return token;
}

static gboolean
begin_game (const Head *head, Reading *reading, int counters[2], GError **error)
{
  Board start;

  if (!fen_read (head->fen != NULL ? head->fen : START_FEN, &start, counters, error))
    return FALSE;
  *reading = choose_reading (head, &start);
  return TRUE;
}

static void
end_game (Game *self, const Head *head, const Token *last)
{
  QpProps *root = qp_node_get_props (self->root);

  if (self->forks->len > 0)
    warn (self, last->start, _ ("a variation is never closed"));
  else if (last->kind == TOKEN_END && head->closed && self->node != self->root)
    warn (self, last->start, _ ("nothing closes the moves, so the file may be cut off"));
  if (last->kind == TOKEN_RESULT && get_result (root) == RESULT_UNKNOWN)
    set_result (root, last->number);
}

/* Returns where the game ends. One whose FEN is bad keeps it, and so says why it does not open. */
static const char *
read_game (QpReader *reader, const char *text, gboolean converted)
{
  g_autoptr (GArray) plies = g_array_new (FALSE, FALSE, sizeof (Ply));
  g_autoptr (GArray) forks = g_array_new (FALSE, FALSE, sizeof (Fork));
  g_autoptr (GString) comment = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  QpNode *root = add_game (reader);
  Game game = { reader,         converted,      .root = root,      .node = root,
                .plies = plies, .forks = forks, .comment = comment };
  Head head = read_head (text, qp_node_get_props (root));
  g_autofree char *fen = head.fen;
  g_autoptr (Layout) layout = layout_new (head.moves, head.tagged);
  int counters[2];
  Token last;

  game.layout = layout;
  if (begin_game (&head, &game.reading, counters, &error))
    {
      game.start = game.reading.board;
      last = read_moves (&game);
      set_start (root, &game.start, counters);
    }
  else
    {
      qp_props_set (qp_node_get_props (root), "FEN", fen);
      last = give_up_line (&game, layout_next (layout), error->message);
      flush_comment (&game);
    }

  end_game (&game, &head, &last);
  return layout_get_rest (layout, &last);
}

/* How the first game reads. Returns FALSE if there is none, or if it is not xiangqi. */
static gboolean
probe (const char *text, Head *head, Reading *reading)
{
  const char *start = find_game (text, TRUE);
  int counters[2];

  if (start == NULL)
    return FALSE;

  *head = read_head (start, NULL);
  *reading = (Reading){ .n_legal = 0 };
  begin_game (head, reading, counters, NULL);
  g_clear_pointer (&head->fen, g_free);
  return !head->foreign || reading->all_legal;
}

static QpFit
sniff (const char *text, gsize size)
{
  Head head = { NULL };
  Reading reading;
  Token first;

  /* An XML record of some other format may quote moves in its comments. */
  if (g_str_has_prefix (text, "<?xml"))
    return QP_FIT_NONE;
  if (!probe (text, &head, &reading))
    return head.tagged ? QP_FIT_POSSIBLE : QP_FIT_NONE;
  if (head.tagged)
    return next_token (text).kind == TOKEN_TAG ? QP_FIT_CERTAIN : QP_FIT_LIKELY;
  if (reading.n_legal >= 3)
    return QP_FIT_LIKELY;

  for (first = next_token (head.moves); first.kind == TOKEN_NUMBER || first.kind == TOKEN_ELLIPSIS;)
    first = next_token (first.end);
  if (reading.all_legal && first.kind == TOKEN_SQUARES && first.senses[0].type == 0)
    return QP_FIT_LIKELY;
  return first.kind == TOKEN_PHRASE || qp_find_line (text, "START{") != NULL
             || (reading.n_legal > 0 && strchr (text, '/') != NULL)
           ? QP_FIT_LIKELY
           : QP_FIT_NONE;
}

/* Blocks of tags, or, in a text with none, lines that start at move 1. */
static gsize
count_games (const char *text)
{
  gsize n_heads = 0, n_firsts = 0;
  gboolean in_head = FALSE;

  for (const char *line = text; *line != '\0'; line += strspn (line, " \t\n"))
    {
      const char *end = line + strcspn (line, "\n");
      gboolean is_tag = *line == '[' && memchr (line, '"', (gsize) (end - line)) != NULL;

      n_heads += is_tag && !in_head;
      n_firsts += line[0] == '1' && line[1] == '.';
      in_head = is_tag;
      line = end;
    }
  return n_heads > 0 ? n_heads : n_firsts;
}

/* Every move ends in a digit or a numeral, and then a space. That is enough to count them by. */
static void
count_ahead (QpReader *reader, const char *text)
{
  gsize in_game = 0, in_file = 0;

  for (const char *c = text;
       *c != '\0' && (in_file % 4096 != 1 || qp_reader_expect (reader, in_game, in_file)); c++)
    if (*c == '{' || *c == '[')
      {
        in_game = *c == '[' ? 0 : in_game;
        c += strcspn (c, *c == '{' ? "}" : "\n") - 1;
      }
    else if ((c[1] == ' ' || c[1] == '\n') && ((guchar) *c >= 0x80 || g_ascii_isdigit (*c)))
      {
        in_game++;
        in_file++;
      }
  qp_reader_expect (reader, in_game, in_file);
}

static gboolean
read_games (QpReader *reader, const char *text, gsize size, gboolean converted, GError **error)
{
  Head head = { NULL };
  Reading reading;

  if (!probe (text, &head, &reading))
    return qp_fail (error, QP_ERROR_INVALID,
                    head.tagged ? _ ("It is a PGN of another game, such as Western chess")
                                : _ ("It has neither the tags nor the moves of a PGN file"));
  if (qp_reader_expect_games (reader, count_games (text)) && size > LONG_TEXT)
    count_ahead (reader, text);

  for (const char *at = find_game (text, TRUE); at != NULL && !qp_reader_is_stopped (reader);)
    {
      const char *end = read_game (reader, at, converted);
      Token after = next_token (end);

      at = end > at ? find_game (end, FALSE) : NULL;
      if (after.kind == TOKEN_NUMBER && after.number > 1)
        after = next_token (after.end);
      if (is_move (&after))
        qp_reader_warn (reader, converted ? NULL : after.start,
                        _ ("skipped moves that follow the result"));
    }
  return TRUE;
}

static gboolean
read_pgn (QpReader *reader, const char *text, gsize size, GError **error)
{
  return read_games (reader, text, size, FALSE, error);
}

const QpFormat pgn_format = { sizeof (QpFormat),    "pgn", "PGN",    "pgn wxf",
                              QP_FORMAT_COLLECTION, sniff, read_pgn, write_chinese_pgn };

static QpFit
sniff_nothing (const char *text, gsize size)
{
  return QP_FIT_NONE;
}

static gboolean
read_gb18030 (QpReader *reader, const char *data, gsize size, GError **error)
{
  g_autofree char *text = g_convert (data, (gssize) size, "UTF-8", "GB18030", NULL, &size, error);

  return text != NULL && read_games (reader, g_strdelimit (text, "\r", ' '), size, TRUE, error);
}

/* These two have readers only so that the shell can read back what it wrote. */
const QpFormat iccs_format = { sizeof (QpFormat),    "iccs",        "PGN (ICCS)", "pgn",
                               QP_FORMAT_COLLECTION, sniff_nothing, read_pgn,     write_iccs_pgn };
const QpFormat gb18030_format = {
  sizeof (QpFormat), "gb18030",    "PGN (GB18030)",  "pgn", QP_FORMAT_COLLECTION | QP_FORMAT_BINARY,
  sniff_nothing,     read_gb18030, write_gb18030_pgn
};
