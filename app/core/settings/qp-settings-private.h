/* Shared by the two halves of the settings: playing, and study. */
#pragma once

#include "qp-settings-file.h"
#include "qp-settings.h"

struct _QpSettings
{
  GObject parent;
  GKeyFile *keys;
  QpSettingsFile *file;
  QpTheme usual_theme;
};

void qp_settings_save (QpSettings *self);
