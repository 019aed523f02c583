/* The commands that keep time, choose moves and analyse. */
#include "ai/ladder.h"
#include "notation.h"
#include "scoring.h"
#include "server.h"

#define CENTISECOND (10 * G_TIME_SPAN_MILLISECOND)

static const char *
set_clocks (Server *self, const char *kind, char **amounts)
{
  if (!clock_parse (kind, amounts, &self->clocks[0]))
    return SYNTAX_ERROR;
  self->clocks[1] = self->clocks[0];
  return NULL;
}

const char *
gtp_time_settings (Server *self, char **words, GString *answer)
{
  return set_clocks (self, "canadian", words);
}

const char *
gtp_named_time_settings (Server *self, char **words, GString *answer)
{
  g_autofree char *kind = g_ascii_strdown (words[0], -1);

  return set_clocks (self, kind, words + 1);
}

const char *
gtp_time_left (Server *self, char **words, GString *answer)
{
  QpSide side = read_side (words[0]);

  return side != QP_SIDE_NONE && clock_parse_left (&self->clocks[side], words + 1) ? NULL
                                                                                   : SYNTAX_ERROR;
}

const char *
gtp_clear_cache (Server *self, char **words, GString *answer)
{
  qp_thinker_reset (self->thinker);
  return NULL;
}

void
on_thought (const QpReport *report, gboolean finished, gpointer server)
{
  Server *self = server;
  const Request *request = &self->request;
  g_autofree char *line = NULL;

  self->choice = report->candidates[0];
  if (!request->is_told
      || (!finished && g_get_monotonic_time () - self->last_told < request->interval))
    return;

  line = format_analysis (report, self->subject, request->style);
  self->lines->send (self->lines, line);
  self->last_told = g_get_monotonic_time ();
}

static void
start_search (Server *self, const Request *request, QpLimits limits)
{
  QpMove moves[QP_MAX_MOVES];
  int n_moves;

  g_clear_pointer (&self->subject, go_rules.free);
  self->subject = copy_for_side (self, request->side);
  self->request = *request;
  self->last_told = g_get_monotonic_time ();

  n_moves = go_rules.list_moves (self->subject, moves);
  for (int i = 0; i < n_moves; i++)
    if (request->avoided[goban_move_vertex (&self->subject->goban, moves[i])])
      self->banned[limits.n_banned++] = moves[i];
  limits.n_banned -= limits.n_banned == n_moves; /* the last is the pass */
  limits.banned = self->banned;
  limits.seed = (guint64) g_random_int () + 1;
  qp_thinker_start (self->thinker, self->subject, &limits);
}

/* Leaves it in `choice`. */
static void
choose_move (Server *self, const Request *request, double share_of_time)
{
  QpLimits limits = self->limits;
  int budget = clock_get_budget (&self->clocks[request->side], get_position (self)->goban.n_empty);

  limits.time_ms = budget > 0 ? MAX (1, (int) (budget * share_of_time)) : limits.time_ms;
  limits.book = !request->is_told;
  start_search (self, request, limits);
  qp_thinker_wait (self->thinker);
}

static void
play_choice (Server *self, gint64 begun, GString *answer)
{
  QpSide side = self->subject->turn;

  clock_charge (&self->clocks[side], (double) (g_get_monotonic_time () - begun) / G_USEC_PER_SEC);
  if (self->choice.resigns)
    g_string_append (answer, "resign");
  else
    {
      append_move (answer, self->subject, self->choice.line[0]);
      make_move (self, side, self->choice.line[0]);
    }
}

const char *
gtp_reg_genmove (Server *self, char **words, GString *answer)
{
  Request request = { read_side (words[0]) };

  if (request.side == QP_SIDE_NONE)
    return SYNTAX_ERROR;
  choose_move (self, &request, 1);
  append_move (answer, self->subject, self->choice.line[0]);
  return NULL;
}

const char *
gtp_genmove (Server *self, char **words, GString *answer)
{
  gint64 begun = g_get_monotonic_time ();
  Request request = { read_side (words[0]) };

  if (request.side == QP_SIDE_NONE)
    return SYNTAX_ERROR;
  choose_move (self, &request, 1);
  play_choice (self, begun, answer);
  return NULL;
}

static void
allow_liberties (const Goban *goban, int stone, Request *request)
{
  int liberties[MAX_POINTS];

  for (int i = list_liberties (goban, stone, liberties, MAX_POINTS) - 1; i >= 0; i--)
    request->avoided[liberties[i]] = FALSE;
}

/* Leaves only the liberties of the other side's dead chains, and of those beside them that are
 * short of liberties and may have to connect first. Returns whether any chain is dead. */
static gboolean
aim_at_dead (const QpPosition *position, Request *request)
{
  const Goban *goban = &position->goban;
  int color = color_of_side (request->side), liberties[3];
  gboolean any = FALSE;
  guint8 dead[MAX_POINTS];

  go_scoring.propose_dead (position, dead, NULL);
  memset (request->avoided, TRUE, sizeof request->avoided);
  for (int stone = 0; stone < N_VERTICES; stone++)
    if (goban->colors[stone] == other_color (color) && dead[goban_point (goban, stone)])
      {
        any = TRUE;
        allow_liberties (goban, stone, request);
        for (int i = 0; i < 4; i++)
          if (goban->colors[stone + around[i]] == color
              && list_liberties (goban, stone + around[i], liberties, 3) < 3)
            allow_liberties (goban, stone + around[i], request);
      }
  return any;
}

/* After a dispute on KGS, all that stays on the board is alive. */
const char *
gtp_genmove_cleanup (Server *self, char **words, GString *answer)
{
  gint64 begun = g_get_monotonic_time ();
  Request request = { read_side (words[0]) };

  if (request.side == QP_SIDE_NONE)
    return SYNTAX_ERROR;

  choose_move (self, &request, 0.4);
  if (self->choice.line[0] == QP_MOVE_PASS && aim_at_dead (self->subject, &request))
    choose_move (self, &request, 0.4);
  self->choice.resigns = FALSE;
  play_choice (self, begun, answer);
  return NULL;
}

/* "D4,Q16,pass", where "A1:C3" is a rectangle. */
static gboolean
read_vertices (const QpPosition *position, const char *text, guint8 *listed)
{
  g_auto (GStrv) items = g_strsplit (text, ",", -1);

  for (char **item = items; *item != NULL; item++)
    {
      g_auto (GStrv) corners = g_strsplit (*item, ":", 2);
      QpMove first, last;
      int a, b;

      if (corners[0] == NULL || g_ascii_strcasecmp (*item, "resign") == 0)
        continue;
      first = go_notation.parse_move (position, corners[0], NULL);
      last = go_notation.parse_move (position, corners[corners[1] != NULL], NULL);
      if (first == QP_MOVE_NONE || last == QP_MOVE_NONE)
        return FALSE;

      a = goban_move_vertex (&position->goban, first);
      b = goban_move_vertex (&position->goban, last);
      for (int row = MIN (a, b) / STRIDE; row <= MAX (a, b) / STRIDE; row++)
        for (int column = MIN (a % STRIDE, b % STRIDE); column <= MAX (a % STRIDE, b % STRIDE);
             column++)
          listed[row * STRIDE + column] = TRUE;
    }
  return TRUE;
}

/* "avoid" or "allow", COLOR VERTICES DEPTH. They bind the first move alone. */
static gboolean
read_restriction (const QpPosition *position, char **words, Request *request, guint8 *allowed,
                  gboolean *is_limited)
{
  gboolean allows = g_str_equal (words[0], "allow"), binds;
  guint8 unused[N_VERTICES];
  gint64 depth;

  if (g_strv_length (words) < 4 || read_side (words[1]) == QP_SIDE_NONE
      || !g_ascii_string_to_signed (words[3], 10, 0, G_MAXINT, &depth, NULL))
    return FALSE;

  binds = depth > 0 && read_side (words[1]) == request->side;
  *is_limited |= binds && allows;
  return read_vertices (position, words[2], !binds ? unused : allows ? allowed : request->avoided);
}

/* Keys that we do not know are passed over. */
static gboolean
read_setting (const char *key, const char *value, Request *request)
{
  gboolean is_true = g_strcmp0 (value, "true") == 0;
  gint64 number = 0;
  gboolean is_number =
    value != NULL && g_ascii_string_to_signed (value, 10, 0, G_MAXINT, &number, NULL);

  request->style.ownership |= is_true && g_str_equal (key, "ownership");
  request->style.root_info |= is_true && g_str_equal (key, "rootInfo");
  if (g_str_equal (key, "interval"))
    request->interval = number * CENTISECOND;
  else if (g_str_equal (key, "maxmoves"))
    request->style.max_moves = (int) MAX (number, 1);
  else
    return value != NULL;
  return is_number;
}

/* [COLOR] [CENTISECONDS] [KEY VALUE]… */
static gboolean
read_request (const Server *self, char **words, Request *request)
{
  const QpPosition *position = get_position (self);
  guint8 allowed[N_VERTICES] = { 0 };
  gboolean is_limited = FALSE;

  *request =
    (Request){ position->turn,
               TRUE,
               { g_str_has_prefix (self->command, "kata"), .max_moves = QP_MAX_CANDIDATES },
               100 * CENTISECOND };
  if (*words != NULL && read_side (*words) != QP_SIDE_NONE)
    request->side = read_side (*words++);
  if (*words != NULL && !g_ascii_isalpha (**words) && !read_setting ("interval", *words++, request))
    return FALSE;

  while (*words != NULL)
    {
      gboolean restricts = g_str_equal (*words, "avoid") || g_str_equal (*words, "allow");

      if (restricts ? !read_restriction (position, words, request, allowed, &is_limited)
                    : !read_setting (words[0], words[1], request))
        return FALSE;
      words += restricts ? 4 : 2;
    }

  for (int vertex = 0; vertex < N_VERTICES && is_limited; vertex++)
    request->avoided[vertex] |= !allowed[vertex];
  return TRUE;
}

static void
begin_answer (Server *self)
{
  qp_lines_print (self->lines, "=%s ", self->id);
  self->answering = TRUE;
}

void
end_answer (Server *self)
{
  if (!self->answering)
    return;

  qp_thinker_stop (self->thinker);
  self->answering = FALSE;
  self->lines->send (self->lines, "");
}

const char *
gtp_analyze (Server *self, char **words, GString *answer)
{
  Request request;

  if (!read_request (self, words, &request))
    return SYNTAX_ERROR;

  begin_answer (self);
  start_search (
    self, &request,
    (QpLimits){ QP_MAX_LEVEL, G_MAXINT, self->limits.threads, .lines = QP_MAX_CANDIDATES });
  return NULL;
}

const char *
gtp_genmove_analyze (Server *self, char **words, GString *answer)
{
  gint64 begun = g_get_monotonic_time ();
  Request request;

  if (!read_request (self, words, &request))
    return SYNTAX_ERROR;

  begin_answer (self);
  choose_move (self, &request, 1);
  play_choice (self, begun, answer);
  qp_lines_print (self->lines, "play %s", answer->str);
  return NULL;
}
