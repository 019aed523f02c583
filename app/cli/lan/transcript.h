/* What happens in a LAN game: its events on standard output, and its status on standard error. */
#pragma once

#include "qp-lan.h"

typedef struct
{
  QpLanGame *shown; /* as it was when last printed */
  char *status;
} Transcript;

void transcript_update (Transcript *self, QpLan *lan);
void transcript_clear (Transcript *self);
/* A handler for "said". */
void print_chat (QpLan *lan, const QpChatLine *line);
