/* qipan-cli puzzles: a game's own puzzles, as lines of JSON and as a file of problems. */
#include "destination.h"
#include "output.h"
#include "qp-lesson.h"
#include "qp-problem.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *theme; /* or NULL for any */
  gint64 min_rating, max_rating;
} Filter;

static gboolean
passes (const Filter *filter, const QpNode *root)
{
  return (filter->theme == NULL || g_strcmp0 (qp_problem_get_subject (root), filter->theme) == 0)
         && qp_problem_get_rating (root) >= filter->min_rating
         && qp_problem_get_rating (root) <= filter->max_rating;
}

static gboolean
check_theme (const QpCollection *set, const char *theme, GError **error)
{
  g_autoptr (GPtrArray) known = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autofree char *list = NULL;

  for (guint i = 0; theme != NULL && i < set->roots->len; i++)
    {
      const char *subject = qp_problem_get_subject (g_ptr_array_index (set->roots, i));

      if (subject != NULL && !g_ptr_array_find_with_equal_func (known, subject, g_str_equal, NULL))
        g_ptr_array_add (known, (gpointer) subject);
    }
  return theme == NULL || g_ptr_array_find_with_equal_func (known, theme, g_str_equal, NULL)
         || qp_fail (error, QP_ERROR_INVALID, _ ("The %s must be one of %s, not “%s”"), "theme",
                     list = g_strjoinv (", ", (char **) known->pdata), theme);
}

static JsonArray *
describe_solution (const QpRecord *record)
{
  JsonArray *moves = json_array_new ();

  for (guint i = qp_record_get_cursor (record) + 1; i < qp_record_get_length (record); i++)
    {
      const QpStep *step = qp_record_get_step (record, i);
      g_auto (QpOwnedPosition) before = qp_record_get_position_before (record, i);

      if (qp_problem_is_play (step->node))
        add_move (moves, before.game, before.position, step->move ?: step->declaration);
    }
  return moves;
}

static JsonObject *
describe_puzzle (const QpRecord *record, guint number)
{
  const QpGame *game = qp_record_get_game (record);
  const QpPosition *position = qp_record_get_position (record);
  const QpNode *root = qp_record_get_step (record, 0)->node;
  JsonObject *object = json_object_new ();

  take_text (object, "id", qp_problem_get_id (root));
  set_text (object, "theme", qp_problem_get_subject (root));
  json_object_set_int_member (object, "rating", qp_problem_get_rating (root));
  json_object_set_int_member (object, "number", number);
  set_text (object, "theme_name", qp_problem_name_subject (game, qp_problem_get_subject (root)));
  set_text (object, "task", qp_props_get (&root->props, "QP"));
  set_text (object, "task_name", qp_problem_get_task (game, root));
  add_game_options (object, game, position);
  take_text (object, "position", game->notation->format_position (position));
  set_text (object, "to_move", game->identity->sides[game->rules->get_turn (position)].id);
  json_object_set_array_member (object, "solution", describe_solution (record));
  return object;
}

/* Any comment that is there follows, in the player's language alone. */
static void
prefix_comment (QpNode *node, const char *first, const char *second)
{
  g_autofree char *own = qp_lesson_choose_text (qp_props_get (&node->props, "C"));
  g_autofree char *text =
    g_strjoin ("\n", first ?: "", second ?: own, second != NULL ? own : NULL, NULL);

  qp_props_set (&node->props, "C", *g_strstrip (text) != '\0' ? text : NULL);
}

/* Other programs know nothing of QP[], and most take a line for right if it ends in "RIGHT". */
static void
spell_out (const QpRecord *record)
{
  const QpGame *game = qp_record_get_game (record);
  QpNode *root = qp_record_get_step (record, 0)->node,
         *start = qp_record_get_current (record)->node;
  QpSide solver = game->rules->get_turn (qp_record_get_position (record));
  g_autofree char *turn = g_strdup_printf (_ ("%s to move"), qp_game_get_side_name (game, solver));
  g_autoptr (GPtrArray) right = g_ptr_array_new ();

  for (QpNode *node = start->child; node != NULL; node = qp_node_next_within (node, start))
    if (qp_problem_is_right (start, node)
        && (node->parent == start || g_ptr_array_find (right, node->parent, NULL)))
      g_ptr_array_add (right, node);

  for (QpNode *node = start->child; node != NULL; node = qp_node_next_within (node, start))
    if (node->child == NULL && g_ptr_array_find (right, node, NULL))
      {
        qp_props_set (&node->props, "TE", "1");
        prefix_comment (node, "RIGHT",
                        qp_problem_name_subject (game, qp_props_get (&root->props, "QTH")));
      }
    else
      prefix_comment (node, NULL, NULL);
  prefix_comment (start, turn, qp_problem_get_task (game, root));
}

/* Leaves in @set those that pass, and adds a description of each to @objects. */
static gboolean
choose_puzzles (QpCollection *set, const Filter *filter, GPtrArray *objects, GError **error)
{
  for (guint number = 1; objects->len < set->roots->len; number++)
    {
      g_autoptr (QpRecord) record = NULL;

      if (!passes (filter, g_ptr_array_index (set->roots, objects->len)))
        {
          g_ptr_array_remove_index (set->roots, objects->len);
          continue;
        }
      if ((record = qp_problem_open (set, objects->len, error)) == NULL)
        return FALSE;
      g_ptr_array_add (objects, describe_puzzle (record, number));
    }
  return TRUE;
}

static gboolean
write_set (QpCollection *set, Destination *output, GError **error)
{
  g_autoptr (QpRecord) record = NULL;
  const QpFormat *format;

  if (set->roots->len == 0)
    return qp_fail (error, QP_ERROR_INVALID, _ ("No puzzle fits, so there is nothing to write"));

  for (guint i = set->roots->len; i-- > 0;)
    {
      g_clear_pointer (&record, qp_record_free);
      if ((record = qp_problem_open (set, i, error)) == NULL)
        return FALSE;
      spell_out (record);
    }
  return destination_open (output, error)
         && (format = destination_get_format (output, qp_record_get_game (record), NULL, error))
              != NULL
         && destination_check (output, record, format, error)
         && destination_write_record (output, record, format, error);
}

static QpCollection *
load_set (const char *id, GError **error)
{
  const QpGame *game = id != NULL ? qp_registry_find (qp_registry_get_default (), id, error) : NULL;
  QpCollection *set = game != NULL ? qp_problem_load_set (game) : NULL;

  if (id == NULL)
    fail_usage (error, _ ("Name the game with --game"));
  else if (game != NULL && set == NULL)
    qp_set_error (error, QP_ERROR_INVALID, _ ("%s has no puzzles"), qp_game_get_name (game));
  return set;
}

gboolean
run_puzzles (Command *command, GError **error)
{
  g_auto (Destination) output = { NULL };
  g_autofree char *game_id = NULL;
  g_autofree char *theme = NULL;
  g_autofree char *min_text = NULL;
  g_autofree char *max_text = NULL;
  const GOptionEntry entries[] = {
    TEXT_OPTION ("game", 0, &game_id, N_ ("The game whose puzzles to list"), "GAME"),
    TEXT_OPTION ("theme", 0, &theme, N_ ("Only the puzzles of this theme"), "ID"),
    TEXT_OPTION ("min-rating", 0, &min_text, N_ ("Only those rated at least N"), "N"),
    TEXT_OPTION ("max-rating", 0, &max_text, N_ ("Only those rated at most N"), "N"),
    DESTINATION_OPTIONS (output, N_ ("The file to write, in the format of its extension")),
    { NULL },
  };
  g_autoptr (GPtrArray) objects =
    g_ptr_array_new_with_free_func ((GDestroyNotify) json_object_unref);
  g_autoptr (QpCollection) set = NULL;
  Filter filter = { .max_rating = G_MAXINT };

  if (!command_parse (command, entries, NULL, 1, error))
    return FALSE;

  decode_text (&theme);
  filter.theme = theme;
  if (!read_number ("min-rating", min_text, 0, G_MAXINT, &filter.min_rating, error)
      || !read_number ("max-rating", max_text, 0, G_MAXINT, &filter.max_rating, error)
      || (set = load_set (game_id ?: command_get_argument (command), error)) == NULL
      || !check_theme (set, theme, error) || !choose_puzzles (set, &filter, objects, error)
      || (output.path != NULL && !write_set (set, &output, error)))
    return FALSE;

  for (guint i = 0; output.stream == NULL && i < objects->len; i++)
    print_json (g_ptr_array_index (objects, i));
  return TRUE;
}
