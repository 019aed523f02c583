/* The lines of lz-analyze and kata-analyze, read and written. */
#pragma once

#include <qipan.h>

typedef struct
{
  gboolean kata; /* shares are parts of 1, and not hundredths of a percent; and there are leads */
  gboolean ownership;
  gboolean root_info;
  int max_moves;
} AnalysisStyle;

/* Replaces what is in @report, if @line has any move. Its figures are for @viewer, and those of
 * the report for @turn. */
void read_analysis (const char *line, gboolean kata, const QpPosition *position, QpSide turn,
                    QpSide viewer, QpReport *report);

/* For the side to move in @position. */
char *format_analysis (const QpReport *report, const QpPosition *position, AnalysisStyle style);

/* With a space before it, unless @text is empty. */
void append_move (GString *text, const QpPosition *position, QpMove move);
