/* Why a move is a mistake: the piece that it loses or fails to win, and the fork that does it. */
#pragma once

#include <qipan.h>

/* As QpStudy has them. */
char *explain_line (const QpPosition *position, const QpMove *line, int length);
char *compare_moves (const QpPosition *position, const QpCandidate *played,
                     const QpCandidate *better);

/* Whether the @played move loses a chariot, a horse or a cannon, or misses winning one. */
gboolean costs_officer (const QpPosition *position, const QpCandidate *played,
                        const QpCandidate *better);
