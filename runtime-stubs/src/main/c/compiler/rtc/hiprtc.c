/* libhiprtc.so. Its links are those of CUDA's driver API, whose options have the same numbers. */
#pragma GCC visibility push(default)
#include <cuda.h>
#include <hip/hiprtc.h>
#pragma GCC visibility pop

#include "program.h"

const char *hiprtcGetErrorString(hiprtcResult result) {
  switch (result) {
#define __GPUCC_FOR_HIPRTC
#define __GPUCC_ROW(name, value) \
  case value: return "HIPRTC_" #name;
#include <gpucc/api/rtc_results.def>
  }
  return "Invalid HIPRTC error code";
}

/* What ROCm 6 says. */
hiprtcResult hiprtcVersion(int *major, int *minor) {
  if (!major || !minor) return HIPRTC_ERROR_INVALID_INPUT;
  *major = 9;
  *minor = 0;
  return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcCreateProgram(hiprtcProgram *program, const char *source, const char *name, int count, const char *const *headers,
                                 const char *const *names) {
  return program_create((void **)program, "hip", source, name, count, headers, names);
}

hiprtcResult hiprtcDestroyProgram(hiprtcProgram *program) { return program ? program_destroy((void **)program) : HIPRTC_ERROR_INVALID_INPUT; }
hiprtcResult hiprtcAddNameExpression(hiprtcProgram program, const char *expression) { return program_add_expression(program, expression); }

/* For ROCm a wrong option is a failed compile, after which programs print the log. */
hiprtcResult hiprtcCompileProgram(hiprtcProgram program, int count, const char *const *options) {
  hiprtcResult result = program_compile(program, count, options);
  return result == HIPRTC_ERROR_INVALID_OPTION ? HIPRTC_ERROR_COMPILATION : result;
}

hiprtcResult hiprtcGetLoweredName(hiprtcProgram program, const char *expression, const char **symbol) {
  return program_symbol(program, expression, symbol);
}

#define OUTPUT(name, part)                                                                                                        \
  hiprtcResult hiprtcGet##name##Size(hiprtcProgram program, size_t *size) { return program_size(program, part, false, size); } \
  hiprtcResult hiprtcGet##name(hiprtcProgram program, char *to) { return program_copy(program, part, false, to); }
/* ROCm's log has no 0 at its end, and programs take a size of 0 for an empty one. */
OUTPUT(ProgramLog, "log")
OUTPUT(Code, "code")
OUTPUT(Bitcode, "relocatable")

/* Unlike CUDA, ROCm needs the program's arrays only during the call. */
struct ihiprtcLinkState {
  hiprtcLinkState key;
  CUlinkState link;
  void *values[HIPRTC_JIT_NUM_OPTIONS];
};

static struct index links = EMPTY_INDEX;

hiprtcResult hiprtcLinkCreate(unsigned count, hiprtcJIT_option *options, void **values, hiprtcLinkState *created) {
  if (!created || (count > 0 && (!options || !values))) return HIPRTC_ERROR_INVALID_INPUT;
  hiprtcLinkState state = zeroed(sizeof *state);
  CUjit_option names[HIPRTC_JIT_NUM_OPTIONS];
  for (unsigned i = 0; i < COUNT(names); i++) names[i] = i;
  for (unsigned i = 0; i < count; i++) {
    if ((unsigned)options[i] < COUNT(names)) state->values[options[i]] = values[i];
  }
  if (cuLinkCreate(COUNT(names), names, state->values, &state->link) != CUDA_SUCCESS) {
    free(state);
    return HIPRTC_ERROR_PROGRAM_CREATION_FAILURE;
  }
  *created = state->key = state;
  index_add(&links, state);
  return HIPRTC_SUCCESS;
}

static bool takes(hiprtcLinkState state, hiprtcJITInputType type) {
  return index_find(&links, state) && type >= HIPRTC_JIT_INPUT_LLVM_BITCODE && type <= HIPRTC_JIT_INPUT_LLVM_ARCHIVES_OF_BUNDLED_BITCODE;
}

hiprtcResult hiprtcLinkAddFile(hiprtcLinkState state, hiprtcJITInputType type, const char *path, unsigned count, hiprtcJIT_option *options,
                               void **values) {
  if (!takes(state, type) || !path) return HIPRTC_ERROR_INVALID_INPUT;
  return cuLinkAddFile(state->link, CU_JIT_INPUT_OBJECT, path, 0, NULL, NULL) ? HIPRTC_ERROR_PROGRAM_CREATION_FAILURE : HIPRTC_SUCCESS;
}

hiprtcResult hiprtcLinkAddData(hiprtcLinkState state, hiprtcJITInputType type, void *image, size_t size, const char *name, unsigned count,
                               hiprtcJIT_option *options, void **values) {
  if (!takes(state, type) || !image || size == 0) return HIPRTC_ERROR_INVALID_INPUT;
  return cuLinkAddData(state->link, CU_JIT_INPUT_OBJECT, image, size, name, 0, NULL, NULL) ? HIPRTC_ERROR_PROGRAM_CREATION_FAILURE
                                                                                           : HIPRTC_SUCCESS;
}

hiprtcResult hiprtcLinkComplete(hiprtcLinkState state, void **code, size_t *size) {
  if (!index_find(&links, state) || !code || !size) return HIPRTC_ERROR_INVALID_INPUT;
  return cuLinkComplete(state->link, code, size) ? HIPRTC_ERROR_LINKING : HIPRTC_SUCCESS;
}

hiprtcResult hiprtcLinkDestroy(hiprtcLinkState state) {
  if (!index_find(&links, state)) return HIPRTC_ERROR_INVALID_INPUT;
  index_remove(&links, state);
  cuLinkDestroy(state->link);
  free(state);
  return HIPRTC_SUCCESS;
}
