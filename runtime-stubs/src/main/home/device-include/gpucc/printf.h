// Device printf. A call appends one record to the launch's buffer, which the runtime prints when
// the kernel ends: a control word, the format padded to 8 bytes, and an 8-byte slot for each
// argument. This is the layout of ROCm's buffered printf.
#pragma once
#include <gpucc/scopes.h>
#include <stddef.h>

namespace __gpucc {

// The two parts of a record. With null pointers it only counts.
struct Record {
  char *text;
  unsigned *words;
  unsigned length, slots;

  void put(char c) {
    if (text) text[length] = c;
    length++;
  }
  void put_slot(unsigned long long slot) {
    if (words) words[2 * slots] = (unsigned)slot, words[2 * slots + 1] = slot >> 32;
    slots++;
  }
};

// The letter that ends the conversion after `percent`, or the end of the format.
inline const char *conversion_end(const char *percent) {
  for (const char *p = percent + 1;; p++) {
    char c = *p;
    if (c == 0 || c == '%' || (c >= 'A' && c != 'h' && c != 'l' && c != 'L' && c != 'j' && c != 'z' && c != 't')) return p;
  }
}

// A string becomes part of the format, already cut and padded. As an argument it would not be safe:
// ROCm 6 steps over one by its printed length, and then misreads the rest.
inline void put_string(Record &out, const char *spec, const char *end, const unsigned long long *slots) {
  int width = 0, precision = -1;
  bool left = false, in_precision = false;
  for (; spec < end; spec++) {
    int value = in_precision ? precision : width;
    if (*spec == '*') value = (int)*slots++;
    if (*spec >= '0' && *spec <= '9') value = value * 10 + (*spec - '0');
    if (in_precision) precision = value;
    else width = value;
    if (*spec == '.') in_precision = true, precision = 0;
    left |= *spec == '-';
  }
  const char *text = *slots ? (const char *)*slots : "(null)";
  int length = 0;
  while (length != precision && text[length]) length++;
  int padding = (width < 0 ? -width : width) - length, first = left || width < 0 || padding < 0 ? 0 : -padding;
#pragma unroll 1
  for (int i = first; i < first + length + (padding < 0 ? 0 : padding); i++) {
    char c = i >= 0 && i < length ? text[i] : ' ';
    if (c == '%') out.put('%');
    out.put(c);
  }
}

inline void put_record(Record &out, const char *format, const unsigned long long *slots, int count) {
  while (*format) {
    const char *end = *format == '%' ? conversion_end(format) : format;
    int needed = end != format && *end != '%';
    for (const char *p = format; p < end; p++) needed += *p == '*';
    if (*end == 0 || needed > count) break;
    if (needed > 0 && *end == 's') {
      put_string(out, format, end, slots);
    } else {
#pragma unroll 1
      for (const char *p = format; p <= end; p++) out.put(*p);
#pragma unroll 1
      for (int i = 0; i < needed; i++) out.put_slot(slots[i]);
    }
    format = end + 1, slots += needed, count -= needed;
  }
  out.put(0);
}

// Like CUDA's printf, gives the number of arguments, or a negative value when the buffer is full.
inline __attribute__((noinline)) int print(bool to_stderr, const char *format, const unsigned long long *slots, int count) {
  unsigned *buffer = (unsigned *)__builtin_gpucc_hidden_pointer(72);
  if (!format || !buffer) return -1;
  Record counted = {};
  put_record(counted, format, slots, count);
  unsigned text_size = (counted.length + 7) & ~7u, size = 4 + text_size + 8 * counted.slots;
  unsigned offset = __hip_atomic_fetch_add(buffer, size, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  if ((unsigned long)offset + size > buffer[1]) {
    __hip_atomic_fetch_min(buffer, offset, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
    return -1;
  }
  unsigned *record = buffer + 2 + offset / 4;
  record[0] = size << 2 | to_stderr;
  Record out = {(char *)(record + 1), record + 1 + text_size / 4};
  put_record(out, format, slots, count);
  return count;
}

}

inline int printf(const char *format, ...) {
  return __gpucc::print(false, format, __builtin_gpucc_va_slots(), __builtin_gpucc_va_count());
}

namespace std {
using ::printf;
}
