#include "qp-cpace.h"

#define DOMAIN_ID "CPaceRistretto255"
#define HASH_BLOCK 128

/* Each field follows its length, as LEB128. */
static void
add_field (crypto_hash_sha512_state *hash, const void *data, gsize size)
{
  gsize rest = size;

  for (; rest >= 0x80; rest >>= 7)
    crypto_hash_sha512_update (hash, &(guint8){ (guint8) (rest | 0x80) }, 1);
  crypto_hash_sha512_update (hash, &(guint8){ (guint8) rest }, 1);
  crypto_hash_sha512_update (hash, data, size);
}

static void
add_text (crypto_hash_sha512_state *hash, const char *text)
{
  add_field (hash, text, strlen (text));
}

/* The password is padded to fill the hash's first block, with the lengths of three fields. */
void
qp_cpace_begin (QpCpace *self, int end, const char *password, const char *channel,
                const char *session)
{
  static const guint8 zeros[HASH_BLOCK];
  gsize used = strlen (DOMAIN_ID) + strlen (password) + 3;
  guint8 digest[crypto_hash_sha512_BYTES], generator[crypto_core_ristretto255_BYTES];
  crypto_hash_sha512_state hash;

  crypto_hash_sha512_init (&hash);
  add_text (&hash, DOMAIN_ID);
  add_text (&hash, password);
  add_field (&hash, zeros, HASH_BLOCK - MIN (used, HASH_BLOCK));
  add_text (&hash, channel);
  add_text (&hash, session);
  crypto_hash_sha512_final (&hash, digest);
  crypto_core_ristretto255_from_hash (generator, digest);
  if (crypto_scalarmult_ristretto255 (self->shares[end], self->scalar, generator) != 0)
    g_return_if_reached ();
}

gboolean
qp_cpace_finish (QpCpace *self, int end, const char *session, const char *const labels[2])
{
  guint8 secret[crypto_core_ristretto255_BYTES];
  crypto_hash_sha512_state hash;

  if (crypto_scalarmult_ristretto255 (secret, self->scalar, self->shares[!end]) != 0)
    return FALSE;

  crypto_hash_sha512_init (&hash);
  add_text (&hash, DOMAIN_ID "_ISK");
  add_text (&hash, session);
  add_field (&hash, secret, sizeof secret);
  for (int i = 0; i < 2; i++)
    {
      add_field (&hash, self->shares[i], sizeof self->shares[i]);
      add_text (&hash, labels[i]);
    }
  crypto_hash_sha512_final (&hash, self->key);
  return TRUE;
}
