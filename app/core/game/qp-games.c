#include "qp-games.h"

#include <glib/gi18n.h>

const char *
qp_game_translate (const QpGame *game, const char *text)
{
  const char *domain = game->identity->gettext_domain;

  return text != NULL && domain != NULL ? g_dgettext (domain, text) : text;
}

const char *
qp_game_get_name (const QpGame *game)
{
  return qp_game_translate (game, game->identity->name);
}

const char *
qp_game_get_side_name (const QpGame *game, QpSide side)
{
  return qp_game_translate (game, game->identity->sides[side].name);
}

const char *
qp_game_describe_level (const QpGame *game, int level)
{
  const char *const *descriptions = game->ai->level_descriptions;

  return descriptions != NULL ? qp_game_translate (game, descriptions[level - 1]) : NULL;
}

const char *
qp_game_get_opening (const QpGame *game, const QpPosition *position)
{
  return game->rules->get_opening != NULL
           ? qp_game_translate (game, game->rules->get_opening (position))
           : NULL;
}

QpOptions *
qp_game_get_options (const QpGame *game, const QpPosition *position)
{
  QpOptions *options = qp_options_new (game->options->game);

  if (game->rules->get_options != NULL)
    game->rules->get_options (position, options);
  return options;
}

QpSide
qp_game_get_pupil (const QpGame *game, const QpPosition *start)
{
  return game->rules->get_pupil != NULL ? game->rules->get_pupil (start) : QP_SIDE_NONE;
}

gboolean
qp_game_keeps_sides (const QpGame *game, const QpPosition *start)
{
  return game->rules->get_pupil != NULL ? game->rules->get_pupil (start) != QP_SIDE_NONE
                                        : game->rules->get_turn (start) == QP_SIDE_SECOND;
}

char *
qp_game_name_move (const QpGame *game, guint number)
{
  return g_strdup_printf (
    game->conventions->numbers_pairs ? C_ ("pieces", "Move %u") : _ ("Move %u"), number);
}

char *
qp_game_name_round (const QpGame *game, guint number)
{
  return g_strdup_printf (game->conventions->numbers_pairs ? C_ ("a move and its reply", "Move %u")
                                                           : _ ("Move %u"),
                          number);
}

char *
qp_game_count_moves (const QpGame *game, guint count)
{
  if (game->conventions->numbers_pairs)
    return g_strdup_printf (count == 1 ? C_ ("pieces", "%u move") : C_ ("pieces", "%u moves"),
                            count);
  return g_strdup_printf (ngettext ("%u move", "%u moves", count), count);
}

char *
qp_game_describe_win_task (const QpGame *game, QpSide side)
{
  if (game->conventions->win_tasks[side] != NULL)
    return g_strdup (qp_game_translate (game, game->conventions->win_tasks[side]));
  return g_strdup_printf (_ ("%s to play and win"), qp_game_get_side_name (game, side));
}

QpPosition *
qp_game_create_sample (const QpGame *game, GError **error)
{
  g_autoptr (QpOptions) options = qp_options_new (game->options->game);
  g_auto (GStrv) words =
    g_strsplit (game->identity->sample != NULL ? game->identity->sample : "", " ", -1);
  g_auto (QpOwnedPosition) sample = { game, game->rules->create (options, error) };

  for (char **word = words; sample.position != NULL && *word != NULL; word++)
    {
      QpMove move = game->notation->parse_move (sample.position, *word, error);

      if (move == QP_MOVE_NONE || !qp_game_play (game, sample.position, move, error))
        return NULL;
    }
  return g_steal_pointer (&sample.position);
}

char *
qp_game_label_move (const QpGame *game, const QpPosition *position, QpMove move,
                    const QpOptions *style)
{
  g_autoptr (QpOptions) defaults = NULL;

  if (move == QP_MOVE_PASS)
    return g_strdup (_ ("Pass"));
  if (game->notation->label_move == NULL)
    return game->notation->format_move (position, move);

  if (style == NULL)
    style = defaults = qp_options_new (game->options->style);
  return game->notation->label_move (position, move, style);
}

gboolean
qp_game_play (const QpGame *game, QpPosition *position, QpMove move, GError **error)
{
  int n_points = qp_grid_count (game->board->get_grid (position));

  if (move != QP_MOVE_PASS
      && ((qp_move_to (move) < 0 && !qp_game_is_declaration (game, position, move))
          || qp_move_to (move) >= n_points || qp_move_from (move) >= n_points))
    return qp_fail (error, QP_ERROR_INVALID, _ ("That move is off the board"));
  return game->rules->play (position, move, error);
}

gboolean
qp_game_is_legal (const QpGame *game, const QpPosition *position, QpMove move)
{
  g_auto (QpOwnedPosition) trial = qp_owned_position_copy (game, position);

  return qp_game_play (game, trial.position, move, NULL);
}

gboolean
qp_game_is_declaration (const QpGame *game, const QpPosition *position, QpMove move)
{
  return move != QP_MOVE_NONE && game->rules->is_declaration != NULL
         && game->rules->is_declaration (position, move);
}

gboolean
qp_game_is_swapped (const QpGame *game, const QpPosition *position)
{
  return game->rules->is_swapped != NULL && game->rules->is_swapped (position);
}

const char *
qp_game_get_prompt (const QpGame *game, const QpPosition *position)
{
  const char *prompt = game->rules->get_prompt != NULL ? game->rules->get_prompt (position) : NULL;

  return prompt != NULL ? qp_game_translate (game, prompt) : NULL;
}

QpScene *
qp_game_build_scene (const QpGame *game, const QpPosition *position, QpMove last)
{
  QpScene *scene = qp_scene_new (game->board->get_grid (position));

  if (qp_move_from (last) != QP_POINT_NONE)
    {
      qp_scene_mark (scene, QP_MARK_TRAIL, qp_move_from (last), QP_POINT_NONE);
      qp_scene_mark (scene, QP_MARK_TRAIL, qp_move_to (last), QP_POINT_NONE);
    }
  else if (qp_move_to (last) != QP_POINT_NONE)
    qp_scene_mark (scene, QP_MARK_LAST, qp_move_to (last), QP_POINT_NONE);

  game->board->fill_scene (position, scene);
  return scene;
}

void
qp_game_trim_line (const QpGame *game, const QpPosition *position, QpCandidate *candidate)
{
  g_auto (QpOwnedPosition) line = qp_owned_position_copy (game, position);
  int length = 0;

  while (length < candidate->length
         && qp_game_play (game, line.position, candidate->line[length], NULL))
    length++;
  candidate->length = length;
}
