#include "qp-chat.h"

#define MAX_LINES 200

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

int
qp_chat_get_last (const GPtrArray *chat)
{
  return chat->len > 0 ? ((const QpChatLine *) chat->pdata[chat->len - 1])->number : 0;
}

const QpChatLine *
qp_chat_add (GPtrArray *chat, const QpChatLine *line)
{
  QpChatLine *copy = g_memdup2 (line, sizeof *line);

  copy->name = qp_clean_text (line->name, QP_MAX_NAME);
  copy->text = qp_clean_text (line->text, QP_MAX_CHAT);
  if (copy->name == NULL || copy->text == NULL || copy->number < 1 || copy->ply < 0)
    {
      line_free (copy);
      return NULL;
    }

  while (qp_chat_get_last (chat) >= copy->number)
    g_ptr_array_remove_index (chat, chat->len - 1);
  if (chat->len == MAX_LINES)
    g_ptr_array_remove_index (chat, 0);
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

/* Whole lines only: the rest of the comment may be the player's own. */
static gboolean
remove_line (QpProps *props, const char *line)
{
  const char *old = qp_props_get (props, "C");
  g_autoptr (GString) comment = g_string_new (NULL);
  g_autofree char *framed = g_strconcat ("\n", line, "\n", NULL);

  g_string_printf (comment, "\n%s\n", old != NULL ? old : "");
  if (g_string_replace (comment, framed, "\n", 1) == 0)
    return FALSE;

  qp_props_set (props, "C", NULL);
  qp_props_set_text (props, "C", comment->str);
  return TRUE;
}

gboolean
qp_chat_keep (const QpChatLine *line, QpRecord *record, gboolean kept)
{
  g_autofree char *text = g_strconcat (line->name, ": ", line->text, NULL);
  QpNode *node = qp_record_get_step (record, 0)->node;

  for (int i = 0; i < line->ply && node->child != NULL; i++)
    node = node->child;
  if (!kept)
    return remove_line (&node->props, text);

  qp_props_add_comment (&node->props, text);
  qp_props_join_repeats (&node->props);
  return TRUE;
}
