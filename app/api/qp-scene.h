/* What a position looks like, as plain data: pieces on points, and marks. The shell compares two
 * scenes to animate from one to the other. */
#pragma once

#include "qp-types.h"

G_BEGIN_DECLS

typedef enum
{
  QP_MARK_DANGER,    /* a glow under the piece */
  QP_MARK_FORBIDDEN, /* a cross: the side to move may not play here */
  QP_MARK_KO,        /* a square: it may not play here yet */
  QP_MARK_LINE,      /* a winning line, from `point` to `end` */
  QP_MARK_LAST,      /* the piece last placed */
  QP_MARK_TRAIL,     /* either end of the last slide */
  QP_MARK_FIRST_TERRITORY,
  QP_MARK_SECOND_TERRITORY,
  QP_MARK_TARGET,   /* the selected piece may go here */
  QP_MARK_HINT,     /* a ring, or an arrow from `point` to `end` */
  QP_MARK_CURSOR,   /* the keyboard's place */
  QP_MARK_TRIANGLE, /* from here on, what a record's author drew */
  QP_MARK_SQUARE,
  QP_MARK_CIRCLE,
  QP_MARK_CROSS,
  QP_MARK_ARROW,  /* from `point` to `end` */
  QP_MARK_RULE,   /* a plain line, likewise */
  QP_MARK_CHOICE, /* where a variation goes: a dot, or a faint arrow */
} QpMarkKind;

typedef struct
{
  QpMarkKind kind;
  QpPoint point;
  QpPoint end; /* or QP_POINT_NONE */
} QpMark;

typedef struct
{
  guint8 kind; /* the plugin's own number, from 1; 0 is an empty point */
  guint8 side;
  guint8 dead; /* drawn faintly */
} QpPiece;

typedef struct QpScene QpScene;

QP_API QpScene *qp_scene_new (QpGrid grid);
QP_API void qp_scene_free (QpScene *self);

QP_API void qp_scene_put (QpScene *self, QpPoint point, int kind, QpSide side);

/* Puts a whole board of QP_STONE_* values, which also serve as the kinds. */
QP_API void qp_scene_put_stones (QpScene *self, const guint8 *stones);
QP_API void qp_scene_set_dead (QpScene *self, QpPoint point);
QP_API void qp_scene_mark (QpScene *self, QpMarkKind kind, QpPoint point, QpPoint end);

/* Writes a few characters on @point. NULL removes them, and is what a bare point has. */
QP_API void qp_scene_set_label (QpScene *self, QpPoint point, const char *text);
QP_API const char *qp_scene_get_label (const QpScene *self, QpPoint point);

/* Takes the piece off @point; and removes the marks of a @kind from it. */
QP_API void qp_scene_remove (QpScene *self, QpPoint point);
QP_API void qp_scene_unmark (QpScene *self, QpMarkKind kind, QpPoint point);

QP_API QpGrid qp_scene_get_grid (const QpScene *self);
QP_API QpPiece qp_scene_get_piece (const QpScene *self, QpPoint point);
QP_API const QpMark *qp_scene_get_marks (const QpScene *self, guint *n_marks);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpScene, qp_scene_free)

G_END_DECLS
