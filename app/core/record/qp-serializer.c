#include "qp-serializer.h"

#include "qp-sgf.h"

#define NODES_PER_STEP 20000

struct QpSerializer
{
  QpCollection *collection;
  guint own_index;
  guint next_index;
  QpProps extra;
  QpSgfWriter writer;
};

QpSerializer *
qp_serializer_new (const QpRecord *record, gboolean keep_cursor, const QpProps *extra)
{
  QpSerializer *self = g_new0 (QpSerializer, 1);

  self->collection = qp_collection_ref (qp_record_get_collection (record));
  self->own_index = qp_record_get_index (record);
  self->writer.out = g_string_new (NULL);
  if (keep_cursor && !qp_record_is_at_main_end (record))
    self->writer.marked = qp_record_get_current (record)->node;
  if (extra != NULL)
    qp_props_add_all (&self->extra, extra);
  return self;
}

void
qp_serializer_free (QpSerializer *self)
{
  if (self->writer.out != NULL)
    g_string_free (self->writer.out, TRUE);
  qp_props_clear (&self->extra);
  qp_collection_unref (self->collection);
  g_free (self);
}

GBytes *
qp_serializer_step (QpSerializer *self)
{
  QpSgfWriter *writer = &self->writer;

  for (gsize count = 0; count < NODES_PER_STEP;
       count += qp_sgf_writer_run (writer, NODES_PER_STEP - count))
    if (writer->next == NULL)
      {
        const char *aside =
          g_hash_table_lookup (self->collection->asides, GUINT_TO_POINTER (self->next_index));

        if (aside != NULL)
          g_string_append_printf (writer->out, "%s\n", aside);
        if (self->next_index == self->collection->roots->len)
          return g_string_free_to_bytes (g_steal_pointer (&writer->out));

        writer->extra = self->next_index == self->own_index ? &self->extra : NULL;
        writer->top = writer->next =
          g_ptr_array_index (self->collection->roots, self->next_index++);
      }
  return NULL;
}

GBytes *
qp_record_to_sgf (const QpRecord *record, gboolean keep_cursor)
{
  g_autoptr (QpSerializer) serializer = qp_serializer_new (record, keep_cursor, NULL);
  GBytes *bytes = NULL;

  while (bytes == NULL)
    bytes = qp_serializer_step (serializer);
  return bytes;
}
