/* The commands that keep time, choose moves and analyse. */
#include "server.h"

#define OVERHEAD 0.06 /* seconds that a move may lose on its way */
#define LEAST_MOVES_LEFT 25

void
reset_clocks (Clocks *clocks)
{
  for (int side = 0; side < 2; side++)
    {
      clocks->left[side] = clocks->main_time;
      clocks->stones_left[side] = 0;
    }
}

static gboolean
read_amounts (char **words, int count, double *amounts)
{
  for (int i = 0; i < count; i++)
    if (!qp_text_to_number (words[i], &amounts[i]) || amounts[i] < 0 || amounts[i] > G_MAXINT)
      return FALSE;
  return TRUE;
}

/* A period with no stones means no limit. */
const char *
gtp_time_settings (Server *self, char **words, GString *answer)
{
  double amounts[3];

  if (!read_amounts (words, 3, amounts))
    return SYNTAX_ERROR;
  self->clocks = amounts[1] > 0 && amounts[2] < 1
                   ? (Clocks){ 0 }
                   : (Clocks){ amounts[0], amounts[1], (int) amounts[2] };
  reset_clocks (&self->clocks);
  return NULL;
}

const char *
gtp_time_left (Server *self, char **words, GString *answer)
{
  QpSide side = read_side (words[0]);
  double amounts[2];

  if (side == QP_SIDE_NONE || !read_amounts (words + 1, 2, amounts))
    return SYNTAX_ERROR;
  self->clocks.left[side] = amounts[0];
  self->clocks.stones_left[side] = (int) amounts[1];
  self->clocks.main_time = MAX (self->clocks.main_time, amounts[1] < 1 ? amounts[0] : G_MINDOUBLE);
  return NULL;
}

/* In milliseconds, or 0 with no clock. */
static int
get_budget (const Clocks *clocks, const QpPosition *position)
{
  double left = clocks->left[position->turn], seconds;
  int stones = clocks->stones_left[position->turn];

  if (clocks->main_time <= 0 && clocks->period <= 0)
    return 0;

  seconds = stones > 0 ? left / stones
                       : left / MAX (position->goban.n_empty / 3, LEAST_MOVES_LEFT)
                           + clocks->period / MAX (clocks->stones, 1);
  return (int) CLAMP ((seconds * 0.95 - OVERHEAD) * 1000, 1, G_MAXINT / 2);
}

/* A controller need not say how much is left. */
static void
charge (Clocks *clocks, QpSide side, double seconds)
{
  clocks->left[side] -= seconds;
  if (clocks->stones_left[side] == 0 && clocks->left[side] < 0 && clocks->stones > 0)
    {
      clocks->left[side] += clocks->period;
      clocks->stones_left[side] = clocks->stones;
    }
  if (clocks->stones_left[side] > 0 && --clocks->stones_left[side] == 0)
    {
      clocks->left[side] = clocks->period;
      clocks->stones_left[side] = clocks->stones;
    }
}

/* As Leela Zero has it: shares are in hundredths of a percent. */
void
on_thought (const QpReport *report, gboolean finished, gpointer server)
{
  Server *self = server;
  g_autoptr (GString) line = NULL;

  self->choice = report->candidates[0];
  if (!self->analysing || (!finished && g_get_monotonic_time () - self->last_told < self->interval))
    return;

  line = g_string_new (NULL);
  for (int i = 0; i < report->n_candidates; i++)
    {
      const QpCandidate *candidate = &report->candidates[i];
      int winrate = (int) (candidate->winrate * 10000);

      g_string_append (line, i > 0 ? " info move" : "info move");
      append_move (line, self->subject, candidate->line[0]);
      g_string_append_printf (line, " visits %u winrate %d prior %d lcb %d order %d pv",
                              candidate->visits, winrate, (int) (candidate->prior * 10000), winrate,
                              i);
      for (int k = 0; k < candidate->length; k++)
        append_move (line, self->subject, candidate->line[k]);
    }
  self->lines->send (self->lines, line->str);
  self->last_told = g_get_monotonic_time ();
}

static void
start_thinking (Server *self, QpSide side, QpLimits limits)
{
  g_clear_pointer (&self->subject, go_rules.free);
  self->subject = copy_for_side (self, side);
  limits.seed = (guint64) g_random_int () + 1;
  qp_thinker_start (self->thinker, self->subject, &limits);
}

const char *
gtp_reg_genmove (Server *self, char **words, GString *answer)
{
  QpLimits limits = self->limits;
  QpSide side = read_side (words[0]);
  QpPosition *position;
  int budget;

  if (side == QP_SIDE_NONE)
    return SYNTAX_ERROR;

  position = copy_for_side (self, side);
  budget = get_budget (&self->clocks, position);
  go_rules.free (position);
  limits.time_ms = budget > 0 ? budget : limits.time_ms;
  limits.book = TRUE;
  start_thinking (self, side, limits);
  qp_thinker_wait (self->thinker);
  append_move (answer, self->subject, self->choice.line[0]);
  return NULL;
}

const char *
gtp_genmove (Server *self, char **words, GString *answer)
{
  gint64 begun = g_get_monotonic_time ();
  const char *error = gtp_reg_genmove (self, words, answer);

  if (error != NULL)
    return error;

  charge (&self->clocks, self->subject->turn,
          (double) (g_get_monotonic_time () - begun) / G_USEC_PER_SEC);
  if (self->choice.resigns)
    g_string_assign (answer, "resign");
  else
    make_move (self, self->subject->turn, self->choice.line[0]);
  return NULL;
}

/* [COLOR] [interval] CENTISECONDS. Other keys are passed over. */
const char *
gtp_analyze (Server *self, char **words, GString *answer)
{
  QpLimits limits = { QP_MAX_LEVEL, G_MAXINT, self->limits.threads, .lines = QP_MAX_CANDIDATES };
  QpSide side = get_position (self)->turn;
  gint64 interval = 100;

  if (*words != NULL && read_side (*words) != QP_SIDE_NONE)
    side = read_side (*words++);
  if (g_strcmp0 (*words, "interval") == 0)
    words++;
  if (*words != NULL && !g_ascii_isalpha (**words)
      && !g_ascii_string_to_signed (*words, 10, 0, G_MAXINT, &interval, NULL))
    return SYNTAX_ERROR;

  qp_lines_print (self->lines, "=%s ", self->id);
  self->analysing = TRUE;
  self->interval = interval * 10 * G_TIME_SPAN_MILLISECOND;
  self->last_told = g_get_monotonic_time ();
  start_thinking (self, side, limits);
  return NULL;
}

void
end_analysis (Server *self)
{
  if (!self->analysing)
    return;

  qp_thinker_stop (self->thinker);
  self->analysing = FALSE;
  self->lines->send (self->lines, "");
}
