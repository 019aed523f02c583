#include "opening-names.h"

#include <glib/gi18n-lib.h>

/* Where the third stone is, with the first on the centre and the second above it: straight above in
 * a direct opening, and to the right in an indirect one. */
static const struct
{
  gboolean indirect;
  Offset third;
  const char *name;
} openings[] = {
  { FALSE, { 0, -2 }, N_ ("Kansei, direct opening 1") },
  { FALSE, { 1, -2 }, N_ ("Keigetsu, direct opening 2") },
  { FALSE, { 2, -2 }, N_ ("Sosei, direct opening 3") },
  { FALSE, { 1, -1 }, N_ ("Kagetsu, direct opening 4") },
  { FALSE, { 2, -1 }, N_ ("Zangetsu, direct opening 5") },
  { FALSE, { 1, 0 }, N_ ("Ugetsu, direct opening 6") },
  { FALSE, { 2, 0 }, N_ ("Kinsei, direct opening 7") },
  { FALSE, { 0, 1 }, N_ ("Shogetsu, direct opening 8") },
  { FALSE, { 1, 1 }, N_ ("Kyugetsu, direct opening 9") },
  { FALSE, { 2, 1 }, N_ ("Shingetsu, direct opening 10") },
  { FALSE, { 0, 2 }, N_ ("Zuisei, direct opening 11") },
  { FALSE, { 1, 2 }, N_ ("Sangetsu, direct opening 12") },
  { FALSE, { 2, 2 }, N_ ("Yusei, direct opening 13") },
  { TRUE, { 2, -2 }, N_ ("Chosei, indirect opening 1") },
  { TRUE, { 2, -1 }, N_ ("Kyogetsu, indirect opening 2") },
  { TRUE, { 2, 0 }, N_ ("Kosei, indirect opening 3") },
  { TRUE, { 2, 1 }, N_ ("Suigetsu, indirect opening 4") },
  { TRUE, { 2, 2 }, N_ ("Ryusei, indirect opening 5") },
  { TRUE, { 1, 0 }, N_ ("Ungetsu, indirect opening 6") },
  { TRUE, { 1, 1 }, N_ ("Hogetsu, indirect opening 7") },
  { TRUE, { 1, 2 }, N_ ("Rangetsu, indirect opening 8") },
  { TRUE, { 0, 1 }, N_ ("Gingetsu, indirect opening 9") },
  { TRUE, { 0, 2 }, N_ ("Myojo, indirect opening 10") },
  { TRUE, { -1, 1 }, N_ ("Shagetsu, indirect opening 11") },
  { TRUE, { -1, 2 }, N_ ("Meigetsu, indirect opening 12") },
  { TRUE, { -2, 2 }, N_ ("Suisei, indirect opening 13") },
};

const char *
name_opening (const Field *field)
{
  int centre = field_get_centre (field);

  if (field_count_stones (field) != 3 || field->colors[centre] != BLACK)
    return NULL;

  for (guint i = 0; i < G_N_ELEMENTS (openings); i++)
    for (int symmetry = 0; symmetry < 8; symmetry++)
      if (field_get_beside (field, centre,
                            turn_offset ((Offset){ openings[i].indirect, -1 }, symmetry))
            == WHITE
          && field_get_beside (field, centre, turn_offset (openings[i].third, symmetry)) == BLACK)
        return openings[i].name;
  return NULL;
}
