#include "train.h"

#include <stdio.h>
#include <stdlib.h>

static int
read_vertex (const Goban *goban, char **text)
{
  long point = strtol (*text, text, 10);

  return point >= 0 && point < qp_grid_count (goban->grid) ? goban_vertex (goban, (QpPoint) point)
                                                           : PASS;
}

/* A record's move on a stone, or its suicide, counts as a pass. */
static void
play (State *state, int vertex)
{
  gboolean possible =
    state->goban.colors[vertex] == EMPTY && !goban_is_suicide (&state->goban, vertex, state->color);

  state_play (state, possible ? vertex : PASS);
}

static void
encode (char *moves, char *turns)
{
  long lines = strtol (moves, &moves, 10);
  long handicap = strtol (moves, &moves, 10);
  int size = (int) CLAMP (lines, MIN_SIZE, MAX_SIZE);
  State state = { .color = handicap > 0 ? WHITE : BLACK };
  guint32 planes[MAX_POINTS];
  long played = 0;

  goban_init (&state.goban, (QpGrid){ size, size }, NULL);
  for (; handicap > 0; handicap--)
    goban_play (&state.goban, read_vertex (&state.goban, &moves), BLACK);

  for (char *rest;; turns = rest)
    {
      long turn = strtol (turns, &rest, 10);

      if (rest == turns)
        break;
      for (; played < turn; played++)
        play (&state, read_vertex (&state.goban, &moves));
      fill_planes (&state, planes);
      write_items (planes, sizeof *planes, (gsize) size * (gsize) size);
    }
}

void
run_encode (char **arguments)
{
  static char line[1 << 15];

  while (fgets (line, sizeof line, stdin) != NULL && strchr (line, ':') != NULL)
    encode (line, strchr (line, ':') + 1);
}
