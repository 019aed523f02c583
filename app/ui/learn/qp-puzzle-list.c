#include "qp-puzzle-list.h"

#include "qp-problem.h"
#include "qp-widgets.h"

#include <glib/gi18n.h>

#define PAGE_LENGTH 150
#define MAX_SEARCHED 5000

static gboolean
is_solved (const QpCollection *collection, guint index, const char *const *solved)
{
  g_autofree char *id = qp_problem_get_id (g_ptr_array_index (collection->roots, index));

  return g_strv_contains (solved, id);
}

guint
qp_puzzle_list_find_open (const QpCollection *collection, const char *const *solved)
{
  for (guint i = 0; i < MIN (collection->roots->len, MAX_SEARCHED); i++)
    if (!is_solved (collection, i, solved))
      return i;
  return 0;
}

/* The buttons are kept, so that the list does not scroll back to its start. */
void
qp_puzzle_list_fill (GtkFlowBox *box, const QpCollection *collection, guint current,
                     const char *const *solved)
{
  for (guint i = 0, index = current - current % PAGE_LENGTH;
       i < MIN (collection->roots->len, PAGE_LENGTH); i++, index++)
    {
      g_autofree char *number = g_strdup_printf ("%u", index + 1);
      gboolean done = index < collection->roots->len && is_solved (collection, index, solved);
      g_autofree char *name =
        g_strdup_printf (done ? _ ("Puzzle %u, solved") : _ ("Puzzle %u"), index + 1);
      GtkWidget *button;

      if (gtk_flow_box_get_child_at_index (box, (int) i) == NULL)
        gtk_flow_box_append (box, g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "focusable", FALSE,
                                                "child", qp_button_new ("", NULL), NULL));
      button = gtk_flow_box_child_get_child (gtk_flow_box_get_child_at_index (box, (int) i));
      g_object_set (qp_widget_set_name (button, name), "label", number, "visible",
                    index < collection->roots->len, "action-target",
                    g_variant_new_int32 ((int) index + 1), "action-name", "win.pick", "css-classes",
                    (const char *[]){ "flat", done ? "solved" : "open",
                                      index == current ? "current" : NULL, NULL },
                    NULL);
    }
}
