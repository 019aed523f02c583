/* Results on standard output; errors, warnings and progress on standard error. Always in UTF-8. */
#pragma once

#include "qp-games.h"

#include <json-glib/json-glib.h>
#include <stdio.h>

void print_to (FILE *stream, const char *prefix, const char *format, ...) G_GNUC_PRINTF (3, 4);
#define print_line(...) print_to (stdout, "", __VA_ARGS__)
#define print_problem(...) print_to (stderr, "qipan-cli: ", __VA_ARGS__)
void print_warning (const char *file, const char *warning); /* @file may be NULL */
void print_version (void);

/* A bar, if standard error is a terminal. A @share of 1 or more wipes it. */
void print_progress (double share);

void print_json (JsonObject *object);

/* Sets a string, or null for NULL. The second takes its @text. */
void set_text (JsonObject *object, const char *key, const char *text);
void take_text (JsonObject *object, const char *key, char *text);

/* Appends the coordinates of @move in @position. */
void add_move (JsonArray *array, const QpGame *game, const QpPosition *position, QpMove move);

/* The coordinates of a legal @line from @start. */
JsonArray *describe_line (QpOwnedPosition start, const QpMove *line, int length);

/* Sets "game", "width", "height", and each option that would start the game of @position again. */
void add_game_options (JsonObject *object, const QpGame *game, const QpPosition *position);
