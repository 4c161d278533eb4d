/* The work that kernels ask for. The device library writes it, and the runtime library starts it once they have ended. */
#ifndef __GPUCC_CHILD_WORK_H
#define __GPUCC_CHILD_WORK_H

enum __gpucc_child_kind { __GPUCC_UNUSED, __GPUCC_CHILD_KERNEL, __GPUCC_CHILD_COPY, __GPUCC_CHILD_FILL };

/* A kernel's arguments follow it. */
struct __attribute__((aligned(64))) __gpucc_child {
  unsigned size; /* with the arguments */
  enum __gpucc_child_kind kind;
  unsigned is_tail, value; /* a kernel's shared bytes, or a fill's byte */
  union {
    struct {
      unsigned long name_hash;
      unsigned grid[3], block[3];
    } kernel;
    struct {
      void *to;
      const void *from;
      unsigned long to_pitch, from_pitch, width, height;
    } rows;
  };
};

/* In pinned memory. The records follow it. */
struct __attribute__((aligned(64))) __gpucc_child_queue {
  unsigned long used, capacity;
  int device, device_count, attributes[160];
  /* Each is a thread's number above its last error. */
  unsigned long errors[256];
};

/* On the device a kernel's address is that of its name, which the host cannot read there. This is FNV-1a. */
static inline unsigned long __gpucc_name_hash(const char *name) {
  unsigned long hash = 0xcbf29ce484222325;
  while (*name) hash = (hash ^ (unsigned char)*name++) * 0x100000001b3;
  return hash;
}

#endif
