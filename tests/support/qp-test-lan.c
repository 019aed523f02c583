#include "qp-test-lan.h"

#include "qp-saved-seat.h"

QpLanGame *
qp_test_lan_game (const char *plugin, const char *options, const char *clock)
{
  g_autoptr (QpRecord) record = qp_test_start (plugin, options, "");
  g_autoptr (QpOptions) values =
    qp_game_get_options (qp_test_game (plugin), qp_record_get_position (record));
  QpTimeControl control;

  g_assert_true (qp_time_control_parse (clock, &control, NULL));
  return qp_lan_game_new (qp_test_game (plugin), values, &control, QP_SIDE_FIRST, NULL);
}

QpLan *
qp_test_host (QpLanGame *game, const QpLanConfig *config)
{
  QpLanConfig own = config != NULL ? *config : (QpLanConfig){ "Host", .open = TRUE };
  g_autoptr (GError) error = NULL;
  QpLan *lan;

  own.own = LOOPBACK;
  lan = qp_lan_host (&own, game, &error);
  g_assert_no_error (error);
  return lan;
}

QpLan *
qp_test_call (guint16 port, const QpLanConfig *config)
{
  QpLanConfig own = config != NULL ? *config : (QpLanConfig){ "Guest" };
  g_autofree char *address = g_strdup_printf (LOOPBACK ":%u", port);
  g_autoptr (GError) error = NULL;
  QpLan *lan;

  own.own = LOOPBACK;
  lan = qp_lan_join (&own, address, &error);
  g_assert_no_error (error);
  return lan;
}

QpLan *
qp_test_join (QpLan *host, const QpLanConfig *config)
{
  QpLan *lan = qp_test_call (qp_lan_get_port (host), config);

  wait_until (qp_lan_get_phase (lan) >= QP_LAN_OPEN);
  g_assert_no_error (qp_lan_get_error (lan));
  return lan;
}

QpRecord *
qp_test_lan_record (QpLan *lan)
{
  return qp_match_get_record (qp_lan_get_match (lan));
}

guint
qp_test_lan_length (QpLan *lan)
{
  return qp_lan_get_game (lan)->plies->len;
}

void
qp_test_lan_play (QpLan *host, QpLan *guest, const char *moves)
{
  g_auto (GStrv) words = g_strsplit (moves, " ", -1);

  for (char **word = words; *word != NULL; word++)
    {
      QpLan *mover =
        qp_lan_game_get_turn (qp_lan_get_game (host)) == qp_lan_get_side (host) ? host : guest;
      guint length = qp_test_lan_length (host) + 1;
      g_autoptr (GError) error = NULL;

      qp_match_play (qp_lan_get_match (mover), qp_test_move (qp_test_lan_record (mover), *word),
                     &error);
      g_assert_no_error (error);
      wait_until (qp_test_lan_length (host) == length && qp_test_lan_length (guest) == length);
    }
}

GFile *
qp_test_lan_kill (QpLan **lan)
{
  GFile *seat = g_object_ref (qp_lan_get_seat (*lan));

  qp_test_lan_end (g_steal_pointer (lan));
  return seat;
}

QpLan *
qp_test_lan_restart (GFile *seat)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (QpSavedSeat) saved = qp_saved_seat_read (seat, &error);
  QpLan *lan = saved != NULL ? qp_saved_seat_resume (saved, LOOPBACK, &error) : NULL;

  g_assert_no_error (error);
  return lan;
}

void
qp_test_lan_expect (QpLan *lan, QpLanError code, const char *part)
{
  wait_until (qp_lan_get_phase (lan) == QP_LAN_CLOSED);
  g_assert_error (qp_lan_get_error (lan), QP_LAN_ERROR, (int) code);
  assert_contains (qp_lan_get_error (lan)->message, part);
}

void
qp_test_lan_end (QpLan *lan)
{
  qp_lan_suspend (lan);
  g_object_unref (lan);
  qp_lan_drain ();
}
