/* The records of xiangqi programs and sites, and what their readers and writers share. */
#pragma once

#include "fen.h"
#include "notation.h"

extern const QpFormats xiangqi_formats;
extern const QpFormat pgn_format;
extern const QpFormat iccs_format;
extern const QpFormat gb18030_format;
extern const QpFormat xqf_format;
extern const QpFormat dhtmlxq_format;
extern const QpFormat ccbridge_format;
extern const QpFormat link_format;
extern const QpFormat fen_lines_format;

/* Whether the address of a web page starts within @length bytes of @text. */
gboolean has_link (const char *text, gsize length);

/* XQF and DhtmlXQ give a position as the squares of a full set: Red's sixteen, then Black's. */
enum
{
  N_SLOTS = 32
};

int get_slot_piece (int slot);

/* Fills @squares for @board, with 0 for a piece that is absent. */
void fill_slots (const Board *board, int squares[N_SLOTS]);

/* Starts a game. Its position is given once its moves are read, to set_start(). */
QpNode *add_game (QpReader *reader);

/* Adds @move after @parent. A first move is by the owner of the piece on @start. */
QpNode *add_move (QpReader *reader, QpNode *parent, const Board *start, Move move);

/* Writes FEN[] for @board, with the side of the game's first move to play: files often say Red
 * when Black starts. */
void set_start (QpNode *root, const Board *board, const int counters[2]);

/* Game information goes by the names of PGN's tags. Those that SGF has no property for are kept
 * as QT[name:value]. */
void set_tag (QpProps *root, const char *name, const char *value);
char *get_tag (const QpProps *root, const char *name);

/* Calls @func for every tag that has a value. */
typedef void (*TagFunc) (const char *name, const char *value, GString *out);
void list_tags (const QpProps *root, TagFunc func, GString *out);

/* The result, numbered as in XQF and CBR. */
typedef enum
{
  RESULT_UNKNOWN,
  RESULT_RED,
  RESULT_BLACK,
  RESULT_DRAW,
  N_RESULTS
} Result;

extern const char *const result_scores[N_RESULTS];
extern const char *const result_words[N_RESULTS];
Result get_result (const QpProps *root);
void set_result (QpProps *root, int result);

static inline guint32
read_uint32 (const guint8 *bytes)
{
  return bytes[0] | (guint32) bytes[1] << 8 | (guint32) bytes[2] << 16 | (guint32) bytes[3] << 24;
}
