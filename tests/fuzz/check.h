/* What must hold for any input at all. The fuzzers and the test of their finds share it. */
#pragma once

#include <glib.h>

/* Reads @data with the format called @target, or recognises it if that is "any". Whatever opens
 * must be valid UTF-8, survive SGF unchanged, and convert to another format or say why not. */
void check_input (const char *target, const guint8 *data, gsize size);

/* For the target "lan". Each line is a message. A guest must refuse or survive any state, and must
 * accept every state that the referee reaches by any requests. */
void check_lan (const guint8 *data, gsize size);
