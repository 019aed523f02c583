#include "qp-result.h"

#include <glib/gi18n.h>

static const char ending_letters[] = {
  [QP_ENDING_RESIGNATION] = 'R', [QP_ENDING_TIME] = 'T', [QP_ENDING_FORFEIT] = 'F'
};
static const char *const point_scores[] = { "1/2-1/2", "1-0", "0-1" }; /* by winner, from none */

QpResult
qp_result_from_outcome (QpOutcome outcome)
{
  if (outcome.phase != QP_PHASE_OVER)
    return (QpResult){ QP_ENDING_NONE, QP_SIDE_NONE };
  return (QpResult){ QP_ENDING_PLAIN, outcome.winner, .reason = outcome.reason };
}

static QpResult
parse_win (QpSide winner, const char *how)
{
  QpResult result = { QP_ENDING_PLAIN, winner };

  if (qp_text_to_number (how, &result.margin))
    result.ending = QP_ENDING_POINTS;
  for (QpEnding ending = QP_ENDING_RESIGNATION; ending <= QP_ENDING_FORFEIT; ending++)
    if (g_ascii_toupper (how[0]) == ending_letters[ending])
      result.ending = ending;
  return result;
}

QpResult
qp_result_parse (const QpGame *game, const char *text)
{
  static const char *const draws[] = { "0", "DRAW", "JIGO", "D", NULL };
  const char *written = text != NULL ? text : "";
  g_autofree char *usual = *written != '\0' && game->formats->read_result != NULL
                             ? game->formats->read_result (written)
                             : NULL;
  g_autofree char *word = g_strstrip (g_ascii_strup (usual != NULL ? usual : written, -1));

  if (g_strv_contains (draws, word))
    return (QpResult){ QP_ENDING_PLAIN, QP_SIDE_NONE };

  for (QpSide side = QP_SIDE_NONE; side <= QP_SIDE_SECOND; side++)
    {
      if (g_str_equal (word, point_scores[side + 1]))
        return (QpResult){ QP_ENDING_PLAIN, side };
      if (side != QP_SIDE_NONE && word[0] == game->identity->sides[side].sgf[0] && word[1] == '+')
        return parse_win (side, word + 2);
    }
  return (QpResult){ QP_ENDING_NONE, QP_SIDE_NONE };
}

char *
qp_result_format (const QpGame *game, QpResult result, QpResultStyle style)
{
  g_autofree char *margin = qp_text_from_number (result.margin);
  const char letter[] = { ending_letters[result.ending], '\0' };

  if (result.ending == QP_ENDING_NONE)
    return NULL;
  if (style == QP_RESULT_STYLE_POINTS)
    return g_strdup (point_scores[result.winner + 1]);
  if (result.winner == QP_SIDE_NONE)
    return g_strdup ("0");
  return g_strconcat (game->identity->sides[result.winner].sgf, "+",
                      result.ending == QP_ENDING_POINTS ? margin : letter, NULL);
}

char *
qp_result_get_headline (const QpGame *game, QpResult result)
{
  if (result.winner == QP_SIDE_NONE)
    return g_strdup (_ ("Draw"));
  return g_strdup_printf (_ ("%s wins"), qp_game_get_side_name (game, result.winner));
}

char *
qp_result_get_detail (const QpGame *game, QpResult result)
{
  const char *loser = qp_game_get_side_name (game, qp_side_other (result.winner));
  char *reason;

  switch (result.ending)
    {
    case QP_ENDING_POINTS:
      if (result.winner == QP_SIDE_NONE)
        return g_strdup (_ ("Equal points"));
      return result.margin == 1 ? g_strdup (_ ("By 1 point"))
                                : g_strdup_printf (_ ("By %g points"), result.margin);
    case QP_ENDING_RESIGNATION:
      return g_strdup_printf (_ ("%s resigned"), loser);
    case QP_ENDING_TIME:
      return g_strdup_printf (_ ("%s ran out of time"), loser);
    case QP_ENDING_FORFEIT:
      return g_strdup_printf (_ ("%s forfeited"), loser);
    default:
      reason = g_strdup (result.reason != NULL ? qp_game_translate (game, result.reason) : "");
      reason[0] = g_ascii_toupper (reason[0]);
      return reason;
    }
}
