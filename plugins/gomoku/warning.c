#include "warning.h"

#include "ai/threats.h"
#include "rules.h"

#include <glib/gi18n-lib.h>

static const QpChoice choices[] = { { "off", N_ ("Off") }, { "on", N_ ("On") }, { NULL } };

const QpOption warning_options[] = {
  { "warnings", N_ ("Warn of Threes and Fours"), QP_OPTION_CHOICE, "off", .choices = choices },
  { NULL },
};

/* Marks the row that a stone of @color on @cell would join. */
static void
mark_row (const Field *field, int cell, int step, int color, gboolean *marked)
{
  for (int sign = -1; sign <= 1; sign += 2)
    for (int next = cell + sign * step; field->colors[next] == color; next += sign * step)
      marked[field_point (field, next)] = TRUE;
}

/* Returns whether the other side has a point where it may make @pattern. */
static gboolean
mark_rows (Threats *threats, Threat threat, Pattern pattern, gboolean *marked)
{
  int enemy = other_color (threats->color);
  guint16 cells[MAX_POINTS];
  gboolean found = FALSE;

  for (int i = cells_list (threats_get (threats, enemy, threat), cells); i-- > 0;)
    for (int k = 0; k < 4; k++)
      if (threats_get_pattern (threats, cells[i], k, enemy) == pattern
          && threats_allow (threats, cells[i], enemy))
        {
          mark_row (&threats->field, cells[i], directions[k], enemy, marked);
          found = TRUE;
        }
  return found;
}

const char *
warn_of_threats (const QpPosition *position, const QpOptions *style, QpScene *scene)
{
  g_autofree Threats *threats = NULL;
  gboolean marked[MAX_POINTS] = { FALSE }, four, three;

  if (qp_options_get_choice (style, "warnings") == 0 || position->winner != QP_SIDE_NONE)
    return NULL;

  threats = g_new (Threats, 1);
  threats_init (threats, &position->field, color_of_side (position->turn));
  four = mark_rows (threats, THREAT_FIVE, PATTERN_FIVE, marked);
  three = mark_rows (threats, THREAT_DOUBLE_FOUR, PATTERN_OPEN_FOUR, marked);
  for (QpPoint point = 0; scene != NULL && point < qp_grid_count (position->field.grid); point++)
    if (marked[point])
      qp_scene_mark (scene, QP_MARK_DANGER, point, QP_POINT_NONE);
  return four ? N_ ("Watch out: a four") : three ? N_ ("Watch out: an open three") : NULL;
}
