#include "qp-opponent.h"

#include "qp-games.h"

#include <glib/gi18n.h>

/* An old game that is finished late takes it neither down by a win, nor up by a loss. */
QpOpponent
qp_opponent_follow (QpOpponent self, int strength, QpOutcomeForPerson outcome)
{
  int next = strength + (int) outcome, further = next + (int) outcome;

  self.has_won = self.has_won || outcome == QP_WON;
  self.has_lost = self.has_lost || outcome == QP_LOST;
  if (!(self.has_won && self.has_lost) && further == qp_strength_get_level (further)
      && strength == qp_strength_get_level (strength))
    next = further;

  if (outcome != QP_EVEN)
    self.strength = outcome == QP_WON ? MAX (self.strength, next) : MIN (self.strength, next);
  return self;
}

gboolean
qp_opponent_can_follow (const QpGame *game, const QpOptions *options)
{
  g_auto (QpOwnedPosition) start = { game, game->rules->create (options, NULL) };

  for (const QpOption *option = game->options->game; option != NULL && option->id != NULL; option++)
    {
      const char *value = qp_options_get (options, option->id);

      if (option->kind == QP_OPTION_TEXT && value != NULL && *value != '\0')
        return FALSE;
    }
  return start.position != NULL && !qp_game_keeps_sides (game, start.position);
}

int
qp_strength_set_handicap (int strength, const QpGame *game, QpOptions *options)
{
  int level = qp_strength_get_level (strength);
  int step = ABS (strength - level);

  if (game->rules->set_handicap == NULL)
    step = MIN (step, 1);
  else
    while (step > 0 && !game->rules->set_handicap (options, step))
      step--;
  return strength > level ? level + step : level - step;
}

QpSide
qp_strength_find_side (int strength, const QpGame *game, const QpOptions *options)
{
  g_autoptr (QpOptions) odds = qp_options_copy (options);
  int step = qp_strength_set_handicap (strength, game, odds) - qp_strength_get_level (strength);
  g_auto (QpOwnedPosition) start = { game, step != 0 ? game->rules->create (odds, NULL) : NULL };
  QpSide pupil;

  if (start.position == NULL)
    return QP_SIDE_NONE;

  pupil = qp_game_get_pupil (game, start.position);
  pupil = pupil != QP_SIDE_NONE ? pupil : QP_SIDE_FIRST;
  return step < 0 ? pupil : qp_side_other (pupil);
}

/* By the first option that tells @odds from an @even game. */
static char *
name_handicap (const QpGame *game, const QpOptions *even, const QpOptions *odds)
{
  for (const QpOption *option = game->options->game; option != NULL && option->id != NULL; option++)
    {
      const char *value = qp_options_get (odds, option->id);

      if (value == NULL || g_strcmp0 (value, qp_options_get (even, option->id)) == 0)
        continue;
      if (option->kind == QP_OPTION_CHOICE)
        return g_strdup (qp_game_translate (
          game, option->choices[qp_options_get_choice (odds, option->id)].label));
      return g_strjoin (" ", qp_game_translate (game, option->label), value, NULL);
    }
  return NULL;
}

char *
qp_strength_describe (int strength, const QpGame *game, const QpOptions *options)
{
  g_autoptr (QpOptions) odds = qp_options_copy (options);
  int level = qp_strength_get_level (strength);
  g_autofree char *handicap = NULL;

  if (qp_strength_set_handicap (strength, game, odds) == level)
    return g_strdup_printf (_ ("level %d"), level);
  if ((handicap = name_handicap (game, options, odds)) == NULL)
    return g_strdup_printf (strength < level ? _ ("level %d, and you move first")
                                             : _ ("level %d, and you move second"),
                            level);
  return g_strdup_printf (strength < level ? _ ("level %d, and you get odds (%s)")
                                           : _ ("level %d, and you give odds (%s)"),
                          level, handicap);
}

char *
qp_strength_describe_next (int strength, const QpGame *game, const QpOptions *options)
{
  g_autofree char *terms = qp_strength_describe (strength, game, options);

  return g_strdup_printf (_ ("Next game: %s"), terms);
}
