/* --network: a file for the built-in engine to think with. */
#pragma once

#include "command.h"

#include <glib/gi18n.h>

#define NETWORK_OPTION(path)                                                                       \
  TEXT_OPTION ("network", 0, path, N_ ("A network for the top level to use in place of its own"),  \
               "FILE")

/* With no @path, it does nothing. */
static inline gboolean
use_network (const QpGame *game, const char *path, GError **error)
{
  if (path != NULL && game->ai->use_network == NULL)
    return fail_usage (error, _ ("This game’s engine takes no other network"));
  return path == NULL || game->ai->use_network (path, NULL, error);
}
