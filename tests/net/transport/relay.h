/* A bad network on loopback. It drops 30 % of the datagrams each way, doubles 10 %, and holds half
 * back for up to 40 ms, which reorders them. With a seed of 0 it is a good network. */
#pragma once

#include <glib.h>

typedef struct Relay Relay;

typedef struct
{
  int seen;
  int dropped;
  int doubled;
  int overtaken;
} RelayCounts;

Relay *relay_new (guint16 host_port, guint64 seed, RelayCounts *counts);
void relay_free (Relay *self);

/* What a guest is to call. */
guint16 relay_get_port (const Relay *self);

/* Drops the next datagram of at least @size bytes. */
void relay_lose_next (Relay *self, int size);

/* All that has come to it, either way. */
const GString *relay_get_recording (const Relay *self);

/* Drops everything for a while. */
void relay_cut (Relay *self, int milliseconds);
