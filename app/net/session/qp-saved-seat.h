/* A seat in a LAN game, as a program that stopped left it on disk. */
#pragma once

#include "qp-lan.h"

typedef struct
{
  GFile *file;
  QpMessage *header;
  QpLanGame *game;     /* NULL if a guest had not yet been let in */
  GPtrArray *chat;     /* of QpChatLine */
  GHashTable *members; /* a host's: the last QpMessage about each, by token */
  guint64 modified;    /* Unix time */
} QpSavedSeat;

/* These block. The list is newest first, and leaves out what cannot be read. */
QpSavedSeat *qp_saved_seat_read (GFile *file, GError **error);
GPtrArray *qp_saved_seat_list (void);
void qp_saved_seat_free (QpSavedSeat *self);

/* The same in a thread. */
void qp_saved_seat_list_async (GCancellable *cancellable, GAsyncReadyCallback callback,
                               gpointer user_data);
GPtrArray *qp_saved_seat_list_finish (GAsyncResult *result, GError **error);

gboolean qp_saved_seat_is_host (const QpSavedSeat *self);

/* Takes the game up again, on the port that it had and the address @own, as in QpLanConfig. While
 * its program still runs, that port is in use and this fails. @self loses its game. */
QpLan *qp_saved_seat_resume (QpSavedSeat *self, const char *own, GError **error);

/* The file in which to keep the seat of @saved, or with NULL a new one; and its first line. A host
 * has no @address. */
GFile *qp_seat_get_file (const QpSavedSeat *saved);
QpMessage *qp_seat_create_header (const QpLanConfig *config, const char *address);

/* The autosave of one game of the seat that is kept in @file. */
GFile *qp_seat_get_autosave (GFile *file, int round);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpSavedSeat, qp_saved_seat_free)
