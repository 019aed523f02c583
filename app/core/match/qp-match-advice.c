/* Help for a person: a hint, a warning, and a forced win played out. */
#include "qp-computer.h"
#include "qp-match-private.h"

enum
{
  HINT_TIME_MS = 900,
  WIN_TIME_MS = 3000,
  SHOW_STEP_MS = 400,
};

static void
start_advising (QpMatch *self)
{
  self->status.hinting = TRUE;
  self->status.progress = 0;
  qp_match_notify (self, QP_CHANGE_STATE);
}

static void
on_hint_found (GObject *adviser, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  QpMove move = qp_player_choose_finish (QP_PLAYER (adviser), result, &error);
  QpMatch *self = user_data;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  self->status.hinting = FALSE;
  self->status.hint = qp_game_is_legal (self->game, qp_record_get_position (self->record), move)
                        ? move
                        : QP_MOVE_NONE;
  qp_match_notify (self, QP_CHANGE_STATE | QP_CHANGE_HINTED);
}

static QpComputer *
get_adviser (QpMatch *self)
{
  if (self->adviser == NULL)
    {
      g_autoptr (QpComputer) computer =
        qp_computer_new (self->game, &(QpLimits){ .level = QP_MAX_LEVEL,
                                                  .time_ms = HINT_TIME_MS,
                                                  .threads = qp_get_spare_threads (),
                                                  .book = TRUE });

      qp_match_seat (self, &self->adviser, QP_PLAYER (computer));
    }
  return QP_COMPUTER (self->adviser);
}

void
qp_match_ask_hint (QpMatch *self)
{
  if (self->status.hinting || !qp_match_check_turn (self, NULL))
    return;

  qp_match_end_show (self);
  qp_player_choose_async (QP_PLAYER (get_adviser (self)), qp_record_get_position (self->record), 0,
                          self->work, on_hint_found, self);
  start_advising (self);
}

const char *
qp_match_warn (QpMatch *self, const QpOptions *style, QpScene *scene)
{
  const char *warning = NULL;

  if (self->game->board->warn != NULL && style != NULL && !self->remote.on && self->win == NULL
      && qp_match_check_turn (self, NULL))
    warning = self->game->board->warn (qp_record_get_position (self->record), style, scene);
  return warning != NULL ? qp_game_translate (self->game, warning) : NULL;
}

/* Numbers cannot tell a line in which pieces slide, or one that ends in a count. */
gboolean
qp_match_can_show_win (QpMatch *self)
{
  return !qp_game_pieces_slide (self->game) && self->game->scoring == NULL && !self->remote.on
         && !self->status.hinting && qp_match_check_turn (self, NULL)
         && qp_game_get_prompt (self->game, qp_record_get_position (self->record)) == NULL;
}

void
qp_match_end_show (QpMatch *self)
{
  g_clear_handle_id (&self->show_source, g_source_remove);
  g_clear_pointer (&self->win, g_array_unref);
  self->status.foreseen = QP_SIDE_NONE;
}

static void
on_show_step (gpointer user_data)
{
  QpMatch *self = user_data;

  self->show_source =
    ++self->n_shown < self->win->len ? g_timeout_add_once (SHOW_STEP_MS, on_show_step, self) : 0;
  qp_match_notify (self, QP_CHANGE_STATE);
}

static void
on_win_found (GObject *adviser, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  QpSide winner;
  GArray *win = qp_computer_find_win_finish (result, &winner, &error);
  QpMatch *self = user_data;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  self->status.hinting = FALSE;
  self->status.foreseen = winner;
  self->win = win;
  self->n_shown = 0;
  if (win != NULL)
    on_show_step (self);
  qp_match_notify (self, QP_CHANGE_STATE | QP_CHANGE_FORESEEN);
}

void
qp_match_show_win (QpMatch *self)
{
  if (self->win != NULL)
    {
      qp_match_end_show (self);
      qp_match_notify (self, QP_CHANGE_STATE);
    }
  else if (qp_match_can_show_win (self))
    {
      qp_computer_find_win_async (get_adviser (self), qp_record_get_position (self->record),
                                  WIN_TIME_MS, self->work, on_win_found, self);
      start_advising (self);
    }
}

const GArray *
qp_match_get_win (QpMatch *self)
{
  return self->win;
}

QpScene *
qp_match_build_win_scene (QpMatch *self)
{
  g_auto (QpOwnedPosition) line = { NULL };
  QpScene *scene;

  if (self->win == NULL)
    return NULL;

  line = qp_owned_position_copy (self->game, qp_record_get_position (self->record));
  for (guint i = 0; i < self->n_shown; i++)
    qp_game_play (self->game, line.position, g_array_index (self->win, QpMove, i), NULL);
  scene = qp_game_build_scene (self->game, line.position, QP_MOVE_NONE);
  for (QpPoint point = 0; point < qp_grid_count (qp_scene_get_grid (scene)); point++)
    qp_scene_unmark (scene, QP_MARK_LINE, point); /* it would cross the numbers out */
  for (guint i = 0; i < self->n_shown; i++)
    {
      g_autofree char *number = g_strdup_printf ("%u", i + 1);
      QpPoint point = qp_move_to (g_array_index (self->win, QpMove, i));

      if (point != QP_POINT_NONE)
        qp_scene_set_label (scene, point, number);
    }
  return scene;
}
