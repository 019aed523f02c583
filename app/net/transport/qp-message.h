/* One message of docs/lan-protocol.md: a line of UTF-8 with a type, then a tab before each
 * key=value. No value holds a control character, so nothing is ever escaped. */
#pragma once

#include <qipan.h>

#define QP_PROTOCOL_VERSION 2
#define QP_MAX_NAME 40  /* characters */
#define QP_MAX_CHAT 500 /* likewise */
#define QP_MAX_CODE 16  /* likewise */

typedef struct QpMessage QpMessage;

QpMessage *qp_message_new (const char *type);

/* NULL if it is malformed. */
QpMessage *qp_message_parse (const char *data, gsize size);
QpMessage *qp_message_copy (const QpMessage *self);
void qp_message_free (QpMessage *self);

gboolean qp_message_is (const QpMessage *self, const char *type);
GString *qp_message_append_to (const QpMessage *self, GString *out);

/* A key may be added more than once. A NULL @value, a flag that is off and no side add nothing. */
void qp_message_add (QpMessage *self, const char *key, const char *value);
void qp_message_add_number (QpMessage *self, const char *key, gint64 number);
void qp_message_add_flag (QpMessage *self, const char *key, gboolean flag);
void qp_message_add_side (QpMessage *self, const char *key, QpSide side);

/* The first value of @key, or NULL; and each in turn, starting with *@cursor at 0. */
const char *qp_message_get (const QpMessage *self, const char *key);
const char *qp_message_next (const QpMessage *self, const char *key, gsize *cursor);
gboolean qp_message_has (const QpMessage *self, const char *key, const char *value);

/* A whole number up to a billion, or -1 if there is none. */
int qp_message_get_number (const QpMessage *self, const char *key);
gboolean qp_message_get_flag (const QpMessage *self, const char *key);
QpSide qp_message_get_side (const QpMessage *self, const char *key);

/* The same reading of a number, for a part of a value. @text may be NULL. */
int qp_parse_count (const char *text);

/* @text fit to send and to show: one trimmed line of at most @max characters, with nothing that
 * steers a terminal or the direction of writing. NULL if nothing is left, or if it was NULL. */
char *qp_clean_text (const char *text, int max);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpMessage, qp_message_free)
