/* The puzzles that have been printed: how many of each subject are still wanted, and whether a new
 * one is too like an old one. */
#pragma once

#include "subject.h"

#include <qp-random.h>

typedef struct PuzzleSet PuzzleSet;

/* It wants the @subjects with these ids, which must outlast it, or all if there are none. */
PuzzleSet *puzzle_set_new (const char *const *subjects);
void puzzle_set_free (PuzzleSet *self);

/* Whether there is room for one more of @subject with a main line of @length, or with 0 of any. */
gboolean puzzle_set_lacks (const PuzzleSet *self, Subject subject, int length);
gboolean puzzle_set_has_twin (const PuzzleSet *self, const Problem *problem);

/* Prints it, turned at random, if it is wanted, new and sound. */
gboolean puzzle_set_offer (PuzzleSet *self, const Problem *problem, Subject subject,
                           QpRandom *random);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PuzzleSet, puzzle_set_free)
