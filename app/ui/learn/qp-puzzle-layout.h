/* Lays out two children, a board and its panel: side by side, or one above the other where that
 * leaves the board larger. What the panel says never moves the board. */
#pragma once

#include <gtk/gtk.h>

GtkLayoutManager *qp_puzzle_layout_new (void);
