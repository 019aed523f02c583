/* What KataGo's networks are told of a position: version 7 of its inputs. */
#pragma once

#include "model.h"

/* Gives each point a bit for each plane, and fills in KATA_N_FACTS about the whole game. */
void kata_fill_inputs (const State *state, guint32 *planes, float *facts);
