/* A set of puzzles as numbered buttons, a page at a time, with those that are solved marked. */
#pragma once

#include <gtk/gtk.h>

#include "qp-collection.h"

/* Fills @box with the page that has @current. A button activates "win.pick". */
void qp_puzzle_list_fill (GtkFlowBox *box, const QpCollection *collection, guint current,
                          const char *const *solved);

/* The first of at most a few thousand that is not solved, or 0. */
guint qp_puzzle_list_find_open (const QpCollection *collection, const char *const *solved);
