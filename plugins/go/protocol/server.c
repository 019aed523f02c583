/* Qipan as a GTP engine: reads commands, and frames their answers. */
#include "server.h"
#include "ai/engine.h"
#include "config.h"
#include "protocol.h"

static Handler gtp_known_command, gtp_list_commands;

typedef struct
{
  const char *name;
  Handler *run;
  guint n_arguments;  /* at least */
  const char *answer; /* if there is nothing to run */
} Command;

static const Command commands[] = {
  { "protocol_version", .answer = "2" },
  { "name", .answer = "Qipan" },
  { "version", .answer = QP_VERSION },
  { "quit", .answer = "" },
  { "stop", .answer = "" },
  { "kgs-game_over", .answer = "" },
  { "known_command", gtp_known_command, 1 },
  { "list_commands", gtp_list_commands },
  { "boardsize", gtp_boardsize, 1 },
  { "rectangular_boardsize", gtp_boardsize, 2 },
  { "clear_board", gtp_clear_board },
  { "komi", gtp_komi, 1 },
  { "get_komi", gtp_get_komi },
  { "kgs-rules", gtp_set_rules, 1 },
  { "kata-set-rules", gtp_set_rules, 1 },
  { "kata-get-rules", gtp_get_rules },
  { "play", gtp_play, 2 },
  { "undo", gtp_undo },
  { "fixed_handicap", gtp_fixed_handicap, 1 },
  { "place_free_handicap", gtp_fixed_handicap, 1 },
  { "set_free_handicap", gtp_set_free_handicap },
  { "set_position", gtp_set_position },
  { "loadsgf", gtp_loadsgf, 1 },
  { "printsgf", gtp_printsgf },
  { "showboard", gtp_showboard },
  { "final_score", gtp_final_score },
  { "final_status_list", gtp_final_status_list, 1 },
  { "time_settings", gtp_time_settings, 3 },
  { "kgs-time_settings", gtp_named_time_settings, 1 },
  { "kata-time_settings", gtp_named_time_settings, 1 },
  { "kata-list_time_settings", .answer = "none absolute byoyomi canadian fischer" },
  { "time_left", gtp_time_left, 3 },
  { "genmove", gtp_genmove, 1 },
  { "reg_genmove", gtp_reg_genmove, 1 },
  { "kgs-genmove_cleanup", gtp_genmove_cleanup, 1 },
  { "lz-analyze", gtp_analyze },
  { "kata-analyze", gtp_analyze },
  { "lz-genmove_analyze", gtp_genmove_analyze },
  { "kata-genmove_analyze", gtp_genmove_analyze },
  { "clear_cache", gtp_clear_cache },
};

static const Command *
find_command (const char *name)
{
  for (guint i = 0; name != NULL && i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (name, commands[i].name))
      return &commands[i];
  return NULL;
}

static const char *
gtp_known_command (Server *self, char **words, GString *answer)
{
  g_string_append (answer, find_command (words[0]) != NULL ? "true" : "false");
  return NULL;
}

static const char *
gtp_list_commands (Server *self, char **words, GString *answer)
{
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    g_string_append_printf (answer, i > 0 ? "\n%s" : "%s", commands[i].name);
  return NULL;
}

static void
respond (Server *self, char sign, const char *text)
{
  g_auto (GStrv) rows = g_strsplit (text, "\n", -1);

  qp_lines_print (self->lines, "%c%s %s", sign, self->id, rows[0] != NULL ? rows[0] : "");
  for (int i = 1; rows[0] != NULL && rows[i] != NULL; i++)
    if (*rows[i] != '\0')
      self->lines->send (self->lines, rows[i]);
  self->lines->send (self->lines, "");
}

/* Returns whether to go on. */
static gboolean
obey (Server *self, char **words)
{
  gboolean numbered = words[0][strspn (words[0], G_CSET_DIGITS)] == '\0';
  const Command *command = find_command (words[numbered]);
  g_autoptr (GString) answer = g_string_new (command != NULL ? command->answer : NULL);
  const char *error = NULL;

  self->id = numbered ? *words++ : "";
  self->command = words[0];
  if (command == NULL)
    error = "unknown command";
  else if (g_strv_length (words + 1) < command->n_arguments)
    error = SYNTAX_ERROR;
  else if (command->run != NULL)
    error = command->run (self, words + 1, answer);

  if (!self->answering)
    respond (self, error != NULL ? '?' : '=', error != NULL ? error : answer->str);
  else if (command != NULL && command->run != gtp_analyze)
    end_answer (self);
  return g_strcmp0 (words[0], "quit") != 0;
}

void
protocol_serve (QpLines *lines, const QpLimits *limits)
{
  Server self = { lines, *limits, g_ptr_array_new_with_free_func ((GDestroyNotify) go_rules.free),
                  7.5, rulesets[RULESET_CHINESE] };

  self.thinker = qp_thinker_new (&go_ai, on_thought, &self);
  g_ptr_array_add (self.positions, position_new ((QpGrid){ 19, 19 }, self.rules, self.komi, 0));
  for (gboolean going = TRUE; going;)
    {
      g_autofree char *line = lines->read (lines, G_MAXINT64, NULL);
      g_auto (GStrv) words = NULL;

      end_answer (&self);
      if (line == NULL)
        break;
      line[strcspn (line, "#")] = '\0';
      words = qp_split_words (line);
      going = words[0] == NULL || obey (&self, words);
    }

  qp_thinker_free (self.thinker);
  g_clear_pointer (&self.subject, go_rules.free);
  g_ptr_array_unref (self.positions);
}
