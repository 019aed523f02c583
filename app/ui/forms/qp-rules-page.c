#include "qp-rules-page.h"

#include "qp-dialog.h"
#include "qp-guide.h"
#include "qp-miniature.h"

#include <glib/gi18n.h>

#define DIAGRAM_SIZE 290

/* Selectable, so that Tab reaches it and a screen reader can go through it. */
static GtkWidget *
create_words (const QpGame *game, const QpTopic *topic)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                 6, "valign", GTK_ALIGN_CENTER, "hexpand", TRUE, NULL);
  GtkWidget *text = qp_label_new (qp_game_translate (game, topic->text), "prose");

  g_object_set (text, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "width-chars", 28,
                "max-width-chars", 48, "selectable", TRUE, NULL);
  gtk_box_append (GTK_BOX (box), qp_label_new (qp_game_translate (game, topic->title), "headline"));
  gtk_box_append (GTK_BOX (box), text);
  return box;
}

static GtkWidget *
create_topic (const QpGame *game, const QpTopic *topic, QpSettings *settings)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 16);
  g_autoptr (GError) error = NULL;
  QpScene *scene = topic->diagram != NULL ? qp_topic_build_scene (game, topic, &error) : NULL;

  if (error != NULL)
    g_message ("The diagram “%s” of %s: %s", topic->title, game->identity->id, error->message);
  if (scene != NULL)
    gtk_box_append (GTK_BOX (row), qp_miniature_new_diagram (game, settings, scene, DIAGRAM_SIZE));
  gtk_box_append (GTK_BOX (row), create_words (game, topic));
  return row;
}

void
qp_rules_page_show (GtkWindow *parent, const QpGame *game, QpSettings *settings)
{
  g_autofree char *title = g_strdup_printf (_ ("Rules of %s"), qp_game_get_name (game));
  QpDialog *dialog = qp_dialog_new (parent, title, NULL);
  GtkWidget *page = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                  16, "css-classes", (const char *[]){ "rules", NULL }, NULL);
  GtkWidget *scroller =
    g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child",
                  g_object_new (GTK_TYPE_VIEWPORT, "child", page, "scroll-to-focus", TRUE, NULL),
                  "hscrollbar-policy", GTK_POLICY_NEVER, "propagate-natural-width", TRUE,
                  "focusable", TRUE, NULL);

  for (const QpTopic *topic = game->guide->topics; topic->title != NULL; topic++)
    gtk_box_append (GTK_BOX (page), create_topic (game, topic, settings));
  qp_widget_set_name (scroller, title);
  g_object_set (dialog, "modal", FALSE, "resizable", TRUE, "child", scroller, "focus-widget",
                scroller, "default-height", gtk_widget_get_height (GTK_WIDGET (parent)), NULL);
  gtk_window_present (GTK_WINDOW (dialog));
}
