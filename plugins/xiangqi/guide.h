/* The page of rules. */
#pragma once

#include <qipan.h>

extern const QpGuide xiangqi_guide;
