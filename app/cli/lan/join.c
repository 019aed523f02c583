/* qipan-cli join: finds a game on the LAN, and plays or watches it. */
#include "output.h"
#include "qp-saved-seat.h"
#include "qp-scout.h"
#include "sitting.h"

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

static const QpSighting *
choose (QpScout *scout, gboolean watching)
{
  const GPtrArray *sightings = qp_scout_get_sightings (scout);

  for (guint i = 0; i < sightings->len; i++)
    {
      const QpSighting *sighting = g_ptr_array_index (sightings, i);

      if (sighting->obstacle == NULL && (sighting->open || watching))
        return sighting;
    }
  return NULL;
}

/* Returns the address of the first game that will do; or with @listing, prints them all. */
static char *
search (const Sitting *sitting, gboolean listing, GError **error)
{
  g_autoptr (QpScout) scout = qp_scout_new (sitting->bind, error);
  const QpSighting *found = NULL;
  gboolean over = FALSE;
  guint timer;

  if (scout == NULL)
    return NULL;

  timer = g_timeout_add_once (listing ? LISTING_MS : SEARCH_MS, set_flag, &over);
  while (!over && (listing || (found = choose (scout, sitting->config.watching)) == NULL))
    g_main_context_iteration (NULL, TRUE);
  if (!over)
    g_source_remove (timer);

  for (guint i = 0; listing && i < qp_scout_get_sightings (scout)->len; i++)
    {
      const QpSighting *sighting = g_ptr_array_index (qp_scout_get_sightings (scout), i);
      g_autofree char *address = qp_address_format (sighting->address);

      print_line ("%s\t%s\t%s\t%s", address,
                  sighting->obstacle != NULL ? "incompatible"
                  : sighting->open           ? (sighting->coded ? "coded" : "open")
                                             : "playing",
                  sighting->name, sighting->summary);
    }
  if (found == NULL && !listing)
    qp_set_error (error, QP_ERROR_INVALID,
                  _ ("No open game was found on the LAN. Give the host’s address"));
  return found != NULL ? qp_address_format (found->address) : NULL;
}

/* A seat at @address, or with NULL anywhere. One whose program still runs cannot be resumed. */
static QpLan *
resume (const Sitting *sitting, const char *address)
{
  g_autoptr (GPtrArray) seats = qp_saved_seat_list ();

  for (guint i = 0; i < seats->len; i++)
    {
      QpSavedSeat *seat = g_ptr_array_index (seats, i);
      g_autoptr (QpLan) lan = NULL;

      if (qp_saved_seat_is_host (seat)
          || (address != NULL && !qp_message_has (seat->header, "address", address))
          || qp_message_get_flag (seat->header, "watching") != sitting->config.watching
          || (lan = qp_saved_seat_resume (seat, sitting->bind, NULL)) == NULL)
        continue;
      if (!sitting->afresh && qp_lan_get_round (lan) != NULL)
        return g_steal_pointer (&lan);
      if (!sitting->afresh && g_strcmp0 (sitting->code, qp_message_get (seat->header, "code")) == 0)
        return g_steal_pointer (&lan);
      qp_lan_suspend (lan);
      qp_seat_forget (seat->file);
    }
  return NULL;
}

static gboolean
play (Sitting *sitting, const char *given, GError **error)
{
  g_autofree char *address = given != NULL ? qp_lan_spell_address (given, error) : NULL;
  g_autoptr (GError) failure = NULL;
  QpLan *lan;

  if (given != NULL && address == NULL)
    return FALSE;

  if ((lan = resume (sitting, address)) != NULL && sitting_run (sitting, lan, TRUE, &failure))
    return TRUE;
  if (failure != NULL && !g_error_matches (failure, QP_LAN_ERROR, QP_LAN_ERROR_UNKNOWN))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  if (failure != NULL)
    print_problem (_ ("%s. Joining afresh"), failure->message);

  sitting->n_played = 0;
  if (address == NULL && (address = search (sitting, FALSE, error)) == NULL)
    return FALSE;
  lan = qp_lan_join (&sitting->config, address, error);
  return lan != NULL && sitting_run (sitting, lan, FALSE, error);
}

gboolean
run_join (Command *command, GError **error)
{
  g_auto (Sitting) sitting = { NULL };
  gboolean listing = FALSE;
  const GOptionEntry own[] = {
    { "list", 0, 0, G_OPTION_ARG_NONE, &listing, N_ ("Only list the games on the LAN") },
    { "watch", 0, 0, G_OPTION_ARG_NONE, &sitting.config.watching, N_ ("Watch, and do not play") },
    { NULL },
  };
  g_autofree GOptionEntry *entries = sitting_list_flags (&sitting, own);
  g_autofree char *address = NULL;
  GError *failure = NULL;

  if (!command_parse (command, entries, NULL, 1, error) || !sitting_prepare (&sitting, NULL, error))
    return FALSE;

  if (listing)
    {
      g_free (search (&sitting, TRUE, &failure));
      if (failure != NULL)
        g_propagate_error (error, failure);
      return failure == NULL;
    }

  if (command_get_argument (command) != NULL
      && strchr (command_get_argument (command), ':') == NULL)
    address = g_strdup_printf ("%s:%u", command_get_argument (command), sitting.config.port);
  return play (&sitting, address != NULL ? address : command_get_argument (command), error);
}
