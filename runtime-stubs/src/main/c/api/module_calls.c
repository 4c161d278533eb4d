/* The calls by which a program loads device code itself. */
#include <stdio.h>

#include "modules.h"

static hipError_t load(hipModule_t *handle, struct bytes image) {
  struct module *module;
  TRY(module_load(image, false, NULL, &module));
  *handle = module->handle;
  return hipSuccess;
}

hipError_t api_ModuleLoadData(hipModule_t *handle, const void *image) {
  TRY(usable());
  REQUIRE_VALID(handle && image);
  return load(handle, UNBOUNDED(image));
}

/* The options steer a compilation, and there is nothing left to compile. */
hipError_t api_ModuleLoadDataEx(hipModule_t *handle, const void *image, unsigned count, hipJitOption *options, void **values) {
  return api_ModuleLoadData(handle, image);
}

hipError_t api_ModuleLoad(hipModule_t *handle, const char *path) {
  TRY(usable());
  REQUIRE_VALID(handle && path);
  FILE *file = fopen(path, "rbe");
  REQUIRE(file, hipErrorFileNotFound);
  char *contents = NULL;
  size_t size = 0;
  for (size_t room = BUFSIZ; !feof(file) && !ferror(file); room *= 2) {
    contents = resized(contents, room, 1);
    size += fread(contents + size, 1, room - size, file);
  }
  hipError_t status = ferror(file) ? hipErrorFileNotFound : load(handle, (struct bytes){contents, size});
  fclose(file);
  free(contents);
  return status;
}

hipError_t api_ModuleUnload(hipModule_t handle) {
  struct module *module;
  TRY(module_find(handle, &module));
  ON_DEVICE(module->device);
  TRY(device_wait());
  return module_unload(module);
}

hipError_t api_ModuleGetFunction(hipFunction_t *found, hipModule_t handle, const char *name) {
  struct module *module;
  struct function *function;
  TRY(module_find(handle, &module));
  REQUIRE_VALID(found && name);
  ON_DEVICE(module->device);
  TRY(module_function(module, name, &function));
  *found = function->handle;
  return hipSuccess;
}

hipError_t api_ModuleGetGlobal(hipDeviceptr_t *address, size_t *size, hipModule_t handle, const char *name) {
  struct module *module;
  TRY(module_find(handle, &module));
  REQUIRE_VALID(name);
  ON_DEVICE(module->device);
  return module_variable(module, name, address ?: &(void *){0}, size ?: &(size_t){0});
}
