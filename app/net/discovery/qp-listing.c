#include "qp-listing.h"

#include "qp-lan-state.h"
#include "qp-registry.h"

#include <glib/gi18n.h>

static void
append_option (GString *text, const QpGame *plugin, const QpOption *option,
               const QpOptions *options)
{
  const char *value = qp_options_get (options, option->id);
  QpGrid grid;

  if (value == NULL || option->kind == QP_OPTION_TEXT)
    return;

  if (option->kind == QP_OPTION_GRID)
    {
      grid = qp_options_get_grid (options, option->id);
      g_string_append_printf (text, " · %d×%d", grid.columns, grid.rows);
    }
  else if (option->kind == QP_OPTION_CHOICE)
    g_string_append_printf (
      text, " · %s",
      qp_game_translate (plugin,
                         option->choices[qp_options_get_choice (options, option->id)].label));
  else if (qp_options_get_number (options, option->id) != 0)
    g_string_append_printf (text, " · %s %g", qp_game_translate (plugin, option->label),
                            qp_options_get_number (options, option->id));
}

static char *
describe_terms (const QpGame *plugin, const QpMessage *message)
{
  g_autoptr (QpOptions) options = qp_read_options (plugin, message, NULL);
  const char *clock = qp_message_get (message, "clock");
  GString *text = g_string_new (qp_game_get_name (plugin));
  QpTimeControl control;

  for (const QpOption *option = plugin->options->game;
       options != NULL && option != NULL && option->id != NULL; option++)
    append_option (text, plugin, option, options);

  if (clock != NULL && qp_time_control_parse (clock, &control, NULL))
    {
      g_autofree char *time = qp_time_control_describe (&control);

      g_string_append_printf (text, " · %s", time);
    }
  return g_string_free (text, FALSE);
}

char *
qp_describe_other_version (int protocol)
{
  return g_strdup_printf (
    protocol > QP_PROTOCOL_VERSION
      ? _ (
        "The host speaks version %d of the LAN protocol, and this Qipan version %d: update this one")
      : _ (
        "The host speaks version %d of the LAN protocol, and this Qipan version %d: the host must update"),
    MAX (protocol, 0), QP_PROTOCOL_VERSION);
}

char *
qp_describe_missing_plugin (const char *id)
{
  return g_strdup_printf (_ ("The host plays “%s”, whose plugin is not installed here"),
                          id != NULL ? id : "");
}

void
qp_listing_free (QpListing *self)
{
  g_free (self->id);
  g_free (self->name);
  g_free (self->summary);
  g_free (self->obstacle);
  g_free (self);
}

QpListing *
qp_listing_read (const QpMessage *reply, QpAddress from)
{
  g_autofree char *id = qp_clean_text (qp_message_get (reply, "game"), QP_MAX_NAME);
  const QpGame *game = id != NULL ? qp_registry_find (qp_registry_get_default (), id, NULL) : NULL;
  int protocol = qp_message_get_number (reply, "protocol");
  QpListing *self = g_new0 (QpListing, 1);

  self->id = g_strdup (qp_message_get (reply, "id"));
  self->address = from;
  self->name = qp_clean_text (qp_message_get (reply, "name"), QP_MAX_NAME);
  if (self->name == NULL)
    self->name = qp_address_format_short (from);
  self->summary = game != NULL ? describe_terms (game, reply) : g_strdup (id != NULL ? id : "");
  self->open = qp_message_get_flag (reply, "open");
  self->coded = qp_message_get_flag (reply, "coded");
  self->heard = g_get_monotonic_time ();

  if (protocol != QP_PROTOCOL_VERSION)
    self->obstacle = qp_describe_other_version (protocol);
  else if (game == NULL)
    self->obstacle = qp_describe_missing_plugin (id);
  return self;
}
