/* What a game has to teach, as far as progress needs to know it: its lessons and its puzzles. */
#pragma once

#include <qipan.h>

typedef struct
{
  const char *id;
  const char *title, *chapter; /* in the player's language; the second may be NULL */
} QpLessonEntry;

typedef struct
{
  const char *id;
  const char *subject; /* an id of the game's `subjects` or `themes`, or NULL */
  int rating;          /* 0 if it has none */
} QpPuzzleEntry;

typedef struct
{
  const QpGame *game;
  GArray *lessons; /* of QpLessonEntry, in the order of the path */
  GArray *puzzles; /* of QpPuzzleEntry */
  GStringChunk *strings;
  GHashTable *places; /* of the puzzles, by id */
} QpSyllabus;

QpSyllabus *qp_syllabus_new (const QpGame *game);
QpSyllabus *qp_syllabus_ref (QpSyllabus *self);
void qp_syllabus_unref (QpSyllabus *self);

/* They copy the strings. */
void qp_syllabus_add_lesson (QpSyllabus *self, QpLessonEntry lesson);
void qp_syllabus_add_puzzle (QpSyllabus *self, QpPuzzleEntry puzzle);

/* Its index in `puzzles`, or -1. */
int qp_syllabus_find_puzzle (const QpSyllabus *self, const char *id);

/* Translated; NULL if the game has no such subject. */
const char *qp_syllabus_name_subject (const QpSyllabus *self, const char *subject);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpSyllabus, qp_syllabus_unref)
