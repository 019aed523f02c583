/* A local file that passes for one on a server: it has no path, and few of the operations. */
#pragma once

#include <gio/gio.h>

/* Takes @file. */
GFile *server_file_new (GFile *file);
