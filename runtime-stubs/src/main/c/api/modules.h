/* Device code that a device has loaded, whether the program registered it or loads it by a call.
   The program holds the device's own handles. */
#ifndef GPUCC_MODULES_H
#define GPUCC_MODULES_H

#include "../image/image.h"
#include "runtime.h"

/* Where a managed variable lives. The code reaches it through a pointer of its name. */
struct managed {
  char *name;
  void *storage;
  size_t size;
  void *block; /* the allocation around the storage, if this record owns it */
  SLIST_ENTRY(managed) link;
};
SLIST_HEAD(managed_list, managed);

struct function {
  hipFunction_t handle;
  struct module *module;
  char *name;
  const struct kernel_layout *layout; /* null if the code was compressed */
  int max_threads, shared_bytes, max_dynamic_shared_bytes, carveout;
  bool is_parent; /* It may launch others. */
  uint64_t name_hash;
  SLIST_ENTRY(function) link;
};

struct module {
  hipModule_t handle;
  int device;
  int architecture; /* __CUDA_ARCH__, or 0 if that is not known */
  char *own_image;
  bool has_parents;
  struct kernel_layouts layouts;
  struct managed_list managed;
  SLIST_HEAD(, function) functions;
  /* Those that the program has asked for. */
  void **variables;
  size_t variable_count;
  /* A pointer to this module, which unloading it clears. */
  struct module **holder;
  uint64_t serial; /* no two loads have the same */
  LIST_ENTRY(module) link;
};

/* Guards modules and what is registered. A thread may take it again. */
extern pthread_mutex_t modules_lock;

/* Loads the code for the current device from a bundle or a code object. `registered` has the
   managed variables that exist already. An image that is not `lasting` is copied. */
hipError_t module_load(struct bytes image, bool lasting, const struct managed_list *registered, struct module **module);

/* No work may be using it. */
hipError_t module_unload(struct module *module);
hipError_t module_function(struct module *module, const char *name, struct function **function);
hipError_t module_variable(struct module *module, const char *name, void **address, size_t *size);
hipError_t module_find(hipModule_t handle, struct module **module);
hipError_t function_find(hipFunction_t handle, struct function **function);

/* Tells the current device's modules where the heap and the printf buffer now are. */
hipError_t modules_reconnect(void);
void modules_reset(void);

/* Managed variables. ROCm would give each load its own copy of one, so it is kept from finding them. */
bool managed_are_in(struct bytes file);
void managed_hide(struct bytes own_file, struct managed_list *found);
hipError_t managed_connect(struct module *module, const struct managed_list *registered);
hipError_t managed_allocate(struct managed *managed, size_t alignment);
struct managed *managed_find(const struct managed_list *list, const char *name);
void managed_free(struct managed_list *list);

#endif
