#include "region.h"

void
flood (const Goban *goban, int start, int passable, guint8 *seen, Region *region)
{
  region->vertices[0] = (guint16) start;
  region->size = 1;
  region->borders = 0;
  seen[start] = TRUE;

  for (int n = 0; n < region->size; n++)
    for (int i = 0; i < 4; i++)
      {
        int vertex = region->vertices[n] + around[i];
        int bit = 1 << goban->colors[vertex];

        if ((passable & bit) == 0)
          region->borders |= bit;
        else if (!seen[vertex])
          {
            seen[vertex] = TRUE;
            region->vertices[region->size++] = (guint16) vertex;
          }
      }
}
