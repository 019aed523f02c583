/* What an exported page says, copied out of a record so that another thread can paint it. */
#pragma once

#include "qp-painter.h"
#include "qp-record.h"

typedef struct
{
  const QpGame *game;
  QpLook look;
  QpOptions *style; /* which `look` borrows */
  char *title;
  char *players[2];
  char *details; /* date and result */
  char *author;  /* or NULL */
  QpScene *scene;

  /* Where pieces are placed: the number on each, or 0, and notes such as "12 at 5". */
  guint numbers[QP_MAX_POINTS];
  GPtrArray *notes;

  /* Where they slide: the moves, two to a row, the first side's first. A gap is "". */
  GPtrArray *moves;
} QpSheet;

/* Describes the game up to the record's cursor. With @numbers, a game of placed pieces is shown as
 * books show it: each point has the first piece played there, even if it was later taken. */
QpSheet *qp_sheet_new (const QpRecord *record, const QpLook *look, gboolean numbers,
                       const char *author);
void qp_sheet_free (QpSheet *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpSheet, qp_sheet_free)
