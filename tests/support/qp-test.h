/* What the tests share. Moves and options are given as words: "h2e2 h9g7", "size=9;rules=japanese".
 */
#pragma once

#include "qp-import.h"
#include "qp-match.h"
#include "qp-serializer.h"

/* Also gives the program a home folder of its own, and removes it at the end of qp_test_run(). */
void qp_test_init (int *argc, char ***argv);
int qp_test_run (void);

/* A path in a folder that is new for each test. */
char *qp_test_path (const char *name);
char *qp_test_read (const char *path);

const QpGame *qp_test_game (const char *id);
QpRecord *qp_test_start (const char *game, const char *options, const char *moves);
QpRecord *qp_test_import (const char *text);
QpRecord *qp_test_open (const char *path);
char *qp_test_sgf (QpRecord *record);

QpMove qp_test_move (const QpRecord *record, const char *text);
void qp_test_play (QpRecord *record, const char *moves);

/* Plays a random legal move. Returns FALSE if the game has stopped. */
gboolean qp_test_play_randomly (QpRecord *record, QpRandom *random);

char *qp_test_position (const QpRecord *record);
QpOutcome qp_test_outcome (const QpRecord *record);

/* The moves up to the cursor; and the legal moves that start with @prefix, sorted. */
char *qp_test_moves (const QpRecord *record);
char *qp_test_legal (const QpRecord *record, const char *prefix);

/* Why the move in @text is refused. It must be, and must change nothing. */
char *qp_test_refusal (QpRecord *record, const char *text);

/* Compares a string that the caller owns, and frees it. */
#define assert_text(owned, expected)                                                               \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *text_ = (owned);                                                              \
    g_assert_cmpstr (text_, ==, expected);                                                         \
  }                                                                                                \
  G_STMT_END

#define assert_contains(text, part) qp_test_assert_contains (text, part, G_STRLOC)
void qp_test_assert_contains (const char *text, const char *part, const char *where);

#define assert_refused(record, move, part)                                                         \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *reason_ = qp_test_refusal (record, move);                                     \
    assert_contains (reason_, part);                                                               \
  }                                                                                                \
  G_STMT_END

/* Runs the main loop until @condition holds. The limit only turns a hang into a failure. */
#define wait_until(condition)                                                                      \
  G_STMT_START                                                                                     \
  {                                                                                                \
    gint64 start_ = g_get_monotonic_time ();                                                       \
    while (!(condition))                                                                           \
      qp_test_spin (start_, G_STRLOC ": " #condition);                                             \
  }                                                                                                \
  G_STMT_END
void qp_test_spin (gint64 start, const char *what);

/* Runs the main loop for a while, to show that something does not happen. */
void qp_test_idle (guint milliseconds);

/* A GAsyncReadyCallback that keeps the result in the GAsyncResult * that @slot points to. */
void qp_test_keep_result (GObject *source, GAsyncResult *result, gpointer slot);
