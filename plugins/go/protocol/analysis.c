#include "analysis.h"

#include "notation.h"
#include "rules.h"

/* From the word after "info", up to the next. */
static gboolean
read_candidate (char **words, double unit, const QpPosition *position, QpCandidate *candidate)
{
  *candidate = (QpCandidate){ .winrate = -1 };
  for (; words[0] != NULL && words[1] != NULL && !g_str_equal (words[0], "info"); words++)
    {
      double number = 0;

      qp_text_to_number (words[1], &number);
      if (g_str_equal (words[0], "visits"))
        candidate->visits = (guint32) CLAMP (number, 0, G_MAXINT);
      else if (g_str_equal (words[0], "winrate"))
        candidate->winrate = CLAMP (number / unit, 0, 1);
      else if (g_str_equal (words[0], "scoreLead"))
        candidate->lead = (float) CLAMP (number, -2 * MAX_POINTS, 2 * MAX_POINTS);
      else if (g_str_equal (words[0], "pv"))
        {
          while (*++words != NULL && candidate->length < QP_MAX_LINE
                 && (candidate->line[candidate->length] =
                       go_notation.parse_move (position, *words, NULL))
                      != QP_MOVE_NONE)
            candidate->length++;
          break;
        }
    }
  return candidate->length > 0;
}

static gboolean
read_ownership (char **words, int n_points, QpSide turn, gint8 *territory)
{
  for (int i = 0; i < n_points; i++)
    {
      double share;

      if (!qp_text_to_number (words[i], &share))
        return FALSE;
      territory[i] = (gint8) (CLAMP (share, -1, 1) * (turn == QP_SIDE_FIRST ? 100 : -100));
    }
  return TRUE;
}

void
read_analysis (const char *line, gboolean fractional, const QpPosition *position, QpSide turn,
               QpReport *report)
{
  g_auto (GStrv) words = qp_split_words (line);
  QpReport found = { 0 };

  for (char **word = words; *word != NULL; word++)
    if (g_str_equal (*word, "ownership"))
      found.has_territory =
        read_ownership (word + 1, qp_grid_count (position->goban.grid), turn, found.territory);
    else if (g_str_equal (*word, "info") && found.n_candidates < QP_MAX_CANDIDATES
             && read_candidate (word + 1, fractional ? 1 : 10000, position,
                                &found.candidates[found.n_candidates]))
      found.nodes += found.candidates[found.n_candidates++].visits;

  if (found.n_candidates > 0)
    *report = found;
}
