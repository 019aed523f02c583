#include "check.h"
#include "qp-channel.h"
#include "qp-datagram-filter.h"
#include "qp-lan-state.h"
#include "qp-lan-text.h"
#include "qp-listing.h"
#include "qp-referee.h"
#include "qp-serializer.h"

typedef struct
{
  QpLanGame *host;  /* made by the first state that reads, and then by requests */
  QpLanGame *copy;  /* told of each change */
  QpLanGame *guest; /* made by states alone */
  QpTold told;
  GPtrArray *chat;
} Table;

static void
show (const QpLanGame *game, const GPtrArray *chat)
{
  g_autoptr (QpMatch) match = qp_match_new (qp_lan_game_create_record (game));
  QpRecord *record = qp_match_get_record (match);
  g_autoptr (GBytes) sgf = NULL;
  QpClockFace face;

  qp_match_follow (match, &(QpRemoteState){ QP_SIDE_FIRST,
                                            { game->names[0], game->names[1] },
                                            (const QpPly *) game->plies->data,
                                            game->plies->len,
                                            qp_lan_game_get_turn (game),
                                            TRUE,
                                            game->phase,
                                            .score = game->score,
                                            .result = game->result,
                                            .watch = game->watch });
  g_assert_cmpuint (qp_record_get_current (record)->number, ==, game->plies->len);
  qp_scene_free (qp_match_build_scene (match));
  if (qp_match_read_clock (match, QP_SIDE_SECOND, &face))
    g_assert_cmpint (face.left_ms, >=, 0);
  qp_chat_keep (chat, 0, game->number, record, TRUE);
  sgf = qp_record_to_sgf (record, FALSE);
  g_assert_true (g_utf8_validate_len (g_bytes_get_data (sgf, NULL), g_bytes_get_size (sgf), NULL));
}

static void
tell_copy (Table *self)
{
  g_autoptr (QpMessage) state = qp_lan_game_write_state (self->host, &self->told);
  g_autoptr (GString) text = qp_message_append_to (state, g_string_new (NULL));
  g_autoptr (QpMessage) received = qp_message_parse (text->str, text->len);
  g_autoptr (GError) error = NULL;
  QpLanGame *copy = qp_lan_game_read_state (self->copy, received, &error);

  g_assert_no_error (error);
  g_assert_cmpuint (copy->plies->len, ==, self->host->plies->len);
  g_clear_pointer (&self->copy, qp_lan_game_free);
  self->copy = copy;
}

/* A fuzzer could not guess a hash or keep count, so what a request leaves out is supplied. */
static void
complete (const QpLanGame *game, QpMessage *request)
{
  const char *text = qp_message_get (request, "move");
  g_auto (QpOwnedPosition) after = qp_owned_position_copy (game->plugin, game->position.position);
  QpMove move =
    text != NULL ? game->plugin->notation->parse_move (after.position, text, NULL) : QP_MOVE_NONE;
  g_autofree char *hash = NULL;

  if (move != QP_MOVE_NONE && qp_game_play (game->plugin, after.position, move, NULL))
    hash = qp_hash_position (&after);
  qp_message_add (request, "hash", hash);
  qp_message_add_number (request, "round", game->number);
  qp_message_add_number (request, "rev", game->revision);
  qp_message_add_number (request, "offer", game->offer.number);
}

static void
hear_request (Table *self, QpMessage *request)
{
  QpLanGame *game = self->host;
  QpSide side = qp_message_get_side (request, "by");

  complete (game, request);
  qp_referee_hear (game, side != QP_SIDE_NONE ? side : qp_lan_game_get_turn (game), request);
  if (qp_message_is (request, "leave"))
    qp_referee_leave (game, QP_SIDE_SECOND);
  if (game->phase == QP_PHASE_COUNTING && game->score == NULL)
    qp_referee_propose (game, qp_score_new (game->plugin, game->position.position));
  if (game->offer.kind == QP_OFFER_REMATCH && game->offer.fate == QP_OFFER_ACCEPTED)
    {
      self->host = qp_lan_game_new_rematch (game);
      qp_lan_game_free (game);
    }
  tell_copy (self);
}

static void
hear_state (Table *self, const QpMessage *state)
{
  g_autoptr (GError) error = NULL;
  QpLanGame *game = qp_lan_game_read_state (self->guest, state, &error);

  g_assert_true ((game == NULL) == (error != NULL));
  if (game == NULL)
    return;

  g_clear_pointer (&self->guest, qp_lan_game_free);
  self->guest = game;
  qp_listing_free (qp_listing_read (state, (QpAddress){ 0 }));
  g_free (qp_describe_answer (game, QP_SIDE_FIRST));
  if (self->host != NULL)
    return;

  self->host =
    qp_lan_game_new (game->plugin, game->options, &game->control, game->host_side, &error);
  g_assert_no_error (error);
  self->host->names[0] = g_strdup ("A");
  self->host->names[1] = g_strdup ("B");
}

/* Takes @sent, which may be NULL, and gives what arrives in its place: itself for the line "=",
 * itself and more for "+MORE", and otherwise the line. */
static QpMessage *
intercept (QpMessage *sent, const char *line)
{
  g_autoptr (QpMessage) message = sent;
  g_autoptr (GString) text = g_string_new (NULL);
  gboolean passes = message != NULL && (*line == '=' || *line == '+');

  if (passes)
    qp_message_append_to (message, text);
  g_string_append (text, line + passes);
  return qp_message_parse (text->str, text->len);
}

/* The first line gives the guest's code and token, and each other is a turn of someone in between.
 */
static void
check_handshake (const QpMessage *guest_has, char **lines)
{
  const char *code = qp_message_get (guest_has, "code"),
             *token = qp_message_get (guest_has, "token");
  g_autoptr (QpChannel) host =
    qp_channel_new_host ("1", g_strsplit ("a b", " ", -1), &(QpRateLimit){ 0 });
  g_autoptr (QpChannel) guest =
    qp_channel_new_guest (code, token, token != NULL && qp_message_get_flag (guest_has, "resume"));
  QpMessage *sent = (qp_channel_shake (host, NULL), qp_channel_shake (guest, NULL));
  g_autofree char *plain = g_utf8_normalize (code != NULL ? code : "", -1, G_NORMALIZE_NFKC);
  gboolean entitled =
    strchr (plain, '1') != NULL || g_strcmp0 (token, "a") == 0 || g_strcmp0 (token, "b") == 0;

  for (int i = 0; lines[i] != NULL; i++)
    {
      QpChannel *receiver = i % 2 ? guest : host;
      g_autoptr (QpMessage) heard = intercept (g_steal_pointer (&sent), lines[i]);

      if (qp_channel_get_token (receiver) != NULL)
        g_assert_null (qp_channel_open (receiver, (const guint8 *) lines[i], strlen (lines[i])));
      else if (heard != NULL)
        sent = qp_channel_shake (receiver, heard);
    }
  g_clear_pointer (&sent, qp_message_free);

  g_assert_true (entitled || qp_channel_get_token (host) == NULL);
  if (qp_channel_get_token (guest) != NULL)
    g_assert_cmpstr (qp_channel_get_token (guest), ==, qp_channel_get_token (host));
}

void
check_lan (const guint8 *data, gsize size)
{
  Table self = { .chat = qp_chat_new () };

  qp_datagram_filter_allows (data, size, TRUE);
  for (gsize start = 0, end; start < size; start = end + 1)
    {
      const guint8 *line_end = memchr (data + start, '\n', size - start);
      g_autoptr (QpMessage) message = NULL;

      end = line_end != NULL ? (gsize) (line_end - data) : size;
      message = qp_message_parse ((const char *) data + start, end - start);
      if (message != NULL && start == 0 && end < size && qp_message_is (message, "handshake"))
        {
          g_autofree char *rest = g_strndup ((const char *) data + end + 1, size - end - 1);
          g_auto (GStrv) lines = g_strsplit (rest, "\n", 12);

          check_handshake (message, lines);
        }
      else if (message != NULL && qp_message_is (message, "state"))
        hear_state (&self, message);
      else if (message != NULL && qp_message_is (message, "chat"))
        qp_chat_read (self.chat, message);
      else if (message != NULL && self.host != NULL)
        hear_request (&self, message);
    }

  for (QpLanGame **game = (QpLanGame *[]){ self.guest, self.copy, self.host }, **last = game + 3;
       game < last; game++)
    if (*game != NULL)
      {
        show (*game, self.chat);
        qp_lan_game_free (*game);
      }
  g_ptr_array_unref (self.chat);
}
