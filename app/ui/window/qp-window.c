/* The window's frame: which page shows, the title, and its size. */
#include "qp-file.h"
#include "qp-icon.h"
#include "qp-keys.h"
#include "qp-registry.h"
#include "qp-start-page.h"
#include "qp-window-private.h"

#include <glib/gi18n.h>

#define FOLD_WIDTH 760

G_DEFINE_FINAL_TYPE (QpWindow, qp_window, GTK_TYPE_APPLICATION_WINDOW)

QpSettings *
qp_window_get_settings (QpWindow *self)
{
  return self->settings;
}

QpLan *
qp_window_get_lan (QpWindow *self)
{
  return self->lan;
}

QpDocument *
qp_window_get_document (QpWindow *self)
{
  return self->document;
}

QpMatch *
qp_window_get_match (QpWindow *self)
{
  return self->document != NULL ? qp_document_get_match (self->document) : NULL;
}

QpRecord *
qp_window_get_record (QpWindow *self)
{
  return self->document != NULL ? qp_match_get_record (qp_window_get_match (self)) : NULL;
}

const QpGame *
qp_window_get_game (QpWindow *self)
{
  return self->document != NULL ? qp_record_get_game (qp_window_get_record (self)) : NULL;
}

static char *
describe_status (QpWindow *self)
{
  const QpStatus *status = qp_match_get_status (qp_window_get_match (self));
  const QpGame *game = qp_window_get_game (self);
  g_autofree char *turn = NULL;

  if (status->phase == QP_PHASE_OVER)
    return qp_result_get_headline (game, status->result);
  if (status->phase == QP_PHASE_COUNTING)
    return g_strdup (_ ("Counting"));

  if (status->paused && qp_match_is_timed (qp_window_get_match (self)))
    return g_strdup (_ ("Paused"));
  if (self->lan != NULL && qp_match_is_remote (qp_window_get_match (self))
      && !qp_lan_game_is_live (qp_lan_get_game (self->lan)))
    return g_strdup (_ ("Waiting"));

  turn = g_strdup_printf (status->thinking ? _ ("%s is thinking…") : _ ("%s to move"),
                          qp_game_get_side_name (game, status->turn));
  return g_strjoin (" · ", turn, qp_window_get_alert (self), NULL);
}

static char *
describe_place (QpWindow *self)
{
  const QpRecord *record = qp_window_get_record (self);
  g_autofree char *status = qp_game_page_get_setup_bar (self->page) != NULL
                              ? g_strdup (_ ("Setting up"))
                              : describe_status (self);

  if (qp_record_get_n_games (record) == 1)
    return g_steal_pointer (&status);
  if (qp_window_is_listing (self))
    return g_strdup (_ ("Choose a game"));
  return g_strdup_printf (_ ("Game %u of %u · %s"), qp_record_get_index (record) + 1,
                          qp_record_get_n_games (record), status);
}

static void
update_title (QpWindow *self)
{
  GFile *file = NULL;
  g_autofree char *name = NULL;
  g_autofree char *title = NULL;
  g_autofree char *status = NULL;

  gtk_widget_set_visible (GTK_WIDGET (self->subtitle), self->document != NULL);
  if (self->document == NULL)
    {
      gtk_label_set_text (self->title, _ ("Qipan"));
      return;
    }

  file = qp_document_get_file (self->document) != NULL ? qp_document_get_file (self->document)
                                                       : qp_document_get_source (self->document);
  name = file != NULL ? qp_file_get_title (file)
                      : g_strdup (qp_game_get_name (qp_window_get_game (self)));
  title =
    g_strconcat (file != NULL && qp_document_is_modified (self->document) ? "• " : "", name, NULL);
  status = describe_place (self);
  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->subtitle, status);
}

static void
on_match_changed (QpWindow *self, QpChange change, QpMatch *match)
{
  const QpRecord *record = qp_match_get_record (match);
  if (change == QP_CHANGE_PROGRESS)
    return;

  update_title (self);
  qp_window_update_actions (self);
  self->export_range[0] = self->export_range[1] = 0;
  if (change & QP_CHANGE_RECORD)
    qp_window_stop_autoplay (self);
  if ((change & QP_CHANGE_RECORD) && self->game_list != NULL)
    qp_game_list_refresh (self->game_list, qp_record_get_index (record));
  qp_window_tell_change (self, change);
}

/* With a @match, the page shows that one from now on. */
static void
apply_look (QpWindow *self, QpMatch *match)
{
  g_autoptr (QpOptions) style = qp_settings_get_style (self->settings, qp_window_get_game (self));
  QpLook look = { qp_settings_get_theme (self->settings),
                  self->flipped,
                  qp_settings_get_flag (self->settings, "coordinates"),
                  style,
                  qp_settings_get_numbering (self->settings),
                  qp_settings_get_flag (self->settings, "show-variations") };

  if (match != NULL)
    qp_game_page_set_match (self->page, match, &look);
  else
    qp_game_page_set_look (self->page, &look);
  qp_window_update_style_actions (self);
}

void
qp_window_update_look (QpWindow *self)
{
  if (self->document != NULL)
    apply_look (self, NULL);
}

/* The old game may outlive its place here, until its last write is done. It must not play on. */
static void
release_document (QpWindow *self)
{
  if (self->document == NULL)
    return;

  g_signal_handlers_disconnect_by_data (self->document, self);
  g_signal_handlers_disconnect_by_data (qp_window_get_match (self), self);
  qp_window_stop_autoplay (self);
  qp_window_end_study (self);
  qp_match_stop (qp_window_get_match (self));
  g_clear_object (&self->document);
}

/* Lets the board be painted while GTK loads fonts and lays the window out. A guess that is out by
 * less than a pixel a cell is as good as the truth, and a worse one costs only the head start. */
static void
expect_board_size (QpWindow *self)
{
  int width, height;

  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  qp_board_view_expect_size (qp_game_page_get_board (self->page),
                             width - qp_settings_get_number (self->settings, "frame-width"),
                             height - qp_settings_get_number (self->settings, "frame-height"));
}

static void
remember_size (QpWindow *self)
{
  GtkWidget *board = self->page != NULL ? GTK_WIDGET (qp_game_page_get_board (self->page)) : NULL;
  int width, height;

  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  qp_settings_set_number (self->settings, "window-width", width);
  qp_settings_set_number (self->settings, "window-height", height);
  g_object_set (self->settings, "window-maximized", gtk_window_is_maximized (GTK_WINDOW (self)),
                NULL);
  if (board == NULL)
    return;

  qp_settings_set_number (self->settings, "frame-width", width - gtk_widget_get_width (board));
  qp_settings_set_number (self->settings, "frame-height", height - gtk_widget_get_height (board));
}

static void
show_game (QpWindow *self)
{
  QpMatch *match = qp_window_get_match (self);

  if (self->page == NULL)
    {
      self->page = qp_game_page_new ();
      qp_game_page_set_folded (self->page, self->folded);
      g_signal_connect_swapped (qp_game_page_get_board (self->page), "refused",
                                G_CALLBACK (qp_window_refuse), self);
      g_signal_connect_swapped (qp_game_page_get_board (self->page), "stroke",
                                G_CALLBACK (qp_window_on_stroke), self);
      qp_window_connect_browsing (self, qp_game_page_get_board (self->page));
      gtk_overlay_set_child (self->overlay, GTK_WIDGET (self->page));
    }

  /* Where the pieces start on two sides, the player sits behind their own. */
  self->flipped = qp_window_get_game (self)->conventions->has_home_sides
                  && (qp_match_get_own_side (match) == QP_SIDE_SECOND
                      || (qp_match_get_level (match, QP_SIDE_FIRST) != QP_LEVEL_HUMAN
                          && qp_match_get_level (match, QP_SIDE_SECOND) == QP_LEVEL_HUMAN));
  qp_game_page_set_lan (self->page, self->lan);
  apply_look (self, match);
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    expect_board_size (self);

  g_signal_connect_swapped (self->document, "changed", G_CALLBACK (update_title), self);
  g_signal_connect_swapped (self->document, "failed", G_CALLBACK (qp_window_report), self);
  g_signal_connect_swapped (match, "changed", G_CALLBACK (on_match_changed), self);
  g_signal_connect_swapped (match, "failed", G_CALLBACK (qp_window_report), self);
  qp_window_begin_study (self);
  qp_match_start (match);
}

static void
show_start_page (QpWindow *self)
{
  const char *problem = qp_registry_get_problems (qp_registry_get_default ())[0];

  self->page = NULL;
  gtk_overlay_set_child (self->overlay, qp_start_page_new (self->settings));
  update_title (self);
  qp_window_update_actions (self);
  if (problem != NULL)
    qp_window_report (self, problem);
}

void
qp_window_set_document (QpWindow *self, QpDocument *document)
{
  release_document (self);
  g_set_object (&self->document, document);
  qp_window_follow_lan (self);

  gtk_window_set_focus (GTK_WINDOW (self), NULL);
  gtk_widget_set_visible (self->history_buttons, document != NULL);
  gtk_widget_set_visible (self->game_buttons, document != NULL);
  if (document != NULL)
    show_game (self);
  else
    show_start_page (self);
  qp_window_reset_list (self);
}

void
qp_window_turn_to (QpWindow *self, QpMatch *match)
{
  g_autoptr (QpDocument) document = g_object_ref (self->document);

  release_document (self);
  qp_document_set_match (document, match);
  self->document = g_steal_pointer (&document);
  show_game (self);
}

void
qp_window_refresh (QpWindow *self)
{
  update_title (self);
  qp_window_update_actions (self);
}

void
qp_window_set_folded (QpWindow *self, gboolean folded)
{
  self->folded = folded;
  if (self->page != NULL)
    qp_game_page_set_folded (self->page, folded);
}

/* Only crossing the limit folds or unfolds, so that the player's own choice holds until then. */
static void
follow_width (QpWindow *self, int width)
{
  if (self->narrow == (width < FOLD_WIDTH))
    return;

  self->narrow = width < FOLD_WIDTH;
  qp_window_set_folded (self, self->narrow);
}

static void
on_layout (QpWindow *self)
{
  follow_width (self, gtk_widget_get_width (GTK_WIDGET (self)));
}

/* Only the title buttons need the icon theme, which is slow to load. They come with the second
 * frame, so that the board does not wait for them. */
static void
on_first_frame (QpWindow *self, GdkFrameClock *clock)
{
  g_signal_handlers_disconnect_by_func (clock, on_first_frame, self);
  gtk_header_bar_set_show_title_buttons (self->header, TRUE);
  qp_window_accept_drops (self);
}

static void
qp_window_realize (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (qp_window_parent_class)->realize (widget);
  g_signal_connect_object (gtk_widget_get_frame_clock (widget), "after-paint",
                           G_CALLBACK (on_first_frame), widget, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_native_get_surface (GTK_NATIVE (widget)), "layout",
                           G_CALLBACK (on_layout), widget, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
qp_window_show (GtkWidget *widget)
{

  GTK_WIDGET_CLASS (qp_window_parent_class)->show (widget);

  /* GTK would focus the board, where the arrows move a cursor and not through the game. */
  gtk_window_set_focus (GTK_WINDOW (widget), NULL);
}

static gboolean
qp_window_close_request (GtkWindow *window)
{
  remember_size (QP_WINDOW (window));
  return qp_window_hold_close (QP_WINDOW (window))
         || GTK_WINDOW_CLASS (qp_window_parent_class)->close_request (window);
}

static void
qp_window_dispose (GObject *object)
{
  QpWindow *self = QP_WINDOW (object);

  g_cancellable_cancel (self->loading);
  g_clear_object (&self->loading);
  g_clear_object (&self->next_document);
  g_clear_object (&self->awaited);

  release_document (self);
  qp_window_follow_lan (self);
  self->page = NULL;
  G_OBJECT_CLASS (qp_window_parent_class)->dispose (object);
}

static void
qp_window_class_init (QpWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = qp_window_dispose;
  widget_class->realize = qp_window_realize;
  widget_class->show = qp_window_show;
  GTK_WINDOW_CLASS (klass)->close_request = qp_window_close_request;
  g_type_ensure (QP_TYPE_ICON);
  g_type_ensure (QP_TYPE_TOAST);

  gtk_widget_class_set_template_from_resource (widget_class, QP_RESOURCE_PATH "/ui/window.ui");
  gtk_widget_class_bind_template_child (widget_class, QpWindow, header);
  gtk_widget_class_bind_template_child (widget_class, QpWindow, new_button);
  gtk_widget_class_bind_template_child (widget_class, QpWindow, menu_button);
  gtk_widget_class_bind_template_child (widget_class, QpWindow, history_buttons);
  gtk_widget_class_bind_template_child (widget_class, QpWindow, game_buttons);
  gtk_widget_class_bind_template_child (widget_class, QpWindow, title);
  gtk_widget_class_bind_template_child (widget_class, QpWindow, subtitle);
  gtk_widget_class_bind_template_child (widget_class, QpWindow, overlay);
  gtk_widget_class_bind_template_child (widget_class, QpWindow, toast);
}

static void
qp_window_init (QpWindow *self)
{
  qp_window_add_game_actions (self);
  qp_window_add_browse_actions (self);
  qp_window_add_edit_actions (self);
  qp_window_add_lan_actions (self);
  qp_window_add_open_actions (self);
  qp_window_add_save_actions (self);
  qp_window_add_copy_actions (self);
  qp_window_add_study_actions (self);
  qp_window_add_puzzle_actions (self);
  gtk_widget_init_template (GTK_WIDGET (self));

  gtk_box_append (GTK_BOX (self->history_buttons),
                  qp_icon_button_new ("undo", _ ("Undo"), "win.undo"));
  gtk_box_append (GTK_BOX (self->history_buttons),
                  qp_icon_button_new ("redo", _ ("Redo"), "win.redo"));
  gtk_box_prepend (GTK_BOX (self->game_buttons),
                   qp_icon_toggle_new ("edit", _ ("Edit the Record"), "win.edit"));
  gtk_box_prepend (GTK_BOX (self->game_buttons),
                   qp_icon_toggle_new ("analyse", _ ("Analyse"), "win.analyse"));
  qp_window_add_menus (self);
  qp_keys_add_plain (GTK_WIDGET (self));
  qp_window_update_actions (self);
}

QpWindow *
qp_window_new (QpApplication *application)
{
  static const char *const signals[] = { "notify::theme", "notify::coordinates",
                                         "notify::move-numbers", "notify::show-variations",
                                         "style-changed" };
  QpSettings *settings = qp_application_get_settings (application);
  int width = qp_settings_get_number (settings, "window-width");
  QpWindow *self =
    g_object_new (QP_TYPE_WINDOW, "application", application, "default-width", width,
                  "default-height", qp_settings_get_number (settings, "window-height"), "maximized",
                  qp_settings_get_flag (settings, "window-maximized"), NULL);

  self->application = application;
  self->settings = settings;
  follow_width (self, width);
  g_signal_connect_object (settings, "notify::coach", G_CALLBACK (qp_window_update_coach), self,
                           G_CONNECT_SWAPPED);
  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_connect_object (settings, signals[i], G_CALLBACK (qp_window_update_look), self,
                             G_CONNECT_SWAPPED);
  return self;
}

QpWindow *
qp_window_find (QpApplication *application, GFile *file)
{
  for (GList *link = gtk_application_get_windows (GTK_APPLICATION (application)); link != NULL;
       link = link->next)
    if (QP_IS_WINDOW (link->data) && QP_WINDOW (link->data)->document != NULL
        && qp_document_uses (QP_WINDOW (link->data)->document, file))
      return link->data;
  return NULL;
}
