/* LAN games for the tests. Everything is on loopback, and on ports that the system picks. */
#pragma once

#include "qp-lan.h"
#include "qp-test.h"

#define LOOPBACK "127.0.0.1"

/* The host has the first side. @clock is as for --clock. */
QpLanGame *qp_test_lan_game (const char *plugin, const char *options, const char *clock);

/* Takes @game. With no @config, it is called "Host" and lets anyone in. */
QpLan *qp_test_host (QpLanGame *game, const QpLanConfig *config);

/* With no @config, it is called "Guest". It may not have got through yet. */
QpLan *qp_test_call (guint16 port, const QpLanConfig *config);

/* The same, once it is in. */
QpLan *qp_test_join (QpLan *host, const QpLanConfig *config);

/* Makes @moves, each at the end whose turn it is, and waits until both have it. */
void qp_test_lan_play (QpLan *host, QpLan *guest, const char *moves);
QpRecord *qp_test_lan_record (QpLan *lan);
guint qp_test_lan_length (QpLan *lan);

/* Ends it as a kill would, and returns it as a restart would. */
GFile *qp_test_lan_kill (QpLan **lan);
QpLan *qp_test_lan_restart (GFile *seat);

/* Waits until @lan has closed with an error of that @code whose text has @part. */
void qp_test_lan_expect (QpLan *lan, QpLanError code, const char *part);

/* Closes it and lets it go, with its seat on disk if it has one. For g_autoptr (TestLan). */
typedef QpLan TestLan;
void qp_test_lan_end (QpLan *lan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TestLan, qp_test_lan_end)
