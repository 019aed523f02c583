/* The handshake and the sealing, with no socket. */
#include "qp-channel.h"
#include "qp-cpace.h"
#include "qp-test.h"

#define TOKEN "433f70de456a5afa2d50ed1cd7c7daab"

static void
read_hex (const char *hex, guint8 bytes[32])
{
  g_assert_cmpint (sodium_hex2bin (bytes, 32, hex, 64, NULL, NULL, NULL), ==, 0);
}

static char *
write_hex (const guint8 *bytes, gsize size)
{
  return sodium_bin2hex (g_malloc (2 * size + 1), 2 * size + 1, bytes, size);
}

/* The inputs and outputs are those that draft-irtf-cfrg-cpace gives for ristretto255. */
static void
test_cpace (void)
{
  static const char session[] = "\x7e\x4b\x47\x91\xd6\xa8\xef\x01\x9b\x93\x6c\x79\xfb\x7f\x2c\x57";
  static const char *const labels[] = { "ADa", "ADb" };
  QpCpace ends[2];

  read_hex ("da3d23700a9e5699258aef94dc060dfda5ebb61f02a5ea77fad53f4ff0976d08", ends[0].scalar);
  read_hex ("d2316b454718c35362d83d69df6320f38578ed5984651435e2949762d900b80d", ends[1].scalar);
  for (int i = 0; i < 2; i++)
    {
      qp_cpace_begin (&ends[i], i, "Password", "\013A_initiator\013B_responder", session);
      memcpy (ends[!i].shares[i], ends[i].shares[i], 32);
    }
  assert_text (write_hex (ends[1].shares[0], 32),
               "d6bac480f2c386c394efc7c47adb9925dcd2630b64f240c50f8d0eec482b9157");
  for (int i = 0; i < 2; i++)
    {
      g_assert_true (qp_cpace_finish (&ends[i], i, session, labels));
      assert_text (write_hex (ends[i].key, 64),
                   "b69effbf61b51d56401c0f65601abe428de8206feaaf0e32198896dcae7b35cd"
                   "2b38950a39dfd5d4a79164614c2984f7daa460b588c1e80c3fa2068af7900447");
    }

  /* The identity, and no point at all. */
  for (int fill = 0; fill <= 0xff; fill += 0xff)
    {
      memset (ends[0].shares[1], fill, 32);
      g_assert_false (qp_cpace_finish (&ends[0], 0, session, labels));
    }
}

static QpChannel *
listen_with (const char *code, const char *token, QpRateLimit *wrong_codes)
{
  QpChannel *host = qp_channel_new_host (
    code, g_strdupv ((char *[]){ "another's", (char *) token, NULL }), wrong_codes);

  g_assert_null (qp_channel_shake (host, NULL));
  return host;
}

static char *
get_text (const QpMessage *message)
{
  return g_string_free (qp_message_append_to (message, g_string_new (NULL)), FALSE);
}

/* The answer to @text, which is NULL to begin. */
static char *
tell (QpChannel *channel, const char *text)
{
  g_autoptr (QpMessage) heard = text != NULL ? qp_message_parse (text, strlen (text)) : NULL;
  g_autoptr (QpMessage) reply = qp_channel_shake (channel, heard);

  return reply != NULL ? get_text (reply) : NULL;
}

/* All that was said, up to a refusal. The character at @offset of message @spoilt is changed. */
static GStrv
shake (QpChannel *host, QpChannel *guest, int spoilt, gsize offset)
{
  GStrv said = g_new0 (char *, 6);

  said[0] = tell (guest, NULL);
  for (int i = 0; said[i] != NULL && !g_str_has_prefix (said[i], "refused"); i++)
    {
      if (i == spoilt && offset < strlen (said[i]))
        said[i][offset] = said[i][offset] == '0' ? '2' : '0';
      said[i + 1] = tell (i % 2 ? guest : host, said[i]);
    }
  return said;
}

static void
test_who_gets_in (void)
{
  static const struct
  {
    const char *host_code, *host_token, *guest_code, *guest_token;
    gboolean returning;
    const char *refusal;
  } cases[] = {
    { NULL, NULL, " ", NULL },
    { "Ab12", NULL, "ａB１２", NULL },
    { "Ab12", NULL, "Ab13", NULL, .refusal = "code" },
    { "Ab12", NULL, NULL, NULL, .refusal = "code" },
    { NULL, NULL, "Ab12", NULL, .refusal = "uncoded" },
    { "Ab12", TOKEN, NULL, TOKEN, TRUE },
    { "Ab12", NULL, "Ab12", TOKEN, FALSE },
    { "Ab12", NULL, "Ab12", TOKEN, TRUE, "unknown" },
    { NULL, NULL, NULL, TOKEN, TRUE, "unknown" },
    { "Ab12", TOKEN, NULL, "0" TOKEN, FALSE, "code" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (QpChannel) host =
        listen_with (cases[i].host_code, cases[i].host_token, &(QpRateLimit){ 0 });
      g_autoptr (QpChannel) guest =
        qp_channel_new_guest (cases[i].guest_code, cases[i].guest_token, cases[i].returning);
      g_auto (GStrv) said = shake (host, guest, -1, 0);
      const char *token = qp_channel_get_token (host);

      g_assert_cmpstr (token, ==, qp_channel_get_token (guest));
      g_assert_cmpint (token == NULL, ==, cases[i].refusal != NULL);
      if (token == NULL)
        assert_text (g_strdup_printf ("refused\treason=%s\tprotocol=2", cases[i].refusal),
                     said[g_strv_length (said) - 1]);
      else
        g_assert_cmpint (g_str_equal (token, TOKEN), ==, cases[i].host_token != NULL);
      for (char **text = said; *text != NULL && token != NULL; text++)
        g_assert_null (strstr (*text, token));
    }
}

static void
test_tampering (void)
{
  for (int spoilt = 0; spoilt < 4; spoilt++)
    for (gsize offset = 0; offset < (gsize[]){ 157, 88, 150, 78 }[spoilt]; offset++)
      {
        g_autoptr (QpChannel) host = listen_with ("1", TOKEN, &(QpRateLimit){ 0 });
        g_autoptr (QpChannel) guest = qp_channel_new_guest ("1", TOKEN, TRUE);
        g_auto (GStrv) said = shake (host, guest, spoilt, offset);

        g_assert_cmpuint (offset, <, strlen (said[spoilt]));
        g_assert_null (qp_channel_get_token (guest));
        g_assert_true (spoilt == 3 || qp_channel_get_token (host) == NULL);
      }
}

static void
test_replay (void)
{
  for (int returning = 0; returning < 2; returning++)
    {
      const char *token = returning ? TOKEN : NULL;
      QpRateLimit wrong_codes = { 0 };
      g_autoptr (QpChannel) host = listen_with ("1", token, &wrong_codes);
      g_autoptr (QpChannel) guest = qp_channel_new_guest ("1", token, returning);
      g_autoptr (QpChannel) later_host = listen_with ("1", token, &wrong_codes);
      g_autoptr (QpChannel) later_guest = qp_channel_new_guest ("1", token, returning);
      g_auto (GStrv) said = shake (host, guest, -1, 0);

      g_assert_nonnull (qp_channel_get_token (guest));
      g_free (tell (later_guest, NULL));
      for (int i = 0; i < 4; i++)
        {
          g_autofree char *answer = tell (i % 2 ? later_guest : later_host, said[i]);

          g_assert_cmpint (g_str_has_prefix (answer, "refused"), ==, i >= 2);
        }
      g_assert_null (qp_channel_get_token (later_host));
      g_assert_null (qp_channel_get_token (later_guest));
    }
}

/* Links that were opened before the limit was reached do not escape it, and a member does. */
static void
test_guessing (void)
{
  QpRateLimit wrong_codes = { 0 };
  QpChannel *hosts[20];
  char *responses[20];
  g_autoptr (QpChannel) host = listen_with ("1", TOKEN, &wrong_codes);
  g_autoptr (QpChannel) member = qp_channel_new_guest (NULL, TOKEN, TRUE);
  int n_answered = 0;

  for (int i = 0; i < 20; i++)
    {
      g_autoptr (QpChannel) guest = qp_channel_new_guest ("2", NULL, FALSE);
      g_autofree char *hello = tell (guest, NULL);
      g_autofree char *challenge = tell (hosts[i] = listen_with ("1", NULL, &wrong_codes), hello);

      responses[i] = tell (guest, challenge);
    }
  for (int i = 0; i < 20; i++)
    {
      g_autofree char *answer = tell (hosts[i], responses[i]);

      n_answered += strstr (answer, "reason=busy") == NULL;
      assert_text (tell (hosts[i], responses[i]), "refused\treason=malformed\tprotocol=2");
      qp_channel_free (hosts[i]);
      g_free (responses[i]);
    }
  g_assert_true (n_answered >= 5 && n_answered < 10);
  g_strfreev (shake (host, member, -1, 0));
  g_assert_cmpstr (qp_channel_get_token (member), ==, TOKEN);
}

static void
test_sealing (void)
{
  enum
  {
    INTACT,
    CHANGED,
    CUT,
    REPEATED,
    SKIPPED,
    REFLECTED,
    N_FATES
  };
  g_autoptr (QpMessage) message = qp_message_new ("resign");

  for (int fate = 0; fate < N_FATES; fate++)
    {
      g_autoptr (QpChannel) host = listen_with (NULL, NULL, &(QpRateLimit){ 0 });
      g_autoptr (QpChannel) guest = qp_channel_new_guest (NULL, NULL, FALSE);
      g_autoptr (GString) first =
        (g_strfreev (shake (host, guest, -1, 0)), qp_channel_seal (guest, message));
      g_autoptr (GString) second = qp_channel_seal (guest, message);
      const GString *packet = fate == SKIPPED ? second : first;
      g_autoptr (QpMessage) opened = NULL;

      g_assert_false (g_string_equal (first, second));
      first->str[0] = (char) (first->str[0] ^ (fate == CHANGED));
      if (fate == REPEATED)
        qp_message_free (qp_channel_open (host, (guint8 *) first->str, first->len));
      opened = qp_channel_open (fate == REFLECTED ? guest : host, (guint8 *) packet->str,
                                fate == CUT ? 3 : packet->len);
      g_assert_cmpint (opened != NULL && qp_message_is (opened, "resign"), ==, fate == INTACT);
      g_assert_true (fate == INTACT || opened == NULL);
    }
}

static char *
derive (const QpCpace *exchange, const char *label)
{
  return g_compute_hmac_for_string (G_CHECKSUM_SHA256, exchange->key, 64, label, -1);
}

/* A guest that does as docs/lan-protocol.md says. */
static void
test_as_documented (void)
{
  static const char hello[] = "hello\tprotocol=2\tnonce=" TOKEN TOKEN;
  g_autoptr (QpChannel) host = listen_with ("Ab12", NULL, &(QpRateLimit){ 0 });
  g_autofree char *challenge = tell (host, hello);
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (QpMessage) opened = NULL;
  QpCpace exchange = { { 7 } };
  guint8 key[32], packet[4 + 16];

  read_hex (challenge + strlen ("challenge\tshare="), exchange.shares[0]);
  qp_cpace_begin (&exchange, 1, "ab12", "qipan code", hello);
  g_assert_true (qp_cpace_finish (&exchange, 1, hello, (const char *[]){ "host", "guest" }));
  g_ptr_array_add (texts, write_hex (exchange.shares[1], 32));
  g_ptr_array_add (texts, derive (&exchange, "guest proof"));
  g_ptr_array_add (texts, derive (&exchange, "host proof"));
  g_ptr_array_add (texts, derive (&exchange, "guest key"));
  g_ptr_array_add (
    texts, g_strconcat ("response\tshare=", texts->pdata[0], "\tproof=", texts->pdata[1], NULL));
  g_ptr_array_add (texts, g_strconcat ("confirm\tproof=", texts->pdata[2], NULL));
  assert_text (tell (host, texts->pdata[4]), texts->pdata[5]);
  assert_text (derive (&exchange, "seat token"), qp_channel_get_token (host));

  read_hex (texts->pdata[3], key);
  for (guint8 number = 0; number < 2; number++)
    {
      crypto_aead_chacha20poly1305_ietf_encrypt (packet, NULL, (const guint8 *) "join", 4, NULL, 0,
                                                 NULL, (guint8[12]){ [4] = number }, key);
      g_clear_pointer (&opened, qp_message_free);
      opened = qp_channel_open (host, packet, sizeof packet);
      g_assert_true (qp_message_is (opened, "join"));
    }
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_assert_cmpint (sodium_init (), >=, 0);
  g_test_add_func ("/channel/cpace-gives-the-published-key", test_cpace);
  g_test_add_func ("/channel/only-the-code-or-the-token-gets-in", test_who_gets_in);
  g_test_add_func ("/channel/no-byte-of-the-handshake-can-be-changed", test_tampering);
  g_test_add_func ("/channel/a-recording-is-no-use", test_replay);
  g_test_add_func ("/channel/guesses-are-limited-over-all-links", test_guessing);
  g_test_add_func ("/channel/only-the-next-packet-opens", test_sealing);
  g_test_add_func ("/channel/a-guest-written-from-the-manual", test_as_documented);
  return qp_test_run ();
}
