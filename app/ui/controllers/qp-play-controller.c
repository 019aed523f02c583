#include "qp-controllers.h"
#include "qp-external-engine.h"
#include "qp-hinter.h"
#include "qp-new-game-form.h"

#include <glib/gi18n.h>

struct _QpPlayController
{
  QpController parent;
};

static void
start_match (QpWindow *window, QpMatch *match)
{
  qp_record_set_person (qp_match_get_record (match),
                        qp_progress_get_person (qp_window_get_config (window)->progress)->id);
  qp_window_start_match (window, match);
}

/* With the options and the clock that were last used. */
static void
start_as_before (QpWindow *window, const QpGame *game, const int levels[2])
{
  QpSettings *settings = qp_window_get_settings (window);
  g_autoptr (QpOptions) options = qp_settings_get_options (settings, game);
  QpTimeControl control = qp_settings_get_clock (settings, game);
  int strength = qp_settings_get_strength (settings, game);
  g_autoptr (GError) error = NULL;
  g_autoptr (QpMatch) match =
    qp_match_new_against (game, options, &control, levels,
                          qp_settings_get_following (settings, game) ? &strength : NULL, &error);

  if (match == NULL && qp_window_get_document (window) == NULL)
    qp_window_show_start_page (window);
  if (match == NULL)
    qp_window_report (window, error->message);
  else
    start_match (window, match);
}

/* The person gets any odds of @start, which may be NULL, or else the move. */
static void
seat_against_computer (QpWindow *window, const QpGame *game, const QpPosition *start, int levels[2])
{
  QpSettings *settings = qp_window_get_settings (window);
  QpSide person = start != NULL ? qp_game_get_pupil (game, start) : QP_SIDE_FIRST;
  int level;

  qp_settings_get_levels (settings, game, levels);
  level = qp_settings_get_following (settings, game)
            ? qp_strength_get_level (qp_settings_get_strength (settings, game))
            : MAX (levels[0], levels[1]);
  person = person != QP_SIDE_NONE ? person : game->rules->get_turn (start);
  levels[person] = QP_LEVEL_HUMAN;
  levels[qp_side_other (person)] = level != QP_LEVEL_HUMAN ? level : QP_DEFAULT_LEVEL;
}

void
qp_play_against_computer (QpWindow *window, QpRecord *record)
{
  g_autoptr (QpMatch) match = NULL;
  int levels[2];

  seat_against_computer (window, qp_record_get_game (record), qp_record_get_position (record),
                         levels);
  start_match (window, match = qp_match_new_game (record, levels));
}

void
qp_start_against_computer (QpWindow *window, const QpGame *game)
{
  g_autoptr (QpOptions) options = qp_settings_get_options (qp_window_get_settings (window), game);
  g_auto (QpOwnedPosition) start = { game, game->rules->create (options, NULL) };
  int levels[2];

  seat_against_computer (window, game, start.position, levels);
  start_as_before (window, game, levels);
}

static void
on_new (const QpContext *ctx)
{
  g_signal_connect_swapped (qp_new_game_form_show (GTK_WINDOW (ctx->window), ctx->settings,
                                                   qp_window_get_config (ctx->window)->progress,
                                                   qp_context_find_game (ctx)),
                            "started", G_CALLBACK (start_match), ctx->window);
}

static void
on_new_game (const QpContext *ctx)
{
  const QpGame *game = qp_context_find_game (ctx);
  int levels[2];

  if (game == NULL)
    return;

  qp_settings_get_levels (ctx->settings, game, levels);
  start_as_before (ctx->window, game, levels);
}

static void
on_start_page (const QpContext *ctx)
{
  qp_window_show_start_page (ctx->window);
}

static void
play_again (const QpContext *ctx)
{
  g_autoptr (QpMatch) again = qp_match_new_again (ctx->match, ctx->argument);
  QpFollowedGame followed;

  if (!ctx->argument && qp_followed_game_read (ctx->record, &followed))
    qp_followed_game_mark (qp_match_get_record (again), followed.strength);
  start_match (ctx->window, again);
}

/* The opponent that follows results comes back at its new strength. */
static void
on_rematch (const QpContext *ctx)
{
  QpSide person = qp_match_find_person (ctx->match);
  int levels[2];

  if (qp_window_get_lan (ctx->window) != NULL)
    qp_lan_offer (qp_window_get_lan (ctx->window), QP_OFFER_REMATCH);
  else if (person != QP_SIDE_NONE && qp_followed_game_read (ctx->record, &(QpFollowedGame){ 0 })
           && qp_settings_get_following (ctx->settings, ctx->game))
    {
      person = qp_match_is_swapped (ctx->match) ? person : qp_side_other (person);
      levels[person] = QP_LEVEL_HUMAN;
      levels[qp_side_other (person)] =
        qp_strength_get_level (qp_settings_get_strength (ctx->settings, ctx->game));
      start_as_before (ctx->window, ctx->game, levels);
    }
  else
    play_again (ctx);
}

/* On the board as it stands, which may have been lent. */
static void
on_play (const QpContext *ctx)
{
  QpMatch *match = qp_board_view_get_match (qp_game_page_get_board (ctx->page));
  const QpPosition *position = qp_record_get_position (qp_match_get_record (match));
  g_autoptr (GError) error = NULL;
  QpMove move = ctx->text != NULL ? ctx->game->notation->parse_move (position, ctx->text, &error)
                                  : QP_MOVE_PASS;

  if (move == QP_MOVE_NONE || !qp_match_play (match, move, &error))
    qp_window_refuse (ctx->window, error->message);
}

static void
on_set_level (const QpContext *ctx)
{
  gboolean following = qp_settings_get_following (ctx->settings, ctx->game);
  const char *side_id;
  int levels[2];
  int level;

  g_variant_get (ctx->parameter, "(&si)", &side_id, &level);
  level = CLAMP (level, QP_LEVEL_HUMAN, QP_MAX_LEVEL);
  qp_settings_get_levels (ctx->settings, ctx->game, levels);

  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    {
      gboolean chosen = g_str_equal (side_id, ctx->game->identity->sides[side].id);

      /* Whoever changes the computer's level wants that one from now on. */
      if (chosen && level != QP_LEVEL_HUMAN
          && qp_match_find_person (ctx->match) == qp_side_other (side))
        following = FALSE;
      if (chosen)
        qp_match_set_level (ctx->match, side, level);

      /* The next game starts with the usual seats, and the computer at the level just chosen. */
      if (level != QP_LEVEL_HUMAN && levels[side] != QP_LEVEL_HUMAN
          && (chosen || levels[qp_side_other (side)] == QP_LEVEL_HUMAN))
        levels[side] = level;
    }
  qp_settings_set_levels (ctx->settings, ctx->game, levels);
  qp_settings_set_following (ctx->settings, ctx->game, following);
}

static void
on_set_engine (const QpContext *ctx)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (QpPlayer) player = NULL;
  const char *side_id, *command;

  g_variant_get (ctx->parameter, "(&s&s)", &side_id, &command);
  if ((player = qp_external_engine_open (ctx->settings, ctx->game, command, &error)) == NULL)
    qp_window_report (ctx->window, error->message);
  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND && player != NULL; side++)
    if (g_str_equal (side_id, ctx->game->identity->sides[side].id))
      qp_match_set_player (ctx->match, side, player);
}

static void
on_hint (const QpContext *ctx)
{
  qp_hinter_ask (qp_hinter_get (ctx->match));
}

static void
on_show_win (const QpContext *ctx)
{
  qp_hinter_show_win (qp_hinter_get (ctx->match));
}

static void
on_pause (const QpContext *ctx)
{
  qp_match_set_paused (ctx->match, !qp_match_get_status (ctx->match)->paused);
}

static gboolean
can_restart (const QpContext *ctx)
{
  return qp_window_get_lan (ctx->window) == NULL;
}

static gboolean
can_rematch (const QpContext *ctx)
{
  return can_restart (ctx) || qp_lan_can_offer (qp_window_get_lan (ctx->window), QP_OFFER_REMATCH);
}

static gboolean
can_undo (const QpContext *ctx)
{
  return qp_match_is_remote (ctx->match)
           ? qp_lan_can_offer (qp_window_get_lan (ctx->window), QP_OFFER_UNDO)
           : qp_match_can_undo (ctx->match);
}

static gboolean
can_move (const QpContext *ctx)
{
  return qp_match_check_turn (ctx->match, NULL);
}

static gboolean
can_hint (const QpContext *ctx)
{
  return can_move (ctx) && !qp_hinter_get_hint (qp_hinter_get (ctx->match))->thinking;
}

static gboolean
can_show_win (const QpContext *ctx)
{
  return can_move (ctx) && qp_hinter_can_show_win (qp_hinter_get (ctx->match));
}

static gboolean
can_pause (const QpContext *ctx)
{
  const QpStatus *status = qp_match_get_status (ctx->match);

  return status->paused || status->thinking
         || (status->phase == QP_PHASE_PLAYING && qp_match_is_timed (ctx->match));
}

static gboolean
can_resume (const QpContext *ctx)
{
  return qp_match_get_status (ctx->match)->phase == QP_PHASE_COUNTING
         && !(qp_match_is_remote (ctx->match)
              && qp_match_get_own_side (ctx->match) == QP_SIDE_NONE);
}

static gboolean
can_accept_count (const QpContext *ctx)
{
  return can_resume (ctx) && qp_match_get_status (ctx->match)->score != NULL
         && !qp_match_has_agreed (ctx->match);
}

static const QpWindowCommand commands[] = {
  { "new", on_new, QP_NEEDS_NOTHING, qp_context_has_games,
    .key = { N_ ("New game"), "<Control>n" } },
  { "new-with-options", on_new, QP_NEEDS_NOTHING, qp_context_has_games, .parameter = "s" },
  { "new-game", on_new_game, .parameter = "s" },
  { "start-page", on_start_page, QP_NEEDS_DOCUMENT },
  { "restart", play_again, QP_NEEDS_MATCH, can_restart },
  { "rematch", on_rematch, QP_NEEDS_MATCH, can_rematch, .argument = TRUE },
  { "set-level", on_set_level, QP_NEEDS_LOCAL, .parameter = "(si)" },
  { "set-engine", on_set_engine, QP_NEEDS_LOCAL, qp_context_has_protocol, .parameter = "(ss)" },
  { "play", on_play, QP_NEEDS_MATCH, .parameter = "s" },
  { "undo", NULL, QP_NEEDS_MATCH, can_undo, qp_match_undo,
    .key = { N_ ("Undo"), "<Control>z", QP_KEY_YIELDS } },
  { "redo", NULL, QP_NEEDS_LOCAL, NULL, qp_match_redo, qp_match_can_redo,
    .key = { N_ ("Redo"), "<Control><Shift>z|<Control>y", QP_KEY_YIELDS } },
  { "pass", on_play, QP_NEEDS_MATCH, can_move, .key = { N_ ("Pass"), "p", QP_KEY_PLAIN } },
  { "hint", on_hint, QP_NEEDS_LOCAL, can_hint, .key = { N_ ("Hint"), "h", QP_KEY_PLAIN } },
  { "show-win", on_show_win, QP_NEEDS_MATCH, can_show_win,
    .key = { N_ ("Show the win"), "w", QP_KEY_PLAIN } },
  { "pause", on_pause, QP_NEEDS_LOCAL, can_pause,
    .key = { N_ ("Pause, or play on"), "c", QP_KEY_PLAIN } },
  { "resign", NULL, QP_NEEDS_MATCH, NULL, qp_match_resign, qp_match_can_resign },
  { "resume", NULL, QP_NEEDS_MATCH, can_resume, qp_match_resume_play },
  { "accept-count", NULL, QP_NEEDS_MATCH, can_accept_count, qp_match_accept_count },
  { NULL },
};

QP_DEFINE_CONTROLLER (QpPlayController, qp_play_controller, .commands = commands)
