/* Between the session and its two kinds, the host and the guest. */
#pragma once

#include "qp-saved-seat.h"

struct _QpLanClass
{
  GObjectClass parent;
  gboolean hosts;

  /* Takes @request, which is the local player's. */
  gboolean (*request) (QpLan *self, QpMessage *request, GError **error);
  void (*leave) (QpLan *self);

  /* The journal has caught up. */
  void (*stored) (QpLan *self);

  /* Called once, even if it never opened. */
  void (*close) (QpLan *self);

  /* A host's. */
  const QpJoinRequest *(*get_join_request) (QpLan *self);
  void (*answer_join_request) (QpLan *self, gboolean yes);

  /* A guest's. The second gives its own move while that is on its way, or QP_MOVE_NONE. */
  gboolean (*is_sending) (QpLan *self);
  QpPly (*get_pending) (QpLan *self);
};

/* Takes @place, and the game and the chat of @saved, which may be NULL. */
void qp_lan_set_up (QpLan *self, const QpLanConfig *config, guint16 port, char *place,
                    QpSavedSeat *saved);

/* Takes @game. */
void qp_lan_set_game (QpLan *self, QpLanGame *game);
void qp_lan_set_phase (QpLan *self, QpLanPhase phase);
QpLanGame *qp_lan_edit_game (QpLan *self);
QpJournal *qp_lan_get_journal (QpLan *self);
const char *qp_lan_get_name (QpLan *self);

/* Brings the match up to date, and tells. Handlers may do anything, closing included. */
void qp_lan_show (QpLan *self);
void qp_lan_show_last_line (QpLan *self);
void qp_lan_notice (QpLan *self, char *text); /* takes it */

/* Gives the seat up, and closes after @milliseconds unless that has been done. */
void qp_lan_begin_leaving (QpLan *self, guint milliseconds);

/* Takes @error, which may be NULL. */
void qp_lan_close (QpLan *self, GError *error);

QpLan *qp_host_resume (const QpLanConfig *config, QpSavedSeat *saved, GError **error);
QpLan *qp_guest_resume (const QpLanConfig *config, QpSavedSeat *saved, GError **error);
