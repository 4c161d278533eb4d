/* The emulator as the device. */
#include "emulator.h"

enum { LARGEST_STACK = 128 << 10 };

static hipError_t free_unshared(void *start) {
  emulator_unshare(start);
  return emulated_hipFree(start);
}

bool emulator_open(const char *target) {
  const char *check = getenv("GPUCC_CHECK"), *chosen = getenv("GPUCC_EMULATOR_TARGET");
  struct watch *watches = check && strcmp(check, "race") == 0 ? watch_install() : NULL;
  if (!emulator_start(target)) return false;
  if (watches) emulated_gpuccUseWatches(watches, WATCHES);
#define FUNCTION(part, symbol, parameters, arguments) backend.symbol = emulated_##symbol;
#include "functions.h"
#undef FUNCTION
  backend.hipFree = free_unshared;
  backend.is_emulator = true;
  backend.runs_any_target = !chosen || !*chosen;
  backend.largest_stack = LARGEST_STACK;
  backend.describe_trap = emulated_gpuccDescribeTrap;
  backend.recover = emulated_gpuccRecover;
  return true;
}
