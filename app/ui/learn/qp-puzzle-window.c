#include "qp-puzzle-window.h"

#include "qp-problem.h"
#include "qp-puzzle-list.h"
#include "qp-widgets.h"

#include <glib/gi18n.h>

#define MAX_NOTE 1000 /* characters */

struct _QpPuzzleWindow
{
  GtkApplicationWindow parent;
  QpSettings *settings;
  QpSounds *sounds;
  QpPuzzleKind kind;
  QpCollection *set; /* NULL unless these are problems */
  guint index;
  QpRecord *source;
  QpPuzzle *puzzle;
  QpPuzzlePhase told;

  QpBoardView *board;
  GtkLabel *place;
  GtkLabel *task;
  GtkWidget *verdict;
  GtkLabel *note;
  GtkWidget *pass;
  GtkWidget *browser; /* the rest is for a set */
  GtkFlowBox *list;
};

G_DEFINE_FINAL_TYPE (QpPuzzleWindow, qp_puzzle_window, GTK_TYPE_APPLICATION_WINDOW)

static void
enable (QpPuzzleWindow *self, const char *action, gboolean enabled)
{
  g_simple_action_set_enabled (
    G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), action)), enabled);
}

static void
show_verdict (QpPuzzleWindow *self, const char *text, const char *css_class)
{
  if (!g_str_equal (text, gtk_label_get_text (GTK_LABEL (self->verdict))) && self->puzzle != NULL)
    qp_board_view_say (self->board, text);
  g_object_set (self->verdict, "label", text, "css-classes",
                (const char *[]){ "verdict", css_class, NULL }, NULL);
}

const char *
qp_puzzle_get_tone (const QpPuzzleState *state)
{
  if (state->phase == QP_PUZZLE_SOLVED)
    return "solved";
  return state->erred && state->attempt != QP_ATTEMPT_UNLISTED && state->n_hints == 0
             && state->phase != QP_PUZZLE_JUDGING
           ? "wrong"
           : NULL;
}

static void
update_place (QpPuzzleWindow *self)
{
  const QpPuzzleState *state = qp_puzzle_get_state (self->puzzle);
  g_auto (GStrv) solved =
    qp_settings_get_solved (self->settings, qp_record_get_game (self->source));
  g_autoptr (GString) place = g_string_new (NULL);

  if (self->kind == QP_PUZZLE_GUESS)
    g_string_printf (place, _ ("%d of %d at the first try"), state->n_unaided, state->n_found);
  if (self->set != NULL)
    {
      int grade = qp_problem_get_grade (g_ptr_array_index (self->set->roots, self->index));

      g_string_printf (place, _ ("Puzzle %u of %u"), self->index + 1, self->set->roots->len);
      for (int i = 0; grade > 0 && i < 5; i++)
        g_string_append_printf (place, "%s%s", i == 0 ? "   " : "", i < grade ? "★" : "☆");
      if (state->phase == QP_PUZZLE_SOLVED || self->told == QP_PUZZLE_SOLVED)
        qp_puzzle_list_fill (self->list, self->set, self->index, (const char *const *) solved);
    }
  gtk_label_set_text (self->place, place->str);
}

static void
note_solved (QpPuzzleWindow *self)
{
  g_autofree char *id = qp_problem_get_id (qp_record_get_step (self->source, 0)->node);

  if (self->set != NULL)
    qp_settings_add_solved (self->settings, qp_record_get_game (self->source), id);
  qp_sounds_play (self->sounds, QP_SOUND_END);
}

static void
update (QpPuzzleWindow *self)
{
  const QpPuzzleState *state = qp_puzzle_get_state (self->puzzle);
  g_autofree char *verdict =
    qp_puzzle_describe (self->puzzle, qp_board_view_get_look (self->board)->style);
  g_autofree char *note = qp_text_start (state->note, MAX_NOTE);
  gboolean asking = state->phase == QP_PUZZLE_ASKING;

  if (state->phase != self->told && state->phase == QP_PUZZLE_SOLVED)
    note_solved (self);
  if (state->phase != self->told && state->phase == QP_PUZZLE_WRONG)
    qp_sounds_play (self->sounds, QP_SOUND_REFUSAL);
  update_place (self);
  self->told = state->phase;

  show_verdict (self, verdict, qp_puzzle_get_tone (state));
  gtk_label_set_text (self->note, note);
  enable (self, "hint", asking && state->n_hints < QP_PUZZLE_MAX_HINTS);
  enable (self, "pass", asking);
  enable (self, "play", asking);
  gtk_widget_set_can_target (GTK_WIDGET (self->board), asking || state->phase == QP_PUZZLE_SOLVED);
}

static void
on_match_changed (QpPuzzleWindow *self, QpChange change)
{
  if (change & QP_CHANGE_MOVED)
    qp_sounds_play (self->sounds, QP_SOUND_MOVE);
}

static void
on_refused (QpPuzzleWindow *self, const char *reason)
{
  show_verdict (self, reason, "wrong");
  qp_sounds_play (self->sounds, QP_SOUND_REFUSAL);
}

static void
apply_look (QpPuzzleWindow *self)
{
  const QpGame *game = self->puzzle != NULL ? qp_record_get_game (self->source) : NULL;
  g_autoptr (QpOptions) style = game != NULL ? qp_settings_get_style (self->settings, game) : NULL;

  if (game != NULL)
    qp_board_view_set_look (
      self->board, &(QpLook){ qp_settings_get_theme (self->settings),
                              game->conventions->has_home_sides
                                && qp_puzzle_get_state (self->puzzle)->solver == QP_SIDE_SECOND,
                              qp_settings_get_flag (self->settings, "coordinates"), style });
}

/* A puzzle with a theme, in a game that is not counted, is a forced win. */
static char *
describe_task (QpPuzzleWindow *self)
{
  const QpGame *game = qp_record_get_game (self->source);
  QpSide solver = qp_puzzle_get_state (self->puzzle)->solver;
  const char *task = self->kind == QP_PUZZLE_GUESS
                       ? _ ("Guess the move that was played")
                       : qp_problem_get_task (game, qp_record_get_step (self->source, 0)->node);
  g_autofree char *turn =
    self->kind == QP_PUZZLE_PROBLEM && task != NULL && game->scoring == NULL
      ? qp_game_describe_win_task (game, solver)
      : g_strdup_printf (_ ("%s to move"), qp_game_get_side_name (game, solver));

  return g_strjoin ("\n", turn, task != NULL ? task : _ ("Find the best move"), NULL);
}

static void
restart (QpPuzzleWindow *self)
{
  g_autofree char *task = NULL;

  g_clear_object (&self->puzzle);
  self->puzzle = qp_puzzle_new (self->source, self->kind);
  self->told = QP_PUZZLE_SOLVED;
  g_signal_connect_swapped (self->puzzle, "changed", G_CALLBACK (update), self);
  g_signal_connect_object (qp_puzzle_get_match (self->puzzle), "changed",
                           G_CALLBACK (on_match_changed), self, G_CONNECT_SWAPPED);
  qp_board_view_set_match (self->board, qp_puzzle_get_match (self->puzzle));
  apply_look (self);
  gtk_label_set_text (self->task, task = describe_task (self));
  gtk_widget_set_visible (self->pass, self->kind != QP_PUZZLE_PROBLEM
                                        && qp_game_is_legal (qp_record_get_game (self->source),
                                                             qp_record_get_position (self->source),
                                                             QP_MOVE_PASS));
  update (self);
}

/* One that cannot be opened is told of, and can be stepped past. */
static void
pick (QpPuzzleWindow *self, guint index)
{
  g_autoptr (GError) error = NULL;

  g_clear_object (&self->puzzle);
  g_clear_pointer (&self->source, qp_record_free);
  self->index = index;
  self->source = qp_record_open (self->set, index, NULL, &error);
  gtk_widget_set_child_visible (GTK_WIDGET (self->board), self->source != NULL);
  for (const char *const *action = (const char *[]){ "restart", "hint", "pass", "play", NULL };
       *action != NULL; action++)
    enable (self, *action, self->source != NULL);
  enable (self, "previous", index > 0);
  enable (self, "next", index + 1 < self->set->roots->len);
  if (self->source == NULL)
    {
      gtk_label_set_text (self->task, "");
      show_verdict (self, error->message, "wrong");
      return;
    }
  qp_record_seek (self->source, qp_record_find_number (self->source, 0));
  restart (self);
}

static void
on_pick (GSimpleAction *action, GVariant *number, gpointer data)
{
  QpPuzzleWindow *self = data;
  gint64 index = number != NULL ? (gint64) g_variant_get_int32 (number) - 1
                 : g_str_equal (g_action_get_name (G_ACTION (action)), "next") ? self->index + 1
                                                                               : self->index - 1;

  if (self->set != NULL && index >= 0 && index < self->set->roots->len)
    pick (self, (guint) index);
}

static void
on_restart (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  restart (self);
}

static void
on_hint (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  qp_puzzle_hint (QP_PUZZLE_WINDOW (self)->puzzle);
}

static void
on_play (GSimpleAction *action, GVariant *text, gpointer self)
{
  QpMatch *match = qp_puzzle_get_match (QP_PUZZLE_WINDOW (self)->puzzle);
  const QpRecord *record = qp_match_get_record (match);
  g_autoptr (GError) error = NULL;
  QpMove move = text != NULL ? qp_record_get_game (record)->notation->parse_move (
                  qp_record_get_position (record), g_variant_get_string (text, NULL), &error)
                             : QP_MOVE_PASS;

  if (move == QP_MOVE_NONE || !qp_match_play (match, move, &error))
    on_refused (self, error->message);
}

static void
forget (QpPuzzleWindow *self)
{
  g_clear_object (&self->puzzle);
  g_clear_pointer (&self->source, qp_record_free);
  g_clear_pointer (&self->set, qp_collection_unref);
}

static void
qp_puzzle_window_dispose (GObject *object)
{
  forget (QP_PUZZLE_WINDOW (object));
  G_OBJECT_CLASS (qp_puzzle_window_parent_class)->dispose (object);
}

static void
qp_puzzle_window_class_init (QpPuzzleWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = qp_puzzle_window_dispose;
  g_type_ensure (QP_TYPE_BOARD_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, QP_TEMPLATE ("learn/puzzle-window"));
  gtk_widget_class_bind_template_child (widget_class, QpPuzzleWindow, board);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzleWindow, place);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzleWindow, task);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzleWindow, verdict);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzleWindow, note);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzleWindow, pass);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzleWindow, browser);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzleWindow, list);
  gtk_widget_class_bind_template_callback (widget_class, on_refused);
}

static void
qp_puzzle_window_init (QpPuzzleWindow *self)
{
  static const GActionEntry entries[] = {
    { "hint", on_hint }, { "restart", on_restart }, { "previous", on_pick },
    { "next", on_pick }, { "pick", on_pick, "i" },  { "play", on_play, "s" },
    { "pass", on_play },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  gtk_widget_init_template (GTK_WIDGET (self));
}

QpPuzzleWindow *
qp_puzzle_window_new (GtkApplication *application, QpSettings *settings, QpSounds *sounds)
{
  QpPuzzleWindow *self =
    g_object_new (QP_TYPE_PUZZLE_WINDOW, "application", application, "default-width",
                  qp_settings_get_number (settings, "window-width"), "default-height",
                  qp_settings_get_number (settings, "window-height"), NULL);

  self->settings = settings;
  self->sounds = sounds;
  g_signal_connect_object (settings, "notify::theme", G_CALLBACK (apply_look), self,
                           G_CONNECT_SWAPPED);
  return self;
}

/* GTK would focus the board, which then shows the keyboard's cursor. */
static void
begin (QpPuzzleWindow *self, QpPuzzleKind kind, const char *title)
{
  forget (self);
  self->kind = kind;
  gtk_window_set_title (GTK_WINDOW (self), title);
  gtk_widget_set_visible (self->browser, kind == QP_PUZZLE_PROBLEM);
  for (GtkFlowBoxChild *child; (child = gtk_flow_box_get_child_at_index (self->list, 0)) != NULL;)
    gtk_flow_box_remove (self->list, GTK_WIDGET (child));
  gtk_window_present (GTK_WINDOW (self));
  gtk_window_set_focus (GTK_WINDOW (self), NULL);
}

void
qp_puzzle_window_show_set (QpPuzzleWindow *self, QpCollection *collection, const char *title)
{
  const QpGame *game = qp_collection_get_game (collection, 0, NULL);
  g_auto (GStrv) solved = game != NULL ? qp_settings_get_solved (self->settings, game) : NULL;

  begin (self, QP_PUZZLE_PROBLEM, title);
  self->set = qp_collection_ref (collection);
  pick (self,
        solved != NULL ? qp_puzzle_list_find_open (collection, (const char *const *) solved) : 0);
}

void
qp_puzzle_window_show_line (QpPuzzleWindow *self, const QpRecord *record, guint index)
{
  begin (self, QP_PUZZLE_GUESS, _ ("Guess the Moves"));
  self->source = qp_record_copy_line (record, 0);
  qp_record_seek (self->source, index);
  restart (self);
}

QpPuzzle *
qp_puzzle_window_get_puzzle (QpPuzzleWindow *self)
{
  return self->puzzle;
}

QpBoardView *
qp_puzzle_window_get_board (QpPuzzleWindow *self)
{
  return self->board;
}
