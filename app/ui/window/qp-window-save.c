/* The actions that write a game out: saving it in any format, and exporting its pictures. */
#include "qp-animation.h"
#include "qp-chooser.h"
#include "qp-export-form.h"
#include "qp-file.h"
#include "qp-formats.h"
#include "qp-window-task.h"

#include <glib/gi18n.h>

static void
on_saved (GObject *document, GAsyncResult *result, gpointer data)
{
  g_autoptr (QpWindowTask) window_task = data;
  g_autoptr (GError) error = NULL;
  g_autofree char *title = qp_file_get_title (window_task->file);
  g_autofree char *loss = NULL;
  g_autofree char *message = NULL;

  if (qp_document_save_finish (QP_DOCUMENT (document), result, &loss, &error))
    qp_settings_add_recent (window_task->window->settings, window_task->file);
  if (!qp_window_task_check (window_task, error))
    return;

  if (loss != NULL)
    qp_window_report (window_task->window,
                      message = g_strdup_printf (_ ("Saved “%s”. %s"), title, loss));
  else
    qp_window_tell (window_task->window, _ ("Saved “%s”"), title);
}

static void
save_to (GtkWindow *window, GFile *file)
{
  QpWindow *self = QP_WINDOW (window);

  if (self->document != NULL)
    qp_document_save_async (self->document, file, on_saved, qp_window_task_new (self, file));
}

static void
ask_where (QpWindow *self, const char *title, const char *filter_name, const char *suffixes,
           QpChosenFunc chosen)
{
  GFile *file = qp_document_get_file (self->document) != NULL
                  ? qp_document_get_file (self->document)
                  : qp_document_get_source (self->document);
  g_autoptr (GFile) folder =
    file != NULL ? g_file_get_parent (file) : qp_window_get_usual_folder (self);
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *time = g_date_time_format (now, "%F-%H%M");
  g_autofree char *stem =
    file != NULL ? qp_file_get_title (file)
                 : g_strconcat (qp_window_get_game (self)->identity->id, "-", time, NULL);
  g_autofree char *name = NULL;

  if (strrchr (stem, '.') != NULL)
    *strrchr (stem, '.') = '\0';
  name = g_strdup_printf ("%s.%.*s", stem, (int) strcspn (suffixes, " "), suffixes);
  qp_choose_file (GTK_WINDOW (self),
                  &(QpChooserRequest){ title, folder, name, filter_name, suffixes }, chosen);
}

static void
on_save_as (GSimpleAction *action, GVariant *suffix, gpointer self)
{
  g_autofree char *writable = qp_formats_get_writable (qp_window_get_game (self));

  ask_where (self, _ ("Save Game"), _ ("Game Records"),
             suffix != NULL ? g_variant_get_string (suffix, NULL) : writable, save_to);
}

static void
on_save (GSimpleAction *action, GVariant *name, gpointer data)
{
  QpWindow *self = data;
  g_autoptr (GFile) named = name != NULL ? qp_window_task_parse_target (name) : NULL;
  GFile *file = named != NULL ? named : qp_document_get_file (self->document);

  if (file != NULL)
    save_to (GTK_WINDOW (self), file);
  else
    on_save_as (action, NULL, self);
}

static void
on_picture_written (GObject *writer, GAsyncResult *result, gpointer data)
{
  g_autoptr (QpWindowTask) window_task = data;
  g_autoptr (GError) error = NULL;
  g_autofree char *title = qp_file_get_title (window_task->file);

  qp_write_queue_write_finish (QP_WRITE_QUEUE (writer), result, &error);
  if (qp_window_task_check (window_task, error))
    qp_window_tell (window_task->window, _ ("Exported “%s”"), title);
}

static void
on_picture_drawn (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (QpWindowTask) window_task = data;
  QpWindow *self = window_task->window;
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = qp_export_finish (result, &error);

  if (bytes != NULL && window_task->file != NULL)
    qp_write_queue_write_async (qp_application_get_write_queue (self->application),
                                window_task->file, bytes, QP_WRITE_PLAIN, on_picture_written,
                                qp_window_task_new (self, window_task->file));
  else if (qp_window_task_check (window_task, error))
    {
      g_autoptr (GdkContentProvider) picture =
        gdk_content_provider_new_for_bytes ("image/png", bytes);

      gdk_clipboard_set_content (gtk_widget_get_clipboard (GTK_WIDGET (self)), picture);
      qp_window_tell (self, _ ("Copied the picture"));
    }
}

/* With no @file, the picture goes to the clipboard. A book is for printing, so it is always on
 * paper. */
static void
draw_picture (QpWindow *self, QpPictureFormat format, GFile *file)
{
  const QpRecord *record = qp_window_get_record (self);
  g_autofree char *author = qp_settings_get_text (self->settings, "author");
  QpWindowTask *window_task = qp_window_task_new (self, file);
  guint last =
    format >= QP_PICTURE_BOOK ? qp_record_get_length (record) - 1 : qp_record_get_cursor (record);
  QpExport request = { format,
                       qp_settings_get_number (self->settings, "export-width"),
                       *qp_board_view_get_look (qp_game_page_get_board (self->page)),
                       qp_settings_get_flag (self->settings, "export-numbers"),
                       author,
                       self->export_range[0],
                       qp_settings_get_number (self->settings, "autoplay-delay") };

  request.look.coordinates = TRUE;
  if (format == QP_PICTURE_BOOK)
    request.look.theme = QP_THEME_PAPER;
  if (self->export_range[0] > 0
      && self->export_range[1] != qp_record_get_step (record, last)->number)
    last = qp_record_find_number (record, self->export_range[1]);
  self->export_range[0] = self->export_range[1] = 0;

  qp_export_async (record, last, &request,
                   qp_window_task_offer_cancel (window_task, g_strdup (_ ("Drawing…"))),
                   on_picture_drawn, window_task);
}

/* The name's extension decides the format; failing that, the form does. */
static void
export_to (GtkWindow *window, GFile *file)
{
  QpWindow *self = QP_WINDOW (window);
  QpPictureFormat format =
    (QpPictureFormat) qp_settings_get_number (self->settings, "export-format");

  qp_picture_format_from_file (file, &format, NULL);
  if (self->document != NULL)
    draw_picture (self, format, file);
}

static void
on_export (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  qp_export_form_show (self, QP_WINDOW (self)->settings, qp_window_get_record (self));
}

static void
on_export_range (GSimpleAction *action, GVariant *range, gpointer self)
{
  g_variant_get (range, "(uu)", &QP_WINDOW (self)->export_range[0],
                 &QP_WINDOW (self)->export_range[1]);
}

static void
on_export_as (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  QpPictureFormat format =
    (QpPictureFormat) qp_settings_get_number (QP_WINDOW (self)->settings, "export-format");

  ask_where (self, _ ("Export To"), C_ ("files", "Pictures"),
             qp_picture_format_get_extension (format), export_to);
}

static void
on_export_to (GSimpleAction *action, GVariant *name, gpointer self)
{
  g_autoptr (GFile) file = qp_window_task_parse_target (name);

  export_to (self, file);
}

static void
on_copy_picture (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  draw_picture (self, QP_PICTURE_PNG, NULL);
}

void
qp_window_add_save_actions (QpWindow *self)
{
  static const GActionEntry entries[] = {
    { "save", on_save },
    { "save-as", on_save_as },
    { "save-as-format", on_save_as, "s" },
    { "save-to", on_save, "s" },
    { "export", on_export },
    { "export-range", on_export_range, "(uu)" },
    { "export-as", on_export_as },
    { "export-to", on_export_to, "s" },
    { "copy-picture", on_copy_picture },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}
