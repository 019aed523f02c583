#include "qp-standing.h"

#include "qp-glicko.h"
#include "qp-log-file.h"
#include "qp-mistakes.h"

#include <glib/gi18n.h>
#include <math.h>

enum
{
  PUZZLE_DEVIATION = 100, /* a puzzle's rating is a rough measure too */
  SETTLED_DEVIATION = 120,
  LEAST_RATING = 100,
  IDLE_PERIOD = 86400, /* seconds. Besides those, each rated attempt is a period */
  LEARNT_STREAK = 5,   /* after which it comes back no more */
  RECENT_ATTEMPTS = 20,
};

/* A puzzle or a mistake. */
typedef struct
{
  char *id;
  char *sgf; /* a mistake's, or NULL */
  gboolean solved;
  gboolean queued;
  QpCard card;
  gint64 due_time;
} Item;

struct QpStanding
{
  char *game;           /* its id; NULL until a line names it */
  GHashTable *lessons;  /* the ids of those that are done */
  GHashTable *items;    /* by id */
  GHashTable *subjects; /* by id, a GString with "1" or "0" for each recent first attempt */
  GHashTable *serials;  /* of the games that have counted */
  GArray *attempts;
  QpGlicko glicko;
  QpOpponent opponent;
};

static void
item_free (gpointer item)
{
  g_free (((Item *) item)->id);
  g_free (((Item *) item)->sgf);
  g_free (item);
}

static void
string_free (gpointer string)
{
  g_string_free (string, TRUE);
}

QpStanding *
qp_standing_new (void)
{
  QpStanding *self = g_new0 (QpStanding, 1);

  self->lessons = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->items = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, item_free);
  self->subjects = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, string_free);
  self->serials = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->attempts = g_array_new (FALSE, FALSE, sizeof (QpRatedAttempt));
  self->glicko = (QpGlicko){ QP_FIRST_RATING, QP_GLICKO_MAX_DEVIATION, QP_GLICKO_FIRST_VOLATILITY };
  self->opponent = QP_FIRST_OPPONENT;
  return self;
}

void
qp_standing_free (gpointer data)
{
  QpStanding *self = data;

  g_free (self->game);
  g_hash_table_unref (self->lessons);
  g_hash_table_unref (self->items);
  g_hash_table_unref (self->subjects);
  g_hash_table_unref (self->serials);
  g_array_unref (self->attempts);
  g_free (self);
}

/* Lines */

static Item *
find_item (const QpStanding *self, const char *id)
{
  return g_hash_table_lookup (self->items, id);
}

static Item *
add_item (QpStanding *self, const char *id, gint64 time)
{
  Item *item = g_new0 (Item, 1);

  item->id = g_strdup (id);
  item->card.time = item->due_time = time;
  g_hash_table_insert (self->items, item->id, item);
  return item;
}

static void
rate (QpStanding *self, int puzzle_rating, gboolean solved, gint64 time)
{
  guint count = self->attempts->len;
  gint64 last = count > 0 ? g_array_index (self->attempts, QpRatedAttempt, count - 1).time : time;
  QpGlicko *glicko = &self->glicko;

  *glicko = qp_glicko_rate (qp_glicko_wait (*glicko, (double) (time - last) / IDLE_PERIOD),
                            &(QpGlickoResult){ puzzle_rating, PUZZLE_DEVIATION, solved }, 1);
  glicko->rating = CLAMP (glicko->rating, LEAST_RATING, QP_MAX_RATING);
  g_array_append_vals (self->attempts,
                       &(QpRatedAttempt){ time, qp_standing_get_rating (self), solved }, 1);
}

static void
score_subject (QpStanding *self, const char *subject, gboolean solved)
{
  GString *recent = g_hash_table_lookup (self->subjects, subject);

  if (recent == NULL)
    g_hash_table_insert (self->subjects, g_strdup (subject), recent = g_string_new (NULL));
  if (g_string_append_c (recent, solved ? '1' : '0')->len > RECENT_ATTEMPTS)
    g_string_erase (recent, 0, 1);
}

/* A right answer before its time proves nothing, as the solution is still fresh. */
static gboolean
reschedule (Item *item, gboolean solved, gint64 time)
{
  if (solved && (!item->queued || time < item->due_time))
    return FALSE;

  item->card = (QpCard){ solved ? item->card.streak + 1 : 0, time };
  item->due_time = qp_card_get_due_time (item->card);
  item->queued = item->card.streak < LEARNT_STREAK;
  return TRUE;
}

static gboolean
read_number (const char *word, int least, int most, int *number)
{
  gint64 wide = 0;
  gboolean sound = g_ascii_string_to_signed (word, 10, least, most, &wide, NULL);

  *number = (int) wide;
  return sound;
}

static gboolean
read_lesson (QpStanding *self, char **words, gint64 time)
{
  return g_hash_table_add (self->lessons, g_strdup (words[0]));
}

/* ID SUBJECT RATING SOLVED. A puzzle with no rating is from a file that may never be open again. */
static gboolean
read_puzzle (QpStanding *self, char **words, gint64 time)
{
  Item *item = find_item (self, words[0]);
  gboolean first = item == NULL, changed;
  int rating, solved;

  if (!read_number (words[2], 0, QP_MAX_RATING, &rating) || !read_number (words[3], 0, 1, &solved))
    return FALSE;

  item = first ? add_item (self, words[0], time) : item;
  if (first && rating > 0)
    rate (self, rating, solved, time);
  if (first && rating > 0 && !g_str_equal (words[1], QP_NO_SUBJECT))
    score_subject (self, words[1], solved);

  changed = (rating > 0 || item->sgf != NULL) && reschedule (item, solved, time);
  changed = changed || first || (solved && !item->solved);
  item->solved = item->solved || solved;
  return changed;
}

static gboolean
read_solved (QpStanding *self, char **words, gint64 time)
{
  Item *item = find_item (self, words[0]) ?: add_item (self, words[0], time);
  gboolean changed = !item->solved;

  item->solved = TRUE;
  return changed;
}

/* ID SGF STAMP. The stamp keeps a damaged one out of the queue, which it could never leave. */
static gboolean
read_mistake (QpStanding *self, char **words, gint64 time)
{
  g_autoptr (GBytes) sgf = g_bytes_new_static (words[1], strlen (words[1]));
  g_autofree char *stamp = qp_stamp_from_bytes (sgf);
  Item *item = find_item (self, words[0]);

  if ((item != NULL && item->sgf != NULL) || !g_str_equal (stamp, words[2]))
    return FALSE;

  item = item ?: add_item (self, words[0], time);
  item->sgf = g_strdup (words[1]);
  item->queued = TRUE;
  return TRUE;
}

/* SERIAL STRENGTH OUTCOME */
static gboolean
read_game (QpStanding *self, char **words, gint64 time)
{
  int strength, outcome;

  if (!read_number (words[1], -QP_MAX_STRENGTH, QP_MAX_STRENGTH, &strength)
      || !read_number (words[2], QP_LOST, QP_WON, &outcome)
      || !g_hash_table_add (self->serials, g_strdup (words[0])))
    return FALSE;

  self->opponent = qp_opponent_follow (self->opponent, strength, (QpOutcomeForPerson) outcome);
  return TRUE;
}

gboolean
qp_standing_read_line (QpStanding *self, char **words, guint n_words)
{
  static const struct
  {
    const char *name;
    guint n_words; /* between the game and the time */
    gboolean (*read) (QpStanding *self, char **words, gint64 time);
  } kinds[] = {
    { "lesson", 1, read_lesson },   { "puzzle", 4, read_puzzle }, { "solved", 1, read_solved },
    { "mistake", 3, read_mistake }, { "game", 3, read_game },
  };
  gint64 time;

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_str_equal (words[0], kinds[i].name) && n_words == kinds[i].n_words + 3
        && qp_log_file_parse_time (words[n_words - 1], &time))
      {
        self->game = self->game ?: g_strdup (words[1]);
        return kinds[i].read (self, words + 2, time);
      }
  return FALSE;
}

/* Questions */

gboolean
qp_standing_has_done (const QpStanding *self, const char *lesson_id)
{
  return g_hash_table_contains (self->lessons, lesson_id);
}

gboolean
qp_standing_has_solved (const QpStanding *self, const char *puzzle_id)
{
  return qp_standing_has_tried (self, puzzle_id) && find_item (self, puzzle_id)->solved;
}

gboolean
qp_standing_has_tried (const QpStanding *self, const char *puzzle_id)
{
  return find_item (self, puzzle_id) != NULL;
}

int
qp_standing_get_rating (const QpStanding *self)
{
  return (int) lround (self->glicko.rating);
}

gboolean
qp_standing_is_rating_settled (const QpStanding *self)
{
  return self->glicko.deviation <= SETTLED_DEVIATION;
}

const GArray *
qp_standing_get_attempts (const QpStanding *self)
{
  return self->attempts;
}

QpOpponent
qp_standing_get_opponent (const QpStanding *self)
{
  return self->opponent;
}

/* One more win and one more loss each, so that a single miss is not the worst of all. */
static int
compare_scores (gconstpointer first, gconstpointer second)
{
  const QpSubjectScore *a = first, *b = second;
  int difference = (a->n_solved + 1) * (b->n_tried + 2) - (b->n_solved + 1) * (a->n_tried + 2);

  return difference != 0 ? difference : strcmp (a->subject, b->subject);
}

GArray *
qp_standing_list_weak_subjects (const QpStanding *self)
{
  GArray *scores = g_array_new (FALSE, FALSE, sizeof (QpSubjectScore));
  GHashTableIter iter;
  gpointer subject, recent;

  for (g_hash_table_iter_init (&iter, self->subjects);
       g_hash_table_iter_next (&iter, &subject, &recent);)
    {
      QpSubjectScore score = { subject };

      for (const char *c = ((GString *) recent)->str; *c != '\0'; c++, score.n_tried++)
        score.n_solved += *c == '1';
      if (score.n_solved < score.n_tried)
        g_array_append_val (scores, score);
    }
  g_array_sort (scores, compare_scores);
  return scores;
}

static int
compare_due_times (gconstpointer first, gconstpointer second)
{
  const Item *a = first, *b = second;

  return a->due_time != b->due_time ? (a->due_time > b->due_time ? 1 : -1) : strcmp (a->id, b->id);
}

/* The Items that are to come back and can be set, the soonest first. */
static GList *
list_queue (const QpStanding *self, const QpSyllabus *syllabus)
{
  GList *queue = NULL;
  GHashTableIter iter;
  Item *item;

  for (g_hash_table_iter_init (&iter, self->items);
       g_hash_table_iter_next (&iter, NULL, (gpointer *) &item);)
    if (item->queued && (item->sgf != NULL || qp_syllabus_find_puzzle (syllabus, item->id) >= 0))
      queue = g_list_prepend (queue, item);
  return g_list_sort (queue, compare_due_times);
}

GStrv
qp_standing_list_due (const QpStanding *self, const QpSyllabus *syllabus, gint64 now)
{
  g_autoptr (GList) queue = list_queue (self, syllabus);
  g_autoptr (GStrvBuilder) ids = g_strv_builder_new ();

  for (GList *link = queue; link != NULL; link = link->next)
    if (((Item *) link->data)->due_time <= now)
      g_strv_builder_add (ids, ((Item *) link->data)->id);
  return g_strv_builder_end (ids);
}

QpDueCount
qp_standing_count_due (const QpStanding *self, const QpSyllabus *syllabus, gint64 now)
{
  g_autoptr (GList) queue = list_queue (self, syllabus);
  QpDueCount count = { 0 };

  for (GList *link = queue; link != NULL; link = link->next)
    {
      const Item *item = link->data;

      if (item->due_time <= now)
        (*(item->sgf != NULL ? &count.n_mistakes : &count.n_puzzles))++;
      else if (count.n_later++ == 0)
        count.next_time = item->due_time;
    }
  return count;
}

QpRecord *
qp_standing_open_mistake (const QpStanding *self, const char *id, GError **error)
{
  const Item *item = find_item (self, id);
  const QpGame *game;

  if (item == NULL || item->sgf == NULL)
    {
      qp_set_error (error, QP_ERROR_INVALID, _ ("This position can no longer be set up"));
      return NULL;
    }

  game = qp_registry_find (qp_registry_get_default (), self->game, error);
  return game != NULL ? qp_mistake_open (game, item->sgf, error) : NULL;
}
