/* The abstract session, as a kind that has no network and only notes what it is asked. */
#include "qp-lan-protected.h"
#include "qp-test-lan.h"

G_DECLARE_FINAL_TYPE (Noter, noter, TEST, NOTER, QpLan)

struct _Noter
{
  QpLan lan;
  GString *notes;
};

G_DEFINE_FINAL_TYPE (Noter, noter, QP_TYPE_LAN)

static gboolean
note_request (QpLan *lan, QpMessage *request, GError **error)
{
  g_string_append_c (qp_message_append_to (request, TEST_NOTER (lan)->notes), '\n');
  qp_message_free (request);
  return TRUE;
}

static void
note_close (QpLan *lan)
{
  g_string_append (TEST_NOTER (lan)->notes, "closed\n");
}

static void
noter_class_init (NoterClass *klass)
{
  QP_LAN_CLASS (klass)->request = note_request;
  QP_LAN_CLASS (klass)->close = note_close;
}

static void
noter_init (Noter *self)
{
}

static void
test_requests (void)
{
  g_autoptr (GString) notes = g_string_new (NULL);
  QpLan *lan = g_object_new (noter_get_type (), NULL);
  QpLanGame *game = qp_test_lan_game ("go", "size=3", "none");

  TEST_NOTER (lan)->notes = notes;
  game->host_side = QP_SIDE_SECOND;
  game->names[0] = g_strdup ("A");
  game->names[1] = g_strdup ("B");
  qp_lan_set_up (lan, &(QpLanConfig){ "A" }, 1, g_strdup ("nowhere"), NULL);
  g_assert_false (qp_lan_say (lan, "early", NULL));
  qp_lan_set_game (lan, game);
  qp_lan_show (lan);

  /* Nothing is played until the game says so. */
  g_assert_true (qp_match_play (qp_lan_get_match (lan), qp_move_place (4), NULL));
  assert_text (qp_test_moves (qp_test_lan_record (lan)), "");
  qp_lan_game_play (game, (QpPly){ qp_move_place (4), .stamp = ++game->revision }, NULL);
  qp_lan_show (lan);
  assert_text (qp_test_moves (qp_test_lan_record (lan)), "B2");

  qp_lan_offer (lan, QP_OFFER_REMATCH);
  qp_lan_offer (lan, QP_OFFER_DRAW);
  qp_lan_suspend (lan);
  qp_lan_offer (lan, QP_OFFER_DRAW);
  g_object_unref (lan);
  g_assert_cmpstr (notes->str, ==,
                   "move\tround=1\trev=0\tmove=B2\thash=9316c5180040aa6a\tspent=0\n"
                   "offer\tround=1\trev=1\tkind=draw\n"
                   "closed\n");
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/session/what-is-done-becomes-requests", test_requests);
  return qp_test_run ();
}
