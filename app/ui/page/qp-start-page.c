#include "qp-start-page.h"

#include "qp-autosave.h"
#include "qp-file.h"
#include "qp-icon.h"
#include "qp-miniature.h"
#include "qp-registry.h"
#include "qp-result.h"
#include "qp-saved-seat.h"
#include "qp-widgets.h"

#include <glib/gi18n.h>

enum
{
  MAX_ENTRIES = 5,
  CARDS_PER_ROW = 4,
  TEXT_HEIGHT = 150 /* roughly, of all that is under the boards */
};

struct _QpStartPage
{
  GtkBox parent;
  GtkGrid *cards;
  GtkWidget *rest; /* all text shows with this */
  GtkWidget *no_games;
  GtkBox *unsaved;
  GtkBox *recent;
  GtkWidget *older;
  GCancellable *cancellable;
  GPtrArray *seats; /* in LAN games that were interrupted, once they are listed */
};

G_DEFINE_FINAL_TYPE (QpStartPage, qp_start_page, GTK_TYPE_BOX)

static GtkBox *
create_column (int spacing)
{
  return GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, spacing));
}

static void
add_line (GtkBox *box, const char *text, const char *css_class, float align)
{
  GtkWidget *label = qp_line_new (text, css_class);

  g_object_set (label, "xalign", align, "hexpand", FALSE, NULL);
  gtk_box_append (box, label);
}

static GtkWidget *
create_button (GtkWidget *child, const char *css_class, const char *name, const char *action,
               const char *target)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", child, "has-frame", FALSE, NULL);

  gtk_widget_add_css_class (button, css_class);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  qp_widget_set_name (button, name);
  return button;
}

/* Not in the window's first frame: finding a font for another script would hold that up. */
static gboolean
add_native_name (GtkWidget *label, GdkFrameClock *clock, gpointer data)
{
  const QpGame *game = data;
  const char *native = game->identity->native_name;
  g_autofree char *title = g_strconcat (qp_game_get_name (game), "  ", native, NULL);

  if (gtk_widget_get_width (label) == 0)
    return G_SOURCE_CONTINUE;

  if (g_unichar_get_script (g_utf8_get_char (native))
        != g_unichar_get_script (g_utf8_get_char (qp_game_get_name (game)))
      && qp_text_is_drawable (native))
    gtk_label_set_text (GTK_LABEL (label), title);
  return G_SOURCE_REMOVE;
}

static GtkWidget *
create_card (QpStartPage *self, const QpGame *game, QpSettings *settings)
{
  const QpIdentity *identity = game->identity;

  g_autofree char *options_name = g_strdup_printf (_ ("%s options"), qp_game_get_name (game));
  g_autofree char *rules_name = g_strdup_printf (_ ("Rules of %s"), qp_game_get_name (game));
  g_autofree char *puzzles_name = g_strdup_printf (_ ("%s Puzzles"), qp_game_get_name (game));
  GtkBox *links = g_object_new (GTK_TYPE_BOX, "halign", GTK_ALIGN_CENTER, "css-classes",
                                (const char *[]){ "links", NULL }, NULL);
  GtkBox *face = create_column (3);
  GtkBox *words = create_column (3);
  GtkBox *card = create_column (0);

  gtk_box_append (face, qp_miniature_new (game, settings));
  gtk_box_append (face, GTK_WIDGET (words));
  g_object_bind_property (self->rest, "visible", words, "visible", G_BINDING_DEFAULT);
  g_object_bind_property (self->rest, "visible", links, "visible", G_BINDING_DEFAULT);
  add_line (words, qp_game_get_name (game), "headline", 0.5F);
  if (identity->native_name != NULL)
    gtk_widget_add_tick_callback (gtk_widget_get_last_child (GTK_WIDGET (words)), add_native_name,
                                  (gpointer) game, NULL);
  add_line (words, qp_game_translate (game, identity->summary), "detail", 0.5F);

  gtk_box_append (links, create_button (qp_label_new (_ ("Options…"), "detail"), "list-entry",
                                        options_name, "win.new-with-options", identity->id));
  if (game->guide != NULL)
    gtk_box_append (links, create_button (qp_label_new (_ ("Rules"), "detail"), "list-entry",
                                          rules_name, "win.rules-of", identity->id));
  if (game->study->get_puzzles != NULL)
    gtk_box_append (links, create_button (qp_label_new (_ ("Puzzles"), "detail"), "list-entry",
                                          puzzles_name, "win.puzzles", identity->id));
  gtk_box_append (card, create_button (GTK_WIDGET (face), "game-card", qp_game_get_name (game),
                                       "win.new-game", identity->id));
  gtk_box_append (card, GTK_WIDGET (links));
  return GTK_WIDGET (card);
}

static GtkBox *
add_entry (GtkBox *list, GFile *file, const char *title, const char *detail, const char *action)
{
  g_autofree char *uri = g_file_get_uri (file);
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));
  GtkBox *lines = create_column (0);

  add_line (lines, title, NULL, 0);
  add_line (lines, detail, "detail", 0);
  gtk_widget_set_hexpand (GTK_WIDGET (lines), TRUE);
  gtk_box_append (row, create_button (GTK_WIDGET (lines), "list-entry", title, action, uri));
  gtk_box_append (list, GTK_WIDGET (row));
  gtk_widget_set_visible (GTK_WIDGET (list), TRUE);
  return row;
}

static void
add_remover (GtkBox *row, GFile *file, const char *name, const char *action)
{
  g_autofree char *uri = g_file_get_uri (file);
  GtkWidget *button = create_button (qp_icon_new ("close"), "list-entry", name, action, uri);

  g_object_set (button, "tooltip-text", name, "valign", GTK_ALIGN_CENTER, "opacity", 0.6, NULL);
  gtk_box_append (row, button);
}

static char *
describe_autosave (const QpAutosave *autosave)
{
  const QpGame *game = qp_record_get_game (autosave->record);
  guint n_moves = qp_record_get_current (autosave->record)->number;
  QpResult result =
    qp_result_parse (game, qp_props_get (qp_record_get_root (autosave->record), "RE"));
  GFile *origin = qp_record_get_collection (autosave->record)->origin.file;
  g_autofree char *name =
    origin != NULL ? qp_file_get_title (origin) : g_strdup (qp_game_get_name (game));
  g_autofree char *length = g_strdup_printf (ngettext ("%u move", "%u moves", n_moves), n_moves);
  g_autofree char *ending =
    result.ending != QP_ENDING_NONE ? qp_result_get_headline (game, result) : NULL;
  return g_strjoin (" · ", name, length, ending, NULL);
}

static void
add_autosave (GtkBox *list, const QpAutosave *autosave)
{
  g_autoptr (GDateTime) time =
    g_date_time_new_from_unix_local (autosave->modified / G_USEC_PER_SEC);
  g_autofree char *when = time != NULL ? g_date_time_format (time, "%F %R") : NULL;
  g_autofree char *size = g_format_size (autosave->size);
  g_autofree char *title = autosave->record != NULL
                             ? describe_autosave (autosave)
                             : g_strdup_printf (_ ("A large record · %s"), size);

  add_remover (add_entry (list, autosave->file, title, when, "win.open-file"), autosave->file,
               _ ("Move to Trash"), "win.trash-autosave");
}

/* Its autosave is the same game, and is not listed beside it. */
static void
add_seat (GtkBox *list, const QpSavedSeat *seat, GArray *autosaves)
{
  const QpLanGame *game = seat->game;
  QpSide other = qp_saved_seat_is_host (seat) ? qp_side_other (game->host_side) : game->host_side;
  g_autoptr (GFile) autosave = qp_seat_get_autosave (seat->file, game->number);
  g_autofree char *title = g_strdup_printf (_ ("%s with %s"), qp_game_get_name (game->plugin),
                                            game->names[other] != NULL ? game->names[other] : "?");
  g_autofree char *detail = g_strdup_printf (
    ngettext ("On the LAN · %u move", "On the LAN · %u moves", game->plies->len), game->plies->len);

  add_remover (add_entry (list, seat->file, title, detail, "win.resume-seat"), seat->file,
               _ ("Give Up the Seat, and Keep the Record"), "win.forget-seat");
  for (guint i = autosaves->len; i-- > 0 && game->phase != QP_PHASE_OVER;)
    if (g_file_equal (g_array_index (autosaves, QpAutosave, i).file, autosave))
      g_array_remove_index (autosaves, i);
}

static void
on_autosaves_listed (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GArray) autosaves = qp_autosave_list_finish (result, NULL);
  QpStartPage *self = data;

  if (autosaves == NULL)
    return;

  for (guint i = 0; i < MIN (self->seats->len, MAX_ENTRIES); i++)
    add_seat (self->unsaved, g_ptr_array_index (self->seats, i), autosaves);
  for (guint i = 0; i < MIN (autosaves->len, MAX_ENTRIES); i++)
    add_autosave (self->unsaved, &g_array_index (autosaves, QpAutosave, i));
  gtk_widget_insert_before (self->older, GTK_WIDGET (self->unsaved), NULL);
  gtk_widget_set_visible (self->older, autosaves->len > MAX_ENTRIES);
}

static void
on_seats_listed (GObject *source, GAsyncResult *result, gpointer data)
{
  GPtrArray *seats = qp_saved_seat_list_finish (result, NULL);
  QpStartPage *self = data;

  if (seats == NULL)
    return;

  for (guint i = seats->len; i-- > 0;)
    if (((QpSavedSeat *) g_ptr_array_index (seats, i))->game == NULL)
      g_ptr_array_remove_index (seats, i);
  self->seats = seats;
  qp_autosave_list_async (MAX_ENTRIES + 1, self->cancellable, on_autosaves_listed, self);
}

static void
add_recent (GtkBox *list, const char *uri)
{
  g_autoptr (GFile) file = g_file_new_for_uri (uri);
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *title = qp_file_get_title (file);
  g_autofree char *place = folder != NULL ? g_file_get_parse_name (folder) : NULL;

  add_entry (list, file, title, place, "win.open-file");
}

GtkWidget *
qp_start_page_new (QpSettings *settings)
{
  QpStartPage *self = g_object_new (QP_TYPE_START_PAGE, NULL);
  const QpGame *const *games = qp_registry_get_games (qp_registry_get_default ());
  g_auto (GStrv) uris = qp_settings_get_recent (settings);

  for (int i = 0; games[i] != NULL; i++)
    gtk_grid_attach (self->cards, create_card (self, games[i], settings), i % CARDS_PER_ROW,
                     i / CARDS_PER_ROW, 1, 1);
  gtk_widget_set_visible (self->no_games, games[0] == NULL);
  for (int i = 0; i < MAX_ENTRIES && uris[i] != NULL; i++)
    add_recent (self->recent, uris[i]);

  qp_saved_seat_list_async (self->cancellable = g_cancellable_new (), on_seats_listed, self);
  return GTK_WIDGET (self);
}

void
qp_start_page_defer_text (QpStartPage *self, gboolean deferred)
{
  gtk_widget_set_visible (self->rest, !deferred);
  gtk_widget_set_margin_bottom (GTK_WIDGET (self->cards), deferred ? TEXT_HEIGHT : 0);
}

static void
qp_start_page_dispose (GObject *object)
{
  QpStartPage *self = QP_START_PAGE (object);

  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_pointer (&self->seats, g_ptr_array_unref);
  G_OBJECT_CLASS (qp_start_page_parent_class)->dispose (object);
}

static void
qp_start_page_class_init (QpStartPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = qp_start_page_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, QP_TEMPLATE ("start-page"));
  gtk_widget_class_bind_template_child (widget_class, QpStartPage, cards);
  gtk_widget_class_bind_template_child (widget_class, QpStartPage, rest);
  gtk_widget_class_bind_template_child (widget_class, QpStartPage, no_games);
  gtk_widget_class_bind_template_child (widget_class, QpStartPage, unsaved);
  gtk_widget_class_bind_template_child (widget_class, QpStartPage, recent);
  gtk_widget_class_bind_template_child (widget_class, QpStartPage, older);
}

static void
qp_start_page_init (QpStartPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
