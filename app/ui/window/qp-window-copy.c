/* The actions that put text on the clipboard: a position, a record in any format, or a branch. */
#include "qp-convert.h"
#include "qp-edit.h"
#include "qp-formats.h"
#include "qp-sgf.h"
#include "qp-window-task.h"

#include <glib/gi18n.h>

/* Takes @text. */
static void
copy (QpWindow *self, char *text, const char *message)
{
  GValue value = G_VALUE_INIT;

  g_value_take_string (g_value_init (&value, G_TYPE_STRING), text);
  gdk_clipboard_set_value (gtk_widget_get_clipboard (GTK_WIDGET (self)), &value);
  g_value_unset (&value);
  qp_window_tell (self, "%s", message);
}

static void
on_copy_position (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  copy (self,
        qp_window_get_game (self)->notation->format_position (
          qp_record_get_position (qp_window_get_record (self))),
        _ ("Copied the position"));
}

/* The game that is open, without the rest of its collection. */
static GString *
write_game (QpWindow *self, gboolean keep_cursor)
{
  const QpRecord *record = qp_window_get_record (self);
  const QpNode *root = qp_record_get_step (record, 0)->node;
  QpSgfWriter writer = { g_string_new (NULL), root, root,
                         .marked = keep_cursor ? qp_record_get_current (record)->node : NULL };

  qp_sgf_writer_run (&writer, G_MAXSIZE);
  return writer.out;
}

static void
on_copy_record (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  copy (self, g_string_free (write_game (self, FALSE), FALSE), _ ("Copied the record"));
}

static void
on_converted (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (QpWindowTask) window_task = data;
  g_autoptr (GError) error = NULL;
  g_autofree char *loss = NULL;
  g_autoptr (GBytes) bytes = qp_convert_finish (result, &loss, &error);
  g_autofree char *message = g_strjoin (". ", _ ("Copied the record"), loss, NULL);

  if (qp_window_task_check (window_task, error))
    copy (window_task->window,
          g_utf8_make_valid (g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes)),
          message);
}

static void
on_copy_as (GSimpleAction *action, GVariant *id, gpointer self)
{
  g_autoptr (GError) error = NULL;
  const QpFormat *format =
    qp_formats_find_writer (qp_window_get_game (self), g_variant_get_string (id, NULL), &error);
  g_autoptr (GBytes) sgf = NULL;

  if (format == NULL || (format->flags & QP_FORMAT_BINARY))
    qp_window_report (self, error != NULL ? error->message
                                          : _ ("That format is not text, and cannot be copied"));
  else
    qp_convert_async (sgf = g_string_free_to_bytes (write_game (self, TRUE)), format, on_converted,
                      qp_window_task_new (self, NULL));
}

static void
on_copy_branch (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  copy (self, qp_edit_copy_branch (qp_window_get_match (self)), _ ("Copied the branch"));
}

static void
on_cut_branch (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  char *text = qp_edit_copy_branch (qp_window_get_match (self));

  qp_edit_delete (qp_window_get_match (self));
  copy (self, text, _ ("Cut the branch"));
}

/* Copies what can be pasted back: in the editor the branch, or else the position where the game
 * has a notation for one. */
static void
on_copy (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (qp_match_is_editing (qp_window_get_match (self)))
    on_copy_branch (action, NULL, self);
  else if (qp_window_get_game (self)->notation->parse_position != NULL)
    on_copy_position (action, NULL, self);
  else
    on_copy_record (action, NULL, self);
}

void
qp_window_add_copy_actions (QpWindow *self)
{
  static const GActionEntry entries[] = {
    { "copy", on_copy },
    { "copy-position", on_copy_position },
    { "copy-record", on_copy_record },
    { "copy-as", on_copy_as, "s" },
    { "copy-branch", on_copy_branch },
    { "cut-branch", on_cut_branch },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}
