#include "qp-analysis-view.h"

#include "qp-analysis-overlay.h"
#include "qp-computer.h"
#include "qp-widgets.h"

#include <glib/gi18n.h>

#define N_ROWS 3
#define LINE_PLIES 6

#if GTK_CHECK_VERSION(4, 12, 0)
#define HIDDEN_STATES (GDK_TOPLEVEL_STATE_MINIMIZED | GDK_TOPLEVEL_STATE_SUSPENDED)
#else
#define HIDDEN_STATES GDK_TOPLEVEL_STATE_MINIMIZED
#endif

typedef struct
{
  GtkWidget *button;
  GtkLabel *value;
  GtkLabel *line;
} Row;

struct _QpAnalysisView
{
  GtkBox parent;
  QpMatch *match;
  QpAnalysis *analysis;
  QpBoardView *board;
  char *name;   /* of another engine, or NULL */
  double share; /* the first side's, as the bar last showed it */
  int previewed;
  GtkLabel *summary;
  GtkWidget *bar;
  Row rows[N_ROWS];
};

G_DEFINE_FINAL_TYPE (QpAnalysisView, qp_analysis_view, GTK_TYPE_BOX)

static const QpGame *
get_game (QpAnalysisView *self)
{
  return qp_record_get_game (qp_match_get_record (self->match));
}

static void
draw_bar (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  QpAnalysisView *self = data;

  qp_set_color (cr, get_game (self)->identity->sides[QP_SIDE_SECOND].color, 1);
  cairo_paint (cr);
  cairo_rectangle (cr, 0, 0, width * self->share, height);
  qp_set_color (cr, get_game (self)->identity->sides[QP_SIDE_FIRST].color, 1);
  cairo_fill (cr);
  cairo_rectangle (cr, 0, 0, width / 2.0, height);
  cairo_rectangle (cr, width / 2.0, 0, width / 2.0, height);
  qp_set_color (cr, 0x909090, 0.8);
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);
}

static char *
summarise (QpAnalysisView *self, const QpReport *report)
{
  const QpCandidate *best = &report->candidates[0];
  QpSide turn = qp_match_get_status (self->match)->turn;
  const char *leader =
    qp_game_get_side_name (get_game (self), best->winrate >= 0.5 ? turn : qp_side_other (turn));
  double percent = 100 * MAX (best->winrate, 1 - best->winrate);

  if (best->winrate < 0)
    return g_strdup (_ ("Its choice"));

  self->share = turn == QP_SIDE_FIRST ? best->winrate : 1 - best->winrate;
  if (best->mate != 0)
    return g_strdup_printf (_ ("%s wins in %d"), leader, ABS (best->mate));
  if (report->has_territory)
    return g_strdup_printf (_ ("%s %.0f%%, by %.1f points"), leader, percent,
                            MAX (best->winrate >= 0.5 ? best->lead : -best->lead, 0));
  return g_strdup_printf ("%s %.0f%%", leader, percent);
}

static void
show_row (QpAnalysisView *self, const Row *row, const QpCandidate *candidate)
{
  g_auto (QpOwnedPosition) line = qp_owned_position_copy (
    get_game (self), qp_record_get_position (qp_match_get_record (self->match)));
  g_autofree char *value =
    candidate->length > 0 ? qp_analysis_overlay_format_value (candidate) : NULL;
  g_autoptr (GString) moves = g_string_new (NULL);

  for (int i = 0; i < MIN (candidate->length, LINE_PLIES); i++)
    {
      g_autofree char *label = qp_game_label_move (line.game, line.position, candidate->line[i],
                                                   qp_board_view_get_look (self->board)->style);

      g_string_append_printf (moves, "%s  ", label);
      qp_game_play (line.game, line.position, candidate->line[i], NULL);
    }
  gtk_label_set_text (row->value, value);
  gtk_label_set_text (row->line, moves->str);
  gtk_widget_set_sensitive (row->button, candidate->length > 0);
}

static void
update (QpAnalysisView *self)
{
  const QpReport *report = qp_analysis_get_report (self->analysis);
  g_autofree char *summary =
    report != NULL ? summarise (self, report)
                   : g_strdup (qp_analysis_is_thinking (self->analysis) ? _ ("Analysing…")
                                                                        : _ ("Nothing to analyse"));
  g_autofree char *text = g_strjoin (" · ", summary, self->name, NULL);

  gtk_label_set_text (self->summary, text);
  gtk_widget_queue_draw (self->bar);
  for (int i = 0; i < N_ROWS; i++)
    show_row (self, &self->rows[i],
              report != NULL && i < report->n_candidates ? &report->candidates[i]
                                                         : &(QpCandidate){ { 0 } });
  qp_board_view_show_overlay (self->board, report, self->previewed);
}

static int
get_index (gpointer object)
{
  return GPOINTER_TO_INT (g_object_get_data (object, "index"));
}

static void
on_pointer (GtkEventControllerMotion *motion, GParamSpec *spec, QpAnalysisView *self)
{
  if (gtk_event_controller_motion_contains_pointer (motion))
    self->previewed = get_index (motion);
  else if (self->previewed == get_index (motion))
    self->previewed = -1;
  if (self->analysis != NULL)
    qp_board_view_show_overlay (self->board, qp_analysis_get_report (self->analysis),
                                self->previewed);
}

static void
on_clicked (GtkWidget *button, QpAnalysisView *self)
{
  const QpReport *report = qp_analysis_get_report (self->analysis);
  g_autofree char *move = get_game (self)->notation->format_move (
    qp_record_get_position (qp_match_get_record (self->match)),
    report->candidates[get_index (button)].line[0]);

  gtk_widget_activate_action (button, "win.play", "s", move);
}

static void
add_row (QpAnalysisView *self, int index)
{
  Row *row = &self->rows[index];
  GtkWidget *face = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkEventController *motion = gtk_event_controller_motion_new ();

  row->value = g_object_new (GTK_TYPE_LABEL, "width-chars", 5, "xalign", 0.0, "css-classes",
                             (const char *[]){ "value", NULL }, NULL);
  row->line = GTK_LABEL (qp_line_new (NULL, NULL));
  row->button = g_object_new (GTK_TYPE_BUTTON, "child", face, "has-frame", FALSE, "focus-on-click",
                              FALSE, NULL);
  gtk_box_append (GTK_BOX (face), GTK_WIDGET (row->value));
  gtk_box_append (GTK_BOX (face), GTK_WIDGET (row->line));
  g_object_set_data (G_OBJECT (motion), "index", GINT_TO_POINTER (index));
  g_object_set_data (G_OBJECT (row->button), "index", GINT_TO_POINTER (index));
  g_signal_connect (motion, "notify::contains-pointer", G_CALLBACK (on_pointer), self);
  g_signal_connect (row->button, "clicked", G_CALLBACK (on_clicked), self);
  gtk_widget_add_controller (row->button, motion);
  gtk_box_append (GTK_BOX (self), row->button);
}

static void
follow_visibility (QpAnalysisView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  if (self->analysis != NULL)
    qp_analysis_set_awake (self->analysis,
                           gtk_widget_get_mapped (widget)
                             && !(gdk_toplevel_get_state (GDK_TOPLEVEL (
                                    gtk_native_get_surface (gtk_widget_get_native (widget))))
                                  & HIDDEN_STATES));
}

static void
qp_analysis_view_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (qp_analysis_view_parent_class)->map (widget);
  g_signal_connect_swapped (gtk_native_get_surface (gtk_widget_get_native (widget)),
                            "notify::state", G_CALLBACK (follow_visibility), widget);
  follow_visibility (QP_ANALYSIS_VIEW (widget));
  update (QP_ANALYSIS_VIEW (widget));
}

static void
qp_analysis_view_unmap (GtkWidget *widget)
{
  g_signal_handlers_disconnect_by_func (gtk_native_get_surface (gtk_widget_get_native (widget)),
                                        follow_visibility, widget);
  GTK_WIDGET_CLASS (qp_analysis_view_parent_class)->unmap (widget);
  follow_visibility (QP_ANALYSIS_VIEW (widget));
}

static void
qp_analysis_view_dispose (GObject *object)
{
  QpAnalysisView *self = QP_ANALYSIS_VIEW (object);

  if (self->board != NULL)
    qp_board_view_show_overlay (self->board, NULL, -1);
  g_clear_object (&self->analysis);
  g_clear_object (&self->board);
  g_clear_object (&self->match);
  g_clear_pointer (&self->name, g_free);
  G_OBJECT_CLASS (qp_analysis_view_parent_class)->dispose (object);
}

static void
qp_analysis_view_class_init (QpAnalysisViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = qp_analysis_view_dispose;
  widget_class->map = qp_analysis_view_map;
  widget_class->unmap = qp_analysis_view_unmap;
  gtk_widget_class_set_template_from_resource (widget_class, QP_TEMPLATE ("analysis-view"));
  gtk_widget_class_bind_template_child (widget_class, QpAnalysisView, summary);
  gtk_widget_class_bind_template_child (widget_class, QpAnalysisView, bar);
}

static void
qp_analysis_view_init (QpAnalysisView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->share = 0.5;
  self->previewed = -1;
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->bar), draw_bar, self, NULL);
  for (int i = 0; i < N_ROWS; i++)
    add_row (self, i);
}

GtkWidget *
qp_analysis_view_new (QpMatch *match, QpPlayer *analyst, QpBoardView *board)
{
  QpAnalysisView *self = g_object_new (QP_TYPE_ANALYSIS_VIEW, NULL);
  g_autoptr (QpPlayer) own = NULL;

  self->match = g_object_ref (match);
  self->board = g_object_ref (board);
  self->name = analyst != NULL ? g_strdup (qp_player_get_info (analyst)->name) : NULL;
  self->analysis = qp_analysis_new (
    match, analyst != NULL ? analyst : (own = qp_computer_new_analyst (get_game (self))));
  g_signal_connect_swapped (self->analysis, "changed", G_CALLBACK (update), self);
  return GTK_WIDGET (self);
}

QpAnalysis *
qp_analysis_view_get_analysis (QpAnalysisView *self)
{
  return self->analysis;
}
