/* Starting and ending a process: the part of QpChild that each system does in its own way. */
#pragma once

#include <glib.h>

typedef struct
{
  GPid pid;
  int input; /* our ends of its standard input, output and error */
  int output;
  int errors;
  gpointer job;
} QpProcess;

/* It gets no console window, and ends when this program does, however that comes about. */
gboolean qp_process_start (QpProcess *self, char **argv, GError **error);

/* Ends it, and any that it started. Reading its output then comes to an end. */
void qp_process_kill (QpProcess *self);
