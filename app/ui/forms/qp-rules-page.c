#include "qp-rules-page.h"

#include "qp-dialog.h"
#include "qp-guide.h"
#include "qp-miniature.h"

#include <glib/gi18n.h>

#define DIAGRAM_SIZE 290

static void
add_topic (GtkBox *page, const QpGame *game, const QpTopic *topic, QpSettings *settings)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (QP_TEMPLATE ("rules-topic"));
  GtkBox *row = GTK_BOX (gtk_builder_get_object (builder, "row"));
  g_autoptr (GError) error = NULL;
  QpScene *scene = topic->diagram != NULL ? qp_topic_build_scene (game, topic, &error) : NULL;

  if (error != NULL)
    g_message ("The diagram “%s” of %s: %s", topic->title, game->identity->id, error->message);
  if (scene != NULL)
    gtk_box_prepend (row, qp_miniature_new_diagram (game, settings, scene, DIAGRAM_SIZE));
  g_object_set (gtk_builder_get_object (builder, "title"), "label",
                qp_game_translate (game, topic->title), NULL);
  g_object_set (gtk_builder_get_object (builder, "text"), "label",
                qp_game_translate (game, topic->text), NULL);
  gtk_box_append (page, GTK_WIDGET (row));
}

void
qp_rules_page_show (GtkWindow *parent, const QpGame *game, QpSettings *settings)
{
  g_autofree char *title = g_strdup_printf (_ ("Rules of %s"), qp_game_get_name (game));
  g_autoptr (GtkBuilder) builder = qp_dialog_build (QP_TEMPLATE ("rules-page"), parent);
  GtkWindow *dialog = GTK_WINDOW (gtk_builder_get_object (builder, "dialog"));
  GtkWidget *scroller = qp_widget_set_name (gtk_window_get_child (dialog), title);

  for (const QpTopic *topic = game->guide->topics; topic->title != NULL; topic++)
    add_topic (GTK_BOX (gtk_builder_get_object (builder, "page")), game, topic, settings);
  g_object_set (dialog, "title", title, "focus-widget", scroller, "default-height",
                gtk_widget_get_height (GTK_WIDGET (parent)), NULL);
  gtk_window_present (dialog);
}
