/* Reads whether an enclosed group lives, by the solver's proof-number search, and chooses the moves
 * that show a learner why. */
#pragma once

#include "goal.h"

typedef struct LifeReader LifeReader;

/* With @color to move. NULL if the area is too large. @goal must outlast it, and its limit of nodes
 * is for all questions together. */
LifeReader *life_reader_new (const Goal *goal, const Goban *goban, int color);
void life_reader_free (LifeReader *self);

/* After a legal move on @vertex, or with NO_MOVE as things stand. */
Verdict life_reader_judge (LifeReader *self, int vertex);

/* Whether the group lives, but cannot make two eyes. */
gboolean life_reader_is_seki (LifeReader *self);

/* The winner's plainest way, or the loser's hardest real threat. NO_MOVE if the winner need not
 * move, if the loser has no threat, or if the ko that decides it is on the board. */
int life_reader_choose (LifeReader *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LifeReader, life_reader_free)
