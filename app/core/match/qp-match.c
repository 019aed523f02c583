#include "qp-computer.h"
#include "qp-markup.h"
#include "qp-match-private.h"

#include <glib/gi18n.h>

#define DEFAULT_PACE_MS 550

G_DEFINE_FINAL_TYPE (QpMatch, qp_match, G_TYPE_OBJECT)

void
qp_match_notify (QpMatch *self, QpChange change)
{
  g_signal_emit_by_name (self, "changed", change);
}

/* QB[] and QW[] hold each seat's level. Having them marks a game played here. */
static const char *
get_seat_id (QpMatch *self, QpSide side)
{
  return self->game->identity->sides[side].sgf[0] == 'B' ? "QB" : "QW";
}

gboolean
qp_match_is_own_game (QpMatch *self)
{
  return qp_props_get (get_root (self), "QB") != NULL;
}

void
qp_match_stop (QpMatch *self)
{
  g_cancellable_cancel (self->work);
  g_clear_object (&self->work);
  g_clear_handle_id (&self->pace_source, g_source_remove);
  self->waiting_move = QP_MOVE_NONE;
  qp_match_end_show (self);
  qp_match_stop_clock (self);
}

/* Outside a game in progress, a move that is new to the tree is an edit. The computer's reply is
 * undone along with the move that it answers. */
static gboolean
note_as_edit (QpMatch *self, gboolean is_new, gboolean is_reply)
{
  QpResult result =
    qp_result_from_outcome (self->game->rules->get_outcome (qp_record_get_position (self->record)));
  g_autofree char *text = qp_result_format (self->game, result, QP_RESULT_STYLE_SGF);

  if (!is_new)
    return text != NULL;

  if (!is_reply)
    qp_edit_history_seal (self->history);
  qp_edit_history_begin (self->history, get_node (self)->parent, "move");
  qp_edit_history_note_added (self->history, get_node (self));
  if (text != NULL && qp_match_can_take_result (self))
    qp_edit_history_set (self->history, qp_record_get_step (self->record, 0)->node, "RE", text);
  qp_edit_history_end (self->history, get_node (self));
  return text != NULL;
}

static gboolean
make_move (QpMatch *self, QpMove move, GError **error)
{
  gboolean is_new = qp_record_find_child (self->record, move) == NULL;
  gboolean in_progress = is_in_progress (self), timed = qp_match_is_timed (self), ended;
  gboolean swapped = qp_game_is_swapped (self->game, qp_record_get_position (self->record));
  QpClock clock = { 0 };

  if (self->remote.on)
    {
      g_auto (QpOwnedPosition) trial =
        qp_owned_position_copy (self->game, qp_record_get_position (self->record));

      return qp_game_play (self->game, trial.position, move, error)
             && qp_match_wish (self, QP_WISH_MOVE, move);
    }
  if (timed && !qp_match_charge_clock (self, &clock))
    {
      qp_match_lose (self, self->status.turn, QP_ENDING_TIME);
      return TRUE;
    }
  if (!qp_record_play (self->record, move, error))
    return FALSE;

  if (timed)
    qp_match_write_clock (
      self, qp_record_get_cursor (self->record), self->status.turn, clock,
      swapped != qp_game_is_swapped (self->game, qp_record_get_position (self->record)));

  if (in_progress)
    {
      qp_record_promote (self->record);
      qp_edit_history_note_moves (self->history, 1, TRUE);
      ended = qp_match_write_outcome (self);
    }
  else
    ended = note_as_edit (self, is_new, self->status.thinking && has_people (self));

  self->paused = self->held = FALSE;
  qp_match_settle (self, QP_CHANGE_MOVED | (is_new || in_progress ? QP_CHANGE_RECORD : 0)
                           | (ended ? QP_CHANGE_ENDED : 0));
  return TRUE;
}

static void
give_up_on_player (QpMatch *self, const GError *error)
{
  g_autofree char *message =
    g_strdup_printf (_ ("The computer could not move: %s"), error->message);

  qp_match_set_paused (self, TRUE);
  g_signal_emit_by_name (self, "failed", message);
}

static void
play_waiting_move (QpMatch *self)
{
  g_autoptr (GError) error = NULL;

  if (self->pace_source != 0 || self->waiting_move == QP_MOVE_NONE)
    return;

  if (self->waiting_move == QP_MOVE_RESIGN && is_in_progress (self))
    qp_match_lose (self, self->status.turn, QP_ENDING_RESIGNATION);
  else if (self->waiting_move == QP_MOVE_RESIGN
             ? !qp_fail (&error, QP_ERROR_INVALID, _ ("It would resign here"))
             : !make_move (self, self->waiting_move, &error))
    give_up_on_player (self, error);
}

static void
on_pace_kept (gpointer user_data)
{
  QpMatch *self = user_data;

  self->pace_source = 0;
  play_waiting_move (self);
}

static void
on_move_chosen (GObject *player, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  QpMove move = qp_player_choose_finish (QP_PLAYER (player), result, &error);
  QpMatch *self = user_data;

  if (error == NULL)
    {
      self->waiting_move = move;
      play_waiting_move (self);
    }
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    give_up_on_player (self, error);
}

static void
on_progress (QpMatch *self, double spent, int depth)
{
  self->status.progress = spent;
  self->status.depth = depth;
  qp_match_notify (self, QP_CHANGE_PROGRESS);
}

static void
on_dead_proposed (GObject *source, GAsyncResult *result, gpointer user_data)
{
  QpScore *count = qp_score_propose_finish (result, NULL);
  QpMatch *self = user_data;

  if (count == NULL)
    return;

  self->status.count = self->count = count;
  if (has_people (self))
    qp_match_notify (self, QP_CHANGE_STATE);
  else
    qp_match_accept_count (self);
}

/* The ruling is on the last position. The earlier ones were all in play. */
static void
take_ruling (QpMatch *self)
{
  gboolean at_end = qp_record_is_at_end (self->record);

  g_clear_pointer (&self->count, qp_score_free);
  if (at_end && self->remote.count != NULL)
    self->count = qp_score_copy (self->remote.count);
  self->status =
    (QpStatus){ .phase = at_end ? self->remote.phase : QP_PHASE_PLAYING,
                .turn = self->game->rules->get_turn (qp_record_get_position (self->record)),
                .result = { QP_ENDING_NONE, QP_SIDE_NONE },
                .count = self->count };
}

/* The rules speak first, then the record's result, then an agreed count. */
static void
judge (QpMatch *self)
{
  const QpPosition *position = qp_record_get_position (self->record);
  QpOutcome outcome = self->game->rules->get_outcome (position);
  gboolean at_end = qp_record_is_at_end (self->record);
  QpResult result = qp_result_from_outcome (outcome);

  g_clear_pointer (&self->count, qp_score_free);
  if (at_end)
    self->count = qp_score_read (self->game, position, &get_node (self)->props);

  if (qp_record_is_at_main_end (self->record) && !self->editing)
    {
      QpResult recorded = qp_result_parse (self->game, qp_props_get (get_root (self), "RE"));

      if (recorded.ending != QP_ENDING_NONE
          && (result.ending == QP_ENDING_NONE || result.winner != recorded.winner))
        result = recorded;
    }
  if (result.ending == QP_ENDING_NONE && self->count != NULL && !self->editing)
    result = qp_score_get_result (self->count);

  self->status = (QpStatus){ .turn = self->game->rules->get_turn (position),
                             .result = result,
                             .count = self->count };
  if (result.ending != QP_ENDING_NONE)
    self->status.phase = QP_PHASE_OVER;
  else if (outcome.phase == QP_PHASE_COUNTING && self->game->scoring != NULL && at_end
           && get_node (self) != self->resumed && !self->editing)
    self->status.phase = QP_PHASE_COUNTING;
}

static gboolean
awaits_move (QpMatch *self)
{
  return self->status.phase == QP_PHASE_PLAYING && !self->editing
         && (!self->remote.on || qp_match_check_remote_turn (self, NULL));
}

static void
ask_player (QpMatch *self, QpPlayer *player)
{
  int budget = qp_match_get_budget (self);

  if (QP_IS_COMPUTER (player))
    qp_computer_set_resigning (QP_COMPUTER (player), is_in_progress (self));
  qp_player_follow (player, self->record);
  self->pace_source = g_timeout_add_once (
    budget > 0 ? MIN (self->pace_ms, (guint) budget) : self->pace_ms, on_pace_kept, self);
  qp_player_choose_async (player, qp_record_get_position (self->record), budget, self->work,
                          on_move_chosen, self);
}

/* QX[] says that the root has the players the other way round from how they began. */
gboolean
qp_match_is_swapped (QpMatch *self)
{
  return qp_props_get (get_root (self), "QX") != NULL;
}

void
qp_match_swap_players (QpMatch *self)
{
  QpPlayer *player = self->players[0];
  int level = self->levels[0];

  self->players[0] = self->players[1];
  self->players[1] = player;
  self->levels[0] = self->levels[1];
  self->levels[1] = level;
}

static void
swap_seats (QpMatch *self)
{
  static const char *const pairs[][2] = {
    { "PB", "PW" }, { "QB", "QW" }, { "BR", "WR" }, { "BT", "WT" }
  };

  qp_match_swap_players (self);
  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    {
      g_autofree char *first = g_strdup (qp_props_get (get_root (self), pairs[i][0]));
      g_autofree char *second = g_strdup (qp_props_get (get_root (self), pairs[i][1]));

      qp_props_set (get_root (self), pairs[i][0], second);
      qp_props_set (get_root (self), pairs[i][1], first);
    }
  qp_props_set (get_root (self), "QX", qp_match_is_swapped (self) ? NULL : "1");
}

void
qp_match_settle (QpMatch *self, QpChange change)
{
  QpPlayer *player;

  qp_match_stop (self);
  if (is_in_progress (self)
      && qp_game_is_swapped (self->game, qp_record_get_position (self->record))
           != qp_match_is_swapped (self))
    swap_seats (self);
  if (self->remote.on)
    take_ruling (self);
  else
    judge (self);
  self->status.foreseen = QP_SIDE_NONE;
  self->work = g_cancellable_new ();
  qp_match_wind_clock (self);

  player = awaits_move (self) ? self->players[self->status.turn] : NULL;
  self->status.paused =
    self->paused && awaits_move (self) && (player != NULL || qp_match_is_timed (self));
  self->status.thinking = player != NULL && !self->paused;

  if (player != NULL && !self->paused)
    ask_player (self, player);
  else if (self->status.phase == QP_PHASE_COUNTING && !self->remote.on)
    qp_score_propose_async (self->game, qp_record_get_position (self->record), self->work,
                            on_dead_proposed, self);

  qp_match_notify (self, QP_CHANGE_STATE | change);
}

void
qp_match_seat (QpMatch *self, QpPlayer **chair, QpPlayer *player)
{
  if (*chair != NULL)
    g_signal_handlers_disconnect_by_data (*chair, self);
  if (*chair != player)
    g_clear_pointer (chair, qp_player_dismiss);
  g_set_object (chair, player);
  if (player != NULL)
    g_signal_connect_swapped (player, "progress", G_CALLBACK (on_progress), self);
}

static void
seat_level (QpMatch *self, QpSide side, int level)
{
  g_autoptr (QpComputer) computer =
    level != QP_LEVEL_HUMAN ? qp_computer_new (
      self->game, &(QpLimits){ .level = level, .threads = qp_get_spare_threads (), .book = TRUE })
                            : NULL;

  self->levels[side] = level;
  qp_match_seat (self, &self->players[side], QP_PLAYER (computer));
}

static void
write_seat (QpMatch *self, QpSide side, gboolean was_outside)
{
  const char name_id[] = { 'P', get_seat_id (self, side)[1], '\0' };
  g_autofree char *level = g_strdup_printf ("%d", self->levels[side]);
  g_autofree char *name = g_strdup_printf ("Qipan level %d", self->levels[side]);
  const char *old_name = qp_record_get_player (self->record, side);

  if (qp_player_get_name (self->players[side]) != NULL)
    qp_props_set (get_root (self), name_id, qp_player_get_name (self->players[side]));
  else if (old_name == NULL || g_str_has_prefix (old_name, "Qipan level ") || was_outside)
    qp_props_set (get_root (self), name_id, self->levels[side] != QP_LEVEL_HUMAN ? name : NULL);
  qp_props_set (get_root (self), get_seat_id (self, side), level);
}

QpMatch *
qp_match_new (QpRecord *record)
{
  QpMatch *self = g_object_new (QP_TYPE_MATCH, NULL);

  self->record = record;
  self->game = qp_record_get_game (record);
  self->history =
    qp_collection_get_history (qp_record_get_collection (record), qp_record_get_index (record));
  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    {
      double level;

      if (qp_text_to_number (qp_props_get (get_root (self), get_seat_id (self, side)), &level))
        seat_level (self, side, (int) CLAMP (level, QP_LEVEL_HUMAN, QP_MAX_LEVEL));
    }
  self->control = qp_time_control_read (get_root (self));
  self->held = qp_match_is_timed (self); /* nobody expects a game that was put away to be running */
  self->paused = self->held || !has_people (self) || !qp_record_is_at_end (record);
  judge (self);
  self->status.foreseen = QP_SIDE_NONE;
  return self;
}

QpMatch *
qp_match_new_game (QpRecord *record, const int levels[2])
{
  QpMatch *self = qp_match_new (record);

  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    {
      seat_level (self, side, levels[side]);
      write_seat (self, side, FALSE);
    }
  return self;
}

void
qp_match_start (QpMatch *self)
{
  qp_match_settle (self, 0);
}

QpRecord *
qp_match_get_record (QpMatch *self)
{
  return self->record;
}

const QpStatus *
qp_match_get_status (QpMatch *self)
{
  return &self->status;
}

QpScene *
qp_match_build_scene (QpMatch *self)
{
  QpMove last = self->count == NULL ? qp_record_get_current (self->record)->move : QP_MOVE_NONE;
  QpScene *scene = qp_match_build_win_scene (self);
  QpMove hint = self->status.hint;

  if (scene != NULL)
    return scene;

  scene = qp_game_build_scene (self->game, qp_record_get_position (self->record), last);

  if (self->count != NULL)
    qp_score_mark_scene (self->count, scene);
  qp_markup_show (&get_node (self)->props, scene);

  if (qp_move_from (hint) != QP_POINT_NONE)
    qp_scene_mark (scene, QP_MARK_HINT, qp_move_from (hint), qp_move_to (hint));
  else if (qp_move_to (hint) != QP_POINT_NONE)
    qp_scene_mark (scene, QP_MARK_HINT, qp_move_to (hint), QP_POINT_NONE);
  return scene;
}

int
qp_match_get_level (QpMatch *self, QpSide side)
{
  return self->levels[side];
}

void
qp_match_set_level (QpMatch *self, QpSide side, int level)
{
  gboolean recorded = is_in_progress (self),
           outside = qp_player_get_name (self->players[side]) != NULL;

  g_return_if_fail (level >= QP_LEVEL_HUMAN && level <= QP_MAX_LEVEL);
  if (level == self->levels[side] && !outside)
    return;

  seat_level (self, side, level);
  if (recorded)
    write_seat (self, side, outside);
  self->paused = self->held = FALSE;
  qp_match_settle (self, recorded ? QP_CHANGE_RECORD : 0);
}

QpPlayer *
qp_match_get_player (QpMatch *self, QpSide side)
{
  return self->players[side];
}

void
qp_match_set_player (QpMatch *self, QpSide side, QpPlayer *player)
{
  gboolean outside = qp_player_get_name (player) != NULL,
           recorded = outside && is_in_progress (self);

  qp_match_seat (self, &self->players[side], player);
  if (outside)
    {
      self->levels[side] = QP_MAX_LEVEL;
      self->paused = self->held = FALSE;
    }
  if (recorded)
    write_seat (self, side, TRUE);
  qp_match_settle (self, recorded ? QP_CHANGE_RECORD : 0);
}

void
qp_match_set_pace (QpMatch *self, guint milliseconds)
{
  self->pace_ms = milliseconds;
}

gboolean
qp_match_check_turn (QpMatch *self, GError **error)
{
  if (self->status.phase == QP_PHASE_OVER)
    return qp_fail_game_over (error);
  if (self->status.phase == QP_PHASE_COUNTING)
    return qp_fail (error, QP_ERROR_ILLEGAL, _ ("The game is being counted: resume it to play on"));
  if (self->remote.on && !qp_match_check_remote_turn (self, error))
    return FALSE;
  return !self->status.thinking
         || qp_fail (error, QP_ERROR_ILLEGAL, _ ("It is the computer’s turn"));
}

gboolean
qp_match_play (QpMatch *self, QpMove move, GError **error)
{
  return qp_match_check_turn (self, error) && make_move (self, move, error);
}

gboolean
qp_match_is_editing (QpMatch *self)
{
  return self->editing;
}

void
qp_match_set_editing (QpMatch *self, gboolean editing)
{
  self->editing = editing;
  self->paused = self->held || !has_people (self) || !qp_record_is_at_main_end (self->record);
  qp_match_settle (self, 0);
}

void
qp_match_set_paused (QpMatch *self, gboolean paused)
{
  self->paused = paused;
  self->held = paused && qp_match_is_timed (self);
  qp_match_settle (self, 0);
}

static void
qp_match_dispose (GObject *object)
{
  QpMatch *self = QP_MATCH (object);

  qp_match_stop (self);
  qp_match_seat (self, &self->players[0], NULL);
  qp_match_seat (self, &self->players[1], NULL);
  qp_match_seat (self, &self->adviser, NULL);
  g_clear_pointer (&self->count, qp_score_free);
  g_clear_pointer (&self->remote.count, qp_score_free);
  g_clear_pointer (&self->record, qp_record_free);
  G_OBJECT_CLASS (qp_match_parent_class)->dispose (object);
}

static void
qp_match_class_init (QpMatchClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = qp_match_dispose;
  g_signal_new ("changed", QP_TYPE_MATCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_UINT);
  g_signal_new ("failed", QP_TYPE_MATCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
  g_signal_new ("wished", QP_TYPE_MATCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_UINT, G_TYPE_UINT);
}

static void
qp_match_init (QpMatch *self)
{
  self->pace_ms = DEFAULT_PACE_MS;
  self->remote.side = QP_SIDE_NONE;
}
