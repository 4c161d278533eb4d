/* NVRTC: compiles CUDA inside the program. Link with -lnvrtc. */
#ifndef __NVRTC_H__
#define __NVRTC_H__

#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
#define __GPUCC_FOR_NVRTC
#define __GPUCC_ROW(name, value) NVRTC_##name = value,
#include "gpucc/api/rtc_results.def"
#undef __GPUCC_ROW
#undef __GPUCC_FOR_NVRTC
} nvrtcResult;

typedef struct _nvrtcProgram *nvrtcProgram;

const char *nvrtcGetErrorString(nvrtcResult result);
nvrtcResult nvrtcVersion(int *major, int *minor);
nvrtcResult nvrtcGetNumSupportedArchs(int *count);
nvrtcResult nvrtcGetSupportedArchs(int *architectures);

nvrtcResult nvrtcCreateProgram(nvrtcProgram *program, const char *source, const char *name, int headerCount,
                               const char *const *headers, const char *const *headerNames);
nvrtcResult nvrtcDestroyProgram(nvrtcProgram *program);
nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char *expression);
nvrtcResult nvrtcSetFlowCallback(nvrtcProgram program, int (*callback)(void *, void *), void *payload);
nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int optionCount, const char *const *options);

nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char *expression, const char **symbol);
nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char *log);
nvrtcResult nvrtcGetPTXSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetPTX(nvrtcProgram program, char *text);
nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char *code);
nvrtcResult nvrtcGetLTOIRSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetLTOIR(nvrtcProgram program, char *code);
nvrtcResult nvrtcGetNVVMSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetNVVM(nvrtcProgram program, char *code);
nvrtcResult nvrtcGetOptiXIRSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetOptiXIR(nvrtcProgram program, char *code);

/* gpucc makes no precompiled headers, so it needs no heap for them. */
nvrtcResult nvrtcGetPCHHeapSize(size_t *size);
nvrtcResult nvrtcSetPCHHeapSize(size_t size);
nvrtcResult nvrtcGetPCHCreateStatus(nvrtcProgram program);
nvrtcResult nvrtcGetPCHHeapSizeRequired(nvrtcProgram program, size_t *size);

#ifdef __cplusplus
}
#endif

#if defined(NVRTC_GET_TYPE_NAME) && NVRTC_GET_TYPE_NAME && !defined(__GPUCC_DEVICE__)
#include <cxxabi.h>

#include <string>
#include <typeinfo>

inline nvrtcResult nvrtcGetTypeName(const std::type_info &type, std::string *name) {
  char *text = abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr);
  if (!text) return NVRTC_ERROR_INTERNAL_ERROR;
  *name = text;
  free(text);
  return NVRTC_SUCCESS;
}

/* typeid drops const and references, but not inside a template's arguments. */
template <class> struct __gpucc_named {};
template <class T> nvrtcResult nvrtcGetTypeName(std::string *name) {
  nvrtcResult result = nvrtcGetTypeName(typeid(__gpucc_named<T>), name);
  if (result == NVRTC_SUCCESS) name->erase(0, name->find('<') + 1).pop_back();
  return result;
}
#endif

#endif
