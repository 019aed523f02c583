/* Writes an animated PNG. Each frame holds only the pixels that differ from the one before. */
#pragma once

#include <cairo.h>
#include <glib.h>

typedef struct QpApng QpApng;

QpApng *qp_apng_new (int width, int height, guint n_frames);
void qp_apng_free (QpApng *self);

/* @image is CAIRO_FORMAT_RGB24, of the animation's size. */
void qp_apng_add_frame (QpApng *self, cairo_surface_t *image, int delay_ms);
GBytes *qp_apng_finish (QpApng *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpApng, qp_apng_free)
