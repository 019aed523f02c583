/* Shared by the parts of a LAN game: what both ends do, its file, and the two roles. */
#pragma once

#include "qp-lan-state.h"
#include "qp-lan.h"
#include "qp-saved-seat.h"
#include "qp-transport.h"

typedef struct
{
  const char *name; /* in the seat's file */

  /* Takes @request, which is the local player's. */
  gboolean (*request) (QpLan *self, QpMessage *request, GError **error);
  void (*leave) (QpLan *self);

  /* Adds the role's own keys to the file's @header if there is one, and its own lines to @out. */
  void (*store) (QpLan *self, QpMessage *header, GString *out);

  /* Optional. The file has caught up. */
  void (*stored) (QpLan *self);

  /* Frees `self->part`. */
  void (*close) (QpLan *self);
} QpRole;

/* The seat's file. */
typedef struct
{
  GFile *file;
  QpTold told;
  gsize size; /* 0 if the next write must replace it */
  gboolean behind;
  gboolean writing;
  gboolean broken;
  gboolean given_up;
} QpStore;

struct _QpLan
{
  GObject parent;
  const QpRole *role;
  gpointer part; /* the role's own; NULL once closed */
  QpLanPhase phase;
  GError *error;
  QpTransport *transport;
  QpAddress own;
  guint farewell; /* gives up on a goodbye */

  char *name;
  char *token; /* secret */
  char *code;
  char *place;
  gboolean watching;
  const QpJoinRequest *join_request;
  gboolean sending;

  QpLanGame *game;
  QpPly pending; /* the guest's own move, shown while it is on its way; or QP_MOVE_NONE */
  QpMatch *match;
  int match_round;
  QpOffer shown_offer;

  GPtrArray *chat;
  gboolean keeping;
  int n_kept; /* lines in this match's record */

  QpStore store;
};

/* qp-lan.c. A NULL @token makes a new one. */
QpLan *qp_lan_new (const QpRole *role, const QpLanConfig *config, const char *token);
gboolean qp_lan_open_transport (QpLan *self, const QpLanConfig *config,
                                const QpTransportFuncs *funcs, GError **error);
void qp_lan_take_saved (QpLan *self, QpSavedSeat *saved);

/* Brings the match up to date, and tells. Handlers may do anything, closing included. */
void qp_lan_show (QpLan *self);
void qp_lan_show_line (QpLan *self, const QpChatLine *line);
void qp_lan_notice (QpLan *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Gives the seat up, and closes after @milliseconds unless the role has done so. */
void qp_lan_begin_leaving (QpLan *self, guint milliseconds);

/* Takes @error, which may be NULL. */
void qp_lan_close (QpLan *self, GError *error);

/* qp-lan-store.c */
void qp_lan_store (QpLan *self);
void qp_lan_give_up_seat (QpLan *self);

/* The two roles. Resuming takes what it needs out of @saved. */
extern const QpRole qp_host_role;
QpLan *qp_host_resume (QpSavedSeat *saved, const QpLanConfig *config, GError **error);
QpLan *qp_guest_resume (QpSavedSeat *saved, const QpLanConfig *config, GError **error);
void qp_host_answer_join_request (QpLan *lan, gboolean yes);
