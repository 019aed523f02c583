#include "qp-learn-window.h"

#include "qp-chooser.h"
#include "qp-course-page.h"
#include "qp-icon.h"
#include "qp-person-button.h"
#include "qp-puzzle-view.h"
#include "qp-rules-page.h"
#include "qp-toast.h"
#include "qp-widgets.h"

#include <glib/gi18n.h>

struct _QpLearnWindow
{
  GtkApplicationWindow parent;
  QpSettings *settings;
  QpProgress *progress;
  QpCourse *course;       /* NULL while a game is guessed */
  gboolean wants_puzzles; /* once it is read, and not its page */
  GCancellable *loading;
  char *told_problem;

  GtkHeaderBar *header;
  GtkWidget *home, *person;
  GtkStack *stack;
  GtkWidget *page; /* of the course; made when first shown */
  QpPuzzleView *view;
  QpToast *toast;
};

G_DEFINE_FINAL_TYPE (QpLearnWindow, qp_learn_window, GTK_TYPE_APPLICATION_WINDOW)

static gboolean
has_page (QpLearnWindow *self)
{
  return self->course != NULL
         && (self->course->file_name == NULL || self->course->lessons->len > 0);
}

/* GTK would focus the board, which then shows the keyboard's cursor. */
static void
show_child (QpLearnWindow *self, gpointer child, const char *title)
{
  gtk_stack_set_visible_child (self->stack, child);
  gtk_widget_set_visible (self->home, child == self->view && has_page (self));
  gtk_window_set_title (GTK_WINDOW (self), title);
  gtk_window_set_focus (GTK_WINDOW (self), NULL);
}

static void
show_page (QpLearnWindow *self)
{
  g_autofree char *title =
    g_strdup_printf (_ ("Learn %s"), qp_game_get_name (self->course->syllabus->game));

  if (self->page == NULL)
    gtk_stack_add_child (self->stack,
                         self->page = qp_course_page_new (self->course, self->progress));
  qp_puzzle_view_set_series (self->view, NULL);
  show_child (self, self->page, self->course->file_name ?: title);
}

/* Takes @series. */
static void
show_series (QpLearnWindow *self, QpSeries *series)
{
  qp_puzzle_view_set_series (self->view, series);
  show_child (self, self->view, series->title);
}

static void
show_puzzles (QpLearnWindow *self, QpPuzzleChoice choice, const char *subject)
{
  QpSeries *series = self->course != NULL
                       ? qp_puzzle_series_new (self->course, self->progress, choice, subject)
                       : NULL;

  if (series != NULL)
    show_series (self, series);
  else
    qp_toast_show (self->toast,
                   choice == QP_CHOICE_DUE ? _ ("Nothing is due") : _ ("There are no such puzzles"),
                   FALSE);
}

static void
begin_course (QpLearnWindow *self)
{
  const QpCourse *course = self->course;

  if (course->file_name != NULL && course->lessons->len == 1)
    show_series (self, qp_lesson_series_new (self->course, self->progress, 0));
  else if (!has_page (self))
    show_puzzles (self, QP_CHOICE_IN_ORDER, NULL);
  else if (self->wants_puzzles)
    show_puzzles (self, QP_CHOICE_RATED, NULL);
  else
    show_page (self);
}

/* A window that has gone has cancelled its loading. */
static void
on_progress_loaded (GObject *source, GAsyncResult *result, gpointer self)
{
  if (qp_progress_load_finish (result))
    begin_course (self);
}

/* What is in hand was the last person's. */
static void
on_switched (QpLearnWindow *self)
{
  if (self->course == NULL || gtk_stack_get_visible_child (self->stack) == self->page)
    return;

  self->wants_puzzles = FALSE;
  qp_puzzle_view_set_series (self->view, NULL);
  qp_progress_load_async (self->progress, self->loading, on_progress_loaded, self);
}

static void
on_progress_changed (QpLearnWindow *self)
{
  const char *problem = qp_progress_get_problem (self->progress);

  if (problem != NULL && self->course != NULL && g_strcmp0 (problem, self->told_problem) != 0)
    qp_toast_show (self->toast, problem, TRUE);
  g_free (self->told_problem);
  self->told_problem = g_strdup (problem);
}

static void
stop_loading (QpLearnWindow *self)
{
  g_cancellable_cancel (self->loading);
  g_clear_object (&self->loading);
}

static void
clear (QpLearnWindow *self, const char *title)
{
  stop_loading (self);
  self->loading = g_cancellable_new ();
  g_clear_pointer (&self->course, qp_course_unref);
  qp_puzzle_view_set_series (self->view, NULL);
  gtk_window_present (GTK_WINDOW (self));
  show_child (self, gtk_stack_get_child_by_name (self->stack, "blank"), title);
  if (self->page != NULL)
    gtk_stack_remove (self->stack, g_steal_pointer (&self->page));
}

static void
take_course (QpLearnWindow *self, QpCourse *course)
{
  self->course = course;
  if (self->person == NULL)
    gtk_header_bar_pack_end (self->header, self->person = qp_person_button_new (self->progress));
  if (course->warning != NULL)
    qp_toast_show (self->toast, course->warning, TRUE);
  qp_progress_load_async (self->progress, self->loading, on_progress_loaded, self);
}

static void
on_course_loaded (GObject *source, GAsyncResult *result, gpointer self)
{
  QpCourse *course = qp_course_finish (result, NULL);

  if (course != NULL)
    take_course (self, course);
}

void
qp_learn_window_show_game (QpLearnWindow *self, const QpGame *game, gboolean puzzles)
{
  g_autofree char *title =
    g_strdup_printf (puzzles ? _ ("%s Puzzles") : _ ("Learn %s"), qp_game_get_name (game));

  clear (self, title);
  self->wants_puzzles = puzzles;
  qp_course_load_async (game, self->loading, on_course_loaded, self);
}

void
qp_learn_window_show_course (QpLearnWindow *self, QpCourse *course)
{
  clear (self, course->file_name);
  self->wants_puzzles = FALSE;
  take_course (self, qp_course_ref (course));
}

void
qp_learn_window_show_line (QpLearnWindow *self, const QpRecord *record, guint index)
{
  clear (self, NULL);
  show_series (self, qp_guess_series_new (record, index));
}

static void
on_course_opened (GObject *source, GAsyncResult *result, gpointer self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (QpCourse) course = qp_course_finish (result, &error);

  if (course != NULL)
    qp_learn_window_show_course (self, course);
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    qp_toast_show (QP_LEARN_WINDOW (self)->toast, error->message, TRUE);
}

static void
open_puzzles (GtkWindow *self, GFile *file)
{
  qp_course_open_async (file, FALSE, QP_LEARN_WINDOW (self)->loading, on_course_opened, self);
}

static void
open_lessons (GtkWindow *self, GFile *file)
{
  qp_course_open_async (file, TRUE, QP_LEARN_WINDOW (self)->loading, on_course_opened, self);
}

static void
on_open (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GFile) folder = qp_get_usual_folder (QP_LEARN_WINDOW (self)->settings);

  if (g_str_equal (g_action_get_name (G_ACTION (action)), "open-lessons"))
    qp_choose_record (self, _ ("Open Lessons"), folder, open_lessons);
  else
    qp_choose_record (self, _ ("Open Puzzles"), folder, open_puzzles);
}

static void
leave (QpLearnWindow *self)
{
  if (has_page (self) && gtk_stack_get_visible_child (self->stack) != self->page)
    show_page (self);
  else
    gtk_window_close (GTK_WINDOW (self));
}

static void
on_home (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  leave (self);
}

static void
on_lesson (GSimpleAction *action, GVariant *id, gpointer data)
{
  QpLearnWindow *self = data;
  int index = self->course != NULL
                ? qp_course_find_lesson (self->course, g_variant_get_string (id, NULL))
                : -1;

  if (index >= 0)
    show_series (self, qp_lesson_series_new (self->course, self->progress, (guint) index));
  else
    qp_toast_show (self->toast, _ ("There is no such lesson"), TRUE);
}

static void
on_practise (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const char *subject = g_variant_get_string (parameter, NULL);

  show_puzzles (self, QP_CHOICE_RATED, *subject != '\0' ? subject : NULL);
}

static void
on_browse (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  show_puzzles (self, QP_CHOICE_IN_ORDER, NULL);
}

static void
on_due (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  show_puzzles (self, QP_CHOICE_DUE, NULL);
}

static void
on_rules (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  QpLearnWindow *self = data;

  if (self->course != NULL && self->course->syllabus->game->guide != NULL)
    qp_rules_page_show (GTK_WINDOW (self), self->course->syllabus->game, self->settings);
}

static void
on_analysis_wanted (QpLearnWindow *self, QpRecord *record)
{
  g_signal_emit_by_name (self, "analysis-wanted", record);
}

static void
qp_learn_window_dispose (GObject *object)
{
  QpLearnWindow *self = QP_LEARN_WINDOW (object);

  stop_loading (self);
  g_clear_pointer (&self->course, qp_course_unref);
  g_clear_pointer (&self->told_problem, g_free);
  G_OBJECT_CLASS (qp_learn_window_parent_class)->dispose (object);
}

static void
qp_learn_window_class_init (QpLearnWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = qp_learn_window_dispose;
  g_type_ensure (QP_TYPE_ICON);
  g_type_ensure (QP_TYPE_TOAST);
  gtk_widget_class_set_template_from_resource (widget_class, QP_TEMPLATE ("learn/learn-window"));
  gtk_widget_class_bind_template_child (widget_class, QpLearnWindow, header);
  gtk_widget_class_bind_template_child (widget_class, QpLearnWindow, home);
  gtk_widget_class_bind_template_child (widget_class, QpLearnWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, QpLearnWindow, toast);
  g_signal_new ("analysis-wanted", QP_TYPE_LEARN_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
qp_learn_window_init (QpLearnWindow *self)
{
  static const GActionEntry entries[] = {
    { "home", on_home },
    { "lesson", on_lesson, "s" },
    { "practise", on_practise, "s" },
    { "browse", on_browse },
    { "due", on_due },
    { "rules", on_rules },
    { "open-puzzles", on_open },
    { "open-lessons", on_open },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  gtk_widget_init_template (GTK_WIDGET (self));
}

QpLearnWindow *
qp_learn_window_new (GtkApplication *application, QpSettings *settings, QpSounds *sounds,
                     QpProgress *progress)
{
  QpLearnWindow *self =
    g_object_new (QP_TYPE_LEARN_WINDOW, "application", application, "default-width",
                  qp_settings_get_number (settings, "window-width"), "default-height",
                  qp_settings_get_number (settings, "window-height"), NULL);

  self->settings = settings;
  self->progress = progress;
  self->view = QP_PUZZLE_VIEW (qp_puzzle_view_new (G_ACTION_MAP (self), settings, sounds));
  gtk_stack_add_child (self->stack, GTK_WIDGET (self->view));
  g_signal_connect_swapped (self->view, "ended", G_CALLBACK (leave), self);
  g_signal_connect_swapped (self->view, "analysis-wanted", G_CALLBACK (on_analysis_wanted), self);
  g_signal_connect_object (progress, "switched", G_CALLBACK (on_switched), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (progress, "changed", G_CALLBACK (on_progress_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}
