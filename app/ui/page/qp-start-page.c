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
  CARDS_PER_ROW = 4
};

struct _QpStartPage
{
  GtkWidget parent;
  GtkWidget *scroller;
  GtkBox *lists;
  GCancellable *cancellable;
  GPtrArray *seats; /* in LAN games that were interrupted, once they are listed */
};

G_DEFINE_FINAL_TYPE (QpStartPage, qp_start_page, GTK_TYPE_WIDGET)

static GtkBox *
create_column (int spacing)
{
  return GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, spacing));
}

static void
add_line (GtkBox *box, const char *text, const char *css_class, float align)
{
  GtkWidget *label = qp_label_new (text, css_class);

  g_object_set (label, "xalign", align, "ellipsize", PANGO_ELLIPSIZE_END, "single-line-mode", TRUE,
                "max-width-chars", 1, NULL);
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
create_card (const QpGame *game, QpSettings *settings)
{
  const QpIdentity *identity = game->identity;

  g_autofree char *options_name = g_strdup_printf (_ ("%s options"), qp_game_get_name (game));
  g_autofree char *rules_name = g_strdup_printf (_ ("Rules of %s"), qp_game_get_name (game));
  g_autofree char *puzzles_name = g_strdup_printf (_ ("%s Puzzles"), qp_game_get_name (game));
  GtkBox *links = g_object_new (GTK_TYPE_BOX, "halign", GTK_ALIGN_CENTER, "css-classes",
                                (const char *[]){ "links", NULL }, NULL);
  GtkBox *face = create_column (3);
  GtkBox *card = create_column (0);

  gtk_box_append (face, qp_miniature_new (game, settings));
  add_line (face, qp_game_get_name (game), "headline", 0.5F);
  if (identity->native_name != NULL)
    gtk_widget_add_tick_callback (gtk_widget_get_last_child (GTK_WIDGET (face)), add_native_name,
                                  (gpointer) game, NULL);
  add_line (face, qp_game_translate (game, identity->summary), "detail", 0.5F);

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

static GtkWidget *
create_cards (QpSettings *settings)
{
  const QpGame *const *games = qp_registry_get_games (qp_registry_get_default ());
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE, "column-spacing", 10,
                                "row-spacing", 10, NULL);

  for (int i = 0; games[i] != NULL; i++)
    gtk_grid_attach (grid, create_card (games[i], settings), i % CARDS_PER_ROW, i / CARDS_PER_ROW,
                     1, 1);
  if (games[0] == NULL)
    gtk_grid_attach (grid, gtk_label_new (_ ("No game plugins were found")), 0, 0, 1, 1);
  return GTK_WIDGET (grid);
}

static GtkBox *
create_list (const char *heading)
{
  GtkBox *list = create_column (0);

  add_line (list, heading, "section", 0);
  g_object_set (gtk_widget_get_first_child (GTK_WIDGET (list)), "margin-start", 13, "margin-bottom",
                4, NULL);
  return list;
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
describe_draft (const QpAutosave *draft)
{
  const QpGame *game = qp_record_get_game (draft->record);
  guint n_moves = qp_record_get_current (draft->record)->number;
  QpResult result = qp_result_parse (game, qp_props_get (qp_record_get_root (draft->record), "RE"));
  GFile *origin = qp_record_get_collection (draft->record)->origin.file;
  g_autofree char *name =
    origin != NULL ? qp_file_get_title (origin) : g_strdup (qp_game_get_name (game));
  g_autofree char *length = g_strdup_printf (ngettext ("%u move", "%u moves", n_moves), n_moves);
  g_autofree char *ending =
    result.ending != QP_ENDING_NONE ? qp_result_get_headline (game, result) : NULL;
  return g_strjoin (" · ", name, length, ending, NULL);
}

static void
add_draft (GtkBox *list, const QpAutosave *draft)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (draft->modified / G_USEC_PER_SEC);
  g_autofree char *when = time != NULL ? g_date_time_format (time, "%F %R") : NULL;
  g_autofree char *size = g_format_size (draft->size);
  g_autofree char *title = draft->record != NULL
                             ? describe_draft (draft)
                             : g_strdup_printf (_ ("A large record · %s"), size);

  add_remover (add_entry (list, draft->file, title, when, "win.open-file"), draft->file,
               _ ("Move to Trash"), "win.trash-autosave");
}

/* Its autosave is the same game, and is not listed beside it. */
static void
add_seat (GtkBox *list, const QpSavedSeat *seat, GArray *drafts)
{
  const QpLanGame *game = seat->game;
  QpSide other = qp_saved_seat_is_host (seat) ? qp_side_other (game->host_side) : game->host_side;
  g_autoptr (GFile) draft = qp_seat_get_autosave (seat->file, game->number);
  g_autofree char *title = g_strdup_printf (_ ("%s with %s"), qp_game_get_name (game->plugin),
                                            game->names[other] != NULL ? game->names[other] : "?");
  g_autofree char *detail = g_strdup_printf (
    ngettext ("On the LAN · %u move", "On the LAN · %u moves", game->plies->len), game->plies->len);

  add_remover (add_entry (list, seat->file, title, detail, "win.resume-seat"), seat->file,
               _ ("Give Up the Seat, and Keep the Record"), "win.forget-seat");
  for (guint i = drafts->len; i-- > 0 && game->phase != QP_PHASE_OVER;)
    if (g_file_equal (g_array_index (drafts, QpAutosave, i).file, draft))
      g_array_remove_index (drafts, i);
}

static void
on_drafts_listed (GObject *source, GAsyncResult *result, gpointer self)
{
  g_autoptr (GArray) drafts = qp_autosave_list_finish (result, NULL);
  const GPtrArray *seats = drafts != NULL ? QP_START_PAGE (self)->seats : NULL;
  GtkBox *list;

  if (drafts == NULL || drafts->len + seats->len == 0)
    return;

  list = create_list (_ ("Continue"));
  for (guint i = 0; i < MIN (seats->len, MAX_ENTRIES); i++)
    add_seat (list, g_ptr_array_index (seats, i), drafts);
  for (guint i = 0; i < MIN (drafts->len, MAX_ENTRIES); i++)
    add_draft (list, &g_array_index (drafts, QpAutosave, i));

  if (drafts->len > MAX_ENTRIES)
    gtk_box_append (list, g_object_new (GTK_TYPE_BUTTON, "child",
                                        qp_label_new (_ ("Older Games…"), "detail"), "css-classes",
                                        (const char *[]){ "flat", "list-entry", NULL },
                                        "action-name", "win.open-autosave", NULL));
  gtk_box_prepend (QP_START_PAGE (self)->lists, GTK_WIDGET (list));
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
  qp_autosave_list_async (MAX_ENTRIES + 1, self->cancellable, on_drafts_listed, self);
}

static GtkWidget *
create_lan_buttons (void)
{
  GtkBox *row = g_object_new (GTK_TYPE_BOX, "spacing", 8, "halign", GTK_ALIGN_CENTER, NULL);

  gtk_box_append (row, qp_label_new (_ ("Play a friend on your network:"), NULL));
  gtk_box_append (
    row, g_object_new (GTK_TYPE_BUTTON, "label", _ ("Host…"), "action-name", "win.host", NULL));
  gtk_box_append (
    row, g_object_new (GTK_TYPE_BUTTON, "label", _ ("Join…"), "action-name", "win.join", NULL));
  return GTK_WIDGET (row);
}

static void
add_recent_files (QpStartPage *self, QpSettings *settings)
{
  g_auto (GStrv) uris = qp_settings_get_recent (settings);
  GtkBox *list;

  if (uris[0] == NULL)
    return;

  list = create_list (_ ("Recent Files"));
  for (int i = 0; i < MAX_ENTRIES && uris[i] != NULL; i++)
    {
      g_autoptr (GFile) file = g_file_new_for_uri (uris[i]);
      g_autoptr (GFile) folder = g_file_get_parent (file);
      g_autofree char *title = qp_file_get_title (file);
      g_autofree char *place = folder != NULL ? g_file_get_parse_name (folder) : NULL;

      add_entry (list, file, title, place, "win.open-file");
    }
  gtk_box_append (self->lists, GTK_WIDGET (list));
}

GtkWidget *
qp_start_page_new (QpSettings *settings)
{
  QpStartPage *self = g_object_new (QP_TYPE_START_PAGE, NULL);
  GtkBox *page = create_column (18);

  g_object_set (page, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, "margin-top", 16,
                "margin-bottom", 16, "margin-start", 16, "margin-end", 16, NULL);
  self->lists =
    g_object_new (GTK_TYPE_BOX, "spacing", 18, "homogeneous", TRUE, "hexpand", FALSE, NULL);
  gtk_box_append (page, create_cards (settings));
  gtk_box_append (page, create_lan_buttons ());
  gtk_box_append (page, GTK_WIDGET (self->lists));
  add_recent_files (self, settings);

  self->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", page, "hscrollbar-policy",
                                 GTK_POLICY_NEVER, "focusable", FALSE, NULL);
  gtk_widget_set_parent (self->scroller, GTK_WIDGET (self));

  qp_saved_seat_list_async (self->cancellable, on_seats_listed, self);
  return GTK_WIDGET (self);
}

static void
qp_start_page_dispose (GObject *object)
{
  QpStartPage *self = QP_START_PAGE (object);

  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_pointer (&self->seats, g_ptr_array_unref);
  g_clear_pointer (&self->scroller, gtk_widget_unparent);
  G_OBJECT_CLASS (qp_start_page_parent_class)->dispose (object);
}

static void
qp_start_page_class_init (QpStartPageClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = qp_start_page_dispose;
  gtk_widget_class_set_layout_manager_type (GTK_WIDGET_CLASS (klass), GTK_TYPE_BIN_LAYOUT);
}

static void
qp_start_page_init (QpStartPage *self)
{
  self->cancellable = g_cancellable_new ();
}
