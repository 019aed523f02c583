#include "qp-progress-page.h"

#include "qp-rating-graph.h"
#include "qp-widgets.h"

#include <glib/gi18n.h>

enum
{
  MAX_SUBJECTS = 5,
  LESSONS_IN_ROW = 12,
  MINUTE = 60,
  HOUR = 60 * MINUTE,
  DAY = 24 * HOUR,
};

struct _QpProgressPage
{
  GtkBox parent;
  QpProgress *progress;
  QpSyllabus *syllabus; /* or NULL */
  GPtrArray *lesson_buttons;
  char *subjects_shown; /* so that a button is not replaced between a press and its release */
  guint ticker;         /* while it is on the screen */

  GtkLabel *problem;
  GtkWidget *content;
  GtkLabel *due, *due_detail, *rating, *rating_detail, *opponent, *level, *lessons;
  GtkWidget *due_button, *rating_card, *no_subjects, *lessons_card, *lesson_button;
  GtkLabel *next_lesson;
  QpRatingGraph *graph;
  GtkBox *subjects;
  GtkGrid *chapters;
};

G_DEFINE_FINAL_TYPE (QpProgressPage, qp_progress_page, GTK_TYPE_BOX)

static const QpStanding *
get_standing (QpProgressPage *self)
{
  return qp_progress_get_standing (self->progress, self->syllabus->game);
}

static void
take_text (GtkLabel *label, char *text)
{
  gtk_label_set_text (label, text);
  g_free (text);
}

/* A button has the id that it stands for, if any, as its data. */
static void
set_id (gpointer button, const char *id)
{
  g_object_set_data_full (button, "id", g_strdup (id), g_free);
}

static void
tell_choice (QpProgressPage *self, const char *signal, GObject *button)
{
  g_autofree char *id = g_strdup (g_object_get_data (button, "id"));

  g_signal_emit_by_name (self, signal, id);
}

static void
on_subject (QpProgressPage *self, GObject *button)
{
  tell_choice (self, "subject-chosen", button);
}

static void
on_lesson (QpProgressPage *self, GObject *button)
{
  tell_choice (self, "lesson-chosen", button);
}

static void
on_due (QpProgressPage *self)
{
  g_signal_emit_by_name (self, "due-chosen");
}

/* What is due */

static char *
describe_wait (gint64 seconds)
{
  int minutes = (int) MIN ((seconds + MINUTE - 1) / MINUTE, G_MAXINT);
  int hours = (int) ((seconds + HOUR / 2) / HOUR), days = (int) ((seconds + DAY / 2) / DAY);

  if (seconds < HOUR)
    return g_strdup_printf (ngettext ("The next comes back in %d minute.",
                                      "The next comes back in %d minutes.", (gulong) minutes),
                            minutes);
  if (seconds < DAY)
    return g_strdup_printf (ngettext ("The next comes back in %d hour.",
                                      "The next comes back in %d hours.", (gulong) hours),
                            hours);
  return g_strdup_printf (
    ngettext ("The next comes back in %d day.", "The next comes back in %d days.", (gulong) days),
    days);
}

static void
update_due (QpProgressPage *self)
{
  gint64 now = qp_get_unix_time ();
  QpDueCount count = qp_standing_count_due (get_standing (self), self->syllabus, now);
  guint n_due = count.n_puzzles + count.n_mistakes;

  take_text (self->due, g_strdup_printf (_ ("Due now: %u · Later: %u"), n_due, count.n_later));
  gtk_widget_set_visible (self->due_button, n_due > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->due_detail), count.n_later > 0);
  if (count.n_later > 0)
    take_text (self->due_detail, describe_wait (count.next_time - now));
}

/* The rating and the opponent */

static void
update_rating (QpProgressPage *self)
{
  const QpStanding *standing = get_standing (self);
  const GArray *attempts = qp_standing_get_attempts (standing);
  guint n_solved = 0;

  for (guint i = 0; i < attempts->len; i++)
    n_solved += g_array_index (attempts, QpRatedAttempt, i).solved;

  gtk_widget_set_visible (self->rating_card, self->syllabus->puzzles->len > 0);
  take_text (self->rating, g_strdup_printf ("%d", qp_standing_get_rating (standing)));
  take_text (self->rating_detail,
             attempts->len == 0
               ? g_strdup (_ ("Everyone starts here. Your rating chooses your next puzzle."))
               : g_strdup_printf (qp_standing_is_rating_settled (standing)
                                    ? _ ("%u of %u solved at the first try")
                                    : _ ("%u of %u solved at the first try · still a rough figure"),
                                  n_solved, attempts->len));
  qp_rating_graph_set_attempts (self->graph, attempts);
}

static void
update_opponent (QpProgressPage *self)
{
  const QpGame *game = self->syllabus->game;
  g_autoptr (QpOptions) options = qp_options_new (game->options->game);
  int strength = qp_standing_get_opponent (get_standing (self)).strength;
  const char *level = qp_game_describe_level (game, qp_strength_get_level (strength));

  take_text (self->opponent, qp_strength_describe_next (strength, game, options));
  gtk_label_set_text (self->level, level != NULL ? level : "");
  gtk_widget_set_visible (GTK_WIDGET (self->level), level != NULL);
}

/* Subjects */

static void
add_subject (QpProgressPage *self, const QpSubjectScore *score)
{
  const char *label = qp_syllabus_name_subject (self->syllabus, score->subject);
  g_autofree char *count = g_strdup_printf (_ ("%d of %d solved"), score->n_solved, score->n_tried);
  g_autofree char *both = g_strjoin (" · ", label, count, NULL);
  GtkLabel *name, *solved;
  GtkProgressBar *bar;
  GtkWidget *row = qp_build (QP_TEMPLATE ("progress/subject-row"), "row", "name", &name, "bar",
                             &bar, "solved", &solved, NULL);

  gtk_label_set_text (name, label);
  gtk_label_set_text (solved, count);
  gtk_progress_bar_set_fraction (bar, (double) score->n_solved / score->n_tried);
  set_id (row, score->subject);
  g_signal_connect_swapped (row, "clicked", G_CALLBACK (on_subject), self);
  gtk_box_append (self->subjects, qp_widget_set_name (row, both));
}

static void
update_subjects (QpProgressPage *self)
{
  g_autoptr (GArray) scores = qp_standing_list_weak_subjects (get_standing (self));
  g_autoptr (GString) shown = g_string_new (self->syllabus->game->identity->id);
  guint count = 0;

  for (guint i = 0; i < scores->len && count < MAX_SUBJECTS; i++)
    {
      QpSubjectScore score = g_array_index (scores, QpSubjectScore, i);

      if (qp_syllabus_name_subject (self->syllabus, score.subject) == NULL)
        continue;
      g_array_index (scores, QpSubjectScore, count++) = score;
      g_string_append_printf (shown, " %s %d %d", score.subject, score.n_solved, score.n_tried);
    }
  if (g_strcmp0 (shown->str, self->subjects_shown) == 0)
    return;

  g_free (self->subjects_shown);
  self->subjects_shown = g_strdup (shown->str);
  for (GtkWidget *row; (row = gtk_widget_get_first_child (GTK_WIDGET (self->subjects))) != NULL;)
    gtk_box_remove (self->subjects, row);
  for (guint i = 0; i < count; i++)
    add_subject (self, &g_array_index (scores, QpSubjectScore, i));
  gtk_widget_set_visible (GTK_WIDGET (self->subjects), count > 0);
  gtk_widget_set_visible (self->no_subjects, count == 0);
}

/* Lessons */

static const QpLessonEntry *
get_lesson (QpProgressPage *self, guint index)
{
  return &g_array_index (self->syllabus->lessons, QpLessonEntry, index);
}

static void
build_lessons (QpProgressPage *self)
{
  int row = -1, column = 0;

  while (gtk_widget_get_first_child (GTK_WIDGET (self->chapters)) != NULL)
    gtk_grid_remove_row (self->chapters, 0);
  for (guint i = 0; i < self->syllabus->lessons->len; i++)
    {
      const QpLessonEntry *lesson = get_lesson (self, i);
      gboolean opens_chapter =
        i == 0 || g_strcmp0 (lesson->chapter, get_lesson (self, i - 1)->chapter) != 0;
      g_autofree char *number = g_strdup_printf ("%u", i + 1);
      GtkWidget *button = gtk_button_new_with_label (number);

      column = opens_chapter ? 1 : column % LESSONS_IN_ROW + 1;
      row += column == 1;
      if (opens_chapter)
        gtk_grid_attach (self->chapters,
                         g_object_new (GTK_TYPE_LABEL, "label", lesson->chapter ?: "", "xalign",
                                       0.0, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 28,
                                       NULL),
                         0, row, 1, 1);
      gtk_widget_set_tooltip_text (button, lesson->title);
      set_id (button, lesson->id);
      g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_lesson), self);
      gtk_grid_attach (self->chapters, button, column, row, 1, 1);
      g_ptr_array_add (self->lesson_buttons, button);
    }
}

static void
update_lessons (QpProgressPage *self)
{
  guint count = self->syllabus->lessons->len, n_done = 0;
  const QpLessonEntry *next = NULL;

  if (self->lesson_buttons->len == 0)
    build_lessons (self);
  for (guint i = 0; i < count; i++)
    {
      const QpLessonEntry *lesson = get_lesson (self, i);
      gboolean done = qp_standing_has_done (get_standing (self), lesson->id);
      g_autofree char *name = g_strdup_printf (done ? _ ("%s (done)") : "%s", lesson->title);

      n_done += done;
      next = next == NULL && !done ? lesson : next;
      qp_widget_set_name (self->lesson_buttons->pdata[i], name);
      qp_widget_set_class (self->lesson_buttons->pdata[i], "done", done);
      qp_widget_set_class (self->lesson_buttons->pdata[i], "next", next == lesson);
    }

  gtk_widget_set_visible (self->lessons_card, count > 0);
  take_text (self->lessons, g_strdup_printf (_ ("%u of %u done"), n_done, count));
  gtk_widget_set_visible (self->lesson_button, next != NULL);
  if (next == NULL)
    return;
  take_text (self->next_lesson, g_strdup_printf (_ ("Next: %s"), next->title));
  set_id (self->lesson_button, next->id);
}

/* The page */

/* Out of sight it waits, so that it costs the next puzzle nothing. */
static void
update (QpProgressPage *self)
{
  const char *problem = qp_progress_get_problem (self->progress);
  gboolean ready = self->syllabus != NULL && qp_progress_is_loaded (self->progress);

  if (self->ticker == 0)
    return;

  gtk_label_set_text (self->problem, problem != NULL ? problem : "");
  gtk_widget_set_visible (GTK_WIDGET (self->problem), problem != NULL);
  gtk_widget_set_visible (self->content, ready);
  if (!ready)
    return;

  update_due (self);
  update_rating (self);
  update_opponent (self);
  update_subjects (self);
  update_lessons (self);
}

static gboolean
on_tick (gpointer self)
{
  update (self);
  return G_SOURCE_CONTINUE;
}

static void
qp_progress_page_map (GtkWidget *widget)
{
  QP_PROGRESS_PAGE (widget)->ticker = g_timeout_add_seconds (MINUTE, on_tick, widget);
  update (QP_PROGRESS_PAGE (widget));
  GTK_WIDGET_CLASS (qp_progress_page_parent_class)->map (widget);
}

static void
qp_progress_page_unmap (GtkWidget *widget)
{
  g_clear_handle_id (&QP_PROGRESS_PAGE (widget)->ticker, g_source_remove);
  GTK_WIDGET_CLASS (qp_progress_page_parent_class)->unmap (widget);
}

void
qp_progress_page_set_syllabus (QpProgressPage *self, QpSyllabus *syllabus)
{
  qp_syllabus_ref (syllabus);
  g_clear_pointer (&self->syllabus, qp_syllabus_unref);
  self->syllabus = syllabus;
  g_ptr_array_set_size (self->lesson_buttons, 0);
  update (self);
}

static void
qp_progress_page_finalize (GObject *object)
{
  QpProgressPage *self = QP_PROGRESS_PAGE (object);

  g_object_unref (self->progress);
  g_clear_pointer (&self->syllabus, qp_syllabus_unref);
  g_ptr_array_unref (self->lesson_buttons);
  g_free (self->subjects_shown);
  G_OBJECT_CLASS (qp_progress_page_parent_class)->finalize (object);
}

static void
qp_progress_page_class_init (QpProgressPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = qp_progress_page_finalize;
  widget_class->map = qp_progress_page_map;
  widget_class->unmap = qp_progress_page_unmap;
  g_signal_new ("due-chosen", QP_TYPE_PROGRESS_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("subject-chosen", QP_TYPE_PROGRESS_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_STRING);
  g_signal_new ("lesson-chosen", QP_TYPE_PROGRESS_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_STRING);

  g_type_ensure (QP_TYPE_RATING_GRAPH);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               QP_TEMPLATE ("progress/progress-page"));
  gtk_widget_class_bind_template_child (widget_class, QpProgressPage, problem);
  gtk_widget_class_bind_template_child (widget_class, QpProgressPage, content);
  gtk_widget_class_bind_template_child (widget_class, QpProgressPage, due);
  gtk_widget_class_bind_template_child (widget_class, QpProgressPage, due_detail);
  gtk_widget_class_bind_template_child (widget_class, QpProgressPage, due_button);
  gtk_widget_class_bind_template_child (widget_class, QpProgressPage, rating_card);
  gtk_widget_class_bind_template_child (widget_class, QpProgressPage, rating);
  gtk_widget_class_bind_template_child (widget_class, QpProgressPage, rating_detail);
  gtk_widget_class_bind_template_child (widget_class, QpProgressPage, graph);
  gtk_widget_class_bind_template_child (widget_class, QpProgressPage, subjects);
  gtk_widget_class_bind_template_child (widget_class, QpProgressPage, no_subjects);
  gtk_widget_class_bind_template_child (widget_class, QpProgressPage, opponent);
  gtk_widget_class_bind_template_child (widget_class, QpProgressPage, level);
  gtk_widget_class_bind_template_child (widget_class, QpProgressPage, lessons_card);
  gtk_widget_class_bind_template_child (widget_class, QpProgressPage, lessons);
  gtk_widget_class_bind_template_child (widget_class, QpProgressPage, lesson_button);
  gtk_widget_class_bind_template_child (widget_class, QpProgressPage, next_lesson);
  gtk_widget_class_bind_template_child (widget_class, QpProgressPage, chapters);
  gtk_widget_class_bind_template_callback (widget_class, on_due);
  gtk_widget_class_bind_template_callback (widget_class, on_subject);
  gtk_widget_class_bind_template_callback (widget_class, on_lesson);
}

static void
qp_progress_page_init (QpProgressPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->lesson_buttons = g_ptr_array_new ();
}

GtkWidget *
qp_progress_page_new (QpProgress *progress)
{
  QpProgressPage *self = g_object_new (QP_TYPE_PROGRESS_PAGE, NULL);

  self->progress = g_object_ref (progress);
  g_signal_connect_object (progress, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
