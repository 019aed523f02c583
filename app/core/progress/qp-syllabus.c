#include "qp-syllabus.h"

#include "qp-games.h"

QpSyllabus *
qp_syllabus_new (const QpGame *game)
{
  QpSyllabus *self = g_atomic_rc_box_new0 (QpSyllabus);

  self->game = game;
  self->lessons = g_array_new (FALSE, FALSE, sizeof (QpLessonEntry));
  self->puzzles = g_array_new (FALSE, FALSE, sizeof (QpPuzzleEntry));
  self->strings = g_string_chunk_new (4096);
  self->places = g_hash_table_new (g_str_hash, g_str_equal);
  return self;
}

QpSyllabus *
qp_syllabus_ref (QpSyllabus *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  QpSyllabus *self = data;

  g_array_unref (self->lessons);
  g_array_unref (self->puzzles);
  g_string_chunk_free (self->strings);
  g_hash_table_unref (self->places);
}

void
qp_syllabus_unref (QpSyllabus *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

static char *
keep (QpSyllabus *self, const char *text)
{
  return text != NULL ? g_string_chunk_insert_const (self->strings, text) : NULL;
}

void
qp_syllabus_add_lesson (QpSyllabus *self, QpLessonEntry lesson)
{
  QpLessonEntry copy = { keep (self, lesson.id), keep (self, lesson.title),
                         keep (self, lesson.chapter) };

  g_array_append_val (self->lessons, copy);
}

void
qp_syllabus_add_puzzle (QpSyllabus *self, QpPuzzleEntry puzzle)
{
  QpPuzzleEntry copy = { keep (self, puzzle.id), keep (self, puzzle.subject), puzzle.rating };

  g_array_append_val (self->puzzles, copy);
  g_hash_table_insert (self->places, (char *) copy.id, GUINT_TO_POINTER (self->puzzles->len));
}

int
qp_syllabus_find_puzzle (const QpSyllabus *self, const char *id)
{
  return GPOINTER_TO_INT (g_hash_table_lookup (self->places, id)) - 1;
}

const char *
qp_syllabus_name_subject (const QpSyllabus *self, const char *subject)
{
  const QpChoice *lists[] = { self->game->study->subjects, self->game->study->themes };

  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    for (const QpChoice *choice = lists[i]; choice != NULL && choice->id != NULL; choice++)
      if (g_str_equal (choice->id, subject))
        return qp_game_translate (self->game, choice->label);
  return NULL;
}
