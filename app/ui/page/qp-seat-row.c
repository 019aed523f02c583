#include "qp-seat-row.h"

#include "qp-clock-view.h"
#include "qp-computer.h"
#include "qp-external-engine.h"
#include "qp-hinter.h"
#include "qp-icon.h"
#include "qp-seat-editor.h"
#include "qp-summary.h"
#include "qp-widgets.h"

#include <glib/gi18n.h>

#define MAX_PICTURES 16 /* of captured pieces */

struct _QpSeatRow
{
  GtkBox parent;
  QpMatch *match;
  QpSide side;
  QpSettings *settings;
  QpBoardView *board;
  guint8 taken[MAX_PICTURES]; /* by kind, up to a 0 */
  GtkWidget *captures;
  QpIcon *disc;
  GtkLabel *name;
  GtkLabel *rank;
  GtkLabel *detail;
  GtkProgressBar *progress;
  GtkWidget *button;
  GtkWidget *arrow;
  GtkWidget *popover; /* made when first needed */
};

G_DEFINE_FINAL_TYPE (QpSeatRow, qp_seat_row, GTK_TYPE_BOX)

static const QpGame *
get_game (QpSeatRow *self)
{
  return qp_record_get_game (qp_match_get_record (self->match));
}

static char *
get_name (QpSeatRow *self)
{
  QpPlayer *player = qp_match_get_player (self->match, self->side);
  g_autofree char *recorded =
    qp_label_player_name (qp_record_get_player (qp_match_get_record (self->match), self->side));

  if (player != NULL)
    return g_strdup (qp_player_get_info (player)->label);
  if (recorded == NULL && qp_match_is_remote (self->match))
    return g_strdup (_ ("Open seat"));
  if (recorded != NULL && qp_match_get_own_side (self->match) == self->side)
    return g_strdup_printf (_ ("%s (you)"), recorded);
  if (recorded != NULL)
    return qp_text_start (recorded, 100);
  return g_strdup (qp_match_get_level (self->match, qp_side_other (self->side)) != QP_LEVEL_HUMAN
                     ? _ ("You")
                     : _ ("Player"));
}

static char *
get_detail (QpSeatRow *self, gboolean to_move)
{
  const QpGame *game = get_game (self);
  const QpStatus *status = qp_match_get_status (self->match);
  GString *text = g_string_new (qp_game_get_side_name (game, self->side));

  if (status->score != NULL)
    g_string_append_printf (
      text, status->score->points[self->side] == 1 ? _ (" · %g point") : _ (" · %g points"),
      status->score->points[self->side]);
  else if (game->rules->get_captures != NULL)
    g_string_append_printf (
      text,
      game->conventions->has_faces ? C_ ("pieces", " · %d captured")
                                   : C_ ("stones", " · %d captured"),
      game->rules->get_captures (qp_record_get_position (qp_match_get_record (self->match)),
                                 self->side));
  if (to_move && !qp_match_read_clock (self->match, self->side, &(QpClockFace){ 0 }))
    g_string_append (text, status->thinking ? _ (" · thinking…") : _ (" · to move"));
  return g_string_free (text, FALSE);
}

/* Like pieces overlap, and all do where there is little room. */
static void
draw_captures (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  QpSeatRow *self = data;
  double size = MIN (height, get_game (self)->conventions->has_faces ? 20 : 12) - 1;
  double offsets[MAX_PICTURES] = { 0 }, squeeze;
  int count = self->taken[0] != 0;

  for (; count > 0 && count < MAX_PICTURES && self->taken[count] != 0; count++)
    offsets[count] =
      offsets[count - 1] + (self->taken[count] == self->taken[count - 1] ? 5 : size + 2);
  if (count == 0 || width < size + 2)
    return;

  squeeze = MIN (1, (width - size - 2) / MAX (offsets[count - 1], 1));
  for (int i = 0; i < count; i++)
    qp_board_view_draw_piece (self->board, cr, self->taken[i],
                              width - size / 2 - 1 - (offsets[count - 1] - offsets[i]) * squeeze,
                              height / 2.0, size / 2);
}

static void
update_captures (QpSeatRow *self)
{
  guint8 taken[MAX_PICTURES] = { 0 };

  qp_summary_list_captures (qp_match_get_record (self->match), self->side, taken, MAX_PICTURES);
  if (memcmp (taken, self->taken, sizeof taken) != 0)
    gtk_widget_queue_draw (self->captures);
  memcpy (self->taken, taken, sizeof taken);
}

static void
update (QpSeatRow *self, QpChange change)
{
  const QpStatus *status = qp_match_get_status (self->match);
  gboolean to_move = status->phase == QP_PHASE_PLAYING && status->turn == self->side;
  const QpHint *hint = qp_hinter_get_hint (qp_hinter_get (self->match));
  double progress = !to_move           ? 0
                    : hint->thinking   ? hint->progress
                    : status->thinking ? status->progress
                                       : 0;
  g_autofree char *name = NULL;
  g_autofree char *detail = NULL;
  g_autofree char *rank = NULL;
  g_autofree char *both = NULL;

  if (progress != gtk_progress_bar_get_fraction (self->progress))
    gtk_progress_bar_set_fraction (self->progress, progress);
  if (change == QP_CHANGE_PROGRESS)
    return;

  name = get_name (self);
  detail = get_detail (self, to_move);
  gtk_label_set_text (self->name, name);
  gtk_label_set_text (self->detail, detail);
  gtk_label_set_text (self->rank,
                      rank = qp_summary_get_rank (qp_match_get_record (self->match), self->side));
  update_captures (self);
  both = g_strconcat (name, *rank != '\0' ? " " : "", rank, " · ", detail, NULL);
  qp_widget_set_name (self->button, both);
  gtk_widget_set_visible (self->arrow, !qp_match_is_remote (self->match));
  gtk_widget_set_can_target (self->button, !qp_match_is_remote (self->match));
  gtk_widget_set_focusable (self->button, !qp_match_is_remote (self->match));
  qp_widget_set_class (self, "to-move", to_move);
}

static void
on_level_chosen (QpSeatRow *self, QpSeatEditor *editor)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.set-level", "(si)",
                              get_game (self)->identity->sides[self->side].id,
                              qp_seat_editor_get_level (editor));
}

static void
add_choice (QpSeatRow *self, GtkWidget *box, const char *label, const char *action,
            GVariant *target)
{
  GtkWidget *button =
    g_object_new (GTK_TYPE_BUTTON, "child", qp_line_new (label, NULL), "has-frame", FALSE,
                  "action-target", target, "action-name", action, NULL);

  g_signal_connect_swapped (button, "clicked", G_CALLBACK (gtk_popover_popdown), self->popover);
  gtk_box_append (GTK_BOX (box), button);
}

/* A button for each outside engine, and a last one for the form. */
static void
add_engines (QpSeatRow *self, GtkWidget *box)
{
  g_auto (GStrv) commands = qp_external_engine_list (self->settings, get_game (self));

  gtk_box_append (GTK_BOX (box), gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  for (char **command = commands; *command != NULL; command++)
    {
      g_autofree char *name =
        qp_external_engine_get_name (self->settings, get_game (self), *command);

      add_choice (
        self, box, name, "win.set-engine",
        g_variant_new ("(ss)", get_game (self)->identity->sides[self->side].id, *command));
    }
  add_choice (self, box, _ ("Other Engines…"), "win.engines", NULL);
}

static void
on_clicked (QpSeatRow *self)
{
  GtkWidget *editor = g_object_new (QP_TYPE_SEAT_EDITOR, NULL);

  qp_seat_editor_set_game (QP_SEAT_EDITOR (editor), get_game (self));
  qp_seat_editor_set_level (QP_SEAT_EDITOR (editor), qp_match_get_level (self->match, self->side));
  g_signal_connect_swapped (editor, "changed", G_CALLBACK (on_level_chosen), self);
  if (self->popover == NULL)
    gtk_widget_set_parent (self->popover = gtk_popover_new (), GTK_WIDGET (self));
  if (get_game (self)->protocol != NULL)
    add_engines (self, editor);
  gtk_popover_set_child (GTK_POPOVER (self->popover), editor);
  gtk_popover_popup (GTK_POPOVER (self->popover));
}

GtkWidget *
qp_seat_row_new (QpMatch *match, QpSide side, QpSettings *settings, QpSounds *sounds,
                 QpBoardView *board)
{
  QpSeatRow *self = g_object_new (QP_TYPE_SEAT_ROW, NULL);

  self->match = g_object_ref (match);
  self->side = side;
  self->settings = settings;
  self->board = board;
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->captures), draw_captures, self, NULL);
  g_signal_connect_object (settings, "look-changed", G_CALLBACK (gtk_widget_queue_draw),
                           self->captures, G_CONNECT_SWAPPED);
  qp_icon_set_color (self->disc, get_game (self)->identity->sides[side].color);
  if (qp_match_read_clock (match, side, &(QpClockFace){ 0 }))
    gtk_widget_insert_before (qp_clock_view_new (match, side, sounds),
                              gtk_widget_get_parent (self->arrow), self->arrow);

  g_signal_connect_object (match, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self, QP_CHANGE_STATE);
  return GTK_WIDGET (self);
}

static void
qp_seat_row_dispose (GObject *object)
{
  g_clear_pointer (&QP_SEAT_ROW (object)->popover, gtk_widget_unparent);
  G_OBJECT_CLASS (qp_seat_row_parent_class)->dispose (object);
  g_clear_object (&QP_SEAT_ROW (object)->match);
}

static void
qp_seat_row_class_init (QpSeatRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = qp_seat_row_dispose;
  gtk_widget_class_set_css_name (widget_class, "seat");
  gtk_widget_class_set_template_from_resource (widget_class, QP_TEMPLATE ("page/seat-row"));
  gtk_widget_class_bind_template_child (widget_class, QpSeatRow, button);
  gtk_widget_class_bind_template_child (widget_class, QpSeatRow, disc);
  gtk_widget_class_bind_template_child (widget_class, QpSeatRow, name);
  gtk_widget_class_bind_template_child (widget_class, QpSeatRow, rank);
  gtk_widget_class_bind_template_child (widget_class, QpSeatRow, captures);
  gtk_widget_class_bind_template_child (widget_class, QpSeatRow, detail);
  gtk_widget_class_bind_template_child (widget_class, QpSeatRow, arrow);
  gtk_widget_class_bind_template_child (widget_class, QpSeatRow, progress);
  gtk_widget_class_bind_template_callback (widget_class, on_clicked);
}

static void
qp_seat_row_init (QpSeatRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
