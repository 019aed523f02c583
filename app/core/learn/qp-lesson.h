/* Lessons as SGF holds them, with a tree for each step. docs/lessons.md describes the file. */
#pragma once

#include "qp-record.h"

typedef struct
{
  const QpGame *game;
  QpCollection *collection;
  guint first; /* the tree of its first step */
  guint n_steps;
  char *id;      /* QID[], or else a hash */
  char *title;   /* in the player's language */
  char *chapter; /* likewise, or NULL */
} QpLesson;

/* Whether @collection looks like lessons, and not like problems. */
gboolean qp_lessons_are_in (const QpCollection *collection);

/* The QpLessons of @collection, whose trees nobody may change from then on. It does not look at
 * their moves, so it is quick. */
GPtrArray *qp_lessons_read (QpCollection *collection, GError **error);

/* The game's own, or NULL if it has none. It blocks, briefly. */
GPtrArray *qp_lessons_load (const QpGame *game);

/* Fails, naming the step and the move, if a position or a move of @self cannot be played. */
gboolean qp_lesson_check (const QpLesson *self, GError **error);

/* Step @index, from 0, with the cursor where the learner begins. */
QpRecord *qp_lesson_open_step (const QpLesson *self, guint index, GError **error);

/* Whether the step that begins at @start has moves to find, and does not only explain. */
gboolean qp_lesson_is_task (const QpNode *start);

/* The part of @text that is marked as in @language ("en", "zh_CN"), or NULL. English is unmarked.
 * @text may be NULL. */
char *qp_lesson_find_text (const char *text, const char *language);

/* The part for the player: in their language, or else the nearest. NULL if there is no text. */
char *qp_lesson_choose_text (const char *text);
