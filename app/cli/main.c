/* qipan-cli: picks the command, and turns its error into a message and an exit status. */
#include "command.h"
#include "output.h"
#include "qp-language.h"
#include "qp-registry.h"
#include "terminal.h"

#include <glib/gi18n.h>
#include <stdio.h>

typedef struct
{
  const char *name;
  const char *arguments;
  const char *summary;
  gboolean (*run) (Command *command, GError **error);
} Entry;

static const Entry entries[] = {
  { "games", "", N_ ("List the installed games"), run_games },
  { "info", "POSITION", N_ ("Describe a position as JSON"), run_info },
  { "convert", "POSITION -o OUT",
    N_ ("Write a record in another format, or many with -d DIR --to EXT"), run_convert },
  { "merge", "FILE… -o OUT", N_ ("Merge games into one tree, by symmetry"), run_merge },
  { "render", "POSITION -o OUT", N_ ("Draw a page, a book or an animation"), run_render },
  { "perft", "POSITION --depth N", N_ ("Count the leaves of the tree of legal moves"), run_perft },
  { "best", "POSITION", N_ ("Search for the best move"), run_best },
  { "score", "POSITION", N_ ("Find the dead stones and count the game"), run_score },
  { "solve", "POSITION", N_ ("Solve a problem, as JSON"), run_solve },
  { "puzzles", "GAME", N_ ("List a game’s puzzles as JSON, or write them with -o OUT"),
    run_puzzles },
  { "prove", "[FILE…]", N_ ("Check that puzzles and lessons are right"), run_prove },
  { "review", "FILE -o OUT", N_ ("Grade every move, and write the annotated record"), run_review },
  { "library", "add|search|explore …", N_ ("Keep games in the library, and search them"),
    run_library },
  { "engine", "GAME", N_ ("Be an engine for another program"), run_engine },
  { "match", "GAME", N_ ("Play two engines against each other"), run_match },
  { "host", "--game GAME", N_ ("Host a game on the LAN"), run_host },
  { "join", "[ADDRESS[:PORT]]", N_ ("Play or watch a game on the LAN"), run_join },
  { "bench", "[GAME]", N_ ("Time a fixed search"), run_bench },
};

static void
print_help (void)
{
  print_line ("%s\n", _ ("Usage: qipan-cli COMMAND [OPTION…]"));
  for (guint i = 0; i < G_N_ELEMENTS (entries); i++)
    print_line ("  %-8s %-20s %s", entries[i].name, entries[i].arguments, _ (entries[i].summary));
  print_line (
    "\n%s",
    _ (
      "POSITION is a FILE, or --game GAME with that game’s options.\n“qipan-cli COMMAND --help” lists a command’s options."));
}

static gboolean
run_entry (const Entry *entry, char **words, GError **error)
{
  Command command = { entry->name, entry->arguments, entry->summary, g_strdupv (words) };
  gboolean done;

  for (const char *const *problem = qp_registry_get_problems (qp_registry_get_default ());
       *problem != NULL; problem++)
    print_problem (_ ("warning: %s"), *problem);

  done = entry->run (&command, error);
  g_strfreev (command.words);
  return done;
}

static gboolean
run (char **words, GError **error)
{
  if (words[0] == NULL)
    return fail_usage (error, _ ("No command was given"));

  for (guint i = 0; i < G_N_ELEMENTS (entries); i++)
    if (g_str_equal (words[0], entries[i].name))
      return run_entry (&entries[i], words, error);

  if (g_str_equal (words[0], "--version"))
    print_version ();
  else if (g_strv_contains ((const char *[]){ "--help", "-h", "help", NULL }, words[0]))
    print_help ();
  else
    return fail_usage (error, _ ("There is no command “%s”"), words[0]);
  return TRUE;
}

int
main (int argc, char **argv)
{
#ifdef G_OS_WIN32
  g_auto (GStrv) words = g_win32_get_command_line ();
#else
  g_auto (GStrv) words = g_strdupv (argv);
#endif
  g_autoptr (GError) error = NULL;

  terminal_init ();
  qp_language_init (NULL);
  if (run (words + 1, &error)
      && (fflush (stdout) == 0
          || qp_fail (&error, QP_ERROR_INVALID, _ ("Could not write to standard output"))))
    return EXIT_DONE;

  print_problem ("%s", error->message);
  if (error->domain != G_OPTION_ERROR)
    return EXIT_BAD_INPUT;

  print_problem (_ ("see “qipan-cli --help”"));
  return EXIT_BAD_USAGE;
}
