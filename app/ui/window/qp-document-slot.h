/* The document of a window. A game leaves it, for another or to close, only once it is on disk.
 *
 * Signals: "releasing" just before a match leaves; "replaced" once another, or none, has come;
 * "closed" when a close that was held may go on; and "stuck" (a sentence) if the game cannot be put
 * on disk, which waits for stay() or discard(). */
#pragma once

#include "qp-document.h"

#define QP_TYPE_DOCUMENT_SLOT (qp_document_slot_get_type ())
G_DECLARE_FINAL_TYPE (QpDocumentSlot, qp_document_slot, QP, DOCUMENT_SLOT, GObject)

/* NULL, here and as @next, is no document. */
QpDocument *qp_document_slot_get (QpDocumentSlot *self);
void qp_document_slot_replace (QpDocumentSlot *self, QpDocument *next);

/* Another game of the same document. */
void qp_document_slot_turn_to (QpDocumentSlot *self, QpMatch *match);

/* @work is to bring the next document. It is cancelled if anything else comes first. */
void qp_document_slot_expect (QpDocumentSlot *self, GCancellable *work);

/* Returns whether closing must wait for "closed". */
gboolean qp_document_slot_hold_close (QpDocumentSlot *self);
void qp_document_slot_stay (QpDocumentSlot *self);
void qp_document_slot_discard (QpDocumentSlot *self);
