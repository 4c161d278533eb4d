// Device printf. A call appends one record to a ring of 64-bit words in the host's memory, which the
// runtime library prints at the program's next wait: a header, the format, and a word for each argument.
#pragma once
#include <gpucc/scopes.h>
#include <stddef.h>

struct __gpucc_console_t {
  // The count of words that the host has read, and then the ring, whose capacity is a power of two.
  unsigned long *consumed;
  unsigned long capacity;
  // In device memory: the words that have been asked for, and those that have been given a place.
  unsigned long *counters;
  unsigned *asserted;
};

// The runtime sets this by its name when it loads a module that has it.
extern "C" {
inline __attribute__((device)) __gpucc_console_t __gpucc_console;
}

namespace __gpucc::console {

// A header has these flags, and above them the record's length.
enum : unsigned long { complete = 1, to_stderr = 2, length_shift = 2 };

inline unsigned long *word_at(unsigned long position) {
  return __gpucc_console.consumed + 1 + (position & (__gpucc_console.capacity - 1));
}

// The two parts of a record, by their positions. Unless it is `real`, it only counts.
struct Record {
  bool real;
  unsigned long text, slots, pending;
  unsigned length;

  void put(char c) {
    pending |= (unsigned long)(unsigned char)c << 8 * (length++ % 8);
    if (c != 0 && length % 8 != 0) return;
    if (real) *word_at(text) = pending;
    text++, pending = 0;
  }
  void put_slot(unsigned long long slot) {
    if (real) *word_at(slots) = slot;
    slots++;
  }
};

// The letter that ends the conversion after `percent`, or the end of the format.
inline const char *conversion_end(const char *percent) {
  for (const char *p = percent + 1;; p++) {
    char c = *p;
    if (c == 0 || c == '%' || (c >= 'A' && c != 'h' && c != 'l' && c != 'L' && c != 'j' && c != 'z' && c != 't'))
      return p;
  }
}

// A string becomes part of the format, already cut and padded, since the host cannot read it later.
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

// Like CUDA's printf, gives the number of arguments, or a negative value when the ring is full.
// A record takes its place only once its room is sure, so that one which is dropped leaves no hole.
inline __attribute__((noinline)) int print(unsigned long flags, const char *format, const unsigned long long *slots,
                                           int count) {
  unsigned long *counters = __gpucc_console.counters;
  if (!format || !counters) return -1;
  Record counted = {};
  put_record(counted, format, slots, count);
  unsigned long length = 1 + counted.text + counted.slots;
  unsigned long asked = __hip_atomic_fetch_add(counters, length, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT) + length;
  unsigned long consumed = __hip_atomic_load(__gpucc_console.consumed, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_SYSTEM);
  if (asked > consumed + __gpucc_console.capacity) {
    __hip_atomic_fetch_add(counters, -length, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
    return -1;
  }
  unsigned long start = __hip_atomic_fetch_add(counters + 1, length, __ATOMIC_ACQ_REL, __HIP_MEMORY_SCOPE_AGENT);
  unsigned long header = length << length_shift | flags;
  __hip_atomic_store(word_at(start), header, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM);
  Record out = {true, start + 1, start + 1 + counted.text};
  put_record(out, format, slots, count);
  __hip_atomic_store(word_at(start), header | complete, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_SYSTEM);
  return count;
}

}

inline int printf(const char *format, ...) {
  return __gpucc::console::print(0, format, __builtin_gpucc_va_slots(), __builtin_gpucc_va_count());
}

namespace std { using ::printf; }
