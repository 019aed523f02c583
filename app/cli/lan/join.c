/* qipan-cli join: finds a game on the LAN, and plays or watches it. */
#include "lan-session.h"
#include "output.h"
#include "qp-discovery-client.h"
#include "qp-saved-seat.h"

#include <glib/gi18n.h>

enum
{
  LISTING_MS = 2000,
  SEARCH_MS = 8000
};

static void
set_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

static void
print_listing (gpointer data, gpointer unused)
{
  const QpListing *listing = data;
  g_autofree char *address = qp_address_format (listing->address);
  const char *state = !listing->open ? "playing" : listing->coded ? "coded" : "open";

  print_line ("%s\t%s\t%s\t%s", address, listing->obstacle != NULL ? "incompatible" : state,
              listing->name, listing->summary);
}

/* The first game that will do, or failing that one which would but for an obstacle. */
static const QpListing *
choose (const GPtrArray *listings, gboolean watching)
{
  const QpListing *best = NULL;

  for (guint i = 0; i < listings->len && (best == NULL || best->obstacle != NULL); i++)
    if (((const QpListing *) listings->pdata[i])->open || watching)
      best = listings->pdata[i];
  return best;
}

/* Gives the @address of a game to join; or with a NULL @address, prints them all. */
static gboolean
search (const LanSession *session, char **address, GError **error)
{
  g_autoptr (QpDiscoveryClient) discovery =
    qp_discovery_client_new (session->bind, NULL, NULL, error);
  const GPtrArray *listings;
  const QpListing *found = NULL;
  gboolean over = FALSE;
  guint timer;

  if (discovery == NULL)
    return FALSE;

  listings = qp_discovery_client_get_listings (discovery);
  timer = g_timeout_add_once (address == NULL ? LISTING_MS : SEARCH_MS, set_flag, &over);
  while (!over && (address == NULL || found == NULL || found->obstacle != NULL))
    {
      g_main_context_iteration (NULL, TRUE);
      found = choose (listings, session->config.watching);
    }
  if (!over)
    g_source_remove (timer);

  if (address == NULL)
    g_ptr_array_foreach ((GPtrArray *) listings, print_listing, NULL);
  else if (found != NULL && found->obstacle == NULL)
    *address = qp_address_format (found->address);
  else
    return qp_fail (error, QP_ERROR_INVALID, "%s",
                    found != NULL
                      ? found->obstacle
                      : _ ("No open game was found on the LAN. Give the host’s address"));
  return TRUE;
}

/* A seat at @address, or with NULL anywhere. One whose program still runs cannot be resumed. */
static QpLan *
resume (const LanSession *session, const char *address)
{
  g_autoptr (GPtrArray) seats = qp_saved_seat_list ();

  for (guint i = 0; i < seats->len; i++)
    {
      QpSavedSeat *seat = g_ptr_array_index (seats, i);
      g_autoptr (QpLan) lan = NULL;

      if (qp_saved_seat_is_host (seat)
          || (address != NULL && !qp_message_has (seat->header, "address", address))
          || qp_message_get_flag (seat->header, "watching") != session->config.watching
          || (lan = qp_saved_seat_resume (seat, session->bind, NULL)) == NULL)
        continue;
      if (!session->afresh
          && (qp_lan_get_game (lan) != NULL
              || g_strcmp0 (session->code, qp_lan_get_code (lan)) == 0))
        return g_steal_pointer (&lan);
      qp_lan_suspend (lan);
      qp_seat_forget (seat->file);
    }
  return NULL;
}

static gboolean
play (LanSession *session, const char *given, GError **error)
{
  g_autofree char *address = given != NULL ? qp_lan_spell_address (given, error) : NULL;
  g_autoptr (GError) failure = NULL;
  g_autoptr (GFile) seat = NULL;
  QpLan *lan;

  if (given != NULL && address == NULL)
    return FALSE;

  if ((lan = resume (session, address)) != NULL)
    seat = g_object_ref (qp_lan_get_seat (lan));
  if (lan != NULL && lan_session_run (session, lan, TRUE, &failure))
    return TRUE;
  if (failure != NULL && !g_error_matches (failure, QP_LAN_ERROR, QP_LAN_ERROR_UNKNOWN))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  if (failure != NULL)
    print_problem (_ ("%s. Joining afresh"), failure->message);

  session->n_played = 0;
  session->lost_seat = g_steal_pointer (&seat);
  if (address == NULL && !search (session, &address, error))
    return FALSE;
  lan = qp_lan_join (&session->config, address, error);
  return lan != NULL && lan_session_run (session, lan, FALSE, error);
}

gboolean
run_join (Command *command, GError **error)
{
  g_auto (LanSession) session = { NULL };
  gboolean list_all = FALSE;
  const GOptionEntry own[] = {
    { "list", 0, 0, G_OPTION_ARG_NONE, &list_all, N_ ("Only list the games on the LAN") },
    { "watch", 0, 0, G_OPTION_ARG_NONE, &session.config.watching, N_ ("Watch, and do not play") },
    { NULL },
  };
  g_autofree GOptionEntry *entries = lan_session_list_flags (&session, own);
  g_autofree char *address = NULL;

  if (!command_parse (command, entries, NULL, 1, error)
      || !lan_session_prepare (&session, NULL, error))
    return FALSE;

  if (list_all)
    return search (&session, NULL, error);

  if (command_get_argument (command) != NULL
      && strchr (command_get_argument (command), ':') == NULL)
    address = g_strdup_printf ("%s:%u", command_get_argument (command), session.config.port);
  return play (&session, address != NULL ? address : command_get_argument (command), error);
}
