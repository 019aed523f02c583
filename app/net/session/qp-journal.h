/* Writes a seat's file: a header, then the same messages that a guest gets, one to a line. Adding a
 * line takes microseconds and outlasts a killed process, so a host can do it before it tells. */
#pragma once

#include "qp-chat.h"
#include "qp-lan-game.h"

typedef struct QpJournal QpJournal;

/* After each write. @error is set for the first of a run of failures. It may free the journal. */
typedef void (*QpJournalFunc) (gpointer data, const GError *error);

/* Takes @header. Nothing is written yet. What was asked for is still written once it is freed. */
QpJournal *qp_journal_new (GFile *file, QpMessage *header, QpJournalFunc written, gpointer data);
void qp_journal_free (QpJournal *self);

/* Adds what is new of @game and @chat, and then the lines @members. @game and
 * @members may be NULL. */
void qp_journal_write (QpJournal *self, const QpLanGame *game, const GPtrArray *chat,
                       const char *members);

/* Makes the next write replace the file, with a guest's @token in its header. */
void qp_journal_start_over (QpJournal *self, const char *token);

/* Whether anything has yet to reach the file. */
gboolean qp_journal_is_busy (const QpJournal *self);

/* Deletes the file, and writes no more. */
void qp_journal_delete (QpJournal *self);

/* Deletes a seat's file that has no journal. */
void qp_seat_forget (GFile *file);

/* Runs the main context until every seat is on disk. For the end of the program. */
void qp_lan_drain (void);
