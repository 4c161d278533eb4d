// Static initialisers that hold pointers, tables, virtual objects and long runs of zeros,
// and the results that CUDA gives where C++ leaves them undefined.
#include <cmath>
#include <cstdio>

struct Node { const char* name; const Node* next; int weights[3]; };
__device__ const Node tail = {"tail", nullptr, {4, 5}};
__device__ const Node head = {"head", &tail, {1, 2, 3}};
__device__ int sparse[1 << 18] = {7, 8};
__device__ int* middle = &sparse[1];
__device__ int& alias = sparse[0];
__managed__ int shared_count = 40;

struct Animal { __device__ virtual int legs() const { return 4; } };
struct Bird : Animal { int wings = 2; __device__ int legs() const override { return wings; } };
__device__ Bird bird;

struct Squares {
  int of[300];
  constexpr Squares() : of() { for (int i = 0; i < 300; i++) of[i] = i * i; }
};
__constant__ Squares squares;

__device__ int next_ticket() {
  static int ticket = 100;
  return ticket++;
}

const double pi = 4 * atan(1.0);
const int levels = log2(4096);
__constant__ float roots[] = {sqrtf(2.25f), std::pow(27.0f, 1 / 3.0f)};
__device__ char word[] = "abc";

template <const char* Word> __global__ void read(int* out, int one) {
  const short primes[] = {2, 3, 5, 7, 11};
  constexpr float scale = 2.5f;
  const Animal* animal = &bird;
  *out++ = head.next->name[one] + head.next->weights[one] + tail.weights[one + 1];
  *out++ = *middle + alias + sparse[one << 17];
  *out++ = animal->legs();
  *out++ = squares.of[299 * one];
  next_ticket();
  *out++ = next_ticket();
  *out++ = [](int i) { return int(i * scale); }(primes[one + 3]);
  *out++ = shared_count += 2;
  *out++ = Word[one];
  *out++ = (pi == M_PI) + levels + 100 * roots[one - 1];
  *out++ = (long long)(one * 1e30f) == 0x7fffffffffffffff && (unsigned long)(one * -1.0) == 0;
  *out++ = (~0u >> (31 + one)) + (1ull << 64 * one) + (-8 >> 33 * one);
}

int main() {
  const int want[] = {'a' + 5, 15, 2, 299 * 299, 101, 27, 42, 'b', 163, 1, -1};
  int* got;
  cudaMallocManaged(&got, sizeof want);
  read<word><<<1, 1>>>(got, 1);
  int errors = cudaDeviceSynchronize() != cudaSuccess || shared_count != 42;
  for (int i = 0; i < 11; i++)
    if (got[i] != want[i] && ++errors) printf("item %d: %d, expected %d\n", i, got[i], want[i]);
  puts(errors ? "FAIL" : "PASS");
  return errors != 0;
}
