/* Reliable, ordered and encrypted messages over ENet, on the main context. It sleeps until a
 * datagram comes or ENet has something due, so with no link it never wakes. Its memory is bounded
 * whatever arrives. */
#pragma once

#include "qp-address.h"
#include "qp-channel.h"

/* A link that answers nothing for this long is closed. ENet asks twice a second. */
#define QP_SILENCE_MS 3000

#define QP_MAX_REQUEST 4096    /* bytes of a packet to a host */
#define QP_MAX_REPLY (1 << 20) /* and of one from it */

/* How many requests a guest may have on their way. A host can hold them all behind a lost one. */
#define QP_MAX_UNHEARD 32

typedef struct QpTransport QpTransport;

typedef struct
{
  gpointer data; /* the owner's, and NULL when it connects */
  QpAddress address;
  gint64 heard; /* when the other end last was, on the monotonic clock */

  /* The transport's own. */
  struct _ENetPeer *peer;
  QpChannel *channel; /* while connected */
  gsize queued;
} QpLink;

/* Each but the first may free the transport. None is called from within the functions below. */
typedef struct
{
  /* Returns the channel for a new link, whose handshake the transport then runs. */
  QpChannel *(*connected) (gpointer data, QpLink *link);

  /* The other end has proved itself, and messages may be sent. */
  void (*secured) (gpointer data, QpLink *link, const char *token);

  /* Before that there is only one: the refusal that ends a guest's handshake. */
  void (*received) (gpointer data, QpLink *link, const QpMessage *message);

  /* It was hung up, fell silent, carried a false or malformed packet, or never connected. */
  void (*closed) (gpointer data, QpLink *link);
} QpTransportFuncs;

/* @own is as for qp_address_parse_own(), and a @port of 0 takes any. A transport that is not
 * @listening only dials. The error for a port that is taken is G_IO_ERROR_ADDRESS_IN_USE. */
QpTransport *qp_transport_new (const char *own, guint16 port, gboolean listening,
                               const QpTransportFuncs *funcs, gpointer data, GError **error);
void qp_transport_free (QpTransport *self);
QpAddress qp_transport_get_address (const QpTransport *self);

/* The transport must have no link. */
QpLink *qp_transport_dial (QpTransport *self, QpAddress address);

/* One bare datagram from the transport's port. */
void qp_transport_send_datagram (QpTransport *self, QpAddress to, const GString *text);

void qp_link_send (QpLink *self, const QpMessage *message);

/* Whether so much is on its way that what can wait should. */
gboolean qp_link_is_busy (const QpLink *self);

/* Closes it once all that was sent has arrived. */
void qp_link_hang_up (QpLink *self);

/* Closes it now, with no call of `closed`. */
void qp_link_drop (QpLink *self);
