/* One end of a LAN game. It keeps a match in step with the host's game, and turns what is done in
 * that match into requests. It is abstract: qp-host.c is one kind, and qp-guest.c the other.
 *
 * Signals: "started" with each new match, but for one that is there when it is made; "changed" for
 * the phase, the game or a join request; "said" (a QpChatLine); and "noticed" (a sentence). */
#pragma once

#include "qp-journal.h"

#define QP_TYPE_LAN (qp_lan_get_type ())
G_DECLARE_DERIVABLE_TYPE (QpLan, qp_lan, QP, LAN, GObject)

#define QP_LAN_ERROR (qp_lan_error_quark ())
GQuark qp_lan_error_quark (void);

typedef enum
{
  QP_LAN_ERROR_NO_ANSWER,
  QP_LAN_ERROR_VERSION,
  QP_LAN_ERROR_PLUGIN,
  QP_LAN_ERROR_CODE,
  QP_LAN_ERROR_DECLINED,
  QP_LAN_ERROR_TAKEN, /* the seat */
  QP_LAN_ERROR_BUSY,
  QP_LAN_ERROR_UNKNOWN,  /* the host is not that of the game that was to be resumed */
  QP_LAN_ERROR_REPLACED, /* the seat was taken back from elsewhere */
  QP_LAN_ERROR_DISPUTE,  /* the two programs disagree */
} QpLanError;

typedef enum
{
  QP_LAN_CALLING, /* a guest with no link: at first, or after a silence */
  QP_LAN_WAITING,
  QP_LAN_OPEN,
  QP_LAN_LEAVING,
  QP_LAN_CLOSED,
} QpLanPhase;

/* Any of the texts may be NULL or empty. */
typedef struct
{
  const char *name; /* the user's own by default */
  const char *own;  /* the address to use; all of the machine's by default */
  const char *code;
  guint16 port;      /* a host's; 0 takes any */
  gboolean open;     /* a host admits anyone who has the code, unasked */
  gboolean watching; /* a guest asks for no seat */
} QpLanConfig;

/* Someone who waits for the host's answer. */
typedef struct
{
  char *name;
  char *address;
  gboolean plays;
} QpJoinRequest;

/* Takes @game. */
QpLan *qp_lan_host (const QpLanConfig *config, QpLanGame *game, GError **error);

/* @address is a name or a number, and perhaps ":PORT". Later failures close the object. */
QpLan *qp_lan_join (const QpLanConfig *config, const char *address, GError **error);

/* "HOST:PORT", as the place of a guest that joined @text is spelt. */
char *qp_lan_spell_address (const char *text, GError **error);

/* Says goodbye, gives the seat up, and closes. It keeps itself alive until then. */
void qp_lan_leave (QpLan *self);

/* Closes at once and keeps the seat, as if the program had been killed. So does the last unref. */
void qp_lan_suspend (QpLan *self);

QpLanPhase qp_lan_get_phase (QpLan *self);
const GError *qp_lan_get_error (QpLan *self); /* why it closed, or NULL */

/* Where the host is to be found, as text. */
const char *qp_lan_get_place (QpLan *self);
const char *qp_lan_get_code (QpLan *self); /* or NULL */
guint16 qp_lan_get_port (QpLan *self);     /* of this end */

/* NULL until a guest is let in. The side is QP_SIDE_NONE until then, and for a watcher. */
const QpLanGame *qp_lan_get_game (QpLan *self);
QpMatch *qp_lan_get_match (QpLan *self);
QpSide qp_lan_get_side (QpLan *self);

/* The file from which it can be resumed. */
GFile *qp_lan_get_seat (QpLan *self);

/* Whether a request of ours has yet to reach the host. */
gboolean qp_lan_is_sending (QpLan *self);

gboolean qp_lan_can_offer (QpLan *self, QpOfferKind kind);
void qp_lan_offer (QpLan *self, QpOfferKind kind);

/* The question is the first join request if there is one, and otherwise the opponent's offer. */
const QpJoinRequest *qp_lan_get_join_request (QpLan *self);
gboolean qp_lan_has_question (QpLan *self);
void qp_lan_answer (QpLan *self, gboolean yes);

gboolean qp_lan_say (QpLan *self, const char *text, GError **error);
GPtrArray *qp_lan_get_chat (QpLan *self);

/* Whether the chat goes into the record's comments, that of the game so far included. */
void qp_lan_keep_chat (QpLan *self, gboolean kept);
