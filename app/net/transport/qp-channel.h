/* What makes one link private: the handshake of docs/lan-protocol.md, and then the sealing of each
 * message. The ends prove that they share the code, or the token that an earlier handshake gave
 * them both. Neither is sent. It has no socket. */
#pragma once

#include "qp-message.h"
#include "qp-rate-limit.h"

typedef struct QpChannel QpChannel;

/* @code and @token may be NULL. A guest that is @returning takes only a host that has @token. */
QpChannel *qp_channel_new_guest (const char *code, const char *token, gboolean returning);

/* Takes @tokens. All of a host's channels share @wrong_codes, which must outlast them. */
QpChannel *qp_channel_new_host (const char *code, GStrv tokens, QpRateLimit *wrong_codes);
void qp_channel_free (QpChannel *self);

/* One step of the handshake, which begins at each end with a NULL @heard. Returns what to send in
 * the clear, or NULL. At either end, a refusal means that the handshake has failed for good. */
QpMessage *qp_channel_shake (QpChannel *self, const QpMessage *heard);
QpMessage *qp_refusal_new (const char *reason);

/* NULL until the other end has proved itself. */
const char *qp_channel_get_token (const QpChannel *self);

/* From then on. Only the other end's very next packet opens: any other gives NULL. */
GString *qp_channel_seal (QpChannel *self, const QpMessage *message);
QpMessage *qp_channel_open (QpChannel *self, const guint8 *data, gsize size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpChannel, qp_channel_free)
