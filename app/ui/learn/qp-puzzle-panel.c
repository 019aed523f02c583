#include "qp-puzzle-panel.h"

#include "qp-icon.h"
#include "qp-prompt-bar.h"
#include "qp-widgets.h"

#include <glib/gi18n.h>

#define MAX_TITLE 200 /* characters */
#define MAX_TEXT 3000
#define MAX_STARS 5

struct _QpPuzzlePanel
{
  GtkBox parent;
  GtkLabel *place, *stars, *headline, *text, *verdict, *note, *outcome, *rating, *footnote;
  GtkWidget *bar, *feedback, *retry, *prompts, *prompt;
  GtkWidget *help, *solution, *pass, *afterwards, *previous, *next, *chooser;
  GtkSpinButton *number;
  GtkAdjustment *scroll;
  guint shown_number;
  gboolean reveals; /* what the last move has brought, where the words do not all fit */
};

G_DEFINE_FINAL_TYPE (QpPuzzlePanel, qp_puzzle_panel, GTK_TYPE_BOX)

const char *
qp_puzzle_get_tone (const QpPuzzleState *state)
{
  if (state->phase == QP_PUZZLE_SOLVED)
    return "solved";
  return state->erred && state->attempt != QP_ATTEMPT_UNLISTED && state->phase != QP_PUZZLE_JUDGING
             && (state->n_hints == 0 || qp_puzzle_state_is_wrong (state))
           ? "wrong"
           : NULL;
}

static void
set_text (GtkLabel *label, const char *text, glong max_characters)
{
  g_autofree char *start = qp_text_start (text, max_characters);

  if (!g_str_equal (start, gtk_label_get_text (label)))
    gtk_label_set_text (label, start);
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
}

static gboolean
reveal_feedback (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  QpPuzzlePanel *self = QP_PUZZLE_PANEL (widget);
  GtkWidget *words = gtk_widget_get_parent (self->feedback);
  graphene_rect_t bounds;

  if (self->reveals && gtk_widget_compute_bounds (self->feedback, words, &bounds))
    gtk_adjustment_clamp_page (self->scroll, bounds.origin.y, gtk_widget_get_height (words));
  return G_SOURCE_REMOVE;
}

/* It comes in the midst of a layout, which would undo any scrolling. */
static void
on_scroll_changed (QpPuzzlePanel *self)
{
  if (self->reveals)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), reveal_feedback, NULL, NULL);
}

void
qp_puzzle_panel_tell (QpPuzzlePanel *self, const char *verdict, const char *note, const char *tone)
{
  set_text (self->verdict, verdict, MAX_TEXT);
  set_text (self->note, note, MAX_TEXT);
  g_object_set (self->feedback, "visible", verdict != NULL, "css-classes",
                (const char *[]){ "verdict", tone, NULL }, NULL);
  self->reveals |= g_strcmp0 (tone, "wrong") == 0;
  on_scroll_changed (self);
}

static void
show_stars (QpPuzzlePanel *self, int count)
{
  g_autoptr (GString) stars = g_string_new (NULL);
  g_autofree char *name = g_strdup_printf (_ ("Difficulty: %d of %d"), count, MAX_STARS);

  for (int i = 0; i < MAX_STARS; i++)
    g_string_append (stars, i < count ? "★" : "☆");
  set_text (self->stars, count > 0 ? stars->str : NULL, MAX_STARS + 1);
  gtk_widget_set_tooltip_text (qp_widget_set_name (self->stars, name), name);
}

static void
on_number_changed (QpPuzzlePanel *self)
{
  int number = gtk_spin_button_get_value_as_int (self->number);

  if (number != (int) self->shown_number && self->shown_number > 0)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.pick", "i", number);
}

static void
show_number (QpPuzzlePanel *self, guint number, guint count)
{
  self->shown_number = 0;
  gtk_widget_set_visible (self->chooser, count > 1);
  gtk_adjustment_configure (gtk_spin_button_get_adjustment (self->number), number, 1,
                            MAX (count, 1), 1, 10, 0);
  self->shown_number = number;
}

static void
show_buttons (QpPuzzlePanel *self, const QpCaptions *captions, const QpPuzzleState *state)
{
  gboolean over = qp_puzzle_state_is_over (state), lesson = state->kind == QP_PUZZLE_LESSON;

  gtk_widget_set_visible (self->retry,
                          state->phase == QP_PUZZLE_REFUTED
                            || (state->phase == QP_PUZZLE_WRONG && state->n_shown > 0));
  gtk_widget_set_visible (self->help, !over);
  gtk_widget_set_visible (self->solution, state->kind != QP_PUZZLE_GUESS);
  gtk_widget_set_visible (self->afterwards, over && !lesson);
  g_object_set (self->previous, "visible", captions->next_label != NULL, "label",
                lesson ? C_ ("lesson", "Back") : _ ("Previous"), NULL);
  g_object_set (self->next, "visible", captions->next_label != NULL, "label",
                captions->next_label ?: "", NULL);
  qp_widget_set_class (self->next, "suggested-action", over && captions->has_next);
}

void
qp_puzzle_panel_show (QpPuzzlePanel *self, const QpCaptions *captions, QpPuzzle *puzzle,
                      gboolean offers_pass)
{
  static const QpPuzzleState none = { QP_PUZZLE_LESSON, QP_PUZZLE_SHOWN };
  const QpPuzzleState *state = puzzle != NULL ? qp_puzzle_get_state (puzzle) : &none;

  set_text (self->place, captions->place ?: "", MAX_TITLE);
  set_text (self->headline, captions->headline, MAX_TITLE);
  set_text (self->text, captions->text, MAX_TEXT);
  set_text (self->outcome, captions->outcome, MAX_TITLE);
  set_text (self->rating, captions->rating, MAX_TITLE);
  set_text (self->footnote, captions->footnote, MAX_TITLE);
  show_stars (self, captions->stars);
  show_number (self, captions->number, captions->count);
  g_object_set (self->bar, "visible", captions->fraction > 0, "fraction", captions->fraction, NULL);
  show_buttons (self, captions, state);
  gtk_widget_set_visible (self->pass, offers_pass);

  qp_widget_remove (&self->prompt);
  if (state->phase == QP_PUZZLE_ASKING)
    self->prompt = qp_prompt_bar_new (qp_puzzle_get_match (puzzle));
  if (self->prompt != NULL)
    gtk_box_append (GTK_BOX (self->prompts), self->prompt);
  gtk_widget_set_visible (self->prompts, self->prompt != NULL);

  self->reveals = state->missed || state->n_found > 0;
  if (!self->reveals)
    gtk_adjustment_set_value (self->scroll, 0);
}

static void
qp_puzzle_panel_class_init (QpPuzzlePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (QP_TYPE_ICON);
  gtk_widget_class_set_template_from_resource (widget_class, QP_TEMPLATE ("learn/puzzle-panel"));
  gtk_widget_class_bind_template_child (widget_class, QpPuzzlePanel, place);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzlePanel, stars);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzlePanel, headline);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzlePanel, text);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzlePanel, verdict);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzlePanel, note);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzlePanel, outcome);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzlePanel, rating);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzlePanel, footnote);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzlePanel, bar);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzlePanel, feedback);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzlePanel, retry);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzlePanel, prompts);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzlePanel, help);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzlePanel, solution);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzlePanel, pass);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzlePanel, afterwards);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzlePanel, previous);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzlePanel, next);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzlePanel, chooser);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzlePanel, number);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzlePanel, scroll);
  gtk_widget_class_bind_template_callback (widget_class, on_scroll_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_number_changed);
}

static void
qp_puzzle_panel_init (QpPuzzlePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
