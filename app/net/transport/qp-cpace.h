/* CPace over ristretto255 with SHA-512 (draft-irtf-cfrg-cpace). Two ends that have the same short
 * password get the same strong key. Whoever else takes part can test one guess, and a listener
 * none.
 */
#pragma once

#include <glib.h>
#include <sodium.h>

typedef struct
{
  guint8 scalar[crypto_core_ristretto255_SCALARBYTES]; /* this end's secret, for one exchange */
  guint8 shares[2][crypto_core_ristretto255_BYTES];    /* the initiator's, and the responder's */
  guint8 key[crypto_hash_sha512_BYTES];
} QpCpace;

/* Makes the share of @end from the scalar. @channel and @session are the draft's CI and sid. */
void qp_cpace_begin (QpCpace *self, int end, const char *password, const char *channel,
                     const char *session);

/* Makes the key from both shares and the @labels of the two ends, which are the draft's AD. FALSE
 * if the other end's share is no point of the group, or its identity. */
gboolean qp_cpace_finish (QpCpace *self, int end, const char *session, const char *const labels[2]);
