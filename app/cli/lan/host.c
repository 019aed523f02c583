/* qipan-cli host: offers a game on the LAN, and plays it. */
#include "position.h"

#include "qp-saved-seat.h"
#include "sitting.h"

#include <glib/gi18n.h>

static gboolean
read_side (const QpGame *game, const char *text, QpSide *side, GError **error)
{
  const QpSideInfo *sides = game->identity->sides;

  if (text == NULL || g_ascii_strcasecmp (text, sides[QP_SIDE_FIRST].id) == 0)
    *side = QP_SIDE_FIRST;
  else if (g_ascii_strcasecmp (text, sides[QP_SIDE_SECOND].id) == 0)
    *side = QP_SIDE_SECOND;
  else if (g_ascii_strcasecmp (text, "random") == 0)
    *side = g_random_boolean () ? QP_SIDE_FIRST : QP_SIDE_SECOND;
  else
    return qp_fail (error, QP_ERROR_INVALID, _ ("--side must be %s, %s or random, not “%s”"),
                    sides[QP_SIDE_FIRST].id, sides[QP_SIDE_SECOND].id, text);
  return TRUE;
}

/* The game that the same command was hosting when it was stopped. Sets no @error if there is none.
 */
static QpLan *
resume (const Sitting *sitting, const QpRound *round, GError **error)
{
  g_autoptr (GPtrArray) seats = qp_saved_seat_list ();

  for (guint i = 0; i < seats->len; i++)
    {
      QpSavedSeat *seat = g_ptr_array_index (seats, i);

      if (!qp_saved_seat_is_host (seat) || !qp_round_has_same_terms (seat->round, round)
          || qp_message_get_number (seat->header, "port") != sitting->config.port)
        continue;
      if (!sitting->afresh)
        return qp_saved_seat_resume (seat, sitting->bind, error);
      qp_seat_forget (seat->file);
    }
  return NULL;
}

/* When a guest leaves with games still to be played, the next may come. */
static gboolean
serve (Sitting *sitting, const QpRound *first, GError **error)
{
  GError *failure = NULL;
  QpLan *lan = resume (sitting, first, &failure);
  gboolean resumed = lan != NULL, left = FALSE;

  while (failure == NULL && !left && sitting_wants_more (sitting))
    {
      if (lan == NULL)
        lan = qp_lan_host (&sitting->config,
                           qp_round_new (first->game, first->options, &first->control,
                                         qp_round_get_host_start (first), NULL),
                           &failure);
      if (lan == NULL)
        break;

      sitting->config.port = qp_lan_get_port (lan);
      sitting_run (sitting, g_object_ref (lan), resumed, &failure);
      left = sitting->limits.level == 0 && qp_lan_get_round (lan)->left == qp_lan_get_side (lan);
      resumed = FALSE;
      g_clear_object (&lan);
    }

  if (failure != NULL)
    g_propagate_error (error, failure);
  return failure == NULL;
}

gboolean
run_host (Command *command, GError **error)
{
  g_auto (Sitting) sitting = { NULL };
  g_autofree char *side_text = NULL;
  g_autofree char *clock = NULL;
  const GOptionEntry own[] = {
    TEXT_OPTION ("side", 0, &side_text, N_ ("Your side’s name, or random (the first)"), "SIDE"),
    TEXT_OPTION ("clock", 0, &clock, N_ ("10m, 5m+3s, 10m+3x30s or 30s/move (none)"), "CLOCK"),
    { "ask", 0, 0, G_OPTION_ARG_NONE, &sitting.ask, N_ ("Accept or decline each guest") },
    { NULL },
  };
  g_autofree GOptionEntry *entries = sitting_list_flags (&sitting, own);
  const QpGame *game = NULL;
  g_autoptr (QpOptions) options = parse_new_game (command, entries, &game, error);
  g_autoptr (QpRound) round = NULL;
  QpTimeControl control = { 0 };
  QpSide side;

  if (options == NULL || !read_side (game, side_text, &side, error)
      || (clock != NULL && !qp_time_control_parse (clock, &control, error))
      || !sitting_prepare (&sitting, game, error))
    return FALSE;

  round = qp_round_new (game, options, &control, side, error);
  return round != NULL && serve (&sitting, round, error);
}
