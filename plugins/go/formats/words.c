#include "words.h"

#include <math.h>

#define MAX_TEXT 300   /* bytes that are looked at */
#define MAX_STONES 150 /* more is a side's total, as in "黑185子胜", and no margin */

/* Lists of words are parted by "|". */
#define BLACK_WORDS "black|黑|黒|先番|흑"
#define WHITE_WORDS "white|白|백"
#define WIN_WORDS "win|won|+|胜|勝|赢|贏|승|이김"
#define LOSS_WORDS "lose|lost|loss|resigns|resigned|forfeits|负|負|败|敗|输|輸|投了|패"
#define DRAW_WORDS "draw|jigo|和棋|和局|平局|持碁|ジゴ|引き分け|무승부|빅"
#define HALF_WORDS "half|半|반|½"

static const struct
{
  const char *how;
  const char *words;
} endings[] = {
  { "R", "resign|+r|中盘|中盤|中押|认输|認輸|投了|投子|不计|不計|불계" },
  { "T", "time|+t|时间|時間|超时|超時|시간" },
  { "F",
    "forfeit|+f|default|disconnect|犯规|犯規|违规|違規|反則|弃权|棄權|棄権|不战|不戰|不戦|断线|"
    "斷線|掉线|반칙|기권|부전" },
};

/* Steps over one of @words, if @text starts with it. */
static gboolean
skip (const char **text, const char *words)
{
  for (gsize length; *words != '\0'; words += length + (words[length] == '|'))
    if (length = strcspn (words, "|"), g_ascii_strncasecmp (*text, words, length) == 0)
      {
        *text += length;
        return TRUE;
      }
  return FALSE;
}

/* Where the first of @words stands, or NULL. */
static const char *
find (const char *text, const char *words)
{
  for (const char *c = text, *after = c; *c != '\0'; after = ++c)
    if (skip (&after, words))
      return c;
  return NULL;
}

/* With full-width letters and digits as ASCII has them, and any space as a plain one. */
static char *
tidy (const char *text)
{
  g_autofree char *start = g_strndup (text != NULL ? text : "", MAX_TEXT);
  g_autofree char *valid = g_utf8_make_valid (start, -1);
  GString *plain = g_string_new (NULL);

  for (const char *c = valid; *c != '\0'; c = g_utf8_next_char (c))
    {
      gunichar character = g_utf8_get_char (c);

      if (character >= U'！' && character <= U'～')
        character -= U'！' - '!';
      g_string_append_unichar (plain, g_unichar_isspace (character) ? ' ' : character);
    }
  return g_strstrip (g_string_free (plain, FALSE));
}

static int
skip_numeral (const char **text)
{
  static const char *const numerals[] = { "零|〇", "一", "二|两|兩", "三", "四",
                                          "五",    "六", "七",       "八", "九" };

  for (int i = 0; i < (int) G_N_ELEMENTS (numerals); i++)
    if (skip (text, numerals[i]))
      return i;
  return -1;
}

/* "12.5", "12,5" or "十二". */
static gboolean
skip_number (const char **text, double *number)
{
  const char *start = *text;
  gsize length = strspn (start, G_CSET_DIGITS);
  int digit = 0;

  if ((start[length] == '.' || (length > 0 && start[length] == ','))
      && g_ascii_isdigit (start[length + 1]))
    length += 1 + strspn (start + length + 1, G_CSET_DIGITS);
  if (length > 0)
    {
      g_autofree char *digits = g_strndup (start, length);

      return qp_text_to_number (digits, number) && (*text += length, TRUE);
    }

  for (*number = 0;;)
    {
      int numeral = skip_numeral (text);
      int unit = numeral >= 0 ? 0 : skip (text, "十") ? 10 : skip (text, "百") ? 100 : -1;

      if (unit < 0)
        break;
      *number += MAX (digit, 1) * unit;
      digit = MAX (numeral, 0);
    }
  *number += digit;
  return *text != start;
}

/* A whole @number, "3/4", "四分之三" or "¾". */
static gboolean
skip_term (const char **text, double *number)
{
  double other;

  *number = skip (text, HALF_WORDS) ? 0.5 : skip (text, "¼") ? 0.25 : skip (text, "¾") ? 0.75 : 0;
  if (*number > 0)
    return TRUE;
  if (!skip_number (text, number))
    return FALSE;

  if (skip (text, "/") && skip_number (text, &other) && other > 0)
    *number /= other;
  else if (skip (text, "分之") && skip_number (text, &other) && *number > 0)
    *number = other / *number;
  return TRUE;
}

/* Where the first amount starts, or NULL. A stone counts two points. */
static const char *
find_points (const char *text, double *points)
{
  while (*text != '\0')
    {
      const char *start = text;
      gboolean in_stones = FALSE;
      double term;

      if (!skip_term (&text, points))
        {
          text++;
          continue;
        }

      for (;;)
        if (skip (&text, "子|stone"))
          in_stones = TRUE;
        else if (*points == floor (*points) && skip_term (&text, &term))
          *points += term < 1 ? term : 0;
        else if (!skip (&text, " |又|目|点|點|집|호|points|point|and|a "))
          break;

      if (!skip (&text, "手|着|수|move|handicap|段|级|級|단|급")
          && !(in_stones && *points > MAX_STONES))
        {
          *points *= in_stones ? 2 : 1;
          return start;
        }
    }
  return NULL;
}

gboolean
read_points (const char *text, double *points)
{
  g_autofree char *plain = tidy (text);

  return find_points (plain, points) != NULL;
}

gboolean
read_komi_words (const char *text, double *komi)
{
  g_autofree char *plain = tidy (text);
  const char *start = find_points (plain, komi);

  if (start == NULL)
    return FALSE;
  if ((start > plain && start[-1] == '-')
      || find (plain, "−|reverse|逆|倒贴|倒貼|反贴|反貼|白贴|白貼|역덤") != NULL)
    *komi = -*komi;
  return TRUE;
}

gboolean
read_komi_in_terms (const char *text, double *komi)
{
  g_autofree char *plain = tidy (text);
  const char *clause = strrchr (plain, ':') != NULL ? strrchr (plain, ':') : plain;

  if (find (clause, "komi|dum|贴|貼|コミ|덤|공제") == NULL || !read_komi_words (clause, komi))
    return FALSE;
  if (find (clause, WHITE_WORDS) != NULL && find (clause, BLACK_WORDS) == NULL)
    *komi = -fabs (*komi);
  return TRUE;
}

char *
format_win (QpSide winner, const char *how, double margin)
{
  g_autofree char *points = margin > 0 ? qp_text_from_number (margin) : NULL;

  return g_strconcat (winner == QP_SIDE_FIRST ? "B+" : "W+", how != NULL ? how : points, NULL);
}

/* The side that is named last before @verb, or else first after it; and in *@rest what follows. */
static QpSide
find_subject (const char *text, const char *verb, const char **rest)
{
  QpSide side = QP_SIDE_NONE;

  *rest = text;
  if (skip (rest, "b|w") && !g_ascii_isalpha (**rest))
    side = g_ascii_tolower (*text) == 'b' ? QP_SIDE_FIRST : QP_SIDE_SECOND;

  for (const char *c = text; *c != '\0' && (c < verb || side == QP_SIDE_NONE); c++)
    for (QpSide named = QP_SIDE_FIRST; named <= QP_SIDE_SECOND; named++)
      {
        const char *after = c;

        if (skip (&after, named == QP_SIDE_FIRST ? BLACK_WORDS : WHITE_WORDS))
          {
            side = named;
            *rest = after;
          }
      }
  return side;
}

char *
read_result_words (const char *text)
{
  g_autofree char *plain = tidy (text);
  const char *win = find (plain, WIN_WORDS), *loss = find (plain, LOSS_WORDS);
  const char *verb = win != NULL ? win : loss, *rest, *how = NULL;
  QpSide side = find_subject (plain, verb != NULL ? verb : plain, &rest);
  double margin;

  if (side == QP_SIDE_NONE || (verb == NULL && find (plain, DRAW_WORDS) != NULL))
    return find (plain, DRAW_WORDS) != NULL || g_str_equal (plain, "和") ? g_strdup ("0") : NULL;
  if (find (plain, "无胜负|無勝負|무승부") != NULL)
    return NULL;

  for (guint i = 0; i < G_N_ELEMENTS (endings) && how == NULL; i++)
    if (find (plain, endings[i].words) != NULL)
      how = endings[i].how;
  if (find_points (rest, &margin) == NULL)
    margin = 0;

  /* With no verb, "黒中押し" and "白2目半" are wins, "黑超时" is a loss, and the rest is no result.
   */
  if (verb == NULL
      && (rest - plain > (gssize) strlen ("先番") || (how == NULL && margin == 0 && *rest != '\0')))
    return NULL;
  if (win == NULL && (loss != NULL || (how != NULL && *how != 'R')))
    side = qp_side_other (side);
  return format_win (side, how, margin);
}
