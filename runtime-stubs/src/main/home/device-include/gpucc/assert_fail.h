// What a failed assert does: CUDA's message, then a trap.
#pragma once
#include <gpucc/printf.h>

inline __attribute__((noreturn)) void __assert_fail(const char *condition, const char *file, unsigned line,
                                                    const char *function) {
  const unsigned long long slots[] = {(unsigned long long)file,          line,
                                      (unsigned long long)function,      __builtin_amdgcn_workgroup_id_x(),
                                      __builtin_amdgcn_workgroup_id_y(), __builtin_amdgcn_workgroup_id_z(),
                                      __builtin_amdgcn_workitem_id_x(),  __builtin_amdgcn_workitem_id_y(),
                                      __builtin_amdgcn_workitem_id_z(),  (unsigned long long)condition};
  __gpucc::console::print(__gpucc::console::to_stderr,
                          "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n", slots, 10);
  if (__gpucc_console.asserted)
    __hip_atomic_store(__gpucc_console.asserted, 1, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_SYSTEM);
  __builtin_trap();
}

// CUDA's own entry point. Libraries also declare it for themselves, with pointers to void.
extern "C" __attribute__((noreturn)) inline void __assertfail(const void *condition, const void *file, unsigned line,
                                                              const void *function, size_t) {
  __assert_fail((const char *)condition, (const char *)file, line, (const char *)function);
}
