/* What the commands share: parsing their words, and their exit status. */
#pragma once

#include "qp-record.h"

enum
{
  EXIT_DONE,
  EXIT_BAD_INPUT,
  EXIT_BAD_USAGE
};

typedef struct
{
  const char *name;
  const char *arguments;
  const char *summary; /* not yet translated */
  GStrv words;         /* from the command's name on; what parsing leaves is its arguments */
} Command;

/* Each returns whether it is done. An error in G_OPTION_ERROR is bad usage; any other, bad input.
 */
gboolean run_bench (Command *command, GError **error);
gboolean run_best (Command *command, GError **error);
gboolean run_convert (Command *command, GError **error);
gboolean run_engine (Command *command, GError **error);
gboolean run_games (Command *command, GError **error);
gboolean run_host (Command *command, GError **error);
gboolean run_info (Command *command, GError **error);
gboolean run_join (Command *command, GError **error);
gboolean run_library (Command *command, GError **error);
gboolean run_match (Command *command, GError **error);
gboolean run_merge (Command *command, GError **error);
gboolean run_perft (Command *command, GError **error);
gboolean run_prove (Command *command, GError **error);
gboolean run_puzzles (Command *command, GError **error);
gboolean run_render (Command *command, GError **error);
gboolean run_review (Command *command, GError **error);
gboolean run_solve (Command *command, GError **error);
gboolean run_score (Command *command, GError **error);

/* Parses the command's own @entries, takes @group if there is one, and allows @max_arguments. */
gboolean command_parse (Command *self, const GOptionEntry *entries, GOptionGroup *group,
                        guint max_arguments, GError **error);
const char *command_get_argument (const Command *self);

/* An option that takes a value. It is read as bytes, since UTF-8 is to work in any locale. */
#define TEXT_OPTION(name, letter, variable, help, placeholder)                                     \
  {                                                                                                \
    name, letter, 0, G_OPTION_ARG_FILENAME, variable, help, placeholder                            \
  }

/* The same for one that may be given several times. */
#define LIST_OPTION(name, variable, help, placeholder)                                             \
  {                                                                                                \
    name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, variable, help, placeholder                           \
  }

#define MAX_THREADS 1024

gboolean fail_usage (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Turns the bytes of an option's value into UTF-8, in place. *@text may be NULL. */
void decode_text (char **text);

/* Reads the value of --@name, if it was given, into *@number. */
gboolean read_number (const char *name, const char *text, gint64 min, gint64 max, gint64 *number,
                      GError **error);
