/* The puzzles and lessons in a plugin's study/ folder, as the slots of QpStudy give them.
 * The build writes each plugin's definitions, with embed-study.py. */
#pragma once

#include <glib.h>

const char *get_shipped_puzzles (gsize *size);
const char *get_shipped_lessons (gsize *size);
