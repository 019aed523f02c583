/* Links between two transports, with no game on them. */
#include "qp-datagram-filter.h"
#include "qp-test-lan.h"
#include "qp-transport.h"
#include "relay.h"

#include <enet/enet.h>

static gboolean
allows (const ENetProtocol *command, gsize size)
{
  guint8 datagram[200] = { 0 };

  memcpy (datagram + 6, command, MIN (size, sizeof *command));
  return qp_datagram_filter_allows (datagram, 6 + size, TRUE);
}

static void
test_filter (void)
{
  ENetProtocol plain = { .sendReliable = { { ENET_PROTOCOL_COMMAND_SEND_RELIABLE },
                                           g_htons (16) } };
  ENetProtocol part = { .sendFragment = { { ENET_PROTOCOL_COMMAND_SEND_FRAGMENT },
                                          .dataLength = g_htons (1),
                                          .fragmentCount = g_htonl (3),
                                          .totalLength = g_htonl (3000) } };

  g_assert_true (allows (&plain, sizeof plain.sendReliable + 16));
  g_assert_false (allows (&plain, sizeof plain.sendReliable + 15));
  plain.sendReliable.dataLength = g_htons (15);
  g_assert_false (allows (&plain, sizeof plain.sendReliable + 15));
  plain.sendReliable.dataLength = 0;
  g_assert_false (allows (&plain, sizeof plain.sendReliable));
  plain.header.command = ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE;
  g_assert_false (allows (&plain, sizeof plain.sendUnreliable));

  g_assert_true (allows (&part, sizeof part.sendFragment + 1));
  part.sendFragment.fragmentCount = g_htonl (1 << 20);
  g_assert_false (allows (&part, sizeof part.sendFragment + 1));
}

typedef struct
{
  QpTransport *transport;
  gboolean hosts;
  QpRateLimit wrong_codes;
  QpLink *link; /* once secured */
  int n_received;
  int n_closed;
} End;

static QpChannel *
on_connected (gpointer data, QpLink *link)
{
  End *self = data;

  return self->hosts ? qp_channel_new_host ("1", g_new0 (char *, 1), &self->wrong_codes)
                     : qp_channel_new_guest ("1", NULL, FALSE);
}

static void
on_secured (gpointer self, QpLink *link, const char *token)
{
  ((End *) self)->link = link;
}

static void
on_received (gpointer self, QpLink *link, const QpMessage *message)
{
  g_assert_cmpint (qp_message_get_number (message, "id"), ==, ((End *) self)->n_received++);
}

static void
on_closed (gpointer self, QpLink *link)
{
  ((End *) self)->n_closed++;
}

/* As much as a guest may have on its way, each as long as may be, all behind one lost datagram.
 * That holds a whole packet: ENet would have made room for one of which it had a part. */
static void
test_lost_datagram (void)
{
  static const QpTransportFuncs funcs = { on_connected, on_secured, on_received, on_closed };
  g_autofree char *text = g_strnfill (QP_MAX_REQUEST - 40, 'x');
  End ends[] = { { .hosts = TRUE }, { .hosts = FALSE } };
  RelayCounts counts = { 0 };
  Relay *relay;

  for (int i = 0; i < 2; i++)
    ends[i].transport = qp_transport_new (LOOPBACK, 0, ends[i].hosts, &funcs, &ends[i], NULL);
  relay = relay_new (qp_transport_get_address (ends[0].transport).port, 0, &counts);
  qp_transport_dial (ends[1].transport, (QpAddress){ 0x7f000001, relay_get_port (relay) });
  wait_until (ends[0].link != NULL && ends[1].link != NULL);

  for (int from = 1; from >= 0; from--)
    {
      relay_lose_next (relay, 1000);
      for (int id = 0; id <= QP_MAX_UNHEARD; id++)
        {
          g_autoptr (QpMessage) message = qp_message_new ("say");

          qp_message_add_number (message, "id", id);
          qp_message_add (message, "text", id > 0 ? text : text + strlen (text) - 1000);
          qp_link_send (ends[from].link, message);
        }
      wait_until (ends[!from].n_received > QP_MAX_UNHEARD || ends[from].n_closed > 0);
      g_assert_cmpint (ends[0].n_closed + ends[1].n_closed, ==, 0);
      g_assert_cmpint (counts.dropped, ==, 2 - from);
    }
  qp_transport_free (ends[0].transport);
  qp_transport_free (ends[1].transport);
  relay_free (relay);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/transport/what-would-make-enet-hoard", test_filter);
  g_test_add_func ("/transport/a-lost-datagram-closes-no-link", test_lost_datagram);
  return qp_test_run ();
}
