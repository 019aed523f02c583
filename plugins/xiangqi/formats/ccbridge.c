/* CCBridge's CBR, a header and then the tree depth first; and its CBL, a library of those. */
#include "formats.h"

#include <glib/gi18n-lib.h>

#define RECORD "CCBridge Record"
#define LIBRARY "CCBridgeLibrary"
#define FAMILY "CCBridge"

enum
{
  AT_VERSION = 19,
  SIDE_TO_BOARD = 8,
  SIDE_TO_TREE = 102,

};

enum
{
  NO_CHILD = 1,
  HAS_SIBLING = 2,
  HAS_COMMENT = 4
};

/* Offsets are for versions 1 and 2. */
static const int at_result[] = { 1820, 2076 };
static const int at_side[] = { 1856, 2112 };
static const struct
{
  int offsets[2];
  gsize room;
  const char *tag;
} fields[] = {
  { { 52, 180 }, 128, "Title" }, { { 564, 692 }, 64, "Event" }, { { 756, 884 }, 64, "Date" },
  { { 820, 948 }, 64, "Site" },  { { 948, 1076 }, 64, "Red" },  { { 1172, 1300 }, 64, "Black" },
};

typedef struct
{
  QpReader *reader;
  const guint8 *at;
  const guint8 *end;
  int layout; /* the version, less one */
} Cbr;

static QpFit
sniff (const char *data, gsize size)
{
  return g_str_has_prefix (data, FAMILY) && strlen (data) < MIN (size, 64) ? QP_FIT_CERTAIN
                                                                           : QP_FIT_NONE;
}

/* UTF-16LE, up to a NUL. What follows that is whatever the writer had in memory. */
static char *
read_text (const guint8 *bytes, gsize size)
{
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i + 1 < size && (bytes[i] | bytes[i + 1]) != 0; i += 2)
    {
      gunichar c = bytes[i] | (gunichar) bytes[i + 1] << 8;

      if ((c & 0xfc00) == 0xd800 && i + 3 < size && (bytes[i + 3] & 0xfc) == 0xdc)
        {
          c = 0x10000 + ((c & 0x3ff) << 10 | (gunichar) (bytes[i + 3] & 3) << 8 | bytes[i + 2]);
          i += 2;
        }
      g_string_append_unichar (text, g_unichar_validate (c) ? c : 0xfffd);
    }
  return g_string_free (text, FALSE);
}

static void
read_header (const Cbr *self, QpProps *root, Board *board)
{
  static const PieceType types[8] = {
    0, CHARIOT, HORSE, ELEPHANT, ADVISOR, GENERAL, CANNON, SOLDIER
  };
  const guint8 *side = self->at + at_side[self->layout];

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    {
      g_autofree char *text =
        read_text (self->at + fields[i].offsets[self->layout], fields[i].room);

      set_tag (root, fields[i].tag, text);
    }
  set_result (root, self->at[at_result[self->layout]]);

  board_clear (board);
  for (QpPoint point = 0; point < N_FILES * N_RANKS; point++)
    {
      int code = side[SIDE_TO_BOARD + point];

      if (types[code & 7] != 0)
        board_put (board, square_of_point (point),
                   make_piece (code & 0x20 ? QP_SIDE_SECOND : QP_SIDE_FIRST, types[code & 7]));
    }
  if (*side == 2)
    board_pass (board);
}

static int
read_square (const Cbr *self, int code)
{
  int column = self->layout == 0 ? code / 16 : code % N_FILES;
  int row = self->layout == 0 ? code % 16 : code / N_FILES;

  return column < N_FILES && row < N_RANKS ? square_of_point (row * N_FILES + column) : 0;
}

static gboolean
read_comment (Cbr *self, QpNode *node)
{
  g_autofree char *text = NULL;
  gsize length, kept;

  if (self->end - self->at < 4)
    return FALSE;

  length = read_uint32 (self->at);
  self->at += 4;
  kept = MIN (length, (gsize) (self->end - self->at));
  qp_props_add_comment (qp_node_get_props (node), text = read_text (self->at, kept));
  self->at += kept;
  return kept == length;
}

static void
read_tree (Cbr *self, QpNode *root, const Board *start)
{
  QpNode *parent = root;

  for (gboolean first = TRUE;
       parent != NULL && self->end - self->at >= 4 && !qp_reader_is_stopped (self->reader);
       first = FALSE)
    {
      int flags = self->at[0], from = read_square (self, self->at[2]),
          to = read_square (self, self->at[3]);

      self->at += 4;
      if (!first && (from == 0 || to == 0 || from == to))
        {
          qp_reader_warn_after (self->reader, parent, _ ("the rest of the game is damaged"));
          return;
        }

      if (!first)
        parent = add_move (self->reader, parent, start, make_move (from, to));
      if ((flags & HAS_COMMENT) && !read_comment (self, parent))
        break;
      parent = qp_reader_step (self->reader, parent, !(flags & NO_CHILD), flags & HAS_SIBLING);
    }
  if (parent != NULL)
    qp_reader_warn_after (self->reader, parent, _ ("the file is cut off here"));
}

/* Moves to the next record, if there is one. */
static gboolean
find_record (Cbr *self)
{
  for (; self->end - self->at > AT_VERSION; self->at++)
    if (*self->at == RECORD[0] && memcmp (self->at, RECORD, sizeof RECORD) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
read_ccbridge (QpReader *reader, const char *data, gsize size, GError **error)
{
  Cbr cbr = { reader, (const guint8 *) data, (const guint8 *) data + size };
  QpNode *root = NULL;

  if (!g_str_equal (data, RECORD) && !g_str_equal (data, LIBRARY))
    return qp_fail (error, QP_ERROR_INVALID,
                    g_str_has_prefix (data, FAMILY)
                      ? _ ("It is an old, compressed CBL: open it in CCBridge and save it again")
                      : _ ("It does not start as a CBR or CBL file does"));

  while (find_record (&cbr) && !qp_reader_is_stopped (reader))
    {
      Board start;

      cbr.layout = cbr.at[AT_VERSION] >= 2;
      if (cbr.end - cbr.at < at_side[cbr.layout] + SIDE_TO_TREE)
        {
          qp_reader_warn_after (reader, NULL,
                                _ ("the file is cut off within the next game’s header"));
          break;
        }

      root = add_game (reader);
      read_header (&cbr, qp_node_get_props (root), &start);
      cbr.at += at_side[cbr.layout] + SIDE_TO_TREE;
      read_tree (&cbr, root, &start);
      set_start (root, &start, NULL);
    }
  return root != NULL || qp_fail (error, QP_ERROR_INVALID, _ ("It has no whole CCBridge record"));
}

const QpFormat ccbridge_format = { sizeof (QpFormat), "cbr", "CCBridge",   "cbr cbl",
                                   QP_FORMAT_BINARY,  sniff, read_ccbridge };
