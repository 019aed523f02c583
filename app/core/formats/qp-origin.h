/* Where a collection belongs on disk. An autosave says so in the root of the game that was open:
 *
 *   QV[1][stamp][URI of a file that Save may not replace]  QF[URI of one that it may]
 *
 * Those properties count only in the autosave folder, and never stay in a tree. */
#pragma once

#include "qp-collection.h"

gboolean qp_is_autosave (GFile *file);

/* Sets the collection's `origin`, `autosave` and `first_shown`. It was read from @bytes, and those
 * from @file, which may be NULL. */
void qp_origin_read (QpCollection *collection, GFile *file, GBytes *bytes);

/* Adds the properties of an autosave to @props. */
void qp_origin_write (const QpOrigin *origin, QpProps *props);
