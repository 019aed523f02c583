#include "qp-datagram-filter.h"

#include <enet/enet.h>

#define MIN_PACKET 16    /* bytes, which is the tag of a sealed one */
#define MIN_FRAGMENT 256 /* bytes, on average; ENet's smallest MTU gives twice that */

/* The size of @command with its payload, or 0 if the protocol has no use for it. */
static gsize
measure (const ENetProtocol *command, gboolean listening)
{
  const ENetProtocolSendFragment *fragment = &command->sendFragment;

  switch (command->header.command & ENET_PROTOCOL_COMMAND_MASK)
    {
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
      return sizeof command->acknowledge;
    case ENET_PROTOCOL_COMMAND_CONNECT:
      return listening ? sizeof command->connect : 0;
    case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT:
      return sizeof command->verifyConnect;
    case ENET_PROTOCOL_COMMAND_DISCONNECT:
      return sizeof command->disconnect;
    case ENET_PROTOCOL_COMMAND_PING:
      return sizeof command->ping;
    case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT:
      return sizeof command->bandwidthLimit;
    case ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE:
      return sizeof command->throttleConfigure;
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
      return g_ntohs (command->sendReliable.dataLength) >= MIN_PACKET
               ? sizeof command->sendReliable + g_ntohs (command->sendReliable.dataLength)
               : 0;
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
      return g_ntohl (fragment->totalLength) >= MIN_PACKET
                 && g_ntohl (fragment->fragmentCount)
                      <= g_ntohl (fragment->totalLength) / MIN_FRAGMENT + 1
               ? sizeof *fragment + g_ntohs (fragment->dataLength)
               : 0;
    default:
      return 0;
    }
}

gboolean
qp_datagram_filter_allows (const guint8 *data, gsize size, gboolean listening)
{
  gsize offset = sizeof (ENetProtocolHeader);

  if (size < offset || (data[0] << 8 & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED))
    return FALSE;
  if (!(data[0] << 8 & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME))
    offset = G_STRUCT_OFFSET (ENetProtocolHeader, sentTime);
  offset += sizeof (enet_uint32); /* the checksum */

  while (offset < size)
    {
      ENetProtocol command;
      gsize length;

      memset (&command, 0, sizeof command);
      memcpy (&command, data + offset, MIN (sizeof command, size - offset));
      if ((length = measure (&command, listening)) == 0)
        return FALSE;
      offset += length;
    }
  return offset == size;
}
