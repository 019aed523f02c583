#include "output.h"

#include "config.h"
#include "terminal.h"

#include <glib/gi18n.h>

#define BAR_WIDTH 30

void
print_to (FILE *stream, const char *prefix, const char *format, ...)
{
  g_autoptr (GString) line = g_string_new (prefix);
  va_list arguments;

  va_start (arguments, format);
  g_string_append_vprintf (line, format, arguments);
  va_end (arguments);
  terminal_write (stream, g_string_append_c (line, '\n')->str);
}

void
print_warning (const char *file, const char *warning)
{
  if (file != NULL)
    print_problem (_ ("warning: %s: %s"), file, warning);
  else
    print_problem (_ ("warning: %s"), warning);
}

void
print_version (void)
{
  print_line ("qipan-cli %s", QP_VERSION);
}

void
print_progress (double share)
{
  char bar[BAR_WIDTH + 1] = "";

  if (!terminal_is_interactive (stderr))
    return;

  for (int i = 0; i < BAR_WIDTH; i++)
    bar[i] = i < share * BAR_WIDTH ? '#' : '-';
  if (share < 1)
    fprintf (stderr, "\r[%s] %3d%%", bar, (int) (share * 100));
  else
    fprintf (stderr, "\r%*s\r", BAR_WIDTH + 7, "");
}

void
print_json (JsonObject *object)
{
  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), object);
  g_autofree char *text = json_to_string (node, FALSE);
  g_autoptr (GString) escaped = g_string_new (NULL);

  /* JSON-GLib lets U+001F through raw, which JSON forbids. */
  g_string_replace (g_string_append (escaped, text), "\x1f", "\\u001f", 0);
  print_line ("%s", escaped->str);
}

void
set_text (JsonObject *object, const char *key, const char *text)
{
  json_object_set_string_member (object, key, text);
}

void
take_text (JsonObject *object, const char *key, char *text)
{
  set_text (object, key, text);
  g_free (text);
}

void
add_move (JsonArray *array, const QpGame *game, const QpPosition *position, QpMove move)
{
  g_autofree char *text = game->notation->format_move (position, move);

  json_array_add_string_element (array, text);
}

JsonArray *
describe_line (QpOwnedPosition start, const QpMove *line, int length)
{
  g_auto (QpOwnedPosition) now = qp_owned_position_copy (start.game, start.position);
  JsonArray *array = json_array_new ();

  for (int i = 0; i < length && qp_game_is_legal (now.game, now.position, line[i]); i++)
    {
      add_move (array, now.game, now.position, line[i]);
      qp_game_play (now.game, now.position, line[i], NULL);
    }
  return array;
}

void
add_game_options (JsonObject *object, const QpGame *game, const QpPosition *position)
{
  g_autoptr (QpOptions) options = qp_game_get_options (game, position);

  set_text (object, "game", game->identity->id);
  json_object_set_int_member (object, "width", game->board->get_grid (position).columns);
  json_object_set_int_member (object, "height", game->board->get_grid (position).rows);

  /* Scripts may count on these two keys, whatever the game. */
  json_object_set_null_member (object, "rules");
  json_object_set_null_member (object, "komi");

  for (const QpOption *option = game->options->game; option != NULL && option->id != NULL; option++)
    {
      if (qp_options_get (options, option->id) == NULL || g_str_equal (option->id, "size"))
        continue;

      if (option->kind == QP_OPTION_NUMBER)
        json_object_set_double_member (object, option->id,
                                       qp_options_get_number (options, option->id));
      else if (option->kind == QP_OPTION_INTEGER)
        json_object_set_int_member (object, option->id,
                                    (gint64) qp_options_get_number (options, option->id));
      else
        set_text (object, option->id, qp_options_get (options, option->id));
    }
}
