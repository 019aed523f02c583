#include "qp-setup-bar.h"

#include "qp-dialog.h"
#include "qp-icon.h"

#include <glib/gi18n.h>

#define PIECE_SIZE 26

struct _QpSetupBar
{
  GtkBox parent;
  const QpGame *game;
  QpBoardView *board;
  QpGrid grid;
  QpPiece pieces[QP_MAX_POINTS];
  QpPiece chosen; /* of kind 0 for the eraser */
  GtkDropDown *turn;
};

G_DEFINE_FINAL_TYPE (QpSetupBar, qp_setup_bar, GTK_TYPE_BOX)

QpScene *
qp_setup_bar_build_scene (QpSetupBar *self)
{
  QpScene *scene = qp_scene_new (self->grid);

  for (QpPoint point = 0; point < qp_grid_count (self->grid); point++)
    if (self->pieces[point].kind != 0)
      qp_scene_put (scene, point, self->pieces[point].kind, self->pieces[point].side);
  return scene;
}

QpSide
qp_setup_bar_get_turn (QpSetupBar *self)
{
  return (QpSide) gtk_drop_down_get_selected (self->turn);
}

static void
show (QpSetupBar *self)
{
  qp_board_view_show_draft (self->board, qp_setup_bar_build_scene (self));
}

void
qp_setup_bar_stroke (QpSetupBar *self, QpPoint from, QpPoint to)
{
  QpPiece held = self->pieces[from];

  self->pieces[from] = (QpPiece){ 0 };
  if (to != QP_POINT_NONE && to != from && held.kind != 0)
    self->pieces[to] = held;
  else if (to != QP_POINT_NONE && (to != from || held.kind != self->chosen.kind))
    self->pieces[to] = self->chosen;
  show (self);
}

/* With no @position the board is cleared. */
static void
load (QpSetupBar *self, const QpPosition *position)
{
  g_autoptr (QpScene) scene = position != NULL
                                ? qp_game_build_scene (self->game, position, QP_MOVE_NONE)
                                : qp_scene_new (self->grid);

  for (QpPoint point = 0; point < qp_grid_count (self->grid); point++)
    self->pieces[point] = qp_scene_get_piece (scene, point);
  show (self);
}

static void
on_clear (QpSetupBar *self)
{
  load (self, NULL);
}

static void
on_fill (QpSetupBar *self)
{
  g_autoptr (QpOptions) options = qp_options_new (self->game->options->game);
  g_auto (QpOwnedPosition) start = { self->game, self->game->rules->create (options, NULL) };

  load (self, start.position);
}

static void
on_chosen (GtkToggleButton *button, QpSetupBar *self)
{
  const QpPieceInfo *info = g_object_get_data (G_OBJECT (button), "piece");

  if (gtk_toggle_button_get_active (button))
    self->chosen =
      info != NULL ? (QpPiece){ (guint8) info->kind, (guint8) info->side } : (QpPiece){ 0 };
}

static void
draw_piece (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  QpSetupBar *self = data;
  const QpPieceInfo *info =
    g_object_get_data (G_OBJECT (gtk_widget_get_parent (GTK_WIDGET (area))), "piece");
  const QpLook *look = qp_board_view_get_look (self->board);
  double radius = PIECE_SIZE / 2.0 - 0.5;

  cairo_translate (cr, width / 2.0, height / 2.0);
  cairo_arc (cr, 0, 0, radius + 0.5, 0, 2 * G_PI);
  qp_set_color (cr, 0, 0.35);
  cairo_fill (cr);
  self->game->board->draw_piece (
    cr,
    &(QpCanvas){ self->grid, .cell = radius / self->game->board->radius, .line = 1,
                 .radius = radius, .theme = look->theme, .style = look->style },
    info->kind, 0);
}

static GtkWidget *
create_palette (QpSetupBar *self)
{
  GtkWidget *palette = g_object_new (GTK_TYPE_BOX, "halign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *eraser = qp_icon_toggle_new ("delete", _ ("Remove Pieces"), NULL);

  gtk_widget_add_css_class (palette, "palette");
  for (const QpPieceInfo *info = self->game->setup->pieces; info->kind != 0; info++)
    {
      const char *name = qp_game_translate (self->game, info->name);
      GtkWidget *area = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", PIECE_SIZE,
                                      "content-height", PIECE_SIZE, NULL);
      GtkWidget *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", area, "group", eraser,
                                        "tooltip-text", name, "focus-on-click", FALSE, NULL);

      g_object_set_data (G_OBJECT (button), "piece", (gpointer) info);
      qp_widget_set_name (button, name);
      gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw_piece, self, NULL);
      g_signal_connect (button, "toggled", G_CALLBACK (on_chosen), self);
      gtk_box_append (GTK_BOX (palette), button);
    }
  g_signal_connect (eraser, "toggled", G_CALLBACK (on_chosen), self);
  gtk_box_append (GTK_BOX (palette), eraser);
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (gtk_widget_get_first_child (palette)), TRUE);
  return palette;
}

static GtkWidget *
add_button (GtkWidget *row, const char *label, const char *tooltip, const char *action)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "tooltip-text", tooltip,
                                    "action-name", action, "focus-on-click", FALSE, NULL);

  gtk_box_append (GTK_BOX (row), button);
  return button;
}

static GtkWidget *
create_commands (QpSetupBar *self, QpSide turn)
{
  GtkWidget *row = g_object_new (GTK_TYPE_BOX, "spacing", 4, NULL);
  g_autofree char *first =
    g_strdup_printf (_ ("%s to move"), qp_game_get_side_name (self->game, QP_SIDE_FIRST));
  g_autofree char *second =
    g_strdup_printf (_ ("%s to move"), qp_game_get_side_name (self->game, QP_SIDE_SECOND));

  self->turn =
    GTK_DROP_DOWN (gtk_drop_down_new_from_strings ((const char *[]){ first, second, NULL }));
  gtk_drop_down_set_selected (self->turn, (guint) turn);
  gtk_box_append (GTK_BOX (row), qp_widget_set_name (self->turn, _ ("Side to move")));
  g_signal_connect_swapped (add_button (row, _ ("Clear"), _ ("Take every piece off"), NULL),
                            "clicked", G_CALLBACK (on_clear), self);
  if (self->game->conventions->has_home_sides)
    g_signal_connect_swapped (
      add_button (row, _ ("Start"), _ ("The usual starting position"), NULL), "clicked",
      G_CALLBACK (on_fill), self);

  g_object_set (add_button (row, _ ("Cancel"), NULL, "win.set-up-cancel"), "hexpand", TRUE,
                "halign", GTK_ALIGN_END, NULL);
  add_button (row, _ ("Keep"), _ ("Put this position in the record"), "win.set-up-keep");
  gtk_widget_add_css_class (
    add_button (row, _ ("Play"), _ ("Play this position against the computer"), "win.set-up-play"),
    "suggested-action");
  return row;
}

QpSetupBar *
qp_setup_bar_new (QpMatch *match, QpBoardView *board)
{
  QpSetupBar *self =
    g_object_new (QP_TYPE_SETUP_BAR, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
  const QpPosition *position = qp_record_get_position (qp_match_get_record (match));

  self->game = qp_record_get_game (qp_match_get_record (match));
  self->board = board;
  self->grid = self->game->board->get_grid (position);
  gtk_widget_add_css_class (GTK_WIDGET (self), "tools");
  gtk_box_append (GTK_BOX (self), create_palette (self));
  gtk_box_append (GTK_BOX (self), create_commands (self, self->game->rules->get_turn (position)));
  load (self, position);
  return self;
}

static void
qp_setup_bar_class_init (QpSetupBarClass *klass)
{
}

static void
qp_setup_bar_init (QpSetupBar *self)
{
}
