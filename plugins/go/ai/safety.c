#include "safety.h"

/* A connected part of what is not the side's own stones. */
typedef struct
{
  guint16 first, size; /* in the list of vertices */
  guint16 served[4];   /* the chains that touch every empty point of it */
  guint8 n_served;
  gboolean sound; /* no chain around it has been given up */
} Room;

typedef struct
{
  const Goban *goban;
  int color;
  guint16 vertices[MAX_POINTS];
  int n_vertices;
  Room rooms[MAX_POINTS / 2 + 1];
  int n_rooms;
  guint8 seen[N_VERTICES];
  guint8 eyes[N_VERTICES]; /* by chain, up to two */
} House;

static gboolean
touches (const House *self, int vertex, int head)
{
  for (int i = 0; i < 4; i++)
    if (self->goban->colors[vertex + around[i]] == self->color
        && self->goban->heads[vertex + around[i]] == head)
      return TRUE;
  return FALSE;
}

static void
start_serving (const House *self, Room *room, int vertex)
{
  for (int i = 0; i < 4; i++)
    {
      guint16 head = self->goban->heads[vertex + around[i]];
      gboolean is_new = self->goban->colors[vertex + around[i]] == self->color;

      for (int k = 0; k < room->n_served; k++)
        is_new &= room->served[k] != head;
      if (is_new)
        room->served[room->n_served++] = head;
    }
}

/* Keeps the room only if it could be an eye. @start is empty. */
static void
add_room (House *self, int start)
{
  const guint8 *colors = self->goban->colors;
  Room room = { .first = (guint16) self->n_vertices, .sound = TRUE };

  start_serving (self, &room, start);
  self->seen[start] = TRUE;
  self->vertices[self->n_vertices++] = (guint16) start;
  for (int n = room.first; n < self->n_vertices; n++)
    {
      int vertex = self->vertices[n];

      for (int k = room.n_served - 1; k >= 0 && colors[vertex] == EMPTY; k--)
        if (!touches (self, vertex, room.served[k]))
          room.served[k] = room.served[--room.n_served];

      for (int i = 0; i < 4; i++)
        {
          int next = vertex + around[i];

          if (!self->seen[next] && colors[next] != WALL && colors[next] != self->color)
            {
              self->seen[next] = TRUE;
              self->vertices[self->n_vertices++] = (guint16) next;
            }
        }
    }

  room.size = (guint16) (self->n_vertices - room.first);
  if (room.n_served > 0)
    self->rooms[self->n_rooms++] = room;
}

static gboolean
has_weak_wall (const House *self, const Room *room)
{
  for (int n = room->first; n < room->first + room->size; n++)
    for (int i = 0; i < 4; i++)
      {
        int stone = self->vertices[n] + around[i];

        if (self->goban->colors[stone] == self->color && self->eyes[self->goban->heads[stone]] < 2)
          return TRUE;
      }
  return FALSE;
}

static gboolean
give_up_rooms (House *self)
{
  gboolean changed = FALSE;

  memset (self->eyes, 0, sizeof self->eyes);
  for (const Room *room = self->rooms; room < self->rooms + self->n_rooms; room++)
    for (int k = 0; k < room->n_served && room->sound; k++)
      self->eyes[room->served[k]] += self->eyes[room->served[k]] < 2;

  for (Room *room = self->rooms; room < self->rooms + self->n_rooms; room++)
    if (room->sound && has_weak_wall (self, room))
      {
        room->sound = FALSE;
        changed = TRUE;
      }
  return changed;
}

void
mark_safe_area (const Goban *goban, int color, guint8 *safe)
{
  House house = { goban, color };

  for (int i = 0; i < goban->n_empty; i++)
    if (!house.seen[goban->empties[i]])
      add_room (&house, goban->empties[i]);
  while (give_up_rooms (&house))
    continue;

  for (int vertex = 0; vertex < N_VERTICES; vertex++)
    if (goban->colors[vertex] == color && house.eyes[goban->heads[vertex]] == 2)
      safe[vertex] = (guint8) color;
  for (const Room *room = house.rooms; room < house.rooms + house.n_rooms; room++)
    for (int n = room->first; n < room->first + room->size && room->sound; n++)
      safe[house.vertices[n]] = (guint8) color;
}
