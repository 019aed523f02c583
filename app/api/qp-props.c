#include "qp-props-private.h"

static const char *
get_bytes (const QpProps *self)
{
  return self->capacity > 0 ? self->heap : self->small;
}

static char *
reserve (QpProps *self, gsize length)
{
  if (self->capacity == 0 && length <= sizeof self->small)
    return self->small;

  if (length > self->capacity)
    {
      gsize capacity = MAX (length, (gsize) self->capacity * 3 / 2);
      char *heap = g_realloc (self->capacity > 0 ? self->heap : NULL, capacity);

      g_assert (capacity <= G_MAXUINT32);
      if (self->capacity == 0)
        memcpy (heap, self->small, self->length);
      self->heap = heap;
      self->capacity = (guint32) capacity;
    }
  return self->heap;
}

void
qp_props_clear (QpProps *self)
{
  if (self->capacity > 0)
    g_free (self->heap);
  *self = (QpProps){ 0 };
}

gboolean
qp_props_next (const QpProps *self, gsize *cursor, const char **id, const char **value)
{
  const char *bytes = get_bytes (self);

  if (*cursor >= self->length)
    return FALSE;

  *id = bytes + *cursor;
  *value = *id + strlen (*id) + 1;
  *cursor = (gsize) (*value - bytes) + strlen (*value) + 1;
  return TRUE;
}

const char *
qp_props_get (const QpProps *self, const char *id)
{
  const char *key, *value;

  for (gsize cursor = 0; qp_props_next (self, &cursor, &key, &value);)
    if (strcmp (key, id) == 0)
      return value;
  return NULL;
}

void
qp_props_add (QpProps *self, const char *id, const char *value)
{
  gsize id_size = strlen (id) + 1;
  gsize value_size = strlen (value) + 1;
  char *end = reserve (self, self->length + id_size + value_size) + self->length;

  memcpy (end, id, id_size);
  memcpy (end + id_size, value, value_size);
  self->length += (guint32) (id_size + value_size);
}

void
qp_props_set (QpProps *self, const char *id, const char *value)
{
  QpProps changed = { 0 };
  const char *key, *old;

  /* The new value takes the place of the first old one, so that saving keeps a file's order. */
  for (gsize cursor = 0; qp_props_next (self, &cursor, &key, &old);)
    if (strcmp (key, id) != 0)
      qp_props_add (&changed, key, old);
    else if (value != NULL)
      qp_props_add (&changed, id, g_steal_pointer (&value));

  if (value != NULL)
    qp_props_add (&changed, id, value);

  qp_props_clear (self);
  *self = changed;
}
