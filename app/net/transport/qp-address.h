/* IPv4 addresses, which are all that ENet has, and this machine's own. */
#pragma once

#include <qipan.h>

#define QP_DISCOVERY_PORT 28739
#define QP_DEFAULT_PORT 28740

/* Both in the machine's byte order. A `host` of 0 is every address of this machine. */
typedef struct
{
  guint32 host;
  guint16 port;
} QpAddress;

typedef struct
{
  guint32 host;
  guint32 broadcast;
} QpInterface;

/* Reads an address to bind. NULL or "" is 0. */
gboolean qp_address_parse_own (const char *text, guint32 *host, GError **error);
char *qp_address_format (QpAddress self);

/* The address alone if it has the usual port. */
char *qp_address_format_short (QpAddress self);

QpAddress qp_address_from_inet (GInetAddress *address, guint16 port);
GSocketAddress *qp_address_to_socket (QpAddress self);

/* The QpInterface of each network that is up, or only of that of @own unless it is 0. */
GArray *qp_list_interfaces (guint32 own);

static inline gboolean
qp_is_loopback (guint32 host)
{
  return host >> 24 == 127;
}

/* A socket that never blocks, and a watch on it in the main context. */
GSocket *qp_open_socket (QpAddress own, gboolean shared, GError **error);
GSource *qp_watch_socket (GSocket *socket, GSocketSourceFunc callback, gpointer user_data);
void qp_unwatch (GSource *source);

/* The size of the next datagram, or a negative number if there is none. */
gssize qp_receive (GSocket *socket, char *buffer, gsize size, QpAddress *from);
