// Device assert. Like the host's header, this may be included again with another NDEBUG.
#ifndef __GPUCC_ASSERT_H
#define __GPUCC_ASSERT_H
#include <stdio.h>

inline __attribute__((noreturn)) void __assert_fail(const char *condition, const char *file, unsigned line, const char *function) {
  const unsigned long long slots[] = {
      (unsigned long long)file, line, (unsigned long long)function,
      __builtin_amdgcn_workgroup_id_x(), __builtin_amdgcn_workgroup_id_y(), __builtin_amdgcn_workgroup_id_z(),
      __builtin_amdgcn_workitem_id_x(), __builtin_amdgcn_workitem_id_y(), __builtin_amdgcn_workitem_id_z(),
      (unsigned long long)condition};
  __gpucc::print(true, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n", slots, 10);
  __builtin_trap();
}
#endif

#undef assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...) ((__VA_ARGS__) ? (void)0 : __assert_fail(#__VA_ARGS__, __FILE__, __LINE__, __PRETTY_FUNCTION__))
#endif
