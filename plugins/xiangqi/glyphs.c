#include "glyphs.h"

#include <math.h>

/* Strokes are written in a square of 100, y downwards, and end with ";". Each is a run of
 * "x,y,width" where the brush presses; a bare "x,y" between two of those bends the way there. */
#define PERSON "33,9,9 25,36 5,57,1; 23,38,6 23,91,9;"
#define WRAP                                                                                       \
  "60,7,8 55,27 42,42,1; 54,28,5 83,23,8 83,46 77,62,7 69,57,1; 50,44,4 67,41,6 65,56,5;"          \
  "50,59,4 66,56,4; 49,44,6 48,77,6 48,89 63,89,7 80,90 90,86,9 92,69,1;"
#define WATER "17,15,3 24,19 27,26,9; 7,39,3 14,42 18,49,9; 12,85,9 27,58,1;"

typedef struct
{
  gunichar character;
  const char *strokes;
} Glyph;

static const Glyph glyphs[] = {
  { U'帅',
    "14,28,8 15,62,7; 32,11,9 33,46,7 33,76 13,92,1; 48,34,7 48,70,7; 49,36,5 86,31,9 85,70,8 74,64,1; 66,6,9 66,66,8 66,98,2;" },
  { U'帥',
    "31,7,8 28,15 19,24,1; 16,24,7 16,83,7; 17,27,4 38,24,7 36,43,5; 17,46,4 37,43,5; 17,60,4 40,57,7 38,77,6; 17,80,4 39,77,5;"
    "52,34,7 52,70,7; 53,36,5 87,31,9 86,70,8 76,64,1; 69,6,9 69,66,8 69,98,2;" },
  { U'将',
    "9,29,3 16,33 19,41,9; 8,72,9 28,54,1; 31,8,9 30,93,8; 61,6,8 55,19 42,30,1; 57,19,4 81,16,8 70,42 43,53,1; 52,30,3 60,38,7;"
    "40,60,6 94,55,8; 75,44,8 75,93,9 61,86,1; 49,68,3 55,71 58,79,8;" },
  { U'將',
    "13,19,7 13,43,7 30,40,4; 4,59,6 30,55,4; 18,59,6 18,77 7,89,1; 33,7,8 32,94,8; 62,5,8 55,19 42,30,1; 59,17,4 83,14,8 72,41 44,53,1;"
    "63,25,2 68,30,6; 53,33,2 58,39,6; 41,61,6 94,56,8; 76,45,8 76,93,9 62,86,1; 50,69,3 56,72 59,80,8;" },
  { U'仕', PERSON "36,51,7 93,45,9; 63,14,9 63,80,7; 42,83,7 86,80,9;" },
  { U'士', "9,48,8 50,42 91,43,10; 49,11,10 49,81,8; 26,85,8 76,82,10;" },
  { U'相',
    "8,37,7 45,32,6; 29,8,9 28,93,8; 28,37,6 20,60 4,75,1; 33,48,3 44,58,7; 55,25,7 55,85,7; 56,26,5 85,22,9 85,88,9;"
    "57,45,5 75,43,5; 57,63,5 75,61,5; 56,82,5 83,80,5;" },
  { U'象',
    "46,4,8 39,16 26,26,1; 42,15,4 64,12,7 52,27,3; 26,30,7 31,46,5; 28,31,4 74,26,8 70,42,6; 32,45,4 70,41,5; 51,29,6 46,51 16,62,1;"
    "43,51,3 63,67 52,95,8 39,88,1; 48,60,5 36,71 18,76,1; 53,70,5 38,85 12,92,1; 77,48,7 70,56 58,63,1; 57,62,3 68,75 83,83,10 97,84,1;" },
  { U'马',
    "26,17,7 67,12,9 62,50,6; 36,29,8 31,54,8 83,50,9 82,78 71,92,9 56,83,1; 11,73,7 64,69,8;" },
  { U'馬',
    "30,13,8 29,61,7; 32,14,5 74,9,7; 32,30,4 69,26,6; 32,45,4 69,41,6; 52,13,6 51,58,6; 29,61,6 85,56,9 85,81 74,94,9 61,86,1;"
    "17,72,3 16,80 11,88,8; 31,72,3 35,83,7; 46,70,3 51,80,7; 61,67,3 68,76,7;" },
  { U'傌',
    "29,9,9 22,35 3,56,1; 19,38,6 19,91,8; 45,14,7 44,60,6; 46,15,4 82,10,7; 46,30,4 78,26,6; 46,45,4 78,41,6; 63,14,6 62,57,5;"
    "44,60,5 90,56,8 90,81 81,93,8 70,86,1; 37,71,3 36,79 32,86,7; 48,71,3 51,81,6; 59,69,3 63,78,6; 71,66,3 76,74,6;" },
  { U'车',
    "23,27,7 77,21,8; 50,6,9 42,30 29,50,7 73,45,7; 9,71,8 50,65 91,66,9; 53,34,9 53,72,8 53,98,2;" },
  { U'車',
    "27,20,7 73,15,8; 26,34,7 31,63,6; 28,35,4 74,30,8 70,60,7; 32,48,4 65,45,5; 32,62,4 69,59,5; 7,77,7 50,71 93,72,9; 50,3,9 50,72,7 50,99,2;" },
  { U'俥',
    "29,9,9 22,35 3,56,1; 19,38,6 19,91,8; 43,22,6 82,17,7; 41,35,7 45,62,5; 43,36,4 83,31,8 80,59,6; 46,48,4 75,45,5; 46,61,4 79,58,5;"
    "31,76,6 95,71,8; 62,4,8 62,72,7 62,99,2;" },
  { U'炮',
    "9,38,3 9,46 13,53,8; 41,31,7 31,44,1; 25,12,8 25,48,7 23,73 5,86,1; 28,61,3 35,65 38,74,8;" WRAP },
  { U'砲',
    "9,28,6 42,23,6; 26,28,7 19,52 3,68,1; 17,53,6 20,78,5; 18,54,4 38,51,7 35,71,5; 20,75,4 37,72,5;" WRAP },
  { U'兵',
    "67,9,9 54,18 35,22,2; 33,21,8 35,63,6; 36,39,5 76,34,8; 60,38,7 58,62,6; 7,67,8 50,61 93,62,9; 40,75,9 32,87 16,95,1; 60,73,3 72,80 79,92,10;" },
  { U'卒',
    "44,4,3 52,7 55,14,9; 21,27,7 79,22,8; 37,32,8 31,47 16,58,1; 33,43,3 43,52,7; 68,30,8 63,43 52,53,1; 65,41,3 75,45 80,53,8;"
    "7,69,7 50,63 93,65,9; 50,54,8 50,76,8 50,99,2;" },
  { U'楚',
    "14,22,6 45,18,5; 32,6,7 31,46,6; 31,22,5 24,35 11,43,1; 34,27,2 43,33,6; 52,19,5 85,15,6; 67,3,7 66,44,6; 66,19,5 60,31 48,39,1; 68,21,2 76,31 85,35,7 93,36,1;"
    "19,55,6 81,49,8 71,60,1; 50,54,6 50,83,6; 52,69,4 72,66,6; 33,63,8 27,83 9,94,1; 30,73,3 50,88 78,94,11 97,92,1;" },
  { U'河', WATER
    "35,24,6 94,18,8; 41,41,7 44,66,5; 43,42,4 63,39,7 61,59,5; 45,63,4 63,60,5; 78,22,7 79,92,9 63,84,1;" },
  { U'汉', WATER "40,29,6 76,23,9 68,72 30,90,1; 42,41,3 56,68 80,85,11 98,87,1;" },
  { U'漢', WATER
    "36,18,5 91,13,7; 49,6,6 52,31,5; 76,3,7 72,29,5; 52,31,4 73,28,4; 42,41,6 45,55,5; 44,41,4 83,37,7 80,51,5; 46,54,4 80,51,4;"
    "44,65,5 80,61,5; 33,76,5 92,71,7; 62,31,5 62,64,6 60,88 32,96,1; 63,75,3 72,87 85,93,9 98,93,1;" },
  { U'界',
    "26,12,7 31,45,6; 28,13,4 75,8,9 70,42,7; 32,28,4 66,25,5; 32,44,4 69,41,5; 50,12,6 50,41,6; 46,45,7 32,63 5,74,1; 53,45,3 66,59 82,67,10 98,68,1;"
    "39,66,7 40,86 24,97,1; 61,64,8 61,84,7 61,99,2;" },
  { U'一', "8,53,9 50,47 92,49,11;" },
  { U'二', "27,31,8 72,27,9; 8,75,9 50,69 92,71,11;" },
  { U'三', "26,22,8 74,18,9; 30,51,8 69,47,8; 8,83,9 50,77 92,79,11;" },
  { U'四',
    "13,28,8 20,80,7; 15,29,6 87,24,10 80,81,8; 41,30,7 40,52 27,64,1; 58,28,7 58,50,6 58,59 74,57,7; 21,77,6 79,74,6;" },
  { U'五', "25,20,8 76,15,9; 48,21,8 37,81,7; 23,50,7 69,45,9 65,80,7; 7,85,8 50,80 93,82,10;" },
  { U'六',
    "44,10,3 53,15 56,25,11; 8,44,8 50,38 92,39,10; 38,57,10 30,75 13,88,1; 61,56,3 75,68 83,85,11;" },
  { U'七', "8,56,8 88,39,10; 42,12,10 41,70,8 41,86 58,86,8 83,83,11;" },
  { U'八', "37,33,10 32,66 6,84,1; 54,18,6 62,56 82,78,12 98,82,1;" },
  { U'九', "43,9,10 41,66 8,90,1; 14,40,7 64,32,9 57,56 57,73,7 57,88 72,88,8 90,85,10 92,65,1;" },
};

/* The tip is an ellipse held at a slant, which gives Kai its cut ends and thin rising strokes. */
#define TIP_ANGLE 0.75
#define TIP_LENGTH 1.2
#define TIP_BREADTH 0.82

/* The brush lifts a little in the middle of a long run. */
#define LIFT 0.2
#define LONG_RUN 45.0

enum
{
  STEPS = 8
};

typedef struct
{
  double x, y, width;
} Touch;

static Touch
interpolate (Touch from, Touch bend, Touch to, double t)
{
  double length = hypot (to.x - from.x, to.y - from.y);
  double lift =
    MIN (from.width, to.width) > 3 ? LIFT * MIN (length / LONG_RUN, 1) * sin (G_PI * t) : 0;
  double ease = to.width <= 2 ? t * t : t; /* a sweep keeps its body, then thins quickly */
  double u = 1 - t;

  return (Touch){
    u * u * from.x + 2 * u * t * bend.x + t * t * to.x,
    u * u * from.y + 2 * u * t * bend.y + t * t * to.y,
    (from.width + (to.width - from.width) * ease) * (1 - lift),
  };
}

/* Moves a point of the glyph into the space where the tip is a circle. */
static Touch
to_tip_space (Touch touch, double weight)
{
  double c = cos (TIP_ANGLE), s = sin (TIP_ANGLE);

  return (Touch){ (touch.x * c + touch.y * s) / TIP_LENGTH,
                  (touch.y * c - touch.x * s) / TIP_BREADTH, touch.width * weight };
}

/* The outline of one run of the brush: out along one edge, round the tip, and back. */
static void
add_run (cairo_t *cr, Touch from, Touch bend, Touch to, double weight)
{
  Touch spine[STEPS + 1];
  double headings[STEPS + 1];

  for (int i = 0; i <= STEPS; i++)
    spine[i] = to_tip_space (interpolate (from, bend, to, (double) i / STEPS), weight);
  for (int i = 0; i <= STEPS; i++)
    {
      Touch before = spine[MAX (i - 1, 0)], after = spine[MIN (i + 1, STEPS)];

      headings[i] = atan2 (after.y - before.y, after.x - before.x);
    }

  cairo_new_sub_path (cr);
  for (int edge = -1; edge <= 1; edge += 2)
    for (int step = 0; step < STEPS; step++)
      {
        int i = edge < 0 ? step : STEPS - step;
        double angle = headings[i] + edge * G_PI_2;
        double radius = spine[i].width / 2;

        if (step == 0)
          cairo_arc (cr, spine[i].x, spine[i].y, radius, angle - G_PI, angle);
        else
          cairo_line_to (cr, spine[i].x + radius * cos (angle), spine[i].y + radius * sin (angle));
      }
  cairo_close_path (cr);
}

static Touch
read_touch (const char **text)
{
  double numbers[3] = { 0 };
  char *end;
  int count = 0;

  do
    {
      numbers[count++] = (double) g_ascii_strtoll (*text, &end, 10);
      *text = *end == ',' ? end + 1 : end;
    }
  while (*end == ',' && count < 3);
  return (Touch){ numbers[0], numbers[1], numbers[2] };
}

static void
add_strokes (cairo_t *cr, const char *text, double weight)
{
  for (; *text != '\0'; text++)
    for (Touch from = read_touch (&text); *text != ';';)
      {
        Touch bend = read_touch (&text);
        Touch to = bend;

        if (bend.width == 0)
          to = read_touch (&text);
        else
          bend = (Touch){ (from.x + to.x) / 2, (from.y + to.y) / 2 };
        add_run (cr, from, bend, to, weight);
        from = to;
      }
}

void
add_glyph (cairo_t *cr, gunichar character, double x, double y, double size, double weight)
{
  cairo_save (cr);
  cairo_translate (cr, x - size / 2, y - size / 2);
  cairo_scale (cr, size / 100, size / 100);
  cairo_rotate (cr, TIP_ANGLE);
  cairo_scale (cr, TIP_LENGTH, TIP_BREADTH);
  for (guint i = 0; i < G_N_ELEMENTS (glyphs); i++)
    if (glyphs[i].character == character)
      add_strokes (cr, glyphs[i].strokes, weight);
  cairo_restore (cr);
}
