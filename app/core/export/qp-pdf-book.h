/* A game set as a book is: A4 pages in two columns, with diagrams, comments and variations. */
#pragma once

#include "qp-export.h"

/* In points. */
#define QP_PDF_BOOK_WIDTH 595
#define QP_PDF_BOOK_HEIGHT 842

/* How many nodes of each variation are given. */
#define QP_PDF_BOOK_VARIATION_LENGTH 40

/* Paints every page, and moves the record's cursor. */
void qp_pdf_book_paint (cairo_t *cr, QpRecord *record, const QpExport *request,
                        GCancellable *cancellable);
