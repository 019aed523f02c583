/* Runs one of KataGo's networks. */
#pragma once

#include "ai/workspace.h"
#include "model.h"

/* Takes what kata_fill_inputs() gives. @space is as wide as the @model. */
void kata_run (const KataModel *model, const Workspace *space, const guint32 *planes,
               const float *facts, Opinion *opinion);
