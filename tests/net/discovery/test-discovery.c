/* Finding a game. */
#include "qp-discovery-client.h"
#include "qp-test-lan.h"

static const QpListing *
find (QpDiscoveryClient *discovery, QpLan *host)
{
  const GPtrArray *listings = qp_discovery_client_get_listings (discovery);

  for (guint i = 0; i < listings->len; i++)
    if (((const QpListing *) listings->pdata[i])->address.port == qp_lan_get_port (host))
      return listings->pdata[i];
  return NULL;
}

static void
test_discovery (void)
{
  g_autoptr (GString) name = g_string_new (NULL);
  g_autoptr (TestLan) first =
    qp_test_host (qp_test_lan_game ("go", "size=9;rules=japanese", "5m+3s"), NULL);
  g_autoptr (TestLan) second = NULL;
  g_autoptr (TestLan) guest = NULL;
  g_autoptr (QpDiscoveryClient) discovery = qp_discovery_client_new (LOOPBACK, NULL, NULL, NULL);

  for (int i = 0; i < QP_MAX_NAME; i++)
    g_string_append (name, "𠮷");
  second = qp_test_host (qp_test_lan_game ("xiangqi", "", "none"),
                         &(QpLanConfig){ name->str, .code = "1" });
  wait_until (find (discovery, first) != NULL && find (discovery, second) != NULL);
  g_assert_cmpstr (find (discovery, first)->summary, ==,
                   "Go · 9×9 · Japanese (territory) · Komi 6.5 · 5 min + 3 s");
  g_assert_true (find (discovery, first)->open && !find (discovery, first)->coded);
  g_assert_cmpstr (find (discovery, second)->name, ==, name->str);
  g_assert_true (find (discovery, second)->coded);

  guest = qp_test_join (first, NULL);
  qp_lan_leave (second);
  wait_until (!find (discovery, first)->open);
  wait_until (find (discovery, second) == NULL);
}

static void
test_reply_size (void)
{
  g_autoptr (TestLan) host = qp_test_host (qp_test_lan_game ("go", "", "none"), NULL);
  g_autoptr (GSocketAddress) everyone =
    qp_address_to_socket ((QpAddress){ 0x7fffffff, QP_DISCOVERY_PORT });
  int n_answered = 0;

  for (gsize size = 10; size < 700; size += 37)
    {
      g_autoptr (GSocket) socket = qp_open_socket ((QpAddress){ 0x7f000001 }, FALSE, NULL);
      g_autofree char *probe = g_strdup_printf ("%-*s", (int) size, "qipan-find\t");
      char reply[2000];
      QpAddress from;

      g_assert_cmpint (g_socket_send_to (socket, everyone, probe, size, NULL, NULL), ==, size);
      qp_test_idle (20);
      for (gssize length; (length = qp_receive (socket, reply, sizeof reply, &from)) >= 0;)
        {
          g_assert_cmpint (length, <=, size);
          n_answered += from.port == qp_lan_get_port (host);
        }
    }
  g_assert_cmpint (n_answered, >, 0);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/discovery/games-appear-and-go", test_discovery);
  g_test_add_func ("/discovery/a-reply-is-no-larger-than-its-request", test_reply_size);
  return qp_test_run ();
}
