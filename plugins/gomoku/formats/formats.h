/* The records of Piskvork, RenLib, Yixin, RenjuNet, PlayOK and competitions, and moves as players
 * paste them. */
#pragma once

#include "notation.h"
#include "rules.h"

#define USUAL_SIZE 15

extern const QpFormats gomoku_formats;
extern const QpFormat psq_format;
extern const QpFormat sav_format;
extern const QpFormat lib_format;
extern const QpFormat pos_format;
extern const QpFormat rif_format;
extern const QpFormat playok_format;
extern const QpFormat c5_format;
extern const QpFormat moves_format;

/* Starts a game, if its board is one that can be played on. */
QpNode *add_game (QpReader *reader, QpGrid grid, Rule rule, GError **error);

/* Adds a move after @parent, by the side whose turn it is. A negative @column is a pass. */
QpNode *add_move (QpReader *reader, QpNode *parent, int column, int row);

/* Adds the moves of "h8 i9" or "h8i9" after @node. Returns the last node; and in *@text, where the
 * reading stopped, which is the end of @text unless it holds something else. */
QpNode *add_move_string (QpReader *reader, QpNode *node, QpGrid grid, const char **text);

/* The main line as an array of QpPoint, for formats that hold nothing else. Stones that are set up
 * at the start come first, if Black and White can have played them in turn. It stops before a
 * pass, a move out of turn or a later set-up. */
GArray *list_points (const QpNode *root, QpGrid *grid);
