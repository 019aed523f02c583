/* The lines of chat, which the host numbers, and their place in a record. */
#pragma once

#include "qp-match.h"
#include "qp-message.h"

#define QP_MAX_CHAT_LINES 20000 /* in one game, at which no more can be said */

typedef struct
{
  int number;
  int round;
  int ply;     /* how many moves stood when it was said */
  QpSide side; /* QP_SIDE_NONE for a watcher */
  char *name;
  char *text;
} QpChatLine;

/* An array of QpChatLine, oldest first: all of the present game's, and the last before it. */
GPtrArray *qp_chat_new (void);
int qp_chat_get_last (const GPtrArray *chat);
gboolean qp_chat_is_full (const GPtrArray *chat, int round);

/* The index of the first line after that with @number. */
guint qp_chat_find_next (const GPtrArray *chat, int number);

/* Adds a clean copy of @line, in place of any from its number on. NULL if it is not a whole line,
 * or if there is no room. */
const QpChatLine *qp_chat_add (GPtrArray *chat, const QpChatLine *line);

/* The message "chat". */
const QpChatLine *qp_chat_read (GPtrArray *chat, const QpMessage *message);
QpMessage *qp_chat_write (const QpChatLine *line);

/* After moves were taken back. */
void qp_chat_limit_plies (GPtrArray *chat, int round, int n_plies);

/* Adds the lines of @round, from the index @first on, to the comments of their moves; or takes them
 * out again. Returns whether that changed the record. */
gboolean qp_chat_keep (const GPtrArray *chat, guint first, int round, QpRecord *record,
                       gboolean kept);
