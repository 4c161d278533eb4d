// What a failed assert does: CUDA's message, then a trap.
#pragma once
#include <gpucc/printf.h>

inline __attribute__((noreturn)) void __assert_fail(const char *condition, const char *file, unsigned line, const char *function) {
  const unsigned long long slots[] = {
      (unsigned long long)file, line, (unsigned long long)function,
      __builtin_amdgcn_workgroup_id_x(), __builtin_amdgcn_workgroup_id_y(), __builtin_amdgcn_workgroup_id_z(),
      __builtin_amdgcn_workitem_id_x(), __builtin_amdgcn_workitem_id_y(), __builtin_amdgcn_workitem_id_z(),
      (unsigned long long)condition};
  __gpucc::print(true, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n", slots, 10);
  __builtin_trap();
}
