#include "qp-channel.h"

#include "qp-cpace.h"

enum
{
  HOST, /* CPace's initiator: a guest learns nothing until the host has counted its guess */
  GUEST,
  SIZE = 32, /* bytes of a nonce, a share, a proof, a token or a key */
  TAG_SIZE = crypto_aead_chacha20poly1305_ietf_ABYTES,
  CODE_BURST = 5, /* wrong ones, from anybody */
  CODE_INTERVAL_MS = 5000,
};

static const char *const ends[] = { "host", "guest" };

struct QpChannel
{
  int end;
  QpMessage *(*step) (QpChannel *self, const QpMessage *heard); /* NULL once it has ended */
  char *code;
  GStrv tokens;
  gboolean returning;
  QpRateLimit *wrong_codes;

  char *hello; /* as it travelled, so the key depends on all of it */
  char *token; /* from the start if the host knows it, and otherwise made from the key */
  QpCpace exchange;
  gboolean proved;
  guint8 keys[2][SIZE]; /* by the end that seals */
  guint64 n_sealed[2];
};

static void
authenticate (const void *key, gsize key_size, const char *text, guint8 mac[SIZE])
{
  crypto_auth_hmacsha256_state state;

  crypto_auth_hmacsha256_init (&state, key, key_size);
  crypto_auth_hmacsha256_update (&state, (const guint8 *) text, strlen (text));
  crypto_auth_hmacsha256_final (&state, mac);
}

static void
derive (const QpChannel *self, const char *whose, const char *what, guint8 out[SIZE])
{
  g_autofree char *label = g_strconcat (whose, " ", what, NULL);

  authenticate (self->exchange.key, sizeof self->exchange.key, label, out);
}

static QpMessage *
add_bytes (QpMessage *message, const char *key, const guint8 bytes[SIZE])
{
  char hex[2 * SIZE + 1];

  qp_message_add (message, key, sodium_bin2hex (hex, sizeof hex, bytes, SIZE));
  return message;
}

static gboolean
get_bytes (const QpMessage *message, const char *key, guint8 bytes[SIZE])
{
  const char *hex = qp_message_get (message, key);
  size_t size;

  return hex != NULL && sodium_hex2bin (bytes, SIZE, hex, strlen (hex), NULL, &size, NULL) == 0
         && size == SIZE;
}

static gboolean
has_bytes (const QpMessage *message, const char *key, const guint8 expected[SIZE])
{
  guint8 given[SIZE];

  return get_bytes (message, key, given) && sodium_memcmp (given, expected, SIZE) == 0;
}

static void
begin_exchange (QpChannel *self)
{
  crypto_core_ristretto255_scalar_random (self->exchange.scalar);
  qp_cpace_begin (&self->exchange, self->end, self->token != NULL ? self->token : self->code,
                  self->token != NULL ? "qipan token" : "qipan code", self->hello);
}

static gboolean
finish_exchange (QpChannel *self, const QpMessage *heard, const char *type)
{
  return qp_message_is (heard, type)
         && get_bytes (heard, "share", self->exchange.shares[!self->end])
         && qp_cpace_finish (&self->exchange, self->end, self->hello, ends);
}

static QpMessage *
add_proof (const QpChannel *self, QpMessage *message)
{
  guint8 proof[SIZE];

  derive (self, ends[self->end], "proof", proof);
  return add_bytes (message, "proof", proof);
}

static gboolean
check_proof (QpChannel *self, const QpMessage *heard)
{
  guint8 bytes[SIZE];

  derive (self, ends[!self->end], "proof", bytes);
  if (!has_bytes (heard, "proof", bytes))
    return FALSE;

  for (int end = HOST; end <= GUEST; end++)
    derive (self, ends[end], "key", self->keys[end]);
  derive (self, "seat", "token", bytes);
  if (self->token == NULL)
    self->token = sodium_bin2hex (g_malloc (2 * SIZE + 1), 2 * SIZE + 1, bytes, SIZE);
  return self->proved = TRUE;
}

QpMessage *
qp_refusal_new (const char *reason)
{
  QpMessage *refusal = qp_message_new ("refused");

  qp_message_add (refusal, "reason", reason);
  qp_message_add_number (refusal, "protocol", QP_PROTOCOL_VERSION);
  return refusal;
}

/* Guesses are limited here, where they are answered, so that many links at once gain nothing. */
static QpMessage *
hear_response (QpChannel *self, const QpMessage *response)
{
  gboolean guessing = self->token == NULL && *self->code != '\0';

  if (guessing && qp_rate_limit_is_spent (self->wrong_codes, CODE_BURST, CODE_INTERVAL_MS))
    return qp_refusal_new ("busy");
  if (!finish_exchange (self, response, "response"))
    return qp_refusal_new ("malformed");
  if (check_proof (self, response))
    return add_proof (self, qp_message_new ("confirm"));
  if (!guessing)
    return qp_refusal_new (self->token != NULL ? "unknown" : "uncoded");

  qp_rate_limit_take (self->wrong_codes, CODE_BURST, CODE_INTERVAL_MS);
  return qp_refusal_new ("code");
}

static QpMessage *
hear_hello (QpChannel *self, const QpMessage *hello)
{
  QpMessage *challenge;
  guint8 bytes[SIZE];

  if (qp_message_is (hello, "hello")
      && qp_message_get_number (hello, "protocol") != QP_PROTOCOL_VERSION)
    return qp_refusal_new ("version");
  if (!qp_message_is (hello, "hello") || !get_bytes (hello, "nonce", bytes))
    return qp_refusal_new ("malformed");

  for (char **token = self->tokens; *token != NULL && self->token == NULL; token++)
    {
      authenticate (*token, strlen (*token), qp_message_get (hello, "nonce"), bytes);
      if (has_bytes (hello, "seat", bytes))
        self->token = g_strdup (*token);
    }
  self->hello = g_string_free (qp_message_append_to (hello, g_string_new (NULL)), FALSE);
  begin_exchange (self);
  challenge = add_bytes (qp_message_new ("challenge"), "share", self->exchange.shares[HOST]);
  qp_message_add_flag (challenge, "known", self->token != NULL);
  self->step = hear_response;
  return challenge;
}

static QpMessage *
hear_confirmation (QpChannel *self, const QpMessage *confirmation)
{
  if (qp_message_is (confirmation, "confirm") && check_proof (self, confirmation))
    return NULL;
  return qp_refusal_new (self->token != NULL ? "unknown" : "code");
}

static QpMessage *
hear_challenge (QpChannel *self, const QpMessage *challenge)
{
  if (!qp_message_get_flag (challenge, "known"))
    g_clear_pointer (&self->token, g_free);
  if (self->returning && self->token == NULL)
    return qp_refusal_new ("unknown");

  begin_exchange (self);
  if (!finish_exchange (self, challenge, "challenge"))
    return qp_refusal_new ("malformed");
  self->step = hear_confirmation;
  return add_proof (self,
                    add_bytes (qp_message_new ("response"), "share", self->exchange.shares[GUEST]));
}

/* "seat" tells the host which token to use, and a listener not even that it is the same guest. */
static QpMessage *
say_hello (QpChannel *self, const QpMessage *nothing)
{
  QpMessage *hello = qp_message_new ("hello");
  guint8 bytes[SIZE];

  randombytes_buf (bytes, SIZE);
  qp_message_add_number (hello, "protocol", QP_PROTOCOL_VERSION);
  add_bytes (hello, "nonce", bytes);
  if (self->token != NULL)
    {
      authenticate (self->token, strlen (self->token), qp_message_get (hello, "nonce"), bytes);
      add_bytes (hello, "seat", bytes);
    }
  self->hello = g_string_free (qp_message_append_to (hello, g_string_new (NULL)), FALSE);
  self->step = hear_challenge;
  return hello;
}

/* An input method may have given full-width letters and digits. */
static QpChannel *
create (QpChannel settings, const char *code)
{
  g_autofree char *clean = qp_clean_text (code, QP_MAX_CODE);
  g_autofree char *plain = g_utf8_normalize (clean != NULL ? clean : "", -1, G_NORMALIZE_NFKC);

  if (sodium_init () < 0)
    g_error ("libsodium could not start");
  settings.code = g_ascii_strdown (plain, -1);
  return g_memdup2 (&settings, sizeof settings);
}

QpChannel *
qp_channel_new_guest (const char *code, const char *token, gboolean returning)
{
  return create ((QpChannel){ GUEST, say_hello, .returning = returning, .token = g_strdup (token) },
                 code);
}

QpChannel *
qp_channel_new_host (const char *code, GStrv tokens, QpRateLimit *wrong_codes)
{
  return create ((QpChannel){ HOST, hear_hello, .tokens = tokens, .wrong_codes = wrong_codes },
                 code);
}

void
qp_channel_free (QpChannel *self)
{
  g_free (self->code);
  g_strfreev (self->tokens);
  g_free (self->hello);
  g_free (self->token);
  sodium_memzero (self, sizeof *self);
  g_free (self);
}

/* Each step names the next only if it succeeds, so none is ever taken twice. */
QpMessage *
qp_channel_shake (QpChannel *self, const QpMessage *heard)
{
  QpMessage *(*step) (QpChannel *, const QpMessage *) = self->step;

  if (self->end == HOST && heard == NULL)
    return NULL;

  self->step = NULL;
  if (self->end == GUEST && heard != NULL && qp_message_is (heard, "refused"))
    return qp_message_copy (heard);
  return step != NULL ? step (self, heard) : qp_refusal_new ("malformed");
}

const char *
qp_channel_get_token (const QpChannel *self)
{
  return self->proved ? self->token : NULL;
}

/* The nonce is the packet's number, as in the Noise protocols. */
static void
count_packet (QpChannel *self, int end, guint8 nonce[crypto_aead_chacha20poly1305_ietf_NPUBBYTES])
{
  memset (nonce, 0, 4);
  memcpy (nonce + 4, &(guint64){ GUINT64_TO_LE (self->n_sealed[end]) }, 8);
  self->n_sealed[end]++;
}

GString *
qp_channel_seal (QpChannel *self, const QpMessage *message)
{
  GString *packet = qp_message_append_to (message, g_string_new (NULL));
  guint8 *text = (guint8 *) g_string_set_size (packet, packet->len + TAG_SIZE)->str;
  guint8 nonce[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];

  g_assert (self->proved);
  count_packet (self, self->end, nonce);
  crypto_aead_chacha20poly1305_ietf_encrypt (text, NULL, text, packet->len - TAG_SIZE, NULL, 0,
                                             NULL, nonce, self->keys[self->end]);
  return packet;
}

QpMessage *
qp_channel_open (QpChannel *self, const guint8 *data, gsize size)
{
  g_autofree guint8 *text = g_malloc (size + 1);
  guint8 nonce[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];

  g_assert (self->proved);
  count_packet (self, !self->end, nonce);
  if (crypto_aead_chacha20poly1305_ietf_decrypt (text, NULL, NULL, data, size, NULL, 0, nonce,
                                                 self->keys[!self->end])
      != 0)
    return NULL;
  return qp_message_parse ((const char *) text, size - TAG_SIZE);
}
