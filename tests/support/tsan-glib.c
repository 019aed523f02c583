/* Tells ThreadSanitizer how GLib orders threads. GLib's locks are bare futexes, so without this
 * every hand-over looks like a race. Each function stands in front of GLib's own.
 *
 * Only calls that come from our code are annotated. The locks that GLib takes for itself would
 * otherwise order nearly everything, and hide real races. */
#define _GNU_SOURCE /* NOLINT: for RTLD_NEXT */

#include <dlfcn.h>
#include <gio/gio.h>
#include <sanitizer/tsan_interface.h>

#define REAL(name) ((__typeof__ (&(name))) dlsym (RTLD_NEXT, #name))
#define CALLER __builtin_return_address (0)

static gboolean
is_ours (void *address)
{
  Dl_info info;

  return dladdr (address, &info) != 0 && strstr (info.dli_fname, "-2.0.so") == NULL;
}

void
g_mutex_lock (GMutex *mutex)
{
  REAL (g_mutex_lock) (mutex);
  if (is_ours (CALLER))
    __tsan_acquire (mutex);
}

void
g_mutex_unlock (GMutex *mutex)
{
  if (is_ours (CALLER))
    __tsan_release (mutex);
  REAL (g_mutex_unlock) (mutex);
}

/* Whoever first needs a class sets it up, before all who use it. */
static void
meet_class (GType type)
{
  static GRecMutex lock;

  g_rec_mutex_lock (&lock);
  if (g_type_class_peek (type) == NULL)
    __tsan_release (g_type_class_ref (type));
  __tsan_acquire (g_type_class_peek (type));
  g_rec_mutex_unlock (&lock);
}

gpointer
g_object_new (GType type, const char *first_name, ...)
{
  va_list arguments;
  gpointer object;

  if (is_ours (CALLER))
    meet_class (type);
  va_start (arguments, first_name);
  object = g_object_new_valist (type, first_name, arguments);
  va_end (arguments);
  return object;
}

/* Whoever drops the last reference finalizes the object, after all who held one. */
void (g_object_unref) (gpointer object)
{
  if (G_IS_TASK (object) && g_task_get_source_object (object) != NULL)
    __tsan_release (g_task_get_source_object (object));
  __tsan_release (object);
  if (g_atomic_int_get (&G_OBJECT (object)->ref_count) == 1)
    __tsan_acquire (object);
  REAL (g_object_unref) (object);
}

static void
run_task (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  __tsan_acquire (task);
  ((GTaskThreadFunc) g_object_get_data (G_OBJECT (task), "tsan-function")) (task, source, data,
                                                                            cancellable);
  __tsan_release (task);
}

void
g_task_run_in_thread (GTask *task, GTaskThreadFunc function)
{
  g_object_set_data (G_OBJECT (task), "tsan-function", (gpointer) function);
  __tsan_release (task);
  REAL (g_task_run_in_thread) (task, run_task);
}

void
g_task_return_boolean (GTask *task, gboolean result)
{
  __tsan_release (task);
  REAL (g_task_return_boolean) (task, result);
}

void
g_task_return_pointer (GTask *task, gpointer result, GDestroyNotify destroy)
{
  __tsan_release (task);
  REAL (g_task_return_pointer) (task, result, destroy);
}

void
g_task_return_error (GTask *task, GError *error)
{
  __tsan_release (task);
  REAL (g_task_return_error) (task, error);
}

gboolean
g_task_propagate_boolean (GTask *task, GError **error)
{
  __tsan_acquire (task);
  return REAL (g_task_propagate_boolean) (task, error);
}

gpointer
g_task_propagate_pointer (GTask *task, GError **error)
{
  __tsan_acquire (task);
  return REAL (g_task_propagate_pointer) (task, error);
}

/* Work in a pool comes after its push, and before the pool is freed. */
typedef struct
{
  GFunc function;
  gpointer user_data;
} Work;

static void
run_pooled (gpointer data, gpointer user_data)
{
  Work *work = user_data;

  __tsan_acquire (data);
  work->function (data, work->user_data);
  __tsan_release (work);
}

GThreadPool *
g_thread_pool_new (GFunc function, gpointer user_data, int n_threads, gboolean exclusive,
                   GError **error)
{
  if (is_ours (CALLER))
    {
      user_data = g_memdup2 (&(Work){ function, user_data }, sizeof (Work));
      function = run_pooled;
    }
  return REAL (g_thread_pool_new) (function, user_data, n_threads, exclusive, error);
}

void
g_thread_pool_free (GThreadPool *pool, gboolean immediate, gboolean wait)
{
  Work *work = pool->func == run_pooled && wait ? pool->user_data : NULL;

  REAL (g_thread_pool_free) (pool, immediate, wait);
  if (work != NULL)
    __tsan_acquire (work);
  g_free (work);
}

gboolean
g_thread_pool_push (GThreadPool *pool, gpointer data, GError **error)
{
  if (is_ours (CALLER))
    __tsan_release (data);
  return REAL (g_thread_pool_push) (pool, data, error);
}

/* An idle source takes its data to another thread's main loop. */
typedef struct
{
  GSourceFunc function;
  gpointer data;
  GDestroyNotify destroy;
} Idle;

static gboolean
run_idle (gpointer idle)
{
  __tsan_acquire (idle);
  return ((Idle *) idle)->function (((Idle *) idle)->data);
}

static void
free_idle (gpointer idle)
{
  __tsan_acquire (idle);
  ((Idle *) idle)->destroy (((Idle *) idle)->data);
  g_free (idle);
}

void
g_source_set_callback (GSource *source, GSourceFunc function, gpointer data, GDestroyNotify destroy)
{
  if (source->source_funcs == &g_idle_funcs && destroy != NULL && is_ours (CALLER))
    {
      data = g_memdup2 (&(Idle){ function, data, destroy }, sizeof (Idle));
      function = run_idle;
      destroy = free_idle;
      __tsan_release (data);
    }
  REAL (g_source_set_callback) (source, function, data, destroy);
}

gpointer
g_task_get_task_data (GTask *task)
{
  __tsan_acquire (task);
  return REAL (g_task_get_task_data) (task);
}

gboolean (g_once_init_enter) (volatile void *location)
{
  gboolean first = REAL (g_once_init_enter) (location);

  __tsan_acquire ((void *) location);
  return first;
}

void (g_once_init_leave) (volatile void *location, gsize result)
{
  __tsan_release ((void *) location);
  REAL (g_once_init_leave) (location, result);
}

void
g_async_queue_push (GAsyncQueue *queue, gpointer data)
{
  if (is_ours (CALLER))
    __tsan_release (queue);
  REAL (g_async_queue_push) (queue, data);
}

gpointer
g_async_queue_pop (GAsyncQueue *queue)
{
  gpointer data = REAL (g_async_queue_pop) (queue);

  if (is_ours (CALLER))
    __tsan_acquire (queue);
  return data;
}

void
g_cond_wait (GCond *cond, GMutex *mutex)
{
  gboolean ours = is_ours (CALLER);

  if (ours)
    __tsan_release (mutex);
  REAL (g_cond_wait) (cond, mutex);
  if (ours)
    __tsan_acquire (mutex);
}

gboolean
g_cond_wait_until (GCond *cond, GMutex *mutex, gint64 deadline)
{
  gboolean ours = is_ours (CALLER), signalled;

  if (ours)
    __tsan_release (mutex);
  signalled = REAL (g_cond_wait_until) (cond, mutex, deadline);
  if (ours)
    __tsan_acquire (mutex);
  return signalled;
}

/* As with an object. */
static _Thread_local GDestroyNotify clear_box;

static void
finish_box (gpointer box)
{
  __tsan_acquire (box);
  clear_box (box);
}

void
g_atomic_rc_box_release_full (gpointer box, GDestroyNotify clear)
{
  gboolean ours = clear != NULL && is_ours (CALLER);

  if (ours)
    {
      clear_box = clear;
      __tsan_release (box);
    }
  REAL (g_atomic_rc_box_release_full) (box, ours ? finish_box : clear);
}
