/* A game's tokens in the order of play, from a list as books and forums lay it out: in columns, and
 * with sentences that mention moves. It goes by lines and move numbers, and has no board. */
#pragma once

#include "movetext.h"

typedef struct Layout Layout;

/* In a text that is @tagged, as PGN is, a line that starts with a move is never a sentence. */
Layout *layout_new (const char *text, gboolean tagged);
void layout_free (Layout *self);

/* A sentence comes as one TOKEN_PROSE, with the moves in it. */
Token layout_next (Layout *self);

/* Whether the last token is in another column than the one before it. */
gboolean layout_has_jumped (const Layout *self);

/* Where the text goes on after a game that @last has ended. */
const char *layout_get_rest (const Layout *self, const Token *last);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Layout, layout_free)
