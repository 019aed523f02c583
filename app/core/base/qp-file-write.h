/* Writing a file so that a failure leaves the old one whole. These block. */
#pragma once

#include "qp-file.h"

typedef enum
{
  /* Replaces the contents alone: links, the owner, permissions and extended attributes stay. */
  QP_WRITE_PLAIN,
  /* Makes the folder too, and both are for this user alone. The file must be local. */
  QP_WRITE_PRIVATE,
  /* Adds to the end, and does not wait for the disk. */
  QP_WRITE_APPEND,
} QpWriteMode;

gboolean qp_file_write (GFile *file, GBytes *bytes, QpWriteMode mode, GError **error);

/* Refuses now what qp_file_write() is sure to refuse later. */
gboolean qp_file_check_writable (GFile *file, GError **error);
