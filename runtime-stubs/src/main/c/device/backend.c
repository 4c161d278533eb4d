/* Chooses between the GPU and the emulator, as GPUCC_DEVICE says. */
#include "backend.h"

#include <stdatomic.h>
#include <unistd.h>

struct backend backend;
static _Atomic hipError_t status = hipErrorNotInitialized;

hipError_t backend_status(void) { return status; }

#define FUNCTION(part, symbol, parameters, arguments) \
  static hipError_t closed_##symbol parameters { return status; }
#include "functions.h"
#undef FUNCTION

void backend_close(hipError_t reason) {
  status = reason;
#define FUNCTION(part, symbol, parameters, arguments) backend.symbol = closed_##symbol;
#include "functions.h"
#undef FUNCTION
  backend.describe_trap = NULL;
  backend.recover = NULL;
}

static const char *wanted_device(void) {
  const char *wanted = getenv("GPUCC_DEVICE");
  return wanted ? wanted : "";
}

/* Without the kernel driver there is no need to pay for loading ROCm. */
bool may_use_gpu(void) {
  if (*wanted_device()) return strcmp(wanted_device(), "gpu") == 0;
  return access("/dev/kfd", F_OK) == 0 || access("/dev/dxg", F_OK) == 0;
}

/* Exit undoes things in the reverse of their order, so a ROCm that is loaded before the program's
   constructors run is still there for its destructors. */
__attribute__((constructor)) static void load_early(void) {
  if (may_use_gpu()) rocm_load();
}

static hipError_t choose(const char *target) {
  const char *wanted = wanted_device(), *reason = may_use_gpu() ? rocm_open() : "no AMD GPU found";
  if (!reason) return hipSuccess;
  if (!*wanted) {
    emulator_announce(reason);
  } else if (strcmp(wanted, "gpu") == 0) {
    complain("GPUCC_DEVICE is gpu, but %s", reason);
    return hipErrorNoDevice;
  } else if (strcmp(wanted, "emulator") != 0) {
    complain("GPUCC_DEVICE is '%s'; it must be gpu or emulator", wanted);
    return hipErrorNoDevice;
  }
  return emulator_open(target) ? hipSuccess : hipErrorNotInitialized;
}

/* A child has neither the emulator's threads nor the GPU's queues. */
static void close_in_child(void) { backend_close(hipErrorNotInitialized); }

void backend_open(const char *(*target)(void)) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static atomic_bool chosen;
  if (chosen) return;
  LOCKED(&lock);
  if (chosen) return;
  if (status != hipErrorDeinitialized) status = choose(target());
  if (status != hipSuccess) backend_close(status);
  pthread_atfork(NULL, NULL, close_in_child);
  chosen = true;
}
