/* Small questions about any game, with the defaults for slots that a plugin leaves out. */
#pragma once

#include <qipan.h>

/* Translates one of the plugin's strings. */
const char *qp_game_translate (const QpGame *game, const char *text);
const char *qp_game_get_name (const QpGame *game);
const char *qp_game_get_side_name (const QpGame *game, QpSide side);

/* The property that names the player of @side. */
static inline const char *
qp_game_get_player_id (const QpGame *game, QpSide side)
{
  return game->identity->sides[side].sgf[0] == 'B' ? "PB" : "PW";
}

/* Whether a move takes a piece from one point to another. If not, pieces can bear move numbers. */
static inline gboolean
qp_game_pieces_slide (const QpGame *game)
{
  return game->board->input == QP_INPUT_SLIDE;
}

/* How the built-in engine plays at @level, in a few words; or NULL. */
const char *qp_game_describe_level (const QpGame *game, int level);

/* Translated, or NULL. */
const char *qp_game_get_opening (const QpGame *game, const QpPosition *position);

/* The options that would start the game of @position again. */
QpOptions *qp_game_get_options (const QpGame *game, const QpPosition *position);

/* The side that is given odds in the game that begins at @start, or QP_SIDE_NONE; and whether the
 * players keep their sides for a rematch of it. */
QpSide qp_game_get_pupil (const QpGame *game, const QpPosition *start);
gboolean qp_game_keeps_sides (const QpGame *game, const QpPosition *start);

/* In the words of the game's players: "Move 9" of one side's move, and of a move with its reply;
 * "41 moves"; and "Red to play and win". */
char *qp_game_name_move (const QpGame *game, guint number);
char *qp_game_name_round (const QpGame *game, guint number);
char *qp_game_count_moves (const QpGame *game, guint count);
char *qp_game_describe_win_task (const QpGame *game, QpSide side);

/* The default start, with the plugin's sample moves played. */
QpPosition *qp_game_create_sample (const QpGame *game, GError **error);

/* @style may be NULL for the defaults. */
char *qp_game_label_move (const QpGame *game, const QpPosition *position, QpMove move,
                          const QpOptions *style);

/* As the `play` slot, but first makes sure that @move is one that a plugin can expect. */
gboolean qp_game_play (const QpGame *game, QpPosition *position, QpMove move, GError **error);
gboolean qp_game_is_legal (const QpGame *game, const QpPosition *position, QpMove move);

/* Cuts the line of @candidate short of its first illegal move. */
void qp_game_trim_line (const QpGame *game, const QpPosition *position, QpCandidate *candidate);

/* The optional rules for openings. The prompt is translated, or NULL. */
gboolean qp_game_is_declaration (const QpGame *game, const QpPosition *position, QpMove move);
gboolean qp_game_is_swapped (const QpGame *game, const QpPosition *position);
const char *qp_game_get_prompt (const QpGame *game, const QpPosition *position);

/* The plugin's scene, with @last marked unless it is QP_MOVE_NONE. */
QpScene *qp_game_build_scene (const QpGame *game, const QpPosition *position, QpMove last);

/* A position with the game that can free it, for g_auto(). */
typedef struct
{
  const QpGame *game;
  QpPosition *position;
} QpOwnedPosition;

static inline QpOwnedPosition
qp_owned_position_copy (const QpGame *game, const QpPosition *position)
{
  return (QpOwnedPosition){ game, game->rules->copy (position) };
}

static inline void
qp_owned_position_clear (QpOwnedPosition *self)
{
  if (self->position != NULL)
    self->game->rules->free (g_steal_pointer (&self->position));
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (QpOwnedPosition, qp_owned_position_clear)
