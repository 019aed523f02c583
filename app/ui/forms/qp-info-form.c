#include "qp-info-form.h"

#include "qp-dialog.h"
#include "qp-edit.h"
#include "qp-option-field.h"

#include <glib/gi18n.h>

typedef struct
{
  char id[3];
  GtkEditable *entry;
  char *shown; /* at first: only what the player changes is written back */
} Field;

/* A game's options that a record's root has a property for. */
static const char *const option_ids[][2] = { { "rules", "RU" }, { "komi", "KM" } };

typedef struct
{
  QpMatch *match;
  const QpGame *game;
  QpProps *root;
  GArray *fields;
  QpOptions *options;
  QpOptionField *option_fields[G_N_ELEMENTS (option_ids)];
} Form;

static void
form_free (gpointer data)
{
  Form *self = data;

  for (guint i = 0; i < self->fields->len; i++)
    g_free (g_array_index (self->fields, Field, i).shown);
  g_array_unref (self->fields);
  qp_options_free (self->options);
  g_object_unref (self->match);
  g_free (self);
}

static void
add_field (Form *self, GtkWidget *row, const char *id, const char *name, int width)
{
  const char *value = qp_props_get (self->root, id);
  QpResult result = qp_result_parse (self->game, g_str_equal (id, "RE") ? value : NULL);
  Field field = { { id[0], id[1] },
                  g_object_new (GTK_TYPE_ENTRY, "placeholder-text", name, "width-chars", width,
                                "max-width-chars", width, "hexpand", width > 8, "activates-default",
                                TRUE, NULL) };
  g_autofree char *text =
    result.ending != QP_ENDING_NONE
      ? qp_result_format (self->game, result, self->game->identity->result_style)
      : g_strdup (value != NULL ? value : "");

  qp_widget_set_name (field.entry, name);
  gtk_editable_set_text (field.entry, text);
  field.shown = g_strdup (gtk_editable_get_text (field.entry));
  g_array_append_val (self->fields, field);
  gtk_box_append (GTK_BOX (row), GTK_WIDGET (field.entry));
}

static GtkWidget *
add_row (QpDialog *dialog, const char *label)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  qp_dialog_add_row (dialog, label, row);
  return row;
}

static void
add_fields (Form *self, QpDialog *dialog)
{
  GtkWidget *row;

  add_field (self, add_row (dialog, _ ("Title")), "GN", _ ("Title"), 20);
  add_field (self, row = add_row (dialog, _ ("Event")), "EV", _ ("Event"), 20);
  add_field (self, row, "RO", _ ("Round"), 7);
  add_field (self, row = add_row (dialog, _ ("Date and place")), "DT", _ ("YYYY-MM-DD"), 12);
  add_field (self, row, "PC", _ ("Place"), 14);

  for (QpSide side = QP_SIDE_FIRST; side <= QP_SIDE_SECOND; side++)
    {
      char letter = self->game->identity->sides[side].sgf[0];

      add_field (self, row = add_row (dialog, qp_game_get_side_name (self->game, side)),
                 (char[]){ 'P', letter, '\0' }, _ ("Name"), 16);
      add_field (self, row, (char[]){ letter, 'R', '\0' }, _ ("Rank"), 5);
      add_field (self, row, (char[]){ letter, 'T', '\0' }, _ ("Team"), 10);
    }

  add_field (self, add_row (dialog, _ ("Result")), "RE",
             self->game->identity->result_style == QP_RESULT_STYLE_POINTS ? "1-0, 0-1, 1/2-1/2"
                                                                          : "B+R, W+2.5, 0",
             20);
  add_field (self, row = add_row (dialog, _ ("Credits")), "AN", _ ("Annotator"), 12);
  add_field (self, row, "SO", _ ("Source"), 12);
  add_field (self, add_row (dialog, _ ("Notes")), "GC", _ ("Notes"), 20);
}

static void
add_options (Form *self, QpDialog *dialog)
{
  for (guint i = 0; i < G_N_ELEMENTS (option_ids); i++)
    for (const QpOption *option = self->game->options->game; option != NULL && option->id != NULL;
         option++)
      if (g_str_equal (option->id, option_ids[i][0]))
        {
          self->option_fields[i] = qp_option_field_new (self->game, option);
          qp_option_field_show (self->option_fields[i], self->options);
          qp_dialog_add_row (dialog, qp_game_translate (self->game, option->label),
                             GTK_WIDGET (self->option_fields[i]));
        }
}

/* The game spells its own options: it is asked to describe a start that has them. */
static void
collect_option (Form *self, guint index, GStrvBuilder *pairs)
{
  g_autoptr (QpOptions) options = qp_options_new (self->game->options->game);
  g_autoptr (QpNode) root = qp_node_new (NULL);
  g_auto (QpOwnedPosition) start = { self->game };

  qp_option_field_store (self->option_fields[index], options);
  if (g_strcmp0 (qp_options_get (options, option_ids[index][0]),
                 qp_options_get (self->options, option_ids[index][0]))
        == 0
      || (start.position = self->game->rules->create (options, NULL)) == NULL)
    return;

  self->game->notation->write_root (start.position, &root->props);
  if (qp_props_get (&root->props, option_ids[index][1]) != NULL)
    g_strv_builder_add_many (pairs, option_ids[index][1],
                             qp_props_get (&root->props, option_ids[index][1]), NULL);
}

static void
on_accepted (GtkWindow *dialog, Form *self)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) pairs = NULL;

  gtk_window_set_focus (dialog, NULL); /* which commits a number that is still being typed */
  for (guint i = 0; i < self->fields->len; i++)
    {
      const Field *field = &g_array_index (self->fields, Field, i);
      g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (field->entry)));
      g_autofree char *result = qp_result_format (
        self->game, qp_result_parse (self->game, g_str_equal (field->id, "RE") ? text : NULL),
        QP_RESULT_STYLE_SGF);

      if (!g_str_equal (gtk_editable_get_text (field->entry), field->shown))
        g_strv_builder_add_many (builder, field->id, result != NULL ? result : text, NULL);
    }
  for (guint i = 0; i < G_N_ELEMENTS (option_ids); i++)
    if (self->option_fields[i] != NULL)
      collect_option (self, i, builder);

  pairs = g_strv_builder_end (builder);
  qp_edit_set_info (self->match, (const char *const *) pairs);
  gtk_window_destroy (dialog);
}

void
qp_info_form_show (GtkWindow *window, QpMatch *match)
{
  const QpRecord *record = qp_match_get_record (match);
  QpDialog *dialog = qp_dialog_new (window, _ ("Game Information"), _ ("_Apply"));
  Form *self = g_new0 (Form, 1);

  *self =
    (Form){ g_object_ref (match), qp_record_get_game (record), qp_record_get_root (record),
            g_array_new (FALSE, FALSE, sizeof (Field)),
            qp_game_get_options (qp_record_get_game (record), qp_record_get_position (record)) };
  g_object_set_data_full (G_OBJECT (dialog), "form", self, form_free);
  add_fields (self, dialog);
  add_options (self, dialog);
  g_signal_connect (dialog, "accepted", G_CALLBACK (on_accepted), self);
  gtk_window_set_focus (GTK_WINDOW (dialog),
                        GTK_WIDGET (g_array_index (self->fields, Field, 0).entry));
  gtk_window_present (GTK_WINDOW (dialog));
}
