/* Read before each file by clang-tidy. GLib writes five functions for every type that g_autoptr()
 * can free, and checking those of GTK would take most of the time. The analyzer does not follow
 * them anyway. */
#define _GNU_SOURCE /* NOLINT: a file that wants it would now ask too late */

#include <glib.h>

/* Some functions are named only in those five. The compiler still warns of any other. */
#pragma clang diagnostic ignored "-Wunused-function"

void clean_up (void *variable);

#undef G_DEFINE_AUTOPTR_CLEANUP_FUNC
#undef _GLIB_DEFINE_AUTOPTR_CHAINUP
#undef g_autoptr
#undef g_autolist
#undef g_autoslist
#define G_DEFINE_AUTOPTR_CLEANUP_FUNC(type, function)
#define _GLIB_DEFINE_AUTOPTR_CHAINUP(type, parent)
#define g_autoptr(type) __attribute__ ((cleanup (clean_up))) type *
#define g_autolist(type) g_autoptr (GList)
#define g_autoslist(type) g_autoptr (GSList)
