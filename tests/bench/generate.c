#include "generate.h"

#include "qp-sgf.h"
#include "qp-test.h"

#include <glib/gstdio.h>

enum
{
  N_MODELS = 16,
  GAME_LENGTH = 220,
  CORNER = 9,
  MAX_DEPTH = 30,
};

static char *
save (GString *text)
{
  char *path = NULL;

  g_close (g_file_open_tmp ("qipan-bench-XXXXXX.sgf", &path, NULL), NULL);
  g_assert_true (g_file_set_contents_full (path, text->str, (gssize) text->len,
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  g_string_free (text, TRUE);
  return path;
}

char *
generate_collection (int megabytes)
{
  g_autoptr (GPtrArray) models = g_ptr_array_new_with_free_func ((GDestroyNotify) qp_record_free);
  GString *text = g_string_new (NULL);
  QpRandom random = { 1 };

  for (int i = 0; i < N_MODELS; i++)
    {
      g_ptr_array_add (models, qp_test_start ("go", "", ""));
      for (int move = 0; move < GAME_LENGTH; move++)
        qp_test_play_randomly (g_ptr_array_index (models, i), &random);
    }

  for (int i = 0; text->len < (gsize) megabytes * 1000000; i++)
    {
      QpRecord *record = g_ptr_array_index (models, i % N_MODELS);

      for (const char *const *id = (const char *[]){ "PB", "PW", "EV", NULL }; *id != NULL; id++)
        {
          g_autofree char *name = g_strdup_printf ("棋手 %d", qp_random_below (&random, 100000));

          qp_props_set (qp_record_get_root (record), *id, name);
        }
      qp_sgf_write (text, qp_record_get_step (record, 0)->node);
    }
  return save (text);
}

/* Each new node goes at the end of a random walk down the tree. Near the root there are most
 * choices. */
char *
generate_joseki (int n_nodes)
{
  g_autoptr (QpRecord) record = qp_test_start ("go", "", "");
  GString *text = g_string_new (NULL);
  QpRandom random = { 1 };

  for (int count = 0; count < n_nodes;)
    {
      qp_record_seek (record, 0);
      for (int depth = 0; depth < MAX_DEPTH && count < n_nodes; depth++)
        {
          const QpNode *node = qp_record_get_current (record)->node->child;
          QpMove move = qp_move_place (qp_random_below (&random, CORNER) * 19
                                       + qp_random_below (&random, CORNER));

          while (node != NULL && node->sibling != NULL && qp_random_chance (&random, 60))
            node = node->sibling;
          if (node != NULL && !qp_random_chance (&random, 12))
            move = qp_record_read_move (record, node);
          if (qp_record_find_child (record, move) != NULL)
            qp_record_play (record, move, NULL);
          else if (qp_record_play (record, move, NULL) && ++count % 8 == 0)
            qp_props_set (&qp_record_get_current (record)->node->props, "C",
                          "An even result. 黑棋取地，白棋得势。");
        }
    }
  qp_sgf_write (text, qp_record_get_step (record, 0)->node);
  return save (text);
}

char *
generate_nest (int depth)
{
  GString *text = g_string_new ("(;SZ[19]");

  for (int i = 0; i < depth; i++)
    g_string_append (text, i % 2 == 0 ? "(;B[]" : "(;W[]");
  for (int i = 0; i < depth; i++)
    g_string_append (text, ")(;C[Another way])");
  return save (g_string_append_c (text, ')'));
}
