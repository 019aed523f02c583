/* Where Qipan's own files lie. All is found from the running program, so it can be moved. */
#pragma once

#include <glib.h>

char *qp_get_locale_dir (void);

/* The folders that may hold plugins. Of two plugins with one id, the earlier wins. */
GStrv qp_get_plugin_dirs (void);

char *qp_get_data_dir (void);
char *qp_get_autosave_dir (void);
char *qp_get_seat_dir (void);
char *qp_get_settings_path (void);
