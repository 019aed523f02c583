/* SGF as servers and editors really write it: Fox's and Sina's komi, rules by any name, handicap
 * stones that are left out, and results in words. */
#pragma once

#include "ruleset.h"

/* The terms of the game that a root describes. */
typedef struct
{
  Ruleset rules;
  double komi;
  int handicap;
  gboolean has_unknown_rules;
  gboolean has_doubtful_komi;
} Terms;

Terms read_terms (const QpProps *root);

/* These fit QpFormats. */
void complete_sgf (QpNode *root);
void check_root (const QpProps *root, GPtrArray *warnings);
char *read_result (const char *text);
