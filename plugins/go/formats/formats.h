/* The records of the servers: Tygem's GIB, WBaduk's NGF and PandaNet's UGF. */
#pragma once

#include "rules.h"

extern const QpFormats go_formats;
extern const QpFormat gib_format;
extern const QpFormat ngf_format;
extern const QpFormat ugf_format;

/* Writes SZ[], after checking it. */
gboolean set_size (QpProps *root, int size, GError **error);

/* Writes HA[] and the stones, for formats that imply where they stand. */
void set_handicap (QpReader *reader, QpProps *root, int size, int handicap);

/* RE[]. With no @how, the win is by @margin, if that is known. */
void set_result (QpProps *root, QpSide winner, const char *how, double margin);

/* The same from a sentence, which may be NULL. Returns whether it tells a result. */
gboolean set_result_words (QpProps *root, const char *words);

/* Adds a move after @parent. A point off the board is a pass. */
QpNode *add_move (QpReader *reader, QpNode *parent, QpSide side, int size, int column, int row);
