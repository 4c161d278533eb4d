/* Reading device code: offload bundles, the code objects in them, and their kernels' metadata.
   Nothing here reads past the bytes that it is given, whatever they hold. */
#ifndef GPUCC_IMAGE_H
#define GPUCC_IMAGE_H

#include "../support/support.h"

struct bytes {
  const char *start;
  size_t size;
};

/* For memory whose size only its contents tell. */
#define UNBOUNDED(address) ((struct bytes){(const char *)(address), SIZE_MAX / 2})

/* Empty, with a null start, unless the part lies inside the whole. */
static inline struct bytes bytes_part(struct bytes whole, uint64_t offset, uint64_t size) {
  bool inside = whole.start && offset <= whole.size && size <= whole.size - offset;
  return inside ? (struct bytes){whole.start + offset, size} : (struct bytes){0};
}

static inline bool bytes_read(struct bytes whole, uint64_t offset, void *to, size_t size) {
  struct bytes part = bytes_part(whole, offset, size);
  if (part.start) memcpy(to, part.start, size);
  return part.start;
}

static inline bool bytes_start_with(struct bytes whole, const char *prefix) {
  return whole.size >= strlen(prefix) && strncmp(whole.start, prefix, strlen(prefix)) == 0;
}

/* A place among the GPU entries of an offload bundle. */
struct bundle_entry {
  struct bytes bundle, code;
  uint64_t next, left;
  char target[128];
};

/* The place before the first entry. Anything but an uncompressed bundle has none. */
struct bundle_entry bundle_entries(struct bytes bundle);
bool bundle_advance(struct bundle_entry *entry);
bool bundle_is_compressed(struct bytes image);
bool target_runs_on(const char *target, const char *device);

/* PTX or relocatable device code, which must be compiled. Text ends at its first 0. */
bool image_is_source(struct bytes image);
size_t image_source_size(struct bytes image);

/* A cubin or a fat binary. */
bool image_is_nvidias(struct bytes image);

/* The ELF file at the start of an image, or nothing. */
struct bytes code_object_extent(struct bytes image);

/* Calls `visit` with the name of each variable in each symbol table. The name lies in the file. */
void code_object_variables(struct bytes file, void (*visit)(const char *name, void *context), void *context);
void code_object_metadata_notes(struct bytes file, void (*visit)(struct bytes note, void *context), void *context);

/* What a launch needs to know of a kernel, and HIP does not tell. */
struct kernel_layout {
  char *name;
  size_t count, bytes;
  struct argument {
    uint32_t offset, size;
  } *arguments; /* the explicit ones */
  size_t stack_bytes;
  bool dynamic_stack;
};

struct kernel_layouts {
  size_t count;
  struct kernel_layout *each;
};

struct kernel_layouts layouts_read(struct bytes file);
const struct kernel_layout *layouts_find(struct kernel_layouts layouts, const char *name);
void layouts_free(struct kernel_layouts layouts);

#endif
