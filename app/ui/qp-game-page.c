#include "qp-game-page.h"

#include "qp-application.h"
#include "qp-dialog.h"
#include "qp-icon.h"
#include "qp-move-list.h"
#include "qp-seat-row.h"

#include <glib/gi18n.h>

/* Laying out more than this would stall the window. The record keeps all of it. */
#define MAX_COMMENT_LENGTH 6000
#define COMMENT_HEIGHT 150

struct _QpGamePage
{
  GtkBox parent;
  QpMatch *match;
  GtkWidget *seat_rows[2];
  GtkLabel *comment; /* made when first needed */

  GtkWidget *board_column;
  QpBoardView *board;
  GtkWidget *panel;
  GtkWidget *seats;
  QpMoveList *moves;
  GtkWidget *comment_slot;
  GtkWidget *footer;
  GtkWidget *banner;
  GtkLabel *headline;
  GtkLabel *detail;
  GtkWidget *first_choice;
  GtkWidget *second_choice;
  GtkWidget *steps;
  GtkWidget *pause_button;
  GtkWidget *pass_button;
  GtkWidget *resign_button;
};

G_DEFINE_FINAL_TYPE (QpGamePage, qp_game_page, GTK_TYPE_BOX)

static void
create_comment (QpGamePage *self)
{
  self->comment = GTK_LABEL (qp_label_new (NULL, "comment"));
  g_object_set (self->comment, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars",
                1, "yalign", 0.0, NULL);
  gtk_box_append (GTK_BOX (self->comment_slot), gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  gtk_box_append (GTK_BOX (self->comment_slot),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->comment,
                                "hscrollbar-policy", GTK_POLICY_NEVER, "max-content-height",
                                COMMENT_HEIGHT, "propagate-natural-height", TRUE, NULL));
}

static void
update_comment (QpGamePage *self, const QpRecord *record)
{
  const char *comment = qp_props_get (&qp_record_get_current (record)->node->props, "C");
  glong length = comment != NULL ? g_utf8_strlen (comment, -1) : 0;
  g_autofree char *start = NULL;
  g_autofree char *shown = NULL;

  gtk_widget_set_visible (self->comment_slot, length > 0);
  if (length == 0)
    return;

  if (self->comment == NULL)
    create_comment (self);
  start = g_strstrip (g_utf8_substring (comment, 0, MIN (length, MAX_COMMENT_LENGTH)));
  shown = g_strconcat (start, length > MAX_COMMENT_LENGTH ? "…" : NULL, NULL);
  gtk_label_set_text (self->comment, shown);
}

static void
set_choice (GtkWidget *button, const char *label, const char *action)
{
  gtk_button_set_label (GTK_BUTTON (button), label);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
}

static void
show_result (QpGamePage *self, const QpGame *game, QpResult result)
{
  g_autofree char *headline = qp_result_get_headline (game, result);
  g_autofree char *detail = qp_result_get_detail (game, result);

  gtk_label_set_text (self->headline, headline);
  gtk_label_set_text (self->detail, detail);
  set_choice (self->first_choice, _ ("Rematch"), "win.rematch");
  set_choice (self->second_choice, _ ("Review"), "win.first");
}

static void
show_count (QpGamePage *self, const QpGame *game, const QpCount *count)
{
  g_autofree char *headline = NULL;

  if (count == NULL)
    headline = g_strdup (_ ("Counting…"));
  else if (qp_count_get_result (count).winner == QP_SIDE_NONE)
    headline = g_strdup (_ ("Equal points"));
  else
    headline = g_strdup_printf (_ ("%s leads by %g"),
                                qp_game_get_side_name (game, qp_count_get_result (count).winner),
                                qp_count_get_result (count).margin);

  gtk_label_set_text (self->headline, headline);
  gtk_label_set_text (self->detail, _ ("Click stones to mark them dead or alive."));
  set_choice (self->first_choice, _ ("Accept"), "win.accept-count");
  set_choice (self->second_choice, _ ("Resume Play"), "win.resume");
}

static void
update_controls (QpGamePage *self, const QpRecord *record)
{
  const QpStatus *status = qp_match_get_status (self->match);
  gboolean watching = qp_match_get_level (self->match, QP_SIDE_FIRST) != QP_LEVEL_HUMAN
                      && qp_match_get_level (self->match, QP_SIDE_SECOND) != QP_LEVEL_HUMAN;
  gboolean pausable = status->paused || (watching && status->thinking);

  gtk_button_set_label (GTK_BUTTON (self->pause_button),
                        status->paused ? _ ("Play On") : _ ("Pause"));
  gtk_widget_set_visible (self->pause_button, pausable);
  gtk_widget_set_visible (self->resign_button, !pausable);
  gtk_widget_set_visible (self->pass_button,
                          !pausable
                            && qp_game_is_legal (qp_record_get_game (record),
                                                 qp_record_get_position (record), QP_MOVE_PASS));
}

static void
update (QpGamePage *self, QpChange change)
{
  const QpRecord *record = qp_match_get_record (self->match);
  const QpStatus *status = qp_match_get_status (self->match);

  if (change == QP_CHANGE_PROGRESS)
    return;

  qp_move_list_show (self->moves, self->match, qp_board_view_get_look (self->board)->style);
  update_comment (self, record);
  update_controls (self, record);

  gtk_widget_set_visible (self->banner, status->phase != QP_PHASE_PLAYING);
  if (status->phase == QP_PHASE_OVER)
    show_result (self, qp_record_get_game (record), status->result);
  else if (status->phase == QP_PHASE_COUNTING)
    show_count (self, qp_record_get_game (record), status->count);
}

/* The side that sits at the far edge of the board is listed above the other. */
static void
order_seats (QpGamePage *self, gboolean flipped)
{
  gboolean far_side_first =
    qp_record_get_game (qp_match_get_record (self->match))->board->input == QP_INPUT_SLIDE
    && !flipped;

  gtk_box_reorder_child_after (GTK_BOX (self->seats), self->seat_rows[far_side_first], NULL);
}

void
qp_game_page_set_look (QpGamePage *self, const QpLook *look)
{
  qp_board_view_set_look (self->board, look);
  order_seats (self, look->flipped);
  update (self, QP_CHANGE_STATE);
}

void
qp_game_page_set_match (QpGamePage *self, QpMatch *match, const QpLook *look)
{
  if (self->match != NULL)
    g_signal_handlers_disconnect_by_data (self->match, self);
  g_set_object (&self->match, match);
  g_signal_connect_object (match, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);

  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    {
      if (self->seat_rows[side] != NULL)
        gtk_box_remove (GTK_BOX (self->seats), self->seat_rows[side]);
      gtk_box_append (GTK_BOX (self->seats), self->seat_rows[side] = qp_seat_row_new (match, side));
    }

  qp_board_view_set_match (self->board, match);
  qp_game_page_set_look (self, look);
}

QpBoardView *
qp_game_page_get_board (QpGamePage *self)
{
  return self->board;
}

void
qp_game_page_set_folded (QpGamePage *self, gboolean folded)
{
  GtkWidget *home = folded ? self->board_column : self->panel;
  g_autoptr (GtkWidget) footer = g_object_ref (self->footer);

  if (gtk_widget_get_parent (footer) == home)
    return;

  gtk_box_remove (GTK_BOX (gtk_widget_get_parent (footer)), footer);
  gtk_box_append (GTK_BOX (home), footer);
  gtk_widget_set_visible (self->panel, !folded);
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self->banner),
                                  folded ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL);
}

int
qp_game_page_get_panel_width (QpGamePage *self)
{
  return gtk_widget_get_visible (self->panel) ? gtk_widget_get_width (self->panel) : 0;
}

static void
qp_game_page_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), QP_TYPE_GAME_PAGE);
  G_OBJECT_CLASS (qp_game_page_parent_class)->dispose (object);
  g_clear_object (&QP_GAME_PAGE (object)->match);
}

static void
qp_game_page_class_init (QpGamePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = qp_game_page_dispose;
  g_type_ensure (QP_TYPE_BOARD_VIEW);
  g_type_ensure (QP_TYPE_MOVE_LIST);

  gtk_widget_class_set_template_from_resource (widget_class, QP_RESOURCE_PATH "/ui/game-page.ui");
  gtk_widget_class_bind_template_child (widget_class, QpGamePage, board_column);
  gtk_widget_class_bind_template_child (widget_class, QpGamePage, board);
  gtk_widget_class_bind_template_child (widget_class, QpGamePage, panel);
  gtk_widget_class_bind_template_child (widget_class, QpGamePage, seats);
  gtk_widget_class_bind_template_child (widget_class, QpGamePage, moves);
  gtk_widget_class_bind_template_child (widget_class, QpGamePage, comment_slot);
  gtk_widget_class_bind_template_child (widget_class, QpGamePage, footer);
  gtk_widget_class_bind_template_child (widget_class, QpGamePage, banner);
  gtk_widget_class_bind_template_child (widget_class, QpGamePage, headline);
  gtk_widget_class_bind_template_child (widget_class, QpGamePage, detail);
  gtk_widget_class_bind_template_child (widget_class, QpGamePage, first_choice);
  gtk_widget_class_bind_template_child (widget_class, QpGamePage, second_choice);
  gtk_widget_class_bind_template_child (widget_class, QpGamePage, steps);
  gtk_widget_class_bind_template_child (widget_class, QpGamePage, pause_button);
  gtk_widget_class_bind_template_child (widget_class, QpGamePage, pass_button);
  gtk_widget_class_bind_template_child (widget_class, QpGamePage, resign_button);
}

static void
qp_game_page_init (QpGamePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_box_append (GTK_BOX (self->steps),
                  qp_icon_button_new ("first", _ ("Start of the Game"), "win.first"));
  gtk_box_append (GTK_BOX (self->steps),
                  qp_icon_button_new ("back", _ ("Previous Move"), "win.back"));
  gtk_box_append (GTK_BOX (self->steps),
                  qp_icon_button_new ("forward", _ ("Next Move"), "win.forward"));
  gtk_box_append (GTK_BOX (self->steps),
                  qp_icon_button_new ("last", _ ("End of the Game"), "win.last"));
}

QpGamePage *
qp_game_page_new (void)
{
  return g_object_new (QP_TYPE_GAME_PAGE, NULL);
}
