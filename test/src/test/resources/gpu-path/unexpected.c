/* The rest of the stand-in: every function that recorder.c does not define reports its call. */
#include <stdio.h>

#define __GPUCC_ADAPTED __GPUCC_FORWARDED
#define __GPUCC_FORWARDED(name, parameters, arguments) \
  __attribute__((weak)) int hip##name(void) { return puts("unexpected hip" #name); }
#include <gpucc/api/functions.def>
#include <gpucc/api/hip_functions.def>
