#include "qp-puzzle-view.h"

#include "qp-framing.h"
#include "qp-puzzle-layout.h"
#include "qp-puzzle-panel.h"
#include "qp-widgets.h"

#define LEAST_LINES 7 /* of a crop, so that its stones are not huge */
#define MAX_NODES 2000

struct _QpPuzzleView
{
  GtkWidget parent;
  GActionMap *actions;
  QpSettings *settings;
  QpSounds *sounds;
  QpSeries *series;
  QpPuzzle *puzzle;
  gboolean has_pass;
  QpPuzzlePhase heard;
  char *said;

  QpBoardView *board;
  QpPuzzlePanel *panel;
};

G_DEFINE_FINAL_TYPE (QpPuzzleView, qp_puzzle_view, GTK_TYPE_WIDGET)

static void
enable (QpPuzzleView *self, const char *action, gboolean enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, action)),
                               enabled);
}

static void
update_actions (QpPuzzleView *self, const QpPuzzleState *state, const QpCaptions *captions)
{
  gboolean wrong = state != NULL && qp_puzzle_state_is_wrong (state);
  gboolean open = wrong || (state != NULL && state->phase == QP_PUZZLE_ASKING);
  gboolean over = state != NULL && qp_puzzle_state_is_over (state);
  gboolean still = over || (wrong && state->phase == QP_PUZZLE_REFUTED);

  enable (self, "play", open);
  enable (self, "pass", open);
  enable (self, "hint", open && state->n_hints < QP_PUZZLE_MAX_HINTS);
  enable (self, "solution", open && state->kind != QP_PUZZLE_GUESS);
  enable (self, "restart", state != NULL && (!over || state->missed || state->n_found > 0));
  enable (self, "analyse", over);
  enable (self, "back", still);
  enable (self, "forward", still);
  enable (self, "previous", captions->has_previous);
  enable (self, "next", captions->has_next);
  enable (self, "pick", self->series != NULL && self->series->slots->pick != NULL);
  enable (self, "continue", wrong || (over && captions->has_next));
  gtk_widget_set_can_target (GTK_WIDGET (self->board),
                             (open && !wrong) || (over && state->kind != QP_PUZZLE_LESSON));
}

/* To a screen reader, unless it has just heard the same. */
static void
say (QpPuzzleView *self, const char *first, const char *second, const char *third)
{
  g_autofree char *all = g_strjoin (" ", first ?: "", second ?: "", third ?: "", NULL);

  if (g_strcmp0 (all, self->said) != 0)
    qp_board_view_say (self->board, all);
  g_free (self->said);
  self->said = g_steal_pointer (&all);
}

static void
sound_phase (QpPuzzleView *self, QpPuzzlePhase phase)
{
  if (phase != self->heard && phase == QP_PUZZLE_SOLVED)
    qp_sounds_play (self->sounds, QP_SOUND_END);
  if (phase != self->heard && phase == QP_PUZZLE_WRONG)
    qp_sounds_play (self->sounds, QP_SOUND_REFUSAL);
  self->heard = phase;
}

static void
update (QpPuzzleView *self)
{
  const QpPuzzleState *state = qp_puzzle_get_state (self->puzzle);
  const QpOptions *style = qp_board_view_get_look (self->board)->style;
  g_autofree char *verdict = qp_puzzle_describe (self->puzzle, style);
  g_auto (QpCaptions) captions = { NULL };

  if (self->series->slots->follow != NULL)
    self->series->slots->follow (self->series, state);
  self->series->slots->describe (self->series, state, style, &captions);
  sound_phase (self, state->phase);
  update_actions (self, state, &captions);
  qp_puzzle_panel_show (self->panel, &captions, self->puzzle,
                        self->has_pass || (state->n_hints > 0 && state->hint == QP_MOVE_PASS));
  qp_puzzle_panel_tell (self->panel, verdict, state->note, qp_puzzle_get_tone (state));
  if (state->phase == QP_PUZZLE_JUDGING)
    return;
  if (state->n_found == 0 && !state->missed)
    say (self, captions.headline, captions.text, state->note);
  else
    say (self, verdict, state->note, captions.outcome);
}

static void
on_match_changed (QpPuzzleView *self, QpChange change)
{
  if (change & QP_CHANGE_MOVED)
    qp_sounds_play (self->sounds, QP_SOUND_MOVE);
}

static void
on_refused (QpPuzzleView *self, const char *reason)
{
  qp_puzzle_panel_tell (self->panel, reason, NULL, "wrong");
  say (self, reason, NULL, NULL);
  qp_sounds_play (self->sounds, QP_SOUND_REFUSAL);
}

/* A lesson's words name points, and take the board to stand the usual way up. */
static void
apply_look (QpPuzzleView *self)
{
  const QpGame *game = self->puzzle != NULL ? qp_record_get_game (self->series->source) : NULL;
  g_autoptr (QpOptions) style = game != NULL ? qp_settings_get_style (self->settings, game) : NULL;
  gboolean lesson = game != NULL && self->series->kind == QP_PUZZLE_LESSON;

  if (game != NULL)
    qp_board_view_set_look (
      self->board,
      &(QpLook){ qp_settings_get_theme (self->settings),
                 !lesson && game->conventions->has_home_sides
                   && qp_puzzle_get_state (self->puzzle)->solver == QP_SIDE_SECOND,
                 lesson || qp_settings_get_flag (self->settings, "coordinates"), style });
}

static void
lengthen (int *first, int *count, int n_lines)
{
  int wanted = CLAMP (*count, MIN (LEAST_LINES, n_lines), n_lines);

  *first = CLAMP (*first - (wanted - *count) / 2, 0, n_lines - wanted);
  *count = wanted;
}

/* Only in a game of territory is a problem local: elsewhere it matters how far each edge is. The
 * crop has every piece, and every move of the answer. */
static void
enlarge (QpPuzzleView *self)
{
  const QpRecord *source = self->series->source;
  const QpGame *game = qp_record_get_game (source);
  QpGrid grid = game->board->get_grid (qp_record_get_position (source));
  QpCrop crop = self->series->kind == QP_PUZZLE_PROBLEM && game->scoring != NULL
                  ? qp_framing_find_auto (source, TRUE)
                  : (QpCrop){ 0 };

  if (crop.columns == 0)
    return;

  lengthen (&crop.column, &crop.columns, grid.columns);
  lengthen (&crop.row, &crop.rows, grid.rows);
  qp_puzzle_crop (self->puzzle, crop);
}

/* Where there is an answer, only if some line of it has the solver pass. */
static gboolean
offers_pass (const QpSeries *series, QpSide solver)
{
  const QpRecord *source = series->source;
  const QpNode *start = qp_record_get_current (source)->node, *node = start->child;

  if (series->kind == QP_PUZZLE_GUESS || series->kind == QP_PUZZLE_RETRY)
    return qp_game_is_legal (qp_record_get_game (source), qp_record_get_position (source),
                             QP_MOVE_PASS);

  for (int n = 0; node != NULL && n < MAX_NODES; n++, node = qp_node_next_within (node, start))
    if (qp_record_get_mover (source, node) == solver
        && qp_record_read_move (source, node) == QP_MOVE_PASS)
      return TRUE;
  return FALSE;
}

/* One that cannot be opened is told of, and can be stepped past. */
static void
show_nothing (QpPuzzleView *self)
{
  g_auto (QpCaptions) captions = { NULL };

  if (self->series != NULL)
    self->series->slots->describe (self->series, NULL, NULL, &captions);
  update_actions (self, NULL, &captions);
  qp_puzzle_panel_show (self->panel, &captions, NULL, FALSE);
  qp_puzzle_panel_tell (self->panel, self->series != NULL ? self->series->error->message : NULL,
                        NULL, "wrong");
}

static void
restart (QpPuzzleView *self)
{
  const QpSeries *series = self->series;
  gboolean has_source = series != NULL && series->source != NULL;
  QpMatch *match;

  g_clear_object (&self->puzzle);
  gtk_widget_set_child_visible (GTK_WIDGET (self->board), has_source);
  if (!has_source)
    {
      show_nothing (self);
      return;
    }

  self->puzzle = qp_puzzle_new (series->source, series->kind);
  self->heard = qp_puzzle_get_state (self->puzzle)->phase;
  self->has_pass = offers_pass (series, qp_puzzle_get_state (self->puzzle)->solver);
  match = qp_puzzle_get_match (self->puzzle);
  qp_puzzle_keep_refutations (self->puzzle);
  enlarge (self);
  g_signal_connect_swapped (self->puzzle, "changed", G_CALLBACK (update), self);
  g_signal_connect_object (match, "changed", G_CALLBACK (on_match_changed), self,
                           G_CONNECT_SWAPPED);
  qp_board_view_set_match (self->board, match);
  apply_look (self);
  update (self);
}

void
qp_puzzle_view_set_series (QpPuzzleView *self, QpSeries *series)
{
  g_clear_pointer (&self->series, qp_series_free);
  self->series = series;
  restart (self);
}

QpPuzzle *
qp_puzzle_view_get_puzzle (QpPuzzleView *self)
{
  return self->puzzle;
}

static void
on_turn (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  QpPuzzleView *self = data;
  int direction = g_str_equal (g_action_get_name (G_ACTION (action)), "previous") ? -1 : 1;

  if (self->series->slots->turn (self->series, direction))
    restart (self);
  else
    g_signal_emit_by_name (self, "ended");
}

static void
on_pick (GSimpleAction *action, GVariant *number, gpointer data)
{
  QpPuzzleView *self = data;

  if (self->series->slots->pick (self->series, (guint) g_variant_get_int32 (number) - 1))
    restart (self);
}

static void
on_continue (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  QpPuzzleView *self = data;

  if (qp_puzzle_state_is_wrong (qp_puzzle_get_state (self->puzzle)))
    qp_puzzle_take_back (self->puzzle);
  else
    on_turn (action, parameter, self);
}

/* While a refutation is on the board, the click goes past the board to what is round it. */
static void
on_click (QpPuzzleView *self)
{
  if (self->puzzle != NULL && !gtk_widget_get_can_target (GTK_WIDGET (self->board)))
    qp_puzzle_take_back (self->puzzle);
}

static void
on_restart (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  restart (self);
}

static void
on_hint (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  qp_puzzle_hint (QP_PUZZLE_VIEW (self)->puzzle);
}

static void
on_solution (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  qp_puzzle_give_up (QP_PUZZLE_VIEW (self)->puzzle);
}

static void
on_play (GSimpleAction *action, GVariant *text, gpointer self)
{
  QpMatch *match = qp_puzzle_get_match (QP_PUZZLE_VIEW (self)->puzzle);
  const QpRecord *record = qp_match_get_record (match);
  g_autoptr (GError) error = NULL;
  QpMove move = QP_MOVE_PASS;

  qp_puzzle_take_back (QP_PUZZLE_VIEW (self)->puzzle);
  if (text != NULL)
    move = qp_record_get_game (record)->notation->parse_move (
      qp_record_get_position (record), g_variant_get_string (text, NULL), &error);
  if (move == QP_MOVE_NONE || !qp_match_play (match, move, &error))
    on_refused (self, error->message);
}

static void
on_step (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  QpPuzzle *puzzle = QP_PUZZLE_VIEW (self)->puzzle;
  QpMatch *match = qp_puzzle_get_match (puzzle);
  guint cursor = qp_record_get_cursor (qp_match_get_record (match));

  if (g_str_equal (g_action_get_name (G_ACTION (action)), "forward"))
    qp_match_seek (match, cursor + 1);
  else if (cursor > qp_puzzle_get_state (puzzle)->first_step)
    qp_match_seek (match, cursor - 1);
}

static void
on_analyse (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_signal_emit_by_name (self, "analysis-wanted",
                         qp_puzzle_copy_line (QP_PUZZLE_VIEW (self)->puzzle));
}

static void
qp_puzzle_view_dispose (GObject *object)
{
  QpPuzzleView *self = QP_PUZZLE_VIEW (object);

  g_clear_object (&self->puzzle);
  g_clear_pointer (&self->series, qp_series_free);
  g_clear_pointer (&self->said, g_free);
  while (gtk_widget_get_first_child (GTK_WIDGET (self)) != NULL)
    gtk_widget_unparent (gtk_widget_get_first_child (GTK_WIDGET (self)));
  G_OBJECT_CLASS (qp_puzzle_view_parent_class)->dispose (object);
}

static void
qp_puzzle_view_class_init (QpPuzzleViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = qp_puzzle_view_dispose;
  g_type_ensure (QP_TYPE_BOARD_VIEW);
  g_type_ensure (QP_TYPE_PUZZLE_PANEL);
  gtk_widget_class_set_template_from_resource (widget_class, QP_TEMPLATE ("learn/puzzle-view"));
  gtk_widget_class_bind_template_child (widget_class, QpPuzzleView, board);
  gtk_widget_class_bind_template_child (widget_class, QpPuzzleView, panel);
  gtk_widget_class_bind_template_callback (widget_class, on_refused);
  gtk_widget_class_bind_template_callback (widget_class, on_click);
  g_signal_new ("ended", QP_TYPE_PUZZLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("analysis-wanted", QP_TYPE_PUZZLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
qp_puzzle_view_init (QpPuzzleView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_layout_manager (GTK_WIDGET (self), qp_puzzle_layout_new ());
}

GtkWidget *
qp_puzzle_view_new (GActionMap *actions, QpSettings *settings, QpSounds *sounds)
{
  static const GActionEntry entries[] = {
    { "play", on_play, "s" },    { "pass", on_play },       { "hint", on_hint },
    { "solution", on_solution }, { "restart", on_restart }, { "analyse", on_analyse },
    { "back", on_step },         { "forward", on_step },    { "previous", on_turn },
    { "next", on_turn },         { "pick", on_pick, "i" },  { "continue", on_continue },
  };
  QpPuzzleView *self = g_object_new (QP_TYPE_PUZZLE_VIEW, NULL);

  self->actions = actions;
  self->settings = settings;
  self->sounds = sounds;
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_object (settings, "notify::theme", G_CALLBACK (apply_look), self,
                           G_CONNECT_SWAPPED);
  restart (self);
  return GTK_WIDGET (self);
}
