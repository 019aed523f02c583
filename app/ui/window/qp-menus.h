/* The header bar's two menus: those of menus.ui, with what the plugins offer. */
#pragma once

#include <gtk/gtk.h>
#include <qipan.h>

/* A game's style option ID is the action "win.style-ID". */
#define QP_STYLE_ACTION_PREFIX "style-"

GMenuModel *qp_menus_build_new (void);

/* @game is NULL on the start page. */
GMenuModel *qp_menus_build_main (const QpGame *game);
