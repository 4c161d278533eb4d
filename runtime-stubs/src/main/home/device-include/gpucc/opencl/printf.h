// OpenCL's printf: C's, with each vector conversion spelled out as one for each element.
#ifndef __GPUCC_OPENCL_PRINTF_H
#define __GPUCC_OPENCL_PRINTF_H

#include "shapes.h"

// C's printf must stay out of sight.
namespace __cl::c {
#include <gpucc/printf.h>
}

namespace __cl {

template <class T> __CL_INLINE void add_slots(unsigned long long *&slots, T value) {
  if constexpr (width<T> > 1) {
    for (int i = 0; i < width<T>; i++) add_slots(slots, part(value, i));
  } else if constexpr (is_real<T>) {
    *slots++ = __builtin_bit_cast(unsigned long long, double(value));
  } else {
    *slots++ = (unsigned long long)value;
  }
}
template <class T> __CL_INLINE void add_slots(unsigned long long *&slots, T *pointer) {
  *slots++ = (unsigned long long)(const volatile void *)pointer;
}

// Turns "%5v2hlf" into "%5f,%5f". False if `out` is too small.
inline __attribute__((noinline)) bool spell_out(char *out, const char *end, const char *format) {
  while (*format) {
    const char *start = format++, *vector = nullptr;
    if (*start == '%') {
      while (*format && (*format < 'A' || *format == 'v') && *format != '%') {
        if (*format == 'v') vector = format;
        format++;
      }
      while (*format == 'h' || *format == 'l') format++;
      if (*format) format++;
    }
    int count = !vector ? 1 : vector[1] == '1' ? 16 : vector[1] - '0';
    const char *size = !vector ? format : vector + (count == 16 ? 3 : 2);
    bool is_integer =
        format[-1] == 'd' || format[-1] == 'i' || format[-1] == 'o' || format[-1] == 'u' || (format[-1] | 32) == 'x';
    if (vector && (!is_integer || (size[0] == 'h' && size[1] == 'l'))) size = format - 1;
    for (int i = 0; i < count; i++) {
      if (end - out < format - start + 2) return false;
      if (i > 0) *out++ = ',';
      for (const char *p = start; p < format; p++)
        if (!vector || p < vector || p >= size) *out++ = *p;
    }
  }
  *out = 0;
  return true;
}

namespace api {

template <class Format, class... A> __CL_INLINE int printf(const Format &format, A... arguments) {
  constexpr int count = (0 + ... + width<A>);
  unsigned long long slots[count + 1], *next = slots;
  (add_slots(next, arguments), ...);
  if constexpr (count == sizeof...(A)) {
    return c::__gpucc::console::print(0, format, slots, count) < 0 ? -1 : 0;
  } else {
    char spelled[sizeof format + 12 * count + 64];
    if (!spell_out(spelled, spelled + sizeof spelled, format)) return -1;
    return c::__gpucc::console::print(0, spelled, slots, count) < 0 ? -1 : 0;
  }
}

}
}

#endif
