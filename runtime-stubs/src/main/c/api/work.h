/* One piece of work that has been checked. A stream runs it at once, and a graph keeps it. */
#ifndef GPUCC_WORK_H
#define GPUCC_WORK_H

#include "runtime.h"

struct function;
struct routine;
struct stream;

/* Where the rows and slices of a block of memory lie. */
struct box {
  char *address;
  size_t pitch, slice_pitch;
};

struct copy {
  struct box to, from;
  hipExtent extent;
  hipMemoryType to_type, from_type;
  bool in_mappings;
};

/* Repeats the low `unit` bytes of `value`. The width counts bytes. */
struct fill {
  struct box to;
  hipExtent extent;
  unsigned value, unit;
  hipMemoryType type;
  bool in_mappings;
};

struct launch {
  hipFunction_t function;
  dim3 grid, block;
  unsigned shared_bytes;
  bool cooperative;
  /* The address of each argument. In work that has been kept, the values follow in the same block. */
  void **arguments;
  const void *name; /* what the program called the kernel */
};

/* One of the two functions is set. */
struct host_call {
  hipHostFn_t function;
  hipStreamCallback_t callback;
  void *data;
  hipStream_t stream;
  int device;
};

/* A stream writes a word of memory, or waits until it meets a condition. */
struct value {
  void *address;
  uint64_t value, mask;
  unsigned bytes, condition;
  bool waits;
};

/* Runs one of its graphs, or runs one again and again, as a word that kernels set says. */
struct conditional {
  volatile unsigned *condition;
  cudaGraphConditionalNodeType type;
  unsigned count;
  struct ihipGraph **bodies;
};

struct work {
  enum { NOTHING, COPY, FILL, LAUNCH, HOST_CALL, CHILD, ALLOCATE, RELEASE, RECORD, WAIT, VALUE, CONDITIONAL, ROUTINE } kind;
  union {
    struct copy copy;
    struct fill fill;
    struct launch launch;
    struct host_call host_call;
    struct ihipGraph *child;
    void *memory;
    hipEvent_t event;
    struct value value;
    struct conditional conditional;
    struct routine *routine;
  };
};

/* Gives work to a stream, or to the graph that the stream is being captured into. */
hipError_t submit(struct stream *stream, const struct work *work);
hipError_t work_run(const struct work *work, struct stream *stream);

/* A copy that depends on none of the program's memory, and that work_discard must end. */
hipError_t work_keep(const struct work *work, struct work *kept);
void work_discard(struct work *kept);

/* The address of a part of a device variable. `direction` is the one that reaches it from the host. */
hipError_t symbol_part(const void *symbol, size_t offset, size_t size, hipMemcpyKind kind, hipMemcpyKind direction, char **address);

/* The driver API's form of a copy counts bytes where the runtime's counts texels. */
hipError_t copy_parameters(const HIP_MEMCPY3D *copy, hipMemcpy3DParms *parameters);
hipError_t copy_of_box(const hipMemcpy3DParms *parameters, struct work *work);
hipError_t copy_run(const struct copy *copy, struct stream *stream);

hipError_t fill_of_node(const hipMemsetParams *parameters, struct work *work);

/* A call without a stream passes none. */
hipError_t fill_rows(hipMemsetParams rows, const hipStream_t *stream);
hipError_t fill_run(const struct fill *fill, struct stream *stream);

/* Gives kept work. */
hipError_t launch_of_node(const hipKernelNodeParams *parameters, struct work *work);
hipError_t launch_keep(const struct launch *launch, struct launch *kept);
hipError_t launch_run(const struct launch *launch, struct stream *stream);
hipError_t launch_alone(const struct launch *launch, struct stream *stream);
hipError_t launch_with_children(const struct launch *launch, struct function *function, struct stream *stream);
hipError_t launch_configured(const hipLaunchConfig_t *config, const void *kernel, void **arguments, void **extra);

hipError_t host_call_run(struct host_call call, struct stream *stream);
hipError_t event_work_run(const struct work *work, struct stream *stream);
hipError_t value_run(struct value value, struct stream *stream);

/* Gives kept work, with empty bodies that belong to `graph`. */
hipError_t conditional_of_node(struct ihipGraph *graph, hipConditionalNodeParams *parameters, struct work *work);
hipError_t conditional_keep(const struct conditional *conditional, struct conditional *kept);
hipError_t conditional_run(const struct conditional *conditional, struct stream *stream);
void conditional_discard(struct conditional *kept);

/* The bytes from the first one that a box covers to the last, or 0 if that is no size. */
size_t box_span(struct box box, hipExtent extent);

/* Makes as few and as long rows as possible of one or two boxes with the same extent. */
hipExtent boxes_merge(struct box *a, struct box *b, hipExtent extent);

static inline bool extent_is_empty(hipExtent extent) { return !extent.width || !extent.height || !extent.depth; }

static inline struct box box_of_rows(const void *address, size_t pitch) { return (struct box){(char *)address, pitch}; }

static inline struct box box_at(hipPitchedPtr pointer, hipPos position) {
  size_t slice_pitch = pointer.pitch * pointer.ysize;
  char *start = pointer.ptr ? (char *)pointer.ptr + position.z * slice_pitch + position.y * pointer.pitch + position.x : NULL;
  return (struct box){start, pointer.pitch, slice_pitch};
}

#endif
