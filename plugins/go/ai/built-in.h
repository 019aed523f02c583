/* Qipan's own residual networks. train/model.py is the same in PyTorch, and train/weights.py writes
 * their files. They count by area and know nothing of komi, which only moves the lead. */
#pragma once

#include "network.h"
#include "workspace.h"

int built_in_get_width (NetworkSize size);

/* What the side to move adds to the network's count. */
float built_in_get_komi (const State *state);

/* Takes what fill_planes() gives. */
void built_in_run (NetworkSize size, const Workspace *space, const guint32 *planes, float komi,
                   Opinion *opinion);
