/* Who comes in, and who comes back. */
#include "qp-host-private.h"

#include <glib/gi18n.h>

enum
{
  HELLO_MS = 5000,
  MIN_TOKEN = 16,
  MAX_TOKEN = 64,
  MAX_KNOCKS = 4,
  MAX_WATCHERS = 16,
  CODE_BURST = 5, /* wrong ones, from anybody */
  CODE_INTERVAL_MS = 5000,
};

QpVisitor *
qp_host_add_visitor (QpLan *lan)
{
  QpVisitor *self = g_new0 (QpVisitor, 1);

  self->lan = lan;
  g_ptr_array_add (get_host (lan)->visitors, self);
  return self;
}

void
qp_visitor_free (gpointer visitor)
{
  QpVisitor *self = visitor;

  if (self->link != NULL)
    qp_link_set_data (self->link, NULL);
  g_clear_handle_id (&self->timer, g_source_remove);
  g_free (self->token);
  g_free (self->who.name);
  g_free (self->who.address);
  g_free (self);
}

/* The first visitor of that @standing which plays, watches, or with a negative @plays either. */
static QpVisitor *
find (QpLan *lan, QpStanding standing, int plays, guint *count)
{
  GPtrArray *visitors = get_host (lan)->visitors;
  QpVisitor *first = NULL;

  *count = 0;
  for (guint i = 0; i < visitors->len; i++)
    {
      QpVisitor *visitor = g_ptr_array_index (visitors, i);

      if (visitor->standing == standing && (plays < 0 || visitor->who.plays == plays)
          && (*count)++ == 0)
        first = visitor;
    }
  return first;
}

QpVisitor *
qp_host_get_player (QpLan *lan)
{
  return find (lan, QP_VISITOR_MEMBER, TRUE, &(guint){ 0 });
}

static void
update_join_request (QpLan *lan)
{
  QpVisitor *first = find (lan, QP_VISITOR_WAITING, -1, &(guint){ 0 });

  lan->join_request = first != NULL ? &first->who : NULL;
}

static void
forget (QpVisitor *self)
{
  QpLan *lan = self->lan;

  g_ptr_array_remove (get_host (lan)->visitors, self);
  update_join_request (lan);
}

void
qp_host_refuse (QpVisitor *self, const char *reason)
{
  g_autoptr (QpMessage) refusal = qp_message_new ("refused");
  QpLink *link = g_steal_pointer (&self->link);

  qp_message_add (refusal, "reason", reason);
  qp_message_add_number (refusal, "protocol", QP_PROTOCOL_VERSION);
  qp_message_add (refusal, "game", self->lan->game->plugin->identity->id);
  qp_link_set_data (link, NULL);
  qp_link_send (link, refusal);
  qp_link_hang_up (link);
  if (self->standing != QP_VISITOR_MEMBER)
    forget (self);
}

static void
on_no_hello (gpointer data)
{
  QpVisitor *self = data;

  self->timer = 0;
  qp_link_drop (self->link);
  forget (self);
}

void
qp_host_on_opened (gpointer lan, QpLink *link)
{
  QpVisitor *self = qp_host_add_visitor (lan);

  self->link = link;
  self->timer = g_timeout_add_once (HELLO_MS, on_no_hello, self);
  qp_link_set_data (link, self);
}

/* The time since the player was last heard is given back. */
void
qp_host_on_closed (gpointer lan, QpLink *link)
{
  QpVisitor *self = qp_link_get_data (link);
  QpStanding standing = self != NULL ? self->standing : QP_VISITOR_NEW;

  if (self == NULL)
    return;

  qp_link_set_data (link, NULL);
  self->link = NULL;
  if (standing == QP_VISITOR_MEMBER && self->who.plays)
    qp_stopwatch_stop (&self->lan->game->watch, qp_link_get_heard (link));
  else if (standing != QP_VISITOR_MEMBER || self->gone)
    forget (self);

  if (standing == QP_VISITOR_MEMBER)
    qp_host_publish (lan);
  else if (standing == QP_VISITOR_WAITING)
    qp_lan_show (lan);
}

static void
welcome (QpVisitor *self)
{
  g_autoptr (QpMessage) message = qp_message_new ("welcome");

  self->standing = QP_VISITOR_MEMBER;
  self->unsaved = TRUE;
  self->told = (QpTold){ .chat = MIN (self->told.chat, qp_chat_get_last (self->lan->chat)) };
  self->requests = (QpRateLimit){ 0 };
  qp_message_add_number (message, "protocol", QP_PROTOCOL_VERSION);
  qp_message_add_number (message, "ack", self->done);
  qp_link_send (self->link, message);
  update_join_request (self->lan);
  qp_host_publish (self->lan);
}

static gboolean
make_room_to_watch (QpLan *lan)
{
  GPtrArray *visitors = get_host (lan)->visitors;
  guint count;

  find (lan, QP_VISITOR_MEMBER, FALSE, &count);
  for (guint i = 0; count >= MAX_WATCHERS && i < visitors->len; i++)
    {
      QpVisitor *other = g_ptr_array_index (visitors, i);

      if (other->standing == QP_VISITOR_MEMBER && !other->who.plays && other->link == NULL)
        {
          forget (other);
          count--;
        }
    }
  return count < MAX_WATCHERS;
}

static void
admit (QpVisitor *self)
{
  QpLan *lan = self->lan;

  if (!self->who.plays && !make_room_to_watch (lan))
    {
      qp_host_refuse (self, "busy");
      qp_lan_show (lan);
      return;
    }

  self->standing = QP_VISITOR_MEMBER;
  if (self->who.plays)
    {
      lan->game->names[qp_side_other (lan->game->host_side)] = g_strdup (self->who.name);
      for (QpVisitor *rival; (rival = find (lan, QP_VISITOR_WAITING, TRUE, &(guint){ 0 })) != NULL;)
        qp_host_refuse (rival, "taken");
    }
  welcome (self);
}

void
qp_host_answer_join_request (QpLan *lan, gboolean yes)
{
  QpVisitor *self = find (lan, QP_VISITOR_WAITING, -1, &(guint){ 0 });

  if (yes)
    {
      admit (self);
      return;
    }
  qp_host_refuse (self, "declined");
  qp_lan_show (lan);
}

/* The older link may be one that is dead and has not yet been missed. */
static gboolean
take_back (QpVisitor *self)
{
  GPtrArray *visitors = get_host (self->lan)->visitors;

  for (guint i = 0; i < visitors->len; i++)
    {
      QpVisitor *known = g_ptr_array_index (visitors, i);

      if (known == self || g_strcmp0 (known->token, self->token) != 0)
        continue;

      if (known->link != NULL && known->standing == QP_VISITOR_MEMBER && known->who.plays)
        qp_stopwatch_stop (&self->lan->game->watch, qp_link_get_heard (known->link));
      if (known->standing != QP_VISITOR_MEMBER)
        {
          qp_host_refuse (known, "replaced");
          return FALSE;
        }
      if (known->link != NULL)
        qp_host_refuse (known, "replaced");

      known->link = g_steal_pointer (&self->link);
      known->told = self->told;
      qp_link_set_data (known->link, known);
      forget (self);
      welcome (known);
      return TRUE;
    }
  return FALSE;
}

static gboolean
is_code (const char *code, const char *given)
{
  g_autofree char *clean = qp_clean_text (given, QP_MAX_CODE);
  g_autofree char *first = g_utf8_normalize (code, -1, G_NORMALIZE_NFKC);
  g_autofree char *second = g_utf8_normalize (clean != NULL ? clean : "", -1, G_NORMALIZE_NFKC);

  return g_ascii_strcasecmp (first, second) == 0;
}

/* Why a newcomer cannot come in, or NULL. */
static const char *
find_obstacle (QpVisitor *self, const QpMessage *hello)
{
  QpLan *lan = self->lan;
  QpRateLimit *wrong_codes = &get_host (lan)->wrong_codes;
  guint n_join_requests;

  find (lan, QP_VISITOR_WAITING, -1, &n_join_requests);
  if (qp_message_get_flag (hello, "resume"))
    return "unknown";
  if (!qp_message_has (hello, "game", lan->game->plugin->identity->id))
    return "plugin";
  if (lan->phase != QP_LAN_OPEN || n_join_requests >= MAX_KNOCKS
      || (lan->code != NULL && qp_rate_limit_is_spent (wrong_codes, CODE_BURST, CODE_INTERVAL_MS)))
    return "busy";
  if (lan->code != NULL && !is_code (lan->code, qp_message_get (hello, "code")))
    {
      qp_rate_limit_take (wrong_codes, CODE_BURST, CODE_INTERVAL_MS);
      return "code";
    }
  return self->who.plays && qp_host_get_player (lan) != NULL ? "taken" : NULL;
}

void
qp_host_hear_hello (QpVisitor *self, const QpMessage *hello)
{
  const char *token = qp_message_get (hello, "token");
  g_autoptr (QpMessage) wait = qp_message_new ("wait");
  const char *obstacle;

  g_clear_handle_id (&self->timer, g_source_remove);
  self->who.name = qp_clean_text (qp_message_get (hello, "name"), QP_MAX_NAME);
  if (!qp_message_is (hello, "hello")
      || !qp_message_has (hello, "protocol", G_STRINGIFY (QP_PROTOCOL_VERSION)))
    {
      qp_host_refuse (self, qp_message_is (hello, "hello") ? "version" : "malformed");
      return;
    }
  if (self->who.name == NULL || token == NULL || strlen (token) < MIN_TOKEN
      || strlen (token) > MAX_TOKEN)
    {
      qp_host_refuse (self, "malformed");
      return;
    }

  self->token = g_strdup (token);
  self->who.address =
    qp_address_format_short ((QpAddress){ qp_link_get_address (self->link).host, QP_DEFAULT_PORT });
  self->who.plays = !qp_message_get_flag (hello, "watch");
  self->told.chat = MAX (qp_message_get_number (hello, "chat"), 0);
  if (take_back (self))
    return;

  if ((obstacle = find_obstacle (self, hello)) != NULL)
    qp_host_refuse (self, obstacle);
  else if (get_host (self->lan)->open)
    admit (self);
  else
    {
      self->standing = QP_VISITOR_WAITING;
      qp_link_send (self->link, wait);
      update_join_request (self->lan);
      qp_lan_show (self->lan);
    }
}
