/* Requests in the orders in which crossing can bring them. The host is Black, and the guest White.
 */
#include "qp-lan-state.h"
#include "qp-referee.h"
#include "qp-test-lan.h"

#define HOST QP_SIDE_FIRST
#define GUEST QP_SIDE_SECOND

static QpMessage *
parse (const char *words)
{
  g_autofree char *text = g_strdelimit (g_strdup (words), " ", '\t');

  return qp_message_parse (text, strlen (text));
}

/* What @words leaves out is as a player who is up to date would give it. */
static QpRequestEffect
hear (QpLanGame *game, QpSide side, const char *words)
{
  g_autoptr (QpMessage) request = parse (words);
  const char *move = qp_message_get (request, "move");
  g_auto (QpOwnedPosition) after = qp_owned_position_copy (game->plugin, game->position.position);
  g_autofree char *hash = NULL;

  if (move != NULL)
    qp_game_play (game->plugin, after.position,
                  game->plugin->notation->parse_move (after.position, move, NULL), NULL);
  hash = qp_hash_position (&after);
  qp_message_add (request, "hash", qp_message_get (request, "hash") == NULL ? hash : NULL);
  qp_message_add_number (request, "round", game->number);
  qp_message_add_number (request, "rev", game->revision);
  return qp_referee_hear (game, side, request);
}

static QpLanGame *
start (const char *clock, const char *moves)
{
  QpLanGame *game = qp_test_lan_game ("go", "size=9", clock);
  g_auto (GStrv) words = g_strsplit (moves, " ", -1);

  game->names[0] = g_strdup ("Host");
  game->names[1] = g_strdup ("Guest");
  for (char **word = words; *word != NULL; word++)
    {
      g_autofree char *request = g_strconcat ("move move=", *word, NULL);

      g_assert_cmpint (hear (game, qp_lan_game_get_turn (game), request), ==, QP_REQUEST_PLAYED);
    }
  return game;
}

#define assert_result(game, text)                                                                  \
  assert_text (qp_result_format ((game)->plugin, (game)->result, QP_RESULT_STYLE_SGF), text)

static void
test_ignored (void)
{
  static const char *const requests[] = { "move move=E5",
                                          "move move=Z99",
                                          "move",
                                          "move move=C3 rev=0",
                                          "move move=C3 round=2",
                                          "offer kind=rematch",
                                          "offer kind=undo",
                                          "offer kind=none",
                                          "answer offer=0 yes=1",
                                          "mark point=40 dead=1",
                                          "agree",
                                          "resume",
                                          "resign round=0",
                                          "dance" };
  g_autoptr (QpLanGame) game = start ("none", "E5");
  g_autoptr (QpMessage) state = qp_lan_game_write_state (game, &(QpTold){ 0 });
  g_autoptr (GString) before = qp_message_append_to (state, g_string_new (NULL));
  g_autoptr (QpMessage) later = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (requests); i++)
    g_assert_cmpint (hear (game, GUEST, requests[i]), ==, QP_REQUEST_IGNORED);
  g_assert_cmpint (hear (game, HOST, "move move=C3"), ==, QP_REQUEST_IGNORED);
  g_assert_cmpint (hear (game, QP_SIDE_NONE, "resign"), ==, QP_REQUEST_IGNORED);
  g_assert_cmpint (hear (game, GUEST, "move move=C3 hash=0"), ==, QP_REQUEST_DISPUTED);
  later = qp_lan_game_write_state (game, &(QpTold){ 0 });
  assert_text (g_string_free (qp_message_append_to (later, g_string_new (NULL)), FALSE),
               before->str);
}

static void
test_undo_crosses_move (void)
{
  g_autoptr (QpLanGame) game = start ("none", "E5 C3 G7");

  /* The guest asked before it saw G7. Both moves go. */
  hear (game, GUEST, "offer kind=undo rev=2");
  hear (game, HOST, "answer offer=1 yes=1");
  g_assert_cmpuint (game->plies->len, ==, 1);

  /* The guest's acceptance comes after the host has thought again and moved. */
  hear (game, GUEST, "move move=C3");
  hear (game, HOST, "offer kind=undo");
  hear (game, HOST, "move move=G7");
  g_assert_cmpint (hear (game, GUEST, "answer offer=2 yes=1"), ==, QP_REQUEST_IGNORED);
  g_assert_cmpuint (game->plies->len, ==, 3);

  /* The guest's move, made just before its own undo was granted, is for a position that is gone. */
  hear (game, GUEST, "offer kind=undo");
  hear (game, HOST, "answer offer=3 yes=1");
  g_assert_cmpint (hear (game, GUEST, "move move=C7 rev=6"), ==, QP_REQUEST_IGNORED);
  g_assert_cmpuint (game->plies->len, ==, 1);
}

static void
test_offers_cross (void)
{
  g_autoptr (QpLanGame) game = start ("none", "E5 C3");

  hear (game, HOST, "offer kind=undo");
  g_assert_cmpint (hear (game, GUEST, "offer kind=undo"), ==, QP_REQUEST_IGNORED);
  g_assert_cmpint (hear (game, HOST, "answer offer=1 yes=1"), ==, QP_REQUEST_IGNORED);
  hear (game, GUEST, "answer offer=1");

  /* An answer to the undo must not be taken for one to the draw. */
  hear (game, HOST, "offer kind=draw");
  g_assert_cmpint (hear (game, GUEST, "answer offer=1 yes=1"), ==, QP_REQUEST_IGNORED);
  hear (game, HOST, "move move=G7");
  hear (game, GUEST, "offer kind=draw");
  assert_result (game, "0");
  g_assert_cmpint (hear (game, GUEST, "resign"), ==, QP_REQUEST_IGNORED);
}

static void
test_marks_cross (void)
{
  g_autoptr (QpLanGame) game = start ("none", "E5 C3 pass pass");

  qp_referee_propose (game, qp_score_new (game->plugin, game->position.position));
  hear (game, HOST, "agree");
  hear (game, HOST, "mark point=56 dead=1");
  hear (game, GUEST, "mark point=56 dead=1");
  g_assert_true (game->score->dead[56] && !game->agreed[HOST]);

  /* The guest agreed to the marks of before. */
  hear (game, HOST, "agree");
  g_assert_cmpint (hear (game, GUEST, "agree rev=5"), ==, QP_REQUEST_IGNORED);
  hear (game, GUEST, "agree");
  assert_result (game, "B+73.5");
}

static void
test_lag (void)
{
  static const struct
  {
    const char *request;
    int measured;
    int left; /* or 0 for a loss */
  } cases[] = {
    { "move move=C3 spent=4200", 5000, 5800 }, { "move move=C3 spent=0", 5000, 7000 },
    { "move move=C3 spent=9000", 5000, 5000 }, { "move move=C3", 5000, 5000 },
    { "move move=C3 spent=9900", 11500, 100 }, { "move move=C3 spent=9900", 12000, 0 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (QpLanGame) game = start ("10s", "E5");

      qp_stopwatch_set (&game->watch, cases[i].measured, FALSE);
      hear (game, GUEST, cases[i].request);
      assert_result (game, cases[i].left == 0 ? "B+T" : NULL);
      if (cases[i].left > 0)
        g_assert_cmpint (qp_lan_game_get_clock (game, GUEST).main_ms, ==, cases[i].left);
    }
}

static void
test_false_states (void)
{
  static const char *const changes[][3] = {
    { "move=C3", "move=E5", "move 2 (E5)" },
    { "move=C3", "move=C4", "position after move 2" },
    { "keep=0", "keep=1", "keep" },
    { "phase=playing", "phase=counting", "phase" },
    { "phase=playing", "phase=over", "result" },
    { "phase=playing", "phase=playing\tdead=1", "dead" },
    { "size 9", "size 99", "25" },
    { "C3 0 0", "C3 0 7", "move" },
    { "game=go", "game=chess", "chess" },
  };
  g_autoptr (QpLanGame) game = start ("none", "E5 C3");
  g_autoptr (QpMessage) state = qp_lan_game_write_state (game, &(QpTold){ 0 });

  for (guint i = 0; i < G_N_ELEMENTS (changes); i++)
    {
      g_autoptr (GString) text = qp_message_append_to (state, g_string_new (NULL));
      g_autoptr (QpMessage) false_state = NULL;
      g_autoptr (GError) error = NULL;

      g_assert_cmpuint (g_string_replace (text, changes[i][0], changes[i][1], 1), ==, 1);
      false_state = qp_message_parse (text->str, text->len);
      g_assert_null (qp_lan_game_read_state (NULL, false_state, &error));
      assert_contains (error->message, changes[i][2]);
    }
}

/* The example of docs/lan-protocol.md. Other clients depend on it. */
static void
test_hash (void)
{
  g_autoptr (QpLanGame) game = qp_test_lan_game ("go", "size=3", "none");

  g_assert_true (qp_lan_game_play (game, (QpPly){ qp_move_place (4) }, NULL));
  assert_text (qp_hash_position (&game->position), "9316c5180040aa6a");
}

static void
test_text (void)
{
  static const char *const malformed[] = { "", "say\ttext=a\nb", "say\ttext=\x1b[2J", "say\t\xff",
                                           "say\t\xc2\x9b" };
  g_autoptr (QpMessage) message = qp_message_new ("say");

  for (guint i = 0; i < G_N_ELEMENTS (malformed); i++)
    g_assert_null (qp_message_parse (malformed[i], strlen (malformed[i])));
  g_assert_null (qp_message_parse ("say\0x", 5));

  qp_message_add (message, "text", "a\tid=9\n好=");
  g_assert_cmpstr (qp_message_get (message, "text"), ==, "a id=9 好=");
  g_assert_null (qp_message_get (message, "id"));
  assert_text (qp_clean_text (" 棋\xe2\x80\xa8盘 好", 4), "棋 盘");
  g_assert_null (qp_clean_text (" \t", 4));
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/referee/a-bad-request-changes-nothing", test_ignored);
  g_test_add_func ("/referee/an-undo-crosses-a-move", test_undo_crosses_move);
  g_test_add_func ("/referee/offers-cross", test_offers_cross);
  g_test_add_func ("/referee/marks-cross", test_marks_cross);
  g_test_add_func ("/referee/lag-is-allowed-for", test_lag);
  g_test_add_func ("/referee/a-guest-checks-each-state", test_false_states);
  g_test_add_func ("/referee/the-hash-is-as-documented", test_hash);
  g_test_add_func ("/referee/text-stays-text", test_text);
  return qp_test_run ();
}
