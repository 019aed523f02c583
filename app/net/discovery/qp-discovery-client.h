/* A guest's half of discovery: for as long as it lives, it lists the games on the LAN.
 * Emits "changed". */
#pragma once

#include "qp-listing.h"

#define QP_TYPE_DISCOVERY_CLIENT (qp_discovery_client_get_type ())
G_DECLARE_FINAL_TYPE (QpDiscoveryClient, qp_discovery_client, QP, DISCOVERY_CLIENT, GObject)

/* Looks on the network of the address @own, or on all of them if that is NULL or empty. */
QpDiscoveryClient *qp_discovery_client_new (const char *own, GError **error);

/* Of QpListing, in the order they were found. */
const GPtrArray *qp_discovery_client_get_listings (QpDiscoveryClient *self);
