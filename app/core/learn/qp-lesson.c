#include "qp-lesson.h"

#include "qp-language.h"
#include "qp-problem.h"

#include <glib/gi18n.h>

#define USUAL_MAX_STEPS 12

/* A mark is a language's id and a colon, after white space: SGF makes a space of a line break in
 * GN[] and EV[]. Returns the text that follows one at @at, or NULL. */
static const char *
skip_mark (const char *text, const char *at, const char **language)
{
  if (at != text && !g_ascii_isspace (at[-1]))
    return NULL;

  for (const QpLanguage *known = qp_languages + 1; known->id != NULL; known++)
    for (const char *const *colon = (const char *[]){ ":", "：", NULL }; *colon != NULL; colon++)
      if (g_str_has_prefix (at, known->id) && g_str_has_prefix (at + strlen (known->id), *colon))
        {
          *language = known->id;
          return at + strlen (known->id) + strlen (*colon);
        }
  return NULL;
}

char *
qp_lesson_find_text (const char *text, const char *language)
{
  const char *current = qp_languages[0].id;

  for (const char *start = text, *at = text; at != NULL; at++)
    {
      const char *next = NULL, *rest = skip_mark (text, at, &next);

      if (rest == NULL && *at != '\0')
        continue;
      if (g_str_equal (current, language))
        {
          g_autofree char *part = g_strstrip (g_strndup (start, (gsize) (at - start)));

          return *part != '\0' ? g_steal_pointer (&part) : NULL;
        }
      if (rest == NULL)
        break;
      current = next;
      start = rest;
    }
  return NULL;
}

/* Readers of one Chinese script are better served by the other than by English. */
char *
qp_lesson_choose_text (const char *text)
{
  const QpLanguage *own = qp_language_find (g_getenv ("LANGUAGE")) ?: qp_languages;
  char *part = qp_lesson_find_text (text, own->id);

  for (const QpLanguage *other = qp_languages + 1; part == NULL && other->id != NULL; other++)
    part = qp_lesson_find_text (text, other->id);
  return part ?: qp_lesson_find_text (text, qp_languages[0].id);
}

static void
lesson_free (gpointer data)
{
  QpLesson *self = data;

  qp_collection_unref (self->collection);
  g_free (self->id);
  g_free (self->title);
  g_free (self->chapter);
  g_free (self);
}

/* Lessons often begin alike, with an empty board, so the title is a part of the hash. */
static char *
make_id (const QpNode *root)
{
  g_autofree char *position = qp_problem_get_id (root);
  g_autofree char *both = g_strconcat (position, qp_props_get (&root->props, "GN"), NULL);
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA1, both, -1);
  g_autofree char *given = g_strstrip (g_strdup (qp_props_get (&root->props, "QID") ?: ""));

  return *given != '\0' ? g_steal_pointer (&given) : g_strndup (hash, strlen (position));
}

static QpLesson *
begin_lesson (QpCollection *collection, guint index, const QpGame *game, GPtrArray *lessons)
{
  const QpNode *root = g_ptr_array_index (collection->roots, index);
  const QpLesson *last = lessons->len > 0 ? g_ptr_array_index (lessons, lessons->len - 1) : NULL;
  QpLesson *self = g_new (QpLesson, 1);

  *self = (QpLesson){ game, qp_collection_ref (collection), index, 0, make_id (root) };
  self->title = qp_lesson_choose_text (qp_props_get (&root->props, "GN"))
                  ?: g_strdup_printf (_ ("Lesson %u"), lessons->len + 1);
  self->chapter = qp_lesson_choose_text (qp_props_get (&root->props, "EV"))
                    ?: g_strdup (last != NULL ? last->chapter : NULL);
  g_ptr_array_add (lessons, self);
  return self;
}

static gboolean
has_praise (const QpNode *root)
{
  const QpNode *node = root;

  while (node != NULL && qp_props_get (&node->props, "TE") == NULL)
    node = qp_node_next (node);
  return node != NULL;
}

/* Without an id, it takes the shape of a lesson: one title, then a few steps that each have words,
 * and a line that is marked as right. */
gboolean
qp_lessons_are_in (const QpCollection *collection)
{
  QpNode *const *roots = (QpNode *const *) collection->roots->pdata;
  guint n_steps = 0;
  gboolean praised = FALSE;

  if (collection->roots->len > 0 && qp_props_get (&roots[0]->props, "QID") != NULL)
    return TRUE;

  for (; n_steps < collection->roots->len && n_steps <= USUAL_MAX_STEPS
         && (qp_props_get (&roots[n_steps]->props, "GN") != NULL) == (n_steps == 0);
       n_steps++)
    {
      if (qp_props_get (&roots[n_steps]->props, "C") == NULL)
        return FALSE;
      praised = praised || has_praise (roots[n_steps]);
    }
  return praised && n_steps > 1 && n_steps <= USUAL_MAX_STEPS;
}

/* Some editors repeat the title in every tree. */
GPtrArray *
qp_lessons_read (QpCollection *collection, GError **error)
{
  g_autoptr (GPtrArray) lessons = g_ptr_array_new_with_free_func (lesson_free);
  QpLesson *lesson = NULL;
  const char *last_title = NULL;

  for (guint i = 0; i < collection->roots->len; i++)
    {
      const QpNode *root = g_ptr_array_index (collection->roots, i);
      const char *title = qp_props_get (&root->props, "GN") ?: "";
      const QpGame *game = qp_collection_get_game (collection, i, error);

      if (game == NULL)
        return NULL;
      if (lesson == NULL || game != lesson->game
          || (*title != '\0' && !g_str_equal (title, last_title)))
        {
          lesson = begin_lesson (collection, i, game, lessons);
          last_title = title;
        }
      lesson->n_steps++;
    }
  return g_steal_pointer (&lessons);
}

GPtrArray *
qp_lessons_load (const QpGame *game)
{
  g_autoptr (QpCollection) collection = qp_problem_load_text (game, game->study->get_lessons);

  return collection != NULL ? qp_lessons_read (collection, NULL) : NULL;
}

QpRecord *
qp_lesson_open_step (const QpLesson *self, guint index, GError **error)
{
  return qp_problem_open (self->collection, self->first + index, error);
}

gboolean
qp_lesson_is_task (const QpNode *start)
{
  for (const QpNode *child = start->child; child != NULL; child = child->sibling)
    if (qp_problem_is_play (child))
      return TRUE;
  return FALSE;
}

static gboolean
check_step (const QpLesson *self, guint index, GError **error)
{
  g_autoptr (QpRecord) record = qp_lesson_open_step (self, index, error);

  return record != NULL && qp_problem_check (record, error);
}

gboolean
qp_lesson_check (const QpLesson *self, GError **error)
{
  for (guint i = 0; i < self->n_steps; i++)
    if (!check_step (self, i, error))
      {
        g_prefix_error (error, _ ("“%s”, step %u: "), self->title, i + 1);
        return FALSE;
      }
  return TRUE;
}
