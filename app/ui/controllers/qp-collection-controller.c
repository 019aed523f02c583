#include "qp-controllers.h"
#include "qp-game-list.h"

#include <glib/gi18n.h>

struct _QpCollectionController
{
  QpController parent;
  QpCollection *collection;
  QpGameList *list; /* made when first shown */
};

static gboolean
is_listing (QpCollectionController *self)
{
  return self->list != NULL && gtk_widget_get_visible (GTK_WIDGET (self->list));
}

/* The list takes the place of the game's page. */
static void
show_list (const QpContext *ctx, gboolean shown)
{
  QpCollectionController *self = ctx->self;

  if (!shown && !is_listing (self))
    return;

  if (self->list == NULL)
    qp_window_add_overlay (ctx->window, GTK_WIDGET (self->list = qp_game_list_new (ctx->record)));
  gtk_window_set_focus (GTK_WINDOW (ctx->window), NULL);
  if (shown)
    qp_game_list_present (self->list);
  else
    gtk_widget_set_visible (GTK_WIDGET (self->list), FALSE);
  if (ctx->page != NULL)
    gtk_widget_set_visible (GTK_WIDGET (ctx->page), !shown);
  qp_controller_set_state (self, "games", g_variant_new_boolean (shown));
  qp_window_refresh (ctx->window);
}

static gboolean
has_many (const QpContext *ctx)
{
  return qp_record_get_n_games (ctx->record) > 1;
}

/* A new collection starts with its list, but an autosave goes back to the game that was being
 * edited. */
static void
show (const QpContext *ctx)
{
  QpCollectionController *self = ctx->self;
  QpCollection *collection = ctx->record != NULL ? qp_record_get_collection (ctx->record) : NULL;

  if (collection == self->collection)
    return;

  show_list (ctx, FALSE);
  qp_widget_remove (&self->list);
  g_clear_pointer (&self->collection, qp_collection_unref);
  if (collection == NULL || !has_many (ctx))
    return;

  self->collection = qp_collection_ref (collection);
  if (qp_document_get_source (ctx->document) != NULL || qp_record_get_index (ctx->record) == 0)
    show_list (ctx, TRUE);
}

static void
follow (const QpContext *ctx, QpChange change)
{
  QpCollectionController *self = ctx->self;

  if ((change & QP_CHANGE_RECORD) && self->list != NULL)
    qp_game_list_refresh (self->list, qp_record_get_index (ctx->record));
}

static void
describe (const QpContext *ctx, GString *status)
{
  g_autofree char *rest = g_strdup (status->str);

  if (is_listing (ctx->self))
    g_string_assign (status, _ ("Choose a game"));
  else if (has_many (ctx))
    g_string_printf (status, _ ("Game %u of %u · %s"), qp_record_get_index (ctx->record) + 1,
                     qp_record_get_n_games (ctx->record), rest);
}

static gboolean
back_out (const QpContext *ctx)
{
  gboolean listing = is_listing (ctx->self);

  show_list (ctx, FALSE);
  return listing;
}

static void
on_games (const QpContext *ctx)
{
  show_list (ctx, g_variant_get_boolean (ctx->parameter));
}

static void
open_game (const QpContext *ctx, guint index)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (QpMatch) match = NULL;
  QpRecord *record;

  if (index != qp_record_get_index (ctx->record))
    {
      if ((record = qp_record_open (qp_record_get_collection (ctx->record), index, NULL, &error))
          == NULL)
        {
          qp_window_report (ctx->window, error->message);
          return;
        }

      qp_record_restore_cursor (record);
      qp_document_slot_turn_to (qp_window_get_slot (ctx->window), match = qp_match_new (record));
    }
  show_list (ctx, FALSE);
}

static void
on_open_game (const QpContext *ctx)
{
  open_game (ctx, (guint) MAX (g_variant_get_int32 (ctx->parameter), 1) - 1);
}

/* In the order of the list, as it has been sorted and searched. */
static void
on_other_game (const QpContext *ctx)
{
  QpCollectionController *self = ctx->self;
  guint present = qp_record_get_index (ctx->record);
  int index = self->list != NULL ? qp_game_list_find_neighbour (self->list, present, ctx->argument)
                                 : (int) present + ctx->argument;

  if (index >= 0 && (guint) index < qp_record_get_n_games (ctx->record))
    open_game (ctx, (guint) index);
}

static const QpWindowCommand commands[] = {
  { "games", on_games, QP_NEEDS_MATCH, has_many, .state = "false",
    .key = { N_ ("List of games"), "<Control>l" } },
  { "open-game", on_open_game, QP_NEEDS_MATCH, has_many, .parameter = "i" },
  { "previous-game", on_other_game, QP_NEEDS_MATCH, has_many, .argument = -1,
    .key = { N_ ("Previous game"), "<Control>Page_Up" } },
  { "next-game", on_other_game, QP_NEEDS_MATCH, has_many, .argument = 1,
    .key = { N_ ("Next game"), "<Control>Page_Down" } },
  { NULL },
};

static void
dispose (gpointer object)
{
  g_clear_pointer (&QP_COLLECTION_CONTROLLER (object)->collection, qp_collection_unref);
}

QP_DEFINE_CONTROLLER (QpCollectionController, qp_collection_controller, .commands = commands,
                      .show = show, .follow = follow, .describe = describe, .back_out = back_out,
                      .dispose = dispose)
