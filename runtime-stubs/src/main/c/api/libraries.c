/* CUDA 12's libraries. A library is a module of the device that loaded it, and its kernels are that module's functions. */
#include "jit.h"
#include "modules.h"

hipError_t cuda_LibraryLoadData(cudaLibrary_t *library, const void *image, cudaJitOption *jit_options, void **jit_values, unsigned jit_count,
                                cudaLibraryOption *options, void **values, unsigned count) {
  return module_load_data(library, image, (struct jit_options){jit_count, (CUjit_option *)jit_options, jit_values});
}

hipError_t cuda_LibraryLoadFromFile(cudaLibrary_t *library, const char *path, cudaJitOption *jit_options, void **jit_values,
                                    unsigned jit_count, cudaLibraryOption *options, void **values, unsigned count) {
  return module_load_file(library, path, (struct jit_options){jit_count, (CUjit_option *)jit_options, jit_values});
}

hipError_t cuda_LibraryUnload(cudaLibrary_t library) { return api_ModuleUnload(library); }
hipError_t cuda_LibraryGetKernel(cudaKernel_t *kernel, cudaLibrary_t library, const char *name) { return api_ModuleGetFunction(kernel, library, name); }
hipError_t cuda_GetKernel(cudaKernel_t *handle, const void *kernel) { return api_GetFuncBySymbol(handle, kernel); }

hipError_t cuda_LibraryGetGlobal(void **address, size_t *size, cudaLibrary_t library, const char *name) {
  return api_ModuleGetGlobal(address, size, library, name);
}

hipError_t cuda_LibraryGetManaged(void **address, size_t *size, cudaLibrary_t library, const char *name) {
  return api_ModuleGetGlobal(address, size, library, name);
}

hipError_t cuda_LibraryGetKernelCount(unsigned *count, cudaLibrary_t library) {
  struct module *module;
  return module_find(library, &module) ?: GIVE(count, module->layouts.count);
}

hipError_t cuda_LibraryEnumerateKernels(cudaKernel_t *kernels, unsigned count, cudaLibrary_t library) {
  struct module *module;
  TRY(module_find(library, &module));
  for (size_t i = 0; i < count && i < module->layouts.count; i++) TRY(api_ModuleGetFunction(&kernels[i], library, module->layouts.each[i].name));
  return hipSuccess;
}

hipError_t cuda_KernelSetAttributeForDevice(cudaKernel_t kernel, cudaFuncAttribute attribute, int value, int device) {
  return device_check(device) ?: api_FuncSetAttribute(kernel, (hipFuncAttribute)attribute, value);
}
