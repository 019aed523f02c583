/* qipan-cli score: the dead stones and the count, from the position alone. */
#include "output.h"
#include "position.h"
#include "qp-score.h"

#include <glib/gi18n.h>

static void
print_count (const QpScore *count)
{
  const QpGame *game = count->scored.game;
  g_autoptr (JsonObject) object = json_object_new ();
  JsonObject *points = json_object_new ();
  JsonArray *dead = json_array_new ();

  for (QpPoint point = 0; point < qp_grid_count (count->grid); point++)
    if (count->dead[point])
      add_move (dead, game, count->scored.position, qp_move_place (point));
  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    json_object_set_double_member (points, game->identity->sides[side].id, count->points[side]);

  take_text (object, "result",
             qp_result_format (game, qp_score_get_result (count), QP_RESULT_STYLE_SGF));
  json_object_set_array_member (object, "dead", dead);
  json_object_set_object_member (object, "points", points);
  print_json (object);
}

gboolean
run_score (Command *command, GError **error)
{
  g_autoptr (QpRecord) record = parse_position (command, NULL, error);
  g_autoptr (QpScore) count = NULL;
  const QpGame *game;

  if (record == NULL)
    return FALSE;

  game = qp_record_get_game (record);
  if (game->scoring == NULL)
    return qp_fail (error, QP_ERROR_INVALID, _ ("%s is not a game that is counted"),
                    qp_game_get_name (game));

  count = qp_score_new (game, qp_record_get_position (record));
  qp_score_propose (count, NULL);
  print_count (count);
  return TRUE;
}
