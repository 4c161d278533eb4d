// Both sides see the macros of the host's headers, from the place where those are included.
#include <cstdio>

#ifdef MIN
#error MIN comes only with <sys/param.h>
#endif
#include <sys/param.h>
#include <unistd.h>
#ifndef MIN
#define MIN(a, b) 0
#endif
#if !defined(__GLIBC__) || !__GLIBC_PREREQ(2, 4)
#include "no-such-header.h"
#endif
#if _POSIX_VERSION >= 200112L && defined STDERR_FILENO
#include <sys/stat.h>
#if S_IRWXU == 0700
typedef long Wide;
#endif
#else
typedef char Wide;
#endif
#undef STDIN_FILENO
#ifndef STDIN_FILENO
#define STDIN_FILENO 7
#endif
#ifdef __OPTIMIZE__
#define OPTIMIZED 1
#else
#define OPTIMIZED 0
#endif

#define ANSWERS {MIN(3, 4), sizeof(Wide), STDIN_FILENO, OPTIMIZED, MAX(R_OK, 1)}
__global__ void answer(int *out) {
  const int answers[] = ANSWERS;
  out[threadIdx.x] = answers[threadIdx.x];
}

int main() {
  const int expected[] = ANSWERS;
  int *found, wrong = 0;
  cudaMallocManaged(&found, sizeof expected);
  answer<<<1, 5>>>(found);
  cudaDeviceSynchronize();
  for (int i = 0; i < 5; i++) wrong += found[i] != expected[i];
  puts(wrong ? "FAIL" : "PASS");
}
