/* qipan-cli score: the dead stones and the count, from the position alone. */
#include "output.h"
#include "position.h"
#include "qp-score.h"

#include <glib/gi18n.h>

static void
print_score (const QpScore *score)
{
  const QpGame *game = score->scored.game;
  g_autoptr (JsonObject) object = json_object_new ();
  JsonObject *points = json_object_new ();
  JsonArray *dead = json_array_new ();

  for (QpPoint point = 0; point < qp_grid_count (score->grid); point++)
    if (score->dead[point])
      add_move (dead, game, score->scored.position, qp_move_place (point));
  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    json_object_set_double_member (points, game->identity->sides[side].id, score->points[side]);

  take_text (object, "result",
             qp_result_format (game, qp_score_get_result (score), QP_RESULT_STYLE_SGF));
  json_object_set_array_member (object, "dead", dead);
  json_object_set_object_member (object, "points", points);
  print_json (object);
}

gboolean
run_score (Command *command, GError **error)
{
  g_autoptr (QpRecord) record = parse_position (command, NULL, error);
  g_autoptr (QpScore) score = NULL;
  const QpGame *game;

  if (record == NULL)
    return FALSE;

  game = qp_record_get_game (record);
  if (game->scoring == NULL)
    return qp_fail (error, QP_ERROR_INVALID, _ ("%s is not a game that is counted"),
                    qp_game_get_name (game));

  score = qp_score_new (game, qp_record_get_position (record));
  qp_score_propose (score, NULL);
  print_score (score);
  return TRUE;
}
