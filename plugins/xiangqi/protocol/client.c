/* Qipan as the controller of another engine. */
#include "ai/engine.h"
#include "fen.h"
#include "protocol.h"
#include "rules.h"

#include <glib/gi18n-lib.h>

#define GREETING_PATIENCE (3 * G_TIME_SPAN_SECOND)
#define READY_PATIENCE (30 * G_TIME_SPAN_SECOND)
#define MOVE_PATIENCE (2 * G_TIME_SPAN_SECOND) /* beyond its time */
#define COUNTED_PATIENCE G_TIME_SPAN_HOUR      /* for a number of nodes */
#define MAX_OPTIONS 1000

struct QpPeer
{
  QpLines *lines;
  char *name;
  GHashTable *options; /* their names, in lower case */
  GString *descriptions;
  int n_lines; /* that it was last told to give */
  gboolean ucci;
  int first_rank; /* an engine for many variants counts from 1 under UCI */
};

static void
disconnect (QpPeer *self)
{
  self->lines->send (self->lines, "quit");
  g_hash_table_unref (self->options);
  g_string_free (self->descriptions, TRUE);
  g_free (self->name);
  g_free (self);
}

static void
note_line (QpPeer *self, const char *line)
{
  const char *type = strstr (line, " type ");
  const char *name =
    line + strlen (g_str_has_prefix (line, "option name ") ? "option name " : "option ");

  if (g_str_has_prefix (line, "id name ") && self->name == NULL)
    self->name = g_strdup (line + strlen ("id name "));
  if (g_str_has_prefix (line, "option ") && type != NULL && type > name
      && g_hash_table_size (self->options) < MAX_OPTIONS
      && g_hash_table_add (self->options, g_ascii_strdown (name, type - name)))
    g_string_append_printf (self->descriptions, "%s\n", name);
}

static gboolean
exchange (QpPeer *self, const char *question, const char *answer, gint64 patience, GError **error)
{
  gint64 deadline = g_get_monotonic_time () + patience;
  gboolean answered = FALSE;

  self->lines->send (self->lines, question);
  for (char *line; !answered && (line = self->lines->read (self->lines, deadline, error)) != NULL;
       g_free (line))
    {
      note_line (self, line);
      answered = g_str_equal (line, answer);
    }
  return answered;
}

/* Returns whether the engine has that option. */
static gboolean
set_option (QpPeer *self, const char *name, const char *value)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);

  if (!g_hash_table_contains (self->options, lower))
    return FALSE;
  qp_lines_print (self->lines, self->ucci ? "setoption %s %s" : "setoption name %s value %s", name,
                  value);
  return TRUE;
}

/* UCI first, unless the settings say "protocol=ucci"; then UCCI for an engine that is silent. */
static gboolean
greet (QpPeer *self, const char *const *settings, GError **error)
{
  g_autoptr (GError) failure = NULL;

  if (!g_strv_contains (settings, "protocol=ucci")
      && exchange (self, "uci", "uciok", GREETING_PATIENCE, &failure))
    return TRUE;

  /* One that has begun to answer is only slow. */
  self->ucci = self->name == NULL;
  return exchange (self, self->ucci ? "ucci" : "uci", self->ucci ? "ucciok" : "uciok",
                   READY_PATIENCE, error);
}

static gboolean
configure (QpPeer *self, const QpLimits *limits, const char *const *settings, GError **error)
{
  g_autofree char *threads = g_strdup_printf ("%d", MAX (limits->threads, 1));
  g_autofree char *memory = g_strdup_printf ("%d", limits->memory_mb);

  self->first_rank = !self->ucci && set_option (self, "UCI_Variant", "xiangqi");
  set_option (self, "usemillisec", "true");
  set_option (self, self->ucci ? "threads" : "Threads", threads);
  if (limits->memory_mb > 0)
    set_option (self, self->ucci ? "hashsize" : "Hash", memory);

  for (; *settings != NULL; settings++)
    {
      g_auto (GStrv) pair = g_strsplit (*settings, "=", 2);

      if (pair[0] != NULL && !g_str_equal (pair[0], "protocol")
          && !set_option (self, pair[0], pair[1] != NULL ? pair[1] : ""))
        return qp_fail (error, QP_ERROR_INVALID, _ ("The engine has no option “%s”"), pair[0]);
    }
  return exchange (self, "isready", "readyok", READY_PATIENCE, error);
}

static QpPeer *
connect_to (QpLines *lines, const QpLimits *limits, const char *const *settings, GError **error)
{
  QpPeer *self = g_new0 (QpPeer, 1);

  self->lines = lines;
  self->descriptions = g_string_new (NULL);
  self->options = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  if (!greet (self, settings, error) || !configure (self, limits, settings, error))
    g_clear_pointer (&self, disconnect);
  return self;
}

static const char *
get_name (const QpPeer *self)
{
  return self->name;
}

static char *
describe_options (const QpPeer *self)
{
  return g_strdup (self->descriptions->str);
}

static gboolean
new_game (QpPeer *self, GError **error)
{
  self->lines->send (self->lines, self->ucci ? "setoption newgame" : "ucinewgame");
  return exchange (self, "isready", "readyok", READY_PATIENCE, error);
}

static void
send_position (QpPeer *self, const QpPosition *start, const QpMove *moves, int n_moves)
{
  g_autofree char *fen = fen_format (start);
  g_autoptr (GString) line = g_string_new (NULL);

  g_string_printf (line, "position fen %s%s", fen, n_moves > 0 ? " moves" : "");
  for (int i = 0; i < n_moves; i++)
    {
      int from = move_from (import_move (moves[i])), to = move_to (import_move (moves[i]));

      g_string_append_printf (line, " %c%d%c%d", 'a' + file_of (from),
                              rank_of (from) + self->first_rank, 'a' + file_of (to),
                              rank_of (to) + self->first_rank);
    }
  self->lines->send (self->lines, line->str);
}

/* Returns 0 if there is none at *@text. */
static int
read_square (const QpPeer *self, const char **text)
{
  int file = **text - 'a';
  char *end;
  gint64 rank;

  if (file < 0 || file >= N_FILES || !g_ascii_isdigit ((*text)[1]))
    return 0;

  rank = g_ascii_strtoll (*text + 1, &end, 10) - self->first_rank;
  *text = end;
  return rank >= 0 && rank < N_RANKS ? make_square (file, (int) rank) : 0;
}

static QpMove
read_move (const QpPeer *self, const char *word)
{
  int from = read_square (self, &word), to = read_square (self, &word);

  return from != 0 && to != 0 && *word == '\0' ? export_move (make_move (from, to)) : QP_MOVE_NONE;
}

/* The move comes first, with its line if it has had one. */
static gboolean
read_answer (const QpPeer *self, const char *word, QpReport *report, GError **error)
{
  QpMove move = read_move (self, word);
  QpCandidate *best = &report->candidates[0];

  if (move == QP_MOVE_NONE)
    return qp_fail (error, QP_ERROR_ILLEGAL, _ ("The engine answered “%.20s”, which is not a move"),
                    word);

  for (int i = report->n_candidates - 1; i > 0; i--)
    if (report->candidates[i].line[0] == move)
      report->candidates[i] = report->candidates[--report->n_candidates];
  best->length = best->line[0] == move ? best->length : 1;
  best->line[0] = move;
  return TRUE;
}

static void
read_line (const QpPeer *self, char **words, QpCandidate *candidate)
{
  while (*words != NULL && !g_str_equal (*words, "pv"))
    words++;
  if (*words == NULL)
    return;

  candidate->length = 0;
  while (*++words != NULL && candidate->length < QP_MAX_LINE
         && (candidate->line[candidate->length] = read_move (self, *words)) != QP_MOVE_NONE)
    candidate->length++;
}

static void
read_info (const QpPeer *self, char **words, QpReport *report)
{
  gint64 mate = find_number (words, "mate", 0),
         score = find_number (
           words, g_strv_contains ((const char *const *) words, "cp") ? "cp" : "score", G_MININT);

  gint64 rank = find_number (words, "multipv", 1);
  QpCandidate *candidate;

  if (g_strcmp0 (words[1], "string") == 0 || rank < 1
      || rank > MIN (report->n_candidates + 1, QP_MAX_CANDIDATES))
    return;

  candidate = &report->candidates[rank - 1];
  report->n_candidates = MAX (report->n_candidates, (int) rank);
  read_line (self, words, candidate);

  report->depth = (int) CLAMP (find_number (words, "depth", report->depth), 0, G_MAXINT);
  report->nodes = (guint64) find_number (words, "nodes", (gint64) report->nodes);
  mate = CLAMP (mate, -100, 100);
  if (mate != 0)
    qp_candidate_set_score (
      candidate, (int) ((mate > 0 ? QP_SCORE_WIN + 1 : -QP_SCORE_WIN) - 2 * mate), WINRATE_SCALE);
  else if (score != G_MININT)
    qp_candidate_set_score (candidate, (int) CLAMP (score, -QP_SCORE_PROVEN, QP_SCORE_PROVEN),
                            WINRATE_SCALE);
}

static gboolean
ask (QpPeer *self, const QpPosition *start, const QpMove *moves, int n_moves,
     const QpLimits *limits, QpReport *report, GError **error)
{
  gint64 deadline =
    g_get_monotonic_time ()
    + (limits->nodes > 0 ? COUNTED_PATIENCE
                         : limits->time_ms * G_TIME_SPAN_MILLISECOND + MOVE_PATIENCE);

  *report = (QpReport){ .n_candidates = 1, .candidates[0].winrate = -1 };
  if (MAX (limits->lines, 1) != MAX (self->n_lines, 1))
    {
      g_autofree char *count = g_strdup_printf ("%d", MAX (limits->lines, 1));

      set_option (self, "MultiPV", count);
      self->n_lines = limits->lines;
    }
  send_position (self, start, moves, n_moves);
  if (limits->nodes > 0)
    qp_lines_print (self->lines, "go nodes %" G_GUINT64_FORMAT, limits->nodes);
  else
    qp_lines_print (self->lines, self->ucci ? "go time %d movestogo 1" : "go movetime %d",
                    limits->time_ms);

  for (;;)
    {
      g_autofree char *line = self->lines->read (self->lines, deadline, error);
      g_auto (GStrv) words = line != NULL ? qp_split_words (line) : NULL;

      if (line == NULL)
        return FALSE;
      if (g_strcmp0 (words[0], "info") == 0)
        read_info (self, words, report);
      else if (words[0] != NULL && g_str_has_suffix (words[0], "bestmove"))
        return read_answer (self, words[words[1] != NULL], report, error);
    }
}

const QpProtocol xiangqi_protocol = {
  sizeof (QpProtocol),
  protocol_serve,
  connect_to,
  disconnect,
  get_name,
  new_game,
  ask,
  (const char *const[]){ "pikafish", "fairy-stockfish", NULL },
  describe_options,
};
