/* The properties of one SGF node, in their order. Values are plain UTF-8, with no escapes. */
#pragma once

#include "qp-types.h"

G_BEGIN_DECLS

typedef struct QpProps QpProps;

/* The first value of @id, or NULL. Values last until @self next changes. */
QP_API const char *qp_props_get (const QpProps *self, const char *id);

/* Steps through every value of every property. Start with *@cursor at 0. */
QP_API gboolean qp_props_next (const QpProps *self, gsize *cursor, const char **id,
                               const char **value);

/* Adds one more value to @id. */
QP_API void qp_props_add (QpProps *self, const char *id, const char *value);

/* Makes @value the only value of @id. NULL removes the property. */
QP_API void qp_props_set (QpProps *self, const char *id, const char *value);

/* As qp_props_set(), for a field of a file: trims @text, and does nothing if it is NULL or blank.
 */
QP_API void qp_props_set_text (QpProps *self, const char *id, const char *text);
QP_API void qp_props_set_number (QpProps *self, const char *id, double number);

/* For a format's `read`: adds @text to C[], trimmed, and with "\n" for any line break. The shell
 * later joins a node's comments into one. */
QP_API void qp_props_add_comment (QpProps *self, const char *text);

G_END_DECLS
