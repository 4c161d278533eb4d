// Device printf. A call appends one record to the launch's buffer, which the runtime prints when
// the kernel ends: a control word, the format, and an 8-byte slot for each argument. The format and
// the strings are copied in, padded to 8 bytes. This is the layout of ROCm's buffered printf.
#pragma once
#include <gpucc/scopes.h>
#include <stddef.h>

namespace __gpucc {

// Copies a string to `out`, unless that is null, and gives its padded size.
inline unsigned put_string(char *out, const char *text, unsigned limit) {
  if (!text) text = "(null)";
  unsigned length = 0;
#pragma unroll 1
  for (; length < limit && text[length]; length++) {
    if (out) out[length] = text[length];
  }
  if (out) out[length] = 0;
  return (length + 8) & ~7u;
}

// Writes a record's body to `out`, unless that is null, and gives its size.
inline unsigned put_record(char *out, const char *format, const unsigned long long *slots, int count) {
  unsigned size = put_string(out, format, ~0u), precision = ~0u;
  bool in_conversion = false;
#pragma unroll 1
  for (; *format && count > 0; format++) {
    char c = *format;
    if (c == '%') in_conversion = !in_conversion, precision = ~0u;
    if (!in_conversion) continue;
    if (c == '.') precision = 0;
    if (c >= '0' && c <= '9' && precision != ~0u) precision = precision * 10 + (c - '0');
    bool converts = c >= 'A' && c != 'h' && c != 'l' && c != 'L' && c != 'j' && c != 'z' && c != 't';
    if (!converts && c != '*') continue;
    unsigned long long slot = *slots++;
    count--;
    if (c == '*' && precision == 0) precision = (unsigned)slot;
    in_conversion = !converts;
    if (c == 's') {
      size += put_string(out ? out + size : out, (const char *)slot, precision);
      continue;
    }
    if (out) ((unsigned *)(out + size))[0] = (unsigned)slot, ((unsigned *)(out + size))[1] = slot >> 32;
    size += 8;
  }
  return size;
}

// Like CUDA's printf, gives the number of arguments, or a negative value when the buffer is full.
inline __attribute__((noinline)) int print(bool to_stderr, const char *format, const unsigned long long *slots, int count) {
  unsigned *buffer = (unsigned *)__builtin_gpucc_hidden_pointer(72);
  if (!format || !buffer) return -1;
  unsigned size = 4 + put_record(nullptr, format, slots, count);
  unsigned offset = __hip_atomic_fetch_add(buffer, size, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  if ((unsigned long)offset + size > buffer[1]) {
    __hip_atomic_fetch_min(buffer, offset, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
    return -1;
  }
  unsigned *record = buffer + 2 + offset / 4;
  record[0] = size << 2 | to_stderr;
  put_record((char *)(record + 1), format, slots, count);
  return count;
}

}

inline int printf(const char *format, ...) {
  return __gpucc::print(false, format, __builtin_gpucc_va_slots(), __builtin_gpucc_va_count());
}

namespace std {
using ::printf;
}
