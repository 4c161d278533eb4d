/* A __managed__ variable x is two symbols of a code object: a pointer x, which the library sets, and
   the initial value x.managed. */
#include "allocations.h"
#include "modules.h"
#include "services.h"

static const char POSTFIX[] = ".managed", HIDDEN_POSTFIX[] = "$managed";

static char *postfix_of(const char *name) {
  char *dot = strrchr(name, '.');
  return dot && strcmp(dot, POSTFIX) == 0 ? dot : NULL;
}

static void note(const char *name, void *any) { *(bool *)any |= postfix_of(name) != NULL; }

bool managed_are_in(struct bytes file) {
  bool any = false;
  code_object_variables(file, note, &any);
  return any;
}

struct managed *managed_find(const struct managed_list *list, const char *name) {
  struct managed *managed = list ? SLIST_FIRST(list) : NULL;
  while (managed && strcmp(managed->name, name) != 0) managed = SLIST_NEXT(managed, link);
  return managed;
}

static void hide(const char *name, void *context) {
  struct managed_list *found = context;
  char *postfix = postfix_of(name);
  if (!postfix) return;
  *postfix = 0;
  if (!managed_find(found, name)) {
    struct managed *managed = NEW(struct managed, .name = duplicate(name, strlen(name) + 1));
    SLIST_INSERT_HEAD(found, managed, link);
  }
  *postfix = *HIDDEN_POSTFIX;
}

void managed_hide(struct bytes own_file, struct managed_list *found) { code_object_variables(own_file, hide, found); }

hipError_t managed_allocate(struct managed *managed, size_t alignment) {
  TRY(backend.hipMallocManaged(&managed->block, managed->size + alignment, hipMemAttachGlobal));
  managed->storage = (void *)(((uintptr_t)managed->block + alignment - 1) / alignment * alignment);
  allocation_add((struct allocation){managed->storage, managed->size, hipMemoryTypeManaged, VARIABLE, current_device()});
  return hipSuccess;
}

/* Its place in the code object shows how the variable must be aligned. */
static hipError_t create(struct module *module, struct managed *managed) {
  enum { LARGEST_ALIGNMENT = 4096 };
  char name[strlen(managed->name) + sizeof HIDDEN_POSTFIX];
  strcpy(stpcpy(name, managed->name), HIDDEN_POSTFIX);
  void *initial;
  TRY(backend.hipModuleGetGlobal(&initial, &managed->size, module->handle, name));
  TRY(managed_allocate(managed, 1ul << __builtin_ctzl((uintptr_t)initial | LARGEST_ALIGNMENT)));
  return private_copy(managed->storage, initial, managed->size);
}

hipError_t managed_connect(struct module *module, const struct managed_list *registered) {
  struct managed *managed;
  SLIST_FOREACH(managed, &module->managed, link) {
    const struct managed *known = managed_find(registered, managed->name);
    void *pointer;
    size_t size;
    if (backend.hipModuleGetGlobal(&pointer, &size, module->handle, managed->name) != hipSuccess) continue;
    if (known) managed->storage = known->storage, managed->size = known->size;
    else TRY(create(module, managed));
    TRY(private_copy(pointer, &managed->storage, sizeof managed->storage));
  }
  return hipSuccess;
}

void managed_free(struct managed_list *list) {
  for (struct managed *managed; (managed = SLIST_FIRST(list));) {
    SLIST_REMOVE_HEAD(list, link);
    if (managed->block) {
      allocation_forget(managed->storage);
      backend.hipFree(managed->block);
    }
    free(managed->name);
    free(managed);
  }
}
