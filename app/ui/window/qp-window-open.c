/* The ways into a window: open, drop, paste and reopen. All of them end in import(). */
#include "qp-autosave.h"
#include "qp-chooser.h"
#include "qp-edit.h"
#include "qp-file.h"
#include "qp-formats.h"
#include "qp-notice.h"
#include "qp-paths.h"
#include "qp-window-task.h"

#include <glib/gi18n.h>

#define MAX_DROPPED 12 /* files, each of which gets a window */

/* A pasted position is there to be played from. */
static QpMatch *
create_match (QpRecord *record, gboolean pasted)
{
  if (pasted && qp_record_get_length (record) == 1 && qp_record_get_n_games (record) == 1
      && qp_record_get_game (record)->notation->parse_position != NULL)
    return qp_match_new_game (record, (int[]){ QP_LEVEL_HUMAN, QP_LEVEL_HUMAN });
  return qp_match_new (record);
}

static void
on_imported (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (QpWindowTask) window_task = data;
  QpWindow *self = window_task->window;
  g_autoptr (GError) error = NULL;
  g_autoptr (QpRecord) record = qp_import_finish (result, &error);
  g_autoptr (QpMatch) match = NULL;
  g_autoptr (QpDocument) document = NULL;

  if (window_task->file == NULL)
    g_prefix_error_literal (&error, _ ("Could not paste: "));
  if (error != NULL && qp_window_is_open (self) && gtk_overlay_get_child (self->overlay) == NULL)
    qp_window_set_document (self, NULL);
  if (!qp_window_task_check (window_task, error))
    return;

  match = create_match (g_steal_pointer (&record), window_task->file == NULL);
  document =
    qp_document_new (match, window_task->file, qp_application_get_write_queue (self->application));
  g_object_set_data_full (G_OBJECT (document), "pasted", g_steal_pointer (&window_task->bytes),
                          (GDestroyNotify) g_bytes_unref);
  if (window_task->file != NULL && !qp_autosave_is_draft (window_task->file))
    qp_settings_add_recent (self->settings, window_task->file);
  qp_window_replace_document (self, document);
}

static void
start_import (QpWindow *self, GFile *file, GBytes *bytes, const QpImportHints *hints,
              GAsyncReadyCallback callback)
{
  QpWindowTask *window_task = qp_window_task_new (self, file);
  g_autofree char *title = file != NULL ? qp_file_get_title (file) : NULL;

  window_task->bytes = bytes != NULL ? g_bytes_ref (bytes) : NULL;
  g_cancellable_cancel (self->loading);
  g_set_object (&self->loading,
                qp_window_task_offer_cancel (
                  window_task, title != NULL ? g_strdup_printf (_ ("Opening “%s”…"), title)
                                             : g_strdup (_ ("Reading the text…"))));
  qp_import_async (file, bytes, hints != NULL ? hints : &(QpImportHints){ NULL }, self->loading,
                   callback, window_task);
}

static void
import (QpWindow *self, GFile *file, GBytes *bytes, const QpImportHints *hints)
{
  start_import (self, file, bytes, hints, on_imported);
}

/* Two windows on one autosave would overwrite each other's moves. */
void
qp_window_open (QpWindow *self, GFile *file, const QpImportHints *hints)
{
  QpWindow *holder = qp_window_find (self->application, file);

  if (holder != NULL && (holder != self || qp_autosave_is_draft (file)))
    gtk_window_present (GTK_WINDOW (holder));
  else
    import (self, file, NULL, hints);
}

static void
open_chosen (GtkWindow *window, GFile *file)
{
  qp_window_open (QP_WINDOW (window), file, NULL);
}

/* That of the file last opened or saved. */
GFile *
qp_window_get_usual_folder (QpWindow *self)
{
  g_auto (GStrv) recent = qp_settings_get_recent (self->settings);
  g_autoptr (GFile) file = recent[0] != NULL ? g_file_new_for_uri (recent[0]) : NULL;

  return file != NULL ? g_file_get_parent (file) : NULL;
}

static void
on_open (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *autosaves = qp_get_autosave_dir ();
  g_autofree char *readable = qp_formats_get_readable (qp_registry_get_default ());
  g_autofree char *suffixes = g_strconcat (readable, " txt htm html", NULL);
  g_autoptr (GFile) folder = g_str_equal (g_action_get_name (G_ACTION (action)), "open")
                               ? qp_window_get_usual_folder (self)
                               : g_file_new_for_path (autosaves);

  qp_choose_file (
    self, &(QpChooserRequest){ _ ("Open Game"), folder, NULL, _ ("Game Records"), suffixes },
    open_chosen);
}

static void
on_open_file (GSimpleAction *action, GVariant *name, gpointer self)
{
  g_autoptr (GFile) file = qp_window_task_parse_target (name);

  qp_window_open (self, file, NULL);
}

static GBytes *
get_pasted (QpWindow *self)
{
  return g_object_get_data (G_OBJECT (self->document), "pasted");
}

static void
on_reopen (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  QpWindow *self = data;

  qp_reopen_form_show (GTK_WINDOW (self), qp_window_get_record (self),
                       qp_document_get_source (self->document) != NULL
                         || get_pasted (self) != NULL);
}

/* A game's id and an encoding, either of which may be empty. */
static void
on_reopen_as (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  QpWindow *self = data;
  g_autoptr (GError) error = NULL;
  QpImportHints hints = { NULL };
  const char *id, *encoding;

  g_variant_get (parameter, "(&s&s)", &id, &encoding);
  hints.encoding = *encoding != '\0' ? encoding : NULL;
  if (*id != '\0'
      && (hints.game = qp_registry_find (qp_registry_get_default (), id, &error)) == NULL)
    qp_window_report (self, error->message);
  else if (qp_document_get_source (self->document) == NULL && get_pasted (self) == NULL)
    qp_window_refuse (self, _ ("This is an autosave: open the file that it came from"));
  else
    import (self, qp_document_get_source (self->document), get_pasted (self), &hints);
}

static void
on_trashed (GObject *file, GAsyncResult *result, gpointer data)
{
  g_autoptr (QpWindowTask) window_task = data;
  g_autoptr (GError) error = NULL;

  g_file_trash_finish (G_FILE (file), result, &error);
  if (!qp_window_task_check (window_task, error))
    return;

  if (window_task->window->document == NULL)
    qp_window_show_start_page (window_task->window);
  qp_window_tell (window_task->window, _ ("Moved the game to the trash"));
}

static void
on_trash_autosave (GSimpleAction *action, GVariant *name, gpointer self)
{
  g_autoptr (GFile) file = qp_window_task_parse_target (name);

  if (qp_window_find (QP_WINDOW (self)->application, file) != NULL)
    qp_window_refuse (self, _ ("That game is open"));
  else if (qp_autosave_is_draft (file))
    g_file_trash_async (file, G_PRIORITY_DEFAULT, NULL, on_trashed,
                        qp_window_task_new (self, file));
}

static GBytes *
get_text (const GValue *value)
{
  const char *text = g_value_get_string (value) != NULL ? g_value_get_string (value) : "";

  return g_bytes_new (text, strlen (text));
}

/* Files or text. The first file opens here, and each other in a window of its own. */
static gboolean
receive (QpWindow *self, const GValue *value)
{
  g_autoptr (GBytes) text = G_VALUE_HOLDS_STRING (value) ? get_text (value) : NULL;
  const GSList *files = text == NULL ? g_value_get_boxed (value) : NULL;

  if (text != NULL)
    import (self, NULL, text, NULL);
  for (int count = 0; files != NULL; files = files->next, count++)
    if (count == 0)
      qp_window_open (self, files->data, NULL);
    else if (count < MAX_DROPPED)
      qp_application_open_file (self->application, files->data, NULL);
    else if (files->next == NULL)
      qp_window_tell (self, _ ("Opened the first %d of the %d files"), MAX_DROPPED, count + 1);
  return TRUE;
}

void
qp_window_accept_drops (QpWindow *self)
{
  GtkDropTarget *target = gtk_drop_target_new (G_TYPE_INVALID, GDK_ACTION_COPY);

  gtk_drop_target_set_gtypes (target, (GType[]){ GDK_TYPE_FILE_LIST, G_TYPE_STRING }, 2);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (receive), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}

static void
on_branch_imported (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (QpWindowTask) window_task = data;
  QpWindow *self = window_task->window;
  g_autoptr (GError) error = NULL;
  g_autoptr (QpRecord) record = qp_import_finish (result, &error);

  if (record != NULL && self->document != NULL && qp_window_is_open (self))
    qp_edit_paste (qp_window_get_match (self), record, &error);
  g_prefix_error_literal (&error, _ ("Could not paste the branch here: "));
  qp_window_task_check (window_task, error);
}

static void
finish_paste (GObject *clipboard, GAsyncResult *result, QpWindow *self, gboolean as_branch)
{
  const GValue *value = gdk_clipboard_read_value_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  g_autoptr (GBytes) text = value != NULL && as_branch ? get_text (value) : NULL;

  if (qp_window_is_open (self) && value == NULL)
    qp_window_refuse (self, _ ("There is no text on the clipboard"));
  else if (qp_window_is_open (self) && as_branch)
    start_import (self, NULL, text, NULL, on_branch_imported);
  else if (qp_window_is_open (self))
    receive (self, value);
  g_object_unref (self);
}

static void
on_record_pasted (GObject *clipboard, GAsyncResult *result, gpointer self)
{
  finish_paste (clipboard, result, self, FALSE);
}

static void
on_branch_pasted (GObject *clipboard, GAsyncResult *result, gpointer self)
{
  finish_paste (clipboard, result, self, TRUE);
}

/* In the editor, pasting adds a branch to the record. Elsewhere it opens another. */
static void
on_paste (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  QpWindow *self = data;
  GdkClipboard *clipboard = gtk_widget_get_clipboard (data);
  const char *name = g_action_get_name (G_ACTION (action));
  gboolean as_branch = g_str_equal (name, "paste-branch")
                       || (g_str_equal (name, "paste") && self->document != NULL
                           && qp_match_is_editing (qp_window_get_match (self)));
  gboolean has_files =
    gdk_content_formats_contain_gtype (gdk_clipboard_get_formats (clipboard), GDK_TYPE_FILE_LIST);

  gdk_clipboard_read_value_async (
    clipboard, has_files && !as_branch ? GDK_TYPE_FILE_LIST : G_TYPE_STRING, G_PRIORITY_DEFAULT,
    NULL, as_branch ? on_branch_pasted : on_record_pasted, g_object_ref (self));
}

void
qp_window_add_open_actions (QpWindow *self)
{
  static const GActionEntry entries[] = {
    { "open", on_open },
    { "open-autosave", on_open },
    { "open-file", on_open_file, "s" },
    { "reopen", on_reopen },
    { "reopen-as", on_reopen_as, "(ss)" },
    { "trash-autosave", on_trash_autosave, "s" },
    { "paste", on_paste },
    { "paste-record", on_paste },
    { "paste-branch", on_paste },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}
