/* The last lines of chat, which the host numbers, and their place in a record. */
#pragma once

#include "qp-match.h"
#include "qp-message.h"

typedef struct
{
  int number;
  int round;
  int ply;     /* how many moves stood when it was said */
  QpSide side; /* QP_SIDE_NONE for a watcher */
  char *name;
  char *text;
} QpChatLine;

/* An array of QpChatLine, oldest first. */
GPtrArray *qp_chat_new (void);
int qp_chat_get_last (const GPtrArray *chat);

/* Adds a clean copy of @line, in place of any from its number on. NULL if it is not a whole line.
 */
const QpChatLine *qp_chat_add (GPtrArray *chat, const QpChatLine *line);

/* The message "chat". */
const QpChatLine *qp_chat_read (GPtrArray *chat, const QpMessage *message);
QpMessage *qp_chat_write (const QpChatLine *line);

/* After moves were taken back. */
void qp_chat_limit_plies (GPtrArray *chat, int round, int n_plies);

/* Adds @line to the comment of its move, or takes it out again. Returns whether that changed it. */
gboolean qp_chat_keep (const QpChatLine *line, QpRecord *record, gboolean kept);
