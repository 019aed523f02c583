/* The files in a gzip, zip or tar archive. */
#pragma once

#include <gio/gio.h>

#define QP_ARCHIVE_SUFFIXES "gz tgz tar zip"

gboolean qp_is_archive (GBytes *bytes);

/* Gets a member's @name, which is UTF-8, and either its @bytes or its @damage. Returning FALSE ends
 * the whole reading. */
typedef gboolean (*QpMemberFunc) (const char *name, GBytes *bytes, const char *damage,
                                  gpointer user_data, GError **error);

/* Passes over folders, links and hidden files, and goes into an archive within the archive. Fails
 * if all of it, unpacked, is larger than a file may be. */
gboolean qp_archive_read (GBytes *bytes, QpMemberFunc func, gpointer user_data, GError **error);
