/* Which datagrams ENet may see. It limits the bytes of the packets that it holds back, but a peer
 * could make it hold any number of tiny ones, or a huge table of fragments for a small one. */
#pragma once

#include <glib.h>

gboolean qp_datagram_filter_allows (const guint8 *data, gsize size, gboolean listening);
