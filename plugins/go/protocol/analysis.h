/* Reads the lines of lz-analyze and kata-analyze. */
#pragma once

#include <qipan.h>

/* Replaces what is in @report, if @line has any move. The first has its shares in hundredths of a
 * percent, and the second, being @fractional, in parts of 1. */
void read_analysis (const char *line, gboolean fractional, const QpPosition *position, QpSide turn,
                    QpReport *report);
