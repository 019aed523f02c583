/* An inquiry is given made-up opinions of a few moves, so that nothing is searched. */
#include "qp-inquiry.h"
#include "qp-test.h"

#define N_STEPS 5
#define LONG_WIN 9
#define ASIDE "a1" /* an engine's choice that was not played */
#define THIRD "b1" /* its choice where that is banned too */

/* All chances are Black's, and 0 and 1 are proven. */
typedef struct
{
  gboolean agrees[N_STEPS]; /* with the move that came next */
  double first[N_STEPS];    /* at a first look */
  double second[N_STEPS];
  double last[N_STEPS];
  double aside[N_STEPS]; /* of the best move that was not played */
  gboolean steady;       /* every look sees what the first does */
  gboolean renju;
  gboolean scored; /* as by the built-in engine, whose chances are reckoned for club players */
  double third;    /* if not 0, of the best move once two are banned */
} Script;

typedef struct
{
  double losses[N_STEPS];
  double blames[N_STEPS];
  QpOpinion outlooks[N_STEPS];
  int efforts[N_STEPS];
  int n_bans;
} Findings;

static gboolean
ends_with (const QpLookout *lookout, QpMove move)
{
  const GArray *moves = lookout->history->moves;

  return moves != NULL && moves->len > 0 && g_array_index (moves, QpMove, moves->len - 1) == move;
}

static void
answer (QpLookout *lookout, const QpRecord *record, const Script *script, guint index,
        Findings *findings)
{
  QpOwnedPosition end = lookout->history->end;
  QpSide turn = end.game->rules->get_turn (end.position);
  gboolean third = lookout->n_banned > 1 || ends_with (lookout, qp_test_move (record, THIRD));
  gboolean instead = third || ends_with (lookout, qp_test_move (record, ASIDE));
  gboolean own = !instead && lookout->n_banned == 0;
  double chance = third && script->third != 0              ? script->third
                  : !own                                   ? script->aside[index - 1]
                  : lookout->effort == 1 || script->steady ? script->first[index]
                  : lookout->effort == 4                   ? script->second[index]
                                                           : script->last[index];
  QpMove move = index + 1 < N_STEPS && own && script->agrees[index]
                  ? qp_record_get_step (record, index + 1)->move
                  : qp_test_move (record, third ? THIRD : ASIDE);

  lookout->opinion =
    (QpOpinion){ turn, { { move }, 1, .winrate = turn == QP_SIDE_FIRST ? chance : 1 - chance } };
  lookout->opinion.best.has_score = (guint8) script->scored;
  if (chance == 0 || chance == 1)
    lookout->opinion.best.mate = lookout->opinion.best.winrate == 1 ? LONG_WIN : -LONG_WIN;
  lookout->due = FALSE;
  findings->n_bans += lookout->n_banned > 0;
  if (own)
    findings->efforts[index] = lookout->effort;
}

static Findings
inquire (const Script *script, gboolean outside)
{
  g_autoptr (QpRecord) record =
    qp_test_start ("gomoku", script->renju ? "rules=renju" : "", "h8 h9 i8 g8");
  g_autoptr (QpDossier) dossier = qp_dossier_new (record, N_STEPS, outside, NULL, NULL);
  Findings findings = { 0 };

  do
    for (guint i = 0; i < N_STEPS; i++)
      for (int k = 0; k < QP_LOOKOUTS_PER_STEP; k++)
        if (dossier->steps[i].lookouts[k].due)
          answer (&dossier->steps[i].lookouts[k], record, script, i, &findings);
  while (qp_inquiry_go_on (dossier));

  for (guint i = 0; i < N_STEPS; i++)
    {
      findings.losses[i] = qp_dossier_get_loss (dossier, i);
      findings.blames[i] = qp_dossier_get_blame (dossier, i);
      findings.outlooks[i] = dossier->steps[i].outlook;
    }
  return findings;
}

static void
assert_faults (const Findings *findings, guint culprit)
{
  for (guint i = 1; i < N_STEPS; i++)
    g_assert_cmpint (qp_grade_from_loss (findings->losses[i]) >= QP_GRADE_INACCURACY, ==,
                     i == culprit);
}

/* After Black's first move, both do as the engine would, and it comes out badly for Black. */
static const Script trap = {
  { FALSE, TRUE, TRUE, TRUE }, { 0.5, 0.5, 0.5, 0.5, 0.1 }, { 0.5, 0.5, 0.5, 0.5, 0.1 },
  { 0.5, 0.5, 0.5, 0.5, 0.1 }, { 0.5, 0.5, 0.05, 0.5 },
};

static void
test_trap (void)
{
  Findings findings = inquire (&trap, FALSE);

  assert_faults (&findings, 1);
  g_assert_cmpfloat_with_epsilon (findings.losses[1], 0.4, 1e-6);
  g_assert_cmpint (findings.n_bans, ==, 1);
  g_assert_cmpint (findings.efforts[4], ==, 16);
}

static void
test_way_out (void)
{
  Script script = trap;
  Findings findings;

  script.aside[2] = 0.48;
  findings = inquire (&script, FALSE);
  assert_faults (&findings, 3);
  g_assert_cmpfloat_with_epsilon (findings.losses[3], 0.38, 1e-6);

  findings = inquire (&script, TRUE);
  assert_faults (&findings, 1);
  g_assert_cmpint (findings.n_bans, ==, 0);
  g_assert_cmpint (findings.efforts[4], ==, 4);
}

static void
test_false_alarms (void)
{
  Script script = trap;
  Findings findings;

  script.last[4] = 0.5;
  findings = inquire (&script, FALSE);
  assert_faults (&findings, 0);

  script.second[4] = 0.5;
  findings = inquire (&script, FALSE);
  assert_faults (&findings, 0);
  g_assert_cmpint (findings.efforts[4], ==, 4);
}

static void
test_no_better (void)
{
  Script script = trap;
  Findings findings;

  script.aside[0] = 0.1;
  findings = inquire (&script, FALSE);
  assert_faults (&findings, 0);
}

/* The engine sees nothing until White has made the last move, which wins. */
static void
test_unseen_stroke (void)
{
  Findings findings = inquire (&(Script){ .steady = TRUE,
                                          .first = { 0.5, 0.5, 0.5, 0.5, 0 },
                                          .aside = { 0.5, 0.5, 0.5, 0.5 } },
                               FALSE);
  const QpCandidate *stroke = &findings.outlooks[3].best;

  assert_faults (&findings, 3);
  g_assert_cmpfloat (findings.losses[4], ==, 0);
  g_assert_cmpfloat (stroke->winrate, ==, 1);
  g_assert_cmpint (stroke->mate, ==, LONG_WIN + 1);
  g_assert_cmpint (stroke->length, ==, 2);
  g_assert_cmpuint (stroke->line[1], ==, findings.outlooks[4].best.line[0]);
}

/* The game was all but won, so the last move is no surprise. */
static void
test_proof_goes_back (void)
{
  Findings findings = inquire (&(Script){ { FALSE }, { 0.01, 0.01, 0.01, 0.01, 0 } }, FALSE);

  g_assert_cmpint (findings.outlooks[3].best.mate, ==, LONG_WIN + 1);
  g_assert_cmpint (findings.outlooks[2].best.mate, ==, 0);
}

/* Black's second move seems to be the mistake, but the engine's own does no better. */
static void
test_earlier_harm (void)
{
  Findings findings = inquire (&(Script){ { FALSE },
                                          { 0.5, 0.5, 0.5, 0.1, 0.1 },
                                          { 0.5, 0.5, 0.5, 0.1, 0.1 },
                                          { 0.5, 0.5, 0.1, 0.1, 0.1 },
                                          { 0.5, 0.5, 0.1, 0.1 } },
                               FALSE);

  assert_faults (&findings, 1);
}

/* The engine never sees, from before, that its choice for Black's second move is no better. */
static void
test_third_move (void)
{
  Script script = { .steady = TRUE,
                    .first = { 0.5, 0.5, 0.5, 0.1, 0.1 },
                    .aside = { 0.5, 0.5, 0.1, 0.1 },
                    .third = 0.45 };
  g_autoptr (QpRecord) record = qp_test_start ("gomoku", "", "");
  Findings findings = inquire (&script, FALSE);

  assert_faults (&findings, 3);
  g_assert_cmpfloat_with_epsilon (findings.losses[3], 0.35, 1e-6);
  g_assert_cmpuint (findings.outlooks[2].best.line[0], ==, qp_test_move (record, THIRD));

  script.third = 0.1;
  findings = inquire (&script, FALSE);
  assert_faults (&findings, 1);
}

/* Black's second move misses a stroke, whose full worth shows only in the look after it. */
static void
test_missed_stroke (void)
{
  Findings findings = inquire (&(Script){ .steady = TRUE,
                                          .first = { 0.5, 0.5, 0.52, 0.4, 0.4 },
                                          .aside = { 0.5, 0.5, 0.9, 0.4 } },
                               FALSE);

  g_assert_cmpfloat_with_epsilon (findings.outlooks[2].best.winrate, 0.9, 1e-6);
  g_assert_cmpfloat_with_epsilon (findings.losses[2], 0.4, 1e-6);
  g_assert_cmpfloat_with_epsilon (findings.losses[3], 0.5, 1e-6);
}

/* Of Black's second move, which leaves the chance @first at a glance and @later at length. */
static Findings
blame (double first, double later)
{
  return inquire (&(Script){ { FALSE },
                             { 0.5, 0.5, 0.5, first, first },
                             { 0.5, 0.5, 0.5, later, later },
                             { 0.5, 0.5, 0.5, later, later },
                             { 0.5, 0.5, 0.5, later },
                             .scored = TRUE },
                  FALSE);
}

/* It is in gomoku's opening. */
static void
test_blame (void)
{
  Findings slight = blame (0.2, 0.2), grave = blame (0.1, 0.1);

  g_assert_cmpfloat_with_epsilon (grave.losses[3], 0.29, 1e-6);
  g_assert_cmpfloat_with_epsilon (grave.blames[3], 0.29 * 0.7, 1e-6);
  g_assert_cmpfloat_with_epsilon (blame (0.2, 0.1).blames[3],
                                  (slight.blames[3] + grave.blames[3]) / 2, 1e-6);
  g_assert_cmpfloat_with_epsilon (blame (0.1, 0.2).blames[3],
                                  (slight.blames[3] + grave.blames[3]) / 2, 1e-6);
  g_assert_cmpfloat_with_epsilon (blame (0.35, 0).blames[3], 0.5, 1e-6);
  g_assert_cmpint (qp_grade_from_loss (blame (0.01, 0.45).blames[3]), ==, QP_GRADE_GOOD);
}

static void
test_deep_blunder (void)
{
  Findings findings = blame (0.39, 0.18);

  g_assert_cmpint (qp_grade_from_loss (findings.losses[3]), ==, QP_GRADE_BLUNDER);
  g_assert_cmpint (qp_grade_from_loss (findings.blames[3]), ==, QP_GRADE_MISTAKE);
}

/* White is proven lost throughout, but only the longest look finds that at the end. */
static void
test_known_win (void)
{
  Findings findings = inquire (
    &(Script){ { FALSE }, { 1, 1, 1, 1, 0.4 }, { 1, 1, 1, 1, 0.4 }, { 1, 1, 1, 1, 1 } }, FALSE);

  assert_faults (&findings, 0);
  g_assert_cmpfloat (qp_opinion_get_winrate (&findings.outlooks[4], QP_SIDE_FIRST), ==, 1);
}

static void
test_named_opening (void)
{
  Script script = { .steady = TRUE,
                    .first = { 0.8, 0.8, 0.8, 0.5, 0.5 },
                    .aside = { 0.8, 0.8, 0.8, 0.5 } };
  Findings findings = inquire (&script, FALSE);

  assert_faults (&findings, 3);
  script.renju = TRUE;
  findings = inquire (&script, FALSE);
  assert_faults (&findings, 0);
}

/* Black's first three moves lose @slip points each. The fourth seems to lose ten, and at the
 * longest look loses @truth. Returns the points that it is charged. */
static double
count_fourth_move (float slip, float truth)
{
  g_autoptr (QpRecord) record = qp_test_start ("go", "", "D4 Q16 D16 Q4 K10 K4 K16");
  g_autoptr (QpDossier) dossier = qp_dossier_new (record, 8, FALSE, NULL, NULL);

  do
    for (guint i = 0; i < 8; i++)
      for (int k = 0; k < QP_LOOKOUTS_PER_STEP; k++)
        {
          QpLookout *lookout = &dossier->steps[i].lookouts[k];
          guint n_slips = MIN ((i + 1) / 2, 3);
          float lead = -slip * (float) n_slips;

          if (i == 7 && k == 1)
            lead -= lookout->effort < 16 ? 10 : truth;
          lookout->opinion = (QpOpinion){ i % 2, { { qp_test_move (record, ASIDE) }, 1 }, TRUE };
          lookout->opinion.best.lead = i % 2 == QP_SIDE_FIRST ? lead : -lead;
          lookout->due = FALSE;
        }
  while (qp_inquiry_go_on (dossier));
  return qp_dossier_get_loss (dossier, 7) * QP_POINTS_PER_WIN;
}

static void
test_careful_player (void)
{
  g_assert_cmpfloat_with_epsilon (count_fourth_move (0, 1), 1, 1e-3);
  g_assert_cmpfloat_with_epsilon (count_fourth_move (0, 9), 9, 1e-3);
  g_assert_cmpfloat_with_epsilon (count_fourth_move (2, 1), 10, 1e-3);
}

/* Both opinions are of the side to move. */
static QpGrade
grade (int mate_before, double chance_before, int mate_after, double chance_after)
{
  QpOpinion before = { QP_SIDE_FIRST, { { 1 }, 1, .winrate = chance_before, .mate = mate_before } };
  QpOpinion after = { QP_SIDE_SECOND, { { 1 }, 1, .winrate = chance_after, .mate = mate_after } };

  return qp_grade_from_loss (qp_grade_get_loss (&before, 2, &after));
}

static void
test_short_wins (void)
{
  g_assert_cmpint (grade (1, 1, 0, 0.01), ==, QP_GRADE_MISTAKE);
  g_assert_cmpint (grade (1, 1, 0, 0.5), ==, QP_GRADE_BLUNDER);
  g_assert_cmpint (grade (0, 0.01, 3, 1), ==, QP_GRADE_MISTAKE);

  /* The win is long, is kept, has come, or was there already. */
  g_assert_cmpint (grade (4, 1, 0, 0.01), ==, QP_GRADE_GOOD);
  g_assert_cmpint (grade (1, 1, -9, 0), ==, QP_GRADE_GOOD);
  g_assert_cmpint (grade (1, 1, 0, 0), ==, QP_GRADE_GOOD);
  g_assert_cmpint (grade (-9, 0, 1, 1), ==, QP_GRADE_GOOD);
}

/* Of a move that takes the mover's chance from @from to @to, by an engine that tells of draws. */
static double
lose (double from, double to)
{
  QpOpinion before = { QP_SIDE_FIRST, { { 1 }, 1, .winrate = from, .has_score = TRUE } };
  QpOpinion after = { QP_SIDE_SECOND, { { 1 }, 1, .winrate = 1 - to, .has_score = TRUE } };

  return qp_grade_get_loss (&before, 2, &after);
}

static void
test_club_odds (void)
{
  g_assert_cmpfloat_with_epsilon (lose (1, 0), 1, 1e-6);
  g_assert_cmpfloat_with_epsilon (lose (1, 0.5), 0.5, 1e-6);

  /* Odds of 32 to 1 count as 8 to 1. */
  g_assert_cmpfloat_with_epsilon (lose (32.0 / 33, 0.5), 8.0 / 9 - 0.5, 1e-6);

  /* Within bounds. */
  g_assert_cmpfloat_with_epsilon (lose (0.1, 0), 0.2, 1e-6);
  g_assert_cmpfloat_with_epsilon (lose (0.5, 0.1), 0.29, 1e-6);
  g_assert_cmpint (qp_grade_from_loss (lose (0.03, 0.001)), ==, QP_GRADE_GOOD);
}

static void
test_last_hope (void)
{
  g_assert_cmpint (grade (0, 0.03, LONG_WIN, 1), ==, QP_GRADE_MISTAKE);
  g_assert_cmpint (grade (0, 0.01, LONG_WIN, 1), ==, QP_GRADE_GOOD);
  g_assert_cmpint (grade (LONG_WIN, 1, 0, 0.03), ==, QP_GRADE_MISTAKE);
}

int
main (int argc, char **argv)
{
  qp_test_init (&argc, &argv);
  g_test_add_func ("/inquiry/a-trap-is-laid-at-the-move-that-fell-into-it", test_trap);
  g_test_add_func ("/inquiry/or-at-the-last-that-could-have-kept-out", test_way_out);
  g_test_add_func ("/inquiry/the-end-of-a-line-gets-the-longer-looks", test_false_alarms);
  g_test_add_func ("/inquiry/the-better-move-must-be-better", test_no_better);
  g_test_add_func ("/inquiry/a-stroke-that-only-the-player-saw-counts", test_unseen_stroke);
  g_test_add_func ("/inquiry/a-winning-move-proves-the-position-before-it", test_proof_goes_back);
  g_test_add_func ("/inquiry/if-no-move-was-better-the-harm-was-done-earlier", test_earlier_harm);
  g_test_add_func ("/inquiry/a-third-move-is-sought", test_third_move);
  g_test_add_func ("/inquiry/a-stroke-that-neither-player-saw-counts", test_missed_stroke);
  g_test_add_func ("/inquiry/a-plain-fault-counts-more-than-a-deep-one", test_blame);
  g_test_add_func ("/inquiry/but-a-deep-blunder-is-still-a-mistake", test_deep_blunder);
  g_test_add_func ("/inquiry/a-proven-win-is-found-again", test_known_win);
  g_test_add_func ("/inquiry/a-named-opening-is-no-fault", test_named_opening);
  g_test_add_func ("/inquiry/a-loss-is-of-the-odds-between-club-players", test_club_odds);
  g_test_add_func ("/inquiry/in-go-a-careful-players-mistake-gets-the-longest-look",
                   test_careful_player);
  g_test_add_func ("/inquiry/a-short-win-missed-or-allowed-is-a-mistake", test_short_wins);
  g_test_add_func ("/inquiry/so-is-a-sure-loss-allowed-or-a-sure-win-missed", test_last_hope);
  return qp_test_run ();
}
