#include "qp-discovery-responder.h"

#include "qp-rate-limit.h"

enum
{
  REPLY_BURST = 100,
  REPLY_INTERVAL_MS = 10
};

struct QpDiscoveryResponder
{
  QpTransport *transport;
  QpDescribeFunc describe;
  gpointer data;
  GSocket *socket;
  GSource *source;
  guint32 id; /* the same in its replies on every network */
  QpRateLimit replies;
};

/* A reply is never larger than its request, so a forged sender gains nothing by it. */
static gboolean
on_probe (GSocket *socket, GIOCondition condition, gpointer data)
{
  QpDiscoveryResponder *self = data;
  char buffer[QP_PROBE_SIZE];
  QpAddress from;
  gssize size = qp_receive (socket, buffer, sizeof buffer, &from);
  g_autoptr (QpMessage) probe = size > 0 ? qp_message_parse (buffer, (gsize) size) : NULL;
  g_autoptr (QpMessage) reply = NULL;
  g_autoptr (GString) text = NULL;

  if (probe == NULL || !qp_message_is (probe, "qipan-find")
      || !qp_rate_limit_take (&self->replies, REPLY_BURST, REPLY_INTERVAL_MS))
    return G_SOURCE_CONTINUE;

  reply = qp_message_new ("qipan-here");
  qp_message_add_number (reply, "protocol", QP_PROTOCOL_VERSION);
  qp_message_add_number (reply, "id", self->id);
  self->describe (self->data, reply);
  text = qp_message_append_to (reply, g_string_new (NULL));
  if (text->len <= (gsize) size)
    qp_transport_send_datagram (self->transport, from, text);
  return G_SOURCE_CONTINUE;
}

/* On Linux, a socket that is bound to an interface's own address gets none of its broadcasts.
 * On Windows it does, and no socket can be bound to the broadcast address. */
static GSocket *
open_socket (guint32 own)
{
  g_autoptr (GArray) interfaces = qp_list_interfaces (own);
  GSocket *socket = NULL;

  if (own != 0 && interfaces->len > 0)
    socket = qp_open_socket (
      (QpAddress){ g_array_index (interfaces, QpInterface, 0).broadcast, QP_DISCOVERY_PORT }, TRUE,
      NULL);
  return socket != NULL ? socket
                        : qp_open_socket ((QpAddress){ own, QP_DISCOVERY_PORT }, TRUE, NULL);
}

QpDiscoveryResponder *
qp_discovery_responder_new (QpTransport *transport, QpDescribeFunc describe, gpointer data)
{
  GSocket *socket = open_socket (qp_transport_get_address (transport).host);
  QpDiscoveryResponder *self;

  if (socket == NULL)
    return NULL;

  self = g_new (QpDiscoveryResponder, 1);
  *self = (QpDiscoveryResponder){
    transport,           describe, data, socket, qp_watch_socket (socket, on_probe, self),
    g_random_int () >> 3
  };
  return self;
}

void
qp_discovery_responder_free (QpDiscoveryResponder *self)
{
  qp_unwatch (self->source);
  g_object_unref (self->socket);
  g_free (self);
}
