/* POSITION on the command line: a file or a game's options, and moves played on from either. */
#pragma once

#include "command.h"

/* Parses the command's own @entries too. The record's cursor is on the position. @picked, which may
 * be NULL, tells whether --index chose one game of the file. */
QpRecord *parse_position (Command *command, const GOptionEntry *entries, gboolean *picked,
                          GError **error);
