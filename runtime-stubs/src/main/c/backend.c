/* Chooses between the GPU and the emulator, as GPUCC_DEVICE says. */
#include "backend.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct backend backend;
static hipError_t opened;
static bool emulated;

/* The structures in gpucc's headers are ROCm 6's, which ROCm 7 keeps. */
static void *load_rocm(const char **reason) {
  *reason = "libamdhip64 of ROCm 6 or 7 is not in the library path, $ROCM_PATH or /opt/rocm";
  static const char *const names[] = {"libamdhip64.so.7", "libamdhip64.so.6"};
  const char *root = getenv("ROCM_PATH");
  for (int under_root = 0; under_root < 2; under_root++) {
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
      char path[4096];
      snprintf(path, sizeof path, "%s/lib/%s", root ? root : "/opt/rocm", names[i]);
      /* Deep binding keeps ROCm's calls of its own functions from landing in this library. */
      void *library = dlopen(under_root ? path : names[i], RTLD_LAZY | RTLD_LOCAL | RTLD_DEEPBIND);
      if (library) return library;
      if (under_root && access(path, F_OK) == 0) *reason = strdup(dlerror());
    }
  }
  return NULL;
}

/* Gives the reason when there is no usable GPU. */
static const char *open_gpu(void) {
  const char *reason;
  void *library = load_rocm(&reason);
  if (!library) return reason;
#define FUNCTION(result, symbol, parameters, arguments) \
  if (!(*(void **)&backend.symbol = dlsym(library, #symbol))) return "ROCm's libamdhip64 lacks " #symbol;
#include "functions.h"
#undef FUNCTION
  int count = 0;
  return backend.hipGetDeviceCount(&count) == hipSuccess && count > 0 ? NULL : "ROCm reports no device";
}

static hipError_t choose(void) {
  const char *wanted = getenv("GPUCC_DEVICE");
  if (!wanted || !*wanted) {
    /* Without the kernel driver there is no need to pay for loading ROCm. */
    bool driver = access("/dev/kfd", F_OK) == 0 || access("/dev/dxg", F_OK) == 0;
    const char *reason = driver ? open_gpu() : "no AMD GPU found";
    if (!reason) return hipSuccess;
    fprintf(stderr, "gpucc: %s; running on the emulator\n", reason);
  } else if (strcmp(wanted, "gpu") == 0) {
    const char *reason = open_gpu();
    if (!reason) return hipSuccess;
    fprintf(stderr, "gpucc: GPUCC_DEVICE is gpu, but %s\n", reason);
    return hipErrorNoDevice;
  } else if (strcmp(wanted, "emulator") != 0) {
    fprintf(stderr, "gpucc: GPUCC_DEVICE is '%s'; it must be gpu or emulator\n", wanted);
    return hipErrorNoDevice;
  }
  emulated = true;
  return emulator_open() ? hipSuccess : hipErrorNotInitialized;
}

static void open_once(void) { opened = choose(); }

hipError_t backend_open(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, open_once);
  return opened;
}

bool backend_runs_any_target(void) {
  const char *target = getenv("GPUCC_EMULATOR_TARGET");
  return emulated && !(target && *target);
}
