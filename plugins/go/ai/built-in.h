/* Qipan's own residual network. train/model.py is the same in PyTorch, and train/weights.py writes
 * its file. It counts by area and knows nothing of komi, which only moves the lead. */
#pragma once

#include "network.h"
#include "workspace.h"

int built_in_get_width (void);

/* What the side to move adds to the network's count. */
float built_in_get_komi (const State *state);

/* Takes what fill_planes() gives. */
void built_in_run (const Workspace *space, const guint32 *planes, float komi, Opinion *opinion);
