/* A game's options as data, and a set of values for them. */
#pragma once

#include "qp-types.h"

G_BEGIN_DECLS

typedef enum
{
  QP_OPTION_INTEGER,
  QP_OPTION_NUMBER, /* in steps of a half in the form; any decimal elsewhere */
  QP_OPTION_GRID,   /* "N" or "WxH" */
  QP_OPTION_CHOICE,
  QP_OPTION_TEXT,
} QpOptionKind;

typedef struct
{
  const char *id;
  const char *label; /* not yet translated */
} QpChoice;

typedef struct
{
  const char *id;    /* also the flag's name */
  const char *label; /* not yet translated */
  QpOptionKind kind;
  const char *fallback; /* the default; NULL leaves it to the game */
  int min;              /* for numbers and grids */
  int max;
  const QpChoice *choices; /* ends with a NULL id */
  gpointer reserved[4];
} QpOption;

typedef struct QpOptions QpOptions;

/* @list may be NULL, and must outlive the set. Every value starts at its default. */
QP_API QpOptions *qp_options_new (const QpOption *list);
QP_API QpOptions *qp_options_copy (const QpOptions *self);
QP_API void qp_options_free (QpOptions *self);

/* Checks @value against the option's kind and range. NULL restores the default. */
QP_API gboolean qp_options_set (QpOptions *self, const char *id, const char *value, GError **error);
QP_API gboolean qp_options_set_number (QpOptions *self, const char *id, double value,
                                       GError **error);
QP_API gboolean qp_options_set_grid (QpOptions *self, const char *id, QpGrid grid, GError **error);

/* NULL where there is neither a value nor a default. The typed getters then give zero. */
QP_API const char *qp_options_get (const QpOptions *self, const char *id);
QP_API double qp_options_get_number (const QpOptions *self, const char *id);
QP_API QpGrid qp_options_get_grid (const QpOptions *self, const char *id);

/* The value's place among the option's choices. */
QP_API int qp_options_get_choice (const QpOptions *self, const char *id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (QpOptions, qp_options_free)

G_END_DECLS
