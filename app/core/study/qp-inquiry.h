/* Which positions a review looks at, and for how long. It looks at every position briefly; then at
 * length at those around a doubtful move; then at the position after the better move, and for
 * another if that fails; and longest at the two on which a mistake rests. It does no searching
 * itself. */
#pragma once

#include "qp-dossier.h"

/* Once no lookout is due: weighs the opinions, and returns whether it has made more due. */
gboolean qp_inquiry_go_on (QpDossier *dossier);
