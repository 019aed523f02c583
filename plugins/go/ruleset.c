#include "ruleset.h"

#include <glib/gi18n-lib.h>

#define MAX_NAME 200 /* bytes that are looked at */

const Ruleset rulesets[] = {
  { RULESET_CHINESE, KO_POSITIONAL, BONUS_N },
  { RULESET_JAPANESE, KO_SIMPLE, BONUS_NONE, .by_territory = TRUE, .taxes_seki = TRUE },
  { RULESET_AGA, KO_SITUATIONAL, BONUS_N_LESS_ONE, .pass_stones = TRUE },
  { RULESET_NEW_ZEALAND, KO_SITUATIONAL, BONUS_NONE, .suicide = TRUE },
  { RULESET_TROMP_TAYLOR, KO_POSITIONAL, BONUS_NONE, .suicide = TRUE },
};

/* Ing's ko rule needs a referee. In other things his rules are these. */
static const Ruleset ing_rules = { RULESET_CHINESE, KO_POSITIONAL, BONUS_N, .suicide = TRUE };

const QpChoice ruleset_choices[] = {
  [RULESET_CHINESE] = { "chinese", N_ ("Chinese (area)") },
  [RULESET_JAPANESE] = { "japanese", N_ ("Japanese (territory)") },
  [RULESET_AGA] = { "aga", N_ ("American (AGA)") },
  [RULESET_NEW_ZEALAND] = { "new-zealand", N_ ("New Zealand") },
  [RULESET_TROMP_TAYLOR] = { "tromp-taylor", N_ ("Tromp-Taylor") },
  { NULL },
};

/* The first of each is the one to write. */
static const struct
{
  const Ruleset *ruleset;
  const char *spellings;
} names[] = {
  { &rulesets[RULESET_CHINESE],
    "Chinese china cn chn zh area chineseogs chinesekgs 中 中国 中國 数子 數子 중국" },
  { &rulesets[RULESET_JAPANESE],
    "Japanese japan jp jpn ja nihon nihonkiin territory korean korea kr kor 日 日本 日韩 日韓 韩国 "
    "韓國 韓国 数目 數目 일본 한국" },
  { &rulesets[RULESET_AGA],
    "AGA agaarea agaterritory american us usa bga british french fr ffg française francaise 美国 美國" },
  { &rulesets[RULESET_NEW_ZEALAND], "NZ newzealand 新西兰 新西蘭 紐西蘭" },
  { &rulesets[RULESET_TROMP_TAYLOR], "Tromp-Taylor tromptaylor tromp tt" },
  { &ing_rules, "GOE ing inggoe ingsst sst 应氏 應氏 응씨" },
};

static const char *const ko_words[] = { "SIMPLE", "POSITIONAL", "SITUATIONAL" };
static const char *const bonus_words[] = { "", "whbN-1", "whbN" };

double
ruleset_get_usual_komi (const Ruleset *self)
{
  return self->by_territory ? 6.5 : self->id == RULESET_NEW_ZEALAND ? 7 : 7.5;
}

static gboolean
has (const char *text, const char *word)
{
  return qp_find_word (text, MAX_NAME, word) != NULL;
}

/* KataGo's group tax and button are not among our rules. */
static gboolean
parse_spelt_out (const char *text, Ruleset *ruleset)
{
  Ruleset read = {
    .ko = has (text, "koSIMPLE")        ? KO_SIMPLE
          : has (text, "koSITUATIONAL") ? KO_SITUATIONAL
                                        : KO_POSITIONAL,
    .bonus = has (text, "whbN-1") ? BONUS_N_LESS_ONE
             : has (text, "whbN") ? BONUS_N
                                  : BONUS_NONE,
    .suicide = has (text, "sui1"),
    .by_territory = has (text, "TERRITORY"),
    .taxes_seki = has (text, "taxSEKI") || has (text, "taxALL")
                  || (has (text, "TERRITORY") && !has (text, "taxNONE")),
  };

  if (read.by_territory)
    read.id = RULESET_JAPANESE;
  else if (read.ko == KO_SITUATIONAL)
    read.id = read.suicide ? RULESET_NEW_ZEALAND : RULESET_AGA;
  else
    read.id = read.suicide ? RULESET_TROMP_TAYLOR : RULESET_CHINESE;
  *ruleset = read;
  return !has (text, "taxALL") && !has (text, "button1");
}

/* The letters alone, in lower case, less the word "rules". */
static char *
get_stem (const char *text)
{
  static const char *const endings[] = { "ruleset", "rules", "rule", "scoring", "规则", "規則",
                                         "ルール",  "규칙",  "룰",   "式",      "식",   "法" };
  GString *stem = g_string_new (NULL);

  for (const char *c = text; *c != '\0' && c - text < MAX_NAME; c = g_utf8_next_char (c))
    if (g_unichar_isalpha (g_utf8_get_char (c)))
      g_string_append_unichar (stem, g_unichar_tolower (g_utf8_get_char (c)));
  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    if (g_str_has_suffix (stem->str, endings[i]))
      g_string_truncate (stem, stem->len - strlen (endings[i]));
  return g_string_free (stem, FALSE);
}

gboolean
ruleset_parse (const char *text, Ruleset *ruleset)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *stem = get_stem (valid);
  gsize longest = 3; /* a shorter name within another word is chance */

  if (g_str_has_prefix (stem, "ko") && (has (stem, "scorearea") || has (stem, "scoreterritory")))
    return parse_spelt_out (text, ruleset);

  *ruleset = rulesets[RULESET_JAPANESE];
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_auto (GStrv) spellings = g_strsplit (names[i].spellings, " ", -1);

      for (char **name = spellings; *name != NULL; name++)
        {
          gboolean is_whole = g_ascii_strcasecmp (stem, *name) == 0;

          if (is_whole || (strlen (*name) > longest && has (stem, *name)))
            {
              *ruleset = *names[i].ruleset;
              longest = strlen (*name);
            }
          if (is_whole)
            return TRUE;
        }
    }
  return FALSE;
}

char *
ruleset_spell_out (const Ruleset *self)
{
  return g_strdup_printf (
    "ko%sscore%stax%ssui%d%s", ko_words[self->ko], self->by_territory ? "TERRITORY" : "AREA",
    self->taxes_seki ? "SEKI" : "NONE", self->suicide, bonus_words[self->bonus]);
}

char *
ruleset_format (const Ruleset *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (memcmp (self, names[i].ruleset, sizeof *self) == 0)
      return g_strndup (names[i].spellings, strcspn (names[i].spellings, " "));
  return ruleset_spell_out (self);
}
