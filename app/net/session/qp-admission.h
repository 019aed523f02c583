/* A host's port: who comes in by it, and who comes back. It knows nothing of the play. */
#pragma once

#include "qp-lan-state.h"
#include "qp-lan.h"
#include "qp-transport.h"

typedef struct QpAdmission QpAdmission;

/* One who has connected. It is a member once let in, and then remembered when its link is gone. */
typedef struct
{
  QpAdmission *admission;
  GPtrArray *list; /* that it is in */
  QpLink *link;    /* or NULL */
  guint timer;     /* for its asking to join */
  char *token;
  QpJoinRequest who;

  /* The host's to keep. */
  int done;        /* the id of its last request that was heard */
  gboolean gone;   /* it has said goodbye */
  gboolean owed;   /* a state */
  gboolean behind; /* with the chat */
  QpTold told;
  QpRateLimit requests;
} QpVisitor;

/* Each may free the admission. */
typedef struct
{
  /* The first of those who wait for an answer may have changed. */
  void (*asked) (gpointer data);

  /* A member came or went. If that cost the player a link, @heard is when it was last heard; or 0.
   */
  void (*changed) (gpointer data, gint64 heard);
  void (*received) (gpointer data, QpVisitor *member, const QpMessage *message);
} QpAdmissionFuncs;

QpAdmission *qp_admission_new (const QpLanConfig *config, const QpGame *plugin,
                               const QpAdmissionFuncs *funcs, gpointer data, GError **error);
void qp_admission_free (QpAdmission *self);
QpTransport *qp_admission_get_transport (const QpAdmission *self);

/* Of QpVisitor. The player is NULL while the seat is free. */
const GPtrArray *qp_admission_get_members (const QpAdmission *self);
QpVisitor *qp_admission_get_player (const QpAdmission *self);

const QpJoinRequest *qp_admission_get_request (const QpAdmission *self);
void qp_admission_answer (QpAdmission *self, gboolean yes);

/* From now on, only members come in. */
void qp_admission_stop (QpAdmission *self);

/* The lines "member" of a seat's file, and the taking back of one. */
char *qp_admission_write_members (const QpAdmission *self);
void qp_admission_read_member (QpAdmission *self, const QpMessage *line);

/* Tells it why and hangs up, or with no @reason drops its link. It calls none of the funcs, and
 * frees @self unless that is a member who may come back. */
void qp_visitor_dismiss (QpVisitor *self, const char *reason);
