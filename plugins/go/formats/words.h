/* Amounts and results as people write them, in English, Chinese, Japanese and Korean. */
#pragma once

#include <qipan.h>

/* The first amount in @text, in points: "6目半", "3又3/4子", "Black 6.5 Dum". @text may be NULL. */
gboolean read_points (const char *text, double *points);

/* The same of a komi, which is negative where White gives it. */
gboolean read_komi_words (const char *text, double *komi);

/* The komi within the terms of a game, where another number may be the handicap. */
gboolean read_komi_in_terms (const char *text, double *komi);

/* "B+R" from "黑中盘胜"; or NULL if it tells no result. */
char *read_result_words (const char *text);

/* RE[] for a win. With no @how, it is by @margin, if that is known. */
char *format_win (QpSide winner, const char *how, double margin);
