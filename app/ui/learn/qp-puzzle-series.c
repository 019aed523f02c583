/* Puzzles: chosen by the person's rating, by what is due, or in the order of their set. */
#include "qp-problem.h"
#include "qp-review.h"
#include "qp-series.h"

#include <glib/gi18n.h>

#define DUE_EVERY 3 /* among rated puzzles */

typedef struct
{
  QpSeries parent;
  QpPuzzleChoice choice;
  char *subject;
  GPtrArray *ids; /* of those that have been chosen */
  guint at;       /* among them */

  /* The one on the board. */
  int index; /* in the set, or -1 for a mistake of the person's own */
  gboolean is_repeat, noted_miss, noted_solved;
  int rating_change;
} PuzzleSeries;

static const QpSyllabus *
get_syllabus (const PuzzleSeries *self)
{
  return self->parent.course->syllabus;
}

static const QpGame *
get_game (const PuzzleSeries *self)
{
  return self->parent.source != NULL ? qp_record_get_game (self->parent.source)
                                     : get_syllabus (self)->game;
}

static const QpStanding *
get_standing (const PuzzleSeries *self)
{
  return qp_progress_get_standing (self->parent.progress, get_game (self));
}

static QpPuzzleEntry
get_entry (const PuzzleSeries *self, int index)
{
  return index >= 0 ? g_array_index (get_syllabus (self)->puzzles, QpPuzzleEntry, index)
                    : (QpPuzzleEntry){ self->ids->pdata[self->at] };
}

static void
open_puzzle (PuzzleSeries *self, int index)
{
  QpSeries *series = &self->parent;
  const char *id = get_entry (self, index).id;

  qp_series_drop_source (series);
  self->index = index;
  self->noted_miss = self->noted_solved = FALSE;
  self->rating_change = 0;
  series->kind = index >= 0 ? QP_PUZZLE_PROBLEM : QP_PUZZLE_RETRY;
  series->source = index >= 0
                     ? qp_problem_open (series->course->puzzles, (guint) index, &series->error)
                     : qp_standing_open_mistake (get_standing (self), id, &series->error);
  self->is_repeat = qp_standing_has_tried (get_standing (self), id);
}

/* The longest overdue that has not been shown yet, or NULL. */
static char *
find_due (const PuzzleSeries *self)
{
  g_auto (GStrv) due = qp_standing_list_due (get_standing (self), get_syllabus (self),
                                             g_get_real_time () / G_USEC_PER_SEC);

  for (char **id = due; *id != NULL; id++)
    if (!g_ptr_array_find_with_equal_func (self->ids, *id, g_str_equal, NULL))
      return g_strdup (*id);
  return NULL;
}

static char *
choose (const PuzzleSeries *self)
{
  gboolean wants_due = self->choice == QP_CHOICE_DUE
                       || (self->subject == NULL && self->ids->len % DUE_EVERY == DUE_EVERY - 1);
  char *id = wants_due ? find_due (self) : NULL;
  int index;

  if (id != NULL || self->choice == QP_CHOICE_DUE)
    return id;

  index = qp_standing_choose_puzzle (get_standing (self), get_syllabus (self), self->subject,
                                     self->ids->len > 0 ? self->ids->pdata[self->at] : NULL);
  return index >= 0 ? g_strdup (get_entry (self, index).id) : NULL;
}

static gboolean
go_to (PuzzleSeries *self, guint at)
{
  char *id = at == self->ids->len ? choose (self) : NULL;

  if (id != NULL)
    g_ptr_array_add (self->ids, id);
  if (at >= self->ids->len)
    return FALSE;

  self->at = at;
  open_puzzle (self, qp_syllabus_find_puzzle (get_syllabus (self), self->ids->pdata[at]));
  return TRUE;
}

/* Whoever asks for one by its number goes on from there. */
static gboolean
pick (QpSeries *series, guint index)
{
  PuzzleSeries *self = (PuzzleSeries *) series;

  if (index >= get_syllabus (self)->puzzles->len)
    return FALSE;

  self->choice = QP_CHOICE_IN_ORDER;
  open_puzzle (self, (int) index);
  return TRUE;
}

static gboolean
turn (QpSeries *series, int direction)
{
  PuzzleSeries *self = (PuzzleSeries *) series;

  return self->choice == QP_CHOICE_IN_ORDER ? pick (series, (guint) (self->index + direction))
                                            : go_to (self, self->at + (guint) direction);
}

static void
note (PuzzleSeries *self, gboolean solved)
{
  QpPuzzleEntry entry = get_entry (self, self->index);
  int before = qp_standing_get_rating (get_standing (self));

  qp_progress_note_puzzle (self->parent.progress, get_game (self), &entry, solved);
  self->rating_change += qp_standing_get_rating (get_standing (self)) - before;
}

/* What is tried after a solve is only for the person's interest. */
static void
follow (QpSeries *series, const QpPuzzleState *state)
{
  PuzzleSeries *self = (PuzzleSeries *) series;

  if (self->noted_solved)
    return;
  if (state->missed && !self->noted_miss)
    note (self, FALSE);
  if (state->phase == QP_PUZZLE_SOLVED)
    note (self, TRUE);
  self->noted_miss |= state->missed;
  self->noted_solved = state->phase == QP_PUZZLE_SOLVED;
}

static void
describe_mistake (const PuzzleSeries *self, const QpOptions *style, QpCaptions *captions)
{
  const QpRecord *source = self->parent.source;
  g_autofree char *name = qp_review_name_step (source, qp_record_get_cursor (source) + 1, style);

  captions->text = g_strdup_printf (_ ("Find a better move than %s"), name);
  captions->footnote = _ ("A review found this mistake in a game of yours.");
}

/* A task with no goal of the plugin's, in a game that is not counted, is a forced win. */
static void
describe_problem (const PuzzleSeries *self, const QpPuzzleState *state, QpCaptions *captions)
{
  const QpGame *game = get_game (self);
  const QpNode *root = qp_record_get_step (self->parent.source, 0)->node;
  const char *task = qp_problem_get_task (game, root);
  const char *subject = qp_problem_name_subject (game, qp_props_get (&root->props, "QTH"));

  if (task != NULL && game->scoring == NULL && qp_props_get (&root->props, "QS") == NULL)
    captions->headline = qp_game_describe_win_task (game, state->solver);
  captions->text = g_strdup (task ?: _ ("Find the best move"));
  captions->stars = qp_problem_get_grade (root);
  if (subject != NULL && qp_puzzle_state_is_over (state))
    captions->outcome = g_strdup_printf (_ ("Theme: %s"), subject);
  if (self->parent.course->file_name == NULL && qp_props_get (&root->props, "QRT") != NULL)
    captions->footnote = _ ("Difficulty is model-labelled: the stars say which of Qipan’s levels "
                            "solve a puzzle, not which people do.");
}

static char *
describe_place (const PuzzleSeries *self)
{
  if (self->choice == QP_CHOICE_IN_ORDER)
    return g_strdup_printf (
      qp_standing_has_solved (get_standing (self), get_entry (self, self->index).id)
        ? _ ("Puzzle %u of %u · solved")
        : _ ("Puzzle %u of %u"),
      (guint) self->index + 1, get_syllabus (self)->puzzles->len);
  if (self->index < 0)
    return g_strdup (_ ("From your own game"));
  if (self->subject != NULL)
    return g_strdup (qp_problem_name_subject (get_game (self), self->subject));
  return g_strdup_printf (self->is_repeat ? _ ("Puzzle %u, once more") : _ ("Puzzle %u"),
                          (guint) self->index + 1);
}

static char *
describe_rating (const PuzzleSeries *self)
{
  int rating = qp_standing_get_rating (get_standing (self));

  if (self->rating_change == 0)
    return g_strdup_printf (_ ("Your rating: %d"), rating);
  return g_strdup_printf (_ ("Your rating: %d (%s%d)"), rating, self->rating_change > 0 ? "+" : "−",
                          ABS (self->rating_change));
}

static void
describe (QpSeries *series, const QpPuzzleState *state, const QpOptions *style,
          QpCaptions *captions)
{
  PuzzleSeries *self = (PuzzleSeries *) series;
  gboolean in_order = self->choice == QP_CHOICE_IN_ORDER;
  g_autofree char *due = self->choice == QP_CHOICE_DUE ? find_due (self) : NULL;

  if (state != NULL && self->index < 0)
    describe_mistake (self, style, captions);
  else if (state != NULL)
    describe_problem (self, state, captions);
  if (state != NULL && captions->headline == NULL)
    captions->headline =
      g_strdup_printf (_ ("%s to move"), qp_game_get_side_name (get_game (self), state->solver));

  captions->place = describe_place (self);
  if (get_entry (self, self->index).rating > 0)
    captions->rating = describe_rating (self);
  captions->number = in_order ? (guint) self->index + 1 : 0;
  captions->count = in_order ? get_syllabus (self)->puzzles->len : 0;
  captions->has_previous = in_order ? self->index > 0 : self->at > 0;
  captions->has_next = !in_order || captions->number < captions->count;
  captions->next_label =
    self->choice == QP_CHOICE_DUE && due == NULL && self->at + 1 == self->ids->len
      ? C_ ("lesson", "Finish")
      : _ ("Next");
}

static void
clear (QpSeries *series)
{
  PuzzleSeries *self = (PuzzleSeries *) series;

  g_free (self->subject);
  g_ptr_array_unref (self->ids);
}

static guint
find_unsolved (const PuzzleSeries *self)
{
  for (guint i = 0; i < get_syllabus (self)->puzzles->len; i++)
    if (!qp_standing_has_solved (get_standing (self), get_entry (self, (int) i).id))
      return i;
  return 0;
}

QpSeries *
qp_puzzle_series_new (QpCourse *course, QpProgress *progress, QpPuzzleChoice choice,
                      const char *subject)
{
  static const QpSeriesSlots slots = { describe, turn, pick, follow, clear };
  PuzzleSeries *self = qp_series_new (&slots, sizeof *self, course, progress);

  self->choice = choice;
  self->subject = g_strdup (subject);
  self->ids = g_ptr_array_new_with_free_func (g_free);
  self->parent.title =
    course->file_name != NULL
      ? g_strdup (course->file_name)
      : g_strdup_printf (_ ("%s Puzzles"), qp_game_get_name (course->syllabus->game));
  if (choice == QP_CHOICE_IN_ORDER ? pick (&self->parent, find_unsolved (self)) : go_to (self, 0))
    return &self->parent;

  qp_series_free (&self->parent);
  return NULL;
}
