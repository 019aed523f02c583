# Finding the games on the LAN, and being found.
uses = [net_referee]
sources = files('qp-discovery-client.c', 'qp-discovery-responder.c', 'qp-listing.c')
