/* A libFuzzer target for the reader that TARGET names. `./dev fuzz` builds and runs them. */
#include "check.h"
#include "qp-registry.h"

int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

/* The plugins must be loaded before libFuzzer counts the code that it is to cover. */
int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
  qp_registry_get_default ();
  return 0;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  check_input (TARGET, data, size);
  return 0;
}
