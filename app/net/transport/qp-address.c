#include "qp-address.h"

#include <gio/gnetworking.h>
#include <glib/gi18n.h>

#ifndef G_OS_WIN32
#include <ifaddrs.h>
#include <net/if.h>
#endif

QpAddress
qp_address_from_inet (GInetAddress *address, guint16 port)
{
  guint32 host;

  memcpy (&host, g_inet_address_to_bytes (address), sizeof host);
  return (QpAddress){ g_ntohl (host), port };
}

GSocketAddress *
qp_address_to_socket (QpAddress self)
{
  guint32 host = g_htonl (self.host);
  g_autoptr (GInetAddress) address =
    g_inet_address_new_from_bytes ((const guint8 *) &host, G_SOCKET_FAMILY_IPV4);

  return g_inet_socket_address_new (address, self.port);
}

gboolean
qp_address_parse_own (const char *text, guint32 *host, GError **error)
{
  const char *numeric = text == NULL || *text == '\0'     ? "0.0.0.0"
                        : g_str_equal (text, "localhost") ? "127.0.0.1"
                                                          : text;
  g_autoptr (GInetAddress) address = g_inet_address_new_from_string (numeric);

  if (address == NULL || g_inet_address_get_family (address) != G_SOCKET_FAMILY_IPV4)
    return qp_fail (error, QP_ERROR_INVALID, _ ("“%s” is not an IPv4 address"), numeric);
  *host = qp_address_from_inet (address, 0).host;
  return TRUE;
}

char *
qp_address_format (QpAddress self)
{
  return g_strdup_printf ("%u.%u.%u.%u:%u", self.host >> 24, self.host >> 16 & 0xff,
                          self.host >> 8 & 0xff, self.host & 0xff, self.port);
}

char *
qp_address_format_short (QpAddress self)
{
  char *text = qp_address_format (self);

  if (self.port == QP_DEFAULT_PORT)
    text[strcspn (text, ":")] = '\0';
  return text;
}

static void
add_interface (GArray *list, guint32 own, gconstpointer address, gconstpointer netmask)
{
  guint32 host = g_ntohl (((const struct sockaddr_in *) address)->sin_addr.s_addr);
  guint32 mask = g_ntohl (((const struct sockaddr_in *) netmask)->sin_addr.s_addr);
  QpInterface found = { host, host | ~mask };

  if (own == 0 || own == host || (qp_is_loopback (own) && qp_is_loopback (host)))
    g_array_append_val (list, found);
}

#ifdef G_OS_WIN32
GArray *
qp_list_interfaces (guint32 own)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (QpInterface));
  g_autoptr (GSocket) socket =
    g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_DATAGRAM, G_SOCKET_PROTOCOL_UDP, NULL);
  INTERFACE_INFO all[64];
  DWORD size = 0;

  if (socket != NULL)
    WSAIoctl (g_socket_get_fd (socket), SIO_GET_INTERFACE_LIST, NULL, 0, all, sizeof all, &size,
              NULL, NULL);
  for (gsize i = 0; i < size / sizeof *all; i++)
    if (all[i].iiFlags & IFF_UP)
      add_interface (list, own, &all[i].iiAddress, &all[i].iiNetmask);
  return list;
}
#else
GArray *
qp_list_interfaces (guint32 own)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (QpInterface));
  struct ifaddrs *all;

  if (getifaddrs (&all) != 0)
    return list;

  for (const struct ifaddrs *one = all; one != NULL; one = one->ifa_next)
    if (one->ifa_addr != NULL && one->ifa_netmask != NULL && one->ifa_addr->sa_family == AF_INET
        && (one->ifa_flags & IFF_UP))
      add_interface (list, own, one->ifa_addr, one->ifa_netmask);
  freeifaddrs (all);
  return list;
}
#endif

GSocket *
qp_open_socket (QpAddress own, gboolean shared, GError **error)
{
  g_autoptr (GSocketAddress) address = qp_address_to_socket (own);
  g_autoptr (GSocket) socket =
    g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_DATAGRAM, G_SOCKET_PROTOCOL_UDP, error);

  if (socket == NULL || !g_socket_bind (socket, address, shared, error))
    return NULL;

  g_socket_set_blocking (socket, FALSE);
  g_socket_set_broadcast (socket, TRUE);
  return g_steal_pointer (&socket);
}

/* Below the window's drawing, which a flood of datagrams could otherwise keep from its turn. */
GSource *
qp_watch_socket (GSocket *socket, GSocketSourceFunc callback, gpointer user_data)
{
  GSource *source = g_socket_create_source (socket, G_IO_IN, NULL);

  g_source_set_priority (source, G_PRIORITY_DEFAULT_IDLE);
  g_source_set_callback (source, G_SOURCE_FUNC (callback), user_data, NULL);
  g_source_attach (source, NULL);
  return source;
}

void
qp_unwatch (GSource *source)
{
  g_source_destroy (source);
  g_source_unref (source);
}

gssize
qp_receive (GSocket *socket, char *buffer, gsize size, QpAddress *from)
{
  g_autoptr (GSocketAddress) sender = NULL;
  gssize length = g_socket_receive_from (socket, &sender, buffer, size, NULL, NULL);

  if (length < 0 || !G_IS_INET_SOCKET_ADDRESS (sender))
    return -1;

  *from = qp_address_from_inet (g_inet_socket_address_get_address (G_INET_SOCKET_ADDRESS (sender)),
                                g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (sender)));
  return length;
}
