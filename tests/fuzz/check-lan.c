#include "check.h"
#include "qp-lan-text.h"
#include "qp-referee.h"
#include "qp-round-state.h"
#include "qp-serializer.h"
#include "qp-wire-filter.h"

typedef struct
{
  QpRound *host;  /* made by the first state that reads, and then by requests */
  QpRound *copy;  /* told of each change */
  QpRound *guest; /* made by states alone */
  QpTold told;
  GPtrArray *chat;
} Table;

static void
show (const QpRound *round, const GPtrArray *chat)
{
  g_autoptr (QpMatch) match = qp_match_new (qp_round_create_record (round));
  QpRecord *record = qp_match_get_record (match);
  g_autoptr (GBytes) sgf = NULL;
  QpClockFace face;

  qp_match_follow (match, &(QpRuling){ QP_SIDE_FIRST,
                                       { round->names[0], round->names[1] },
                                       (const QpPly *) round->plies->data,
                                       round->plies->len,
                                       qp_round_get_turn (round),
                                       TRUE,
                                       round->phase,
                                       round->count,
                                       .result = round->result,
                                       .watch = round->watch });
  g_assert_cmpuint (qp_record_get_current (record)->number, ==, round->plies->len);
  qp_scene_free (qp_match_build_scene (match));
  if (qp_match_read_clock (match, QP_SIDE_SECOND, &face))
    g_assert_cmpint (face.left_ms, >=, 0);
  for (guint i = 0; i < chat->len; i++)
    qp_chat_keep (g_ptr_array_index (chat, i), record, TRUE);
  sgf = qp_record_to_sgf (record, FALSE);
  g_assert_true (g_utf8_validate_len (g_bytes_get_data (sgf, NULL), g_bytes_get_size (sgf), NULL));
}

static void
tell_copy (Table *self)
{
  g_autoptr (QpMessage) state = qp_round_write_state (self->host, &self->told);
  g_autoptr (GString) text = qp_message_append_to (state, g_string_new (NULL));
  g_autoptr (QpMessage) received = qp_message_parse (text->str, text->len);
  g_autoptr (GError) error = NULL;
  QpRound *copy = qp_round_read_state (self->copy, received, &error);

  g_assert_no_error (error);
  g_assert_cmpuint (copy->plies->len, ==, self->host->plies->len);
  g_clear_pointer (&self->copy, qp_round_free);
  self->copy = copy;
}

/* A fuzzer could not guess a hash or keep count, so what a request leaves out is supplied. */
static void
complete (const QpRound *round, QpMessage *request)
{
  const char *text = qp_message_get (request, "move");
  g_auto (QpOwnedPosition) after = qp_owned_position_copy (round->game, round->position.position);
  QpMove move =
    text != NULL ? round->game->notation->parse_move (after.position, text, NULL) : QP_MOVE_NONE;
  g_autofree char *hash = NULL;

  if (move != QP_MOVE_NONE && qp_game_play (round->game, after.position, move, NULL))
    hash = qp_hash_position (&after);
  qp_message_add (request, "hash", hash);
  qp_message_add_number (request, "round", round->number);
  qp_message_add_number (request, "rev", round->revision);
  qp_message_add_number (request, "offer", round->offer.number);
}

static void
hear_request (Table *self, QpMessage *request)
{
  QpRound *round = self->host;
  QpSide side = qp_message_get_side (request, "by");

  complete (round, request);
  qp_referee_hear (round, side != QP_SIDE_NONE ? side : qp_round_get_turn (round), request);
  if (qp_message_is (request, "leave"))
    qp_referee_leave (round, QP_SIDE_SECOND);
  if (round->phase == QP_PHASE_COUNTING && round->count == NULL)
    qp_referee_propose (round, qp_score_new (round->game, round->position.position));
  if (round->offer.kind == QP_OFFER_REMATCH && round->offer.fate == QP_OFFER_ACCEPTED)
    {
      self->host = qp_round_new_rematch (round);
      qp_round_free (round);
    }
  tell_copy (self);
}

static void
hear_state (Table *self, const QpMessage *state)
{
  g_autoptr (GError) error = NULL;
  QpRound *round = qp_round_read_state (self->guest, state, &error);

  g_assert_true ((round == NULL) == (error != NULL));
  if (round == NULL)
    return;

  g_clear_pointer (&self->guest, qp_round_free);
  self->guest = round;
  g_free (qp_describe_terms (round->game, state));
  g_free (qp_describe_answer (round, QP_SIDE_FIRST));
  if (self->host != NULL)
    return;

  self->host =
    qp_round_new (round->game, round->options, &round->control, round->host_side, &error);
  g_assert_no_error (error);
  self->host->names[0] = g_strdup ("A");
  self->host->names[1] = g_strdup ("B");
}

void
check_lan (const guint8 *data, gsize size)
{
  Table self = { .chat = qp_chat_new () };

  qp_wire_filter_allows (data, size, TRUE);
  for (gsize start = 0, end; start < size; start = end + 1)
    {
      const guint8 *line_end = memchr (data + start, '\n', size - start);
      g_autoptr (QpMessage) message = NULL;

      end = line_end != NULL ? (gsize) (line_end - data) : size;
      message = qp_message_parse ((const char *) data + start, end - start);
      if (message != NULL && qp_message_is (message, "state"))
        hear_state (&self, message);
      else if (message != NULL && qp_message_is (message, "chat"))
        qp_chat_read (self.chat, message);
      else if (message != NULL && self.host != NULL)
        hear_request (&self, message);
    }

  for (QpRound **round = (QpRound *[]){ self.guest, self.copy, self.host }, **last = round + 3;
       round < last; round++)
    if (*round != NULL)
      {
        show (*round, self.chat);
        qp_round_free (*round);
      }
  g_ptr_array_unref (self.chat);
}
