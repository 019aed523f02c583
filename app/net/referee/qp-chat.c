#include "qp-chat.h"

#define MAX_EARLIER 200 /* lines of the games before the present one */

static void
line_free (gpointer data)
{
  QpChatLine *line = data;

  g_free (line->name);
  g_free (line->text);
  g_free (line);
}

GPtrArray *
qp_chat_new (void)
{
  return g_ptr_array_new_with_free_func (line_free);
}

static const QpChatLine *
get_last (const GPtrArray *chat)
{
  static const QpChatLine none;

  return chat->len > 0 ? chat->pdata[chat->len - 1] : &none;
}

int
qp_chat_get_last (const GPtrArray *chat)
{
  return get_last (chat)->number;
}

gboolean
qp_chat_is_full (const GPtrArray *chat, int round)
{
  return chat->len >= QP_MAX_CHAT_LINES && get_last (chat)->round == round;
}

guint
qp_chat_find_next (const GPtrArray *chat, int number)
{
  guint index = chat->len;

  while (index > 0 && ((const QpChatLine *) chat->pdata[index - 1])->number > number)
    index--;
  return index;
}

const QpChatLine *
qp_chat_add (GPtrArray *chat, const QpChatLine *line)
{
  QpChatLine *copy = g_memdup2 (line, sizeof *line);

  copy->name = qp_clean_text (line->name, QP_MAX_NAME);
  copy->text = qp_clean_text (line->text, QP_MAX_CHAT);
  if (copy->name == NULL || copy->text == NULL || copy->number < 1 || copy->ply < 0
      || qp_chat_is_full (chat, copy->round))
    {
      line_free (copy);
      return NULL;
    }

  g_ptr_array_set_size (chat, (int) qp_chat_find_next (chat, copy->number - 1));
  if (chat->len > MAX_EARLIER && get_last (chat)->round != copy->round)
    g_ptr_array_remove_range (chat, 0, chat->len - MAX_EARLIER);
  g_ptr_array_add (chat, copy);
  return copy;
}

const QpChatLine *
qp_chat_read (GPtrArray *chat, const QpMessage *message)
{
  return qp_chat_add (
    chat, &(QpChatLine){
            qp_message_get_number (message, "n"), qp_message_get_number (message, "round"),
            qp_message_get_number (message, "ply"), qp_message_get_side (message, "side"),
            (char *) qp_message_get (message, "name"), (char *) qp_message_get (message, "text") });
}

QpMessage *
qp_chat_write (const QpChatLine *line)
{
  QpMessage *message = qp_message_new ("chat");

  qp_message_add_number (message, "n", line->number);
  qp_message_add_number (message, "round", line->round);
  qp_message_add_number (message, "ply", line->ply);
  qp_message_add_side (message, "side", line->side);
  qp_message_add (message, "name", line->name);
  qp_message_add (message, "text", line->text);
  return message;
}

void
qp_chat_limit_plies (GPtrArray *chat, int round, int n_plies)
{
  for (guint i = 0; i < chat->len; i++)
    {
      QpChatLine *line = g_ptr_array_index (chat, i);

      if (line->round == round)
        line->ply = MIN (line->ply, n_plies);
    }
}

/* Whole lines only: the rest of the comment may be the player's own, even between them. */
static gboolean
remove_lines (QpProps *props, const char *text)
{
  const char *old = qp_props_get (props, "C");
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autoptr (GString) comment = g_string_new (NULL);
  guint count = 0;

  g_string_printf (comment, "\n%s\n", old != NULL ? old : "");
  for (char **line = lines; *line != NULL; line++)
    {
      g_autofree char *framed = g_strconcat ("\n", *line, "\n", NULL);

      count += **line != '\0' ? g_string_replace (comment, framed, "\n", 1) : 0;
    }
  if (count == 0)
    return FALSE;

  qp_props_set (props, "C", NULL);
  qp_props_set_text (props, "C", comment->str);
  return TRUE;
}

/* All the lines of one move at once, since each change copies its comment. */
gboolean
qp_chat_keep (const GPtrArray *chat, guint first, int round, QpRecord *record, gboolean kept)
{
  gboolean changed = FALSE;

  for (guint i = first; i < chat->len;)
    {
      const QpChatLine *line, *start = chat->pdata[i];
      QpNode *node = qp_record_get_step (record, 0)->node;
      g_autoptr (GString) text = g_string_new (NULL);

      for (; i < chat->len && (line = chat->pdata[i])->ply == start->ply; i++)
        if (line->round == round)
          g_string_append_printf (text, "%s: %s\n", line->name, line->text);
      for (int ply = 0; ply < start->ply && node->child != NULL; ply++)
        node = node->child;

      if (!kept)
        changed |= remove_lines (&node->props, text->str);
      else if (text->len > 0)
        {
          qp_props_add_comment (&node->props, text->str);
          qp_props_join_repeats (&node->props);
          changed = TRUE;
        }
    }
  return changed;
}
