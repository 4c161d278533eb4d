/* What all parts of the OpenCL platform share. It is a client of libgpucc.so's HIP API, so it runs on
   ROCm and on the emulator alike. Error codes are those of Khronos's specification. */
#ifndef GPUCC_OPENCL_OBJECTS_H
#define GPUCC_OPENCL_OBJECTS_H

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_0_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS
#include <CL/cl_icd.h>
#include <stdatomic.h>
#include <stdio.h>

#pragma GCC visibility push(default)
#include <hip/hip_runtime_api.h>
#pragma GCC visibility pop

#include "../c/compiler/compiler.h"

#define TRY(call)                                \
  do {                                           \
    cl_int failure_ = (call);                    \
    if (failure_ != CL_SUCCESS) return failure_; \
  } while (0)
#define REQUIRE(condition, error) TRY((condition) ? CL_SUCCESS : (error))
#define REQUIRE_VALID(condition) REQUIRE(condition, CL_INVALID_VALUE)

/* The body of a function with a parameter `status`. The call leaves its result in `made`. */
#define CREATE(type, call)       \
  type made = NULL;              \
  cl_int outcome = (call);       \
  if (status) *status = outcome; \
  return made

/* Each kind is the error for a handle that is not of it. */
enum kind {
  PLATFORM = CL_INVALID_PLATFORM,
  DEVICE = CL_INVALID_DEVICE,
  CONTEXT = CL_INVALID_CONTEXT,
  QUEUE = CL_INVALID_COMMAND_QUEUE,
  MEMORY = CL_INVALID_MEM_OBJECT,
  SAMPLER = CL_INVALID_SAMPLER,
  PROGRAM = CL_INVALID_PROGRAM,
  KERNEL = CL_INVALID_KERNEL,
  EVENT = CL_INVALID_EVENT
};

/* The start of every handle. */
struct object {
  const cl_icd_dispatch *dispatch;
  struct object *self;
  enum kind kind;
  atomic_uint references;
  void (*destroy)(void *object);
  cl_context context; /* retained; null in what belongs to none */
  struct farewell *_Atomic farewells;
};

extern const cl_icd_dispatch dispatch;

/* Zeros, with one reference. `destroy` may be null. */
void *object_new(size_t size, enum kind kind, cl_context context, void (*destroy)(void *object));

/* Reads nothing through a handle that is not the platform's. */
cl_int check(const void *handle, enum kind kind);
void *retain(void *object);
void release(void *object);

/* For a caller that holds a lock, under which nothing may be destroyed. False if it did nothing. */
bool release_unless_last(void *object);

/* Adds a function that is called, with the handle and the data, when the object has been destroyed. */
cl_int object_on_destruction(void *handle, enum kind kind, void *function, void *data);

#define COUNTED(name, type, kind)                                                          \
  cl_int clRetain##name(type handle) { return check(handle, kind) ?: (retain(handle), 0); } \
  cl_int clRelease##name(type handle) { return check(handle, kind) ?: (release(handle), 0); }

/* The last parameters of a query, and its answers. */
#define QUERY size_t room, void *answer, size_t *answer_size
cl_int give_bytes(const void *bytes, size_t size, QUERY);
#define GIVE_BYTES(bytes, size) give_bytes(bytes, size, room, answer, answer_size)
#define GIVE(type, ...) GIVE_BYTES(((type[]){__VA_ARGS__}), sizeof((type[]){__VA_ARGS__}))
#define GIVE_TEXT(text) GIVE_BYTES(text, strlen(text) + 1)

/* A copy of a list of names and values, with the 0 at its end. Empty if the program gave none. */
struct properties {
  cl_properties *words;
  size_t size;
};
struct properties properties_copy(const void *list);
bool properties_repeat_a_name(const void *list);

enum { MAX_DEVICES = 64, GROUP_ITEMS = 256, BUFFER_ALIGNMENT = 128 };

struct _cl_device_id {
  struct object base;
  int ordinal;
  char processor[64];
  hipDeviceProp_t properties;
};

cl_platform_id the_platform(void);
cl_ulong largest_allocation(cl_device_id device);

/* Makes a device the thread's current one to the end of the block. */
#define ON_DEVICE(device) int before_ __attribute__((cleanup(device_restore), unused)) = device_select(device)
int device_select(cl_device_id device);
void device_restore(int *before);

struct devices {
  cl_uint count;
  cl_device_id each[MAX_DEVICES];
};

/* Its place in the list, or -1. */
int devices_find(const struct devices *devices, cl_device_id device);

struct _cl_context {
  struct object base;
  struct devices devices;
  struct properties properties;
  void(CL_CALLBACK *notify)(const char *, const void *, size_t, void *);
  void *notify_data;
  /* Memory lies on the device of the first queue, or on the host if some device cannot reach another. */
  _Atomic cl_device_id home;
  bool shares_through_host;
};

/* Tells the program's callback of a failure. Gives CL_OUT_OF_RESOURCES for one. */
cl_int from_hip(cl_context context, hipError_t status);

#endif
