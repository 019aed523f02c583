/* A menu button that names the current person, and switches, adds, renames and removes people. Its
 * actions are "person.switch" (an id), "person.add", "person.rename" and "person.remove". */
#pragma once

#include "qp-progress.h"

#include <gtk/gtk.h>

#define QP_TYPE_PERSON_BUTTON (qp_person_button_get_type ())
G_DECLARE_FINAL_TYPE (QpPersonButton, qp_person_button, QP, PERSON_BUTTON, GtkBox)

GtkWidget *qp_person_button_new (QpProgress *progress);
