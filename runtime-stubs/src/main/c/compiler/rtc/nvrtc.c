/* libnvrtc.so */
#pragma GCC visibility push(default)
#include <nvrtc.h>
#pragma GCC visibility pop

#include <cuda.h>

#include "program.h"

static const int ARCHITECTURES[] = {75, 80, 86, 87, 89};

const char *nvrtcGetErrorString(nvrtcResult result) {
  switch (result) {
#define __GPUCC_FOR_NVRTC
#define __GPUCC_ROW(name, value) \
  case value: return "NVRTC_" #name;
#include <gpucc/api/rtc_results.def>
  }
  return "NVRTC_ERROR unknown";
}

nvrtcResult nvrtcVersion(int *major, int *minor) {
  if (!major || !minor) return NVRTC_ERROR_INVALID_INPUT;
  *major = CUDA_VERSION / 1000;
  *minor = CUDA_VERSION % 1000 / 10;
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetNumSupportedArchs(int *count) { return count ? *count = COUNT(ARCHITECTURES), NVRTC_SUCCESS : NVRTC_ERROR_INVALID_INPUT; }

nvrtcResult nvrtcGetSupportedArchs(int *architectures) {
  return architectures ? memcpy(architectures, ARCHITECTURES, sizeof ARCHITECTURES), NVRTC_SUCCESS : NVRTC_ERROR_INVALID_INPUT;
}

nvrtcResult nvrtcCreateProgram(nvrtcProgram *program, const char *source, const char *name, int count, const char *const *headers,
                               const char *const *names) {
  return program_create((void **)program, "cuda", source, name, count, headers, names);
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram *program) { return program_destroy((void **)program); }
nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char *expression) { return program_add_expression(program, expression); }

nvrtcResult nvrtcSetFlowCallback(nvrtcProgram handle, int (*callback)(void *, void *), void *payload) {
  struct program *program = program_of(handle);
  if (!program) return NVRTC_ERROR_INVALID_PROGRAM;
  if (!callback) return NVRTC_ERROR_INVALID_INPUT;
  program->callback = callback;
  program->payload = payload;
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram handle, int count, const char *const *options) {
  struct program *program = program_of(handle);
  if (program && program->callback && program->callback(program->payload, NULL) == 1) return NVRTC_ERROR_CANCELLED;
  return program_compile(handle, count, options);
}

nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char *expression, const char **symbol) {
  return program_symbol(program, expression, symbol);
}

#define OUTPUT(name, part, is_text)                                                                                              \
  nvrtcResult nvrtcGet##name##Size(nvrtcProgram program, size_t *size) { return program_size(program, part, is_text, size); } \
  nvrtcResult nvrtcGet##name(nvrtcProgram program, char *to) { return program_copy(program, part, is_text, to); }
OUTPUT(ProgramLog, "log", true)
OUTPUT(PTX, "ptx", true)
OUTPUT(CUBIN, "code", false)
OUTPUT(LTOIR, "relocatable", false)
OUTPUT(NVVM, "relocatable", false)
/* The option that asks for this is refused, so it is always empty. */
OUTPUT(OptiXIR, "optix", false)

static _Atomic size_t heap_size;

nvrtcResult nvrtcGetPCHHeapSize(size_t *size) { return size ? *size = heap_size, NVRTC_SUCCESS : NVRTC_ERROR_INVALID_INPUT; }

nvrtcResult nvrtcSetPCHHeapSize(size_t size) {
  heap_size = size;
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetPCHCreateStatus(nvrtcProgram program) {
  return program_of(program) ? NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED : NVRTC_ERROR_INVALID_PROGRAM;
}

nvrtcResult nvrtcGetPCHHeapSizeRequired(nvrtcProgram program, size_t *size) { return program_size(program, "pch", false, size); }
