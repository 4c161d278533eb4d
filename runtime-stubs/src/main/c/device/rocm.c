/* ROCm's libamdhip64 as the device. */
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "backend.h"

/* Before 6.4.1, ROCm cuts a kernel's dynamic stack to 16 KiB and says nothing. Its version number
   does not tell 6.4.0 from 6.4.1. */
enum { CLAMPED_STACK = 16 << 10, UNCLAMPED_STACK = (128 << 10) - 16, FIRST_UNCLAMPED_VERSION = 60500000 };
enum { FIRST_VERSION_TO_IMPORT_BY_VALUE = 70100000 };

static void *library;

/* Runs just before ROCm's own destructors. Later calls get CUDA's answer for that time. */
static void leave_rocm(void) { backend_close(hipErrorDeinitialized); }

/* The structures in gpucc's headers are ROCm 6's, which ROCm 7 keeps. ROCm calls a few of its own
   public functions, and finds this library's. Those take ROCm's handles, so that does no harm, and
   spares us RTLD_DEEPBIND, which sanitizers and other allocators do not survive. */
const char *rocm_load(void) {
  static const char *const names[] = {"libamdhip64.so.7", "libamdhip64.so.6"};
  static char reason[PATH_MAX];
  if (library) return NULL;
  strcpy(reason, "libamdhip64 of ROCm 6 or 7 is not in the library path, $ROCM_PATH or /opt/rocm");
  const char *root = getenv("ROCM_PATH");
  for (int under_root = 0; under_root < 2; under_root++) {
    for (size_t i = 0; i < COUNT(names); i++) {
      char path[PATH_MAX];
      snprintf(path, sizeof path, "%s/lib/%s", root ? root : "/opt/rocm", names[i]);
      library = dlopen(under_root ? path : names[i], RTLD_LAZY | RTLD_LOCAL);
      if (library) {
        atexit(leave_rocm);
        return NULL;
      }
      if (under_root && access(path, F_OK) == 0) snprintf(reason, sizeof reason, "%s", dlerror());
    }
  }
  return reason;
}

#define FUNCTION(part, symbol, parameters, arguments)         \
  static hipError_t missing_##symbol parameters {             \
    static bool told;                                         \
    if (!told) complain("this ROCm has no " #symbol);         \
    told = true;                                              \
    return hipErrorNotSupported;                              \
  }
#include "functions.h"
#undef FUNCTION

const char *rocm_open(void) {
  const char *reason = rocm_load();
  if (reason) return reason;
#define FUNCTION(part, symbol, parameters, arguments) \
  if (!(*(void **)&backend.symbol = dlsym(library, #symbol))) backend.symbol = missing_##symbol;
#include "functions.h"
#undef FUNCTION
  int count = 0, version = 0;
  if (backend.hipGetDeviceCount(&count) != hipSuccess || count == 0) return "ROCm reports no device";
  backend.hipRuntimeGetVersion(&version);
  backend.largest_stack = version < FIRST_UNCLAMPED_VERSION ? CLAMPED_STACK : UNCLAMPED_STACK;
  backend.imports_by_address = version < FIRST_VERSION_TO_IMPORT_BY_VALUE;
  return NULL;
}
