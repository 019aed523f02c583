#include "games.h"

#include "ai/katago/model.h"
#include "training.h"

#include <stdlib.h>

#define MAX_LENGTH 1000

static Game *
parse_game (char *line)
{
  Game *game = g_malloc (sizeof *game + MAX_LENGTH * sizeof *game->points);
  long size = strtol (line, &line, 10), n_handicap = strtol (line, &line, 10);
  int count = 0;

  for (char *rest; count < MAX_LENGTH; line = rest)
    {
      long point = strtol (line, &rest, 10);

      if (rest == line)
        break;
      game->points[count++] = (guint16) point;
    }
  game->size = (int) CLAMP (size, MIN_SIZE, MAX_SIZE);
  game->n_handicap = (int) CLAMP (n_handicap, 0, count);
  game->n_moves = count - game->n_handicap;
  return g_realloc (game, sizeof *game + (gsize) count * sizeof *game->points);
}

GPtrArray *
read_games (const char *path)
{
  GPtrArray *games = g_ptr_array_new_with_free_func (g_free);
  gsize length;
  const char *text = map_file (path, 1, &length), *end = text + length;

  for (const char *next; (next = memchr (text, '\n', (gsize) (end - text))); text = next + 1)
    {
      g_autofree char *line = g_strndup (text, (gsize) (next - text));

      g_ptr_array_add (games, parse_game (line));
    }
  return games;
}

Network *
open_network (const char *path)
{
  GError *error = NULL;
  g_autoptr (KataModel) model = path != NULL ? kata_model_load (path, NULL, &error) : NULL;

  if (error != NULL)
    {
      g_printerr ("%s\n", error->message);
      exit (EXIT_FAILURE);
    }
  return network_new_full (qp_cpu_get_level (), NETWORK_LARGE, model);
}

/* A record's move on a stone, or its suicide, counts as a pass. */
static int
get_vertex (const State *state, int point)
{
  const Goban *goban = &state->goban;
  int vertex = point < qp_grid_count (goban->grid) ? goban_vertex (goban, point) : PASS;

  return goban->colors[vertex] == EMPTY && !goban_is_suicide (goban, vertex, state->color) ? vertex
                                                                                           : PASS;
}

int
game_replay (const Game *self, int turn, State *state)
{
  const guint16 *moves = self->points + self->n_handicap;

  *state = (State){ .color = BLACK, .stakes = state->stakes };
  goban_init (&state->goban, (QpGrid){ self->size, self->size }, NULL);
  for (int i = 0; i < self->n_handicap; i++)
    goban_play (&state->goban, get_vertex (state, self->points[i]), BLACK);
  state->color = self->n_handicap > 0 ? WHITE : BLACK;
  for (int i = 0; i < turn; i++)
    state_play (state, get_vertex (state, moves[i]));
  return turn < self->n_moves ? get_vertex (state, moves[turn]) : -1;
}
