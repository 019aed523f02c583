/* The actions that start, play and look through a game, and when each is enabled. */
#include "config.h"
#include "qp-edit.h"
#include "qp-external-engine.h"
#include "qp-keys.h"
#include "qp-new-game-form.h"
#include "qp-preferences.h"
#include "qp-registry.h"
#include "qp-rules-page.h"
#include "qp-window-private.h"

#include <glib/gi18n.h>

static const QpGame *
find_game (QpWindow *self, GVariant *id)
{
  g_autoptr (GError) error = NULL;
  const QpGame *game =
    qp_registry_find (qp_registry_get_default (), g_variant_get_string (id, NULL), &error);

  if (game == NULL)
    qp_window_report (self, error->message);
  return game;
}

static void
on_new (GSimpleAction *action, GVariant *id, gpointer data)
{
  QpWindow *self = data;

  g_signal_connect_swapped (
    qp_game_form_show (QP_TYPE_NEW_GAME_FORM, data, self->settings,
                       id != NULL ? find_game (self, id) : qp_window_get_game (self)),
    "started", G_CALLBACK (qp_window_start_match), self);
}

static void
on_new_game (GSimpleAction *action, GVariant *id, gpointer data)
{
  QpWindow *self = data;
  const QpGame *game = find_game (self, id);
  g_autoptr (QpOptions) options = NULL;
  QpTimeControl control;
  int levels[2];

  if (game == NULL)
    return;

  options = qp_settings_get_options (self->settings, game);
  qp_settings_get_levels (self->settings, game, levels);
  control = qp_settings_get_clock (self->settings, game);
  qp_window_start_game (self, game, options, &control, levels);
}

static void
on_start_page (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  qp_window_show_start_page (self);
}

/* The same start and the same players; for a rematch, on each other's side. */
static void
play_again (QpWindow *self, gboolean swap)
{
  const QpRecord *record = qp_window_get_record (self);
  g_auto (QpOwnedPosition) start =
    qp_record_get_position_after (record, qp_record_find_number (record, 0));
  QpMatch *match = qp_window_get_match (self);
  QpSide first = swap != qp_match_is_swapped (match) ? QP_SIDE_SECOND : QP_SIDE_FIRST;
  int levels[] = { qp_match_get_level (match, first),
                   qp_match_get_level (match, qp_side_other (first)) };

  QpRecord *next = qp_record_new (start.game, start.position);
  g_autoptr (QpMatch) again = NULL;

  if (qp_match_is_own_game (match))
    qp_time_control_write (qp_match_get_time_control (match), qp_record_get_root (next));
  again = qp_match_new_game (next, levels);
  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    {
      QpPlayer *player =
        qp_match_get_player (match, side == QP_SIDE_FIRST ? first : qp_side_other (first));

      if (QP_IS_EXTERNAL_ENGINE (player))
        qp_window_seat_engine (self, again, side,
                               qp_external_engine_get_command (QP_EXTERNAL_ENGINE (player)));
    }
  qp_window_start_match (self, again);
}

static void
on_restart (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  play_again (self, FALSE);
}

/* In a game that one side begins with a head start, the sides stay as they were. */
static void
on_rematch (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_auto (QpOwnedPosition) start = qp_record_get_position_after (qp_window_get_record (self), 0);

  if (QP_WINDOW (self)->lan != NULL)
    qp_lan_offer (QP_WINDOW (self)->lan, QP_OFFER_REMATCH);
  else
    play_again (self, start.game->rules->get_turn (start.position) == QP_SIDE_FIRST);
}

static void
on_play (GSimpleAction *action, GVariant *text, gpointer self)
{
  g_autoptr (GError) error = NULL;
  QpMove move = QP_MOVE_PASS;

  if (text != NULL)
    move = qp_window_get_game (self)->notation->parse_move (
      qp_record_get_position (qp_window_get_record (self)), g_variant_get_string (text, NULL),
      &error);
  if (move == QP_MOVE_NONE || !qp_match_play (qp_window_get_match (self), move, &error))
    qp_window_refuse (self, error->message);
}

static void
on_set_level (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  QpWindow *self = data;
  const QpGame *game = qp_window_get_game (self);
  QpMatch *match = qp_window_get_match (self);
  const char *side_id;
  int levels[2];
  int level;

  g_variant_get (parameter, "(&si)", &side_id, &level);
  level = CLAMP (level, QP_LEVEL_HUMAN, QP_MAX_LEVEL);
  qp_settings_get_levels (self->settings, game, levels);

  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    {
      gboolean chosen = g_str_equal (side_id, game->identity->sides[side].id);

      if (chosen)
        qp_match_set_level (match, side, level);

      /* The next game starts with the usual seats, and the computer at the level just chosen. */
      if (level != QP_LEVEL_HUMAN && levels[side] != QP_LEVEL_HUMAN
          && (chosen || levels[qp_side_other (side)] == QP_LEVEL_HUMAN))
        levels[side] = level;
    }
  qp_settings_set_levels (self->settings, game, levels);
}

/* The actions that are one call on the match. */
static const struct
{
  const char *name;
  void (*call) (QpMatch *match);
} match_calls[] = {
  { "undo", qp_match_undo },          { "redo", qp_match_redo },
  { "resign", qp_match_resign },      { "hint", qp_match_ask_hint },
  { "show-win", qp_match_show_win },  { "accept-count", qp_match_accept_count },
  { "resume", qp_match_resume_play }, { "main-line", qp_match_leave_variation },
  { "promote", qp_edit_promote },     { "clear-marks", qp_edit_clear_marks },
};

static void
on_match_call (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  for (guint i = 0; i < G_N_ELEMENTS (match_calls); i++)
    if (g_str_equal (g_action_get_name (G_ACTION (action)), match_calls[i].name))
      match_calls[i].call (qp_window_get_match (self));
}

static void
on_pause (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  qp_match_set_paused (qp_window_get_match (self),
                       !qp_match_get_status (qp_window_get_match (self))->paused);
}

static void
on_first (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  qp_match_seek (qp_window_get_match (self), 0);
}

static void
on_back (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  qp_match_seek (qp_window_get_match (self),
                 qp_record_get_cursor (qp_window_get_record (self)) - 1);
}

static void
on_forward (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  qp_match_seek (qp_window_get_match (self),
                 qp_record_get_cursor (qp_window_get_record (self)) + 1);
}

static void
on_last (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  qp_match_seek (qp_window_get_match (self), G_MAXUINT);
}

static void
on_flip (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  QP_WINDOW (self)->flipped ^= TRUE;
  qp_window_update_look (self);
}

static void
on_panel (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  qp_window_set_folded (self, !QP_WINDOW (self)->folded);
}

static void
on_focus_board (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_widget_grab_focus (GTK_WIDGET (qp_game_page_get_board (QP_WINDOW (self)->page)));
}

static void
on_fullscreen (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_object_set (self, "fullscreened", !gtk_window_is_fullscreen (self), NULL);
}

static void
on_keys (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  qp_keys_show (self);
}

static void
on_preferences (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  qp_preferences_show (self, QP_WINDOW (self)->settings);
}

static void
on_rules (GSimpleAction *action, GVariant *id, gpointer self)
{
  const QpGame *game = id != NULL ? find_game (self, id) : qp_window_get_game (self);

  if (game != NULL && game->guide != NULL)
    qp_rules_page_show (self, game, QP_WINDOW (self)->settings);
}

static void
on_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GdkTexture) logo =
    gdk_texture_new_from_resource (QP_RESOURCE_PATH "/icons/" QP_APP_ID ".png");

  gtk_show_about_dialog (self, "program-name", _ ("Qipan"), "version", QP_VERSION, "comments",
                         _ ("Play and study board games"), "license-type", GTK_LICENSE_MIT_X11,
                         "logo", logo, NULL);
}

void
qp_window_add_game_actions (QpWindow *self)
{
  static const GActionEntry entries[] = {
    { "new", on_new },
    { "new-with-options", on_new, "s" },
    { "new-game", on_new_game, "s" },
    { "start-page", on_start_page },
    { "restart", on_restart },
    { "rematch", on_rematch },
    { "play", on_play, "s" },
    { "pass", on_play },
    { "set-level", on_set_level, "(si)" },
    { "pause", on_pause },
    { "first", on_first },
    { "back", on_back },
    { "forward", on_forward },
    { "last", on_last },
    { "flip", on_flip },
    { "panel", on_panel },
    { "focus-board", on_focus_board },
    { "fullscreen", on_fullscreen },
    { "keys", on_keys },
    { "preferences", on_preferences },
    { "rules", on_rules },
    { "rules-of", on_rules, "s" },
    { "about", on_about },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  for (guint i = 0; i < G_N_ELEMENTS (match_calls); i++)
    g_action_map_add_action_entries (
      G_ACTION_MAP (self), &(GActionEntry){ match_calls[i].name, on_match_call }, 1, self);
}

void
qp_window_set_action_state (QpWindow *self, const char *name, GVariant *state)
{
  g_simple_action_set_state (
    G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name)), state);
}

/* @names are joined by spaces. The last word on each stands, once apply() has been called. */
static void
enable (GHashTable *verdicts, const char *names, gboolean enabled)
{
  g_autofree char **list = g_strsplit (names, " ", -1);

  for (char **name = list; *name != NULL; name++)
    g_hash_table_insert (verdicts, *name, GINT_TO_POINTER (enabled));
}

static void
apply (gpointer name, gpointer enabled, gpointer self)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (self, name)),
                               GPOINTER_TO_INT (enabled));
}

/* Until a LAN game ends, its record is the referee's, and the player gets no help. */
static void
update_lan_actions (QpWindow *self, GHashTable *verdicts)
{
  QpLan *lan = self->lan;
  QpMatch *match = qp_window_get_match (self);
  gboolean linked = lan != NULL && qp_lan_get_phase (lan) < QP_LAN_LEAVING;

  enable (verdicts, "leave ask-leave say chat", linked);
  enable (verdicts, "accept decline", linked && qp_lan_has_question (lan));
  enable (verdicts, "offer-draw", linked && qp_lan_can_offer (lan, QP_OFFER_DRAW));
  enable (verdicts, "ask-resign", linked && qp_match_can_resign (match));
  if (lan == NULL)
    return;

  enable (verdicts, "restart", FALSE);
  enable (verdicts, "rematch", qp_lan_can_offer (lan, QP_OFFER_REMATCH));
  if (!qp_match_is_remote (match))
    return;

  enable (
    verdicts,
    "analyse review try-again guess set-engine set-level hint pause redo edit tool info set-comment clear-marks set-up promote paste-branch cut-branch delete-branch autoplay",
    FALSE);
  enable (verdicts, "undo", qp_lan_can_offer (lan, QP_OFFER_UNDO));
  if (qp_lan_get_side (lan) == QP_SIDE_NONE)
    enable (verdicts, "resume", FALSE);
  if (qp_lan_get_side (lan) == QP_SIDE_NONE || qp_match_has_agreed (match))
    enable (verdicts, "accept-count", FALSE);
}

/* While a position is being set up, the match stands still. */
void
qp_window_update_actions (QpWindow *self)
{
  g_autoptr (GHashTable) verdicts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gboolean open = self->document != NULL;
  gboolean setting_up = open && qp_game_page_get_setup_bar (self->page) != NULL;
  QpMatch *match = setting_up ? NULL : qp_window_get_match (self);
  const QpRecord *record = match != NULL ? qp_match_get_record (match) : NULL;
  const QpStatus *status = match != NULL ? qp_match_get_status (match) : NULL;
  gboolean may_move = match != NULL && qp_match_check_turn (match, NULL);
  gboolean counting = status != NULL && status->phase == QP_PHASE_COUNTING;

  enable (verdicts, "start-page flip panel focus-board save save-as save-as-format save-to", open);
  enable (
    verdicts,
    "restart rematch play set-level export export-as export-to export-range copy copy-position copy-record copy-picture copy-as",
    match != NULL);
  enable (
    verdicts,
    "edit tool info set-comment clear-marks copy-branch paste-branch find find-text find-next find-previous",
    match != NULL);
  enable (verdicts, "next-variation previous-variation next-fork previous-fork main-line autoplay",
          match != NULL);
  enable (verdicts, "games open-game next-game previous-game",
          record != NULL && qp_record_get_n_games (record) > 1);
  enable (verdicts, "reopen reopen-as",
          record != NULL && qp_record_get_collection (record)->format != NULL);
  enable (verdicts, "rules", open && qp_window_get_game (self)->guide != NULL);
  enable (verdicts, "set-up", record != NULL && qp_record_get_game (record)->setup != NULL);
  enable (verdicts, "set-up-cancel set-up-keep set-up-play", setting_up);
  enable (verdicts, "promote", match != NULL && qp_edit_can_promote (match));
  enable (verdicts, "undo", match != NULL && qp_match_can_undo (match));
  enable (verdicts, "redo", match != NULL && qp_match_can_redo (match));
  enable (verdicts, "first back delete-branch cut-branch",
          record != NULL && qp_record_get_cursor (record) > 0);
  enable (verdicts, "forward last", record != NULL && !qp_record_is_at_end (record));
  enable (verdicts, "analyse", open);
  enable (verdicts, "review guess",
          record != NULL
            && qp_record_get_step (record, qp_record_get_length (record) - 1)->number > 0);
  enable (verdicts, "try-again",
          record != NULL && qp_record_get_current (record)->move != QP_MOVE_NONE);
  enable (verdicts, "set-engine engines",
          record != NULL && qp_record_get_game (record)->protocol != NULL);
  enable (verdicts, "pass", may_move);
  enable (verdicts, "hint", may_move && !qp_match_get_status (match)->hinting);
  enable (verdicts, "show-win", may_move && qp_match_can_show_win (match));
  enable (verdicts, "resign", match != NULL && qp_match_can_resign (match));
  enable (verdicts, "pause",
          status != NULL
            && (status->paused || status->thinking
                || (status->phase == QP_PHASE_PLAYING && qp_match_is_timed (match))));
  enable (verdicts, "resume", counting);
  enable (verdicts, "accept-count", counting && status->count != NULL);
  update_lan_actions (self, verdicts);
  g_hash_table_foreach (verdicts, apply, self);
  qp_window_update_editing (self);
}
