/* A game as an animated picture, with a frame for each move. */
#pragma once

#include "qp-export.h"

enum
{
  QP_MAX_FRAMES = 3000,
  QP_ANIMATION_MAX_WIDTH = 2000,
  QP_ANIMATION_DEFAULT_WIDTH = 640,
};

/* It blocks, and moves the record's cursor. */
GBytes *qp_animate (QpRecord *record, const QpExport *request, GCancellable *cancellable,
                    GError **error);
