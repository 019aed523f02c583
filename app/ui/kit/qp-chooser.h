/* Asks for a file with the desktop's own dialog, whichever GTK this is. */
#pragma once

#include <gtk/gtk.h>

/* Not called if the player cancels, or if the window has gone. */
typedef void (*QpChosenFunc) (GtkWindow *window, GFile *file);

typedef struct
{
  const char *title;
  GFile *folder;    /* to start in, or NULL */
  const char *name; /* to suggest for saving; NULL asks for a file to open */
  const char *filter_name;
  const char *suffixes; /* with spaces between; the first goes on a name that has none */
} QpChooserRequest;

void qp_choose_file (GtkWindow *window, const QpChooserRequest *request, QpChosenFunc chosen);
