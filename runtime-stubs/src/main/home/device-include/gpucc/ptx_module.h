// What the translation of a whole PTX module calls. The compiler defines a macro for each part that the module may use.
#include <gpucc/ptx_support.h>

// The memory that NVIDIA's driver gives to cooperative groups: a size and a barrier for the grid, and room for tiles of several warps.
inline unsigned long __gpucc_ptx_grid_workspace() {
  static __device__ unsigned words[2];
  return (unsigned long)words;
}
inline unsigned __gpucc_ptx_reserved_shared() {
  __shared__ unsigned long words[288 / 8];
  return (unsigned long)words;
}

// The functions that NVIDIA's driver gives to a module. Addresses are integers there.
#if defined(__GPUCC_PTX_malloc) || defined(__GPUCC_PTX_free)
#include <gpucc/heap.h>
inline unsigned long __gpucc_ptx_malloc(unsigned long size) { return (unsigned long)malloc(size); }
inline void __gpucc_ptx_free(unsigned long memory) { free((void *)memory); }
#endif

#ifdef __GPUCC_PTX___assertfail
#include <gpucc/assert_fail.h>
inline void __gpucc_ptx___assertfail(unsigned long condition, unsigned long file, unsigned line, unsigned long function,
                                     unsigned long) {
  __assert_fail((const char *)condition, (const char *)file, line, (const char *)function);
}
#endif

#ifdef __GPUCC_PTX_vprintf
#include <gpucc/printf.h>

// Each argument lies at the next multiple of its size, which only the format tells.
inline __attribute__((noinline)) int __gpucc_ptx_vprintf(unsigned long format, unsigned long arguments) {
  enum { MOST_ARGUMENTS = 32 };
  unsigned long long slots[MOST_ARGUMENTS];
  int count = 0;
  auto take = [&](bool is_wide) {
    if (count == MOST_ARGUMENTS || !arguments) return;
    if (is_wide) arguments += arguments & 4;
    slots[count++] = is_wide ? *(const long *)arguments : *(const int *)arguments;
    arguments += is_wide ? 8 : 4;
  };
  for (const char *at = (const char *)format; at && *at; at++) {
    if (*at != '%') continue;
    bool is_wide = false;
    for (const char *end = __gpucc::console::conversion_end(at); at != end; at++) {
      if (*at == '*') take(false);
      is_wide |= *at > 'h';
    }
    if (*at == 0) break;
    char letter = *at | 'a' - 'A';
    bool is_integer =
        letter == 'c' || letter == 'd' || letter == 'i' || letter == 'o' || letter == 'u' || letter == 'x';
    if (*at != '%') take(is_wide || !is_integer);
  }
  return __gpucc::console::print(0, (const char *)format, slots, count);
}
#endif
