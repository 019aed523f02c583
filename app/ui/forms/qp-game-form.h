/* A form that chooses a game, its options and its clock. What else it asks depends on its kind. */
#pragma once

#include "qp-clock-editor.h"
#include "qp-dialog.h"
#include "qp-window.h"

typedef struct QpGameForm QpGameForm;

typedef struct
{
  gsize size;        /* of a struct that starts with a QpGameForm */
  const char *title; /* both not yet translated */
  const char *verb;

  /* Called anew for each game that is chosen. */
  void (*add_rows) (QpGameForm *form);
  gboolean (*start) (QpGameForm *form, const QpTimeControl *control, GError **error);
} QpGameFormKind;

/* Lives as long as its dialog. */
struct QpGameForm
{
  const QpGameFormKind *kind;
  QpWindow *window;
  QpSettings *settings;
  QpDialog *dialog;
  const QpGame *game;
  QpOptions *options;
  GPtrArray *fields;
  QpClockEditor *clock;
};

/* Opens on @game, or on the first game if that is NULL. */
void qp_game_form_show (const QpGameFormKind *kind, QpWindow *window, QpSettings *settings,
                        const QpGame *game);
