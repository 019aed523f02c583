#include "qp-document-slot.h"

struct _QpDocumentSlot
{
  GObject parent;
  QpDocument *document;
  GCancellable *expected;

  /* What comes after the present game, while that is being made safe. */
  gboolean leaving;
  gboolean closing;
  QpDocument *next;
};

G_DEFINE_FINAL_TYPE (QpDocumentSlot, qp_document_slot, G_TYPE_OBJECT)

QpDocument *
qp_document_slot_get (QpDocumentSlot *self)
{
  return self->document;
}

/* The old game may outlive its place here, until its last write is done. It must not play on. */
static void
release (QpDocumentSlot *self)
{
  if (self->document == NULL)
    return;

  g_signal_emit_by_name (self, "releasing");
  qp_match_stop (qp_document_get_match (self->document));
}

void
qp_document_slot_discard (QpDocumentSlot *self)
{
  g_autoptr (QpDocument) next = g_steal_pointer (&self->next);
  gboolean closing = self->closing;

  self->leaving = self->closing = FALSE;
  if (!closing)
    {
      release (self);
      g_set_object (&self->document, next);
    }
  g_signal_emit_by_name (self, closing ? "closed" : "replaced");
}

void
qp_document_slot_stay (QpDocumentSlot *self)
{
  self->leaving = self->closing = FALSE;
  g_clear_object (&self->next);
  qp_match_start (qp_document_get_match (self->document));
}

static gboolean
is_safe (QpDocumentSlot *self)
{
  return self->document == NULL || qp_document_is_safe (self->document);
}

static void leave (QpDocumentSlot *self);

static void
on_secured (GObject *document, GAsyncResult *result, gpointer data)
{
  g_autoptr (QpDocumentSlot) self = data;
  g_autoptr (GError) error = NULL;

  if (qp_document_secure_finish (QP_DOCUMENT (document), result, &error))
    leave (self);
  else
    g_signal_emit_by_name (self, "stuck", error->message);
}

static void
leave (QpDocumentSlot *self)
{
  if (is_safe (self))
    {
      qp_document_slot_discard (self);
      return;
    }
  self->leaving = TRUE;
  qp_match_stop (qp_document_get_match (self->document));
  qp_document_secure_async (self->document, on_secured, g_object_ref (self));
}

void
qp_document_slot_replace (QpDocumentSlot *self, QpDocument *next)
{
  qp_document_slot_expect (self, NULL);
  g_set_object (&self->next, next);
  if (!self->leaving)
    leave (self);
}

gboolean
qp_document_slot_hold_close (QpDocumentSlot *self)
{
  if (is_safe (self))
    return FALSE;

  self->closing = TRUE;
  if (!self->leaving)
    leave (self);
  return TRUE;
}

void
qp_document_slot_turn_to (QpDocumentSlot *self, QpMatch *match)
{
  release (self);
  qp_document_set_match (self->document, match);
  g_signal_emit_by_name (self, "replaced");
}

void
qp_document_slot_expect (QpDocumentSlot *self, GCancellable *work)
{
  g_cancellable_cancel (self->expected);
  g_set_object (&self->expected, work);
}

static void
qp_document_slot_dispose (GObject *object)
{
  QpDocumentSlot *self = QP_DOCUMENT_SLOT (object);

  qp_document_slot_expect (self, NULL);
  release (self);
  g_clear_object (&self->document);
  g_clear_object (&self->next);
  G_OBJECT_CLASS (qp_document_slot_parent_class)->dispose (object);
}

static void
qp_document_slot_class_init (QpDocumentSlotClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = qp_document_slot_dispose;
  for (const char *const *name = (const char *[]){ "releasing", "replaced", "closed", NULL };
       *name != NULL; name++)
    g_signal_new (*name, QP_TYPE_DOCUMENT_SLOT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                  0);
  g_signal_new ("stuck", QP_TYPE_DOCUMENT_SLOT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_STRING);
}

static void
qp_document_slot_init (QpDocumentSlot *self)
{
}
