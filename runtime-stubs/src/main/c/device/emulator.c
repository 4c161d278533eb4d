/* Calls the functions of gpucc.runtime, by number. */
#include "emulator.h"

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

static struct jvm_method entry = {"gpucc/runtime/NativeEntry", "(IJII)I"};

/* The living threads that have made a call. The emulator sees a deadlock only when all of them wait. */
static atomic_int callers;
static pthread_key_t is_caller;
static void forget_caller(void *unused) { callers--; }

struct call {
  int function, device, result;
  void **arguments;
};

static void dispatch(JNIEnv *env, void *context) {
  struct call *call = context;
  call->result = (*env)->CallStaticIntMethod(env, entry.class, entry.id, call->function, (jlong)call->arguments, call->device, (jint)callers);
  if (!(*env)->ExceptionCheck(env)) return;
  complain("internal error of the emulator");
  (*env)->ExceptionDescribe(env);
  abort();
}

/* `arguments` holds the address of each argument. */
static hipError_t call(int function, void **arguments) {
  const char *reason = unannounced && !asks_for_devices(function) ? atomic_exchange(&unannounced, NULL) : NULL;
  if (reason) complain("%s; running on the emulator", reason);
  /* The printf of clang's kernels writes to the file descriptor, and must follow what the program printed. */
  if (function == NUMBER_hipModuleLaunchKernel || function == NUMBER_hipModuleLaunchCooperativeKernel) fflush(stdout);
  if (!pthread_getspecific(is_caller) && !jvm_owns_this_thread()) {
    pthread_setspecific(is_caller, &callers);
    callers++;
  }
  struct call call = {function, emulator_device, .arguments = arguments};
  jvm_run(dispatch, &call);
  return (hipError_t)call.result;
}

#define FUNCTION(part, symbol, parameters, arguments) \
  hipError_t emulated_##symbol parameters { return call(NUMBER_##symbol, ADDRESSES arguments); }
#include "emulator_functions.h"
#undef FUNCTION

bool emulator_start(const char *target) {
  const char *chosen = getenv("GPUCC_EMULATOR_TARGET");
  if (!jvm_start(true)) return false;
  pthread_key_create(&is_caller, forget_caller);
  jvm_run(jvm_find, &entry);
  return entry.id && emulated_gpuccChooseTarget(chosen && *chosen ? chosen : target) == hipSuccess;
}
