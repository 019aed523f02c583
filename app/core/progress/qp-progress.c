#include "qp-progress.h"

#include "qp-log-file.h"
#include "qp-progress-files.h"

#include <glib/gi18n.h>

#define PEOPLE_FOLDER "people"

struct _QpProgress
{
  GObject parent;
  GFile *folder;
  QpSettings *settings;
  QpWriteQueue *queue;
  QpProgressFiles *files; /* for the queue's thread */

  QpSnapshot *known;
  QpStanding *blank; /* for a game that has no lines */
  char *problem;
  gboolean loaded;
  gboolean loading;
  gboolean overtaken; /* what is being loaded lacks a later change */
  GList *waiting;     /* GTasks, for the load */
};

G_DEFINE_FINAL_TYPE (QpProgress, qp_progress, G_TYPE_OBJECT)

/* The settings have a copy of each opponent's strength, so that a game need not wait to start. */
static void
tell (QpProgress *self)
{
  for (const QpGame *const *game = qp_registry_get_games (qp_registry_get_default ());
       *game != NULL && self->loaded; game++)
    qp_settings_set_strength (
      self->settings, *game,
      qp_standing_get_opponent (qp_progress_get_standing (self, *game)).strength);
  g_signal_emit_by_name (self, "changed");
}

/* Returns whether it is another. */
static gboolean
set_problem (QpProgress *self, const GError *error)
{
  g_autofree char *old = g_steal_pointer (&self->problem);

  if (error != NULL)
    self->problem = g_strdup_printf (_ ("Your progress is not being kept. %s"), error->message);
  return g_strcmp0 (old, self->problem) != 0;
}

/* Writing */

static void
write_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  char **parts = data;
  GError *error = NULL;

  if (qp_progress_files_add (QP_PROGRESS (source)->files, parts[0], parts[1], parts[2], &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer unused)
{
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  if (set_problem (QP_PROGRESS (source), error))
    tell (QP_PROGRESS (source));
}

static void
write_lines (QpProgress *self, const char *person, const char *file_name, const char *lines)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, on_written, NULL);
  const char *parts[] = { person, file_name, lines, NULL };

  self->overtaken = TRUE;
  g_task_set_task_data (task, g_strdupv ((char **) parts), (GDestroyNotify) g_strfreev);
  qp_write_queue_run (self->queue, task, write_in_thread);
}

/* Takes in a line of the @words, and adds it to @lines if it says anything new. */
static gboolean
apply (QpProgress *self, const char *const *words, GString *lines)
{
  g_autofree char *line = qp_log_file_make_line (words, qp_get_unix_time ());
  gboolean is_news = qp_snapshot_read (self->known, line) || !self->loaded;

  if (is_news)
    g_string_append (lines, line);
  return is_news;
}

static void
store (QpProgress *self, const GString *lines)
{
  if (lines->len > 0)
    write_lines (self, self->known->person, QP_PROGRESS_FILE, lines->str);
}

static gboolean
note (QpProgress *self, const char *const *words)
{
  g_autoptr (GString) lines = g_string_new (NULL);

  if (!apply (self, words, lines))
    return FALSE;

  store (self, lines);
  tell (self);
  return TRUE;
}

/* Loading */

/* Those that the file has already are no news, so each is written once. */
static void
take_over_solved (QpProgress *self)
{
  g_auto (GStrv) games = qp_settings_list_solved_games (self->settings);
  g_autoptr (GString) lines = g_string_new (NULL);

  for (char **game = games; *game != NULL; game++)
    {
      g_auto (GStrv) ids = qp_settings_list_solved (self->settings, *game);

      for (char **id = ids; *id != NULL; id++)
        apply (self, (const char *[]){ "solved", *game, g_strstrip (*id), NULL }, lines);
    }
  store (self, lines);
}

static void
load_in_thread (GTask *task, gpointer source, gpointer person, GCancellable *cancellable)
{
  g_task_return_pointer (task, qp_progress_files_read (QP_PROGRESS (source)->files, person),
                         qp_snapshot_free);
}

static void
adopt (QpProgress *self, QpSnapshot *snapshot)
{
  gboolean switched = !g_str_equal (snapshot->person, self->known->person);
  gboolean is_first_load = switched || !self->loaded;

  qp_snapshot_free (self->known);
  self->known = snapshot;
  self->loaded = TRUE;
  set_problem (self, snapshot->error);
  if (is_first_load && g_str_equal (snapshot->person, QP_FIRST_PERSON))
    take_over_solved (self);
  if (switched)
    {
      g_object_set (self->settings, "person", snapshot->person, NULL);
      g_signal_emit_by_name (self, "switched");
    }
  tell (self);
}

static void
on_loaded (GObject *source, GAsyncResult *result, gpointer unused)
{
  QpProgress *self = QP_PROGRESS (source);
  QpSnapshot *snapshot = g_task_propagate_pointer (G_TASK (result), NULL);
  g_autolist (GTask) waiting = NULL;

  self->loading = FALSE;
  if (self->overtaken)
    {
      qp_snapshot_free (snapshot);
      qp_progress_load (self);
      return;
    }

  waiting = g_steal_pointer (&self->waiting);
  adopt (self, snapshot);
  for (GList *link = waiting; link != NULL; link = link->next)
    g_task_return_boolean (link->data, TRUE);
}

void
qp_progress_load (QpProgress *self)
{
  g_autoptr (GTask) task = NULL;

  if (self->loading)
    return;

  self->loading = TRUE;
  self->overtaken = FALSE;
  task = g_task_new (self, NULL, on_loaded, NULL);
  g_task_set_task_data (task, g_strdup (self->known->person), g_free);
  qp_write_queue_run (self->queue, task, load_in_thread);
}

void
qp_progress_load_async (QpProgress *self, GCancellable *cancellable, GAsyncReadyCallback callback,
                        gpointer user_data)
{
  self->waiting =
    g_list_append (self->waiting, g_task_new (self, cancellable, callback, user_data));
  qp_progress_load (self);
}

gboolean
qp_progress_load_finish (GAsyncResult *result)
{
  return g_task_propagate_boolean (G_TASK (result), NULL);
}

gboolean
qp_progress_is_loaded (QpProgress *self)
{
  return self->loaded;
}

const char *
qp_progress_get_problem (QpProgress *self)
{
  return self->problem;
}

const QpStanding *
qp_progress_get_standing (QpProgress *self, const QpGame *game)
{
  return g_hash_table_lookup (self->known->standings, game->identity->id) ?: self->blank;
}

GFile *
qp_progress_get_drill_file (QpProgress *self)
{
  const char *folder = g_file_peek_path (self->folder);

  return g_str_equal (self->known->person, QP_FIRST_PERSON)
           ? g_file_new_build_filename (folder, "drills", "progress.txt", NULL)
           : g_file_new_build_filename (folder, PEOPLE_FOLDER, self->known->person, "drills.txt",
                                        NULL);
}

/* Notes */

void
qp_progress_note_lesson (QpProgress *self, const QpGame *game, const char *id)
{
  note (self, (const char *[]){ "lesson", game->identity->id, id, NULL });
}

void
qp_progress_note_puzzle (QpProgress *self, const QpGame *game, const QpPuzzleEntry *puzzle,
                         gboolean solved)
{
  gboolean has_subject = puzzle->subject != NULL && *puzzle->subject != '\0';
  g_autofree char *rating = g_strdup_printf ("%d", CLAMP (puzzle->rating, 0, QP_MAX_RATING));

  note (self, (const char *[]){ "puzzle", game->identity->id, puzzle->id,
                                has_subject ? puzzle->subject : QP_NO_SUBJECT, rating,
                                solved ? "1" : "0", NULL });
}

guint
qp_progress_note_mistakes (QpProgress *self, QpMatch *match)
{
  const QpRecord *record = qp_match_get_record (match);
  const char *game = qp_record_get_game (record)->identity->id;
  g_autoptr (GArray) mistakes =
    qp_mistakes_collect (record, qp_mistakes_find_side (match, qp_progress_get_person (self)));
  g_autoptr (GString) lines = g_string_new (NULL);
  guint n_new = 0;

  for (guint i = 0; i < mistakes->len; i++)
    {
      const QpMistake *mistake = &g_array_index (mistakes, QpMistake, i);
      g_autoptr (GBytes) sgf = g_bytes_new_static (mistake->sgf, strlen (mistake->sgf));
      g_autofree char *stamp = qp_stamp_from_bytes (sgf);

      n_new += apply (
        self, (const char *[]){ "mistake", game, mistake->id, mistake->sgf, stamp, NULL }, lines);
    }
  store (self, lines);
  if (lines->len > 0)
    tell (self);
  return n_new;
}

gboolean
qp_progress_note_game (QpProgress *self, QpMatch *match)
{
  const QpRecord *record = qp_match_get_record (match);
  char serial[16], strength[16], outcome[16];
  QpFollowedGame game;

  if (!qp_followed_game_read (record, &game)
      || !g_str_equal (qp_record_get_person (record), self->known->person))
    return FALSE;

  g_snprintf (serial, sizeof serial, "%d", game.serial);
  g_snprintf (strength, sizeof strength, "%d", game.strength);
  g_snprintf (outcome, sizeof outcome, "%d", qp_followed_game_get_outcome (match));
  return note (self, (const char *[]){ "game", qp_record_get_game (record)->identity->id, serial,
                                       strength, outcome, NULL });
}

/* People */

static QpPerson *
find_person (QpProgress *self, const char *id)
{
  return qp_people_find (self->known->people, id);
}

const GPtrArray *
qp_progress_get_people (QpProgress *self)
{
  return self->known->people;
}

const QpPerson *
qp_progress_get_person (QpProgress *self)
{
  return find_person (self, self->known->person);
}

/* @name is NULL but for the @kind "name". */
static void
note_person (QpProgress *self, const char *id, const char *kind, const char *name)
{
  g_autofree char *line =
    qp_log_file_make_line ((const char *[]){ kind, name, NULL }, qp_get_unix_time ());

  qp_log_file_parse (line, -1, qp_person_read_line, find_person (self, id));
  write_lines (self, id, QP_PERSON_FILE, line);
}

void
qp_progress_switch (QpProgress *self, const char *id)
{
  const QpPerson *person = find_person (self, id);

  if (person == NULL || person == qp_progress_get_person (self))
    return;
  if (person->removed)
    note_person (self, id, "added", NULL);

  g_free (self->known->person);
  self->known->person = g_strdup (person->id);
  g_hash_table_remove_all (self->known->standings);
  g_object_set (self->settings, "person", person->id, NULL);
  self->loaded = FALSE;
  self->overtaken = TRUE;
  qp_progress_load (self);
  g_signal_emit_by_name (self, "switched");
  tell (self);
}

/* Whoever was here first may have no folder yet, and would not be found beside another's. */
gboolean
qp_progress_add_person (QpProgress *self, const char *name, GError **error)
{
  g_autofree char *checked = qp_people_check_name (self->known->people, NULL, name, error);
  g_autofree char *id = g_uuid_string_random ();

  if (checked == NULL)
    return FALSE;

  *strchr (id, '-') = '\0';
  if (self->known->people->len == 1)
    note_person (self, self->known->person, "added", NULL);
  g_ptr_array_add (self->known->people, qp_person_new (id));
  note_person (self, id, "name", checked);
  qp_progress_switch (self, id);
  return TRUE;
}

gboolean
qp_progress_rename_person (QpProgress *self, const char *name, GError **error)
{
  g_autofree char *checked =
    qp_people_check_name (self->known->people, qp_progress_get_person (self), name, error);

  if (checked == NULL)
    return FALSE;

  note_person (self, self->known->person, "name", checked);
  tell (self);
  return TRUE;
}

gboolean
qp_progress_can_remove_person (QpProgress *self)
{
  guint n_present = 0;

  for (guint i = 0; i < self->known->people->len; i++)
    n_present += !((QpPerson *) self->known->people->pdata[i])->removed;
  return n_present > 1;
}

void
qp_progress_remove_person (QpProgress *self)
{
  if (!qp_progress_can_remove_person (self))
    return;

  note_person (self, self->known->person, "removed", NULL);
  qp_progress_switch (self, qp_people_find_present (self->known->people)->id);
}

/* The object */

QpProgress *
qp_progress_new (GFile *folder, QpSettings *settings, QpWriteQueue *queue)
{
  QpProgress *self = g_object_new (QP_TYPE_PROGRESS, NULL);
  g_autoptr (GFile) people = g_file_get_child (folder, PEOPLE_FOLDER);
  g_autofree char *person = qp_settings_get_text (settings, "person");

  self->folder = g_object_ref (folder);
  self->settings = g_object_ref (settings);
  self->queue = g_object_ref (queue);
  self->files = qp_progress_files_new (people);
  self->known = qp_snapshot_new (qp_person_is_id (person) ? person : QP_FIRST_PERSON);
  self->blank = qp_standing_new ();
  return self;
}

static void
qp_progress_finalize (GObject *object)
{
  QpProgress *self = QP_PROGRESS (object);

  g_object_unref (self->folder);
  g_object_unref (self->settings);
  g_object_unref (self->queue);
  qp_progress_files_free (self->files);
  qp_snapshot_free (self->known);
  qp_standing_free (self->blank);
  g_free (self->problem);
  G_OBJECT_CLASS (qp_progress_parent_class)->finalize (object);
}

static void
qp_progress_class_init (QpProgressClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = qp_progress_finalize;
  g_signal_new ("changed", QP_TYPE_PROGRESS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("switched", QP_TYPE_PROGRESS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
qp_progress_init (QpProgress *self)
{
}
