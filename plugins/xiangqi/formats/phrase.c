#include "phrase.h"

/* A Vietnamese word or its short form, in lower case, and its character in WXF. One that starts
 * another comes after it. */
typedef struct
{
  const gunichar *text;
  gunichar meaning;
} Word;

static const Word pieces[] = {
  { U"tướng", 'K' }, { U"soái", 'K' }, { U"tg", 'K' },   { U"sĩ", 'A' }, { U"sỹ", 'A' },
  { U"tượng", 'E' }, { U"voi", 'E' },  { U"mã", 'H' },   { U"xe", 'R' }, { U"pháo", 'C' },
  { U"binh", 'P' },  { U"tốt", 'P' },  { U"chốt", 'P' }, { U"s", 'A' },  { U"t", 'E' },
  { U"v", 'E' },     { U"m", 'H' },    { U"x", 'R' },    { U"p", 'C' },  { U"b", 'P' },
  { U"c", 'P' },     { NULL },
};
static const Word places[] = {
  { U"trước", '+' }, { U"giữa", '.' }, { U"sau", '-' }, { U"t", '+' },
  { U"g", '.' },     { U"s", '-' },    { NULL },
};
static const Word actions[] = {
  { U"tấn", '+' }, { U"tiến", '+' }, { U"thoái", '-' }, { U"lùi", '-' }, { U"bình", '=' },
  { U".", '+' },   { U"/", '-' },    { U"-", '=' },     { NULL },
};

/* If one of @words is next, passes over it and returns its meaning. Otherwise 0. */
static gunichar
take_word (const char **text, const Word *words)
{
  const char *start = skip_spaces (*text);
  gunichar first = g_unichar_tolower (read_folded (start));

  for (; words->text != NULL; words++)
    {
      const gunichar *letter = words->text + 1;
      const char *c;

      if (words->text[0] != first)
        continue;
      for (c = g_utf8_next_char (start);
           *letter != 0 && g_unichar_tolower (read_folded (c)) == *letter; letter++)
        c = g_utf8_next_char (c);
      if (*letter == 0)
        {
          *text = c;
          return words->meaning;
        }
    }
  return 0;
}

static gunichar
take_digit (const char **text)
{
  const char *start = skip_spaces (*text);

  if (!is_digit (read_folded (start)))
    return 0;
  *text = g_utf8_next_char (start);
  return read_folded (start);
}

/* A sign has a space on both sides or on neither, and the number after a space stands alone:
 * "c4+ 5. …" is a check and the next move's number. */
static gboolean
is_evenly_spaced (const char *subject_end, const char *action_end, const char *end)
{
  gboolean before = skip_spaces (subject_end) > subject_end,
           after = skip_spaces (action_end) > action_end;

  return before == after && (!after || !is_digit (read_folded (end)));
}

/* "P2-5", "Tg5.1", "Xt/1", "Bs7-6" or "Pháo 2 bình 5". */
static const char *
scan_vietnamese (const char *text, gunichar phrase[4])
{
  gunichar piece = take_word (&text, pieces), file, place = 0;
  const char *subject_end, *action_end;

  if (piece == 0)
    return NULL;

  /* The "t" of "tấn" is no place. */
  file = take_digit (&text);
  if (take_word (&(const char *){ text }, actions) == 0)
    place = take_word (&text, places);
  file = file != 0 ? file : take_digit (&text);

  /* Only soldiers can be doubled on two files. */
  phrase[0] = piece == 'P' && file != 0 && place != 0 ? place : piece;
  phrase[1] = place != 0 && phrase[0] == piece ? place : file;
  subject_end = text;
  phrase[2] = take_word (&text, actions);
  action_end = text;
  phrase[3] = take_digit (&text);
  return notation_is_phrase (phrase) && is_evenly_spaced (subject_end, action_end, text) ? text
                                                                                         : NULL;
}

static const char *
scan_usual (const char *text, gunichar phrase[4])
{
  const char *ends[4];
  gboolean spaced = FALSE;

  for (int i = 0; i < 4; i++)
    {
      const char *start = skip_spaces (text);

      if ((phrase[i] = read_folded (start)) == 0)
        return NULL;
      spaced |= start > text;
      ends[i] = text = g_utf8_next_char (start);
    }
  if (!notation_is_phrase (phrase))
    return NULL;

  /* "17+1" is a soldier's move only where it stands alone. */
  if (is_digit (phrase[0]))
    return !spaced && phrase[3] < 0x80 && !is_alnum (read_folded (text))
               && !is_one_of (read_folded (text), U"+-.=")
             ? text
             : NULL;
  if (!spaced || phrase[2] >= 0x80)
    return text;
  return is_alnum (phrase[0]) && is_digit (phrase[1]) && is_evenly_spaced (ends[1], ends[2], text)
           ? text
           : NULL;
}

const char *
scan_phrase (const char *text, PrintedMove *move)
{
  const char *usual = scan_usual (text, move->usual);
  const char *vietnamese =
    is_alnum (read_folded (text)) ? scan_vietnamese (text, move->vietnamese) : NULL;

  if (usual == NULL)
    memset (move->usual, 0, sizeof move->usual);
  if (vietnamese == NULL || (usual != NULL && vietnamese != usual))
    memset (move->vietnamese, 0, sizeof move->vietnamese);
  return usual != NULL ? usual : vietnamese;
}
