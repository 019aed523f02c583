#include "qp-start-page.h"

#include "qp-autosave.h"
#include "qp-file.h"
#include "qp-miniature.h"
#include "qp-registry.h"
#include "qp-result.h"
#include "qp-saved-seat.h"
#include "qp-thumbnail.h"
#include "qp-widgets.h"

#include <glib/gi18n.h>

enum
{
  MAX_ENTRIES = 5,
  CARDS_PER_ROW = 4,
  BOARD_SPACING = 36,
  TEXT_HEIGHT = 150 /* roughly, of all that is under the boards */
};

struct _QpStartPage
{
  GtkBox parent;
  QpSettings *settings;
  GtkGrid *cards;
  GtkWidget *no_games;
  GtkBox *unsaved;
  GtkBox *recent;
  GtkWidget *older;
  GCancellable *cancellable;
  GPtrArray *seats; /* in LAN games that were interrupted, once they are listed */
};

G_DEFINE_FINAL_TYPE (QpStartPage, qp_start_page, GTK_TYPE_BOX)

/* Makes the button @id of @builder run @action on @target, under @name for a screen reader. */
static GtkWidget *
set_button (GtkBuilder *builder, const char *id, const char *name, const char *action,
            const char *target)
{
  GObject *button = gtk_builder_get_object (builder, id);

  g_object_set (button, "action-target", g_variant_new_string (target), "action-name", action,
                "visible", TRUE, NULL);
  return qp_widget_set_name (button, name);
}

static char *
get_title (const QpGame *game)
{
  const char *name = qp_game_get_name (game), *native = game->identity->native_name;
  gboolean adds = native != NULL
                  && g_unichar_get_script (g_utf8_get_char (native))
                       != g_unichar_get_script (g_utf8_get_char (name))
                  && qp_text_is_drawable (native);

  return g_strjoin ("  ", name, adds ? native : NULL, NULL);
}

static void
add_card (QpStartPage *self, int index, const QpGame *game, QpSettings *settings)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (QP_TEMPLATE ("page/game-card"));
  const char *name = qp_game_get_name (game), *id = game->identity->id;
  g_autofree char *options = g_strdup_printf (_ ("%s options"), name);
  g_autofree char *play = g_strdup_printf (_ ("Play %s"), name);
  g_autofree char *learn = g_strdup_printf (_ ("Learn %s"), name);
  g_autofree char *library = g_strdup_printf (_ ("Library of %s"), name);
  g_autofree char *title = get_title (game);

  gtk_box_prepend (GTK_BOX (gtk_builder_get_object (builder, "face")),
                   qp_miniature_new (game, settings));
  g_object_set (gtk_builder_get_object (builder, "title"), "label", title, NULL);
  g_object_set (gtk_builder_get_object (builder, "summary"), "label",
                qp_game_translate (game, game->identity->summary), NULL);

  set_button (builder, "play", name, "win.new-game", id);
  set_button (builder, "options", options, "win.new-with-options", id);
  set_button (builder, "start", play, "win.new-game", id);
  set_button (builder, "library", library, "win.library", id);
  if (game->study->get_lessons != NULL || game->study->get_puzzles != NULL)
    set_button (builder, "learn", learn, "win.learn", id);
  else if (game->guide != NULL)
    set_button (builder, "learn", learn, "win.rules-of", id);
  gtk_grid_attach (self->cards, GTK_WIDGET (gtk_builder_get_object (builder, "card")),
                   index % CARDS_PER_ROW, index / CARDS_PER_ROW, 1, 1);
}

/* What the two buttons of an entry do. The second is optional. */
typedef struct
{
  const char *open;
  const char *remove;
  const char *remove_name;
} Actions;

/* Returns its picture, which is blank. */
static GtkImage *
add_entry (GtkBox *list, GFile *file, const char *title, const char *detail, Actions actions)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (QP_TEMPLATE ("page/start-entry"));
  g_autofree char *uri = g_file_get_uri (file);

  g_object_set (gtk_builder_get_object (builder, "title"), "label", title, NULL);
  g_object_set (gtk_builder_get_object (builder, "detail"), "label", detail, NULL);
  set_button (builder, "open", title, actions.open, uri);
  if (actions.remove != NULL)
    gtk_widget_set_tooltip_text (
      set_button (builder, "remove", actions.remove_name, actions.remove, uri),
      actions.remove_name);
  gtk_box_append (list, GTK_WIDGET (gtk_builder_get_object (builder, "entry")));
  gtk_widget_set_visible (GTK_WIDGET (list), TRUE);
  return GTK_IMAGE (gtk_builder_get_object (builder, "picture"));
}

static void
read_picture (QpStartPage *self, GtkImage *image, GFile *file)
{
  qp_thumbnail_load (image, file, qp_settings_get_theme (self->settings), self->cancellable);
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
  g_autofree char *length = qp_game_count_moves (game, n_moves);
  g_autofree char *ending =
    result.ending != QP_ENDING_NONE ? qp_result_get_headline (game, result) : NULL;
  return g_strjoin (" · ", name, length, ending, NULL);
}

static void
add_autosave (QpStartPage *self, const QpAutosave *autosave)
{
  g_autoptr (GDateTime) time =
    g_date_time_new_from_unix_local (autosave->modified / G_USEC_PER_SEC);
  g_autofree char *when = time != NULL ? g_date_time_format (time, "%F %R") : NULL;
  g_autofree char *size = g_format_size (autosave->size);
  g_autofree char *title = autosave->record != NULL
                             ? describe_autosave (autosave)
                             : g_strdup_printf (_ ("A large record · %s"), size);
  GtkImage *picture =
    add_entry (self->unsaved, autosave->file, title, when,
               (Actions){ "win.open-file", "win.trash-autosave", _ ("Move to Trash") });

  read_picture (self, picture, autosave->file);
}

/* Its autosave is the same game, and is not listed beside it. */
static void
add_seat (QpStartPage *self, const QpSavedSeat *seat, GArray *autosaves)
{
  const QpLanGame *game = seat->game;
  QpSide other = qp_saved_seat_is_host (seat) ? qp_side_other (game->host_side) : game->host_side;
  g_autoptr (GFile) autosave = qp_seat_get_autosave (seat->file, game->number);
  g_autofree char *title = g_strdup_printf (_ ("%s with %s"), qp_game_get_name (game->plugin),
                                            game->names[other] != NULL ? game->names[other] : "?");
  g_autofree char *length = qp_game_count_moves (game->plugin, game->plies->len);
  g_autofree char *detail = g_strdup_printf (_ ("On the LAN · %s"), length);

  read_picture (self,
                add_entry (self->unsaved, seat->file, title, detail,
                           (Actions){ "win.resume-seat", "win.forget-seat",
                                      _ ("Give Up the Seat, and Keep the Record") }),
                autosave);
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
    add_seat (self, g_ptr_array_index (self->seats, i), autosaves);
  for (guint i = 0; i < MIN (autosaves->len, MAX_ENTRIES); i++)
    add_autosave (self, &g_array_index (autosaves, QpAutosave, i));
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
add_recent (QpStartPage *self, const char *uri)
{
  g_autoptr (GFile) file = g_file_new_for_uri (uri);
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *title = qp_file_get_title (file);
  g_autofree char *place = folder != NULL ? g_file_get_parse_name (folder) : NULL;

  read_picture (self, add_entry (self->recent, file, title, place, (Actions){ "win.open-file" }),
                file);
}

GtkWidget *
qp_start_page_new (QpSettings *settings)
{
  QpStartPage *self = g_object_new (QP_TYPE_START_PAGE, NULL);
  const QpGame *const *games = qp_registry_get_games (qp_registry_get_default ());
  g_auto (GStrv) uris = qp_settings_get_recent (settings);

  self->settings = settings;
  self->cancellable = g_cancellable_new ();
  for (int i = 0; games[i] != NULL; i++)
    add_card (self, i, games[i], settings);
  gtk_widget_set_visible (self->no_games, games[0] == NULL);
  for (int i = 0; i < MAX_ENTRIES && uris[i] != NULL; i++)
    add_recent (self, uris[i]);

  qp_saved_seat_list_async (self->cancellable, on_seats_listed, self);
  return GTK_WIDGET (self);
}

GtkWidget *
qp_start_page_new_boards (QpSettings *settings)
{
  const QpGame *const *games = qp_registry_get_games (qp_registry_get_default ());
  GtkWidget *row = g_object_new (GTK_TYPE_BOX, "spacing", BOARD_SPACING, "halign", GTK_ALIGN_CENTER,
                                 "valign", GTK_ALIGN_CENTER, "margin-bottom", TEXT_HEIGHT, NULL);

  for (int i = 0; games[i] != NULL && i < CARDS_PER_ROW; i++)
    gtk_box_append (GTK_BOX (row), qp_miniature_new (games[i], settings));
  return row;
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
  gtk_widget_class_set_template_from_resource (widget_class, QP_TEMPLATE ("page/start-page"));
  gtk_widget_class_bind_template_child (widget_class, QpStartPage, cards);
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
