/* The standard streams in UTF-8, on any system. */
#pragma once

#include <glib.h>
#include <stdio.h>

/* Also sends g_print() and g_printerr() this way. */
void terminal_init (void);

void terminal_write (FILE *stream, const char *text);

/* Blocks. The line keeps its end, and is as it came: perhaps not UTF-8. NULL after the last. */
char *terminal_read_line (void);

/* Whether a person is at the other end. */
gboolean terminal_is_interactive (FILE *stream);
