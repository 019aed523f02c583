/* What `host` and `join` share: their flags, and playing one game after another to the end. */
#pragma once

#include "command.h"
#include "console.h"
#include "logbook.h"
#include "transcript.h"

typedef struct
{
  /* The flags, as given. */
  char *name;
  char *code;
  char *bind;
  char *port;
  char *level;
  char *time;
  char *games;
  char *wait;
  char *output;
  gboolean keep_chat;
  gboolean afresh;
  gboolean ask;

  QpLanConfig config;
  QpLimits limits; /* with a level of 0 for standard input */
  gint64 n_games;  /* 0 has no end */
  gint64 wait_s;
  Logbook logbook;
  Console *console;
  int n_played;

  /* For one LAN game and its rematches. */
  QpLan *lan;
  Transcript transcript;
  QpMatch *unlogged;
  int offered_round;
  guint idle;
  guint absence;
} Sitting;

/* The shared flags, and then @own. The caller frees the array. */
GOptionEntry *sitting_list_flags (Sitting *self, const GOptionEntry *own);

/* Checks the flags. @game may be NULL. */
gboolean sitting_prepare (Sitting *self, const QpGame *game, GError **error);

/* Takes @lan, and runs until it has closed. */
gboolean sitting_run (Sitting *self, QpLan *lan, gboolean resumed, GError **error);

/* Whether it would go on, given another guest. */
gboolean sitting_wants_more (const Sitting *self);
void sitting_clear (Sitting *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sitting, sitting_clear)
