/* pos: a byte for the count, then one for each move, 15 × row + column. It has no signature. */
#include "formats.h"

#include <glib/gi18n-lib.h>

enum
{
  N_POINTS = USUAL_SIZE * USUAL_SIZE,
  PASS = 0xf0
};

static QpFit
sniff (const char *data, gsize size)
{
  gboolean taken[256] = { FALSE };

  if (size < 2 || size != (gsize) (guint8) data[0] + 1)
    return QP_FIT_NONE;

  for (gsize i = 1; i < size; i++)
    {
      guint8 point = (guint8) data[i];

      if (point != PASS && (point >= N_POINTS || taken[point]))
        return QP_FIT_NONE;
      taken[point] = TRUE;
    }
  return QP_FIT_POSSIBLE;
}

static gboolean
read_pos (QpReader *reader, const char *data, gsize size, GError **error)
{
  gsize count = (guint8) data[0], i = 1;
  QpNode *node;

  if (size > 2 * (gsize) N_POINTS)
    return qp_fail (error, QP_ERROR_INVALID, _ ("It is too long to be a pos file"));

  node = add_game (reader, (QpGrid){ USUAL_SIZE, USUAL_SIZE }, RULE_FREESTYLE, NULL);
  for (; i < size && i <= count && ((guint8) data[i] < N_POINTS || (guint8) data[i] == PASS); i++)
    node = add_move (reader, node, (guint8) data[i] == PASS ? -1 : (guint8) data[i] % USUAL_SIZE,
                     (guint8) data[i] / USUAL_SIZE);

  if (i < size)
    qp_reader_warn_after (reader, node, _ ("the rest of the file is damaged"));
  else if (i <= count)
    qp_reader_warn_after (reader, node, _ ("the file is cut off here"));
  return TRUE;
}

const QpFormat pos_format = { sizeof (QpFormat), "pos", "pos",   "pos",
                              QP_FORMAT_BINARY,  sniff, read_pos };
