/* Everything that a game plugin sees. Start reading at qp-game.h. */
#pragma once

#include "qp-canvas.h"
#include "qp-cpu.h"
#include "qp-deepen.h"
#include "qp-format.h"
#include "qp-game.h"
#include "qp-grid.h"
#include "qp-node.h"
#include "qp-options.h"
#include "qp-props.h"
#include "qp-random.h"
#include "qp-scene.h"
#include "qp-search.h"
#include "qp-table.h"
#include "qp-text.h"
#include "qp-thinker.h"
#include "qp-types.h"
