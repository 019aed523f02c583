/* The actions that take a game in or out: open, save, export, copy and paste. The slow parts run in
 * threads, and each callback holds the window and checks that it is still open. */
#include "qp-chooser.h"
#include "qp-draft.h"
#include "qp-export-form.h"
#include "qp-export.h"
#include "qp-file.h"
#include "qp-import.h"
#include "qp-paths.h"
#include "qp-serializer.h"
#include "qp-window-private.h"

#include <glib/gi18n.h>

/* A window with the file that an operation is about, which may be NULL. */
typedef struct
{
  QpWindow *window;
  GFile *file;
} Errand;

static Errand *
errand_new (QpWindow *window, GFile *file)
{
  Errand errand = { g_object_ref (window), file != NULL ? g_object_ref (file) : NULL };

  /* An export that is under way when the last window closes still gets written. */
  g_application_hold (G_APPLICATION (window->application));
  return g_memdup2 (&errand, sizeof errand);
}

static void
errand_free (Errand *self)
{
  g_application_release (G_APPLICATION (self->window->application));
  g_object_unref (self->window);
  g_clear_object (&self->file);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Errand, errand_free)

/* Reports any @error. Returns whether all went well and there is still a window to say so. */
static gboolean
errand_check (const Errand *self, const GError *error)
{
  if (!qp_window_is_open (self->window)
      || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return FALSE;

  if (error != NULL)
    qp_window_report (self->window, error->message);
  return error == NULL;
}

static GFile *
get_target (GVariant *name)
{
  return g_file_new_for_commandline_arg (g_variant_get_string (name, NULL));
}

static void
report_oddities (QpWindow *self, const QpRecord *record)
{
  const GPtrArray *warnings = qp_record_get_warnings (record);
  g_autoptr (GString) text = g_string_new (NULL);

  /* The last is the one that cuts the game short, if any does. */
  if (warnings->len > 0)
    g_string_append (text, g_ptr_array_index (warnings, warnings->len - 1));
  if (warnings->len > 1)
    g_string_append_printf (
      text, ngettext (" (and %u more warning)", " (and %u more warnings)", warnings->len - 1),
      warnings->len - 1);

  if (text->len > 0)
    qp_window_report (self, text->str);
  else if (qp_record_get_n_games (record) > 1)
    qp_window_tell (self, _ ("This is the first of %u games in the file"),
                    qp_record_get_n_games (record));
}

static void
on_imported (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (Errand) errand = data;
  QpWindow *self = errand->window;
  g_autoptr (GError) error = NULL;
  g_autoptr (QpRecord) record = qp_import_finish (result, &error);
  g_autoptr (QpMatch) match = NULL;
  g_autoptr (QpDocument) document = NULL;

  if (errand->file == NULL)
    g_prefix_error_literal (&error, _ ("Could not paste: "));
  if (error != NULL && qp_window_is_open (self) && gtk_overlay_get_child (self->overlay) == NULL)
    qp_window_set_document (self, NULL);
  if (!errand_check (errand, error))
    return;

  if (errand->file == NULL && qp_record_get_length (record) == 1
      && qp_record_get_game (record)->notation->parse_position != NULL)
    match =
      qp_match_new_game (g_steal_pointer (&record),
                         (int[]){ QP_LEVEL_HUMAN, QP_LEVEL_HUMAN }); /* a position, to play from */
  else
    match = qp_match_new (g_steal_pointer (&record));
  document = qp_document_new (match, errand->file, qp_application_get_writer (self->application));
  if (errand->file != NULL && !qp_draft_is_draft (errand->file))
    qp_settings_add_recent (self->settings, errand->file);

  qp_window_replace_document (self, document);
  report_oddities (self, qp_match_get_record (match));
}

static void
import (QpWindow *self, GFile *file, GBytes *bytes, const QpGame *game)
{
  g_cancellable_cancel (self->loading);
  g_clear_object (&self->loading);
  self->loading = g_cancellable_new ();
  qp_import_async (file, bytes, &(QpImportHints){ game }, self->loading, on_imported,
                   errand_new (self, file));
}

/* Two windows on one autosave would overwrite each other's moves. */
void
qp_window_open (QpWindow *self, GFile *file, const QpGame *game)
{
  QpWindow *holder = qp_window_find (self->application, file);

  if (holder != NULL && (holder != self || qp_draft_is_draft (file)))
    gtk_window_present (GTK_WINDOW (holder));
  else
    import (self, file, NULL, game);
}

static void
open_chosen (GtkWindow *window, GFile *file)
{
  qp_window_open (QP_WINDOW (window), file, NULL);
}

/* That of the file last opened or saved. */
static GFile *
get_usual_folder (QpWindow *self)
{
  g_auto (GStrv) recent = qp_settings_get_recent (self->settings);
  g_autoptr (GFile) file = recent[0] != NULL ? g_file_new_for_uri (recent[0]) : NULL;

  return file != NULL ? g_file_get_parent (file) : NULL;
}

static void
on_open (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *autosaves = qp_get_autosave_dir ();
  g_autoptr (GFile) folder = g_str_equal (g_action_get_name (G_ACTION (action)), "open")
                               ? get_usual_folder (self)
                               : g_file_new_for_path (autosaves);

  qp_choose_file (self,
                  &(QpChooserRequest){ _ ("Open Game"), folder, NULL, _ ("SGF Records"), "sgf" },
                  open_chosen);
}

static void
on_open_file (GSimpleAction *action, GVariant *name, gpointer self)
{
  g_autoptr (GFile) file = get_target (name);

  qp_window_open (self, file, NULL);
}

static void
on_trashed (GObject *file, GAsyncResult *result, gpointer data)
{
  g_autoptr (Errand) errand = data;
  g_autoptr (GError) error = NULL;

  g_file_trash_finish (G_FILE (file), result, &error);
  if (!errand_check (errand, error))
    return;

  if (errand->window->document == NULL)
    qp_window_show_start_page (errand->window);
  qp_window_tell (errand->window, _ ("Moved the game to the trash"));
}

static void
on_trash_autosave (GSimpleAction *action, GVariant *name, gpointer self)
{
  g_autoptr (GFile) file = get_target (name);

  if (qp_window_find (QP_WINDOW (self)->application, file) != NULL)
    qp_window_refuse (self, _ ("That game is open"));
  else if (qp_draft_is_draft (file))
    g_file_trash_async (file, G_PRIORITY_DEFAULT, NULL, on_trashed, errand_new (self, file));
}

static void
on_saved (GObject *document, GAsyncResult *result, gpointer data)
{
  g_autoptr (Errand) errand = data;
  g_autoptr (GError) error = NULL;
  g_autofree char *title = qp_file_get_title (errand->file);

  if (qp_document_save_finish (QP_DOCUMENT (document), result, &error))
    qp_settings_add_recent (errand->window->settings, errand->file);
  if (errand_check (errand, error))
    qp_window_tell (errand->window, _ ("Saved “%s”"), title);
}

static void
save_to (GtkWindow *window, GFile *file)
{
  QpWindow *self = QP_WINDOW (window);

  if (self->document != NULL)
    qp_document_save_async (self->document, file, on_saved, errand_new (self, file));
}

static void
ask_where (QpWindow *self, const char *title, const char *filter_name, const char *suffix,
           QpChosenFunc chosen)
{
  GFile *file = qp_document_get_file (self->document);
  g_autoptr (GFile) folder = file != NULL ? g_file_get_parent (file) : get_usual_folder (self);
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *time = g_date_time_format (now, "%F-%H%M");
  g_autofree char *stem =
    file != NULL ? qp_file_get_title (file)
                 : g_strconcat (qp_window_get_game (self)->identity->id, "-", time, NULL);
  g_autofree char *name = NULL;

  if (strrchr (stem, '.') != NULL)
    *strrchr (stem, '.') = '\0';
  name = g_strconcat (stem, ".", suffix, NULL);
  qp_choose_file (GTK_WINDOW (self),
                  &(QpChooserRequest){ title, folder, name, filter_name, suffix }, chosen);
}

static void
on_save_as (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ask_where (self, _ ("Save Game"), _ ("SGF Records"), "sgf", save_to);
}

static void
on_save (GSimpleAction *action, GVariant *name, gpointer data)
{
  QpWindow *self = data;
  g_autoptr (GFile) named = name != NULL ? get_target (name) : NULL;
  GFile *file = named != NULL ? named : qp_document_get_file (self->document);

  if (file != NULL)
    save_to (GTK_WINDOW (self), file);
  else
    on_save_as (action, NULL, self);
}

static void
on_picture_written (GObject *writer, GAsyncResult *result, gpointer data)
{
  g_autoptr (Errand) errand = data;
  g_autoptr (GError) error = NULL;
  g_autofree char *title = qp_file_get_title (errand->file);

  qp_writer_write_finish (QP_WRITER (writer), result, &error);
  if (errand_check (errand, error))
    qp_window_tell (errand->window, _ ("Exported “%s”"), title);
}

static void
on_picture_drawn (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (Errand) errand = data;
  QpWindow *self = errand->window;
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = qp_export_finish (result, &error);

  if (bytes != NULL && errand->file != NULL)
    qp_writer_write_async (qp_application_get_writer (self->application), errand->file, bytes,
                           QP_WRITE_PLAIN, on_picture_written, errand_new (self, errand->file));
  else if (errand_check (errand, error))
    {
      g_autoptr (GdkContentProvider) picture =
        gdk_content_provider_new_for_bytes ("image/png", bytes);

      gdk_clipboard_set_content (gtk_widget_get_clipboard (GTK_WIDGET (self)), picture);
      qp_window_tell (self, _ ("Copied the picture"));
    }
}

/* With no @file, the picture goes to the clipboard. */
static void
draw_picture (QpWindow *self, QpPictureFormat format, GFile *file)
{
  g_autofree char *author = qp_settings_get_text (self->settings, "author");
  QpLook look = *qp_board_view_get_look (qp_game_page_get_board (self->page));

  look.coordinates = TRUE;
  qp_export_async (qp_sheet_new (qp_window_get_record (self), &look,
                                 qp_settings_get_flag (self->settings, "export-numbers"), author),
                   format, qp_settings_get_number (self->settings, "export-width"), NULL,
                   on_picture_drawn, errand_new (self, file));
}

/* The name's extension decides the format; failing that, the form does. */
static void
export_to (GtkWindow *window, GFile *file)
{
  QpWindow *self = QP_WINDOW (window);
  QpPictureFormat format;

  if (!qp_picture_format_from_file (file, &format, NULL))
    format = (QpPictureFormat) qp_settings_get_number (self->settings, "export-format");
  if (self->document != NULL)
    draw_picture (self, format, file);
}

static void
on_export (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  qp_export_form_show (self, QP_WINDOW (self)->settings);
}

static void
on_export_as (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  QpPictureFormat format =
    (QpPictureFormat) qp_settings_get_number (QP_WINDOW (self)->settings, "export-format");

  ask_where (self, _ ("Export To"), _ ("Pictures"), qp_picture_format_get_extension (format),
             export_to);
}

static void
on_export_to (GSimpleAction *action, GVariant *name, gpointer self)
{
  g_autoptr (GFile) file = get_target (name);

  export_to (self, file);
}

static void
on_copy_picture (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  draw_picture (self, QP_PICTURE_PNG, NULL);
}

static void
on_copy_position (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *text = qp_window_get_game (self)->notation->format_position (
    qp_record_get_position (qp_window_get_record (self)));

  gdk_clipboard_set_text (gtk_widget_get_clipboard (self), text);
  qp_window_tell (self, _ ("Copied the position"));
}

static void
on_copy_record (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GBytes) bytes = qp_record_to_sgf (qp_window_get_record (self), FALSE);
  g_autofree char *text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  gdk_clipboard_set_text (gtk_widget_get_clipboard (self), text);
  qp_window_tell (self, _ ("Copied the record"));
}

/* Copies what can be pasted back: the position where the game has a notation for one. */
static void
on_copy (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (qp_window_get_game (self)->notation->parse_position != NULL)
    on_copy_position (action, NULL, self);
  else
    on_copy_record (action, NULL, self);
}

static void
on_clipboard_read (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (QpWindow) self = data;
  char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  g_autoptr (GBytes) bytes = text != NULL ? g_bytes_new_take (text, strlen (text)) : NULL;

  if (!qp_window_is_open (self))
    return;

  if (bytes != NULL)
    import (self, NULL, bytes, NULL);
  else
    qp_window_refuse (self, _ ("There is no text on the clipboard"));
}

static void
on_paste (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (self), NULL, on_clipboard_read,
                                 g_object_ref (self));
}

void
qp_window_add_file_actions (QpWindow *self)
{
  static const GActionEntry entries[] = {
    { "open", on_open },
    { "open-autosave", on_open },
    { "open-file", on_open_file, "s" },
    { "trash-autosave", on_trash_autosave, "s" },
    { "save", on_save },
    { "save-as", on_save_as },
    { "save-to", on_save, "s" },
    { "export", on_export },
    { "export-as", on_export_as },
    { "export-to", on_export_to, "s" },
    { "copy", on_copy },
    { "copy-position", on_copy_position },
    { "copy-record", on_copy_record },
    { "copy-picture", on_copy_picture },
    { "paste", on_paste },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}
