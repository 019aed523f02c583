/* qipan-cli info: a position and its record, as one JSON object. */
#include "output.h"
#include "position.h"
#include "qp-result.h"

static const char *
get_side_id (const QpGame *game, QpSide side)
{
  return side == QP_SIDE_NONE ? "draw" : game->identity->sides[side].id;
}

static void
add_record (JsonObject *info, const QpRecord *record)
{
  const QpGame *game = qp_record_get_game (record);
  QpResult result = qp_result_parse (game, qp_props_get (qp_record_get_root (record), "RE"));
  JsonObject *players = json_object_new ();
  JsonArray *moves = json_array_new ();

  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    set_text (players, get_side_id (game, side), qp_record_get_player (record, side));

  for (guint i = 1; i <= qp_record_get_cursor (record); i++)
    if (qp_record_get_step (record, i)->move != QP_MOVE_NONE)
      {
        g_auto (QpOwnedPosition) before = qp_record_get_position_before (record, i);

        add_move (moves, game, before.position, qp_record_get_step (record, i)->move);
      }

  json_object_set_int_member (info, "games", qp_record_get_n_games (record));
  json_object_set_object_member (info, "players", players);
  take_text (info, "result", qp_result_format (game, result, game->identity->result_style));
  json_object_set_array_member (info, "moves", moves);
}

static void
add_choices (JsonObject *info, const QpGame *game, const QpPosition *position)
{
  g_autoptr (QpScene) scene = qp_game_build_scene (game, position, QP_MOVE_NONE);
  JsonArray *legal = json_array_new ();
  JsonArray *forbidden = json_array_new ();
  QpMove moves[QP_MAX_MOVES];
  int n_moves = game->rules->list_moves (position, moves);
  guint n_marks;
  const QpMark *marks = qp_scene_get_marks (scene, &n_marks);

  for (int i = 0; i < n_moves; i++)
    add_move (legal, game, position, moves[i]);
  for (guint i = 0; i < n_marks; i++)
    if (marks[i].kind == QP_MARK_FORBIDDEN)
      add_move (forbidden, game, position, qp_move_place (marks[i].point));

  json_object_set_array_member (info, "legal", legal);
  json_object_set_array_member (info, "forbidden", forbidden);
}

static void
add_position (JsonObject *info, const QpGame *game, const QpPosition *position)
{
  const QpRules *rules = game->rules;
  QpOutcome outcome = rules->get_outcome (position);
  JsonObject *captures = json_object_new ();
  JsonObject *ending = outcome.phase == QP_PHASE_OVER ? json_object_new () : NULL;

  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    json_object_set_int_member (captures, get_side_id (game, side),
                                rules->get_captures != NULL ? rules->get_captures (position, side)
                                                            : 0);

  if (ending != NULL)
    {
      set_text (ending, "winner", get_side_id (game, outcome.winner));
      set_text (ending, "reason", outcome.reason);
    }

  take_text (info, "position", game->notation->format_position (position));
  set_text (info, "to_move", get_side_id (game, rules->get_turn (position)));
  set_text (info, "opening",
            game->rules->get_opening != NULL ? game->rules->get_opening (position) : NULL);
  json_object_set_object_member (info, "captures", captures);
  add_choices (info, game, position);
  json_object_set_object_member (info, "outcome", ending);
}

gboolean
run_info (Command *command, GError **error)
{
  g_autoptr (QpRecord) record = parse_position (command, NULL, error);
  g_autoptr (JsonObject) info = json_object_new ();
  const QpPosition *position;
  const QpGame *game;
  JsonArray *warnings;

  if (record == NULL)
    return FALSE;

  game = qp_record_get_game (record);
  position = qp_record_get_position (record);
  add_game_options (info, game, position);
  add_record (info, record);
  add_position (info, game, position);
  json_object_set_array_member (info, "warnings", warnings = json_array_new ());
  for (guint i = 0; i < qp_record_get_warnings (record)->len; i++)
    json_array_add_string_element (warnings, qp_record_get_warnings (record)->pdata[i]);
  print_json (info);
  return TRUE;
}
