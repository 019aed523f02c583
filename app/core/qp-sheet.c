#include "qp-sheet.h"

#include "qp-count.h"

#include <glib/gi18n.h>

#define MAX_FIELD_LENGTH 200

/* One line of modest length, whatever the file holds. NULL if there is nothing to show. */
static char *
tidy (const char *text)
{
  char *line;

  if (text == NULL)
    return NULL;

  line = g_utf8_substring (text, 0, MIN (g_utf8_strlen (text, -1), MAX_FIELD_LENGTH));
  if (*g_strstrip (g_strdelimit (line, "\r\n\t", ' ')) == '\0')
    g_clear_pointer (&line, g_free);
  return line;
}

/* Takes @part, which may be NULL or empty. */
static void
add_part (GString *line, const char *separator, char *part)
{
  if (part != NULL && *part != '\0')
    g_string_append_printf (line, "%s%s", line->len > 0 ? separator : "", part);
  g_free (part);
}

static char *
describe_player (const QpRecord *record, QpSide side)
{
  const QpGame *game = qp_record_get_game (record);
  const char rank_id[] = { game->identity->sides[side].sgf[0], 'R', '\0' };
  GString *line = g_string_new (qp_game_get_side_name (game, side));

  add_part (line, ": ", tidy (qp_record_get_player (record, side)));
  add_part (line, " ", tidy (qp_props_get (qp_record_get_root (record), rank_id)));
  return g_string_free (line, FALSE);
}

static char *
describe_game (const QpRecord *record)
{
  const QpGame *game = qp_record_get_game (record);
  const QpProps *root = qp_record_get_root (record);
  QpResult result =
    qp_result_from_outcome (game->rules->get_outcome (qp_record_get_position (record)));
  GString *line = g_string_new (NULL);

  if (result.ending == QP_ENDING_NONE)
    result = qp_result_parse (game, qp_props_get (root, "RE"));

  add_part (line, " · ", tidy (qp_props_get (root, "DT")));
  if (!qp_record_is_at_end (record))
    add_part (line, " · ",
              g_strdup_printf (_ ("After move %u"), qp_record_get_current (record)->number));

  if (result.ending == QP_ENDING_NONE)
    add_part (line, " · ", tidy (qp_props_get (root, "RE")));
  else
    {
      add_part (line, " · ", qp_result_get_headline (game, result));
      add_part (line, " · ", qp_result_get_detail (game, result));
    }
  return g_string_free (line, FALSE);
}

static void
list_moves (QpSheet *self, const QpRecord *record)
{
  for (guint i = 1; i <= qp_record_get_cursor (record); i++)
    {
      const QpStep *step = qp_record_get_step (record, i);

      if (step->move == QP_MOVE_NONE)
        continue;
      if ((QpSide) (self->moves->len % 2) != step->side)
        g_ptr_array_add (self->moves, g_strdup (""));
      g_ptr_array_add (self->moves, qp_record_label_move (record, i, self->style));
    }
}

static void
number_move (QpSheet *self, const QpRecord *record, guint index)
{
  const QpStep *step = qp_record_get_step (record, index);
  QpPoint point = qp_move_to (step->move);
  g_autoptr (QpScene) after = qp_record_build_scene (record, index);
  g_autofree char *place = NULL;

  if (point == QP_POINT_NONE)
    g_ptr_array_add (self->notes, g_strdup_printf (_ ("%u pass"), step->number));
  else if (self->numbers[point] != 0)
    g_ptr_array_add (self->notes,
                     g_strdup_printf (_ ("%u at %u"), step->number, self->numbers[point]));
  else if (qp_scene_get_piece (self->scene, point).kind == 0
           && qp_scene_get_piece (after, point).kind != 0)
    {
      qp_scene_put (self->scene, point, qp_scene_get_piece (after, point).kind, step->side);
      self->numbers[point] = step->number;
    }
  else
    {
      place = qp_record_label_move (record, index, self->style);
      g_ptr_array_add (self->notes, g_strdup_printf (_ ("%u at %s"), step->number, place));
    }
}

/* Adds the pieces of step @index that the diagram lacks: those that were set up. */
static void
add_set_up (QpSheet *self, const QpRecord *record, guint index)
{
  g_autoptr (QpScene) scene = qp_record_build_scene (record, index);

  for (QpPoint point = 0; point < qp_grid_count (qp_scene_get_grid (scene)); point++)
    {
      QpPiece piece = qp_scene_get_piece (scene, point);

      if (piece.kind != 0 && qp_scene_get_piece (self->scene, point).kind == 0)
        qp_scene_put (self->scene, point, piece.kind, piece.side);
    }
}

static void
number_moves (QpSheet *self, const QpRecord *record)
{
  self->scene = qp_scene_new (self->game->board->get_grid (qp_record_get_position (record)));
  for (guint i = 0; i <= qp_record_get_cursor (record); i++)
    if (qp_record_get_step (record, i)->move != QP_MOVE_NONE)
      number_move (self, record, i);
    else
      add_set_up (self, record, i);
}

static void
show_position (QpSheet *self, const QpRecord *record)
{
  const QpStep *step = qp_record_get_current (record);
  g_autoptr (QpCount) count =
    qp_count_read (self->game, qp_record_get_position (record), &step->node->props);

  self->scene = qp_record_build_scene (record, qp_record_get_cursor (record));
  if (count != NULL)
    qp_count_mark_scene (count, self->scene);
}

QpSheet *
qp_sheet_new (const QpRecord *record, const QpLook *look, gboolean numbers, const char *author)
{
  const QpGame *game = qp_record_get_game (record);
  const QpProps *root = qp_record_get_root (record);
  QpSheet *self = g_new0 (QpSheet, 1);

  self->game = game;
  self->look = *look;
  self->look.style = self->style =
    look->style != NULL ? qp_options_copy (look->style) : qp_options_new (game->options->style);
  self->notes = g_ptr_array_new_with_free_func (g_free);
  self->moves = g_ptr_array_new_with_free_func (g_free);

  self->title = tidy (qp_props_get (root, "GN"));
  if (self->title == NULL)
    self->title = tidy (qp_props_get (root, "EV"));
  if (self->title == NULL)
    self->title = g_strdup (qp_game_get_name (game));
  self->players[QP_SIDE_FIRST] = describe_player (record, QP_SIDE_FIRST);
  self->players[QP_SIDE_SECOND] = describe_player (record, QP_SIDE_SECOND);
  self->details = describe_game (record);
  self->author = tidy (author);

  if (numbers && game->board->input == QP_INPUT_PLACE)
    number_moves (self, record);
  else
    show_position (self, record);
  if (numbers && game->board->input == QP_INPUT_SLIDE)
    list_moves (self, record);
  return self;
}

void
qp_sheet_free (QpSheet *self)
{
  qp_options_free (self->style);
  g_free (self->title);
  g_free (self->players[QP_SIDE_FIRST]);
  g_free (self->players[QP_SIDE_SECOND]);
  g_free (self->details);
  g_free (self->author);
  qp_scene_free (self->scene);
  g_ptr_array_unref (self->notes);
  g_ptr_array_unref (self->moves);
  g_free (self);
}
