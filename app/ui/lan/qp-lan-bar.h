/* The bar above a LAN game: how the link stands, and whatever waits for an answer. It is always
 * there and of one height, so that the board never moves under the pointer. */
#pragma once

#include "qp-lan.h"

#include <gtk/gtk.h>

#define QP_TYPE_LAN_BAR (qp_lan_bar_get_type ())
G_DECLARE_FINAL_TYPE (QpLanBar, qp_lan_bar, QP, LAN_BAR, GtkBox)

GtkWidget *qp_lan_bar_new (QpLan *lan);
