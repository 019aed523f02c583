/* What is played on the board, one after another: the steps of lessons, puzzles, or a game to
 * guess. A series chooses what comes next, says what it is, and notes how it went. */
#pragma once

#include "qp-course.h"
#include "qp-progress.h"
#include "qp-puzzle.h"

/* Plain text for the panel. Each may be NULL. */
typedef struct
{
  char *place; /* "Step 2 of 5" */
  char *headline;
  char *text;
  char *outcome; /* what is told once it is over */
  char *rating;
  const char *footnote;
  const char *next_label;
  int stars;
  double fraction;     /* of a lesson, or 0 */
  guint number, count; /* where any may be picked by its number; else 0 */
  gboolean has_previous, has_next;
} QpCaptions;

void qp_captions_clear (QpCaptions *self);

typedef struct QpSeries QpSeries;

/* All but `describe` are optional. A @state is NULL where there is no source. */
typedef struct
{
  void (*describe) (QpSeries *self, const QpPuzzleState *state, const QpOptions *style,
                    QpCaptions *captions);

  /* Goes back or on by one. Fails if the series has come to its end. */
  gboolean (*turn) (QpSeries *self, int direction);

  /* Fails, changing nothing, if there is no such @index. */
  gboolean (*pick) (QpSeries *self, guint index);

  /* Hears of each change to the attempt. */
  void (*follow) (QpSeries *self, const QpPuzzleState *state);
  void (*clear) (QpSeries *self);
} QpSeriesSlots;

struct QpSeries
{
  const QpSeriesSlots *slots;
  QpCourse *course; /* NULL for a game to guess, as is the progress */
  QpProgress *progress;
  char *title;

  /* What is to be played now, or else why it cannot be. */
  QpPuzzleKind kind;
  QpRecord *source;
  GError *error;
};

/* For each kind of series, whose struct of @size starts with a QpSeries. */
gpointer qp_series_new (const QpSeriesSlots *slots, gsize size, QpCourse *course,
                        QpProgress *progress);
void qp_series_drop_source (QpSeries *self);
void qp_series_free (QpSeries *self);

/* From step @index of @record, whose line it copies. */
QpSeries *qp_guess_series_new (const QpRecord *record, guint index);

/* From the lesson at @index on. */
QpSeries *qp_lesson_series_new (QpCourse *course, QpProgress *progress, guint index);

typedef enum
{
  QP_CHOICE_RATED,   /* near the person's rating, and now and then one that is due */
  QP_CHOICE_DUE,     /* what was missed, and the person's own mistakes */
  QP_CHOICE_IN_ORDER /* from the first that is not solved */
} QpPuzzleChoice;

/* A @subject, which may be NULL, confines those that are rated. NULL if there is none to play. */
QpSeries *qp_puzzle_series_new (QpCourse *course, QpProgress *progress, QpPuzzleChoice choice,
                                const char *subject);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (QpCaptions, qp_captions_clear)
