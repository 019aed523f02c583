#include "qp-drill-progress.h"

#include "qp-card.h"
#include "qp-log-file.h"

#define VERSION "1"

struct QpDrillProgress
{
  GHashTable *cards; /* by key */
};

static void
keep (QpDrillProgress *self, guint64 key, QpCard card)
{
  g_hash_table_insert (self->cards, g_memdup2 (&key, sizeof key), g_memdup2 (&card, sizeof card));
}

/* "1 9f3c0d21aa07b4e6 2 1798700000;" */
static void
read_line (char **words, guint n_words, gpointer self)
{
  guint64 key, streak;
  gint64 time;

  if (n_words == 4 && g_str_equal (words[0], VERSION)
      && g_ascii_string_to_unsigned (words[1], 16, 0, G_MAXUINT64, &key, NULL)
      && g_ascii_string_to_unsigned (words[2], 10, 0, G_MAXINT, &streak, NULL)
      && qp_log_file_parse_time (words[3], &time))
    keep (self, key, (QpCard){ (guint) streak, time });
}

QpDrillProgress *
qp_drill_progress_read (GFile *file)
{
  QpDrillProgress *self = g_new0 (QpDrillProgress, 1);
  g_autoptr (GBytes) bytes = qp_file_read (file, NULL, NULL);

  self->cards = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, g_free);
  if (bytes != NULL)
    qp_log_file_parse (g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes), read_line,
                       self);
  return self;
}

void
qp_drill_progress_free (QpDrillProgress *self)
{
  g_hash_table_unref (self->cards);
  g_free (self);
}

QpRecall
qp_drill_progress_get (const QpDrillProgress *self, guint64 key, gint64 now)
{
  const QpCard *card = g_hash_table_lookup (self->cards, &key);

  if (card == NULL)
    return QP_RECALL_NEW;
  if (card->streak == 0)
    return QP_RECALL_MISSED;
  return now >= qp_card_get_due_time (*card) ? QP_RECALL_DUE : QP_RECALL_KNOWN;
}

/* A right answer before its time proves nothing: the first moves come up in every line. */
char *
qp_drill_progress_note (QpDrillProgress *self, guint64 key, gboolean right, gint64 now)
{
  const QpCard *old = g_hash_table_lookup (self->cards, &key);
  QpCard card = { right ? (old != NULL ? old->streak : 0) + 1 : 0, now };
  g_autofree char *position = g_strdup_printf ("%016" G_GINT64_MODIFIER "x", key);
  g_autofree char *streak = g_strdup_printf ("%u", card.streak);

  if (qp_drill_progress_get (self, key, now) == (right ? QP_RECALL_KNOWN : QP_RECALL_MISSED))
    return NULL;

  keep (self, key, card);
  return qp_log_file_make_line ((const char *[]){ VERSION, position, streak, NULL }, now);
}
