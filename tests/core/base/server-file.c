#include "server-file.h"

G_DECLARE_FINAL_TYPE (ServerFile, server_file, SERVER, FILE, GObject)

struct _ServerFile
{
  GObject parent;
};

static GFile *
local (GFile *file)
{
  return g_object_get_data (G_OBJECT (file), "local");
}

static gboolean
is_native (GFile *file)
{
  return FALSE;
}

static char *
get_basename (GFile *file)
{
  return g_file_get_basename (local (file));
}

static GFile *
get_parent (GFile *file)
{
  return server_file_new (g_file_get_parent (local (file)));
}

static GFile *
resolve (GFile *file, const char *path)
{
  return server_file_new (g_file_resolve_relative_path (local (file), path));
}

static GFileInfo *
query_info (GFile *file, const char *attributes, GFileQueryInfoFlags flags,
            GCancellable *cancellable, GError **error)
{
  return g_file_query_info (local (file), attributes, flags, cancellable, error);
}

static GFileOutputStream *
create (GFile *file, GFileCreateFlags flags, GCancellable *cancellable, GError **error)
{
  return g_file_create (local (file), flags, cancellable, error);
}

static gboolean
move (GFile *from, GFile *to, GFileCopyFlags flags, GCancellable *cancellable,
      GFileProgressCallback callback, gpointer data, GError **error)
{
  return g_file_move (local (from), local (to), flags, cancellable, callback, data, error);
}

static gboolean
delete_file (GFile *file, GCancellable *cancellable, GError **error)
{
  return g_file_delete (local (file), cancellable, error);
}

static void
file_init (GFileIface *iface)
{
  iface->is_native = is_native;
  iface->get_basename = get_basename;
  iface->get_parent = get_parent;
  iface->resolve_relative_path = resolve;
  iface->query_info = query_info;
  iface->create = create;
  iface->move = move;
  iface->delete_file = delete_file;
}

G_DEFINE_TYPE_WITH_CODE (ServerFile, server_file, G_TYPE_OBJECT,
                         G_IMPLEMENT_INTERFACE (G_TYPE_FILE, file_init))

static void
server_file_class_init (ServerFileClass *klass)
{
}

static void
server_file_init (ServerFile *self)
{
}

GFile *
server_file_new (GFile *file)
{
  GObject *self = g_object_new (server_file_get_type (), NULL);

  g_object_set_data_full (self, "local", file, g_object_unref);
  return G_FILE (self);
}
