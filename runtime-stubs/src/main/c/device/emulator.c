/* Calls the functions of gpucc.runtime, by number. */
#include "emulator.h"

#include <dlfcn.h>
#include <libgen.h>
#include <stdatomic.h>
#include <stdio.h>

#include "jvm.h"

enum {
#define FUNCTION(part, symbol, parameters, arguments) NUMBER_##symbol,
#include "emulator_functions.h"
#undef FUNCTION
};

_Thread_local int emulator_device;

hipError_t emulated_hipSetDevice(int device) { return emulator_device = device, hipSuccess; }

static const char *_Atomic unannounced;

void emulator_announce(const char *reason) { unannounced = strdup(reason); }

/* Build tools run programs that ask only this, and read both of their output streams as the answer. */
static bool asks_for_devices(int function) {
  return function == NUMBER_gpuccChooseTarget || function == NUMBER_gpuccUseWatches || function == NUMBER_hipGetDeviceCount ||
         function == NUMBER_hipGetDevicePropertiesR0600 || function == NUMBER_hipDeviceGetAttribute ||
         function == NUMBER_hipDriverGetVersion || function == NUMBER_hipRuntimeGetVersion;
}

static hipError_t call(int function, void **arguments) {
  const char *reason = unannounced && !asks_for_devices(function) ? atomic_exchange(&unannounced, NULL) : NULL;
  if (reason) complain("%s; running on the emulator", reason);
  /* The printf of clang's kernels writes to the file descriptor, and must follow what the program printed. */
  if (function == NUMBER_hipModuleLaunchKernel || function == NUMBER_hipModuleLaunchCooperativeKernel) fflush(stdout);
  return (hipError_t)jvm_call(function, arguments, emulator_device);
}

#define FUNCTION(part, symbol, parameters, arguments) \
  hipError_t emulated_##symbol parameters { return call(NUMBER_##symbol, ADDRESSES arguments); }
#include "emulator_functions.h"
#undef FUNCTION

/* This library lies in the lib directory of gpucc's home. */
const char *emulator_home(void) {
  Dl_info self;
  dladdr((void *)emulator_home, &self);
  char *library = realpath(self.dli_fname, NULL);
  return library ? dirname(dirname(library)) : ".";
}

bool emulator_start(const char *target) {
  const char *chosen = getenv("GPUCC_EMULATOR_TARGET");
  return jvm_start(emulator_home()) && emulated_gpuccChooseTarget(chosen && *chosen ? chosen : target) == hipSuccess;
}
