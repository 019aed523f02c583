#include "qp-guide.h"

#include "qp-import.h"
#include "qp-markup.h"
#include "qp-score.h"

/* Where a piece slides, one of its moves stands for them all. */
static void
mark_allowed (const QpGame *game, const QpPosition *position, QpMove move, QpScene *scene)
{
  QpMove moves[QP_MAX_MOVES];
  int n_moves = game->rules->list_moves (position, moves);

  for (int i = 0; i < n_moves; i++)
    if (qp_move_from (move) != QP_POINT_NONE ? qp_move_from (moves[i]) == qp_move_from (move)
                                             : moves[i] == move)
      qp_scene_mark (scene, QP_MARK_TARGET, qp_move_to (moves[i]), QP_POINT_NONE);
}

static gboolean
mark_moves (const QpGame *game, const QpPosition *position, const char *moves, gboolean allowed,
            QpScene *scene, GError **error)
{
  g_auto (GStrv) words = g_strsplit (moves != NULL ? moves : "", " ", -1);

  for (char **word = words; *word != NULL; word++)
    {
      QpMove move = game->notation->parse_move (position, *word, error);

      if (move == QP_MOVE_NONE)
        return FALSE;
      if (move == QP_MOVE_PASS || qp_game_is_legal (game, position, move) != allowed)
        return qp_fail (error, QP_ERROR_INVALID, "The rules disagree about %s", *word);

      if (allowed)
        mark_allowed (game, position, move, scene);
      else
        qp_scene_mark (scene, QP_MARK_FORBIDDEN, qp_move_to (move), QP_POINT_NONE);
    }
  return TRUE;
}

static QpScene *
build_counted_scene (const QpGame *game, const QpPosition *position)
{
  g_autoptr (QpScore) score = qp_score_new (game, position);
  QpScene *scene = qp_game_build_scene (game, position, QP_MOVE_NONE);

  qp_score_mark_scene (score, scene);
  return scene;
}

QpScene *
qp_topic_build_scene (const QpGame *game, const QpTopic *topic, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (topic->diagram, strlen (topic->diagram));
  g_autoptr (QpRecord) record =
    qp_import_bytes (qp_registry_get_default (), bytes, &(QpImportHints){ game, "UTF-8" }, error);
  const QpPosition *position = record != NULL ? qp_record_get_position (record) : NULL;
  g_autoptr (QpScene) scene = NULL;

  if (record == NULL)
    return NULL;
  if (qp_record_get_warnings (record)->len > 0)
    {
      qp_set_error (error, QP_ERROR_INVALID, "%s",
                    (const char *) g_ptr_array_index (qp_record_get_warnings (record), 0));
      return NULL;
    }

  scene = game->scoring != NULL && game->rules->get_outcome (position).phase == QP_PHASE_COUNTING
            ? build_counted_scene (game, position)
            : qp_record_build_scene (record, qp_record_get_cursor (record));
  qp_markup_show (&qp_record_get_current (record)->node->props, scene);
  return mark_moves (game, position, topic->allowed, TRUE, scene, error)
             && mark_moves (game, position, topic->refused, FALSE, scene, error)
           ? g_steal_pointer (&scene)
           : NULL;
}
