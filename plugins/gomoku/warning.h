/* For beginners: the other side's fours and open threes. */
#pragma once

#include <qipan.h>

extern const QpOption warning_options[];

/* Fills the board's `warn` slot. */
const char *warn_of_threats (const QpPosition *position, const QpOptions *style, QpScene *scene);
