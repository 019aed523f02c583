#include "qp-transport.h"

#include "qp-datagram-filter.h"

#include <enet/enet.h>
#include <errno.h>
#include <glib/gi18n.h>

enum
{
  MAX_LINKS = 64,
  MAX_LINKS_PER_ADDRESS = 24,
  MAX_QUEUED = 2 * QP_MAX_REPLY, /* bytes that a peer may leave unacknowledged */
  BUSY_QUEUED = 32 << 10,
  MAX_EVENTS = 64, /* in one turn of the main loop */
  MIN_RESEND_MS = 20,
  MAX_RESEND_MS = 125, /* two dozen tries before a link counts as silent */
  MAX_DRIFT_MS = 100,
};

/* Counted, so that it outlasts a callback that frees it. */
struct QpTransport
{
  ENetHost *host; /* NULL once freed */
  GSource *source;
  const QpTransportFuncs *funcs;
  gpointer data;
  QpLink links[MAX_LINKS];
};

static gboolean
is_listening (const ENetHost *host)
{
  return host->peerCount > 1;
}

/* ENet reads the wall clock, which may jump. This keeps it with the monotonic one. */
static enet_uint32
get_time (void)
{
  enet_uint32 now = (enet_uint32) (g_get_monotonic_time () / G_TIME_SPAN_MILLISECOND);

  if (enet_time_get () - now + MAX_DRIFT_MS > 2 * MAX_DRIFT_MS)
    enet_time_set (now);
  return enet_time_get ();
}

/* ENet doubles its wait after each loss, without end, so a lossy link would stall for seconds and
 * look like a dead one. This limits the waits, and returns the time until @peer has work. */
static int
pace (ENetPeer *peer, enet_uint32 now)
{
  ENetList *sent = &peer->sentReliableCommands;
  enet_uint32 longest =
    peer->lastReceiveTime > 0 ? MAX (MAX_RESEND_MS, 2 * peer->roundTripTime) : MAX_RESEND_MS;
  gint32 wait = G_MAXINT32;

  enet_peer_timeout (peer, 0, QP_SILENCE_MS, QP_SILENCE_MS);
  if (enet_list_empty (sent))
    return MIN ((gint32) (peer->lastReceiveTime + peer->pingInterval - now),
                (gint32) peer->pingInterval);

  for (ENetListIterator i = enet_list_begin (sent); i != enet_list_end (sent);
       i = enet_list_next (i))
    {
      ENetOutgoingCommand *command = (ENetOutgoingCommand *) i;

      command->roundTripTimeout = CLAMP (command->roundTripTimeout, MIN_RESEND_MS, longest);
      wait = MIN (wait, (gint32) (command->sentTime + command->roundTripTimeout - now));
    }
  peer->nextTimeout = now + (enet_uint32) wait;
  return wait;
}

static void
schedule (QpTransport *self)
{
  enet_uint32 now = get_time ();
  int wait = G_MAXINT;

  for (gsize i = 0; i < self->host->peerCount; i++)
    if (self->host->peers[i].state != ENET_PEER_STATE_DISCONNECTED)
      {
        int own = pace (&self->host->peers[i], now);

        wait = MIN (wait, self->links[i].queued > MAX_QUEUED ? 0 : own);
      }
  g_source_set_ready_time (
    self->source,
    wait == G_MAXINT ? -1 : g_get_monotonic_time () + MAX (wait, 1) * G_TIME_SPAN_MILLISECOND);
}

static void
flush (QpTransport *self)
{
  get_time ();
  enet_host_flush (self->host);
  schedule (self);
}

static void
cut (QpTransport *self, QpLink *link)
{
  qp_link_drop (link);
  self->funcs->closed (self->data, link);
}

static void ENET_CALLBACK
on_packet_freed (ENetPacket *packet)
{
  ((QpLink *) packet->userData)->queued -= packet->dataLength;
}

/* Takes @bytes. */
static void
send_packet (QpLink *link, GString *bytes)
{
  ENetPacket *packet = enet_packet_create (bytes->str, bytes->len, ENET_PACKET_FLAG_RELIABLE);
  ENetHost *host = link->peer->host;
  gsize limit = host->maximumPacketSize;

  g_string_free (bytes, TRUE);
  packet->userData = link;
  packet->freeCallback = on_packet_freed;
  link->queued += packet->dataLength;

  /* ENet has one limit for both directions, and a host sends more than it takes. */
  host->maximumPacketSize = QP_MAX_REPLY;
  if (enet_peer_send (link->peer, 0, packet) < 0)
    enet_packet_destroy (packet);
  host->maximumPacketSize = limit;
  flush (link->peer->data);
}

/* Nothing else is ever sent in the clear. */
static void
shake_hands (QpTransport *self, QpLink *link, const QpMessage *heard)
{
  g_autoptr (QpMessage) reply = qp_channel_shake (link->channel, heard);
  g_autofree char *token = g_strdup (qp_channel_get_token (link->channel));
  gboolean refused = reply != NULL && qp_message_is (reply, "refused");

  if (refused && !is_listening (self->host))
    {
      self->funcs->received (self->data, link, reply);
      return;
    }

  if (reply != NULL)
    send_packet (link, qp_message_append_to (reply, g_string_new (NULL)));
  if (refused)
    qp_link_hang_up (link);
  else if (token != NULL)
    self->funcs->secured (self->data, link, token);
}

static void
receive (QpTransport *self, QpLink *link, ENetPacket *packet)
{
  gboolean secured = qp_channel_get_token (link->channel) != NULL;
  g_autoptr (QpMessage) message =
    secured ? qp_channel_open (link->channel, packet->data, packet->dataLength)
            : qp_message_parse ((char *) packet->data, packet->dataLength);

  enet_packet_destroy (packet);
  if (message == NULL)
    cut (self, link);
  else if (secured)
    self->funcs->received (self->data, link, message);
  else
    shake_hands (self, link, message);
}

static void
handle (QpTransport *self, const ENetEvent *event)
{
  QpLink *link = &self->links[event->peer - self->host->peers];

  if (event->type == ENET_EVENT_TYPE_DISCONNECT)
    {
      cut (self, link);
      return;
    }

  link->heard = g_get_monotonic_time ();
  if (event->type == ENET_EVENT_TYPE_CONNECT)
    {
      link->data = NULL;
      link->address = (QpAddress){ g_ntohl (event->peer->address.host), event->peer->address.port };
      g_clear_pointer (&link->channel, qp_channel_free);
      link->channel = self->funcs->connected (self->data, link);
      shake_hands (self, link, NULL);
    }
  else if (link->channel != NULL)
    receive (self, link, event->packet);
  else
    enet_packet_destroy (event->packet);
}

static void
look_over_links (QpTransport *self)
{
  for (gsize i = 0; self->host != NULL && i < self->host->peerCount; i++)
    {
      QpLink *link = &self->links[i];
      gint32 age = (gint32) (get_time () - link->peer->lastReceiveTime);

      if (link->peer->state == ENET_PEER_STATE_CONNECTED && link->peer->lastReceiveTime > 0)
        link->heard =
          MAX (link->heard, g_get_monotonic_time () - MAX (age, 0) * G_TIME_SPAN_MILLISECOND);
      if (link->queued > MAX_QUEUED)
        cut (self, link);
    }
}

/* A failure is a datagram that was too long, or a network that is away: ENet tries again. */
static gboolean
serve (GIOChannel *channel, GIOCondition condition, gpointer data)
{
  QpTransport *self = g_rc_box_acquire (data);
  enet_uint32 before = self->host->totalReceivedPackets;
  ENetEvent event;
  int count = 0, status;

  get_time ();
  while (self->host != NULL && count < MAX_EVENTS
         && (status = enet_host_service (self->host, &event, 0)) != 0)
    {
      count++;
      if (status > 0)
        handle (self, &event);
    }
  look_over_links (self);

  if (self->host != NULL)
    {
      /* A flood must not keep the window from drawing. */
      gboolean flooded =
        count == MAX_EVENTS || self->host->totalReceivedPackets - before > MAX_EVENTS;
      int priority = flooded ? G_PRIORITY_DEFAULT_IDLE : G_PRIORITY_DEFAULT;

      if (priority != g_source_get_priority (self->source))
        g_source_set_priority (self->source, priority);
      schedule (self);
      if (count == MAX_EVENTS)
        g_source_set_ready_time (self->source, 0);
    }
  g_rc_box_release (self);
  return G_SOURCE_CONTINUE;
}

static int ENET_CALLBACK
intercept (ENetHost *host, ENetEvent *event)
{
  return !qp_datagram_filter_allows (host->receivedData, host->receivedDataLength,
                                     is_listening (host));
}

static ENetAddress
to_enet (QpAddress address)
{
  return (ENetAddress){ g_htonl (address.host), address.port };
}

static void
explain_failure (QpAddress own, GError **error)
{
#ifdef G_OS_WIN32
  int number = WSAGetLastError ();
  GIOErrorEnum code = g_io_error_from_win32_error (number);
  g_autofree char *cause = g_win32_error_message (number);
#else
  GIOErrorEnum code = g_io_error_from_errno (errno);
  const char *cause = g_strerror (errno);
#endif
  g_autofree char *address = qp_address_format (own);

  if (code == G_IO_ERROR_ADDRESS_IN_USE)
    g_set_error (error, G_IO_ERROR, code, _ ("Port %u is in use by another game or program"),
                 own.port);
  else
    g_set_error (error, G_IO_ERROR, code, _ ("Could not use the address %s: %s"), address, cause);
}

static ENetHost *
create_host (QpAddress own, gboolean listening, GError **error)
{
  static gboolean initialized;
  ENetAddress address = to_enet (own);
  ENetHost *host;

  initialized = initialized || enet_initialize () == 0;
  host = enet_host_create (NULL, listening ? MAX_LINKS : 1, 1, 0, 0);
  if (host == NULL || enet_socket_bind (host->socket, &address) < 0
      || enet_socket_get_address (host->socket, &host->address) < 0)
    {
      explain_failure (own, error);
      g_clear_pointer (&host, enet_host_destroy);
      return NULL;
    }

#ifdef G_OS_WIN32
  /* A child process would keep the port in use. */
  SetHandleInformation ((HANDLE) host->socket, HANDLE_FLAG_INHERIT, 0);
#endif
  host->randomSeed = g_random_int ();
  host->intercept = intercept;
  host->checksum = enet_crc32; /* it covers the connection's id, so an older one's packets fail */
  host->duplicatePeers = MAX_LINKS_PER_ADDRESS;
  host->maximumPacketSize = listening ? QP_MAX_REQUEST : QP_MAX_REPLY;

  /* Once this much waits behind a lost datagram, ENet refuses even that one when it comes again. */
  host->maximumWaitingData = listening ? (QP_MAX_UNHEARD + 2) * QP_MAX_REQUEST : MAX_QUEUED;
  return host;
}

QpTransport *
qp_transport_new (const char *own, guint16 port, gboolean listening, const QpTransportFuncs *funcs,
                  gpointer data, GError **error)
{
  QpAddress address = { 0, port };
  ENetHost *host = qp_address_parse_own (own, &address.host, error)
                     ? create_host (address, listening, error)
                     : NULL;
  g_autoptr (GIOChannel) channel = NULL;
  QpTransport *self;

  if (host == NULL)
    return NULL;

#ifdef G_OS_WIN32
  channel = g_io_channel_win32_new_socket ((int) host->socket);
#else
  channel = g_io_channel_unix_new (host->socket);
#endif
  self = g_rc_box_new (QpTransport);
  *self = (QpTransport){ host, g_io_create_watch (channel, G_IO_IN), funcs, data };
  for (gsize i = 0; i < host->peerCount; i++)
    {
      self->links[i].peer = &host->peers[i];
      host->peers[i].data = self;
    }
  g_source_set_callback (self->source, G_SOURCE_FUNC (serve), self, NULL);
  g_source_attach (self->source, NULL);
  return self;
}

void
qp_transport_free (QpTransport *self)
{
  for (gsize i = 0; i < self->host->peerCount; i++)
    qp_link_drop (&self->links[i]);
  qp_unwatch (self->source);
  enet_host_destroy (g_steal_pointer (&self->host));
  g_rc_box_release (self);
}

QpAddress
qp_transport_get_address (const QpTransport *self)
{
  return (QpAddress){ g_ntohl (self->host->address.host), self->host->address.port };
}

QpLink *
qp_transport_dial (QpTransport *self, QpAddress address)
{
  ENetAddress to = to_enet (address);

  enet_host_connect (self->host, &to, 1, 0);
  flush (self);
  return &self->links[0];
}

void
qp_transport_send_datagram (QpTransport *self, QpAddress to, const GString *text)
{
  ENetAddress address = to_enet (to);

  enet_socket_send (self->host->socket, &address,
                    &(ENetBuffer){ .data = text->str, .dataLength = text->len }, 1);
}

void
qp_link_send (QpLink *self, const QpMessage *message)
{
  send_packet (self, qp_channel_seal (self->channel, message));
}

gboolean
qp_link_is_busy (const QpLink *self)
{
  return self->queued > BUSY_QUEUED;
}

void
qp_link_hang_up (QpLink *self)
{
  enet_peer_disconnect_later (self->peer, 0);
  flush (self->peer->data);
}

void
qp_link_drop (QpLink *self)
{
  enet_peer_disconnect_now (self->peer, 0);
  g_clear_pointer (&self->channel, qp_channel_free);
}
