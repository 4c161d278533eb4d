// Fixed-point Mandelbrot and Collatz walks: divergent loops with break, continue, early return and switch.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call)                                                                   \
  do {                                                                                \
    cudaError_t status = (call);                                                      \
    if (status != cudaSuccess) {                                                      \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(status)); \
      exit(1);                                                                        \
    }                                                                                 \
  } while (0)

#define ONE 4096  // 12 fraction bits
#define MAX_ITERATIONS 96

__global__ void mandelbrot(int* out, int width, int height) {
  int px = blockIdx.x * blockDim.x + threadIdx.x, py = blockIdx.y * blockDim.y + threadIdx.y;
  if (px >= width || py >= height) return;
  int cx = -2 * ONE + px * (3 * ONE) / width, cy = -ONE + py * (2 * ONE) / height;
  int x = 0, y = 0, n;
  for (n = 0; n < MAX_ITERATIONS; n++) {
    int xx = x * x / ONE, yy = y * y / ONE;
    if (xx + yy > 4 * ONE) break;
    y = 2 * x * y / ONE + cy;
    x = xx - yy + cx;
  }
  out[py * width + px] = n;
}

// Scores the odd values on each number's way to 1. A walk that climbs too high reports minus its step.
__global__ void collatz(int* out, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  unsigned v = i + 1;
  int score = 0;
  for (int step = 1; v != 1; step++) {
    if (v % 2 == 0) {
      v /= 2;
      continue;
    }
    switch (v % 10) {
      case 1: score += step; break;
      case 3: score ^= 0x55;  // falls through
      case 5: score += 3; break;
      case 7:
        if (step > 60) break;
        v = 3 * v + 1;
        continue;
      default:
        do score++; while (score % 4 != 0);
    }
    if (v > 20000) {
      out[i] = -step;
      return;
    }
    v = 3 * v + 1;
  }
  out[i] = score;
}

static int mandelbrot_reference(long cx, long cy, long x = 0, long y = 0, int n = 0) {
  if (n == MAX_ITERATIONS || x * x / ONE + y * y / ONE > 4 * ONE) return n;
  return mandelbrot_reference(cx, cy, x * x / ONE - y * y / ONE + cx, 2 * x * y / ONE + cy, n + 1);
}

static int collatz_reference(unsigned v) {
  int score = 0, step = 0;
  for (; v != 1; v = v & 1 ? 3 * v + 1 : v >> 1) {
    ++step;
    unsigned digit = v % 10;
    if (digit == 1) score += step;
    if (digit == 3) score = (score ^ 0x55) + 3;
    if (digit == 5) score += 3;
    if (digit == 9) score = score / 4 * 4 + 4;
    if ((v & 1) && v > 20000 && !(digit == 7 && step <= 60)) return -step;
  }
  return score;
}

int main() {
  const int width = 70, height = 45, count = width * height;
  std::vector<int> got(count);
  int *d_out, errors = 0;
  CHECK(cudaMalloc(&d_out, count * sizeof(int)));

  mandelbrot<<<dim3((width + 15) / 16, (height + 7) / 8), dim3(16, 8)>>>(d_out, width, height);
  CHECK(cudaMemcpy(got.data(), d_out, count * sizeof(int), cudaMemcpyDeviceToHost));
  for (int i = 0; i < count; i++) {
    int want = mandelbrot_reference(i % width * 3 * ONE / width - 2 * ONE, i / width * 2 * ONE / height - ONE);
    if (got[i] != want && errors++ < 5) printf("pixel %d: %d, expected %d\n", i, got[i], want);
  }

  collatz<<<(count + 127) / 128, 128>>>(d_out, count);
  CHECK(cudaMemcpy(got.data(), d_out, count * sizeof(int), cudaMemcpyDeviceToHost));
  for (int i = 0; i < count; i++) {
    int want = collatz_reference(i + 1);
    if (got[i] != want && errors++ < 5) printf("collatz %d: %d, expected %d\n", i + 1, got[i], want);
  }
  CHECK(cudaGetLastError());
  puts(errors ? "FAIL" : "PASS");
  return errors != 0;
}
