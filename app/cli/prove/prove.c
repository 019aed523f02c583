/* qipan-cli prove: checks the puzzles and lessons of some files, or those of the games. */
#include "command.h"
#include "lesson-texts.h"
#include "output.h"
#include "proof.h"
#include "qp-file.h"
#include "qp-import.h"
#include "qp-lesson.h"
#include "qp-problem.h"

#include <glib/gi18n.h>

typedef struct
{
  gint64 index;  /* the only puzzle or lesson to prove, from 1; or 0 */
  gint64 sample; /* how many puzzles of each set to prove, or -1 for all */
  gint64 seed;
  GHashTable *places; /* where each id was first seen */
  guint n_checked;
  Faults faults;
} Check;

static void
check_id (Check *self, const QpGame *game, const char *id)
{
  g_autofree char *key = g_strconcat (game->identity->id, " ", id, NULL);
  const char *first = g_hash_table_lookup (self->places, key);

  if (first != NULL)
    faults_add (&self->faults, NULL, _ ("It has the same id as %s"), first);
  else
    g_hash_table_insert (self->places, g_steal_pointer (&key), g_strdup (self->faults.place));
}

/* Slips that nothing else would show: a mark off the board, and a line that hides another. */
static void
check_nodes (QpRecord *record, Faults *faults)
{
  QpGrid grid = qp_record_get_game (record)->board->get_grid (qp_record_get_position (record));
  guint8 cells[QP_MAX_POINTS];

  for (QpNode *node = qp_record_get_step (record, 0)->node; node != NULL;
       node = qp_node_next (node))
    {
      QpMove move;

      qp_record_go_to (record, node);
      for (const char *const *id = (const char *[]){ "TR", "SQ", "CR", "MA", NULL }; *id != NULL;
           id++)
        if (!qp_grid_read_points (grid, &node->props, *id, cells, TRUE, NULL))
          faults_add (faults, record, _ ("%s[] marks a point that is not on the board"), *id);

      for (const QpNode *child = node->child; child != NULL; child = child->sibling)
        if ((move = qp_record_read_move (record, child)) != QP_MOVE_NONE
            && (qp_record_find_child (record, move) ?: child) != child)
          faults_add (faults, record, _ ("Two lines go on with the same move, [%s]"),
                      qp_node_get_move (child));
    }
}

/* The tree at @index, with the cursor at its start; or NULL if it cannot be played as it stands. */
static QpRecord *
open_checked (QpCollection *set, guint index, Faults *faults)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (QpRecord) record = qp_problem_open (set, index, &error);
  QpNode *start = record != NULL ? qp_record_get_current (record)->node : NULL;
  const GPtrArray *warnings;

  if (record == NULL || !qp_problem_check (record, &error))
    {
      faults_add (faults, NULL, "%s", error->message);
      return NULL;
    }

  /* The first are those of the whole file. */
  warnings = qp_record_get_warnings (record);
  for (guint i = set->warnings->len; i < warnings->len; i++)
    faults_add (faults, NULL, "%s", (const char *) g_ptr_array_index (warnings, i));
  check_nodes (record, faults);
  qp_record_go_to (record, start);
  return g_steal_pointer (&record);
}

static void
check_labels (const QpGame *game, const QpNode *root, Faults *faults)
{
  const char *task = qp_props_get (&root->props, "QP"),
             *subject = qp_props_get (&root->props, "QTH");

  if (task != NULL && qp_problem_get_task (game, root) == NULL)
    faults_add (faults, NULL, _ ("This game has no task “%s”"), task);
  if (subject != NULL && qp_problem_name_subject (game, subject) == NULL)
    faults_add (faults, NULL, _ ("This game has no theme “%s”"), subject);
}

static void
check_puzzle (Check *self, QpCollection *set, guint index)
{
  g_autoptr (QpRecord) record = open_checked (set, index, &self->faults);

  if (record == NULL)
    return;

  if (!qp_lesson_is_task (qp_record_get_current (record)->node))
    faults_add (&self->faults, NULL, _ ("It has no answer to prove"));
  else if (!has_goal (record))
    faults_add (&self->faults, NULL, _ ("It has no task in QP[], so its answer cannot be proved"));
  else
    prove_puzzle (record, &self->faults);
}

static void
check_puzzles (Check *self, QpCollection *set, const char *name)
{
  guint count = set->roots->len, n_proved = 0, n_faults = self->faults.count;
  QpRandom random = { qp_scramble ((guint64) self->seed) };

  for (guint i = 0; i < count; i++)
    {
      const QpNode *root = g_ptr_array_index (set->roots, i);
      const QpGame *game = qp_collection_get_game (set, i, NULL);
      g_autofree char *id = qp_problem_get_id (root);

      faults_move_to (&self->faults, g_strdup_printf (_ ("%s: puzzle %u (%s)"), name, i + 1, id));
      if (game != NULL)
        {
          check_id (self, game, id);
          check_labels (game, root, &self->faults);
        }
      if (self->index > 0
            ? i + 1 == self->index
            : self->sample < 0
                || qp_random_below (&random, (int) (count - i)) < self->sample - n_proved)
        {
          check_puzzle (self, set, i);
          n_proved++;
        }
    }
  self->n_checked += n_proved;
  print_line (_ ("%s: puzzles checked: %u of %u, faults: %u"), name, n_proved, count,
              self->faults.count - n_faults);
}

static void
check_step (Check *self, const QpLesson *lesson, guint index)
{
  const QpNode *first = g_ptr_array_index (lesson->collection->roots, lesson->first);
  g_autoptr (QpRecord) record =
    open_checked (lesson->collection, lesson->first + index, &self->faults);
  QpNode *start = record != NULL ? qp_record_get_current (record)->node : NULL;

  if (record == NULL)
    return;

  check_labels (lesson->game, qp_record_get_step (record, 0)->node, &self->faults);
  check_lesson_texts (record, qp_props_get (&first->props, "GN"), &self->faults);
  qp_record_go_to (record, start);
  if (qp_lesson_is_task (start) && has_goal (record))
    prove_lesson_step (record, &self->faults);
}

static gboolean
check_lessons (Check *self, QpCollection *collection, const char *name, GError **error)
{
  g_autoptr (GPtrArray) lessons = qp_lessons_read (collection, error);
  guint n_proved = 0, n_faults = self->faults.count;

  if (lessons == NULL)
    return FALSE;

  for (guint i = 0; i < lessons->len; i++)
    {
      const QpLesson *lesson = g_ptr_array_index (lessons, i);

      if (self->index > 0 && i + 1 != self->index)
        continue;

      for (guint step = 0; step < lesson->n_steps; step++)
        {
          faults_move_to (&self->faults,
                          g_strdup_printf (_ ("%s: “%s”, step %u"), name, lesson->title, step + 1));
          if (step == 0)
            check_id (self, lesson->game, lesson->id);
          check_step (self, lesson, step);
        }
      n_proved++;
    }
  self->n_checked += n_proved;
  print_line (_ ("%s: lessons checked: %u of %u, faults: %u"), name, n_proved, lessons->len,
              self->faults.count - n_faults);
  return TRUE;
}

static gboolean
check_collection (Check *self, QpCollection *collection, gboolean has_lessons, const char *name,
                  GError **error)
{
  faults_move_to (&self->faults, g_strdup (name));
  for (guint i = 0; i < collection->warnings->len; i++)
    faults_add (&self->faults, NULL, "%s",
                (const char *) g_ptr_array_index (collection->warnings, i));
  if (has_lessons)
    return check_lessons (self, collection, name, error);

  qp_problem_tidy_set (collection);
  check_puzzles (self, collection, name);
  return TRUE;
}

static gboolean
check_file (Check *self, const char *name, const QpGame *game, GError **error)
{
  g_autoptr (GFile) file = qp_file_new_for_argument (name);
  g_autoptr (QpCollection) collection = qp_import_collection_file (
    qp_registry_get_default (), file, &(QpImportHints){ game }, NULL, error);

  return collection != NULL
         && check_collection (self, collection, qp_lessons_are_in (collection), name, error);
}

static gboolean
check_game (Check *self, const QpGame *game, GError **error)
{
  g_autoptr (QpCollection) lessons = qp_problem_load_text (game, game->study->get_lessons);
  g_autoptr (QpCollection) puzzles = qp_problem_load_set (game);

  return (lessons == NULL || check_collection (self, lessons, TRUE, game->identity->id, error))
         && (puzzles == NULL || check_collection (self, puzzles, FALSE, game->identity->id, error));
}

static gboolean
check_all (Check *self, char **files, const QpGame *chosen, GError **error)
{
  for (char **name = files; *name != NULL; name++)
    if (!check_file (self, *name, chosen, error))
      {
        g_prefix_error (error, "%s: ", *name);
        return FALSE;
      }

  for (const QpGame *const *game = qp_registry_get_games (qp_registry_get_default ());
       *files == NULL && *game != NULL; game++)
    if ((chosen == NULL || *game == chosen) && !check_game (self, *game, error))
      return FALSE;

  if (self->index > 0 && self->n_checked == 0)
    return qp_fail (error, QP_ERROR_INVALID, _ ("There is no puzzle or lesson %u"),
                    (guint) self->index);
  return self->faults.count == 0
         || qp_fail (error, QP_ERROR_INVALID, _ ("Faults were found: %u"), self->faults.count);
}

gboolean
run_prove (Command *command, GError **error)
{
  g_autofree char *game_id = NULL;
  g_autofree char *index_text = NULL;
  g_autofree char *sample_text = NULL;
  g_autofree char *seed_text = NULL;
  const GOptionEntry entries[] = {
    TEXT_OPTION ("game", 0, &game_id, N_ ("The game that FILE holds, or whose own set to prove"),
                 "GAME"),
    TEXT_OPTION ("index", 0, &index_text, N_ ("Prove only this puzzle or lesson, from 1"), "N"),
    TEXT_OPTION ("sample", 0, &sample_text, N_ ("Prove only so many puzzles, chosen at random"),
                 "N"),
    TEXT_OPTION ("seed", 0, &seed_text, N_ ("Choose another sample"), "N"),
    { NULL },
  };
  g_autoptr (GHashTable) places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  Check self = { .sample = -1, .places = places };
  const QpGame *game = NULL;
  gboolean done;

  if (!command_parse (command, entries, NULL, G_MAXINT, error)
      || !read_number ("index", index_text, 1, G_MAXINT, &self.index, error)
      || !read_number ("sample", sample_text, 0, G_MAXINT, &self.sample, error)
      || !read_number ("seed", seed_text, 0, G_MAXINT64, &self.seed, error)
      || (game_id != NULL
          && (game = qp_registry_find (qp_registry_get_default (), game_id, error)) == NULL))
    return FALSE;

  done = check_all (&self, command->words + 1, game, error);
  faults_move_to (&self.faults, NULL);
  return done;
}
