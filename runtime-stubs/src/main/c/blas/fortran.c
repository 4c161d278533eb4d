/* The Fortran interface of BLIS, which comes with gpucc, or else of the system's OpenBLAS. */
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>

#include "../device/emulator.h"
#include "cpu.h"

static void *library;

static void load(void) {
  char bundled[PATH_MAX];
  snprintf(bundled, sizeof bundled, "%s/lib/emulator/libblis.so", gpucc_home());
  /* Its routines call one another by name, and the program may have another BLAS, with other integers. */
  int flags = RTLD_LAZY | RTLD_LOCAL | (dlsym(RTLD_DEFAULT, "sgemm_") && !dlsym(RTLD_DEFAULT, "__sanitizer_print_stack_trace") ? RTLD_DEEPBIND : 0);
  library = dlopen(bundled, flags) ?: dlopen("libopenblas.so.0", flags);
  if (!library) complain("this gpucc was built without BLIS, so BLAS on the emulator needs OpenBLAS; install the package libopenblas0");
}

hipError_t fortran_open(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load);
  return library ? hipSuccess : hipErrorNotInitialized;
}

const char *letter_of_choice(int choice) {
  static const char *const letters[] = {"NTC", "UL", "NU", "LR"};
  return &letters[(choice - OP_N) / 10][(choice - OP_N) % 10];
}

number fortran_call(const char *name, hipDataType type, const struct parameter *result, const void *const a[MOST_FORTRAN_ARGUMENTS]) {
  char symbol[17];
  spell_routine(symbol, name, type);
  void *function = dlsym(library, strcat(symbol, "_"));
  if (!function) {
    complain("the BLAS of the emulator has no %s", symbol);
    abort();
  }
#define CALL(Result) ((Result(*)(const void *, ...))function)(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12], a[13])
  if (!result) return CALL(void), 0;
  if (result->role == INDEX) return CALL(int);
  switch (result->is_real ? real_type(type) : type) {
  case HIP_R_32F: return CALL(float);
  case HIP_R_64F: return CALL(double);
  case HIP_C_32F: return CALL(float complex);
  default: return CALL(double complex);
  }
}
