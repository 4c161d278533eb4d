#include "modules.h"

#include <gpucc/child_work.h>

#include "allocations.h"
#include "services.h"

pthread_mutex_t modules_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static struct index modules_by_handle = EMPTY_INDEX, functions_by_handle = EMPTY_INDEX;
static LIST_HEAD(, module) modules;

static hipError_t connect_services(struct module *module) {
  static const struct {
    const char *variable;
    hipError_t (*connect)(struct connection *connection);
  } services[] = {{"__gpucc_heap", heap_connect}, {"__gpucc_console", console_connect}, {"__gpucc_trap_report", traps_connect},
                  {"__gpucc_children", children_connect}};
  for (size_t i = 0; i < COUNT(services); i++) {
    void *address;
    size_t size;
    struct connection connection;
    if (backend.hipModuleGetGlobal(&address, &size, module->handle, services[i].variable) != hipSuccess) continue;
    REQUIRE(size <= sizeof connection, hipErrorInvalidImage);
    module->has_parents |= services[i].connect == children_connect;
    TRY(services[i].connect(&connection));
    TRY(private_copy(address, &connection, size));
  }
  return hipSuccess;
}

static void discard(struct module *module) {
  managed_free(&module->managed);
  layouts_free(module->layouts);
  free(module->variables);
  free(module->own_image);
  free(module);
}

static hipError_t load_code(struct bytes image, bool lasting, struct module **loaded) {
  struct bytes file = code_object_extent(image);
  if (!file.start && !bundle_is_compressed(image)) {
    complain("cannot load device code: it is no AMDGPU code object, or is cut short");
    return hipErrorInvalidImage;
  }
  static uint64_t loads;
  struct module *module = NEW(struct module, .device = current_device(), .serial = ++loads, .layouts = layouts_read(file));
  if (file.start && (!lasting || managed_are_in(file))) {
    image.start = file.start = module->own_image = duplicate(file.start, file.size);
    managed_hide(file, &module->managed);
  }
  hipError_t status = backend.hipModuleLoadData(&module->handle, image.start);
  if (status == hipSuccess) *loaded = module;
  else discard(module);
  return status;
}

static void complain_of_target(struct bytes bundle, const char *device) {
  char *targets;
  size_t size;
  FILE *list = open_memstream(&targets, &size);
  for (struct bundle_entry entry = bundle_entries(bundle); bundle_advance(&entry);) fprintf(list, "%s, ", entry.target);
  fclose(list);
  /* ROCm's own complaint names neither the target nor the remedy. */
  complain("this program has device code for %sbut the GPU is %s; compile it with --offload-arch=%.*s", targets, device,
           (int)strcspn(device, ":"), device);
  free(targets);
}

/* A generic target covers several processors, so the device must judge it. */
static hipError_t load_fitting_code(struct bytes image, bool lasting, struct module **module) {
  struct bundle_entry first = bundle_entries(image);
  if (!bundle_advance(&first)) return load_code(image, lasting, module);
  const hipDeviceProp_t *properties;
  TRY(device_properties(current_device(), &properties));
  for (struct bundle_entry entry = bundle_entries(image); bundle_advance(&entry);) {
    if (target_runs_on(entry.target, properties->gcnArchName)) return load_code(entry.code, lasting, module);
  }
  for (struct bundle_entry entry = bundle_entries(image); bundle_advance(&entry);) {
    if (strstr(entry.target, "-generic") && load_code(entry.code, lasting, module) == hipSuccess) return hipSuccess;
  }
  if (backend.runs_any_target) return load_code(first.code, lasting, module);
  complain_of_target(image, properties->gcnArchName);
  return hipErrorNoBinaryForGpu;
}

hipError_t module_load(struct bytes image, bool lasting, const struct managed_list *registered, struct module **loaded) {
  LOCKED(&modules_lock);
  struct module *module;
  TRY(stack_prepare());
  TRY(load_fitting_code(image, lasting, &module));
  index_add(&modules_by_handle, module);
  LIST_INSERT_HEAD(&modules, module, link);
  hipError_t status = connect_services(module) ?: managed_connect(module, registered);
  if (status == hipSuccess) *loaded = module;
  else module_unload(module);
  return status;
}

hipError_t module_unload(struct module *module) {
  LOCKED(&modules_lock);
  if (module->holder) *module->holder = NULL;
  for (struct function *function; (function = SLIST_FIRST(&module->functions));) {
    SLIST_REMOVE_HEAD(&module->functions, link);
    index_remove(&functions_by_handle, function);
    free(function->name);
    free(function);
  }
  for (size_t i = 0; i < module->variable_count; i++) allocation_forget(module->variables[i]);
  index_remove(&modules_by_handle, module);
  LIST_REMOVE(module, link);
  hipError_t status = backend.hipModuleUnload(module->handle);
  discard(module);
  return status;
}

static bool is_parent(const struct module *module, const char *kernel) {
  char mark[strlen(kernel) + sizeof ".parent"];
  strcpy(stpcpy(mark, kernel), ".parent");
  return module->has_parents && backend.hipModuleGetGlobal(&(void *){0}, &(size_t){0}, module->handle, mark) == hipSuccess;
}

hipError_t module_function(struct module *module, const char *name, struct function **found) {
  LOCKED(&modules_lock);
  struct function function = {.module = module, .layout = layouts_find(module->layouts, name), .carveout = -1};
  const hipDeviceProp_t *properties;
  TRY(backend.hipModuleGetFunction(&function.handle, module->handle, name));
  if ((*found = index_find(&functions_by_handle, function.handle))) return hipSuccess;
  TRY(backend.hipFuncGetAttribute(&function.max_threads, HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function.handle));
  TRY(backend.hipFuncGetAttribute(&function.shared_bytes, HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, function.handle));
  TRY(device_properties(module->device, &properties));
  function.max_dynamic_shared_bytes = properties->sharedMemPerBlockOptin - function.shared_bytes;
  function.name = duplicate(name, strlen(name) + 1);
  function.name_hash = __gpucc_name_hash(name);
  function.is_parent = is_parent(module, name);
  *found = index_add(&functions_by_handle, duplicate(&function, sizeof function));
  SLIST_INSERT_HEAD(&module->functions, *found, link);
  return hipSuccess;
}

hipError_t module_variable(struct module *module, const char *name, void **address, size_t *size) {
  LOCKED(&modules_lock);
  const struct managed *managed = managed_find(&module->managed, name);
  if (managed) {
    *address = managed->storage;
    *size = managed->size;
    return hipSuccess;
  }
  TRY(backend.hipModuleGetGlobal(address, size, module->handle, name));
  if (*size == 0 || allocation_at(*address).start) return hipSuccess;
  allocation_add((struct allocation){*address, *size, hipMemoryTypeDevice, VARIABLE, module->device});
  module->variables = resized(module->variables, module->variable_count + 1, sizeof *address);
  module->variables[module->variable_count++] = *address;
  return hipSuccess;
}

hipError_t function_find(hipFunction_t handle, struct function **function) {
  TRY(usable());
  *function = index_find(&functions_by_handle, handle);
  return *function ? hipSuccess : hipErrorInvalidHandle;
}

hipError_t modules_reconnect(void) {
  LOCKED(&modules_lock);
  struct module *module;
  LIST_FOREACH(module, &modules, link) {
    if (module->device == current_device()) TRY(connect_services(module));
  }
  return hipSuccess;
}

void modules_reset(void) {
  LOCKED(&modules_lock);
  for (struct module *module = LIST_FIRST(&modules), *next; module; module = next) {
    next = LIST_NEXT(module, link);
    if (module->device == current_device()) module_unload(module);
  }
}

hipError_t module_find(hipModule_t handle, struct module **module) {
  TRY(usable());
  *module = index_find(&modules_by_handle, handle);
  return *module ? hipSuccess : hipErrorInvalidHandle;
}
