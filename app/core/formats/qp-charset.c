/* uchardet wants paragraphs, and a record often has only two names. So each East Asian encoding is
 * also tried, and scored by how ordinary the characters come out. */
#include "qp-charset.h"

#include <uchardet.h>

enum
{
  SAMPLE_SIZE = 2048,
  EVERYDAY = 2, /* points for each character */
  RARE = -1,
  FOREIGN = -6,
  FAMILIAR = 4,
};

/* The codes of punctuation and of the standard's first level, and those of its second level. */
typedef struct
{
  const char *name;
  guint16 everyday[2][2];
  guint16 rare[2];
  guint8 first_trail;
  int prior;
} Charset;

static const Charset charsets[] = {
  { "GB18030", { { 0xa1a1, 0xa3fe }, { 0xb0a1, 0xd7fe } }, { 0x8140, 0xfefe }, 0xa1, 1 },
  { "CP950", { { 0xa140, 0xa343 }, { 0xa440, 0xc67e } }, { 0xc940, 0xf9fe }, 0x40, 0 },
  { "CP932", { { 0x8140, 0x8396 }, { 0x889f, 0x9872 } }, { 0x989f, 0xeaa4 }, 0x40, 0 },
  { "CP949", { { 0xa1a1, 0xa3fe }, { 0xb0a1, 0xc8fe } }, { 0xcaa1, 0xfdfe }, 0xa1, 0 },
  { "EUC-JP", { { 0xa1a1, 0xa5f6 }, { 0xb0a1, 0xcfd3 } }, { 0xd0a1, 0xf4a6 }, 0xa1, -5 },
};

/* The words of the games, common family and given names, and the commonest of each script. */
static const char familiar[] =
  "棋黑白红紅胜勝负負和段级級局手先后後前中盘盤目半子贴貼赛賽杯盃战戰戦届屆轮輪第决決围圍象谱譜"
  "车車马馬炮砲兵卒相仕士帅帥将將进進退平变變着著杀殺攻守优優势勢劣定式布残殘开開连連珠禁星月花"
  "０１２３４５６７８９ＣＨＮＲＰＥＢＡＫ＝＋－，。：、"
  "一二三四五六七八九十初年日国國全名人本因坊王天元的是不了在有这這个個上下为為以可大小如果则則好"
  "李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫朱胡郭何高林罗羅郑鄭梁谢謝宋唐许許韩韓冯馮邓鄧曹彭曾"
  "肖田董袁潘于蒋蔣蔡余杜叶葉程苏蘇魏吕呂丁任沈姚卢盧姜崔钟谭譚陆陸汪范金石廖夏方邹孟熊秦邱江尹薛"
  "常古孔柯聂俞柳朴洪陶文明华華建志永春海东東南西北京广廣州河湖山川光伟偉强強军軍龙龍荣榮銀银"
  "井藤村木野原治太郎雄武吉坂加佐伊碁番押"
  "のにはをたがでてとしれさいかなるすこもまんうっりーンルスト"
  "이김박최정강조윤장임한오서신권황안송류홍전고문손양배백허유남원목변흑수불계승집단급반국기바둑"
  "대회선결본세돌창호훈현환진민준영성재철지동우상은는다의에가을를하로사있해리자시도";

const char *
qp_charset_widen (const char *name)
{
  static const char *const pairs[][2] = {
    { "GB2312", "GB18030" },      { "GBK", "GB18030" },     { "EUC-CN", "GB18030" },
    { "CP936", "GB18030" },       { "GB-2312", "GB18030" }, { "SHIFT_JIS", "CP932" },
    { "SHIFT-JIS", "CP932" },     { "SJIS", "CP932" },      { "EUC-KR", "CP949" },
    { "UHC", "CP949" },           { "BIG5", "CP950" },      { "BIG-5", "CP950" },
    { "ISO-8859-1", "CP1252" },   { "LATIN1", "CP1252" },   { "LATIN-1", "CP1252" },
    { "WINDOWS-1252", "CP1252" }, { "UTF8", "UTF-8" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    if (g_ascii_strcasecmp (name, pairs[i][0]) == 0)
      return pairs[i][1];
  return name;
}

static gboolean
is_called (const char *charset, const char *name)
{
  return name != NULL && g_ascii_strcasecmp (charset, qp_charset_widen (name)) == 0;
}

gboolean
qp_charset_is_guessed (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (charsets); i++)
    if (is_called (charsets[i].name, name))
      return TRUE;
  return is_called ("CP1252", name);
}

/* Each byte beyond ASCII that could start a character, with the byte that follows it. */
static GString *
take_pairs (const char *data, gsize size)
{
  GString *pairs = g_string_new (NULL);

  for (gsize i = 0; i < size && pairs->len < SAMPLE_SIZE; i++)
    if ((guchar) data[i] >= 0x80)
      {
        g_string_append_c (pairs, data[i++]);
        g_string_append_c (pairs, i < size && data[i] != '\0' ? data[i] : ' ');
      }
  return pairs;
}

static int
score_pair (const Charset *charset, GIConv converter, const char *pair)
{
  guint code = (guint) (guchar) pair[0] << 8 | (guchar) pair[1];
  char character[16] = "", *in = (char *) pair, *out = character;
  gsize left = 2, room = sizeof character - 1;
  int points = code >= charset->rare[0] && code <= charset->rare[1] ? RARE : FOREIGN;

  if (g_iconv (converter, &in, &left, &out, &room) == (gsize) -1
      || g_utf8_strlen (character, -1) != 1)
    return FOREIGN;

  for (int i = 0; i < 2; i++)
    if (code >= charset->everyday[i][0] && code <= charset->everyday[i][1]
        && (code & 0xff) >= charset->first_trail)
      points = EVERYDAY;
  return points + (strstr (familiar, character) != NULL ? FAMILIAR : 0);
}

static int
score (const Charset *charset, const GString *pairs)
{
  GIConv converter = g_iconv_open ("UTF-8", charset->name);
  int points = charset->prior;

  if ((gintptr) converter == -1)
    return G_MININT / 2;

  for (gsize i = 0; i < pairs->len; i += 2)
    points += score_pair (charset, converter, pairs->str + i);
  g_iconv_close (converter);
  return points;
}

static char *
detect (const GString *pairs)
{
  uchardet_t detector = uchardet_new ();
  char *name;

  uchardet_handle_data (detector, pairs->str, pairs->len);
  uchardet_data_end (detector);
  name = g_strdup (uchardet_get_charset (detector));
  uchardet_delete (detector);
  return name;
}

/* European text has its accented letters one at a time, each beside a plain one. */
static int
score_european (const char *data, gsize size)
{
  int points = 0, count = 0;

  for (gsize i = 0; i < size && count < SAMPLE_SIZE / 2; i++)
    if ((guchar) data[i] >= 0x80)
      {
        gboolean after_letter =
          i > 1 && g_ascii_isalpha (data[i - 1]) && (guchar) data[i - 2] < 0x80;
        gboolean before_word =
          i + 2 < size && g_ascii_isalpha (data[i + 1]) && g_ascii_isalpha (data[i + 2]);

        count++;
        i++;
        if (after_letter || before_word)
          points += i < size && (guchar) data[i] < 0x80 ? EVERYDAY + FAMILIAR : EVERYDAY;
        else
          points += i < size && (guchar) data[i] < 0x80 ? 0 : FOREIGN / 2;
      }
  return points;
}

/* Only GB18030 has characters of four bytes, in which the second and the fourth are digits. */
static gboolean
has_quadruples (const char *data, gsize size)
{
  int n_pairs = 0, n_quadruples = 0;

  for (gsize i = 0; i + 3 < size && n_pairs < SAMPLE_SIZE; i++)
    if ((guchar) data[i] >= 0x80)
      {
        gboolean half = g_ascii_isdigit (data[++i]);

        if (half && ((guchar) data[i + 1] < 0x80 || !g_ascii_isdigit (data[i + 2])))
          return FALSE;
        n_quadruples += half;
        i += half ? 2 : 0;
        n_pairs++;
      }
  return n_quadruples > 0;
}

const char *
qp_charset_guess (const char *data, gsize size, const char *declared)
{
  g_autoptr (GString) pairs = take_pairs (data, size);
  g_autofree char *detected = detect (pairs);
  int n_pairs = (int) pairs->len / 2;
  const char *best = "CP1252";
  int most = score_european (data, size);

  if (has_quadruples (data, size))
    return "GB18030";

  for (guint i = 0; i < G_N_ELEMENTS (charsets); i++)
    {
      int points = score (&charsets[i], pairs)
                   + (is_called (charsets[i].name, detected) ? n_pairs : 0)
                   + (is_called (charsets[i].name, declared) ? n_pairs + FAMILIAR + 2 : 0);

      if (points > most)
        {
          most = points;
          best = charsets[i].name;
        }
    }
  return best;
}
