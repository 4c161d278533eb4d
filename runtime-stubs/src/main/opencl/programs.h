/* Programs and kernels. */
#ifndef GPUCC_OPENCL_PROGRAMS_H
#define GPUCC_OPENCL_PROGRAMS_H

#include "objects.h"

/* The texts of a signature lie in its binary. */
struct parameter {
  enum { VALUE, GLOBAL_POINTER, CONSTANT_POINTER, LOCAL_POINTER, IMAGE, SAMPLER_VALUE } kind;
  cl_mem_object_type image_type;
  cl_kernel_arg_access_qualifier access;
  cl_kernel_arg_type_qualifier qualifiers;
  size_t size, alignment, offset; /* The alignment is the pointee's, and the offset is in a kernel's values. */
  const char *type_name, *name;
};

struct signature {
  const char *name;
  size_t required_size[3], hinted_size[3];
  size_t count, value_bytes;
  struct parameter *parameters;
};

/* What a compile, a link or a build gave. docs/opencl.md has the stored form. */
struct binary {
  cl_program_binary_type type;
  struct message parts;
  size_t kernel_count;
  struct signature *kernels;
};

/* Takes the parts over. */
struct binary binary_of(struct message parts);

/* Gives the reason if the bytes are no binary for the device. */
const char *binary_read(struct bytes stored, cl_device_id device, struct binary *binary);

/* Gives the size of the stored form. `stored` may be null. */
size_t binary_write(const struct binary *binary, unsigned char *stored);
const struct signature *binary_kernel(const struct binary *binary, const char *name);
void binary_free(struct binary *binary);

struct build {
  cl_build_status status;
  char *options, *log; /* null for none */
  struct binary binary;
  hipModule_t module; /* null until a kernel needs it */
};

struct _cl_program {
  struct object base;
  pthread_mutex_t lock; /* It is not held while the compiler runs. */
  struct devices devices;
  struct build builds[MAX_DEVICES];
  enum { FROM_SOURCE, FROM_BINARY, FROM_LINK } origin;
  char *source;
  atomic_uint kernel_count;
  bool is_building;
};

cl_program program_new(cl_context context, const struct devices *devices);

/* Checks a list that a program gave. An empty one means all. */
cl_int devices_choose(const struct devices *all, cl_uint count, const cl_device_id *list, struct devices *chosen);

/* Programs take kernels from a binary that they have not built. */
static inline bool is_executable(const struct build *build) {
  return build->status != CL_BUILD_IN_PROGRESS && build->binary.type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
}

/* The first executable, or null. */
const struct binary *program_executable(cl_program program);
void build_unload(struct build *build);

struct setting {
  bool is_set;
  void *object; /* a memory object, which is not retained */
  size_t local_bytes;
};

struct _cl_kernel {
  struct object base;
  cl_program program; /* retained */
  const struct signature *signature;
  struct setting *arguments;
  char *values;
  struct device_kernel {
    hipFunction_t function;
    int local_bytes, private_bytes, most_items;
  } on_devices[MAX_DEVICES];
};

/* Loads the code if need be. */
cl_int kernel_on(cl_kernel kernel, cl_device_id device, const struct device_kernel **found);

/* Gives all the local memory of a work-group. Writes the address of each local argument into `values`, if it is not null. */
size_t kernel_place_locals(cl_kernel kernel, const struct device_kernel *on_device, char *values);

#endif
