/* How far one person has come in one game. All of it follows from the lines of their file, read in
 * order; docs/progress.md lists those. Times are Unix times, in seconds. */
#pragma once

#include "qp-card.h"
#include "qp-opponent.h"
#include "qp-record.h"
#include "qp-syllabus.h"

#define QP_FIRST_RATING 700
#define QP_MAX_RATING 4000
#define QP_NO_SUBJECT "-"

typedef struct QpStanding QpStanding;

typedef struct
{
  gint64 time;
  int rating; /* once the attempt was rated */
  gboolean solved;
} QpRatedAttempt;

/* Of the latest first attempts at one subject. */
typedef struct
{
  const char *subject;
  int n_tried, n_solved;
} QpSubjectScore;

/* Of the missed puzzles and the mistakes that are to come back. */
typedef struct
{
  guint n_puzzles, n_mistakes; /* that are due */
  guint n_later;
  gint64 next_time; /* at which the first of those is */
} QpDueCount;

QpStanding *qp_standing_new (void);
void qp_standing_free (gpointer data);

/* Takes in a line, which names its game second. Returns whether that changed anything. */
gboolean qp_standing_read_line (QpStanding *self, char **words, guint n_words);

gboolean qp_standing_has_done (const QpStanding *self, const char *lesson_id);
gboolean qp_standing_has_solved (const QpStanding *self, const char *puzzle_id);
gboolean qp_standing_has_tried (const QpStanding *self, const char *puzzle_id);

int qp_standing_get_rating (const QpStanding *self);
gboolean qp_standing_is_rating_settled (const QpStanding *self);
const GArray *qp_standing_get_attempts (const QpStanding *self); /* of QpRatedAttempt */

/* The QpSubjectScores that have a miss, the worst first. */
GArray *qp_standing_list_weak_subjects (const QpStanding *self);

/* Ids, the longest overdue first. One that the @syllabus lacks is a mistake's. */
GStrv qp_standing_list_due (const QpStanding *self, const QpSyllabus *syllabus, gint64 now);
QpDueCount qp_standing_count_due (const QpStanding *self, const QpSyllabus *syllabus, gint64 now);

/* As qp_mistake_open(), for a puzzle of the kind QP_PUZZLE_RETRY. */
QpRecord *qp_standing_open_mistake (const QpStanding *self, const char *id, GError **error);

QpOpponent qp_standing_get_opponent (const QpStanding *self);

/* The index of a puzzle of @subject, or with NULL of any, that suits the rating; -1 if there is
 * none. It is a new one while there are any, and not @last_id if there is another. */
int qp_standing_choose_puzzle (const QpStanding *self, const QpSyllabus *syllabus,
                               const char *subject, const char *last_id);
