/* The Go Text Protocol, version 2, as an engine and as its controller. */
#pragma once

#include <qipan.h>

extern const QpProtocol go_protocol;

void protocol_serve (QpLines *lines, const QpLimits *limits);
