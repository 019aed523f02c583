#include "analysis.h"

#include "notation.h"
#include "rules.h"

#include <math.h>

#define LZ_UNIT 10000

/* KataGo writes a small number with an exponent. @word may be NULL. */
static gboolean
read_number (const char *word, double *number)
{
  char *end = NULL;

  *number = word != NULL ? g_ascii_strtod (word, &end) : 0;
  return end != word && *end == '\0' && isfinite (*number);
}

static int
read_line_of_play (char **words, const QpPosition *position, int max, QpMove *line)
{
  int length = 0;

  for (QpMove move;
       words[length] != NULL && length < max
       && (move = go_notation.parse_move (position, words[length], NULL)) != QP_MOVE_NONE;)
    line[length++] = move;
  return length;
}

/* From the word after "info", up to the next. @flipped figures are the other side's. */
static gboolean
read_candidate (char **words, double unit, gboolean flipped, const QpPosition *position,
                QpCandidate *candidate)
{
  static const char *const ends[] = { "info", "rootInfo", "ownership", NULL };

  *candidate = (QpCandidate){ .winrate = -1 };
  for (; *words != NULL && !g_strv_contains (ends, *words); words++)
    {
      double number;

      if (g_str_equal (*words, "move") || g_str_equal (*words, "pv"))
        {
          int length = read_line_of_play (words + 1, position, **words == 'm' ? 1 : QP_MAX_LINE,
                                          candidate->line);

          candidate->length = MAX (candidate->length, length);
        }
      else if (!read_number (words[1], &number))
        continue;
      else if (g_str_equal (*words, "visits"))
        candidate->visits = (guint32) CLAMP (number, 0, G_MAXINT);
      else if (g_str_equal (*words, "prior"))
        candidate->prior = (float) CLAMP (number / unit, 0, 1);
      else if (g_str_equal (*words, "winrate"))
        candidate->winrate = fabs (flipped - CLAMP (number / unit, 0, 1));
      else if (g_str_equal (*words, "scoreLead") || g_str_equal (*words, "scoreMean"))
        candidate->lead =
          (float) CLAMP (flipped ? -number : number, -2 * MAX_POINTS, 2 * MAX_POINTS);
    }
  return candidate->length > 0;
}

static gboolean
read_ownership (char **words, int n_points, QpSide viewer, gint8 *territory)
{
  for (int i = 0; i < n_points; i++)
    {
      double share;

      if (!read_number (words[i], &share))
        return FALSE;
      territory[i] = (gint8) (CLAMP (share, -1, 1) * (viewer == QP_SIDE_FIRST ? 100 : -100));
    }
  return TRUE;
}

void
read_analysis (const char *line, gboolean kata, const QpPosition *position, QpSide turn,
               QpSide viewer, QpReport *report)
{
  g_auto (GStrv) words = qp_split_words (line);
  QpReport found = { 0 };

  for (char **word = words; *word != NULL; word++)
    if (g_str_equal (*word, "ownership"))
      found.has_territory =
        read_ownership (word + 1, qp_grid_count (position->goban.grid), viewer, found.territory);
    else if (g_str_equal (*word, "info") && found.n_candidates < QP_MAX_CANDIDATES
             && read_candidate (word + 1, kata ? 1 : LZ_UNIT, viewer != turn, position,
                                &found.candidates[found.n_candidates]))
      found.nodes += found.candidates[found.n_candidates++].visits;

  if (found.n_candidates > 0)
    *report = found;
}

void
append_move (GString *text, const QpPosition *position, QpMove move)
{
  g_autofree char *name = go_notation.format_move (position, move);

  g_string_append_printf (text, text->len > 0 ? " %s" : "%s", name);
}

/* After its @key, which may be empty. */
static void
append_number (GString *line, const char *key, double number, AnalysisStyle style)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (digits, sizeof digits, style.kata ? "%.4f" : "%.0f",
                   style.kata ? number : number * LZ_UNIT);
  g_string_append_printf (line, "%s %s", key, digits);
}

static void
append_value (GString *line, const QpCandidate *candidate, AnalysisStyle style)
{
  if (style.kata)
    append_number (line, " utility", 2 * candidate->winrate - 1, style);
  append_number (line, " winrate", candidate->winrate, style);
  if (style.kata)
    {
      append_number (line, " scoreMean", candidate->lead, style);
      append_number (line, " scoreLead", candidate->lead, style);
    }
}

char *
format_analysis (const QpReport *report, const QpPosition *position, AnalysisStyle style)
{
  GString *line = g_string_new (NULL);
  guint64 visits = 1;

  for (int i = 0; i < report->n_candidates; i++)
    {
      const QpCandidate *candidate = &report->candidates[i];

      visits += candidate->visits;
      if (i >= style.max_moves)
        continue;

      g_string_append (line, i > 0 ? " info move" : "info move");
      append_move (line, position, candidate->line[0]);
      g_string_append_printf (line, " visits %u", candidate->visits);
      append_value (line, candidate, style);
      append_number (line, " prior", candidate->prior, style);
      append_number (line, " lcb", candidate->winrate, style);
      g_string_append_printf (line, " order %d pv", i);
      for (int k = 0; k < candidate->length; k++)
        append_move (line, position, candidate->line[k]);
    }

  if (style.kata && style.root_info)
    {
      g_string_append_printf (line, " rootInfo visits %" G_GUINT64_FORMAT, visits);
      append_value (line, &report->candidates[0], style);
    }
  if (style.kata && style.ownership && report->has_territory)
    for (QpPoint point = 0; point < qp_grid_count (position->goban.grid); point++)
      append_number (line, point == 0 ? " ownership" : "",
                     report->territory[point] / (position->turn == QP_SIDE_FIRST ? 100.0 : -100.0),
                     style);
  return g_string_free (line, FALSE);
}
