/* A guest's half of discovery: for as long as it lives, it lists the games on the LAN. */
#pragma once

#include "qp-listing.h"

typedef struct QpDiscoveryClient QpDiscoveryClient;

/* Looks on the network of the address @own, or on all of them if that is NULL or empty.
 * @changed may be NULL. */
QpDiscoveryClient *qp_discovery_client_new (const char *own, GSourceOnceFunc changed, gpointer data,
                                            GError **error);
void qp_discovery_client_free (QpDiscoveryClient *self);

/* Of QpListing, in the order they were found. */
const GPtrArray *qp_discovery_client_get_listings (QpDiscoveryClient *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpDiscoveryClient, qp_discovery_client_free)
