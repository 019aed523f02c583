/* A player at standard input: a move or a command to a line. A line waits until it can be obeyed,
 * so a whole game can be piped in at once. */
#pragma once

#include "qp-lan.h"

typedef struct Console Console;

/* There is only one. @wake is called in the main context when a line has come, or the input has
 * ended, until it is closed. */
Console *console_open (GSourceOnceFunc wake, gpointer data);
void console_close (Console *self);

/* Obeys the waiting line, if there is one and its time has come. */
void console_step (Console *self, QpLan *lan);

/* Whether the input has ended, and all of it was obeyed. */
gboolean console_is_spent (const Console *self);
