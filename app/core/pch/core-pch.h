/* Precompiled: reading these is half the work of compiling a file. */
#include <cairo.h>
#include <gio/gio.h>
#include <gmodule.h>
