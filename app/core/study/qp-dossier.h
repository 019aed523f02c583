/* An engine's opinions of a game's positions, and what they come to with hindsight. */
#pragma once

#include "qp-grade.h"

#define QP_LOOKOUT_MAX_BANS 3
#define QP_LAST_LOOK 16 /* the greatest effort */

/* A position to look at. */
typedef struct
{
  QpPositionHistory *history;
  int effort;   /* in first looks */
  gboolean due; /* until whoever looks has set the `opinion` */
  QpOpinion opinion;
  QpMove banned[QP_LOOKOUT_MAX_BANS];
  int n_banned;
} QpLookout;

/* Takes the @history. */
void qp_lookout_begin (QpLookout *lookout, QpPositionHistory *history, int effort);

/* In the order in which to look. */
enum
{
  QP_LOOKOUT_OTHER,   /* before the move, with that move banned, and any that did no better */
  QP_LOOKOUT_AFTER,   /* the move */
  QP_LOOKOUT_INSTEAD, /* after the better move */
  QP_LOOKOUTS_PER_STEP,
};

typedef struct
{
  QpLookout lookouts[QP_LOOKOUTS_PER_STEP]; /* only AFTER has a history before it is needed */
  QpMove better;                            /* that INSTEAD is of */
  gboolean chooses_opening;
  double glance;        /* the loss that the first looks showed */
  gboolean inescapable; /* the search for a better move is given up */
  QpOpinion outlook;    /* of the position after the move, with hindsight */
  QpLookout *source;    /* of the outlook's values */
} QpDossierStep;

/* Whether INSTEAD is of the move that now seems best. */
gboolean qp_dossier_step_has_seen_better (const QpDossierStep *step);

typedef struct
{
  const QpRecord *line;
  gboolean outside;
  guint n_steps;
  QpDossierStep *steps;
  gboolean weighed;
} QpDossier;

/* Of the first @n_steps of @line, which must outlast it, with a first look due at each. An @outside
 * engine needs the moves that led to a position, takes no bans, and is not asked for the last
 * look. */
QpDossier *qp_dossier_new (const QpRecord *line, guint n_steps, gboolean outside,
                           GCancellable *cancellable, GError **error);
void qp_dossier_free (QpDossier *self);

/* Works out the outlooks from the opinions so far. */
void qp_dossier_weigh (QpDossier *self);

/* Of the step @index: its move, and the position after it. */
QpMove qp_dossier_get_move (const QpDossier *self, guint index);
QpOwnedPosition qp_dossier_get_position (const QpDossier *self, guint index);

/* What the move loses by the longest looks. Negative unless it is an ordinary move, made in turn.
 */
double qp_dossier_get_loss (const QpDossier *self, guint index);

/* The same, as it counts against a club player. */
double qp_dossier_get_blame (const QpDossier *self, guint index);

/* Whether the move was the engine's own, in a game where what came of it is the better opinion. */
gboolean qp_dossier_was_followed (const QpDossier *self, guint index);

/* Whether the move has turned out clearly better than the engine thought that any could. */
gboolean qp_dossier_was_surprise (const QpDossier *self, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpDossier, qp_dossier_free)
