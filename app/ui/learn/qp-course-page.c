#include "qp-course-page.h"

#include "qp-problem.h"
#include "qp-progress-page.h"
#include "qp-widgets.h"

#include <glib/gi18n.h>

enum
{
  MOST_WIDTH = 940,
  MAX_ROWS = 500, /* of a file's lessons; each still leads to the next */
  MAX_TITLE = 200,
};

/* A lesson or a subject in its list. */
typedef struct
{
  GtkWidget *button;
  GtkLabel *badge, *title, *detail;
  const char *subject;
} Row;

struct _QpCoursePage
{
  GtkWidget parent;
  QpCourse *course;
  QpProgress *progress;
  GArray *lesson_rows, *subject_rows;

  GtkWidget *column, *lesson_card, *puzzle_card, *due_card, *tabs, *rules;
  GtkLabel *lesson_title, *lesson_detail, *puzzle_detail, *due_title, *due_detail;
  GtkStack *stack;
  GtkBox *chapters;
  GtkFlowBox *subjects;
};

G_DEFINE_FINAL_TYPE (QpCoursePage, qp_course_page, GTK_TYPE_WIDGET)

static const QpStanding *
get_standing (QpCoursePage *self)
{
  return qp_progress_get_standing (self->progress, self->course->syllabus->game);
}

static gboolean
is_done (QpCoursePage *self, guint index)
{
  const QpLesson *lesson = self->course->lessons->pdata[index];

  return qp_standing_has_done (qp_progress_get_standing (self->progress, lesson->game), lesson->id);
}

/* Whoever began in the middle of the path goes on from there. The length if all are done. */
static guint
find_next_lesson (QpCoursePage *self)
{
  guint length = self->course->lessons->len, next = length;

  while (next > 0 && !is_done (self, next - 1))
    next--;
  for (guint i = 0; i < length && next == length; i++)
    next = is_done (self, i) ? next : i;
  return next;
}

static void G_GNUC_PRINTF (2, 3) set_text (GtkLabel *label, const char *format, ...)
{
  g_autofree char *text = NULL;
  g_autofree char *start = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  gtk_label_set_text (label, start = qp_text_start (text, MAX_TITLE));
}

static void
update_lessons (QpCoursePage *self)
{
  const GPtrArray *lessons = self->course->lessons;
  guint next = find_next_lesson (self), n_done = 0;
  const QpLesson *offered = lessons->pdata[next % lessons->len];

  for (guint i = 0; i < lessons->len; i++)
    n_done += is_done (self, i);
  for (guint i = 0; i < self->lesson_rows->len; i++)
    {
      const Row *row = &g_array_index (self->lesson_rows, Row, i);
      g_autofree char *name = g_strdup_printf (is_done (self, i) ? _ ("%u. %s, done") : "%u. %s",
                                               i + 1, gtk_label_get_text (row->title));

      set_text (row->badge, is_done (self, i) ? "✓" : "%u", i + 1);
      qp_widget_set_class (qp_widget_set_name (row->button, name), "done", is_done (self, i));
      qp_widget_set_class (row->button, "next", i == next);
    }

  set_text (self->lesson_title, "%s", next < lessons->len ? offered->title : _ ("All done"));
  if (n_done == 0)
    set_text (self->lesson_detail, "%s", _ ("New to the game? Start here."));
  else
    set_text (self->lesson_detail, _ ("%u of %u lessons done"), n_done, lessons->len);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (self->lesson_card), "s", offered->id);
  qp_widget_set_class (self->lesson_card, "next", next < lessons->len);
}

/* With no @subject, of all. */
static guint
count_solved (QpCoursePage *self, const char *subject, guint *n_puzzles)
{
  const GArray *puzzles = self->course->syllabus->puzzles;
  const QpStanding *standing = get_standing (self);
  guint n_solved = 0;

  *n_puzzles = 0;
  for (guint i = 0; i < puzzles->len; i++)
    {
      const QpPuzzleEntry *entry = &g_array_index (puzzles, QpPuzzleEntry, i);

      if (subject != NULL && g_strcmp0 (subject, entry->subject) != 0)
        continue;
      ++*n_puzzles;
      n_solved += qp_standing_has_solved (standing, entry->id);
    }
  return n_solved;
}

static void
update_puzzles (QpCoursePage *self)
{
  QpDueCount due = qp_standing_count_due (get_standing (self), self->course->syllabus,
                                          g_get_real_time () / G_USEC_PER_SEC);
  guint n_due = due.n_puzzles + due.n_mistakes, n_puzzles;

  for (guint i = 0; i < self->subject_rows->len; i++)
    {
      const Row *row = &g_array_index (self->subject_rows, Row, i);
      guint n_solved = count_solved (self, row->subject, &n_puzzles);

      set_text (row->detail, "%u / %u", n_solved, n_puzzles);
    }
  set_text (self->puzzle_detail, _ ("Rating %d · %u solved"),
            qp_standing_get_rating (get_standing (self)), count_solved (self, NULL, &n_puzzles));

  set_text (self->due_title, n_due > 0 ? _ ("%u to try again") : _ ("Nothing is due"), n_due);
  if (n_due > 0)
    set_text (self->due_detail, _ ("Missed puzzles: %u · My mistakes: %u"), due.n_puzzles,
              due.n_mistakes);
  else if (due.n_later > 0)
    set_text (self->due_detail, _ ("%u will come back later."), due.n_later);
  else
    set_text (
      self->due_detail, "%s",
      _ ("Puzzles that you miss come back here, and so do your mistakes when you review a game."));
  qp_widget_set_class (self->due_card, "next", n_due > 0);
}

/* The rows stay, so that the focus and the scrolling do. */
static void
update (QpCoursePage *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  if (self->course->lessons->len > 0)
    update_lessons (self);
  update_puzzles (self);
}

static Row
add_row (GtkFlowBox *list, const char *title, const char *action, const char *target)
{
  Row row = { NULL };

  gtk_flow_box_append (list, qp_build (QP_TEMPLATE ("learn/course-row"), "row", "button",
                                       &row.button, "badge", &row.badge, "title", &row.title,
                                       "detail", &row.detail, NULL));
  set_text (row.title, "%s", title);
  g_object_set (row.button, "action-target", g_variant_new_string (target), "action-name", action,
                NULL);
  return row;
}

static void
add_lessons (QpCoursePage *self)
{
  const QpLesson *const *lessons = (const QpLesson *const *) self->course->lessons->pdata;
  GtkFlowBox *list = NULL;

  for (guint i = 0; i < MIN (self->course->lessons->len, MAX_ROWS); i++)
    {
      GtkLabel *heading;
      Row row;

      if (i == 0 || g_strcmp0 (lessons[i]->chapter, lessons[i - 1]->chapter) != 0)
        {
          gtk_box_append (self->chapters, qp_build (QP_TEMPLATE ("learn/chapter"), "chapter",
                                                    "heading", &heading, "list", &list, NULL));
          set_text (heading, "%s", lessons[i]->chapter ?: "");
          gtk_widget_set_visible (GTK_WIDGET (heading), lessons[i]->chapter != NULL);
        }
      row = add_row (list, lessons[i]->title, "win.lesson", lessons[i]->id);
      gtk_widget_set_visible (GTK_WIDGET (row.badge), TRUE);
      g_array_append_val (self->lesson_rows, row);
    }
}

/* In the plugin's own order, and only those that have a puzzle. */
static void
add_subjects (QpCoursePage *self, const QpChoice *subjects)
{
  const QpGame *game = self->course->syllabus->game;

  for (const QpChoice *subject = subjects; subject != NULL && subject->id != NULL; subject++)
    {
      const char *name = qp_game_translate (game, subject->label);
      guint n_puzzles;
      Row row;

      count_solved (self, subject->id, &n_puzzles);
      if (n_puzzles == 0 || !g_str_equal (name, qp_problem_name_subject (game, subject->id)))
        continue;

      row = add_row (self->subjects, name, "win.practise", subject->id);
      row.subject = subject->id;
      g_array_append_val (self->subject_rows, row);
    }
}

static void
on_lesson_chosen (GtkWidget *self, const char *id)
{
  gtk_widget_activate_action (self, "win.lesson", "s", id);
}

static void
on_subject_chosen (GtkWidget *self, const char *subject)
{
  gtk_widget_activate_action (self, "win.practise", "s", subject ?: "");
}

static void
on_due_chosen (GtkWidget *self)
{
  gtk_widget_activate_action (self, "win.due", NULL);
}

static void
add_progress (QpCoursePage *self)
{
  GtkWidget *page = qp_progress_page_new (self->progress);

  qp_progress_page_set_syllabus (QP_PROGRESS_PAGE (page), self->course->syllabus);
  g_signal_connect_swapped (page, "lesson-chosen", G_CALLBACK (on_lesson_chosen), self);
  g_signal_connect_swapped (page, "subject-chosen", G_CALLBACK (on_subject_chosen), self);
  g_signal_connect_swapped (page, "due-chosen", G_CALLBACK (on_due_chosen), self);
  gtk_stack_add_titled (self->stack, page, "progress", C_ ("learning", "Progress"));
}

static void
show_tab (QpCoursePage *self, const char *name, gboolean shown)
{
  gtk_stack_page_set_visible (
    gtk_stack_get_page (self->stack, gtk_stack_get_child_by_name (self->stack, name)), shown);
}

GtkWidget *
qp_course_page_new (QpCourse *course, QpProgress *progress)
{
  QpCoursePage *self = g_object_new (QP_TYPE_COURSE_PAGE, NULL);
  const QpGame *game = course->syllabus->game;
  gboolean is_own = course->file_name == NULL;

  self->course = qp_course_ref (course);
  self->progress = progress;
  add_lessons (self);
  add_subjects (self, game->study->subjects);
  add_subjects (self, game->study->themes);
  if (is_own)
    add_progress (self);

  show_tab (self, "lessons", course->lessons->len > 0);
  show_tab (self, "puzzles", course->puzzles != NULL);
  gtk_widget_set_visible (self->lesson_card, course->lessons->len > 0);
  gtk_widget_set_visible (self->puzzle_card, course->puzzles != NULL);
  gtk_widget_set_visible (self->due_card, is_own);
  gtk_widget_set_visible (self->tabs, is_own);
  gtk_widget_set_visible (self->rules, game->guide != NULL);
  g_signal_connect_object (progress, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (update), NULL);
  return GTK_WIDGET (self);
}

static void
qp_course_page_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                        int *natural, int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure (QP_COURSE_PAGE (widget)->column, orientation, MIN (for_size, MOST_WIDTH),
                      minimum, natural, NULL, NULL);
}

static GtkSizeRequestMode
qp_course_page_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
qp_course_page_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  int taken = MIN (width, MOST_WIDTH);

  gtk_widget_size_allocate (QP_COURSE_PAGE (widget)->column,
                            &(GtkAllocation){ (width - taken) / 2, 0, taken, height }, -1);
}

static void
qp_course_page_dispose (GObject *object)
{
  QpCoursePage *self = QP_COURSE_PAGE (object);

  g_clear_pointer (&self->column, gtk_widget_unparent);
  g_clear_pointer (&self->lesson_rows, g_array_unref);
  g_clear_pointer (&self->subject_rows, g_array_unref);
  g_clear_pointer (&self->course, qp_course_unref);
  G_OBJECT_CLASS (qp_course_page_parent_class)->dispose (object);
}

static void
qp_course_page_class_init (QpCoursePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = qp_course_page_dispose;
  widget_class->measure = qp_course_page_measure;
  widget_class->get_request_mode = qp_course_page_get_request_mode;
  widget_class->size_allocate = qp_course_page_size_allocate;
  gtk_widget_class_set_template_from_resource (widget_class, QP_TEMPLATE ("learn/course-page"));
  gtk_widget_class_bind_template_child (widget_class, QpCoursePage, column);
  gtk_widget_class_bind_template_child (widget_class, QpCoursePage, lesson_card);
  gtk_widget_class_bind_template_child (widget_class, QpCoursePage, puzzle_card);
  gtk_widget_class_bind_template_child (widget_class, QpCoursePage, due_card);
  gtk_widget_class_bind_template_child (widget_class, QpCoursePage, tabs);
  gtk_widget_class_bind_template_child (widget_class, QpCoursePage, rules);
  gtk_widget_class_bind_template_child (widget_class, QpCoursePage, lesson_title);
  gtk_widget_class_bind_template_child (widget_class, QpCoursePage, lesson_detail);
  gtk_widget_class_bind_template_child (widget_class, QpCoursePage, puzzle_detail);
  gtk_widget_class_bind_template_child (widget_class, QpCoursePage, due_title);
  gtk_widget_class_bind_template_child (widget_class, QpCoursePage, due_detail);
  gtk_widget_class_bind_template_child (widget_class, QpCoursePage, stack);
  gtk_widget_class_bind_template_child (widget_class, QpCoursePage, chapters);
  gtk_widget_class_bind_template_child (widget_class, QpCoursePage, subjects);
}

static void
qp_course_page_init (QpCoursePage *self)
{
  self->lesson_rows = g_array_new (FALSE, FALSE, sizeof (Row));
  self->subject_rows = g_array_new (FALSE, FALSE, sizeof (Row));
  gtk_widget_init_template (GTK_WIDGET (self));
}
