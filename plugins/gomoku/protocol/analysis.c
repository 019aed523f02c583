#include "analysis.h"

#include "protocol.h"

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  const QpCandidate *first = a, *second = b;

  if (first->winrate != second->winrate)
    return first->winrate > second->winrate ? -1 : 1;
  return first->mate - second->mate;
}

/* "+M5" is a win in five plies. "+M*", from its database, has no length. */
static int
read_mate (const char *text)
{
  int plies = text[0] != '\0' && text[1] == 'M'
                ? (int) CLAMP (g_ascii_strtoll (text + 2, NULL, 10), 0, MAX_POINTS)
                : 0;

  return text[0] == '+' ? (plies + 1) / 2 : -(plies / 2);
}

static void
read_best_line (Analysis *self, char **points)
{
  QpCandidate *block = &self->block;

  for (block->length = 0; *points != NULL && block->length < QP_MAX_LINE; points++)
    if ((block->line[block->length] = read_move (self->field, *points)) != QP_MOVE_NONE)
      block->length++;
    else
      break;
}

/* Within one depth the moves do not come in order of worth. */
static void
end_block (Analysis *self)
{
  if (self->block.length == 0 || self->block.winrate < 0 || self->n_newest == QP_MAX_CANDIDATES)
    return;

  self->newest[self->n_newest++] = self->block;
  if (self->n_newest < self->n_expected && self->n_newest < self->report.n_candidates)
    return;

  self->report.depth = self->depth;
  self->report.n_candidates = self->n_newest;
  memcpy (self->report.candidates, self->newest, sizeof self->newest);
  qsort (self->report.candidates, (gsize) self->n_newest, sizeof (QpCandidate), compare_candidates);
}

void
analysis_read_line (Analysis *self, const char *line)
{
  g_auto (GStrv) words = qp_split_words (line);
  const char *key, *value;
  gint64 number;

  if (g_strv_length (words) < 3 || !g_str_equal (words[0], "INFO"))
    return;

  key = words[1];
  value = words[2];
  number = MAX (g_ascii_strtoll (value, NULL, 10), 0);
  if (g_str_equal (key, "PV") && g_str_equal (value, "DONE"))
    end_block (self);
  else if (g_str_equal (key, "PV"))
    {
      self->block = (QpCandidate){ .winrate = -1 };
      self->n_newest = (int) MIN (number, self->n_newest);
    }
  else if (g_str_equal (key, "NUMPV"))
    self->n_expected = (int) MIN (number, QP_MAX_CANDIDATES);
  else if (g_str_equal (key, "DEPTH"))
    self->depth = (int) MIN (number, MAX_POINTS);
  else if (g_str_equal (key, "TOTALNODES"))
    self->report.nodes = (guint64) number;
  else if (g_str_equal (key, "EVAL"))
    self->block.mate = read_mate (value);
  else if (g_str_equal (key, "WINRATE") && g_ascii_isdigit (*value))
    self->block.winrate = MIN (g_ascii_strtod (value, NULL), 1);
  else if (g_str_equal (key, "BESTLINE"))
    read_best_line (self, words + 2);
}

QpReport
analysis_finish (const Analysis *self, QpMove move)
{
  QpReport report = self->report;
  QpCandidate *best = &report.candidates[0];

  *best = (QpCandidate){ { move }, 1, .winrate = report.n_candidates > 0 ? best->winrate : -1 };
  report.n_candidates = 1;
  for (int i = 0; i < self->report.n_candidates; i++)
    if (self->report.candidates[i].line[0] == move)
      *best = self->report.candidates[i];
    else if (report.n_candidates < self->report.n_candidates)
      report.candidates[report.n_candidates++] = self->report.candidates[i];
  for (int i = 0; i < self->n_newest; i++)
    if (self->newest[i].line[0] == move)
      *best = self->newest[i];
  return report;
}
