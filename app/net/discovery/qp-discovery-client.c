#include "qp-discovery-client.h"

#include "qp-discovery-responder.h"

#include <glib/gi18n.h>

#define PROBE_INTERVAL_MS 500
#define MEMORY (4 * G_TIME_SPAN_SECOND) /* of a host that has stopped answering */
#define MAX_LISTINGS 64

struct QpDiscoveryClient
{
  GSourceOnceFunc changed;
  gpointer data;
  guint32 own;
  GSocket *socket;
  GSource *source;
  guint timer;
  GPtrArray *listings;
};

/* A host on several of our networks answers on each. The first address stands. */
static gboolean
note (QpDiscoveryClient *self, const QpMessage *reply, QpAddress from)
{
  for (guint i = 0; i < self->listings->len; i++)
    {
      QpListing *known = g_ptr_array_index (self->listings, i);
      gboolean was_open = known->open;

      if (g_strcmp0 (known->id, qp_message_get (reply, "id")) != 0
          || known->address.port != from.port)
        continue;
      if (known->address.host == from.host)
        {
          known->open = qp_message_get_flag (reply, "open");
          known->heard = g_get_monotonic_time ();
        }
      return known->open != was_open;
    }

  if (self->listings->len == MAX_LISTINGS)
    return FALSE;
  g_ptr_array_add (self->listings, qp_listing_read (reply, from));
  return TRUE;
}

static gboolean
on_reply (GSocket *socket, GIOCondition condition, gpointer data)
{
  QpDiscoveryClient *self = data;
  char buffer[QP_PROBE_SIZE];
  QpAddress from;
  gssize size = qp_receive (socket, buffer, sizeof buffer, &from);
  g_autoptr (QpMessage) reply = size > 0 ? qp_message_parse (buffer, (gsize) size) : NULL;

  if (reply != NULL && qp_message_is (reply, "qipan-here") && note (self, reply, from)
      && self->changed != NULL)
    self->changed (self->data);
  return G_SOURCE_CONTINUE;
}

/* To each network's own broadcast address: 255.255.255.255 needs a default route, and takes only
 * that one. The networks are listed anew each time, as they come and go. */
static gboolean
probe (gpointer data)
{
  QpDiscoveryClient *self = data;
  g_autoptr (GArray) interfaces = qp_list_interfaces (self->own);
  g_autoptr (GString) text =
    g_string_new ("qipan-find\tprotocol=" G_STRINGIFY (QP_PROTOCOL_VERSION) "\tpad=");
  guint before = self->listings->len;

  while (text->len < QP_PROBE_SIZE)
    g_string_append_c (text, '.');
  for (guint i = 0; i < interfaces->len; i++)
    {
      g_autoptr (GSocketAddress) to = qp_address_to_socket (
        (QpAddress){ g_array_index (interfaces, QpInterface, i).broadcast, QP_DISCOVERY_PORT });

      g_socket_send_to (self->socket, to, text->str, text->len, NULL, NULL);
    }

  for (guint i = before; i-- > 0;)
    if (g_get_monotonic_time () - ((QpListing *) self->listings->pdata[i])->heard > MEMORY)
      g_ptr_array_remove_index (self->listings, i);
  if (self->listings->len != before && self->changed != NULL)
    self->changed (self->data);
  return G_SOURCE_CONTINUE;
}

QpDiscoveryClient *
qp_discovery_client_new (const char *own, GSourceOnceFunc changed, gpointer data, GError **error)
{
  QpDiscoveryClient *self;
  GSocket *socket;
  guint32 host;

  if (!qp_address_parse_own (own, &host, error)
      || (socket = qp_open_socket ((QpAddress){ host }, FALSE, error)) == NULL)
    {
      g_prefix_error_literal (error, _ ("Could not look for games: "));
      return NULL;
    }

  self = g_new (QpDiscoveryClient, 1);
  *self = (QpDiscoveryClient){ changed,
                               data,
                               host,
                               socket,
                               qp_watch_socket (socket, on_reply, self),
                               g_timeout_add (PROBE_INTERVAL_MS, probe, self),
                               g_ptr_array_new_with_free_func ((GDestroyNotify) qp_listing_free) };
  probe (self);
  return self;
}

const GPtrArray *
qp_discovery_client_get_listings (QpDiscoveryClient *self)
{
  return self->listings;
}

void
qp_discovery_client_free (QpDiscoveryClient *self)
{
  g_source_remove (self->timer);
  qp_unwatch (self->source);
  g_object_unref (self->socket);
  g_ptr_array_unref (self->listings);
  g_free (self);
}
