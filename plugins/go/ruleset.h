/* What the rule books differ in, and the names that they go by. */
#pragma once

#include <qipan.h>

typedef enum
{
  RULESET_CHINESE,
  RULESET_JAPANESE,
  RULESET_AGA,
  RULESET_NEW_ZEALAND,
  RULESET_TROMP_TAYLOR,
} RulesetId;

typedef enum
{
  KO_SIMPLE,
  KO_POSITIONAL,  /* no board may come back */
  KO_SITUATIONAL, /* nor with the same side to move */
} KoRule;

/* What White gets for a handicap of N stones, which a count by area gives to Black. */
typedef enum
{
  BONUS_NONE,
  BONUS_N_LESS_ONE,
  BONUS_N,
} HandicapBonus;

typedef struct
{
  RulesetId id; /* a record may spell out rules that have no name: this is then the nearest */
  KoRule ko;
  HandicapBonus bonus;
  gboolean suicide; /* of two stones or more */
  gboolean by_territory;
  gboolean taxes_seki;  /* eyes in seki are no points */
  gboolean pass_stones; /* a pass costs a prisoner, and White passes last */
} Ruleset;

/* Both by RulesetId. */
extern const Ruleset rulesets[];
extern const QpChoice ruleset_choices[];

/* Of an even game. */
double ruleset_get_usual_komi (const Ruleset *self);

/* Reads a name, or rules as KataGo spells them out. Where it fails, @ruleset is the best guess. */
gboolean ruleset_parse (const char *text, Ruleset *ruleset);

/* The value of RU[]; and KataGo's spelling: "koSIMPLEscoreTERRITORYtaxSEKIsui0". */
char *ruleset_format (const Ruleset *self);
char *ruleset_spell_out (const Ruleset *self);
