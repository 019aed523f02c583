#include "relay.h"

#include "qp-address.h"

#define MAX_DELAY_MS 40

struct Relay
{
  GSocket *socket;
  GSource *source;
  QpAddress host;
  QpAddress guest;
  QpRandom random;
  RelayCounts *counts;
  gboolean good;
  int size_to_lose;
  GString *recording;
  gint64 cut_until;
  int latest[2]; /* the number of the newest that has been passed on, each way */
  GList *held;
};

typedef struct
{
  Relay *relay;
  GBytes *bytes;
  gboolean to_host;
  int number;
  guint timer;
} Datagram;

static void
datagram_free (gpointer data)
{
  Datagram *self = data;

  g_clear_handle_id (&self->timer, g_source_remove);
  g_bytes_unref (self->bytes);
  g_free (self);
}

static void
pass_on (gpointer data)
{
  Datagram *self = data;
  Relay *relay = self->relay;
  g_autoptr (GSocketAddress) to = qp_address_to_socket (self->to_host ? relay->host : relay->guest);

  g_socket_send_to (relay->socket, to, g_bytes_get_data (self->bytes, NULL),
                    g_bytes_get_size (self->bytes), NULL, NULL);
  relay->counts->overtaken += self->number < relay->latest[self->to_host];
  relay->latest[self->to_host] = MAX (relay->latest[self->to_host], self->number);
  relay->held = g_list_remove (relay->held, self);
  self->timer = 0;
  datagram_free (self);
}

static gboolean
on_datagram (GSocket *socket, GIOCondition condition, gpointer data)
{
  Relay *self = data;
  char buffer[4096];
  QpAddress from;
  gssize size = qp_receive (socket, buffer, sizeof buffer, &from);
  double luck = qp_random_unit (&self->random);
  int copies = self->good ? 1 : luck < 0.3 ? 0 : luck < 0.4 ? 2 : 1;

  if (size < 0 || g_get_monotonic_time () < self->cut_until)
    return G_SOURCE_CONTINUE;

  if (from.port != self->host.port)
    self->guest = from;
  if (self->size_to_lose > 0 && size >= self->size_to_lose)
    copies = self->size_to_lose = 0;
  g_string_append_len (self->recording, buffer, size);
  self->counts->seen++;
  self->counts->dropped += copies == 0;
  self->counts->doubled += copies == 2;
  while (copies-- > 0)
    {
      Datagram *copy = g_new (Datagram, 1);
      double lot = self->good ? 0 : 2 * qp_random_unit (&self->random) - 1;
      double delay = MAX (lot, 0) * MAX_DELAY_MS;

      *copy = (Datagram){ self, g_bytes_new (buffer, (gsize) size), from.port != self->host.port,
                          self->counts->seen, g_timeout_add_once ((guint) delay, pass_on, copy) };
      self->held = g_list_prepend (self->held, copy);
    }
  return G_SOURCE_CONTINUE;
}

Relay *
relay_new (guint16 host_port, guint64 seed, RelayCounts *counts)
{
  Relay *self = g_new (Relay, 1);
  GSocket *socket = qp_open_socket ((QpAddress){ 0x7f000001 }, FALSE, NULL);

  *self = (Relay){ socket,
                   qp_watch_socket (socket, on_datagram, self),
                   { 0x7f000001, host_port },
                   .random = { seed },
                   .counts = counts,
                   .good = seed == 0,
                   .recording = g_string_new (NULL) };
  g_source_set_priority (self->source, G_PRIORITY_DEFAULT);
  return self;
}

void
relay_free (Relay *self)
{
  g_list_free_full (self->held, datagram_free);
  qp_unwatch (self->source);
  g_object_unref (self->socket);
  g_string_free (self->recording, TRUE);
  g_free (self);
}

guint16
relay_get_port (const Relay *self)
{
  g_autoptr (GSocketAddress) address = g_socket_get_local_address (self->socket, NULL);

  return g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (address));
}

void
relay_lose_next (Relay *self, int size)
{
  self->size_to_lose = size;
}

const GString *
relay_get_recording (const Relay *self)
{
  return self->recording;
}

void
relay_cut (Relay *self, int milliseconds)
{
  self->cut_until = g_get_monotonic_time () + milliseconds * G_TIME_SPAN_MILLISECOND;
}
