/* A file format that a game reads, and perhaps writes. Reading makes SGF trees and writing starts
 * from them, so a format knows nothing of the others. Any thread may call its slots. */
#pragma once

#include "qp-node.h"

G_BEGIN_DECLS

/* How well some content fits a format or a game. The best fit gets the file. */
typedef enum
{
  QP_FIT_NONE,
  QP_FIT_POSSIBLE,
  QP_FIT_LIKELY,
  QP_FIT_CERTAIN,
} QpFit;

typedef enum
{
  /* The data are the file's bytes. Otherwise they are UTF-8 whose lines end in "\n". Either way a
   * NUL follows them. */
  QP_FORMAT_BINARY = 1 << 0,

  /* `read` leaves text in the file's unknown encoding, which the shell then finds and converts. */
  QP_FORMAT_LEGACY_TEXT = 1 << 1,

  /* The output of `write` for one game after another is a file of them all. */
  QP_FORMAT_COLLECTION = 1 << 2,
} QpFormatFlags;

/* One reading of one file. */
typedef struct QpReader QpReader;

typedef struct
{
  gsize size;
  const char *id;       /* for --to */
  const char *name;     /* for players: "PGN" */
  const char *suffixes; /* in lower case, with spaces between, the usual one first */
  QpFormatFlags flags;

  /* Optional, both or neither. `read` may also get data that `sniff` refused, if the file's name
   * says that it has this format; a binary format's `sniff` gets only the start of the file. It
   * keeps what is sound and warns of the rest, and fails only if nothing is. The shell adds FF, CA,
   * GM and AP to each root, and puts DT in SGF's form. */
  QpFit (*sniff) (const char *data, gsize size);
  gboolean (*read) (QpReader *reader, const char *data, gsize size, GError **error);

  /* Optional. Appends as much of a game as the format holds; the shell finds out what was lost.
   * @position is the one that the player is looking at. */
  gboolean (*write) (GString *out, const QpNode *root, const QpPosition *position, GError **error);
  const char
    *usual_encoding; /* optional, with QP_FORMAT_LEGACY_TEXT: for text that gives no sign */
} QpFormat;

/* Starts another game, and returns its root. */
QP_API QpNode *qp_reader_add_game (QpReader *self);

/* Adds the last child of @parent. @id, "B" or "W", holds its @move; both may be NULL. */
QP_API QpNode *qp_reader_add_node (QpReader *self, QpNode *parent, const char *id,
                                   const char *move);

/* For a tree stored depth first. Given a node just read and whether a child and a later sibling are
 * to come, returns the parent of the next one, or NULL once the tree is complete. */
QP_API QpNode *qp_reader_step (QpReader *self, QpNode *node, gboolean has_child,
                               gboolean has_sibling);

/* Whether the reading was cancelled or has passed a limit. Every loop that adds nodes asks, and
 * what `read` then returns is ignored. */
QP_API gboolean qp_reader_is_stopped (QpReader *self);

/* Checks nodes that were counted ahead against the limits, so that a slow reader refuses quickly.
 */
QP_API gboolean qp_reader_expect (QpReader *self, gsize in_game, gsize in_file);

/* The same, for the games of a collection. */
QP_API gboolean qp_reader_expect_games (QpReader *self, gsize n_games);

/* The next line that is not blank, trimmed, or NULL. The caller may change it until the next call.
 * Each line counts as a node towards the limit for one game. */
QP_API char *qp_reader_next_line (QpReader *self);

/* Whether the data end within that line, so that its last number may be part of a longer one. */
QP_API gboolean qp_reader_is_in_last_line (const QpReader *self);

/* Tells the player of damage: on the line of @at, which points into the data, or else on the line
 * last read; and, for binary formats, after the move of @node. */
QP_API void qp_reader_warn (QpReader *self, const char *at, const char *format, ...)
  G_GNUC_PRINTF (3, 4);
QP_API void qp_reader_warn_after (QpReader *self, const QpNode *node, const char *message);

/* How far into a text `sniff` need look. */
#define QP_SNIFF_LENGTH 65536

/* The first @word, in either case, that starts within @length bytes of @text; or NULL. The second
 * takes only one that starts a line, and looks as far as `sniff` need. */
QP_API const char *qp_find_word (const char *text, gsize length, const char *word);
QP_API const char *qp_find_line (const char *text, const char *word);

/* Reads up to @max whole numbers that spaces or commas part. Returns how many; or -1 if anything
 * else, or more of them, is on the line. */
QP_API int qp_parse_numbers (const char *line, int *numbers, int max);

/* Replaces the character references of XML and HTML. */
QP_API char *qp_unescape_markup (const char *text, gsize length);

G_END_DECLS
