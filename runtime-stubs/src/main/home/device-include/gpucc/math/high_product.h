// The upper half of a 128-bit product.
#pragma once

namespace __gpucc {
inline unsigned long high_product(unsigned long a, unsigned long b) {
  unsigned long a0 = (unsigned)a, a1 = a >> 32, b0 = (unsigned)b, b1 = b >> 32;
  unsigned long first = a1 * b0 + (a0 * b0 >> 32), second = a0 * b1 + (unsigned)first;
  return a1 * b1 + (first >> 32) + (second >> 32);
}
}
