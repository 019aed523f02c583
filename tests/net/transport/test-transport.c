/* Links between two transports, with no game on them. */
#include "qp-datagram-filter.h"
#include "qp-test.h"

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
  ENetProtocol plain = { .sendReliable = { { ENET_PROTOCOL_COMMAND_SEND_RELIABLE }, g_htons (1) } };
  ENetProtocol part = { .sendFragment = { { ENET_PROTOCOL_COMMAND_SEND_FRAGMENT },
                                          .dataLength = g_htons (1),
                                          .fragmentCount = g_htonl (3),
                                          .totalLength = g_htonl (3000) } };

  g_assert_true (allows (&plain, sizeof plain.sendReliable + 1));
  g_assert_false (allows (&plain, sizeof plain.sendReliable));
  plain.sendReliable.dataLength = 0;
  g_assert_false (allows (&plain, sizeof plain.sendReliable));
  plain.header.command = ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE;
  g_assert_false (allows (&plain, sizeof plain.sendUnreliable));

  g_assert_true (allows (&part, sizeof part.sendFragment + 1));
  part.sendFragment.fragmentCount = g_htonl (1 << 20);
  g_assert_false (allows (&part, sizeof part.sendFragment + 1));
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/transport/what-would-make-enet-hoard", test_filter);
  return qp_test_run ();
}
