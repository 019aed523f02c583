/* The ways from a game's window to one of puzzles. */
#include "qp-chooser.h"
#include "qp-file.h"
#include "qp-formats.h"
#include "qp-problem.h"
#include "qp-puzzle-window.h"
#include "qp-window-task.h"

#include <glib/gi18n.h>

static QpPuzzleWindow *
create (QpWindow *self)
{
  return qp_puzzle_window_new (GTK_APPLICATION (self->application), self->settings,
                               qp_application_get_sounds (self->application));
}

static void
on_puzzles (GSimpleAction *action, GVariant *id, gpointer data)
{
  QpWindow *self = data;
  g_autoptr (GError) error = NULL;
  const QpGame *game =
    qp_registry_find (qp_registry_get_default (), g_variant_get_string (id, NULL), &error);
  g_autoptr (QpCollection) set = game != NULL ? qp_problem_load_set (game) : NULL;
  g_autofree char *title =
    set != NULL ? g_strdup_printf (_ ("%s Puzzles"), qp_game_get_name (game)) : NULL;

  if (set != NULL)
    qp_puzzle_window_show_set (create (self), set, title);
  else
    qp_window_report (self, error != NULL ? error->message : _ ("This game has no puzzles"));
}

static void
on_imported (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (QpWindowTask) window_task = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (QpRecord) record = qp_import_finish (result, &error);
  g_autofree char *title = qp_file_get_title (window_task->file);

  if (qp_window_task_check (window_task, error))
    qp_puzzle_window_show_set (create (window_task->window), qp_record_get_collection (record),
                               title);
}

static void
open_puzzles (GtkWindow *window, GFile *file)
{
  QpWindowTask *window_task = qp_window_task_new (QP_WINDOW (window), file);
  g_autofree char *title = qp_file_get_title (file);

  qp_import_async (
    file, NULL, &(QpImportHints){ NULL },
    qp_window_task_offer_cancel (window_task, g_strdup_printf (_ ("Opening “%s”…"), title)),
    on_imported, window_task);
}

static void
on_open_puzzles (GSimpleAction *action, GVariant *name, gpointer self)
{
  g_autofree char *readable = qp_formats_get_readable (qp_registry_get_default ());
  g_autofree char *suffixes = g_strconcat (readable, " txt", NULL);
  g_autoptr (GFile) file =
    name != NULL ? qp_window_task_parse_target (name) : qp_window_get_usual_folder (self);

  if (name != NULL)
    open_puzzles (self, file);
  else
    qp_choose_file (
      self, &(QpChooserRequest){ _ ("Open Puzzles"), file, NULL, _ ("Game Records"), suffixes },
      open_puzzles);
}

static void
on_try_again (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const QpRecord *record = qp_window_get_record (self);

  qp_puzzle_window_show_line (create (QP_WINDOW (self)), record, qp_record_get_cursor (record) - 1,
                              QP_PUZZLE_RETRY);
}

/* A record that is at its end is guessed from its start. */
static void
on_guess (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const QpRecord *record = qp_window_get_record (self);
  guint number = qp_record_get_current (record)->number;

  if (number == qp_record_get_step (record, qp_record_get_length (record) - 1)->number)
    number = 0;
  qp_puzzle_window_show_line (create (QP_WINDOW (self)), record,
                              qp_record_find_number (record, number), QP_PUZZLE_GUESS);
}

void
qp_window_add_puzzle_actions (QpWindow *self)
{
  static const GActionEntry entries[] = {
    { "puzzles", on_puzzles, "s" },
    { "open-puzzles", on_open_puzzles },
    { "open-puzzle-file", on_open_puzzles, "s" },
    { "try-again", on_try_again },
    { "guess", on_guess },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}
