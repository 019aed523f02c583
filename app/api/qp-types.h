/* The words that the shell and every game share: sides, points, moves, outcomes and errors. */
#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

#if defined(_WIN32) && defined(QP_BUILDING_API)
#define QP_API __declspec(dllexport)
#elif defined(_WIN32)
#define QP_API __declspec(dllimport)
#else
#define QP_API __attribute__ ((visibility ("default")))
#endif

/* Each plugin defines this struct for itself. The shell never looks inside. */
typedef struct QpPosition QpPosition;

/* The first side is the one that opens an ordinary game. */
typedef enum
{
  QP_SIDE_NONE = -1,
  QP_SIDE_FIRST,
  QP_SIDE_SECOND
} QpSide;

static inline QpSide
qp_side_other (QpSide side)
{
  return side == QP_SIDE_FIRST ? QP_SIDE_SECOND : QP_SIDE_FIRST;
}

/* The points of a board form a grid of at most 52 by 52, which is what SGF can name. */
typedef struct
{
  int columns;
  int rows;
} QpGrid;

/* row × columns + column, counted from the top left as the first side sees the board. */
typedef int QpPoint;

#define QP_POINT_NONE (-1)
#define QP_MAX_LINES 52
#define QP_MAX_POINTS (QP_MAX_LINES * QP_MAX_LINES)

/* A move names the point it ends on and, if a piece slides, the point it leaves.
 * The top byte is the plugin's own, and is zero in moves made with the pointer. */
typedef guint32 QpMove;

#define QP_MOVE_NONE ((QpMove) 0)
#define QP_MOVE_PASS ((QpMove) 0xffffff)
#define QP_MAX_MOVES 4096

static inline QpMove
qp_move_slide (QpPoint from, QpPoint to)
{
  return ((QpMove) (from + 1) << 12) | (QpMove) (to + 1);
}

static inline QpMove
qp_move_place (QpPoint to)
{
  return qp_move_slide (QP_POINT_NONE, to);
}

static inline QpPoint
qp_move_from (QpMove move)
{
  return move == QP_MOVE_PASS ? QP_POINT_NONE : (QpPoint) ((move >> 12) & 0xfff) - 1;
}

static inline QpPoint
qp_move_to (QpMove move)
{
  return move == QP_MOVE_PASS ? QP_POINT_NONE : (QpPoint) (move & 0xfff) - 1;
}

typedef enum
{
  QP_PHASE_PLAYING,
  QP_PHASE_COUNTING, /* stopped for the count; a further move resumes the game */
  QP_PHASE_OVER,
} QpPhase;

typedef struct
{
  QpPhase phase;
  QpSide winner;      /* when over; QP_SIDE_NONE is a draw */
  const char *reason; /* when over; static, lower case and not yet translated: "no moves left" */
} QpOutcome;

#define QP_ERROR (qp_error_quark ())

typedef enum
{
  QP_ERROR_INVALID,      /* a malformed option, move, position or file */
  QP_ERROR_ILLEGAL,      /* a move that the rules refuse */
  QP_ERROR_GAME_OVER,    /* a move after the end */
  QP_ERROR_UNRECOGNISED, /* text that is meant for some other reader */
  QP_ERROR_LIMIT,        /* input past a stated limit */
  QP_ERROR_PARTIAL,      /* a set-up of which the sound part was applied */
} QpError;

QP_API GQuark qp_error_quark (void);

/* Sets @error to a sentence that a player can act on. */
QP_API void qp_set_error (GError **error, QpError code, const char *format, ...)
  G_GNUC_PRINTF (3, 4);

/* As qp_set_error(), and is FALSE, so that a check can end in `return qp_fail (…)`. */
#define qp_fail(error, code, ...) (qp_set_error (error, code, __VA_ARGS__), FALSE)

/* Refuses a move because the game has ended. Returns FALSE. */
QP_API gboolean qp_fail_game_over (GError **error);

G_END_DECLS
