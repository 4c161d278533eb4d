// An unmarked lambda that only seems to reach a kernel stays what it is.
#include <hip/hip_runtime.h>

#include <algorithm>
#include <cstdio>
#include <string>

template <class F> __global__ void each(int *items, F f) { f(items[threadIdx.x]); }

template <class F> void for_each(int *first, int *last, F f) { each<<<1, last - first>>>(first, f); }

// Only one of these overloads launches, and the other needs a true lambda.
template <class F> int apply(int *items, F f) { return each<<<1, 1>>>(items, f), 0; }
int apply(long value, int (*f)(int)) { return f(int(value)); }

struct Log {
  std::string text;
  template <class F> void for_each(int *first, int *last, F f) {
    while (first != last) f(*first++);
  }
};

int main() {
  int *items, sum = 0;
  (void)hipMallocManaged(&items, 4 * sizeof(int));
  for (int i = 0; i < 4; i++) items[i] = i;
  for_each(items, items + 4, [](int &x) { atomicAdd(&x, 10); });
  for_each(items, items + 4, [](int &x) { x *= 2; });
  (void)hipDeviceSynchronize();
  std::for_each(items, items + 4, [&](int x) { sum += x; });
  Log log;
  log.for_each(items, items + 2, [&](int x) { log.text += std::to_string(x); });
  puts(sum == 92 && log.text == "2022" && apply(4L, [](int x) { return -x; }) == -4 ? "PASS" : "FAIL");
}
