#include "qp-followed-game.h"

#include "qp-computer.h"
#include "qp-people.h"

const char *
qp_record_get_person (const QpRecord *record)
{
  return qp_props_get (qp_record_get_root (record), "QU") ?: QP_FIRST_PERSON;
}

void
qp_record_set_person (QpRecord *record, const char *id)
{
  qp_props_set (qp_record_get_root (record), "QU", g_str_equal (id, QP_FIRST_PERSON) ? NULL : id);
}

QpSide
qp_match_find_person (QpMatch *match)
{
  gboolean first = qp_match_get_player (match, QP_SIDE_FIRST) == NULL;

  if (first == (qp_match_get_player (match, QP_SIDE_SECOND) == NULL))
    return QP_SIDE_NONE;
  return first ? QP_SIDE_FIRST : QP_SIDE_SECOND;
}

static void
write_mark (QpRecord *record, QpFollowedGame game)
{
  g_autofree char *text = g_strdup_printf ("%d %d %d", game.strength, game.serial, game.helped);

  qp_props_set (qp_record_get_root (record), "QLD", text);
}

void
qp_followed_game_mark (QpRecord *record, int strength)
{
  write_mark (record, (QpFollowedGame){ strength, g_random_int_range (0, G_MAXINT) });
}

gboolean
qp_followed_game_read (const QpRecord *record, QpFollowedGame *game)
{
  g_auto (GStrv) words =
    g_strsplit (qp_props_get (qp_record_get_root (record), "QLD") ?: "", " ", 4);
  gint64 strength, serial;

  if (g_strv_length (words) < 3
      || !g_ascii_string_to_signed (words[0], 10, -QP_MAX_STRENGTH, QP_MAX_STRENGTH, &strength,
                                    NULL)
      || !g_ascii_string_to_signed (words[1], 10, 0, G_MAXINT, &serial, NULL))
    return FALSE;

  *game = (QpFollowedGame){ (int) strength, (int) serial, !g_str_equal (words[2], "0") };
  return TRUE;
}

QpMatch *
qp_match_new_against (const QpGame *game, const QpOptions *options, const QpTimeControl *control,
                      const int levels[2], const int *strength, GError **error)
{
  gboolean follows = strength != NULL
                     && (levels[0] == QP_LEVEL_HUMAN) != (levels[1] == QP_LEVEL_HUMAN)
                     && qp_opponent_can_follow (game, options);
  g_autoptr (QpOptions) terms = qp_options_copy (options);
  int played = follows ? qp_strength_set_handicap (*strength, game, terms) : 0;
  QpRecord *record = qp_record_new_from_options (game, terms, error);
  int seats[] = { levels[0], levels[1] };

  if (record == NULL)
    return NULL;

  qp_time_control_write (control, qp_record_get_root (record));
  if (follows)
    {
      QpSide person = qp_strength_find_side (played, game, options);

      if (person == QP_SIDE_NONE)
        person = levels[QP_SIDE_FIRST] == QP_LEVEL_HUMAN ? QP_SIDE_FIRST : QP_SIDE_SECOND;
      seats[person] = QP_LEVEL_HUMAN;
      seats[qp_side_other (person)] = qp_strength_get_level (played);
      qp_followed_game_mark (record, played);
    }
  return qp_match_new_game (record, seats);
}

static gboolean
has_seats (QpMatch *match, int strength)
{
  QpSide side = qp_match_find_person (match);

  return side != QP_SIDE_NONE && QP_IS_COMPUTER (qp_match_get_player (match, qp_side_other (side)))
         && qp_match_get_level (match, qp_side_other (side)) == qp_strength_get_level (strength);
}

void
qp_followed_game_watch (QpMatch *match, gboolean helped)
{
  QpRecord *record = qp_match_get_record (match);
  QpFollowedGame game;

  if (!qp_followed_game_read (record, &game))
    return;

  if (!has_seats (match, game.strength))
    qp_props_set (qp_record_get_root (record), "QLD", NULL);
  else if (helped && !game.helped)
    write_mark (record, (QpFollowedGame){ game.strength, game.serial, TRUE });
  else
    return;
  qp_match_notify (match, QP_CHANGE_STATE | QP_CHANGE_RECORD);
}

/* Moves that were taken back stay in the record as a variation. */
static gboolean
has_variations (const QpRecord *record)
{
  for (const QpNode *node = qp_record_get_step (record, 0)->node; node != NULL; node = node->child)
    if (node->child != NULL && node->child->sibling != NULL)
      return TRUE;
  return FALSE;
}

QpOutcomeForPerson
qp_followed_game_get_outcome (QpMatch *match)
{
  const QpRecord *record = qp_match_get_record (match);
  QpSide winner = qp_match_get_status (match)->result.winner;
  QpFollowedGame game;

  if (winner == QP_SIDE_NONE || !qp_followed_game_read (record, &game))
    return QP_EVEN;
  if (winner != qp_match_find_person (match))
    return QP_LOST;
  if (game.helped || has_variations (record)
      || qp_props_get (qp_record_get_root (record), "QE") != NULL)
    return QP_EVEN;
  return QP_WON;
}
