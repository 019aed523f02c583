/* Shared by the two parts of a host: the game, and the door through which guests come. */
#pragma once

#include "qp-discovery-responder.h"
#include "qp-lan-private.h"
#include "qp-rate-limit.h"

typedef enum
{
  QP_VISITOR_NEW, /* has not said hello */
  QP_VISITOR_WAITING,
  QP_VISITOR_MEMBER, /* was let in, and is remembered when its link is gone */
} QpStanding;

typedef struct
{
  QpLan *lan;
  QpLink *link; /* or NULL */
  QpStanding standing;
  guint timer; /* for the hello */
  char *token;
  QpJoinRequest who;

  int done;      /* the id of its last request that was heard */
  gboolean gone; /* it has said goodbye */
  gboolean unsaved;
  gboolean owed; /* a state */
  QpTold told;
  QpRateLimit requests;
} QpVisitor;

typedef struct
{
  GPtrArray *visitors;
  QpDiscoveryResponder *responder;
  gboolean open;
  QpRateLimit wrong_codes;
  guint flag_source;
  GCancellable *proposing;
} QpHost;

static inline QpHost *
get_host (QpLan *lan)
{
  return lan->part;
}

/* qp-host.c. After any change: runs the clock, stores, tells everyone, and shows. */
void qp_host_publish (QpLan *self);
void qp_host_flush (QpLan *self);

/* qp-admission.c */
QpVisitor *qp_host_add_visitor (QpLan *lan);
void qp_visitor_free (gpointer visitor);
QpVisitor *qp_host_get_player (QpLan *lan);
void qp_host_on_opened (gpointer lan, QpLink *link);
void qp_host_on_closed (gpointer lan, QpLink *link);
void qp_host_hear_hello (QpVisitor *self, const QpMessage *hello);

/* Tells the other end why, and hangs up. A member stays one. */
void qp_host_refuse (QpVisitor *self, const char *reason);
