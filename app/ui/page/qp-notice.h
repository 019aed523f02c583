/* A bar above the board: a sentence, buttons that act on it, and one that puts it away. */
#pragma once

#include "qp-record.h"

#include <gtk/gtk.h>

GtkWidget *qp_notice_new (const char *text);

/* @target may be NULL. */
void qp_notice_add_button (GtkWidget *notice, const char *label, const char *action,
                           GVariant *target);

/* What reading @record had to say. It has warnings. */
GtkWidget *qp_notice_new_for_warnings (const QpRecord *record);
