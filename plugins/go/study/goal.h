/* What a puzzle asks for, and whether that can be had. Its root has the task in QP[] and the stones
 * that are at stake in QS[]. With QA[], the points in play, it is about life and death: the group
 * is lost with more than half of those stones. Without, it is a chase, which taking any one ends.
 * A ko is a failure, unless the task or the subject says that it is about one. */
#pragma once

#include "goban.h"

enum
{
  NO_MOVE = -1 /* in place of a vertex */
};

typedef enum
{
  VERDICT_FAILURE,
  VERDICT_SUCCESS,
  VERDICT_UNKNOWN /* too much to read */
} Verdict;

typedef enum
{
  TASK_CAPTURE,
  TASK_SAVE,
  TASK_KILL,
  TASK_LIVE, /* a seki will do */
  TASK_KILL_BY_KO,
  TASK_LIVE_BY_KO,
} Task;

/* By Task. */
extern const QpChoice goal_tasks[];

typedef struct
{
  int solver;          /* the colour whose success is in question */
  int victim;          /* the colour of the stones at stake */
  gboolean ko_will_do; /* the solver has the ko threats. Otherwise its opponent has them */
  gboolean enclosed;   /* there is an area */
  guint8 at_stake[N_VERTICES];
  guint8 area[N_VERTICES];
  int max_nodes;

  /* Of a chase. */
  int patience;      /* how many of the hunter's moves may be other than atari */
  gboolean thorough; /* the victim tries every point within two lines of a stone */
} Goal;

/* With no stones at stake yet, and no area. */
void goal_set_task (Goal *self, Task task, int solver);

/* Fails if @root names no points of this board. */
gboolean goal_init (Goal *self, const Goban *goban, const QpProps *root, int solver);

/* With @color to move. Gives its best move in @vertex, unless that is NULL: NO_MOVE once the point
 * has been made either way. */
Verdict goal_read (const Goal *self, const Goban *goban, int color, int *vertex);
