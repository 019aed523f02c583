#include "console.h"

#include "command.h"
#include "output.h"
#include "terminal.h"

#include <glib/gi18n.h>

/* Never freed: a thread may be waiting for a line for as long as the program lasts. */
struct Console
{
  GSourceOnceFunc wake; /* NULL once closed */
  gpointer data;
  char *line;
  gboolean ended;
};

static void
read_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  char *line = terminal_read_line ();

  decode_text (&line);
  g_task_return_pointer (task, line, g_free);
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer data)
{
  Console *self = data;

  self->line = g_task_propagate_pointer (G_TASK (result), NULL);
  self->ended = self->line == NULL;
  if (self->wake != NULL)
    self->wake (self->data);
}

/* In a thread, since no main loop can wait for a console or a pipe on Windows. */
static void
read_line (Console *self)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_read, self);

  g_task_run_in_thread (task, read_in_thread);
}

Console *
console_open (GSourceOnceFunc wake, gpointer data)
{
  static Console self;

  self = (Console){ wake, data };
  read_line (&self);
  return &self;
}

void
console_close (Console *self)
{
  self->wake = NULL;
}

gboolean
console_is_spent (const Console *self)
{
  return self->ended;
}

static gboolean
offer (QpLan *lan, QpOfferKind kind, GError **error)
{
  if (!qp_lan_can_offer (lan, kind))
    return qp_fail (error, QP_ERROR_INVALID, _ ("That cannot be offered now"));
  qp_lan_offer (lan, kind);
  return TRUE;
}

static gboolean
answer (QpLan *lan, gboolean yes, GError **error)
{
  if (qp_lan_has_question (lan))
    qp_lan_answer (lan, yes);
  else if (qp_lan_get_game (lan)->phase != QP_PHASE_COUNTING)
    return qp_fail (error, QP_ERROR_INVALID, _ ("There is nothing to answer"));
  else
    (yes ? qp_match_accept_count : qp_match_resume_play) (qp_lan_get_match (lan));
  return TRUE;
}

static gboolean
point_at (QpLan *lan, const char *text, gboolean marks, GError **error)
{
  const QpLanGame *game = qp_lan_get_game (lan);
  QpMove move = game->plugin->notation->parse_move (game->position.position, text, error);

  if (move == QP_MOVE_NONE)
    return FALSE;
  if (!marks)
    return qp_match_play (qp_lan_get_match (lan), move, error);
  if (game->phase != QP_PHASE_COUNTING)
    return qp_fail (error, QP_ERROR_INVALID, _ ("The game is not being counted"));
  qp_match_toggle_dead (qp_lan_get_match (lan), qp_move_to (move));
  return TRUE;
}

static gboolean
obey (QpLan *lan, const char *command, const char *rest, GError **error)
{
  for (QpOfferKind kind = QP_OFFER_UNDO; kind <= QP_OFFER_REMATCH; kind++)
    if (g_str_equal (command, qp_offer_kinds[kind]))
      return offer (lan, kind, error);

  if (g_str_equal (command, "say"))
    return qp_lan_say (lan, rest, error);
  if (g_str_equal (command, "accept") || g_str_equal (command, "decline"))
    return answer (lan, g_str_equal (command, "accept"), error);
  if (g_str_equal (command, "dead"))
    return point_at (lan, rest, TRUE, error);

  if (g_str_equal (command, "resign"))
    qp_match_resign (qp_lan_get_match (lan));
  else
    qp_lan_leave (lan);
  return TRUE;
}

/* At a terminal nothing waits: a move typed too early would be played unseen. */
static gboolean
is_due (QpLan *lan, const char *command)
{
  const QpLanGame *game = qp_lan_get_game (lan);
  gboolean proposed = game->phase == QP_PHASE_COUNTING && game->score != NULL;

  if (terminal_is_interactive (stdin) || g_strcmp0 (command, "leave") == 0)
    return TRUE;
  if (g_strcmp0 (command, "accept") == 0 || g_strcmp0 (command, "decline") == 0)
    return qp_lan_has_question (lan)
           || (proposed && !qp_lan_is_sending (lan)
               && !qp_match_has_agreed (qp_lan_get_match (lan)));
  if (game->names[0] == NULL || game->names[1] == NULL || qp_lan_is_sending (lan))
    return FALSE;
  if (command == NULL)
    return proposed || qp_match_check_turn (qp_lan_get_match (lan), NULL);
  return proposed || !g_str_equal (command, "dead");
}

void
console_step (Console *self, QpLan *lan)
{
  static const char *const commands[] = { "say",     "undo", "draw",   "rematch", "accept",
                                          "decline", "dead", "resign", "leave",   NULL };
  char *line = self->line;
  g_auto (GStrv) words = NULL;
  g_autofree char *word = NULL;
  g_autoptr (GError) error = NULL;
  gboolean is_command;

  if (line == NULL || qp_lan_get_game (lan) == NULL)
    return;

  line = g_strstrip (g_str_has_prefix (line, "\ufeff") ? line + strlen ("\ufeff") : line);
  words = g_strsplit (line, " ", 2);
  word = g_ascii_strdown (words[0] != NULL ? words[0] + (words[0][0] == '/') : "", -1);
  is_command = g_strv_contains (commands, word);
  if (*line != '\0' && !is_due (lan, is_command ? word : NULL))
    return;

  if (*line != '\0'
      && !(is_command ? obey (lan, word, words[1] != NULL ? words[1] : "", &error)
                      : point_at (lan, line, FALSE, &error)))
    print_problem ("%.60s: %s", line, error->message);
  g_clear_pointer (&self->line, g_free);
  read_line (self);
}
