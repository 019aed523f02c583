/* Precompiled: reading this is most of the work of compiling a file. */
#include <gtk/gtk.h>
