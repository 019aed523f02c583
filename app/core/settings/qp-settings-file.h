/* The key file of the settings, which several running copies may share. Each writes only what it
 * has changed, into the file as it is then. */
#pragma once

#include "qp-write-queue.h"

#define QP_MAX_RECENT 8

#define QP_TYPE_SETTINGS_FILE (qp_settings_file_get_type ())
G_DECLARE_FINAL_TYPE (QpSettingsFile, qp_settings_file, QP, SETTINGS_FILE, GObject)

/* As much as can be read, which may be nothing. */
GKeyFile *qp_settings_file_read (const char *path);

/* @keys are those that were read. */
QpSettingsFile *qp_settings_file_new (const char *path, GKeyFile *keys, QpWriteQueue *queue);
void qp_settings_file_save (QpSettingsFile *self, GKeyFile *keys);
