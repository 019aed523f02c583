#include "lesson-texts.h"

#include "proof.h"
#include "qp-language.h"
#include "qp-lesson.h"
#include "qp-problem.h"

#include <glib/gi18n.h>

static gboolean
is_in (const char *text, const QpLanguage *language)
{
  g_autofree char *part = qp_lesson_find_text (text, language->id);

  return part != NULL;
}

static void
check_languages (const QpRecord *record, const char *title, Faults *faults)
{
  const QpProps *props = &qp_record_get_current (record)->node->props;

  for (const char *const *id = (const char *[]){ "C", "EV", "QWR", NULL }; *id != NULL; id++)
    for (const QpLanguage *language = qp_languages; language->id != NULL; language++)
      if (qp_props_get (props, *id) != NULL && is_in (title, language)
          && !is_in (qp_props_get (props, *id), language))
        faults_add (faults, record, _ ("%s[] has no text in %s, though the title has"), *id,
                    language->id);
}

/* Whether any node from @first to the end of its main line has @id. */
static gboolean
line_has (const QpNode *first, const char *id)
{
  while (first != NULL && qp_props_get (&first->props, id) == NULL)
    first = first->child;
  return first != NULL;
}

static gboolean
tree_has (const QpNode *top, const char *id)
{
  const QpNode *node = top;

  while (node != NULL && qp_props_get (&node->props, id) == NULL)
    node = qp_node_next_within (node, top);
  return node != NULL;
}

/* The cursor is after a move of the learner's that follows a right line. Where other wrong lines
 * have WV[], one without it is likely a right line that has lost its TE[]. */
static void
check_answer (const QpRecord *record, const QpNode *start, Faults *faults)
{
  const QpNode *node = qp_record_get_current (record)->node;
  const QpNode *reply = qp_problem_find_right (start, node);

  if (qp_problem_is_right (start, node))
    {
      if ((reply == NULL || qp_problem_find_right (start, reply) == NULL) && !line_has (node, "C"))
        faults_add (faults, record, _ ("This right line ends with no comment"));
    }
  else if (tree_has (start, "WV") && !tree_has (node, "WV"))
    faults_add (faults, record, _ ("This line has neither TE[] at its end nor WV[] at its start"));
  else if (!line_has (node, "C"))
    faults_add (faults, record, _ ("This wrong line has no comment that says why"));
}

static gboolean
follows_right_line (const QpNode *start, const QpNode *node)
{
  for (node = node->parent; node != start; node = node->parent)
    if (!qp_problem_is_right (start, node))
      return FALSE;
  return TRUE;
}

void
check_lesson_texts (QpRecord *record, const char *title, Faults *faults)
{
  guint first_step = qp_record_get_cursor (record);
  const QpNode *start = qp_record_get_current (record)->node;
  gboolean has_words = FALSE;

  for (guint i = 0; i <= first_step; i++)
    {
      qp_record_seek (record, i);
      check_languages (record, title, faults);
      has_words |= qp_props_get (&qp_record_get_current (record)->node->props, "C") != NULL;
    }
  if (!has_words)
    faults_add (faults, NULL, _ ("The step has no comment for the learner to read"));

  for (QpNode *node = start->child; node != NULL; node = qp_node_next_within (node, start))
    {
      qp_record_go_to (record, node);
      check_languages (record, title, faults);
      if (is_solvers_move (record, first_step) && follows_right_line (start, node))
        check_answer (record, start, faults);
    }
}
