#include "layout.h"

enum
{
  LOOK_AHEAD = 48, /* tokens, within a line */
  MAX_LINES_AHEAD = 64,
  MAX_COLUMNS = 8,
  UNKNOWN = G_MININT,
};

/* A move's number, and whether dots after it say that the move is Black's. */
typedef struct
{
  const char *start;
  int number; /* or 0 if the token is not the number of a move */
  gboolean second;
} Label;

struct Layout
{
  gboolean tagged;
  const char *at;
  gboolean begun;
  gboolean after_remark;
  gboolean has_asides; /* the main line has gone on after words, on their line */
  int depth;           /* of variations */

  /* How far the main line has got. */
  int n_plies;
  int number;
  int numbered_ply;
  int step; /* plies from one number to the next, or 0 until that is seen */

  /* The next line that starts with a move or its number; or, with no number, the game's end. */
  Label next_line;
  gboolean has_next_line;
  gboolean has_doubtful_line; /* before that one: a move, and then words */

  GArray *cells; /* of Label: rows of the columns to the right, which wait for their turn */
  guint n_cells_read;
  const char *resume; /* while a cell is read, where the left column goes on */
  gboolean jumped;
};

Layout *
layout_new (const char *text, gboolean tagged)
{
  Layout *self = g_new0 (Layout, 1);

  self->tagged = tagged;
  self->at = self->next_line.start = text;
  self->cells = g_array_new (FALSE, FALSE, sizeof (Label));
  return self;
}

void
layout_free (Layout *self)
{
  g_array_unref (self->cells);
  g_free (self);
}

static gboolean
starts_line (const char *previous_end, const Token *token)
{
  return memchr (previous_end, '\n', (gsize) (token->start - previous_end)) != NULL;
}

static gboolean
takes_turn (const Token *token)
{
  return is_move (token) || token->kind == TOKEN_BROKEN;
}

/* Clock times, scores and signs such as "+-" are no words. */
static gboolean
is_word (const Token *token)
{
  int n_letters = 0;

  for (const char *c = token->start; token->kind == TOKEN_PROSE && c < token->end;
       c = g_utf8_next_char (c))
    n_letters += g_unichar_isalpha (g_utf8_get_char (c));
  return n_letters > 0 && *token->start != '['
         && (n_letters > 2 || !g_ascii_isdigit (*token->start));
}

static Label
read_label (const Token *token)
{
  Label label = { token->start };
  Token next;

  if (token->kind != TOKEN_NUMBER)
    return label;
  for (next = next_token (token->end); next.kind == TOKEN_ELLIPSIS; next = next_token (next.end))
    label.second |= next.end - next.start > 1;
  label.number = takes_turn (&next) ? token->number : 0;
  return label;
}

/* How many moves the main line lacks before @label. It is negative for a move that is past. */
static int
count_due (const Layout *self, Label label)
{
  if (label.number == 0)
    return UNKNOWN;
  if (self->number == 0)
    return self->n_plies == 0 ? 2 * (label.number - 1) : UNKNOWN;
  return self->numbered_ply + (label.number - self->number) * (self->step == 1 ? 1 : 2)
         + label.second - self->n_plies;
}

typedef enum
{
  AHEAD_NO_WORDS,
  AHEAD_WORDS,
  AHEAD_WORDS_AND_MOVE, /* after them */
} Ahead;

/* What follows @token on its line. */
static Ahead
look_ahead (Token token)
{
  Ahead ahead = AHEAD_NO_WORDS;

  for (int i = 0; i < LOOK_AHEAD; i++)
    {
      const char *end = token.end;

      token = next_token (end);
      if (starts_line (end, &token) || ends_game (&token) || token.kind == TOKEN_OPEN)
        break;
      if (ahead == AHEAD_WORDS && is_move (&token))
        return AHEAD_WORDS_AND_MOVE;
      ahead = is_word (&token) ? AHEAD_WORDS : ahead;
    }
  return ahead;
}

/* Looks on from the line of @from, unless an earlier look went past it. */
static void
find_next_line (Layout *self, const char *from)
{
  if (self->next_line.start > from)
    return;

  self->has_doubtful_line = FALSE;
  for (int i = 0; i < MAX_LINES_AHEAD; i++)
    {
      Token token = next_token (from + strcspn (from, "\n"));
      Label label = read_label (&token);
      gboolean ends = ends_game (&token) || (label.number == 1 && self->n_plies > 2);

      self->next_line = ends ? (Label){ token.start } : label;
      self->has_next_line = !ends;
      if (ends || label.number != 0 || (is_move (&token) && look_ahead (token) == AHEAD_NO_WORDS))
        return;
      self->has_doubtful_line |= is_move (&token);
      from = token.end;
    }
}

/* Whether the character before @token, spaces aside, closes a sentence that began at @start. */
static gboolean
follows_sentence (const char *start, const Token *token)
{
  const char *c = token->start;

  while (c > start && is_one_of (read_folded (c = g_utf8_prev_char (c)), U" \t"))
    ;
  return is_one_of (read_folded (c), U".。!?)");
}

/* Whether a later sentence on the line starts with the same number as @label. */
static gboolean
is_repeated (Label label)
{
  Token token = next_token (label.start);

  for (int i = 0; i < LOOK_AHEAD; i++)
    {
      const char *end = token.end;
      Label later;

      token = next_token (end);
      if (starts_line (end, &token) || ends_game (&token))
        break;
      later = read_label (&token);
      if (later.number == label.number && later.second == label.second
          && follows_sentence (label.start, &token))
        return TRUE;
    }
  return FALSE;
}

/* A sentence, as far as it has been read. */
typedef struct
{
  const char *start;
  const char *end;
  gboolean has_own_line;
  int depth;

  /* The moves that it ends with, and where it ends without all of them, or without the last. */
  int n_moves;
  gboolean moves_follow_sentence;
  const char *before_moves;
  const char *before_last_move;
} Remark;

/* Where @remark ends if @n_due of its moves belong to the main line, or NULL if it has too few. */
static const char *
give_back (const Remark *remark, int n_due)
{
  if (n_due == 0)
    return remark->end;
  if (n_due == remark->n_moves)
    return remark->before_moves;
  return n_due == 1 && remark->n_moves > 1 ? remark->before_last_move : NULL;
}

/* Where @remark ends if the main line goes on at the number in @token, or else NULL. */
static const char *
end_at_number (const Layout *self, const Remark *remark, const Token *token)
{
  Label label = read_label (token);
  int n_due = count_due (self, label), n_due_below = count_due (self, self->next_line);

  if (n_due < 0 || (n_due_below != UNKNOWN && n_due_below <= n_due))
    return NULL;
  if (follows_sentence (remark->start, token)
      || ((!remark->has_own_line || n_due_below != UNKNOWN) && !is_repeated (label)))
    return give_back (remark, n_due);
  return NULL;
}

/* The moves at the end of a line are the main line's if the next number needs them. Failing a
 * number, they are if they stand apart from the sentence, or if the list is known to do that. */
static const char *
end_with_line (const Layout *self, const Remark *remark)
{
  int n_due = count_due (self, self->next_line);
  gboolean reply_due = self->number != 0 && self->n_plies - self->numbered_ply == 1;
  gboolean aside = !remark->has_own_line && self->has_asides;

  if (self->has_doubtful_line && self->number != 0)
    return remark->end;
  if (n_due != UNKNOWN)
    return n_due > 0 && give_back (remark, n_due) != NULL ? give_back (remark, n_due) : remark->end;
  if (remark->n_moves == 0)
    return remark->end;
  if (self->number == 0)
    return remark->moves_follow_sentence || (!remark->has_own_line && remark->n_moves > 1)
             ? remark->before_moves
             : remark->end;
  return reply_due && !self->has_next_line && (remark->moves_follow_sentence || aside)
           ? remark->before_last_move
           : remark->end;
}

static void
extend_remark (Remark *remark, const Token *token)
{
  remark->depth += (token->kind == TOKEN_OPEN) - (token->kind == TOKEN_CLOSE && remark->depth > 0);
  if (!is_move (token) || remark->depth > 0)
    remark->n_moves = 0;
  else
    {
      if (remark->n_moves++ == 0)
        {
          remark->before_moves = remark->end;
          remark->moves_follow_sentence = follows_sentence (remark->start, token);
        }
      remark->before_last_move = remark->end;
    }
  remark->end = token->end;
}

/* PGN's own comments and variations may follow a word, and a result may end its line. */
static gboolean
interrupts (const Layout *self, const Remark *remark, const Token *token)
{
  Token next;

  if (*token->start == '{' || token->kind == TOKEN_TAG)
    return TRUE;
  if (token->kind != TOKEN_OPEN && token->kind != TOKEN_RESULT)
    return FALSE;

  next = next_token (token->end);
  if (token->kind == TOKEN_RESULT)
    return (next.kind == TOKEN_END || starts_line (token->end, &next))
           && (!remark->has_own_line || self->next_line.number == 0);
  return !remark->has_own_line && remark->depth == 0 && next.kind == TOKEN_NUMBER;
}

/* The end of the sentence that @first starts. */
static const char *
find_remark_end (Layout *self, const Token *first, gboolean has_own_line)
{
  Remark remark = { first->start, first->end, has_own_line };
  const char *end = NULL;

  find_next_line (self, first->start);
  while (end == NULL)
    {
      Token token = next_token (remark.end);

      if (token.kind == TOKEN_END || starts_line (remark.end, &token)
          || interrupts (self, &remark, &token))
        end = end_with_line (self, &remark);
      else if (remark.depth > 0 || (end = end_at_number (self, &remark, &token)) == NULL)
        extend_remark (&remark, &token);
    }
  self->has_asides |= !has_own_line && end < remark.end;
  return end;
}

/* Whether a line that starts with a move or its number is a sentence all the same: "P7+1 is slow".
 * It is if it has words, or carries on a sentence, and the list has no room for that move. */
static gboolean
is_sentence (Layout *self, const Token *first)
{
  Label label = read_label (first);
  Ahead ahead;
  int n_due;

  if (self->tagged || (label.number == 0 && !takes_turn (first))
      || (label.number == 1 && self->n_plies > 2))
    return FALSE;
  ahead = look_ahead (*first);
  if (ahead == AHEAD_NO_WORDS && (!self->after_remark || label.number != 0))
    return FALSE;

  find_next_line (self, first->start);
  if ((n_due = count_due (self, self->next_line)) != UNKNOWN)
    return n_due == 0;
  if (label.number != 0)
    return !self->has_next_line && self->number != 0 && count_due (self, label) < 0;
  if (self->step != 2 || ahead == AHEAD_NO_WORDS)
    return FALSE;
  return self->n_plies - self->numbered_ply == 2
         || (ahead == AHEAD_WORDS_AND_MOVE && !self->has_next_line);
}

static const Label *
peek_cell (const Layout *self)
{
  return self->n_cells_read < self->cells->len
           ? &g_array_index (self->cells, Label, self->n_cells_read)
           : NULL;
}

/* A number in the middle of a line is in another column if it skips some. That column must have
 * begun above it; or the first number skipped must head an earlier column, or the next line. */
static gboolean
starts_cell (Layout *self, const Token *token)
{
  const Label *cell = peek_cell (self);
  guint n_waiting = self->cells->len - self->n_cells_read;

  if (token->kind != TOKEN_NUMBER || self->number == 0 || token->number <= self->number + 1
      || read_label (token).number == 0)
    return FALSE;
  if (cell != NULL && cell->number == self->number + 1)
    return TRUE;
  for (guint i = 1; cell != NULL && i <= MIN (n_waiting, MAX_COLUMNS); i++)
    if (cell[n_waiting - i].number == token->number - 1)
      return TRUE;

  find_next_line (self, token->start);
  return self->next_line.number == self->number + 1;
}

/* At the start of a line, whether the next cell comes before @token. */
static gboolean
is_cell_due (const Layout *self, const Token *token)
{
  const Label *cell = peek_cell (self);

  return cell != NULL
         && (cell->number == self->number + 1 || ends_game (token) || read_label (token).number == 1
             || read_label (token).number > cell->number);
}

/* The next token in the order of the columns. */
static Token
read_in_order (Layout *self, gboolean *new_line)
{
  Token token = next_token (self->at);

  self->jumped = FALSE;
  *new_line = !self->begun || starts_line (self->at, &token) || token.kind == TOKEN_END;
  if (self->depth > 0)
    return token;

  if (!*new_line && starts_cell (self, &token))
    {
      g_array_append_vals (self->cells, &(Label){ token.start, token.number }, 1);
      self->at = token.start + strcspn (token.start, "\n");
      token = next_token (self->at);
      self->jumped = *new_line = TRUE;
    }
  if (*new_line && self->resume != NULL)
    {
      token = next_token (self->at = g_steal_pointer (&self->resume));
      self->jumped = TRUE;
    }
  if (*new_line && is_cell_due (self, &token))
    {
      self->resume = self->at;
      token = next_token (g_array_index (self->cells, Label, self->n_cells_read++).start);
      self->jumped = TRUE;
    }
  return token;
}

static void
count_token (Layout *self, const Token *token)
{
  Label label = self->depth == 0 ? read_label (token) : (Label){ NULL };

  self->depth += (token->kind == TOKEN_OPEN) - (token->kind == TOKEN_CLOSE && self->depth > 0);
  self->n_plies += self->depth == 0 && takes_turn (token);
  if (label.number == 0 || label.number == self->number)
    return;

  if (self->number != 0 && label.number == self->number + 1)
    self->step = self->n_plies - label.second - self->numbered_ply;
  self->number = label.number;
  self->numbered_ply = self->n_plies - label.second;
}

Token
layout_next (Layout *self)
{
  gboolean new_line;
  Token token = read_in_order (self, &new_line);

  self->after_remark =
    self->depth == 0
    && (is_word (&token) || (new_line && self->resume == NULL && is_sentence (self, &token)));
  if (self->after_remark)
    token = (Token){ token.start, find_remark_end (self, &token, new_line), TOKEN_PROSE };

  count_token (self, &token);
  self->begun = TRUE;
  self->at = token.end;
  return token;
}

gboolean
layout_has_jumped (const Layout *self)
{
  return self->jumped;
}

const char *
layout_get_rest (const Layout *self, const Token *last)
{
  if (self->resume != NULL)
    return self->resume;
  return last->kind == TOKEN_RESULT ? last->end : last->start;
}
