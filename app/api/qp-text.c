#include "qp-text.h"

#include <math.h>
#include <pango/pangocairo.h>

/* Digits and capitals stand about this tall, as a share of the font's size. */
#define CAP_HEIGHT 0.72

gboolean
qp_text_to_number (const char *text, double *number)
{
  g_autofree char *plain = g_strdup (text);
  char *end;

  if (plain == NULL)
    return FALSE;

  g_strstrip (g_strdelimit (plain, ",", '.'));
  if (plain[0] == '\0' || plain[strspn (plain, "+-.0123456789")] != '\0')
    return FALSE;

  *number = g_ascii_strtod (plain, &end);
  return *end == '\0' && isfinite (*number);
}

char *
qp_text_from_number (double number)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  return g_strdup (g_ascii_formatd (buffer, sizeof buffer, "%.10g", number == 0 ? 0 : number));
}

gboolean
qp_text_is_drawable (const char *text)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  g_autoptr (PangoLayout) layout = pango_layout_new (context);
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string (QP_FONT " 10");

  g_object_unref (context);
  pango_layout_set_font_description (layout, font);
  pango_layout_set_text (layout, text, -1);
  return pango_layout_get_unknown_glyphs_count (layout) == 0;
}

char *
qp_text_make_printable (const char *text)
{
  char *copy = g_utf8_make_valid (text, -1);

  for (char *c = copy; *c != '\0'; c = g_utf8_next_char (c))
    {
      gunichar character = g_utf8_get_char (c);

      if ((character & 0xfffe) == 0xfffe || (character >= 0xfdd0 && character <= 0xfdef))
        memcpy (c, "\ufffd ", (gsize) g_unichar_to_utf8 (character, NULL));
    }
  return copy;
}

void
qp_text_draw (cairo_t *cr, const char *text, double x, double y, double size, gboolean bold)
{
  g_autoptr (PangoLayout) layout = pango_cairo_create_layout (cr);
  g_autoptr (PangoFontDescription) font =
    pango_font_description_from_string (bold ? QP_FONT " Bold" : QP_FONT);
  cairo_font_options_t *options = cairo_font_options_create ();
  g_autofree char *printable = qp_text_make_printable (text);
  PangoRectangle extents;

  /* Subpixel colour fringes would be wrong in a picture that is shared or scaled. */
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (pango_layout_get_context (layout), options);
  cairo_font_options_destroy (options);

  pango_font_description_set_absolute_size (font, MAX (size, 1) * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  pango_layout_set_text (layout, printable, -1);
  pango_layout_get_extents (layout, NULL, &extents);

  cairo_move_to (cr, round (x - pango_units_to_double (extents.width) / 2),
                 round (y + size * CAP_HEIGHT / 2));
  pango_cairo_show_layout_line (cr, pango_layout_get_line_readonly (layout, 0));
  cairo_new_path (cr);
}
