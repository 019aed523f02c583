/* Usage: gomoku-compose SEED COUNT [SUBJECT…] > puzzles.sgf
 * Prints each subject's share of COUNT puzzles as it finds them, and its progress to stderr. */
#include "compose.h"

#include <stdio.h>
#include <stdlib.h>

enum
{
  FIRST_POSITION = 8, /* stones */
  GOOD_OUTLOOK = 250, /* from which a win is looked for */
  BAD_OUTLOOK = -300, /* and a defence */
};

typedef struct
{
  Composer *composer;
  GHashTable *shapes; /* of the puzzles so far */
  int n_due[N_SUBJECTS];
  int n_games;
} Run;

/* A number for the solver's stones around the first move, the same in every orientation and place.
 * Puzzles that differ only in the other side's stones are too much alike; in a defence it is the
 * attacker's that count. */
static guint64
hash_shape (const Puzzle *puzzle)
{
  gboolean defends = subject_infos[puzzle->subject].goal == GOAL_DEFEND;
  int color = defends ? other_color (puzzle->color) : puzzle->color;
  guint64 least = G_MAXUINT64;

  for (int symmetry = 0; symmetry < 8; symmetry++)
    {
      guint64 hash = 0;

      for (QpPoint point = 0; point < qp_grid_count (puzzle->field.grid); point++)
        {
          int cell = field_cell (&puzzle->field, point);
          Offset offset = turn_offset (get_offset (puzzle->key, cell), symmetry);

          if (puzzle->field.colors[cell] == color)
            hash ^= qp_scramble ((guint) (offset.down * 2 * STRIDE + offset.across));
        }
      least = MIN (least, hash);
    }
  return least;
}

static void
print_point (const Field *field, QpPoint point)
{
  printf ("[%s]", qp_sgf_point (point % field->grid.columns, point / field->grid.columns).text);
}

static void
print_puzzle (const Puzzle *puzzle)
{
  const SubjectInfo *info = &subject_infos[puzzle->subject];
  const Field *field = &puzzle->field;

  printf ("(;FF[4]CA[UTF-8]GM[4]SZ[15]RU[%s]", rule_choices[field->rule].id);
  for (int color = BLACK; color <= WHITE; color++)
    {
      printf ("%s", color == BLACK ? "AB" : "AW");
      for (QpPoint point = 0; point < qp_grid_count (field->grid); point++)
        if (field->colors[field_cell (field, point)] == color)
          print_point (field, point);
    }
  printf ("%sQP[%s%s]QS[%s]QTH[%s]\n", puzzle->color == WHITE ? "PL[W]" : "",
          field->rule == RULE_RENJU ? "renju-" : "", goal_names[info->goal], goal_names[info->goal],
          info->id);
  for (int i = 0; i < puzzle->length; i++)
    {
      printf (";%c", (i % 2 == 0) == (puzzle->color == BLACK) ? 'B' : 'W');
      print_point (field, qp_move_to (puzzle->line[i]));
    }
  printf (")\n");
  fflush (stdout);
}

static gboolean
try_position (Run *self, Puzzle puzzle, guint subjects)
{
  Composer *composer = self->composer;
  guint wanted = composer->wanted & subjects;
  guint64 shape;

  if (wanted == 0 || !find_subject (composer, &puzzle, wanted) || !trim (composer, &puzzle))
    return FALSE;

  shape = hash_shape (&puzzle);
  if (!g_hash_table_add (self->shapes, g_memdup2 (&shape, sizeof shape))
      || !verify (composer, &puzzle))
    return FALSE;

  print_puzzle (&puzzle);
  if (--self->n_due[puzzle.subject] == 0)
    {
      composer->wanted &= ~(1U << puzzle.subject);
      g_printerr ("%s: done after %d games\n", subject_infos[puzzle.subject].id, self->n_games);
    }
  return TRUE;
}

static Puzzle
add_stone (Puzzle puzzle, int cell)
{
  puzzle.field.colors[cell] = (guint8) puzzle.color;
  puzzle.field.n_empty--;
  puzzle.color = other_color (puzzle.color);
  return puzzle;
}

/* A game gives at most one puzzle. Wins by fours come from its blunders. */
static void
try_game (Run *self, Rule rule)
{
  Turn turns[MAX_GAME];
  int count = play_game (self->composer, rule, turns);
  Puzzle puzzle = { .color = BLACK };

  field_init (&puzzle.field, (QpGrid){ 15, 15 }, rule, NULL);
  for (int i = 0; i < count; i++)
    {
      guint subjects = (turns[i].outlook > GOOD_OUTLOOK ? WINS : 0)
                       | (turns[i].threatened && turns[i].outlook > BAD_OUTLOOK ? DEFENCES : 0);

      if (i >= FIRST_POSITION
          && ((turns[i].blunder != 0
               && try_position (self, add_stone (puzzle, turns[i].blunder), CHAINS))
              || try_position (self, puzzle, subjects)))
        return;
      puzzle = add_stone (puzzle, turns[i].cell);
    }
}

int
main (int argc, char **argv)
{
  g_autofree Composer *composer = g_new0 (Composer, 1);
  g_autoptr (GHashTable) shapes = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  Run run = { composer, shapes };
  guint64 count = 0;

  if (argc > 2
      && g_ascii_string_to_unsigned (argv[1], 10, 0, G_MAXUINT64, &composer->random.state, NULL)
      && g_ascii_string_to_unsigned (argv[2], 10, 1, 1000000, &count, NULL))
    for (Subject subject = SUBJECT_OPEN_FOUR; subject < N_SUBJECTS; subject++)
      if (argc == 3 || g_strv_contains ((const char *const *) argv + 3, subject_infos[subject].id))
        {
          run.n_due[subject] = ((int) count * subject_infos[subject].share + 999) / 1000;
          composer->wanted |= 1U << subject;
        }
  if (composer->wanted == 0)
    {
      g_printerr ("Usage: gomoku-compose SEED COUNT [SUBJECT…] > puzzles.sgf\n");
      return EXIT_FAILURE;
    }

  composer->player = searcher_new (qp_table_new (4), network_get_own_weights ());
  while (composer->wanted != 0)
    try_game (&run, run.n_games++ % 2 == 0 ? RULE_FREESTYLE : RULE_RENJU);
  qp_table_free (composer->player->table);
  searcher_free (composer->player);
  prover_clear (&composer->prover);
  return EXIT_SUCCESS;
}
