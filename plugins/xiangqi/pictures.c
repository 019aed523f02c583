#include "pictures.h"

/* Outlines in a square of 100, filled even-odd. M, L and Q are as in SVG; O is a circle's centre
 * and radius. */
static const char *const outlines[N_TYPES] = {
  [GENERAL] =
    "M20 68 L10 31 L33 49 L50 19 L67 49 L90 31 L80 68 M20 73 L80 73 L80 84 L20 84 O50 11 7 O8 24 6 O92 24 6 O50 55 5",
  [ADVISOR] =
    "M50 6 Q66 18 84 18 Q88 74 50 96 Q12 74 16 18 Q34 18 50 6 M50 26 L65 49 L50 74 L35 49 O50 49 5",
  [ELEPHANT] =
    "M26 22 Q38 14 50 23 Q92 14 93 52 L90 84 L76 84 L74 67 Q64 70 55 67 L53 84 L39 84 L37 58 Q28 58 23 52 Q20 66 23 78 Q18 86 9 82 Q13 78 11 68 Q5 34 26 22"
    " O24 37 3 M46 28 Q56 48 37 53 Q50 44 46 28",
  [HORSE] =
    "M26 90 Q26 68 48 50 Q38 50 31 56 Q25 65 18 61 Q9 57 11 49 Q22 34 28 22 L31 7 L41 17 L47 6 L52 18 Q88 28 80 90 O34 32 3 M57 28 Q76 44 72 82 Q69 46 57 28",
  [CHARIOT] =
    "O50 50 44 O50 50 5 M54 16 Q64 17 71 23 L55 38 L54 38 M77 29 Q83 36 84 46 L62 46 L62 45 M84 54 Q83 64 77 71 L62 55 L62 54 M71 77 Q64 83 54 84 L54 62 L55 62"
    " M46 84 Q36 83 29 77 L45 62 L46 62 M23 71 Q17 64 16 54 L38 54 L38 55 M16 46 Q17 36 23 29 L38 45 L38 46 M29 23 Q36 17 46 16 L46 38 L45 38",
  [CANNON] =
    "M22 63 Q5 62 8 48 Q10 40 20 37 L76 16 L77 12 L84 10 L93 34 L86 37 L83 34 L60 48 Q32 34 22 63 O46 68 21 O46 68 14 O46 68 7 M21 68 L23 78 L10 84 L6 77",
  [SOLDIER] =
    "O50 23 15 M33 41 L67 41 L67 48 L59 48 Q60 68 76 78 L76 89 L24 89 L24 78 Q40 68 41 48 L33 48",
};

static void
read_numbers (const char **text, double *numbers, int count)
{
  for (int i = 0; i < count; i++)
    {
      char *end;

      numbers[i] = (double) g_ascii_strtoll (*text, &end, 10);
      *text = end;
    }
}

static void
add_quadratic (cairo_t *cr, const double *n)
{
  double x, y;

  cairo_get_current_point (cr, &x, &y);
  cairo_curve_to (cr, (x + 2 * n[0]) / 3, (y + 2 * n[1]) / 3, (n[2] + 2 * n[0]) / 3,
                  (n[3] + 2 * n[1]) / 3, n[2], n[3]);
}

static void
add_outline (cairo_t *cr, const char *text)
{
  double n[4];

  while (*text != '\0')
    switch (*text++)
      {
      case 'M':
        read_numbers (&text, n, 2);
        cairo_move_to (cr, n[0], n[1]);
        break;
      case 'L':
        read_numbers (&text, n, 2);
        cairo_line_to (cr, n[0], n[1]);
        break;
      case 'Q':
        read_numbers (&text, n, 4);
        add_quadratic (cr, n);
        break;
      case 'O':
        read_numbers (&text, n, 3);
        cairo_new_sub_path (cr);
        cairo_arc (cr, n[0], n[1], n[2], 0, 2 * G_PI);
        break;
      default:
        break;
      }
}

void
draw_picture (cairo_t *cr, PieceType type, double size)
{
  cairo_save (cr);
  cairo_translate (cr, -size / 2, -size / 2);
  cairo_scale (cr, size / 100, size / 100);
  add_outline (cr, outlines[type]);
  cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_fill (cr);
  cairo_restore (cr);
}
