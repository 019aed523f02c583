/* Gives each puzzle of a file a rating in QRT[], and sorts the file, easiest first. A run that is
 * stopped keeps most of its work, and the next goes on from there. */
#include "difficulty.h"
#include "qp-file-write.h"
#include "qp-import.h"
#include "qp-problem.h"
#include "qp-sgf.h"

#include <locale.h>
#include <stdlib.h>

#define SAVING_INTERVAL 50 /* puzzles */

typedef struct
{
  gboolean all;
  gboolean dry_run;
  int every;
  int seed;
} Flags;

static int
compare_ratings (gconstpointer a, gconstpointer b)
{
  return qp_problem_get_rating (*(QpNode *const *) a)
         - qp_problem_get_rating (*(QpNode *const *) b);
}

static gboolean
save (const QpCollection *set, GFile *file, GError **error)
{
  g_autoptr (GPtrArray) sorted = g_ptr_array_new ();
  GString *text = g_string_new (NULL);
  g_autoptr (GBytes) bytes = NULL;

  g_ptr_array_extend (sorted, set->roots, NULL, NULL);
  g_ptr_array_sort (sorted, compare_ratings);
  for (guint i = 0; i < sorted->len; i++)
    qp_sgf_write (text, g_ptr_array_index (sorted, i));
  bytes = g_string_free_to_bytes (text);
  return qp_file_write (file, bytes, QP_WRITE_PLAIN, error);
}

/* The seed goes by the id, so that a rating does not depend on the rest of the file. */
static gboolean
rate (QpCollection *set, guint index, const Flags *flags, GError **error)
{
  g_autoptr (QpRecord) record = qp_problem_open (set, index, error);
  QpNode *root = g_ptr_array_index (set->roots, index);
  g_autofree char *id = qp_problem_get_id (root);
  g_autoptr (GString) log = g_string_new (NULL);
  int rating;

  if (record == NULL)
    return FALSE;
  if (qp_record_is_at_end (record))
    return qp_fail (error, QP_ERROR_INVALID, "Puzzle %u has no answer", index + 1);

  rating = measure_rating (
    record, qp_scramble (g_ascii_strtoull (id, NULL, 16) + (guint64) flags->seed), log);
  qp_props_set_number (&root->props, "QRT", rating);
  qp_props_set (&root->props, "QN", NULL);
  if (flags->dry_run)
    g_print ("%s\t%s\t%u\t%d\t%s\n", id, qp_problem_get_subject (root) ?: "",
             qp_record_get_length (record) - 1, rating, log->str + 1);
  return TRUE;
}

static gboolean
rate_file (const char *name, const Flags *flags, GError **error)
{
  g_autoptr (GFile) file = qp_file_new_for_argument (name);
  g_autoptr (QpCollection) set =
    qp_import_collection_file (qp_registry_get_default (), file, NULL, NULL, error);
  guint n_rated = 0;

  if (set == NULL)
    return FALSE;
  if (set->format != &qp_sgf_format || set->archived || set->warnings->len > 0)
    return qp_fail (error, QP_ERROR_INVALID,
                    "It is not sound SGF, and would lose by being written again");

  for (guint i = 0; i < set->roots->len; i += (guint) flags->every)
    if ((flags->all || qp_props_get (qp_node_get_props (set->roots->pdata[i]), "QRT") == NULL)
        && (!rate (set, i, flags, error)
            || (++n_rated % SAVING_INTERVAL == 0 && !flags->dry_run && !save (set, file, error))))
      return FALSE;

  g_printerr ("%s: rated %u of %u\n", name, n_rated, set->roots->len);
  return flags->dry_run || save (set, file, error);
}

int
main (int argc, char **argv)
{
  Flags flags = { .every = 1 };
  const GOptionEntry entries[] = {
    { "all", 0, 0, G_OPTION_ARG_NONE, &flags.all, "Rate those that have a rating too" },
    { "dry-run", 'n', 0, G_OPTION_ARG_NONE, &flags.dry_run,
      "Write nothing, and print each puzzle's id, theme, plies, rating and tries" },
    { "every", 0, 0, G_OPTION_ARG_INT, &flags.every, "Take only one puzzle in N", "N" },
    { "seed", 0, 0, G_OPTION_ARG_INT, &flags.seed, "Make other tries", "N" },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("FILE");
  g_autoptr (GError) error = NULL;

  setlocale (LC_CTYPE, "");
  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse (context, &argc, &argv, &error) || argc != 2 || flags.every < 1)
    {
      g_printerr ("%s\n", error != NULL ? error->message : "Usage: rate-puzzles [OPTION…] FILE");
      return EXIT_FAILURE;
    }
  if (rate_file (argv[1], &flags, &error))
    return EXIT_SUCCESS;

  g_printerr ("%s: %s\n", argv[1], error->message);
  return EXIT_FAILURE;
}
