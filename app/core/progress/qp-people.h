/* The people who share a computer. An id names a person's folder, so a name can be anything. */
#pragma once

#include <glib.h>

#define QP_FIRST_PERSON "1" /* who is there without being added */
#define QP_MAX_NAME_LENGTH 40

typedef struct
{
  char *id;
  char *name;   /* NULL until they have been given one */
  gint64 since; /* when they were added; 0 for the first */
  gboolean removed;
} QpPerson;

QpPerson *qp_person_new (const char *id);
void qp_person_free (gpointer self);
gboolean qp_person_is_id (const char *text);

/* A QpLogLineFunc, for the lines of the person's own file. @data is the QpPerson. */
void qp_person_read_line (char **words, guint n_words, gpointer data);

/* The name, or a word in its place. */
const char *qp_person_get_label (const QpPerson *self);

/* Whatever the case, the width of the letters and the spaces. @name may be NULL. */
gboolean qp_person_is_called (const QpPerson *self, const char *name);

/* Among QpPersons. The second gives the first who is not removed, or NULL. */
QpPerson *qp_people_find (const GPtrArray *people, const char *id);
QpPerson *qp_people_find_present (const GPtrArray *people);

/* What was @typed, as the name of a new person or of @renamed. */
char *qp_people_check_name (const GPtrArray *people, const QpPerson *renamed, const char *typed,
                            GError **error);
