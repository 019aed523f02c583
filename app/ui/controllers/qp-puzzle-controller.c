#include "qp-chooser.h"
#include "qp-controllers.h"
#include "qp-file.h"
#include "qp-learn-window.h"
#include "qp-markup.h"
#include "qp-window-task.h"

#include <glib/gi18n.h>

#define FROM_PUZZLE "from-puzzle" /* among the data of a match that is opened for analysis */

struct _QpPuzzleController
{
  QpController parent;
};

/* One that holds nobody's game: it is on the start page, or has the last puzzle analysed. */
static QpWindow *
find_spare_window (const QpWindowConfig *config)
{
  for (GList *open = gtk_application_get_windows (config->application); open; open = open->next)
    if (QP_IS_WINDOW (open->data) && !qp_window_is_blank (open->data)
        && (qp_window_get_match (open->data) == NULL
            || g_object_get_data (G_OBJECT (qp_window_get_match (open->data)), FROM_PUZZLE)))
      return open->data;
  return qp_window_new (config);
}

/* On the rest of an empty board, the engine would find larger moves than the problem's. */
static void
on_replaced (QpWindow *window, QpDocumentSlot *slot)
{
  const QpRecord *record = qp_window_get_record (window);
  gpointer analysis = qp_window_get_controller (window, QP_TYPE_ANALYSIS_CONTROLLER);
  QpContext ctx;
  QpCrop view;
  int columns;

  g_signal_handlers_disconnect_by_func (slot, on_replaced, window);
  if (record == NULL || analysis == NULL)
    return;

  ctx = qp_controller_get_context (analysis);
  view = qp_markup_get_view (record);
  columns = ctx.game->board->get_grid (qp_record_get_position (record)).columns;
  if (view.columns > 0)
    qp_analyse_region (&ctx, view.row * columns + view.column,
                       (view.row + view.rows - 1) * columns + view.column + view.columns - 1);
  else
    qp_context_switch (&ctx, "analyse", TRUE);
}

static void
analyse (const QpWindowConfig *config, QpRecord *record)
{
  g_autoptr (QpMatch) match = qp_match_new (record);
  QpWindow *window = find_spare_window (config);

  g_object_set_data (G_OBJECT (match), FROM_PUZZLE, match);
  g_signal_connect_data (qp_window_get_slot (window), "replaced", G_CALLBACK (on_replaced), window,
                         NULL, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  qp_window_start_match (window, match);
  gtk_window_present (GTK_WINDOW (window));
}

/* However often the player asks, there is one window of each @name. */
static QpLearnWindow *
ensure_window (QpWindow *parent, const char *name)
{
  const QpWindowConfig *config = qp_window_get_config (parent);
  QpLearnWindow *window;

  for (GList *open = gtk_application_get_windows (config->application); open; open = open->next)
    if (g_str_equal (gtk_widget_get_name (open->data), name))
      return open->data;

  window =
    qp_learn_window_new (config->application, config->settings, config->sounds, config->progress);
  gtk_widget_set_name (GTK_WIDGET (window), name);
  g_signal_connect_swapped (window, "analysis-wanted", G_CALLBACK (analyse), (gpointer) config);
  return window;
}

static void
on_learn (const QpContext *ctx)
{
  const QpGame *game = qp_context_find_game (ctx);
  gboolean puzzles = ctx->argument;

  if (game != NULL && puzzles && game->study->get_puzzles == NULL)
    qp_window_report (ctx->window, _ ("This game has no puzzles"));
  else if (game != NULL)
    qp_learn_window_show_game (ensure_window (ctx->window, "courses"), game, puzzles);
}

static void
on_opened (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (QpWindowTask) task = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (QpCourse) course = qp_course_finish (result, &error);

  if (qp_window_task_check (task, error))
    qp_learn_window_show_course (ensure_window (task->window, "courses"), course);
}

static void
open_course (QpWindow *window, GFile *file, gboolean as_lessons)
{
  QpWindowTask *task = qp_window_task_new (window, file);
  g_autofree char *title = qp_file_get_title (file);

  qp_course_open_async (
    file, as_lessons,
    qp_window_task_offer_cancel (task, g_strdup_printf (_ ("Opening “%s”…"), title)), on_opened,
    task);
}

static void
open_puzzles (GtkWindow *window, GFile *file)
{
  open_course (QP_WINDOW (window), file, FALSE);
}

static void
open_lessons (GtkWindow *window, GFile *file)
{
  open_course (QP_WINDOW (window), file, TRUE);
}

static void
on_open (const QpContext *ctx)
{
  g_autoptr (GFile) file =
    ctx->text != NULL ? qp_file_new_for_argument (ctx->text) : qp_get_usual_folder (ctx->settings);
  gboolean as_lessons = ctx->argument;

  if (ctx->text != NULL)
    open_course (ctx->window, file, as_lessons);
  else if (as_lessons)
    qp_choose_record (GTK_WINDOW (ctx->window), _ ("Open Lessons"), file, open_lessons);
  else
    qp_choose_record (GTK_WINDOW (ctx->window), _ ("Open Puzzles"), file, open_puzzles);
}

/* A record that is at its end is guessed from its start. */
static void
on_guess (const QpContext *ctx)
{
  guint number = qp_record_get_current (ctx->record)->number;

  if (number == qp_record_get_step (ctx->record, qp_record_get_length (ctx->record) - 1)->number)
    number = 0;
  qp_learn_window_show_line (ensure_window (ctx->window, "lines"), ctx->record,
                             qp_record_find_number (ctx->record, number));
}

static const QpWindowCommand commands[] = {
  { "learn", on_learn, .parameter = "s" },
  { "puzzles", on_learn, .parameter = "s", .argument = TRUE },
  { "open-puzzles", on_open },
  { "open-puzzle-file", on_open, .parameter = "s" },
  { "open-lessons", on_open, .argument = TRUE },
  { "open-lesson-file", on_open, .parameter = "s", .argument = TRUE },
  { "guess", on_guess, QP_NEEDS_LOCAL, qp_context_has_moves },
  { NULL },
};

QP_DEFINE_CONTROLLER (QpPuzzleController, qp_puzzle_controller, .commands = commands)
