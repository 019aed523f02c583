/* Text: numbers that read the same in every locale, and lettering on a board. */
#pragma once

#include "qp-types.h"

#include <cairo.h>

G_BEGIN_DECLS

/* The fonts of boards and pages. On Windows, "Sans" alone would give Tahoma and a bitmap Chinese.
 */
#ifdef G_OS_WIN32
#define QP_FONT "Segoe UI,Microsoft YaHei UI,Microsoft JhengHei UI,Noto Sans CJK SC,Sans"
#else
#define QP_FONT "Sans"
#endif

/* Reads a finite decimal, with a point or a comma and any space around it. @text may be NULL. */
QP_API gboolean qp_text_to_number (const char *text, double *number);
QP_API char *qp_text_from_number (double number);

/* Whether some installed font has a glyph for every character of @text. */
QP_API gboolean qp_text_is_drawable (const char *text);

/* A copy of the same length with U+FFFD for each noncharacter, such as U+FFFF: cairo gives up a
 * whole PDF for one. */
QP_API char *qp_text_make_printable (const char *text);

/* Draws a short label in the current colour, centred on (@x, @y), in a font @size units high. */
QP_API void qp_text_draw (cairo_t *cr, const char *text, double x, double y, double size,
                          gboolean bold);

G_END_DECLS
