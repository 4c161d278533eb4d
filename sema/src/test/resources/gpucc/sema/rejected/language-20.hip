__device__ int waits(int x) {
  co_await x; // error: no coroutines
  co_yield x; // error: no coroutines
  co_return x; // error: no coroutines
}
__device__ void enumerations() {
  struct Plain {};
  using enum Plain; // error: 'using enum'
}
