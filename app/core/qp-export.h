/* A page as the bytes of a PNG, SVG or PDF file. */
#pragma once

#include "qp-sheet.h"

enum
{
  QP_EXPORT_MIN_WIDTH = 200,
  QP_EXPORT_DEFAULT_WIDTH = 1200,
  QP_EXPORT_MAX_WIDTH = 8000
};

typedef enum
{
  QP_PICTURE_PNG,
  QP_PICTURE_SVG,
  QP_PICTURE_PDF,
  QP_N_PICTURE_FORMATS
} QpPictureFormat;

/* "png", and so on. */
const char *qp_picture_format_get_extension (QpPictureFormat format);
gboolean qp_picture_format_from_file (GFile *file, QpPictureFormat *format, GError **error);

GBytes *qp_export (const QpSheet *sheet, QpPictureFormat format, int width, GError **error);

/* Takes @sheet, and exports it in a thread. */
void qp_export_async (QpSheet *sheet, QpPictureFormat format, int width, GCancellable *cancellable,
                      GAsyncReadyCallback callback, gpointer user_data);
GBytes *qp_export_finish (GAsyncResult *result, GError **error);
