#include "qp-verdict.h"

#include "qp-variation.h"

#include <glib/gi18n.h>
#include <math.h>

#define PREFIX "Qipan: "
#define CHECKSUM_LENGTH 8
#define LITTLE_DOUBT 0.7
#define VARIATION_LENGTH 9 /* plies, unless it is a forced win */

static int
read_numbers (const QpNode *node, const char *id, int *numbers, int most)
{
  const char *value = qp_props_get (&node->props, id);

  return value != NULL ? qp_parse_numbers (value, numbers, most) : 0;
}

QpVerdict
qp_verdict_read (const QpNode *node)
{
  int shares[3] = { -1, -1, 0 }, tenths[2] = { 0 }, result[2] = { 0 };
  gboolean counted = read_numbers (node, "QL", tenths, 2) > 0;
  gboolean scored = read_numbers (node, "QR", result, 2) == 2;

  if (read_numbers (node, "QE", shares, 3) < 1 || shares[0] > 1000)
    return (QpVerdict){ -1, -1 };
  return (QpVerdict){ .winrate = shares[0] / 1000.0,
                      .loss = MIN (shares[1] / 1000.0, 1),
                      .marked = shares[2] == 1,
                      .counted = counted,
                      .lead = tenths[0] / 10.0,
                      .points = tenths[1] / 10.0,
                      .scored = scored,
                      .score = result[1],
                      .draw = CLAMP (result[0] / 1000.0, 0, 1) };
}

QpVerdict
qp_verdict_from_opinion (const QpOpinion *opinion)
{
  if (opinion->best.winrate < 0)
    return (QpVerdict){ -1, -1 };
  return (QpVerdict){ .winrate = qp_opinion_get_winrate (opinion, QP_SIDE_FIRST),
                      .loss = -1,
                      .counted = opinion->counted,
                      .lead = qp_opinion_get_lead (opinion, QP_SIDE_FIRST),
                      .scored = opinion->best.has_score,
                      .score = opinion->best.score * (opinion->turn == QP_SIDE_FIRST ? 1 : -1),
                      .draw = opinion->best.draw };
}

static double
get_win (QpVerdict self, QpSide side)
{
  return (side == QP_SIDE_FIRST ? self.winrate : 1 - self.winrate) - self.draw / 2;
}

const QpChoice *
qp_verdict_find_turn (QpVerdict before, QpVerdict after, QpSide side)
{
  static const QpChoice turns[] = {
    { "win-to-draw", N_ ("The move played turns a win into a draw.") },
    { "win-to-loss", N_ ("The move played turns a win into a loss.") },
    { "draw-to-loss", N_ ("The move played turns a draw into a loss.") },
  };
  gboolean lost = get_win (after, qp_side_other (side)) >= LITTLE_DOUBT;

  if (!before.scored || !after.scored || qp_grade_from_loss (after.loss) < QP_GRADE_INACCURACY)
    return NULL;
  if (get_win (before, side) >= LITTLE_DOUBT && (lost || after.draw >= LITTLE_DOUBT))
    return &turns[lost];
  return before.draw >= LITTLE_DOUBT && lost ? &turns[2] : NULL;
}

static char *
get_checksum (const char *line)
{
  char *checksum = g_compute_checksum_for_string (G_CHECKSUM_SHA1, line, -1);

  checksum[CHECKSUM_LENGTH] = '\0';
  return checksum;
}

/* A record from before QK[] has only the wording to go by. */
static gboolean
is_worded_as_remark (const QpNode *node, const char *line)
{
  QpVerdict verdict = qp_verdict_read (node);
  QpGrade grade = qp_grade_from_loss (verdict.loss);
  g_autofree char *reason = g_strdup_printf ("%s\\E[^.。]*.\\Q", _ (qp_grade_choices[grade].label));
  const char *word = "\\E\\S+\\Q";
  g_autofree char *wording =
    node->parent == NULL ? g_strdup_printf (_ ("Accuracy: %s %s, %s %s"), word, word, word, word)
                         : g_strdup_printf (_ ("%s Better is %s."), reason, word);
  g_autofree char *pattern = g_strconcat ("^\\Q" PREFIX, wording, "\\E$", NULL);

  return verdict.winrate >= 0 && (node->parent == NULL || grade >= QP_GRADE_INACCURACY)
         && g_regex_match_simple (pattern, line, 0, 0);
}

/* The index of the review's own among the @lines of the comment, or -1. */
static int
find_remark (const QpNode *node, char **lines)
{
  const char *kept = qp_props_get (&node->props, "QK");
  int i = (int) g_strv_length (lines);

  while (i-- > 0)
    if (g_str_has_prefix (lines[i], PREFIX))
      {
        g_autofree char *checksum = get_checksum (lines[i]);

        if (kept != NULL ? g_str_equal (kept, checksum) : is_worded_as_remark (node, lines[i]))
          break;
      }
  return i;
}

static char **
split_comment (const QpNode *node)
{
  const char *comment = qp_props_get (&node->props, "C");

  return g_strsplit (comment != NULL ? comment : "", "\n", -1);
}

char *
qp_verdict_get_remark (const QpNode *node)
{
  g_auto (GStrv) lines = split_comment (node);
  int own = find_remark (node, lines);

  return own >= 0 ? g_strdup (lines[own] + strlen (PREFIX)) : NULL;
}

/* Leaves out the review's own, and adds @line unless that is NULL. */
static char *
replace_remark (const QpNode *node, char *line)
{
  g_auto (GStrv) lines = split_comment (node);
  g_autoptr (GPtrArray) kept = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  int own = find_remark (node, lines);

  for (int i = 0; lines[i] != NULL; i++)
    if (i != own)
      g_ptr_array_add (kept, lines[i]);
  if (line != NULL)
    g_ptr_array_add (kept, line);
  return g_strjoinv ("\n", (char **) kept->pdata);
}

char *
qp_verdict_get_authors_comment (const QpNode *node)
{
  return replace_remark (node, NULL);
}

static void
write_remark (const char *remark, QpNode *node, QpEditHistory *history)
{
  g_autofree char *line = remark != NULL ? g_strconcat (PREFIX, remark, NULL) : NULL;
  g_autofree char *checksum = remark != NULL ? get_checksum (line) : NULL;
  g_autofree char *comment = replace_remark (node, line);

  if (!g_str_equal (comment, qp_props_get (&node->props, "C") ?: ""))
    qp_edit_history_set (history, node, "C", *comment != '\0' ? comment : NULL);
  qp_edit_history_set (history, node, "QK", checksum);
}

/* Returns whether it marked the move: not if the author has judged it. */
static gboolean
write_mark (QpGrade grade, QpNode *node, QpEditHistory *history)
{
  if (qp_verdict_read (node).marked)
    {
      qp_edit_history_set (history, node, "BM", NULL);
      qp_edit_history_set (history, node, "DO", NULL);
    }
  for (const char *const *id = (const char *[]){ "BM", "DO", "TE", "IT", NULL }; *id != NULL; id++)
    if (grade < QP_GRADE_INACCURACY || qp_props_get (&node->props, *id) != NULL)
      return FALSE;

  qp_edit_history_set (history, node, grade == QP_GRADE_INACCURACY ? "DO" : "BM",
                       (const char *[]){ "", "1", "2" }[grade - QP_GRADE_INACCURACY]);
  return TRUE;
}

void
qp_verdict_write (QpVerdict self, const char *remark, QpNode *node, QpEditHistory *history)
{
  g_autoptr (GString) shares = g_string_new (NULL);
  g_autofree char *tenths =
    g_strdup_printf ("%ld %ld", lround (self.lead * 10), lround (self.points * 10));
  g_autofree char *result = g_strdup_printf ("%ld %d", lround (self.draw * 1000), self.score);

  write_remark (remark, node, history);
  g_string_printf (shares, "%ld", lround (self.winrate * 1000));
  if (self.loss >= 0)
    g_string_append_printf (shares, " %ld", lround (self.loss * 1000));
  if (write_mark (qp_grade_from_loss (self.loss), node, history))
    g_string_append (shares, " 1");
  qp_edit_history_set (history, node, "QE", shares->str);
  qp_edit_history_set (history, node, "QL", self.counted ? tenths : NULL);
  qp_edit_history_set (history, node, "QR", self.scored ? result : NULL);
}

void
qp_verdict_write_better (const QpCandidate *best, QpOwnedPosition before, QpNode *played,
                         QpEditHistory *history)
{
  QpNode *fork = played->parent;
  QpNode *better = qp_variation_find (fork, before, best->line[0]);

  if (better == NULL)
    {
      better = qp_variation_add (
        fork, before, best->line,
        best->mate > 0 ? best->length : MIN (best->length, VARIATION_LENGTH), history);
      if (better != NULL)
        qp_edit_history_set (history, better, "C", _ ("The better line."));
    }
  for (QpNode *node = fork->child; node != NULL; node = node->sibling)
    qp_edit_history_set (history, node, "QM", node == better ? "" : NULL);
}

/* A record from before QM[] has only the wording to go by. */
QpNode *
qp_verdict_find_better (const QpNode *played)
{
  QpNode *worded = NULL;

  if (played->parent == NULL
      || qp_grade_from_loss (qp_verdict_read (played).loss) < QP_GRADE_INACCURACY)
    return NULL;

  for (QpNode *node = played->parent->child; node != NULL; node = node->sibling)
    if (node != played && qp_props_get (&node->props, "QM") != NULL)
      return node;
    else if (node != played
             && g_strcmp0 (qp_props_get (&node->props, "C"), _ ("The better line.")) == 0)
      worded = node;
  return worded;
}
