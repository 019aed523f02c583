#include "qp-chooser.h"
#include "qp-controllers.h"
#include "qp-file.h"
#include "qp-formats.h"
#include "qp-window-task.h"

#include <glib/gi18n.h>

struct _QpSaveController
{
  QpController parent;
};

G_DEFINE_FINAL_TYPE (QpSaveController, qp_save_controller, QP_TYPE_CONTROLLER)

static void
on_saved (GObject *document, GAsyncResult *result, gpointer data)
{
  g_autoptr (QpWindowTask) task = data;
  g_autoptr (GError) error = NULL;
  g_autofree char *title = qp_file_get_title (task->file);
  g_autofree char *loss = NULL;
  g_autofree char *message = NULL;

  if (qp_document_save_finish (QP_DOCUMENT (document), result, &loss, &error))
    qp_settings_add_recent (qp_window_get_settings (task->window), task->file);
  if (!qp_window_task_check (task, error))
    return;

  if (loss != NULL)
    qp_window_report (task->window, message = g_strdup_printf (_ ("Saved “%s”. %s"), title, loss));
  else
    qp_window_tell (task->window, _ ("Saved “%s”"), title);
}

static void
save_to (GtkWindow *window, GFile *file)
{
  QpDocument *document = qp_window_get_document (QP_WINDOW (window));

  if (document != NULL)
    qp_document_save_async (document, file, on_saved,
                            qp_window_task_new (QP_WINDOW (window), file));
}

static void
on_save_as (const QpContext *ctx)
{
  g_autofree char *writable = qp_formats_get_writable (ctx->game);

  qp_choose_target (GTK_WINDOW (ctx->window), ctx->settings, ctx->document,
                    &(QpChooserRequest){ _ ("Save Game"), _ ("Game Records"),
                                         ctx->text != NULL ? ctx->text : writable },
                    save_to);
}

static void
on_save (const QpContext *ctx)
{
  g_autoptr (GFile) named = ctx->text != NULL ? qp_file_new_for_argument (ctx->text) : NULL;
  GFile *file = named != NULL ? named : qp_document_get_file (ctx->document);

  if (file != NULL)
    save_to (GTK_WINDOW (ctx->window), file);
  else
    on_save_as (ctx);
}

static const QpWindowCommand commands[] = {
  { "save", on_save, QP_NEEDS_DOCUMENT, .key = { N_ ("Save"), "<Control>s" } },
  { "save-as", on_save_as, QP_NEEDS_DOCUMENT, .key = { N_ ("Save as"), "<Control><Shift>s" } },
  { "save-as-format", on_save_as, QP_NEEDS_DOCUMENT, .parameter = "s" },
  { "save-to", on_save, QP_NEEDS_DOCUMENT, .parameter = "s" },
  { NULL },
};

static void
qp_save_controller_class_init (QpSaveControllerClass *klass)
{
  QP_CONTROLLER_CLASS (klass)->commands = commands;
}

static void
qp_save_controller_init (QpSaveController *self)
{
}
