#include "qp-admission.h"

enum
{
  ARRIVAL_MS = 10000, /* from connecting to asking, in which a guest also stores its token */
  MAX_WAITING = 4,
  MAX_WATCHERS = 16,
};

struct QpAdmission
{
  const QpAdmissionFuncs *funcs;
  gpointer data;
  const char *game_id;
  char *code;
  gboolean open;
  gboolean stopped;
  QpRateLimit wrong_codes;
  QpTransport *transport;

  /* Each visitor is in one of these. */
  GPtrArray *arriving;
  GPtrArray *waiting;
  GPtrArray *members;
};

static void
move_to (QpVisitor *visitor, GPtrArray *list)
{
  g_ptr_array_remove (visitor->list, visitor);
  g_ptr_array_add (visitor->list = list, visitor);
}

static QpVisitor *
add_visitor (QpAdmission *self, GPtrArray *list)
{
  QpVisitor *visitor = g_memdup2 (&(QpVisitor){ self, list }, sizeof *visitor);

  g_ptr_array_add (list, visitor);
  return visitor;
}

static void
forget (QpVisitor *visitor)
{
  g_ptr_array_remove (visitor->list, visitor);
  g_clear_handle_id (&visitor->timer, g_source_remove);
  g_free (visitor->token);
  g_free (visitor->who.name);
  g_free (visitor->who.address);
  g_free (visitor);
}

static QpVisitor *
find (GPtrArray *list, GEqualFunc matches, gconstpointer wanted)
{
  guint index;

  return g_ptr_array_find_with_equal_func (list, wanted, matches, &index) ? list->pdata[index]
                                                                          : NULL;
}

static gboolean
plays (gconstpointer visitor, gconstpointer unused)
{
  return ((const QpVisitor *) visitor)->who.plays;
}

static gboolean
is_absent_watcher (gconstpointer visitor, gconstpointer unused)
{
  return !plays (visitor, NULL) && ((const QpVisitor *) visitor)->link == NULL;
}

static gboolean
has_token (gconstpointer visitor, gconstpointer token)
{
  return g_str_equal (((const QpVisitor *) visitor)->token, token);
}

QpVisitor *
qp_admission_get_player (const QpAdmission *self)
{
  return find (self->members, plays, NULL);
}

void
qp_visitor_dismiss (QpVisitor *self, const char *reason)
{
  QpLink *link = g_steal_pointer (&self->link);

  link->data = NULL;
  if (reason != NULL)
    {
      g_autoptr (QpMessage) refusal = qp_refusal_new (reason);

      qp_message_add (refusal, "game", self->admission->game_id);
      qp_link_send (link, refusal);
      qp_link_hang_up (link);
    }
  else
    qp_link_drop (link);
  if (self->list != self->admission->members || (self->gone && !self->who.plays))
    forget (self);
}

static void
on_too_slow (gpointer visitor)
{
  ((QpVisitor *) visitor)->timer = 0;
  qp_visitor_dismiss (visitor, NULL);
}

/* One who waits is known too. With a second token, its first could be given the seat. */
static QpChannel *
on_connected (gpointer data, QpLink *link)
{
  QpAdmission *self = data;
  QpVisitor *visitor = add_visitor (self, self->arriving);
  g_autoptr (GStrvBuilder) tokens = g_strv_builder_new ();
  const GPtrArray *lists[] = { self->members, self->waiting, self->arriving };

  visitor->link = link;
  visitor->timer = g_timeout_add_once (ARRIVAL_MS, on_too_slow, visitor);
  link->data = visitor;
  for (guint n = 0; n < G_N_ELEMENTS (lists); n++)
    for (guint i = 0; i < lists[n]->len; i++)
      if ((visitor = lists[n]->pdata[i])->token != NULL)
        g_strv_builder_add (tokens, visitor->token);
  return qp_channel_new_host (self->code, g_strv_builder_end (tokens), &self->wrong_codes);
}

static void
on_secured (gpointer data, QpLink *link, const char *token)
{
  ((QpVisitor *) link->data)->token = g_strdup (token);
}

static void
on_closed (gpointer data, QpLink *link)
{
  QpAdmission *self = data;
  QpVisitor *visitor = link->data;
  GPtrArray *list = visitor != NULL ? visitor->list : NULL;
  gint64 heard = visitor != NULL && visitor->who.plays ? link->heard : 0;

  if (visitor != NULL)
    qp_visitor_dismiss (visitor, NULL);
  if (list == self->members)
    self->funcs->changed (self->data, heard);
  else if (list == self->waiting)
    self->funcs->asked (self->data);
}

static void
welcome (QpAdmission *self, QpVisitor *member, gint64 heard)
{
  g_autoptr (QpMessage) message = qp_message_new ("welcome");

  member->requests = (QpRateLimit){ 0 };
  member->behind = FALSE;
  qp_message_add_number (message, "ack", member->done);
  qp_link_send (member->link, message);
  self->funcs->changed (self->data, heard);
}

static void
refuse (QpAdmission *self, QpVisitor *visitor, const char *reason)
{
  qp_visitor_dismiss (visitor, reason);
  self->funcs->asked (self->data);
}

static void
admit (QpAdmission *self, QpVisitor *visitor)
{
  guint n_watchers = self->members->len - (qp_admission_get_player (self) != NULL);
  QpVisitor *other;

  for (; !visitor->who.plays && n_watchers >= MAX_WATCHERS; n_watchers--)
    {
      if ((other = find (self->members, is_absent_watcher, NULL)) == NULL)
        {
          refuse (self, visitor, "busy");
          return;
        }
      forget (other);
    }

  move_to (visitor, self->members);
  while (visitor->who.plays && (other = find (self->waiting, plays, NULL)) != NULL)
    qp_visitor_dismiss (other, "taken");
  welcome (self, visitor, 0);
}

/* The older link may be one that is dead and has not yet been missed. */
static void
take_back (QpAdmission *self, QpVisitor *member, QpVisitor *visitor)
{
  gint64 heard = member->link != NULL && member->who.plays ? member->link->heard : 0;
  QpLink *link = visitor->link;

  /* The newcomer's place goes to the older link, and is given up with it. */
  visitor->link = member->link;
  member->link = link;
  member->told = visitor->told;
  link->data = member;
  if (visitor->link != NULL)
    qp_visitor_dismiss (visitor, "replaced");
  else
    forget (visitor);
  welcome (self, member, heard);
}

/* Why a newcomer cannot come in, or NULL. */
static const char *
find_obstacle (QpAdmission *self, const QpVisitor *visitor, const QpMessage *join)
{
  if (qp_message_get_flag (join, "resume"))
    return "unknown";
  if (!qp_message_has (join, "game", self->game_id))
    return "plugin";
  if (self->stopped || self->waiting->len >= MAX_WAITING)
    return "busy";
  return visitor->who.plays && qp_admission_get_player (self) != NULL ? "taken" : NULL;
}

static void
hear_join (QpAdmission *self, QpVisitor *visitor, const QpMessage *join)
{
  QpVisitor *member = find (self->members, has_token, visitor->token);
  QpVisitor *earlier = find (self->waiting, has_token, visitor->token);
  QpAddress address = { visitor->link->address.host, QP_DEFAULT_PORT };
  g_autoptr (QpMessage) wait = qp_message_new ("wait");
  const char *obstacle;

  g_clear_handle_id (&visitor->timer, g_source_remove);
  visitor->who =
    (QpJoinRequest){ qp_clean_text (qp_message_get (join, "name"), QP_MAX_NAME),
                     qp_address_format_short (address), !qp_message_get_flag (join, "watch") };
  visitor->told.chat = MAX (qp_message_get_number (join, "chat"), 0);
  if (earlier != NULL)
    qp_visitor_dismiss (earlier, "replaced");

  if (!qp_message_is (join, "join") || visitor->who.name == NULL)
    refuse (self, visitor, "malformed");
  else if (member != NULL)
    take_back (self, member, visitor);
  else if ((obstacle = find_obstacle (self, visitor, join)) != NULL)
    refuse (self, visitor, obstacle);
  else if (self->open)
    admit (self, visitor);
  else
    {
      move_to (visitor, self->waiting);
      qp_link_send (visitor->link, wait);
      self->funcs->asked (self->data);
    }
}

static void
on_received (gpointer data, QpLink *link, const QpMessage *message)
{
  QpAdmission *self = data;
  QpVisitor *visitor = link->data;

  if (visitor != NULL && visitor->list == self->arriving)
    hear_join (self, visitor, message);
  else if (visitor != NULL && visitor->list == self->members)
    self->funcs->received (self->data, visitor, message);
}

QpAdmission *
qp_admission_new (const QpLanConfig *config, const QpGame *plugin, const QpAdmissionFuncs *funcs,
                  gpointer data, GError **error)
{
  static const QpTransportFuncs own = { on_connected, on_secured, on_received, on_closed };
  g_autofree QpAdmission *self = g_new (QpAdmission, 1);
  QpTransport *transport = qp_transport_new (config->own, config->port, TRUE, &own, self, error);

  if (transport == NULL)
    return NULL;

  *self = (QpAdmission){ funcs,
                         data,
                         plugin->identity->id,
                         g_strdup (config->code),
                         config->open,
                         .transport = transport,
                         g_ptr_array_new (),
                         g_ptr_array_new (),
                         g_ptr_array_new () };
  return g_steal_pointer (&self);
}

void
qp_admission_free (QpAdmission *self)
{
  GPtrArray *lists[] = { self->members, self->waiting, self->arriving };

  qp_transport_free (self->transport);
  for (guint n = 0; n < G_N_ELEMENTS (lists); n++)
    {
      while (lists[n]->len > 0)
        forget (lists[n]->pdata[0]);
      g_ptr_array_unref (lists[n]);
    }
  g_free (self->code);
  g_free (self);
}

QpTransport *
qp_admission_get_transport (const QpAdmission *self)
{
  return self->transport;
}

const GPtrArray *
qp_admission_get_members (const QpAdmission *self)
{
  return self->members;
}

const QpJoinRequest *
qp_admission_get_request (const QpAdmission *self)
{
  return self->waiting->len > 0 ? &((QpVisitor *) self->waiting->pdata[0])->who : NULL;
}

void
qp_admission_answer (QpAdmission *self, gboolean yes)
{
  if (yes)
    admit (self, self->waiting->pdata[0]);
  else
    refuse (self, self->waiting->pdata[0], "declined");
}

void
qp_admission_stop (QpAdmission *self)
{
  self->stopped = TRUE;
}

char *
qp_admission_write_members (const QpAdmission *self)
{
  GString *lines = g_string_new (NULL);

  for (guint i = 0; i < self->members->len; i++)
    {
      const QpVisitor *member = self->members->pdata[i];
      g_autoptr (QpMessage) line = qp_message_new ("member");

      qp_message_add (line, "token", member->token);
      qp_message_add (line, "name", member->who.name);
      qp_message_add_flag (line, "watch", !member->who.plays);
      qp_message_add_number (line, "ack", member->done);
      g_string_append_c (qp_message_append_to (line, lines), '\n');
    }
  return g_string_free (lines, FALSE);
}

void
qp_admission_read_member (QpAdmission *self, const QpMessage *line)
{
  QpVisitor *member = add_visitor (self, self->members);

  member->token = g_strdup (qp_message_get (line, "token"));
  member->who.name = g_strdup (qp_message_get (line, "name"));
  member->who.plays = !qp_message_get_flag (line, "watch");
  member->done = MAX (qp_message_get_number (line, "ack"), 0);
}
