#include "qp-progress-files.h"

#include "qp-log-file.h"
#include "qp-people.h"
#include "qp-standing.h"

#include <glib/gi18n.h>

#define FORMAT_NAME "qipan-progress"
#define VERSION 1
#define HEADER FORMAT_NAME " " G_STRINGIFY (VERSION) ";\n"
#define HEAD_SIZE 256 /* bytes, within which a file gives its version */

struct QpProgressFiles
{
  GFile *folder;
  GHashTable *unwritten; /* lines, by GFile */
};

QpSnapshot *
qp_snapshot_new (const char *person)
{
  QpSnapshot *self = g_new0 (QpSnapshot, 1);

  self->people = g_ptr_array_new_with_free_func (qp_person_free);
  g_ptr_array_add (self->people, qp_person_new (person));
  self->person = g_strdup (person);
  self->standings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, qp_standing_free);
  return self;
}

void
qp_snapshot_free (gpointer data)
{
  QpSnapshot *self = data;

  g_ptr_array_unref (self->people);
  g_free (self->person);
  g_hash_table_unref (self->standings);
  g_clear_error (&self->error);
  g_free (self);
}

typedef struct
{
  GHashTable *standings;
  gboolean changed;
} Reading;

static void
read_progress_line (char **words, guint n_words, gpointer data)
{
  Reading *reading = data;
  QpStanding *standing;

  if (n_words < 3)
    return;
  if ((standing = g_hash_table_lookup (reading->standings, words[1])) == NULL)
    g_hash_table_insert (reading->standings, g_strdup (words[1]), standing = qp_standing_new ());
  reading->changed |= qp_standing_read_line (standing, words, n_words);
}

gboolean
qp_snapshot_read (QpSnapshot *self, const char *lines)
{
  Reading reading = { self->standings };

  qp_log_file_parse (lines, -1, read_progress_line, &reading);
  return reading.changed;
}

QpProgressFiles *
qp_progress_files_new (GFile *folder)
{
  QpProgressFiles *self = g_new0 (QpProgressFiles, 1);

  self->folder = g_file_dup (folder);
  self->unwritten =
    g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, g_free);
  return self;
}

void
qp_progress_files_free (QpProgressFiles *self)
{
  g_object_unref (self->folder);
  g_hash_table_unref (self->unwritten);
  g_free (self);
}

static GFile *
get_file (QpProgressFiles *self, const char *person, const char *name)
{
  g_autoptr (GFile) folder = g_file_get_child (self->folder, person);

  return g_file_get_child (folder, name);
}

static gboolean
fail_to_read (GFile *file, const GError *cause, GError **error)
{
  g_autofree char *name = g_file_get_parse_name (file);

  g_set_error (error, cause->domain, cause->code, _ ("Could not read “%s”: %s"), name,
               qp_file_describe_error (cause));
  return FALSE;
}

static void
read_version (char **words, guint n_words, gpointer version)
{
  if (n_words >= 2 && g_str_equal (words[0], FORMAT_NAME))
    *(guint64 *) version = MAX (*(guint64 *) version, g_ascii_strtoull (words[1], NULL, 10));
}

/* Whether @file is for this version of Qipan, as one that has lost its header is taken to be. */
static gboolean
check_version (GFile *file, gboolean *is_new, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, &failure);
  g_autofree char *name = g_file_get_parse_name (file);
  char head[HEAD_SIZE];
  gsize size = 0;
  guint64 version = 0;

  if (stream != NULL)
    g_input_stream_read_all (G_INPUT_STREAM (stream), head, sizeof head, &size, NULL, &failure);
  if (failure != NULL && !g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    return fail_to_read (file, failure, error);

  *is_new = size == 0;
  qp_log_file_parse (head, (gssize) size, read_version, &version);
  return version <= VERSION
         || qp_fail (error, QP_ERROR_INVALID,
                     _ ("“%s” was written by a newer Qipan, and is left as it is. Update Qipan "
                        "to use it"),
                     name);
}

/* A GHRFunc for `unwritten`, which keeps the first error. */
static gboolean
write_lines (gpointer file, gpointer lines, gpointer first_error)
{
  GError **error = *(GError **) first_error == NULL ? first_error : NULL;
  g_autofree char *text = NULL;
  gboolean is_new = FALSE;

  return check_version (file, &is_new, error)
         && qp_log_file_append (file, text = g_strconcat (is_new ? HEADER : "", lines, NULL),
                                error);
}

gboolean
qp_progress_files_add (QpProgressFiles *self, const char *person, const char *file_name,
                       const char *lines, GError **error)
{
  GFile *file = get_file (self, person, file_name);
  const char *earlier = g_hash_table_lookup (self->unwritten, file);
  GError *failure = NULL;

  g_hash_table_replace (self->unwritten, file, g_strconcat (earlier ?: "", lines, NULL));
  g_hash_table_foreach_remove (self->unwritten, write_lines, &failure);
  if (failure == NULL)
    return TRUE;

  g_propagate_error (error, failure);
  return FALSE;
}

/* Any error goes into @snapshot, unless that has one. */
static void
read_file (QpProgressFiles *self, const char *person, const char *name, QpSnapshot *snapshot,
           QpLogLineFunc func, gpointer user_data)
{
  g_autoptr (GFile) file = get_file (self, person, name);
  GError **error = snapshot->error == NULL ? &snapshot->error : NULL;
  g_autoptr (GError) failure = NULL;
  g_autoptr (GBytes) bytes = NULL;
  gboolean is_new = FALSE;

  if (check_version (file, &is_new, error) && !is_new
      && (bytes = qp_file_read (file, NULL, &failure)) == NULL)
    fail_to_read (file, failure, error);
  if (bytes != NULL)
    qp_log_file_parse (g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes), func,
                       user_data);
  qp_log_file_parse (g_hash_table_lookup (self->unwritten, file) ?: "", -1, func, user_data);
}

static void
add_person (QpProgressFiles *self, QpSnapshot *snapshot, GFile *folder)
{
  g_autofree char *id = g_file_get_basename (folder);
  QpPerson *person;

  if (!qp_person_is_id (id) || qp_people_find (snapshot->people, id) != NULL)
    return;

  g_ptr_array_add (snapshot->people, person = qp_person_new (id));
  read_file (self, id, QP_PERSON_FILE, snapshot, qp_person_read_line, person);
}

static int
compare_people (gconstpointer first, gconstpointer second)
{
  const QpPerson *a = *(QpPerson *const *) first, *b = *(QpPerson *const *) second;

  return a->since != b->since ? (a->since > b->since ? 1 : -1) : strcmp (a->id, b->id);
}

/* There is no list of them to lose: each folder is a person. */
static void
read_people (QpProgressFiles *self, QpSnapshot *snapshot)
{
  g_autoptr (GFileEnumerator) children =
    g_file_enumerate_children (self->folder, G_FILE_ATTRIBUTE_STANDARD_NAME, 0, NULL, NULL);
  g_autoptr (GList) files = g_hash_table_get_keys (self->unwritten);
  GFile *child;

  g_ptr_array_set_size (snapshot->people, 0);
  while (children != NULL && g_file_enumerator_iterate (children, NULL, &child, NULL, NULL)
         && child != NULL)
    add_person (self, snapshot, child);
  for (GList *file = files; file != NULL; file = file->next)
    {
      g_autoptr (GFile) folder = g_file_get_parent (file->data);

      add_person (self, snapshot, folder);
    }

  g_ptr_array_sort (snapshot->people, compare_people);
  if (snapshot->people->len == 0)
    g_ptr_array_add (snapshot->people, qp_person_new (QP_FIRST_PERSON));
  if (qp_people_find_present (snapshot->people) == NULL)
    ((QpPerson *) snapshot->people->pdata[0])->removed = FALSE;
}

QpSnapshot *
qp_progress_files_read (QpProgressFiles *self, const char *person)
{
  QpSnapshot *snapshot = qp_snapshot_new (person);
  const QpPerson *found;

  g_hash_table_foreach_remove (self->unwritten, write_lines, &snapshot->error);
  read_people (self, snapshot);
  if ((found = qp_people_find (snapshot->people, person)) == NULL || found->removed)
    {
      g_free (snapshot->person);
      snapshot->person = g_strdup (qp_people_find_present (snapshot->people)->id);
    }
  read_file (self, snapshot->person, QP_PROGRESS_FILE, snapshot, read_progress_line,
             &(Reading){ snapshot->standings });
  return snapshot;
}
